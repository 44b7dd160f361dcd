//! Plays a log's cards and bets through [`Position`].

use crate::Seat;
use crate::check::{CheckResult, Listed, Row};
use crate::game::seat::Seats;
use crate::language::later;
use crate::truco::rules::{
    Action, Card, Deal, Hand, Match, Phase, Position, Rules, Step, Suits, TypedMove, Variant,
};

/// Replays the `rows`, and tells whether they come to an end. `watch` is shown each action before
/// it is taken, with the index of its row.
pub(super) fn judge(
    rules: &Rules,
    rows: &[Row<Vec<TypedMove>>],
    mut watch: impl FnMut(usize, &Position, Step),
) -> CheckResult<bool> {
    // Any seat may lead a single hand, or the first of a match.
    let leader = |row: &Row<_>| row.named_opener(rules.players).unwrap_or(Seat::FIRST);
    let mut series = rules.is_match.then(|| Match::new(rules, 0, 1));
    series.iter_mut().for_each(|series| series.leader = leader(&rows[0]));
    for (index, row) in rows.iter().enumerate() {
        let mut position = match &mut series {
            Some(series) => {
                series.next_dice().ok_or_else(|| row.after_the_match())?;
                series.start(&deal(rules, row)?)
            }
            None => Position::start(rules, &deal(rules, row)?, leader(row), None),
        };
        replay(row, rules.suits, &mut position, |position, step| watch(index, position, step))?;
        if let Some(series) = &mut series {
            let verdict = series.conclude(&position);
            row.check_score(series.race().hands_played, verdict.points(), series.race().score)?;
        }
    }
    Ok(series.is_none_or(|series| series.is_over()))
}

/// Plays the hand to its end.
fn replay(
    row: &Row<Vec<TypedMove>>,
    suits: Suits,
    position: &mut Position,
    mut watch: impl FnMut(&Position, Step),
) -> CheckResult {
    let leader = position.state().board.to_play;
    row.check_opener(Seats::only(leader))?;
    let moves = row.moves.as_deref().unwrap_or(&[]);
    for (index, &(mut typed)) in moves.iter().enumerate() {
        let TypedMove { number, action, seat, .. } = typed;
        // To play on at the brink goes without saying.
        if matches!(position.betting().phase, Phase::Deciding(_)) && !action.is_decision() {
            watch(position, (Action::PlayOn, 0));
            position.play_on();
        }
        let due = position.to_play();
        let written = || suits.respelled(&action.spelled());
        if let Some((due, named)) = due.zip(seat)
            && due.number() as u32 != named
        {
            let cause = later!("it is for seat {due} to act");
            return Err(row.illegal_move(
                number,
                Seat::new(named as usize),
                written(),
                action,
                cause,
            ));
        }
        // A log need not name a covered card, since any that is not played later would do.
        if action == Action::CoverUnseen {
            let later = moves[index..].iter().map(|typed| typed.action);
            let cover = position.likely_cover(later).or(position.likely_cover([].into_iter()));
            typed.action = cover.unwrap_or(action);
        }
        watch(position, (typed.action, number));
        typed.play(position).map_err(|it| row.illegal_move(number, due, written(), action, it))?;
    }
    let verdict =
        position.verdict().ok_or_else(|| row.unfinished(position.to_play().unwrap_or(leader)))?;
    let ending = verdict.ending().name();
    let setting: &[&str] =
        if ending.ends_with("_tied") { &["hands with a tied trick"] } else { &[] };
    row.check_ending(ending, verdict.decision.winners(verdict.players), setting)
}

fn deal(rules: &Rules, row: &Row<Vec<TypedMove>>) -> CheckResult<Deal> {
    let vira = row.rest.first().map(|&index| Card(index)).or(rules.vira);
    let cause = match (rules.variant, vira) {
        (Variant::Paulista, None) => later!("Paulista needs a vira, and the row has none."),
        (Variant::Mineiro, Some(_)) => later!("Mineiro has no vira, and the row has one."),
        _ if rules.vira.is_some_and(|given| vira != Some(given)) => {
            later!("The vira is not that of {--vira}.")
        }
        _ if vira.is_some_and(|card| !rules.house.deck.has(card)) => {
            later!("The vira is not in the deck.")
        }
        _ => {
            let hand = |listed: &Listed| {
                listed.first_chunk().map_or(Hand::default(), |cards| Hand::full(cards.map(Card)))
            };
            return Ok(Deal { vira, hands: row.hands.each_ref().map(hand) });
        }
    };
    Err(row.fault("vira", cause))
}
