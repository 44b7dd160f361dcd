//! A comparison that stops as soon as it can tell. It looks at fixed numbers of deals, and each look
//! spends a fixed part of the risk, so all that it says holds wherever it stopped.

const FIRST_LOOK: u64 = 50;

/// The first look, from 1, that comes at `deals` or later. A run's last deal stands in for that one.
fn look_at(deals: u64) -> u32 {
    deals.div_ceil(FIRST_LOOK).next_power_of_two().ilog2() + 1
}

/// The deals that have been played at the first look after `deals`. Each has twice the last one's.
pub(crate) fn next_look(deals: u64) -> u64 {
    FIRST_LOOK << (look_at(deals + 1) - 1)
}

/// The part of the risk that the look at `deals` has. These are 1/2, 1/6, 1/12 and so on, and add up to 1.
pub(crate) fn share_of_risk(deals: u64) -> f64 {
    let look = f64::from(look_at(deals));
    1.0 / (look * (look + 1.0))
}
