//! What a run produces, and how a game names, checks and describes it.

pub(crate) mod audit;
pub(crate) mod deal_score;
pub(crate) mod description;
pub(crate) mod setup;
pub(crate) mod tally;
