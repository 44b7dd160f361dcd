//! How games are told: the words and the audit of a report, and the replay of one game.

pub(crate) mod replay;

use crate::counts::{ALL, Audit, Caption, Description, Headline, Labels, Layout, Setup, Shown};
use crate::domino::engine::facts;
use crate::domino::engine::facts::{BYTES, ENDINGS, LAST_TILES, OPENINGS, of_matches, tally};
pub(crate) use crate::domino::engine::log_columns;
use crate::domino::players::Simple;
use crate::domino::{Draw, Rules, Scoring, Tie};
use crate::facts::Facts;
use crate::game::describe::{
    given_hands, holdings, in_mode, match_layout, phrases, seat_1_wins, simple_play, who_wins,
};
use crate::options::Options;
use crate::text::Noun;
use crate::tr;

pub(crate) fn describe(setup: &Setup) -> Description {
    let mut description = Description {
        piece: Some(Noun::Tile),
        phrases: phrases::<Rules>(setup).collect(),
        captions: captions(setup),
        headlines: headlines(),
        ..Description::new(tr!("Domino"), Noun::Game)
    };
    description.remarks.extend(simple_play(setup, &Simple::NAMES));
    for (seat, tiles) in given_hands(setup) {
        let tiles = tiles.replace('+', " ").replace('x', "/");
        description.remarks.push(tr!("Seat {seat} is given {tiles}"));
    }
    let blocks = Caption::new("blocked_hands", "Blocked hands in a match", "Blocked hands");
    in_mode(setup, description, blocks)
}

/// Every fact that a report of `setup` could name: those of a table that has them all.
pub(crate) fn facts(setup: &Setup) -> Facts {
    let rules = Rules::new(4, 6).draw(Draw::One).tie(Tie::Blocker);
    let mut facts =
        facts::askable_at(&if setup.has("match") { rules.matches(Scoring::Latin) } else { rules });
    facts.allow_all();
    facts
}

fn headlines() -> Vec<Headline> {
    vec![
        seat_1_wins(),
        Headline::new("opener_wins", "Opener wins", "win_by_position", "1")
            .with_grid("The opener wins"),
        Headline::new("blocked", "Blocked", "blocked", ALL)
            .with_grid("Blocked games")
            .leading_sweep(),
        Headline::new("won_by_double", "Won by double", "ending", "lowest_double"),
        Headline::new("shared_win", "Shared win", "ending", "shared"),
    ]
}

fn captions(setup: &Setup) -> Vec<Caption> {
    let in_pairs = setup.players == 4 && setup.has("teams");
    let mut by_position = BY_POSITION;
    if in_pairs {
        by_position.labels = Labels::Sides(["The opener's side", "The other side"]);
    }
    // When seat 1 always opens, the order of play is that of the seats.
    if setup.has("opening") {
        by_position.shown = Shown::Never;
    }
    let [doubles_held, win_by_doubles] = holdings(
        Caption::new("doubles_held", "Doubles dealt to seat 1", "Doubles"),
        Caption::new("win_by_doubles", "Seat 1 wins, when dealt", "Doubles")
            .among("games with that many"),
        Noun::Double,
    );
    vec![
        who_wins("Who wins", in_pairs),
        by_position,
        Caption::new("blocked", "Blocked games", "Ending")
            .listed(&[(ALL, "Nobody can lay a tile")]),
        TIE_BREAK,
        ENDING,
        LAST_TILE,
        OPENING,
        doubles_held,
        win_by_doubles,
        Caption::new("tiles_played", "Tiles laid in a game", "Tiles laid"),
        Caption::new("passes", "Passes in a game", "Passes"),
        Caption::new("tiles_drawn", "Tiles drawn in a game", "Tiles drawn"),
        Caption::new("redealt", "Redeals", "Deal").listed(&[(ALL, "The first deal was void")]),
    ]
}

const BY_POSITION: Caption =
    Caption::new("win_by_position", "Who wins, by order of play", "Order of play")
        .with_zeros()
        .listed(&[
            ("1", "The opener"),
            ("2", "Second to play"),
            ("3", "Third to play"),
            ("4", "Fourth to play"),
        ]);

const TIE_BREAK: Caption = Caption::new("tie_break", "Tie-breaks, in blocked games", "Tie-break")
    .among("blocked games")
    .listed(&[
        ("not_needed", "None: the fewest pips win"),
        ("lowest_double", "The lowest double wins"),
        ("shared", "No double: the win is shared"),
        ("blocker", "The blocker loses"),
    ]);

const ENDING: Caption = Caption::new("ending", "How the game ends", "Ending").listed(ENDINGS);

const LAST_TILE: Caption =
    Caption::new("last_tile", "The last tile of a player who runs out", "Last tile")
        .among("games run out")
        .listed(LAST_TILES);

const OPENING: Caption = Caption::new("opening", "The opening tile", "Opening tile")
    .shown(Shown::IfVaried)
    .listed(OPENINGS);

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
