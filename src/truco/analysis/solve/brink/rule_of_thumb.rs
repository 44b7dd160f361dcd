//! Perfect play's decisions at the brink, cut down to a rule on a hand's two best cards.

use std::collections::BTreeMap;

use super::solver::Solved;
use crate::truco::rules::{Deck, Ranking};

pub(crate) struct RuleOfThumb {
    /// The share of the hands that perfect play plays.
    pub plays: f64,
    /// The share on which the rule decides as perfect play does.
    pub agreement: f64,
    /// For each strength of the best card, from the highest: when to play.
    pub lines: Vec<(u8, Threshold)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threshold {
    Always,
    /// With a second card of at least this strength.
    Beside(u8),
    Never,
}

/// The shares of all hands that are played and conceded, by the second card's strength.
type Seconds = BTreeMap<u8, [f64; 2]>;

impl RuleOfThumb {
    pub(super) fn of(solved: &Solved, decider: usize, deck: Deck) -> RuleOfThumb {
        let mut by_best: BTreeMap<u8, Seconds> = BTreeMap::new();
        for (kind, strategies) in solved.kinds.iter().zip(&solved.by_vira) {
            let matchups = &kind.matchups;
            let plays = strategies.plays(decider);
            let unit = kind.chance / kind.viras.len() as f64 / matchups.ways.iter().sum::<f64>();
            for vira in &kind.viras {
                let strength =
                    |card: usize| Ranking::under(vira.card, deck).strength(vira.cards[card][0]);
                for ((hand, ways), plays) in matchups.hands.iter().zip(&matchups.ways).zip(&plays) {
                    let seconds = by_best.entry(strength(hand[0])).or_default();
                    let [played, conceded] = seconds.entry(strength(hand[1])).or_default();
                    *played += unit * ways * plays;
                    *conceded += unit * ways * (1.0 - plays);
                }
            }
        }
        let mut rule = RuleOfThumb { plays: 0.0, agreement: 0.0, lines: Vec::new() };
        for (&best, seconds) in by_best.iter().rev() {
            let (advice, agreement) = best_threshold(seconds);
            rule.plays += seconds.values().map(|[played, _]| played).sum::<f64>();
            rule.agreement += agreement;
            rule.lines.push((best, advice));
        }
        rule
    }
}

/// The advice that agrees with the most hands, and their share.
fn best_threshold(seconds: &Seconds) -> (Threshold, f64) {
    let mut agreement: f64 = seconds.values().map(|[_, conceded]| conceded).sum();
    let mut best = (Threshold::Never, agreement);
    for (weaker, (&second, [played, conceded])) in seconds.iter().enumerate().rev() {
        agreement += played - conceded;
        if agreement > best.1 {
            best = (
                if weaker == 0 { Threshold::Always } else { Threshold::Beside(second) },
                agreement,
            );
        }
    }
    best
}
