//! The games of a log that breaks no rule, for a review. They need not be over.

use super::fault::Found;
use super::referee::Referee;
use super::rulings::{Game, Ruled};
use crate::Error;
use crate::error::failed;
use crate::language::{Field, tr};
use crate::text::join;

pub(crate) struct LegalGames<R: Referee> {
    /// At the table that the log turned out to have.
    pub referee: R,
    pub hands: Vec<LoggedHand<R::Played>>,
    /// On how the log was read.
    pub notes: Vec<String>,
}

/// A single game, or a hand of a match.
pub(crate) struct LoggedHand<P> {
    /// As the log names it, or else its place there.
    pub game: String,
    pub hand_number: Option<u32>,
    /// Repeated around the table, if the log names them.
    pub strategies: Vec<String>,
    pub played: P,
}

impl<R: Referee> LegalGames<R> {
    pub(super) fn of(referee: R, ruled: Ruled, games: Vec<Game<R::Moves>>) -> Result<Self, Error> {
        let broken = |found: &Found| {
            let mut sentence = tr!(
                "the log breaks a rule in {game}: {finding}",
                game = found.subject(),
                finding = found.fault.sentence
            );
            if let Some(fields) = &ruled.other_rules {
                let flags = join(fields.iter().map(|field| Field(field)), " ");
                sentence += &tr!(" A house rule may explain this; try {flags}");
            }
            Error::Failed(sentence)
        };
        if let Some(found) = ruled.found.iter().find(|found| !found.fault.stops_short()) {
            return Err(broken(found));
        }
        if games.is_empty() {
            return Err(failed!("the log has no column moves, so there is nothing to review"));
        }
        let mut hands = Vec::new();
        for (place, game) in (1..).zip(games) {
            let played = referee
                .played(&game.rows, ruled.leniency)
                .map_err(|fault| broken(&game.found(&fault)))?;
            for ((number, row), played) in (1..).zip(game.rows).zip(played) {
                hands.push(LoggedHand {
                    game: if row.game.is_empty() {
                        u64::to_string(&place)
                    } else {
                        row.game.to_string()
                    },
                    hand_number: referee.is_match().then_some(number),
                    strategies: row.strategies,
                    played,
                });
            }
        }
        let mut notes = ruled.notes;
        notes.extend(ruled.found.first().map(|found| {
            tr!("Note: where the moves stop short, as in {game}, the review goes as far as they do.", game = found.subject())
        }));
        Ok(LegalGames { referee, hands, notes })
    }
}
