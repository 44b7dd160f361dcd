//! Truco at the page's table: the events that can come next, and the scene.

use serde_json::{Value, json};

use super::TrucoAnalyst;
use super::transcript::Transcript;
use crate::advice::live::{Finish, LiveGame, OWN, Scene};
use crate::advice::transcript::{Event, Observer};
use crate::truco::GameState;
use crate::truco::players::{seen_cards, spelled};
use crate::truco::rules::{
    Action, Card, FIRST_SIDE, HAND_SIZE, Match, Observed, Rules, SECOND_SIDE, TARGET, TIED,
    Variant, View,
};
use crate::{Error, Seat};

impl LiveGame for Observed {
    type Truth = GameState;
    type Analyst = TrucoAnalyst;

    fn sit(rules: &Rules) -> Result<(Observed, Rules), Error> {
        let is_match = rules.is_match || rules.score.is_some();
        let rules = Rules { is_match, vira: None, ..rules.clone() };
        rules.check()?;
        Ok((Observed::new(&rules, OWN, OWN), rules))
    }

    fn offers(transcript: &Transcript, _: u64) -> Vec<Event<Card, Action>> {
        let observed = transcript.observed();
        let rules = observed.rules();
        let deck = rules.house.deck.cards();
        let nameable =
            |seat| deck.clone().filter(move |&card| observed.knowing(seat, &[card]).is_ok());
        let sees_partner = rules.players == 4 && observed.view().betting.decider == Some(OWN);
        if transcript.opener().is_none() {
            Seat::all(rules.players).map(Event::Opener).collect()
        } else if lacks_vira(rules) {
            deck.map(Event::Vira).collect()
        } else if observed.unnamed(OWN) > 0 && !observed.is_blind() {
            nameable(OWN).map(|card| Event::Held(OWN, card)).collect()
        } else if observed.unnamed(OWN.partner()) > 0 && sees_partner {
            nameable(OWN.partner()).map(|card| Event::Partners(OWN, card)).collect()
        } else {
            let actions = observed.actions().into_iter().filter(|&it| observed.after(it).is_ok());
            actions.map(|action| Event::Move(transcript.next_move(action))).collect()
        }
    }

    fn next_hand(transcript: &Transcript) -> Option<Transcript> {
        let series = match_after(transcript.observed()).filter(|series| !series.race.is_over())?;
        let score = Some(series.race.score);
        let rules = Rules { vira: None, score, ..transcript.observed().rules().clone() };
        let mut next = Transcript::new([Observed::new(&rules, OWN, OWN)]);
        next.push(Event::Opener(series.leader));
        Some(next)
    }

    fn is_true(event: Event<Card, Action>, truth: &GameState, _: u64) -> bool {
        let truth = truth.position().state();
        match event {
            Event::Opener(seat) => truth.board.to_play == seat,
            Event::Vira(card) => truth.board.vira == Some(card),
            Event::Held(seat, card) => truth.hands[seat.index()].contains(&card),
            Event::Partners(seat, card) => truth.hands[seat.partner().index()].contains(&card),
            _ => false,
        }
    }

    fn spelled(card: Card) -> String {
        card.letters()
    }

    fn piece(action: Action) -> Option<Card> {
        action.card()
    }

    fn scene(transcript: &Transcript) -> Scene {
        let observed = transcript.observed();
        let (rules, view) = (observed.rules(), &observed.view());
        let seats = Seat::all(rules.players);
        let held = |seat| HAND_SIZE - seen_cards(view).iter().filter(|it| it.0 == seat).count();
        let open = |seat: Seat| if seat == OWN.partner() { view.partner_cards() } else { &[] };
        let said = |seat| {
            let mut calls = transcript.moves().rev().take_while(|played| !played.action.is_card());
            Some(calls.find(|call| call.seat == seat)?.action.spelled())
        };
        let manilhas =
            view.board.ranking.manilhas().into_iter().rev().filter(|_| !lacks_vira(rules));
        Scene {
            players: rules.players,
            teams: rules.players == 4,
            score: match_after(observed).map(|series| series.race.score).or(rules.score),
            target: rules.is_match.then_some(TARGET),
            seat: transcript.opener().and(observed.to_play()).map(Seat::number),
            hand: spelled(view.hand().iter().copied()),
            held: seats.clone().map(held).collect(),
            open: seats.clone().map(|seat| spelled(open(seat).iter().copied())).collect(),
            said: seats.map(said).collect(),
            pieces: spelled(rules.house.deck.cards()),
            unseen: spelled(manilhas.clone().filter(|&card| observed.holder(card).is_none())),
            can_solve: rules.players == 2,
            finish: observed.outcome().map(|verdict| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending().name(),
                points: rules.is_match.then(|| verdict.points()),
            }),
            board: json!({
                "game": "truco",
                "vira": view.vira().map(Card::letters),
                "manilhas": spelled(manilhas),
                "tricks": tricks(view),
                "stake": rules.is_match.then(|| view.stake()),
                "offered": Some(view.betting.offered).filter(|&offered| offered > view.stake()),
            }),
        }
    }
}

fn lacks_vira(rules: &Rules) -> bool {
    rules.variant == Variant::Paulista && rules.vira.is_none()
}

/// The match, once this hand of it is over and has been paid.
fn match_after(observed: &Observed) -> Option<Match> {
    observed.outcome().filter(|_| observed.rules().is_match)?;
    let mut series = Match::new(observed.rules(), 0, 1);
    series.leader = observed.view().leader();
    series.conclude(observed.known_position());
    Some(series)
}

/// The tricks, each with its cards so far, and who took it.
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
