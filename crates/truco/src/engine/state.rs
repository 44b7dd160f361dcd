//! A hand or a match that is played one action at a time, with the same random numbers as in a
//! simulation.

use simstats_core::{Dice, Error, Result, Seat, first_dice};

use crate::players::Player;
use crate::rules::{Action, Dealer, Match, PlayError, Position, Rules, Verdict, View};

/// Starts hand or match `number` of `seed`, counted from 1, as a [`Run`](simstats_core::Run) deals it.
/// Unlike in a run, a match may have given hands and a given vira, which hold for its first hand.
///
/// ```
/// use simstats::truco::{self, Rules};
///
/// let mut state = truco::start(&Rules::of_match(4), 42, 1)?;
/// while !state.is_over() {
///     state.play(state.suggest(&"sharp".parse()?)?)?;
/// }
/// assert!(state.score().iter().any(|&points| points >= 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn start(rules: &Rules, seed: u64, number: u64) -> Result<GameState> {
    rules.check_with(rules.hands.clone())?;
    let first = first_dice(rules.is_match, seed, number)?;
    let mut series = rules.is_match.then(|| Match::new(rules, seed, number));
    let mut dice = series.as_mut().and_then(|series| series.race.next_hand()).unwrap_or(first);
    let mut dealer = Dealer::new(rules);
    let position = Position::first_hand(rules, &dealer.deal(&mut dice));
    let hand = SteppedHand::new(position, dice, dealer.words());
    if rules.is_match && !dealer.given.is_empty() {
        dealer = Dealer::new(&Rules { vira: None, hands: Vec::new(), ..rules.clone() });
    }
    Ok(GameState { dealer, series, hand, previous: None })
}

/// A hand or a whole match that is played one action at a time, as [`start`] returns it. In a
/// match, the next hand is dealt automatically.
#[derive(Clone, Debug)]
pub struct GameState {
    /// The dealer of a match's later hands.
    dealer: Dealer,
    /// The match, or `None` for a single hand.
    pub(super) series: Option<Match>,
    hand: SteppedHand,
    previous: Option<Position>,
}

impl GameState {
    /// Whether play is over: the single hand or, in a match, the whole match.
    pub fn is_over(&self) -> bool {
        self.seat().is_none()
    }

    /// The seat that must act next, by playing a card or betting, or `None` once play is over.
    pub fn seat(&self) -> Option<Seat> {
        self.position().to_play()
    }

    /// The legal actions of the seat that must act.
    pub fn options(&self) -> Vec<Action> {
        self.position().actions()
    }

    /// The view of the seat that must act.
    pub fn view(&self) -> Option<View<'_>> {
        self.position().view(self.seat()?)
    }

    /// The hand under way, or the last one. It knows every card.
    pub fn position(&self) -> &Position {
        &self.hand.position
    }

    /// The previous hand of the match, as it ended.
    pub fn previous(&self) -> Option<&Position> {
        self.previous.as_ref()
    }

    /// The match points of seat 1's side, then of the other.
    pub fn score(&self) -> [u32; 2] {
        self.series.as_ref().map_or([0, 0], |series| series.race.score)
    }

    /// The seats that have won, partners included. There are none until play is over, or after a
    /// draw.
    pub fn winners(&self) -> impl Iterator<Item = Seat> + use<> {
        self.position().verdict().into_iter().flat_map(Verdict::winners)
    }

    /// Takes an action for the seat that must act. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        self.hand.play(action)?;
        let (None, Some(series)) = (self.seat(), &mut self.series) else { return Ok(()) };
        series.conclude(&self.hand.position);
        if let Some(mut dice) = series.race.next_hand() {
            let position = series.start(&self.dealer.deal(&mut dice));
            let next = SteppedHand::new(position, dice, self.dealer.words());
            self.previous = Some(std::mem::replace(&mut self.hand, next).position);
        }
        Ok(())
    }

    /// Takes an action for `seat`, which may answer for its partner, as in [`Position::play_as`].
    pub fn play_as(&mut self, seat: Seat, action: Action) -> Result<(), PlayError> {
        self.position().clone().play_as(seat, action)?;
        if self.seat() != Some(seat) {
            self.hand.position.play(Action::Defer)?;
        }
        self.play(action)
    }

    /// The action that `player` would take now, using the random numbers that it would get in a
    /// simulation of this hand.
    pub fn suggest(&self, player: &Player) -> Result<Action> {
        self.hand.ask(player)
    }
}

/// A hand that is played one action at a time. It tracks its place in the random stream, so that a
/// strategy gets the random numbers that it would get in a simulation.
#[derive(Clone, Debug)]
pub struct SteppedHand {
    pub position: Position,
    dice: Dice,
    /// The number of random words that the deal took.
    words: u32,
    /// The number of betting decisions so far. Each has its own random stream.
    questions: u32,
}

impl SteppedHand {
    pub fn new(position: Position, dice: Dice, words: u32) -> SteppedHand {
        SteppedHand { position, dice, words, questions: 0 }
    }

    /// Takes an action for the seat that must act. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        let position = &mut self.position;
        let is_question = position.to_play().is_some_and(|seat| position.asks_for_bet(seat));
        position.play(action)?;
        self.questions += u32::from(is_question);
        Ok(())
    }

    /// The action that `player` would take for the seat that must act, using the random numbers
    /// that it would get in a simulation.
    pub fn ask(&self, player: &Player) -> Result<Action> {
        let (position, mut dice) = (&self.position, self.dice.clone());
        let seat = position.to_play().ok_or_else(|| Error::invalid(PlayError::GameOver))?;
        if position.asks_for_bet(seat)
            && let Some(bet) = player.choose_bet(position, seat, dice.for_bet(self.questions))
        {
            return Ok(bet);
        }
        let word = self.words + position.state().board.cards_played() as u32;
        match position.forced_card() {
            Some(index) => Ok(Action::Play(position.state().hand()[index])),
            None => Ok(player.choose_card(position, dice.for_turn(word))?.0),
        }
    }

    /// A uniform random number from 0 up to 1. It depends only on the hand's random stream, and on
    /// the number of cards and betting decisions so far.
    pub fn fraction(&mut self) -> f64 {
        let cards = self.position.state().board.cards_played() as u32;
        self.dice.for_bet(self.questions + cards).fraction()
    }
}
