use clap::Parser;
use simstats_core::{Engine, Network};

use crate::{Command, RUNS, Schedule, TrainingRun};

fn learned(run: &TrainingRun, steps: u64, engine: Engine) -> Network {
    let schedule = Schedule { steps, games_per_step: 100, ..run.schedule };
    TrainingRun { schedule, ..*run }.trainer(engine).learn(
        &Network::read(&[]).widened(run.blocks),
        None,
        1,
    )
}

#[test]
fn a_short_run_beats_an_untrained_network() {
    for run in &RUNS {
        let trainer = run.trainer(Engine::default());
        let untaught = learned(run, 1, Engine::default());
        // Against an exploiter, the player learns at a tenth of the usual rate.
        let steps = if run.schedule.exploiter.is_some() { 500 } else { 150 };
        let [score, error] =
            trainer.measure(&learned(run, steps, Engine::default()), &untaught, 4_000, 2);
        let [even, _] = trainer.measure(&untaught, &untaught, 4_000, 2);
        assert!(score > even + 3.0 * error, "{}: {score} ± {error}", run.name);
    }
}

/// The checksums come from the trainer that made weights/, so this one would write the same files.
#[test]
fn every_engine_takes_the_same_first_steps() {
    let checksums: [u32; RUNS.len()] = [
        0x497b9e0d, 0xf25a73fa, 0x076a0488, 0x06534847, 0x45d9bd1e, 0xc15b2d8d, 0xfd220a52,
        0x74f4769d, 0xcc536def, 0xdaa1cb3a, 0x4d23a1c9,
    ];
    for (run, checksum) in RUNS.iter().zip(checksums) {
        for engine in Engine::available() {
            let file = learned(run, 5, engine).file();
            assert_eq!(crc32fast::hash(&file), checksum, "{} on {engine}", run.name);
            assert_eq!(Network::read(&file).file(), file);
        }
    }
}

#[test]
fn one_command_writes_every_file_that_ships() {
    let folder = tempfile::tempdir().unwrap();
    let words =
        ["train-sharp", "learn", "--steps", "1", "--folder", folder.path().to_str().unwrap()];
    Command::parse_from(words).run().unwrap();
    let mut bytes = 0;
    let folders = ["domino", "truco"].map(|game| std::fs::read_dir(format!("../{game}/weights")));
    for shipped in folders.into_iter().flat_map(Result::unwrap) {
        let shipped = shipped.unwrap();
        assert!(folder.path().join(shipped.file_name()).exists(), "{shipped:?}");
        bytes += shipped.metadata().unwrap().len();
    }
    assert!((100_000..1_000_000).contains(&bytes), "{bytes}");
}
