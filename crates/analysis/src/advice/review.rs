//! `review`: each choice of a game, judged by the advice that its seat could have had then.
//!
//! The [`Reviewer`] compares each choice in a transcript with the best legal action. A [`Review`]
//! then lists one game move by move, or summarises many by seat or by strategy.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Confidence, Document, Evaluation, Method, Moments, Noun, ObservedGame,
    Result, SearchBudget, Seat, TextTable, capitalised, fixed, grouped, percent, seed_text, set_of,
    sort_by, tr, translated,
};

use crate::advice::{ActionName, Analyst, Move, Observer, Transcript, from_opener};
use crate::check::Origin;

/// The least loss that makes a move a mistake, as a share of the gap between winning and losing.
const MISTAKE: f64 = 0.02;
/// The least loss that makes a move a blunder, as a share of the gap between winning and losing.
const BLUNDER: f64 = 0.15;

/// The quality of a choice, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Grade {
    Best,
    Fine,
    Mistake,
    Blunder,
}

/// A move that was played, compared with the best legal action by their chances of winning.
struct Judgement {
    best: ActionName,
    played_value: f64,
    best_value: f64,
    verdict: Grade,
    /// The number of decimals to show in a percentage.
    decimals: usize,
}

/// A move of a review. It has no judgement if it was forced, or if its seat is not judged.
struct ReviewedMove {
    number: usize,
    seat: Seat,
    played: ActionName,
    judgement: Option<Judgement>,
}

/// A reviewed game, or a reviewed hand of a match.
pub struct ReviewedHand {
    pub origin: Origin,
    /// The seats that are judged. In a move-by-move review, each has its chance of winning just
    /// after the deal.
    seats: Vec<(Seat, Option<f64>)>,
    deal: Block,
    /// Every move in a move-by-move review, and otherwise only the judged ones.
    moves: Vec<ReviewedMove>,
    result: Option<String>,
}

/// Grades the moves of games, with the search settings that all of those games share.
pub struct Reviewer<'a, A: Analyst> {
    pub players: &'a [A::Player],
    pub budget: SearchBudget<'a>,
    /// Whether the hands will be listed move by move, and not only summarised.
    pub is_detailed: bool,
    /// The last hand's search, kept so that a truco hand that it solved can be reused.
    pub analyst: Option<A>,
}

type ActionOf<A> = <<A as Analyst>::Observed as ObservedGame>::Action;

impl<A: Analyst> Reviewer<'_, A> {
    /// Grades the choices of the seats that observe `transcript`. The result is labelled game 1; a
    /// caller with a log relabels it.
    pub fn review(&mut self, transcript: Transcript<A::Observed>) -> Result<ReviewedHand> {
        let mut positions = transcript.positions();
        let deal = Observer::deal(&positions[0]);
        let mut seats = Vec::from_iter(positions[0].iter().map(|seen| (seen.seat(), None)));
        let result = transcript.result.clone().or_else(|| transcript.observed.result());
        positions.pop_if(|_| result.is_some());
        let dealt = positions.iter().find(|seen| !seen[0].awaits_forced_opening());
        let dealt = dealt.filter(|seen| self.is_detailed && !seen[0].is_blind());
        let mut dealt = Vec::from_iter(dealt.into_iter().flatten().map(ObservedGame::renumbered));

        let (mut moves, mut choices) = (Vec::new(), Vec::new());
        for (Move { number, seat, action }, seen) in transcript.moves().zip(&positions) {
            let seen = seen.iter().find(|seen| seen.seat() == seat).unwrap_or(&seen[0]);
            let seen = seen.clone().offering(action);
            let is_choice = seen.is_own_turn() && seen.actions().len() > 1;
            choices.extend(is_choice.then(|| (moves.len(), seen.renumbered(), action)));
            if is_choice || self.is_detailed {
                let played = seen.named(action);
                moves.push(ReviewedMove { number, seat, played, judgement: None });
            }
        }

        if let Some(first) = dealt.first().or(choices.first().map(|(_, seen, _)| seen)) {
            let budget @ SearchBudget { pool, .. } = &self.budget;
            let players = from_opener(self.players, transcript.opener().unwrap_or(Seat::FIRST));
            let analyst = A::new(first, &players, self.analyst.take(), pool)?;
            let judged =
                pool.map(&mut choices, |(_, seen, action)| self.judge(&analyst, seen, *action));
            for ((index, ..), judgement) in choices.iter().zip(judged) {
                moves[*index].judgement = Some(judgement?);
            }
            let values = pool.map(&mut dealt, |seen| analyst.value(seen, budget));
            for ((_, at_the_deal), value) in seats.iter_mut().zip(values) {
                *at_the_deal = Some(value?);
            }
            self.analyst = Some(analyst);
        }
        let origin = Origin { game: "1".into(), number: None, strategies: Vec::new() };
        Ok(ReviewedHand { origin, seats, deal, moves, result })
    }

    /// Compares `action` with the best legal action in the position `seen`.
    fn judge(&self, analyst: &A, seen: &A::Observed, action: ActionOf<A>) -> Result<Judgement> {
        let actions = seen.actions();
        let judged = |appraisal: &Evaluation| {
            let Evaluation { options, at_stake, .. } = appraisal;
            let played = options.iter().find(|option| actions[option.index] == action);
            let played = played.expect("every legal action is appraised");
            let best = if played.value >= options[0].value { played } else { &options[0] };
            let verdict = match best.value - played.value {
                _ if best.index == played.index => Grade::Best,
                _ if played.is_as_good || played.known.is_sometimes_perfect() => Grade::Fine,
                loss if loss < MISTAKE * at_stake => Grade::Fine,
                loss if loss < BLUNDER * at_stake => Grade::Mistake,
                _ => Grade::Blunder,
            };
            let (played_value, best_value) = (played.value, best.value);
            let best = seen.named(actions[best.index]);
            Judgement { best, played_value, best_value, verdict, decimals: appraisal.decimals() }
        };
        let appraisal = analyst.appraise(seen, &self.budget)?;
        let first = judged(&appraisal);
        if first.verdict == Grade::Best || appraisal.method != Method::Perfect {
            return Ok(first);
        }
        let second = judged(&analyst.second_opinion(seen, &self.budget)?);
        // A move is an error only if it is one against both perfect play and the `sharp` strategy.
        // The smaller loss in the chance of winning counts.
        let verdict = first.verdict.min(second.verdict).max(Grade::Fine);
        Ok(Judgement { verdict, ..if second.loss() < first.loss() { second } else { first } })
    }
}

impl Judgement {
    fn loss(&self) -> f64 {
        self.best_value - self.played_value
    }

    /// The cells of the move's row: its chance of winning, how far that is below the best move's,
    /// and its grade in words.
    fn cells(&self) -> [String; 3] {
        let best = &self.best.label;
        let remark = match self.verdict {
            Grade::Best => translated("best").into(),
            Grade::Fine => translated("fine").into(),
            Grade::Mistake => tr!("mistake; better: {best}"),
            Grade::Blunder => tr!("blunder; better: {best}"),
        };
        let loss = (self.verdict != Grade::Best).then(|| fixed(100.0 * self.loss(), 1));
        [percent(self.played_value, self.decimals), loss.unwrap_or_default(), remark]
    }
}

impl ReviewedHand {
    /// The review as JSON for the web page, which judges one seat.
    pub fn json(&self) -> Value {
        let judged = |judgement: &Judgement| {
            let [chance, loss, _] = judgement.cells();
            let verdict = judgement.verdict.to_string();
            json!({"verdict": verdict, "chance": chance, "loss": loss, "best": judgement.best.label})
        };
        let moves = self.moves.iter().map(|ReviewedMove { seat, played, judgement, .. }| {
            let judgement = judgement.as_ref().map(judged);
            json!({"seat": seat.number(), "label": played.label, "judgement": judgement})
        });
        let loss: f64 = self.choices().map(|choice| choice.judgement.loss()).sum();
        json!({
            "at_the_deal": self.seats[0].1.map(|value| percent(value, 0)),
            "loss": fixed(100.0 * loss.abs(), 1),
            "moves": Value::from_iter(moves),
        })
    }

    /// Replaces each move's CSV name with `word(name)`, for example to use English suit letters.
    pub fn respell(&mut self, word: impl Fn(&str) -> String) {
        for ReviewedMove { played, judgement, .. } in &mut self.moves {
            let best = judgement.as_mut().map(|judgement| &mut judgement.best);
            best.into_iter().chain([played]).for_each(|named| named.name = word(&named.name));
        }
    }

    fn choices(&self) -> impl Iterator<Item = Choice<'_>> {
        self.moves.iter().filter_map(move |made| {
            Some(Choice { hand: self, made, judgement: made.judgement.as_ref()? })
        })
    }

    fn strategy(&self, seat: Seat) -> Option<&str> {
        self.origin.strategies.iter().cycle().nth(seat.index()).map(String::as_str)
    }
}

/// A move that was judged, with the hand that it belongs to.
struct Choice<'a> {
    hand: &'a ReviewedHand,
    made: &'a ReviewedMove,
    judgement: &'a Judgement,
}

/// A column of the CSV: its name, and the function that gives its cell for a judged move.
type ReviewColumn = (&'static str, fn(&Choice) -> Cell);

const COLUMNS: [ReviewColumn; 11] = [
    ("game_number", |it| number_or_text(&it.hand.origin.game)),
    ("hand_number", |it| it.hand.origin.number.map(u64::from).map_or(Cell::Empty, Cell::Whole)),
    ("move_number", |it| Cell::Whole(it.made.number as u64)),
    ("seat", |it| Cell::Whole(it.made.seat.number() as u64)),
    ("played", |it| Cell::text(&it.made.played.name)),
    ("best", |it| Cell::text(&it.judgement.best.name)),
    ("played_value", |it| Cell::fraction(it.judgement.played_value)),
    ("best_value", |it| Cell::fraction(it.judgement.best_value)),
    ("loss", |it| Cell::fraction(it.judgement.loss())),
    ("verdict", |it| Cell::text(it.judgement.verdict.to_string())),
    ("strategy", |it| Cell::text(it.hand.strategy(it.made.seat).unwrap_or(""))),
];

/// The cell for a game's name: a number if the log wrote it as one, and else text.
fn number_or_text(name: &str) -> Cell {
    let number = name.parse::<u64>().ok().filter(|number| number.to_string() == name);
    number.map_or_else(|| Cell::text(name), Cell::Whole)
}

/// The answer of `review`, in either game.
pub struct Review {
    pub title: String,
    pub seed: u64,
    /// The game's word for the play of one deal: "game" or "hand".
    pub unit: Noun,
    pub is_match: bool,
    /// Whether all the hands belong to one game or match, and so are listed move by move.
    pub is_detailed: bool,
    pub hands: Vec<ReviewedHand>,
    /// The number of the log's hands that were not reached, if the review was stopped.
    pub unreviewed: usize,
}

impl Review {
    pub fn records(&self) -> Records {
        let row = |choice: Choice| Vec::from(COLUMNS.map(|(_, cell)| cell(&choice)));
        let rows = self.hands.iter().flat_map(ReviewedHand::choices).map(row);
        Records::new(&COLUMNS.map(|(name, _)| name), rows.collect())
    }

    /// The warning that the review was stopped before the end of the log, if it was.
    pub fn shortfall(&self) -> Option<String> {
        let done = grouped(self.hands.len() as u64);
        let all = self.unit.counted((self.hands.len() + self.unreviewed) as u64);
        (self.unreviewed > 0).then(|| tr!("PARTIAL: only {done} of the log's {all}"))
    }

    pub fn document(&self) -> Document {
        let mut document = Document::titled(self.title.clone());
        let seed = seed_text(self.seed);
        document.say(if self.is_match {
            tr!("Seed {seed}; chances are of winning the match, given what the seat knew")
        } else if self.unit == Noun::HAND {
            tr!("Seed {seed}; chances are of winning the hand, given what the seat knew")
        } else {
            tr!("Seed {seed}; chances are of winning the game, given what the seat knew")
        });
        document.extend(self.shortfall().map(Block::Sentence));
        if !self.is_detailed {
            document.paragraph([Block::Table(averages(&self.hands, self.unit))]);
            let note = tr!("A loss is the chance that a choice gave away, in percentage points.");
            document.paragraph([Block::Note(note)]);
            document.extend(worst_moves(&self.hands));
            return document;
        }
        let is_long = self.hands.len() > 1;
        for hand in &self.hands {
            if let Some(number) = hand.origin.number.filter(|_| is_long) {
                document.push(Block::Heading(tr!("--- Hand {number} ---")));
            }
            document.paragraph([hand.deal.clone()]);
            document.paragraph((!hand.moves.is_empty()).then(|| Block::Table(moves(hand))));
            document.paragraph(hand.result.clone().map(Block::Sentence));
            document.paragraph([Block::Table(totals(std::slice::from_ref(hand)))]);
        }
        if is_long {
            document.push(Block::Heading(tr!("--- The whole match ---")));
            document.paragraph([Block::Table(totals(&self.hands))]);
        }
        document.paragraph([Block::Note(tr!("The chance at the deal is luck. The loss is what the choices gave away, in percentage points."))]);
        document
    }
}

fn moves(hand: &ReviewedHand) -> TextTable {
    let titles = [String::new(), String::new(), tr!("Chance"), tr!("Loss"), String::new()];
    let aligns = [Align::Ordinal, Align::Left, Align::Right, Align::Right, Align::Left];
    let mut table = TextTable::new(titles.into_iter().zip(aligns));
    for ReviewedMove { number, seat, played, judgement } in &hand.moves {
        let number = if *number == 0 { String::new() } else { format!("{number}.") };
        let told = tr!("Seat {seat}: {played}", played = played.label);
        let judged = judgement.as_ref().map_or_else(Default::default, Judgement::cells);
        table.row([number, told].into_iter().chain(judged));
    }
    table
}

/// The number of worst moves that a summary lists.
const WORST_SHOWN: usize = 5;

/// One player's errors, and the chance of winning that they gave up. If the player has several
/// seats in a game or a hand, those count together.
#[derive(Default)]
struct Losses<'a> {
    choices: u64,
    mistakes: u64,
    blunders: u64,
    /// The chance of winning given up in each game, grouped by deal, since a comparison of two
    /// strategies plays each deal twice. The key is such a log's game and hand number, or else the
    /// hand's index in the log.
    deals: BTreeMap<(&'a str, usize), Vec<f64>>,
}

impl<'a> Losses<'a> {
    /// Adds the choices made in `hand` by the seats that pass `is_own`. `place` is its index in the
    /// log.
    fn add(&mut self, place: usize, hand: &'a ReviewedHand, is_own: &dyn Fn(Seat) -> bool) {
        let mut loss = 0.0;
        for Choice { judgement, .. } in hand.choices().filter(|choice| is_own(choice.made.seat)) {
            self.choices += 1;
            self.mistakes += u64::from(judgement.verdict == Grade::Mistake);
            self.blunders += u64::from(judgement.verdict == Grade::Blunder);
            loss += judgement.loss();
        }
        let Origin { game, number, strategies } = &hand.origin;
        let compared = (game.as_str(), number.unwrap_or(0) as usize);
        let deal = if strategies.is_empty() { ("", place) } else { compared };
        self.deals.entry(deal).or_default().push(loss);
    }

    fn counts(&self) -> [String; 3] {
        [self.choices, self.mistakes, self.blunders].map(grouped)
    }

    /// The chance of winning given up in each game.
    fn games(&self) -> impl Iterator<Item = f64> {
        self.deals.values().flatten().copied()
    }

    /// The mean chance of winning given up per game, and its 95% interval, as text. The interval
    /// allows for blunders too rare to have been seen yet.
    fn average(&self) -> [String; 2] {
        let in_blunders =
            |games: &Vec<f64>| games.iter().sum::<f64>() / games.len() as f64 / BLUNDER;
        let deals = Moments::of_values(&Vec::from_iter(self.deals.values().map(in_blunders)));
        let points = |blunders: f64| fixed(100.0 * (BLUNDER * blunders).min(1.0), 1);
        let range = |(low, high)| tr!("{low} to {high}", low = points(low), high = points(high));
        [points(deals.mean()), Confidence::default().mean(deals).map(range).unwrap_or_default()]
    }
}

fn count_titles() -> [String; 3] {
    [tr!("Choices"), tr!("Mistakes"), tr!("Blunders")]
}

/// A text table of each seat's errors, and the chance of winning that it gave up, in one game or
/// match. Every hand must judge the same seats.
fn totals(hands: &[ReviewedHand]) -> TextTable {
    let has_luck = hands.len() == 1 && hands[0].seats.iter().all(|(_, value)| value.is_some());
    let luck = has_luck.then(|| tr!("At the deal"));
    let titles = luck.into_iter().chain(count_titles()).chain([tr!("Loss")]);
    let mut table = figures(titles);
    for &(seat, at_the_deal) in &hands[0].seats {
        let mut losses = Losses::default();
        (0..).zip(hands).for_each(|(place, hand)| losses.add(place, hand, &|mover| mover == seat));
        let luck = at_the_deal.filter(|_| has_luck).map(|value| percent(value, 0));
        let loss = fixed(100.0 * losses.games().fold(0.0, |sum, loss| sum + loss), 1);
        let cells = [tr!("Seat {seat}")].into_iter().chain(luck).chain(losses.counts());
        table.row(cells.chain([loss]));
    }
    table
}

/// A text table of the mean chance of winning given up per game: by strategy if the log names them,
/// and else by seat.
fn averages(hands: &[ReviewedHand], unit: Noun) -> TextTable {
    let mut players = BTreeMap::<String, Losses>::new();
    for (place, hand) in hands.iter().enumerate() {
        let name = |seat| hand.strategy(seat).map_or_else(|| tr!("Seat {seat}"), String::from);
        for own in set_of(hand.seats.iter().map(|&(seat, _)| name(seat))) {
            players.entry(own.clone()).or_default().add(place, hand, &|seat| name(seat) == own);
        }
    }
    let loss = [tr!("Loss per {unit}", unit = unit.one()), tr!("95% interval")];
    let titles = [capitalised(unit.many())].into_iter().chain(count_titles()).chain(loss);
    let mut table = figures(titles);
    for (name, losses) in players {
        let games = grouped(losses.games().count() as u64);
        table.row([name, games].into_iter().chain(losses.counts()).chain(losses.average()));
    }
    table
}

fn worst_moves(hands: &[ReviewedHand]) -> Vec<Block> {
    let mut errors = Vec::from_iter(hands.iter().flat_map(ReviewedHand::choices));
    errors.retain(|choice| choice.judgement.verdict >= Grade::Mistake);
    sort_by(&mut errors, |a, b| b.judgement.loss().total_cmp(&a.judgement.loss()));
    let mut blocks = Vec::from_iter(errors.first().map(|_| Block::Heading(tr!("The worst moves"))));
    for Choice { hand, made, judgement } in errors.iter().take(WORST_SHOWN) {
        let (game, number, seat) = (&hand.origin.game, made.number, made.seat);
        let place = match hand.origin.number {
            Some(hand) => tr!("Match {game}, hand {hand}, move {number}"),
            None => tr!("Game {game}, move {number}"),
        };
        let strategy = hand.strategy(seat).map_or(String::new(), |name| format!(" ({name})"));
        let (played, best) = (&made.played.label, &judgement.best.label);
        blocks.push(Block::Item(tr!(
            "{place}: seat {seat}{strategy} chose to {played}, and lost {loss}. Better: {best}.",
            loss = fixed(100.0 * judgement.loss(), 1)
        )));
    }
    blocks
}

/// An empty table with an untitled column of labels, then a column of numbers for each of `titles`.
fn figures(titles: impl Iterator<Item = String>) -> TextTable {
    let titles = titles.map(|title| (title, Align::Right));
    TextTable::new([(String::new(), Align::Left)].into_iter().chain(titles))
}
