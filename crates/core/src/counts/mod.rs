//! The counts that a run produces, and how a game names, checks and describes them.

mod audit;
mod description;
mod tally;

pub use audit::*;
pub use description::*;
pub use tally::*;

use crate::{Facts, join};

/// A game with its players, rules and strategies, as a report names them. Reports of equal setups
/// can be merged.
///
/// ```
/// let setup = simstats::Setup::new("pig", 2).strategies(["bold", "timid"]).rule("target=100");
/// ```
// The order of the fields sorts the setups in a report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    #[doc(hidden)]
    pub game: String,
    #[doc(hidden)]
    pub players: usize,
    #[doc(hidden)]
    pub hand_size: usize,
    #[doc(hidden)]
    pub rules: String,
    #[doc(hidden)]
    pub strategies: String,
    /// The built-in game that this is, or `None` for a game that a library user wrote.
    pub(crate) kind: Option<&'static GameKind>,
}

/// The functions that describe and validate the reports of a built-in game. Each game has one
/// `GameKind`, in a `static`.
// Two values either differ in `name` or are the same static, so the function pointers never decide
// a comparison.
#[allow(unpredictable_function_pointer_comparisons)]
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameKind {
    pub name: &'static str,
    pub describe: fn(&Setup) -> Description,
    /// The rows that a saved report must have, or `None` if the game cannot be played with the
    /// setup's number of players and hand size.
    pub layout: fn(&Setup) -> Option<Schema>,
    /// Every fact that a report of the setup could name.
    pub facts: fn(&Setup) -> Facts,
}

const STANDARD: &str = "standard";

impl Setup {
    /// A setup with standard rules, a hand size of 0, and the strategy `none`.
    pub fn new(game: &str, players: usize) -> Setup {
        let (rules, strategies) = (STANDARD.into(), "none".into());
        Setup { game: game.into(), players, hand_size: 0, rules, strategies, kind: None }
    }

    /// Sets the number of pieces dealt to each player.
    #[must_use]
    pub fn hand_size(self, hand_size: usize) -> Setup {
        Setup { hand_size, ..self }
    }

    /// Names each seat's strategy. The report gives one name if all are the same.
    #[must_use]
    pub fn strategies(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Setup {
        let mut names: Vec<String> = names.into_iter().map(|name| word(name.as_ref())).collect();
        if names.iter().all(|name| *name == names[0]) {
            names.truncate(1);
        }
        Setup { strategies: names.join(" "), ..self }
    }

    /// Appends a rule option that differs from the default, such as `teams` or `target=50`.
    #[must_use]
    pub fn rule(self, rule: &str) -> Setup {
        let rules = join(self.options().map(String::from).chain([word(rule)]), " ");
        Setup { rules, ..self }
    }
}

#[doc(hidden)]
impl Setup {
    /// A setup of a built-in game, with standard rules.
    pub fn built_in(kind: &'static GameKind, players: usize) -> Setup {
        Setup { kind: Some(kind), ..Setup::new(kind.name, players) }
    }

    pub fn options(&self) -> impl Iterator<Item = &str> {
        self.rules.split(' ').filter(|&option| option != STANDARD)
    }

    /// The value of the option `name=value`, or "" for a bare `name`.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options().map(split_option).find(|option| option.0 == name).map(|option| option.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.option(name).is_some()
    }
}

pub fn split_option(option: &str) -> (&str, &str) {
    option.split_once('=').unwrap_or((option, ""))
}

/// `name` with `_` for its spaces, since spaces separate the names in a report's cell.
pub(crate) fn word(name: &str) -> String {
    let word = join(name.split_whitespace(), "_");
    if word.is_empty() { "unnamed".into() } else { word }
}
