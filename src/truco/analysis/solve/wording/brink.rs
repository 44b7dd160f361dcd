//! The words for hands that allow no raise.

use crate::Seat;
use crate::document::{Align, Block, Table};
use crate::language::tr;
use crate::text::{join, list, percent};
use crate::truco::analysis::solve::brink::rule_of_thumb::{RuleOfThumb, Threshold};
use crate::truco::analysis::solve::finding::{Finding, Weighed};
use crate::truco::analysis::solve::problem::Problem;
use crate::truco::rules::{
    Action, MINEIRO_MANILHAS, RANKS, SUIT_SYMBOLS, Variant, WEAKEST_MANILHA,
};

/// Options closer than this may change places in another equilibrium.
pub(crate) const HARDLY_MATTERS: f64 = 0.005;

/// Nothing, if no hand was given.
pub(crate) fn own_hand(finding: &Finding) -> Vec<Block> {
    let mut blocks = Vec::from_iter(decision(&finding.options).map(Block::Sentence));
    let leads = Vec::from_iter(
        finding.leads.iter().filter_map(|lead| Some((lead.action.card()?, lead.value))),
    );
    let Some(&(_, top)) = leads.first() else { return blocks };
    let best = leads.iter().filter(|(_, value)| top - value < HARDLY_MATTERS);
    let best = list(best.map(|(card, _)| card), "or");
    blocks.push(Block::Sentence(match finding.decisions {
        Some(_) => tr!("If the hand is played, lead the {best}."),
        None => tr!("Lead the {best}."),
    }));
    blocks.extend(leads.iter().map(|&(card, value)| {
        Block::Detail(tr!("Leading the {card} gives you {chance}", chance = percent(value, 0)))
    }));
    blocks
}

fn decision(options: &[Weighed]) -> Option<String> {
    Some(match *options {
        [
            Weighed { action: best, value: ahead, .. },
            Weighed { action: Action::PlayOn | Action::Concede, value: behind, .. },
        ] => {
            let is_close = ahead - behind < HARDLY_MATTERS;
            let [ahead, behind] = [ahead, behind].map(|chance| percent(chance, 0));
            match best {
                _ if is_close => {
                    tr!("Play or concede: either wins about {ahead} of the matches.")
                }
                Action::PlayOn => {
                    tr!("Play. That wins {ahead} of the matches, and conceding {behind}.")
                }
                _ => tr!("Concede. That wins {ahead} of the matches, and playing {behind}."),
            }
        }
        [Weighed { value, .. }] => {
            tr!("If the hand is played, these cards give you {chance}.", chance = percent(value, 0))
        }
        _ => return None,
    })
}

pub(super) fn which_to_play(variant: Variant, finding: &Finding, rule: &RuleOfThumb) -> [Block; 3] {
    let plays = percent(rule.plays, 0);
    let opening = match finding.score {
        Some([own, other]) if own > other => {
            tr!("You should play {plays} of your hands. By your best card:")
        }
        _ => tr!("The other side should play {plays} of its hands. By its best card:"),
    };
    let alike = |a: &(u8, Threshold), b: &(u8, Threshold)| {
        a.1 == b.1 && (a.0 < WEAKEST_MANILHA) == (b.0 < WEAKEST_MANILHA)
    };
    let mut table = Table::untitled(&[Align::Inset, Align::Left]);
    for alike in rule.lines.chunk_by(alike) {
        let cards = join(alike.iter().map(|&(strength, _)| named(variant, strength)), " ");
        let cards = if alike[0].0 < WEAKEST_MANILHA { cards } else { format!("Manilha {cards}") };
        let advice = match alike[0].1 {
            Threshold::Always => tr!("play"),
            Threshold::Never => tr!("concede"),
            Threshold::Beside(WEAKEST_MANILHA..) => tr!("play only with a second manilha"),
            Threshold::Beside(second) => {
                tr!("play if the second best is {card} or better", card = named(variant, second))
            }
        };
        table.row([cards, advice]);
    }
    let closing = tr!(
        "This rule of thumb decides {agreement} of the hands as perfect play does.",
        agreement = percent(rule.agreement, 0)
    );
    [Block::Sentence(opening), Block::Table(table), Block::Sentence(closing)]
}

/// A rank, or what tells one manilha from the others.
fn named(variant: Variant, strength: u8) -> String {
    match (strength.checked_sub(WEAKEST_MANILHA).map(usize::from), variant) {
        (None, _) => char::from(RANKS[usize::from(strength) - 1]).into(),
        (Some(suit), Variant::Paulista) => SUIT_SYMBOLS[suit].into(),
        (Some(suit), Variant::Mineiro) => MINEIRO_MANILHAS[suit].to_string(),
    }
}

pub(super) fn whole_table(problem: &Problem, findings: &[Finding]) -> Table {
    let mut columns = vec![(tr!("Score"), Align::Inset)];
    for finding in findings.iter().take_while(|finding| finding.score == findings[0].score) {
        let seat =
            if finding.seat == Seat::FIRST { tr!("If you lead") } else { tr!("If you play last") };
        let hands =
            if problem.hand.is_some() { tr!("With this hand") } else { tr!("Hands to play") };
        columns.extend([(seat, Align::Right), (hands, Align::Right)]);
    }
    let mut table = Table::new(columns);
    let brink = problem.rules.variant.brink();
    for alike in findings.chunk_by(|a, b| a.score == b.score) {
        let Some([own, other]) = alike[0].score.filter(|score| score[0] == brink) else { continue };
        let mut cells = vec![format!("{own}x{other}")];
        for finding in alike {
            let decision = match (&finding.decisions, finding.options.first()) {
                (None, _) => String::new(),
                (Some(rule), None) => percent(rule.plays, 0),
                (_, Some(&Weighed { action: Action::Concede, value, .. })) => {
                    tr!("concede {chance}", chance = percent(value, 0))
                }
                (_, Some(&Weighed { value, .. })) => {
                    tr!("play {chance}", chance = percent(value, 0))
                }
            };
            cells.extend([percent(finding.win.estimate, 2), decision]);
        }
        table.row(cells);
    }
    table
}
