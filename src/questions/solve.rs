//! `solve truco`: perfect play for two.

use clap::Args;

use super::edge::Edge;
use super::table::Table;
use super::truco_table::TrucoTable;
use super::values;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::{Problem, Solution, solve};
use crate::{Error, Seat};

#[derive(Debug, Args)]
pub(crate) struct Solve {
    /// The score, yours first
    #[arg(long, value_name = "11x8", value_parser = values::score)]
    score: Option<Score>,
    /// 1 if you lead, 2 if you play last [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    seat: Option<Seat>,
    /// Your three cards, as in "4p 7c Ae". Paulista needs --vira with them
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// Solve a hand with raises until its bounds are this close [default: 0.001]
    #[arg(long, value_name = "G", value_parser = values::gap)]
    gap: Option<f64>,
    /// Solve the later scores too, instead of taking the values that come with simstats. From 0x0 it takes minutes
    #[arg(long)]
    afresh: bool,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    table: TrucoTable,
}

impl Solve {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Solution, Error> {
        let mut rules = self.table.only(self.score)?;
        rules.is_match |= self.score.is_some();
        let hand = self.hand.as_ref().map(|text| self.table.cards("hand", text)).transpose()?;
        let threads = Pool::new(self.threads)?.watched(&edge.watch());
        let problem =
            Problem { rules, seat: self.seat, hand, gap: self.gap, is_afresh: self.afresh };
        let solution = solve(&problem, &threads)?;
        if let Some(note) = self.table.doubt(&self.hand) {
            edge.note(note);
        }
        Ok(solution)
    }
}
