//! The test of draws. Whatever went before, a fair draw is uniform over what is left of the dorme.

use std::collections::BTreeMap;

use super::test::{Test, shares};
use crate::Seat;
use crate::language::{Sentence, tr};

/// The shares of its draws on which a seat might be favoured, or disfavoured.
const RIGGED_SHARES: [f64; 10] = [0.003, 0.01, 0.03, 0.06, 0.12, 0.2, 0.35, 0.5, 0.75, 0.97];

/// What a seat may wish of a tile that it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wish {
    Fits,
    /// It has fewer pips than the average of the dorme.
    IsLight,
}

/// One draw, as far as one wish goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drawn {
    pub wish: Wish,
    pub seat: Seat,
    /// The tiles that were left, and how many of them would have met the wish.
    pub left: u8,
    pub wanted: u8,
    pub is_met: bool,
}

/// How often each kind of draw happened.
#[derive(Clone, Default)]
pub(super) struct Draws(BTreeMap<Drawn, u64>);

impl Draws {
    pub fn add(&mut self, draws: &[Drawn]) {
        draws.iter().for_each(|&drawn| *self.0.entry(drawn).or_default() += 1);
    }

    pub fn join(&mut self, other: &Draws) {
        other.0.iter().for_each(|(&drawn, times)| *self.0.entry(drawn).or_default() += times);
    }

    /// One for each wish and each seat that drew.
    pub fn tests(&self) -> Vec<Test> {
        let counts: Vec<(Drawn, f64)> =
            self.0.iter().map(|(&drawn, &times)| (drawn, times as f64)).collect();
        counts.chunk_by(|a, b| (a.0.wish, a.0.seat) == (b.0.wish, b.0.seat)).map(test).collect()
    }
}

impl Drawn {
    fn chance(self) -> f64 {
        f64::from(self.wanted) / f64::from(self.left)
    }

    /// How much likelier it is if, on this `share` of the draws, the wish is made to be `met` or not.
    fn likelihood_ratio(self, share: f64, met: bool) -> f64 {
        let fair = if self.is_met { self.chance() } else { 1.0 - self.chance() };
        match self.is_met == met {
            _ if fair == 1.0 => 1.0,
            true => 1.0 - share + share / fair,
            false => 1.0 - share,
        }
    }
}

/// A draw's chance depends on those before it, so no binomial test applies. But under a fair shuffle
/// each likelihood ratio has a mean of 1, and so has their average: it reaches 1/p at most p of the time.
fn test(counts: &[(Drawn, f64)]) -> Test {
    let sum = |term: &dyn Fn(Drawn) -> f64| -> f64 {
        counts.iter().map(|&(drawn, times)| times * term(drawn)).sum()
    };
    let mut ratios = 0.0;
    for share in RIGGED_SHARES {
        for met in [true, false] {
            ratios += sum(&|drawn| drawn.likelihood_ratio(share, met).ln()).exp();
        }
    }
    let draws = sum(&|_| 1.0);
    let observed = sum(&|drawn| u8::from(drawn.is_met).into()) / draws;
    let expected = sum(&Drawn::chance) / draws;
    let Drawn { wish, seat, .. } = counts[0].0;
    let sentence = Sentence::new(move || {
        let [seen, fair] = shares(observed, expected);
        match wish {
            Wish::Fits => tr!(
                "Seat {seat} got a tile that fits in {seen} of its draws; a fair dorme gives {fair}."
            ),
            Wish::IsLight => tr!(
                "Seat {seat} got one of the dorme's lighter tiles in {seen} of its draws; a fair dorme gives {fair}."
            ),
        }
    });
    Test {
        family: if wish == Wish::Fits { "draws" } else { "drawn_pips" },
        subject: format!("seat {seat}"),
        observed,
        expected,
        p: (2.0 * RIGGED_SHARES.len() as f64 / ratios).min(1.0),
        sentence,
    }
}
