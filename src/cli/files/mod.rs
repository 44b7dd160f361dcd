//! The files that the program reads and writes.

pub(super) mod checkpoint;
pub(super) mod disk;
pub(super) mod log_file;
pub(super) mod output;
