//! Double-six domino for two to four players, without drawing. docs/rules.md has the rules.
//!
//! ```
//! use simstats::Run;
//! use simstats::domino::{Domino, Rules};
//!
//! let game = Domino::new(Rules::new(4, 6).teams(), &["doubles".parse()?, "random".parse()?])?;
//! let report = Run::new(100_000, 1).play(&game)?;
//! assert!(report.row("win", "1").unwrap().estimate > Some(0.5));
//! # Ok::<(), simstats::Error>(())
//! ```

mod deal;
mod describe;
mod ending;
mod kernel;
mod log;
mod matches;
mod metrics;
mod moves;
mod parse;
mod pieces;
mod play;
mod replay;
mod rules;
mod search;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use describe::describe;
pub(crate) use metrics::layout;
pub use pieces::{Hand, Tile};
pub use rules::{Blocked, Opening, Rules, Scoring};
pub use strategies::{Player, Strategy};
pub use table::{Move, Turn};
pub use view::View;

use crate::game::Playable;
use crate::game::log::Log;
use crate::game::matches::each_match;
use crate::game::refusal::Refusal;
use crate::game::seat::around_table;
use crate::game::{Kernel, Packed, Recorded};
use crate::{Comparison, Dice, Error, Game, Games, Setup, Tally};

pub(crate) const NAME: &str = "domino";

/// A table of domino, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Domino {
    rules: Rules,
    players: Vec<Player>,
    kernel: Option<kernel::DominoKernel>,
}

impl Domino {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Domino, Error> {
        Ok(Domino::seated(rules, players)?)
    }

    pub(crate) fn seated(rules: Rules, players: &[Player]) -> Result<Domino, Refusal> {
        rules.check()?;
        let players = around_table(players, rules.players)?;
        Ok(Domino { kernel: kernel::DominoKernel::new(&rules, &players), rules, players })
    }
}

/// Sets `first` against `second`, alone or, at a table of four, in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    Ok(paired(rules, first, second)?)
}

pub(crate) fn paired(rules: Rules, first: Player, second: Player) -> Result<Comparison, Refusal> {
    let rules = rules.with_two_sides()?;
    let seated = |a: &Player, b: &Player| Domino::seated(rules.clone(), &[a.clone(), b.clone()]);
    let (one_way, other_way) = (seated(&first, &second)?, seated(&second, &first)?);
    Ok(Comparison::new([first.name(), second.name()], [Box::new(one_way), Box::new(other_way)]))
}

impl Game for Domino {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        match self.rules.scoring {
            None => Ok(metrics::tally(&self.rules, &self.histograms(games)?)),
            Some(scoring) => metrics::OF_MATCHES.tally(each_match(games, |seed, number| {
                self.play_match(scoring, seed, number, |_| {})
            })),
        }
    }
}

impl Packed<{ metrics::BYTES }> for Domino {
    fn play_packed(&self, dice: &mut Dice) -> Result<[u8; metrics::BYTES], Error> {
        Ok(metrics::pack(&self.play_single(dice)?))
    }

    fn kernel(&self) -> Option<&impl Kernel<{ metrics::BYTES }>> {
        self.kernel.as_ref()
    }
}

impl Playable for Domino {
    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error> {
        let Some(scoring) = self.rules.scoring else {
            return Ok(metrics::half_points(self.outcomes(block)?));
        };
        each_match(block, |seed, number| self.play_match(scoring, seed, number, |_| {}))
            .map(|race| Ok(race?.winners(self.rules.players).half_points()))
            .collect()
    }
}

impl Recorded for Domino {
    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        log::write(self, games, log)
    }

    fn replay(&self, seed: u64, number: u64) -> Result<String, Error> {
        replay::tell(self, seed, number)
    }
}
