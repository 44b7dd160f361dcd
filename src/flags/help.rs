//! The command-line help: its texts, its translation, and its short form for `--help`. The tests
//! run its examples.

use clap::{Arg, Command};
use simstats_core::{Language, join, tr, translated};

/// The sections of help.txt, each as a command's words, its summary, and its examples.
pub(super) fn sections() -> impl Iterator<Item = [&'static str; 3]> {
    include_str!("help.txt").split("== ").filter_map(|section| {
        let (heading, examples) = section.split_once('\n')?;
        let (command, summary) = heading.split_once(':')?;
        Some([command, summary.trim(), examples.trim_end()])
    })
}

/// The examples of the command whose first word is `word`.
pub(super) fn examples(word: &str) -> &'static str {
    sections().find(|[command, ..]| *command == word).map_or("", |[.., examples]| examples)
}

/// The help that the flag `id` has in this `command`, if by_command.txt gives one. Each line of
/// that file has a flag's id, a list of commands, and the flag's help in those commands.
pub(super) fn of_flag(command: &str, id: &str) -> Option<&'static str> {
    include_str!("by_command.txt").lines().find_map(|line| {
        let (commands, help) = line.strip_prefix(id)?.strip_prefix(" | ")?.split_once(" | ")?;
        commands.split(", ").any(|it| it == command).then_some(help)
    })
}

/// The whole command tree, with its help in the reader's language.
pub(crate) fn command() -> Command {
    match Language::current().tag {
        "en" => crate::flags::in_english(None),
        _ => reworded(built(), &|text| translated(text).into()),
    }
}

/// The English command tree, with the flags and subcommands that clap adds.
pub(crate) fn built() -> Command {
    let mut command = crate::flags::in_english(None);
    command.build();
    command
}

/// Translates every help text of a command and its subcommands with the function `word`.
pub(crate) fn reworded(command: Command, word: &dyn Fn(&str) -> String) -> Command {
    let command = command.mut_args(|flag| reworded_flag(flag, word));
    let mut command = command.mut_subcommands(|below| reworded(below, word));
    if let Some(about) = command.get_about().map(ToString::to_string) {
        command = command.about(word(&about));
    }
    if let Some(examples) = command.get_after_help().map(ToString::to_string) {
        command = command
            .after_help(join(examples.lines().map(|line| reworded_example(line, word)), "\n"));
    }
    let mut usage = vec![command.get_bin_name().unwrap_or("simstats").into(), tr!("[OPTIONS]")];
    let is_in_usage = |flag: &&Arg| flag.is_required_set() || flag.is_positional();
    usage.extend(command.get_arguments().filter(is_in_usage).map(Arg::to_string));
    usage.extend(command.has_subcommands().then(|| tr!("<COMMAND>")));
    let template =
        format!("{{about}}\n\n{} {}\n\n{{all-args}}{{after-help}}", tr!("Usage:"), usage.join(" "));
    command.help_template(template).subcommand_help_heading(tr!("Commands"))
}

fn reworded_flag(flag: Arg, word: &dyn Fn(&str) -> String) -> Arg {
    let mut help = flag.get_help().map_or(String::new(), |help| word(&help.to_string()));
    let choices = flag.get_possible_values();
    let takes_values = flag.get_action().takes_values();
    if takes_values && !choices.is_empty() {
        help += &format!(" [{}]", join(choices.iter().map(|choice| choice.get_name()), ", "));
    }
    let heading = match flag.get_help_heading() {
        Some(heading) => word(heading),
        None if flag.is_positional() => tr!("Arguments"),
        None => tr!("Options"),
    };
    let name = flag.get_value_names().and_then(<[_]>::first).filter(|_| takes_values).cloned();
    let flag = flag.help(help).help_heading(heading).hide_possible_values(takes_values);
    if let Some(name) = name { flag.value_name(translated(&name).to_owned()) } else { flag }
}

/// Translates one line of the examples. The command itself stays, and only the remark beside it
/// changes.
fn reworded_example(line: &str, word: &dyn Fn(&str) -> String) -> String {
    match line.strip_prefix("  ").map(|command| command.rsplit_once("  ")) {
        Some(Some((command, remark))) => format!("  {command}  {}", word(remark)),
        None if !line.is_empty() => word(line),
        _ => line.into(),
    }
}

/// The rarely used flags, which `--help` lists by name only. `simstats help` explains them all.
const RARE: &str = "afresh all-tied bot bot-timeout checkpoint confidence decimal-point engine \
    facts gap iron precision reserve shard suits target threads";

/// Hides the [`RARE`] flags for `--help`, and lists their names instead. `path` holds the words
/// before the command's name. `bench` has little but rare flags, so it keeps them.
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
    let hide_rare = |flag: Arg| if is_rare(&flag) { flag.hide(true) } else { flag };
    command.after_help(more + &examples).mut_args(hide_rare)
}

fn is_rare(flag: &Arg) -> bool {
    RARE.split(' ').any(|rare| flag.get_long() == Some(rare))
}
