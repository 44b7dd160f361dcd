//! Measures how true the advice is, and how well it plays, through the public API alone.
//! scripts/measure_advice.py runs it, and docs/advice.md has the method.
//!
//! ```text
//! cargo bench --bench advice -- calibration domino-pairs 2000 2000    # positions, deals of advice
//! cargo bench --bench advice -- strength truco-two 1000 2000          # deals of play, deals of advice
//! ```

mod calibration;
mod strength;
mod tables;

use simstats::{Adviser, domino, truco};
use tables::Table;

/// Training never met this seed.
const SEED: u64 = 29;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [measure, table, count, deals] = &words[..] else {
        return eprintln!(
            "give calibration or strength, a table, a count, and the deals of advice"
        );
    };
    let mut measure = Measure {
        is_of_strength: measure == "strength",
        count: count.parse().expect("a count"),
        adviser: Adviser::new(SEED).deals(deals.parse().expect("a number of deals")),
    };
    let two = truco::Rules::of_match(2);
    match table.as_str() {
        "domino-pairs" => measure.print(&domino::Rules::new(4, 7).teams(), "expert", 16),
        "domino-drawing" => {
            measure.print(&domino::Rules::new(2, 7).draw(domino::Draw::UntilFit), "expert", 16)
        }
        "truco-pairs" => measure.print(&truco::Rules::of_match(4), "sharp", 80),
        // From 0 to 0, whole matches would have over a thousand hands solved.
        "truco-two" if measure.is_of_strength => measure.print(&two.score(6, 6), "sharp", 0),
        "truco-two" => measure.print(&two, "sharp", 6),
        _ => eprintln!("the tables are domino-pairs, domino-drawing, truco-pairs and truco-two"),
    }
}

struct Measure {
    is_of_strength: bool,
    count: u64,
    adviser: Adviser,
}

impl Measure {
    /// `span` is about as many choices as a long game or match has that can be picked.
    fn print(&mut self, table: &impl Table, opponent: &str, span: usize) {
        if self.is_of_strength {
            strength::print(table, opponent, self.count, &mut self.adviser);
        } else {
            calibration::print(table, self.count, span, &mut self.adviser);
        }
    }
}
