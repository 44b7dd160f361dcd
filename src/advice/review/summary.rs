//! Sums a review's losses up, by seat or by strategy.

use std::collections::{BTreeMap, BTreeSet};

use super::judging::{BLUNDER, ReviewedHand, Verdict};
use crate::Seat;
use crate::document::{Align, Block, Table};
use crate::language::tr;
use crate::report::{Confidence, Moments};
use crate::text::{Noun, capitalised, fixed, grouped, percent};

const WORST_SHOWN: usize = 5;

/// The seats of one player in a game, or in a hand of a match, count together.
#[derive(Default)]
struct Losses<'a> {
    choices: u64,
    mistakes: u64,
    blunders: u64,
    /// By deal, the loss in each of its games. A comparison plays a deal twice.
    deals: BTreeMap<Deal<'a>, Vec<f64>>,
}

/// A comparison's game and hand number, or else the hand's place in the log.
type Deal<'a> = (&'a str, usize);

impl<'a> Losses<'a> {
    fn add(&mut self, (place, hand): (usize, &'a ReviewedHand), is_own: impl Fn(Seat) -> bool) {
        let mut loss = 0.0;
        for (_, judgement) in hand.judged().filter(|(reviewed, _)| is_own(reviewed.seat)) {
            self.choices += 1;
            self.mistakes += u64::from(judgement.verdict == Verdict::Mistake);
            self.blunders += u64::from(judgement.verdict == Verdict::Blunder);
            loss += judgement.loss();
        }
        let deal = match hand.strategies.is_empty() {
            true => ("", place),
            false => (&*hand.game, hand.hand_number.unwrap_or(0) as usize),
        };
        self.deals.entry(deal).or_default().push(loss);
    }

    fn counts(&self) -> [String; 3] {
        [self.choices, self.mistakes, self.blunders].map(grouped)
    }

    fn games(&self) -> impl Iterator<Item = f64> {
        self.deals.values().flatten().copied()
    }

    /// The loss in a game, and its 95% interval, which allows for blunders that were not seen yet.
    fn average(&self) -> [String; 2] {
        let in_blunders =
            |games: &Vec<f64>| games.iter().sum::<f64>() / games.len() as f64 / BLUNDER;
        let deals = Moments::of_values(&Vec::from_iter(self.deals.values().map(in_blunders)));
        let points = |blunders: f64| fixed(100.0 * (BLUNDER * blunders).min(1.0), 1);
        let interval = Confidence::default()
            .mean(deals)
            .map(|(low, high)| tr!("{low} to {high}", low = points(low), high = points(high)));
        [points(deals.mean()), interval.unwrap_or_default()]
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
        hands.iter().enumerate().for_each(|hand| losses.add(hand, |mover| mover == seat));
        let mut cells = vec![tr!("Seat {seat}")];
        cells.extend(at_the_deal.filter(|_| has_luck).map(|value| percent(value, 0)));
        table.row(
            cells
                .into_iter()
                .chain(losses.counts())
                .chain([fixed(100.0 * losses.games().fold(0.0, |sum, loss| sum + loss), 1)]),
        );
    }
    table
}

/// Of many games: for each strategy where they are named, and else for each seat.
pub(super) fn averages(hands: &[ReviewedHand], unit: Noun) -> Table {
    let mut players = BTreeMap::<String, Losses>::new();
    for (place, hand) in hands.iter().enumerate() {
        let name = |seat| hand.strategy(seat).map_or_else(|| tr!("Seat {seat}"), String::from);
        for own in BTreeSet::from_iter(hand.seats.iter().map(|&(seat, _)| name(seat))) {
            players.entry(own.clone()).or_default().add((place, hand), |seat| name(seat) == own);
        }
    }
    let columns = [(String::new(), Align::Left), (capitalised(unit.many()), Align::Right)];
    let loss = [tr!("Loss per {unit}", unit = unit.one()), tr!("95% interval")];
    let loss = loss.map(|title| (title, Align::Right));
    let mut table = Table::new(columns.into_iter().chain(count_titles()).chain(loss));
    for (name, losses) in players {
        let games = grouped(losses.games().count() as u64);
        table.row([name, games].into_iter().chain(losses.counts()).chain(losses.average()));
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
            Some(hand) => tr!("Match {game}, hand {hand}, move {number}"),
            None => tr!("Game {game}, move {number}"),
        };
        let strategy =
            hand.strategy(reviewed.seat).map_or(String::new(), |name| format!(" ({name})"));
        blocks.push(Block::Item(tr!(
            "{place}: seat {seat}{strategy} chose to {played}, and lost {loss}. Better: {best}.",
            seat = reviewed.seat,
            played = reviewed.played.label,
            loss = fixed(100.0 * judgement.loss(), 1),
            best = judgement.best.label
        )));
    }
    blocks
}
