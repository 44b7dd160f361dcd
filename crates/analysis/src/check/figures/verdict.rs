//! The verdicts on a sheet of figures, as text and as CSV rows.

use serde_json::{Map, json};
use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Document, Noun, TextTable, fixed, grouped, join, list, percent, sort_by,
    strategy_name, tr,
};

use super::{Claim, Entry, FigureCheck, Reading, Unit};
use crate::check::{COLUMNS, Referee, decimals_to_show, flags};

/// The result for one entry. Strategies and claims go by their indices.
pub(super) struct Verdict {
    pub entry: Entry,
    /// The strategies that the entry fits.
    pub fits: Vec<usize>,
    /// For each claim of an entry that fits, the largest error that could have passed.
    pub hidden: Vec<f64>,
    pub failure: Option<Failure>,
}

/// How an entry that fits no strategy misses the nearest one.
pub(super) struct Failure {
    pub nearest: usize,
    /// The claims that do not fit the `nearest` strategy, the worst first.
    pub failed: Vec<usize>,
    /// The values of the worst claim that would have passed.
    pub range: [f64; 2],
    pub p: f64,
    pub house_rule: Option<Vec<String>>,
}

impl Verdict {
    /// Each claim of an entry that fits, with the error that could hide in it.
    fn hidden(&self) -> impl Iterator<Item = (&Claim, f64)> {
        self.entry.claims.iter().zip(self.hidden.iter().copied())
    }
}

impl Entry {
    fn place(&self) -> String {
        let Entry { file, line, .. } = self;
        if self.shows_file { tr!("{file}, line {line}") } else { tr!("line {line}") }
    }

    /// The simulator's name, or else its place in the sheet.
    fn subject(&self) -> String {
        if self.name.is_empty() { self.place() } else { self.name.clone() }
    }
}

/// The entries that fit no strategy.
fn failures(verdicts: &[Verdict]) -> impl Iterator<Item = (&Entry, &Failure)> {
    verdicts.iter().filter_map(|it| Some((&it.entry, it.failure.as_ref()?)))
}

impl<R: Referee> FigureCheck<R> {
    /// A row for each entry that fits no strategy. JSON also has the strategies that each one fits.
    pub(super) fn records(&self, verdicts: &[Verdict]) -> Records {
        let row = |(entry, failure): (&Entry, &Failure)| {
            let Failure { failed, range: [low, high], p, .. } = failure;
            let Claim { figure, reading, .. } = entry.claims[failed[0]];
            let names = ["figures".into(), self.sheet.figures[figure].name(), entry.subject()];
            let range = Cell::text(format!("{low:.6} to {high:.6}"));
            let sentence = Cell::text(self.finding(entry, failure));
            let cells = [Cell::fraction(reading.value), range, Cell::tiny(*p), sentence];
            names.map(Cell::text).into_iter().chain(cells).collect()
        };
        let simulators = verdicts.iter().map(|Verdict { entry, fits, .. }| {
            let fits = Vec::from_iter(fits.iter().map(|&at| &self.strategies[at]));
            json!({"name": entry.subject(), "games": entry.games, "fits": fits})
        });
        let further = Map::from_iter([("simulators".into(), simulators.collect())]);
        Records { further, ..Records::new(&COLUMNS, failures(verdicts).map(row).collect()) }
    }

    /// `alpha` is the chance that a sheet of correct programs has any finding.
    pub(super) fn document(&self, verdicts: &[Verdict], alpha: f64) -> Document {
        let mut document = Document::titled(self.referee.title());
        let found =
            failures(verdicts).map(|(entry, failure)| (entry, self.finding(entry, failure)));
        let found = Vec::from_iter(found.map(|(entry, finding)| match &entry.name[..] {
            "" => Block::Item(format!("{}: {finding}", entry.place())),
            name => Block::Item(format!("{name} ({}): {finding}", entry.place())),
        }));
        let [all, fitting] = [0, found.len()].map(|less| grouped((verdicts.len() - less) as u64));
        let strategies = list(self.strategies.iter().map(|name| strategy_name(name)), "or");
        document.say(tr!("Simulators that fit {strategies}: {fitting} of {all}"));
        document.paragraph(self.sheet.notes.iter().cloned().map(Block::Note));
        if !found.is_empty() {
            let one_in = grouped(alpha.recip().round() as u64);
            document.push(Block::Heading(tr!("Out of range")));
            document.extend(found);
            document.push(Block::Detail(tr!(
                "A sheet of correct programs raises an alarm in at most one check in {one_in}."
            )));
        }
        document.paragraph([Block::Table(self.table(verdicts))]);
        document.extend(self.limits(verdicts));
        document
    }

    /// The sentences on an entry that fits no strategy.
    fn finding(&self, entry: &Entry, failure: &Failure) -> String {
        let Failure { nearest, failed, range, house_rule, .. } = failure;
        let Claim { heading, reading: Reading { unit, value, .. }, .. } = &entry.claims[failed[0]];
        let gap = (value - value.clamp(range[0], range[1])).abs().min((range[1] - range[0]) / 10.0);
        let [value, low, high] = [*value, range[0], range[1]].map(|figure| match unit {
            Unit::Count => grouped((figure * entry.games as f64).round() as u64),
            Unit::Mean => fixed(figure, decimals_to_show(gap, 2)),
            Unit::Share | Unit::Percentage => percent(figure, decimals_to_show(100.0 * gap, 1)),
        });
        let (games, strategy) =
            (Noun::GAME.counted(entry.games), strategy_name(&self.strategies[*nearest]));
        let mut finding = tr!(
            "{heading} is {value}. In {games} with the strategy {strategy}, a correct program gives {low} to {high}."
        );
        if failed.len() > 1 {
            let others = join(failed[1..].iter().map(|&at| &entry.claims[at].heading), "; ");
            finding += &tr!(" Also out of range: {others}.");
        }
        if let Some(flags) = house_rule.as_deref().map(flags) {
            finding += &tr!(" A house rule may explain this; try {flags}");
        }
        finding
    }

    /// The table of all simulators.
    fn table(&self, verdicts: &[Verdict]) -> TextTable {
        let titles = [tr!("Simulator"), tr!("Games"), tr!("Could hide"), tr!("Fits")];
        let aligns = [Align::Left, Align::Right, Align::Right, Align::Left];
        let mut table = TextTable::new(titles.into_iter().zip(aligns));
        for verdict @ Verdict { entry, .. } in verdicts {
            let of_rates = verdict.hidden().filter(|(claim, _)| claim.reading.unit != Unit::Mean);
            let hidden =
                of_rates.max_by(|a, b| a.1.total_cmp(&b.1)).map(margin).unwrap_or_default();
            let fits = match &verdict.fits[..] {
                [] => tr!("NONE"),
                fits => join(fits.iter().map(|&at| strategy_name(&self.strategies[at])), ", "),
            };
            table.row([entry.subject(), grouped(entry.games), hidden, fits]);
        }
        table
    }

    /// The section on how large an error could hide in each figure of the entries that fit.
    fn limits(&self, verdicts: &[Verdict]) -> Vec<Block> {
        let mut blocks = Vec::new();
        for figure in 0..self.sheet.figures.len() {
            let all = verdicts.iter().flat_map(Verdict::hidden);
            let mut hidden = Vec::from_iter(all.filter(|(claim, _)| claim.figure == figure));
            sort_by(&mut hidden, |a, b| a.1.total_cmp(&b.1));
            let Some((&least, &most)) = hidden.first().zip(hidden.last()) else { continue };
            let (heading, low, high) = (&least.0.heading, margin(least), margin(most));
            let range = if low == high { low } else { tr!("{low} to {high}") };
            blocks.push(Block::Item(format!("{heading}: {range}")));
        }
        if blocks.is_empty() {
            return blocks;
        }
        blocks.splice(..0, [
            Block::Heading(tr!("What could hide in the simulators that fit")),
            Block::Detail(tr!("A fit is no proof. An error up to this size, in percentage points for a rate, could pass half the time or more. More games and more decimals narrow that.")),
        ]);
        blocks.extend((self.strategies.len() > 1).then(|| Block::Detail(tr!(
            "An error that gives another strategy's figures passes too, unless you name the {--strategy}."
        ))));
        blocks
    }
}

/// A hidden error to two digits, in percentage points unless the claim is a mean.
fn margin((claim, error): (&Claim, f64)) -> String {
    let error = if claim.reading.unit == Unit::Mean { error } else { 100.0 * error.min(1.0) };
    format!("±{}", fixed(error, decimals_to_show(error / 10.0, 0)))
}
