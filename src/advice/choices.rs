//! Ranks the options, and tells of them in rows and in words.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::trials::{OUTCOMES, Trials, WON};
use crate::Error;
use crate::game::seat::MAX_PLAYERS;
use crate::language::{tr, translated};
use crate::report::Confidence;
use crate::report::answer::Answer;
use crate::report::csv::{Cell, rounded};
use crate::report::span::seed_text;
use crate::text::{Noun, fixed, list, percent};

const COLUMNS: [&str; 10] = [
    "option",
    "wins",
    "games",
    "win",
    "ci_low",
    "ci_high",
    "match_win",
    "certain",
    "recommended",
    "seed",
];

/// Something that the asker can do.
pub(crate) struct Choice {
    /// As files write it.
    pub name: String,
    /// As a deed: "lay 5/3 on the 3".
    pub deed: String,
    /// In a match, the chance of winning it after each outcome.
    pub match_win: Option<[f64; OUTCOMES]>,
    pub is_certain: bool,
    /// It loses the hand for sure, so its chance has no interval.
    pub gives_up: bool,
}

pub(crate) struct Ranking<'a> {
    trials: &'a Trials,
    choices: Vec<Choice>,
    /// The numbers of the choices, best first, and whether each is recommended.
    pub order: Vec<(usize, bool)>,
}

/// Refuses a history for its `number`-th move, from 1.
pub(crate) fn impossible(number: usize, cause: impl Display) -> Error {
    Error::Invalid(tr!("move {number} of {--moves} is impossible: {cause}", number, cause))
}

/// For each piece, the chance that each seat holds it, and the `pack`.
pub(crate) fn holders_json(
    holders: impl IntoIterator<Item = (String, [f64; MAX_PLAYERS + 1])>,
    players: usize,
    pack: &str,
) -> Value {
    let of_piece = |(piece, chances): (String, [f64; MAX_PLAYERS + 1])| {
        let seats = (0..players).map(|seat| ((seat + 1).to_string(), chances[seat]));
        let places = seats.chain([(pack.into(), chances[MAX_PLAYERS])]);
        (
            piece,
            Value::Object(places.map(|(place, chance)| (place, json!(rounded(chance)))).collect()),
        )
    };
    Value::Object(holders.into_iter().map(of_piece).collect::<Map<_, _>>())
}

impl Choice {
    fn worth(&self) -> [f64; OUTCOMES] {
        self.match_win.unwrap_or(std::array::from_fn(|outcome| (outcome as u8 & WON).into()))
    }
}

impl<'a> Ranking<'a> {
    pub fn new(trials: &'a Trials, choices: Vec<Choice>) -> Ranking<'a> {
        let mut ranking = Ranking { trials, choices, order: Vec::new() };
        let merit = |option: usize| {
            let Choice { is_certain, match_win, .. } = ranking.choices[option];
            let (certainty, value) = (f64::from(u8::from(is_certain)), ranking.value(option));
            if match_win.is_some() { [value, certainty] } else { [certainty, value] }
        };
        let mut order: Vec<usize> = (0..ranking.choices.len()).collect();
        order
            .sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        ranking.order =
            order.iter().map(|&option| (option, ranking.rivals(option, order[0]))).collect();
        ranking
    }

    /// Recommends only the choices with these names, and puts them first.
    pub fn overrule(&mut self, names: &[String]) {
        for (option, is_recommended) in &mut self.order {
            *is_recommended = names.contains(&self.choices[*option].name);
        }
        self.order.sort_by_key(|&(_, is_recommended)| !is_recommended);
    }

    /// A table of the options. `unit` is the game or the hand.
    pub fn table(&self, wins: &str) -> Vec<String> {
        let in_match = self.choices[0].match_win.is_some();
        let of_match = if in_match { translated("The match") } else { "" };
        let mut lines = vec![format!(
            "{:<22}{wins:>14}{:>18}{of_match:>12}",
            translated("Your options"),
            translated("95% interval")
        )];
        for &(option, _) in &self.order {
            let (choice, (win, (low, high))) = (&self.choices[option], self.win(option));
            let decimals = usize::from(self.trials.deals >= 2_500);
            let interval = tr!(
                "{low} to {high}",
                low = fixed(100.0 * low, decimals),
                high = fixed(100.0 * high, decimals)
            );
            let interval = if choice.gives_up { "" } else { &interval };
            let of_match = if in_match {
                format!("{:>12}", percent(self.value(option), decimals))
            } else {
                String::new()
            };
            let certain = if choice.is_certain { translated("  certain") } else { "" };
            lines.push(format!(
                "  {:<20}{:>14}{interval:>18}{of_match}{certain}",
                choice.deed,
                percent(win, decimals)
            ));
        }
        lines
    }

    pub fn recommendation(&self) -> String {
        let recommended = self.order.iter().filter(|(_, is_recommended)| *is_recommended);
        let typed_moves: Vec<&str> =
            recommended.map(|&(option, _)| &*self.choices[option].deed).collect();
        let (best, is_certain) =
            (list(&typed_moves, "or"), self.choices[self.order[0].0].is_certain);
        match typed_moves.len() {
            _ if self.choices.len() == 1 => tr!("You have no choice: {best}.", best),
            _ if is_certain => {
                tr!("Best: {best}. With right play from there, you cannot lose.", best)
            }
            1 => tr!("Best: {best}.", best),
            _ => tr!("Best: {best}. These deals cannot tell them apart.", best),
        }
    }

    /// Says how the chances were found.
    pub fn method(&self, strategies: &str) -> String {
        let (deals, seed) = (Noun::Deal.counted(self.trials.deals), seed_text(self.trials.seed));
        tr!(
            "Seed {seed}, {deals} for each option, played on by {strategies}",
            seed,
            deals,
            strategies
        )
    }

    pub fn answer(&self, lines: &[String], holders: Value) -> Answer {
        let row = |&(option, is_recommended): &(usize, bool)| {
            let (choice, (win, (low, high))) = (&self.choices[option], self.win(option));
            let mut cells = vec![
                Cell::text(&choice.name),
                Cell::Whole(self.wins(option)),
                Cell::Whole(self.trials.deals),
            ];
            cells.extend([win, low, high].map(Cell::fraction));
            cells
                .push(choice.match_win.map_or(Cell::Empty, |_| Cell::fraction(self.value(option))));
            cells.extend([Cell::Truth(choice.is_certain), Cell::Truth(is_recommended)]);
            cells.push(Cell::text(seed_text(self.trials.seed)));
            cells
        };
        let mut answer = Answer::new(lines, &COLUMNS, self.order.iter().map(row).collect());
        answer.further = Some(Map::from_iter([("holders".into(), holders)]));
        answer
    }

    fn wins(&self, option: usize) -> u64 {
        self.trials.outcomes(option).iter().skip(WON.into()).step_by(2).sum()
    }

    fn win(&self, option: usize) -> (f64, (f64, f64)) {
        let (wins, deals) = (self.wins(option), self.trials.deals);
        let interval =
            Confidence::default().rate(wins, deals).filter(|_| !self.choices[option].gives_up);
        (wins as f64 / deals as f64, interval.unwrap_or_default())
    }

    /// The chance of the match, or outside one of the game.
    fn value(&self, option: usize) -> f64 {
        let terms = self.trials.outcomes(option).into_iter().zip(self.choices[option].worth());
        terms.map(|(count, worth)| count as f64 / self.trials.deals as f64 * worth).sum()
    }

    /// Whether the deals fail to show that `option` is worse than `best`.
    fn rivals(&self, option: usize, best: usize) -> bool {
        let (own, top) = (&self.choices[option], &self.choices[best]);
        if top.is_certain && (!own.is_certain || top.match_win.is_none()) {
            return own.is_certain;
        }
        let (mut sum, mut squares) = (0.0, 0.0);
        for (counts, ahead) in self.trials.together(best, option).iter().zip(top.worth()) {
            for (&count, behind) in counts.iter().zip(own.worth()) {
                sum += count as f64 * (ahead - behind);
                squares += count as f64 * (ahead - behind) * (ahead - behind);
            }
        }
        // McNemar's test, where outcomes are won or lost. It needs no estimate of a spread.
        sum <= Confidence::default().z() * squares.sqrt()
    }
}
