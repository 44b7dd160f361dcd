//! A hand under way, and the match that it is part of.
//!
//! A [`Position`] joins the cards and the [`Betting`], keeps their history and checks every
//! [`Action`]. The rules of play are here and in tricks.rs. Only the kernel implements them a
//! second time.

use std::fmt;

use simstats_core::{Error, MatchState, Result, Score, Seat, first_dice, invalid, tr, translated};

use crate::rules::*;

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
#[derive(Clone, Debug)]
pub struct Position {
    score: Score,
    state: State,
    betting: Betting,
    pub(crate) history: History,
}

impl Position {
    /// The start of a hand with this `vira` (the turned card, `None` in Mineiro) and these complete
    /// `hands`, from seat 1, which plays first. They must include any cards that `rules` fix. Under
    /// the rules of a match, this is its first hand, with betting.
    pub fn new(rules: &Rules, vira: Option<Card>, hands: &[Hand]) -> Result<Position> {
        rules.check()?;
        Ok(Position::first_hand(rules, &whole_deal(rules, vira, hands)?))
    }

    /// The start of hand `number` of `seed`, counted from 1, as a [`Run`](simstats_core::Run) deals it.
    /// Under the rules of a match, this is the first hand of that match.
    pub fn deal(rules: &Rules, seed: u64, number: u64) -> Result<Position> {
        rules.check()?;
        let mut dice = first_dice(rules.is_match, seed, number)?;
        Ok(Position::first_hand(rules, &Dealer::new(rules).deal(&mut dice)))
    }

    /// The seat that must act next, by playing a card or betting, or `None` when the hand is over.
    #[inline]
    pub fn to_play(&self) -> Option<Seat> {
        self.betting.seat_to_act(&self.state.board)
    }

    /// The legal actions of the seat that must act: face-up cards, then face-down cards, each in
    /// dealt order, and then betting actions. The list is empty only when the hand is over. It
    /// leaves out giving the hand up with no raise to answer, which never gains.
    pub fn actions(&self) -> Vec<Action> {
        let held = self.state.hand().iter().copied();
        let cards = held.clone().map(Action::Play).chain(held.map(Action::Cover));
        let calls =
            [Action::Accept, Action::Refuse, Action::PlayOn, Action::Concede, Action::Raise];
        let gives_up = |action| action == Action::Refuse && self.betting.phase == Phase::Cards;
        cards.chain(calls).filter(|&it| self.check(it).is_ok() && !gives_up(it)).collect()
    }

    /// Takes an action for the seat that must act. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        let seat = self.check(action)?;
        match action {
            Action::Play(card) => self.play_card(self.index_of(card)?),
            Action::Raise => self.call(seat, Call::Raise),
            Action::Accept => self.call(seat, Call::Accept),
            Action::Refuse => self.call(seat, Call::Refuse),
            Action::PlayOn => self.play_on(),
            Action::Concede => self.call(seat, Call::Concede),
            Action::Cover(card) => self.cover(Some(self.index_of(card)?)),
            Action::CoverUnseen => return Err(PlayError::CoverUnnamed),
            Action::Defer => self.betting.defer(),
        }
        Ok(())
    }

    /// Takes an action for `seat`. That is the seat that must act or, to answer a raise or to decide
    /// a *mão de onze* or *de dez*, its partner. An illegal action changes nothing.
    ///
    /// ```
    /// use simstats::Seat;
    /// use simstats::truco::{Action, Position, Rules};
    ///
    /// let mut position = Position::deal(&Rules::of_match(4), 42, 1)?;
    /// position.play(Action::Raise)?;
    /// position.play_as(Seat::new(4).unwrap(), Action::Accept)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_as(&mut self, seat: Seat, action: Action) -> Result<(), PlayError> {
        let mut next = self.clone();
        if self.to_play().ok_or(PlayError::GameOver)? != seat {
            let is_partner = next.play(Action::Defer).is_ok() && next.to_play() == Some(seat);
            is_partner.then_some(()).ok_or(PlayError::OutOfTurn(seat))?;
        }
        next.play(action).map(|()| *self = next)
    }

    /// The result, once the hand is over.
    #[inline]
    pub fn verdict(&self) -> Option<Verdict> {
        let board = &self.state.board;
        let decision = match self.betting.phase {
            Phase::GivenUp(seat, ending) => Decision { ending, side: Some(1 - seat.side()) },
            _ => board.decision()?,
        };
        Some(Verdict { decision, players: board.players, stake: self.betting.stake })
    }

    /// The view of `seat`, or `None` if the table has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_>> {
        let view = (seat.index() < self.state.board.players).then(|| self.seen_by(seat))?;
        Some(if self.is_blind() { View { hand: Hand::default(), ..view } } else { view })
    }
}

/// The parts of the rules, and unchecked steps for the engine, which asks only what they allow.
#[doc(hidden)]
impl Position {
    /// The start of a single hand, or of the first hand of a match.
    pub fn first_hand(rules: &Rules, deal: &Deal) -> Position {
        let score = rules.is_match.then(|| rules.first_score());
        Position::start(rules, deal, Seat::FIRST, score)
    }

    /// Checks that `action` is legal, and gives the seat that takes it.
    #[inline(always)]
    pub fn check(&self, action: Action) -> Result<Seat, PlayError> {
        let seat = self.to_play().ok_or(PlayError::GameOver)?;
        let (has_partner, is_match) =
            (self.state.board.players == 4, self.betting.kind != HandKind::Single);
        match (self.betting.phase, action) {
            (Phase::Deciding(_) | Phase::Answering { .. }, Action::Defer) if has_partner => {}
            (Phase::Cards, Action::Refuse) if is_match => {}
            (Phase::Deciding(_), Action::PlayOn | Action::Concede) => {}
            (Phase::Deciding(_), _) => return Err(PlayError::MustDecide),
            (_, Action::Raise) => self.betting.check_raise(seat)?,
            (Phase::Answering { .. }, Action::Accept | Action::Refuse) => {}
            (Phase::Answering { .. }, _) => return Err(PlayError::MustAnswer),
            (_, Action::Accept | Action::Refuse | Action::Defer) => {
                return Err(PlayError::NothingToAnswer);
            }
            (_, Action::PlayOn | Action::Concede) => return Err(PlayError::NothingToDecide),
            (_, Action::Play(card)) => self.check_card(card)?,
            (_, Action::Cover(card)) => self.check_cover().and(self.index_of(card)).map(drop)?,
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
        match board.trick {
            _ if !board.house.face_down => Err(PlayError::NoCovering),
            0 => Err(PlayError::CoverInFirstTrick),
            _ if self.is_blind() || board.demands_highest() => Err(PlayError::CoverForced),
            _ => Ok(()),
        }
    }

    /// Guesses which card was played face down, when the moves do not say: the weakest held card
    /// that no `later` action plays. `None` if no such card is known.
    pub fn likely_cover(&self, later: impl Iterator<Item = Action> + Clone) -> Option<Action> {
        let is_free = |card: &Card| later.clone().all(|action| action.card() != Some(*card));
        let free = self.state.hand().iter().copied().filter(is_free);
        free.min_by_key(|&card| self.state.board.ranking.strength(card)).map(Action::Cover)
    }

    #[inline(always)]
    pub fn is_blind(&self) -> bool {
        self.betting.is_blind(&self.state.board)
    }

    /// The start of a hand of a match at `score`. With no score, it is a single hand, which has no
    /// betting.
    #[inline(always)]
    pub fn start(rules: &Rules, deal: &Deal, leader: Seat, score: Option<Score>) -> Self {
        let Rules { players, variant, house, .. } = *rules;
        let kind = score.map_or(HandKind::Single, |score| HandKind::at(score, variant));
        let board = Board::new(players, house, deal.vira, leader);
        let state = State { board, hands: deal.hands };
        let betting = Betting::new(variant, kind, leader, players);
        Position { score: score.unwrap_or([0, 0]), state, betting, history: History::default() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn betting(&self) -> &Betting {
        &self.betting
    }

    /// The number of raises so far.
    #[inline]
    pub(crate) fn raises(&self) -> usize {
        self.history.bets.iter().filter(|bet| bet.call == Call::Raise).count()
    }

    /// Whether the strategy of `seat`, which must act, is now asked to bet: whether to concede, how
    /// to answer a raise, or whether to raise.
    ///
    /// A seat is asked to raise once before each card. After it accepts a re-raise the rules would
    /// let it raise again, but it has just declined to, and asking again would shift the random
    /// numbers of later bets.
    #[inline(always)]
    pub(crate) fn asks_for_bet(&self, seat: Seat) -> bool {
        let played = self.state.board.cards_played();
        let has_just_bet = self.history.bets.last().is_some_and(|bet| bet.after_cards == played);
        let may_raise = !has_just_bet && self.betting.check_raise(seat).is_ok();
        may_raise || self.betting.phase != Phase::Cards
    }

    /// The view of `seat`. Unlike [`Position::view`], it shows the seat's cards even in a hand that
    /// is played blind. No strategy is consulted in such a hand.
    #[inline(always)]
    pub fn seen_by(&self, seat: Seat) -> View<'_> {
        let Position { score, state, betting, history } = self;
        let hand = state.hands[seat.index()];
        let sees_partner = betting.decider == Some(seat) && state.board.players == 4;
        let (mut partner_cards, mut signal) = Default::default();
        if sees_partner || state.board.house.signals {
            let cards = self.not_shown_by(seat.partner());
            partner_cards = if sees_partner { cards } else { partner_cards };
            if state.board.house.signals && !self.is_blind() {
                signal = crate::rules::signal(
                    cards.iter().map(|&card| state.board.ranking.strength(card)),
                );
            }
        }
        let (board, score, sees_covered) = (&state.board, *score, false);
        View { board, history, betting, score, seat, hand, partner_cards, signal, sees_covered }
    }

    /// Seat 1's view, but with every face-down card revealed, as logs and replays show it.
    #[inline(always)]
    pub(crate) fn as_logged(&self) -> View<'_> {
        View { sees_covered: true, ..self.seen_by(Seat::FIRST) }
    }

    /// The cards that `seat` holds or has played face down, in an order that does not tell which.
    fn not_shown_by(&self, seat: Seat) -> Hand {
        let mut cards = self.state.hands[seat.index()];
        for event in self.history.events.iter().take_while(|_| self.state.board.house.face_down) {
            if let Event::Cover(covered) = event
                && covered.seat == seat
            {
                covered.card.into_iter().for_each(|card| cards.push(card));
                cards.sort();
            }
        }
        cards
    }

    /// The index of `card` in the hand of the seat that plays the next card.
    #[inline(always)]
    pub(crate) fn index_of(&self, card: Card) -> Result<usize, PlayError> {
        self.state.hand().iter().position(|&held| held == card).ok_or(PlayError::NotHeld(card))
    }

    /// The index in its hand of the card that the seat on turn must play, or `None` if it may
    /// choose.
    #[inline(always)]
    pub fn forced_card(&self) -> Option<usize> {
        if self.is_blind() {
            return Some(0);
        }
        let board = &self.state.board;
        board.demands_highest().then(|| board.strongest(self.state.hand()))
    }

    #[inline(always)]
    pub fn play_card(&mut self, index: usize) {
        let (seat, played) = (self.state.board.to_play, self.state.board.cards_played());
        let turn = Turn { seat, card: self.state.play(index) };
        self.history.events.push(Event::Card(played, turn));
        self.history.turns.push(turn);
    }

    /// Plays the card at `index` face down. With no `index` the card is unknown, and no card leaves
    /// the hand.
    pub(crate) fn cover(&mut self, index: Option<usize>) {
        let State { board, hands } = &mut self.state;
        let card = index.map(|index| hands[board.to_play.index()].take(index));
        let covered = Covered { after_cards: board.cards_played(), seat: board.to_play, card };
        self.history.events.push(Event::Cover(covered));
        board.cover();
    }

    /// The side that is one win from the match agrees to play the hand. This is not a [`Call`], so
    /// the history does not record it.
    pub fn play_on(&mut self) {
        self.betting.accept();
    }

    /// Applies a betting call and records it. A raise is answered by the next seat, and a re-raise
    /// by the seat that raised before.
    fn call(&mut self, seat: Seat, call: Call) {
        match (call, self.betting.phase) {
            (Call::Raise, Phase::Answering { raiser, .. }) => {
                self.call(seat, Call::Accept);
                self.betting.raise(seat, raiser);
            }
            (Call::Raise, _) => self.betting.raise(seat, seat.next(self.state.board.players)),
            (Call::Accept, _) => self.betting.accept(),
            (Call::Refuse, _) => self.betting.phase = Phase::GivenUp(seat, Ending::Refused),
            (Call::Concede, _) => self.betting.phase = Phase::GivenUp(seat, Ending::Conceded),
        }
        let after_cards = self.state.board.cards_played();
        let bet = Bet { after_cards, seat, call, stake: self.betting.offered };
        self.history.events.push(Event::Bet(bet));
        self.history.bets.push(bet);
    }
}

/// The kind of a hand, which sets its betting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandKind {
    /// A hand outside a match, with no betting.
    Single,
    /// A hand of a match that may be raised.
    Ordinary,
    /// *Mão de onze* or *de dez*: one side is *at the brink*, so that winning any hand wins it the
    /// match. The field is that side's index.
    Brink(u8),
    /// *Mão de ferro*: both sides are one win from the match.
    Iron,
}

impl HandKind {
    /// The kind of hand that a match plays at `score`.
    #[inline]
    pub fn at(score: Score, variant: Variant) -> HandKind {
        match score.map(|points| points == variant.brink()) {
            [false, false] => HandKind::Ordinary,
            [true, true] => HandKind::Iron,
            [_, second] => HandKind::Brink(second.into()),
        }
    }
}

/// The phase of the betting: what the hand waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The seat on turn plays a card, or raises first.
    Cards,
    /// This seat, whose side is one win from the match, chooses to play the hand or concede it.
    Deciding(Seat),
    /// `answerer` accepts or refuses the raise of `raiser`, or raises back.
    Answering { answerer: Seat, raiser: Seat },
    /// This seat refused or conceded.
    GivenUp(Seat, Ending),
}

/// The betting of one hand. It keeps no history and checks no step.
#[derive(Clone, Copy, Debug)]
pub struct Betting {
    pub kind: HandKind,
    pub phase: Phase,
    pub stake: u32,
    /// The stake if the pending raise is accepted, or if the side that is one win from the match
    /// agrees to play. With nothing on offer, it equals `stake`.
    pub offered: u32,
    /// The seat that chooses to play or concede when its side is one win from the match. It may see
    /// its partner's cards.
    pub decider: Option<Seat>,
    variant: Variant,
    last_raiser: Option<Seat>,
}

impl Betting {
    #[inline(always)]
    pub fn new(variant: Variant, kind: HandKind, leader: Seat, players: usize) -> Betting {
        let [stake, second_stake, ..] = variant.stakes();
        let first_of = |side| if leader.side() == side { leader } else { leader.next(players) };
        let (decider, offered) = match kind {
            HandKind::Brink(side) => (Some(first_of(usize::from(side))), second_stake),
            _ => (None, stake),
        };
        let phase = decider.map_or(Phase::Cards, Phase::Deciding);
        Betting { kind, phase, stake, offered, decider, variant, last_raiser: None }
    }

    /// Whether `seat` may raise, on its turn or in answer to a raise.
    #[inline(always)]
    pub fn check_raise(&self, seat: Seat) -> Result<(), PlayError> {
        let has_raised = || self.last_raiser.is_some_and(|raiser| raiser.side() == seat.side());
        match self.kind {
            HandKind::Single => Err(PlayError::RaiseOutsideMatch),
            HandKind::Brink(_) | HandKind::Iron => Err(PlayError::RaiseAtBrink),
            HandKind::Ordinary if self.offered == TARGET => Err(PlayError::RaiseAboveTwelve),
            HandKind::Ordinary if has_raised() => Err(PlayError::RaiseTwice),
            HandKind::Ordinary => Ok(()),
        }
    }

    pub fn raise(&mut self, raiser: Seat, answerer: Seat) {
        self.offered = self.variant.raised(self.stake).unwrap_or(TARGET);
        self.last_raiser = Some(raiser);
        self.phase = Phase::Answering { answerer, raiser };
    }

    /// Leaves the answer, or the choice to play or concede, to the partner of the seat that is asked.
    fn defer(&mut self) {
        if let Phase::Deciding(seat) | Phase::Answering { answerer: seat, .. } = &mut self.phase {
            *seat = seat.partner();
        }
        self.decider = self.decider.map(Seat::partner);
    }

    /// Accepts the stake on offer: a raise, or the higher stake of a *mão de onze* or *de dez*.
    pub fn accept(&mut self) {
        (self.stake, self.phase) = (self.offered, Phase::Cards);
    }

    /// The seat that must play a card or bet next, given the tricks on `board`, or `None` if the
    /// hand is over.
    #[inline]
    pub fn seat_to_act(&self, board: &Board) -> Option<Seat> {
        match self.phase {
            Phase::Cards => (!board.tricks().is_decided()).then_some(board.to_play),
            Phase::Deciding(seat) | Phase::Answering { answerer: seat, .. } => Some(seat),
            Phase::GivenUp(..) => None,
        }
    }

    #[inline(always)]
    pub fn is_blind(&self, board: &Board) -> bool {
        self.kind == HandKind::Iron && board.house.iron == Iron::Blind
    }
}

/// A match under way. For each hand, call [`MatchState::next_hand`], start the hand from a deal
/// with [`Match::start`], play it, and pass it to [`Match::conclude`].
#[derive(Clone, Debug)]
pub struct Match {
    rules: Rules,
    /// The score, and the match's running totals, such as its hands played and its raises.
    pub race: MatchState,
    /// The seat that plays first in the hand under way, or in the next hand.
    pub leader: Seat,
}

impl Match {
    /// Match `number` of `seed`, from the score of `rules`, which have been checked.
    #[inline]
    pub fn new(rules: &Rules, seed: u64, number: u64) -> Match {
        let race = MatchState::new(seed, number, rules.first_score(), TARGET);
        Match { rules: rules.clone(), race, leader: Seat::FIRST }
    }

    #[inline(always)]
    pub fn start(&self, deal: &Deal) -> Position {
        Position::start(&self.rules, deal, self.leader, Some(self.race.score))
    }

    /// Adds a finished hand's points to the score, and makes the next seat play first in the next
    /// hand.
    #[inline(always)]
    pub fn conclude(&mut self, position: &Position) -> Verdict {
        let verdict = position.verdict().expect("only a finished hand is concluded");
        if let Some(side) = verdict.decision.side {
            self.race.score[side] += verdict.points();
        }
        self.race.events += position.raises() as u64;
        self.leader = self.leader.next(self.rules.players);
        verdict
    }
}

/// One action of a seat: a card played, or a betting decision.
///
/// ```
/// use simstats::truco::Action;
///
/// assert_eq!(Action::Play("4p".parse()?).to_string(), "play 4♣");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Play a card.
    Play(Card),
    /// Raise the stake by one step. In answer to a raise, accept it and raise back.
    Raise,
    /// Accept a raise.
    Accept,
    /// Refuse a raise, and lose the stake as it stood before it. With no raise to answer, it gives
    /// up a hand of a match for its present stake.
    Refuse,
    /// Agree to play a *mão de onze* or *de dez*, when this side is one win from the match. The
    /// hand is then worth 3 points, or 4 in Mineiro.
    PlayOn,
    /// Give up a *mão de onze* or *de dez*, when this side is one win from the match. The other
    /// side gets 1 point, or 2 in Mineiro.
    Concede,
    /// Play a card face down, where [`Rules::face_down`](crate::rules::Rules::face_down) allows it.
    /// It loses to every face-up card, and no other seat sees it.
    Cover(Card),
    /// A face-down play as the other seats see it, with the card unknown. It is not legal in a
    /// position that knows the whole deal.
    #[doc(hidden)]
    CoverUnseen,
    /// Leaves the answer to the partner. It is the first half of [`Position::play_as`], and is never
    /// written or shown.
    #[doc(hidden)]
    Defer,
}

#[doc(hidden)]
impl Action {
    /// The action as files write it, which is the same in every language.
    pub fn spelled(self) -> String {
        match self {
            Action::Play(card) => card.letters(),
            Action::Raise => "raise".into(),
            Action::Accept => "accept".into(),
            Action::Refuse => "refuse".into(),
            Action::PlayOn => "play".into(),
            Action::Concede => "concede".into(),
            Action::Cover(card) => format!("down:{}", card.letters()),
            Action::CoverUnseen => "down".into(),
            Action::Defer => String::new(),
        }
    }

    /// Whether the action plays a card, face up or face down.
    pub fn is_card(self) -> bool {
        self.card().is_some() || self == Action::CoverUnseen
    }

    /// Whether the action is the choice to play or concede, made by a side that is one win from the
    /// match.
    pub fn is_decision(self) -> bool {
        matches!(self, Action::PlayOn | Action::Concede)
    }

    /// The card that the action plays, face up or down. `None` for a bet or an unknown card.
    pub fn card(self) -> Option<Card> {
        match self {
            Action::Play(card) | Action::Cover(card) => Some(card),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Play(card) => f.write_str(&tr!("play {card}")),
            Action::Raise => f.write_str(translated("raise")),
            Action::Accept => f.write_str(translated("accept")),
            Action::Refuse => f.write_str(translated("refuse")),
            Action::PlayOn => f.write_str(translated("play on")),
            Action::Concede => f.write_str(translated("concede")),
            Action::Cover(card) => f.write_str(&tr!("cover {card}")),
            Action::CoverUnseen => f.write_str(translated("cover a card")),
            Action::Defer => Ok(()),
        }
    }
}

/// The reason why an [`Action`] is not legal.
///
/// ```
/// use simstats::truco::{Action, PlayError, Position, Rules};
///
/// let mut position = Position::deal(&Rules::new(2), 42, 1)?;
/// assert_eq!(position.play(Action::Raise), Err(PlayError::RaiseOutsideMatch));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The tricks have decided the hand, or a side has given it up.
    #[error("{}", tr!("the hand is over"))]
    GameOver,
    /// This seat is neither the one that must act, nor a partner that may answer for it.
    #[error("{}", tr!("it is not the turn of seat {seat}", seat = .0))]
    OutOfTurn(Seat),
    /// The seat whose turn it is does not hold this card.
    #[error("{}", tr!("the player does not hold {card}", card = .0))]
    NotHeld(Card),
    /// The hand is a *mão de ferro* played without looking, so cards go in dealt order and this one
    /// is next.
    #[error("{}", tr!("the mão de ferro is played blind, so the next card is {card}", card = .0))]
    MustPlayBlind(Card),
    /// After a tied first trick, the house rules demand the seat's strongest card, such as this
    /// one.
    #[error("{}", tr!("after a tied first trick the strongest card must be played, which is {card}", card = .0))]
    MustPlayHighest(Card),
    /// A raise awaits its answer.
    #[error("{}", tr!("the raise must be answered first"))]
    MustAnswer,
    /// The side that is one win from the match must first choose to play the hand or concede it.
    #[error("{}", tr!("the side at the brink must first play on or concede"))]
    MustDecide,
    /// No raise awaits an answer.
    #[error("{}", tr!("there is no raise to answer"))]
    NothingToAnswer,
    /// The choice to play on or concede comes only before the first card, once, and only when just
    /// one side is one win from the match.
    #[error("{}", tr!("no side is deciding whether to play at the brink"))]
    NothingToDecide,
    /// A single hand has no betting.
    #[error("{}", tr!("only the hands of a match can be raised"))]
    RaiseOutsideMatch,
    /// Nobody may raise while either side is one win from the match.
    #[error("{}", tr!("nobody may raise while a side is at the brink"))]
    RaiseAtBrink,
    /// This side made the last raise.
    #[error("{}", tr!("a side may not raise twice running"))]
    RaiseTwice,
    /// The stake, or the raise that awaits an answer, is already 12.
    #[error("{}", tr!("the stake cannot go above 12"))]
    RaiseAboveTwelve,
    /// The house rules allow no face-down cards.
    #[error("{}", tr!("a card can be played face down only with {--face-down}"))]
    NoCovering,
    /// The first trick is always played face up.
    #[error("{}", tr!("no card of the first trick may be played face down"))]
    CoverInFirstTrick,
    /// The rules choose this card, so it must go face up: the hand is played blind, or a tied first
    /// trick demands the strongest card.
    #[error("{}", tr!("the rules choose this card, so it may not be played face down"))]
    CoverForced,
    /// This position knows every card, so a face-down play must say which card it is.
    #[error("{}", tr!("the covered card must be named, as in down:4p"))]
    CoverUnnamed,
}

/// The error for asking advice on a *mão de ferro* that is played without looking at the cards.
pub fn blind_hand() -> Error {
    invalid!("hand"; "the mão de ferro is played blind, so there is nothing to choose; if your table looks at the cards, add {--iron sighted}")
}
