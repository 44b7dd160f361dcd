//! The findings in words.

mod brink;
mod raises;
mod sections;

pub(super) use brink::{HARDLY_MATTERS, own_hand};
pub(super) use sections::document;
