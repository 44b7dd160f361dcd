//! Parsers for the values of the commands' arguments. An error says what to give instead, and the
//! caller adds the argument's name.

use std::time::Duration;

use simstats_core::report::read::scientific;
use simstats_core::{
    ALL, Confidence, MAX_GAMES, Pool, Score, Seat, parse_seed, piece_words, proportion, tr,
    translated, ungrouped,
};
use simstats_domino::rules::VALUES;

type Parsed<T> = Result<T, String>;

/// The numbers given to `--players` or `--hand-size`, ascending and without repeats, or those given
/// to `--held`, in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sizes(pub Vec<usize>);

/// The margin of error that `--precision` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Precision {
    pub margin: f64,
    /// Whether the user wrote the margin with `%`. A Windows batch file drops that sign, which
    /// makes the margin a hundred times as wide.
    pub is_percent: bool,
}

/// The game that `--replay` asks for: by its number, or as the first game that is counted in a
/// given row of the report, such as `ending=shared`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Replay {
    Game(u64),
    Row { metric: String, level: String },
}

/// The suffixes of a count, in English and Portuguese, each with its power of ten.
const SCALES: [(&[&str], usize); 4] = [
    (&["k", "mil", "thousand"], 3),
    (&["m", "mi", "milhão", "milhao", "milhões", "milhoes", "million", "millions"], 6),
    (&["b", "bi", "bilhão", "bilhao", "bilhões", "bilhoes", "billion", "billions"], 9),
    (&["t", "tri", "trilhão", "trilhao", "trilhões", "trilhoes", "trillion", "trillions"], 12),
];

/// Parses a number of games, such as `1,000,000`, `1e6` or `1.5M`.
pub(crate) fn count(text: &str) -> Parsed<u64> {
    let text = text.trim().to_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let word = &text[digits.len()..];
    let scale = SCALES.iter().find(|(names, _)| names.contains(&word));
    // Brazilians say "mil" for one thousand.
    let suffix =
        scale.map(|&(_, zeros)| (if text == "mil" { "1" } else { digits.trim_end() }, zeros));
    let scaled = |digits, zeros| Some(scientific(digits, zeros)?.value);
    let number = match (suffix, text.split_once('e')) {
        (Some((digits, _)), _) if digits.contains(['.', ',']) && ungrouped(digits).is_some() => {
            return Err(tr!(
                "that separator may mark thousands or decimals; write 1500000 or 1.5M, for example"
            ));
        }
        (Some((digits, zeros)), _) => scaled(digits, zeros),
        (None, Some((digits, zeros))) => zeros.parse().ok().and_then(|zeros| scaled(digits, zeros)),
        (None, None) => ungrouped(&text.replace('_', "")),
    };
    let allowed =
        translated("give a whole number from 1 to 10^15, such as 1000000, 1e6, 10k, 1.5M or 2B");
    number.filter(|number| (1..=MAX_GAMES).contains(number)).ok_or(allowed.into())
}

/// Parses a comma-separated list of numbers and ranges, such as `2,5-7`.
pub(crate) fn sizes(text: &str) -> Parsed<Sizes> {
    const LONGEST_RANGE: usize = 100;
    let mut sizes = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once("..").or(part.split_once('-')).unwrap_or((part, part));
        let [Ok(first), Ok(last)] = [first, last].map(|end| end.trim().parse::<usize>()) else {
            return Err(tr!("give a number, a list such as 2,4 or a range such as 2-4"));
        };
        match last.checked_sub(first) {
            None => return Err(tr!("a range goes upwards, as in {last}-{first}")),
            Some(LONGEST_RANGE..) => return Err(tr!("a range has at most {LONGEST_RANGE} values")),
            Some(_) => sizes.extend(first..=last),
        }
    }
    sizes.sort_unstable();
    sizes.dedup();
    Ok(Sizes(sizes))
}

/// Parses the numbers of tiles in some hands, such as `6,5,5`.
pub(crate) fn held(text: &str) -> Parsed<Sizes> {
    let counts: Result<_, _> = piece_words(text).map(str::parse).collect();
    counts.map(Sizes).map_err(|_| tr!("give the number of tiles of each other seat, as in 6,5,5"))
}

/// Parses a seat and the pip values that it lacks, such as `2=3,5`.
pub(crate) fn lacks(text: &str) -> Parsed<(Seat, Vec<u8>)> {
    let value = |word: &str| word.parse::<u8>().ok().filter(|&value| value < VALUES);
    let lacks = text.split_once(['=', ':']).and_then(|(number, values)| {
        Some((seat(number).ok()?, piece_words(values).map(value).collect::<Option<_>>()?))
    });
    lacks.ok_or(tr!("give a seat and the values from 0 to 6 that it lacks, as in 2=3,5"))
}

pub(crate) fn seed(text: &str) -> Parsed<u64> {
    parse_seed(text.trim())
        .ok_or(tr!("give a whole number from 0 to 2^64 - 1, in decimal or as 0x…"))
}

pub(crate) fn threads(text: &str) -> Parsed<usize> {
    let threads = text.trim().parse().ok().filter(|&threads| Pool::check(threads).is_ok());
    threads.ok_or(tr!("give a whole number from 1 to {most}", most = Pool::MAX_THREADS))
}

pub(crate) fn confidence(text: &str) -> Parsed<Confidence> {
    Ok(Confidence::new(proportion(text).unwrap_or_default())?)
}

pub(crate) fn precision(text: &str) -> Parsed<Precision> {
    let margin = proportion(text).filter(|&margin| 0.0 < margin && margin < 0.5);
    let margin =
        margin.ok_or(translated("give a margin above 0 and below 50%, such as 0.1% or 0.001"))?;
    Ok(Precision { margin, is_percent: text.contains('%') })
}

pub(crate) fn gap(text: &str) -> Parsed<f64> {
    let gap = proportion(text).filter(|gap| (0.000_01..=0.5).contains(gap));
    gap.ok_or_else(|| tr!("give a gap from 0.00001 to 0.5, such as 0.001 or 0.1%"))
}

pub(crate) fn score(text: &str) -> Parsed<Score> {
    let sides = text.split_once(['x', 'X', '×', '-', ':']);
    match sides.map(|(first, second)| (first.trim().parse(), second.trim().parse())) {
        Some((Ok(first), Ok(second))) => Ok([first, second]),
        _ => Err(tr!("give the points of seat 1's side and of the other, as in 5x3")),
    }
}

pub(crate) fn seat(text: &str) -> Parsed<Seat> {
    let seat = text.trim().parse().ok().and_then(Seat::new);
    seat.ok_or(tr!("give a seat from 1 to 4, where 1 leads"))
}

pub(crate) fn bot(text: &str) -> Parsed<(String, String)> {
    let parts = text.split_once('=').filter(|(_, command)| !command.trim().is_empty());
    let bot = parts.map(|(name, command)| (name.trim().into(), command.into()));
    bot.ok_or(tr!("give a name and a command, as in mine=\"python3 bot.py\""))
}

pub(crate) fn seconds(text: &str) -> Parsed<Duration> {
    let seconds = text.trim().replace(',', ".").parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(tr!("give the seconds, from 0.001 to 86400"))
}

/// Parses the `K/N` of `--shard`, which selects part K of a run that is cut into N parts.
pub(crate) fn shard(text: &str) -> Parsed<(u64, u64)> {
    match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
        Some((Ok(number), Ok(of))) if (1..=of).contains(&number) => Ok((number, of)),
        _ => Err(tr!("give K/N with K from 1 to N, as in 3/8")),
    }
}

pub(crate) fn which(text: &str) -> Parsed<Replay> {
    let text = text.trim().to_lowercase();
    if !text.starts_with(char::is_alphabetic) {
        let allowed =
            translated("give a game's number from 1 to 10^15, or a row such as ending=shared");
        return count(&text).map(Replay::Game).map_err(|_| allowed.into());
    }
    let (metric, level) = text.split_once('=').unwrap_or((&text, ALL));
    let level = level.trim().parse().map_or(level.trim().into(), |number: u64| number.to_string());
    Ok(Replay::Row { metric: metric.trim().into(), level })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use simstats_core::testing::seeded;
    use simstats_core::{grouped, join, seed_text};

    use super::*;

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
            prop_assert!(which(&text) != Ok(Replay::Game(0)));
            prop_assert!(score(&text).is_err() || seed(&text).is_err() || text.starts_with("0x"));
        }
    }
}
