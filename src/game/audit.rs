//! What a saved report of matches must hold, in either game.

use super::matches::{MatchCounts, MatchMetrics};
use crate::counts::audit::Layout;

pub(crate) fn match_layout(metrics: MatchMetrics) -> Layout {
    Layout::new(metrics.tally(&MatchCounts::default()), |audit| audit.two_sides(0))
}
