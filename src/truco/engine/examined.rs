//! How a table's facts are asked, on either engine.

use super::facts::{
    Key, Played, {self},
};
use super::game::Truco;
use super::kernel::FactKernel;
use super::metrics;
use crate::facts::{Catalog, Facts};
use crate::game::match_facts::MatchTerms;
use crate::game::matches::{Course, Race};
use crate::game::{ColumnKernel, Examined, Kernel, MOST_BYTES, RACE_BYTES, courses};
use crate::truco::rules::{Deal, Position, Verdict};
use crate::{Dice, Error, Games, Seat, Tally};

impl Truco {
    pub(super) fn play_dealt(&self, deal: Deal, dice: &mut Dice) -> Result<Played, Error> {
        let mut position = Position::start(&self.rules, &deal, Seat::FIRST, None);
        self.play_single(&mut position, dice)?;
        Ok(Played { deal, position })
    }
}

impl Examined for Truco {
    type Key = Key;
    type Played = Played;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn askable(&self) -> Facts {
        facts::askable_at(&self.rules)
    }

    fn played(&self, dice: &mut Dice) -> Result<Played, Error> {
        self.play_dealt(self.dealer.deal(dice), dice)
    }

    fn value(&self, played: &Played, key: Key) -> u8 {
        facts::value(played, key)
    }

    fn outcome_bytes(&self) -> usize {
        metrics::BYTES
    }

    fn outcome(&self, Played { deal, position }: &Played) -> [u8; MOST_BYTES] {
        let [byte] = metrics::pack(self.rules.house.deck, deal, position.state().board.tricks());
        [byte, 0, 0, 0, 0]
    }

    fn tally_of(&self, histograms: &[[u64; 256]; MOST_BYTES]) -> Tally {
        metrics::tally(&self.rules, &[histograms[0]])
    }

    fn columns(&self, block: &Games, keys: &[Key]) -> Option<Vec<Vec<u8>>> {
        FactKernel::new(self.kernel.as_ref()?, self.rules.house.all_tied, keys)
            .columns(block, metrics::BYTES + keys.len())
    }

    fn match_terms(&self) -> Option<MatchTerms> {
        self.rules.is_match.then(|| facts::match_terms(&self.rules))
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Played, u32),
    ) -> Result<Race, Error> {
        self.play_match(seed, number, |race, &deal, position| {
            watch(
                race,
                &Played { deal, position: position.clone() },
                position.verdict().map_or(0, Verdict::points),
            );
        })
    }

    fn courses(&self, block: &Games) -> Option<Vec<Course>> {
        let mut kernel = self.match_kernel()?;
        kernel.is_followed = true;
        Some(courses(&kernel.outcomes(block, RACE_BYTES)?))
    }
}
