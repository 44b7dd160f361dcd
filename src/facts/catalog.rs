//! The facts of one table, and how a name is looked up among them.

use super::fact::{Fact, Family, Subject};
use super::values::Values;
use crate::language::{Field, tr};
use crate::text::nearest;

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
        self.absent.extend(
            families.chain(other.absent.iter().map(|absent| absent.0)).map(|name| (name, absence)),
        );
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
}

/// In lower case and with `_` for `-`. A tile at its end is written as in `holder_6x5`.
fn plain_name(typed: &str) -> String {
    let name = typed.to_lowercase();
    match name.as_bytes() {
        [.., b'_' | b'-', a @ b'0'..=b'9', b'x' | b'/' | b'-', b @ b'0'..=b'9'] => {
            format!(
                "{}_{}x{}",
                &name[..name.len() - 4],
                char::from(*a.max(b)),
                char::from(*a.min(b))
            )
        }
        _ => name.replace('-', "_"),
    }
}
