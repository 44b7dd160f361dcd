//! The chance of the match at each score, between equal sides that bet sensibly.
//!
//! It is a rough model away from the brink. `expert-1` bets by it, so it never changes.

use std::sync::LazyLock;

use crate::game::matches::Score;
use crate::truco::rules::{HandKind, TARGET, Variant};

const SCORES: usize = TARGET as usize;

/// How often a hand away from the brink is worth each stake.
const STAKE_SHARES: [f64; 5] = [0.7, 0.22, 0.06, 0.01, 0.01];
/// How often its leader wins it: the value of one hand under perfect play.
const LEADER_WINS: f64 = 0.447;

/// What `simstats solve truco --match` gives the side at the brink, by the other side's score: when
/// it leads, and when it plays last.
const PAULISTA_BRINK: [[f64; 2]; 11] = [
    [0.98260, 0.98503],
    [0.97779, 0.97782],
    [0.96707, 0.97164],
    [0.95804, 0.95809],
    [0.93792, 0.94673],
    [0.92026, 0.92037],
    [0.88234, 0.89798],
    [0.85256, 0.85271],
    [0.77565, 0.80963],
    [0.70258, 0.70296],
    [0.60148, 0.65516],
];
const MINEIRO_BRINK: [[f64; 2]; 5] = [
    [0.92795, 0.93552],
    [0.89220, 0.90247],
    [0.84039, 0.84567],
    [0.75444, 0.78516],
    [0.60101, 0.65525],
];

static PAULISTA: LazyLock<Equity> =
    LazyLock::new(|| Equity::of(Variant::Paulista, &PAULISTA_BRINK));
static MINEIRO: LazyLock<Equity> = LazyLock::new(|| Equity::of(Variant::Mineiro, &MINEIRO_BRINK));

/// The leader's chance, by its own score and the other side's.
pub(super) struct Equity([[f64; SCORES]; SCORES]);

impl Equity {
    /// For the full deck, with no house rules.
    pub fn standard(variant: Variant) -> &'static Equity {
        if variant == Variant::Paulista { &PAULISTA } else { &MINEIRO }
    }

    /// `at_brink` gives the leader's chance where a side is at the brink, by its score first.
    fn with_brink(variant: Variant, at_brink: impl Fn(Score) -> f64) -> Equity {
        let (mut equity, step) = (Equity([[0.0; SCORES]; SCORES]), variant.stakes()[0] as usize);
        let points = (0..TARGET).step_by(step);
        let mut scores: Vec<Score> =
            points.clone().flat_map(|own| points.clone().map(move |other| [own, other])).collect();
        scores.sort_by_key(|[own, other]| std::cmp::Reverse(own + other));
        for score @ [own, other] in scores {
            let by_stake = |(stake, share): (u32, f64)| {
                let (won, lost) = (
                    equity.chance([own + stake, other], false),
                    equity.chance([own, other + stake], false),
                );
                share * (LEADER_WINS * won + (1.0 - LEADER_WINS) * lost)
            };
            equity.0[own as usize][other as usize] = match HandKind::at(score, variant) {
                HandKind::Ordinary => {
                    variant.stakes().into_iter().zip(STAKE_SHARES).map(by_stake).sum()
                }
                _ => at_brink(score),
            };
        }
        equity
    }

    /// The chance of the side that has `own` points, and `leads` the next hand or not.
    pub fn chance(&self, [own, other]: Score, leads: bool) -> f64 {
        if own.max(other) >= TARGET {
            return if own >= TARGET { 1.0 } else { 0.0 };
        }
        let (own, other) = (own as usize, other as usize);
        if leads { self.0[own][other] } else { 1.0 - self.0[other][own] }
    }

    fn of(variant: Variant, brink: &[[f64; 2]]) -> Equity {
        let row = |points: u32| brink[(points / variant.stakes()[0]) as usize];
        Equity::with_brink(variant, |score @ [own, other]| match HandKind::at(score, variant) {
            HandKind::Brink(0) => row(other)[0],
            HandKind::Brink(_) => 1.0 - row(own)[1],
            _ => 0.5,
        })
    }
}
