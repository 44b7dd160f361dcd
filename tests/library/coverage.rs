//! How often each kind of 95% interval covers the truth, over many seeds. results/accuracy.md has
//! the table that `cargo test --test library coverage -- --nocapture` prints.

use std::ops::ControlFlow;

use simstats::domino::{Domino, Scoring};
use simstats::truco::Truco;
use simstats::{Game, Job, Report, Run, domino, truco};

const SEEDS: u64 = 2000;

/// A metric, its level, and the least share of seeds that must cover it.
type Wanted = (&'static str, &'static str, f64);

fn assert_coverage(game: &dyn Game, truth: &Report, sizes: &[u64], wanted: &[Wanted]) {
    for &games in sizes {
        let mut covered = vec![0; wanted.len()];
        for seed in 0..SEEDS {
            let mut job = Job::new(Run::new(games, seed), &[game]).unwrap().serial(games);
            job.play(|_| ControlFlow::Continue(())).unwrap();
            for (covered, &(metric, level, _)) in covered.iter_mut().zip(wanted) {
                let (low, high) = job.reports()[0].row(metric, level).unwrap().interval.unwrap();
                let truth = truth.row(metric, level).unwrap().estimate.unwrap();
                assert!(low < high, "{metric} has no width for seed {seed}");
                *covered += u64::from(low <= truth && truth <= high);
            }
        }
        for (covered, (metric, level, least)) in covered.into_iter().zip(wanted) {
            let share = covered as f64 / SEEDS as f64;
            println!("{metric}={level}, {games} games: {:.1}%", 100.0 * share);
            assert!(share >= *least, "{metric}={level} at {games} games is covered {share}");
        }
    }
}

/// So many games, of a seed that no sample has, that their error does not matter.
fn truth(game: &dyn Game, games: u64) -> Report {
    Run::new(games, SEEDS).play(game).unwrap()
}

fn table(rules: domino::Rules) -> Domino {
    Domino::new(rules, &["random".parse().unwrap()]).unwrap()
}

#[test]
fn common_rates_and_means() {
    let game = table(domino::Rules::new(4, 7));
    let wanted = [
        ("blocked", "all", 0.92),
        ("tiles_played_mean", "all", 0.93),
        ("passes_mean", "all", 0.93),
    ];
    assert_coverage(&game, &truth(&game, 20_000_000), &[5, 30, 300, 10_000], &wanted);
}

#[test]
fn a_handful_of_games_miss_at_most_twice_as_often_as_stated() {
    let game = table(domino::Rules::new(4, 7));
    let wanted = ["blocked", "tiles_played_mean", "passes_mean"].map(|metric| (metric, "all", 0.9));
    assert_coverage(&game, &truth(&game, 1_000_000), &[2, 3, 4], &wanted);
}

#[test]
fn a_rare_rate() {
    let game = Truco::new(truco::Rules::new(2), &["dealt".parse().unwrap()]).unwrap();
    let sizes = [530, 1_700, 3_000, 10_000, 100_000];
    assert_coverage(&game, &game.exact().unwrap(), &sizes, &[("draw", "all", 0.92)]);
}

#[test]
fn a_mean_that_rarely_varies() {
    let game = table(domino::Rules::of_match(Scoring::Pernambuco).score(5, 5));
    let wanted = [("hands_played_mean", "all", 0.93)];
    assert_coverage(&game, &truth(&game, 2_000_000), &[5, 100, 2_000], &wanted);
}

#[test]
fn a_score() {
    let (doubles, random) = ("doubles".parse().unwrap(), "random".parse().unwrap());
    let game = domino::compare(domino::Rules::new(4, 7), doubles, random).unwrap();
    assert_coverage(
        &game,
        &truth(&game, 10_000_000),
        &[5, 30, 300, 5_000],
        &[("score", "all", 0.92)],
    );
}
