//! The flags that set a game's table.

use clap::Args;

use super::values::{self, Sizes};
use crate::domino::{Blocked, Opening, Scoring};
use crate::truco::{Suits, Variant};

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(in crate::cli) struct DominoTable {
    /// 2, 3 or 4; a list (2,4) or a range (2-4) makes a sweep [default: 4]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    pub players: Option<Sizes>,
    /// Tiles for each player, 28 at most in all; a list or a range makes a sweep [default: 7]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    pub hand_size: Option<Sizes>,
    /// Seats 1 and 3 play against seats 2 and 4
    #[arg(long)]
    pub teams: bool,
    /// With --teams, whose pips decide a block [default: hand]
    #[arg(long, value_name = "hand|team")]
    pub blocked: Option<Blocked>,
    /// With 'any', seat 1 opens with the tile that it likes [default: highest-double]
    #[arg(long, value_name = "highest-double|any")]
    pub opening: Option<Opening>,
    /// Play whole matches in pairs: Pernambuco to 6 points, or Latin to 100
    #[arg(long = "match", value_name = "pernambuco|latin")]
    pub scoring: Option<Scoring>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(in crate::cli) struct TrucoTable {
    /// 2, or 4 in pairs; 2,4 plays both
    #[arg(long, value_name = "N", value_parser = values::sizes, default_value = "2")]
    pub players: Sizes,
    /// Mineiro has fixed manilhas and other stakes
    #[arg(long, value_name = "paulista|mineiro", default_value = "paulista")]
    pub variant: Variant,
    /// Turn this card in every deal, as in 4p or "4 de paus"
    #[arg(long, value_name = "CARD")]
    pub vira: Option<String>,
    /// With 'english', the letters c, d, h and s are clubs, diamonds, hearts and spades
    #[arg(long, value_name = "portuguese|english")]
    pub suits: Option<Suits>,
    /// Play whole matches to 12, with betting
    #[arg(long = "match")]
    pub is_match: bool,
}
