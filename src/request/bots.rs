//! Finds strategies by their names, among the built-in ones and the bots.

use std::str::FromStr;
use std::sync::Arc;

use super::flags::BotFlags;
use crate::error::require;
use crate::game::bot::{Bot, Reply};
use crate::language::tr;
use crate::{Error, Watch, domino, truco};

const LONGEST_NAME: usize = 40;

#[derive(Clone, Default)]
pub(crate) struct Bots(Vec<Bot>);

impl Bots {
    pub fn add(&mut self, name: &str, reply: Arc<Reply>) -> Result<(), Error> {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
        require!(
            is_plain && name.chars().count() <= LONGEST_NAME,
            "a bot's name is up to 40 letters, digits and hyphens, which '{name}' is not",
            name
        );
        // Later releases will number their own bots on.
        let stem = name
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .strip_suffix('-')
            .map(str::to_lowercase);
        let is_taken =
            name.parse::<domino::Player>().is_ok() || name.parse::<truco::Player>().is_ok();
        require!(
            !is_taken && !matches!(stem.as_deref(), Some("search" | "expert")),
            "{name} is the name of a built-in strategy; give the bot another",
            name
        );
        require!(
            self.find(name).is_none(),
            "two bots are called {name}; give each a name of its own",
            name
        );
        self.0.push(Bot { name: name.into(), reply });
        Ok(())
    }

    /// Adds the programs of `--bot`. Each starts when it is first asked, and ends with the last
    /// player that uses it, or when `watch` is stopped.
    pub fn with_programs(self, flags: &BotFlags, watch: &Watch) -> Result<Bots, Error> {
        flags.bot.iter().try_fold(self, |mut bots, (name, command)| {
            bots.add(name, program(command, flags, watch)?)?;
            Ok(bots)
        })
    }

    pub fn players<P: FromStr<Err = Error>>(
        &self,
        names: &[String],
        seat: fn(Bot) -> P,
    ) -> Result<Vec<P>, Error> {
        let unknown = |cause| {
            Error::Invalid(tr!("{cause}; or bring your own with {--bot} NAME=COMMAND", cause))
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

#[cfg(feature = "cli")]
fn program(command: &str, flags: &BotFlags, watch: &Watch) -> Result<Arc<Reply>, Error> {
    let program = super::process::Program::new(command, flags.bot_timeout, watch);
    Ok(Arc::new(move |request| program.reply(request)))
}

#[cfg(not(feature = "cli"))]
fn program(_: &str, _: &BotFlags, _: &Watch) -> Result<Arc<Reply>, Error> {
    Err(Error::Invalid(tr!("{--bot} starts a program, which cannot be done here")))
}
