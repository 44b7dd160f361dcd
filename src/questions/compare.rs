//! `compare`: ranks strategies, playing each deal from both sides.

use clap::Args;

use super::bots::Bots;
use super::edge::{Edge, Sample};
use super::run::{RunOptions, apart};
use super::sweep::{Seated, seat_all};
use super::table::Table;
use super::values;
use crate::error::require;
use crate::game::matches::Score;
use crate::game::{Pairing, Recorded};
use crate::language::Field;
use crate::{Error, Game, Report};

#[derive(Debug, Args)]
pub(crate) struct Compare<T: Table> {
    #[arg(value_name = "STRATEGY", required = true, help = T::HELP.compared)]
    strategies: Vec<String>,
    #[command(flatten)]
    table: T,
    /// With --match, start from this score, seat 1's side first; each strategy plays both sides of it
    #[arg(long, value_name = "5x3", value_parser = values::score, help_heading = "Table")]
    score: Option<Score>,
    /// Stop as soon as every pairing has a winner, or else at --games
    #[arg(long, help_heading = "Run")]
    until_decided: bool,
    #[arg(long = "where", alias = "by", hide = true)]
    conditions: Vec<String>,
    #[command(flatten)]
    pub run: RunOptions,
}

impl<T: Table> Compare<T> {
    pub(super) fn answer<E: Edge>(&self, edge: &mut E) -> Result<Vec<Report>, E::Failure> {
        require!(
            self.conditions.is_empty(),
            "compare plays each deal from both sides, so it takes no {--where} or {--by}; ask domino or truco, with a {--strategy} for each side"
        );
        let of_fixed_runs =
            [("shard", self.run.shard.is_some()), ("precision", self.run.precision.is_some())];
        apart(("until-decided", self.until_decided), &of_fixed_runs)?;
        self.run.bots.add_to(&edge.watch(), edge.bots())?;
        let seated = self.seated(edge.bots())?;
        let is_logged = edge.rows().is_some();
        require!(
            !is_logged || self.strategies.len() == 2,
            "{--log} takes two strategies, since a ranking plays each deal many times"
        );
        if is_logged {
            seated.refuse_sweep(Field("log"))?;
        }
        let Seated { games, skipped } = seated;
        skipped.into_iter().chain(self.run.doubt()?).for_each(|note| edge.note(note));
        edge.play(&Sample {
            games: games.iter().map(|pairing| pairing as &dyn Game).collect(),
            on_kernel: !is_logged && games.iter().any(|pairing| pairing.comparison.has_kernel()),
            logged: is_logged.then_some(&games[0] as &dyn Recorded),
            options: &self.run,
        })
    }

    /// Every pairing, at every table.
    pub(super) fn seated(&self, bots: &Bots) -> Result<Seated<Pairing<T::Game>>, Error> {
        let players = bots.players(&self.strategies, T::bot)?;
        check_names(&players.iter().map(T::name).collect::<Vec<_>>())?;
        let Seated { games, skipped } =
            seat_all(self.table.candidates(self.score, &[])?, |rules| {
                let rules = T::with_two_sides(rules)?;
                let seated = |a: &T::Player, b: &T::Player| {
                    T::seated(rules.clone(), &[a.clone(), b.clone()])
                };
                let mut pairings = Vec::new();
                for (index, first) in players.iter().enumerate() {
                    for second in &players[index + 1..] {
                        let seatings = [seated(first, second)?, seated(second, first)?];
                        pairings.push(Pairing::new(
                            [first, second].map(T::name),
                            seatings,
                            self.until_decided,
                        ));
                    }
                }
                Ok(pairings)
            })?;
        let mut games: Vec<_> = games.into_iter().flatten().collect();
        // Reports list their setups in one order, so that a merged one equals a single run's.
        games.sort_by_cached_key(Game::setup);
        Ok(Seated { games, skipped })
    }
}

fn check_names(names: &[&str]) -> Result<(), Error> {
    require!(
        names.len() >= 2,
        "compare needs two strategies or more, not just {name}",
        name = names.join(" ")
    );
    for (index, name) in names.iter().enumerate() {
        require!(
            names.len() == 2 || !names[..index].contains(name),
            "{name} is named twice; in a ranking, name each strategy once"
        );
    }
    Ok(())
}
