//! Sums a review's losses up, by seat or by strategy.

use std::collections::BTreeMap;

use super::judging::{ReviewedHand, Verdict};
use crate::Seat;
use crate::document::{Align, Block, Table};
use crate::language::tr;
use crate::report::Confidence;
use crate::text::{Noun, capitalised, fixed, grouped, percent};

const WORST_SHOWN: usize = 5;

#[derive(Default)]
struct Losses {
    /// One for each seat in each hand.
    hands: u64,
    choices: u64,
    mistakes: u64,
    blunders: u64,
    sum: f64,
    /// Of each hand's loss.
    squares: f64,
}

impl Losses {
    fn add(&mut self, hand: &ReviewedHand, seat: Seat) {
        let mut loss = 0.0;
        for (_, judgement) in hand.judged().filter(|(reviewed, _)| reviewed.seat == seat) {
            self.choices += 1;
            self.mistakes += u64::from(judgement.verdict == Verdict::Mistake);
            self.blunders += u64::from(judgement.verdict == Verdict::Blunder);
            loss += judgement.loss();
        }
        self.hands += 1;
        self.sum += loss;
        self.squares += loss * loss;
    }

    fn counts(&self) -> [String; 3] {
        [self.choices, self.mistakes, self.blunders].map(grouped)
    }

    /// For each hand, with its 95% interval.
    fn average(&self) -> String {
        let hands = self.hands as f64;
        let mean = self.sum / hands;
        if self.hands < 2 {
            return fixed(100.0 * mean, 1);
        }
        let variance = (self.squares / hands - mean * mean).max(0.0) / (hands - 1.0);
        let margin = Confidence::default().z() * variance.sqrt();
        format!("{} ± {}", fixed(100.0 * mean, 1), fixed(100.0 * margin, 1))
    }
}

fn count_titles() -> [(String, Align); 3] {
    [tr!("Choices"), tr!("Mistakes"), tr!("Blunders")].map(|title| (title, Align::Right))
}

/// Of one game or match, in which the same seats are judged throughout.
pub(super) fn totals(hands: &[ReviewedHand]) -> Table {
    let has_luck = hands.len() == 1 && hands[0].seats.iter().all(|(_, value)| value.is_some());
    let mut columns = vec![(String::new(), Align::Left)];
    columns.extend(has_luck.then(|| (tr!("At the deal"), Align::Right)));
    let mut table =
        Table::new(columns.into_iter().chain(count_titles()).chain([(tr!("Loss"), Align::Right)]));
    for &(seat, at_the_deal) in &hands[0].seats {
        let mut losses = Losses::default();
        hands.iter().for_each(|hand| losses.add(hand, seat));
        let mut cells = vec![tr!("Seat {seat}", seat)];
        cells.extend(at_the_deal.filter(|_| has_luck).map(|value| percent(value, 0)));
        table.row(cells.into_iter().chain(losses.counts()).chain([fixed(100.0 * losses.sum, 1)]));
    }
    table
}

/// Of many games: for each strategy where they are named, and else for each seat.
pub(super) fn averages(hands: &[ReviewedHand], unit: Noun) -> Table {
    let mut players = BTreeMap::<String, Losses>::new();
    for hand in hands {
        for &(seat, _) in &hand.seats {
            let name = hand.strategy(seat).map_or_else(|| tr!("Seat {seat}", seat), String::from);
            players.entry(name).or_default().add(hand, seat);
        }
    }
    let columns = [(String::new(), Align::Left), (capitalised(unit.many()), Align::Right)];
    let loss = (tr!("Loss per {unit}", unit = unit.one()), Align::Right);
    let mut table = Table::new(columns.into_iter().chain(count_titles()).chain([loss]));
    for (name, losses) in players {
        table.row(
            [name, grouped(losses.hands)]
                .into_iter()
                .chain(losses.counts())
                .chain([losses.average()]),
        );
    }
    table
}

pub(super) fn worst_moves(hands: &[ReviewedHand]) -> Vec<Block> {
    let judged =
        hands.iter().flat_map(|hand| hand.judged().map(move |judged| (hand, judged.0, judged.1)));
    let mut errors =
        Vec::from_iter(judged.filter(|(.., judgement)| judgement.verdict >= Verdict::Mistake));
    errors.sort_by(|a, b| b.2.loss().total_cmp(&a.2.loss()));
    let mut blocks =
        Vec::from_iter((!errors.is_empty()).then(|| Block::Heading(tr!("The worst moves"))));
    for &(hand, reviewed, judgement) in errors.iter().take(WORST_SHOWN) {
        let game = &hand.game;
        let number = reviewed.number;
        let place = match hand.hand_number {
            Some(hand) => tr!("Match {game}, hand {hand}, move {number}", game, hand, number),
            None => tr!("Game {game}, move {number}", game, number),
        };
        let strategy =
            hand.strategy(reviewed.seat).map_or(String::new(), |name| format!(" ({name})"));
        blocks.push(Block::Item(tr!(
            "{place}: seat {seat}{strategy} chose to {played}, and lost {loss}. Better: {best}.",
            place,
            seat = reviewed.seat,
            strategy,
            played = reviewed.played.label,
            loss = fixed(100.0 * judgement.loss(), 1),
            best = judgement.best.label
        )));
    }
    blocks
}
