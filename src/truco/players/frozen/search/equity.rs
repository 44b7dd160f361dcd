//! The chance of winning the match from each score, between equal sides.

use std::sync::LazyLock;

use crate::truco::rules::{TARGET, Variant, View};

const SCORES: usize = TARGET as usize + 1;
type Chances = [[f64; SCORES]; SCORES];

static PAULISTA: LazyLock<Chances> = LazyLock::new(|| chances(Variant::Paulista));
static MINEIRO: LazyLock<Chances> = LazyLock::new(|| chances(Variant::Mineiro));

/// The chances of the hand's outcomes for the seat that asks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Odds {
    pub won: f64,
    pub drawn: f64,
}

/// What the outcomes of this hand would do to one side's chance of the match.
pub(super) struct Equity<'a> {
    chances: &'a Chances,
    score: [u32; 2],
}

impl Equity<'_> {
    pub fn of(view: &View) -> Equity<'static> {
        let chances = if view.variant() == Variant::Paulista { &PAULISTA } else { &MINEIRO };
        Equity { chances, score: view.score() }
    }

    pub fn losing(&self, points: u32) -> f64 {
        self.after(0, points)
    }

    pub fn playing(&self, stake: u32, odds: Odds) -> f64 {
        let lost = 1.0 - odds.won - odds.drawn;
        odds.won * self.after(stake, 0) + odds.drawn * self.after(0, 0) + lost * self.losing(stake)
    }

    fn after(&self, won: u32, lost: u32) -> f64 {
        let [own, other] = self.score;
        self.chances[(own + won).min(TARGET) as usize][(other + lost).min(TARGET) as usize]
    }
}

/// A rough model: hands are even, and half of them are raised once. At the brink, a side knows its
/// odds, which may be anything, and concedes when that is better.
fn chances(variant: Variant) -> Chances {
    let ([first, second, ..], brink) = (variant.stakes(), variant.brink());
    let mut chances = [[0.0; SCORES]; SCORES];
    chances[TARGET as usize] = [1.0; SCORES];
    for score in (0..TARGET).rev().flat_map(|own| (0..TARGET).rev().map(move |other| [own, other]))
    {
        let equity = Equity { chances: &chances, score };
        let playing = |stake, won| equity.playing(stake, Odds { won, drawn: 0.0 });
        let brink_odds = [0.1, 0.3, 0.5, 0.7, 0.9].map(|won| playing(second, won));
        let average = |values: [f64; 5]| values.iter().sum::<f64>() / 5.0;
        chances[score[0] as usize][score[1] as usize] = match score.map(|points| points >= brink) {
            [true, true] => 0.5,
            [true, false] => average(brink_odds.map(|chance| chance.max(equity.losing(first)))),
            [false, true] => average(brink_odds.map(|chance| chance.min(equity.after(first, 0)))),
            [false, false] => playing(first, 0.5).midpoint(playing(second, 0.5)),
        };
    }
    chances
}
