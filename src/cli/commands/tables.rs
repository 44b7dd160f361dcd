//! Turns the table flags into rules: one set of them, or a sweep.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::flags::values::Sizes;
use crate::cli::flags::{DominoTable, RunFlags, TrucoTable};
use crate::game::refusal::Refusal;
use crate::text::list;
use crate::{domino, truco};

/// The rules of each table that the flags name, possible or not, in the order of a report.
pub(super) struct Tables<R> {
    tables: Vec<Candidate<R>>,
    /// Whether an impossible table is skipped rather than refused.
    may_skip: bool,
}

struct Candidate<R> {
    players: usize,
    hand_size: Option<usize>,
    rules: R,
}

pub(super) fn domino(flags: &DominoTable) -> Tables<domino::Rules> {
    let usual = flags.scoring.map_or_else(|| domino::Rules::new(4, 7), domino::Rules::of_match);
    let sizes = |given: &Option<Sizes>, usual| given.clone().map_or(vec![usual], |sizes| sizes.0);
    let mut tables = Vec::new();
    for players in sizes(&flags.players, usual.players) {
        for hand_size in sizes(&flags.hand_size, usual.hand_size) {
            let rules = domino::Rules {
                players,
                hand_size,
                teams: usual.teams || flags.teams,
                blocked: flags.blocked.unwrap_or(usual.blocked),
                opening: flags.opening.unwrap_or(usual.opening),
                ..usual.clone()
            };
            tables.push(Candidate { players, hand_size: Some(hand_size), rules });
        }
    }
    Tables { may_skip: tables.len() > 1 && flags.scoring.is_none(), tables }
}

pub(super) fn truco(flags: &TrucoTable) -> Tables<truco::Rules> {
    let TrucoTable { variant, vira, is_match, .. } = *flags;
    let table = |&players: &usize| {
        let rules = truco::Rules { variant, vira, is_match, ..truco::Rules::new(players) };
        Candidate { players, hand_size: None, rules }
    };
    Tables {
        may_skip: flags.players.0.len() > 1,
        tables: flags.players.0.iter().map(table).collect(),
    }
}

impl<R> Tables<R> {
    pub fn is_sweep(&self) -> bool {
        self.tables.len() > 1
    }

    /// What `seat` makes of each possible table. There is at least one.
    pub fn seated<G>(
        self,
        run: &RunFlags,
        seat: impl Fn(R) -> Result<G, Refusal>,
    ) -> Outcome<Vec<G>> {
        let (mut games, mut skipped) = (Vec::new(), Vec::new());
        for Candidate { players, hand_size, rules } in self.tables {
            match seat(rules) {
                Ok(game) => games.push(game),
                Err(error) if self.may_skip => skipped.push((players, hand_size, error)),
                Err(refusal) => return Err(Failure::Usage(refusal.to_string())),
            }
        }
        if let (true, Some((.., error))) = (games.is_empty(), skipped.first()) {
            return Err(Failure::Usage(format!("no table of the sweep is possible; {error}")));
        }
        for alike in skipped.chunk_by(|a, b| a.0 == b.0) {
            let (players, _, error) = &alike[0];
            let why = match error {
                Refusal::Beyond { limit, .. } => limit.to_string(),
                other => other.to_string(),
            };
            let tiles = match alike.iter().filter_map(|skipped| skipped.1).collect::<Vec<_>>()[..] {
                [] => String::new(),
                [first, _, .., last] if last - first + 1 == alike.len() => {
                    format!(" with {first} to {last} tiles")
                }
                ref sizes => format!(" with {} tiles", list(sizes, "or")),
            };
            run.note(format!("Skipped {players} players{tiles}: {why}."));
        }
        Ok(games)
    }
}
