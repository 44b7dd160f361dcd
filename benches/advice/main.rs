//! Measures how true the advice is, through the public API alone. scripts/measure/advice.py runs it,
//! and results/accuracy.md has the method.
//!
//! ```text
//! cargo bench --bench advice -- domino-pairs 2000 2000    # positions, deals of advice
//! ```

mod calibration;
mod tables;

use simstats::{Adviser, domino, truco};

/// Training never met this seed.
const SEED: u64 = 29;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [table, count, deals] = &words[..] else {
        return eprintln!("give a table, a number of positions, and the deals of advice");
    };
    let count = count.parse().expect("a count");
    let adviser = &mut Adviser::new(SEED).deals(deals.parse().expect("a number of deals"));
    let drawing = domino::Rules::new(2, 7).draw(domino::Draw::UntilFit);
    // The third argument is about as many choices as a long game or match has that can be picked.
    match table.as_str() {
        "domino-pairs" => calibration::print(&domino::Rules::new(4, 7).teams(), count, 16, adviser),
        "domino-drawing" => calibration::print(&drawing, count, 16, adviser),
        "truco-pairs" => calibration::print(&truco::Rules::of_match(4), count, 80, adviser),
        "truco-signals" => {
            calibration::print(&truco::Rules::of_match(4).signals(), count, 80, adviser)
        }
        "truco-two" => calibration::print(&truco::Rules::of_match(2), count, 6, adviser),
        _ => eprintln!(
            "the tables are domino-pairs, domino-drawing, and truco-two, -pairs and -signals"
        ),
    }
}
