//! Advice as data, and the same in words and in rows.

use serde_json::{Map, Value, json};

use super::ranking::RankedOption;
use crate::document::{Align, Block, Document, Table};
use crate::game::matches::Score;
use crate::game::seat::MAX_PLAYERS;
use crate::language::tr;
use crate::report::csv::{Cell, rounded};
use crate::report::records::Records;
use crate::report::span::seed_text;
use crate::text::{Noun, fixed, join, list, percent};

const COLUMNS: [&str; 10] = [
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
];

/// The answer of `advise`, in either game.
pub(crate) struct Advice {
    /// Best first. There is always one.
    pub options: Vec<RankedOption>,
    pub holders: Holders,
    /// How many deals each option was played on.
    pub deals: u64,
    pub seed: u64,
    /// The names of those who played on.
    pub strategies: Vec<String>,
    /// In a match, with the asker's side first.
    pub score: Option<Score>,
    /// Called for each document, which is in its reader's words.
    pub commentary: Box<dyn Fn() -> Commentary + Send + Sync>,
}

/// Where the unseen pieces probably are.
pub(crate) struct Holders {
    pub players: usize,
    /// The name of what was not dealt: `dorme` or `deck`.
    pub pack: &'static str,
    /// Each piece as files write it, with the chance that each seat holds it, and then the pack.
    pub pieces: Vec<(String, [f64; MAX_PLAYERS + 1])>,
}

/// The parts of a document of advice that only its game can word.
pub(crate) struct Commentary {
    pub title: String,
    /// The position as it was understood.
    pub position: Vec<Block>,
    /// The title of the column of wins.
    pub wins: String,
    /// What stands in place of the usual recommendation, if the position is solved.
    pub perfect_play: Option<Vec<Block>>,
    pub remarks: Vec<Block>,
    pub unseen: Block,
}

impl Advice {
    pub fn document(&self) -> Document {
        let commentary = (self.commentary)();
        let mut document = Document::titled(commentary.title);
        if let Some([own, other]) = self.score {
            document.say(tr!("The score is {own} to {other}, your side first", own, other));
        }
        document.say(tr!(
            "Seed {seed}, {deals} for each option, played on by {strategies}",
            seed = seed_text(self.seed),
            deals = Noun::Deal.counted(self.deals),
            strategies = join(&self.strategies, ", ")
        ));
        document.paragraph(commentary.position);
        document.paragraph([Block::Table(self.table(commentary.wins))]);
        match commentary.perfect_play {
            Some(blocks) => document.paragraph(blocks),
            None => document.paragraph([Block::Sentence(self.recommendation())]),
        }
        document.extend(commentary.remarks);
        document.paragraph([commentary.unseen]);
        document
    }

    pub fn records(&self) -> Records {
        let row = |option: &RankedOption| {
            let (low, high) = option.interval.unwrap_or((0.0, 0.0));
            vec![
                Cell::text(&option.name),
                Cell::Whole(option.wins),
                Cell::Whole(self.deals),
                Cell::fraction(option.win),
                Cell::fraction(low),
                Cell::fraction(high),
                option.match_win.map_or(Cell::Empty, Cell::fraction),
                Cell::Truth(option.certain),
                Cell::Truth(option.recommended),
                Cell::text(seed_text(self.seed)),
            ]
        };
        Records {
            further: Map::from_iter([("holders".into(), self.holders.json())]),
            ..Records::new(&COLUMNS, self.options.iter().map(row).collect())
        }
    }

    fn table(&self, wins: String) -> Table {
        let mut columns = vec![
            (tr!("Your options"), Align::Inset),
            (wins, Align::Right),
            (tr!("95% interval"), Align::Right),
        ];
        columns.extend(self.score.map(|_| (tr!("The match"), Align::Right)));
        let has_certain = self.options.iter().any(|option| option.certain);
        columns.extend(has_certain.then(|| (String::new(), Align::Left)));
        let mut table = Table::new(columns);
        let decimals = usize::from(self.deals >= 2_500);
        for option in &self.options {
            let interval = option.interval.map_or(String::new(), |(low, high)| {
                let [low, high] = [low, high].map(|bound| fixed(100.0 * bound, decimals));
                tr!("{low} to {high}", low, high)
            });
            let mut cells = vec![option.label.clone(), percent(option.win, decimals), interval];
            cells.extend(option.match_win.map(|chance| percent(chance, decimals)));
            cells.extend(option.certain.then(|| tr!("certain")));
            table.row(cells);
        }
        table
    }

    fn recommendation(&self) -> String {
        let recommended = self.options.iter().filter(|option| option.recommended);
        let labels: Vec<&str> = recommended.map(|option| &*option.label).collect();
        let best = list(&labels, "or");
        match labels.len() {
            _ if self.options.len() == 1 => tr!("You have no choice: {best}.", best),
            _ if self.options[0].certain => {
                tr!("Best: {best}. With right play from there, you cannot lose.", best)
            }
            1 => tr!("Best: {best}.", best),
            _ => tr!("Best: {best}. These deals cannot tell them apart.", best),
        }
    }
}

impl Holders {
    fn json(&self) -> Value {
        let of_piece = |(piece, chances): &(String, [f64; MAX_PLAYERS + 1])| {
            let seats = (0..self.players).map(|seat| ((seat + 1).to_string(), chances[seat]));
            let places = seats.chain([(self.pack.into(), chances[MAX_PLAYERS])]);
            let places = places.map(|(place, chance)| (place, json!(rounded(chance))));
            (piece.clone(), Value::Object(places.collect()))
        };
        Value::Object(self.pieces.iter().map(of_piece).collect())
    }
}
