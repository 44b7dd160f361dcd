//! The fields that set a table of truco.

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
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::language::{strategy_name, tr};
use crate::text::join;
use crate::truco::analysis::advice::Account;
use crate::truco::analysis::referee::TrucoReferee;
use crate::truco::rules::CardReader;
use crate::truco::{
    AfterTie, AllTied, Card, Deck, Hand, House, Iron, Player, Rules, Strategy, Suits, Truco,
    Variant,
};
use crate::{Error, Seat, domino};

#[derive(Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Table")]
#[serde(default)]
pub(crate) struct TrucoTable {
    /// 2, or 4 in pairs; a run takes 2,4 for both [default: 2]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    #[serde(deserialize_with = "given::sizes")]
    players: Option<Sizes>,
    /// Mineiro has fixed manilhas and other stakes [default: paulista]
    #[arg(long, value_name = "paulista|mineiro")]
    #[serde(deserialize_with = "given::named")]
    variant: Option<Variant>,
    /// A clean deck (baralho limpo) has no 4, 5, 6 or 7 [default: full]
    #[arg(long, value_name = "full|clean")]
    #[serde(deserialize_with = "given::named")]
    deck: Option<Deck>,
    /// With 'highest', a tied first trick makes everybody play their strongest card [default: free]
    #[arg(long, value_name = "free|highest")]
    #[serde(deserialize_with = "given::named")]
    after_tie: Option<AfterTie>,
    /// Who wins three tied tricks: nobody, or the side that led [default: draw]
    #[arg(long, value_name = "draw|leader")]
    #[serde(deserialize_with = "given::named")]
    all_tied: Option<AllTied>,
    /// Turn this card in every deal, as in 4p or "4 de paus"
    #[arg(long, value_name = "CARD")]
    #[serde(deserialize_with = "given::pieces")]
    vira: Option<String>,
    /// With 'english', the letters c, d, h and s are clubs, diamonds, hearts and spades
    #[arg(long, value_name = "portuguese|english")]
    #[serde(deserialize_with = "given::named")]
    suits: Option<Suits>,
    /// Play whole matches to 12, with betting
    #[arg(long = "match")]
    #[serde(rename = "match", deserialize_with = "given::switch")]
    is_match: bool,
    /// With --match, whether the players see their cards in the mão de ferro [default: blind]
    #[arg(long, value_name = "blind|sighted")]
    #[serde(deserialize_with = "given::named")]
    iron: Option<Iron>,
    /// Let a card be played face down in the second or third trick. Moves write it as down or down:4p
    #[arg(long)]
    #[serde(deserialize_with = "given::switch")]
    face_down: bool,
}

impl TrucoTable {
    fn vira(&self) -> Result<Option<Card>, Error> {
        let read = |text: &String| {
            self.reader_under(None).card(text).map_err(|cause| invalid("vira", text, cause))
        };
        self.vira.as_ref().map(read).transpose()
    }

    fn reader_under(&self, vira: Option<Card>) -> CardReader {
        CardReader::new(
            self.suits.unwrap_or_default(),
            self.variant.unwrap_or_default(),
            self.deck.unwrap_or_default(),
            vira,
        )
    }

    pub(super) fn reader(&self) -> Result<CardReader, Error> {
        Ok(self.reader_under(self.vira()?))
    }

    /// Cards are read after the other fields, since their letters and names depend on those.
    pub(super) fn cards(&self, field: &str, text: &str) -> Result<Hand, Error> {
        self.reader()?.hand(text).map_err(|cause| invalid(field, text, cause))
    }

    /// A note, if the cards that were `typed` may be meant in English letters.
    pub(super) fn doubt<'a>(
        &'a self,
        typed: impl IntoIterator<Item = &'a String>,
    ) -> Option<String> {
        let is_in_doubt = self.suits.is_none()
            && Suits::are_in_doubt(&join(typed.into_iter().chain(&self.vira), " "));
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
        self.is_match
    }

    fn is_one_piece(text: &str) -> bool {
        !text.trim().eq_ignore_ascii_case("any") && CardReader::count(text) == 1
    }

    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Rules>>, Error> {
        let house = House {
            deck: self.deck.unwrap_or_default(),
            after_tie: self.after_tie.unwrap_or_default(),
            all_tied: self.all_tied.unwrap_or_default(),
            iron: self.iron.unwrap_or_default(),
            face_down: self.face_down,
        };
        let hands = hands.iter().map(|text| self.cards("hand", text)).collect::<Result<_, _>>()?;
        let rules = Rules {
            variant: self.variant.unwrap_or_default(),
            vira: self.vira()?,
            is_match: self.is_match,
            suits: self.suits.unwrap_or_default(),
            house,
            hands,
            score,
            ..Rules::new(2)
        };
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
