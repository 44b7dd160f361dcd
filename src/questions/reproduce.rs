//! Commands for people to paste: the command that reproduces a report, and the quoting of each
//! shell.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use simstats_core::{
    BY, COMPARE, Confidence, Game, Group, GroupKind, Options, Report, SEQUENTIAL, Setup, WHERE,
    join, seat_given, seed_text, split_option, strategy_cycle,
};

use crate::questions::{Compare, Context, DominoTable, Simulate, TableArgs, TrucoTable, parser};

/// The command line that reproduces a group of reports, or `None` if no command gives exactly
/// these. That happens for a game or bot that a user wrote, for only some of a run's table sizes,
/// and for a run that was stopped early.
pub(crate) fn command(group: &Group) -> Option<String> {
    let mut words = match group.first().setup.game.as_str() {
        simstats_domino::rules::NAME => table_words::<DominoTable>(group)?,
        simstats_truco::rules::NAME => table_words::<TrucoTable>(group)?,
        _ => return None,
    };
    words.extend(run_flags(group.first())?.split(' ').map(String::from));
    Some(Shell::Posix.command("simstats", &words))
}

/// The subcommand, the strategies and the flags for the rules that reproduce `group`. As a check
/// they are parsed again, and the result is `None` unless they give the reports' own setups.
fn table_words<T: TableArgs>(group: &Group) -> Option<Vec<String>> {
    fn parsed<Q: clap::Args>(words: &[String]) -> Option<Q> {
        Q::from_arg_matches(&parser(Q::augment_args).try_get_matches_from(words).ok()?).ok()
    }
    let (context, is_comparison) = (&mut Context::new(), group.kind() == GroupKind::Comparison);
    let mut words = match is_comparison {
        true => contestants(group).into_iter().map(String::from).collect(),
        false => vec!["--strategy".into(), strategy_cycle(&group.first().setup).join(",")],
    };
    words.extend(table_flags::<T::Rules>(group).split(' ').map(String::from));
    let (command, setups): (&[&str], Vec<Setup>) = if is_comparison {
        let games = parsed::<Compare<T>>(&words)?.seated(context).ok()?.games;
        (&[COMPARE, T::NAME], games.iter().map(|game| game.setup()).collect())
    } else {
        let question = parsed::<Simulate<T>>(&words)?;
        let games = question.games(&question.strategy, context).ok()?;
        (&[T::NAME], games.iter().map(Game::setup).collect())
    };
    let is_faithful = group.reports.iter().map(|report| &report.setup).eq(&setups);
    is_faithful.then(|| command.iter().map(|&word| word.into()).chain(words).collect())
}

/// The flags for the table size, the rules and any `--where` or `--by`, separated by spaces. No
/// value in a report's `rules` column has a space, so the text can be split at spaces again.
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

/// The flags that select the report's games, such as `--games` and `--seed`. Returns `None` if the
/// games are neither a whole run nor one `--shard` of it.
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

/// The strategies of a comparison, in the order in which the user named them. That order is
/// recovered by counting: the later a strategy was named, the more pairs have it second.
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

/// Spells ascending sizes as a range if they are consecutive, and otherwise as a list.
fn values(values: &[usize]) -> String {
    match *values {
        [first, .., last] if last - first + 1 == values.len() => format!("{first}-{last}"),
        _ => join(values, ","),
    }
}

/// A shell, for its quoting rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    Cmd,
    #[expect(clippy::enum_variant_names, reason = "that is its name")]
    PowerShell,
}

impl Shell {
    /// Quotes a program and its arguments as one command line.
    pub fn command(self, program: impl AsRef<OsStr>, arguments: &[impl AsRef<OsStr>]) -> String {
        let program = match self {
            Shell::PowerShell => format!("& {}", for_powershell(program.as_ref())),
            _ => self.word(program.as_ref()),
        };
        let arguments = arguments.iter().map(|argument| self.word(argument.as_ref()));
        join([program].into_iter().chain(arguments), " ")
    }

    /// Quotes one argument, unless it needs no quotes.
    pub fn word(self, word: &OsStr) -> String {
        match self {
            _ if self.takes_bare(word) => word.to_string_lossy().into(),
            Shell::Posix => for_posix(word),
            Shell::Cmd => for_cmd(word),
            Shell::PowerShell => for_powershell(word),
        }
    }

    fn takes_bare(self, word: &OsStr) -> bool {
        let Some(word) = word.to_str().filter(|word| !word.is_empty()) else { return false };
        let marks = match self {
            Shell::Posix => "+-._/=,%:",
            Shell::Cmd => "+-._/\\:",
            // PowerShell would split `-o.csv` at the dot, and would consume `--` itself.
            Shell::PowerShell if word == "--" => "",
            Shell::PowerShell if word.starts_with('-') => "-",
            Shell::PowerShell => "+-._/\\:",
        };
        word.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
    }
}

fn for_posix(word: &OsStr) -> String {
    if let Some(text) = word.to_str().filter(|text| !text.contains(char::is_control)) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    // A word with control codes or invalid UTF-8 is escaped byte by byte.
    let escaped = join(word.as_encoded_bytes().iter().map(|byte| format!("\\x{byte:02x}")), "");
    format!("$'{escaped}'")
}

/// Quotes a word for cmd. Quotes do not stop cmd from expanding `%name%`, so in a word with two or
/// more `%`, each is escaped outside the quotes. A single `%` names no variable, and Wine's cmd
/// would keep its escape.
fn for_cmd(word: &OsStr) -> String {
    let quoted = |part: &str| {
        // Backslashes before a quote would escape it.
        let trailing = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{trailing}\"")
    };
    let word = word.to_string_lossy();
    if word.matches('%').count() < 2 {
        return quoted(&word);
    }
    join(word.split('%').map(quoted), "^%")
}

/// Quotes a word for PowerShell, which also treats curly single quotes as quotes.
fn for_powershell(word: &OsStr) -> String {
    let doubled = |text: String, quote: char| text.replace(quote, &format!("{quote}{quote}"));
    format!("'{}'", "'‘’‚‛".chars().fold(word.to_string_lossy().into(), doubled))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(shell: Shell) -> String {
        let arguments =
            ["--hand", "6/6 6|5", "-o", "d'água 5%.csv", "--output=-x.csv", "2,4", "--"];
        shell.command(r"C:\My Games\simstats.exe", &arguments)
    }

    #[test]
    fn each_shell_gets_its_own_quotes() {
        assert_eq!(
            command(Shell::Posix),
            r"'C:\My Games\simstats.exe' --hand '6/6 6|5' -o 'd'\''água 5%.csv' --output=-x.csv 2,4 --"
        );
        assert_eq!(
            command(Shell::Cmd),
            r#""C:\My Games\simstats.exe" --hand "6/6 6|5" -o "d'água 5%.csv" "--output=-x.csv" "2,4" --"#
        );
        assert_eq!(
            command(Shell::PowerShell),
            r"& 'C:\My Games\simstats.exe' --hand '6/6 6|5' -o 'd''água 5%.csv' '--output=-x.csv' '2,4' '--'"
        );
    }

    #[test]
    fn cmd_finds_no_variable_in_a_name() {
        assert_eq!(for_cmd("a%OS%.csv".as_ref()), r#""a"^%"OS"^%".csv""#);
    }

    #[test]
    fn a_name_that_cannot_be_shown_is_spelled_in_bytes() {
        assert_eq!(for_posix("a\n".as_ref()), r"$'\x61\x0a'");
    }
}
