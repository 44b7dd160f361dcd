//! The commands that work out good play: `advise`, `review` and `solve`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use crate::advice::review::Reviewer;
use crate::advice::transcript::Transcript;
use crate::advice::{Analyst, review};
use crate::check::{Checker, LegalGames, Referee};
use crate::domino::analysis::advice as domino;
use crate::game::{Score, seat_at_table};
use crate::language::Field;
use crate::questions::bots::BotOptions;
use crate::questions::read::read_logs;
use crate::questions::{
    Answer, Context, DominoTable, Question, TableArgs, TrucoTable, fresh_seed, values,
};
use crate::runner::pool::Pool;
use crate::search::SearchBudget;
use crate::text::Noun;
use crate::truco::analysis::advice as truco;
use crate::truco::analysis::solve::{Problem, solve};
use crate::{Engine, Error, Seat, invalid, require};

const MOST_DEALS: u64 = 100_000_000;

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
pub(crate) struct Work<P> {
    /// Empty, unless the question names them.
    pub players: Vec<P>,
    pub threads: Pool,
    deals: Option<u64>,
    seed: u64,
    engine: Engine,
}

impl EffortOptions {
    pub fn work<T: TableArgs>(&self, context: &mut Context) -> Result<Work<T::Player>, Error> {
        require!(
            self.games <= Some(MOST_DEALS),
            "{--games} is at most 100 million here, since more deals would change no advice"
        );

        Ok(Work {
            players: context.players::<T>(&self.strategy, &self.bots)?,
            threads: Pool::new(self.threads)?.watched(&context.watch),
            deals: self.games,
            seed: self.seed.unwrap_or_else(fresh_seed),
            engine: self.engine.unwrap_or_default(),
        })
    }
}

impl<P> Work<P> {
    pub fn effort(&self) -> SearchBudget<'_> {
        let budget = SearchBudget::new(self.seed, self.deals, &self.threads);
        SearchBudget { engine: self.engine, ..budget }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct Advise<T: TableArgs> {
    #[arg(long, value_name = "PIECES", required = true)]
    hand: Option<String>,
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
    /// Your place, where 1 opens or leads. Only the decision at the brink needs it [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    seat: Option<Seat>,
    /// The score of the match, your side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    score: Option<Score>,
    #[command(flatten)]
    table: T,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Debug, Args)]
pub(crate) struct AdviseTruco {
    #[command(flatten)]
    advise: Advise<TrucoTable>,
    /// In pairs at the brink, your partner's cards
    #[arg(long, value_name = "CARDS", help_heading = "Position")]
    partner: Option<String>,
}

impl Question for Advise<DominoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        let hand = self.hand.as_deref().unwrap_or_default();
        let typed = self.table.typed(hand, &self.moves, self.seat, self.score)?;
        let work = self.effort.work::<DominoTable>(context)?;
        domino::advise(&typed, &work.players, &work.effort()).map(Answer::Advice)
    }
}

impl Question for AdviseTruco {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        let Advise { table, hand, moves, seat, score, effort } = &self.advise;
        let own = hand.as_deref().unwrap_or_default();
        let typed = table.typed(own, moves, self.partner.as_deref(), *seat, *score)?;
        let work = effort.work::<TrucoTable>(context)?;
        let advice = truco::advise(&typed, &work.players, &work.effort())?;
        context.notes(table.doubt(hand.iter().chain([moves]).chain(&self.partner)));
        Ok(Answer::Advice(advice))
    }
}

/// The steps of progress for reviewing one hand. Reading a byte of the log is one step.
const STEPS_OF_A_HAND: u64 = 1 << 20;

#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct Review<T: TableArgs> {
    /// CSV in the columns of --log, in place of --hand and --moves; '-' is standard input
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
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
    table: T,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Debug, Args)]
pub(crate) struct ReviewTruco {
    #[command(flatten)]
    review: Review<TrucoTable>,
    /// In pairs at the brink, your partner's cards
    #[arg(long, value_name = "CARDS", help_heading = "Game")]
    partner: Option<String>,
}

type Played<T> = <<T as TableArgs>::Referee as Referee>::Played;

impl Question for Review<DominoTable> {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        use domino::{DominoAnalyst, logged, played};
        Ok(Answer::Review(match self.typed()? {
            Some((hand, moves, seat)) => {
                let typed = self.table.typed(hand, moves, Some(seat), self.score)?;
                let (title, transcript) = played(&typed, seat)?;
                let transcript = (title, typed.rules.scoring.is_some(), transcript);
                self.of_transcript::<DominoAnalyst>(context, Noun::Game, transcript)?
            }
            None => self.of_logs::<DominoAnalyst>(context, Noun::Game, logged, |_| [0; 3])?,
        }))
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.logs)
    }
}

impl Question for ReviewTruco {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        use truco::{TrucoAnalyst, logged, occasion, played};
        let ReviewTruco { review: review @ Review { table, score, .. }, partner } = self;
        let mut judged = match review.typed()? {
            Some((hand, moves, seat)) => {
                let typed = table.typed(hand, moves, partner.as_deref(), Some(seat), *score)?;
                let transcript = played(&typed, seat)?;
                context.notes(table.doubt(review.hand.iter().chain(&review.moves).chain(partner)));
                review.of_transcript::<TrucoAnalyst>(context, Noun::Hand, transcript)?
            }
            None if partner.is_some() => return Err(belongs_to_log("partner")),
            None => review.of_logs::<TrucoAnalyst>(context, Noun::Hand, logged, occasion)?,
        };
        let suits = table.only(None)?.suits;
        judged.hands.iter_mut().for_each(|hand| hand.respell(|word| suits.respelled(word)));
        Ok(Answer::Review(judged))
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.review.logs)
    }
}

impl<T: TableArgs> Review<T> {
    /// The hand, the moves and the seat, unless logs are named.
    fn typed(&self) -> Result<Option<(&str, &str, Seat)>, Error> {
        if !self.logs.is_empty() {
            let given = [
                ("hand", self.hand.is_some()),
                ("moves", self.moves.is_some()),
                ("score", self.score.is_some()),
            ];
            let refused = given.into_iter().find(|(_, is_given)| *is_given);
            return refused.map_or(Ok(None), |(name, _)| Err(belongs_to_log(name)));
        }
        let moves = self.moves.as_deref().ok_or_else(|| {
            invalid!("give a game's {--moves}, with your {--hand} and {--seat}, or name a log")
        })?;
        let no_seat = || invalid!("give your {--seat}; seat 1 is whoever opened or led");
        let seat = self.seat.ok_or_else(no_seat)?;
        // A seat that has played all its pieces need name none.
        let hand = self.hand.as_deref().filter(|hand| !hand.trim().is_empty()).unwrap_or("any");
        Ok(Some((hand, moves, seat)))
    }

    /// The transcript comes with the title of its table, and whether it is part of a match.
    fn of_transcript<A: Analyst<Player = T::Player>>(
        &self,
        context: &mut Context,
        unit: Noun,
        (title, is_match, transcript): (String, bool, Transcript<A::Observed>),
    ) -> Result<review::Review, Error> {
        let work = self.effort.work::<T>(context)?;
        let budget = work.effort();
        let mut reviewer =
            Reviewer::<A> { players: &work.players, budget, is_told: true, analyst: None };
        let (seed, hands) = (budget.seed, vec![reviewer.review(transcript)?]);
        Ok(review::Review { title, seed, unit, is_match, is_told: true, hands, unreviewed: 0 })
    }

    /// Hands with the same `occasion` are taken together, so that what was solved for one serves all.
    fn of_logs<A: Analyst<Player = T::Player>>(
        &self,
        context: &mut Context,
        unit: Noun,
        transcript: fn(&Played<T>, Option<Seat>) -> Transcript<A::Observed>,
        occasion: fn(&Played<T>) -> [u32; 3],
    ) -> Result<review::Review, Error> {
        let mut work = self.effort.work::<T>(context)?;
        let mut checker = Checker::keeping(self.table.referee()?, T::OTHER);
        read_logs(&self.logs, &mut checker, context)?;
        let LegalGames { referee, hands, notes } = checker.legal_games()?;
        seat_at_table(self.seat.map_or(1, Seat::number), referee.players())?;
        context.notes(notes);

        let watch = &context.watch;
        let games = hands.iter().filter(|hand| hand.hand_number.is_none_or(|number| number == 1));
        let is_told = games.count() == 1;
        watch.expect_steps(STEPS_OF_A_HAND * hands.len() as u64);
        work.threads.watch = watch.without_progress();
        let budget = work.effort();
        let mut reviewer = Reviewer::<A> { players: &work.players, budget, is_told, analyst: None };
        let mut hands = Vec::from_iter(hands.into_iter().enumerate());
        hands.sort_by_key(|(_, hand)| occasion(&hand.played));
        let in_log = hands.len();
        let mut reviewed = BTreeMap::new();
        (context.defer_stop)();
        for (place, logged) in hands {
            let mut hand = match reviewer.review(transcript(&logged.played, self.seat)) {
                Err(_) if watch.go_on().is_err() && !reviewed.is_empty() => break,
                hand => hand?,
            };
            hand.game = logged.game;
            hand.hand_number = logged.hand_number;
            hand.strategies = logged.strategies;
            reviewed.insert(place, hand);
            watch.advance(STEPS_OF_A_HAND);
        }
        let hands = Vec::from_iter(reviewed.into_values());
        let (title, is_match) = (referee.title(), referee.is_match());
        let (seed, unreviewed) = (budget.seed, in_log - hands.len());
        Ok(review::Review { title, seed, unit, is_match, is_told, hands, unreviewed })
    }
}

fn belongs_to_log(name: &str) -> Error {
    invalid!(name; "a log has its own pieces, moves and scores, so leave {field} out", field = Field(name))
}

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
    fn answer(&self, context: &mut Context) -> Result<Answer, Error> {
        let mut rules = self.table.only(self.score)?;
        rules.is_match |= self.score.is_some();
        let hand = self.hand.as_ref().map(|text| self.table.cards("hand", text)).transpose()?;
        let threads = Pool::new(self.threads)?.watched(&context.watch);
        let problem =
            Problem { rules, seat: self.seat, hand, gap: self.gap, is_afresh: self.afresh };
        let solution = solve(&problem, &threads)?;
        context.notes(self.table.doubt(&self.hand));
        Ok(Answer::Solution(solution))
    }
}
