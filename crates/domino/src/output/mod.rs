//! Domino in a report: its title, captions and headline figures, and the check that a saved
//! report's counts add up.

pub mod replay;

use simstats_core::{
    ALL, Audit, Caption, Description, Facts, GameKind, Headline, Labels, Noun, Options, Schema,
    Setup, Visibility, given_hands, holdings, in_mode, match_layout, phrases, seat_1_wins,
    simple_play, tr, who_wins,
};

use crate::engine::facts::{BYTES, ENDINGS, LAST_TILES, OPENINGS};
use crate::engine::{facts, log};
use crate::players::Simple;
use crate::rules::{Draw, NAME, Rules, Scoring, Tie};

/// The functions through which the game-independent report code describes and checks a domino
/// report.
pub static KIND: GameKind = GameKind { name: NAME, describe, layout, facts };

fn describe(setup: &Setup) -> Description {
    let mut description = Description {
        piece: Some(Noun::TILE),
        phrases: phrases::<Rules>(setup).collect(),
        captions: captions(setup),
        headlines: headlines(),
        ..Description::new(tr!("Domino"), Noun::GAME)
    };
    description.remarks.extend(simple_play(setup, &Simple::NAMES));
    for (seat, tiles) in given_hands(setup) {
        let tiles = tiles.replace('+', " ").replace('x', "/");
        description.remarks.push(tr!("Seat {seat} is given {tiles}"));
    }
    let blocks = Caption::new("blocked_hands", "Blocked hands in a match", "Blocked hands");
    in_mode(setup, description, blocks)
}

/// Every fact that the `--where` or `--by` of a report of `setup` could name. They are listed from
/// rules under which all of them exist.
fn facts(setup: &Setup) -> Facts {
    let rules = Rules::new(4, 6).draw(Draw::One).tie(Tie::Blocker);
    let rules = if setup.has("match") { rules.matches(Scoring::Latin) } else { rules };
    facts::queryable_at(&rules)
}

/// Every column that a log may have, under any rules.
pub fn log_columns() -> Vec<String> {
    let rules = Rules::new(4, 6).draw(Draw::One);
    let facts = facts(&rules.setup()).all.into_iter().map(|fact| fact.name);
    let of_matches = log::header(&rules.matches(Scoring::Latin));
    of_matches.into_iter().chain(facts).chain(["strategies".into()]).collect()
}

fn headlines() -> Vec<Headline> {
    let opener_wins = Headline::new("opener_wins", "Opener wins", "win_by_position", "1");
    let blocked = Headline::new("blocked", "Blocked", "blocked", ALL);
    vec![
        seat_1_wins(),
        opener_wins.with_grid("The opener wins"),
        blocked.with_grid("Blocked games").leading_sweep(),
        Headline::new("won_by_double", "Won by double", "ending", "lowest_double"),
        Headline::new("shared_win", "Shared win", "ending", "shared"),
    ]
}

const POSITIONS: [(&str, &str); 4] =
    [("1", "The opener"), ("2", "Second to play"), ("3", "Third to play"), ("4", "Fourth to play")];
const TIE_BREAKS: &[(&str, &str)] = &[
    ("not_needed", "None: the fewest pips win"),
    ("lowest_double", "The lowest double wins"),
    ("shared", "No double: the win is shared"),
    ("blocker", "The blocker loses"),
];

fn captions(setup: &Setup) -> Vec<Caption> {
    let in_pairs = setup.players == 4 && setup.has("teams");
    let order = Caption::new("win_by_position", "Who wins, by order of play", "Order of play");
    let mut by_position = order.with_zeros().listed(&POSITIONS);
    if in_pairs {
        by_position.labels = Labels::Sides(["The opener's side", "The other side"]);
    }
    // When seat 1 always opens, the order of play is that of the seats.
    if setup.has("opening") {
        by_position.shown = Visibility::Never;
    }
    let blocked = Caption::new("blocked", "Blocked games", "Ending");
    let tie_break = Caption::new("tie_break", "Tie-breaks, in blocked games", "Tie-break");
    let last = Caption::new("last_tile", "The last tile of a player who runs out", "Last tile");
    let opening = Caption::new("opening", "The opening tile", "Opening tile");
    let held = Caption::new("doubles_held", "Doubles dealt to seat 1", "Doubles");
    let won = Caption::new("win_by_doubles", "Seat 1 wins, when dealt", "Doubles");
    let [held, won] = holdings(held, won.among("games with that many"), Noun::DOUBLE);
    vec![
        who_wins("Who wins", in_pairs),
        by_position,
        blocked.listed(&[(ALL, "Nobody can lay a tile")]),
        tie_break.among("blocked games").listed(TIE_BREAKS),
        Caption::new("ending", "How the game ends", "Ending").listed(ENDINGS),
        last.among("games run out").listed(LAST_TILES),
        opening.shown(Visibility::IfVaried).listed(OPENINGS),
        held,
        won,
        Caption::new("tiles_played", "Tiles laid in a game", "Tiles laid"),
        Caption::new("passes", "Passes in a game", "Passes"),
        Caption::new("tiles_drawn", "Tiles drawn in a game", "Tiles drawn"),
        Caption::new("redealt", "Redeals", "Deal").listed(&[(ALL, "The first deal was void")]),
    ]
}

/// The rows that a saved report of `setup` must have, or `None` if its numbers of players and tiles
/// are not valid for domino.
fn layout(setup: &Setup) -> Option<Schema> {
    let rules = Rules::new(setup.players, setup.hand_size);
    rules.check().ok()?;
    if setup.has("match") {
        return Some(match_layout(facts::match_format(&rules, Scoring::Latin)));
    }
    Some(Schema::new(facts::tally(&rules.with_options_of(setup), &[[0; 256]; BYTES]), audit))
}

/// Checks that the rows of a saved report add up.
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

/// A title for `rules`: the number of players, the hand size and the house rules, without the
/// score.
pub fn title_of(rules: &Rules) -> String {
    Rules { score: None, ..rules.clone() }.setup().title()
}
