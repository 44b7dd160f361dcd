//! Facts: the named small numbers that describe a game, such as `doubles_1` or `blocked`.
//!
//! Each game lists its facts in a [`Catalog`], and computes their values. This file has a fact's
//! name, title and possible values, and looks up the names that users type. `selection.rs` filters
//! and groups games by their facts.

mod selection;

use std::ops::RangeInclusive;

pub use selection::*;

use crate::{Align, Block, Document, Field, TextTable, join, list, nearest, tr, translated};

/// The player that a per-player fact is about: seat 1 in `doubles_1`, the opener in
/// `doubles_opener`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The seat with this index, from 0.
    Seat(usize),
    /// The player who makes the first move.
    First,
    /// The player who laid the last tile.
    Last,
}

/// The type of a fact (a named number about a game), which says what its values mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// 0 for no, and 1 for yes.
    YesNo,
    /// A count from 0 to this maximum, whatever the rules and the number of players.
    Count(u16),
    /// A count with a long tail: it can reach this maximum, but rarely passes a few dozen.
    Tailed(u16),
    /// A seat's number, from 1.
    Seat,
    /// The number of the seat that holds a piece, or 0 if none does. The string is the label shown
    /// for 0.
    Holder(&'static str),
    /// An index into these names, which are ordered from lowest to highest.
    Ranks(&'static [&'static str]),
    /// An index into these unordered cases, each a name and a label.
    Cases(&'static [(&'static str, &'static str)]),
}

/// The name, title and type of facts that differ only in their seat or their piece, such as
/// `doubles_1` and `doubles_2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
}

/// A named number about a game, such as `doubles_1` or `blocked`, for `--where` and `--by`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: String,
    pub family: Family,
    pub subject: Option<Subject>,
    /// For a [`Kind::Holder`], the display name of the piece whose holder this fact gives.
    pub piece: Option<String>,
    /// The values that can occur under the current rules and number of players.
    pub possible: ValueSet,
}

/// A fact's value in a report. Values sort by numeric `code`, not by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactValue {
    pub code: u16,
    /// The name of a rank or a case, or `None` for a number.
    pub name: Option<&'static str>,
}

impl Family {
    pub const fn new(name: &'static str, title: &'static str, kind: Kind) -> Family {
        Family { name, title, kind }
    }

    /// Makes the fact of this family that is about no particular seat or piece, such as `blocked`.
    pub fn fact(self, possible: impl Into<ValueSet>) -> Fact {
        let possible = possible.into();
        Fact { name: self.name.into(), family: self, subject: None, piece: None, possible }
    }
}

impl Subject {
    /// The suffix in a fact's name: `1` in `doubles_1`, or `opener` in `doubles_opener`.
    pub(crate) fn name(self) -> String {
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
    /// Every value that a fact of this kind can have, under any rules and number of players.
    pub fn values(self) -> ValueSet {
        let last_of = |names: usize| names as u16 - 1;
        ValueSet::from(match self {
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

    #[inline]
    pub fn value(self, code: u16) -> FactValue {
        let name = match self {
            Kind::Ranks(names) => Some(names[usize::from(code)]),
            Kind::Cases(cases) => Some(cases[usize::from(code)].0),
            _ => None,
        };
        FactValue { code, name }
    }

    /// Parses a value, ignoring case. A number is not checked against the fact's range.
    pub fn code(self, word: &str) -> Option<u16> {
        let word = word.to_lowercase();
        let is_word = |name: &str| name.eq_ignore_ascii_case(&word.replace('-', ""));
        let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        let index = match (self, word.as_str()) {
            (Kind::Ranks(names), _) => names.iter().position(|name| is_word(name))?,
            (Kind::Cases(cases), _) => cases.iter().position(|(name, _)| is_word(name))?,
            (Kind::YesNo, "no" | "false" | "não" | "nao") => 0,
            (Kind::YesNo, "yes" | "true" | "sim") => 1,
            _ if is_number => word.parse().unwrap_or(usize::MAX),
            _ => return None,
        };
        Some(index.try_into().unwrap_or(u16::MAX))
    }

    /// The value with this `code` as a user types it in `--where`: its name, or else its number.
    pub fn spelled(self, code: u16) -> String {
        self.value(code).name.map_or_else(|| code.to_string(), String::from)
    }

    /// The text of each value from code 0 on, as a log has it.
    pub(crate) fn texts(self) -> impl Iterator<Item = String> {
        (0..=self.values().iter().last().unwrap_or(0)).map(move |code| self.spelled(code))
    }

    /// The translated label of the value with this `code`, such as "Yes" or "Seat 2".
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
    /// The fact's title, with its seat or piece: "Doubles dealt (seat 1)".
    pub fn title(&self) -> String {
        let title = translated(self.family.title);
        let whose = self.subject.map(Subject::label).or(self.piece.clone());
        whose.map_or(title.into(), |whose| format!("{title} ({whose})"))
    }

    /// The values that can occur, listed for help and error messages: "0 to 7".
    pub fn choices(&self) -> String {
        let kind = self.family.kind;
        let names = self.possible.iter().map(|code| kind.spelled(code));
        let told = |range: &ValueRange| match (*range.start(), *range.end()) {
            (low, high) if low == high => low.to_string(),
            (low, _) if matches!(kind, Kind::Tailed(_)) => tr!("{low} or more"),
            (low, high) => tr!("{low} to {high}"),
        };
        match kind {
            Kind::Ranks(_) => join(names, " "),
            Kind::Cases(_) | Kind::YesNo => list(names, "or"),
            _ => list(self.possible.ranges().iter().map(told), "or"),
        }
    }

    /// Whether `--facts` gives this fact a column in the log. The other facts follow from those
    /// that have one.
    pub fn is_logged(&self) -> bool {
        self.piece.is_none() && matches!(self.subject, None | Some(Subject::Seat(_)))
    }
}

/// The reason why a fact of this game is not available in the current run.
#[derive(Clone, Copy, Debug)]
pub enum Absence {
    /// The fact exists only with this flag, such as `match`.
    Needs(&'static str),
    /// The fact describes a single hand, and the run plays whole matches.
    OfOneHand,
}

/// The facts available under one set of rules. A fact's "place" is its index in `all`.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub all: Vec<Fact>,
    /// The names of the facts that exist only under other rules, so that an error can say why.
    pub absent: Vec<(&'static str, Absence)>,
    pub players: usize,
    /// The players that a fact can name by role instead of by seat, as in `doubles_opener`.
    pub roles: &'static [Subject],
}

/// The facts available under one set of rules, each with the key by which the game computes it.
#[derive(Clone, Debug)]
pub struct Catalog<K> {
    pub facts: Facts,
    pub keys: Vec<K>,
}

impl<K> Catalog<K> {
    pub fn new(players: usize, roles: &'static [Subject]) -> Catalog<K> {
        Catalog { facts: Facts { players, roles, ..Facts::default() }, keys: Vec::new() }
    }

    pub fn add(&mut self, key: K, fact: Fact) {
        self.facts.all.push(fact);
        self.keys.push(key);
    }

    /// Adds a fact of `family` for every seat and role: `doubles_1`, `doubles_opener` and so on.
    pub fn add_each(&mut self, key: impl Fn(Subject) -> K, family: Family, possible: ValueRange) {
        let alike = family.fact(possible);
        let roles = self.facts.roles.iter().copied();
        for subject in (0..self.facts.players).map(Subject::Seat).chain(roles) {
            let name = format!("{}_{}", family.name, subject.name());
            self.add(key(subject), Fact { name, subject: Some(subject), ..alike.clone() });
        }
    }

    /// Adds a copy of the fact `alike` for one piece, as in `holder_6x5`. `typed` is the piece's
    /// spelling in the fact's name, and `read` its display name.
    pub fn add_holder(&mut self, key: K, alike: &Fact, [typed, read]: [String; 2]) {
        let name = format!("{}_{typed}", alike.name);
        self.add(key, Fact { name, piece: Some(read), ..alike.clone() });
    }
}

impl Facts {
    pub fn place(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|fact| fact.name == name)
    }

    /// The index in `all` of the fact that a user named. The error explains why there is no such
    /// fact.
    pub fn find(&self, typed: &str) -> Result<usize, String> {
        let name = normalised_name(typed);
        if let Some(place) = self.place(&name) {
            return Ok(place);
        }
        let (family, whose) = name.rsplit_once('_').unwrap_or((&name, ""));
        let has_seats = |fact: &Fact| fact.family.name == family && fact.subject.is_some();
        if whose.parse::<u8>().is_ok() && self.all.iter().any(has_seats) {
            return Err(tr!("there is no {name} at a table of {players}", players = self.players));
        }
        let is_absent = |absent: &&(&str, Absence)| {
            [family, name.as_str()].contains(&absent.0)
                && self.all.iter().all(|fact| fact.family.name != absent.0)
        };
        Err(match self.absent.iter().find(is_absent) {
            Some((_, Absence::Needs(field))) => {
                tr!("{option} needs {other}", option = name, other = Field(field))
            }
            Some((_, Absence::OfOneHand)) => {
                tr!("{name} is a fact of one hand, so it cannot be asked with {--match}")
            }
            // Reversed, since `nearest` prefers the last of equally close names, and seat 1's fact
            // is the one to suggest.
            None => match nearest(&name, self.all.iter().rev().map(|fact| fact.name.as_str())) {
                Some(near) => tr!("there is no fact '{name}'; did you mean '{near}'?"),
                None => tr!("there is no fact '{name}'; {--where help} lists them"),
            },
        })
    }

    /// The list of the facts that `--where help` prints, under `title`.
    pub fn document(&self, title: String) -> Document {
        let titles = [tr!("Fact"), tr!("What it is, and its values")];
        let mut table = TextTable::new(titles.map(|title| (title, Align::Left)));
        let subjects = (0..self.players).map(Subject::Seat).chain(self.roles.iter().copied());
        let subjects = list(subjects.map(Subject::name), "or");
        let mut notes = vec![tr!("S is {subjects}.")];
        for alike in self.all.chunk_by(|a, b| a.family == b.family) {
            let fact = &alike[0];
            let name = match (fact.subject, &fact.piece) {
                (Some(_), _) => format!("{}_S", fact.family.name),
                (None, Some(_)) => format!("{}_P", fact.family.name),
                (None, None) => fact.name.clone(),
            };
            table.row([name, format!("{}: {}", translated(fact.family.title), fact.choices())]);
            if let (Some(_), [first, .., last]) = (&fact.piece, alike) {
                let (first, last) = (&first.name, &last.name);
                notes.push(tr!("P is a piece, from {first} to {last}. An undealt one has 0."));
            }
        }
        notes.push(tr!("A condition is a fact, one of = != < <= > >=, and a value. After = and != may stand a list (1,3) or a range (3..5 or 3..). Join conditions with 'and'."));
        let mut document = Document::titled(title);
        document.paragraph([Block::Table(table)]);
        document.paragraph(notes.into_iter().map(Block::Note));
        document
    }
}

/// Normalises a fact's name from a user: lower case, `_` for `-`, and a final tile spelled as in
/// `holder_6x5`.
fn normalised_name(typed: &str) -> String {
    let name = typed.to_lowercase();
    match name.as_bytes() {
        [.., b'_' | b'-', a @ b'0'..=b'9', b'x' | b'/' | b'-', b @ b'0'..=b'9'] => {
            let [high, low] = [*a.max(b), *a.min(b)].map(char::from);
            format!("{}_{high}x{low}", &name[..name.len() - 4])
        }
        _ => name.replace('-', "_"),
    }
}

/// Consecutive values of a fact.
pub(crate) type ValueRange = RangeInclusive<u16>;

/// A set of a fact's values. Its ranges ascend and neither overlap nor touch, so equal sets compare
/// equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueSet(Vec<ValueRange>);

impl ValueSet {
    pub fn ranges(&self) -> &[ValueRange] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(RangeInclusive::len).sum()
    }

    pub fn contains(&self, value: u16) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }

    pub fn iter(&self) -> impl Iterator<Item = u16> {
        self.0.iter().cloned().flatten()
    }

    pub fn intersection(&self, other: &ValueSet) -> ValueSet {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end())).collect()
    }

    pub fn complement(&self) -> ValueSet {
        let after = self.0.iter().map(|range| range.end().checked_add(1));
        let before = self.0.iter().map(|range| range.start().checked_sub(1));
        let gaps = [Some(0)].into_iter().chain(after).zip(before.chain([Some(u16::MAX)]));
        gaps.filter_map(|(first, last)| Some(first?..=last?)).collect()
    }
}

impl From<ValueRange> for ValueSet {
    fn from(range: ValueRange) -> ValueSet {
        ValueSet::from_iter([range])
    }
}

impl FromIterator<ValueRange> for ValueSet {
    fn from_iter<I: IntoIterator<Item = ValueRange>>(ranges: I) -> ValueSet {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        ValueSet(ranges)
    }
}
