//! The one error type, and the macros that make it from a translated text.

use std::fmt::{self, Display};
use std::ops::{Deref, RangeBounds};

use crate::{Field, tr};

/// Why a setup was refused or a run failed. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value or a combination of options has no meaning. Options go by their command-line names.
    #[error("{0}")]
    Invalid(Message),
    /// The request is sound, but a file cannot be read or written, or a game is not found.
    #[error("{0}")]
    Failed(String),
    /// A strategy returned a move that it was not offered.
    #[error("{}", tr!("in game {game}, the strategy {strategy} played {played}, which is not a legal move"))]
    #[non_exhaustive]
    IllegalMove {
        /// The number of the game or match, from 1.
        game: u64,
        /// The strategy's name.
        strategy: String,
        /// The tile or card that it returned.
        played: String,
    },
    /// A bot outside Rust ended, fell silent, or gave an answer that it was not offered.
    #[error("{}", tr!("in game {game}, the bot {bot} failed: {cause}; the request was {request}"))]
    #[non_exhaustive]
    Bot {
        /// The number of the game or match, from 1.
        game: u64,
        /// The bot's name.
        bot: String,
        /// What went wrong with the bot.
        cause: String,
        /// The line that it was sent.
        request: String,
    },
    /// The work was stopped from outside.
    #[error("{}", tr!("the work was stopped"))]
    Stopped,
    /// The system would not give the memory that the work needs.
    #[error("{}", tr!("there is not enough memory for this"))]
    OutOfMemory,
}

/// A result whose error is by default an [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// The text of an [`Error::Invalid`]. It dereferences to `str`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String,
    field: Option<String>,
    /// The byte offset in `text` at which the reason starts, after any quote of the rejected value.
    reason: usize,
}

impl Error {
    /// The option that caused the error, if any, as its flag without the dashes: `hand-size`.
    pub fn field(&self) -> Option<&str> {
        let Error::Invalid(message) = self else { return None };
        message.field.as_deref()
    }
}

#[doc(hidden)]
impl Error {
    /// The message without the rejected value, so that a run over several player counts or hand
    /// sizes can group those that it skips for the same reason.
    pub fn reason(&self) -> String {
        let start = if let Error::Invalid(message) = self { message.reason } else { 0 };
        self.to_string().split_off(start)
    }

    pub fn invalid(text: impl Display) -> Error {
        Error::about(None, text)
    }

    /// An [`Error::IllegalMove`], which other crates cannot build by its fields.
    pub fn illegal_move(game: u64, strategy: &str, played: impl Display) -> Error {
        Error::IllegalMove { game, strategy: strategy.into(), played: played.to_string() }
    }

    /// An [`Error::Invalid`] caused by the option `field`, which may come with a value, as in
    /// `opening any`.
    pub fn about<'a>(field: impl Into<Option<&'a str>>, text: impl Display) -> Error {
        let field = field.into().map(|field| Field(field).parts().0.into());
        Error::Invalid(Message { field, ..text.to_string().into() })
    }
}

/// Fails unless the option `field` has a `value` in `allowed`. `limit` gives the error's
/// explanation of what is allowed.
pub fn check_range(
    field: &str,
    value: usize,
    allowed: impl RangeBounds<usize>,
    limit: impl FnOnce() -> String,
) -> Result {
    if allowed.contains(&value) {
        return Ok(());
    }
    let quote = tr!("{option} {value} is not allowed: ", option = Field(field));
    let reason = quote.len();
    Err(Error::Invalid(Message { text: quote + &limit(), field: Some(field.into()), reason }))
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Message {
        Message { text: text.into(), field: None, reason: 0 }
    }
}

/// The error's sentence, so that `require!` and `?` also serve a function whose caller adds the
/// file's line or the option's name.
impl From<Error> for String {
    fn from(error: Error) -> String {
        error.to_string()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Makes an [`Error::Invalid`] from the arguments of `tr!`. The error is attributed to the first
/// `{--flag}` in the text, or to an option named before a semicolon:
/// `invalid!("hand"; "no tile fits")`.
#[macro_export]
macro_rules! invalid {
    ($field:expr; $($text:tt)+) => {
        $crate::Error::about($field, $crate::tr!($($text)+))
    };
    ($english:literal $($values:tt)*) => {
        $crate::invalid!($crate::language::first_field($english); $english $($values)*)
    };
}

/// Makes an [`Error::Failed`] from the arguments of `tr!`.
#[macro_export]
macro_rules! failed {
    ($($text:tt)+) => {
        $crate::Error::Failed($crate::tr!($($text)+))
    };
}

/// Returns early with an [`invalid`] error unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($text:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::invalid!($($text)+).into());
        }
    };
}
