//! The reader of sheets of figures, as a teacher collects them.
//!
//! A column names a row of a report, as `ending_shared` or by its caption in any language.
//!
//! A bare number such as `25` may be a count or a percentage. The other numbers of its row, or else
//! of its column, tell which, and a number that they leave in doubt is refused.

use simstats_core::report::read::{
    ColumnSpec, FileError, Sheet, SheetRow, as_text, column_name, exact_number, positive_number,
};
use simstats_core::{
    ALL, Language, Locale, Noun, Report, Result, is_unprintable, join, list, percent, proportion,
    tr, translated, ungrouped,
};

use super::MAX_BYTES;
use crate::check::{Stop, hand_column, note_on_unread};

const COLUMNS: ColumnSpec =
    ColumnSpec { key: Some("games"), alias, ..ColumnSpec::new(&["games", "name"], 2) };
const GAMES: usize = 0;
const NAME: usize = 1;
const MAX_ENTRIES: usize = 1_000;
const MAX_FIGURES: usize = 100;
/// The most characters of a name or a heading that are kept.
const LONGEST_NAME: usize = 100;

// Words in English and Portuguese, each as its `key`.
const GAME_WORDS: &str = "game jogo matche partida hand mao simulation simulacoe";
const NUMBER_WORDS: &str = "n nº no num number numero quantidade qtd total of de played";
const NAME_WORDS: &str = "name nome student aluno aluna estudante group grupo simulator simulador";
const PERCENT_WORDS: &str = "pct percent percentage porcentagem percentual";
const COUNT_WORDS: &str = "count contagem";
/// The names of rows that sum the others up.
const SUMMARY_WORDS: &str = "total sum soma mean average media";
/// The ways to say that a figure was not reported.
const BLANKS: [&str; 7] = ["", "-", "–", "—", "n/a", "na", "nan"];

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The column that a header `name` stands for. Any other name may be a figure's, and so counts
/// toward the two that a header needs.
fn alias(name: &str) -> Option<&'static str> {
    // A log's rows are searched for a header too, and most of their cells are numbers or pieces.
    if name.split('_').all(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
        return Some("figure");
    }
    let key = key(name);
    let words = Vec::from_iter(key.split('_').filter(|word| !is_among(NUMBER_WORDS, word)));
    match words[..] {
        _ if name.is_empty() => None,
        [] if name == "n" => Some("games"),
        // In the singular, the word heads the numbers of a log's games.
        [word] if is_among(GAME_WORDS, word) && name.split('_').any(|it| it.ends_with('s')) => {
            Some("games")
        }
        _ if words.iter().any(|word| is_among(NAME_WORDS, word)) => Some("name"),
        _ => Some("figure"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Count,
    Share,
    Percentage,
    Mean,
}

/// One meaning of a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub unit: Unit,
    /// The figure as a share or a mean.
    pub value: f64,
    /// How far rounding may have moved `value`: half a unit of its last digit.
    pub rounding: f64,
}

/// A figure that a simulator reports.
#[derive(Clone)]
pub(super) struct Claim {
    /// The index of the figure in [`FigureSheet::figures`].
    pub figure: usize,
    pub heading: String,
    text: String,
    pub reading: Reading,
    /// The cell's meanings, if the sheet leaves room for more than one.
    doubts: Vec<Reading>,
}

/// A simulator's row.
#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    pub file: String,
    /// Whether several files are checked, so that `line` alone does not find the row.
    pub shows_file: bool,
    pub line: u64,
    pub games: u64,
    pub claims: Vec<Claim>,
}

/// The rows of all sheets so far.
#[derive(Default)]
pub(super) struct FigureSheet {
    pub figures: Vec<Figure>,
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

struct Column {
    place: usize,
    heading: String,
    figure: usize,
    /// The unit of every cell, if the heading or the figure sets it.
    unit: Option<Unit>,
}

impl FigureSheet {
    /// Reads a file's `bytes`, or returns false if it is no sheet of figures. `file` has its name,
    /// and whether a finding shows that name.
    pub fn read(
        &mut self,
        bytes: &[u8],
        file: (&str, bool),
        names: &dyn Fn() -> Result<Names>,
    ) -> Result<bool, Stop> {
        let Ok(mut sheet) = Sheet::open(as_text(bytes), COLUMNS)? else { return Ok(false) };
        // At truco, `hands` may head either the cards of a log or the number of games.
        if hand_column(bytes).is_some_and(|name| Some(&*name) != sheet.name_of(GAMES)) {
            return Ok(false);
        }
        let names = names().map_err(Stop::Refused)?;
        let (mut columns, mut unread) = (Vec::new(), Vec::new());
        for (place, heading) in sheet.unread_places() {
            match self.column(place, heading, &names) {
                Some(column) => columns.push(column),
                None => unread.push(heading),
            }
        }
        let plain = Vec::from_iter(names.known.iter().map(|(_, figure)| figure.name()));
        let unread = note_on_unread(&unread, &plain);
        if columns.is_empty() {
            let row = sheet.next_row().ok().flatten();
            let cause =
                tr!("has no column that names a figure; give each figure a column, such as win_1");
            let is_sheet =
                row.is_some_and(|row| positive_number("games", cell(&row, GAMES)).is_ok());
            return if is_sheet { Err(FileError::of_file(cause).into()) } else { Ok(false) };
        }
        let too_large = FileError::of_file(tr!(
            "is too large; a check takes 1,000 simulators, 100 figures and sheets of 1 MiB"
        ));
        if bytes.len() > MAX_BYTES || columns.len().max(self.figures.len()) > MAX_FIGURES {
            return Err(too_large.into());
        }
        let (mut entries, mut left_out) = (Vec::new(), Vec::new());
        while let Some(row) = sheet.next_row()? {
            let line = row.line;
            match entry(&row, &columns, file).map_err(|cause| FileError { line, cause })? {
                Some(_) if self.entries.len() + entries.len() == MAX_ENTRIES => {
                    return Err(too_large.into());
                }
                Some(entry) => entries.push(entry),
                None => left_out.push(line),
            }
        }
        if entries.is_empty() {
            return Err(FileError::of_file(tr!("has no row with both games and a figure")).into());
        }
        settle_units(&mut entries)?;
        self.entries.extend(entries);
        self.notes.extend(unread);
        let (file, lines) = (file.0, join(&left_out, ", "));
        self.notes.extend((!left_out.is_empty()).then(|| tr!("Note: in {file}, rows without games or figures, and totals, were left out. Their lines: {lines}.")));
        Ok(true)
    }

    /// The column under a `heading`, if that names a figure. Its last word may name the unit.
    fn column(&mut self, place: usize, heading: &str, names: &Names) -> Option<Column> {
        let key = key(heading);
        let (figure, unit) = match key.rsplit_once('_') {
            Some((stem, word)) if is_among(COUNT_WORDS, word) => (stem, Some(Unit::Count)),
            Some((stem, word)) if is_among(PERCENT_WORDS, word) => (stem, Some(Unit::Percentage)),
            _ => (&*key, heading.contains('%').then_some(Unit::Percentage)),
        };
        let figure = names.find(figure)?;
        let unit = figure.histogram().map(|_| Unit::Mean).or(unit);
        if !self.figures.contains(&figure) {
            self.figures.push(figure.clone());
        }
        let figure = self.figures.iter().position(|known| *known == figure)?;
        Some(Column { place, heading: printable(heading), figure, unit })
    }
}

fn cell<'a>(row: &'a SheetRow, column: usize) -> &'a str {
    row.cell_at(column).and_then(Result::ok).unwrap_or_default()
}

fn is_blank(text: &str) -> bool {
    BLANKS.contains(&&*text.to_lowercase())
}

/// A user's text on one line, with no control characters.
fn printable(text: &str) -> String {
    let text = join(text.split_whitespace(), " ").replace(is_unprintable, "?");
    text.chars().take(LONGEST_NAME).collect()
}

/// The simulator in a `row`, or `None` if the row has nothing to check.
fn entry(row: &SheetRow, columns: &[Column], file: (&str, bool)) -> Result<Option<Entry>, String> {
    let (name, games_text) = (printable(cell(row, NAME)), cell(row, GAMES));
    let filled = Vec::from_iter(columns.iter().filter(|it| !is_blank(row.at_place(it.place))));
    if is_blank(games_text) || filled.is_empty() || is_among(SUMMARY_WORDS, &key(&name)) {
        return Ok(None);
    }
    if row.has_stray_text() {
        return Err(tr!(
            "the row has more cells than the header names; name every column, and quote numbers that have a comma"
        ));
    }
    let games = positive_number("games", games_text)?;
    let claim = |column: &Column| {
        let (text, heading) = (printable(row.at_place(column.place)), column.heading.clone());
        let doubts = readings(&text, column.unit, (games, games_text));
        let Some(&reading) = doubts.first() else {
            let games = Noun::GAME.counted(games);
            return Err(tr!(
                "{heading} is '{text}', which {games} cannot give; correct or empty the cell"
            ));
        };
        Ok(Claim { figure: column.figure, heading, text, reading, doubts })
    };
    let claims = filled.into_iter().map(claim).collect::<Result<_, _>>()?;
    Ok(Some(Entry { name, file: file.0.into(), shows_file: file.1, line: row.line, games, claims }))
}

/// Every meaning that `text` can have, in a column of this `unit` and a row of so many `games`.
fn readings(text: &str, unit: Option<Unit>, (games, games_text): (u64, &str)) -> Vec<Reading> {
    const HIGHEST_MEAN: f64 = 1e6;
    let digits = text.trim_matches(['%', ' ']);
    let has_sign = text.contains('%');
    // The games are whole, so the last mark in them shows whether the row's `1.000` is a thousand.
    let mark = games_text.chars().rfind(|letter| ".,".contains(*letter));
    let is_grouping = ungrouped(games_text).is_some();
    let is_grouped =
        is_grouping && mark.is_some_and(|it| digits.contains(it)) && ungrouped(digits).is_some();
    let number = proportion(digits).filter(|number| *number >= 0.0);
    let rounded = |unit, scale: f64, most: f64| {
        let number = number.filter(|number| *number <= most)?;
        // A spreadsheet adds and drops zeros at the end, so those say nothing of the rounding.
        let decimals = number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let rounding = 0.5 * 0.1f64.powi(decimals as i32) / scale;
        Some(Reading { unit, value: number / scale, rounding })
    };
    let count = exact_number(digits, mark.filter(|_| !is_grouping)).filter(|&count| count <= games);
    let share = count.map(|count| count as f64 / games as f64);
    let count = share.map(|value| Reading { unit: Unit::Count, value, rounding: 0.0 });
    let percentage = rounded(Unit::Percentage, 100.0, 100.0);
    match unit {
        Some(Unit::Mean) if has_sign => Vec::new(),
        Some(Unit::Mean) => Vec::from_iter(rounded(Unit::Mean, 1.0, HIGHEST_MEAN)),
        Some(Unit::Count) if !has_sign => Vec::from_iter(count),
        _ if has_sign || unit.is_some() => Vec::from_iter(percentage),
        _ if is_grouped && count.is_some() => Vec::from_iter(count),
        _ => [count, rounded(Unit::Share, 1.0, 1.0), percentage].into_iter().flatten().collect(),
    }
}

/// The one unit that all these `claims` can have. Numbers that are all below 1 are taken for shares.
fn common_unit<'a>(claims: impl Iterator<Item = &'a Claim> + Clone) -> Option<Unit> {
    let telling = claims.filter(|claim| claim.reading.value > 0.0);
    let fits = |unit| telling.clone().all(|claim| claim.reading_in(unit).is_some());
    match [Unit::Count, Unit::Share, Unit::Percentage].map(fits) {
        [true, false, false] => Some(Unit::Count),
        [false, true, _] => Some(Unit::Share),
        [false, false, true] => Some(Unit::Percentage),
        _ => None,
    }
}

/// Chooses the meaning of each cell of one sheet, and its rounding.
fn settle_units(entries: &mut [Entry]) -> Result<(), FileError> {
    let claims = || entries.iter().flat_map(|entry| &entry.claims);
    let of_column = |figure| common_unit(claims().filter(move |claim| claim.figure == figure));
    let figures = claims().map(|claim| claim.figure + 1).max().unwrap_or(0);
    let by_column = Vec::from_iter((0..figures).map(of_column));
    for Entry { claims, line, .. } in entries {
        let has_sign = |claim: &Claim| claim.text.contains('%') || claim.heading.contains('%');
        let is_bare = |claim: &&Claim| claim.reading.unit != Unit::Mean && !has_sign(claim);
        let by_row = common_unit(claims.iter().filter(is_bare));
        let has_percentage = claims.iter().any(|claim| claim.reading.unit == Unit::Percentage);
        for claim in claims.iter_mut().filter(|claim| claim.doubts.len() > 1) {
            let (by_column, first) = (by_column[claim.figure], claim.reading.value);
            // A zero is the same in any unit, and so is any number out of 100 games.
            let is_alike = claim.doubts.iter().all(|other| other.value == first);
            let alike =
                if first == 0.0 && !has_percentage { Unit::Count } else { Unit::Percentage };
            let unit = by_row.or(by_column).or(is_alike.then_some(alike));
            let reading = unit.and_then(|unit| claim.reading_in(unit));
            claim.reading =
                reading.ok_or_else(|| FileError { line: *line, cause: claim.doubt() })?;
            if first == 0.0 || (by_row == by_column && unit != Some(Unit::Share) && !is_alike) {
                claim.doubts.clear();
            }
        }
        restore_zeros(claims);
    }
    Ok(())
}

/// Narrows the rounding of the shares in a row that have lost their last zeros. Beside `0.251`, a
/// `0` is `0.000`, and a `0.3` is at least a whole percentage.
fn restore_zeros(claims: &mut [Claim]) {
    const WHOLE_PERCENTAGE: f64 = 0.005;
    let readings = claims.iter_mut().map(|claim| &mut claim.reading);
    let shares =
        Vec::from_iter(readings.filter(|it| matches!(it.unit, Unit::Share | Unit::Percentage)));
    let finest = shares.iter().map(|share| share.rounding).fold(1.0, f64::min);
    for share in shares {
        share.rounding = match share.value == 0.0 {
            true => finest.min(WHOLE_PERCENTAGE),
            false => share.rounding.min(finest.max(WHOLE_PERCENTAGE)),
        };
    }
}

impl Claim {
    fn reading_in(&self, unit: Unit) -> Option<Reading> {
        self.doubts.iter().copied().find(|reading| reading.unit == unit)
    }

    /// The message for a cell whose unit is in doubt.
    fn doubt(&self) -> String {
        let Claim { heading, text, doubts, .. } = self;
        let meaning = |reading: &Reading| match reading.unit {
            Unit::Count => translated("a count"),
            Unit::Share => translated("a share"),
            _ => translated("a percentage"),
        };
        let (meanings, first) = (list(doubts.iter().map(meaning), "or"), doubts[0].value);
        tr!(
            "{heading} is '{text}', which could be {meanings}; write {first} or {text}%, or end the column's name with (count) or (%)",
            first = percent(first, (-(100.0 * first).log10()).ceil().clamp(0.0, 9.0) as usize + 2)
        )
    }
}

impl Entry {
    /// This entry with its doubtful cells read in another `unit`, after the message for the first
    /// of them. `None` if that changes no cell.
    pub fn read_as(&self, unit: Unit) -> Option<(String, Entry)> {
        let (mut doubt, mut other) = (None, self.clone());
        for claim in other.claims.iter_mut().filter(|claim| claim.reading.unit != unit) {
            if let Some(reading) = claim.reading_in(unit) {
                doubt.get_or_insert_with(|| claim.doubt());
                claim.reading = reading;
            }
        }
        Some((doubt?, other))
    }
}

/// A row of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Figure {
    pub metric: String,
    pub level: String,
}

impl Figure {
    fn new(metric: &str, level: &str) -> Figure {
        Figure { metric: metric.into(), level: level.into() }
    }

    /// The name for programs: `blocked`, `win_1`.
    pub fn name(&self) -> String {
        let Figure { metric, level } = self;
        if level == ALL { metric.clone() } else { format!("{metric}_{level}") }
    }

    /// The histogram that this figure is the mean of, if it is a mean.
    pub fn histogram(&self) -> Option<&str> {
        self.metric.strip_suffix("_mean")
    }
}

/// The figures of one table, under every name. Where two share a name, the first has it.
pub(super) struct Names {
    known: Vec<(String, Figure)>,
    /// The metrics that have a row for any whole number, whether or not a run met that number.
    histograms: Vec<String>,
}

impl Names {
    pub fn of(report: &Report, languages: &[Language]) -> Names {
        let figures = Vec::from_iter(report.rows().map(|row| Figure::new(&row.metric, &row.level)));
        let histograms = figures.iter().filter_map(Figure::histogram).map(String::from).collect();
        let mut known = Vec::from_iter(figures.into_iter().map(|figure| (figure.name(), figure)));
        for &language in languages {
            known.extend(Locale::in_language(language).apply(|| captions(report)));
        }
        Names { known: known.into_iter().map(|(name, it)| (key(&name), it)).collect(), histograms }
    }

    /// The figure that a column's `heading` names.
    fn find(&self, heading: &str) -> Option<Figure> {
        let wanted = key(heading);
        let known = self.known.iter().find(|(name, _)| *name == wanted);
        known.map(|(_, figure)| figure.clone()).or_else(|| {
            let (stem, level) = wanted.rsplit_once('_')?;
            let metric = self.histograms.iter().find(|metric| key(metric) == stem)?;
            Some(Figure::new(metric, &level.parse::<u32>().ok()?.to_string()))
        })
    }
}

/// The words under which a report shows each row, in the current language.
fn captions(report: &Report) -> Vec<(String, Figure)> {
    let description = report.setup.describe(&report.tally);
    let headlines = description.headlines.into_iter();
    let mut named =
        Vec::from_iter(headlines.map(|it| (it.title, Figure::new(&it.metric, &it.level))));
    named.retain(|(_, figure)| report.row(&figure.metric, &figure.level).is_some());
    for caption in description.captions {
        let (title, metric) = (translated(caption.title), caption.metric);
        if report.tally.is_histogram(metric) {
            let names = [metric.into(), title.into(), format!("{title} {}", tr!("On average"))];
            named.extend(names.map(|name| (name, Figure::new(&format!("{metric}_mean"), ALL))));
            continue;
        }
        for (index, row) in report.rows().filter(|row| row.metric == metric).enumerate() {
            let Some(label) = caption.labels.of_row(index, &row) else { continue };
            let names = [format!("{title} {label}"), label].into_iter();
            let names = names.chain((row.level == ALL).then(|| title.into()));
            named.extend(names.map(|name| (name, Figure::new(metric, &row.level))));
        }
    }
    named
}

/// A name without its case, punctuation, accents and plurals, which people leave out or add.
fn key(name: &str) -> String {
    const ACCENTS: [(&str, char); 6] =
        [("áàâã", 'a'), ("éê", 'e'), ("í", 'i'), ("óôõ", 'o'), ("ú", 'u'), ("ç", 'c')];
    let bare = |letter| ACCENTS.iter().find(|it| it.0.contains(letter)).map_or(letter, |it| it.1);
    let is_accent = |letter| ('\u{300}'..='\u{36f}').contains(&letter);
    let name = String::from_iter(column_name(&name.replace(is_accent, "")).chars().map(bare));
    join(name.split('_').map(|word| word.trim_end_matches('s')), "_")
}
