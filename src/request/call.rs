//! A question as the Python and JavaScript packages put it, in JSON.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::language::{Language, Naming, Wording};
use crate::questions::Fields;
use crate::report::csv::Dialect;

pub(super) struct Call {
    /// In the program's words, such as "advise truco".
    pub command: String,
    pub fields: Fields,
    pub wording: Wording,
    pub dialect: Dialect,
}

#[derive(Deserialize)]
struct Written {
    command: String,
    fields: Map<String, Value>,
    /// A form's words for the fields and their values. Without them, texts name keywords.
    labels: Option<BTreeMap<String, String>>,
    #[serde(default)]
    camel_case: bool,
}

/// The fields that any question may come with, on how its answer is written.
#[derive(clap::Args)]
struct Presentation {
    #[arg(long)]
    lang: Option<Language>,
    #[arg(long)]
    decimal_comma: bool,
}

impl Call {
    pub fn read(json: &str) -> Result<Call, Error> {
        let Written { command, fields, labels, camel_case } =
            serde_json::from_str(json).map_err(Error::invalid)?;
        let keywords = if camel_case { Naming::CamelCase } else { Naming::Keywords };
        let naming = labels.map_or(keywords, |labels| Naming::Labels(Arc::new(labels)));
        let mut wording = Wording { naming, ..Wording::default() };
        let mut fields = Fields::new(&command, fields);
        let presentation: Presentation = wording.apply(|| fields.take())?;
        wording.language = presentation.lang.unwrap_or_default();
        let dialect = Dialect::with_decimal_comma(presentation.decimal_comma);
        Ok(Call { command, fields, wording, dialect })
    }
}
