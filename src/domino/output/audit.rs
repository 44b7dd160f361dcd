//! What a saved report of domino must hold, and the sums that must hold among its rows.

use crate::Setup;
use crate::counts::audit::{Audit, Layout};
use crate::domino::engine::metrics::{BYTES, of_matches, tally};
use crate::domino::rules::Rules;
use crate::game::audit::match_layout;
use crate::options::Options;

/// The layout of a saved report, or `None` if domino has no such table.
pub(crate) fn layout(setup: &Setup) -> Option<Layout> {
    let rules = Rules::new(setup.players, setup.hand_size);
    rules.check().ok()?;
    if setup.has("match") {
        return Some(match_layout(of_matches(setup.players)));
    }
    Some(Layout::new(tally(&rules.with_options_of(setup), &[[0; 256]; BYTES]), audit))
}

fn audit(audit: &mut Audit) {
    let (games, out) = (audit.games, audit.count("ending", "out"));
    audit.shares("ending", games);
    audit.out_of("blocked", games);
    audit.check("blocked", audit.sum("blocked") == games - out);
    audit.shares("tie_break", games - out);
    audit.check("tie_break", audit.counts("ending").ends_with(&audit.counts("tie_break")));
    audit.shares("last_tile", out);
    audit.shares("opening", games);
    audit.out_of("win", games);
    audit.out_of("win_by_position", games);
    audit.check("win", audit.sum("win") == audit.sum("win_by_position"));
    audit.out_of("redealt", games);
    audit.holdings("doubles");
}
