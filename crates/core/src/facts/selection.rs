//! `--where` and `--by`: the [`Condition`] that a game must meet to be counted, and the
//! [`Selection`] that filters games and groups them by their facts.
//!
//! A condition is a conjunction of clauses `FACT OP VALUE`. Equivalent conditions have one
//! canonical spelling, so that their reports can be merged.

use std::collections::BTreeMap;

use crate::*;

/// The most characters in a condition, both as the user types it and in its canonical spelling. A
/// report keeps it in one cell.
const LONGEST: usize = 500;

/// The key of a `--where` clause in a report's `rules` column, as in `where=won_1=1`.
pub const WHERE: &str = "where";
/// The key of the `--by` facts in a report's `rules` column, as in `by=doubles_1`.
pub const BY: &str = "by";

const MAX_GROUPS: usize = 1_000;
/// The number of groups that a [`Kind::Tailed`] fact is assumed to give.
const LIKELY_VALUES: usize = 30;

/// The key of a `--by` group: the values of its two facts, with 0 for a fact that is not used.
pub(crate) type GroupKey = [u16; 2];
/// The packed group key of a game that fails `--where`. No real key equals it, since no fact of a
/// single game reaches 255.
pub const DROPPED: u16 = u16::MAX;

/// A comparison operator, as three flags: whether it holds for less, for equal and for greater.
type Operator = [bool; 3];

/// The spellings of the operators. The first match is used, so `<=` comes before `<`, and the
/// canonical spelling before its synonyms.
const OPERATORS: [(&str, Operator); 10] = [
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

/// A parsed `--where`: clauses that must all hold. Facts are identified by their index in
/// [`Facts`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// The allowed values of each restricted fact.
    among: BTreeMap<usize, ValueSet>,
    /// Clauses that compare two facts whose values are seats, as in `last=opener`. The right-hand
    /// fact is always `opener` if the clause has it, and otherwise `last`.
    compared: BTreeMap<[usize; 2], Operator>,
}

impl Condition {
    /// Parses `texts`, each of which is one clause or several joined by `and`.
    pub fn read(texts: &[impl AsRef<str>], facts: &Facts) -> Result<Condition, String> {
        let typed: usize = texts.iter().map(|text| text.as_ref().chars().count()).sum();
        require!(typed <= LONGEST, "a condition has at most {LONGEST} characters");
        let mut condition = Condition::default();
        for text in texts {
            // Windows' cmd passes single quotes through to the program.
            let unquoted = text.as_ref().trim().trim_matches(['\'', '"']);
            let words = Vec::from_iter(unquoted.split_whitespace());
            require!(
                !words.iter().any(|word| is_one_of(word, ["or", "ou", "||"])),
                "clauses are joined only by 'and'; for one of several values, list them, as in passes=1,3"
            );
            for words in words.split(|word| is_one_of(word, ["and", "e", "&&"])) {
                require!(
                    !words.is_empty(),
                    "a condition is missing; write one such as won_1=1, or {--where help} for the facts"
                );
                condition.add_clause(&words.join(" "), facts)?;
            }
        }
        let lengths = condition.spelled(facts).into_iter().map(|it| " where=".len() + it.len());
        require!(lengths.sum::<usize>() <= LONGEST, "a condition has at most {LONGEST} characters");
        Ok(condition)
    }

    fn add_clause(&mut self, text: &str, facts: &Facts) -> Result<(), String> {
        let Some((name, op, value)) = split_clause(text) else {
            return Err(tr!(
                "'{text}' is no condition; write a fact, a sign and a value, as in won_1=1, and in a shell quote < and >",
                text = shortened(text)
            ));
        };
        let place = facts.find(&shortened(name))?;
        let (fact, role) = (&facts.all[place], value.to_lowercase());
        if !(fact.family.kind.is_seat() && ["opener", "last"].contains(&role.as_str())) {
            return self.restrict(place, fact, &matching_values(fact, op, value)?);
        }
        require!(fact.name != role, "{name} is compared with itself", name = role);
        let (places, op) = match facts.place(&role) {
            Some(other) if fact.name == "opener" => ([other, place], [op[2], op[1], op[0]]),
            Some(other) => ([place, other], op),
            // In a game without the fact `opener`, seat 1 always opens.
            None if role == "opener" => {
                return self.restrict(place, fact, &matching_values(fact, op, "1")?);
            }
            None => return Err(cannot_be(fact, value)),
        };
        let kept = self.compared.entry(places).or_insert(op);
        *kept = std::array::from_fn(|index| kept[index] && op[index]);
        if kept.contains(&true) { Ok(()) } else { Err(never_met(&facts.all[places[0]])) }
    }

    /// Narrows the allowed values of `fact`, whose index is `place`, to `values`. Fails if no
    /// possible value is left.
    fn restrict(&mut self, place: usize, fact: &Fact, values: &ValueSet) -> Result<(), String> {
        let kept = self.among.entry(place).or_insert_with(|| fact.family.kind.values());
        *kept = kept.intersection(values);
        if kept.intersection(&fact.possible).is_empty() { Err(never_met(fact)) } else { Ok(()) }
    }

    /// The canonical spelling of each clause.
    pub fn spelled(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            format!("{}={}", fact.name, join(runs(fact, values, spelled_run), "+"))
        });
        let compared = self.compared.iter().map(|(places, &op)| {
            let [left, right] = places.map(|place| &facts.all[place].name);
            format!("{left}{}{right}", symbol(op))
        });
        among.chain(compared).collect()
    }

    /// Each clause as people read it.
    pub fn in_words(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            format!("{} = {}", fact.title(), list(runs(fact, values, run_in_words), "or"))
        });
        let compared = self.compared.iter().map(|(places, &op)| {
            let [left, right] = places.map(|place| facts.all[place].title());
            format!("{left} {} {right}", symbol(op))
        });
        among.chain(compared).collect()
    }
}

fn is_one_of(word: &str, words: [&str; 3]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn symbol(op: Operator) -> &'static str {
    let found = OPERATORS.iter().find(|entry| entry.1 == op);
    found.expect("an operator accepts one or two orderings").0
}

/// Writes each range of `set`, or each single value if the fact's values have no order.
fn runs(fact: &Fact, set: &ValueSet, write: fn(&Fact, ValueRange) -> String) -> Vec<String> {
    match fact.family.kind {
        Kind::Cases(_) => set.iter().map(|value| write(fact, value..=value)).collect(),
        _ => set.ranges().iter().map(|run| write(fact, run.clone())).collect(),
    }
}

fn is_highest(fact: &Fact, value: u16) -> bool {
    !fact.family.kind.values().contains(value + 1)
}

fn spelled_run(fact: &Fact, run: ValueRange) -> String {
    let [low, high] = [*run.start(), *run.end()].map(|end| fact.family.kind.spelled(end));
    match run.len() {
        1 => low,
        _ if is_highest(fact, *run.end()) => format!("{low}.."),
        _ => format!("{low}..{high}"),
    }
}

fn run_in_words(fact: &Fact, run: ValueRange) -> String {
    let kind = fact.family.kind;
    let [low, high] = [*run.start(), *run.end()].map(|end| kind.label(end));
    match kind {
        _ if run.len() == 1 => low,
        Kind::Count(_) | Kind::Tailed(_) if is_highest(fact, *run.end()) => tr!("{low} or more"),
        _ => tr!("{low} to {high}"),
    }
}

/// Splits a clause into its fact, operator and value, if it has that form.
fn split_clause(text: &str) -> Option<(&str, Operator, &str)> {
    let (name, rest) = text.split_at(text.find(['=', '!', '<', '>', '≠', '≤', '≥'])?);
    let &(sign, op) = OPERATORS.iter().find(|(sign, _)| rest.starts_with(sign))?;
    let (name, value) = (name.trim(), &rest[sign.len()..]);
    // `==` is accepted for `=`.
    let value = value.strip_prefix('=').filter(|_| sign == "=").unwrap_or(value).trim();
    let is_malformed = name.is_empty() || value.is_empty() || value.contains(['=', '!', '<', '>']);
    (!is_malformed).then_some((name, op, value))
}

/// The values of `fact` that satisfy the clause `fact op text`, where `text` is the user's input.
fn matching_values(fact: &Fact, op: Operator, text: &str) -> Result<ValueSet, String> {
    let [less, equal, greater] = op;
    // `!=`, `>` and `<` are the complements of `=`, `<=` and `>=`.
    let inclusive: ValueSet = if less == greater {
        let ranges = text.split([',', '+']).map(|item| parse_range(fact, item.trim()));
        ranges.collect::<Result<_, _>>()?
    } else {
        check_order(fact)?;
        let is_single = !text.contains([',', '+']) && !text.contains("..");
        require!(is_single, "a list or a range goes only after = or !=");
        let bound = code(fact, text)?;
        ValueSet::from(if less == equal { 0..=bound } else { bound..=u16::MAX })
    };
    Ok(if equal { inclusive } else { inclusive.complement() })
}

/// Parses a value or a range, which must include a value that can occur.
fn parse_range(fact: &Fact, text: &str) -> Result<ValueRange, String> {
    let range = match text.split_once("..").map(|(low, high)| (low.trim(), high.trim())) {
        None | Some(("", "")) => code(fact, text)?..=code(fact, text)?,
        Some((low, high)) => {
            check_order(fact)?;
            let end = |word: &str, open| if word.is_empty() { Ok(open) } else { code(fact, word) };
            let range = end(low, 0)?..=end(high, u16::MAX)?;
            let [high, low] = [high, low].map(shortened);
            require!(!range.is_empty(), "a range goes upwards, as in {high}..{low}");
            range
        }
    };
    if fact.possible.intersection(&range.clone().into()).is_empty() {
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

fn never_met(fact: &Fact) -> String {
    let (name, choices) = (&fact.name, fact.choices());
    tr!("no value of {name} meets the condition; at this table it is {choices}")
}

fn cannot_be(fact: &Fact, text: &str) -> String {
    let (name, text, choices) = (&fact.name, shortened(text), fact.choices());
    tr!("{name} cannot be '{text}'; at this table it is {choices}")
}

/// Cuts a user's input to one short line, for quoting in an error.
fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    clipped(text.trim().replace(char::is_control, " "), LONGEST)
}

/// `--where` and `--by`, compiled: which games of a run are counted, and in which group.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The indices in `Facts::all` of the facts that the selection reads, those of `by` first.
    pub needed: Vec<usize>,
    /// The facts that games are grouped by: none, one or two.
    pub by: Vec<Fact>,
    /// The clauses of the condition, with each fact as an index into `needed`.
    among: Vec<(usize, ValueSet)>,
    compared: Vec<([usize; 2], Operator)>,
    /// The words that the selection adds to a report's `rules` column.
    pub rules: Vec<String>,
}

impl Selection {
    /// Compiles a `filter` and the names of the facts to group `by`. Only `by` can cause an error.
    pub fn new(filter: &Condition, by: &[impl AsRef<str>], facts: &Facts) -> Result<Self, String> {
        let places = split_by(by, facts)?;
        check_groups(&places, filter, facts)?;
        let by: Vec<Fact> = places.iter().map(|&place| facts.all[place].clone()).collect();
        let clauses = filter.spelled(facts).into_iter().map(|it| format!("{WHERE}={it}"));
        let names = join(by.iter().map(|fact| &fact.name), "+");
        let rules = clauses.chain((!by.is_empty()).then(|| format!("{BY}={names}"))).collect();
        let Condition { among, compared } = filter;
        let named = places.iter().chain(among.keys()).chain(compared.keys().flatten());
        let needed = Vec::from_iter(without_repeats(named.copied()));
        let index = |place| needed.iter().position(|&it| it == place).expect("it is named");
        let among = among.iter().map(|(&place, set)| (index(place), set.clone())).collect();
        let compared = compared.iter().map(|(places, &op)| (places.map(index), op)).collect();
        Ok(Selection { needed, by, among, compared, rules })
    }

    /// Whether the selection neither filters nor groups.
    pub fn is_plain(&self) -> bool {
        self.needed.is_empty()
    }

    pub fn has_condition(&self) -> bool {
        !self.among.is_empty() || !self.compared.is_empty()
    }

    /// The `--by` group of a game, or `None` if it fails `--where`. `value(i)` gives the game's
    /// value of the fact `needed[i]`.
    #[inline]
    pub fn group(&self, value: impl Fn(usize) -> u16) -> Option<GroupKey> {
        let is_among = |(index, values): &(usize, ValueSet)| values.contains(value(*index));
        let compares = |&([a, b], op): &([usize; 2], Operator)| holds(op, value(a), value(b));
        let is_kept = self.among.iter().all(is_among) && self.compared.iter().all(compares);
        is_kept.then(|| [0, 1].map(|index| if index < self.by.len() { value(index) } else { 0 }))
    }

    /// An equivalence class for a `value` of the fact `needed[index]`: values in one class are
    /// filtered and grouped alike. Clauses that compare two facts are not taken into account.
    pub fn class(&self, index: usize, value: u16) -> u16 {
        let is_refused = self.among.iter().any(|test| test.0 == index && !test.1.contains(value));
        if index < self.by.len() { value + 1 } else { is_refused.into() }
    }

    /// The group key of each game, from a column of values for each fact in `needed`. A key has the
    /// first `--by` fact in its high byte and the second in its low byte, or is [`DROPPED`] if the
    /// game fails `--where`. The loops have no branches, and vectorise.
    #[inline]
    pub fn groups(&self, games: u64, columns: &[Vec<u8>]) -> Vec<u16> {
        let mut groups = vec![0; games as usize];
        for (column, shift) in columns[..self.by.len()].iter().zip([8, 0]) {
            for (group, &value) in groups.iter_mut().zip(column) {
                *group |= u16::from(value) << shift;
            }
        }
        for (index, values) in &self.among {
            for refused in values.complement().intersection(&(0..=255).into()).ranges() {
                let low = *refused.start() as u8;
                let span = *refused.end() as u8 - low;
                for (group, value) in groups.iter_mut().zip(&columns[*index]) {
                    *group |= DROPPED * u16::from(value.wrapping_sub(low) <= span);
                }
            }
        }
        for &([left, right], op) in &self.compared {
            let pairs = columns[left].iter().zip(&columns[right]);
            for (group, (&left, &right)) in groups.iter_mut().zip(pairs) {
                *group |= DROPPED * u16::from(!holds(op, left.into(), right.into()));
            }
        }
        groups
    }
}

#[inline(always)]
fn holds([less, equal, greater]: Operator, left: u16, right: u16) -> bool {
    less & (left < right) | equal & (left == right) | greater & (left > right)
}

/// Parses the value of `--by` into the indices of its facts in `facts.all`.
fn split_by(texts: &[impl AsRef<str>], facts: &Facts) -> Result<Vec<usize>, String> {
    let names = texts.iter().flat_map(|text| text.as_ref().split([',', '+', ' ']));
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).take(3).collect();
    require!(
        texts.is_empty() || (1..=2).contains(&names.len()),
        "give one fact, or two with a comma between them; {--where help} lists them"
    );
    let places = names.iter().map(|name| facts.find(&shortened(name)));
    let places: Vec<usize> = places.collect::<Result<_, _>>()?;
    let is_twice = places.len() == 2 && places[0] == places[1];
    require!(!is_twice, "{name} is named twice", name = facts.all[places[0]].name);
    Ok(places)
}

/// Rejects a `--by` that can give too many groups. Checking before any game is played means that no
/// run fails halfway.
fn check_groups(places: &[usize], condition: &Condition, facts: &Facts) -> Result<(), String> {
    let mut groups = 1;
    for place in places {
        let Fact { possible, family, .. } = &facts.all[*place];
        let kept = condition.among.get(place);
        let values = kept.map_or(possible.len(), |kept| kept.intersection(possible).len());
        let has_tail = matches!(family.kind, Kind::Tailed(_));
        groups *= if has_tail { values.min(LIKELY_VALUES) } else { values };
    }
    if groups > MAX_GROUPS {
        let [groups, most] = [groups, MAX_GROUPS].map(|number| grouped(number as u64));
        return Err(tr!(
            "that can give {groups} groups, and the most is {most}; narrow a fact with {--where}, or take only one"
        ));
    }
    Ok(())
}
