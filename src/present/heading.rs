//! Says in words what was played.

use super::groups::{Group, Kind, strategy_cycle};
use crate::Setup;
use crate::counts::description::Description;
use crate::game::describe::title;
use crate::language::{tr, translated};
use crate::report::Confidence;
use crate::report::span::{Span, seed_text};
use crate::text::{counted, grouped, join, plural, with_decimal_mark};

/// The lines that head one game's replay.
pub(crate) fn of_game(
    setup: &Setup,
    description: &Description,
    seed: u64,
    number: u64,
) -> Vec<String> {
    let game =
        tr!("Seed {}, {} {}", seed_text(seed), translated(description.unit), grouped(number));
    vec![title(description, &[setup.players], &[setup.hand_size]), strategies(setup), game]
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
            lines.push(tr!("Exact: {} counted, none sampled", counted(deals, "ordered deal")));
        }
    }
    lines
}

/// "95% interval".
pub(super) fn interval(confidence: Confidence) -> String {
    let percent = format!("{:.8}", 100.0 * confidence.level());
    tr!("{}% interval", with_decimal_mark(percent.trim_end_matches('0').trim_end_matches('.')))
}

fn strategies(setup: &Setup) -> String {
    match strategy_cycle(setup)[..] {
        [only] => tr!("Strategy: {only}", only),
        [odd, even] if setup.players == 4 => {
            tr!("Strategies: {odd} in seats 1 and 3, {even} in seats 2 and 4", odd, even)
        }
        ref names => tr!("Strategies by seat: {}", join(names, ", ")),
    }
}

fn sample(group: &Group, span: Span) -> Vec<String> {
    let manner = match (group.description.compared, group.kind()) {
        (Some(manner), _) => format!(", {}", translated(manner)),
        (None, Kind::Sweep) => tr!(" for each table"),
        (None, _) => String::new(),
    };
    let unit = group.description.unit;
    let games = counted(span.games, unit);
    let mut lines = vec![tr!("Seed {}, {games}{manner}", seed_text(span.seed), games, manner)];
    if !span.is_whole() {
        lines.push(tr!(
            "PARTIAL: only {} {} to {} of the {} planned",
            plural(unit),
            grouped(span.first_game),
            grouped(span.last_game()),
            grouped(span.planned_games)
        ));
    }
    lines
}
