//! Which games a batch plays. Four games share a generator, so a batch is made of such groups.

use super::key::GAMES_PER_GENERATOR;

/// The widest batch has this many.
pub(crate) const MOST_GROUPS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Groups {
    /// It starts a group.
    pub first_game: u64,
    /// How many groups after that one each of the batch's stands.
    pub places: [u16; MOST_GROUPS],
}

impl Groups {
    #[inline(always)]
    pub fn consecutive(first_game: u64) -> Groups {
        const IN_ORDER: [u16; MOST_GROUPS] = {
            let mut places = [0; MOST_GROUPS];
            let mut place = 0;
            while place < MOST_GROUPS {
                places[place] = place as u16;
                place += 1;
            }
            places
        };
        Groups { first_game, places: IN_ORDER }
    }

    /// The number of the batch's game with this index.
    pub fn number(&self, index: usize) -> u64 {
        let group = u64::from(self.places[index / GAMES_PER_GENERATOR as usize]);
        self.first_game + group * GAMES_PER_GENERATOR + index as u64 % GAMES_PER_GENERATOR
    }
}
