//! The files that the program reads and writes.

pub(super) mod checkpoint;
mod draft;
pub(super) mod input;
mod keeping;
mod lock;
pub(super) mod log_file;
pub(super) mod output;
pub(super) mod paths;
mod rescue;
