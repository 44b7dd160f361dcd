//! Sums the outcomes of every option over the same deals.

use crate::report::Confidence;

/// How a game ends for the asker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Lost,
    Drawn,
    /// It is among the winners, with an opponent.
    Shared,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Outcome {
    /// The chance of the match after it or, outside one, of the game.
    pub worth: f64,
    pub end: End,
}

impl Outcome {
    /// Of a single game, in which only a win counts.
    pub fn of_game(end: End) -> Outcome {
        Outcome { worth: u8::from(end >= End::Shared).into(), end }
    }
}

/// How many deals one play-out stands for.
#[derive(Clone, Copy)]
pub(super) struct Copies {
    pub count: u64,
    /// The square of each independent draw's copies, summed. It sets the noise.
    pub squared: u64,
}

impl Copies {
    pub const ONE: Copies = Copies { count: 1, squared: 1 };
}

#[derive(Clone)]
pub(crate) struct Trials {
    pub deals: u64,
    squared_copies: u64,
    wins: Vec<u64>,
    worst: Vec<End>,
    worth: Vec<f64>,
    /// For each two options, the summed squares of the differences in their worth.
    squares: Vec<Vec<f64>>,
}

impl Trials {
    pub(super) fn new(options: usize) -> Trials {
        Trials {
            deals: 0,
            squared_copies: 0,
            wins: vec![0; options],
            worst: vec![End::Won; options],
            worth: vec![0.0; options],
            squares: vec![vec![0.0; options]; options],
        }
    }

    /// `outcomes` go by option and then, as the `copies` do, by deal.
    pub(super) fn count(&mut self, outcomes: &[Vec<Outcome>], copies: &[Copies]) {
        self.deals += copies.iter().map(|copies| copies.count).sum::<u64>();
        self.squared_copies += copies.iter().map(|copies| copies.squared).sum::<u64>();
        for (option, own) in outcomes.iter().enumerate() {
            for (outcome, copies) in own.iter().zip(copies) {
                self.wins[option] += copies.count * u64::from(outcome.end >= End::Shared);
                self.worst[option] = self.worst[option].min(outcome.end);
                self.worth[option] += copies.count as f64 * outcome.worth;
            }
            for (earlier, others) in outcomes[..option].iter().enumerate() {
                let mut squares = 0.0;
                for ((one, other), copies) in own.iter().zip(others).zip(copies) {
                    let difference = one.worth - other.worth;
                    squares += copies.squared as f64 * difference * difference;
                }
                self.squares[option][earlier] += squares;
                self.squares[earlier][option] += squares;
            }
        }
    }

    pub(super) fn add(&mut self, other: &Trials) {
        self.deals += other.deals;
        self.squared_copies += other.squared_copies;
        for option in 0..self.wins.len() {
            self.wins[option] += other.wins[option];
            self.worst[option] = self.worst[option].min(other.worst[option]);
            self.worth[option] += other.worth[option];
            for (sum, more) in self.squares[option].iter_mut().zip(&other.squares[option]) {
                *sum += more;
            }
        }
    }

    pub fn wins(&self, option: usize) -> u64 {
        self.wins[option]
    }

    pub fn always_wins(&self, option: usize) -> bool {
        self.worst[option] == End::Won
    }

    pub fn mean(&self, option: usize) -> f64 {
        self.worth[option] / self.deals as f64
    }

    /// The 95% interval of its share of wins. Copies of one deal tell no more than the deal.
    pub(super) fn interval(&self, option: usize) -> Option<(f64, f64)> {
        let scaled = |count: u64| {
            let share = self.deals as f64 / self.squared_copies as f64;
            (count as f64 * share).round() as u64
        };
        let (low, high) =
            Confidence::default().rate(scaled(self.wins[option]), scaled(self.deals))?;
        let win = self.wins[option] as f64 / self.deals as f64;
        Some((low.min(win), high.max(win)))
    }

    /// Whether the deals fail to show that `option` is worse than `best`. Where games are won or lost
    /// this is McNemar's test, which needs no estimate of a spread.
    pub(super) fn rivals(&self, option: usize, best: usize) -> bool {
        self.worth[best] - self.worth[option]
            <= Confidence::default().z() * self.squares[best][option].sqrt()
    }

    /// Gives `option` the outcomes of `other`.
    pub fn replace(&mut self, option: usize, other: usize) {
        self.wins[option] = self.wins[other];
        self.worst[option] = self.worst[other];
        self.worth[option] = self.worth[other];
        self.squares[option] = self.squares[other].clone();
        self.squares.iter_mut().for_each(|row| row[option] = row[other]);
    }
}
