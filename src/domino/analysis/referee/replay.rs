//! Plays a log's moves through [`Position`].

use crate::check::{Listed, Row, Ruling};
use crate::domino::rules::{
    Action, Deal, Ending, Hand, Match, Position, Record, Rules, Tile, TypedMove, dorme,
};

pub(super) fn judge(rules: &Rules, rows: &[Row<Vec<TypedMove>>]) -> Ruling<bool> {
    let Some(scoring) = rules.scoring else {
        for row in rows {
            replay(rules, row, |deal| Position::first_game(rules, deal))?;
        }
        return Ok(true);
    };
    let mut series = Match::new(rules, scoring, 0, 1);
    for row in rows {
        series.next_dice().ok_or_else(|| row.after_the_match())?;
        let record = replay(rules, row, |deal| series.start(deal))?;
        let pay = series.conclude(&record);
        row.check_score(series.race().hands_played, pay.points(), series.race().score)?;
    }
    Ok(series.is_over())
}

fn replay(
    rules: &Rules,
    row: &Row<Vec<TypedMove>>,
    start: impl FnOnce(&Deal) -> Position,
) -> Ruling<Record> {
    let tiles =
        |listed: &Listed| listed.iter().map(|&index| Tile::at(index.into())).collect::<Hand>();
    let mut deal = Deal { hands: row.hands.each_ref().map(tiles), ..Deal::default() };
    if rules.draw.is_some() {
        deal.pile.extend(row.rest.iter().map(|&index| Tile::at(index.into())));
        deal.pile.extend(dorme(&deal.hands).minus(tiles(&row.rest)).ascending());
    }
    let mut position = start(&deal);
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
