//! The command line that makes a report again.

use std::collections::BTreeMap;
use std::ffi::OsString;

use super::bots::Bots;
use super::flags::{self, Command};
use super::shell::Shell;
use super::tables;
use crate::counts::deal_score::{COMPARE, SEQUENTIAL};
use crate::counts::setup::split_option;
use crate::game::describe::seat_given;
use crate::present::groups::{Group, Kind, strategy_cycle};
use crate::report::Confidence;
use crate::report::span::seed_text;
use crate::text::join;
use crate::{Game, Report, Setup};

/// `None` where no command gives just these reports: they may be of another crate's game or bot, a
/// choice from a sweep, or a run that was stopped.
pub(crate) fn command(group: &Group) -> Option<String> {
    let words = [table_words(group), run_words(group.first())?].concat();
    let words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
    let wanted = group.reports.iter().map(|report| &report.setup);
    wanted.eq(&setups_played_by(&words)?).then(|| Shell::Posix.command("simstats".as_ref(), &words))
}

/// Asks the program's own parser, so that a command is never a guess.
fn setups_played_by(words: &[OsString]) -> Option<Vec<Setup>> {
    fn setups(games: &[impl Game]) -> Vec<Setup> {
        games.iter().map(Game::setup).collect()
    }
    let program = OsString::from("simstats");
    match flags::parse(&[&[program], words].concat()).ok()? {
        Command::Domino(flags) => {
            Some(setups(&tables::domino(&flags, &Bots::default()).ok()?.games))
        }
        Command::Truco(flags) => Some(setups(&tables::truco(&flags, &Bots::default()).ok()?.games)),
        Command::Compare(flags) => {
            Some(setups(&tables::comparisons(&flags, &Bots::default()).ok()?.games))
        }
        _ => None,
    }
}

fn table_words(group: &Group) -> Vec<String> {
    let setup = &group.first().setup;
    let mut words = match group.kind() {
        Kind::Comparison => [vec![COMPARE, &setup.game], contestants(group)]
            .concat()
            .into_iter()
            .map(String::from)
            .collect(),
        _ => vec![setup.game.clone(), "--strategy".into(), strategy_cycle(setup).join(",")],
    };
    words.extend(flag("players", &values(&group.players())));
    if group.description.piece.is_some() {
        words.extend(flag("hand-size", &values(&group.hand_sizes())));
    }
    let mut hands_given = 0;
    for (name, value) in setup.options().map(split_option).filter(|(name, _)| *name != COMPARE) {
        match seat_given(name) {
            Some(seat) => {
                words.extend(
                    (hands_given + 1..seat.into()).flat_map(|_: usize| flag("hand", "any")),
                );
                words.extend(flag("hand", value));
                hands_given = seat.into();
            }
            // Its value is optional, and so needs the `=`.
            None if (name, value) == ("draw", "one") => words.push("--draw=one".into()),
            None if name == SEQUENTIAL => words.push("--until-decided".into()),
            None => words.extend(flag(name, value)),
        }
    }
    words
}

fn run_words(report: &Report) -> Option<Vec<String>> {
    let Some(span) = report.span else { return Some(flag("exact", "")) };
    let mut words =
        [flag("games", &span.planned_games.to_string()), flag("seed", &seed_text(span.seed))]
            .concat();
    if !span.is_whole() {
        let (number, of) = span.shard()?;
        words.extend(flag("shard", &format!("{number}/{of}")));
    }
    if report.confidence != Confidence::default() {
        words.extend(flag("confidence", &report.confidence.level().to_string()));
    }
    Some(words)
}

fn flag(name: &str, value: &str) -> Vec<String> {
    let mut words = vec![format!("--{name}")];
    words.extend((!value.is_empty()).then(|| value.into()));
    words
}

/// The strategies in the order in which they were named: the earlier, the more often first.
fn contestants<'a>(group: &Group<'a>) -> Vec<&'a str> {
    let pairings: Vec<(&str, &str)> =
        group.reports.iter().filter_map(|report| report.setup.strategies.split_once(' ')).collect();
    if let [(first, second)] = pairings[..] {
        return vec![first, second];
    }
    let mut times_second = BTreeMap::new();
    for (first, second) in pairings {
        times_second.entry(first).or_insert(0);
        *times_second.entry(second).or_insert(0) += 1;
    }
    let mut names: Vec<&str> = times_second.keys().copied().collect();
    names.sort_by_key(|name| times_second[name]);
    names
}

fn values(values: &[usize]) -> String {
    match *values {
        [first, .., last] if last - first + 1 == values.len() => format!("{first}-{last}"),
        _ => join(values, ","),
    }
}
