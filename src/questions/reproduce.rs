//! The command line that makes a report again.

use std::collections::BTreeMap;
use std::ffi::OsString;

use serde_json::{Value, json};

use super::bots::Bots;
use super::compare::Compare;
use super::domino_table::DominoTable;
use super::fields::Fields;
use super::shell::Shell;
use super::simulate::Simulate;
use super::table::Table;
use super::truco_table::TrucoTable;
use crate::counts::deal_score::{COMPARE, SEQUENTIAL};
use crate::counts::setup::split_option;
use crate::facts::{BY, WHERE};
use crate::game::describe::seat_given;
use crate::present::groups::{Group, Kind, strategy_cycle};
use crate::report::Confidence;
use crate::report::span::seed_text;
use crate::text::join;
use crate::{Game, Report, Setup, domino, truco};

/// A field's name and its value, which is empty for a switch.
type Flag = (String, String);

/// `None` where no command gives just these reports: they may be of another crate's game or bot, a
/// choice from a sweep, or a run that was stopped.
pub(super) fn command(group: &Group) -> Option<String> {
    let game = group.first().setup.game.as_str();
    let flags = table_flags(group);
    let played = match game {
        domino::NAME => setups_played::<DominoTable>(group, &flags)?,
        truco::NAME => setups_played::<TrucoTable>(group, &flags)?,
        _ => return None,
    };
    if !group.reports.iter().map(|report| &report.setup).eq(&played) {
        return None;
    }
    let command = match group.kind() {
        Kind::Comparison => [vec![COMPARE, game], contestants(group)].concat(),
        _ => vec![game],
    };
    let mut words: Vec<OsString> = command.into_iter().map(OsString::from).collect();
    for (name, value) in flags.into_iter().chain(run_flags(group.first())?) {
        match (name.as_str(), value.as_str()) {
            (_, "") => words.push(format!("--{name}").into()),
            // Its value is optional, and so needs the `=`.
            ("draw", _) => words.push(format!("--{name}={value}").into()),
            _ => words.extend([format!("--{name}").into(), value.into()]),
        }
    }
    Some(Shell::Posix.command("simstats".as_ref(), &words))
}

/// Asks the question itself, so that a command is never a guess.
fn setups_played<T: Table>(group: &Group, flags: &[Flag]) -> Option<Vec<Setup>> {
    const REPEATED: [&str; 2] = ["hand", WHERE];
    let others = flags.iter().filter(|flag| !REPEATED.contains(&flag.0.as_str()));
    let field = |(name, value): &Flag| {
        (name.clone(), if value.is_empty() { json!(true) } else { json!(value) })
    };
    let mut fields: Vec<(String, Value)> = others.map(field).collect();
    if group.kind() == Kind::Comparison {
        fields.push(("strategies".into(), json!(contestants(group))));
        let question: Compare<T> = Fields::new(fields).read().ok()?;
        return Some(
            question.seated(&Bots::default()).ok()?.games.iter().map(Game::setup).collect(),
        );
    }
    for name in REPEATED {
        let values = flags.iter().filter(|flag| flag.0 == name).map(|flag| flag.1.as_str());
        // A flat list of single pieces would be one hand.
        let values = values.map(|value| if name == "hand" { json!([value]) } else { json!(value) });
        fields.push((name.into(), values.collect()));
    }
    let question: Simulate<T> = Fields::new(fields).read().ok()?;
    Some(question.seated(&Bots::default()).ok()?.games.iter().map(Game::setup).collect())
}

fn table_flags(group: &Group) -> Vec<Flag> {
    let setup = &group.first().setup;
    let mut flags = Vec::new();
    if group.kind() != Kind::Comparison {
        flags.push(flag("strategy", strategy_cycle(setup).join(",")));
    }
    flags.push(flag("players", values(&group.players())));
    if group.description.piece.is_some() {
        flags.push(flag("hand-size", values(&group.hand_sizes())));
    }
    let mut hands_given = 0;
    for (name, value) in setup.options().map(split_option).filter(|(name, _)| *name != COMPARE) {
        match seat_given(name) {
            Some(seat) => {
                flags.extend((hands_given + 1..seat).map(|_| flag("hand", "any")));
                flags.push(flag("hand", value));
                hands_given = seat.min(u8::MAX - 1);
            }
            None if name == WHERE || name == BY => flags.push(flag(name, value.replace('+', ","))),
            None if name == SEQUENTIAL => flags.push(flag("until-decided", "")),
            None => flags.push(flag(name, value)),
        }
    }
    flags
}

fn run_flags(report: &Report) -> Option<Vec<Flag>> {
    let Some(span) = report.span else { return Some(vec![flag("exact", "")]) };
    let mut flags = vec![flag("games", span.planned_games), flag("seed", seed_text(span.seed))];
    if !span.is_whole() {
        let (number, of) = span.shard()?;
        flags.push(flag("shard", format!("{number}/{of}")));
    }
    if report.confidence != Confidence::default() {
        flags.push(flag("confidence", report.confidence.level()));
    }
    Some(flags)
}

fn flag(name: &str, value: impl ToString) -> Flag {
    (name.into(), value.to_string())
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
