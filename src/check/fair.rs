//! What a fair shuffle gives, exactly.
//!
//! A redeal makes some pieces *special*: how many of them a holder gets has a distribution of its
//! own. Among the special pieces, and among the others, all sets are still equally likely.

use statrs::function::factorial::binomial;

use super::fault::Ruling;
use super::row::Row;
use crate::Seat;
use crate::game::seat::MAX_PLAYERS;
use crate::language::{Sentence, later};
use crate::search::sampler::Pieces;
use crate::text::Noun;

/// The hands, and the vira or the dorme's first tile.
pub(super) const MOST_HOLDERS: usize = MAX_PLAYERS + 1;

pub(crate) struct Fair {
    /// The pieces that are shuffled.
    pub deck: Pieces,
    pub special: Pieces,
    /// Seats come first.
    pub holders: Vec<Holder>,
    pub features: Vec<Feature>,
    /// The share of the shuffles that stand.
    pub standing: f64,
    /// What a piece is called, and its names in files and for people.
    pub noun: Noun,
    pub names: fn(u8) -> [String; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Hand(Seat),
    Vira,
    FirstDrawn,
}

pub(crate) struct Holder {
    pub place: Place,
    pub size: usize,
    /// The chance of each number of special pieces.
    pub specials: Vec<f64>,
}

/// Something that is counted in a hand.
pub(crate) struct Feature {
    /// As the CSV names it. Features of one name share their part of the risk.
    pub test: &'static str,
    /// "doubles".
    pub counted: Sentence,
    /// The chance of each value.
    pub chances: Vec<f64>,
    /// Whether each value's frequency is tested, beside the mean.
    pub by_value: bool,
}

pub(super) fn members(mut pieces: Pieces) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let piece = (pieces != 0).then(|| pieces.trailing_zeros() as u8)?;
        pieces &= pieces - 1;
        Some(piece)
    })
}

impl Fair {
    /// The pieces of each holder, unless no shuffle can have given this deal.
    pub(super) fn deal<M>(&self, row: &Row<M>) -> Ruling<[Pieces; MOST_HOLDERS]> {
        let Fair { names, noun, .. } = *self;
        let mut seen: Pieces = 0;
        for &piece in row.hands.iter().chain([&row.rest]).flatten() {
            if seen >> piece & 1 == 1 {
                return Err(row.fault(
                    "dealt_twice",
                    later!("The {piece} is dealt twice.", piece = names(piece)[1]),
                ));
            }
            seen |= 1 << piece;
        }
        let mut dealt = [0; MOST_HOLDERS];
        for (holder, pieces) in self.holders.iter().zip(&mut dealt) {
            let listed = match holder.place {
                Place::Hand(seat) => &row.hands[seat.index()][..],
                Place::Vira => &row.rest,
                Place::FirstDrawn => &row.rest[..row.rest.len().min(1)],
            };
            *pieces = listed.iter().map(|piece| 1 << piece).sum();
            if listed.len() != holder.size {
                let found = listed.len() as u64;
                let size = holder.size;
                let sentence = match holder.place {
                    Place::Hand(seat) => {
                        later!(
                            "Seat {seat} is dealt {found}, not {size}.",
                            found = noun.counted(found)
                        )
                    }
                    Place::Vira => {
                        later!("The vira is {found}, not one.", found = noun.counted(found))
                    }
                    Place::FirstDrawn => later!("The dorme is missing."),
                };
                return Err(row.fault("hand_size", sentence));
            }
            if let Some(piece) = members(*pieces & !self.deck).next() {
                return Err(row.fault(
                    "not_in_deck",
                    later!("The {piece} cannot be dealt at this table.", piece = names(piece)[1]),
                ));
            }
            let specials = (*pieces & self.special).count_ones() as usize;
            if let Place::Hand(seat) = holder.place
                && holder.specials[specials] == 0.0
            {
                return Err(row.fault("void_deal", later!("Seat {seat} has {specials} doubles, so the tiles should have been dealt again.")));
            }
        }
        Ok(dealt)
    }

    /// The chance that `holder` has all of these few pieces.
    pub(super) fn holds(&self, holder: &Holder, pieces: Pieces) -> f64 {
        let (special, ordinary) = self.kinds(self.deck);
        let (wanted_special, wanted_ordinary) = self.kinds(pieces);
        let given = |own: usize| {
            hypergeometric(special, wanted_special, own, wanted_special)
                * hypergeometric(ordinary, wanted_ordinary, holder.size - own, wanted_ordinary)
        };
        holder.specials.iter().enumerate().map(|(own, chance)| chance * given(own)).sum()
    }

    /// The chance of each number of pieces that `holder` shares with a set of `size`, of which
    /// `specials` are special.
    pub(super) fn overlap(&self, holder: &Holder, size: usize, specials: usize) -> Vec<f64> {
        let ((special, ordinary), mut chances) =
            (self.kinds(self.deck), vec![0.0; holder.size + 1]);
        for (own, chance) in holder.specials.iter().enumerate() {
            for shared in 0..=own {
                for others in 0..=holder.size - own {
                    chances[shared + others] += chance
                        * hypergeometric(special, specials, own, shared)
                        * hypergeometric(ordinary, size - specials, holder.size - own, others);
                }
            }
        }
        chances
    }

    /// No deal of the holders is likelier than this.
    pub(super) fn likeliest_deal(&self) -> f64 {
        let mut left = u64::from(self.deck.count_ones());
        let mut deals = self.standing;
        for holder in &self.holders {
            deals *= binomial(left, holder.size as u64);
            left -= holder.size as u64;
        }
        deals.recip().min(1.0)
    }

    fn kinds(&self, pieces: Pieces) -> (usize, usize) {
        (
            (pieces & self.special).count_ones() as usize,
            (pieces & !self.special).count_ones() as usize,
        )
    }
}

/// The chance that `taken` of `all` things include just `hits` of the `marked` ones.
fn hypergeometric(all: usize, marked: usize, taken: usize, hits: usize) -> f64 {
    if hits > taken || taken > all || marked > all {
        return 0.0;
    }
    let ways = |of: usize, taken: usize| binomial(of as u64, taken as u64);
    ways(marked, hits) * ways(all - marked, taken - hits) / ways(all, taken)
}
