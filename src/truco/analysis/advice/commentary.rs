//! The position as it was understood, what a raise means, and where the unseen manilhas probably are.

use super::stakes::Raise;
use crate::Seat;
use crate::advice::Commentary;
use crate::document::{Align, Block, Table};
use crate::game::describe::title;
use crate::game::seat::MAX_PLAYERS;
use crate::language::tr;
use crate::text::percent;
use crate::truco::analysis::solve::BestPlay;
use crate::truco::output::{describe, ranking_facts, tricks};
use crate::truco::rules::{Betting, Card, Observed, Phase, Rules};

/// All that the commentary tells.
pub(super) struct Facts {
    pub rules: Rules,
    pub observed: Observed,
    /// For each seat, the strength that its hidden cards cannot exceed.
    pub caps: [u8; MAX_PLAYERS],
    /// For each unseen card, the chance that each seat holds it, and then the deck.
    pub holders: Vec<(Card, [f64; MAX_PLAYERS + 1])>,
    pub best_play: Option<BestPlay>,
    pub raise: Option<Raise>,
}

pub(super) fn commentary(facts: &Facts) -> Commentary {
    let setup = Rules { is_match: false, score: None, vira: None, ..facts.rules.clone() }.setup();
    let perfect_play = |best_play: &BestPlay| {
        let mut blocks =
            vec![Block::Sentence(tr!("Against perfect play, which these strategies are not:"))];
        blocks.extend(best_play.blocks());
        blocks
    };
    Commentary {
        title: title(&describe(&setup), &[facts.rules.players], &[]),
        position: vec![
            Block::Table(cards(facts)),
            Block::Gap,
            Block::Table(tricks(&facts.observed.view())),
            Block::Sentence(turn(facts)),
        ],
        wins: tr!("Wins the hand"),
        perfect_play: facts.best_play.as_ref().map(perfect_play),
        remarks: facts.raise.iter().flat_map(remarks).collect(),
        unseen: manilhas(facts),
    }
}

fn cards(Facts { observed, caps, .. }: &Facts) -> Table {
    let view = observed.view();
    let mut table = Table::of_facts(ranking_facts(view.board));
    for seat in Seat::all(view.players()) {
        let held = observed.known_position().state().hands[seat.index()];
        let cap = caps[seat.index()];
        let highest =
            view.turns().iter().rfind(|turn| turn.seat == seat && view.strength(turn.card) == cap);
        if seat == view.seat() {
            table.row([tr!("Seat {seat} (you)", seat), held.to_string()]);
        } else if !held.is_empty() {
            table.row([tr!("Seat {seat} holds", seat), held.to_string()]);
        } else if let Some(turn) = highest.filter(|_| observed.unnamed(seat) > 0) {
            table.row([
                tr!("Seat {seat} holds", seat),
                tr!("nothing above {card}", card = turn.card),
            ]);
        }
    }
    table
}

fn turn(facts: &Facts) -> String {
    let Betting { phase, stake, offered, .. } = *facts.observed.known_position().betting();
    match phase {
        Phase::Deciding(_) => {
            tr!("You decide whether to play for {offered} or concede {stake}.", offered, stake)
        }
        Phase::Answering { .. } => {
            tr!("You answer the raise from {stake} to {offered}.", stake, offered)
        }
        _ if facts.rules.is_match => tr!("It is your turn, at a stake of {stake}.", stake),
        _ => tr!("It is your turn."),
    }
}

fn remarks(raise: &Raise) -> Vec<Block> {
    match *raise {
        Raise::Faced { raiser, needed, against_any, against_strongest } => {
            let mut table = Table::untitled(&[Align::Inset, Align::Right]);
            for (label, chance) in [
                (tr!("Accepting needs a chance of"), needed),
                (tr!("Against any hand of seat {raiser}, you have", raiser), against_any),
                (tr!("Against the strongest third, you have"), against_strongest),
            ] {
                table.row([label, percent(chance, 0)]);
            }
            let caveat = tr!("The chances above ignore that a raise often means good cards.");
            vec![Block::Sentence(caveat), Block::Table(table)]
        }
        Raise::Possible { raised, now, after } => {
            let [from, to] = [now, after].map(|chance| percent(chance, 1));
            vec![Block::Sentence(if after > now {
                tr!(
                    "A raise to {raised} gains if it is accepted: your chance of the match goes from {from} to {to}.",
                    raised,
                    from,
                    to
                )
            } else {
                tr!(
                    "A raise to {raised} loses if it is accepted: your chance of the match goes from {from} to {to}.",
                    raised,
                    from,
                    to
                )
            })]
        }
    }
}

fn manilhas(Facts { observed, holders, .. }: &Facts) -> Block {
    let view = observed.view();
    let mut unseen: Vec<_> =
        holders.iter().filter(|(card, _)| view.board.ranking.is_manilha(*card)).collect();
    unseen.sort_by_key(|(card, _)| std::cmp::Reverse(view.strength(*card)));
    if unseen.is_empty() {
        return Block::Sentence(tr!("You have seen all four manilhas."));
    }
    let cards = unseen.iter().map(|(card, _)| (card.to_string(), Align::Right));
    let mut table = Table::new([(tr!("Unseen manilhas"), Align::Inset)].into_iter().chain(cards));
    let mut row = |label: String, holder: usize| {
        let chances = unseen.iter().map(|(_, chances)| percent(chances[holder], 0));
        table.row([label].into_iter().chain(chances));
    };
    for seat in Seat::all(view.players()).filter(|&seat| observed.unnamed(seat) > 0) {
        row(tr!("With seat {seat}", seat), seat.index());
    }
    row(tr!("Not dealt"), MAX_PLAYERS);
    Block::Table(table)
}
