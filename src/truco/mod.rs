//! Truco Paulista and Mineiro, alone or in pairs. docs/rules.md has the rules.
//!
//! ```
//! use simstats::Run;
//! use simstats::truco::{self, Rules};
//!
//! let comparison = truco::compare(Rules::new(2), "thrifty".parse()?, "random".parse()?)?;
//! let report = Run::new(100_000, 1).play(&comparison)?;
//! assert!(report.row("score", "all").unwrap().estimate > Some(0.5));
//! # Ok::<(), simstats::Error>(())
//! ```

mod betting;
mod deal;
mod describe;
mod ending;
mod exact;
mod kernel;
mod log;
mod matches;
mod metrics;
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

pub use betting::Answer;
pub(crate) use describe::describe;
pub(crate) use metrics::layout;
pub use pieces::{Card, Hand};
pub use rules::{Rules, Variant};
pub use strategies::{Player, Strategy};
pub use table::Turn;
pub use view::View;

use crate::game::Playable;
use crate::game::log::Log;
use crate::game::matches::each_match;
use crate::game::refusal::Refusal;
use crate::game::seat::around_table;
use crate::game::{Kernel, Packed, Recorded};
use crate::{Comparison, Dice, Error, Game, Games, Setup, Tally};
use strategies::Simple;

pub(crate) const NAME: &str = "truco";

/// A table of truco, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Truco {
    rules: Rules,
    dealer: deal::Dealer,
    players: Vec<Player>,
    /// Nobody chooses a card, so a single hand needs no questions.
    is_played_as_dealt: bool,
    kernel: Option<kernel::TrucoKernel>,
}

impl Truco {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Truco, Error> {
        Ok(Truco::seated(rules, players)?)
    }

    pub(crate) fn seated(rules: Rules, players: &[Player]) -> Result<Truco, Refusal> {
        rules.check()?;
        let players = around_table(players, rules.players)?;
        let kernel = kernel::TrucoKernel::new(&rules, &players);
        let is_played_as_dealt =
            players.iter().all(|player| player.simple() == Some(Simple::Dealt));
        Ok(Truco { dealer: deal::Dealer::new(&rules), rules, players, is_played_as_dealt, kernel })
    }
}

/// Sets `first` against `second`, alone or in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    Ok(paired(rules, first, second)?)
}

pub(crate) fn paired(rules: Rules, first: Player, second: Player) -> Result<Comparison, Refusal> {
    let seated = |a: &Player, b: &Player| Truco::seated(rules.clone(), &[a.clone(), b.clone()]);
    let (one_way, other_way) = (seated(&first, &second)?, seated(&second, &first)?);
    Ok(Comparison::new([first.name(), second.name()], [Box::new(one_way), Box::new(other_way)]))
}

impl Game for Truco {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        let players = self.rules.players;
        if self.rules.is_match {
            let races = each_match(games, |seed, number| self.play_match(seed, number, |_| {}));
            return metrics::of_matches(players).tally(races);
        }
        Ok(metrics::tally(players, &self.histograms(games)?))
    }
}

impl Packed<{ metrics::BYTES }> for Truco {
    #[inline]
    fn play_packed(&self, dice: &mut Dice) -> Result<[u8; metrics::BYTES], Error> {
        let deal = self.dealer.deal(dice);
        Ok(metrics::pack(&deal, self.play_single(&deal, dice)?.tricks()))
    }

    fn kernel(&self) -> Option<&impl Kernel<{ metrics::BYTES }>> {
        self.kernel.as_ref()
    }
}

impl Playable for Truco {
    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error> {
        if !self.rules.is_match {
            return Ok(metrics::half_points(self.outcomes(block)?));
        }
        each_match(block, |seed, number| self.play_match(seed, number, |_| {}))
            .map(|race| Ok(race?.winners(self.rules.players).half_points()))
            .collect()
    }
}

impl Recorded for Truco {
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
