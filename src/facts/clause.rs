//! Reads one clause of a condition: `FACT OP VALUE`.

use std::ops::RangeInclusive;

use super::catalog::Facts;
use super::fact::Fact;
use super::values::Values;
use crate::language::tr;

/// Which of less, equal and greater a comparison lets through.
pub(super) type Signs = [bool; 3];

/// Longer ones come first, and of equal ones the canonical.
pub(super) const OPERATORS: [(&str, Signs); 10] = [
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
pub(super) enum Clause {
    Among(usize, Values),
    /// Two seats. The second is the opener, or else the last.
    Compared([usize; 2], Signs),
}

pub(super) fn read(text: &str, facts: &Facts) -> Result<Clause, String> {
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
    // Programmers write `==`.
    let value = rest[sign.len()..]
        .strip_prefix('=')
        .filter(|_| sign == "=")
        .unwrap_or(&rest[sign.len()..])
        .trim();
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
    Err(tr!(
        "the values of {name} have no order; after = or !=, list any of {choices}",
        name = fact.name,
        choices = fact.choices()
    ))
}

fn cannot_be(fact: &Fact, text: &str) -> String {
    tr!(
        "{name} cannot be '{text}'; at this table it is {choices}",
        name = fact.name,
        text = shortened(text),
        choices = fact.choices()
    )
}

/// What was typed, on one short line.
pub(super) fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut letters =
        text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
