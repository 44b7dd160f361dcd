//! The position as it was understood, and where the unseen manilhas probably are.

use super::guesses::HiddenCards;
use super::situation::Situation;
use crate::Seat;
use crate::game::seat::MAX_PLAYERS;
use crate::language::tr;
use crate::text::{join, percent};
use crate::truco::output::{ranking_lines, trick_lines};
use crate::truco::rules::{Card, HAND_SIZE, Phase};

/// For each unseen card, the chance that each seat holds it, and then the deck.
pub(super) type Holders = [(Card, [f64; MAX_PLAYERS + 1])];

pub(super) fn position(situation: &Situation, guesses: &HiddenCards) -> Vec<String> {
    let (view, betting) = (situation.view(), situation.position.betting());
    let mut lines = ranking_lines(view.board);
    for seat in Seat::all(view.players()) {
        let (held, cap) =
            (situation.position.state().hands[seat.index()], guesses.caps[seat.index()]);
        let highest =
            view.turns().iter().rfind(|turn| turn.seat == seat && view.strength(turn.card) == cap);
        if seat == view.seat() {
            lines.push(tr!("Seat {seat} (you)  {held}", seat, held));
        } else if !held.is_empty() {
            lines.push(tr!("Seat {seat} holds  {held}", seat, held));
        } else if let Some(turn) =
            highest.filter(|_| situation.known[seat.index()].len() < HAND_SIZE)
        {
            lines.push(tr!("Seat {seat} holds  nothing above {card}", card = turn.card, seat));
        }
    }
    lines.push(String::new());
    lines.extend(trick_lines(&view));
    let (stake, offered) = (betting.stake, betting.offered);
    lines.push(match betting.phase {
        Phase::Deciding(_) => {
            tr!("You decide whether to play for {offered} or concede {stake}.", offered, stake)
        }
        Phase::Answering { .. } => {
            tr!("You answer the raise from {stake} to {offered}.", stake, offered)
        }
        _ if situation.rules.is_match => tr!("It is your turn, at a stake of {stake}.", stake),
        _ => tr!("It is your turn."),
    });
    lines
}

pub(super) fn manilhas(situation: &Situation, holders: &Holders) -> Vec<String> {
    let view = situation.view();
    let mut unseen: Vec<_> =
        holders.iter().filter(|(card, _)| view.board.ranking.is_manilha(*card)).collect();
    unseen.sort_by_key(|(card, _)| std::cmp::Reverse(view.strength(*card)));
    if unseen.is_empty() {
        return vec![tr!("You have seen all four manilhas.")];
    }
    let row = |label: String, cells: Vec<String>| {
        format!("{label:<22}{}", join(cells.iter().map(|cell| format!("{cell:>6}")), ""))
    };
    let chances =
        |holder: usize| unseen.iter().map(|(_, chances)| percent(chances[holder], 0)).collect();
    let mut lines = vec![row(
        tr!("Unseen manilhas"),
        unseen.iter().map(|(card, _)| card.to_string()).collect(),
    )];
    for seat in
        Seat::all(view.players()).filter(|seat| situation.known[seat.index()].len() < HAND_SIZE)
    {
        lines.push(row(tr!("  With seat {seat}", seat), chances(seat.index())));
    }
    lines.push(row(tr!("  Not dealt"), chances(MAX_PLAYERS)));
    lines
}
