//! The library through its public items alone, and the statistics behind comparisons.

mod conditions;
mod coverage;
mod jobs;

use simstats::domino::{Move, Strategy, View};
use simstats::{Comparison, Dice, Error, Game, Games, Run, Setup, Tally, domino, truco};

fn score(comparison: &Comparison, deals: u64, seed: u64) -> (f64, (f64, f64)) {
    let row = Run::new(deals, seed).play(comparison).unwrap().row("score", "all").unwrap();
    (row.estimate.unwrap(), row.interval.unwrap())
}

fn dominoes(first: &str, second: &str) -> Comparison {
    domino::compare(domino::Rules::new(4, 7), first.parse().unwrap(), second.parse().unwrap())
        .unwrap()
}

fn search_against(other: &str, rules: truco::Rules) -> Comparison {
    truco::compare(rules, "search".parse().unwrap(), other.parse().unwrap()).unwrap()
}

#[test]
fn the_interval_of_a_comparison_covers_the_true_score_95_times_in_100() {
    let comparison = dominoes("doubles", "random");
    let (truth, _) = score(&comparison, 10_000_000, 0);
    let covers = |&seed: &u64| {
        let (_, (low, high)) = score(&comparison, 500, seed);
        low <= truth && truth <= high
    };
    // Three standard errors of 2,000 trials either way.
    let covered = (1..=2000).filter(covers).count();
    assert!((1871..=1929).contains(&covered), "{covered}");
}

#[test]
fn a_strategy_against_itself_scores_exactly_half() {
    let (estimate, (low, high)) = score(&dominoes("random", "random"), 10_000, 1);
    assert!(estimate == 0.5 && low < 0.5 && high > 0.5);
}

#[test]
fn domino_search_is_strong() {
    assert!(score(&dominoes("search", "heaviest"), 300, 1).0 >= 0.73);
    assert!(score(&dominoes("search", "doubles"), 300, 1).0 >= 0.67);
}

#[test]
fn truco_search_beats_every_simple_strategy_alone_and_in_pairs() {
    for players in [2, 4] {
        for other in ["dealt", "random", "strongest", "thrifty"] {
            // It gains only a point or two on `thrifty` in pairs.
            let deals = if (players, other) == (4, "thrifty") { 1500 } else { 200 };
            let (_, (low, _)) = score(&search_against(other, truco::Rules::new(players)), deals, 1);
            assert!(low > 0.5, "{other}, {players} players");
        }
    }
}

#[test]
fn truco_search_wins_matches_in_both_variants() {
    for variant in [truco::Variant::Paulista, truco::Variant::Mineiro] {
        for other in ["thrifty", "reckless"] {
            let rules = truco::Rules::of_match(2).variant(variant);
            assert!(score(&search_against(other, rules), 40, 1).1.0 > 0.5, "{other}, {variant:?}");
        }
    }
}

#[test]
fn a_bot_that_copies_a_built_in_plays_the_same_games() {
    struct Uniform;
    impl Strategy for Uniform {
        fn name(&self) -> &str {
            "my bot"
        }

        fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
            let hidden: usize = view
                .seats()
                .filter(|&seat| seat != view.seat())
                .map(|seat| view.tiles_held(seat))
                .sum();
            assert_eq!(view.unseen().len(), hidden + 4);
            moves[dice.below(moves.len())]
        }
    }
    let play = |player| {
        Run::new(20_000, 1)
            .play(&domino::Domino::new(domino::Rules::new(4, 6), &[player]).unwrap())
            .unwrap()
    };
    let (own, built_in) = (play(domino::Player::new(Uniform)), play("random".parse().unwrap()));
    assert!(own.rows().eq(built_in.rows()));
    assert!(own.to_string().contains("Strategy: my_bot"));
}

struct TwoDice;

impl Game for TwoDice {
    fn setup(&self) -> Setup {
        Setup::new("dice", 1)
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        let (mut sums, mut tally) = ([0; 13], Tally::new());
        games.dice().for_each(|mut dice| sums[2 + dice.below(6) + dice.below(6)] += 1);
        tally.histogram("sum", &sums);
        Ok(tally)
    }
}

#[test]
fn a_third_game_gets_threads_seeds_intervals_and_csv() {
    let run = Run::new(200_000, 1).confidence(0.9999);
    let report = run.threads(1).play(&TwoDice).unwrap();
    assert_eq!(report, run.threads(5).play(&TwoDice).unwrap());
    for (metric, level, truth) in
        [("sum", "7", 1.0 / 6.0), ("sum", "12", 1.0 / 36.0), ("sum_mean", "all", 7.0)]
    {
        let (low, high) = report.row(metric, level).unwrap().interval.unwrap();
        assert!(low < truth && truth < high);
    }
    let mut csv = Vec::new();
    report.write_csv(&mut csv).unwrap();
    assert!(String::from_utf8(csv).unwrap().contains("\ndice,1,0,none,standard,sum,0,0,200000,"));
}

#[test]
fn a_bad_run_is_an_error() {
    for run in [
        Run::new(0, 1),
        Run::new(u64::MAX, 1),
        Run::new(1, 1).threads(0),
        Run::new(1, 1).confidence(f64::NAN),
    ] {
        assert!(matches!(run.play(&TwoDice), Err(Error::Invalid(_))));
    }
}

#[test]
fn another_crates_game_gets_neutral_words_whatever_its_metrics_are_called() {
    struct Chess;
    impl Game for Chess {
        fn setup(&self) -> Setup {
            Setup::new("chess", 4).rule("match").rule("teams").rule("compare").rule("hand1=e2")
        }

        fn tally(&self, games: &Games) -> Result<Tally, Error> {
            let mut tally = Tally::new();
            for (metric, level) in
                [("win", "white"), ("draw", "all"), ("blocked", "all"), ("deal_score", "0")]
            {
                tally.rate(metric, level, games.count(), games.count());
            }
            Ok(tally)
        }
    }
    let table = Run::new(10, 1).play(&Chess).unwrap().to_string();
    let labels: Vec<&str> =
        table.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next()).collect();
    assert_eq!(labels, ["White", "Draw", "Blocked", "0"]);
    assert!(
        table.starts_with("Chess, 4 players, match, teams, compare, hand1=e2\nSeed 1, 10 games\n")
    );
}

struct CountsTiles;

impl domino::Strategy for CountsTiles {
    fn name(&self) -> &str {
        "counts-tiles"
    }

    fn choose(&self, view: &domino::View, moves: &[domino::Move], _: &mut Dice) -> domino::Move {
        assert_eq!(view.tiles_held(view.seat()), view.hand().len());
        let others: usize = view
            .seats()
            .filter(|&seat| seat != view.seat())
            .map(|seat| view.tiles_held(seat))
            .sum();
        let laid = view.turns().iter().filter(|turn| turn.laid.is_some()).count();
        assert_eq!(view.unseen().len(), 28 - laid - view.hand().len());
        assert_eq!(view.unseen().len(), others + view.left_to_draw() + 2);
        moves[0]
    }
}

#[test]
fn a_bot_sees_the_right_tile_counts_in_a_draw_game() {
    for draw in [domino::Draw::UntilFit, domino::Draw::One] {
        let rules = domino::Rules::new(3, 5).draw(draw).reserve(2);
        let game = domino::Domino::new(rules, &[domino::Player::new(CountsTiles)]).unwrap();
        let report = Run::new(2_000, 1).play(&game).unwrap();
        assert!(report.row("tiles_drawn_mean", "all").unwrap().estimate > Some(3.0));
    }
}

#[test]
fn a_strategy_of_ones_own_cannot_take_a_built_in_name() {
    struct Impostor;
    impl Strategy for Impostor {
        fn name(&self) -> &str {
            "sharp-1"
        }

        fn choose(&self, _: &View, moves: &[Move], _: &mut Dice) -> Move {
            moves[0]
        }
    }
    let table = domino::Domino::new(domino::Rules::new(4, 7), &[domino::Player::new(Impostor)]);
    assert!(table.unwrap_err().to_string().contains("built-in"));
}
