//! The commands that play many games and count what happens: `domino`, `truco` and `compare`, and
//! the arguments that they share.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use simstats_core::report::read::{SavedReports, agreed};
use simstats_core::{
    ALL, COMPARE, Condition, Confidence, Document, Engine, Error, Fact, Field, Filtered, Game,
    Games, Job, KEPT, MAX_GAMES, Noun, Pool, Result, Run, Score, Selection, Setup, Simulation,
    Subject, Table, Tally, WHERE, Watch, failed, first_game_counted, invalid, list, nearest,
    replay_heading, require, seed_text, strategy_cycle, tr, unless_failed,
};

use crate::questions::values::{Precision, Replay};
use crate::questions::*;

const DEFAULT_GAMES: u64 = 1_000_000;

/// The fields of a sampled run: its size, seed, threads and engine.
#[derive(Debug, Args)]
#[command(next_help_heading = "Run")]
pub(crate) struct RunOptions {
    /// How many games, matches or compared deals, as in 50000, 10k, 1.5M or 2B [default: 1M]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,
    /// Instead of --games, play enough for rates this precise (±), as in 0.1%
    #[arg(long, value_name = "P", value_parser = values::precision)]
    precision: Option<Precision>,
    /// The confidence of the intervals, as in 99% or 0.99 [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
    /// The same seed gives the same games, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// How many threads play, up to 8 for each core [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// auto, scalar, or an instruction set: sse4.2, avx2, avx512, neon. It never changes a result [default: auto]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
    /// Play only the K-th of N equal parts, for 'simstats merge' to join. Needs --seed
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    bots: BotOptions,
}

/// A run of randomly dealt games, validated and ready to be played.
pub(crate) struct Sample<'a> {
    /// One simulation for each setup (a choice of rules and strategies), in the report's order.
    pub games: &'a [Box<dyn Simulation>],
    /// The only one of the `games`, if a row is written for each game that it plays.
    pub logged: Option<&'a dyn Simulation>,
    pub options: &'a RunOptions,
}

impl<'a> Sample<'a> {
    /// Whether any of the simulations runs on the SIMD engine instead of the scalar one.
    pub fn is_on_kernel(&self) -> bool {
        self.games.iter().any(|game| game.has_kernel())
    }

    /// The noun for what the run counts, such as games or matches.
    pub fn unit(&self) -> Noun {
        self.games[0].setup().describe(&Tally::new()).unit
    }

    /// Builds the job that plays the games. If it resumes a `saved` run, that run supplies the
    /// seed, the confidence and the number of games wherever the arguments give none.
    pub fn job(&self, saved: Option<&SavedReports>) -> Result<Job<'a>> {
        let RunOptions { shard, seed, confidence, engine, threads, .. } = *self.options;
        let lacks_seed = shard.is_some() && seed.is_none();
        require!(!lacks_seed, "{--shard} needs {--seed}, so that all shards play parts of one run");
        let stated = saved.and_then(|saved| agreed(&saved.confidences));
        let confidence = confidence.or(stated).unwrap_or_default();
        let span = saved.and_then(|saved| saved.reports.first()?.span);
        let seed = seed.or(span.map(|span| span.seed)).unwrap_or_else(fresh_seed);
        let planned = self.options.planned_games(confidence, span.map(|it| it.planned_games))?;
        let run = Run::new(planned, seed).engine(engine.unwrap_or_default());
        let run = threads.map_or(run, |threads| run.threads(threads));
        let games = Vec::from_iter(self.games.iter().map(|game| &**game as &dyn Game));
        let job = Job::new(run.confidence(confidence.level()), &games)?;
        let Some((number, of)) = shard else { return Ok(job) };
        require!(
            of <= planned,
            "{--shard} {number}/{of} asks for more shards than the {planned} of {--games}"
        );
        job.shard(number, of)
    }
}

impl RunOptions {
    /// The reports of these games, which the `context` plays.
    fn play(&self, games: &[Box<dyn Simulation>], context: &mut Context) -> Result<Answer> {
        let logged = context.wants_rows().then(|| &*games[0]);
        context.notes(self.precision_note()?);
        (context.play)(&Sample { games, logged, options: self }).map(Answer::Reports)
    }

    /// A warning for the user, if a margin such as `--precision 0.1` may have been meant as 0.1%.
    fn precision_note(&self) -> Result<Option<String>> {
        let Some(Precision { margin: margin @ 0.01.., is_percent: false }) = self.precision else {
            return Ok(None);
        };
        let games = self.planned_games(self.confidence.unwrap_or_default(), None)?;
        Ok(Some(tr!(
            "Note: {--precision} {margin} is ±{points} percentage points, and takes {games}. For ±{margin} points, write {margin}% (in a batch file, {margin}%%).",
            points = (margin * 1e8).round() / 1e6,
            games = Noun::GAME.counted(games)
        )))
    }

    /// The number of games that `--games` or `--precision` asks for, else that of a `saved` run,
    /// else the default.
    fn planned_games(&self, confidence: Confidence, saved: Option<u64>) -> Result<u64> {
        let RunOptions { games, precision, .. } = *self;
        check_conflict(("precision", precision.is_some()), &[("games", games.is_some())])?;
        let Some(Precision { margin, .. }) = precision else {
            return Ok(games.or(saved).unwrap_or(DEFAULT_GAMES));
        };
        let games = confidence.games_for(margin);
        require!(
            games <= MAX_GAMES as f64,
            "{--precision} {margin} needs more than 10^15 games; ask for a wider margin",
            margin = format!("{margin:e}")
        );
        Ok(games as u64)
    }
}

/// Draws a random seed of up to nine digits, which is easy to copy and safe in a spreadsheet. In a
/// browser the standard library has no entropy, so JavaScript draws its own seed.
pub(crate) fn fresh_seed() -> u64 {
    // A forked process inherits its parent's hash keys, so the process id is mixed in.
    let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
    RandomState::new().hash_one(process) % 1_000_000_000
}

/// Fails if the argument `field` is given together with any of the `others`. Each pair has an
/// argument's name, and whether the user gave it.
fn check_conflict((field, is_given): (&str, bool), others: &[(&str, bool)]) -> Result {
    let Some((other, _)) = others.iter().find(|other| is_given && other.1) else { return Ok(()) };
    let other = Field(other);
    Err(invalid!(field; "{field} cannot be used with {other}", field = Field(field)))
}

/// The `domino` command, and the `truco` command without `--exact`.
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
    replay: Option<Replay>,
    #[command(flatten)]
    facts: FactOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// The `truco` command.
#[derive(Debug, Args)]
pub(crate) struct SimulateTruco {
    #[command(flatten)]
    simulate: Simulate<TrucoTable>,
    /// Count every deal instead of sampling: two players, and strategies without randomness
    #[arg(long, help_heading = "Game")]
    exact: bool,
}

impl<T: TableArgs> Question for Simulate<T> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        if self.facts.wants_help() {
            return self.listed_facts(context);
        }
        let is_logged = context.wants_rows();
        let is_replay = self.replay.is_some();
        check_conflict(("replay", is_replay), &[("shard", self.run.shard.is_some())])?;
        require!(!(is_replay && is_logged), "{--replay} gives no games to list; leave it out");
        require!(
            self.run.precision.is_none() || self.facts.selects_all(),
            "{--precision} cannot tell how many games {--where} or {--by} will count; give {--games} instead"
        );
        let mut games = self.games(&self.strategies(context.resumed.take(), false), context)?;
        if let Some(which) = &self.replay {
            return self.replay(games.swap_remove(0), which, &context.watch).map(Answer::Replay);
        }
        if context.rows == Rows::Frame(None) {
            games[0].log_facts(default_column_rank);
        }
        if self.facts.facts {
            games[0].log_facts(|fact| fact.is_logged().then_some(0));
        }
        if let Rows::Frame(Some(names)) = &context.rows {
            log_named(&mut games[0], names)?;
        }
        self.run.play(&Vec::from_iter(games.into_iter().map(Table::filtered)), context)
    }
}

impl<T: TableArgs> Simulate<T> {
    /// The names in `--strategy`, or else the strategies of the `resumed` run, or else the default.
    /// The default is `sharp` for a run with `--hand`, `--score` or `--match`, unless the run
    /// `is_exact`. Otherwise it is the game's `PLAIN_STRATEGY`.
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

    /// Builds a game with the strategies of these `names`, for each combination of `--players` and
    /// `--hand-size`.
    fn seated(&self, names: &[String], context: &mut Context) -> Result<Sweep<Filtered<T::Game>>> {
        let players = context.players::<T>(names, &self.run.bots)?;
        let tables = self.table.tables(self.score, &self.hand)?;
        let is_split = self.replay.is_none();
        Sweep::at::<T>(tables, |rules| self.facts.of(T::NEW_GAME(rules, &players)?, is_split))
    }

    /// Answers `--where help` with the facts that a condition can name. If several table sizes are
    /// given, it lists those of the largest.
    fn listed_facts(&self, context: &mut Context) -> Result<Answer> {
        require!(!context.wants_rows(), "{--where help} gives no games to list; leave it out");

        let mut sweep = self.seated(&self.strategies(None, false), context)?;
        let table = sweep.games.pop().expect("a table is possible").table;
        Ok(Answer::Facts(table.setup().title(), table.queryable()))
    }

    /// Builds a game with the strategies of these `names`, for each table size that is given.
    /// Remarks for the user are sent only after every check has passed.
    pub fn games(&self, names: &[String], context: &mut Context) -> Result<Vec<Filtered<T::Game>>> {
        let is_logged = context.wants_rows();
        let lacks_log = self.facts.facts && !is_logged;
        require!(!lacks_log, "{--facts} adds columns to the log, so it needs {--log}");

        let seated = self.seated(names, context)?;
        seated.refuse_sweep("log", is_logged)?;
        seated.refuse_sweep("replay", self.replay.is_some())?;
        let notes = self.table.notes(&self.hand, names);
        context.notes(seated.skipped.into_iter().chain(notes));
        Ok(seated.games)
    }

    /// Finds the game that `--replay` asks for, and describes it move by move.
    fn replay(&self, game: Filtered<T::Game>, which: &Replay, watch: &Watch) -> Result<Document> {
        let table = game.table.clone();
        let game = &*Table::filtered(game);
        let seed = self.run.seed.ok_or_else(|| {
            invalid!("{--replay} needs {--seed}; the report's heading shows the seed of its games")
        })?;
        let planned = self.run.planned_games(self.run.confidence.unwrap_or_default(), None)?;
        let description = game.setup().describe(&Tally::new());
        let number = match which {
            Replay::Game(number) => *number,
            Replay::Row { metric, level } => {
                let engine = self.run.engine.unwrap_or_default();
                let games = Games { seed, numbers: 1..planned + 1, engine };
                check_row(game, &games, metric, level)?;
                let threads = Pool::new(self.run.threads)?.watched(watch);
                first_game_counted(&threads, game, &games, (metric, level))?.ok_or_else(|| {
                    let (games, seed) = (description.unit.counted(planned), seed_text(seed));
                    failed!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more {--games}")
                })?
            }
        };
        let mut document = replay_heading(&game.setup(), &description, seed, number);
        if matches!(which, Replay::Game(_)) && game.setup().has(WHERE) {
            let alone = Games { seed, numbers: number..number + 1, engine: Engine::SCALAR };
            if unless_failed(game.tally(&alone))?.count(KEPT, ALL) == 0 {
                document.say(tr!(
                    "This one does not meet the condition; {--replay kept} finds the first that does."
                ));
            }
        }
        document.extend(unless_failed(table.replay(seed, number))?);
        Ok(document)
    }
}

impl Question for SimulateTruco {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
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
        check_conflict(("exact", true), &of_samples)?;
        require!(!context.wants_rows(), "{--exact} gives no games to list; leave it out");
        let games = self.simulate.games(&self.simulate.strategies(None, true), context)?;
        let reports = games.iter().map(simstats_truco::engine::count_deals);
        reports.collect::<Result<_>>().map(Answer::Reports)
    }
}

/// The fields that filter, group or log games by their facts.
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

    /// Applies `--where` and `--by` to the games of `table`. `--by` is ignored unless `is_split`.
    fn of<T: Table>(&self, table: T, is_split: bool) -> Result<Filtered<T>> {
        if self.selects_all() || self.wants_help() {
            return Ok(Filtered::new(table, Selection::default()));
        }
        let facts = table.queryable();
        let refused =
            |field| move |reason| Error::about(field, format!("{}: {reason}", Field(field)));
        let condition = Condition::read(&self.conditions, &facts).map_err(refused("where"))?;
        let by = if is_split { &self.by[..] } else { &[] };
        Ok(Filtered::new(table, Selection::new(&condition, by, &facts).map_err(refused("by"))?))
    }
}

/// Makes the log hold the columns in `names`. Each must name a standard column of the log, or a
/// fact of `--where`.
fn log_named(game: &mut Filtered<impl Table>, names: &[String]) -> Result {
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

/// The sort key of a fact among the default columns of a data frame, or `None` if the fact is not
/// one of them. Those columns say who won and what was dealt, seat by seat.
fn default_column_rank(fact: &Fact) -> Option<usize> {
    const FAMILIES: [&str; 6] = ["won", "doubles", "pips", "suits", "longest_suit", "manilhas"];
    let Some(Subject::Seat(seat)) = fact.subject else { return None };
    Some(seat * FAMILIES.len() + FAMILIES.iter().position(|&name| name == fact.family.name)?)
}

/// Checks that the game's report has the row that `--replay` names.
fn check_row(game: &dyn Game, games: &Games, metric: &str, level: &str) -> Result {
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

/// The `compare` command.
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
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        require!(
            self.conditions.is_empty(),
            "compare plays each deal from both sides, so it takes no {--where} or {--by}; ask domino or truco, with a {--strategy} for each side"
        );
        let RunOptions { shard, precision, .. } = &self.run;
        let of_fixed_runs = [("shard", shard.is_some()), ("precision", precision.is_some())];
        check_conflict(("until-decided", self.until_decided), &of_fixed_runs)?;

        let seated = self.seated(context)?;
        let is_logged = context.wants_rows();
        require!(
            !is_logged || self.strategies.len() == 2,
            "{--log} takes two strategies, since a ranking plays each deal many times"
        );
        seated.refuse_sweep("log", is_logged)?;
        context.notes(seated.skipped);
        self.run.play(&seated.games, context)
    }
}

impl<T: TableArgs> Compare<T> {
    /// Builds a comparison for every pair of the strategies, at every table size that is given.
    pub(super) fn seated(&self, context: &mut Context) -> Result<Sweep<Box<dyn Simulation>>> {
        let players = context.players::<T>(&self.strategies, &self.run.bots)?;
        check_names(&players.iter().map(T::PLAYER_NAME).collect::<Vec<_>>())?;
        let pairings = |rules| {
            let rules = T::WITH_TWO_SIDES(rules)?;
            let seated = |a, b| T::NEW_GAME(rules.clone(), &[a, b].map(T::Player::clone));
            let mut pairings = Vec::new();
            for (index, a) in players.iter().enumerate() {
                for b in &players[index + 1..] {
                    let seatings = [seated(a, b)?, seated(b, a)?];
                    pairings.push(Table::paired(seatings, self.until_decided));
                }
            }
            Ok(pairings)
        };
        let tables = self.table.tables(self.score, &[])?;
        let Sweep { games, skipped } = Sweep::at::<T>(tables, pairings)?;
        let mut games: Vec<_> = games.into_iter().flatten().collect();
        // Sorted by rules and strategies, as `merge` sorts, so that a merged report equals that of
        // a single run.
        games.sort_by_cached_key(|game| game.setup());
        Ok(Sweep { games, skipped })
    }
}

/// Checks that a comparison has at least two strategies. With three or more, none may repeat.
fn check_names(names: &[&str]) -> Result {
    let name = names.join(" ");
    require!(names.len() >= 2, "compare needs two strategies or more, not just {name}");
    for (index, name) in names.iter().enumerate() {
        let is_repeated = names.len() > 2 && names[..index].contains(name);
        require!(!is_repeated, "{name} is named twice; in a ranking, name each strategy once");
    }
    Ok(())
}
