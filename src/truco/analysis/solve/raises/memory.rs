//! What has been learned of every decision.

use super::tree::{LANES, Tree};
use crate::Error;
use crate::runner::pool::Pool;

/// Room that must be left beside the decisions, for the vectors of a pass.
const SPARE_BYTES: usize = 16 << 20;

/// Where the options have been taken less than this, the latest play is the better guide.
const UNREACHED: f32 = 1e-3;

/// A figure for each lane, in one line of the CPU's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; LANES]);

/// One seat's decisions in one batch, in the order in which a pass meets them. A pass needs only two
/// of the three lists, so they lie apart.
pub(super) struct Decisions {
    /// The sum of both options' regrets, neither of which is below zero.
    pub regrets: Vec<Lanes>,
    /// The second option's share of it, which is the chance that it is taken now.
    pub shares: Vec<Lanes>,
    /// How much each option has been taken, lately. In proportion, that is the strategy.
    pub taken: Vec<[Lanes; 2]>,
}

/// The decisions of a `Tree` in one batch, and the sheets of the batches that follow.
pub(super) struct Sheet {
    pub seats: [Decisions; 2],
    pub batches: Vec<Sheet>,
}

impl Sheet {
    pub fn new(tree: &Tree) -> Result<Sheet, Error> {
        let _spare = room::<u8>(SPARE_BYTES)?;
        Sheet::blank(tree)
    }

    /// Makes ready for a game that differs a little. Play resumes from the strategy, which is far
    /// better than the latest play. The regrets must not shrink, since longer steps are unstable.
    pub fn resume(&mut self, pool: &Pool) {
        for Decisions { regrets, shares, taken } in &mut self.seats {
            for ((regret, share), [no, yes]) in regrets.iter_mut().zip(shares).zip(taken) {
                for lane in 0..LANES {
                    share.0[lane] = (yes.0[lane] + share.0[lane] * UNREACHED)
                        / (no.0[lane] + yes.0[lane] + UNREACHED);
                    regret.0[lane] *= 1.1;
                    no.0[lane] *= 0.3;
                    yes.0[lane] *= 0.3;
                }
            }
        }
        pool.map(&mut self.batches, |sheet| sheet.resume(pool));
    }

    fn blank(tree: &Tree) -> Result<Sheet, Error> {
        let [leader, follower] = tree.decisions;
        Ok(Sheet {
            seats: [Decisions::new(leader)?, Decisions::new(follower)?],
            batches: tree
                .batches
                .iter()
                .map(|batch| Sheet::blank(&batch.tree))
                .collect::<Result<_, _>>()?,
        })
    }
}

impl Decisions {
    /// The room is only reserved, so that the thread that first walks the sheet can fill it.
    fn new(count: usize) -> Result<Decisions, Error> {
        Ok(Decisions { regrets: room(count)?, shares: room(count)?, taken: room(count)? })
    }

    /// Starts from an even chance for every option, unless something has been learned.
    pub fn fill(&mut self, count: usize) {
        self.regrets.resize(count, Lanes([0.0; LANES]));
        self.shares.resize(count, Lanes([0.5; LANES]));
        self.taken.resize(count, [Lanes([0.0; LANES]); 2]);
    }

    /// The strategy's chance of the second option.
    pub fn chance(&self, decision: usize, lane: usize) -> f64 {
        let [no, yes] = self.taken[decision].map(|taken| f64::from(taken.0[lane]));
        yes / (no + yes)
    }
}

fn room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut room = Vec::new();
    room.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
    Ok(room)
}
