//! Compares two strategies. Each deal is played twice, with the strategies swapping seats, so that
//! the luck of the deal cancels out.

use std::fmt;

use crate::{
    COMPARE, Dice, Game, Games, HALF_POINTS, Log, Result, SEQUENTIAL, Setup, Simulation, Table,
    Tally, of_deal_scores, word,
};

/// A [`Game`] that compares two strategies by playing each deal twice, with their seats swapped.
/// `domino::compare` and `truco::compare` make
/// one.
///
/// In its report, the row `score` is the first strategy's share of the points. A win is one point,
/// and a shared win or a draw is half a point each.
pub struct Comparison(#[doc(hidden)] pub Box<dyn Simulation>);

impl Game for Comparison {
    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        self.0.tally(games)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comparison").field(&self.setup()).finish()
    }
}

/// A comparison of two strategies, which plays each deal twice with their seats swapped.
pub struct Pairing<T> {
    setup: Setup,
    /// The game set up twice: with the first strategy on seat 1's side, then on the other side.
    seatings: [T; 2],
    /// The seats' strategy names in each of the two `seatings`, for the log's `strategies` column.
    lineups: [String; 2],
}

impl<T: Table> Pairing<T> {
    pub fn new(names: [&str; 2], seatings: [T; 2], is_sequential: bool) -> Pairing<T> {
        let table = seatings[0].setup();
        let named = Setup { rules: COMPARE.into(), ..table.clone() };
        let strategies = names.map(word).join(" ");
        let rules = table.options().chain(is_sequential.then_some(SEQUENTIAL));
        let setup = Setup { strategies, ..rules.fold(named, Setup::rule) };
        Pairing { setup, lineups: seatings.each_ref().map(|it| it.setup().strategies), seatings }
    }

    /// Plays a game or a match with the `seating` at this index, and logs it. Returns the result
    /// for seat 1's side: 2 for a win, 1 for a shared win or a draw, 0 for a loss.
    fn logged(&self, seating: usize, seed: u64, mut dice: Dice, log: &mut Log) -> Result<u8> {
        let (table, lineup) = (&self.seatings[seating], &self.lineups[seating]);
        let number = dice.game();
        if table.match_format().is_none() {
            let played = table.played(&mut dice)?;
            log.row(number, |row| {
                table.write_fields(&played, row);
                row.text(lineup);
            });
            return Ok(table.winners(table.outcome(&played)[0]).half_points());
        }
        let state = table.watch_match(seed, number, |state, played, points| {
            log.row(number, |row| {
                table.write_hand(state, played, points, row);
                row.text(lineup);
            });
        })?;
        Ok(state.finish().half_points())
    }
}

impl<T: Table> Game for Pairing<T> {
    fn setup(&self) -> Setup {
        self.setup.clone()
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        let mut deals = [0; HALF_POINTS + 1];
        for block in games.blocks() {
            let won = self.seatings[0].half_points(&block)?;
            let conceded = self.seatings[1].half_points(&block)?;
            for (won, conceded) in won.into_iter().zip(conceded) {
                deals[usize::from(won + 2 - conceded)] += 1;
            }
        }
        Ok(of_deal_scores(deals))
    }
}

/// In the log, the two games of a deal are consecutive, and have the same game number.
impl<T: Table> Simulation for Pairing<T> {
    fn is_on_kernel(&self, is_logged: bool) -> bool {
        !is_logged && self.seatings[0].has_kernel()
    }

    fn log_header(&self) -> Vec<String> {
        self.seatings[0].log_header().into_iter().chain(["strategies".into()]).collect()
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        let mut deals = [0; HALF_POINTS + 1];
        for dice in games.dice() {
            let won = self.logged(0, games.seed, dice.clone(), log)?;
            let conceded = self.logged(1, games.seed, dice, log)?;
            deals[usize::from(won + 2 - conceded)] += 1;
        }
        Ok(of_deal_scores(deals))
    }

    fn usual_row_bytes(&self) -> u64 {
        2 * self.seatings[0].usual_row_bytes()
    }
}
