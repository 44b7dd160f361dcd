//! How the runner plays and counts a table.

use super::game::Domino;
use super::metrics;
use super::player::Player;
use super::strategy::Strategy;
use crate::game::matches::each_match;
use crate::game::{Kernel, Packed, Playable};
use crate::{Dice, Error, Game, Games, Setup, Tally};

impl Game for Domino {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        match self.rules.scoring {
            None => Ok(metrics::tally(&self.rules, &self.histograms(games)?)),
            Some(scoring) => metrics::of_matches(self.rules.players)
                .tally(each_match(games, |seed, number| {
                    self.play_match(scoring, seed, number, |_, _, _| {})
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

    fn bytes_used(&self) -> usize {
        metrics::BYTES - usize::from(self.rules.draw.is_none())
    }
}

impl Playable for Domino {
    #[cfg(feature = "cli")]
    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error> {
        let Some(scoring) = self.rules.scoring else {
            return Ok(metrics::half_points(self.outcomes(block)?));
        };
        each_match(block, |seed, number| self.play_match(scoring, seed, number, |_, _, _| {}))
            .map(|race| Ok(race?.winners(self.rules.players).half_points()))
            .collect()
    }
}
