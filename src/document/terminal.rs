//! Draws a document in 80 columns. No other file pads or wraps text.

use std::fmt;

use crate::document::{Align, Bar, Block, Document, Scale, Table};
use crate::language::{is_unprintable, tr};
use crate::text::join;

const WIDTH: usize = 80;
const LABEL: usize = 31;
const LONGEST_BAR: usize = 16;
const LONGEST_SPARKLINE: usize = 50;
const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = BarColumns::of(self);
        let first_bars = self.blocks.iter().position(|block| matches!(block, Block::Bars(_)));
        for (index, block) in self.blocks.iter().enumerate() {
            let text = match block {
                Block::Heading(text) if first_bars == Some(index + 1) => {
                    let heading = left(&format!("{text}  "), LABEL + columns.value + 3);
                    format!("\n{heading}{}", self.precision)
                }
                Block::Heading(text) => format!("\n{}", hanging("", text)),
                Block::Gap => String::new(),
                Block::Title(text) | Block::Sentence(text) | Block::Note(text) => hanging("", text),
                Block::Detail(text) => hanging("  ", text),
                Block::Item(text) => hanging("  - ", text),
                Block::Command(command) => format!("  {command}"),
                Block::Table(table) => table_lines(table),
                Block::Bars(bars) | Block::Headlines(bars) => {
                    join(bars.iter().map(|bar| columns.line(bar)), "\n")
                }
                Block::Sparkline(bars) => sparkline(bars).unwrap_or_default(),
                Block::Charts(_) => String::new(),
            };
            if !text.is_empty() || matches!(block, Block::Gap) {
                text.split('\n').try_for_each(|line| {
                    writeln!(f, "{}", line.trim_end().replace(is_unprintable, "\u{fffd}"))
                })?;
            }
        }
        Ok(())
    }
}

/// The widths that all the bars of a document share.
struct BarColumns {
    value: usize,
    precision: usize,
}

impl BarColumns {
    fn of(document: &Document) -> BarColumns {
        let mut widths = BarColumns { value: 0, precision: width(&document.precision) };
        for block in &document.blocks {
            let (Block::Bars(bars) | Block::Headlines(bars)) = block else { continue };
            for Bar { value, .. } in bars {
                widths.value = widths.value.max(width(&at_point(&value.text())));
                widths.precision = widths.precision.max(width(&value.precision_text()));
            }
        }
        widths
    }

    fn line(&self, Bar { label, value }: &Bar) -> String {
        let mut label = left(&format!("  {label}"), LABEL);
        if width(&label) > LABEL {
            label += &format!("\n{}", left("", LABEL));
        }
        let estimate = left(&at_point(&value.text()), self.value);
        let precision = left(&value.precision_text(), self.precision);
        let room = WIDTH.saturating_sub(LABEL + self.value + self.precision + 5).min(LONGEST_BAR);
        // A rate has a bar, and a mean has none.
        let share = if value.scale == Scale::Percent { value.estimate } else { 0.0 };
        format!("{label} {estimate}  {precision}  {}", bar(share, room))
    }
}

fn table_lines(table: &Table) -> String {
    let set_in = |(cell, align): (&String, &Align)| match align {
        Align::Inset => format!("  {cell}"),
        Align::Point => at_point(cell),
        Align::Left | Align::Right | Align::Ordinal => cell.clone(),
    };
    let mut rows = Vec::from_iter((!table.header.is_empty()).then(|| table.header.clone()));
    rows.extend(table.rows.iter().map(|row| match &row[..] {
        [_subtitle] => row.clone(),
        _ => row.iter().zip(&table.aligns).map(set_in).collect(),
    }));

    // A row's last cell may run on past its column, unless it stands to the right.
    let runs_on = |row: &[String], column: usize| {
        column + 1 == row.len() && table.aligns[column] != Align::Right
    };
    let mut widths = vec![0; table.aligns.len()];
    for row in &rows {
        for (column, cell) in row.iter().enumerate().filter(|(column, _)| !runs_on(row, *column)) {
            widths[column] = widths[column].max(width(cell)).min(WIDTH);
        }
    }
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = left("", widths[column].saturating_sub(width(cell)));
            line += &match table.aligns[column] {
                Align::Left if runs_on(row, column) => return hanging(&line, cell),
                Align::Right => format!("{padding}{cell}  "),
                Align::Ordinal => format!("{padding}{cell} "),
                _ => format!("{cell}{padding}  "),
            };
        }
        line
    };
    join(rows.iter().map(line), "\n")
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn left(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// A number, padded to three places before its decimal point.
fn at_point(number: &str) -> String {
    if !number.contains(|letter: char| letter.is_ascii_digit()) {
        return number.into();
    }
    let whole = number.find(['.', ',', '%']).unwrap_or(number.len());
    left("", 3usize.saturating_sub(whole)) + number
}

/// A sentence in lines, for a sheet whose cells would cut a longer one off.
pub(crate) fn wrapped(sentence: &str) -> String {
    hanging("", sentence)
}

/// `label`, then `text` broken at spaces into lines that fit and start under each other. A suit's
/// symbol takes one column.
fn hanging(label: &str, text: &str) -> String {
    let indent = width(label);
    let mut lines = label.to_owned();
    let mut column = indent;
    for word in text.split(' ') {
        if column > indent && column + 1 + width(word) > WIDTH {
            lines += &format!("\n{}", left("", indent));
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += word;
        column += width(word);
    }
    lines
}

fn bar(share: f64, width: usize) -> String {
    let eighths = (share.min(1.0) * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A histogram of several values in one line, between its lowest and its highest.
fn sparkline(bars: &[Bar]) -> Option<String> {
    let [lowest, .., highest] = bars else { return None };
    let share = |bar: &Bar| bar.value.estimate;
    let average = |bars: &[Bar]| bars.iter().map(share).sum::<f64>() / bars.len() as f64;
    let shares = bars.chunks(bars.len().div_ceil(LONGEST_SPARKLINE)).map(average);
    let top = shares.clone().fold(0.0, f64::max);
    let line = String::from_iter(shares.map(|it| HEIGHTS[(it / top * 8.0).ceil() as usize % 9]));
    let commonest = bars.iter().rev().max_by(|a, b| share(a).total_cmp(&share(b)))?;
    let [lowest, highest, commonest] = [lowest, highest, commonest].map(|bar| &bar.label);
    Some(format!("  {}", tr!("{lowest} {line} {highest}, most often {commonest}")))
}
