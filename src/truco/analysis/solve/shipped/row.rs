//! One line of a table that ships.

use crate::game::matches::Score;

/// A score, the leader's points first, and its chance: the low bound, the estimate and the high bound.
pub(crate) type Row = (Score, [f64; 3]);
