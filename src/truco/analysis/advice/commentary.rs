//! The position as it was understood, what the advice leaves out, and where the unseen manilhas probably are.

use crate::Seat;
use crate::advice::{Commentary, Named};
use crate::document::{Align, Block, Table};
use crate::game::describe::title;
use crate::game::seat::MAX_PLAYERS;
use crate::language::tr;
use crate::search::{Appraisal, Method};
use crate::text::percent;
use crate::truco::output::{describe, ranking_facts, tricks};
use crate::truco::rules::{Action, Betting, Card, Observed, Phase, Rules, View};

/// All that the commentary tells.
pub(super) struct Facts<'a> {
    pub observed: &'a Observed,
    /// For each seat, the strength that its hidden cards cannot exceed.
    pub caps: [u8; MAX_PLAYERS],
    pub appraisal: &'a Appraisal,
}

/// An action that is about to be taken in the hand of `view`.
pub(super) fn named(view: &View, action: Action) -> Named {
    let stakes = view.variant().stakes();
    let raised = view.variant().raised(view.betting.offered);
    let label = match (action, raised) {
        (Action::PlayOn, _) => tr!("play"),
        (Action::Raise, Some(stake)) if stake == stakes[1] => {
            tr!("raise to {stake} (truco)")
        }
        (Action::Raise, Some(stake)) => tr!("raise to {stake}"),
        _ => action.to_string(),
    };
    Named { name: action.spelled(), label }
}

pub(super) fn title_of(rules: &Rules) -> String {
    let setup = Rules { is_match: false, score: None, vira: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[])
}

pub(super) fn commentary(facts: &Facts) -> Commentary {
    Commentary {
        title: title_of(&facts.observed.rules()),
        position: vec![
            Block::Table(cards(facts)),
            Block::Gap,
            Block::Table(tricks(&facts.observed.view())),
            Block::Sentence(turn(facts)),
        ],
        wins: tr!("Wins the hand"),

        remarks: remarks(facts),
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
            table.row([tr!("Seat {seat} (you)"), held.to_string()]);
        } else if !held.is_empty() {
            table.row([tr!("Seat {seat} holds"), held.to_string()]);
        } else if let Some(turn) = highest.filter(|_| observed.unnamed(seat) > 0) {
            table.row([tr!("Seat {seat} holds"), tr!("nothing above {card}", card = turn.card)]);
        }
    }
    table
}

fn turn(facts: &Facts) -> String {
    let Betting { phase, stake, offered, .. } = *facts.observed.known_position().betting();
    match phase {
        Phase::Deciding(_) => {
            tr!("You decide whether to play for {offered} or concede {stake}.")
        }
        Phase::Answering { .. } => {
            tr!("You answer the raise from {stake} to {offered}.")
        }
        _ if facts.appraisal.is_match => tr!("It is your turn, at a stake of {stake}."),
        _ => tr!("It is your turn."),
    }
}

fn remarks(Facts { observed, appraisal, .. }: &Facts) -> Vec<String> {
    let mut remarks = Vec::new();
    match appraisal.method {
        Method::OffPerfect => remarks.push(tr!("Perfect play would hardly have come here, so sharp stands in for it.")),
        Method::Perfect if observed.actions().contains(&Action::Accept) => remarks.push(tr!(
            "Perfect play sometimes bluffs. Against somebody who never does, accepting is worth less."
        )),
        _ => {}
    }
    if !appraisal.is_match {
        remarks.push(tr!("This is one hand with no betting; {--score} adds the raises."));
    }
    remarks
}

fn manilhas(Facts { observed, appraisal, .. }: &Facts) -> Block {
    let view = observed.view();
    let holders = appraisal.holders.iter().map(|&(card, chances)| (Card(card), chances));
    let mut unseen: Vec<_> =
        holders.filter(|(card, _)| view.board.ranking.is_manilha(*card)).collect();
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
        row(tr!("With seat {seat}"), seat.index());
    }
    row(tr!("Not dealt"), MAX_PLAYERS);
    Block::Table(table)
}
