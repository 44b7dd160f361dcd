//! The flags that set a game's table.

use clap::Args;

use super::values::{self, Sizes};
use crate::domino::{Blocked, Draw, Opening, Scoring};
use crate::truco::{AfterTie, AllTied, Deck, Iron, Suits, Variant};

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct DominoTable {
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
    /// A player with no move draws from the dorme until a tile fits; with --draw=one, one tile
    #[arg(long, value_name = "one", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "until-fit")]
    pub draw: Option<Draw>,
    /// With --draw, the dorme's last N tiles are never drawn [default: 0]
    #[arg(long, value_name = "N", value_parser = values::number::<usize>)]
    pub reserve: Option<usize>,
    /// Deal again while any hand holds N doubles or more, from 4 to 7
    #[arg(long, value_name = "N", value_parser = values::number::<usize>)]
    pub redeal: Option<usize>,
    /// Play whole matches, alone or in pairs: Pernambuco (6 tiles, to 6 points) or Latin (7, to 100)
    #[arg(long = "match", value_name = "pernambuco|latin")]
    pub scoring: Option<Scoring>,
    /// With --match, the points that win it, from 1 to 1000
    #[arg(long, value_name = "N", value_parser = values::number::<u32>)]
    pub target: Option<u32>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct TrucoTable {
    /// 2, or 4 in pairs; a run takes 2,4 for both
    #[arg(long, value_name = "N", value_parser = values::sizes, default_value = "2")]
    pub players: Sizes,
    /// Mineiro has fixed manilhas and other stakes
    #[arg(long, value_name = "paulista|mineiro", default_value = "paulista")]
    pub variant: Variant,
    /// A clean deck (baralho limpo) has no 4, 5, 6 or 7
    #[arg(long, value_name = "full|clean", default_value = "full")]
    pub deck: Deck,
    /// With 'highest', a tied first trick makes everybody play their strongest card
    #[arg(long, value_name = "free|highest", default_value = "free")]
    pub after_tie: AfterTie,
    /// Who wins three tied tricks: nobody, or the side that led
    #[arg(long, value_name = "draw|leader", default_value = "draw")]
    pub all_tied: AllTied,
    /// Turn this card in every deal, as in 4p or "4 de paus"
    #[arg(long, value_name = "CARD")]
    pub vira: Option<String>,
    /// With 'english', the letters c, d, h and s are clubs, diamonds, hearts and spades
    #[arg(long, value_name = "portuguese|english")]
    pub suits: Option<Suits>,
    /// Play whole matches to 12, with betting
    #[arg(long = "match")]
    pub is_match: bool,
    /// With --match, whether the players see their cards in the mão de ferro
    #[arg(long, value_name = "blind|sighted", default_value = "blind")]
    pub iron: Iron,
}
