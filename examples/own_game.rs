//! A third game. Implementing `Game` gives it threads, seeding, intervals and CSV.
//!
//! Run it with `cargo run --release --example own_game > race.csv`.

use simstats::{Dice, Error, Game, Games, Run, Setup, Tally};

/// Two players take turns to roll a die. The first whose rolls add up to the target wins.
struct Race {
    target: usize,
}

impl Race {
    /// How many rolls the game took. After an odd number, seat 1 has won.
    fn play(&self, dice: &mut Dice) -> usize {
        let (mut totals, mut rolls) = ([0, 0], 0);
        while totals.iter().all(|&total| total < self.target) {
            totals[rolls % 2] += 1 + dice.below(6);
            rolls += 1;
        }
        rolls
    }
}

impl Game for Race {
    fn setup(&self) -> Setup {
        Setup::new("race", 2).rule(&format!("target={}", self.target))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        let (mut wins, mut lengths) = ([0, 0], vec![0; 2 * self.target]);
        for mut dice in games.dice() {
            let rolls = self.play(&mut dice);
            wins[(rolls - 1) % 2] += 1;
            lengths[rolls] += 1;
        }
        let mut tally = Tally::new();
        tally.rate("win", 1, wins[0], games.count());
        tally.rate("win", 2, wins[1], games.count());
        tally.histogram("rolls", &lengths);
        Ok(tally)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = Run::new(1_000_000, 1).play(&Race { target: 20 })?;
    eprintln!("{report}");
    Ok(report.write_csv(std::io::stdout())?)
}
