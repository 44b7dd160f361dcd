//! Plays a log's moves through [`Position`].

use crate::Seat;
use crate::check::{Listed, Row, Ruling};
use crate::domino::engine::Carryover;
use crate::domino::rules::{
    Action, Deal, Ending, Hand, Position, Record, Rules, Tile, TypedMove, dorme,
};
use crate::game::matches::{Race, Score};

pub(super) fn judge(rules: &Rules, rows: &[Row<Vec<TypedMove>>]) -> Ruling<bool> {
    let Some(scoring) = rules.scoring else {
        rows.iter().try_for_each(|row| {
            replay(rules, row, rules.free_opener(), Score::default()).map(drop)
        })?;
        return Ok(true);
    };
    let mut race = Race::new(0, 1, rules.score.unwrap_or_default(), rules.target_of(scoring));
    let mut carryover = Carryover::new(scoring, rules.players);
    for row in rows {
        race.next_hand().ok_or_else(|| row.after_the_match())?;
        let record = replay(rules, row, carryover.free_opener, race.score)?;
        let pay = carryover.score(&record, &mut race);
        row.check_score(race.hands_played, pay.points(), race.score)?;
    }
    Ok(race.next_hand().is_none())
}

fn replay(
    rules: &Rules,
    row: &Row<Vec<TypedMove>>,
    free_opener: Option<Seat>,
    score: Score,
) -> Ruling<Record> {
    let tiles =
        |listed: &Listed| listed.iter().map(|&index| Tile::at(index.into())).collect::<Hand>();
    let mut deal = Deal { hands: row.hands.each_ref().map(tiles), ..Deal::default() };
    if rules.draw.is_some() {
        deal.pile.extend(row.rest.iter().map(|&index| Tile::at(index.into())));
        deal.pile.extend(dorme(&deal.hands).minus(tiles(&row.rest)).ascending());
    }
    let mut position = Position::start(rules.terms(), &deal, free_opener, score);
    row.check_opener(position.state().seat())?;
    for (number, typed) in (1..).zip(row.moves.iter().flatten()) {
        let action = typed.action(position.state().ends());
        // People pass to confirm a block.
        if action == Action::Pass
            && position.verdict().is_some_and(|verdict| verdict.ending != Ending::Out)
        {
            continue;
        }
        if let Err(cause) = position.play(action) {
            return Err(row.illegal_move(
                number,
                position.to_play(),
                action.spelled(),
                action,
                cause,
            ));
        }
    }
    if let Some(seat) = position.to_play() {
        return Err(row.unfinished(seat));
    }
    let record = Record::of(&mut position, deal);
    // A single game always has a winner, so a row with no result at all has only left it out.
    let is_left_out = rules.scoring.is_none()
        && row.ending.is_none()
        && row.winners.is_some_and(|seats| seats.len() == 0);
    if !is_left_out {
        row.check_ending(record.verdict.ending.name(), record.verdict.winners)?;
    }
    Ok(record)
}
