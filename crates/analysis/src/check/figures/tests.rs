//! Checks the sheets of simulators that share no code with the engines, and have the slips that
//! students make.

use std::io::Cursor;

use simstats_core::{Chosen, Options, join};

use super::*;
use crate::check::domino::DominoReferee;
use crate::check::truco::TrucoReferee;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(word ^ word >> 31) * bound as u128) >> 64) as usize
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    NoTieBreak,
    Seat1Opens,
    NoTiedTricks,
}

/// What one game adds to each column. The last column is a mean.
type Counts = [u8; 6];

const DOMINO_COLUMNS: &str =
    "blocked,win_1,win_by_position_1,ending_lowest_double,ending_shared,passes_mean";
const TRUCO_COLUMNS: &str = "win_1,draw,ending_two_straight,ending_first_tied,tricks_played_3";
const DOMINO: [&str; 4] = ["random", "random-tile", "first", "heaviest"];
const TRUCO: [&str; 2] = ["dealt", "random"];

fn play_domino(strategy: &str, slip: Slip, random: &mut Random) -> Counts {
    let mut tiles =
        Vec::from_iter((0..7u8).flat_map(|high| (0..=high).map(move |low| [high, low])));
    random.shuffle(&mut tiles);
    let mut hands = Vec::from_iter(tiles.chunks(7).map(<[_]>::to_vec));
    let six = tiles.iter().position(|tile| *tile == [6, 6]).unwrap();
    let first = if slip == Slip::Seat1Opens { 0 } else { six };
    let (opener, mut ends) = (first / 7, hands[first / 7].remove(first % 7));
    let (mut seat, mut passes, mut waiting) = (opener, 0, 0);
    let mut moves = Vec::new();
    while waiting < 4 && !hands[seat].is_empty() {
        seat = (seat + 1) % 4;
        let hand = &mut hands[seat];
        moves.clear();
        for (at, tile) in hand.iter().enumerate() {
            let sides = 0..if ends[0] == ends[1] { 1 } else { 2 };
            moves.extend(sides.filter(|&side| tile.contains(&ends[side])).map(|side| (at, side)));
        }
        if moves.is_empty() {
            waiting += 1;
            continue;
        }
        let pips = |at: usize| hand[at][0] + hand[at][1];
        match strategy {
            "first" => moves.truncate(1),
            "heaviest" => {
                let most = moves.iter().map(|it| pips(it.0)).max().unwrap();
                moves.retain(|it| pips(it.0) == most);
            }
            "random-tile" => {
                let mut playable = Vec::from_iter(moves.iter().map(|it| it.0));
                playable.dedup();
                let chosen = playable[random.below(playable.len())];
                moves.retain(|it| it.0 == chosen);
            }
            _ => {}
        }
        let (at, side) = moves[random.below(moves.len())];
        let [high, low] = hand.remove(at);
        ends[side] = if high == ends[side] { low } else { high };
        passes += std::mem::take(&mut waiting);
    }
    let (is_blocked, mut winners) = (waiting == 4, vec![seat]);
    let mut by_double = false;
    if is_blocked {
        let pips = |seat: &usize| hands[*seat].iter().flatten().sum::<u8>();
        let fewest = (0..4).map(|seat| pips(&seat)).min().unwrap();
        winners = (0..4).filter(|seat| pips(seat) == fewest).collect();
        let double = |seat: usize| {
            hands[seat].iter().filter(|it| it[0] == it[1]).min().map(|it| (it[0], seat))
        };
        let lowest = winners.iter().filter_map(|&seat| double(seat)).min();
        if let Some((_, seat)) = lowest.filter(|_| winners.len() > 1 && slip != Slip::NoTieBreak) {
            (winners, by_double) = (vec![seat], true);
        }
    }
    let [seat_1, opener] = [0, opener].map(|seat| winners.contains(&seat).into());
    [is_blocked.into(), seat_1, opener, by_double.into(), (winners.len() > 1).into(), passes]
}

fn play_truco(strategy: &str, slip: Slip, random: &mut Random) -> Counts {
    let mut deck: [usize; 40] = std::array::from_fn(|card| card);
    random.shuffle(&mut deck);
    if strategy == "random" {
        deck[1..7].chunks_mut(3).for_each(|hand| random.shuffle(hand));
    }
    let manilha = (deck[0] / 4 + 1) % 10;
    let strength =
        |card: usize| if card / 4 == manilha { 10 + card as i32 % 4 } else { card as i32 / 4 };
    let trick = |at: usize| match (strength(deck[1 + at]) - strength(deck[4 + at])).signum() {
        0 if slip == Slip::NoTiedTricks => -1,
        result => result,
    };
    let [first, second, third] = [0, 1, 2].map(trick);
    let is_long = first + second == 0;
    let winner = if is_long { if third == 0 { first } else { third } } else { first + second };
    let events = [
        winner > 0,
        winner == 0,
        first != 0 && first == second,
        first == 0 && second != 0,
        is_long,
        false,
    ];
    events.map(u8::from)
}

#[derive(Clone)]
struct Student {
    games: u64,
    sums: [u64; 6],
}

fn student(games: u64, mut play: impl FnMut() -> Counts) -> Student {
    let mut sums = [0; 6];
    for _ in 0..games {
        sums.iter_mut().zip(play()).for_each(|(sum, count)| *sum += u64::from(count));
    }
    Student { games, sums }
}

/// The ways to write a rate: as a count, a share, and a percentage with one decimal or none.
const FORMS: [fn(u64, f64) -> String; 4] = [
    |count, _| count.to_string(),
    |_, share| format!("{share:.4}"),
    |_, share| format!("{:.1}%", 100.0 * share),
    |_, share| format!("{:.0}%", 100.0 * share),
];

fn written(columns: &str, class: &[Student], form: fn(u64, f64) -> String) -> String {
    let mut sheet = format!("name,games,{columns}\n");
    for (number, Student { games, sums }) in (1..).zip(class) {
        let cell = |(column, &sum): (&str, &u64)| match sum as f64 / *games as f64 {
            mean if column.ends_with("mean") => format!("{mean:.2}"),
            share => form(sum, share),
        };
        let cells = join(columns.split(',').zip(sums).map(cell), ",");
        sheet += &format!("student {number},{games},{cells}\n");
    }
    sheet
}

fn in_brazil(sheet: &str) -> String {
    let sheet = sheet.replace(',', ";").replace('.', ",").replace("name;games", "Nome;Jogos");
    sheet.replace(";1000;", ";1.000;").replace(";10000;", ";10.000;")
}

fn domino() -> DominoReferee {
    let rules = simstats_domino::rules::Rules::plain();
    DominoReferee { rules, players: None, hand_size: None, options: Chosen(Vec::new()) }
}

fn truco() -> TrucoReferee {
    TrucoReferee { rules: simstats_truco::rules::Rules::plain(), shows_vira: false }
}

fn read<R: Referee>(referee: &R, sheet: &str) -> FigureCheck<R> {
    let mut check = FigureCheck::new(referee.clone(), &[], &[Language::ENGLISH]).unwrap();
    let log = Log {
        bytes: Box::new(Cursor::new(sheet.to_owned())),
        name: None,
        watch: &Watch::default(),
    };
    assert!(matches!(check.read("class.csv", log), Ok(None)), "{sheet}");
    check
}

/// Calls `test` with a function that judges sheets of these `columns`, all by the same runs.
fn with_judge<R: Referee>(
    referee: R,
    columns: &str,
    games: u64,
    test: impl FnOnce(&mut dyn FnMut(&str) -> Vec<Verdict>),
) {
    let check = read(&referee, &written(columns, &[student(1, || [0; 6])], FORMS[0]));
    let watch = Watch::default();
    let mut judge = Judge { games, ..Judge::new(&check, Confidence::default(), &watch) };
    test(&mut |sheet| judge.verdicts(&read(&referee, sheet).sheet.entries).unwrap());
}

/// The line and the worst column of each entry that fits no strategy.
fn failures(verdicts: &[Verdict]) -> Vec<(u64, &str)> {
    let failed = verdicts.iter().filter_map(|it| Some((&it.entry, it.failure.as_ref()?.failed[0])));
    failed.map(|(entry, at)| (entry.line, &*entry.claims[at].heading)).collect()
}

#[test]
fn a_class_of_domino_passes_in_every_form_and_its_slips_are_found() {
    let random = &mut Random(1);
    let mut plays = |games, strategy, slip| student(games, || play_domino(strategy, slip, random));
    let mut class =
        vec![plays(5000, "random", Slip::NoTieBreak), plays(10_000, "first", Slip::Seat1Opens)];
    class.extend(
        (0..28).map(|at| plays(if at < 4 { 10_000 } else { 1000 }, DOMINO[at % 4], Slip::None)),
    );
    with_judge(domino(), DOMINO_COLUMNS, 10_000, |judge| {
        for sheet in FORMS.map(|form| written(DOMINO_COLUMNS, &class, form)) {
            for verdicts in [judge(&sheet), judge(&in_brazil(&sheet))] {
                let found = failures(&verdicts);
                assert!(
                    matches!(found[..], [(2, "ending_shared" | "ending_lowest_double"), (3, _)]),
                    "{found:?}"
                );
                let house_rule =
                    |at: usize| verdicts[at].failure.as_ref().unwrap().house_rule.clone();
                assert_eq!(house_rule(0), None);
                assert_eq!(house_rule(1).unwrap(), ["opening any"]);
            }
        }
        let verdicts = judge(&written(DOMINO_COLUMNS, &class, FORMS[0]));
        assert_eq!([&verdicts[2].fits[..], &verdicts[5].fits[..]], [[0], [3]]);
        // Ten thousand games do not tell `first` from `random-tile`.
        assert_eq!(verdicts[4].fits, [1, 2]);
    });
}

#[test]
fn a_truco_that_ignores_ties_is_found() {
    let random = &mut Random(2);
    let mut class = vec![student(1000, || play_truco("dealt", Slip::NoTiedTricks, random))];
    class.extend(
        (0..29)
            .map(|at| student(1000 << (at % 3), || play_truco(TRUCO[at % 2], Slip::None, random))),
    );
    with_judge(truco(), TRUCO_COLUMNS, 4000, |judge| {
        for sheet in FORMS.map(|form| written(TRUCO_COLUMNS, &class, form)) {
            assert_eq!(failures(&judge(&sheet)), [(2, "ending_first_tied")]);
            assert_eq!(failures(&judge(&in_brazil(&sheet))), [(2, "ending_first_tied")]);
        }
    });
}

#[test]
fn a_rare_count_has_its_exact_tail_and_rounding_widens_the_range() {
    // A draw has the chance 360 in 1,087,541. In 1,000 hands, twice the chance of two or more is
    // 8.8%, and of three or more 0.9%. One figure fails at 4%.
    with_judge(truco(), "draw", 1000, |judge| {
        let mut fails =
            |row: &str| !failures(&judge(&format!("games,draw (count)\n{row}"))).is_empty();
        assert_eq!(["1000,0", "1000,2", "1000,3"].map(&mut fails), [false, false, true]);
        assert_eq!(["100000,0", "100000,0%", "100000,0.01%"].map(&mut fails), [true, false, true]);
    });
}

/// Judges 1,000 classes of correct programs in each form, and returns the false alarms. Each
/// student's games are drawn from millions that `play` has played.
fn false_alarms<R: Referee>(
    referee: R,
    columns: &str,
    strategies: &[&str],
    play: fn(&str, Slip, &mut Random) -> Counts,
) -> [usize; 4] {
    let random = &mut Random(3);
    let pool = |strategy: &&str| {
        Vec::from_iter((0..3_000_000).map(|_| play(strategy, Slip::None, random)))
    };
    let pools = Vec::from_iter(strategies.iter().map(pool));
    let mut alarms = [0; 4];
    with_judge(referee, columns, 100_000, |judge| {
        for _ in 0..1000 {
            let class = Vec::from_iter((0..30).map(|at| {
                let (pool, games) =
                    (&pools[at % pools.len()], [1000, 2000, 5000, 10_000, 100_000][at % 5]);
                student(games, || pool[random.below(pool.len())])
            }));
            for (alarms, form) in alarms.iter_mut().zip(FORMS) {
                *alarms +=
                    usize::from(!failures(&judge(&written(columns, &class, form))).is_empty());
            }
        }
    });
    alarms
}

#[test]
#[ignore = "takes three minutes"]
fn a_thousand_correct_classes_raise_no_more_alarms_than_the_risk() {
    let of_domino = false_alarms(domino(), DOMINO_COLUMNS, &DOMINO, play_domino);
    let of_truco = false_alarms(truco(), TRUCO_COLUMNS, &TRUCO, play_truco);
    println!("False alarms: {of_domino:?} at domino, {of_truco:?} at truco");
    assert!(of_domino.iter().chain(&of_truco).all(|&alarms| alarms <= 50));
}
