//! The document of a comparison: the score of each matchup, which differences are significant, and
//! a ranking.

use std::collections::{BTreeMap, BTreeSet};

use crate::present::{Writer, single};
use crate::*;

impl Writer<'_> {
    pub(super) fn comparison(&mut self) {
        let (group, matchups) = (self.group, matchups(self.group));
        let (ranking, scores) = (ranking(&matchups), Vec::from_iter(matchups.iter().map(score)));
        let is_duel = matchups.len() == 1;
        match self.medium {
            Medium::Terminal => {
                if !is_duel && !ranking.is_empty() {
                    self.bars(tr!("Ranking, and average score"), ranking.clone());
                }
                self.bars(tr!("Score: wins, with a draw as half"), scores.clone());
            }
            Medium::Page { .. } if is_duel => self.document.push(Block::Headlines(scores.clone())),
            Medium::Page { .. } => {}
            Medium::Workbook => self.sentences(scores.clone()),
        }
        self.verdicts(&matchups);
        if self.medium == Medium::Terminal && is_duel {
            for deals in single::figures(group).filter(|figure| figure.metric == DEAL_SCORE) {
                let (title, strategy) = (deals.title, matchups[0].names[0]);
                self.bars(tr!("{title}, by {strategy}"), deals.bars);
            }
        }
        self.charts(|| {
            let axes = [&*tr!("Strategy"), &tr!("Average share of the points")];
            let ranking = Plot::of_bars("ranking", &tr!("Ranking"), axes, ranking);
            if is_duel && ranking.has_values() {
                return [ranking].into_iter().chain(single::plots(group)).collect();
            }
            let axes = [&*tr!("Pairing"), &tr!("First strategy's share of the points")];
            vec![ranking, Plot::of_bars("score", &tr!("Head to head"), axes, scores)]
        });
    }

    /// Adds a heading and a verdict on each matchup. Significant differences come first, by winner.
    fn verdicts(&mut self, matchups: &[Matchup]) {
        self.document.push(Block::Heading(match matchups {
            [_] => tr!("Is the difference real?"),
            [first, ..] if first.is_sequential => tr!("Which differences are real"),
            _ => tr!("Which differences are real, with Holm's correction"),
        }));
        // The set removes duplicates: "a against b" and "b against a" have the same verdict.
        let verdicts = set_of(matchups.iter().map(|it| (!it.is_real, it.verdict())));
        self.document.extend(verdicts.into_iter().map(|(_, verdict)| Block::Detail(verdict)));
        self.document.paragraph(remark_on_ranking(matchups).map(Block::Sentence));
    }
}

/// The result of one strategy against another.
struct Matchup<'a> {
    names: [&'a str; 2],
    /// The first strategy's share of the points.
    score: Value,
    /// Whether the difference is statistically significant.
    is_real: bool,
    /// Whether the result comes from a sequential test, which stops once it is decided.
    is_sequential: bool,
}

fn matchups<'a>(group: &Group<'a>) -> Vec<Matchup<'a>> {
    let matchup = |(report, &is_real): (&&'a Report, &bool)| {
        let names = report.setup.strategies.split_once(' ')?.into();
        let is_sequential = report.setup.has(SEQUENTIAL);
        Some(Matchup { names, score: report.value(SCORE, ALL)?, is_real, is_sequential })
    };
    group.reports.iter().zip(&group.has_winner).filter_map(matchup).collect()
}

fn score(matchup: &Matchup) -> Bar {
    let [first, second] = matchup.names.map(strategy_name);
    Bar { label: tr!("{first} against {second}"), value: matchup.score }
}

impl<'a> Matchup<'a> {
    /// The two names, with the higher score first.
    fn by_score(&self) -> [&'a str; 2] {
        let [first, second] = self.names;
        if self.score.estimate < 0.5 { [second, first] } else { [first, second] }
    }

    /// The difference in Elo rating that would give this score, as text. A score of 0% or 100%
    /// gives only a lower bound.
    fn elo(&self) -> String {
        let gap = |score: f64| fixed((400.0 * (score / (1.0 - score)).log10()).abs(), 0);
        let over = |bound: f64| tr!("{gap} Elo or more", gap = gap(bound.max(0.5)));
        match (self.score.estimate, self.score.bounds()) {
            (0.0, (_, high)) => over(1.0 - high),
            (1.0, (low, _)) => over(low),
            (score, _) => format!("{} Elo", gap(score)),
        }
    }

    fn verdict(&self) -> String {
        let [first, second] = self.names.map(strategy_name);
        let gap = self.elo();
        if first == second {
            tr!("{first} meets itself, so it takes exactly half the points.")
        } else if self.is_real {
            let [winner, loser] = self.by_score().map(strategy_name);
            tr!("{winner} beats {loser}, by {gap}.")
        } else if self.is_sequential {
            let (low, high) = self.score.bounds();
            let most = percent(((0.5 - low).max(high - 0.5) * 1e3).ceil() / 1e3 + 0.5, 1);
            tr!(
                "{first} and {second} are too close to call, {gap} apart: neither's true score is above {most}."
            )
        } else {
            tr!("{first} and {second} are too close to call: the gap of {gap} may be luck.")
        }
    }
}

/// One matchup for each pair of different strategies that have played, keyed by their sorted names.
/// Keeping both "a against b" and "b against a" would count the same deals twice.
fn meetings<'a, 'b>(matchups: &'b [Matchup<'a>]) -> BTreeMap<[&'a str; 2], &'b Matchup<'a>> {
    let mut meetings = BTreeMap::new();
    for matchup in matchups {
        let [first, second] = matchup.names;
        if first != second {
            meetings.entry([first.min(second), first.max(second)]).or_insert(matchup);
        }
    }
    meetings
}

/// The reason why there is no ranking, if two strategies have not met. Averages over different
/// opponents would favour whoever met the weakest.
fn why_unranked(matchups: &[Matchup]) -> Option<String> {
    let meetings = meetings(matchups);
    let names = set_of(meetings.keys().flatten().copied());
    let mut pairs = names.iter().flat_map(|&a| names.range(a..).skip(1).map(move |&b| [a, b]));
    let [first, second] = pairs.find(|pair| !meetings.contains_key(pair))?;
    Some(tr!("No ranking, since {first} and {second} have not met."))
}

/// A remark on why there is no ranking, or on a cycle of wins (a beats b beats c beats a), which no
/// ranking can respect.
fn remark_on_ranking(matchups: &[Matchup]) -> Option<String> {
    why_unranked(matchups).or_else(|| {
        let wins = transitive_wins(matchups);
        let cycle = wins.iter().filter(|[winner, loser]| winner == loser);
        let names = list(cycle.map(|[name, _]| strategy_name(name)), "and");
        (!names.is_empty()).then(|| tr!("The wins go round in a circle among {names}, so those stand by their average score."))
    })
}

/// The transitive closure of the significant wins, as pairs of winner and loser (Warshall's
/// algorithm).
fn transitive_wins<'a>(matchups: &[Matchup<'a>]) -> BTreeSet<[&'a str; 2]> {
    let real = meetings(matchups).into_values().filter(|matchup| matchup.is_real);
    let mut wins = set_of(real.map(Matchup::by_score));
    for middle in set_of(wins.iter().map(|[winner, _]| *winner)) {
        let known = wins.clone();
        for &[winner, _] in known.iter().filter(|win| win[1] == middle) {
            wins.extend(known.iter().filter(|win| win[0] == middle).map(|win| [winner, win[1]]));
        }
    }
    wins
}

/// The strategies with their average scores, best first. Empty unless every two have met.
///
/// No strategy ranks below one that it beats, except within a cycle. An average's interval is the
/// average of the bounds, which is safe although the matchups share their deals and are correlated.
fn standings<'a>(matchups: &[Matchup<'a>]) -> Vec<(&'a str, Value)> {
    if why_unranked(matchups).is_some() {
        return Vec::new();
    }
    let mut scores: BTreeMap<&str, Vec<[f64; 3]>> = BTreeMap::new();
    for matchup in meetings(matchups).into_values() {
        let (score, (low, high)) = (matchup.score.estimate, matchup.score.bounds());
        scores.entry(matchup.names[0]).or_default().push([score, low, high]);
        scores.entry(matchup.names[1]).or_default().push([1.0 - score, 1.0 - high, 1.0 - low]);
    }
    let average = |(name, scores): (&'a str, Vec<[f64; 3]>)| {
        let [estimate, low, high] = [0, 1, 2]
            .map(|part| scores.iter().map(|score| score[part]).sum::<f64>() / scores.len() as f64);
        (name, Value { estimate, interval: Some((low, high)), ..matchups[0].score })
    };
    let mut left = Vec::from_iter(scores.into_iter().map(average));
    sort_by(&mut left, |a, b| b.1.estimate.total_cmp(&a.1.estimate));
    let wins = transitive_wins(matchups);
    let outranks = |one, other| wins.contains(&[one, other]) && !wins.contains(&[other, one]);
    let mut standings = Vec::new();
    while let Some(next) = left.iter().position(|a| !left.iter().any(|b| outranks(b.0, a.0))) {
        standings.push(left.remove(next));
    }
    standings
}

fn ranking(matchups: &[Matchup]) -> Vec<Bar> {
    let label = |place: usize, name| format!("{place}. {}", strategy_name(name));
    let ranked = (1..).zip(standings(matchups));
    ranked.map(|(place, (name, value))| Bar { label: label(place, name), value }).collect()
}

/// The ranking of the strategies in each comparison, as JSON rows for Python and JavaScript.
#[cfg(feature = "requests")]
pub fn standings_json(reports: &[Report]) -> serde_json::Value {
    use crate::report::csv::rounded;
    use crate::{GroupKind, group_reports};

    let mut rows = Vec::new();
    for group in group_reports(reports).iter().filter(|it| it.kind() == GroupKind::Comparison) {
        let setup = &group.first().setup;
        for (place, (strategy, score)) in (1..).zip(standings(&matchups(group))) {
            let (low, high) = score.bounds();
            rows.push(serde_json::json!({
                "players": setup.players,
                "hand_size": setup.hand_size,
                "place": place,
                "strategy": strategy,
                "score": rounded(score.estimate),
                "ci_low": rounded(low),
                "ci_high": rounded(high),
            }));
        }
    }
    rows.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scale;

    fn met(names: [&'static str; 2], estimate: f64) -> Matchup<'static> {
        let score = Value {
            estimate,
            interval: Some(((estimate - 0.05).max(0.0), (estimate + 0.05).min(1.0))),
            exact: None,
            scale: Scale::Percent,
            column_decimals: None,
            is_rough: false,
        };
        Matchup { names, score, is_real: (estimate - 0.5).abs() > 0.05, is_sequential: false }
    }

    fn order(matchups: &[Matchup<'static>]) -> Vec<&'static str> {
        standings(matchups).into_iter().map(|(name, _)| name).collect()
    }

    #[test]
    fn a_winner_stands_above_one_that_takes_more_from_the_weak() {
        let matchups = [met(["a", "b"], 0.4), met(["a", "c"], 0.99), met(["b", "c"], 0.6)];
        assert_eq!(order(&matchups), ["b", "a", "c"]);
        assert_eq!(remark_on_ranking(&matchups), None);
    }

    #[test]
    fn a_circle_is_named_and_stays_above_whom_it_beats() {
        let cycle = [met(["a", "b"], 0.6), met(["b", "c"], 0.9), met(["a", "c"], 0.4)];
        let matchups =
            Vec::from_iter(cycle.into_iter().chain(["a", "b", "c"].map(|it| met([it, "d"], 0.56))));
        assert_eq!(order(&matchups), ["b", "a", "c", "d"]);
        assert!(remark_on_ranking(&matchups).unwrap().contains("circle among a, b and c,"));
    }

    #[test]
    fn a_gap_in_elo_is_that_of_the_logistic_curve() {
        // Odds of 10 to 1 are 400 points, and 19 to 1 are 512.
        assert_eq!(met(["a", "b"], 1.0 / 11.0).verdict(), "b beats a, by 400 Elo.");
        assert_eq!(met(["a", "b"], 1.0).verdict(), "a beats b, by 512 Elo or more.");
    }
}
