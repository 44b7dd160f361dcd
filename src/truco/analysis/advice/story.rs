//! A hand that was played, as a review takes it: from one seat's account, or from a log.

use super::account::Account;
use super::commentary::{named, title_of};
use crate::advice::review::{Story, StoryMove};
use crate::document::{Block, Table};
use crate::game::Verb;
use crate::language::tr;
use crate::search::moves::impossible;
use crate::text::Noun;
use crate::truco::analysis::referee::PlayedHand;
use crate::truco::output::ranking_facts;
use crate::truco::rules::{Action, Card, Hand, HandKind, Observed, Position, Step, Verdict, View};
use crate::{Error, Seat};

/// With the title of its table, and whether it is part of a match.
pub(crate) fn typed_story(
    account: &Account,
    seat: Seat,
) -> Result<(String, bool, Story<Observed>), Error> {
    let (rules, typed) = account.read()?;
    let (finished, steps) = account.as_seen_by(seat, rules, &typed, typed.is_empty())?;
    let rules = finished.rules();
    let own = finished.known(seat);
    let partners = account.partner.map_or(Hand::default(), |_| finished.known(seat.partner()));
    let start =
        Observed::new(&rules, rules.vira, Seat::FIRST, rules.score, seat).knowing(seat, &own);
    let start = start
        .and_then(|start| start.knowing(seat.partner(), &partners))
        .expect("they were held to the end");
    Ok((title_of(&rules), rules.is_match, seen_story(start, steps)?))
}

/// From the `start`, where a seat knows its cards.
pub(super) fn seen_story(start: Observed, steps: Vec<Step>) -> Result<Story<Observed>, Error> {
    let seat = start.view().seat();
    let mut observed = start.clone();
    let mut moves = Vec::new();
    for step @ (action, number) in steps {
        let next = observed.after(action).map_err(|cause| impossible(number, cause))?;
        moves.push(told(observed.known_position(), step, Some(seat), || observed.clone()));
        observed = next;
    }
    Ok(Story {
        opener: Seat::FIRST,
        deal: deal(&start.view(), &[(seat, start.known(seat))]),
        seats: vec![(seat, Some(start))],
        moves,
        result: observed.outcome().map(result),
    })
}

/// For the `only` seat, or for all.
pub(crate) fn logged_story(
    PlayedHand { start, steps }: &PlayedHand,
    only: Option<Seat>,
) -> Story<Observed> {
    let board = &start.state().board;
    let seats = Seat::all(board.players).filter(|&seat| only.is_none_or(|only| only == seat));
    let seen = seats.clone().filter(|_| !start.is_blind());
    let hands = Vec::from_iter(seen.map(|seat| (seat, start.state().hands[seat.index()])));
    let mut position = start.clone();
    let mut moves = Vec::new();
    for &step in steps {
        let mover = position.to_play().expect("the log has been judged");
        moves.push(told(&position, step, only, || Observed::of(&position.seen_by(mover))));
        position.play(step.0).expect("the log has been judged");
    }
    Story {
        opener: board.to_play,
        seats: seats
            .map(|seat| (seat, (!start.is_blind()).then(|| Observed::of(&start.seen_by(seat)))))
            .collect(),
        deal: deal(&start.seen_by(Seat::FIRST), &hands),
        moves,
        result: position.verdict().map(result),
    }
}

/// The leader's score and the vira's rank. Hands that have the same are solved once.
pub(crate) fn occasion(PlayedHand { start, .. }: &PlayedHand) -> [u32; 3] {
    let view = start.seen_by(start.state().board.to_play);
    let [own, other] = view.score();
    [own, other, view.vira().map_or(0, Card::rank).into()]
}

/// `observed` gives what the seat that must act knows.
fn told(
    position: &Position,
    (action, number): Step,
    only: Option<Seat>,
    observed: impl FnOnce() -> Observed,
) -> StoryMove<Observed> {
    let seat = position.to_play().expect("an action follows");
    let view = &position.seen_by(seat);
    let is_judged = only.is_none_or(|only| only == seat);
    let seen =
        if matches!(action, Action::Cover(_)) && !is_judged { Action::CoverUnseen } else { action };
    let choice = (is_judged && position.actions().len() > 1).then(observed).map(|observed| {
        let options = observed.actions().into_iter().map(|option| named(view, option)).collect();
        (observed, options)
    });
    StoryMove { number, seat, played: named(view, seen), choice }
}

fn deal(view: &View, hands: &[(Seat, Hand)]) -> Block {
    let [first, second] = view.score;
    let is_match = view.betting.kind != HandKind::Single;
    let score = is_match.then(|| [tr!("Score"), tr!("{first} to {second}, seat 1's side first")]);
    let hands = hands.iter().map(|(seat, hand)| [tr!("Seat {seat} holds"), hand.to_string()]);
    Block::Table(Table::of_facts(score.into_iter().chain(ranking_facts(view.board)).chain(hands)))
}

fn result(verdict: Verdict) -> String {
    match verdict.decision.side {
        Some(_) => {
            let winners = verdict.decision.winners(verdict.players).doing(Verb::Win);
            tr!("{winners} {points}.", points = Noun::Point.counted(verdict.points().into()))
        }
        None => tr!("Nobody wins") + ".",
    }
}
