//! Advice in words and in rows.

use serde_json::Map;

use super::appraisal::{Appraisal, Method};
use super::holders::Holders;
use super::ranking::RankedOption;
use crate::document::{Align, Block, Document, Table};
use crate::game::matches::Score;
use crate::language::tr;
use crate::report::csv::Cell;
use crate::report::records::Records;
use crate::report::span::seed_text;
use crate::text::{Noun, fixed, join, list, percent};

const COLUMNS: [&str; 13] = [
    "option",
    "wins",
    "games",
    "win",
    "ci_low",
    "ci_high",
    "match_win",
    "certain",
    "recommended",
    "seed",
    "frequency",
    "raise_match_win",
    "raise_frequency",
];

/// The answer of `advise`, in either game.
pub(crate) struct Advice {
    pub appraisal: Appraisal,
    /// By an option's index.
    pub names: Vec<Named>,
    pub holders: Holders,
    pub seed: u64,
    /// The names of those who played on.
    pub strategies: Vec<String>,
    /// In a match, with the asker's side first.
    pub score: Option<Score>,
    pub commentary: Commentary,
}

/// An action in words.
#[derive(Clone)]
pub(crate) struct Named {
    /// As files write it: `3x5`.
    pub name: String,
    /// As people read it: "lay 5/3 on the 3".
    pub label: String,
}

/// The parts of a document of advice that only its game can word.
pub(crate) struct Commentary {
    pub title: String,
    /// The position as it was understood.
    pub position: Vec<Block>,
    /// The title of the column of wins.
    pub wins: String,
    /// What stands in place of the usual recommendation.
    pub verdict: Option<Vec<Block>>,
    pub remarks: Vec<Block>,
    pub unseen: Block,
}

impl Advice {
    pub fn document(&self) -> Document {
        let Commentary { title, position, verdict, remarks, unseen, .. } = &self.commentary;
        let mut document = Document::titled(title.clone());
        if let Some([own, other]) = self.score {
            document.say(tr!("The score is {own} to {other}, your side first", own, other));
        }
        document.say(self.method());
        document.paragraph(position.clone());
        document.paragraph([Block::Table(self.table())]);
        document.paragraph(
            verdict.clone().unwrap_or_else(|| {
                self.recommendation().into_iter().map(Block::Sentence).collect()
            }),
        );
        document.extend(remarks.clone());
        document.paragraph([unseen.clone()]);
        document
    }

    /// A raise has no row, since scripts take each row for a card or an answer.
    pub fn records(&self) -> Records {
        let Appraisal { options, is_match, deals, holders, .. } = &self.appraisal;
        let fraction = |value: Option<f64>| value.map_or(Cell::Empty, Cell::fraction);
        let raise = options.iter().find(|option| option.choice.is_raise);
        let row = |option: &RankedOption| {
            let (low, high) = option.interval.unwrap_or((0.0, 0.0));
            vec![
                Cell::text(&self.names[option.index].name),
                Cell::Whole(option.wins),
                Cell::Whole(*deals),
                Cell::fraction(option.win),
                Cell::fraction(low),
                Cell::fraction(high),
                fraction(is_match.then_some(option.value)),
                Cell::Truth(option.choice.certain),
                Cell::Truth(option.recommended),
                Cell::text(seed_text(self.seed)),
                fraction(option.choice.frequency),
                fraction(raise.map(|raise| raise.value)),
                fraction(raise.and_then(|raise| raise.choice.frequency)),
            ]
        };
        let rows = options.iter().filter(|option| !option.choice.is_raise).map(row);
        Records {
            further: Map::from_iter([("holders".into(), self.holders.json(holders))]),
            ..Records::new(&COLUMNS, rows.collect())
        }
    }

    fn method(&self) -> String {
        let seed = seed_text(self.seed);
        let deals = Noun::Deal.counted(self.appraisal.deals);
        let strategies = join(&self.strategies, ", ");
        match self.appraisal.method {
            Method::EvenDeals => tr!(
                "Seed {seed}, {deals} for each option, played on by {strategies}",
                seed,
                deals,
                strategies
            ),
            Method::Weighed | Method::OffPerfect => tr!(
                "Seed {seed}, {deals} that fit the play so far, played on by {strategies}",
                seed,
                deals,
                strategies
            ),
            Method::Searched => tr!(
                "Seed {seed}, {deals} that fit the play so far, searched to the end",
                seed,
                deals
            ),
            Method::NothingHidden => tr!("Nothing is hidden, so the game is searched to its end"),
            Method::Perfect => tr!("Seed {seed}, against perfect play", seed),
        }
    }

    fn table(&self) -> Table {
        let Appraisal { method, is_match, ref options, .. } = self.appraisal;
        let decimals = self.appraisal.decimals();
        let mut columns = vec![(tr!("Your options"), Align::Inset)];
        columns.extend(is_match.then(|| (tr!("Wins the match"), Align::Right)));
        columns.push((self.commentary.wins.clone(), Align::Right));
        match method {
            Method::EvenDeals => columns.push((tr!("95% interval"), Align::Right)),
            Method::Perfect => columns.push((tr!("Perfect play does it"), Align::Right)),
            _ => {}
        }
        let has_certain = options.iter().any(|option| option.choice.certain);
        columns.extend(has_certain.then(|| (String::new(), Align::Left)));
        let mut table = Table::new(columns);
        for option in self.appraisal.advised() {
            let mut cells =
                vec![self.names[option.index].label.clone(), percent(option.value, decimals)];
            let sampled_decimals = if method == Method::EvenDeals { decimals } else { 0 };
            cells.extend(is_match.then(|| percent(option.win, sampled_decimals)));
            match method {
                Method::EvenDeals => {
                    cells.push(option.interval.map_or(String::new(), |(low, high)| {
                        let [low, high] = [low, high].map(|bound| fixed(100.0 * bound, decimals));
                        tr!("{low} to {high}", low, high)
                    }))
                }
                // The solver leaves traces of options that it has given up.
                Method::Perfect => {
                    cells.extend(option.choice.frequency.map(|share| fixed(100.0 * share, 0) + "%"))
                }
                _ => {}
            }
            cells.extend(option.choice.certain.then(|| tr!("certain")));
            table.row(cells);
        }
        table
    }

    fn recommendation(&self) -> Vec<String> {
        let options = self.appraisal.advised();
        let label = |option: &RankedOption| &self.names[option.index].label;
        let (top, others) = options.split_first().expect("there is always an option");
        let best = label(top);
        let rivals = Vec::from_iter(
            others.iter().filter(|option| option.is_as_good).map(|option| label(option)),
        );
        let mut sentences = vec![match others.len() {
            0 => tr!("You have no choice: {best}.", best),
            _ if top.choice.certain => {
                tr!("Best: {best}. With right play from there, you cannot lose.", best)
            }
            _ => tr!("Best: {best}.", best),
        }];
        match rivals.len() {
            0 => {}
            all if all == others.len() && all > 1 => {
                sentences.push(tr!("The others are about as good."))
            }
            _ => sentences.push(tr!("About as good: {others}.", others = list(rivals, "or"))),
        }
        // Giving up always wins the hand less often, and needs no excuse.
        let is_ahead = |other: &&&RankedOption| !other.is_as_good && other.win >= top.win + 0.02;
        if let Some(other) =
            others.iter().find(is_ahead).filter(|_| self.appraisal.is_match && !top.choice.gives_up)
        {
            sentences.push(tr!(
                "To {other} wins more often now, but wins fewer matches.",
                other = label(other)
            ));
        }
        sentences
    }
}
