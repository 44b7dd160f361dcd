//! The cards and the betting together, with the hand's history, and with every step checked.

use std::fmt;

use super::action::{Action, PlayError};
use super::betting::{Betting, HandKind, Phase};
use super::state::State;
use super::whole_deal::whole_deal;
use crate::game::matches::{Score, first_dice};
use crate::truco::rules::board::Board;
use crate::truco::rules::deal::{Deal, Dealer};
use crate::truco::rules::ending::{Ending, Verdict};
use crate::truco::rules::history::{Bet, Call, History, Turn};
use crate::truco::rules::pieces::{Card, Hand};
use crate::truco::rules::table::Rules;
use crate::truco::rules::view::View;
use crate::{Error, Seat};

/// One hand, from the deal to the verdict. It knows every card; a seat knows only its [`View`].
///
/// ```
/// use simstats::truco::{Ending, Position, Rules};
///
/// let mut position = Position::deal(&Rules::new(2), 42, 1)?;
/// while let Some(&action) = position.actions().first() {
///     position.play(action)?;
/// }
/// assert_eq!(position.verdict().unwrap().ending(), Ending::TwoStraight);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    score: Score,
    state: State,
    betting: Betting,
    history: History,
}

impl Position {
    /// The start of a hand with this vira, which Mineiro lacks, and these whole hands, from seat 1,
    /// which leads. They must include any cards that the rules give. Under the rules of a match,
    /// this is its first hand, with betting.
    pub fn new(rules: &Rules, vira: Option<Card>, hands: &[Hand]) -> Result<Position, Error> {
        rules.check()?;
        Ok(Position::first_hand(rules, &whole_deal(rules, vira, hands)?))
    }

    /// The start of hand `number` of `seed`, counted from 1, as a [`Run`](crate::Run) deals it.
    /// Under the rules of a match, this is the first hand of that match.
    pub fn deal(rules: &Rules, seed: u64, number: u64) -> Result<Position, Error> {
        rules.check()?;
        let mut dice = first_dice(rules.is_match, seed, number)?;
        Ok(Position::first_hand(rules, &Dealer::new(rules).deal(&mut dice)))
    }

    /// Who must play, answer or decide next, or `None` when the hand is over.
    pub fn to_play(&self) -> Option<Seat> {
        self.betting.seat_to_act(&self.state.board)
    }

    /// All that this seat may do, with open and then covered cards first, in dealt order. There is always something,
    /// until the hand is over.
    pub fn actions(&self) -> Vec<Action> {
        let held = self.state.hand().iter().copied();
        let cards = held.clone().map(Action::Play).chain(held.map(Action::Cover));
        let calls =
            [Action::Accept, Action::Refuse, Action::PlayOn, Action::Concede, Action::Raise];
        cards.chain(calls).filter(|&action| self.check(action).is_ok()).collect()
    }

    /// Takes an action for the seat that must act. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        let seat = self.check(action)?;
        match action {
            Action::Play(card) => self.play_card(self.index_of(card)?),
            Action::Raise => self.raise(seat),
            Action::Accept => self.accept(seat),
            Action::Refuse => self.refuse(seat),
            Action::PlayOn => self.play_on(),
            Action::Concede => self.concede(seat),
            Action::Cover(card) => self.cover(Some(self.index_of(card)?)),
            Action::CoverUnseen => return Err(PlayError::CoverUnnamed),
        }
        Ok(())
    }

    /// The result, once the hand is over.
    #[inline]
    pub fn verdict(&self) -> Option<Verdict> {
        let board = &self.state.board;
        let decision = self.betting.decision().or_else(|| board.decision())?;
        Some(Verdict { decision, players: board.players, stake: self.betting.stake })
    }

    /// What `seat` knows, or `None` if the table has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_>> {
        let mut view = (seat.index() < self.state.board.players).then(|| self.seen_by(seat))?;
        if self.is_blind() {
            view.hand = Hand::default();
        }
        Some(view)
    }

    /// A single hand, or the first of a match.
    pub(crate) fn first_hand(rules: &Rules, deal: &Deal) -> Position {
        let score = rules.is_match.then(|| rules.first_score());
        Position::start(rules, deal, Seat::FIRST, score)
    }

    /// The seat that takes `action`, if it is legal.
    pub(crate) fn check(&self, action: Action) -> Result<Seat, PlayError> {
        let seat = self.to_play().ok_or(PlayError::GameOver)?;
        match (self.betting.phase, action) {
            (Phase::Deciding(_), Action::PlayOn | Action::Concede) => {}
            (Phase::Deciding(_), _) => return Err(PlayError::MustDecide),
            (_, Action::Raise) => self.betting.check_raise(seat)?,
            (Phase::Answering { .. }, Action::Accept | Action::Refuse) => {}
            (Phase::Answering { .. }, _) => return Err(PlayError::MustAnswer),
            (_, Action::Accept | Action::Refuse) => return Err(PlayError::NothingToAnswer),
            (_, Action::PlayOn | Action::Concede) => return Err(PlayError::NothingToDecide),
            (_, Action::Play(card)) => self.check_card(card)?,
            (_, Action::Cover(card)) => {
                self.check_cover()?;
                self.index_of(card)?;
            }
            (_, Action::CoverUnseen) => self.check_cover()?,
        }
        Ok(seat)
    }

    fn check_card(&self, card: Card) -> Result<(), PlayError> {
        self.index_of(card)?;
        let Some(index) = self.forced_card() else { return Ok(()) };
        let forced = self.state.hand()[index];
        let ranking = self.state.board.ranking;
        if self.is_blind() && card != forced {
            return Err(PlayError::MustPlayBlind(forced));
        }
        if ranking.strength(card) < ranking.strength(forced) {
            return Err(PlayError::MustPlayHighest(forced));
        }
        Ok(())
    }

    /// Whether the next card may be played face down.
    #[inline(always)]
    pub(crate) fn check_cover(&self) -> Result<(), PlayError> {
        let board = &self.state.board;
        if !board.house.face_down {
            return Err(PlayError::NoCovering);
        }
        if board.trick == 0 {
            return Err(PlayError::CoverInFirstTrick);
        }
        if self.is_blind() || board.demands_highest() {
            return Err(PlayError::CoverForced);
        }
        Ok(())
    }

    /// The action for a covered card that nobody names: the weakest that is held, of those that no
    /// `later` action plays. `None` if no such card is known.
    pub(crate) fn likely_cover(
        &self,
        later: impl Iterator<Item = Action> + Clone,
    ) -> Option<Action> {
        let is_free = |card: &Card| later.clone().all(|action| action.card() != Some(*card));
        let free = self.state.hand().iter().copied().filter(is_free);
        free.min_by_key(|&card| self.state.board.ranking.strength(card)).map(Action::Cover)
    }

    #[inline(always)]
    pub(crate) fn is_blind(&self) -> bool {
        self.betting.is_blind(&self.state.board)
    }
}

/// The same steps without the checks, for the engine, which asks only what the rules allow.
impl Position {
    /// A hand of a match at `score`, or with none a single hand.
    #[inline(always)]
    pub(crate) fn start(
        rules: &Rules,
        deal: &Deal,
        leader: Seat,
        score: Option<Score>,
    ) -> Position {
        let Rules { players, variant, house, .. } = *rules;
        let kind = score.map_or(HandKind::Single, |score| HandKind::at(score, variant));
        Position {
            score: score.unwrap_or([0, 0]),
            state: State {
                board: Board::new(players, house, deal.vira, leader),
                hands: deal.hands,
            },
            betting: Betting::new(variant, kind, leader, players),
            history: History::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    pub(crate) fn betting(&self) -> &Betting {
        &self.betting
    }

    #[inline]
    pub(crate) fn raises(&self) -> usize {
        self.history.bets.iter().filter(|bet| bet.call == Call::Raise).count()
    }

    /// The view of a seat that is asked something, which nobody is in a blind hand.
    #[inline(always)]
    pub(crate) fn seen_by(&self, seat: Seat) -> View<'_> {
        let Position { score, state, betting, history } = self;
        let hand = state.hands[seat.index()];
        let sees_partner = betting.decider == Some(seat) && state.board.players == 4;
        let partner_cards =
            if sees_partner { self.not_shown_by(seat.partner()) } else { Hand::default() };
        View {
            board: &state.board,
            history,
            betting,
            score: *score,
            stake: betting.stake,
            seat,
            hand,
            partner_cards,
            sees_covered: false,
        }
    }

    /// Seat 1's view, with every covered card.
    #[inline(always)]
    pub(crate) fn as_logged(&self) -> View<'_> {
        View { sees_covered: true, ..self.seen_by(Seat::FIRST) }
    }

    /// The cards that `seat` holds or has covered, in an order that does not tell which.
    fn not_shown_by(&self, seat: Seat) -> Hand {
        let mut cards = self.state.hands[seat.index()];
        for &(.., card) in self.history.covered.iter().filter(|covered| covered.1 == seat) {
            card.into_iter().for_each(|card| cards.push(card));
            cards.sort();
        }
        cards
    }

    /// Where `card` is in the hand of the seat that plays the next card.
    #[inline(always)]
    pub(crate) fn index_of(&self, card: Card) -> Result<usize, PlayError> {
        self.state.hand().iter().position(|&held| held == card).ok_or(PlayError::NotHeld(card))
    }

    /// The index of the next card, if its player has no choice.
    #[inline(always)]
    pub(crate) fn forced_card(&self) -> Option<usize> {
        if self.is_blind() {
            return Some(0);
        }
        let board = &self.state.board;
        board.demands_highest().then(|| board.strongest(self.state.hand()))
    }

    #[inline(always)]
    pub(crate) fn play_card(&mut self, index: usize) {
        let seat = self.state.board.to_play;
        let open = self.state.board.cards_played() - self.history.covered.len();
        self.history.turns[open] = Turn { seat, card: self.state.play(index) };
    }

    /// With no `index`, the card is not known, and the hand keeps all that it has.
    pub(crate) fn cover(&mut self, index: Option<usize>) {
        let State { board, hands } = &mut self.state;
        let card = index.map(|index| hands[board.to_play.index()].take(index));
        self.history.covered.push((board.cards_played() as u8, board.to_play, card));
        board.cover();
    }

    /// The next seat answers a raise, and the first raiser answers one that comes back.
    pub(crate) fn raise(&mut self, seat: Seat) {
        let mut answerer = seat.next(self.state.board.players);
        if let Phase::Answering { raiser, .. } = self.betting.phase {
            self.accept(seat);
            answerer = raiser;
        }
        self.betting.raise(seat, answerer);
        self.record(seat, Call::Raise);
    }

    pub(crate) fn accept(&mut self, seat: Seat) {
        self.betting.accept();
        self.record(seat, Call::Accept);
    }

    pub(crate) fn refuse(&mut self, seat: Seat) {
        self.betting.give_up(seat, Ending::Refused);
        self.record(seat, Call::Refuse);
    }

    pub(crate) fn play_on(&mut self) {
        self.betting.accept();
    }

    pub(crate) fn concede(&mut self, seat: Seat) {
        self.betting.give_up(seat, Ending::Conceded);
        self.record(seat, Call::Concede);
    }

    fn record(&mut self, seat: Seat, call: Call) {
        let after_cards = self.state.board.cards_played();
        let stake = self.betting.offered;
        self.history.bets.push(Bet { after_cards, seat, call, stake });
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { board, hands } = &self.state;
        let view = self.as_logged();
        f.debug_struct("Position")
            .field("vira", &board.vira)
            .field("hands", &&hands[..board.players])
            .field("turns", &view.turns())
            .field("covered", &Vec::from_iter(view.covered()))
            .field("bets", &view.bets())
            .field("score", &self.score)
            .field("stake", &self.betting.stake)
            .field("to_play", &self.to_play())
            .finish()
    }
}
