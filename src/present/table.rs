//! A report with every figure on a line of its own, as the terminal shows it.

use std::{fmt, io};

use super::figures::{Figure, figures};
use super::groups::{Group, Kind, groups};
use super::ranking::{pairings, ranking, verdicts};
use super::split::Split;
use super::{heading, sweep};
use crate::Report;
use crate::counts::deal_score::DEAL_SCORE;
use crate::document::{Bar, Block, Document};
use crate::language::tr;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        groups(std::slice::from_ref(self)).iter().try_for_each(|group| document(group).fmt(f))
    }
}

/// Writes one section at a time, so that a large merge is never held as text.
pub(crate) fn write(reports: &[Report], mut writer: impl io::Write) -> io::Result<()> {
    for (index, group) in groups(reports).iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n\n" };
        write!(writer, "{gap}{}", document(group))?;
    }
    Ok(())
}

fn document(group: &Group) -> Document {
    let mut document = heading::document(group, "Exact fraction");
    match group.kind() {
        Kind::Single => {
            document.extend(figures(group.first(), &group.description).into_iter().flat_map(blocks))
        }
        Kind::Split => {
            document
                .extend(figures(group.first(), &group.description).into_iter().flat_map(blocks));
            document.extend(Split::of(group).blocks());
        }
        Kind::Comparison => document.extend(comparison(group)),
        Kind::Sweep => {
            document.paragraph([Block::Table(sweep::table(group))]);
            document.paragraph(sweep::precision(group).map(Block::Note));
        }
    }
    document
}

fn titled(title: String, bars: Vec<Bar>) -> Vec<Block> {
    vec![Block::Heading(title), Block::Bars(bars)]
}

fn blocks(figure: Figure) -> Vec<Block> {
    let Some(mean) = figure.mean else { return titled(figure.title, figure.bars) };
    let mut blocks = titled(figure.title, vec![Bar { label: tr!("On average"), value: mean }]);
    blocks.push(Block::Sparkline(figure.bars));
    blocks
}

fn comparison(group: &Group) -> Vec<Block> {
    let pairings = pairings(group);
    let ranking = ranking(&pairings);
    let mut blocks = Vec::new();
    if pairings.len() > 1 && !ranking.is_empty() {
        blocks.extend(titled(tr!("Ranking, and average score"), ranking));
    }
    let scores = pairings.iter().map(|pairing| pairing.bar()).collect();
    blocks.extend(titled(tr!("Score: the share of the points"), scores));
    blocks.extend(verdicts(&pairings));
    if let [only] = &pairings[..] {
        let mut figures = figures(group.first(), &group.description).into_iter();
        if let Some(deals) = figures.find(|figure| figure.metric == DEAL_SCORE) {
            let title =
                tr!("{title}, by {strategy}", title = deals.title, strategy = only.names[0]);
            blocks.extend(titled(title, deals.bars));
        }
    }
    blocks
}
