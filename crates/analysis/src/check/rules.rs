//! The check of a log's games against the rules, and the faults that it finds.
//!
//! A log may omit forced moves, and only the whole log shows whether it does. So a game that is not
//! legal as written is judged under each *reading*, which is a set of omissions ([`Leniency`]). The
//! reading is chosen at the end.

use std::fmt::Display;

use simstats_core::{LazyText, Score, Seat, Seats, join, lazy_tr, list, set_of, sort_by_key, tr};

use crate::check::{DrawCounts, Draws, GameName, Kept, LogRow, Referee};

/// A broken rule, and where the log breaks it.
#[derive(Clone)]
pub struct Fault {
    /// The log's name, if several logs are checked.
    pub file: Option<String>,
    pub game: GameName,
    pub line: u64,
    /// The kind of fault, as the CSV names it.
    pub test: &'static str,
    /// The log's value and the one that the rules give, for the CSV. Either may be empty.
    pub observed: String,
    pub expected: String,
    pub sentence: LazyText,
    /// For a wrong result, the kinds of game that it occurred in, such as "blocked games". Else
    /// empty.
    pub setting: Setting,
}

/// The kinds of game that a result occurred in, from broad to narrow: "blocked games", then "tied
/// blocks".
pub(crate) type Setting = &'static [&'static str];

impl Fault {
    /// Whether the only fault is that the moves end too early.
    pub fn stops_short(&self) -> bool {
        self.test == "unfinished"
    }

    /// The fault's place in the logs, such as "game 7 (line 9)".
    pub fn location(&self) -> String {
        let Fault { game, line, .. } = self;
        match &self.file {
            None if game.is_empty() => tr!("line {line}"),
            None => tr!("game {game} (line {line})"),
            Some(file) if game.is_empty() => tr!("{file}, line {line}"),
            Some(file) => tr!("game {game} ({file}, line {line})"),
        }
    }

    /// Adds the value that the log has, and the one that the rules give.
    fn between(mut self: Box<Self>, observed: impl ToString, expected: impl ToString) -> Box<Self> {
        (self.observed, self.expected) = (observed.to_string(), expected.to_string());
        self
    }
}

/// A value, or the first rule that was broken on the way to it.
pub(crate) type CheckResult<T = ()> = Result<T, Box<Fault>>;

/// The checks, common to both games, of what a row states against what the rules give.
impl<M> LogRow<M> {
    pub fn fault(&self, test: &'static str, sentence: LazyText) -> Box<Fault> {
        let LogRow { game, line, .. } = *self;
        let (file, observed, expected, setting) = Default::default();
        Box::new(Fault { file, game, line, test, observed, expected, sentence, setting })
    }

    /// The error for move `number`, which `seat` could not make. `written` is the move's text for
    /// the CSV.
    pub fn illegal_move(
        &self,
        number: usize,
        seat: Option<Seat>,
        written: String,
        action: impl Display + Send + Sync + 'static,
        cause: impl Display + Send + Sync + 'static,
    ) -> Box<Fault> {
        let sentence = match seat {
            Some(seat) => lazy_tr!("At move {number}, seat {seat} cannot {action}: {cause}."),
            None => lazy_tr!("At move {number}, nobody can {action}: {cause}."),
        };
        self.fault("illegal_move", sentence).between(written, "")
    }

    pub fn unfinished(&self, seat: Seat) -> Box<Fault> {
        let sentence = lazy_tr!("The moves stop before the end, with seat {seat} to play.");
        self.fault("unfinished", sentence)
    }

    pub fn after_the_match(&self) -> Box<Fault> {
        self.fault("after_the_match", lazy_tr!("The match goes on after a side has won it."))
    }

    /// The seat that the row says moved first, if a game of so many `players` has that seat.
    pub fn named_opener(&self, players: usize) -> Option<Seat> {
        Seat::new(self.opener? as usize).filter(|seat| seat.number() <= players)
    }

    pub fn check_opener(&self, possible: Seats) -> CheckResult {
        let is_possible = possible.iter().any(|seat| self.opener == Some(seat.number() as u32));
        let Some(claimed) = self.opener.filter(|_| !is_possible) else { return Ok(()) };
        let (column, right) = ("opener", LazyText::new(move || list(possible.iter(), "or")));
        let sentence = lazy_tr!("The log's {column} is {claimed}, but the rules give {right}.");
        Err(self.fault(column, sentence).between(claimed, join(possible.iter(), " ")))
    }

    pub fn check_end(&self, ending: &'static str, winners: Seats, setting: Setting) -> CheckResult {
        let result = self.compare("ending", self.ending, ending).and(self.check_winners(winners));
        result.map_err(|fault| Box::new(Fault { setting, ..*fault }))
    }

    fn check_winners(&self, winners: Seats) -> CheckResult {
        let claimed = self.winners.unwrap_or(winners);
        let is_one_of_them = claimed.count() == 1 && claimed.0 & winners.0 != 0;
        if claimed == winners || (self.may_name_one_winner && is_one_of_them) {
            return Ok(());
        }
        let told = |it: Seats| if it.count() == 0 { tr!("none") } else { list(it.iter(), "and") };
        let [observed, expected] = [claimed, winners].map(|seats| join(seats.iter(), "+"));
        let [claimed, right] = [claimed, winners].map(|seats| LazyText::new(move || told(seats)));
        let sentence = lazy_tr!("The log's winners are {claimed}, but the rules give {right}.");
        Err(self.fault("winners", sentence).between(observed, expected))
    }

    pub fn check_score(&self, hand_number: u64, points: u32, score: Score) -> CheckResult {
        self.compare("hand_number", self.hand_number, hand_number as u32)?;
        self.compare("points", self.points, points)?;
        self.compare("score_1", self.scores[0], score[0])?;
        self.compare("score_2", self.scores[1], score[1])
    }

    /// Checks a column's `claimed` value, if the row has one, against the `right` one.
    fn compare<T>(&self, column: &'static str, claimed: Option<T>, right: T) -> CheckResult
    where
        T: Copy + PartialEq + Display + Send + Sync + 'static,
    {
        let Some(claimed) = claimed.filter(|claimed| *claimed != right) else { return Ok(()) };
        let sentence = lazy_tr!("The log's {column} is {claimed}, but the rules give {right}.");
        Err(self.fault(column, sentence).between(claimed, right))
    }
}

/// What a log's moves may omit, as bits: forced passes, forced draws, and which end a tile went on.
/// Each such set is called a *reading* of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leniency(usize);

impl Leniency {
    pub const NONE: Leniency = Leniency(0);
    pub const FORCED_PASSES: Leniency = Leniency(1);
    pub const FORCED_DRAWS: Leniency = Leniency(2);
    /// The omission of which end a tile went on.
    pub const ENDS: Leniency = Leniency(4);
    pub const ALL: Leniency = Leniency(7);

    pub fn has(self, other: Leniency) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Leniency) -> Leniency {
        Leniency(self.0 & !other.0)
    }

    /// Every subset of these omissions, starting with the empty one.
    fn subsets(self) -> impl Iterator<Item = Leniency> {
        (0..=self.0).map(Leniency).filter(move |&subset| self.has(subset))
    }

    /// A note to the user for each kind of omission that `was_needed` to make the log's games
    /// legal.
    fn notes(was_needed: impl Fn(Leniency) -> bool) -> Vec<String> {
        let notes = [
            tr!("Note: the log writes no pass, so a seat with no move is taken to have passed."),
            tr!("Note: the log writes no draw, so a seat with no move is taken to have drawn."),
            tr!(
                "Note: the log does not put a tile's matching half first, so a game passes if some choice of ends is legal."
            ),
        ];
        let singles = [Leniency::FORCED_PASSES, Leniency::FORCED_DRAWS, Leniency::ENDS].into_iter();
        singles.zip(notes).filter(|&(one, _)| was_needed(one)).map(|(_, note)| note).collect()
    }
}

const MAX_FAULTS_KEPT: usize = 1_000;
/// The number of legal games, and of rule-breaking ones, kept for trying other house rules on.
const SAMPLE: usize = 100;
/// The number of rows that are read before inferring the score that the log's matches start from.
const FIRST_ROWS: usize = 500;

/// The rows of a single game, or of the hands of a match.
#[derive(Clone, Default)]
pub(super) struct LoggedGame<M> {
    pub rows: Vec<LogRow<M>>,
    pub file: Option<String>,
    /// Whether the rows may end before a side has won the match.
    pub may_stop: bool,
    /// Whether this game replays the previous one's deals with the sides swapped, so that its drawn
    /// tiles are already counted.
    pub is_replayed: bool,
    /// The first impossible deal among the rows, such as one with a tile dealt twice.
    pub bad_deal: Option<Box<Fault>>,
}

/// The broken rules that were found under one assumption about what the log omits.
#[derive(Clone, Default)]
pub(super) struct Faults {
    pub count: u64,
    /// The first faults, up to [`MAX_FAULTS_KEPT`].
    pub found: Vec<Fault>,
    /// The number of faults in the moves, as opposed to the deal or the result.
    illegal: u64,
    /// The broadest [`Fault::setting`] among the faults.
    pub setting: Setting,
}

/// The broken rules and the drawn tiles of some games, under one assumption about what the log
/// omits, with a sample of the games that passed and of those that failed.
#[derive(Default)]
struct Outcomes<M> {
    faults: Faults,
    passed: Vec<LoggedGame<M>>,
    failed: Vec<LoggedGame<M>>,
    draws: DrawCounts,
}

/// Checks a log's games against the rules, under each assumption about what the log omits (such as
/// forced passes) that is still possible.
pub(super) struct RuleCheck<R: Referee> {
    pub referee: R,
    /// The first games, held back until the matches' starting score is chosen.
    waiting: Option<Vec<LoggedGame<R::Moves>>>,
    /// The score that the matches start from, if it is not the usual one.
    pub start: Option<Score>,
    /// The number of games that have moves.
    pub games: u64,
    /// What the log may still be omitting. One written pass, for example, rules out omitted passes.
    allowed: Leniency,
    /// The games that are legal as written, whatever the log may omit.
    legal: Outcomes<R::Moves>,
    /// The results of the other games under each set of omissions, indexed by its [`Leniency`]
    /// bits.
    by_reading: [Outcomes<R::Moves>; Leniency::ALL.0 + 1],
}

/// The result of checking the rules, under the set of omissions that fits the whole log.
pub(super) struct RuleFindings {
    pub faults: Faults,
    pub draws: DrawCounts,
    pub leniency: Leniency,
    pub notes: Vec<String>,
    /// The house rules under which the log would pass, such as `target 100`.
    pub other_rules: Option<Vec<String>>,
}

impl<R: Referee> RuleCheck<R> {
    pub fn new(referee: R) -> RuleCheck<R> {
        let (waiting, allowed) = (Some(Vec::new()), Leniency::ALL);
        let (legal, by_reading) = Default::default();
        RuleCheck { referee, waiting, start: None, games: 0, allowed, legal, by_reading }
    }

    pub fn add(&mut self, game: &LoggedGame<R::Moves>) {
        for moves in game.rows.iter().flat_map(|row| &row.moves) {
            self.allowed = self.referee.narrow(self.allowed, moves);
        }
        let Some(waiting) = &mut self.waiting else { return self.check_game(game) };
        waiting.push(game.clone());
        if waiting.iter().map(|game| game.rows.len()).sum::<usize>() >= FIRST_ROWS {
            self.choose_start();
        }
    }

    /// Decides what the log omits, and returns the findings under that assumption. Tiles are read
    /// with their matching half first, unless that makes more than a tenth of the games illegal.
    pub fn finish(&mut self) -> RuleFindings {
        self.choose_start();
        let illegal = |leniency: Leniency| self.by_reading[leniency.0].faults.illegal;
        let as_written = self.allowed.without(Leniency::ENDS);
        let keeps_the_convention = 10 * illegal(as_written) <= self.games;
        let leniency = if keeps_the_convention { as_written } else { self.allowed };
        let was_needed = |one: Leniency| illegal(leniency.without(one)) > illegal(leniency);
        let outcomes = &self.by_reading[leniency.0];
        let mut draws = self.legal.draws.clone();
        outcomes.draws.iter().for_each(|(&draw, times)| *draws.entry(draw).or_default() += times);
        let (faults, notes) = (outcomes.faults.clone(), Leniency::notes(was_needed));
        let other_rules = self.other_rules(leniency);
        RuleFindings { faults, draws, leniency, notes, other_rules }
    }

    /// Chooses the score that all matches start from, and checks the games that waited for it. The
    /// score that fits the most of them wins, so that a fault in one is not held against the
    /// others.
    fn choose_start(&mut self) {
        let Some(games) = self.waiting.take() else { return };
        let misfits = |referee: &R| {
            let sound = games.iter().filter(|game| game.bad_deal.is_none() && game.has_moves());
            let faults = sound.filter_map(|game| game.judged(referee, self.allowed).err());
            let tests = Vec::from_iter(faults.map(|fault| fault.test));
            // A wrong winner or ending is wrong from any score.
            (tests.len(), tests.iter().filter(|&&it| it != "winners" && it != "ending").count())
        };
        let starts = set_of(games.iter().flat_map(|it| it.rows[0].scores_before()));
        let table = |start| Some((start, self.referee.starting_from(start)?));
        let best = starts.into_iter().filter_map(table).min_by_key(|(_, table)| misfits(table));
        if let Some((start, referee)) = best.filter(|it| misfits(&it.1) < misfits(&self.referee)) {
            self.start = Some(start);
            self.referee = referee;
        }
        games.iter().for_each(|game| self.check_game(game));
    }

    /// Checks `game` as written and, if that fails, under each set of omissions still possible.
    fn check_game(&mut self, game: &LoggedGame<R::Moves>) {
        self.games += u64::from(game.has_moves());
        if let Some(fault) = &game.bad_deal {
            return self.by_reading.iter_mut().for_each(|it| it.faults.add(game, fault));
        }
        if !game.has_moves() && game.rows[0].opener.is_none() {
            return;
        }
        if let Ok(draws) = game.judged(&self.referee, Leniency::NONE) {
            return self.legal.add(game, Ok(draws));
        }
        for leniency in self.allowed.subsets() {
            self.by_reading[leniency.0].add(game, game.judged(&self.referee, leniency));
        }
    }

    /// The fewest changes of house rules under which the passed games still pass, and so do all the
    /// failed ones or, failing that, nine in ten of them.
    fn other_rules(&self, leniency: Leniency) -> Option<Vec<String>> {
        let Outcomes { passed, failed, .. } = &self.by_reading[leniency.0];
        let mut tables = if failed.is_empty() { Vec::new() } else { self.referee.alternatives() };
        sort_by_key(&mut tables, |(fields, _)| fields.len());
        let explains = |referee: &R, excused: usize| {
            let fails = |game: &&LoggedGame<R::Moves>| {
                let can_judge = game.rows.iter().all(|row| referee.missing_data(row).is_none());
                !can_judge || game.judged(referee, leniency).is_err()
            };
            failed.iter().filter(fails).nth(excused).is_none()
                && !self.legal.passed.iter().chain(passed).any(|game| fails(&game))
        };
        let fewest = |excused| tables.iter().find(|(_, referee)| explains(referee, excused));
        let (fields, _) = fewest(0).or_else(|| fewest(failed.len() / 10))?;
        (!fields.is_empty()).then(|| fields.clone())
    }
}

impl<M> LoggedGame<M> {
    pub fn has_moves(&self) -> bool {
        self.rows[0].moves.is_some()
    }

    /// The game's drawn tiles if it is legal under `leniency`, or else the first rule that it
    /// breaks.
    fn judged(&self, referee: &impl Referee<Moves = M>, leniency: Leniency) -> CheckResult<Draws> {
        let mut draws = Vec::new();
        if !self.has_moves() {
            let row = &self.rows[0];
            return row.check_opener(referee.possible_openers(row)).map(|()| draws);
        }
        let is_over = referee.judge(&self.rows, leniency, Kept::Draws(&mut draws))?;
        let is_cut_short = !is_over && !self.may_stop;
        let Some(last) = self.rows.last().filter(|_| is_cut_short) else { return Ok(draws) };
        Err(last.fault("unfinished", lazy_tr!("The match stops before a side has won it.")))
    }
}

impl<M: Clone> Outcomes<M> {
    fn add(&mut self, game: &LoggedGame<M>, result: CheckResult<Draws>) {
        let sample = if result.is_ok() { &mut self.passed } else { &mut self.failed };
        if sample.len() < SAMPLE {
            sample.push(game.clone());
        }
        match result {
            Ok(_) if game.is_replayed => {}
            Ok(draws) => draws.iter().for_each(|&draw| *self.draws.entry(draw).or_default() += 1),
            Err(fault) => self.faults.add(game, &fault),
        }
    }
}

impl Faults {
    fn add<M>(&mut self, game: &LoggedGame<M>, fault: &Fault) {
        if self.count == 0 || fault.setting.len() < self.setting.len() {
            self.setting = fault.setting;
        }
        self.count += 1;
        self.illegal += u64::from(fault.test == "illegal_move" || fault.stops_short());
        if self.found.len() < MAX_FAULTS_KEPT {
            self.found.push(Fault { file: game.file.clone(), ..fault.clone() });
        }
    }
}
