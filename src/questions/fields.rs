//! A question's fields by their names, as Python and the web page give them.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::given::{
    shown, {self},
};
use crate::Error;
use crate::language::{Field, Language, tr};
use crate::text::{join, nearest};

/// Its names have `_` where the flags have `-`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Map<String, Value>);

/// The fields that any question may come with, on how its answer is written.
#[derive(Default, clap::Args, Deserialize)]
#[serde(default)]
pub(crate) struct Presentation {
    #[serde(deserialize_with = "given::named")]
    pub lang: Option<Language>,
    #[arg(long)]
    #[serde(deserialize_with = "given::switch")]
    pub decimal_comma: bool,
}

impl Fields {
    /// A field that is null or false is not given.
    pub fn new(fields: impl IntoIterator<Item = (String, Value)>) -> Fields {
        let given = fields
            .into_iter()
            .filter(|(_, value)| !matches!(value, Value::Null | Value::Bool(false)));
        Fields(given.map(|(name, value)| (name.replace('-', "_"), value)).collect())
    }

    /// Reads the fields of `Q`, and leaves the others.
    pub fn take<Q: clap::Args + DeserializeOwned>(&mut self) -> Result<Q, Error> {
        let own = names::<Q>().into_iter().filter_map(|name| self.0.shift_remove_entry(&name));
        Fields(own.collect()).read()
    }

    pub fn read<Q: clap::Args + DeserializeOwned>(&self) -> Result<Q, Error> {
        let known = names::<Q>();
        for (name, value) in &self.0 {
            if !known.contains(name) {
                let flag = name.replace('_', "-");
                let near = nearest(name, known.iter().map(String::as_str));
                let name = Field(&flag);
                let sentence = match near.map(|near| near.replace('_', "-")) {
                    Some(near) => {
                        tr!("unknown keyword '{name}'; did you mean '{near}'?", near = Field(&near))
                    }
                    None => tr!("unknown keyword '{name}'"),
                };
                return Err(Error::about(name.0, sentence));
            }
            // serde does not say which field of a flattened struct is wrong, so each is tried alone.
            let alone = Value::from_iter([(name.as_str(), value.clone())]);
            Q::deserialize(alone)
                .map_err(|cause| invalid(&name.replace('_', "-"), &shown(value), cause))?;
        }
        Ok(Q::deserialize(&self.0).expect("each field was read alone"))
    }
}

pub(super) fn invalid(name: &str, text: &str, cause: impl std::fmt::Display) -> Error {
    let field = Field(name);
    let sentence = tr!("invalid value '{text}' for '{field}': {cause}");
    Error::about(field.0, join(sentence.split_whitespace(), " "))
}

/// Refuses `field` beside any of the `others`. Each comes with whether it is given.
pub(super) fn apart((field, is_given): (&str, bool), others: &[(&str, bool)]) -> Result<(), Error> {
    let Some((other, _)) = others.iter().find(|other| is_given && other.1) else { return Ok(()) };
    let sentence =
        tr!("{field} cannot be used with {other}", field = Field(field), other = Field(other));
    Err(Error::about(field, sentence))
}

fn names<Q: clap::Args>() -> Vec<String> {
    let command = Q::augment_args(clap::Command::default());
    let name =
        |field: &clap::Arg| field.get_long().unwrap_or(field.get_id().as_str()).replace('-', "_");
    command.get_arguments().map(name).collect()
}
