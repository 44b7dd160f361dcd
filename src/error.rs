//! What can go wrong in the library.

use crate::language::tr;

/// Why a setup was refused or a run failed. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value or a combination of options has no meaning. Options go by their command-line names.
    #[error("{0}")]
    Invalid(String),
    /// A strategy returned a move that it was not offered.
    #[error("{}", tr!("in game {game}, the strategy {strategy} played {played}, which is not a legal move", game, strategy, played))]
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
    #[error("{}", tr!("in game {game}, the bot {bot} failed: {cause}; the request was {request}", game, bot, cause, request))]
    #[non_exhaustive]
    Bot {
        /// The number of the game or match, from 1.
        game: u64,
        /// The bot's name.
        bot: String,
        /// What it did.
        cause: String,
        /// The line that it was sent.
        request: String,
    },
    /// The work was stopped from outside.
    #[error("{}", tr!("the work was stopped"))]
    Stopped,
    /// The system would not start the worker threads.
    #[error("{}", tr!("could not start the threads ({}); ask for fewer", .0))]
    Threads(String),
}

/// Returns [`Error::Invalid`] with a formatted sentence unless the condition holds.
macro_rules! require {
    ($condition:expr, $($sentence:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid($crate::language::tr!($($sentence)+)).into());
        }
    };
}
pub(crate) use require;
