//! `--help` explains the everyday flags, and only names the rest. `simstats help` explains them all.

use clap::{Arg, Command};

use crate::language::tr;
use crate::text::join;

const RARE: [&str; 17] = [
    "afresh",
    "all-tied",
    "bot",
    "bot-timeout",
    "checkpoint",
    "confidence",
    "decimal-point",
    "engine",
    "facts",
    "gap",
    "iron",
    "precision",
    "reserve",
    "shard",
    "suits",
    "target",
    "threads",
];

/// `path` has the words before the command's own. The bench is nothing but such flags.
pub(super) fn shortened(command: Command, path: &str) -> Command {
    let name = command.get_name().to_owned();
    if name == "bench" {
        return command;
    }
    let path = if path.is_empty() { format!("{name} help") } else { format!("{path} {name}") };
    let command = command.mut_subcommands(|below| shortened(below, &path));
    let rare = command.get_arguments().filter(|flag| is_rare(flag) && !flag.is_hide_set());
    let flags = Vec::from_iter(rare.filter_map(Arg::get_long).map(|long| format!("--{long}")));
    if flags.len() < 2 {
        return command;
    }
    let more = tr!("For rarer needs, '{path}' also explains:") + "\n" + &join(flags, ", ");
    let examples = command.get_after_help().map_or(String::new(), |help| format!("\n\n{help}"));
    command.after_help(more + &examples).mut_args(|flag| match is_rare(&flag) {
        true => flag.hide(true),
        false => flag,
    })
}

fn is_rare(flag: &Arg) -> bool {
    flag.get_long().is_some_and(|long| RARE.contains(&long))
}
