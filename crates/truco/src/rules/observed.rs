//! A hand with hidden cards: [`Observed`] is what one seat has seen of it, and [`HiddenCards`]
//! samples the deals that fit.
//!
//! An observed hand holds a [`Position`] that is dealt only the known cards. Its actions are
//! replayed whenever another card becomes known.

use arrayvec::ArrayVec;
use simstats_core::{
    Bits, DealSampler, Dice, MAX_PLAYERS, ObservedGame, Pieces, Seat, SlotGroup, tr,
};

use crate::rules::*;

/// A hand so far, as one seat saw it. Some of that seat's own cards may not be known yet.
#[derive(Clone, Debug)]
pub struct Observed {
    /// The rules, with the hand's vira, and in a match its score.
    rules: Rules,
    leader: Seat,
    seat: Seat,
    /// The known cards of each seat: those that it has played, in order, and then those it holds.
    known: Hands,
    /// The strengths of further cards that the partner is known to hold, as by a signal.
    hints: Vec<u8>,
    /// Whether [`ObservedGame::actions`] lists giving the hand up.
    may_give_up: bool,
    actions: Vec<Action>,
    position: Position,
}

/// The reason why an action or a card contradicts the rules, or what was seen before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// An illegal action, with its index in the history. Learning of a card can make an earlier
    /// action illegal.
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
    #[error("{}", tr!("no deal fits {--partner}: the partner cannot hold all of those cards"))]
    NoSuchPartner,
}

impl ObservedGame for Observed {
    type Action = Action;

    fn seat(&self) -> Seat {
        self.seat
    }

    fn to_play(&self) -> Option<Seat> {
        self.position.to_play()
    }

    /// Every action that the seat to act might take, as far as the observer knows. Cards come
    /// first.
    fn actions(&self) -> Vec<Action> {
        let Some(mover) = self.to_play() else { return Vec::new() };
        let mut actions = self.position.actions();
        if self.may_give_up && !actions.contains(&Action::Refuse) {
            actions.extend(self.position.check(Action::Refuse).map(|_| Action::Refuse));
        }
        if mover != self.seat {
            actions.retain(|action| !matches!(action, Action::Cover(_)));
            if self.position.check(Action::CoverUnseen).is_ok() {
                let cards = actions.partition_point(|action| action.is_card());
                actions.insert(cards, Action::CoverUnseen);
            }
        }
        if self.unnamed(mover) > 0 {
            let unseen = self.rules.house.deck.cards().filter(|&card| self.holder(card).is_none());
            actions.splice(..0, unseen.map(Action::Play));
            actions.retain(|&action| self.after(action).is_ok());
        }
        actions
    }

    /// This hand, with the seats renumbered so that the one that plays first is seat 1.
    fn renumbered(&self) -> Observed {
        let seat = Seat::at(self.seat.turns_after(self.leader, self.rules.players));
        let mut next = Observed { leader: Seat::FIRST, seat, ..self.clone() };
        next.known[..self.rules.players].rotate_left(self.leader.index());
        next.rules.score.iter_mut().for_each(|score| score.rotate_left(self.leader.side()));
        next.rebuilt().expect("it has happened")
    }
}

impl Observed {
    /// The start of a hand with the vira and the score of `rules`, before `seat` has seen its
    /// cards.
    pub fn new(rules: &Rules, leader: Seat, seat: Seat) -> Observed {
        let rules = Rules { score: rules.is_match.then(|| rules.first_score()), ..rules.clone() };
        let known = Hands::default();
        let deal = Deal { vira: rules.vira, hands: known };
        let position = Position::start(&rules, &deal, leader, rules.score);
        let (hints, may_give_up, actions) = Default::default();
        Observed { rules, leader, seat, known, hints, may_give_up, actions, position }
    }

    /// The start of the hand that `view` shows: no action is taken, and the seat has not seen its
    /// cards.
    pub fn before(view: &View) -> Observed {
        let table = Rules::new(view.players()).variant(view.variant());
        let (house, is_match) = (view.board.house, view.betting.kind != HandKind::Single);
        let rules = Rules { house, vira: view.vira(), is_match, score: Some(view.score), ..table };
        Observed::new(&rules, view.leader(), view.seat)
    }

    /// The hand that `view` shows, with the seats renumbered so that seat 1 played first. It must
    /// not be a hand that is played blind, without looking at the cards.
    pub fn of(view: &View) -> Observed {
        let mut observed = Observed::before(view).renumbered();
        let seat = observed.seat;
        for action in actions_so_far(view) {
            observed = observed.after(action).expect("it has happened");
        }
        let observed = observed.knowing(seat, view.hand()).expect("the seat holds them");
        let observed = observed.hinting(view.signals());
        observed.knowing(seat.partner(), view.partner_cards()).expect("the partner has shown them")
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every action so far, as the seat saw it.
    pub fn history(&self) -> &[Action] {
        &self.actions
    }

    pub fn view(&self) -> View<'_> {
        let mut view = self.position.seen_by(self.seat);
        let known = self.position.state().hands[self.seat.partner().index()];
        let strengths = known.iter().map(|&card| view.strength(card));
        view.signal = signal(strengths.chain(self.hints.iter().copied()));
        view
    }

    /// The current position, which holds only the known cards.
    pub fn known_position(&self) -> &Position {
        &self.position
    }

    /// The known cards of `seat`: those that it has played, in order, and then those it holds.
    pub fn known(&self, seat: Seat) -> Hand {
        self.known[seat.index()]
    }

    /// How many of the three cards dealt to `seat` are still unknown.
    pub fn unnamed(&self, seat: Seat) -> usize {
        HAND_SIZE - self.known(seat).len()
    }

    pub fn outcome(&self) -> Option<Verdict> {
        self.position.verdict()
    }

    /// This hand, in which giving up with no raise to answer counts among the actions.
    pub fn with_giving_up(self) -> Observed {
        Observed { may_give_up: true, ..self }
    }

    /// `action` as the observer sees it: if another seat plays a card face down, the card is
    /// hidden.
    pub fn seen(&self, action: Action) -> Action {
        let is_own = self.view().board.to_play == self.seat;
        if matches!(action, Action::Cover(_)) && !is_own { Action::CoverUnseen } else { action }
    }

    /// The hand after the seat to act takes `action`. If all the observer's own cards are known,
    /// this also checks that some deal still fits.
    pub fn after(&self, action: Action) -> Result<Observed, Impossible> {
        let illegal = |cause| Impossible::Illegal { step: self.actions.len(), cause };
        let mut next = self.clone();
        let mover = self.view().board.to_play;
        let action = self.seen(action);
        if let Some(card) = action.card() {
            if self.outcome().is_some() {
                return Err(illegal(PlayError::GameOver));
            }
            let played = self.known(mover).len() - self.position.state().hand().len();
            if !self.position.state().hand().contains(&card) {
                let not_held = illegal(PlayError::NotHeld(card));
                next.add(mover, card).map_err(|cause| match cause {
                    Impossible::AlreadyHeld(_) | Impossible::FullHand(_) => not_held,
                    cause => cause,
                })?;
            }
            next.known[mover.index()].bring_forward(card, played);
        }
        next.actions.push(action);
        let next = next.rebuilt()?;
        if self.unnamed(self.seat) == 0 {
            next.hidden()?;
        }
        Ok(next)
    }

    /// The hand after the observer learns that `holder`, itself or its partner, also has `cards`.
    pub fn knowing(&self, holder: Seat, cards: &[Card]) -> Result<Observed, Impossible> {
        let mut next = self.clone();
        cards.iter().try_for_each(|&card| next.add(holder, card))?;
        next.rebuilt()
    }

    /// The hand after the observer learns that its partner also has cards of these `strengths`, of
    /// which 0 is none.
    pub fn hinting(mut self, strengths: &[u8]) -> Observed {
        self.hints.extend(strengths.iter().filter(|&&strength| strength > 0));
        self
    }

    /// The strengths of the cards that the partner is known to hold, but not by name.
    pub fn hints(&self) -> &[u8] {
        &self.hints
    }

    /// The seat that has played `card`, or is known to hold it.
    pub fn holder(&self, card: Card) -> Option<Seat> {
        self.known.iter().position(|hand| hand.contains(&card)).map(Seat::at)
    }

    /// The deals that fit all that the observer has seen.
    pub fn hidden(&self) -> Result<HiddenCards, Impossible> {
        let (view, mut known, partner) = (&self.view(), self.known, self.seat.partner());
        let mut unseen = Vec::from_iter(view.unseen().filter(|&card| self.holder(card).is_none()));
        let mut caps = if view.is_blind() { [u8::MAX; MAX_PLAYERS] } else { caps(view) };
        let hinted = view.stand_ins(&self.hints, &mut unseen);
        let is_allowed = self.hints.iter().all(|&hint| hint <= caps[partner.index()]);
        if !is_allowed || hinted.len().min(self.unnamed(partner)) < self.hints.len() {
            return Err(Impossible::NoSuchPartner);
        }
        hinted.into_iter().for_each(|card| known[partner.index()].push(card));
        if view.board.house.signals && !view.is_blind() {
            caps[partner.index()] = caps[partner.index()].min(WEAKEST_SIGNALLED - 1);
        }
        let up_to = |cap: u8| -> Pieces {
            unseen.iter().filter(|&&card| view.strength(card) <= cap).map(|card| 1 << card.0).sum()
        };
        let seats = Seat::all(view.players());
        let group = |seat: Seat| SlotGroup { seat, allowed: up_to(caps[seat.index()]) };
        let groups = Vec::from_iter(seats.clone().map(group));
        let rooms = seats.map(|seat| (HAND_SIZE - known[seat.index()].len()) as u8).collect();
        let sampler = DealSampler::new(up_to(u8::MAX), &groups, &[(rooms, 1.0)]);
        Ok(HiddenCards { sampler: sampler.ok_or(Impossible::NoDeal)?, known, unseen, caps })
    }

    /// The current position if the full deal were `hands`, which must come from
    /// [`Observed::hidden`].
    pub fn position(&self, hands: Hands) -> Position {
        self.replay_on(hands, |_, _| {})
    }

    /// Replays the actions on the deal `hands`, and shows `watch` each one before it is taken.
    pub fn replay_on(&self, hands: Hands, watch: impl FnMut(&Position, Action)) -> Position {
        self.replay(Some(hands), watch).expect("every guess allows all that has happened")
    }

    /// Records that `seat` was dealt `card`, unless that is impossible.
    fn add(&mut self, seat: Seat, card: Card) -> Result<(), Impossible> {
        let is_played = self.actions.iter().any(|action| action.card() == Some(card));
        match card {
            _ if !self.rules.house.deck.has(card) => return Err(Impossible::NotInDeck(card)),
            _ if self.rules.vira == Some(card) => return Err(Impossible::Vira(card)),
            _ if is_played => return Err(Impossible::AlreadyPlayed(card)),
            _ if self.holder(card).is_some() => return Err(Impossible::AlreadyHeld(card)),
            _ if self.unnamed(seat) == 0 => return Err(Impossible::FullHand(seat)),
            _ => self.known[seat.index()].push(card),
        }
        let strength = (seat == self.seat.partner()).then(|| self.view().strength(card));
        self.hints.extract_if(.., |hint| Some(*hint) == strength).next();
        Ok(())
    }

    /// This hand, with `position` rebuilt by replaying the actions on the known cards.
    fn rebuilt(mut self) -> Result<Observed, Impossible> {
        self.position = self.replay(None, |_, _| {})?;
        Ok(self)
    }

    /// Replays the actions on a `guess` at the whole deal, or else on the known cards alone.
    #[inline(always)]
    fn replay(
        &self,
        guess: Option<Hands>,
        mut watch: impl FnMut(&Position, Action),
    ) -> Result<Position, Impossible> {
        let deal = Deal { vira: self.rules.vira, hands: guess.unwrap_or(self.known) };
        let mut position = Position::start(&self.rules, &deal, self.leader, self.rules.score);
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

/// The deals that can have led to what a seat has seen, all equally likely.
pub struct HiddenCards {
    pub sampler: DealSampler,
    /// The known cards of each seat, with a stand-in for each that is known only by its strength.
    pub known: Hands,
    pub unseen: Vec<Card>,
    /// For each seat, the strength that its hidden cards cannot exceed.
    pub caps: [u8; MAX_PLAYERS],
}

/// A deal as the sampler gives it: the hidden cards of each seat, and then those that nobody holds.
type SampledDeal = [Pieces; MAX_PLAYERS + 1];

impl HiddenCards {
    /// Draws a deal. Each hand has its known cards first, and then its hidden ones in random order.
    pub fn draw(&self, dice: &mut Dice) -> Hands {
        self.hands(self.sampler.draw(dice), |cards| dice.shuffle(cards))
    }

    /// Adds the hidden cards of a sampled deal to the known ones, to make complete hands. `arrange`
    /// orders each seat's hidden cards.
    #[inline]
    pub fn hands(&self, dealt: SampledDeal, mut arrange: impl FnMut(&mut [Card])) -> Hands {
        let mut hands = self.known;
        for (hand, dealt) in hands.iter_mut().zip(dealt) {
            let cards = Bits(dealt).map(|bit| Card(bit as u8));
            let mut cards: ArrayVec<Card, HAND_SIZE> = cards.collect();
            arrange(&mut cards);
            cards.into_iter().for_each(|card| hand.push(card));
        }
        hands
    }
}

/// The greatest strength that each seat can still hold. A seat that had to play its strongest card
/// holds nothing stronger.
fn caps(view: &View) -> [u8; MAX_PLAYERS] {
    let mut board = Board::new(view.players(), view.board.house, view.vira(), view.leader());
    let mut caps = [u8::MAX; MAX_PLAYERS];
    for turn in view.turns() {
        if board.demands_highest() {
            caps[turn.seat.index()] = view.strength(turn.card);
        }
        board.play(turn.card);
    }
    caps
}
