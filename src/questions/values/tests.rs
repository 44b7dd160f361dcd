use proptest::prelude::*;

use super::*;
use crate::report::seed_text;
use crate::testing::seeded;
use crate::text::{grouped, join};

#[test]
fn counts_are_read_in_every_spelling() {
    for text in [
        "1000000",
        "1_000_000",
        "1,000,000",
        "1.000.000",
        "1e6",
        "1E6",
        "1M",
        "1m",
        "1000k",
        "1.0M",
    ] {
        assert_eq!(count(text), Ok(1_000_000), "{text}");
    }
    for (text, number) in [
        ("1.5M", 1_500_000),
        ("2 mil", 2000),
        ("mil", 1000),
        ("1 milhão", 1_000_000),
        ("1,5 MILHÃO", 1_500_000),
        ("3 bilhoes", 3_000_000_000),
        ("2 million", 2_000_000),
        ("1,5M", 1_500_000),
        ("1.000", 1000),
        ("1,000", 1000),
        ("2B", 2_000_000_000),
        ("1e15", MAX_GAMES),
        ("0.125M", 125_000),
    ] {
        assert_eq!(count(text), Ok(number), "{text}");
    }
}

#[test]
fn counts_without_one_clear_meaning_are_refused() {
    for text in [
        "",
        "0",
        "abc",
        "-1",
        "1.5",
        "1.500M",
        "1,500k",
        "1,000.000",
        "10,00",
        "1.2345k",
        "1e16",
        "1e99",
        "M",
        "1e-3",
        "1000000000000001",
    ] {
        assert!(count(text).is_err(), "{text}");
    }
}

#[test]
fn sizes_are_a_number_a_list_or_a_range() {
    for (text, expected) in [
        ("4", vec![4]),
        ("4,2,4", vec![2, 4]),
        ("5-7", vec![5, 6, 7]),
        ("5..7,1", vec![1, 5, 6, 7]),
    ] {
        assert_eq!(sizes(text), Ok(Sizes(expected)));
    }
    assert!(["", "7-5", "1-999", "2,", "-2", "a"].iter().all(|text| sizes(text).is_err()));
}

#[test]
fn shares_are_percentages_or_fractions() {
    assert_eq!(["0,1%", "0.001"].map(|text| precision(text).unwrap().margin), [0.001; 2]);
    assert_eq!(confidence("99%"), confidence("0.99"));
    assert!(
        ["99", "100%", "0", "nan", "inf"]
            .iter()
            .all(|text| confidence(text).is_err() && precision(text).is_err())
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn written_counts_are_read_back(number in 1..=MAX_GAMES, shift in 0..50u32) {
        let number = (number >> shift).max(1);
        for text in [number.to_string(), grouped(number), grouped(number).replace(',', ".")] {
            prop_assert_eq!(count(&text), Ok(number));
        }
    }

    #[test]
    fn written_seeds_are_read_back(number: u64, shift in 0..64u32) {
        prop_assert_eq!(seed(&seed_text(number >> shift)), Ok(number >> shift));
    }

    #[test]
    fn written_lists_and_ranges_are_read_back(values in prop::collection::btree_set(0..30usize, 1..9)) {
        let values: Vec<usize> = values.into_iter().collect();
        let first = values[0];
        let last = values[values.len() - 1];
        prop_assert_eq!(sizes(&format!("{first}-{last}")), Ok(Sizes((first..=last).collect())));
        prop_assert_eq!(sizes(&join(&values, ",")), Ok(Sizes(values)));
    }

    #[test]
    fn any_text_gives_a_value_in_range_or_a_complaint(text in r"[0-9]{0,20}[.,_ekMx/%=-]{0,2}[0-9]{0,20}[kMB%]?|\PC{0,8}") {
        prop_assert!(count(&text).map_or(true, |games| (1..=MAX_GAMES).contains(&games)));
        prop_assert!(sizes(&text).map_or(true, |sizes| !sizes.0.is_empty()));
        prop_assert!(shard(&text).map_or(true, |(number, of)| (1..=of).contains(&number)));
        prop_assert!(precision(&text).map_or(true, |precision| precision.margin > 0.0));
        prop_assert!(confidence(&text).map_or(true, |confidence| confidence.level() < 1.0));
        prop_assert!(which(&text) != Ok(Which::Game(0)));
        prop_assert!(score(&text).is_err() || seed(&text).is_err() || text.starts_with("0x"));
    }
}
