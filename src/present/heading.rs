//! Says in words what was played.

use super::groups::{Group, Kind, strategy_cycle};
use crate::Setup;
#[cfg(feature = "requests")]
use crate::counts::description::Description;
use crate::game::describe::title;
use crate::report::Confidence;
use crate::report::span::{Span, seed_text};
use crate::text::{counted, grouped, join, plural};

/// The lines that head one game's replay.
#[cfg(feature = "requests")]
pub(crate) fn of_game(
    setup: &Setup,
    description: &Description,
    seed: u64,
    number: u64,
) -> Vec<String> {
    let game = format!("Seed {}, {} {}", seed_text(seed), description.unit, grouped(number));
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
            lines.push(format!("Exact: {} counted, none sampled", counted(deals, "ordered deal")));
        }
    }
    lines
}

/// "95% interval".
pub(super) fn interval(confidence: Confidence) -> String {
    let percent = format!("{:.8}", 100.0 * confidence.level());
    format!("{}% interval", percent.trim_end_matches('0').trim_end_matches('.'))
}

fn strategies(setup: &Setup) -> String {
    match strategy_cycle(setup)[..] {
        [only] => format!("Strategy: {only}"),
        [odd, even] if setup.players == 4 => {
            format!("Strategies: {odd} in seats 1 and 3, {even} in seats 2 and 4")
        }
        ref names => format!("Strategies by seat: {}", join(names, ", ")),
    }
}

fn sample(group: &Group, span: Span) -> Vec<String> {
    let manner = match (group.description.compared, group.kind()) {
        (Some(manner), _) => format!(", {manner}"),
        (None, Kind::Sweep) => " for each table".into(),
        (None, _) => String::new(),
    };
    let unit = group.description.unit;
    let games = counted(span.games, unit);
    let mut lines = vec![format!("Seed {}, {games}{manner}", seed_text(span.seed))];
    if !span.is_whole() {
        lines.push(format!(
            "PARTIAL: only {} {} to {} of the {} planned",
            plural(unit),
            grouped(span.first_game),
            grouped(span.last_game()),
            grouped(span.planned_games)
        ));
    }
    lines
}
