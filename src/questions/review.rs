//! `review`: judges each choice of a game that was played, or of a log of many.

use std::path::PathBuf;

use clap::Args;

use super::check::read_logs;
use super::domino_table::DominoTable;
use super::edge::Edge;
use super::effort::EffortOptions;
use super::table::Table;
use super::truco_table::TrucoTable;
use super::values;
use crate::advice::analyst::Analyst;
use crate::advice::review::{
    Reviewer, Story, {self},
};
use crate::check::{Checker, LegalGames, Referee};
use crate::domino::analysis::advice as domino;
use crate::error::invalid;
use crate::game::matches::Score;
use crate::game::seat::seat_at_table;
use crate::language::{Field, tr};
use crate::text::Noun;
use crate::truco::analysis::advice as truco;
use crate::{Error, Seat};

/// A hand counts for far more of the progress than the bytes that it was read from.
const STEPS_OF_A_HAND: u64 = 1 << 20;

#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct Review<T: Table> {
    /// CSV in the columns of --log, in place of --hand and --moves; '-' is standard input
    #[arg(value_name = "LOG")]
    pub logs: Vec<PathBuf>,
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
    pub effort: EffortOptions,
}

#[derive(Debug, Args)]
pub(crate) struct ReviewTruco {
    #[command(flatten)]
    pub review: Review<TrucoTable>,
    /// In pairs at the brink, your partner's cards
    #[arg(long, value_name = "CARDS", help_heading = "Game")]
    partner: Option<String>,
}

type Played<T> = <<T as Table>::Referee as Referee>::Played;

impl Review<DominoTable> {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<review::Review, Error> {
        let Some((hand, moves, seat)) = self.typed()? else {
            return self.of_logs::<domino::DominoAnalyst>(
                edge,
                Noun::Game,
                domino::logged_story,
                |_| [0; 3],
            );
        };
        let account = self.table.account(hand, moves, Some(seat), self.score)?;
        let (title, story) = domino::typed_story(&account, seat)?;
        self.of_story::<domino::DominoAnalyst>(
            edge,
            Noun::Game,
            (title, account.rules.scoring.is_some(), story),
        )
    }
}

impl ReviewTruco {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<review::Review, Error> {
        let mut review = self.judged(edge)?;
        let suits = self.review.table.only(None)?.suits;
        review.hands.iter_mut().for_each(|hand| hand.respell(|word| suits.respelled(word)));
        Ok(review)
    }

    fn judged(&self, edge: &mut impl Edge) -> Result<review::Review, Error> {
        let review = &self.review;
        let Some((hand, moves, seat)) = review.typed()? else {
            if self.partner.is_some() {
                return Err(belongs_to_log("partner"));
            }
            return review.of_logs::<truco::TrucoAnalyst>(
                edge,
                Noun::Hand,
                truco::logged_story,
                truco::occasion,
            );
        };
        let account =
            review.table.account(hand, moves, self.partner.as_deref(), Some(seat), review.score)?;
        let story = truco::typed_story(&account, seat)?;
        let texts = [&review.hand, &review.moves, &self.partner];
        review
            .table
            .doubt(texts.into_iter().flatten())
            .into_iter()
            .for_each(|note| edge.note(note));
        review.of_story::<truco::TrucoAnalyst>(edge, Noun::Hand, story)
    }
}

impl<T: Table> Review<T> {
    /// The hand, the moves and the seat, unless logs are named.
    fn typed(&self) -> Result<Option<(&str, &str, Seat)>, Error> {
        if !self.logs.is_empty() {
            let given = [
                ("hand", self.hand.is_some()),
                ("moves", self.moves.is_some()),
                ("score", self.score.is_some()),
            ];
            return match given.into_iter().find(|(_, is_given)| *is_given) {
                Some((name, _)) => Err(belongs_to_log(name)),
                None => Ok(None),
            };
        }
        let moves = self.moves.as_deref().ok_or_else(|| {
            invalid!("give a game's {--moves}, with your {--hand} and {--seat}, or name a log")
        })?;
        let seat = self
            .seat
            .ok_or_else(|| invalid!("give your {--seat}; seat 1 is whoever opened or led"))?;
        // A seat that has played all its pieces need name none.
        let hand = self.hand.as_deref().filter(|hand| !hand.trim().is_empty()).unwrap_or("any");
        Ok(Some((hand, moves, seat)))
    }

    /// The story comes with the title of its table, and whether it is part of a match.
    fn of_story<A: Analyst<Player = T::Player>>(
        &self,
        edge: &mut impl Edge,
        unit: Noun,
        (title, is_match, story): (String, bool, Story<A::Observed>),
    ) -> Result<review::Review, Error> {
        let work = self.effort.work::<T>(edge)?;
        let effort = work.effort();
        let hand =
            Reviewer::<A> { players: &work.players, budget: effort, is_told: true, analyst: None }
                .review(story)?;
        Ok(review::Review {
            title,
            seed: effort.seed,
            unit,
            is_match,
            is_told: true,
            hands: vec![hand],
            unreviewed: 0,
        })
    }

    /// Hands with the same `occasion` are taken together, so that what was solved for one serves all.
    fn of_logs<A: Analyst<Player = T::Player>>(
        &self,
        edge: &mut impl Edge,
        unit: Noun,
        story: fn(&Played<T>, Option<Seat>) -> Story<A::Observed>,
        occasion: fn(&Played<T>) -> [u32; 3],
    ) -> Result<review::Review, Error> {
        let mut work = self.effort.work::<T>(edge)?;
        let mut checker = Checker::keeping(self.table.referee()?, T::OTHER);
        read_logs(&self.logs, &mut checker, edge)?;
        let LegalGames { referee, hands, notes } = checker.legal_games()?;
        seat_at_table(self.seat.map_or(1, Seat::number), referee.players())?;
        notes.into_iter().for_each(|note| edge.note(note));

        let watch = edge.watch();
        let is_told =
            hands.iter().filter(|hand| hand.hand_number.is_none_or(|number| number == 1)).count()
                == 1;
        watch.expect_steps(STEPS_OF_A_HAND * hands.len() as u64);
        work.threads.watch = watch.without_progress();
        let effort = work.effort();
        let mut reviewer =
            Reviewer::<A> { players: &work.players, budget: effort, is_told, analyst: None };
        let mut hands = Vec::from_iter(hands.into_iter().enumerate());
        hands.sort_by_key(|(_, hand)| occasion(&hand.played));
        let in_log = hands.len();
        let mut reviewed = Vec::new();
        edge.expect_partial_answer();
        for (place, logged) in hands {
            let mut hand = match reviewer.review(story(&logged.played, self.seat)) {
                Err(_) if watch.go_on().is_err() && !reviewed.is_empty() => break,
                hand => hand?,
            };
            hand.game = logged.game;
            hand.hand_number = logged.hand_number;
            hand.strategies = logged.strategies;
            reviewed.push((place, hand));
            watch.advance(STEPS_OF_A_HAND);
        }
        reviewed.sort_by_key(|(place, _)| *place);
        let hands = Vec::from_iter(reviewed.into_iter().map(|(_, hand)| hand));
        Ok(review::Review {
            title: referee.title(),
            seed: effort.seed,
            unit,
            is_match: referee.is_match(),
            is_told,
            unreviewed: in_log - hands.len(),
            hands,
        })
    }
}

fn belongs_to_log(name: &str) -> Error {
    let field = Field(name);
    Error::about(field.0, tr!("a log has its own pieces, moves and scores, so leave {field} out"))
}
