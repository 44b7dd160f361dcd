//! A fact of a game: its name, its words, and the values that it takes. Each value is a small number.

use super::values::Values;
use crate::language::{tr, translated};
use crate::text::{join, list};

/// Whom a fact such as `doubles_S` is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// By its index.
    Seat(usize),
    /// Whoever opens or leads.
    First,
    /// Whoever laid the last tile.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// 0 for no, and 1 for yes.
    YesNo,
    /// From 0 to this, at any table.
    Count(u16),
    /// The same, where only the first few dozen are at all likely.
    Tailed(u16),
    /// A seat's number.
    Seat,
    /// The same, or 0 for the place with this label.
    Holder(&'static str),
    /// The index of one of these names, which go from the lowest up.
    Ranks(&'static [&'static str]),
    /// The index of one of these names, which have no order. Each comes with its label.
    Cases(&'static [(&'static str, &'static str)]),
}

/// Facts that differ only in their seat or their piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub name: String,
    pub family: Family,
    pub subject: Option<Subject>,
    /// The piece that a holder holds, as people read it.
    pub piece: Option<String>,
    /// The values that can occur at this table.
    pub possible: Values,
}

/// A value as a report keeps it. They are ordered as the fact orders them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FactValue {
    pub code: u16,
    /// `None` for a number.
    pub name: Option<&'static str>,
}

impl Family {
    pub const fn new(name: &'static str, title: &'static str, kind: Kind) -> Family {
        Family { name, title, kind }
    }

    /// Its fact that is about no seat and no piece.
    pub fn fact(self, possible: impl Into<Values>) -> Fact {
        Fact {
            name: self.name.into(),
            family: self,
            subject: None,
            piece: None,
            possible: possible.into(),
        }
    }
}

impl Subject {
    pub(super) fn name(self) -> String {
        match self {
            Subject::Seat(index) => (index + 1).to_string(),
            Subject::First => "opener".into(),
            Subject::Last => "last".into(),
        }
    }

    fn label(self) -> String {
        match self {
            Subject::Seat(index) => tr!("seat {seat}", seat = index + 1),
            Subject::First => tr!("the opener"),
            Subject::Last => tr!("the last to lay"),
        }
    }
}

impl Kind {
    /// All its values, at any table.
    pub fn values(self) -> Values {
        let last_of = |names: usize| names as u16 - 1;
        Values::from(match self {
            Kind::YesNo => 0..=1,
            Kind::Count(most) | Kind::Tailed(most) => 0..=most,
            Kind::Seat => 1..=4,
            Kind::Holder(_) => 0..=4,
            Kind::Ranks(names) => 0..=last_of(names.len()),
            Kind::Cases(cases) => 0..=last_of(cases.len()),
        })
    }

    pub fn is_seat(self) -> bool {
        matches!(self, Kind::Seat | Kind::Holder(_))
    }

    pub fn has_order(self) -> bool {
        !matches!(self, Kind::Cases(_))
    }

    pub fn value(self, code: u16) -> FactValue {
        let name = match self {
            Kind::Ranks(names) => Some(names[usize::from(code)]),
            Kind::Cases(cases) => Some(cases[usize::from(code)].0),
            _ => None,
        };
        FactValue { code, name }
    }

    /// The value that `word` names, in any letter case. A number may be beyond the fact's.
    pub fn code(self, word: &str) -> Option<u16> {
        let word = word.to_lowercase();
        let is_word = |name: &str| name.eq_ignore_ascii_case(&word.replace('-', ""));
        let index = match (self, word.as_str()) {
            (Kind::Ranks(names), _) => names.iter().position(|name| is_word(name))?,
            (Kind::Cases(cases), _) => cases.iter().position(|(name, _)| is_word(name))?,
            (Kind::YesNo, "no" | "false" | "não" | "nao") => 0,
            (Kind::YesNo, "yes" | "true" | "sim") => 1,
            _ if word.is_empty() || !word.bytes().all(|digit| digit.is_ascii_digit()) => {
                return None;
            }
            _ => word.parse().unwrap_or(usize::MAX),
        };
        Some(index.try_into().unwrap_or(u16::MAX))
    }

    /// As it is typed.
    pub fn spelled(self, code: u16) -> String {
        self.value(code).name.map_or_else(|| code.to_string(), String::from)
    }

    /// As people read it.
    pub fn label(self, code: u16) -> String {
        match (self, code) {
            (Kind::YesNo, 0) => tr!("No"),
            (Kind::YesNo, _) => tr!("Yes"),
            (Kind::Holder(nowhere), 0) => translated(nowhere).into(),
            (Kind::Seat | Kind::Holder(_), seat) => tr!("Seat {level}", level = seat),
            (Kind::Cases(cases), _) => translated(cases[usize::from(code)].1).into(),
            _ => self.spelled(code),
        }
    }
}

impl Fact {
    /// "Doubles dealt (seat 1)".
    pub fn title(&self) -> String {
        let title = translated(self.family.title);
        match self.subject.map(Subject::label).or(self.piece.clone()) {
            Some(whose) => format!("{title} ({whose})"),
            None => title.into(),
        }
    }

    /// The values that can occur, as they are typed: "0 to 7".
    pub fn choices(&self) -> String {
        let kind = self.family.kind;
        let names = self.possible.iter().map(|code| kind.spelled(code));
        match kind {
            Kind::Ranks(_) => join(names, " "),
            Kind::Cases(_) | Kind::YesNo => list(names, "or"),
            _ => list(
                self.possible.ranges().iter().map(|range| match (*range.start(), *range.end()) {
                    (low, high) if low == high => low.to_string(),
                    (low, _) if matches!(kind, Kind::Tailed(_)) => tr!("{low} or more"),
                    (low, high) => tr!("{low} to {high}"),
                }),
                "or",
            ),
        }
    }

    /// Whether `--facts` gives it a column. The others follow from those that have one.
    pub fn is_logged(&self) -> bool {
        self.piece.is_none() && matches!(self.subject, None | Some(Subject::Seat(_)))
    }
}
