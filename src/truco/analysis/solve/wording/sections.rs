//! The parts of the answer, in their order.

use super::{brink, raises};
use crate::Seat;
use crate::document::{Block, Document};
use crate::game::describe::title;
use crate::language::{tr, translated};
use crate::text::{Noun, fixed, percent};
use crate::truco::analysis::solve::bounds::Value;
use crate::truco::analysis::solve::finding::Finding;
use crate::truco::analysis::solve::problem::Problem;
use crate::truco::output::describe;
use crate::truco::rules::Rules;

pub(crate) fn document(problem: &Problem, findings: &[Finding]) -> Document {
    let setup = Rules { is_match: false, score: None, ..problem.rules.clone() }.setup();
    let mut document = Document::titled(
        title(&describe(&setup), &[2], &[]) + translated(", both playing perfectly"),
    );
    if let Some(vira) = problem.rules.vira {
        document.say(tr!("The vira is {vira}"));
    }
    if let Some(hand) = problem.hand {
        document.say(tr!("You hold {hand}"));
    }
    if problem.is_whole_table() {
        all_scores(problem, findings, &mut document);
    } else {
        one_score(problem, &findings[0], &mut document);
    }
    document
}

fn all_scores(problem: &Problem, findings: &[Finding], document: &mut Document) {
    document.push(Block::Heading(tr!("Your chance of the match at the brink")));
    document.paragraph([Block::Table(brink::whole_table(problem, findings))]);
    document.paragraph(
        [
            tr!("Each chance is proven to within 0.001 points, and the other side has the rest."),
            tr!("With one {--score}, simstats shows which hands to play."),
        ]
        .map(Block::Note),
    );
    if problem.has_cards() {
        return document
            .push(Block::Note(tr!("For these cards at any other score, give that {--score}.")));
    }
    let seat = findings[0].seat;
    document.push(Block::Heading(match seat {
        Seat::FIRST => tr!("Your chance of the match in %, when you lead"),
        _ => tr!("Your chance of the match in %, when you play last"),
    }));
    document.paragraph([Block::Table(raises::grid(problem.rules.variant, findings, seat))]);
    let doubt = |finding: &Finding| {
        let Value { estimate, bounds } = finding.win;
        (estimate - bounds.low).max(bounds.high - estimate)
    };
    let doubt = fixed(100.0 * findings.iter().map(doubt).fold(0.0, f64::max) + 0.005, 2);
    document.paragraph([
        tr!("Your points are at the left, and theirs at the top."),
        match findings.iter().all(|finding| finding.is_proven) {
            true => tr!("Each chance is proven to within {doubt} points."),
            false => tr!("Away from the brink, these are the chances without your house rules; {--afresh} solves yours, in some minutes."),
        },
    ].map(Block::Note));
}

fn one_score(problem: &Problem, finding: &Finding, document: &mut Document) {
    let points = |own: u32| Noun::Point.counted(own.into());
    document.say(match (finding.score, finding.seat == Seat::FIRST) {
        (None, true) => tr!("One hand with no raises, which you lead"),
        (None, false) => tr!("One hand with no raises, in which you play last"),
        (Some([own, other]), true) => {
            tr!("You have {own} to {other}, and lead", own = points(own))
        }
        (Some([own, other]), false) => {
            tr!("You have {own} to {other}, and play last", own = points(own))
        }
    });
    let allows_raises = problem.allows_raises();
    document.paragraph(if allows_raises {
        raises::own_hand(&finding.options)
    } else {
        brink::own_hand(finding)
    });
    let value = percent(finding.win.estimate, 2);
    document.push(Block::Gap);
    document.say(match finding.score {
        None => tr!("Over all deals you take {value} of the points, a draw being half."),
        Some(_) => tr!("Over all deals you win {value} of the matches."),
    });
    // Half of the last digit rounds the bounds outwards.
    let (decimals, half_digit) = if allows_raises { (2, 5e-5) } else { (4, 5e-7) };
    let low = percent(finding.win.bounds.low - half_digit, decimals);
    let high = percent(finding.win.bounds.high + half_digit, decimals);
    document.say(match finding.is_proven {
        true => tr!("The true value is proven to lie between {low} and {high}."),
        false => tr!("Later scores are valued without your house rules, so this is not proven. {--afresh} solves them too."),
    });
    if let Some(rule) = finding.decisions.as_ref().filter(|_| problem.hand.is_none()) {
        document.paragraph(brink::which_to_play(problem.rules.variant, finding, rule));
    }
    match &finding.habits {
        Some(habits) => raises::habits(habits, document),
        None if allows_raises && problem.hand.is_none() => {
            document.paragraph([Block::Note(tr!("With {--gap 0.001}, or with given cards, simstats solves this hand and shows how to bet."))]);
        }
        None => {}
    }
}
