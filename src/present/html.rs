//! A report as a page: its headlines in large type, and its figures as charts.

use std::io;

use super::figures::headline;
use super::groups::{Group, Kind, groups};
use super::plots::plots;
use super::ranking::{pairings, verdicts};
use super::split::Split;
use super::{heading, sweep};
use crate::Report;
use crate::document::{Bar, Block, Document, Shape, html};
use crate::language::tr;
use crate::text::grouped;

/// More charts than this make a page too slow to open.
const MOST_CHARTED_RUNS: usize = 100;

/// `command` gives the command line that makes a group's reports again, if there is one.
pub(crate) fn write(
    reports: &[Report],
    command: impl Fn(&Group) -> Option<String>,
    writer: impl io::Write,
) -> io::Result<()> {
    let groups = groups(reports);
    let title = groups.first().map_or(String::new(), |group| heading::of_group(group).remove(0));
    html::write(&title, documents(&groups, command), writer)
}

/// One for each run.
pub(crate) fn documents(
    groups: &[Group],
    command: impl Fn(&Group) -> Option<String>,
) -> impl Iterator<Item = Document> {
    groups.iter().enumerate().map(move |(index, group)| {
        let mut document = document(group, command(group), index < MOST_CHARTED_RUNS);
        if index == 0 && groups.len() > MOST_CHARTED_RUNS {
            let runs = grouped(groups.len() as u64);
            let note = tr!(
                "Only the first {most} of these {runs} runs have charts. The CSV has every figure.",
                most = MOST_CHARTED_RUNS
            );
            document.blocks.insert(0, Block::Note(note));
        }
        document
    })
}

fn document(group: &Group, command: Option<String>, is_charted: bool) -> Document {
    let mut document = heading::document(group, "exactly");
    document.extend(command.map(Block::Command));
    match group.kind() {
        Kind::Single | Kind::Split => document.push(Block::Headlines(headlines(group))),
        Kind::Comparison => {
            let pairings = pairings(group);
            if let [only] = &pairings[..] {
                document.push(Block::Headlines(vec![only.bar()]));
            }
            document.extend(verdicts(&pairings));
        }
        Kind::Sweep => {}
    }
    let plots = if is_charted { plots(group) } else { Vec::new() };
    if group.first().span.is_some() && plots.iter().any(|plot| plot.shape != Shape::Grid) {
        let precision = &document.precision;
        let note =
            tr!("Black marks show each {precision}. With many games they shrink to one line.");
        document.push(Block::Note(note));
    }
    document.push(Block::Charts(plots));
    if group.kind() == Kind::Split && !group.first().tally.groups.is_empty() {
        let split = Split::of(group);
        document.extend(split.notes().into_iter().map(Block::Note));
        let mut table = split.table(usize::MAX);
        for (column, fact) in table.header.iter_mut().zip(&group.description.by) {
            *column = fact.title();
        }
        document.extend([Block::Heading(tr!("Every group")), Block::Table(table)]);
    }
    if group.kind() == Kind::Sweep {
        document.extend([Block::Heading(tr!("Every table")), Block::Table(sweep::table(group))]);
        document.extend(sweep::precision(group).map(Block::Note));
    }
    document
}

fn headlines(group: &Group) -> Vec<Bar> {
    let headlines = group.description.headlines.iter();
    headlines
        .filter_map(|figure| {
            Some(Bar { label: figure.title.clone(), value: headline(group.first(), figure)? })
        })
        .collect()
}
