//! The findings in words.

mod brink;
mod raises;
mod sections;

pub(super) use sections::document;
