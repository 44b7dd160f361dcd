//! The parts of advice and reviews that both games share. docs/advice.md has the method.
//!
//! A `transcript` holds a game so far. An [`Analyst`] ranks the legal actions (the *options*) of
//! its last position, and [`Advice`] presents the ranking as text, CSV or JSON, with its `reasons`.
//! A [`review`] ranks them at every choice, and the web page's [`live`] game does both as play goes
//! on.

pub mod domino;
pub mod live;
mod reasons;
pub mod review;
mod transcript;
pub mod truco;

use std::str::FromStr;

pub use live::*;
pub use review::*;
use serde_json::{Map, Value, json};
use simstats_core::report::csv::rounded;
use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Document, Error, Evaluation, Incident, MAX_PLAYERS, Method, Noun, Pool,
    RankedOption, Result, Score, SearchBudget, Seat, TextTable, around_table, document, fixed,
    join, list, percent, seed_text, strategy_name, tr,
};
pub use transcript::*;

/// The frequency that two actions must each exceed for the advice to say that perfect play varies
/// its choice.
const MIXED_FREQUENCY: f64 = 0.1;

/// The answer of `advise`, in either game.
pub struct Advice {
    /// The game, its players and its rules, in words.
    pub title: String,
    pub appraisal: Evaluation,
    /// The name of each legal action, by [`RankedOption::index`].
    pub names: Vec<ActionName>,
    pub seed: u64,
    /// The strategies that played the rest of each sampled deal.
    pub strategies: Vec<String>,
    /// The score of a match, with the advised player's side first.
    pub score: Option<Score>,
    /// The position as it was parsed, so that the user can spot a typing mistake.
    pub position: Vec<Block>,
    /// The heading of the column of winning chances: "Wins the game" or "Wins the hand".
    pub wins: String,
    /// Sentences on why the best action beats the next.
    pub reasons: Vec<String>,
    /// Notes on the limits of this advice.
    pub remarks: Vec<String>,
    /// A text table of who is likely to hold the unseen tiles or cards.
    pub unseen: Block,
    pub players: usize,
    /// The JSON key for the pieces that were not dealt: `dorme` or `deck`.
    pub pack: &'static str,
    /// Turns the index of a tile or card into its text for JSON, such as `6x5`.
    pub spelled: fn(u8) -> String,
}

/// An action's two names: one for programs and one for people.
pub struct ActionName {
    /// The spelling in CSV and JSON: `3x5`.
    pub name: String,
    /// The wording for people: "lay 5/3 on the 3".
    pub label: String,
}

impl Advice {
    pub fn document(&self) -> Document {
        let Advice { title, position, reasons, remarks, unseen, .. } = self;
        let mut document = Document::titled(title.clone());
        if let Some([own, other]) = self.score {
            document.say(tr!("The score is {own} to {other}, your side first"));
        }
        document.say(self.method());
        document.paragraph(position.clone());
        document.paragraph([Block::Table(self.table())]);
        document.paragraph(self.recommendation().into_iter().map(Block::Sentence));
        document.extend(reasons.iter().cloned().map(Block::Sentence));
        document.extend(remarks.iter().cloned().map(Block::Note));
        document.paragraph([unseen.clone()]);
        document
    }

    pub fn records(&self) -> Records {
        let Evaluation { options, is_match, deals, .. } = &self.appraisal;
        let row = |option: &RankedOption| {
            let (low, high) = option.interval.unwrap_or((0.0, 0.0));
            let chance = |it| option.incidents.chance(it).map_or(Cell::Empty, Cell::fraction);
            [
                ("option", Cell::text(&self.names[option.index].name)),
                ("wins", Cell::Whole(option.wins)),
                ("games", Cell::Whole(*deals)),
                ("win", Cell::fraction(option.win)),
                ("ci_low", Cell::fraction(low)),
                ("ci_high", Cell::fraction(high)),
                ("match_win", if *is_match { Cell::fraction(option.value) } else { Cell::Empty }),
                ("certain", Cell::Truth(option.known.certain)),
                ("recommended", Cell::Truth(option.is_as_good)),
                ("seed", Cell::text(seed_text(self.seed))),
                ("frequency", Cell::fraction(option.known.frequency)),
                ("blocked", chance(Incident::Blocked)),
                ("next_passes", chance(Incident::NextStuck)),
                ("refused", chance(Incident::Refused)),
            ]
        };
        let columns = row(&options[0]).map(|(name, _)| name);
        let rows = options.iter().map(|option| Vec::from(row(option).map(|(_, cell)| cell)));
        let further = Map::from_iter([("holders".into(), self.holders())]);
        Records { further, ..Records::new(&columns, rows.collect()) }
    }

    /// The ranked actions and the recommendation, as JSON for the bindings.
    pub fn json(&self) -> Value {
        let option = |option: &RankedOption| {
            let ActionName { name, label } = &self.names[option.index];
            let chance = |incident| option.incidents.chance(incident).map(rounded);
            json!({
                "option": name,
                "label": label,
                "chance": percent(option.value, self.appraisal.decimals()),
                "win": rounded(option.win),
                "match_win": self.appraisal.is_match.then(|| rounded(option.value)),
                "frequency": rounded(option.known.frequency),
                "certain": option.known.certain,
                "recommended": option.is_as_good,
                "blocked": chance(Incident::Blocked),
                "next_passes": chance(Incident::NextStuck),
                "refused": chance(Incident::Refused),
            })
        };
        json!({
            "options": Value::from_iter(self.appraisal.options.iter().map(option)),
            "verdict": self.recommendation(),
            "reasons": self.reasons,
            "table": document::serialize::table(&self.table()),
            "method": self.method(),
            "remarks": self.remarks,
            "holders": self.holders(),
        })
    }

    /// For each unseen tile or card, the chance that each seat holds it, or that it was not dealt.
    fn holders(&self) -> Value {
        let of_piece = |(piece, chances): &(u8, [f64; MAX_PLAYERS + 1])| {
            let seats = (0..self.players).map(|seat| ((seat + 1).to_string(), chances[seat]));
            let places = seats.chain([(self.pack.into(), chances[MAX_PLAYERS])]);
            let places = places.map(|(place, chance)| (place, rounded(chance)));
            ((self.spelled)(*piece), Value::from_iter(places))
        };
        self.appraisal.holders.iter().map(of_piece).collect()
    }

    /// The sentence that says how the figures were computed.
    fn method(&self) -> String {
        let seed = seed_text(self.seed);
        let deals = Noun::DEAL.counted(self.appraisal.deals);
        let strategies = join(self.strategies.iter().map(|name| strategy_name(name)), ", ");
        match self.appraisal.method {
            Method::Weighed | Method::OffPerfect => {
                tr!("Seed {seed}, {deals} that fit the play so far, played on by {strategies}")
            }
            Method::Searched => {
                tr!("Seed {seed}, {deals} that fit the play so far, searched to the end")
            }
            Method::NothingHidden => tr!("Nothing is hidden, so the game is searched to its end"),
            Method::Perfect => tr!("Seed {seed}, against perfect play"),
        }
    }

    fn table(&self) -> TextTable {
        let Evaluation { method, is_match, ref options, .. } = self.appraisal;
        let decimals = self.appraisal.decimals();
        let mut table = TextTable::new([(tr!("Your options"), Align::Inset)]);
        options.iter().for_each(|option| table.row([self.names[option.index].label.clone()]));
        let mut column = |title: String, align, cell: &dyn Fn(&RankedOption) -> String| {
            table.column(title, align, options.iter().map(cell));
        };
        let value = |option: &RankedOption| percent(option.value, decimals);
        if is_match {
            column(tr!("Wins the match"), Align::Right, &value);
            // All actions are tried on the same deals, so the difference between two chances is far
            // more precise than the chances themselves.
            if decimals == 0 && options.len() > 1 {
                let loss = |option: &RankedOption| (options[0].value - option.value).max(0.0);
                column(tr!("Loss"), Align::Right, &|option| fixed(100.0 * loss(option), 1));
            }
            column(self.wins.clone(), Align::Right, &|option| percent(option.win, 0));
        } else {
            column(self.wins.clone(), Align::Right, &value);
        }
        if method == Method::Perfect {
            // Not `percent`, which would show the tiny frequencies that the solver leaves on
            // actions that it has abandoned.
            let frequency = |option: &RankedOption| fixed(100.0 * option.known.frequency, 0) + "%";
            column(tr!("Perfect play does it"), Align::Right, &frequency);
        }
        if options.iter().any(|option| option.known.certain) {
            let mark = |is_certain| if is_certain { tr!("certain") } else { String::new() };
            column(String::new(), Align::Left, &|option| mark(option.known.certain));
        }
        table
    }

    /// The sentences that name the best action and those that are about as good.
    fn recommendation(&self) -> Vec<String> {
        let options = &self.appraisal.options;
        let (top, others) = options.split_first().expect("there is always an option");
        let best = &self.names[top.index].label;
        let mut sentences = vec![match (others.len(), top.known.certain) {
            (0, _) => tr!("You have no choice: {best}."),
            (_, true) => tr!("Best: {best}. With right play from there, you cannot lose."),
            (_, false) => tr!("Best: {best}."),
        }];
        let rivals = others.iter().filter(|option| option.is_as_good);
        let rivals = Vec::from_iter(rivals.map(|option| &self.names[option.index].label));
        if rivals.len() == others.len() && rivals.len() > 1 {
            sentences.push(tr!("The others are about as good."));
        } else if !rivals.is_empty() {
            sentences.push(tr!("About as good: {others}.", others = list(rivals, "or")));
        }
        let has_raise = others.iter().any(|option| option.known.is_raise && !option.is_as_good);
        if top.known.certain && has_raise {
            sentences.push(tr!("Keep the raise for later, when it is more likely to be accepted."));
        }
        let habits = options.iter().filter(|option| option.known.frequency > MIXED_FREQUENCY);
        if self.appraisal.method == Method::Perfect && habits.count() > 1 && !top.known.certain {
            sentences.push(tr!("Perfect play varies its choice here, so as not to be read."));
        }
        sentences
    }
}

/// Ranks a seat's legal actions. It is set up for the players and the score of one game or hand.
pub trait Analyst: Sized + Sync {
    /// A position as one seat saw it, numbered so that seat 1 made the first move.
    type Observed: Observer;
    type Player: Clone + Sync;

    /// Sets up the search for the game that is `seen`. `players` has each seat's strategy, starting
    /// with the seat that moved first.
    ///
    /// With no `players`, it assumes the best play that it knows. A solution that the `last`
    /// analyst holds is reused if it fits.
    fn new(
        seen: &Self::Observed,
        players: &[Self::Player],
        last: Option<Self>,
        pool: &Pool,
    ) -> Result<Self>;

    /// Ranks the legal actions of the observing seat, which must be the one to act.
    fn appraise(&self, seen: &Self::Observed, budget: &SearchBudget) -> Result<Evaluation>;

    /// Ranks the actions against the `sharp` strategy, where [`Analyst::appraise`] assumes perfect
    /// play. The solver's equilibrium may punish a move that no person would punish.
    fn second_opinion(&self, seen: &Self::Observed, budget: &SearchBudget) -> Result<Evaluation> {
        self.appraise(seen, budget)
    }

    /// Ranks the actions and describes the position. [`Advice::strategies`] lists every seat,
    /// starting with the one that moved first.
    fn advice(&self, observed: &Self::Observed, budget: &SearchBudget) -> Result<Advice>;

    /// The observing seat's chance of winning from this position, whoever is to act.
    fn value(&self, observed: &Self::Observed, budget: &SearchBudget) -> Result<f64>;
}

/// One strategy for each seat, by repeating `players`. If that is empty, every seat gets `sharp`.
fn seated<P: Clone + FromStr<Err = Error>>(players: &[P], seats: usize) -> Result<Vec<P>> {
    let sharp = ["sharp".parse()?];
    around_table(if players.is_empty() { &sharp } else { players }, seats)
}

/// Rotates `players`, the strategies from seat 1 on, so that the one at seat `opener` is first.
fn from_opener<P: Clone>(players: &[P], opener: Seat) -> Vec<P> {
    players.iter().cycle().skip(opener.index()).take(players.len()).cloned().collect()
}
