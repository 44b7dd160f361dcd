//! What the questions need to know of a game.

use std::fmt::Debug;
use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::sweep::Candidate;
use crate::Error;
use crate::check::{OtherGame, Referee};
use crate::error::require;
use crate::game::Written;
use crate::game::bot::Bot;
use crate::game::matches::Score;

/// The fields that set a game's table.
pub(crate) trait Table: clap::Args + Debug + Default + DeserializeOwned {
    type Rules: Clone;
    type Player: Clone + FromStr<Err = Error>;
    type Game: Written + Clone + Send + 'static;
    type Referee: Referee;

    const HELP: Help;
    const OTHER: OtherGame;
    const NAME: &'static str;
    /// Who plays the classic exercise: single games from any deal.
    const PLAIN_STRATEGY: &'static str;

    fn is_match(&self) -> bool;

    /// Whether `text` is written as one piece, and not as a hand.
    fn is_one_piece(text: &str) -> bool;

    /// The tables that the fields name, with the `hands` given. Their rules are not checked yet.
    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Self::Rules>>, Error>;

    fn referee(&self) -> Result<Self::Referee, Error>;

    fn bot(bot: Bot) -> Self::Player;

    fn name(player: &Self::Player) -> &str;

    fn seated(rules: Self::Rules, players: &[Self::Player]) -> Result<Self::Game, Error>;

    /// The rules under which two strategies are compared.
    fn with_two_sides(rules: Self::Rules) -> Result<Self::Rules, Error> {
        Ok(rules)
    }

    /// What is worth saying of the `hands` of a run, which go with these `strategies`.
    fn notes(&self, _hands: &[String], _strategies: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// The table of a question that has no sweep.
    fn only(&self, score: Option<Score>) -> Result<Self::Rules, Error> {
        let mut tables = self.candidates(score, &[])?;
        require!(
            tables.len() == 1,
            "this command has no sweep; give {--players} and {--hand-size} one value each"
        );
        Ok(tables.remove(0).rules)
    }
}

/// The help of the fields whose words depend on the game.
pub(crate) struct Help {
    pub strategy: &'static str,
    pub compared: &'static str,
    pub given_hand: &'static str,
    pub own_hand: &'static str,
}
