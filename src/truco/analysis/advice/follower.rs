//! A hand or a match, as the player at seat 1 follows it.

use serde_json::{Value, json};

use super::analyst::TrucoAnalyst;
use super::answer::advice;
use super::commentary::named;
use super::story::seen_story;
use crate::advice::review::Story;
use crate::advice::sitting::{Entry, Finish, Follower, Scene};
use crate::advice::{Advice, Named};
use crate::search::SearchBudget;
use crate::truco::engine::GameState;
use crate::truco::players::{seen_cards, spelled};
use crate::truco::rules::{
    Action, Card, FIRST_SIDE, HAND_SIZE, Match, Observed, Rules, SECOND_SIDE, TARGET, TIED,
    Variant, View,
};
use crate::{Error, Seat};

const OWN: Seat = Seat::FIRST;

#[derive(Clone)]
pub(crate) struct TrucoFollower {
    rules: Rules,
    /// With the hand under way counted, once it is over.
    series: Option<Match>,
    hand_number: u64,
    leader: Option<Seat>,
    /// Until they are known, with the player as its leader and with no vira.
    observed: Observed,
    /// The same before the first action.
    start: Observed,
    moves: Vec<(Seat, Action)>,
}

impl Follower for TrucoFollower {
    type Piece = Card;
    type State = GameState;
    type Analyst = TrucoAnalyst;

    fn new(rules: &Rules) -> Result<(TrucoFollower, Rules), Error> {
        let is_match = rules.is_match || rules.score.is_some();
        let rules = Rules { is_match, vira: None, ..rules.clone() };
        rules.check()?;
        let series = is_match.then(|| Match::new(&rules, 0, 1));
        let observed = Observed::new(&rules, None, OWN, is_match.then(|| rules.first_score()), OWN);
        let follower = TrucoFollower {
            rules: rules.clone(),
            series,
            hand_number: 1,
            leader: None,
            start: observed.clone(),
            observed,
            moves: Vec::new(),
        };
        Ok((follower, rules))
    }

    fn entries(&self) -> Vec<Entry<Card, Action>> {
        let observed = &self.observed;
        let deck = self.rules.house.deck.cards();
        let nameable =
            |seat| deck.clone().filter(move |&card| observed.knowing(seat, &[card]).is_ok());
        let sees_partner = self.rules.players == 4 && observed.view().betting.decider == Some(OWN);
        if self.leader.is_none() {
            Seat::all(self.rules.players).map(Entry::Opener).collect()
        } else if self.lacks_vira() {
            deck.map(Entry::Vira).collect()
        } else if observed.unnamed(OWN) > 0 && !self.is_blind() {
            nameable(OWN).map(Entry::Held).collect()
        } else if observed.unnamed(OWN.partner()) > 0 && sees_partner {
            nameable(OWN.partner()).map(Entry::Partners).collect()
        } else if observed.outcome().is_none() {
            let actions = observed.actions().into_iter();
            actions.filter(|&action| observed.after(action).is_ok()).map(Entry::Move).collect()
        } else {
            let goes_on = self.series.as_ref().is_some_and(|series| !series.is_over());
            Vec::from_iter(goes_on.then_some(Entry::NextHand))
        }
    }

    fn enter(&mut self, entry: Entry<Card, Action>) {
        let observed = &self.observed;
        match entry {
            Entry::Opener(seat) => {
                self.series.iter_mut().for_each(|series| series.leader = seat);
                self.deal(seat, None);
            }
            Entry::Vira(card) => self.deal(observed.view().leader(), Some(card)),
            Entry::Held(card) => self.learn(OWN, card),
            Entry::Partners(card) => self.learn(OWN.partner(), card),
            Entry::Move(action) => {
                let mover = observed.to_play().expect("it was on offer");
                self.observed = observed.after(action).expect("it was on offer");
                self.moves.extend(self.observed.history().last().map(|&seen| (mover, seen)));
                if let Some(series) =
                    self.series.as_mut().filter(|_| self.observed.outcome().is_some())
                {
                    series.conclude(self.observed.known_position());
                }
            }
            Entry::NextHand => {
                self.hand_number += 1;
                self.deal(self.series.as_ref().expect("only a match goes on").leader, None);
            }
            Entry::Shown(..) => unreachable!("nobody shows a card that was not played"),
        }
    }

    fn is_true(&self, entry: Entry<Card, Action>, state: &GameState) -> bool {
        let truth = state.position().state();
        match entry {
            Entry::Opener(seat) => truth.board.to_play == seat,
            Entry::Vira(card) => truth.board.vira == Some(card),
            Entry::Held(card) => truth.hands[OWN.index()].contains(&card),
            Entry::Partners(card) => truth.hands[OWN.partner().index()].contains(&card),
            _ => false,
        }
    }

    fn spelled(card: Card) -> String {
        card.letters()
    }

    fn named(&self, action: Action) -> (Named, Option<Card>) {
        (named(&self.observed.view(), action), action.card())
    }

    fn scene(&self) -> Scene {
        let view = &self.observed.view();
        let seats = Seat::all(self.rules.players);
        let moves_of = |seat| self.moves.iter().filter(move |(mover, _)| *mover == seat);
        let held = |seat| HAND_SIZE - moves_of(seat).filter(|(_, action)| action.is_card()).count();
        let open = |seat: Seat| if seat == OWN.partner() { view.partner_cards() } else { &[] };
        let since_last_card =
            self.moves.rsplit(|(_, action)| action.is_card()).next().unwrap_or(&[]);
        let said =
            |seat| Some(since_last_card.iter().rfind(|(mover, _)| *mover == seat)?.1.spelled());
        let manilhas = self.manilhas();
        Scene {
            players: self.rules.players,
            teams: self.rules.players == 4,
            score: self.series.as_ref().map(|series| series.race().score),
            target: self.rules.is_match.then_some(TARGET),
            seat: self.leader.and(self.observed.to_play()).map(Seat::number),
            hand: spelled(view.hand().iter().copied()),
            held: seats.clone().map(held).collect(),
            open: seats.clone().map(|seat| spelled(open(seat).iter().copied())).collect(),
            said: seats.map(said).collect(),
            pieces: spelled(self.rules.house.deck.cards()),
            unseen: spelled(
                manilhas.iter().copied().filter(|&card| self.observed.holder(card).is_none()),
            ),
            can_solve: self.rules.players == 2,
            finish: self.observed.outcome().map(|verdict| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending().name(),
                points: self.rules.is_match.then(|| verdict.points()),
            }),
            board: json!({
                "game": "truco",
                "vira": view.vira().map(Card::letters),
                "manilhas": spelled(manilhas),
                "tricks": tricks(view),
                "stake": self.rules.is_match.then(|| view.stake()),
                "offered": Some(view.betting.offered).filter(|&offered| offered > view.stake()),
            }),
        }
    }

    fn hand_number(&self) -> u64 {
        self.hand_number
    }

    fn opener(&self) -> Option<Seat> {
        self.leader
    }

    fn is_own_turn(&self) -> bool {
        self.observed.to_play() == Some(OWN) && !self.is_blind()
    }

    fn observed(&self) -> Observed {
        Observed::of(&self.observed.view())
    }

    fn advice(&self, analyst: &TrucoAnalyst, budget: &SearchBudget) -> Result<Advice, Error> {
        advice(&self.observed(), analyst, 1, budget)
    }

    fn story(&self) -> Result<Option<Story<Observed>>, Error> {
        if self.observed.outcome().is_none() || self.is_blind() {
            return Ok(None);
        }
        let steps = self.moves.iter().map(|&(_, action)| action).zip(1..).collect();
        seen_story(Observed::of(&self.start.view()), steps).map(Some)
    }
}

impl TrucoFollower {
    fn deal(&mut self, leader: Seat, vira: Option<Card>) {
        let score = self.series.as_ref().map(|series| series.race().score);
        self.leader = Some(leader);
        self.observed = Observed::new(&self.rules, vira, leader, score, OWN);
        self.start = self.observed.clone();
        self.moves.clear();
    }

    fn learn(&mut self, holder: Seat, card: Card) {
        self.observed = self.observed.knowing(holder, &[card]).expect("it was on offer");
        self.start = self.observed.clone();
    }

    fn lacks_vira(&self) -> bool {
        self.rules.variant == Variant::Paulista && self.observed.view().vira().is_none()
    }

    fn is_blind(&self) -> bool {
        self.observed.known_position().is_blind()
    }

    /// The strongest first.
    fn manilhas(&self) -> Vec<Card> {
        let ranking = self.observed.view().board.ranking;
        let deck = self.rules.house.deck.cards();
        let mut cards =
            Vec::from_iter(deck.filter(|&card| ranking.is_manilha(card) && !self.lacks_vira()));
        cards.sort_by_key(|&card| std::cmp::Reverse(ranking.strength(card)));
        cards
    }
}

/// Each with its cards so far, and who took it.
fn tricks(view: &View) -> Value {
    let trick = |(index, cards): (usize, &[(Seat, String)])| {
        let taker = match view.board.tricks().result(index) {
            FIRST_SIDE => Some("own"),
            SECOND_SIDE => Some("other"),
            TIED => Some("tie"),
            _ => None,
        };
        let cards = cards.iter().map(|(seat, card)| json!({"seat": seat.number(), "card": card}));
        json!({"cards": Value::from_iter(cards), "taker": taker})
    };
    seen_cards(view).chunks(view.players()).enumerate().map(trick).collect()
}
