//! Ranks the options by their trials.

use super::trials::Trials;

/// An option that perfect play takes this often is as good as the best, whatever the last digits say.
const SOMETIMES: f64 = 0.02;

/// What is known of an option beside its trials.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    /// With right play after it, the asker wins every possible deal.
    pub certain: bool,
    /// It loses the hand for sure, so its chance has no interval.
    pub gives_up: bool,
    pub is_raise: bool,
    /// How often perfect play or `sharp` takes it.
    pub frequency: Option<f64>,
    /// Its exact value, which goes before that of the trials.
    pub solved: Option<f64>,
}

/// A [`Choice`], and how it did.
#[derive(Clone)]
pub(crate) struct RankedOption {
    /// Its place among the asker's actions.
    pub index: usize,
    pub choice: Choice,
    /// The deals that it won, their share, and the 95% interval of that.
    pub wins: u64,
    pub win: f64,
    pub interval: Option<(f64, f64)>,
    /// The chance of the match or, outside one, of the game.
    pub value: f64,
    /// Whether it cannot be told from the best.
    pub is_as_good: bool,
    /// The same among the options that are no raise.
    pub recommended: bool,
}

pub(crate) struct Ranking<'a> {
    pub trials: &'a Trials,
    pub choices: &'a [Choice],
    pub is_match: bool,
    /// Solved values that are closer than this may change places in another equilibrium.
    pub tolerance: f64,
}

impl Ranking<'_> {
    /// Best first. A single game's certain wins come before all else.
    pub(super) fn options(&self) -> Vec<RankedOption> {
        let merit = |index: usize| {
            let Choice { certain, frequency, .. } = self.choices[index];
            (certain && !self.is_match, self.value(index), certain, frequency)
        };
        let mut order = Vec::from_iter(0..self.choices.len());
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).expect("a chance is a number"));
        let best_row = order.iter().find(|&&index| !self.choices[index].is_raise);
        let best_row = *best_row.expect("nobody is forced to raise");
        let option = |&index: &usize| {
            let choice = self.choices[index];
            let wins = self.trials.wins(index);
            RankedOption {
                index,
                choice,
                wins,
                win: wins as f64 / self.trials.deals as f64,
                interval: self.trials.interval(index).filter(|_| !choice.gives_up),
                value: self.value(index),
                is_as_good: self.rivals(index, order[0]),
                recommended: self.rivals(index, best_row),
            }
        };
        order.iter().map(option).collect()
    }

    fn value(&self, index: usize) -> f64 {
        self.choices[index].solved.unwrap_or_else(|| self.trials.mean(index))
    }

    fn rivals(&self, option: usize, best: usize) -> bool {
        let own = self.choices[option];
        if self.choices[best].certain && !(own.certain && self.is_match) {
            return own.certain;
        }
        if own.solved.is_none() {
            return self.trials.rivals(option, best);
        }
        self.value(best) - self.value(option) <= self.tolerance || own.is_sometimes_perfect()
    }
}

impl Choice {
    pub fn is_sometimes_perfect(&self) -> bool {
        self.solved.is_some() && self.frequency >= Some(SOMETIMES)
    }
}

/// Recommends only the options that are `chosen`, and puts them first.
pub(crate) fn overrule(options: &mut [RankedOption], is_chosen: impl Fn(usize) -> bool) {
    for option in options.iter_mut() {
        option.recommended = is_chosen(option.index);
        option.is_as_good = option.recommended;
    }
    options.sort_by_key(|option| !option.recommended);
}
