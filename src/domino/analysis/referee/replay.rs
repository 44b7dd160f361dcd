//! Plays a log's moves through [`Position`].

use crate::Seat;
use crate::check::{CheckResult, Drawn, Fault, Leniency, Listed, Row, Wish};
use crate::domino::rules::{
    Action, Deal, Ending, Hand, Match, Position, Record, Rules, Standing, Tile, Turn, TypedMove,
    Verdict, dorme,
};
use crate::game::seat::Seats;

/// Replays the `rows`, and tells whether they come to an end.
///
/// `watch` is shown each game that is legal, with how the match stood before it. If its moves
/// `may_stop` short, that game is the last.
pub(super) fn judge(
    rules: &Rules,
    rows: &[Row<Vec<TypedMove>>],
    (leniency, may_stop): (Leniency, bool),
    mut watch: impl FnMut(Standing, &Deal, &[Turn]),
) -> CheckResult<bool> {
    let mut series = rules.scoring.map(|scoring| Match::new(rules, scoring, 0, 1));
    for row in rows {
        let moves = row.moves.as_deref().unwrap_or(&[]);
        let replay = Replay { rules, row, moves, leniency, may_stop, deal: deal(rules, row) };
        let standing = match &mut series {
            Some(series) => {
                series.next_dice().ok_or_else(|| row.after_the_match())?;
                series.standing()
            }
            None => Standing::new([0, 0], rules.free_opener().map(|_| replay.free_opener())),
        };
        let start = Position::start(rules.terms(), &replay.deal, standing);
        row.check_opener(Seats::only(start.state().seat()))?;
        let mut position = replay.rest(start, 0).map_err(|(_, fault)| fault)?;
        if let Some(seat) = position.to_play() {
            watch(standing, &replay.deal, position.seen_by(seat).turns());
            return Ok(false);
        }
        let record = Record::of(&mut position, replay.deal);
        watch(standing, &record.deal, &record.history.turns);
        if let Some(series) = &mut series {
            let pay = series.conclude(&record);
            row.check_score(series.race().hands_played, pay.points(), series.race().score)?;
        }
    }
    Ok(series.is_none_or(|series| series.is_over()))
}

pub(super) fn tiles(listed: &Listed) -> Hand {
    listed.iter().map(|&index| Tile::at(index.into())).collect()
}

/// The deal of a row. Its dorme goes on with the tiles that the row does not list.
fn deal(rules: &Rules, row: &Row<Vec<TypedMove>>) -> Deal {
    let mut deal = Deal { hands: row.hands.each_ref().map(tiles), ..Deal::default() };
    if rules.draw.is_some() {
        deal.pile.extend(row.rest.iter().map(|&index| Tile::at(index.into())));
        deal.pile.extend(dorme(&deal.hands).minus(tiles(&row.rest)).ascending());
    }
    deal
}

/// The replay of one row, under one reading.
struct Replay<'a> {
    rules: &'a Rules,
    row: &'a Row<Vec<TypedMove>>,
    moves: &'a [TypedMove],
    leniency: Leniency,
    may_stop: bool,
    deal: Deal,
}

/// A fault, and the index of the move at which it showed.
type Stuck = (usize, Box<Fault>);

impl Replay<'_> {
    /// Where any tile may open, any seat may too: the one that the log names, or that held the
    /// first tile.
    fn free_opener(&self) -> Seat {
        let first = self.moves.first().and_then(|typed| typed.action(None).laid());
        let holds =
            |seat: &Seat| first.is_some_and(|it| self.deal.hands[seat.index()].contains(it.tile));
        let holder = Seat::all(self.rules.players).find(holds);
        self.row.named_opener(self.rules.players).or(holder).unwrap_or(Seat::FIRST)
    }

    /// Plays the moves from the one at `first` on.
    fn rest(&self, mut position: Position, first: usize) -> Result<Position, Stuck> {
        for (index, typed) in self.moves.iter().enumerate().skip(first) {
            self.make_unwritten_moves(&mut position);
            let action = typed.action(position.state().ends());
            // People pass to confirm a block.
            if action == Action::Pass
                && position.verdict().is_some_and(|verdict| verdict.ending != Ending::Out)
            {
                continue;
            }
            let on_other_end = self.on_the_other_end(&position, action);
            if let Err(cause) = position.play(action) {
                let seat = position.to_play();
                let fault = self.row.illegal_move(index + 1, seat, action.spelled(), action, cause);
                return Err((index, fault));
            }
            // The next tile fits after only one of the two, so the wrong one is soon given up.
            if let Some(other) = on_other_end {
                let further = |one: Stuck, two: Stuck| if two.0 > one.0 { two } else { one };
                return self
                    .rest(position, index + 1)
                    .or_else(|one| self.rest(other, index + 1).map_err(|two| further(one, two)));
            }
        }
        self.make_unwritten_moves(&mut position);
        if let Some(verdict) = position.verdict() {
            self.check_result(verdict).map_err(|fault| (self.moves.len() + 1, fault))?;
        } else if !self.may_stop {
            return Err((self.moves.len(), self.row.unfinished(position.state().seat())));
        }
        Ok(position)
    }

    /// Only a move that is the seat's one action can go unwritten.
    fn make_unwritten_moves(&self, position: &mut Position) {
        let may = |leniency| self.leniency.has(leniency);
        while self.leniency != Leniency::NONE
            && !position.state().is_over()
            && position.state().is_stuck()
        {
            let drawn = usize::from(position.terms().stock - position.state().stock());
            match position.state().draws_if_stuck() {
                true if may(Leniency::FORCED_DRAWS) && drawn < self.row.rest.len() => {
                    position.draw()
                }
                false if may(Leniency::FORCED_PASSES) => position.pass(),
                _ => return,
            }
        }
    }

    /// The position with the tile of `action` on the other end, if the log may have meant that.
    fn on_the_other_end(&self, position: &Position, action: Action) -> Option<Position> {
        let Action::Lay { tile, end } = action else { return None };
        let other = tile.pips() - end;
        let could = self.leniency.has(Leniency::ENDS)
            && other != end
            && position.state().ends()?.contains(&other);
        let mut position = could.then(|| position.clone())?;
        position.play(Action::Lay { tile, end: other }).ok().map(|()| position)
    }

    fn check_result(&self, verdict: Verdict) -> CheckResult {
        let Row { ending, winners, .. } = self.row;
        // A single game always has a winner, so a row with no result at all has only left it out.
        let is_blank = ending.is_none() && winners.is_some_and(|seats| seats.len() == 0);
        if is_blank && self.rules.scoring.is_none() {
            return Ok(());
        }
        let setting: &[&str] = match verdict.ending {
            Ending::Out => &[],
            Ending::LowestPips => &["blocked games"],
            _ => &["blocked games", "tied blocks"],
        };
        self.row.check_ending(verdict.ending.name(), verdict.winners, setting)
    }
}

pub(super) fn add_draws(deal: &Deal, turns: &[Turn], draws: &mut Vec<Drawn>) {
    let mut left: Hand = deal.pile.iter().copied().collect();
    let mut pile = deal.pile.iter();
    for turn in turns {
        for &tile in pile.by_ref().take(turn.drawn.into()) {
            let fitting = left.fitting(turn.ends.expect("nobody draws before the opening"));
            let pips = left.pips() as usize;
            let light =
                left.iter().filter(|tile| usize::from(tile.pips()) * left.len() < pips).collect();
            for (wish, wanted) in [(Wish::Fits, fitting), (Wish::IsLight, light)] {
                let is_met = wanted.contains(tile);
                let [left, wanted] = [left, wanted].map(|tiles| tiles.len() as u8);
                draws.push(Drawn { wish, seat: turn.seat, left, wanted, is_met });
            }
            left = left.without(tile);
        }
    }
}
