//! A hand so far, as one seat saw it: a [`Position`] that is dealt only the known cards, and is
//! played again whenever one more is known.

use super::deal::{Deal, Hands};
use super::ending::Verdict;
use super::events::actions_so_far;
use super::hidden::HiddenCards;
use super::pieces::{Card, HAND_SIZE, Hand};
use super::position::{Action, HandKind, PlayError, Position};
use super::table::Rules;
use super::view::View;
use crate::Seat;
use crate::game::matches::Score;
use crate::language::tr;

/// A hand so far, as one seat saw it. The seat may have yet to name some of its own cards.
#[derive(Clone, Debug)]
pub(crate) struct Observed {
    rules: Rules,
    leader: Seat,
    score: Option<Score>,
    seat: Seat,
    /// The known cards of each seat: those that it has played, in order, and then those it holds.
    known: Deal,
    actions: Vec<Action>,
    position: Position,
}

/// What contradicts the rules, or all that was seen before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Impossible {
    /// With the index of the action. A card that comes to light can make an earlier one illegal.
    #[error("{cause}")]
    Illegal { step: usize, cause: PlayError },
    #[error("{}", tr!("the clean deck has no {card}", card = .0))]
    NotInDeck(Card),
    #[error("{}", tr!("{card} is the vira", card = .0))]
    Vira(Card),
    #[error("{}", tr!("{card} was already played", card = .0))]
    AlreadyPlayed(Card),
    #[error("{}", tr!("{card} is there twice; the deck has one of each card", card = .0))]
    AlreadyHeld(Card),
    #[error("{}", tr!("seat {seat} needs {HAND_SIZE} cards, not {given}", seat = .0, given = HAND_SIZE + 1))]
    FullHand(Seat),
    #[error("{}", tr!("no deal fits {--moves}: too few cards are as weak as those that were played as the highest"))]
    NoDeal,
}

impl Observed {
    /// A hand of a match at `score`, or with none a single hand, before `seat` has seen its cards.
    pub fn new(
        rules: &Rules,
        vira: Option<Card>,
        leader: Seat,
        score: Option<Score>,
        seat: Seat,
    ) -> Observed {
        let known = Deal { vira, hands: Hands::default() };
        let position = Position::start(rules, &known, leader, score);
        Observed { rules: rules.clone(), leader, score, seat, known, actions: Vec::new(), position }
    }

    /// A hand that is not blind, with its seats numbered from the one that led.
    pub fn of(view: &View) -> Observed {
        let leader = view.leader();
        let is_match = view.betting.kind != HandKind::Single;
        let mut score = view.score;
        score.rotate_left(leader.side());
        let score = is_match.then_some(score);
        let rules = Rules {
            variant: view.variant(),
            house: view.board.house,
            vira: view.vira(),
            is_match,
            score,
            ..Rules::new(view.players())
        };
        let seat = Seat::at(view.seat.turns_after(leader, view.players()));
        let mut observed = Observed::new(&rules, view.vira(), Seat::FIRST, score, seat);
        for action in actions_so_far(view) {
            observed = observed.after(action).expect("it has happened");
        }
        let observed = observed.knowing(seat, view.hand()).expect("the seat holds them");
        observed.knowing(seat.partner(), view.partner_cards()).expect("the partner has shown them")
    }

    /// With the hand's vira, and in a match its score.
    pub fn rules(&self) -> Rules {
        Rules { vira: self.known.vira, score: self.score, ..self.rules.clone() }
    }

    /// All that has happened, as the seat saw it.
    pub fn history(&self) -> &[Action] {
        &self.actions
    }

    pub fn view(&self) -> View<'_> {
        self.position.seen_by(self.seat)
    }

    /// The hand as it stands, with the known cards alone.
    pub fn known_position(&self) -> &Position {
        &self.position
    }

    /// The known cards of `seat`: those that it has played, in order, and then those it holds.
    pub fn known(&self, seat: Seat) -> Hand {
        self.known.hands[seat.index()]
    }

    /// How many cards of `seat` are neither shown nor named.
    pub fn unnamed(&self, seat: Seat) -> usize {
        HAND_SIZE - self.known(seat).len()
    }

    pub fn to_play(&self) -> Option<Seat> {
        self.position.to_play()
    }

    pub fn outcome(&self) -> Option<Verdict> {
        self.position.verdict()
    }

    /// All that whoever must act can do, for all that the seat knows. Cards come first.
    pub fn actions(&self) -> Vec<Action> {
        let Some(mover) = self.to_play() else { return Vec::new() };
        let mut actions = self.position.actions();
        if mover != self.seat {
            actions.retain(|action| !matches!(action, Action::Cover(_)));
            if self.position.check(Action::CoverUnseen).is_ok() {
                actions.insert(
                    actions.partition_point(|action| action.is_card()),
                    Action::CoverUnseen,
                );
            }
        }
        if self.unnamed(mover) > 0 {
            let unseen = self.rules.house.deck.cards().filter(|&card| self.holder(card).is_none());
            actions.splice(..0, unseen.map(Action::Play));
            actions.retain(|&action| self.after(action).is_ok());
        }
        actions
    }

    /// The hand after whoever must act takes `action`. Whether enough cards are left for all the
    /// other hands is checked only while the seat's own is named in full. It never learns
    /// which card another seat covers.
    pub fn after(&self, mut action: Action) -> Result<Observed, Impossible> {
        let illegal = |cause| Impossible::Illegal { step: self.actions.len(), cause };
        let mut next = self.clone();
        let mover = self.view().board.to_play;
        if matches!(action, Action::Cover(_)) && mover != self.seat {
            action = Action::CoverUnseen;
        }
        if let Some(card) = action.card() {
            if self.outcome().is_some() {
                return Err(illegal(PlayError::GameOver));
            }
            let played = self.known(mover).len() - self.position.state().hand().len();
            if !self.position.state().hand().contains(&card) {
                next.add(mover, card).map_err(|cause| match cause {
                    Impossible::AlreadyHeld(_) | Impossible::FullHand(_) => {
                        illegal(PlayError::NotHeld(card))
                    }
                    cause => cause,
                })?;
            }
            next.known.hands[mover.index()].bring_forward(card, played);
        }
        next.actions.push(action);
        next.position = next.replayed(None, |_, _| {})?;
        if self.unnamed(self.seat) == 0 {
            next.hidden()?;
        }
        Ok(next)
    }

    /// The hand once the seat has learned that `holder`, itself or its partner, has `cards` too.
    pub fn knowing(&self, holder: Seat, cards: &[Card]) -> Result<Observed, Impossible> {
        let mut next = self.clone();
        cards.iter().try_for_each(|&card| next.add(holder, card))?;
        next.position = next.replayed(None, |_, _| {})?;
        Ok(next)
    }

    /// Who has played `card`, or is known to hold it.
    pub fn holder(&self, card: Card) -> Option<Seat> {
        self.known.hands.iter().position(|hand| hand.contains(&card)).map(Seat::at)
    }

    /// Every deal that fits.
    pub fn hidden(&self) -> Result<HiddenCards, Impossible> {
        HiddenCards::new(&self.view(), self.known.hands, self.position.is_blind())
            .ok_or(Impossible::NoDeal)
    }

    /// The hand as it would stand on a deal that [`Observed::hidden`] gave.
    pub fn position(&self, hands: Hands) -> Position {
        self.retraced(hands, |_, _| {})
    }

    /// The same, where `watch` is shown each action before it is taken.
    pub fn retraced(&self, hands: Hands, watch: impl FnMut(&Position, Action)) -> Position {
        self.replayed(Some(hands), watch).expect("every guess allows all that has happened")
    }

    fn add(&mut self, seat: Seat, card: Card) -> Result<(), Impossible> {
        let is_played = self.actions.iter().any(|action| action.card() == Some(card));
        Err(match card {
            _ if !self.rules.house.deck.has(card) => Impossible::NotInDeck(card),
            _ if self.known.vira == Some(card) => Impossible::Vira(card),
            _ if is_played => Impossible::AlreadyPlayed(card),
            _ if self.holder(card).is_some() => Impossible::AlreadyHeld(card),
            _ if self.unnamed(seat) == 0 => Impossible::FullHand(seat),
            _ => {
                self.known.hands[seat.index()].push(card);
                return Ok(());
            }
        })
    }

    /// On a `guess` at the whole deal, or else with the known cards alone.
    fn replayed(
        &self,
        guess: Option<Hands>,
        mut watch: impl FnMut(&Position, Action),
    ) -> Result<Position, Impossible> {
        let deal = Deal { hands: guess.unwrap_or(self.known.hands), ..self.known };
        let mut position = Position::start(&self.rules, &deal, self.leader, self.score);
        for (step, &action) in self.actions.iter().enumerate() {
            let illegal = |cause| Impossible::Illegal { step, cause };
            watch(&position, action);
            if action != Action::CoverUnseen {
                position.play(action).map_err(illegal)?;
                continue;
            }
            position.check(action).map_err(illegal)?;
            match guess.and_then(|_| position.likely_cover(self.actions[step..].iter().copied())) {
                Some(cover) => position.play(cover).map_err(illegal)?,
                None => position.cover(None),
            }
        }
        Ok(position)
    }
}
