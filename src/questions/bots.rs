//! Finds strategies by their names, among the built-in ones and the bots.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::{system, values};
use crate::error::require;
use crate::game::bot::{Bot, Reply};
use crate::game::ladder::check_bot_name;
use crate::language::tr;
use crate::{Error, Watch, domino, truco};

const LONGEST_NAME: usize = 40;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
#[command(next_help_heading = "Bots")]
pub(crate) struct BotOptions {
    /// Make a program a strategy, as in mine="python3 bot.py"; may be repeated. It reads a line of
    /// JSON, and prints one of its "options"
    #[arg(long, value_name = "NAME=COMMAND", value_parser = values::bot)]
    pub bot: Vec<(String, String)>,
    /// How long a bot may take over one answer, and to leave at the end [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    bot_timeout: Option<Duration>,
}

impl BotOptions {
    /// Adds the programs to the edge's bots. Each starts when it is first asked.
    pub(super) fn add_to(&self, watch: &Watch, bots: &mut Bots) -> Result<(), Error> {
        let timeout = self.bot_timeout.unwrap_or(DEFAULT_TIMEOUT);
        for (name, command) in &self.bot {
            bots.add(name, system::program(command, timeout, watch)?)?;
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Bots(Vec<Bot>);

impl Bots {
    pub fn add(&mut self, name: &str, reply: Arc<Reply>) -> Result<(), Error> {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
        require!(
            is_plain && name.chars().count() <= LONGEST_NAME,
            "a bot's name is up to 40 letters, digits and hyphens, which '{name}' is not"
        );
        check_bot_name(
            name,
            domino::Player::is_reserved(name) || truco::Player::is_reserved(name),
        )?;
        require!(
            self.find(name).is_none(),
            "two bots are called {name}; give each a name of its own"
        );
        self.0.push(Bot { name: name.into(), reply });
        Ok(())
    }

    pub fn players<P: FromStr<Err = Error>>(
        &self,
        names: &[String],
        seat: fn(Bot) -> P,
    ) -> Result<Vec<P>, Error> {
        let unknown = |cause| {
            let sentence = tr!("{cause}; or bring your own with {--bot} NAME=COMMAND");
            Error::about("strategy", sentence)
        };
        let player = |name: &String| {
            self.find(name)
                .map_or_else(|| name.parse().map_err(unknown), |bot| Ok(seat(bot.clone())))
        };
        names.iter().map(player).collect()
    }

    fn find(&self, name: &str) -> Option<&Bot> {
        self.0.iter().find(|bot| bot.name.eq_ignore_ascii_case(name.trim()))
    }
}
