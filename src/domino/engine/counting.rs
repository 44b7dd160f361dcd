//! How the runner plays and counts a table.

use super::game::Domino;
use super::matches::Matches;
use super::metrics;
use crate::domino::players::{Player, Strategy};
use crate::game::{Kernel, Packed, Playable, Series};
use crate::{Dice, Error, Game, Games, Setup, Tally};

impl Game for Domino {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        if let Some(scoring) = self.rules.scoring {
            let counts = Matches(self, scoring).match_counts(games)?;
            return Ok(metrics::of_matches(self.rules.players).tally(&counts));
        }
        Ok(metrics::tally(&self.rules, &self.histograms(games)?))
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
    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error> {
        if let Some(scoring) = self.rules.scoring {
            return Matches(self, scoring).match_half_points(block);
        }
        Ok(metrics::half_points(self.outcomes(block)?))
    }
}
