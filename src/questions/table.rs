//! What the questions need to know of a game.

use std::fmt::Debug;
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::sweep::Candidate;
use crate::Error;
use crate::check::{OtherGame, Referee};
use crate::error::require;
use crate::game::Written;
use crate::game::bot::Bot;
use crate::game::matches::Score;
use crate::options::{Chosen, Options, TableOption, Takes};
use crate::text::join;

/// The fields that set a game's table.
pub(crate) trait Table: Args + Debug {
    type Rules: Options;
    type Player: Clone + FromStr<Err = Error>;
    type Game: Written + Clone + Send + 'static;
    type Referee: Referee;

    const HELP: Help;
    const OTHER: OtherGame;
    const NAME: &'static str;
    /// Who plays the classic exercise: single games from any deal.
    const PLAIN_STRATEGY: &'static str;

    fn is_match(&self) -> bool;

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

impl<R: Options> Args for Chosen<R> {
    fn augment_args(command: Command) -> Command {
        command.args(R::OPTIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Options> FromArgMatches for Chosen<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |option: &TableOption<R>| match option.takes {
            Takes::Nothing(_) => matches.get_flag(option.name).then(String::new),
            _ => matches.get_one(option.name).cloned(),
        };
        Ok(Chosen(R::OPTIONS.iter().filter_map(|option| Some((option, value(option)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}

fn flag<R: Options>(option: &'static TableOption<R>) -> Arg {
    let flag = Arg::new(option.name).long(option.name).help(option.help);
    let checked = |text: &str| (option.read)(R::plain(), text).map(|_| text.to_owned());
    let choice = |names: &[(&str, _)]| join(names.iter().map(|(name, _)| name), "|");
    match option.takes {
        Takes::Nothing(_) => flag.action(ArgAction::SetTrue),
        Takes::Name(names) => flag.value_name(choice(names)).value_parser(checked),
        Takes::OptionalName(names) => {
            let flag = flag.value_name(choice(&names[1..])).value_parser(checked);
            flag.num_args(0..=1).require_equals(true).default_missing_value(option.implied())
        }
        Takes::Number(_) => flag.value_name("N").value_parser(checked),
        Takes::Card => flag.value_name("CARD"),
    }
}
