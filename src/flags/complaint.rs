//! What clap has to say, as one sentence.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};

use crate::language::tr;
use crate::questions::nearest;
use crate::text::join;

/// `--draw one`, where `compare` would take "one" for a strategy.
pub(super) fn has_loose_draw(words: &[OsString]) -> bool {
    words.windows(2).any(|pair| pair[0] == "--draw" && pair[1].eq_ignore_ascii_case("one"))
}

/// Cuts clap's complaint down to one line.
pub(crate) fn sentence(mut error: clap::Error, words: &[OsString]) -> String {
    if has_loose_draw(words) {
        return tr!("--draw takes its value only after '='; write --draw=one");
    }
    drop_misleading_tips(&mut error);
    let text = error.render().to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let complaint =
        paragraphs.take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    let lines = complaint.map(|paragraph| join(paragraph.split_whitespace(), " "));
    // The cause of a bad value is simstats' own sentence, so its frame is translated with it.
    let sentence = join(lines, "; ");
    match sentence.strip_prefix("invalid value ").and_then(|rest| rest.split_once(" for '--")) {
        Some((value, rest)) => tr!("invalid value {value} for '--{rest}", value, rest),
        None => sentence,
    }
}

/// clap offers `--teams` for `--deals`, and offers to take any unknown flag for a value.
fn drop_misleading_tips(error: &mut clap::Error) {
    error.remove(ContextKind::Suggested);
    for (typed, offered) in [
        (ContextKind::InvalidArg, ContextKind::SuggestedArg),
        (ContextKind::InvalidSubcommand, ContextKind::SuggestedSubcommand),
    ] {
        let typed = error.get(typed).map(ToString::to_string).unwrap_or_default();
        let names = match error.remove(offered) {
            Some(ContextValue::String(name)) => vec![name],
            Some(ContextValue::Strings(names)) => names,
            _ => continue,
        };
        let is_slip = |name: &String| {
            nearest(typed.trim_start_matches('-'), [name.trim_start_matches('-')].into_iter())
                .is_some()
        };
        if let Some(name) = names.into_iter().rfind(is_slip) {
            error.insert(offered, ContextValue::String(name));
        }
    }
}
