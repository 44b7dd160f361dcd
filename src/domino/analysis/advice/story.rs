//! The position as it was understood, and where the unseen tiles probably are.

use std::collections::VecDeque;

use super::situation::Situation;
use crate::Seat;
use crate::domino::rules::{Hand, Tile, Turn, VALUES};
use crate::game::seat::MAX_PLAYERS;
use crate::language::{tr, translated};
use crate::text::{Noun, fixed, hanging, join, list};

/// For each unseen tile, the chance that each seat holds it, and then the dorme.
pub(super) type Holders = [(Tile, [f64; MAX_PLAYERS + 1])];

pub(super) fn position(situation: &Situation, holders: &Holders) -> Vec<String> {
    let view = situation.view();
    let mut lines = vec![match view.ends() {
        Some(_) => hanging(translated("Line      "), &line(view.turns())),
        None => tr!("Line      empty"),
    }];
    lines.extend(view.ends().map(|[low, high]| tr!("Ends      {low} and {high}", low, high)));
    for seat in view.seats() {
        let tiles = Noun::Tile.counted(view.tiles_held(seat) as u64);
        let (label, lacks) = (tr!("Seat {seat}    ", seat), lacking(seat, view.unseen(), holders));
        let mut facts = match seat {
            _ if seat == view.seat() => tr!("you, to play, with {hand}", hand = view.hand()),
            _ if Some(seat) == view.partner() => tr!("your partner, with {tiles}", tiles),
            _ => tiles,
        };
        if seat != view.seat() && !lacks.is_empty() {
            facts += &tr!("; has no {values}", values = list(lacks, "or"));
        }
        lines.push(hanging(&label, &facts));
    }
    if view.draw().is_some() {
        lines.push(tr!(
            "Dorme     {tiles} left to draw",
            tiles = Noun::Tile.counted(view.left_to_draw() as u64)
        ));
    }
    lines
}

fn line(turns: &[Turn]) -> String {
    join(laid_out(turns).iter().map(|[left, right]| format!("{left}/{right}")), " ")
}

/// The tiles as they lie, with matching halves side by side.
pub(super) fn laid_out(turns: &[Turn]) -> VecDeque<[u8; 2]> {
    let mut line: VecDeque<[u8; 2]> = VecDeque::new();
    for laid in turns.iter().filter_map(|turn| turn.laid) {
        let (matched, fresh) = (laid.matching_half(), laid.tile.pips() - laid.matching_half());
        match line.back() {
            Some(&[_, right]) if right != matched => line.push_front([fresh, matched]),
            _ => line.push_back([matched, fresh]),
        }
    }
    line
}

/// The values that are still about, but that `seat` cannot hold.
fn lacking(seat: Seat, unseen: Hand, holders: &Holders) -> Vec<u8> {
    let possible: Hand = holders
        .iter()
        .filter(|(_, chances)| chances[seat.index()] > 0.0)
        .map(|(tile, _)| *tile)
        .collect();
    (0..VALUES)
        .filter(|&value| !unseen.showing(value).is_empty() && possible.showing(value).is_empty())
        .collect()
}

pub(super) fn suits(situation: &Situation, holders: &Holders) -> Vec<String> {
    let view = situation.view();
    let row = |label: String, cell: &dyn Fn(u8) -> String| {
        format!("{label:<22}{}", join((0..VALUES).map(|value| format!("{:>6}", cell(value))), ""))
    };
    let expected = |holder: usize, value: u8| {
        let showing =
            holders.iter().filter(|(tile, _)| tile.high() == value || tile.low() == value);
        let sum: f64 = showing.map(|(_, chances)| chances[holder]).sum();
        if sum > 0.0 { fixed(sum, 1) } else { "-".into() }
    };
    let mut lines = vec![row(tr!("Unseen tiles with a"), &|value| value.to_string())];
    lines.push(row(tr!("  In all"), &|value| view.unseen().showing(value).len().to_string()));
    for seat in view.seats().filter(|&seat| seat != view.seat()) {
        lines.push(row(tr!("  Seat {seat}, on average", seat), &|value| {
            expected(seat.index(), value)
        }));
    }
    if holders.iter().any(|(_, chances)| chances[MAX_PLAYERS] > 0.0) {
        lines.push(row(tr!("  Dorme, on average"), &|value| expected(MAX_PLAYERS, value)));
    }
    lines
}
