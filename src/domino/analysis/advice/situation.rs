//! Reads a game so far, and refuses one that cannot have happened.

use crate::advice::impossible;
use crate::domino::rules::{
    Action, Guess, Hand, Hands, HiddenTiles, History, Move, Opening, Pile, PlayError, Position,
    Rules, Slots, State, Terms, Tile, Turn, TypedMove, View, typed_moves,
};
use crate::error::require;
use crate::game::matches::Score;
use crate::game::refusal::Refusal;
use crate::language::{tr, translated};
use crate::text::{Noun, list};
use crate::{Error, Seat};

pub(crate) struct Question {
    /// Its score has the asker's side first.
    pub rules: Rules,
    pub hand: Hand,
    pub moves: String,
    pub seat: Option<Seat>,
}

/// All that the asker knows. Seat 1 opened.
pub(super) struct Situation {
    /// As a table would have them, with seat 1's side first in the score.
    pub rules: Rules,
    terms: Terms,
    history: History,
    pub ends: Option<[u8; 2]>,
    pub to_play: Seat,
    /// The asker, and its tiles.
    pub seat: Seat,
    pub hand: Hand,
    /// The tiles drawn on the turn under way.
    drawn: u8,
}

impl Situation {
    /// For the seat that is to play.
    pub fn new(question: &Question) -> Result<Situation, Error> {
        Situation::seen_by(question, None)
    }

    pub fn seen_by(question: &Question, asker: Option<Seat>) -> Result<Situation, Error> {
        let mut situation = Situation::followed(question, asker)?;
        situation.take_hand(question.hand)?;
        Ok(situation)
    }

    /// With the moves, but no hand yet.
    pub fn followed(question: &Question, asker: Option<Seat>) -> Result<Situation, Error> {
        let mut rules = question.rules.clone();
        let history = History { opening: rules.opening, turns: Default::default() };
        // Only a match's first game is sure to open with the highest double.
        rules.opening =
            if rules.scoring.is_some() { Opening::HighestDouble } else { rules.opening };
        rules.check()?;
        let (terms, seat, hand) = (rules.terms(), Seat::FIRST, Hand::default());
        let mut situation =
            Situation { rules, terms, history, ends: None, to_play: seat, seat, hand, drawn: 0 };
        for (number, typed) in (1..).zip(typed_moves(&question.moves)) {
            let typed = typed.map_err(|cause| {
                Error::Invalid(tr!("move {number} of {--moves}: {cause}", number, cause))
            })?;
            situation.follow(typed).map_err(|cause| impossible(number, cause))?;
        }
        let asker = asker.unwrap_or(situation.to_play);
        if asker.index() >= terms.players {
            return Err(Refusal::NoSuchSeat { seat: asker.number(), players: terms.players }.into());
        }
        situation.seat = asker;
        if let Some(seat) = question.seat {
            require!(
                seat == asker,
                "after these {--moves} it is the turn of seat {asker}, not of {--seat} {seat}; seat 1 is whoever opened, and every pass counts",
                asker,
                seat
            );
        }
        if let Some(score) = situation.rules.score.as_mut().filter(|_| asker.side() == 1) {
            score.reverse();
        }
        Ok(situation)
    }

    pub fn view(&self) -> View<'_> {
        let Situation { ref terms, ref history, ends, to_play, seat, hand, drawn, .. } = *self;
        View { terms, score: self.score(), history, ends, seat, hand, drawing: (to_play, drawn) }
    }

    pub fn score(&self) -> Score {
        self.rules.first_score()
    }

    /// The game as it would stand with these hands.
    pub fn state(&self, hands: Hands) -> State {
        let state = State::new(self.terms.players, hands, self.ends, self.to_play);
        state.drawing(self.terms.draw, self.view().left_to_draw() as u8).resumed(self.drawn)
    }

    pub fn position(&self, guess: &Guess) -> Position {
        // The tiles drawn so far only keep the others in their places.
        let gone = usize::from(self.terms.stock) - guess.stock.len();
        let pile: Pile =
            std::iter::repeat_n(Tile::at(0), gone).chain(guess.stock.iter().copied()).collect();
        Position::resume(
            self.terms,
            self.score(),
            self.state(guess.hands),
            pile,
            self.history.clone(),
        )
    }

    pub fn options(&self) -> Vec<Action> {
        let mut hands = [Hand::ALL.minus(self.hand); 4];
        hands[self.seat.index()] = self.hand;
        let state = self.state(hands);
        Position::resume(self.terms, self.score(), state, Pile::new(), self.history.clone())
            .actions()
    }

    /// Refuses the first move after which no deal is left.
    pub fn guesses(&self) -> Result<HiddenTiles, Error> {
        let view = self.view();
        let up_to = |turns: usize| {
            HiddenTiles::new(&view, &view.turns()[..turns], self.rules.redeal, |_, _| 1.0)
        };
        up_to(view.turns().len()).ok_or_else(|| {
            let failed = (1..=view.turns().len()).find(|&turns| up_to(turns).is_none());
            match failed {
                Some(1) | None => Error::Invalid(tr!("no deal fits this opening, since somebody must have held a better tile to open with; if any tile may open, add {--opening any}")),
                Some(turns) => impossible(self.move_number(turns - 1), translated("with your hand and the passes so far, too few tiles are left for the other hands")),
            }
        })
    }

    fn follow(&mut self, typed: TypedMove) -> Result<(), String> {
        let (seat, ends) = (self.to_play, self.ends);
        let must_draw = self.state(Hands::default()).draws_if_stuck();
        let laid = match typed {
            TypedMove::Draw | TypedMove::Pass if ends.is_none() => {
                return Err(PlayError::MustOpen.to_string());
            }
            TypedMove::Draw if self.terms.draw.is_none() => {
                return Err(tr!("nobody draws at this table; add {--draw}"));
            }
            TypedMove::Draw if !must_draw => return Err(PlayError::MustPass.to_string()),
            TypedMove::Pass if must_draw => return Err(PlayError::MustDraw.to_string()),
            TypedMove::Draw => {
                self.drawn += 1;
                return Ok(());
            }
            TypedMove::Pass => None,
            TypedMove::Lay { tile, first } => Some(self.fitted(tile, first)?),
        };
        self.history.turns.push(Turn { seat, ends, laid, drawn: self.drawn });
        self.ends = laid.map(|laid| laid.ends_after(ends)).or(ends);
        (self.to_play, self.drawn) = (seat.next(self.terms.players), 0);

        let view = self.view();
        if let (Err(_), Some(laid)) =
            (Slots::after(&view, view.turns(), seat, self.rules.redeal), laid)
        {
            return Err(tr!(
                "seat {seat} lays {tile}, but {reason}",
                tile = laid.tile,
                reason = self.why_not_held(seat, laid.tile),
                seat
            ));
        }
        if view.tiles_held(seat) == 0 {
            return Err(tr!("seat {seat} lays its last tile, so the game is already over", seat));
        }
        let passes =
            view.turns().iter().rev().take_while(|turn| turn.laid.is_none() && turn.drawn == 0);
        if passes.count() == self.terms.players {
            return Err(tr!("everybody has passed, so the game is already over"));
        }
        Ok(())
    }

    fn fitted(&self, tile: Tile, first: u8) -> Result<Move, String> {
        if let Some(earlier) = self.turn_that_laid(tile) {
            return Err(tr!(
                "{tile} was already laid at move {number}",
                number = self.move_number(earlier),
                tile
            ));
        }
        let laid = Move::typed(tile, first, self.ends);
        laid.ok_or_else(|| {
            tr!(
                "{tile} does not fit the ends, {ends}",
                ends = list(self.ends.into_iter().flatten(), "and"),
                tile
            )
        })
    }

    fn take_hand(&mut self, typed: Hand) -> Result<(), Error> {
        let (seat, turns) = (self.seat, &self.history.turns);
        let mut hand = typed;
        for tile in typed.iter() {
            let Some(index) = self.turn_that_laid(tile) else { continue };
            let cause = tr!(
                "seat {other} lays {tile}, but it is in your {--hand}, and you are seat {seat}",
                other = turns[index].seat,
                tile,
                seat
            );
            if turns[index].seat != seat {
                return Err(impossible(self.move_number(index), cause));
            }
            hand = hand.without(tile);
        }
        self.hand = hand;
        let view = self.view();
        require!(
            hand.len() == view.tiles_held(seat),
            "you are seat {seat} and must hold {needed} now, but {--hand} leaves you {held}; check it, {--moves} and {--hand-size}",
            needed = Noun::Tile.counted(view.tiles_held(seat) as u64),
            held = hand.len(),
            seat
        );
        let Ok(mut slots) = Slots::after(&view, view.turns(), seat, self.rules.redeal) else {
            return Ok(());
        };
        slots.draw(self.ends, if seat == self.to_play { self.drawn } else { 0 });
        match hand.iter().find(|&tile| !slots.take(tile)) {
            Some(tile) => Err(Error::Invalid(tr!(
                "you are seat {seat} and hold {tile}, but {reason}",
                reason = self.why_not_held(seat, tile),
                seat,
                tile
            ))),
            None => Ok(()),
        }
    }

    fn why_not_held(&self, seat: Seat, tile: Tile) -> String {
        let (turns, alone) = (&self.history.turns, Hand::default().with(tile));
        let under_way = Turn { seat: self.to_play, ends: self.ends, laid: None, drawn: self.drawn };
        let turns_so_far = turns.iter().copied().chain((self.drawn > 0).then_some(under_way));
        let was_stuck = |turn: &Turn| {
            let fits = turn.ends.is_some_and(|ends| !alone.fitting(ends).is_empty());
            turn.seat == seat && (turn.laid.is_none() || turn.drawn > 0) && fits
        };
        let opening = turns
            .first()
            .and_then(|turn| turn.laid)
            .filter(|_| self.history.opening == Opening::HighestDouble);
        if let Some((index, _)) =
            turns_so_far.enumerate().filter(|(_, turn)| was_stuck(turn)).last()
        {
            tr!(
                "that seat could not play at move {number}, where it fitted",
                number = self.moves_before(index) + 1
            )
        } else if let Some(first) = opening.filter(|first| !alone.outranking(first.tile).is_empty())
        {
            tr!(
                "it had the right to open at move 1, before {tile}; if any tile may open, add {--opening any}",
                tile = first.tile
            )
        } else {
            tr!("with so many doubles the tiles would have been dealt again")
        }
    }

    fn turn_that_laid(&self, tile: Tile) -> Option<usize> {
        self.history.turns.iter().position(|turn| turn.laid.is_some_and(|laid| laid.tile == tile))
    }

    /// The number of the move that ends a turn. Each draw is a move too.
    fn move_number(&self, turn: usize) -> usize {
        self.moves_before(turn + 1)
    }

    fn moves_before(&self, turn: usize) -> usize {
        self.history.turns[..turn].iter().map(|turn| 1 + usize::from(turn.drawn)).sum()
    }
}
