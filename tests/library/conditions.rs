//! Tests of how conditions are parsed, spelled and applied.

use proptest::prelude::*;
use simstats_core::testing::seeded;
use simstats_core::{Condition, DROPPED, Facts, Selection, Table, ValueSet};
use simstats_domino as domino;
use simstats_truco as truco;

fn of_domino() -> Facts {
    domino::engine::Domino::new(domino::rules::Rules::new(4, 7), &["random".parse().unwrap()])
        .unwrap()
        .queryable()
}

fn of_truco() -> Facts {
    truco::engine::Truco::new(truco::rules::Rules::new(2), &["dealt".parse().unwrap()])
        .unwrap()
        .queryable()
}

fn spelled(text: &str, facts: &Facts) -> Result<String, String> {
    Ok(Condition::read(&[text], facts)?.spelled(facts).join(" and "))
}

#[test]
fn equal_conditions_have_one_spelling() {
    let facts = of_domino();
    for text in [
        "doubles_1>=3",
        "doubles_1 > 2",
        "DOUBLES_1=3..",
        "doubles-1 = 7,6,3..5",
        "doubles_1!=0..2",
        "doubles_1>0 and doubles_1 != 1+2",
        "'doubles_1≥3'",
    ] {
        assert_eq!(spelled(text, &facts).unwrap(), "doubles_1=3..", "{text}");
    }
    for text in [
        "blocked=1 and last=opener",
        "opener==last AND blocked!=no",
        "last>=opener e blocked=sim e last<=opener",
    ] {
        assert_eq!(spelled(text, &facts).unwrap(), "blocked=1 and last=opener", "{text}");
    }
    assert_eq!(spelled("holder_5/6>opener", &facts).unwrap(), "holder_6x5>opener");
    assert_eq!(spelled("opener<last", &facts).unwrap(), "last>opener");
    assert_eq!(spelled("ending!=out,shared", &facts).unwrap(), "ending=lowest_pips+lowest_double");
}

#[test]
fn cards_compare_by_strength() {
    let facts = of_truco();
    assert_eq!(spelled("middle_1<=7", &facts).unwrap(), "middle_1=4..7");
    assert_eq!(spelled("best_1>a", &facts).unwrap(), "best_1=2..");
    assert_eq!(spelled("best_1=pica-fumo", &facts).unwrap(), "best_1=picafumo");
    assert_eq!(spelled("holder_zap=opener", &facts).unwrap(), "holder_zap=1");
}

#[test]
fn a_refusal_names_its_cause() {
    let long = "passes=1 and ".repeat(10_000);
    for (facts, text, cause) in [
        (of_domino(), "", "a condition is missing"),
        (of_domino(), "blocked=1 and", "a condition is missing"),
        (of_domino(), "doubles_1", "is no condition"),
        (of_domino(), "doubles_1=>3", "is no condition"),
        (of_domino(), "dobles_1=3", "did you mean 'doubles_1'"),
        (of_domino(), "doubles=3", "did you mean 'doubles_1'"),
        (of_domino(), "doubles_5=3", "at a table of 4"),
        (of_domino(), "doubles_1=8", "it is 0 to 7"),
        (of_domino(), "doubles_1>7", "no value of doubles_1"),
        (of_domino(), "doubles_1=5..3", "as in 3..5"),
        (of_domino(), "doubles_1<1,2", "only after = or !="),
        (of_domino(), "first_pass=1", "cannot be '1'"),
        (of_domino(), "holder_6x6=0", "it is 1 to 4"),
        (of_domino(), "blocked=1 and blocked=0", "no value of blocked"),
        (of_domino(), "blocked=1 or passes=0", "only by 'and'"),
        (of_domino(), "ending>out", "have no order"),
        (of_domino(), "tiles_drawn=1", "needs --draw"),
        (of_domino(), "deficit_1=1", "needs --match"),
        (of_domino(), "passes=opener", "cannot be 'opener'"),
        (of_domino(), &long, "at most 500 characters"),
        (of_truco(), "worst_1=zap", "cannot be 'zap'"),
        (of_truco(), "trick_1=none", "1, 2 or tie"),
        (of_truco(), "holder_zap=last", "cannot be 'last'"),
    ] {
        let sentence = spelled(text, &facts).unwrap_err();
        assert!(sentence.contains(cause), "{sentence}");
    }
}

#[test]
fn too_many_groups_are_refused_unless_a_condition_narrows_them() {
    let facts = of_domino();
    let split =
        |text, by| Selection::new(&Condition::read(&[text], &facts).unwrap(), &[by], &facts);
    assert!(split("won_1=1", "pips_1,pips_2").unwrap_err().contains("3,025 groups"));
    assert!(split("pips_1=30..45", "pips_1,pips_2").is_ok());
    assert!(split("won_1=1", "passes,tiles_played").is_ok());
    assert!(split("won_1=1", "opener,opener").unwrap_err().contains("named twice"));
    assert!(split("won_1=1", "opener,last,blocked").is_err());
}

fn any_ranges() -> impl Strategy<Value = Vec<std::ops::RangeInclusive<u16>>> {
    let end = || prop_oneof![0..12u16, 65_533..=65_535u16];
    prop::collection::vec((end(), end()).prop_map(|(low, high)| low..=high), 0..4)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn sets_of_values_hold_what_their_ranges_do(a in any_ranges(), b in any_ranges()) {
        let [first, second] = [&a, &b].map(|ranges| ValueSet::from_iter(ranges.clone()));
        for value in (0..14).chain(65_530..=65_535) {
            let [in_a, in_b] = [&a, &b].map(|ranges| ranges.iter().any(|range| range.contains(&value)));
            prop_assert_eq!(first.intersection(&second).contains(value), in_a && in_b);
            prop_assert_eq!(first.complement().contains(value), !in_a);
        }
        prop_assert_eq!(first.complement().complement(), first);
    }

    #[test]
    fn any_text_is_read_or_gets_one_short_line(
        text in "(doubles_1|best_1|ending|last|opener|holder_[0-9]x[0-9]|out|zap| and |[=!<>,+. ]|\\.\\.|[0-9]{1,22}|\\PC|\n){0,9}",
    ) {
        for facts in [of_domino(), of_truco()] {
            match spelled(&text, &facts) {
                Ok(canonical) => prop_assert_eq!(spelled(&canonical, &facts), Ok(canonical)),
                Err(sentence) => prop_assert!(sentence.lines().count() == 1 && sentence.len() < 400),
            }
        }
    }

    #[test]
    fn a_condition_keeps_what_its_clauses_say(
        clauses in prop::collection::vec((prop::sample::select(&["=", "!=", "<", "<=", ">", ">="][..]), 0..=7u8), 1..4),
    ) {
        let facts = of_domino();
        let holds = |value: u8| {
            clauses.iter().all(|&(sign, bound)| match sign {
                "=" => value == bound,
                "!=" => value != bound,
                "<" => value < bound,
                "<=" => value <= bound,
                ">" => value > bound,
                _ => value >= bound,
            })
        };
        let texts: Vec<String> = clauses.iter().map(|(sign, bound)| format!("doubles_1{sign}{bound}")).collect();
        let Ok(condition) = Condition::read(&texts, &facts) else {
            prop_assert!(!(0..=7).any(holds));
            return Ok(());
        };
        prop_assert_eq!(&Condition::read(&condition.spelled(&facts), &facts).unwrap(), &condition);
        let selection = Selection::new(&condition, &[""; 0], &facts).unwrap();
        for (value, group) in (0..=7).zip(selection.groups(8, &[(0..=7).collect()])) {
            prop_assert_eq!(group != DROPPED, holds(value));
            prop_assert_eq!(selection.group(|_| value.into()).is_some(), holds(value));
        }
    }
}
