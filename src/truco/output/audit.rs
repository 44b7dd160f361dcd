//! What a saved report of truco must hold, and the sums that must hold among its rows.

use crate::Setup;
use crate::counts::audit::{Audit, Layout};
use crate::game::audit::match_layout;
use crate::options::Options;
use crate::truco::engine::metrics::{implied_by, of_matches, tally};
use crate::truco::rules::{AllTied, Ending, HAND_SIZE, Rules};

/// The layout of a saved report, or `None` if truco has no such table.
pub(crate) fn layout(setup: &Setup) -> Option<Layout> {
    Rules::new(setup.players).check().ok().filter(|()| setup.hand_size == HAND_SIZE)?;
    if setup.has("match") {
        return Some(match_layout(of_matches(setup.players)));
    }
    let rules = Rules::new(setup.players).with_options_of(setup);
    Some(Layout::new(tally(&rules, &[[0; 256]]), audit))
}

fn audit(audit: &mut Audit) {
    let (games, endings) = (audit.games, Ending::NAMES.map(|name| audit.count("ending", name)));
    let (tie_breaks, tricks_played) = implied_by(endings);
    let draws = audit.count("tie_break", AllTied::Draw.name());
    audit.shares("ending", games);
    audit.two_sides(draws);
    audit.out_of("draw", games);
    audit.check("draw", audit.sum("draw") == draws);
    audit.shares("tie_break", tie_breaks.iter().sum());
    audit.check("tie_break", audit.counts("tie_break") == tie_breaks);
    audit.shares("tricks_played", games);
    audit.check("tricks_played", audit.counts("tricks_played") == tricks_played);
    audit.out_of("win_after_first_trick", games - tie_breaks[1..].iter().sum::<i128>());
    audit.holdings("manilhas");
}
