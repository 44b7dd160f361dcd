//! Which tables of a sweep are possible, and why the others are not.

use crate::Error;
use crate::error::{invalid, require};
use crate::language::{Field, tr};
use crate::text::{Noun, list};

/// A table that the fields name, possible or not.
pub(crate) struct Candidate<R> {
    pub players: usize,
    pub hand_size: Option<usize>,
    pub rules: R,
}

pub(crate) struct Seated<G> {
    /// In the order of a report. There is at least one.
    pub games: Vec<G>,
    /// A sentence on each group of impossible tables.
    pub skipped: Vec<String>,
}

impl<G> Seated<G> {
    /// For a `field` that cannot have a sweep.
    pub fn refuse_sweep(&self, field: Field) -> Result<(), Error> {
        require!(
            self.games.len() + self.skipped.len() == 1,
            "{field} cannot be used with a sweep; give {--players} and {--hand-size} one value each"
        );
        Ok(())
    }
}

struct Skipped {
    players: usize,
    hand_size: Option<usize>,
    reason: String,
}

pub(crate) fn seat_all<R, G>(
    tables: Vec<Candidate<R>>,
    seat: impl Fn(R) -> Result<G, Error>,
) -> Result<Seated<G>, Error> {
    let is_sweep = tables.len() > 1;
    let mut games = Vec::new();
    let mut skipped = Vec::new();
    let mut first_refusal = None;
    for Candidate { players, hand_size, rules } in tables {
        match seat(rules) {
            Ok(game) => games.push(game),
            Err(refusal) if is_sweep => {
                skipped.push(Skipped { players, hand_size, reason: refusal.reason() });
                first_refusal.get_or_insert(refusal);
            }
            Err(refusal) => return Err(refusal.into()),
        }
    }
    if let Some(refusal) = first_refusal.filter(|_| games.is_empty()) {
        return Err(invalid!("no table of the sweep is possible; {refusal}"));
    }
    let alike = skipped.chunk_by(|a, b| (a.players, &a.reason) == (b.players, &b.reason));
    Ok(Seated { games, skipped: alike.map(sentence).collect() })
}

fn sentence(alike: &[Skipped]) -> String {
    let sizes: Vec<usize> = alike.iter().filter_map(|table| table.hand_size).collect();
    let tiles = match sizes[..] {
        [] => String::new(),
        [only] => tr!(" with {tiles}", tiles = Noun::Tile.counted(only as u64)),
        [first, _, .., last] if last - first + 1 == sizes.len() => {
            tr!(" with {first} to {last} tiles")
        }
        _ => tr!(" with {sizes} tiles", sizes = list(sizes, "or")),
    };
    tr!(
        "Skipped {players}{tiles}: {reason}.",
        players = Noun::Player.counted(alike[0].players as u64),
        reason = alike[0].reason
    )
}
