//! The texts of the help that belong to no one field. The tests run the examples.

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

/// The help of a `flag` that means something narrower in one `command`.
pub(super) fn narrower(flag: &str, command: &str) -> Option<&'static str> {
    Some(match (flag, command) {
        ("replay", "truco") => {
            "Tell one hand or match move by move: its number, or a report row such as ending=all_tied for the first that counts there. Needs --seed"
        }
        ("players", "compare domino") => {
            "2, or 4 in pairs; 2,4 compares at both tables [default: 4]"
        }
        ("players", "advise domino" | "review domino" | "check domino") => {
            "2, 3 or 4 [default: 4, or as in a log]"
        }
        ("hand_size", "advise domino" | "review domino" | "check domino") => {
            "Tiles for each player, 28 at most in all [default: 7, or as in a log]"
        }
        ("players", "advise truco" | "review truco" | "check truco") => {
            "2, or 4 in pairs [default: 2, or as in a log]"
        }
        ("players", "solve truco") => "Only 2 can be solved",
        ("match", "solve truco") => "Solve every score of a match, unless --score names one",
        ("vira", "advise truco" | "review truco" | "solve truco") => {
            "The card that was turned, as in 4p or \"4 de paus\""
        }
        ("opening", "advise domino" | "review domino") => {
            "Which tile may open [default: highest-double; any with a --score above 0x0]"
        }
        ("opening", "check domino") => {
            "With 'any', any seat opens with the tile that it likes [default: highest-double]"
        }
        ("moves", "advise domino" | "review domino") => {
            "All that has happened, in order: tiles, pass and draw"
        }
        ("moves", "advise truco" | "review truco") => {
            "All that has happened, in order: cards, raise and accept"
        }
        ("seat", "advise domino") => {
            "Your place, where 1 opened. The moves tell it, so this only checks them"
        }
        ("hand", "review truco") => {
            "All the cards that you were dealt; those that you played may be left out"
        }
        ("strategy", "advise domino" | "review domino") => {
            "Who plays on, by seat. Strategies other than sharp learn nothing from the moves so far [default: sharp]"
        }
        _ => return None,
    })
}
