//! A comparison at a built-in table, whose games can be written down.

use super::comparison::Comparison;
use super::examined::Written;
use super::games::{Game, Games};
use super::log::Log;
use super::recorded::Recorded;
use super::seat::Seats;
use crate::counts::deal_score::{
    HALF_POINTS, {self},
};
use crate::{Dice, Error, Setup, Tally};

pub(crate) struct Pairing<T> {
    pub comparison: Comparison,
    /// The first strategy on seat 1's side, then on the other.
    seatings: [T; 2],
}

impl<T: Written + Clone + Send + 'static> Pairing<T> {
    pub fn new(names: [&str; 2], seatings: [T; 2], is_sequential: bool) -> Pairing<T> {
        let comparison = Comparison::new(names, seatings.clone().map(|table| Box::new(table) as _));
        Pairing { comparison: comparison.sequential_if(is_sequential), seatings }
    }
}

impl<T: Written> Game for Pairing<T> {
    fn setup(&self) -> Setup {
        self.comparison.setup()
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        self.comparison.tally(games)
    }
}

/// The two games of a deal follow each other, under one number.
impl<T: Written> Recorded for Pairing<T> {
    fn log_header(&self) -> Vec<String> {
        self.seatings[0].log_header().into_iter().chain(["strategies".into()]).collect()
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        let [first, second] = &self.seatings;
        let names = [first, second].map(|table| table.setup().strategies);
        let mut deals = [0; HALF_POINTS + 1];
        for dice in games.dice() {
            let won = logged(first, &names[0], games.seed, dice.clone(), log)?;
            let conceded = logged(second, &names[1], games.seed, dice, log)?;
            deals[usize::from(won.half_points() + 2 - conceded.half_points())] += 1;
        }
        Ok(deal_score::tally(deals))
    }

    fn usual_row_bytes(&self) -> u64 {
        2 * self.seatings[0].usual_row_bytes()
    }
}

/// Plays a game or a match, writes its rows, and gives its winners.
fn logged(
    table: &impl Written,
    strategies: &str,
    seed: u64,
    mut dice: Dice,
    log: &mut Log,
) -> Result<Seats, Error> {
    let number = dice.game();
    let Some(terms) = table.match_terms() else {
        let played = table.played(&mut dice)?;
        log.row(number, |row| {
            table.write_fields(&played, row);
            row.text(strategies);
        });
        return Ok(table.winners(&played));
    };
    let race = table.watch_match(seed, number, |race, played, points| {
        log.row(number, |row| {
            table.write_hand(race, played, points, row);
            row.text(strategies);
        });
    })?;
    Ok(Seats::of_side(race.finish().winner, terms.metrics().players))
}
