//! A review in rows, and told move by move.

use serde_json::{Value, json};

use super::judging::{Judgement, ReviewedHand, ReviewedMove, Verdict};
use super::summary::{averages, totals, worst_moves};
use crate::Seat;
use crate::document::{Align, Block, Document, Table};
use crate::language::{tr, translated};
use crate::report::csv::Cell;
use crate::report::records::Records;
use crate::report::span::seed_text;
use crate::text::{Noun, fixed, grouped, percent};

const COLUMNS: [&str; 11] = [
    "game_number",
    "hand_number",
    "move_number",
    "seat",
    "played",
    "best",
    "played_value",
    "best_value",
    "loss",
    "verdict",
    "strategy",
];

/// The answer of `review`, in either game.
pub(crate) struct Review {
    pub title: String,
    pub seed: u64,
    /// What the game calls one deal's play.
    pub unit: Noun,
    pub is_match: bool,
    /// Whether all the hands are of one game or match, which is then told.
    pub is_told: bool,
    pub hands: Vec<ReviewedHand>,
    /// How many more the log has, if the review was stopped.
    pub unreviewed: usize,
}

impl Review {
    pub fn records(&self) -> Records {
        let mut rows = Vec::new();
        for hand in &self.hands {
            let is_number = |number: &u64| number.to_string() == hand.game;
            let game = hand
                .game
                .parse()
                .ok()
                .filter(is_number)
                .map_or(Cell::text(&hand.game), Cell::Whole);
            for (reviewed, judgement) in hand.judged() {
                rows.push(vec![
                    game.clone(),
                    hand.hand_number.map_or(Cell::Empty, |number| Cell::Whole(number.into())),
                    Cell::Whole(reviewed.number as u64),
                    Cell::Whole(reviewed.seat.number() as u64),
                    Cell::text(&reviewed.played.name),
                    Cell::text(&judgement.best.name),
                    Cell::fraction(judgement.played_value),
                    Cell::fraction(judgement.best_value),
                    Cell::fraction(judgement.loss()),
                    Cell::text(judgement.verdict.name()),
                    Cell::text(hand.strategy(reviewed.seat).unwrap_or("")),
                ]);
            }
        }
        Records::new(&COLUMNS, rows)
    }

    /// What a review that was stopped says of that.
    pub fn shortfall(&self) -> Option<String> {
        let done = grouped(self.hands.len() as u64);
        let all = self.unit.counted((self.hands.len() + self.unreviewed) as u64);
        (self.unreviewed > 0).then(|| tr!("PARTIAL: only {done} of the log's {all}"))
    }

    pub fn document(&self) -> Document {
        let mut document = Document::titled(self.title.clone());
        let seed = seed_text(self.seed);
        document.say(match (self.is_match, self.unit) {
            (true, _) => {
                tr!("Seed {seed}; each chance is that of the match, as its seat could tell")
            }
            (_, Noun::Hand) => {
                tr!("Seed {seed}; each chance is that of the hand, as its seat could tell")
            }
            _ => tr!("Seed {seed}; each chance is that of the game, as its seat could tell"),
        });
        document.extend(self.shortfall().map(Block::Sentence));
        if !self.is_told {
            document.paragraph([Block::Table(averages(&self.hands, self.unit))]);
            document.paragraph([Block::Note(tr!(
                "A loss is the chance that a choice gave away, in percentage points."
            ))]);
            document.extend(worst_moves(&self.hands));
            return document;
        }
        let is_long = self.hands.len() > 1;
        for hand in &self.hands {
            if let Some(number) = hand.hand_number.filter(|_| is_long) {
                document.push(Block::Heading(tr!("--- Hand {number} ---")));
            }
            document.paragraph([hand.deal.clone()]);
            document.paragraph((!hand.moves.is_empty()).then(|| Block::Table(moves(hand))));
            document.paragraph(hand.result.clone().map(Block::Sentence));
            document.paragraph([Block::Table(totals(std::slice::from_ref(hand)))]);
        }
        if is_long {
            document.push(Block::Heading(tr!("--- The whole match ---")));
            document.paragraph([Block::Table(totals(&self.hands))]);
        }
        document.paragraph([Block::Note(tr!("The chance at the deal is luck. The loss is what the choices gave away, in percentage points."))]);
        document
    }
}

impl ReviewedHand {
    /// For the page: a hand in which one seat is judged. `number` says what it calls each seat.
    pub fn json(&self, number: impl Fn(Seat) -> usize) -> Value {
        let judged = |judgement: &Judgement| {
            let [chance, loss, _] = cells(judgement);
            let verdict = judgement.verdict.name();
            json!({"verdict": verdict, "chance": chance, "loss": loss, "best": judgement.best.label})
        };
        let moves = self.moves.iter().map(|ReviewedMove { seat, played, judgement, .. }| {
            let judgement = judgement.as_ref().map(judged);
            json!({"seat": number(*seat), "label": played.label, "judgement": judgement})
        });
        let loss: f64 = self.judged().map(|(_, judgement)| judgement.loss()).sum();
        json!({
            "at_the_deal": self.seats[0].1.map(|value| percent(value, 0)),
            "loss": fixed(100.0 * loss.abs(), 1),
            "moves": Value::from_iter(moves),
        })
    }
}

fn moves(hand: &ReviewedHand) -> Table {
    let mut table = Table::new([
        (String::new(), Align::Ordinal),
        (String::new(), Align::Left),
        (tr!("Chance"), Align::Right),
        (tr!("Loss"), Align::Right),
        (String::new(), Align::Left),
    ]);
    for ReviewedMove { number, seat, played, judgement } in &hand.moves {
        let number = if *number == 0 { String::new() } else { format!("{number}.") };
        let told = tr!("Seat {seat}: {played}", played = played.label);
        table.row(
            [number, told]
                .into_iter()
                .chain(judgement.as_ref().map_or_else(Default::default, cells)),
        );
    }
    table
}

fn cells(judgement: &Judgement) -> [String; 3] {
    let best = &judgement.best.label;
    let remark = match judgement.verdict {
        Verdict::Best => translated("best").into(),
        Verdict::Fine => translated("fine").into(),
        Verdict::Mistake => tr!("mistake; better: {best}"),
        Verdict::Blunder => tr!("blunder; better: {best}"),
    };
    let loss = if judgement.verdict == Verdict::Best {
        String::new()
    } else {
        fixed(100.0 * judgement.loss(), 1)
    };
    [percent(judgement.played_value, judgement.decimals), loss, remark]
}
