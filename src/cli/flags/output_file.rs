//! A file of `--output`, whose extension says what it gets.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

#[derive(Clone, Copy, Debug)]
pub(in crate::cli) enum Form {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

#[derive(Clone, Debug)]
pub(in crate::cli) struct OutputFile {
    pub path: PathBuf,
    pub form: Form,
}

impl OutputFile {
    pub fn parser() -> impl TypedValueParser<Value = OutputFile> {
        PathBufValueParser::new().try_map(|path| {
            let form = match path
                .extension()
                .map(|ending| ending.to_string_lossy().to_lowercase())
                .as_deref()
            {
                Some("csv") => Form::Csv,
                Some("json") => Form::Json,
                Some("xlsx") => Form::Xlsx,
                Some("html") => Form::Html,
                _ => return Err("the file's name must end in .csv, .json, .xlsx or .html"),
            };
            Ok(OutputFile { path, form })
        })
    }
}
