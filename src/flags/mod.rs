//! The command line: parses the program's arguments into a command, and the [`Output`] that says
//! where the command's answer goes.

pub mod help;

use std::error::Error as _;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, Args, Command, FromArgMatches, Subcommand, value_parser};
pub(crate) use help::command;
use simstats_core::{
    Dialect, Engine, Error, Language, invalid, join, list, nearest, proportion, tr,
};

use crate::questions::{Format, Parser, Question, values};
use crate::translation::parse_language;

/// A parsed command line.
pub(crate) enum Invocation {
    Ask(Box<dyn Question>, Output),
    Tool(Tool),
}

/// The commands that only the program has.
#[derive(Subcommand)]
pub(crate) enum Tool {
    /// Measure how many games a second this computer plays
    #[command(after_help = help::examples("bench"), allow_negative_numbers = true, mut_arg("files", of_bench))]
    Bench {
        #[command(flatten)]
        flags: BenchFlags,
        #[command(flatten)]
        output: Output,
    },
    /// For scripts/slurm_submit.sh: part a run's flags into those of its shards and of their merge
    #[command(hide = true)]
    Spread {
        shards: u64,
        #[arg(last = true)]
        words: Vec<OsString>,
    },
    /// Print a script that completes simstats commands in a shell
    #[command(after_help = help::examples("completions"))]
    Completions {
        /// The shell
        #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh"])]
        shell: String,
    },
}

#[derive(Args)]
pub(crate) struct BenchFlags {
    /// Measure only this game
    #[arg(value_parser = [simstats_domino::rules::NAME, simstats_truco::rules::NAME])]
    pub game: Option<String>,
    /// Also measure strategies, matches, drawing, the log, the bots and advice, on the engine that plays them
    #[arg(long)]
    pub all: bool,
    /// Set a saved result beside this one, and say which differences exceed the noise
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// End with status 3 if a line is below this share of its baseline, as in 0.9, beyond the noise
    #[arg(long, value_name = "R", value_parser = speed_ratio, requires = "baseline")]
    pub fail_below: Option<f64>,
    /// Measure on one thread and on this many; a list (2,4) or a range (1-8) gives a curve [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_counts)]
    pub threads: Option<values::Sizes>,
    /// Measure only this engine [default: each that this CPU has]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
    /// A run or a comparison to measure in place of the usual ones, as in: -- domino --teams
    #[arg(last = true, value_name = "COMMAND", conflicts_with_all = ["game", "all"])]
    pub command: Vec<OsString>,
}

fn speed_ratio(text: &str) -> Result<f64, String> {
    let ratio = proportion(text).filter(|ratio| (0.01..=5.0).contains(ratio));
    ratio.ok_or_else(|| tr!("give a ratio from 0.01 to 5, such as 0.9 or 90%"))
}

fn thread_counts(text: &str) -> Result<values::Sizes, String> {
    let counts = values::sizes(text)?;
    counts.0.iter().try_for_each(|count| values::threads(&count.to_string()).map(drop))?;
    Ok(counts)
}

/// The places where an answer goes.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(crate) struct Output {
    /// What standard output gets [default: table]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["table", "csv", "json"]).try_map(|it| it.parse::<Format>()))]
    pub format: Option<Format>,
    /// Also write a .csv, .json, .xlsx or .html file; may be repeated
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    #[arg(value_parser = file_parser(&[Format::Csv, Format::Json, Format::Xlsx, Format::Html]))]
    pub files: Vec<PathBuf>,
    /// Write CSV for Brazilian and most European spreadsheets: 0,25 and ; between fields
    #[arg(long)]
    pub decimal_comma: bool,
    /// Write CSV files with 0.25 and commas, also at a terminal whose locale has a decimal comma
    #[arg(long, conflicts_with = "decimal_comma")]
    pub decimal_point: bool,
    /// Show no progress, speed or notes
    #[arg(short, long)]
    pub quiet: bool,
    // Only a run has these two flags, which `with_run_output` declares.
    #[arg(skip)]
    pub log: Option<PathBuf>,
    #[arg(skip)]
    pub checkpoint: Option<PathBuf>,
}

impl Output {
    /// The CSV dialect (decimal point or decimal comma) for standard output and other streams.
    pub fn dialect(&self) -> Dialect {
        Dialect::with_decimal_comma(self.decimal_comma)
    }

    /// Whether the log is printed in place of the report.
    pub fn prints_log(&self) -> bool {
        self.log.as_deref() == Some(Path::new("-"))
    }
}

/// The parser of an `--output` path, for a command that writes these `forms`. Since it gives a
/// `PathBuf`, clap tells the shells to complete file names.
fn file_parser(forms: &'static [Format]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let is_known = Format::of(&path).is_some_and(|form| forms.contains(&form));
        let endings = list(forms.iter().map(|form| format!(".{form}")), "or");
        if is_known { Ok(path) } else { Err(tr!("the file's name must end in {endings}")) }
    })
}

/// Restricts `--output` to CSV and JSON, for an answer that is not a report.
fn of_records(files: Arg) -> Arg {
    let help = "Also write a .csv or .json file; may be repeated";
    files.value_parser(file_parser(&[Format::Csv, Format::Json])).help(help)
}

fn of_bench(files: Arg) -> Arg {
    let help = "Also write a .csv or .json file, or .html with a chart; may be repeated";
    files.value_parser(file_parser(&[Format::Csv, Format::Json, Format::Html])).help(help)
}

/// Adds the output flags of a command that plays many games, which include `--checkpoint` and
/// `--log`.
fn with_run_output(command: Command) -> Command {
    let file = |name, help| {
        Arg::new(name).long(name).value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
    };
    let checkpoint =
        file("checkpoint", "Save the run here every few seconds, and go on from it if it exists");
    let log = file("log", "Write every game as a CSV row; '-' prints them in place of the report");
    let command = Output::augment_args(command.arg(checkpoint.help_heading("Run")));
    command.arg(log.conflicts_with("checkpoint")).mut_args(|flag| match flag.get_id().as_str() {
        "replay" => flag.conflicts_with_all(["files", "format", "checkpoint"]),
        "exact" | "until_decided" => flag.conflicts_with("checkpoint"),
        _ => flag,
    })
}

/// The command tree, with its help in English. With `only`, other top-level commands are left out.
fn in_english(only: Option<&OsString>) -> Command {
    let lang = Arg::new("lang").long("lang").value_name("en|pt-BR").value_parser(parse_language);
    let lang = lang.help("The language of all that people read. CSV and JSON never change with it");
    Tool::augment_subcommands(with_commands(Command::new("simstats"), "", only))
        .arg(lang.global(true).help_heading("Output"))
        .about("Plays millions of seeded domino and truco games, and reports the odds")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .after_help(help::examples("simstats"))
}

/// Adds to `parent` the subcommands that follow the word `verb`, or the top-level commands if
/// `verb` is empty.
fn with_commands(mut parent: Command, verb: &str, only: Option<&OsString>) -> Command {
    // A section of help.txt without a summary is for the program itself or for a `Tool`.
    for [path, about, _] in help::sections().filter(|[_, about, _]| !about.is_empty()) {
        let (before, name) = path.split_once(' ').unwrap_or(("", path));
        if before != verb || only.is_some_and(|only| only != name) {
            continue;
        }
        let command = match Parser::named(path) {
            Some(parser) => with_output((parser.flags)(Command::new(name)), path),
            None => with_commands(Command::new(name), name, None).disable_help_subcommand(true),
        };
        // A game's command shows none of the other game's examples.
        let other = if name == "domino" { "truco" } else { "domino" };
        let is_own = |line: &&str| verb.is_empty() || !line.to_lowercase().contains(other);
        let examples = help::examples(if verb.is_empty() { name } else { verb });
        let own = join(examples.lines().filter(is_own), "\n");
        parent = parent.subcommand(command.about(about).after_help(own.trim_end().to_owned()));
    }
    parent.subcommand_required(true).arg_required_else_help(true)
}

/// Adds the output flags to the command named `path`, such as "advise truco", and gives its flags
/// any help that by_command.txt has for that command.
fn with_output(command: Command, path: &str) -> Command {
    let command = match path.split(' ').next() {
        Some("domino" | "truco" | "compare") => with_run_output(command),
        Some("merge") => return Output::augment_args(command),
        _ => Output::augment_args(command).mut_arg("files", of_records),
    };
    let command = command.allow_negative_numbers(true);
    command.mut_args(|flag| match help::of_flag(path, flag.get_id().as_str()) {
        Some(help) => flag.help(help),
        None => flag,
    })
}

/// Parses a command line, whose first word is the program's name.
pub(crate) fn parse(words: &[OsString]) -> Result<Invocation, clap::Error> {
    if has_loose_draw(words) {
        return Err(clap::Error::new(ErrorKind::NoEquals));
    }
    // Building clap's whole command tree takes milliseconds, so that is done only for errors and
    // the help.
    let quick = in_english(words.get(1)).try_get_matches_from(words);
    let all = match quick.or_else(|_| help::command().try_get_matches_from(words)) {
        Err(it) if it.kind() == ErrorKind::DisplayHelp && !words.contains(&"help".into()) => {
            help::shortened(help::command(), "").try_get_matches_from(words)?
        }
        matches => matches?,
    };
    let (mut path, mut matches) = (Vec::new(), &all);
    while let Some((name, below)) = matches.subcommand() {
        path.push(name);
        matches = below;
    }
    let Some(parser) = Parser::named(&path.join(" ")) else {
        return Tool::from_arg_matches(&all).map(Invocation::Tool);
    };
    let [log, checkpoint] = ["log", "checkpoint"].map(|id| matches.try_get_one(id).ok()?.cloned());
    let output = Output { log, checkpoint, ..Output::from_arg_matches(matches)? };
    Ok(Invocation::Ask((parser.question)(matches)?, output))
}

/// Normalises a command line: the subcommands, and then one word for each given value, as in
/// `--output=a.csv`. So `-qo a.csv` becomes `--output=a.csv` and `--quiet`. Each word is paired
/// with its flag's long name, which is empty for a subcommand or a positional argument.
pub(crate) fn spelled_out(words: &[OsString]) -> Result<Vec<(String, OsString)>, clap::Error> {
    let root = help::built();
    let all = root.clone().try_get_matches_from(words)?;
    let (mut command, mut matches) = (&root, &all);
    let mut spelled = Vec::new();
    while let Some((name, below)) = matches.subcommand() {
        (command, matches) = (command.find_subcommand(name).expect("it was matched"), below);
        spelled.push((String::new(), name.into()));
    }
    for flag in command.get_arguments() {
        let id = flag.get_id().as_str();
        let is_known = matches.ids().any(|it| it == id);
        if !is_known || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let long = flag.get_long().unwrap_or_default();
        for value in matches.get_raw(id).into_iter().flatten() {
            let word = match (long, flag.get_action().takes_values()) {
                ("", _) => value.into(),
                (_, true) => OsString::from_iter([format!("--{long}=").as_ref(), value]),
                (_, false) => format!("--{long}").into(),
            };
            spelled.push((long.into(), word));
        }
    }
    Ok(spelled)
}

/// Finds `--lang` without parsing the other flags, whose errors must already be in that language.
pub(crate) fn language(words: &[OsString]) -> Option<Language> {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let tag = |index: usize| match words[index].strip_prefix("--lang")? {
        "" => parse_language(words.get(index + 1)?).ok(),
        rest => parse_language(rest.strip_prefix('=')?).ok(),
    };
    (0..words.len()).rev().find_map(tag)
}

/// Whether the command line has `--draw one` in place of `--draw=one`. `compare` would mistake that
/// "one" for a strategy's name.
fn has_loose_draw(words: &[OsString]) -> bool {
    words.windows(2).any(|pair| pair[0] == "--draw" && pair[1].eq_ignore_ascii_case("one"))
}

/// Rewrites clap's `error` about a command line as one translatable sentence.
pub(crate) fn usage_error(error: &clap::Error, words: &[OsString]) -> Error {
    use clap::error::ErrorKind::*;

    if has_loose_draw(words) {
        return invalid!("--draw takes its value only after '='; write --draw=one");
    }
    let all = |kind| match error.get(kind) {
        Some(ContextValue::String(one)) => vec![one.clone()],
        Some(ContextValue::Strings(several)) => several.clone(),
        _ => Vec::new(),
    };
    let flag = join(all(ContextKind::InvalidArg), ", ");
    let text = join(all(ContextKind::InvalidValue), ", ");
    let other = join(all(ContextKind::PriorArg), ", ");
    let command = join(all(ContextKind::InvalidSubcommand), ", ");
    let invalid = |cause| tr!("invalid value '{text}' for '{field}': {cause}", field = flag);
    let choose = |kind| tr!("choose {names}", names = list(all(kind), "or"));
    let near_flag = hint(&flag, &all(ContextKind::SuggestedArg));
    let near_command = hint(&command, &all(ContextKind::SuggestedSubcommand));
    let sentence = match error.kind() {
        UnknownArgument => tr!("unexpected argument '{flag}'") + &near_flag,
        InvalidSubcommand => tr!("there is no command '{command}'") + &near_command,
        MissingSubcommand => choose(ContextKind::ValidSubcommand),
        InvalidValue if text.is_empty() => tr!("a value is required for '{flag}'"),
        InvalidValue => invalid(choose(ContextKind::ValidValue)),
        ValueValidation => invalid(join(error.source(), "")),
        TooManyValues => tr!("unexpected value '{text}' for '{flag}', which takes none"),
        ArgumentConflict if flag == other => tr!("'{flag}' cannot be used multiple times"),
        ArgumentConflict => {
            let [field, other] = [&flag, &other].map(|name| format!("'{name}'"));
            tr!("{field} cannot be used with {other}")
        }
        MissingRequiredArgument => tr!("'{flag}' is required"),
        InvalidUtf8 => tr!("an argument has letters that are not UTF-8"),
        _ => tr!("these words ask no question; 'simstats --help' lists the commands"),
    };
    Error::invalid(join(sentence.split_whitespace(), " "))
}

/// A "did you mean" suffix, if one of the names that clap `offered` is really close to what was
/// `typed`. On its own, clap would offer `--teams` for `--deals`.
fn hint(typed: &str, offered: &[String]) -> String {
    let bare = |name: &str| name.trim_start_matches('-').to_owned();
    let is_near = |name: &&String| nearest(&bare(typed), [&*bare(name)].into_iter()).is_some();
    offered.iter().rfind(is_near).map_or(String::new(), |near| tr!("; did you mean '{near}'?"))
}
