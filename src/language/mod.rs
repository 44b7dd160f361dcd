//! The languages of all that people read. The code writes English, and looks the others up by it.

mod current;
mod portuguese;
#[cfg(test)]
mod tests;
mod translation;

pub(crate) use current::Language;
pub(crate) use translation::{filled, tr, translated};
