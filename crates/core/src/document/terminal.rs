//! The terminal renderer: a document as text in 80 columns. No other file pads or wraps text.

use std::fmt;

use crate::{Align, Bar, Block, Document, Scale, TextTable, is_unprintable, join, tr};

const WIDTH: usize = 80;
/// The width of a bar's label. A longer label gets a line of its own.
const LABEL: usize = 31;
const LONGEST_BAR: usize = 16;
const LONGEST_SPARKLINE: usize = 50;
/// The characters of a sparkline, by height in eighths.
const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths @ [value_width, _] = bar_widths(self);
        let line = |bar| bar_line(bar, widths);
        let first_bars = self.blocks.iter().position(|block| matches!(block, Block::Bars(_)));
        for (index, block) in self.blocks.iter().enumerate() {
            let text = match block {
                Block::Heading(text) if first_bars == Some(index + 1) => {
                    let (heading, width) = (format!("{text}  "), LABEL + value_width + 3);
                    format!("\n{heading:<width$}{}", self.precision)
                }
                Block::Heading(text) => format!("\n{}", hanging("", text)),
                Block::Gap | Block::Charts(_) => String::new(),
                Block::Title(text) | Block::Sentence(text) | Block::Note(text) => hanging("", text),
                Block::Detail(text) => hanging("  ", text),
                Block::Item(text) => hanging("  - ", text),
                Block::Command(command) => format!("  {command}"),
                Block::Table(table) => table_lines(table),
                Block::Bars(bars) | Block::Headlines(bars) => join(bars.iter().map(line), "\n"),
                Block::Sparkline(bars) => sparkline(bars).unwrap_or_default(),
            };
            if !text.is_empty() || matches!(block, Block::Gap) {
                for line in text.split('\n') {
                    writeln!(f, "{}", line.trim_end().replace(is_unprintable, "\u{fffd}"))?;
                }
            }
        }
        Ok(())
    }
}

/// The widths of the value's column and the precision's, which all the bars of a document share.
fn bar_widths(document: &Document) -> [usize; 2] {
    let (mut values, mut precisions) = (0, width(&document.precision));
    for block in &document.blocks {
        let (Block::Bars(bars) | Block::Headlines(bars)) = block else { continue };
        for Bar { value, .. } in bars {
            values = values.max(width(&at_point(&value.text())));
            precisions = precisions.max(width(&value.precision_text()));
        }
    }
    [values, precisions]
}

fn bar_line(Bar { label, value }: &Bar, [value_width, precision_width]: [usize; 2]) -> String {
    let mut label = format!("  {label}");
    if width(&label) > LABEL {
        label = label + "\n" + &" ".repeat(LABEL);
    }
    let (estimate, precision) = (at_point(&value.text()), value.precision_text());
    let room = WIDTH.saturating_sub(LABEL + value_width + precision_width + 5).min(LONGEST_BAR);
    // A rate has a bar, and a mean has none.
    let bar = bar(if value.scale == Scale::Percent { value.estimate } else { 0.0 }, room);
    format!("{label:<LABEL$} {estimate:<value_width$}  {precision:<precision_width$}  {bar}")
}

fn table_lines(table: &TextTable) -> String {
    let aligned = |(cell, align): (&String, &Align)| match align {
        Align::Inset => format!("  {cell}"),
        Align::Point => at_point(cell),
        Align::Left | Align::Right | Align::Ordinal => cell.clone(),
    };
    let mut rows = Vec::from_iter((!table.header.is_empty()).then(|| table.header.clone()));
    rows.extend(table.rows.iter().map(|row| match &row[..] {
        [_subtitle] => row.clone(),
        _ => row.iter().zip(&table.aligns).map(aligned).collect(),
    }));

    // A row's last cell may overflow its column, unless it is right-aligned.
    let overflows = |row: &[String], column: usize| {
        column + 1 == row.len() && table.aligns[column] != Align::Right
    };
    let mut widths = vec![0; table.aligns.len()];
    for row in &rows {
        for (column, cell) in row.iter().enumerate().filter(|&(at, _)| !overflows(row, at)) {
            widths[column] = widths[column].max(width(cell)).min(WIDTH);
        }
    }
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let width = widths[column];
            line += &match table.aligns[column] {
                Align::Left if overflows(row, column) => return hanging(&line, cell),
                Align::Right => format!("{cell:>width$}  "),
                Align::Ordinal => format!("{cell:>width$} "),
                _ => format!("{cell:<width$}  "),
            };
        }
        line
    };
    join(rows.iter().map(line), "\n")
}

/// The columns that `text` takes. Every character counts as one, a suit's symbol too.
fn width(text: &str) -> usize {
    text.chars().count()
}

/// Pads a number to three places before its decimal mark. Text without digits is unchanged.
fn at_point(number: &str) -> String {
    if !number.contains(|letter: char| letter.is_ascii_digit()) {
        return number.into();
    }
    let whole = number.find(['.', ',', '%']).unwrap_or(number.len());
    " ".repeat(3usize.saturating_sub(whole)) + number
}

/// Wraps a sentence to 80 columns, for a spreadsheet whose cells would cut a longer line off.
pub fn wrapped(sentence: &str) -> String {
    hanging("", sentence)
}

/// Wraps `text` at spaces after `label`, with a hanging indent of the label's width.
fn hanging(label: &str, text: &str) -> String {
    let indent = width(label);
    let mut lines = label.to_owned();
    let mut column = indent;
    for word in text.split(' ') {
        if column > indent && column + 1 + width(word) > WIDTH {
            lines += &format!("\n{}", " ".repeat(indent));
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

/// A bar that fills a `share` of `width` columns, to an eighth of a column.
fn bar(share: f64, width: usize) -> String {
    let eighths = (share.min(1.0) * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A histogram as one line of block characters, with its first and last labels at the ends. `None`
/// if it has fewer than two bars.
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
