//! The command line that makes a report again.

use super::groups::{Group, Kind, strategy_cycle};
use super::ranking::pairings;
use crate::catalog;
use crate::counts::setup::split_option;
use crate::report::{Confidence, seed_text};
use crate::text::join;

/// `None` where the game or a strategy is not the program's own.
pub(super) fn reproducing(group: &Group) -> Option<String> {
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
    flag("players", &values(&group.distinct(|it| it.players)));
    if setup.game == "domino" {
        flag("hand-size", &values(&group.distinct(|it| it.hand_size)));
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
    Some(format!("simstats {}", join(words.iter().map(|word| crate::cli::quoted(word)), " ")))
}

/// The strategies in the order in which they were named: the earlier, the more often first.
fn contestants<'a>(group: &Group<'a>) -> Vec<&'a str> {
    let pairings = pairings(group);
    let mut names: Vec<&str> = pairings.iter().flat_map(|pairing| pairing.names).collect();
    if pairings.len() > 1 {
        names.sort_unstable();
        names.dedup();
        names.sort_by_cached_key(|name| pairings.iter().filter(|it| it.names[1] == *name).count());
    }
    names
}

fn values(values: &[usize]) -> String {
    match *values {
        [first, .., last] if last - first + 1 == values.len() => format!("{first}-{last}"),
        _ => join(values, ","),
    }
}
