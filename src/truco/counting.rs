//! How the runner plays and counts a table.

use super::game::Truco;
use super::metrics;
use super::player::Player;
use super::strategy::Strategy;
use crate::game::matches::each_match;
use crate::game::{Kernel, Packed, Playable};
use crate::{Dice, Error, Game, Games, Setup, Tally};

impl Game for Truco {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        let players = self.rules.players;
        if self.rules.is_match {
            let races =
                each_match(games, |seed, number| self.play_match(seed, number, |_, _, _| {}));
            return metrics::of_matches(players).tally(races);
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
    #[cfg(feature = "cli")]
    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error> {
        if !self.rules.is_match {
            return Ok(metrics::half_points(self.rules.house.all_tied, self.outcomes(block)?));
        }
        each_match(block, |seed, number| self.play_match(seed, number, |_, _, _| {}))
            .map(|race| Ok(race?.winners(self.rules.players).half_points()))
            .collect()
    }
}
