//! The workloads of `simstats bench`, under Criterion: `cargo bench`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use simstats::domino::{self, Domino};
use simstats::truco::{self, Truco};
use simstats::{Engine, Error, Game, Run};

/// `games` is for the kernels. The scalar engine gets fewer, so that a sample takes about as long.
fn measure(criterion: &mut Criterion, name: &str, game: &dyn Game, games: u64) {
    let mut thread_counts = vec![1, std::thread::available_parallelism().map_or(1, usize::from)];
    thread_counts.dedup();
    let mut group = criterion.benchmark_group(name);
    for (index, engine) in Engine::available().into_iter().enumerate() {
        for &threads in &thread_counts {
            let games = threads as u64 * if index == 0 { games / 20 } else { games };
            let run = Run::new(games, 1).engine(engine).threads(threads);
            let id = BenchmarkId::new(engine.to_string(), threads);
            group.throughput(Throughput::Elements(games));
            group.bench_function(id, |bencher| bencher.iter(|| run.play(game)));
        }
    }
    group.finish();
}

fn main() -> Result<(), Error> {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    let mut criterion = criterion.configure_from_args();
    let domino = Domino::new(domino::Rules::new(4, 7), &["random".parse()?])?;
    let truco = Truco::new(truco::Rules::new(2), &["dealt".parse()?])?;
    measure(&mut criterion, "domino", &domino, 1_000_000);
    measure(&mut criterion, "truco", &truco, 10_000_000);
    criterion.final_summary();
    Ok(())
}
