//! The commands that play many games and count what happens: `domino`, `truco` and `compare`.

use clap::Args;

use crate::counts::{ALL, COMPARE, KEPT};
use crate::document::Document;
use crate::facts::{Condition, Fact, Selection, Subject, WHERE};
use crate::game::bot::unless_failed;
use crate::game::describe::title;
use crate::game::{Filtered, Pairing, Score, Simulation, Table};
use crate::language::Field;
use crate::present::groups::{replay_heading, strategy_cycle};
use crate::questions::run::{RunOptions, apart};
use crate::questions::table::Seated;
use crate::questions::values::Which;
use crate::questions::{Answer, Context, Question, Rows, Sample, TableArgs, TrucoTable, values};
use crate::report::seed_text;
use crate::runner::first_game_counted;
use crate::runner::pool::Pool;
use crate::text::{list, nearest};
use crate::{
    Engine, Error, Game, Games, Setup, Tally, Watch, catalog, failed, invalid, require, tr,
};

#[derive(Debug, Args)]
pub(crate) struct Simulate<T: TableArgs> {
    #[command(flatten)]
    table: T,
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', help_heading = "Game")]
    pub strategy: Vec<String>,
    #[arg(long, value_name = "PIECES", help_heading = "Game")]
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
    run: RunOptions,
}

#[derive(Debug, Args)]
pub(crate) struct SimulateTruco {
    #[command(flatten)]
    simulate: Simulate<TrucoTable>,
    /// Count every deal instead of sampling: two players, and strategies without randomness
    #[arg(long, help_heading = "Game")]
    exact: bool,
}

impl<T: TableArgs> Question for Simulate<T> {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        if self.facts.wants_help() {
            return self.listed_facts(context);
        }
        let is_logged = context.wants_rows();
        let is_replay = self.replay.is_some();
        apart(("replay", is_replay), &[("shard", self.run.shard.is_some())])?;
        require!(!(is_replay && is_logged), "{--replay} gives no games to list; leave it out");
        require!(
            self.run.precision.is_none() || self.facts.selects_all(),
            "{--precision} cannot tell how many games {--where} or {--by} will count; give {--games} instead"
        );
        let strategies = self.strategies(context.resumed.take(), false);
        let mut games = self.games(&strategies, context)?;
        if let Some(which) = &self.replay {
            return Ok(Answer::Replay(replay(&games[0], which, &self.run, &context.watch)?));
        }
        if context.rows == Rows::Frame(None) {
            games[0].log_facts(among_usual_columns);
        }
        if self.facts.facts {
            games[0].log_facts(|fact| fact.is_logged().then_some(0));
        }
        if let Rows::Frame(Some(names)) = &context.rows {
            log_named(&mut games[0], names)?;
        }
        let sample = Sample {
            games: games.iter().map(|game| game as &dyn Game).collect(),
            on_kernel: games.iter().any(|game| game.is_on_kernel(is_logged)),
            logged: is_logged.then_some(&games[0] as &dyn Simulation),
            options: &self.run,
        };
        context.notes(self.run.doubt()?);
        (context.play)(&sample).map(Answer::Reports)
    }
}

impl<T: TableArgs> Simulate<T> {
    /// The strategies that the question names, or else those of the `resumed` run. A question about a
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

    fn seated<G>(
        &self,
        strategies: &[String],
        context: &mut Context,
        ask: impl Fn(T::Game) -> Result<G, Error>,
    ) -> Result<Seated<G>, Error> {
        let players = context.players::<T>(strategies, &self.run.bots)?;
        let tables = self.table.tables(self.score, &self.hand)?;
        Seated::at::<T>(tables, |rules| ask(T::seated(rules, &players)?))
    }

    /// The facts of the largest table.
    fn listed_facts(&self, context: &mut Context) -> Result<Answer, Error> {
        require!(!context.wants_rows(), "{--where help} gives no games to list; leave it out");

        let strategies = self.strategies(None, false);
        let table =
            self.seated(&strategies, context, Ok)?.games.pop().expect("a table is possible");
        let setup = table.setup();
        let title =
            title(&catalog::describe(&setup, &Tally::new()), &[setup.players], &[setup.hand_size]);
        Ok(Answer::Facts(title, table.askable()))
    }

    /// The game at each table. The notes on them are given once nothing is left to refuse.
    pub(super) fn games(
        &self,
        strategies: &[String],
        context: &mut Context,
    ) -> Result<Vec<Filtered<T::Game>>, Error> {
        let is_logged = context.wants_rows();
        let lacks_log = self.facts.facts && !is_logged;
        require!(!lacks_log, "{--facts} adds columns to the log, so it needs {--log}");

        let selected = |table| self.facts.of(table, self.replay.is_none());
        let seated = self.seated(strategies, context, selected)?;
        seated.refuse_sweep("log", is_logged)?;
        seated.refuse_sweep("replay", self.replay.is_some())?;
        let notes = self.table.notes(&self.hand, strategies);
        context.notes(seated.skipped.into_iter().chain(notes));
        Ok(seated.games)
    }
}

impl Question for SimulateTruco {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        if !self.exact || self.simulate.facts.wants_help() {
            return self.simulate.answer(context);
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
        require!(!context.wants_rows(), "{--exact} gives no games to list; leave it out");
        let strategies = self.simulate.strategies(None, true);
        let games = self.simulate.games(&strategies, context)?;
        games.iter().map(Filtered::exact).collect::<Result<_, _>>().map(Answer::Reports)
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Question")]
struct FactOptions {
    /// Count only the games that meet a condition, as in won_1=1; may be repeated. 'help' lists the facts
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// Count apart for each value of one fact, or of two
    #[arg(long, value_name = "FACT[,FACT]")]
    by: Vec<String>,
    /// With --log, add a column for each fact
    #[arg(long)]
    facts: bool,
}

impl FactOptions {
    fn wants_help(&self) -> bool {
        let mut texts = self.conditions.iter().chain(&self.by);
        texts.any(|text| ["help", "ajuda"].contains(&&*text.trim().to_lowercase()))
    }

    fn selects_all(&self) -> bool {
        self.conditions.is_empty() && self.by.is_empty()
    }

    /// The games of `table` that meet the conditions. `--by` is ignored unless `is_split`.
    fn of<T: Table>(&self, table: T, is_split: bool) -> Result<Filtered<T>, Error> {
        if self.selects_all() {
            return Ok(Filtered::new(table, Selection::default()));
        }
        let facts = table.askable();
        let refused =
            |field| move |reason| Error::about(field, format!("{}: {reason}", Field(field)));
        let condition = Condition::read(&self.conditions, &facts).map_err(refused("where"))?;
        let by = if is_split { &self.by[..] } else { &[] };
        Ok(Filtered::new(table, Selection::new(&condition, by, &facts).map_err(refused("by"))?))
    }
}

/// Appends to the log the facts among `names`, and refuses a name that is no column either.
fn log_named(game: &mut Filtered<impl Table>, names: &[String]) -> Result<(), Error> {
    require!(!names.is_empty(), "{--columns} names no column; leave it out to get them all");
    let mut known = game.log_header();
    known.extend(game.table.facts().facts.all.into_iter().map(|fact| fact.name));
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(match nearest(name, known.iter().rev().map(String::as_str)) {
            Some(near) => invalid!("there is no column '{name}'; did you mean '{near}'?"),
            None => invalid!("there is no column '{name}'; choose from the log's and the facts"),
        });
    }
    game.log_named(names);
    Ok(())
}

/// The place of a fact among those that a table of games always has: who won and what each seat was
/// dealt, seat by seat.
fn among_usual_columns(fact: &Fact) -> Option<usize> {
    const FAMILIES: [&str; 6] = ["won", "doubles", "pips", "suits", "longest_suit", "manilhas"];
    let Some(Subject::Seat(seat)) = fact.subject else { return None };
    Some(seat * FAMILIES.len() + FAMILIES.iter().position(|&name| name == fact.family.name)?)
}

/// Finds one game of a run, and tells it move by move.
fn replay(
    game: &Filtered<impl Table>,
    which: &Which,
    run: &RunOptions,
    watch: &Watch,
) -> Result<Document, Error> {
    let seed = run.seed.ok_or_else(|| {
        invalid!("{--replay} needs {--seed}; the report's heading shows the seed of its games")
    })?;
    let planned = run.planned_games(run.confidence.unwrap_or_default(), None)?;
    let description = catalog::describe(&game.setup(), &Tally::new());
    let number = match which {
        Which::Game(number) => *number,
        Which::Row { metric, level } => {
            let games =
                Games { seed, numbers: 1..planned + 1, engine: run.engine.unwrap_or_default() };
            check_row(game, &games, metric, level)?;
            let threads = Pool::new(run.threads)?.watched(watch);
            first_game_counted(&threads, game, &games, (metric, level))?.ok_or_else(|| {
                let games = description.unit.counted(planned);
                failed!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more {--games}", seed = seed_text(seed))
            })?
        }
    };
    let mut document = replay_heading(&game.setup(), &description, seed, number);
    if matches!(which, Which::Game(_)) && game.setup().has(WHERE) {
        let alone = Games { seed, numbers: number..number + 1, engine: Engine::SCALAR };
        if unless_failed(game.tally(&alone))?.count(KEPT, ALL) == 0 {
            document.say(tr!(
                "This one does not meet the condition; {--replay kept} finds the first that does."
            ));
        }
    }
    document.extend(unless_failed(game.table.replay(seed, number))?);
    Ok(document)
}

fn check_row(game: &dyn Game, games: &Games, metric: &str, level: &str) -> Result<(), Error> {
    let blank = game.tally(&games.part(1..1))?;
    let metrics = list(blank.metrics.iter().map(|metric| &metric.name), "or");
    let names: Vec<&str> = blank.levels(metric).iter().map(|level| level.name.as_str()).collect();
    require!(!names.is_empty(), "{--replay} {metric}: there is no such metric; choose {metrics}");
    if blank.is_histogram(metric) {
        let is_number = level.parse::<u64>().is_ok();
        require!(is_number, "{--replay} {metric} needs a whole number, as in {metric}=3");
    } else {
        let (is_level, levels) = (names.contains(&level), list(names, "or"));
        require!(is_level, "{--replay} {metric}={level}: there is no such level; choose {levels}");
    }
    Ok(())
}

#[derive(Debug, Args)]
pub(crate) struct Compare<T: TableArgs> {
    #[arg(value_name = "STRATEGY", required = true)]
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
    run: RunOptions,
}

impl<T: TableArgs> Question for Compare<T> {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        require!(
            self.conditions.is_empty(),
            "compare plays each deal from both sides, so it takes no {--where} or {--by}; ask domino or truco, with a {--strategy} for each side"
        );
        let of_fixed_runs =
            [("shard", self.run.shard.is_some()), ("precision", self.run.precision.is_some())];
        apart(("until-decided", self.until_decided), &of_fixed_runs)?;

        let seated = self.seated(context)?;
        let is_logged = context.wants_rows();
        require!(
            !is_logged || self.strategies.len() == 2,
            "{--log} takes two strategies, since a ranking plays each deal many times"
        );
        seated.refuse_sweep("log", is_logged)?;
        let Seated { games, skipped } = seated;
        context.notes(skipped.into_iter().chain(self.run.doubt()?));
        let sample = Sample {
            games: games.iter().map(|pairing| pairing as &dyn Game).collect(),
            on_kernel: !is_logged && games.iter().any(|pairing| pairing.has_kernel()),
            logged: is_logged.then_some(&games[0] as &dyn Simulation),
            options: &self.run,
        };
        (context.play)(&sample).map(Answer::Reports)
    }
}

impl<T: TableArgs> Compare<T> {
    /// Every pairing, at every table.
    pub(super) fn seated(&self, context: &mut Context) -> Result<Seated<Pairing<T::Game>>, Error> {
        let players = context.players::<T>(&self.strategies, &self.run.bots)?;
        check_names(&players.iter().map(T::name).collect::<Vec<_>>())?;
        let pairings = |rules| {
            let rules = T::with_two_sides(rules)?;
            let seated =
                |a: &T::Player, b: &T::Player| T::seated(rules.clone(), &[a.clone(), b.clone()]);
            let mut pairings = Vec::new();
            for (index, a) in players.iter().enumerate() {
                for b in &players[index + 1..] {
                    let seatings = [seated(a, b)?, seated(b, a)?];
                    pairings.push(Pairing::new([a, b].map(T::name), seatings, self.until_decided));
                }
            }
            Ok(pairings)
        };
        let Seated { games, skipped } =
            Seated::at::<T>(self.table.tables(self.score, &[])?, pairings)?;
        let mut games: Vec<_> = games.into_iter().flatten().collect();
        // Reports list their setups in one order, so that a merged one equals a single run's.
        games.sort_by_cached_key(Game::setup);
        Ok(Seated { games, skipped })
    }
}

fn check_names(names: &[&str]) -> Result<(), Error> {
    let name = names.join(" ");
    require!(names.len() >= 2, "compare needs two strategies or more, not just {name}");
    for (index, name) in names.iter().enumerate() {
        let is_repeated = names.len() > 2 && names[..index].contains(name);
        require!(!is_repeated, "{name} is named twice; in a ranking, name each strategy once");
    }
    Ok(())
}
