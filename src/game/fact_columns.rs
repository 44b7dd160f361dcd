//! A log of single games that has nothing but numeric facts. A kernel gives those as whole columns, so
//! no game need be written down.

use super::column::Column;
use super::examined::Written;
use super::games::{Game, Games};
use super::log::Log;
use super::recorded::Recorded;
use super::selected::Selected;
use crate::facts::{DROPPED, Fact, Kind};
use crate::stream::Key;
use crate::{Dice, Error, Setup, Tally};

const NUMBER: &str = "game_number";

pub(crate) struct FactColumns<'a, T: Written> {
    selected: &'a Selected<T>,
    facts: Vec<Fact>,
    /// Those that the condition needs, and then those of the `facts`.
    keys: Vec<T::Key>,
    has_numbers: bool,
}

impl<'a, T: Written> FactColumns<'a, T> {
    /// `None` unless each of the `names` is such a fact, or the game's number.
    pub fn of(selected: &'a Selected<T>, names: &[String]) -> Option<FactColumns<'a, T>> {
        let catalog = selected.table.facts();
        let mut keys = selected.keys.clone();
        let mut facts = Vec::new();
        for name in names.iter().filter(|name| *name != NUMBER) {
            let place = catalog.facts.place(name)?;
            keys.push(catalog.keys[place]);
            facts.push(catalog.facts.all[place].clone());
        }
        let are_numeric = facts.iter().all(|fact| fact.family.kind.value(0).name.is_none());
        let has_numbers = facts.len() < names.len();
        (are_numeric && selected.table.match_terms().is_none()).then_some(FactColumns {
            selected,
            facts,
            keys,
            has_numbers,
        })
    }

    /// A column for each key.
    fn values(&self, block: &Games) -> Result<Vec<Vec<u8>>, Error> {
        let table = &self.selected.table;
        if let Some(mut columns) = table.columns(block, &self.keys) {
            return Ok(columns.split_off(table.outcome_bytes()));
        }
        let mut columns = vec![Vec::new(); self.keys.len()];
        for number in block.numbers.clone() {
            let played = table.played(&mut Dice::new(Key::of_games(block.seed), number))?;
            for (column, &key) in columns.iter_mut().zip(&self.keys) {
                column.push(table.value(&played, key));
            }
        }
        Ok(columns)
    }
}

impl<T: Written> Game for FactColumns<'_, T> {
    fn setup(&self) -> Setup {
        self.selected.setup()
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        self.selected.tally(games)
    }
}

impl<T: Written> Recorded for FactColumns<'_, T> {
    fn log_header(&self) -> Vec<String> {
        let facts = self.facts.iter().map(|fact| fact.name.clone());
        facts.chain(self.has_numbers.then(|| NUMBER.into())).collect()
    }

    /// Nobody reads the report of such a run, so nothing is counted.
    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        let selection = &self.selected.selection;
        for block in games.blocks() {
            let mut asked = self.values(&block)?;
            let mut columns = asked.split_off(self.selected.keys.len());
            let groups = selection.has_condition().then(|| selection.groups(&asked));
            let is_kept =
                |game: usize| groups.as_ref().is_none_or(|groups| groups[game] != DROPPED);
            for (index, (column, fact)) in columns.iter_mut().zip(&self.facts).enumerate() {
                if groups.is_some() {
                    let kept = column.iter().enumerate().filter(|&(game, _)| is_kept(game));
                    *column = kept.map(|(_, &value)| value).collect();
                }
                let is_truth = fact.family.kind == Kind::YesNo;
                let kind = if is_truth { Column::Truth } else { Column::Small };
                log.extend_column(index, kind, column);
            }
            if self.has_numbers {
                let kept = block.numbers.clone().enumerate().filter(|&(game, _)| is_kept(game));
                let bytes = Vec::from_iter(kept.flat_map(|(_, number)| number.to_le_bytes()));
                log.extend_column(self.facts.len(), Column::Whole, &bytes);
            }
        }
        Ok(Tally::new())
    }

    fn usual_row_bytes(&self) -> u64 {
        8 + self.facts.len() as u64
    }
}
