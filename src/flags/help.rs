//! The texts of the help that belong to no one field. The tests run the examples.

use std::collections::BTreeMap;

/// Each section of help.txt: a command's words, its summary, and its examples.
pub(super) fn sections() -> impl Iterator<Item = [&'static str; 3]> {
    include_str!("help.txt").split("== ").filter_map(|section| {
        let (heading, examples) = section.split_once('\n')?;
        let (command, summary) = heading.split_once(':')?;
        Some([command, summary.trim(), examples.trim_end()])
    })
}

/// The examples of the command with this first word.
pub(super) fn examples(word: &str) -> &'static str {
    sections().find(|[command, ..]| *command == word).map_or("", |[.., examples]| examples)
}

/// The help of the flags that mean something of their own in one `command`, by their ids. Each line
/// of by_command.txt has a flag, its commands, and its help there.
pub(super) fn of_flags(command: &str) -> BTreeMap<&'static str, &'static str> {
    let entry = |line: &'static str| {
        let (flag, rest) = line.split_once(" | ")?;
        let (commands, help) = rest.split_once(" | ")?;
        commands.split(", ").any(|it| it == command).then_some((flag, help))
    };
    include_str!("by_command.txt").lines().filter_map(entry).collect()
}
