//! The commands that work out good play: `advise`, `review` and `solve`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use simstats_analysis::advice::{Analyst, Reviewer, Transcript, domino, review, truco};
use simstats_analysis::check::{Checker, LegalGames, Referee};
use simstats_core::{
    Engine, Error, Field, Noun, Pool, Result, Score, SearchBudget, Seat, invalid, invalid_value,
    require, seat_at_table,
};
use simstats_domino::rules::{Opening, TypedMove, tiles_in_order, typed_moves};
use simstats_solver::{Problem, solve};

use crate::questions::*;

const MAX_DEALS: u64 = 100_000_000;

/// The fields that say how much work goes into advice, and who plays the games out.
#[derive(Debug, Args)]
#[command(next_help_heading = "Effort")]
pub(crate) struct EffortOptions {
    /// Who plays on, by seat. sharp is the quick way at truco for two; other strategies learn nothing from the moves so far [default: the best play known]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Deals for each option [default: about 10k; 300 if a strategy thinks]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,
    /// The same seed gives the same answer, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// auto, scalar, or an instruction set. It never changes the answer [default: auto]
    #[arg(long, value_name = "NAME")]
    engine: Option<Engine>,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    bots: BotOptions,
}

/// The players, threads and deals that the [`EffortOptions`] ask for.
pub(crate) struct Resources<P> {
    /// The strategies that play each sampled deal to its end, to estimate how good a move is. Empty
    /// means the best play known.
    pub players: Vec<P>,
    pub threads: Pool,
    deals: Option<u64>,
    seed: u64,
    engine: Engine,
}

impl EffortOptions {
    /// Validates the arguments, looks up the strategies and starts the threads.
    pub fn work<T: TableArgs>(&self, context: &mut Context) -> Result<Resources<T::Player>> {
        require!(
            self.games <= Some(MAX_DEALS),
            "{--games} is at most 100 million here, since more deals would change no advice"
        );

        Ok(Resources {
            players: context.players::<T>(&self.strategy, &self.bots)?,
            threads: Pool::new(self.threads)?.watched(&context.watch),
            deals: self.games,
            seed: self.seed.unwrap_or_else(fresh_seed),
            engine: self.engine.unwrap_or_default(),
        })
    }
}

impl<P> Resources<P> {
    pub fn budget(&self) -> SearchBudget<'_> {
        let budget = SearchBudget::new(self.seed, self.deals, &self.threads);
        SearchBudget { engine: self.engine, ..budget }
    }
}

/// The fields that describe a game as one seat saw it, which `advise` and `review` share.
#[derive(Debug, Args)]
struct PositionArgs<T: TableArgs> {
    /// All the pieces that you had, with any that you drew last, in their order
    #[arg(long, value_name = "PIECES")]
    hand: Option<String>,
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Your place, where 1 opened or led. With a log, the one seat to judge [default: all]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    seat: Option<Seat>,
    /// The score of the match, your side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    score: Option<Score>,
    #[command(flatten)]
    partner: T::Partner,
    #[command(flatten)]
    table: T,
    #[command(flatten)]
    effort: EffortOptions,
}

impl PositionArgs<DominoTable> {
    /// The game that the arguments describe, in which the user was dealt the tiles in `hand`.
    fn typed(&self, hand: &str) -> Result<domino::TypedGame> {
        let mut rules = self.table.only(self.score, &[])?;
        // Only a match's first game must open with the highest double.
        if !self.table.options.0.has("opening") && self.score > Some([0, 0]) {
            rules.opening = Opening::Any;
        }
        let hand = tiles_in_order(hand).map_err(|cause| invalid_value("hand", hand, cause))?;
        let moves = self.moves.clone().unwrap_or_default();
        Ok(domino::TypedGame { rules, hand, moves, seat: self.seat, line: None })
    }
}

impl LineArgs {
    /// The table as it lies, if the arguments give it.
    pub fn typed(&self) -> Result<Option<domino::TypedLine>> {
        let LineArgs { line, held, lacks } = self;
        let Some(line) = line else {
            require!(held.is_none(), "{--held} needs {--line}");
            require!(lacks.is_empty(), "{--lacks} needs {--line}");
            return Ok(None);
        };
        require!(
            !typed_moves(line).any(|it| matches!(it, Ok(TypedMove::Pass | TypedMove::Draw))),
            "{--line} takes only the tiles on the table; give passes as {--lacks}, or all that happened as {--moves}"
        );
        let tiles = match line.trim() {
            "" => Vec::new(),
            _ => tiles_in_order(line).map_err(|cause| invalid_value("line", line, cause))?,
        };
        let held = held.clone().map(|held| held.0);
        Ok(Some(domino::TypedLine { tiles, held, lacks: lacks.clone() }))
    }
}

impl PositionArgs<TrucoTable> {
    /// The hand of truco that the arguments describe, in which the user was dealt `cards`.
    fn typed(&self, cards: &str) -> Result<truco::TypedHand> {
        let PositionArgs { table, partner, .. } = self;
        let known = |text: &String| {
            table.reader()?.partner(text).map_err(|it| invalid_value("partner", text, it))
        };
        Ok(truco::TypedHand {
            rules: table.only(self.score, &[])?,
            hand: table.cards("hand", cards)?,
            partner: partner.cards.as_ref().map(known).transpose()?,
            moves: self.moves.clone().unwrap_or_default(),
            seat: self.seat,
        })
    }

    /// A warning, if the user may have written the cards with English suit letters, though they are
    /// read as Portuguese.
    fn suits_note(&self) -> Option<String> {
        self.table.suits_note(self.hand.iter().chain(&self.moves).chain(&self.partner.cards))
    }
}

/// The `advise` command.
#[derive(Debug, Args)]
#[command(next_help_heading = "Position", mut_arg("hand", |hand| hand.required(true)))]
pub(crate) struct Advise<T: TableArgs> {
    #[command(flatten)]
    position: PositionArgs<T>,
    #[command(flatten)]
    line: T::Line,
}

impl Question for Advise<DominoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let typed = self.position.typed(self.position.hand.as_deref().unwrap_or_default())?;
        let typed = domino::TypedGame { line: self.line.typed()?, ..typed };
        let work = self.position.effort.work::<DominoTable>(context)?;
        domino::advise(&typed, &work.players, &work.budget()).map(Box::new).map(Answer::Advice)
    }
}

impl Question for Advise<TrucoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let typed = self.position.typed(self.position.hand.as_deref().unwrap_or_default())?;
        let work = self.position.effort.work::<TrucoTable>(context)?;
        let advice = truco::advise(&typed, &work.players, &work.budget())?;
        context.notes(self.position.suits_note());
        Ok(Answer::Advice(Box::new(advice)))
    }
}

/// The steps of progress for one reviewed hand. Each byte read from a log is one step.
const STEPS_PER_HAND: u64 = 1 << 20;

/// The `review` command.
#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct Review<T: TableArgs> {
    /// CSV in the columns of --log, in place of --hand and --moves; '-' is standard input
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs<T>,
}

type LoggedGame<T> = <<T as TableArgs>::Referee as Referee>::Played;

impl Question for Review<DominoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        use simstats_analysis::advice::domino::{DominoAnalyst, logged, played};
        let Some((hand, seat)) = self.hand_and_seat()? else {
            let review = self.of_logs::<DominoAnalyst>(context, Noun::GAME, logged, |_| [0; 3]);
            return review.map(Answer::Review);
        };
        let transcript = played(&self.position.typed(hand)?, seat)?;
        self.of_transcript::<DominoAnalyst>(context, Noun::GAME, transcript).map(Answer::Review)
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.logs)
    }
}

impl Question for Review<TrucoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        use simstats_analysis::advice::truco::{TrucoAnalyst, logged, played, solve_key};
        let mut review = match self.hand_and_seat()? {
            Some((hand, seat)) => {
                let transcript = played(&self.position.typed(hand)?, seat)?;
                context.notes(self.position.suits_note());
                self.of_transcript::<TrucoAnalyst>(context, Noun::HAND, transcript)?
            }
            None if self.position.partner.cards.is_some() => return Err(belongs_to_log("partner")),
            None => self.of_logs::<TrucoAnalyst>(context, Noun::HAND, logged, solve_key)?,
        };
        let suits = self.position.table.only(None, &[])?.suits;
        review.hands.iter_mut().for_each(|hand| hand.respell(|word| suits.respelled(word)));
        Ok(Answer::Review(review))
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.logs)
    }
}

impl<T: TableArgs> Review<T> {
    /// The `--hand` and `--seat` of a game given by `--moves`, or `None` if logs are to be reviewed
    /// instead.
    fn hand_and_seat(&self) -> Result<Option<(&str, Seat)>> {
        let PositionArgs { hand, moves, seat, score, .. } = &self.position;
        if !self.logs.is_empty() {
            let given =
                [("hand", hand.is_some()), ("moves", moves.is_some()), ("score", score.is_some())];
            let refused = given.into_iter().find(|(_, is_given)| *is_given);
            return refused.map_or(Ok(None), |(name, _)| Err(belongs_to_log(name)));
        }
        require!(
            moves.is_some(),
            "give a game's {--moves}, with your {--hand} and {--seat}, or name a log"
        );
        let seat =
            seat.ok_or_else(|| invalid!("give your {--seat}; seat 1 is whoever opened or led"))?;
        // If the user has played all their pieces, `--moves` shows them, so `--hand` is optional.
        let hand = hand.as_deref().filter(|hand| !hand.trim().is_empty()).unwrap_or("any");
        Ok(Some((hand, seat)))
    }

    /// Reviews one game given by `--moves`. The tuple has the review's title, whether the game is
    /// part of a match, and the game's moves.
    fn of_transcript<A: Analyst<Player = T::Player>>(
        &self,
        context: &mut Context,
        unit: Noun,
        (title, is_match, transcript): (String, bool, Transcript<A::Observed>),
    ) -> Result<review::Review> {
        let work = self.position.effort.work::<T>(context)?;
        let (players, budget) = (&work.players, work.budget());
        let mut reviewer = Reviewer::<A> { players, budget, is_detailed: true, analyst: None };
        let (seed, hands) = (budget.seed, vec![reviewer.review(transcript)?]);
        Ok(review::Review { title, seed, unit, is_match, is_detailed: true, hands, unreviewed: 0 })
    }

    /// Reviews every legal game in the logs. Hands with the same `solve_key` (at truco, the score
    /// and the vira's rank) are reviewed one after another, so that the solver runs once for them
    /// all.
    fn of_logs<A: Analyst<Player = T::Player>>(
        &self,
        context: &mut Context,
        unit: Noun,
        transcript: fn(&LoggedGame<T>, Option<Seat>) -> Transcript<A::Observed>,
        solve_key: fn(&LoggedGame<T>) -> [u32; 3],
    ) -> Result<review::Review> {
        let PositionArgs { seat, table, effort, .. } = &self.position;
        let mut work = effort.work::<T>(context)?;
        let mut checker = Checker::keeping(table.referee()?, T::OTHER);
        read_each(&self.logs, context, &mut |_, log| T::Referee::read(&mut checker, log))?;
        let LegalGames { referee, hands, notes } = checker.legal_games()?;
        seat_at_table(seat.map_or(1, Seat::number), referee.players())?;
        context.notes(notes);

        let watch = &context.watch;
        let games = hands.iter().filter(|(origin, _)| matches!(origin.number, None | Some(1)));
        let is_detailed = games.count() == 1;
        watch.expect_steps(STEPS_PER_HAND * hands.len() as u64);
        work.threads.watch = watch.without_progress();
        let (players, budget) = (&work.players, work.budget());
        let mut reviewer = Reviewer::<A> { players, budget, is_detailed, analyst: None };
        let mut hands = Vec::from_iter(hands.into_iter().enumerate());
        hands.sort_by_key(|(_, (_, played))| solve_key(played));
        let in_log = hands.len();
        let mut reviewed = BTreeMap::new();
        (context.defer_stop)();
        for (place, (origin, played)) in hands {
            let mut hand = match reviewer.review(transcript(&played, *seat)) {
                Err(_) if watch.ensure_running().is_err() && !reviewed.is_empty() => break,
                hand => hand?,
            };
            hand.origin = origin;
            reviewed.insert(place, hand);
            watch.advance(STEPS_PER_HAND);
        }
        let hands = Vec::from_iter(reviewed.into_values());
        let (title, is_match) = (referee.title(), referee.is_match());
        let (seed, unreviewed) = (budget.seed, in_log - hands.len());
        Ok(review::Review { title, seed, unit, is_match, is_detailed, hands, unreviewed })
    }
}

/// The error for the argument `name`, which cannot be given together with a log.
fn belongs_to_log(name: &str) -> Error {
    invalid!(name; "a log has its own pieces, moves and scores, so leave {field} out", field = Field(name))
}

/// The `solve` command.
#[derive(Debug, Args)]
pub(crate) struct Solve {
    /// The score, yours first
    #[arg(long, value_name = "11x8", value_parser = values::score)]
    score: Option<Score>,
    /// 1 if you lead, 2 if you play last [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    seat: Option<Seat>,
    /// Your three cards, as in "4p 7c Ae". Paulista needs --vira with them
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// Solve a hand with raises until its bounds are this close [default: 0.001]
    #[arg(long, value_name = "G", value_parser = values::gap)]
    gap: Option<f64>,
    /// Solve the later scores too, instead of taking the values that come with simstats. From 0x0 it takes minutes
    #[arg(long)]
    afresh: bool,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    table: TrucoTable,
}

impl Question for Solve {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let mut rules = self.table.only(self.score, &[])?;
        rules.is_match |= self.score.is_some();
        let hand = self.hand.as_ref().map(|text| self.table.cards("hand", text)).transpose()?;
        let threads = Pool::new(self.threads)?.watched(&context.watch);
        let problem =
            Problem { rules, seat: self.seat, hand, gap: self.gap, is_afresh: self.afresh };
        let solution = solve(&problem, &threads)?;
        context.notes(self.table.suits_note(&self.hand));
        Ok(Answer::Solution(solution))
    }
}
