//! Says in words what was played.

use super::groups::{Group, Kind, strategy_cycle};
use crate::Setup;
use crate::counts::description::Description;
use crate::counts::tally::{ALL, KEPT};
use crate::document::{Block, Document};
use crate::facts::WHERE;
use crate::game::describe::title;
use crate::language::{strategy_name, tr, translated};
use crate::report::Confidence;
use crate::report::span::{Span, seed_text};
use crate::text::{Noun, grouped, join, with_decimal_mark};

/// The start of one game's replay.
pub(crate) fn of_game(
    setup: &Setup,
    description: &Description,
    seed: u64,
    number: u64,
) -> Document {
    let mut document = Document::titled(title(description, &[setup.players], &[setup.hand_size]));
    document.say(strategies(setup));
    document.say(tr!(
        "Seed {seed}, {unit} {number}",
        seed = seed_text(seed),
        unit = description.unit.one(),
        number = grouped(number)
    ));
    document
}

/// The start of a group's document. `if_exact` stands beside values that were counted, not sampled.
pub(super) fn document(group: &Group, if_exact: &str) -> Document {
    let mut lines = of_group(group);
    let mut document = Document::titled(lines.remove(0));
    document.extend(lines.into_iter().map(Block::Sentence));
    document.precision = match group.first().span {
        Some(_) => interval(group.first().confidence),
        None => translated(if_exact).into(),
    };
    document
}

/// A title, then the strategies and the given pieces, then the seed and the games.
pub(super) fn of_group(group: &Group) -> Vec<String> {
    let (setup, span) = (&group.first().setup, group.first().span);
    let mut lines = vec![title(&group.description, &group.players(), &group.hand_sizes())];
    if group.kind() != Kind::Comparison && setup.strategies != "none" {
        lines.push(strategies(setup));
    }
    lines.extend(group.description.remarks.iter().cloned());
    match span {
        Some(span) => lines.extend(sample(group, span)),
        None => {
            let deals = group.first().rows().next().map_or(0, |row| row.trials);
            lines.push(tr!(
                "Exact: {deals} counted, none sampled",
                deals = Noun::OrderedDeal.counted(deals)
            ));
        }
    }
    if setup.has(WHERE)
        && group.kind() != Kind::Sweep
        && let Some(kept) = group.first().row(KEPT, ALL)
    {
        lines.push(match kept.count {
            0 => tr!("None of them meets the condition."),
            kept => {
                tr!("Only those that meet the condition are counted: {kept}.", kept = grouped(kept))
            }
        });
    }
    lines
}

/// "95% interval".
pub(super) fn interval(confidence: Confidence) -> String {
    let percent = format!("{:.8}", 100.0 * confidence.level());
    tr!(
        "{percent}% interval",
        percent = with_decimal_mark(percent.trim_end_matches('0').trim_end_matches('.'))
    )
}

fn strategies(setup: &Setup) -> String {
    let names = Vec::from_iter(strategy_cycle(setup).into_iter().map(strategy_name));
    match &names[..] {
        [only] => tr!("Strategy: {only}"),
        [odd, even] if setup.players == 4 => {
            tr!("Strategies: {odd} in seats 1 and 3, {even} in seats 2 and 4")
        }
        names => tr!("Strategies by seat: {names}", names = join(names, ", ")),
    }
}

fn sample(group: &Group, span: Span) -> Vec<String> {
    let manner = match (group.description.compared, group.kind()) {
        (Some(manner), _) => format!(", {}", translated(manner)),
        (None, Kind::Sweep) => tr!(" for each table"),
        (None, _) => String::new(),
    };
    let unit = group.description.unit;
    let games = unit.counted(span.games);
    let mut lines = vec![tr!("Seed {seed}, {games}{manner}", seed = seed_text(span.seed))];
    if !span.is_whole() {
        lines.push(tr!(
            "PARTIAL: only {games} {first} to {last} of the {planned} planned",
            games = unit.many(),
            first = grouped(span.first_game),
            last = grouped(span.last_game()),
            planned = grouped(span.planned_games)
        ));
    }
    lines
}
