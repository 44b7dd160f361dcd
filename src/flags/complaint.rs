//! What is wrong with the words of a command, in one sentence.

use std::error::Error;
use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::language::tr;
use crate::text::{join, list, nearest};

/// `--draw one`, where `compare` would take "one" for a strategy.
pub(super) fn has_loose_draw(words: &[OsString]) -> bool {
    words.windows(2).any(|pair| pair[0] == "--draw" && pair[1].eq_ignore_ascii_case("one"))
}

pub(crate) fn sentence(error: &clap::Error, words: &[OsString]) -> String {
    if has_loose_draw(words) {
        return tr!("--draw takes its value only after '='; write --draw=one");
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
    let sentence = match error.kind() {
        ErrorKind::UnknownArgument => {
            tr!("unexpected argument '{flag}'") + &tip(&flag, &all(ContextKind::SuggestedArg))
        }
        ErrorKind::InvalidSubcommand => {
            tr!("there is no command '{command}'")
                + &tip(&command, &all(ContextKind::SuggestedSubcommand))
        }
        ErrorKind::MissingSubcommand => choose(ContextKind::ValidSubcommand),
        ErrorKind::InvalidValue if text.is_empty() => tr!("a value is required for '{flag}'"),
        ErrorKind::InvalidValue => invalid(choose(ContextKind::ValidValue)),
        ErrorKind::ValueValidation => invalid(join(error.source(), "")),
        ErrorKind::TooManyValues => {
            tr!("unexpected value '{text}' for '{flag}', which takes none")
        }
        ErrorKind::ArgumentConflict if flag == other => {
            tr!("'{flag}' cannot be used multiple times")
        }
        ErrorKind::ArgumentConflict => tr!(
            "{field} cannot be used with {other}",
            field = format!("'{flag}'"),
            other = format!("'{other}'")
        ),
        ErrorKind::MissingRequiredArgument => tr!("'{flag}' is required"),
        ErrorKind::InvalidUtf8 => tr!("an argument has letters that are not UTF-8"),
        _ => tr!("these words ask no question; 'simstats --help' lists the commands"),
    };
    join(sentence.split_whitespace(), " ")
}

/// clap would offer `--teams` for `--deals`, so what it `offered` must be near too.
fn tip(typed: &str, offered: &[String]) -> String {
    let bare = |name: &str| name.trim_start_matches('-').to_owned();
    let near =
        offered.iter().rfind(|name| nearest(&bare(typed), [&*bare(name)].into_iter()).is_some());
    near.map_or(String::new(), |near| tr!("; did you mean '{near}'?"))
}
