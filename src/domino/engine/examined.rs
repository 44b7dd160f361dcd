//! How a table's facts are asked, on either engine.

use super::facts::{
    Key, {self},
};
use super::game::Domino;
use super::kernel::{FactKernel, MatchKernel};
use super::metrics;
use crate::domino::rules::Record;
use crate::facts::{Catalog, Facts};
use crate::game::match_facts::MatchTerms;
use crate::game::matches::{Course, Race};
use crate::game::{ColumnKernel, Examined, Kernel, MOST_BYTES, Packed, RACE_BYTES, courses};
use crate::{Dice, Error, Games, Tally};

impl Examined for Domino {
    type Key = Key;
    type Played = Record;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn askable(&self) -> Facts {
        facts::askable_at(&self.rules)
    }

    fn played(&self, dice: &mut Dice) -> Result<Record, Error> {
        self.play_single(dice)
    }

    fn value(&self, record: &Record, key: Key) -> u8 {
        facts::value(record, key)
    }

    fn outcome_bytes(&self) -> usize {
        self.bytes_used()
    }

    fn outcome(&self, record: &Record) -> [u8; MOST_BYTES] {
        metrics::pack(record)
    }

    fn tally_of(&self, histograms: &[[u64; 256]; MOST_BYTES]) -> Tally {
        metrics::tally(&self.rules, histograms)
    }

    fn columns(&self, block: &Games, keys: &[Key]) -> Option<Vec<Vec<u8>>> {
        let kernel = FactKernel {
            games: self.kernel.as_ref()?,
            players: self.rules.players,
            bytes: self.bytes_used(),
            keys,
        };
        kernel.columns(block, kernel.bytes + keys.len())
    }

    fn match_terms(&self) -> Option<MatchTerms> {
        Some(facts::match_terms(&self.rules, self.rules.scoring?))
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Record, u32),
    ) -> Result<Race, Error> {
        let scoring = self.rules.scoring.expect("only a table of matches is asked");
        self.play_match(scoring, seed, number, |race, record, pay| {
            watch(race, record, pay.points())
        })
    }

    fn courses(&self, block: &Games) -> Option<Vec<Course>> {
        let kernel = MatchKernel {
            rules: &self.rules,
            scoring: self.rules.scoring?,
            games: self.kernel.as_ref()?,
        };
        Some(courses(&kernel.outcomes(block, RACE_BYTES)?))
    }
}
