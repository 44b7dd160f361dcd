//! A file of `--output`, whose extension says what it gets.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::language::translated;

/// What can be printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    pub path: PathBuf,
    pub form: Form,
}

impl Form {
    /// The form that a file's extension promises.
    pub fn of(path: &Path) -> Option<Form> {
        Form::named(&path.extension()?.to_string_lossy()).filter(|&form| form != Form::Table)
    }

    pub fn named(name: &str) -> Option<Form> {
        match name.to_lowercase().as_str() {
            "table" => Some(Form::Table),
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
            None => Err(translated("the file's name must end in .csv, .json, .xlsx or .html")),
        })
    }
}

/// A file for a result that is no report, and so has no workbook and no page.
#[derive(Clone, Debug)]
pub(crate) struct AnswerFile {
    pub path: PathBuf,
    pub format: Format,
}

impl AnswerFile {
    pub fn parser() -> impl TypedValueParser<Value = AnswerFile> {
        PathBufValueParser::new().try_map(|path| match Form::of(&path) {
            Some(Form::Csv) => Ok(AnswerFile { path, format: Format::Csv }),
            Some(Form::Json) => Ok(AnswerFile { path, format: Format::Json }),
            _ => Err(translated("the file's name must end in .csv or .json")),
        })
    }
}
