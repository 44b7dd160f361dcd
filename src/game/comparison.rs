//! Two strategies on the same deals, each played from both sides, so that luck cancels out.

use std::fmt;

use super::playable::Playable;
use crate::counts::deal_score::{
    COMPARE, HALF_POINTS, {self},
};
use crate::counts::setup::word;
use crate::{Error, Game, Games, Setup, Tally};

/// A [`Game`] that plays each deal from both sides. [`domino::compare`](crate::domino::compare)
/// and [`truco::compare`](crate::truco::compare) make one.
///
/// Its row `score` is the first strategy's share of the points; a shared win or a draw is half a
/// point each.
pub struct Comparison {
    setup: Setup,
    /// The first strategy on seat 1's side, then on the other.
    seatings: [Box<dyn Playable + Send>; 2],
}

impl Comparison {
    pub(crate) fn new(names: [&str; 2], seatings: [Box<dyn Playable + Send>; 2]) -> Comparison {
        let table = seatings[0].setup();
        let named = Setup::new(&table.game, table.players).hand_size(table.hand_size).rule(COMPARE);
        let strategies = names.map(word).join(" ");
        let setup = Setup { strategies, ..table.options().fold(named, Setup::rule) };
        Comparison { setup, seatings }
    }

    pub(crate) fn sequential_if(self, applies: bool) -> Comparison {
        Comparison { setup: self.setup.rule_if(applies, deal_score::SEQUENTIAL), ..self }
    }

    pub(crate) fn has_kernel(&self) -> bool {
        self.seatings[0].has_kernel()
    }
}

impl Game for Comparison {
    fn setup(&self) -> Setup {
        self.setup.clone()
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        let mut deals = [0; HALF_POINTS + 1];
        for block in games.blocks() {
            let won = self.seatings[0].half_points(&block)?;
            let conceded = self.seatings[1].half_points(&block)?;
            for (won, conceded) in won.into_iter().zip(conceded) {
                deals[usize::from(won + 2 - conceded)] += 1;
            }
        }
        Ok(deal_score::tally(deals))
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comparison").field(&self.setup).finish()
    }
}
