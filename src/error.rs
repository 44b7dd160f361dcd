//! What can go wrong in the library.

use crate::language::{Field, tr};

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
    /// The system would not give the memory that the work needs.
    #[error("{}", tr!("there is not enough memory for this"))]
    OutOfMemory,
    /// The system would not start the worker threads.
    #[error("{}", tr!("could not start the threads ({cause}); ask for fewer", cause = .0))]
    Threads(String),
}

/// Why a question has no answer. The public API gives it as an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Complaint {
    /// The question is wrong, in that field if one is to blame.
    #[error("{sentence}")]
    Refused {
        /// In the spelling of its flag.
        field: Option<String>,
        /// In the reader's words.
        sentence: String,
    },
    /// The question is sound, but a file cannot be read or a game is not found.
    #[error("{0}")]
    Failed(String),
    /// The work itself went wrong, or was stopped.
    #[error("{0}")]
    Run(Error),
}

impl Complaint {
    /// The field that is to blame, in the spelling of its flag.
    pub fn field(&self) -> Option<&str> {
        let Complaint::Refused { field, .. } = self else { return None };
        field.as_deref()
    }

    pub(crate) fn about(field: Field, sentence: String) -> Complaint {
        Complaint::Refused { field: Some(field.name().into()), sentence }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Complaint {
        match error {
            Error::Invalid(sentence) => Complaint::Refused { field: None, sentence },
            other => Complaint::Run(other),
        }
    }
}

impl From<Complaint> for Error {
    fn from(complaint: Complaint) -> Error {
        match complaint {
            Complaint::Refused { sentence, .. } | Complaint::Failed(sentence) => {
                Error::Invalid(sentence)
            }
            Complaint::Run(error) => error,
        }
    }
}

/// A [`Complaint`], written as for `tr!`. It is about the first field that its sentence names.
macro_rules! refusal {
    ($english:literal $($values:tt)*) => {
        $crate::error::Complaint::Refused {
            field: $crate::language::first_field($english).map(|field| field.name().into()),
            sentence: $crate::language::tr!($english $($values)*),
        }
    };
}
pub(crate) use refusal;

/// Returns a [`refusal`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($sentence:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::refusal!($($sentence)+).into());
        }
    };
}
pub(crate) use require;
