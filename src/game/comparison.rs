//! Two strategies on the same deals, each played from both sides, so that luck cancels out.

use std::fmt;

use crate::counts::audit::Layout;
use crate::counts::tally::ALL;
use crate::game::Playable;
use crate::{Error, Game, Games, Setup, Tally};

pub(crate) const RULE: &str = "compare";
pub(crate) const DEAL_SCORE: &str = "deal_score";
pub(crate) const SCORE: &str = "score";
/// The half-points at stake in the two games of a deal.
pub(crate) const HALF_POINTS: usize = 4;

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
        let named = Setup::new(&table.game, table.players).hand_size(table.hand_size).rule(RULE);
        let strategies = names.map(crate::counts::setup::word).join(" ");
        let setup = Setup { strategies, ..table.options().fold(named, Setup::rule) };
        Comparison { setup, seatings }
    }

    pub(crate) fn has_kernel(&self) -> bool {
        self.seatings[0].has_kernel()
    }

    pub(crate) fn layout() -> Layout {
        Layout {
            blank: tally([0; HALF_POINTS + 1]),
            audit: |audit| {
                audit.shares(DEAL_SCORE, audit.games);
                audit.out_of(SCORE, HALF_POINTS as i128 * audit.games);
                audit.check(SCORE, audit.sum(SCORE) == audit.weighted_sum(DEAL_SCORE));
            },
        }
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
        Ok(tally(deals))
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comparison").field(&self.setup).finish()
    }
}

fn tally(deals: [u64; HALF_POINTS + 1]) -> Tally {
    let mut tally = Tally::new();
    tally.shares(DEAL_SCORE, 0.., &deals);
    let half_points = (0..).zip(deals).map(|(points, count)| points * count).sum();
    tally.rate(SCORE, ALL, half_points, HALF_POINTS as u64 * deals.iter().sum::<u64>());
    tally
}
