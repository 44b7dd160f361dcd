//! Reads a game as the asker tells it, and refuses one that cannot have happened or is over.

use crate::domino::rules::{
    Action, Hand, Impossible, Observed, Opening, Rules, SeenEnd, Standing, Tile, typed_moves,
};
use crate::error::{invalid, require};
use crate::game::seat::seat_at_table;
use crate::language::tr;
use crate::search::moves::{impossible, unreadable};
use crate::{Error, Seat};

/// A game so far, as the asker tells it. Seat 1 opened.
pub(crate) struct Account {
    /// Its score has the asker's side first.
    pub rules: Rules,
    /// In the order in which they were given. Tiles that the asker has laid may have been left in.
    pub hand: Vec<Tile>,
    pub moves: String,
    pub seat: Option<Seat>,
}

impl Account {
    /// The game as the seat that is to play saw it.
    pub(super) fn observed(&self) -> Result<Observed, Error> {
        // Only the moves tell which seat that is.
        let asker = self.followed(Seat::FIRST)?.to_play().expect("a finished game is refused");
        if let Some(seat) = self.seat {
            require!(
                seat == asker,
                "after these {--moves} it is the turn of seat {asker}, not of {--seat} {seat}; seat 1 is whoever opened, and every pass counts"
            );
        }
        let observed = self.followed(asker)?;
        let held = self.held(&observed)?;
        let needed = observed.unnamed();
        if held.len() != needed {
            return Err(Impossible::HandSize { seat: asker, needed, held: held.len() }.into());
        }
        Ok(observed.knowing(held)?)
    }

    /// The rules as a table would have them, with seat 1's side first in the score.
    pub(super) fn table(&self, asker: Seat) -> Rules {
        let mut rules = self.rules.clone();
        // A match's later games may open with any tile, but its rules are those of the first.
        if rules.scoring.is_some() {
            rules.opening = Opening::HighestDouble;
        }
        if let Some(score) = rules.score.as_mut().filter(|_| asker.side() == 1) {
            score.reverse();
        }
        rules
    }

    /// Before any move, and with no hand yet.
    pub(super) fn start(&self, asker: Seat) -> Result<Observed, Error> {
        self.table(Seat::FIRST).check()?;
        let rules = self.table(asker);
        seat_at_table(asker.number(), rules.players)?;
        let standing = Standing::new(rules.first_score(), self.rules.free_opener());
        Ok(Observed::new(rules.terms(), standing, Seat::FIRST, asker))
    }

    /// The moves, each on its end. A tile that fits both goes on its first half, unless the next tile
    /// shows that it did not. After that, a last tile that fits both ends is in doubt, and
    /// comes with the question to ask.
    pub(super) fn actions(&self) -> Result<(Vec<Action>, Option<Error>), Error> {
        let read = |(number, typed): (_, Result<_, _>)| typed.map_err(|it| unreadable(number, it));
        let typed = (1..).zip(typed_moves(&self.moves)).map(read).collect::<Result<Vec<_>, _>>()?;
        let mut ends: Option<[u8; 2]> = None;
        let mut turned = None;
        let mut doubt = None;
        let mut actions = Vec::new();
        for (index, word) in typed.iter().enumerate() {
            let mut action = word.action(ends);
            if let Action::Lay { tile, end } = action
                && let Some(ends) = ends
                && !tile.is_double()
                && ends.contains(&tile.high())
                && ends.contains(&tile.low())
            {
                let left = tile.pips() - end;
                let next = typed[index + 1..].iter().find_map(|next| next.action(None).laid());
                let shows =
                    |value| next.is_some_and(|it| [it.tile.high(), it.tile.low()].contains(&value));
                if shows(end) && !shows(left) {
                    turned = Some((index + 1, format!("{left}/{end}")));
                    action = Action::Lay { tile, end: left };
                } else if let Some((earlier, as_laid)) = turned.as_ref().filter(|_| next.is_none())
                {
                    doubt = Some(invalid!(
                        "in {--moves}, which end did {tile} go on at move {number}? Write its matching half first, and write move {earlier} as {as_laid}",
                        number = index + 1
                    ));
                }
            }
            ends = match action {
                Action::Open(tile) => Some([tile.high(), tile.low()]),
                Action::Lay { tile, end } => {
                    ends.map(|[a, b]| [if a == end { b } else { a }, tile.pips() - end])
                }
                _ => ends,
            };
            actions.push(action);
        }
        Ok((actions, doubt))
    }

    /// With the moves, but no hand yet.
    pub(super) fn followed(&self, asker: Seat) -> Result<Observed, Error> {
        let mut observed = self.start(asker)?;
        let (actions, doubt) = self.actions()?;
        doubt.map_or(Ok(()), Err)?;
        for (number, action) in (1..).zip(actions) {
            observed = observed.after(action).map_err(|cause| impossible(number, cause))?;
            if observed.to_play().is_none() {
                return Err(impossible(number, why_over(&observed)));
            }
        }
        Ok(observed)
    }

    /// The hand without the tiles that the asker has laid.
    pub(super) fn held(&self, followed: &Observed) -> Result<Hand, Error> {
        let view = followed.view();
        let laid = view.turns().iter().filter(|turn| turn.seat == view.seat());
        let held = Hand::from_iter(self.hand.iter().copied())
            .minus(laid.filter_map(|turn| Some(turn.laid?.tile)).collect());
        if let Err(Impossible::AlreadyLaid { tile, seat: other, number }) = followed.knowing(held) {
            let cause = tr!(
                "seat {other} lays {tile}, but it is in your {--hand}, and you are seat {seat}",
                seat = view.seat()
            );
            return Err(impossible(number, cause));
        }
        Ok(held)
    }
}

fn why_over(observed: &Observed) -> String {
    match observed.outcome() {
        Some(SeenEnd::Out(verdict)) => tr!(
            "seat {seat} lays its last tile, so the game is already over",
            seat = verdict.best.first_from(Seat::FIRST)
        ),
        _ => tr!("everybody has passed, so the game is already over"),
    }
}
