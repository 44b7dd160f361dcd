//! `advise`: what to play, from one seat's knowledge of a game under way.

use clap::Args;

use super::domino_table::DominoTable;
use super::edge::Edge;
use super::effort::EffortOptions;
use super::table::Table;
use super::truco_table::TrucoTable;
use super::values;
use crate::advice::Advice;
use crate::domino::analysis::advice as domino;
use crate::game::matches::Score;
use crate::truco::analysis::advice as truco;
use crate::{Error, Seat};

#[derive(Debug, Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct Advise<T: Table> {
    #[arg(long, value_name = "PIECES", required = true, help = T::HELP.own_hand)]
    hand: Option<String>,
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
    /// Your place, where 1 opens or leads. Only the decision at the brink needs it [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    seat: Option<Seat>,
    /// The score of the match, your side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    score: Option<Score>,
    #[command(flatten)]
    table: T,
    #[command(flatten)]
    pub effort: EffortOptions,
}

#[derive(Debug, Args)]
pub(crate) struct AdviseTruco {
    #[command(flatten)]
    pub advise: Advise<TrucoTable>,
    /// In pairs at the brink, your partner's cards
    #[arg(long, value_name = "CARDS", help_heading = "Position")]
    partner: Option<String>,
}

impl Advise<DominoTable> {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Advice, Error> {
        let account = self.account()?;
        let work = self.effort.work::<DominoTable>(edge)?;
        domino::advise(&account, &work.players, &work.effort())
    }

    pub fn account(&self) -> Result<domino::Account, Error> {
        self.table.account(
            self.hand.as_deref().unwrap_or_default(),
            &self.moves,
            self.seat,
            self.score,
        )
    }
}

impl AdviseTruco {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Advice, Error> {
        let Advise { table, hand, moves, .. } = &self.advise;
        let account = self.account()?;
        let work = self.advise.effort.work::<TrucoTable>(edge)?;
        let advice = truco::advise(&account, &work.players, &work.effort())?;
        if let Some(note) = table.doubt(hand.iter().chain([moves]).chain(&self.partner)) {
            edge.note(note);
        }
        Ok(advice)
    }

    pub fn account(&self) -> Result<truco::Account, Error> {
        let Advise { table, hand, moves, seat, score, .. } = &self.advise;
        table.account(
            hand.as_deref().unwrap_or_default(),
            moves,
            self.partner.as_deref(),
            *seat,
            *score,
        )
    }
}
