//! Compares two strategies. Each deal is played twice, with the strategies swapping seats, so that
//! the luck of the deal cancels out.

use std::fmt;

use crate::*;

/// The number of deals that are logged at once: few enough that their first games' rows stay in the
/// CPU's cache until the second ones are played.
const GAMES_AT_ONCE: u64 = 512;

/// A [`Game`] that compares two strategies by playing each deal twice, with their seats swapped.
/// `domino::compare` and `truco::compare` make one.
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
pub struct Pairing<T: Table> {
    setup: Setup,
    /// The game set up twice: with the first strategy on seat 1's side, then on the other side.
    seatings: [T; 2],
    loggers: [Logger<T>; 2],
    /// The half-points of seat 1's side, by the first byte of a game's or a match's outcome: 2 for
    /// a win, and 1 for a shared win or a draw.
    points: [u8; 256],
}

impl<T: Table> Pairing<T> {
    pub fn new(seatings: [T; 2], is_sequential: bool) -> Pairing<T> {
        let table = seatings[0].setup();
        let named = Setup { rules: COMPARE.into(), ..table.clone() };
        // A table names a strategy once if both sides play it.
        let strategies = join(table.strategies.split(' ').cycle().take(2), " ");
        let rules = table.options().chain(is_sequential.then_some(SEQUENTIAL));
        let setup = Setup { strategies, ..rules.fold(named, Setup::rule) };
        let logger = |table: &T| Logger::new(Vec::new(), Some(table.setup().strategies));
        let is_match = seatings[0].match_format().is_some();
        let points = std::array::from_fn(|byte| match seatings[0].winners(byte as u8) {
            _ if is_match => 2 * u8::from(byte == 0),
            Seats(winners) => 1 + (winners & 1) - (winners >> 1 & 1),
        });
        Pairing { setup, loggers: seatings.each_ref().map(logger), seatings, points }
    }

    /// Plays the games or the matches of one `seating`, and returns the first byte of each outcome.
    fn play(&self, seating: usize, block: &Games) -> Result<Vec<u8>> {
        let table = &self.seatings[seating];
        if table.match_format().is_none() {
            return Ok(table.columns(block, &[])?.swap_remove(0));
        }
        let mut winners = Vec::with_capacity(block.count() as usize);
        table.each_finish(block, |finish| winners.push(finish.winner as u8)).map(|()| winners)
    }

    /// Counts `deals` by the first strategy's half-points, from the outcomes of both seatings.
    fn count(&self, deals: &mut [u64; HALF_POINTS + 1], first: &[u8], second: &[u8]) {
        for (&first, &second) in first.iter().zip(second) {
            let [won, conceded] = [first, second].map(|byte| self.points[usize::from(byte)]);
            deals[usize::from(won + 2 - conceded)] += 1;
        }
    }

    /// Logs the games of one `seating`, and calls `before` with the index of each. Returns the first
    /// byte of each outcome.
    fn write(
        &self,
        seating: usize,
        block: &Games,
        log: &mut Log,
        before: &mut dyn FnMut(usize, &mut Log),
    ) -> Result<Vec<u8>> {
        let (table, logger) = (&self.seatings[seating], &self.loggers[seating]);
        let coded = logger.write_block((table, block, &[]), log, |index, log| {
            before(index, log);
            true
        });
        let play = |(index, number)| {
            before(index, log);
            logger.write(table, block.seed, number, log)
        };
        match coded {
            Some(mut columns) => Ok(columns.swap_remove(0)),
            None => block.numbers.clone().enumerate().map(play).collect(),
        }
    }
}

impl<T: Table> Game for Pairing<T> {
    fn setup(&self) -> Setup {
        self.setup.clone()
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        let mut deals = [0; HALF_POINTS + 1];
        for block in games.blocks() {
            self.count(&mut deals, &self.play(0, &block)?, &self.play(1, &block)?);
        }
        Ok(of_deal_scores(deals))
    }
}

/// In the log, the two games of a deal are consecutive, and have the same game number.
impl<T: Table> Simulation for Pairing<T> {
    fn has_kernel(&self) -> bool {
        self.seatings[0].has_kernel()
    }

    fn log_header(&self) -> Vec<String> {
        self.seatings[0].log_header().into_iter().chain(["strategies".into()]).collect()
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        let mut deals = [0; HALF_POINTS + 1];
        let (mut firsts, mut starts) = (Log::of_columns(), Vec::new());
        for block in games.blocks_of(GAMES_AT_ONCE) {
            let won =
                self.write(0, &block, &mut firsts, &mut |_, log| starts.push(log.csv().len()))?;
            starts.push(firsts.csv().len());
            let conceded = self.write(1, &block, log, &mut |index, log| {
                log.append(&firsts.csv()[starts[index]..starts[index + 1]]);
            })?;
            self.count(&mut deals, &won, &conceded);
            firsts.clear();
            starts.clear();
        }
        log.finish(&|| self.loggers[0].blank_columns(&self.seatings[0]));
        Ok(of_deal_scores(deals))
    }

    fn usual_row_bytes(&self) -> u64 {
        2 * self.loggers[0].usual_bytes(&self.seatings[0])
    }
}
