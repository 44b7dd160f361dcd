//! `domino` and `truco`: play many games, and count what happens.

use clap::Args;

use super::answer::Answer;
use super::bots::Bots;
use super::edge::{Edge, Rows, Sample};
use super::facts::{FactOptions, among_usual_columns, log_named};
use super::replay;
use super::run::{RunOptions, apart};
use super::sweep::{Seated, seat_all};
use super::table::Table;
use super::truco_table::TrucoTable;
use super::values::{
    Which, {self},
};
use crate::counts::deal_score::COMPARE;
use crate::counts::setup::Setup;
use crate::error::require;
use crate::game::describe::title;
use crate::game::matches::Score;
use crate::game::{Examined, FactColumns, Recorded, Selected};
use crate::language::Field;
use crate::present::groups::strategy_cycle;
use crate::{Error, Game, Tally, catalog};

#[derive(Debug, Args)]
pub(crate) struct Simulate<T: Table> {
    #[command(flatten)]
    table: T,
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', help = T::HELP.strategy, help_heading = "Game")]
    strategy: Vec<String>,
    #[arg(long, value_name = "PIECES", help = T::HELP.given_hand, help_heading = "Game")]
    hand: Vec<String>,
    /// With --match, start from this score, seat 1's side first
    #[arg(long, value_name = "5x3", value_parser = values::score, help_heading = "Game")]
    score: Option<Score>,
    /// Tell one game move by move: its number, or a report row such as ending=shared for the first
    /// game that counts there. Needs --seed
    #[arg(long, value_name = "WHICH", value_parser = values::which, help_heading = "Game")]
    replay: Option<Which>,
    #[command(flatten)]
    facts: FactOptions,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Debug, Args)]
pub(crate) struct SimulateTruco {
    #[command(flatten)]
    pub simulate: Simulate<TrucoTable>,
    /// Count every deal instead of sampling: two players, and strategies without randomness
    #[arg(long, help_heading = "Game")]
    exact: bool,
}

impl<T: Table> Simulate<T> {
    pub(super) fn answer<E: Edge>(&self, edge: &mut E) -> Result<Answer, E::Failure> {
        if self.facts.wants_help() {
            return Ok(self.listed_facts(edge)?);
        }
        let is_logged = edge.rows().is_some();
        apart(("replay", self.replay.is_some()), &[("shard", self.run.shard.is_some())])?;
        require!(
            self.replay.is_none() || !is_logged,
            "{--replay} gives no games to list; leave it out"
        );
        require!(
            self.run.precision.is_none() || self.facts.fields().iter().all(|field| !field.1),
            "{--precision} cannot tell how many games {--where} or {--by} will count; give {--games} instead"
        );
        let strategies = self.strategies(edge.resumed()?, false);
        let mut games = self.announced(&strategies, edge)?;
        if let Some(which) = &self.replay {
            return Ok(Answer::Replay(replay::tell(&games[0], which, &self.run, &edge.watch())?));
        }
        if edge.rows() == Some(Rows::Frame) && edge.column_names().is_none() {
            games[0].log_facts(among_usual_columns);
        }
        if self.facts.facts {
            games[0].log_facts(|fact| fact.is_logged().then_some(0));
        }
        if let Some(names) = edge.column_names() {
            log_named(&mut games[0], names)?;
        }
        let fact_columns = edge.column_names().and_then(|names| FactColumns::of(&games[0], names));
        let logged: &dyn Recorded = match &fact_columns {
            Some(fact_columns) => fact_columns,
            None => &games[0],
        };
        let sample = Sample {
            games: games.iter().map(|game| game as &dyn Game).collect(),
            on_kernel: games.iter().any(|game| game.is_on_kernel(is_logged)),
            logged: is_logged.then_some(logged),
            options: &self.run,
        };
        self.run.doubt()?.into_iter().for_each(|note| edge.note(note));
        edge.play(&sample).map(Answer::Reports)
    }

    /// Those that the question names, or else those of the run that is `resumed`. A question about a
    /// hand or a match gets good play, unless that is to be counted exactly.
    fn strategies(&self, resumed: Option<Setup>, is_exact: bool) -> Vec<String> {
        if !self.strategy.is_empty() {
            return self.strategy.clone();
        }
        if let Some(setup) = resumed.filter(|setup| setup.game == T::NAME && !setup.has(COMPARE)) {
            return strategy_cycle(&setup).into_iter().map(String::from).collect();
        }
        let is_plain = self.hand.is_empty() && self.score.is_none() && !self.table.is_match();
        vec![if is_plain || is_exact { T::PLAIN_STRATEGY } else { "sharp" }.into()]
    }

    /// For a question that names its strategies.
    pub(super) fn seated(&self, bots: &Bots) -> Result<Seated<Selected<T::Game>>, Error> {
        self.seated_as(&self.strategy, bots, |table| self.facts.of(table, true))
    }

    fn seated_as<G>(
        &self,
        strategies: &[String],
        bots: &Bots,
        ask: impl Fn(T::Game) -> Result<G, Error>,
    ) -> Result<Seated<G>, Error> {
        let players = bots.players(strategies, T::bot)?;
        seat_all(self.table.candidates(self.score, &self.hand)?, |rules| {
            ask(T::seated(rules, &players)?)
        })
    }

    /// Those of the largest table.
    fn listed_facts(&self, edge: &mut impl Edge) -> Result<Answer, Error> {
        require!(edge.rows().is_none(), "{--where help} gives no games to list; leave it out");
        self.run.bots.add_to(&edge.watch(), edge.bots())?;
        let strategies = self.strategies(None, false);
        let table =
            self.seated_as(&strategies, edge.bots(), Ok)?.games.pop().expect("a table is possible");
        let setup = table.setup();
        let title =
            title(&catalog::describe(&setup, &Tally::new()), &[setup.players], &[setup.hand_size]);
        Ok(Answer::Facts { title, facts: table.askable() })
    }

    /// The games. The notes on them are given once nothing is left to refuse.
    fn announced(
        &self,
        strategies: &[String],
        edge: &mut impl Edge,
    ) -> Result<Vec<Selected<T::Game>>, Error> {
        let is_logged = edge.rows().is_some();
        require!(
            is_logged || !self.facts.facts,
            "{--facts} adds columns to the log, so it needs {--log}"
        );
        self.run.bots.add_to(&edge.watch(), edge.bots())?;
        let selected = |table| self.facts.of(table, self.replay.is_none());
        let seated = self.seated_as(strategies, edge.bots(), selected)?;
        for (field, is_given) in [("log", is_logged), ("replay", self.replay.is_some())] {
            if is_given {
                seated.refuse_sweep(Field(field))?;
            }
        }
        let notes = self.table.notes(&self.hand, strategies);
        seated.skipped.into_iter().chain(notes).for_each(|note| edge.note(note));
        Ok(seated.games)
    }
}

impl SimulateTruco {
    pub(super) fn answer<E: Edge>(&self, edge: &mut E) -> Result<Answer, E::Failure> {
        if !self.exact || self.simulate.facts.wants_help() {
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
        require!(edge.rows().is_none(), "{--exact} gives no games to list; leave it out");
        let strategies = self.simulate.strategies(None, true);
        let reports: Result<_, _> =
            self.simulate.announced(&strategies, edge)?.iter().map(Selected::exact).collect();
        Ok(Answer::Reports(reports?))
    }
}
