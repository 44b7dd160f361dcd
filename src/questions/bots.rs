//! Looks up strategies by name, among the built-in ones and the user's bots.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use simstats_core::{Bot, Reply, Result, Watch, check_bot_name, check_playable, invalid, require};

use crate::questions::{Context, TableArgs, values};
use crate::{domino, truco};

const LONGEST_NAME: usize = 40;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A function that makes a bot from a shell command and a timeout. Builds without the feature
/// `cli`, such as the browser's, have no such function.
type SpawnBot = fn(&str, Duration, &Watch) -> Arc<Reply>;
#[cfg(feature = "cli")]
const SPAWN_BOT: Option<SpawnBot> = Some(crate::questions::process::bot);
#[cfg(not(feature = "cli"))]
const SPAWN_BOT: Option<SpawnBot> = None;

/// The fields that bring in programs as strategies.
#[derive(Debug, Args)]
#[command(next_help_heading = "Bots")]
pub(crate) struct BotOptions {
    /// Make a program a strategy, as in mine="python3 bot.py"; may be repeated. It reads a line of
    /// JSON, and prints one of its "options"
    #[arg(long, value_name = "NAME=COMMAND", value_parser = values::bot)]
    bot: Vec<(String, String)>,
    /// How long a bot may take over one answer, and to leave at the end [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    bot_timeout: Option<Duration>,
}

impl Context<'_> {
    /// Looks up each of the `names` among the user's bots, including those of `--bot`, and then
    /// among the built-in strategies. A bot's program starts when it is first asked for a move, and
    /// ends when the context is dropped.
    pub(super) fn players<T: TableArgs>(
        &mut self,
        names: &[String],
        options: &BotOptions,
    ) -> Result<Vec<T::Player>> {
        let timeout = options.bot_timeout.unwrap_or(DEFAULT_TIMEOUT);
        for (name, command) in &options.bot {
            let Some(spawn) = SPAWN_BOT.filter(|_| self.allows_programs) else {
                return Err(invalid!("{--bot} starts a program, which cannot be done here"));
            };
            // Exiting at once on a signal would leave the bot's program running.
            (self.defer_stop)();
            self.bots.add(name, spawn(command, timeout, &self.watch))?;
        }
        let unknown =
            |cause| invalid!("strategy"; "{cause}; or bring your own with {--bot} NAME=COMMAND");
        let player = |name: &String| match self.bots.find(name) {
            Some(bot) => Ok(T::NEW_BOT(bot.clone())),
            None => check_playable(T::NAME, name).and_then(|()| name.parse().map_err(unknown)),
        };
        names.iter().map(player).collect()
    }
}

/// The bots that have been registered, each under a name of its own.
#[derive(Clone, Default)]
pub(crate) struct Bots(Vec<Bot>);

impl Bots {
    /// Registers a bot, unless its name is malformed, reserved or taken.
    pub fn add(&mut self, name: &str, reply: Arc<Reply>) -> Result {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
        require!(
            is_plain && name.chars().count() <= LONGEST_NAME,
            "a bot's name is up to 40 letters, digits and hyphens, which '{name}' is not"
        );
        let is_reserved = domino::Player::is_reserved(name) || truco::Player::is_reserved(name);
        // `first` is built in only at domino. A truco bot may have that name, so domino refuses it
        // later, when the players are seated.
        check_bot_name(name, is_reserved && !name.eq_ignore_ascii_case("first"))?;
        let is_new = self.find(name).is_none();
        require!(is_new, "two bots are called {name}; give each a name of its own");
        self.0.push(Bot { name: name.into(), reply });
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&Bot> {
        self.0.iter().find(|bot| bot.name.eq_ignore_ascii_case(name.trim()))
    }
}
