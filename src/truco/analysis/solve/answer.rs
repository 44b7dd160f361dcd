//! The findings as rows, and in words.

use super::question::{Finding, Question};
use super::rule_of_thumb::{Advice, RuleOfThumb};
use crate::game::describe::title;
use crate::language::{tr, translated};
use crate::report::answer::Answer;
use crate::report::csv::Cell;
use crate::runner::Threads;
use crate::text::{Noun, hanging, join, list, percent};
use crate::truco::output::describe;
use crate::truco::rules::{
    Action, Card, MINEIRO_MANILHAS, RANKS, Rules, SUIT_SYMBOLS, Variant, WEAKEST_MANILHA,
};
use crate::{Error, Seat};

const COLUMNS: [&str; 9] =
    ["score", "seat", "vira", "hand", "metric", "level", "value", "low", "high"];
/// Options closer than this may change places in another equilibrium.
const HARDLY_MATTERS: f64 = 0.005;

pub(crate) fn solve(question: &Question, threads: &Threads) -> Result<Answer, Error> {
    let findings = question.findings(threads)?;
    let table = Rules { is_match: false, score: None, ..question.rules.clone() }.setup();
    let mut lines =
        vec![title(&describe(&table), &[2], &[]) + translated(", both playing perfectly")];
    lines.extend(question.rules.vira.map(|vira| tr!("The vira is {vira}", vira)));
    lines.extend(question.hand.map(|hand| tr!("You hold {hand}", hand)));
    if question.is_whole_table() {
        lines.extend(whole_table(question, &findings));
    } else {
        lines.extend(one_score(question, &findings[0]));
    }
    let rows = findings.iter().flat_map(|finding| rows(question, finding)).collect();
    Ok(Answer::new(&lines, &COLUMNS, rows))
}

/// What to do with a given hand, and the same in words.
pub(crate) struct Verdict {
    pub best: Vec<Action>,
    pub lines: Vec<String>,
}

/// For an asker who `is_deciding` at the brink, or else about to lead.
pub(crate) fn verdict(
    question: &Question,
    is_deciding: bool,
    threads: &Threads,
) -> Result<Verdict, Error> {
    let mut finding = question.findings(threads)?.remove(0);
    if !is_deciding {
        finding.options =
            finding.leads.iter().map(|&(card, value)| (Action::Play(card), value)).collect();
        finding.decisions = None;
    }
    let is_best = |option: &&(Action, f64)| finding.options[0].1 - option.1 < HARDLY_MATTERS;
    let best = finding.options.iter().filter(is_best).map(|&(action, _)| action).collect();
    Ok(Verdict { best, lines: own_hand(&finding) })
}

fn rows(question: &Question, finding: &Finding) -> Vec<Vec<Cell>> {
    let row = |metric: &str, level: &str, value: f64, bounds: [Cell; 2]| {
        let score = finding.score.map(|[own, other]| format!("{own}x{other}"));
        let hand = question.hand.map(|hand| join(hand.iter().map(|card| card.letters()), " "));
        let mut cells =
            vec![Cell::text(score.unwrap_or_default()), Cell::Whole(finding.seat.number() as u64)];
        cells.extend(
            [question.rules.vira.map(Card::letters), hand]
                .map(|text| Cell::text(text.unwrap_or_default())),
        );
        cells.extend([Cell::text(metric), Cell::text(level), Cell::fraction(value)]);
        cells.extend(bounds);
        cells
    };
    // Rounded outwards, so that they still hold.
    let (low, high) = ((finding.win.low * 1e10).floor(), (finding.win.high * 1e10).ceil());
    let bounds = [low, high].map(|bound| Cell::fraction((bound / 1e10).clamp(0.0, 1.0)));
    let mut rows = vec![row("win", "all", finding.win.middle(), bounds)];
    let none = || [Cell::Empty, Cell::Empty];
    rows.extend(finding.decisions.as_ref().map(|rule| row("plays", "all", rule.plays, none())));
    rows.extend(
        finding
            .options
            .iter()
            .map(|&(action, value)| row("option", &action.spelled(), value, none())),
    );
    rows
}

fn one_score(question: &Question, finding: &Finding) -> Vec<String> {
    let leads = finding.seat == Seat::FIRST;
    let mut lines = vec![match (finding.score, leads) {
        (None, true) => tr!("One hand with no raises, which you lead"),
        (None, false) => tr!("One hand with no raises, in which you play last"),
        (Some([own, other]), true) => {
            tr!("You have {own} to {other}, and lead", own = Noun::Point.counted(own.into()), other)
        }
        (Some([own, other]), false) => {
            tr!(
                "You have {own} to {other}, and play last",
                own = Noun::Point.counted(own.into()),
                other
            )
        }
    }];
    lines.push(String::new());
    if question.hand.is_some() {
        lines.extend(own_hand(finding));
        lines.push(String::new());
    }
    let [value, low, high] =
        [finding.win.middle(), finding.win.low - 5e-7, finding.win.high + 5e-7];
    let (value, low, high) = (percent(value, 2), percent(low, 4), percent(high, 4));
    lines.push(match finding.score {
        None => tr!("Over all deals you take {value} of the points, a draw being half.", value),
        Some(_) => tr!("Over all deals you win {value} of the matches.", value),
    });
    lines.push(tr!("The true value is proven to lie between {low} and {high}.", low, high));
    if let Some(rule) = finding.decisions.as_ref().filter(|_| question.hand.is_none()) {
        lines.push(String::new());
        lines.extend(which_to_play(question.rules.variant, finding, rule));
    }
    lines
}

fn own_hand(finding: &Finding) -> Vec<String> {
    let chance = |value| percent(value, 0);
    let mut lines = match finding.options[..] {
        [(best, ahead), (Action::PlayOn | Action::Concede, behind)] => {
            let is_close = ahead - behind < HARDLY_MATTERS;
            let (ahead, behind) = (chance(ahead), chance(behind));
            vec![match best {
                _ if is_close => {
                    tr!("Play or concede: either wins about {ahead} of the matches.", ahead)
                }
                Action::PlayOn => {
                    tr!(
                        "Play. That wins {ahead} of the matches, and conceding {behind}.",
                        ahead,
                        behind
                    )
                }
                _ => tr!(
                    "Concede. That wins {ahead} of the matches, and playing {behind}.",
                    ahead,
                    behind
                ),
            }]
        }
        [(_, value)] => {
            vec![tr!(
                "If the hand is played, these cards give you {chance}.",
                chance = chance(value)
            )]
        }
        _ => Vec::new(),
    };
    let Some(&(_, top)) = finding.leads.first() else { return lines };
    let best = finding.leads.iter().filter(|(_, value)| top - value < HARDLY_MATTERS);
    let best = list(best.map(|(card, _)| card), "or");
    lines.push(match finding.decisions {
        Some(_) => tr!("If the hand is played, lead the {best}.", best),
        None => tr!("Lead the {best}.", best),
    });
    lines.extend(finding.leads.iter().map(|&(card, value)| {
        tr!(
            "  Leading the {card} gives you {chance}",
            chance = format!("{:>4}", chance(value)),
            card
        )
    }));
    lines
}

fn which_to_play(variant: Variant, finding: &Finding, rule: &RuleOfThumb) -> Vec<String> {
    let (plays, agreement) = (percent(rule.plays, 0), percent(rule.agreement, 0));
    let mut lines = vec![match finding.score {
        Some([own, other]) if own > other => {
            tr!("You should play {plays} of your hands. By your best card:", plays)
        }
        _ => tr!("The other side should play {plays} of its hands. By its best card:", plays),
    }];
    let alike = |a: &(u8, Advice), b: &(u8, Advice)| {
        a.1 == b.1 && (a.0 < WEAKEST_MANILHA) == (b.0 < WEAKEST_MANILHA)
    };
    for alike in rule.lines.chunk_by(alike) {
        let cards = join(alike.iter().map(|&(strength, _)| named(variant, strength)), " ");
        let cards = if alike[0].0 < WEAKEST_MANILHA { cards } else { format!("Manilha {cards}") };
        let advice = match alike[0].1 {
            Advice::Always => tr!("play"),
            Advice::Never => tr!("concede"),
            Advice::Beside(WEAKEST_MANILHA..) => tr!("play only with a second manilha"),
            Advice::Beside(second) => {
                tr!("play if the second best is {card} or better", card = named(variant, second))
            }
        };
        lines.push(hanging(&format!("  {cards:<22}"), &advice));
    }
    lines.push(tr!(
        "This rule of thumb decides {agreement} of the hands as perfect play does.",
        agreement
    ));
    lines
}

/// A rank, or what tells one manilha from the others.
fn named(variant: Variant, strength: u8) -> String {
    match (strength.checked_sub(WEAKEST_MANILHA).map(usize::from), variant) {
        (None, _) => char::from(RANKS[usize::from(strength) - 1]).into(),
        (Some(suit), Variant::Paulista) => SUIT_SYMBOLS[suit].into(),
        (Some(suit), Variant::Mineiro) => MINEIRO_MANILHAS[suit].to_string(),
    }
}

fn whole_table(question: &Question, findings: &[Finding]) -> Vec<String> {
    let (has_hand, brink) = (question.hand.is_some(), question.rules.variant.brink());
    let mut lines =
        vec![String::new(), tr!("Your chance of the match at the brink"), String::new()];
    let (mut seats, mut columns) = (format!("{:9}", ""), format!("  {:<7}", translated("Score")));
    for finding in findings.iter().take_while(|finding| finding.score == findings[0].score) {
        seats += &format!(
            "{:>28}",
            if finding.seat == Seat::FIRST {
                translated("If you lead")
            } else {
                translated("If you play last")
            }
        );
        columns += &format!(
            "{:>12}{:>16}",
            translated("Chance"),
            if has_hand { translated("With this hand") } else { translated("Hands to play") }
        );
    }
    lines.extend([seats, columns]);
    for alike in findings.chunk_by(|a, b| a.score == b.score) {
        let Some([own, other]) = alike[0].score.filter(|score| score[0] == brink) else { continue };
        let mut line = format!("  {:<7}", format!("{own}x{other}"));
        for finding in alike {
            let decision = match (&finding.decisions, finding.options.first()) {
                (None, _) => String::new(),
                (Some(rule), None) => percent(rule.plays, 0),
                (_, Some(&(Action::Concede, value))) => {
                    tr!("concede {chance}", chance = percent(value, 0))
                }
                (_, Some(&(_, value))) => tr!("play {chance}", chance = percent(value, 0)),
            };
            line += &format!("{:>12}{decision:>16}", percent(finding.win.middle(), 2));
        }
        lines.push(line);
    }
    lines.push(String::new());
    lines.push(tr!(
        "Each chance is proven to within 0.001 points, and the other side has the rest."
    ));
    lines.push(tr!("With one {--score}, simstats shows which hands to play."));
    lines
}
