//! Where the unseen pieces probably are.

use serde_json::{Value, json};

use crate::game::sampler::Pieces;
use crate::game::seat::MAX_PLAYERS;
use crate::report::csv::rounded;

/// For each unseen piece, the chance that each seat holds it, and then the pack.
pub(crate) type Chances = Vec<(u8, [f64; MAX_PLAYERS + 1])>;

/// How often each seat had each piece, in the deals that were played.
pub(crate) struct Counts {
    deals: u64,
    held: [[u64; MAX_PLAYERS]; Pieces::BITS as usize],
}

impl Counts {
    pub(super) fn new() -> Counts {
        Counts { deals: 0, held: [[0; MAX_PLAYERS]; Pieces::BITS as usize] }
    }

    pub(super) fn add(&mut self, hands: [Pieces; MAX_PLAYERS], copies: u64) {
        self.deals += copies;
        for (seat, mut hand) in hands.into_iter().enumerate() {
            while hand != 0 {
                self.held[hand.trailing_zeros() as usize][seat] += copies;
                hand &= hand - 1;
            }
        }
    }

    /// In place of the `even` chances, which the rules alone give.
    pub fn chances(&self, even: Chances) -> Chances {
        let of_piece = |(piece, _): (u8, _)| {
            let held = self.held[usize::from(piece)];
            let in_pack = self.deals - held.iter().sum::<u64>();
            let share =
                |place: usize| *held.get(place).unwrap_or(&in_pack) as f64 / self.deals as f64;
            (piece, std::array::from_fn(share))
        };
        even.into_iter().map(of_piece).collect()
    }
}

/// How a game names the places and the pieces, in files.
pub(crate) struct Holders {
    pub players: usize,
    /// What was not dealt: `dorme` or `deck`.
    pub pack: &'static str,
    pub spelled: fn(u8) -> String,
}

impl Holders {
    pub(super) fn json(&self, chances: &Chances) -> Value {
        let of_piece = |(piece, chances): &(u8, [f64; MAX_PLAYERS + 1])| {
            let seats = (0..self.players).map(|seat| ((seat + 1).to_string(), chances[seat]));
            let places = seats.chain([(self.pack.into(), chances[MAX_PLAYERS])]);
            let places = places.map(|(place, chance)| (place, json!(rounded(chance))));
            ((self.spelled)(*piece), Value::Object(places.collect()))
        };
        Value::Object(chances.iter().map(of_piece).collect())
    }
}
