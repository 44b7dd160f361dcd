//! What a saved report of matches must hold, in either game.

use super::matches::MatchMetrics;
use crate::counts::audit::Layout;

pub(crate) fn match_layout(metrics: MatchMetrics) -> Layout {
    Layout { blank: metrics.rows([0; 2], &Default::default()), audit: |audit| audit.two_sides(0) }
}
