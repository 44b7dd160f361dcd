//! The facts of a table: the name, the words and the values of each, and how a name is looked up.
//! Each value is a small number.

use std::ops::RangeInclusive;

use crate::document::{Align, Block, Document, Table};
use crate::facts::Values;
use crate::language::{Field, tr, translated};
use crate::text::{join, list, nearest};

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
        let possible = possible.into();
        Fact { name: self.name.into(), family: self, subject: None, piece: None, possible }
    }
}

impl Subject {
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
        let told = |range: &RangeInclusive<u16>| match (*range.start(), *range.end()) {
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

    /// Whether `--facts` gives it a column. The others follow from those that have one.
    pub fn is_logged(&self) -> bool {
        self.piece.is_none() && matches!(self.subject, None | Some(Subject::Seat(_)))
    }
}

/// Why another table of the game has a family of facts, and this one has not.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Absence {
    /// It needs this field.
    Needs(&'static str),
    OfOneHand,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub all: Vec<Fact>,
    pub absent: Vec<(&'static str, Absence)>,
    pub players: usize,
    /// Who can stand for `S` in `NAME_S`, beside the seats.
    pub roles: &'static [Subject],
}

/// The facts, each with the key by which its game works its value out.
#[derive(Clone, Debug)]
pub(crate) struct Catalog<K> {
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

    /// Adds `NAME_S` for every seat and role.
    pub fn add_each(
        &mut self,
        key: impl Fn(Subject) -> K,
        family: Family,
        possible: impl Into<Values>,
    ) {
        let alike = family.fact(possible);
        let roles = self.facts.roles.iter().copied();
        for subject in (0..self.facts.players).map(Subject::Seat).chain(roles) {
            let name = format!("{}_{}", family.name, subject.name());
            self.add(key(subject), Fact { name, subject: Some(subject), ..alike.clone() });
        }
    }

    /// Adds `NAME_PIECE`, for a piece as it is typed and as it is read.
    pub fn add_holder(&mut self, key: K, alike: &Fact, [typed, read]: [String; 2]) {
        let name = format!("{}_{typed}", alike.name);
        self.add(key, Fact { name, piece: Some(read), ..alike.clone() });
    }
}

impl Facts {
    /// Says of the facts of `other`, unless these have them too, why they are not here.
    pub fn lacking(mut self, other: &Facts, absence: Absence) -> Facts {
        let families = other.all.iter().map(|fact| fact.family.name);
        let names = families.chain(other.absent.iter().map(|absent| absent.0));
        self.absent.extend(names.map(|name| (name, absence)));
        self
    }

    /// Lets each fact take any value that it has at any table.
    pub fn allow_all(&mut self) {
        self.all.iter_mut().for_each(|fact| fact.possible = fact.family.kind.values());
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|fact| fact.name == name)
    }

    /// The place of the fact that was typed, or why there is none.
    pub fn find(&self, typed: &str) -> Result<usize, String> {
        let name = plain_name(typed);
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
            // Of names that are as near, the last is taken, and seat 1 should be.
            None => match nearest(&name, self.all.iter().rev().map(|fact| fact.name.as_str())) {
                Some(near) => tr!("there is no fact '{name}'; did you mean '{near}'?"),
                None => tr!("there is no fact '{name}'; {--where help} lists them"),
            },
        })
    }

    /// `title` names the table.
    pub fn document(&self, title: String) -> Document {
        let titles = [tr!("Fact"), tr!("What it is, and its values")];
        let mut table = Table::new(titles.map(|title| (title, Align::Left)));
        let mut notes = Vec::new();
        for alike in self.all.chunk_by(|a, b| a.family == b.family) {
            let fact = &alike[0];
            let name = match (fact.subject, &fact.piece) {
                (Some(_), _) => format!("{}_S", fact.family.name),
                (None, Some(_)) => format!("{}_P", fact.family.name),
                (None, None) => fact.name.clone(),
            };
            table.row([name, format!("{}: {}", translated(fact.family.title), fact.choices())]);
            if let (Some(_), [first, .., last]) = (&fact.piece, alike) {
                notes.push(tr!(
                    "P is a piece, from {first} to {last}. The value 0 is: {nowhere}.",
                    first = first.name,
                    last = last.name,
                    nowhere = fact.family.kind.label(0)
                ));
            }
        }
        let subjects = (0..self.players).map(Subject::Seat).chain(self.roles.iter().copied());
        notes
            .insert(0, tr!("S is {subjects}.", subjects = list(subjects.map(Subject::name), "or")));
        notes.push(tr!("A condition is a fact, one of = != < <= > >=, and a value. After = and != may stand a list (1,3) or a range (3..5 or 3..). Join conditions with 'and'."));
        let mut document = Document::titled(title);
        document.paragraph([Block::Table(table)]);
        document.paragraph(notes.into_iter().map(Block::Note));
        document
    }
}

/// In lower case and with `_` for `-`. A tile at its end is written as in `holder_6x5`.
fn plain_name(typed: &str) -> String {
    let name = typed.to_lowercase();
    match name.as_bytes() {
        [.., b'_' | b'-', a @ b'0'..=b'9', b'x' | b'/' | b'-', b @ b'0'..=b'9'] => {
            let [high, low] = [*a.max(b), *a.min(b)].map(char::from);
            format!("{}_{high}x{low}", &name[..name.len() - 4])
        }
        _ => name.replace('-', "_"),
    }
}
