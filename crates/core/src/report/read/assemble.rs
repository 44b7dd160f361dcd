//! Rebuilds a tally from the rows of a saved report: puts them in order, and checks that none is
//! missing and that their counts add up.

use std::collections::{BTreeMap, HashMap};

use crate::report::read::{Entry, FileError};
use crate::*;

/// The rows that are not yet in the tally, by metric and level.
type Loose = HashMap<(String, String), Entry>;
type Assembled = Result<Tally, FileError>;

/// Builds and checks the tally of one report's rows. `span` is `None` if every deal was enumerated.
pub(super) fn tally(entries: Vec<Entry>, span: Option<Span>, layout: Option<&Schema>) -> Assembled {
    let played = span.map(|span| span.games);
    let Some(layout) = layout.filter(|layout| !layout.by.is_empty()) else {
        return whole(entries, played, layout);
    };
    let lacks_own = entries[0].error(missing(KEPT, ALL));
    let mut groups: BTreeMap<Vec<FactValue>, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        groups.entry(entry.group.clone()).or_default().push(entry);
    }
    let own = groups.remove(&Vec::new()).ok_or(lacks_own)?;
    let misfit = own[0].error(unbalanced(KEPT));
    let only_kept = Schema { is_selected: true, ..Schema::new(Tally::new(), |_| {}) };
    let mut tally = whole(own, played, Some(&only_kept))?;
    let played = tally.levels(KEPT)[0].trials;
    tally.by = layout.by.iter().map(|fact| fact.name.clone()).collect();
    for (values, entries) in groups {
        tally.groups.insert(values, whole(entries, Some(played), Some(layout))?);
    }
    let kept = |tally: &Tally| u128::from(tally.count(KEPT, ALL));
    if kept(&tally) == tally.groups.values().map(kept).sum() { Ok(tally) } else { Err(misfit) }
}

/// Builds and checks the tally of a run without `--by`, or of one `--by` group. The number of games
/// `played` is `None` if every deal was enumerated.
fn whole(entries: Vec<Entry>, played: Option<u64>, layout: Option<&Schema>) -> Assembled {
    let first = entries[0].line;
    let mut loose = Loose::new();
    let mut lines = HashMap::new();
    for entry in entries {
        lines.entry(entry.metric.clone()).or_insert(entry.line);
        let key = (entry.metric.clone(), entry.level.name.clone());
        if let Some(Entry { line, .. }) = loose.get(&key).filter(|it| it.level != entry.level) {
            return Err(entry.error(tr!("this row repeats line {line} with other counts")));
        }
        loose.entry(key).or_insert(entry);
    }
    let error = |name: &str, cause| FileError { line: *lines.get(name).unwrap_or(&first), cause };

    let mut tally = Tally::new();
    let is_selected = layout.is_some_and(|layout| layout.is_selected);
    if let Some(Schema { blank, .. }) = layout {
        let blank = if is_selected { &blank.clone().kept(0, 0) } else { blank };
        for Metric { name, .. } in &blank.metrics {
            let levels = take_levels(&mut loose, blank, name);
            let levels = levels.map_err(|level| error(name, missing(name, &level)))?;
            tally.push(Metric { name: name.clone(), levels });
        }
    }
    append_unknown(&mut tally, loose)?;

    let played = played.unwrap_or(tally.metrics[0].levels[0].trials);
    let games = if is_selected { tally.count(KEPT, ALL) } else { played };
    let mut audit = Audit { tally: &tally, games: games.into(), fault: None };
    if is_selected {
        audit.out_of(KEPT, played.into());
    }
    audit_any_game(&tally, layout.is_some(), &mut audit);
    if let Some(layout) = layout {
        (layout.audit)(&mut audit);
    }
    audit.fault.map_or(Ok(tally), |metric| Err(error(&metric, unbalanced(&metric))))
}

fn unbalanced(metric: &str) -> String {
    tr!(
        "the counts of {metric} do not add up, so a row is missing or was changed; use the original file"
    )
}

fn missing(metric: &str, level: &str) -> String {
    tr!(
        "this setup's row {metric}={level} is missing; use the original file, or save it with no filter on"
    )
}

/// Takes from `loose` the rows that `metric` has in `blank` and, for a histogram, those of its
/// higher values. The error is the level of a missing row.
fn take_levels(loose: &mut Loose, blank: &Tally, metric: &str) -> Result<Vec<Level>, String> {
    let mut take = |level: String| {
        loose.remove(&(metric.into(), level.clone())).map(|entry| entry.level).ok_or(level)
    };
    let known = blank.levels(metric).iter().map(|level| take(level.name.clone()));
    let mut levels: Vec<Level> = known.collect::<Result<_, _>>()?;
    if blank.is_histogram(metric) {
        levels.extend((levels.len()..).map_while(|value| take(value.to_string()).ok()));
        if loose.keys().any(|(other, _)| other == metric) {
            return Err(levels.len().to_string());
        }
    }
    Ok(levels)
}

/// Appends the metrics that this release does not know, in the order of the file. They come from a
/// user's own game or from a later release.
fn append_unknown(tally: &mut Tally, loose: Loose) -> Result<(), FileError> {
    const MAX_ROWS: usize = 10_000;
    let mut entries: Vec<Entry> = loose.into_values().collect();
    sort_by_key(&mut entries, |entry| entry.line);
    if let Some(entry) = entries.get(MAX_ROWS) {
        return Err(entry.error(tr!("one setup has more than {MAX_ROWS} rows")));
    }
    if let Some(entry) = entries.iter().find(|entry| !tally.levels(&entry.metric).is_empty()) {
        let (metric, level) = (&entry.metric, &entry.level.name);
        return Err(entry.error(tr!("{metric} has no level {level}")));
    }
    let known = tally.metrics.len();
    for Entry { metric, level, .. } in entries {
        tally.rate(&metric, level.name, level.count, level.trials);
    }
    for index in known..tally.metrics.len() {
        if tally.is_histogram(&tally.metrics[index].name) {
            sort_by_key(&mut tally.metrics[index].levels, |level| level.name.parse::<u64>().ok());
        }
    }
    Ok(())
}

/// Makes the consistency checks that apply to every game. In a built-in game, each histogram must
/// also count all the games.
fn audit_any_game(tally: &Tally, is_built_in: bool, audit: &mut Audit) {
    for Metric { name, levels } in &tally.metrics {
        let mean_of = name.strip_suffix(MEAN_SUFFIX).filter(|stem| !tally.levels(stem).is_empty());
        let Some(histogram) = mean_of else {
            audit.check(name, levels.iter().all(|level| level.count <= level.trials));
            continue;
        };
        let trials = if is_built_in { audit.games } else { levels[0].trials.into() };
        audit.shares(histogram, trials);
        audit.out_of(name, trials);
        audit.check(name, audit.count(name, ALL) == audit.weighted_sum(histogram));
    }
}
