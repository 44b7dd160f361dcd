//! What a question needs from whoever asks it.

use std::io::Read;
use std::path::Path;

use super::bots::Bots;
use super::run::RunOptions;
use crate::counts::setup::Setup;
use crate::game::Recorded;
use crate::text::Noun;
use crate::{Error, Game, Report, Tally, Watch, catalog};

/// A file's name, and its bytes.
pub(crate) type Input = (String, Box<dyn Read + Send>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    Log,
    /// The log's columns, typed, and who won and what each seat was dealt.
    Frame,
}

/// A way in: the program, or a [`Request`](crate::Request).
pub(crate) trait Edge {
    type Failure: From<Error>;

    /// The bots that it brings itself. The question adds its programs, which end with the edge.
    fn bots(&mut self) -> &mut Bots;

    fn watch(&self) -> Watch;

    /// What it wants for each game of a run, if anything.
    fn rows(&self) -> Option<Rows>;

    /// The only columns that it wants of those, which may be any facts too.
    fn column_names(&self) -> Option<&[String]> {
        None
    }

    fn note(&mut self, sentence: String);

    /// The first setup of the run that it will go on from, if there is one.
    fn resumed(&mut self) -> Result<Option<Setup>, Self::Failure> {
        Ok(None)
    }

    /// Says that from now on a stop leaves an answer in part.
    fn expect_partial_answer(&mut self) {}

    fn open(&mut self, path: &Path) -> Result<Input, Error>;

    fn play(&mut self, sample: &Sample) -> Result<Vec<Report>, Self::Failure>;
}

/// The games of a sampled run, ready to be played.
pub(crate) struct Sample<'a> {
    /// In the order of their setups.
    pub games: Vec<&'a dyn Game>,
    pub on_kernel: bool,
    /// The one game, if the run is logged.
    pub logged: Option<&'a dyn Recorded>,
    pub options: &'a RunOptions,
}

impl Sample<'_> {
    pub fn unit(&self) -> Noun {
        catalog::describe(&self.games[0].setup(), &Tally::new()).unit
    }
}
