//! The fields that set a table of truco.

use clap::Args;

use super::sweep::Candidate;
use super::table::{Help, Table};
use super::values::{
    Sizes, {self},
};
use crate::check::OtherGame;
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::language::{strategy_name, tr};
use crate::options::{Chosen, Options, invalid_value};
use crate::text::join;
use crate::truco::analysis::advice::Account;
use crate::truco::analysis::referee::TrucoReferee;
use crate::truco::rules::CardReader;
use crate::truco::{Hand, Player, Rules, Strategy, Suits, Truco};
use crate::{Error, Seat, domino};

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct TrucoTable {
    /// 2, or 4 in pairs; a run takes 2,4 for both [default: 2]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    players: Option<Sizes>,
    #[command(flatten)]
    options: Chosen<Rules>,
}

impl TrucoTable {
    fn reader(&self) -> Result<CardReader, Error> {
        Ok(self.options.applied_to(Rules::plain())?.card_reader())
    }

    /// Cards are read after the other fields, since their letters and names depend on those.
    pub(super) fn cards(&self, field: &str, text: &str) -> Result<Hand, Error> {
        self.reader()?.hand(text).map_err(|cause| invalid_value(field, text, cause))
    }

    /// A note, if the cards that were `typed` may be meant in English letters.
    pub(super) fn doubt<'a>(
        &'a self,
        typed: impl IntoIterator<Item = &'a String>,
    ) -> Option<String> {
        let is_in_doubt = !self.options.has("suits")
            && Suits::are_in_doubt(&join(typed.into_iter().chain(self.options.value("vira")), " "));
        is_in_doubt.then(|| {
            tr!("Note: c is read as copas (♥). If you mean clubs (♣), add {--suits english}.")
        })
    }

    /// A hand at this table, as one seat tells it.
    pub(super) fn account(
        &self,
        hand: &str,
        moves: &str,
        partner: Option<&str>,
        seat: Option<Seat>,
        score: Option<Score>,
    ) -> Result<Account, Error> {
        Ok(Account {
            rules: self.only(score)?,
            hand: self.cards("hand", hand)?,
            partner: partner.map(|text| self.cards("partner", text)).transpose()?,
            moves: moves.into(),
            reader: self.reader()?,
            seat,
        })
    }
}

impl Table for TrucoTable {
    type Rules = Rules;
    type Player = Player;
    type Game = Truco;
    type Referee = TrucoReferee;

    const HELP: Help = Help {
        strategy: "Strategies by seat, repeated around the table: dealt, random, strongest, thrifty, reckless, sharp, search or expert [default: dealt; sharp with --hand, --score or --match, unless --exact]",
        compared: "Two or more of dealt, random, strongest, thrifty, reckless, sharp, search and expert",
        given_hand: "Give cards to seat 1, as in \"4p 7c Ae\" (o ouros, e espadas, c copas, p paus); repeat it for the next seats, with 'any' to skip one",
        own_hand: "Your cards, as in \"4p 7c Ae\"; those that you have played may be left in",
    };
    const OTHER: OtherGame =
        OtherGame { name: domino::NAME, is_hand: |text| text.parse::<domino::Hand>().is_ok() };
    const NAME: &'static str = crate::truco::NAME;
    const PLAIN_STRATEGY: &'static str = "dealt";

    fn is_match(&self) -> bool {
        self.options.has("match")
    }

    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Rules>>, Error> {
        let hands = hands.iter().map(|text| self.cards("hand", text)).collect::<Result<_, _>>()?;
        let rules = self.options.applied_to(Rules { hands, score, ..Rules::plain() })?;
        let table = |players| Candidate {
            players,
            hand_size: None,
            rules: Rules { players, ..rules.clone() },
        };
        Ok(self.players.clone().map_or(vec![2], |sizes| sizes.0).into_iter().map(table).collect())
    }

    fn referee(&self) -> Result<TrucoReferee, Error> {
        Ok(TrucoReferee { rules: self.only(None)?, shows_vira: false })
    }

    fn bot(bot: Bot) -> Player {
        Player::new(bot)
    }

    fn name(player: &Player) -> &str {
        player.name()
    }

    fn seated(rules: Rules, players: &[Player]) -> Result<Truco, Error> {
        Truco::seated(rules, players)
    }

    fn notes(&self, hands: &[String], strategies: &[String]) -> Vec<String> {
        let is = |text: &str, word| text.trim().eq_ignore_ascii_case(word);
        let mut notes = Vec::from_iter(self.doubt(hands.iter().filter(|hand| !is(hand, "any"))));
        let mut seats = hands.iter().zip(strategies.iter().cycle());
        if seats.any(|(hand, strategy)| !is(hand, "any") && is(strategy, "dealt")) {
            notes.push(tr!("Note: the strategy {dealt} plays the cards in the order given. For sensible play, add {--strategy thrifty}.", dealt = strategy_name("dealt")));
        }
        notes
    }
}
