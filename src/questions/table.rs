//! What the questions need to know of a game.

use std::fmt::Debug;
use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::sweep::Candidate;
use crate::check::{OtherGame, Referee};
use crate::error::{Complaint, require};
use crate::game::Written;
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::game::refusal::Refusal;
use crate::{Comparison, Error};

/// The fields that set a game's table.
pub(crate) trait Table: clap::Args + Debug + Default + DeserializeOwned {
    type Rules: Clone;
    type Player: Clone + FromStr<Err = Error>;
    type Game: Written;
    type Referee: Referee;

    const HELP: Help;
    const OTHER: OtherGame;
    /// Who plays a run, and who plays on after advice, unless the question says.
    const USUAL_STRATEGY: &'static str;
    const ADVISING_STRATEGY: &'static str;

    /// The tables that the fields name, with the `hands` given. Their rules are not checked yet.
    fn candidates(
        &self,
        score: Option<Score>,
        hands: &[String],
    ) -> Result<Vec<Candidate<Self::Rules>>, Complaint>;

    fn referee(&self) -> Result<Self::Referee, Complaint>;

    fn bot(bot: Bot) -> Self::Player;

    fn name(player: &Self::Player) -> &str;

    fn seated(rules: Self::Rules, players: &[Self::Player]) -> Result<Self::Game, Refusal>;

    fn paired(
        rules: Self::Rules,
        first: Self::Player,
        second: Self::Player,
    ) -> Result<Comparison, Refusal>;

    /// What is worth saying of the `hands` of a run, which go with these `strategies`.
    fn notes(&self, _hands: &[String], _strategies: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// The table of a question that has no sweep.
    fn only(&self, score: Option<Score>) -> Result<Self::Rules, Complaint> {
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
    pub advising: &'static str,
    pub given_hand: &'static str,
    pub own_hand: &'static str,
}
