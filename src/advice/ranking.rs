//! Ranks the options by their trials.

use super::trials::{OUTCOMES, Trials, WON};
use crate::report::Confidence;

/// Something that the asker can do.
pub(crate) struct Choice {
    /// As files write it: `3x5`.
    pub name: String,
    /// As people read it: "lay 5/3 on the 3".
    pub label: String,
    /// In a match, the chance of winning it after each outcome.
    pub match_win: Option<[f64; OUTCOMES]>,
    pub certain: bool,
    /// It loses the hand for sure, so its chance has no interval.
    pub gives_up: bool,
}

/// A [`Choice`], and how it did.
pub(crate) struct RankedOption {
    /// Its place among the choices and in the trials.
    pub index: usize,
    pub name: String,
    pub label: String,
    /// The deals that it won, and their share.
    pub wins: u64,
    pub win: f64,
    /// The 95% interval of that share, unless it gives the hand up.
    pub interval: Option<(f64, f64)>,
    pub match_win: Option<f64>,
    /// With right play after it, the asker wins every possible deal.
    pub certain: bool,
    pub recommended: bool,
}

/// Best first. Those that the deals cannot tell from the best are recommended too.
pub(crate) fn ranked(trials: &Trials, choices: &[Choice]) -> Vec<RankedOption> {
    let value = |index: usize| trials.mean(index, choices[index].worth());
    let merit = |index: usize| {
        let certainty = f64::from(u8::from(choices[index].certain));
        match choices[index].match_win {
            Some(_) => [value(index), certainty],
            None => [certainty, value(index)],
        }
    };
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).expect("a chance is a number"));
    let option = |&index: &usize| {
        let choice = &choices[index];
        let wins = trials.outcomes(index).iter().skip(WON.into()).step_by(2).sum();
        RankedOption {
            index,
            name: choice.name.clone(),
            label: choice.label.clone(),
            wins,
            win: wins as f64 / trials.deals as f64,
            interval: Confidence::default().rate(wins, trials.deals).filter(|_| !choice.gives_up),
            match_win: choice.match_win.map(|_| value(index)),
            certain: choice.certain,
            recommended: rivals(trials, choices, index, order[0]),
        }
    };
    order.iter().map(option).collect()
}

/// Recommends only the options with these names, and puts them first.
pub(crate) fn overrule(options: &mut [RankedOption], names: &[String]) {
    for option in options.iter_mut() {
        option.recommended = names.contains(&option.name);
    }
    options.sort_by_key(|option| !option.recommended);
}

impl Choice {
    /// The chance of the match after each outcome, or outside one of the game.
    fn worth(&self) -> [f64; OUTCOMES] {
        self.match_win.unwrap_or(std::array::from_fn(|outcome| (outcome as u8 & WON).into()))
    }
}

/// Whether the deals fail to show that `option` is worse than `best`.
fn rivals(trials: &Trials, choices: &[Choice], option: usize, best: usize) -> bool {
    let own = &choices[option];
    let top = &choices[best];
    if top.certain && (!own.certain || top.match_win.is_none()) {
        return own.certain;
    }
    let mut sum = 0.0;
    let mut squares = 0.0;
    for (counts, ahead) in trials.together(best, option).iter().zip(top.worth()) {
        for (&count, behind) in counts.iter().zip(own.worth()) {
            sum += count as f64 * (ahead - behind);
            squares += count as f64 * (ahead - behind) * (ahead - behind);
        }
    }
    // McNemar's test, where outcomes are won or lost. It needs no estimate of a spread.
    sum <= Confidence::default().z() * squares.sqrt()
}
