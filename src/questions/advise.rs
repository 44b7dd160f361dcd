//! `advise`: what to play, from one seat's knowledge of a game under way.

use clap::Args;
use serde::Deserialize;

use super::bots::{BotOptions, or_usual};
use super::domino_table::{DominoTable, tiles};
use super::edge::Edge;
use super::table::Table;
use super::truco_table::TrucoTable;
use super::{given, system, values};
use crate::advice::{Advice, Effort};
use crate::domino::analysis::advice as domino;
use crate::error::Complaint;
use crate::game::matches::Score;
use crate::runner::Threads;
use crate::truco::analysis::advice as truco;
use crate::{Engine, Seat};

#[derive(Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Position")]
#[serde(default, bound = "")]
pub(crate) struct Advise<T: Table> {
    #[arg(long, value_name = "PIECES", help = T::HELP.own_hand)]
    #[serde(deserialize_with = "given::pieces")]
    hand: String,
    /// All that has happened, in order: tiles, pass and draw; or cards, raise and accept
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    #[serde(deserialize_with = "given::pieces")]
    moves: String,
    /// Your place, where 1 opens or leads. Only the decision at the brink needs it [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    #[serde(deserialize_with = "given::seat")]
    seat: Option<Seat>,
    /// The score of the match, your side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    #[serde(deserialize_with = "given::score")]
    score: Option<Score>,
    #[command(flatten)]
    #[serde(flatten)]
    table: T,
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', help = T::HELP.advising, help_heading = "Effort")]
    #[serde(deserialize_with = "given::names")]
    strategy: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    #[serde(flatten)]
    pub bots: BotOptions,
}

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct AdviseTruco {
    #[command(flatten)]
    #[serde(flatten)]
    pub advise: Advise<TrucoTable>,
    /// In pairs at the brink, your partner's cards
    #[arg(long, value_name = "CARDS", help_heading = "Position")]
    #[serde(deserialize_with = "given::pieces")]
    partner: Option<String>,
}

#[derive(Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Effort")]
#[serde(default)]
struct EffortOptions {
    /// Deals for each option [default: 100k, or 300 for a bot that thinks]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    #[serde(deserialize_with = "given::count")]
    games: Option<u64>,
    /// The same seed gives the same answer, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    #[serde(deserialize_with = "given::seed")]
    seed: Option<u64>,
    /// auto, scalar, or an instruction set. It never changes the answer [default: auto]
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "given::named")]
    engine: Option<Engine>,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    #[serde(deserialize_with = "given::threads")]
    threads: Option<usize>,
}

impl<T: Table> Advise<T> {
    fn with_players(
        &self,
        edge: &mut impl Edge,
        advise: impl FnOnce(&[T::Player], &Effort) -> Result<Advice, Complaint>,
    ) -> Result<Advice, Complaint> {
        self.bots.add_to(&edge.watch(), edge.bots())?;
        let players =
            edge.bots().players(&or_usual(&self.strategy, T::ADVISING_STRATEGY), T::bot)?;
        let effort = Effort {
            deals: self.effort.games,
            seed: self.effort.seed.unwrap_or_else(system::fresh_seed),
            engine: self.effort.engine.unwrap_or_default(),
            threads: &Threads::new(self.effort.threads)?.watched(&edge.watch()),
        };
        advise(&players, &effort)
    }
}

impl Advise<DominoTable> {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Advice, Complaint> {
        let account = self.account()?;
        self.with_players(edge, |players, effort| domino::advise(&account, players, effort))
    }

    pub fn account(&self) -> Result<domino::Account, Complaint> {
        Ok(domino::Account {
            rules: self.table.only(self.score)?,
            hand: tiles(&self.hand)?,
            moves: self.moves.clone(),
            seat: self.seat,
        })
    }
}

impl AdviseTruco {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Advice, Complaint> {
        let Advise { table, hand, moves, .. } = &self.advise;
        let account = self.account()?;
        let advice = self
            .advise
            .with_players(edge, |players, effort| truco::advise(&account, players, effort))?;
        if let Some(note) = table.doubt([hand, moves].into_iter().chain(&self.partner)) {
            edge.note(note);
        }
        Ok(advice)
    }

    pub fn account(&self) -> Result<truco::Account, Complaint> {
        let Advise { table, hand, moves, seat, score, .. } = &self.advise;
        Ok(truco::Account {
            rules: table.only(*score)?,
            hand: table.cards("hand", hand)?,
            partner: self.partner.as_ref().map(|text| table.cards("partner", text)).transpose()?,
            moves: moves.clone(),
            reader: table.reader()?,
            seat: *seat,
        })
    }
}
