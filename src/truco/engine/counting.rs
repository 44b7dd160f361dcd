//! How the runner plays and counts a table.

use super::game::Truco;
use super::metrics;
use crate::game::{Kernel, Packed, Playable, Series};
use crate::truco::players::{Player, Strategy};
use crate::{Dice, Error, Game, Games, Setup, Tally};

impl Game for Truco {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        if self.rules.is_match {
            return Ok(metrics::of_matches(self.rules.players).tally(&self.match_counts(games)?));
        }
        Ok(metrics::tally(&self.rules, &self.histograms(games)?))
    }
}

impl Packed<{ metrics::BYTES }> for Truco {
    #[inline]
    fn play_packed(&self, dice: &mut Dice) -> Result<[u8; metrics::BYTES], Error> {
        let deal = self.dealer.deal(dice);
        Ok(metrics::pack(self.rules.house.deck, &deal, self.tricks_of_single(&deal, dice)?))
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
        if self.rules.is_match {
            return self.match_half_points(block);
        }
        Ok(metrics::half_points(self.rules.house.all_tied, self.outcomes(block)?))
    }
}
