//! A job that its observer stops, and another that goes on from its reports.
//!
//! Run it with `cargo run --release --example stop_and_resume`.

use std::ops::ControlFlow;

use simstats::domino::{Domino, Rules};
use simstats::{Error, Job, Run};

fn main() -> Result<(), Error> {
    let game = Domino::new(Rules::new(4, 7), &["doubles".parse()?])?;
    let run = Run::new(5_000_000, 42);

    let mut first = Job::new(run, &[&game])?;
    first.play(|progress| {
        if progress.played < 100_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let so_far = first.reports()[0].row("blocked", "all").map_or(0, |row| row.trials);
    println!("Stopped after {so_far} games.\n");

    let mut second = Job::new(run, &[&game])?.resume(first.reports())?;
    second.play(|_| ControlFlow::Continue(()))?;
    assert_eq!(second.reports(), [run.play(&game)?]);
    println!("Resumed, it gives the report of an undisturbed run:\n\n{}", second.reports()[0]);
    Ok(())
}
