//! The fields that set a table of domino.

use clap::Args;

use super::sweep::Candidate;
use super::table::{Help, Table};
use super::values::{
    Sizes, {self},
};
use crate::check::OtherGame;
use crate::domino::analysis::advice::Account;
use crate::domino::analysis::referee::DominoReferee;
use crate::domino::rules::tiles_in_order;
use crate::domino::{Domino, Hand, Opening, Player, Rules, Strategy};
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::options::{Chosen, Options, invalid_value};
use crate::{Error, Seat, truco};

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct DominoTable {
    /// 2, 3 or 4; a list (2,4) or a range (2-4) makes a sweep [default: 4]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    players: Option<Sizes>,
    /// Tiles for each player, 28 at most in all; a list or a range makes a sweep [default: 7]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    hand_size: Option<Sizes>,
    #[command(flatten)]
    options: Chosen<Rules>,
}

fn tiles(text: &str) -> Result<Hand, Error> {
    text.parse().map_err(|cause| invalid_value("hand", text, cause))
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
        if !self.options.has("opening") && score > Some([0, 0]) {
            rules.opening = Opening::Any;
        }
        let hand = tiles_in_order(hand).map_err(|cause| invalid_value("hand", hand, cause))?;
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
        self.options.has("match")
    }

    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Rules>>, Error> {
        let hands: Vec<Hand> = hands.iter().map(|text| tiles(text)).collect::<Result<_, _>>()?;
        let usual = self
            .options
            .applied_to(Rules::plain())?
            .scoring
            .map_or_else(Rules::plain, Rules::of_match);
        let sizes =
            |given: &Option<Sizes>, usual| given.clone().map_or(vec![usual], |sizes| sizes.0);
        let mut tables = Vec::new();
        for players in sizes(&self.players, usual.players) {
            for hand_size in sizes(&self.hand_size, usual.hand_size) {
                let table = Rules { score, hands: hands.clone(), ..Rules::new(players, hand_size) };
                let rules = self.options.applied_to(table)?;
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
            options: self.options.clone(),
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
