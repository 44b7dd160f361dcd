//! A condition on facts: how it is read, and its one spelling however it was typed.
//! A clause is `FACT OP VALUE`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::facts::{Fact, Facts, Kind};
use crate::text::{join, list};
use crate::tr;

/// The most characters, as it is typed and as it is spelled. A report keeps it in one cell.
const LONGEST: usize = 500;

/// All its clauses hold. Facts go by their places in the catalog.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub(crate) among: BTreeMap<usize, Values>,
    pub(crate) compared: BTreeMap<[usize; 2], Signs>,
}

impl Condition {
    /// Each of the `texts` is one clause, or several joined by `and`.
    pub fn read(texts: &[impl AsRef<str>], facts: &Facts) -> Result<Condition, String> {
        let too_long = || tr!("a condition has at most {LONGEST} characters");
        if texts.iter().map(|text| text.as_ref().chars().count()).sum::<usize>() > LONGEST {
            return Err(too_long());
        }
        let mut condition = Condition::default();
        for text in texts {
            // cmd hands single quotes on.
            let words: Vec<&str> =
                text.as_ref().trim().trim_matches(['\'', '"']).split_whitespace().collect();
            if words.iter().any(|word| is_one_of(word, ["or", "ou", "||"])) {
                return Err(tr!(
                    "clauses are joined only by 'and'; for one of several values, list them, as in passes=1,3"
                ));
            }
            for words in words.split(|word| is_one_of(word, ["and", "e", "&&"])) {
                if words.is_empty() {
                    return Err(tr!(
                        "a condition is missing; write one such as won_1=1, or {--where help} for the facts"
                    ));
                }
                condition.add(read_clause(&words.join(" "), facts)?, facts)?;
            }
        }
        let clauses = condition.spelled(facts);
        if clauses.iter().map(|clause| " where=".len() + clause.len()).sum::<usize>() > LONGEST {
            return Err(too_long());
        }
        Ok(condition)
    }

    fn add(&mut self, clause: Clause, facts: &Facts) -> Result<(), String> {
        let (place, can_hold) = match clause {
            Clause::Among(place, values) => {
                let fact = &facts.all[place];
                let kept = self.among.entry(place).or_insert_with(|| fact.family.kind.values());
                *kept = kept.common(&values);
                (place, !kept.common(&fact.possible).is_empty())
            }
            Clause::Compared(places, signs) => {
                let kept = self.compared.entry(places).or_insert(signs);
                *kept = std::array::from_fn(|sign| kept[sign] && signs[sign]);
                (places[0], kept.contains(&true))
            }
        };
        if can_hold {
            return Ok(());
        }
        let (name, choices) = (&facts.all[place].name, facts.all[place].choices());
        Err(tr!("no value of {name} meets the condition; at this table it is {choices}"))
    }

    /// The canonical spelling of each clause.
    pub fn spelled(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            let runs = runs(fact, values).map(|run| spelled_run(fact, run));
            format!("{}={}", fact.name, join(runs, "+"))
        });
        let compared = self.compared.iter().map(|(places, &signs)| {
            let [left, right] = places.map(|place| &facts.all[place].name);
            format!("{left}{}{right}", operator(signs))
        });
        among.chain(compared).collect()
    }

    /// Each clause as people read it.
    pub fn in_words(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            let runs = runs(fact, values).map(|run| run_in_words(fact, run));
            format!("{} = {}", fact.title(), list(runs, "or"))
        });
        let compared = self.compared.iter().map(|(places, &signs)| {
            let [left, right] = places.map(|place| facts.all[place].title());
            format!("{left} {} {right}", operator(signs))
        });
        among.chain(compared).collect()
    }
}

fn is_one_of(word: &str, words: [&str; 3]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn operator(signs: Signs) -> &'static str {
    OPERATORS.iter().find(|operator| operator.1 == signs).expect("each sign rules one order out").0
}

/// The ranges of `values`, or each one alone where they have no order.
fn runs(fact: &Fact, values: &Values) -> impl Iterator<Item = RangeInclusive<u16>> {
    match fact.family.kind {
        Kind::Cases(_) => values.iter().map(|value| value..=value).collect(),
        _ => values.ranges().to_vec(),
    }
    .into_iter()
}

fn is_highest(fact: &Fact, value: u16) -> bool {
    !fact.family.kind.values().contains(value + 1)
}

fn spelled_run(fact: &Fact, run: RangeInclusive<u16>) -> String {
    let [low, high] = [*run.start(), *run.end()].map(|end| fact.family.kind.spelled(end));
    match run.len() {
        1 => low,
        _ if is_highest(fact, *run.end()) => format!("{low}.."),
        _ => format!("{low}..{high}"),
    }
}

fn run_in_words(fact: &Fact, run: RangeInclusive<u16>) -> String {
    let kind = fact.family.kind;
    let [low, high] = [*run.start(), *run.end()].map(|end| kind.label(end));
    match kind {
        _ if run.len() == 1 => low,
        Kind::Count(_) | Kind::Tailed(_) if is_highest(fact, *run.end()) => tr!("{low} or more"),
        _ => tr!("{low} to {high}"),
    }
}

/// Which of less, equal and greater a comparison lets through.
pub(crate) type Signs = [bool; 3];

/// Longer ones come first, and of equal ones the canonical.
pub(crate) const OPERATORS: [(&str, Signs); 10] = [
    ("!=", [true, false, true]),
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("<>", [true, false, true]),
    ("≠", [true, false, true]),
    ("≤", [true, true, false]),
    ("≥", [false, true, true]),
    ("=", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

/// Facts go by their places in the catalog.
pub(crate) enum Clause {
    Among(usize, Values),
    /// Two seats. The second is the opener, or else the last.
    Compared([usize; 2], Signs),
}

fn read_clause(text: &str, facts: &Facts) -> Result<Clause, String> {
    let (name, rest) =
        text.split_at(text.find(['=', '!', '<', '>', '≠', '≤', '≥']).unwrap_or(text.len()));
    let name = name.trim();
    let operator = OPERATORS.iter().find(|(sign, _)| rest.starts_with(sign));
    let shapeless = || {
        tr!(
            "'{text}' is no condition; write a fact, a sign and a value, as in won_1=1, and in a shell quote < and >",
            text = shortened(text)
        )
    };
    let Some(&(sign, signs)) = operator.filter(|_| !name.is_empty()) else {
        return Err(shapeless());
    };
    let value = &rest[sign.len()..];
    // Programmers write `==`.
    let value = value.strip_prefix('=').filter(|_| sign == "=").unwrap_or(value).trim();
    if value.is_empty() || value.contains(['=', '!', '<', '>']) {
        return Err(shapeless());
    }
    let place = facts.find(&shortened(name))?;
    let fact = &facts.all[place];
    let role = value.to_lowercase();
    if !(fact.family.kind.is_seat() && ["opener", "last"].contains(&role.as_str())) {
        return Ok(Clause::Among(place, values(fact, signs, value)?));
    }
    match facts.place(&role) {
        Some(other) if other == place => {
            Err(tr!("{name} is compared with itself", name = fact.name))
        }
        Some(other) if fact.name == "opener" => {
            Ok(Clause::Compared([other, place], [signs[2], signs[1], signs[0]]))
        }
        Some(other) => Ok(Clause::Compared([place, other], signs)),
        // Where the opener is no fact, it is always seat 1.
        None if role == "opener" => Ok(Clause::Among(place, values(fact, signs, "1")?)),
        None => Err(cannot_be(fact, value)),
    }
}

fn values(fact: &Fact, [less, equal, greater]: Signs, text: &str) -> Result<Values, String> {
    if less == greater {
        let listed = text.split([',', '+']).map(|item| range(fact, item.trim()));
        let listed: Values = listed.collect::<Result<_, _>>()?;
        return Ok(if equal { listed } else { listed.others() });
    }
    check_order(fact)?;
    if text.contains([',', '+']) || text.contains("..") {
        return Err(tr!("a list or a range goes only after = or !="));
    }
    let bound = code(fact, text)?;
    let at_most = Values::from(0..=bound);
    let at_least = Values::from(bound..=u16::MAX);
    Ok(match (less, equal) {
        (true, true) => at_most,
        (true, false) => at_least.others(),
        (false, true) => at_least,
        (false, false) => at_most.others(),
    })
}

/// One value, or a range that holds one, that can occur.
fn range(fact: &Fact, text: &str) -> Result<RangeInclusive<u16>, String> {
    let range = match text.split_once("..").map(|(low, high)| (low.trim(), high.trim())) {
        None | Some(("", "")) => code(fact, text)?..=code(fact, text)?,
        Some((low, high)) => {
            check_order(fact)?;
            let end = |text: &str, open| if text.is_empty() { Ok(open) } else { code(fact, text) };
            let range = end(low, 0)?..=end(high, u16::MAX)?;
            if range.is_empty() {
                let [high, low] = [high, low].map(shortened);
                return Err(tr!("a range goes upwards, as in {high}..{low}"));
            }
            range
        }
    };
    if fact.possible.common(&range.clone().into()).is_empty() {
        return Err(cannot_be(fact, text));
    }
    Ok(range)
}

fn code(fact: &Fact, word: &str) -> Result<u16, String> {
    fact.family.kind.code(word).ok_or_else(|| cannot_be(fact, word))
}

fn check_order(fact: &Fact) -> Result<(), String> {
    if fact.family.kind.has_order() {
        return Ok(());
    }
    let (name, choices) = (&fact.name, fact.choices());
    Err(tr!("the values of {name} have no order; after = or !=, list any of {choices}"))
}

fn cannot_be(fact: &Fact, text: &str) -> String {
    let (name, text, choices) = (&fact.name, shortened(text), fact.choices());
    tr!("{name} cannot be '{text}'; at this table it is {choices}")
}

/// What was typed, on one short line.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut letters =
        text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// Its ranges ascend, and neither overlap nor touch. So equal sets are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values(Vec<RangeInclusive<u16>>);

impl Values {
    pub fn ranges(&self) -> &[RangeInclusive<u16>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(RangeInclusive::len).sum()
    }

    pub fn contains(&self, value: u16) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }

    pub fn iter(&self) -> impl Iterator<Item = u16> {
        self.0.iter().cloned().flatten()
    }

    pub fn common(&self, other: &Values) -> Values {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end())).collect()
    }

    pub fn others(&self) -> Values {
        let mut gaps = Vec::new();
        let mut next = Some(0);
        for range in &self.0 {
            gaps.extend(next.zip(range.start().checked_sub(1)).map(|(first, last)| first..=last));
            next = range.end().checked_add(1);
        }
        gaps.extend(next.map(|first| first..=u16::MAX));
        gaps.into_iter().collect()
    }
}

impl From<RangeInclusive<u16>> for Values {
    fn from(range: RangeInclusive<u16>) -> Values {
        Values::from_iter([range])
    }
}

impl FromIterator<RangeInclusive<u16>> for Values {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u16>>>(ranges: I) -> Values {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        let mut joined: Vec<RangeInclusive<u16>> = Vec::new();
        for range in ranges {
            match joined.last_mut() {
                Some(last) if *range.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => joined.push(range),
            }
        }
        Values(joined)
    }
}
