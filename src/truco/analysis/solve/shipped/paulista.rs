//! Written by scripts/solve_scores.py.

use super::Row;

pub(super) const BLIND: &[Row] = &[];

pub(super) const SIGHTED: &[Row] = &[];
