//! Tests that `sharp` makes none of the blunders that any player would laugh at. The checks here do
//! not use the rule that `sharp` plays by.

use simstats_core::Seat;
use simstats_truco::engine::start;
use simstats_truco::players::{Player, Sharp};
use simstats_truco::rules::{
    Action, Ending, FIRST_SIDE, Observed, Position, Rules, TARGET, TIED, Turn, View,
    WEAKEST_MANILHA,
};
use simstats_truco::search::is_certain;

use crate::hand;

const HANDS: usize = 100_000;
const ZAP: u8 = 14;

/// Whether `action` is proven to win, however the others play.
fn wins_for_sure(view: &View, action: Action) -> bool {
    let observed = Observed::of(view);
    is_certain(&observed, &observed.hidden().unwrap(), action)
}

/// Whether the seat knows that its side has the zap for a trick that would win the hand.
fn zap_decides(view: &View) -> bool {
    let (board, seat) = (view.board, view.seat());
    let has_played = |seat: Seat| view.trick().iter().any(|turn| turn.seat == seat);
    let is_laid = |turn: &Turn| turn.seat.side() == seat.side() && view.strength(turn.card) == ZAP;
    let is_own = view.hand().iter().any(|&card| view.strength(card) == ZAP);
    let holder = is_own.then_some(seat).or(view.signals().contains(&ZAP).then(|| seat.partner()));
    let takes_this_trick =
        view.trick().iter().any(is_laid) || holder.is_some_and(|it| !has_played(it));
    match (board.trick, board.tricks().result(0)) {
        (0, _) => false,
        (1, first) if first == FIRST_SIDE << seat.side() => takes_this_trick || holder.is_some(),
        (1, TIED) | (2, _) => takes_this_trick,
        _ => false,
    }
}

fn blunder(view: &View, action: Action) -> Option<&'static str> {
    let board = view.board;
    match action {
        Action::Refuse if zap_decides(view) || wins_for_sure(view, Action::Accept) => {
            Some("ran from a sure win")
        }
        Action::Raise if view.score()[0] + view.betting.offered >= TARGET => {
            Some("raised when the stake won the match")
        }
        Action::Play(card) if !view.is_blind() && board.in_trick + 1 == view.players() => {
            let is_partners = board.result() == FIRST_SIDE << view.seat().side();
            let has_weaker = view.hand().iter().any(|&it| view.strength(it) < view.strength(card));
            let is_waste = is_partners && has_weaker && view.strength(card) >= WEAKEST_MANILHA;
            is_waste.then_some("put a manilha on its partner's trick")
        }
        _ => None,
    }
}

fn assert_no_blunders(rules: Rules) {
    let (sharp, mut hands) = (Player::sharp(), 0);
    for number in 1.. {
        let mut game = start(&rules, 5, number).unwrap();
        // The positions of this hand in which a seat chose between its last two cards.
        let mut choices: Vec<Position> = Vec::new();
        while !game.is_over() {
            let (mut position, action) = (game.position().clone(), game.suggest(&sharp).unwrap());
            let view = position.seen_by(position.to_play().unwrap());
            assert_eq!(blunder(&view, action), None, "{action} in {position:?}");
            if action.is_card() && view.hand().len() == 2 && !view.is_blind() {
                choices.push(position.clone());
            }
            game.play(action).unwrap();
            position.play(action).unwrap();
            let Some(verdict) = position.verdict() else { continue };
            hands += 1;
            for before in choices.drain(..).filter(|_| verdict.ending() != Ending::Refused) {
                let view = before.seen_by(before.to_play().unwrap());
                let has_won = verdict.winners().any(|seat| seat == view.seat());
                let would_win = |&card| wins_for_sure(&view, Action::Play(card));
                assert!(has_won || !view.hand().iter().any(would_win), "lost from {before:?}");
            }
        }
        if hands >= HANDS {
            return;
        }
    }
}

#[test]
fn two_players_never_blunder() {
    assert_no_blunders(Rules::of_match(2));
}

#[test]
fn pairs_never_blunder() {
    assert_no_blunders(Rules::of_match(4));
}

#[test]
fn pairs_who_signal_never_blunder() {
    assert_no_blunders(Rules::of_match(4).signals());
}

/// The actions that cannot gain for the seat that must act after `moves`, under a vira of K♦.
fn futile(rules: Rules, seats: &[&str], moves: &[&str]) -> String {
    let hands = Vec::from_iter(seats.iter().map(|cards| hand(cards)));
    let mut position = Position::new(&rules, "Ko".parse().ok(), &hands).unwrap();
    for word in moves {
        let action = position.actions().into_iter().find(|action| action.spelled() == *word);
        position.play(action.unwrap()).unwrap();
    }
    let view = position.seen_by(position.to_play().unwrap());
    let futile = position.actions().into_iter().filter(|&action| Sharp::is_futile(&view, action));
    simstats_core::join(futile.map(Action::spelled), " ")
}

#[test]
fn the_rule_names_what_cannot_gain() {
    let (two, pairs) = (Rules::of_match(2), Rules::of_match(4));
    let seats = &["3o 7c 7e", "4o 5e 6c", "Qo Qe Jc", "Ap Ac 4p"];
    assert_eq!(futile(pairs.clone(), seats, &["raise"]), "");
    assert_eq!(futile(pairs.clone().signals(), seats, &["raise"]), "refuse");
    let seats = &["4o 5o 6o", "3o 7c 7e", "Qo Qe Jc", "Ap 4e 4p"];
    assert_eq!(futile(pairs, seats, &["4o", "3o", "Qo"]), "Ap");

    let seats = &["4o 5o 6o", "Qo 7e 4e"];
    assert_eq!(futile(two.clone(), seats, &["4o", "4e", "5o"]), "");
    assert_eq!(futile(two.clone(), &["4o Jo 6o", "3o 7e 4e"], &["4o", "4e", "Jo"]), "7e");
    assert_eq!(futile(two.clone().score(0, 9), seats, &["raise"]), "raise");
    assert_eq!(futile(two.score(9, 0), seats, &["4o", "raise", "accept", "4e"]), "raise");
}
