//! The command line that makes a report again.

use super::shell::quoted;
use crate::counts::setup::split_option;
use crate::present::groups::{Group, Kind, strategy_cycle};
use crate::report::Confidence;
use crate::report::span::seed_text;
use crate::text::join;
use crate::{Report, catalog};

/// `None` where the game or a strategy is not the program's own.
pub(super) fn command(group: &Group) -> Option<String> {
    let (report, setup) = (group.first(), &group.first().setup);
    group.reports.iter().all(|report| catalog::is_built_in(&report.setup)).then_some(())?;
    let mut words: Vec<String> = match group.kind() {
        Kind::Comparison => ["compare", &setup.game]
            .into_iter()
            .chain(contestants(group))
            .map(String::from)
            .collect(),
        _ => vec![setup.game.clone(), "--strategy".into(), strategy_cycle(setup).join(",")],
    };
    let mut flag = |name: &str, value: &str| {
        words.push(format!("--{name}"));
        words.extend((!value.is_empty()).then(|| value.into()));
    };
    flag("players", &values(&group.players()));
    if group.description.piece.is_some() {
        flag("hand-size", &values(&group.hand_sizes()));
    }
    let mut hands_given = 0;
    for (name, value) in setup.options().map(split_option).filter(|(name, _)| *name != "compare") {
        match name {
            "hand1" | "hand2" | "hand3" | "hand4" => {
                let seat = name[4..].parse().ok()?;
                (hands_given + 1..seat).for_each(|_| flag("hand", "any"));
                flag("hand", value);
                hands_given = seat;
            }
            "teams" | "blocked" | "opening" | "variant" | "vira" | "match" | "score" => {
                flag(name, value)
            }
            _ => return None,
        }
    }
    match report.span {
        None => flag("exact", ""),
        Some(span) => {
            flag(
                "games",
                &(if span.first_game == 1 { span.games } else { span.planned_games }).to_string(),
            );
            flag("seed", &seed_text(span.seed));
            if report.confidence != Confidence::default() {
                flag("confidence", &report.confidence.level().to_string());
            }
        }
    }
    Some(format!("simstats {}", join(words.iter().map(|word| quoted(word)), " ")))
}

/// The strategies in the order in which they were named: the earlier, the more often first.
fn contestants<'a>(group: &Group<'a>) -> Vec<&'a str> {
    let pair = |report: &&'a Report| Some(report.setup.strategies.split_once(' ')?.into());
    let pairings: Vec<[&str; 2]> = group.reports.iter().filter_map(pair).collect();
    let mut names: Vec<&str> = pairings.concat();
    if pairings.len() > 1 {
        names.sort_unstable();
        names.dedup();
        names.sort_by_cached_key(|name| {
            pairings.iter().filter(|[_, second]| second == name).count()
        });
    }
    names
}

fn values(values: &[usize]) -> String {
    match *values {
        [first, .., last] if last - first + 1 == values.len() => format!("{first}-{last}"),
        _ => join(values, ","),
    }
}
