//! `domino` and `truco`: play many games, and count what happens.

use clap::Args;
use serde::Deserialize;

use super::answer::Answer;
use super::bots::{Bots, or_usual};
use super::edge::{Edge, Sample};
use super::fields::apart;
use super::run::RunOptions;
use super::sweep::{Seated, seat_all};
use super::table::Table;
use super::truco_table::TrucoTable;
use super::values::{self, Which};
use super::{given, replay};
use crate::Game;
use crate::error::{Complaint, require};
use crate::game::matches::Score;
use crate::game::{Playable, Recorded};
use crate::language::Field;
use crate::truco::Truco;

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default, bound = "")]
pub(crate) struct Simulate<T: Table> {
    #[command(flatten)]
    #[serde(flatten)]
    table: T,
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', help = T::HELP.strategy, help_heading = "Game")]
    #[serde(deserialize_with = "given::names")]
    strategy: Vec<String>,
    #[arg(long, value_name = "PIECES", help = T::HELP.given_hand, help_heading = "Game")]
    #[serde(deserialize_with = "given::hands")]
    hand: Vec<String>,
    /// With --match, start from this score, seat 1's side first
    #[arg(long, value_name = "5x3", value_parser = values::score, help_heading = "Game")]
    #[serde(deserialize_with = "given::score")]
    score: Option<Score>,
    /// Tell one game move by move: its number, or a report row such as ending=shared for the first
    /// game that counts there. Needs --seed
    #[arg(long, value_name = "WHICH", value_parser = values::which, help_heading = "Game")]
    #[serde(deserialize_with = "given::which")]
    replay: Option<Which>,
    #[command(flatten)]
    #[serde(flatten)]
    pub run: RunOptions,
}

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct SimulateTruco {
    #[command(flatten)]
    #[serde(flatten)]
    pub simulate: Simulate<TrucoTable>,
    /// Count every deal instead of sampling: two players, and strategies without randomness
    #[arg(long, help_heading = "Game")]
    #[serde(deserialize_with = "given::switch")]
    exact: bool,
}

impl<T: Table> Simulate<T> {
    pub(super) fn answer<E: Edge>(&self, edge: &mut E) -> Result<Answer, E::Failure> {
        apart(("replay", self.replay.is_some()), &[("shard", self.run.shard.is_some())])?;
        require!(
            self.replay.is_none() || !edge.is_logged(),
            "{--replay} gives no games to list; leave it out"
        );
        let games = self.announced(edge)?;
        if let Some(which) = &self.replay {
            return Ok(Answer::Replay(replay::tell(&games[0], which, &self.run, &edge.watch())?));
        }
        let sample = Sample {
            games: games.iter().map(|game| game as &dyn Game).collect(),
            on_kernel: games.iter().any(if edge.is_logged() {
                Recorded::logs_on_kernel
            } else {
                Playable::has_kernel
            }),
            logged: edge.is_logged().then_some(&games[0] as &dyn Recorded),
            options: &self.run,
        };
        edge.play(&sample).map(Answer::Reports)
    }

    pub(super) fn seated(&self, bots: &Bots) -> Result<Seated<T::Game>, Complaint> {
        let players = bots.players(&or_usual(&self.strategy, T::USUAL_STRATEGY), T::bot)?;
        seat_all(self.table.candidates(self.score, &self.hand)?, |rules| T::seated(rules, &players))
    }

    /// The games. The notes on them are given once nothing is left to refuse.
    fn announced(&self, edge: &mut impl Edge) -> Result<Vec<T::Game>, Complaint> {
        self.run.bots.add_to(&edge.watch(), edge.bots())?;
        let seated = self.seated(edge.bots())?;
        for (field, is_given) in [("log", edge.is_logged()), ("replay", self.replay.is_some())] {
            if is_given {
                seated.refuse_sweep(Field(field))?;
            }
        }
        let notes = self.table.notes(&self.hand, &or_usual(&self.strategy, T::USUAL_STRATEGY));
        seated.skipped.into_iter().chain(notes).for_each(|note| edge.note(note));
        Ok(seated.games)
    }
}

impl SimulateTruco {
    pub(super) fn answer<E: Edge>(&self, edge: &mut E) -> Result<Answer, E::Failure> {
        if !self.exact {
            return self.simulate.answer(edge);
        }
        let run = &self.simulate.run;
        let of_samples = [
            ("games", run.games.is_some()),
            ("precision", run.precision.is_some()),
            ("confidence", run.confidence.is_some()),
            ("seed", run.seed.is_some()),
            ("shard", run.shard.is_some()),
            ("replay", self.simulate.replay.is_some()),
        ];
        apart(("exact", true), &of_samples)?;
        require!(!edge.is_logged(), "{--exact} gives no games to list; leave it out");
        let reports: Result<_, _> =
            self.simulate.announced(edge)?.iter().map(Truco::exact).collect();
        Ok(Answer::Reports(reports.map_err(Complaint::from)?))
    }
}
