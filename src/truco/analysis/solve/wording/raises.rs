//! The words for hands in which a raise is allowed.

use crate::Seat;
use crate::document::{Align, Block, Document, Table};
use crate::language::tr;
use crate::text::{fixed, list, percent};
use crate::truco::analysis::solve::finding::{Finding, Weighed};
use crate::truco::analysis::solve::raises::habits::{BEST_CARDS, Habits, Moment};
use crate::truco::rules::{Action, Variant};

/// An option that is taken less often than this is left over from the learning.
const HARDLY_EVER: f64 = 0.05;

/// Nothing, if no hand was given.
pub(super) fn own_hand(options: &[Weighed]) -> Vec<Block> {
    let Some(raise) = options.iter().find(|option| option.action == Action::Raise) else {
        let worth = |only: &Weighed| {
            tr!("These cards give you {chance} of the matches.", chance = percent(only.value, 1))
        };
        return options.iter().map(worth).map(Block::Sentence).collect();
    };
    let mut options = options.to_vec();
    options.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));
    let usual =
        options.iter().filter(|option| option.frequency >= HARDLY_EVER * (1.0 - raise.frequency));
    let cards = list(usual.filter_map(|option| option.action.card()), "or");
    let advice = match raise.frequency {
        ..HARDLY_EVER => tr!("Lead the {cards}, and do not call truco yet."),
        calls if calls > 1.0 - HARDLY_EVER => tr!("Call truco before you lead."),
        calls => tr!(
            "Call truco {calls} of the time, and otherwise lead the {cards}.",
            calls = percent(calls, 0)
        ),
    };
    let mut table = Table::new([
        (tr!("Option"), Align::Inset),
        (tr!("Perfect play takes it"), Align::Right),
        (tr!("Wins the match"), Align::Right),
    ]);
    for option in options {
        let name = option.action.card().map_or(tr!("call truco"), |card| tr!("lead {card}"));
        table.row([name, percent(option.frequency, 0), percent(option.value, 1)]);
    }
    vec![Block::Sentence(advice), Block::Table(table)]
}

pub(super) fn habits(habits: &Habits, document: &mut Document) {
    let shown = |share: Option<f64>| share.map_or("-".into(), |share| percent(share, 0));
    let mut calls = Table::new([
        (tr!("You call truco"), Align::Inset),
        (tr!("Share of hands"), Align::Right),
        (tr!("Of those, bluffs"), Align::Right),
    ]);
    for trick in [Some(0), Some(1), Some(2), None] {
        let name = trick.map_or(tr!("In all"), |trick| tr!("Trick {number}", number = trick + 1));
        calls.row([name, percent(habits.calls(trick), 0), shown(habits.bluffs(trick))]);
    }
    document.paragraph([Block::Table(calls)]);

    let moments = [tr!("In trick 1"), tr!("Having won it"), tr!("Otherwise")]
        .map(|name| (name, Align::Right));
    let mut answers =
        Table::new([(tr!("You accept, by best card"), Align::Inset)].into_iter().chain(moments));
    for (index, card) in BEST_CARDS.into_iter().enumerate() {
        let name = match index {
            0 => "Manilha".into(),
            _ if index + 1 == BEST_CARDS.len() => tr!("K or lower"),
            _ => card.into(),
        };
        answers.row(
            [name]
                .into_iter()
                .chain(Moment::ALL.map(|moment| shown(habits.accepts(moment, index)))),
        );
    }
    document.paragraph([Block::Table(answers)]);
    document.paragraph([
        tr!("A bluff is a call with cards that would lose to most hands. A dash is too rare to tell."),
    ].map(Block::Note));
}

/// A row for each of the asker's points, and a column for each of the other's.
pub(super) fn grid(variant: Variant, findings: &[Finding], seat: Seat) -> Table {
    let columns = variant.points().map(|other| (other.to_string(), Align::Right));
    let mut table = Table::new([(String::new(), Align::Inset)].into_iter().chain(columns));
    for own in variant.points() {
        let chance = |other: u32| {
            let finding = findings
                .iter()
                .find(|finding| finding.seat == seat && finding.score == Some([own, other]));
            fixed(100.0 * finding.expect("every score is listed").win.estimate, 1)
        };
        table.row([own.to_string()].into_iter().chain(variant.points().map(chance)));
    }
    table
}
