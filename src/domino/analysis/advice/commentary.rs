//! The position as it was understood, and where the unseen tiles probably are.

use crate::Seat;
use crate::advice::{Commentary, Named};
use crate::document::{Align, Block, Table};
use crate::domino::output::describe;
use crate::domino::rules::{Action, Hand, Rules, Tile, Turn, VALUES, View, laid_out};
use crate::game::describe::title;
use crate::game::seat::MAX_PLAYERS;
use crate::language::tr;
use crate::search::weighing::HolderChances;
use crate::text::{Noun, fixed, join, list};

pub(super) fn named(action: Action) -> Named {
    Named { name: action.spelled(), label: action.to_string() }
}

pub(super) fn title_of(rules: &Rules) -> String {
    let setup = Rules { score: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[rules.hand_size])
}

/// The rules alone say where a tile is `possible`, and the others' play where it is `likely`.
pub(super) fn commentary(
    rules: &Rules,
    view: &View,
    possible: &HolderChances,
    likely: &HolderChances,
) -> Commentary {
    Commentary {
        title: title_of(rules),
        position: vec![Block::Table(position(view, possible))],
        wins: tr!("Wins the game"),
        remarks: Vec::new(),
        unseen: Block::Table(suits(view, likely)),
    }
}

fn position(view: &View, holders: &HolderChances) -> Table {
    let mut table = Table::of_facts(match view.ends() {
        Some([low, high]) => {
            vec![[tr!("Line"), line(view.turns())], [tr!("Ends"), tr!("{low} and {high}")]]
        }
        None => vec![[tr!("Line"), tr!("empty")]],
    });
    for seat in view.seats() {
        let tiles = Noun::Tile.counted(view.tiles_held(seat) as u64);
        let mut facts = match seat {
            _ if seat == view.seat() => tr!("you, to play, with {hand}", hand = view.hand()),
            _ if Some(seat) == view.partner() => tr!("your partner, with {tiles}"),
            _ => tiles,
        };
        let lacks = lacking(seat, view.unseen(), holders);
        if seat != view.seat() && !lacks.is_empty() {
            facts += &tr!("; has no {values}", values = list(lacks, "or"));
        }
        table.row([tr!("Seat {seat}"), facts]);
    }
    if view.draw().is_some() {
        let tiles = Noun::Tile.counted(view.left_to_draw() as u64);
        table.row([tr!("Dorme"), tr!("{tiles} left to draw")]);
    }
    table
}

fn line(turns: &[Turn]) -> String {
    join(laid_out(turns).iter().map(|[left, right]| format!("{left}/{right}")), " ")
}

/// The values that are still about, but that `seat` cannot hold.
fn lacking(seat: Seat, unseen: Hand, holders: &HolderChances) -> Vec<u8> {
    let possible: Hand = holders
        .iter()
        .filter(|(_, chances)| chances[seat.index()] > 0.0)
        .map(|&(tile, _)| Tile::at(tile.into()))
        .collect();
    (0..VALUES)
        .filter(|&value| !unseen.showing(value).is_empty() && possible.showing(value).is_empty())
        .collect()
}

fn suits(view: &View, holders: &HolderChances) -> Table {
    let values = (0..VALUES).map(|value| (value.to_string(), Align::Right));
    let mut table =
        Table::new([(tr!("Unseen tiles with a"), Align::Inset)].into_iter().chain(values));
    let mut row = |label: String, cell: &dyn Fn(u8) -> String| {
        table.row([label].into_iter().chain((0..VALUES).map(cell)));
    };
    let expected = |holder: usize, value: u8| {
        let showing = holders
            .iter()
            .filter(|&&(tile, _)| Hand::ALL.showing(value).contains(Tile::at(tile.into())));
        let sum: f64 = showing.map(|(_, chances)| chances[holder]).sum();
        if sum > 0.0 { fixed(sum, 1) } else { "-".into() }
    };
    row(tr!("In all"), &|value| view.unseen().showing(value).len().to_string());
    for seat in view.seats().filter(|&seat| seat != view.seat()) {
        row(tr!("Seat {seat}, on average"), &|value| expected(seat.index(), value));
    }
    if holders.iter().any(|(_, chances)| chances[MAX_PLAYERS] > 0.0) {
        row(tr!("Dorme, on average"), &|value| expected(MAX_PLAYERS, value));
    }
    table
}
