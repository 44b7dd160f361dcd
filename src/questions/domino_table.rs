//! The fields that set a table of domino.

use clap::Args;
use serde::Deserialize;

use super::fields::invalid;
use super::given;
use super::sweep::Candidate;
use super::table::{Help, Table};
use super::values::{
    Sizes, {self},
};
use crate::check::OtherGame;
use crate::domino::analysis::advice::Account;
use crate::domino::analysis::referee::DominoReferee;
use crate::domino::rules::tiles_in_order;
use crate::domino::{Blocked, Domino, Draw, Hand, Opening, Player, Rules, Scoring, Strategy};
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::{Error, Seat, truco};

#[derive(Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Table")]
#[serde(default)]
pub(crate) struct DominoTable {
    /// 2, 3 or 4; a list (2,4) or a range (2-4) makes a sweep [default: 4]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    #[serde(deserialize_with = "given::sizes")]
    players: Option<Sizes>,
    /// Tiles for each player, 28 at most in all; a list or a range makes a sweep [default: 7]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    #[serde(deserialize_with = "given::sizes")]
    hand_size: Option<Sizes>,
    /// Seats 1 and 3 play against seats 2 and 4
    #[arg(long)]
    #[serde(deserialize_with = "given::switch")]
    teams: bool,
    /// With --teams, whose pips decide a block [default: hand]
    #[arg(long, value_name = "hand|team")]
    #[serde(deserialize_with = "given::named")]
    blocked: Option<Blocked>,
    /// With 'any', seat 1 opens with the tile that it likes [default: highest-double]
    #[arg(long, value_name = "highest-double|any")]
    #[serde(deserialize_with = "given::named")]
    opening: Option<Opening>,
    /// A player with no move draws from the dorme until a tile fits; with --draw=one, one tile
    #[arg(long, value_name = "one", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "until-fit")]
    #[serde(deserialize_with = "given::draw")]
    draw: Option<Draw>,
    /// With --draw, the dorme's last N tiles are never drawn [default: 0]
    #[arg(long, value_name = "N", value_parser = values::number::<usize>)]
    #[serde(deserialize_with = "given::number")]
    reserve: Option<usize>,
    /// Deal again while any hand holds N doubles or more, from 4 to 7
    #[arg(long, value_name = "N", value_parser = values::number::<usize>)]
    #[serde(deserialize_with = "given::number")]
    redeal: Option<usize>,
    /// Play whole matches, alone or in pairs: Pernambuco (6 tiles, to 6 points) or Latin (7, to 100)
    #[arg(long = "match", value_name = "pernambuco|latin")]
    #[serde(rename = "match", deserialize_with = "given::named")]
    scoring: Option<Scoring>,
    /// With --match, the points that win it, from 1 to 1000
    #[arg(long, value_name = "N", value_parser = values::number::<u32>)]
    #[serde(deserialize_with = "given::number")]
    target: Option<u32>,
}

fn tiles(text: &str) -> Result<Hand, Error> {
    text.parse().map_err(|cause| invalid("hand", text, cause))
}

impl DominoTable {
    /// A game at this table, as one seat tells it.
    pub(super) fn account(
        &self,
        hand: &str,
        moves: &str,
        seat: Option<Seat>,
        score: Option<Score>,
    ) -> Result<Account, Error> {
        let mut rules = self.only(score)?;
        // Only a match's first game must open with the highest double.
        if self.opening.is_none() && score > Some([0, 0]) {
            rules.opening = Opening::Any;
        }
        let hand = tiles_in_order(hand).map_err(|cause| invalid("hand", hand, cause))?;
        Ok(Account { rules, hand, moves: moves.into(), seat })
    }
}

impl Table for DominoTable {
    type Rules = Rules;
    type Player = Player;
    type Game = Domino;
    type Referee = DominoReferee;

    const HELP: Help = Help {
        strategy: "Strategies by seat, repeated around the table: random, random-tile, heaviest, doubles, variety, sharp, search or expert [default: random; sharp with --hand, --score or --match]",
        compared: "Two or more of random, random-tile, heaviest, doubles, variety, sharp, search and expert",
        given_hand: "Give tiles to seat 1, as in \"6/6 6/5\"; repeat it for the next seats, with 'any' to skip one",
        own_hand: "Your tiles, as in \"6/6 6/5 4/0\"; those that you have laid may be left in",
    };
    const OTHER: OtherGame =
        OtherGame { name: truco::NAME, is_hand: |text| text.parse::<truco::Hand>().is_ok() };
    const NAME: &'static str = crate::domino::NAME;
    const PLAIN_STRATEGY: &'static str = "random";

    fn is_match(&self) -> bool {
        self.scoring.is_some()
    }

    fn is_one_piece(text: &str) -> bool {
        text.parse::<crate::domino::Tile>().is_ok()
    }

    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Rules>>, Error> {
        let DominoTable { draw, reserve, redeal, scoring, target, .. } = *self;
        let opening = self.opening.unwrap_or_default();
        let hands: Vec<Hand> = hands.iter().map(|text| tiles(text)).collect::<Result<_, _>>()?;
        let usual = scoring.map_or_else(|| Rules::new(4, 7), Rules::of_match);
        let sizes =
            |given: &Option<Sizes>, usual| given.clone().map_or(vec![usual], |sizes| sizes.0);
        let mut tables = Vec::new();
        for players in sizes(&self.players, usual.players) {
            for hand_size in sizes(&self.hand_size, usual.hand_size) {
                let hands = hands.clone();
                let rules = Rules {
                    scoring,
                    opening,
                    draw,
                    reserve,
                    redeal,
                    target,
                    score,
                    hands,
                    ..Rules::new(players, hand_size)
                };
                let rules = rules.at_table(players, hand_size, self.teams, self.blocked);
                tables.push(Candidate { players, hand_size: Some(hand_size), rules });
            }
        }
        Ok(tables)
    }

    fn referee(&self) -> Result<DominoReferee, Error> {
        let rules = self.only(None)?;
        Ok(DominoReferee {
            players: self.players.as_ref().map(|_| rules.players),
            hand_size: self.hand_size.as_ref().map(|_| rules.hand_size),
            teams: self.teams,
            blocked: self.blocked,
            rules,
        })
    }

    fn bot(bot: Bot) -> Player {
        Player::new(bot)
    }

    fn name(player: &Player) -> &str {
        player.name()
    }

    fn seated(rules: Rules, players: &[Player]) -> Result<Domino, Error> {
        Domino::seated(rules, players)
    }

    fn with_two_sides(rules: Rules) -> Result<Rules, Error> {
        rules.with_two_sides()
    }
}
