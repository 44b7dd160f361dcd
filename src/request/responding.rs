//! A command for other languages to call.

use std::fmt;
use std::io::Read;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::bots::Bots;
use super::columns::Column;
use super::flags::{self, Command, GameFlags, RunFlags};
use super::questions::{self, Input, Question, Unchecked};
use super::response::{Body, Response};
use super::sweep::Seated;
use super::{merging, plan, replay, tables};
use crate::error::require;
use crate::game::Recorded;
use crate::game::log::Log;
use crate::language::{Language, tr};
use crate::truco::Truco;
use crate::{Error, Game, Job, Watch, domino, truco};

/// Any command of the program that gives a result, in the program's own words, but with no files
/// and no terminal. The Python package and the web page are built on it.
///
/// With the feature `cli`, `--bot` starts a program, so never pass a stranger's words on unread.
/// Without that feature no seed is drawn: it is 1 unless `--seed` gives it.
///
/// ```
/// let request = simstats::Request::new("truco --games 1k --seed 1".split(' '))?;
/// let csv = request.respond()?.render("csv")?;
/// assert!(csv.starts_with(b"game,players"));
/// # Ok::<(), simstats::Error>(())
/// ```
#[must_use]
pub struct Request {
    command: Command,
    language: Language,
    bots: Bots,
    inputs: Vec<Box<dyn Read + Send>>,
    range: Option<RangeInclusive<u64>>,
    watch: Watch,
}

impl Request {
    /// Reads the words that would follow `simstats`. `--output`, `--log` and `--checkpoint` are refused.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Request, Error> {
        let words: Vec<_> = ["simstats".into()]
            .into_iter()
            .chain(words.into_iter().map(|word| word.into().into()))
            .collect();
        let language = flags::language(&words);
        let command = crate::language::Wording::in_language(language).apply(|| {
            let command = flags::parse(&words)
                .map_err(|cause| Error::Invalid(flags::complaint::sentence(cause, &words)))?;
            require!(
                !command.names_output(),
                "--output, --log and --checkpoint write files, which only the program does"
            );
            Ok::<_, Error>(command)
        })?;
        Ok(Request {
            command,
            language,
            bots: Bots::default(),
            inputs: Vec::new(),
            range: None,
            watch: Watch::of(Arc::default()),
        })
    }

    /// Makes `name` a strategy. `reply` gets each request of the bots' protocol, and gives one of its
    /// options or says why it cannot.
    pub fn bot(
        mut self,
        name: &str,
        reply: impl Fn(&str) -> Result<String, String> + Send + Sync + 'static,
    ) -> Result<Request, Error> {
        crate::language::Wording::in_language(self.language)
            .apply(|| self.bots.add(name, Arc::new(reply)))?;
        Ok(self)
    }

    /// Gives the bytes of the next file that `check` or `merge` names.
    pub fn input(mut self, bytes: impl Read + Send + 'static) -> Request {
        self.inputs.push(Box::new(bytes));
        self
    }

    /// For the web page: plays only these games of the run, on the calling thread and with no clock.
    #[doc(hidden)]
    pub fn range(self, numbers: RangeInclusive<u64>) -> Request {
        Request { range: Some(numbers), ..self }
    }

    /// For another thread to follow the work, or to stop it.
    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// Does the work.
    pub fn respond(mut self) -> Result<Response, Error> {
        let (language, mut notes) = (self.language, Vec::new());
        let body = crate::language::Wording::in_language(language).apply(|| self.body(&mut notes));
        // Whatever went wrong after a stop, such as a bot's end, came of the stop.
        self.watch.go_on()?;
        Ok(Response { body: body?, notes, dialect: self.command.dialect(), language })
    }

    /// For `domino` and `truco`: the columns of `--log`, with who won and the facts of each hand.
    pub fn games(self) -> Result<Vec<(String, Column)>, Error> {
        let columns =
            crate::language::Wording::in_language(self.language).apply(|| match &self.command {
                Command::Truco(flags) if flags.exact => Err(no_games_with("--exact")),
                Command::Domino(flags) => {
                    self.columns(tables::domino(flags, &self.bots()?)?, &flags.game)
                }
                Command::Truco(flags) => {
                    self.columns(tables::truco(flags, &self.bots()?)?, &flags.game)
                }
                _ => Err(Error::Invalid(tr!("only domino and truco have games to list"))),
            });
        self.watch.go_on().and(columns)
    }

    /// For `advise` with a position that is still being entered: JSON that tells how it stands, and
    /// all that can come next. `--seat` is the asker's, whoever is to play.
    #[doc(hidden)]
    pub fn next_steps(self) -> Result<String, Error> {
        let steps =
            crate::language::Wording::in_language(self.language).apply(|| match &self.command {
                Command::Advise(flags) => match questions::question(flags)? {
                    Question::Domino(question) => {
                        domino::analysis::advice::next_steps(&question).map_err(Error::from)
                    }
                    Question::Truco(question) => {
                        truco::analysis::advice::next_steps(&question).map_err(Error::from)
                    }
                },
                _ => Err(Error::Invalid(tr!("only advise has steps"))),
            });
        Ok(steps?.to_string())
    }

    fn bots(&self) -> Result<Bots, Error> {
        self.command.bots().map_or(Ok(Bots::default()), |flags| {
            self.bots.clone().with_programs(flags, &self.watch)
        })
    }

    fn body(&mut self, notes: &mut Vec<String>) -> Result<Body, Error> {
        notes.extend(tables::notes(&self.command));
        let mut inputs = std::mem::take(&mut self.inputs).into_iter();
        let mut input = |path: &std::path::PathBuf| -> Result<Input, String> {
            let name = path.display().to_string();
            inputs
                .next()
                .map(|bytes| (name.clone(), bytes))
                .ok_or(tr!("there is no file {name}", name))
        };
        match &self.command {
            Command::Domino(flags) => {
                self.play(tables::domino(flags, &self.bots()?)?, &flags.game, notes)
            }
            Command::Truco(flags) if flags.exact => {
                let games = tables::truco(flags, &self.bots()?)?.games;
                games.iter().map(Truco::exact).collect::<Result<_, _>>().map(Body::Reports)
            }
            Command::Truco(flags) => {
                self.play(tables::truco(flags, &self.bots()?)?, &flags.game, notes)
            }
            Command::Compare(flags) => {
                self.sample(tables::comparisons(flags, &self.bots()?)?, flags.run(), notes)
            }
            Command::Advise(flags) => {
                questions::advise(flags, &self.bots()?, &self.watch).map(Body::Answer)
            }
            Command::Solve(flags) => questions::solve(flags, &self.watch).map(Body::Answer),
            Command::Check(flags) => {
                match questions::check(flags, flags.logs().logs.iter().map(&mut input), &self.watch)
                {
                    Ok((verdict, _)) => Ok(Body::Answer(verdict)),
                    Err(Unchecked::Refused(error)) => Err(error),
                    Err(Unchecked::Unreadable(sentence)) => Err(Error::Invalid(sentence)),
                }
            }
            Command::Merge(flags) => {
                let merged = merging::merge(flags, flags.reports.iter().map(&mut input), |note| {
                    notes.push(note)
                });
                merged.map(Body::Reports).map_err(Error::Invalid)
            }
            #[cfg(feature = "cli")]
            Command::Bench(_) | Command::Completions { .. } => {
                Err(Error::Invalid(tr!("only the program has that command")))
            }
        }
    }

    fn play(
        &self,
        seated: Seated<impl Recorded>,
        flags: &GameFlags,
        notes: &mut Vec<String>,
    ) -> Result<Body, Error> {
        let Some(which) = &flags.replay else { return self.sample(seated, &flags.run, notes) };
        let game = seated.only("--replay")?;
        let number = replay::number(game, which, &flags.run, |_| self.watch.go_on())?;
        replay::tell(game, number.map_err(Error::Invalid)?, &flags.run).map(Body::Replay)
    }

    fn sample(
        &self,
        seated: Seated<impl Game>,
        flags: &RunFlags,
        notes: &mut Vec<String>,
    ) -> Result<Body, Error> {
        let games: Vec<&dyn Game> = seated.games.iter().map(|game| game as &dyn Game).collect();
        let mut job = self.job(&games, flags)?;
        job.play_as_needed(|progress| self.watch.observe(progress))?;
        notes.extend(seated.skipped.iter().cloned());
        Ok(Body::Reports(job.reports().to_vec()))
    }

    fn columns(
        &self,
        seated: Seated<impl Recorded>,
        flags: &GameFlags,
    ) -> Result<Vec<(String, Column)>, Error> {
        if flags.replay.is_some() {
            return Err(no_games_with("--replay"));
        }
        let game = seated.only("--log")?;
        let names = game.log_header(true);
        let mut columns: Vec<Column> = names.iter().map(|name| Column::named(name)).collect();
        let keep = |rows: Vec<u8>| {
            Column::extend(&mut columns, &rows);
            ControlFlow::Continue(())
        };
        self.job(&[game], &flags.run)?.play_logged(
            game,
            &Log::with_facts(b'\n'),
            keep,
            |progress| self.watch.observe(progress),
        )?;
        Ok(names.into_iter().zip(columns).collect())
    }

    fn job<'a>(&self, games: &[&'a dyn Game], flags: &RunFlags) -> Result<Job<'a>, Error> {
        let job = plan::job(games, flags, None)?;
        let Some(numbers) = self.range.clone() else { return Ok(job) };
        Ok(job.range(numbers)?.serial(u64::MAX))
    }
}

fn no_games_with(flag: &str) -> Error {
    Error::Invalid(tr!("{flag} gives no games to list; leave it out", flag))
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Request").field(&self.command).finish()
    }
}
