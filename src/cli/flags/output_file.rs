//! A file of `--output`, whose extension says what it gets.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Form {
    /// The form that a file's extension promises.
    pub fn of(path: &Path) -> Option<Form> {
        match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            "csv" => Some(Form::Csv),
            "json" => Some(Form::Json),
            "xlsx" => Some(Form::Xlsx),
            "html" => Some(Form::Html),
            _ => None,
        }
    }
}

impl OutputFile {
    pub fn parser() -> impl TypedValueParser<Value = OutputFile> {
        PathBufValueParser::new().try_map(|path| match Form::of(&path) {
            Some(form) => Ok(OutputFile { path, form }),
            None => Err("the file's name must end in .csv, .json, .xlsx or .html"),
        })
    }
}
