//! How text is worded for its reader. The code writes English, and looks other languages up by it.

mod field;
#[cfg(test)]
mod tests;
mod translation;
mod wording;

pub(crate) use field::{Field, Naming};
pub(crate) use translation::{
    Sentence, filled, first_field, is_unprintable, later, strategy_name, tr, translated,
};
pub(crate) use wording::{Language, Wording};
