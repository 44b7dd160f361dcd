//! The workloads of `simstats bench --all`, under Criterion: `cargo bench`.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, Throughput};
use simstats::Error;
use simstats::internal::Workload;

/// An iteration is one game, so Criterion itself finds how many fill a sample.
fn measure(criterion: &mut Criterion, workload: &Workload) {
    let mut thread_counts = vec![1, std::thread::available_parallelism().map_or(1, usize::from)];
    thread_counts.dedup();
    let mut group = criterion.benchmark_group(workload.name);
    group.throughput(Throughput::Elements(1));
    for engine in workload.engines() {
        for &threads in &thread_counts {
            let time = |games| {
                let start = Instant::now();
                workload.play(games, engine, threads).expect("built-in strategies never fail");
                start.elapsed()
            };
            let id = BenchmarkId::new(engine.to_string(), threads);
            group.bench_function(id, |bencher| bencher.iter_custom(time));
        }
    }
    group.finish();
}

fn main() -> Result<(), Error> {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    let mut criterion = criterion.configure_from_args();
    for workload in Workload::list(true)? {
        measure(&mut criterion, &workload);
    }
    criterion.final_summary();
    Ok(())
}
