//! The command line that makes a report again.

use std::collections::BTreeMap;

use super::bots::Bots;
use super::compare::Compare;
use super::domino_table::DominoTable;
use super::fields::parser;
use super::shell::Shell;
use super::simulate::Simulate;
use super::table::Table;
use super::truco_table::TrucoTable;
use crate::counts::deal_score::{COMPARE, SEQUENTIAL};
use crate::counts::setup::split_option;
use crate::facts::{BY, WHERE};
use crate::game::describe::seat_given;
use crate::options::Options;
use crate::present::groups::{Group, Kind, strategy_cycle};
use crate::report::Confidence;
use crate::report::span::seed_text;
use crate::text::join;
use crate::{Game, Report, Setup, domino, truco};

/// `None` where no command gives just these reports: they may be of another crate's game or bot, a
/// choice from a sweep, or a run that was stopped.
pub(super) fn command(group: &Group) -> Option<String> {
    let mut words = match group.first().setup.game.as_str() {
        domino::NAME => table_words::<DominoTable>(group)?,
        truco::NAME => table_words::<TrucoTable>(group)?,
        _ => return None,
    };
    words.extend(run_flags(group.first())?.split(' ').map(String::from));
    Some(Shell::Posix.command("simstats", &words))
}

/// The command and its table. They are parsed and seated, so that a command is never a guess.
fn table_words<T: Table>(group: &Group) -> Option<Vec<String>> {
    fn parsed<Q: clap::Args>(words: &[String]) -> Option<Q> {
        Q::from_arg_matches(&parser::<Q>().try_get_matches_from(words).ok()?).ok()
    }
    let (bots, is_comparison) = (Bots::default(), group.kind() == Kind::Comparison);
    let mut words = match is_comparison {
        true => contestants(group).into_iter().map(String::from).collect(),
        false => vec!["--strategy".into(), strategy_cycle(&group.first().setup).join(",")],
    };
    words.extend(table_flags::<T::Rules>(group).split(' ').map(String::from));
    let (command, setups): (&[&str], Vec<Setup>) = if is_comparison {
        let games = parsed::<Compare<T>>(&words)?.seated(&bots).ok()?.games;
        (&[COMPARE, T::NAME], games.iter().map(Game::setup).collect())
    } else {
        let games = parsed::<Simulate<T>>(&words)?.seated(&bots).ok()?.games;
        (&[T::NAME], games.iter().map(Game::setup).collect())
    };
    let is_faithful = group.reports.iter().map(|report| &report.setup).eq(&setups);
    is_faithful.then(|| command.iter().map(|&word| word.into()).chain(words).collect())
}

/// No value in the column `rules` has a space, so spaces separate the words.
fn table_flags<R: Options>(group: &Group) -> String {
    let mut flags = format!("--players {}", values(&group.players()));
    if group.description.piece.is_some() {
        flags += &format!(" --hand-size {}", values(&group.hand_sizes()));
    }
    let mut hands_given = 0;
    for (name, value) in group.first().setup.options().map(split_option) {
        flags += &match (name, seat_given(name), R::option(name, value)) {
            (COMPARE, ..) => continue,
            (SEQUENTIAL, ..) => " --until-decided".into(),
            (WHERE | BY, ..) => format!(" --{name} {}", value.replace('+', ",")),
            (_, Some(seat), _) => {
                let skipped = seat.saturating_sub(hands_given).saturating_sub(1);
                hands_given = seat;
                format!("{} --hand {value}", " --hand any".repeat(skipped.into()))
            }
            (.., Some((option, value))) => format!(" --{}", option.field(value)),
            _ => format!(" --{name} {value}"),
        };
    }
    flags
}

fn run_flags(report: &Report) -> Option<String> {
    let Some(span) = report.span else { return Some("--exact".into()) };
    let mut flags = format!("--games {} --seed {}", span.planned_games, seed_text(span.seed));
    if !span.is_whole() {
        let (number, of) = span.shard()?;
        flags += &format!(" --shard {number}/{of}");
    }
    if report.confidence != Confidence::default() {
        flags += &format!(" --confidence {}", report.confidence.level());
    }
    Some(flags)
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
