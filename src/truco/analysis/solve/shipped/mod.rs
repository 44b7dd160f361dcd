//! The values that ship. scripts/solve_scores.py writes `clean`, `mineiro` and `paulista`.

mod clean;
mod mineiro;
mod paulista;
mod row;
mod tables;

pub(super) use tables::rows;
