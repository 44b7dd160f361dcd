//! No command costs a file that it did not write.

use crate::sandbox::{Ran, Sandbox};

const NOTED: &str = "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n";

/// Whether `command`, which writes `a.csv`, keeps `old` aside and says so.
fn keeps(old: &str, command: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", old);
    let ran = sandbox.run(&format!("{command} --quiet"));
    assert_eq!(ran.status, Some(0), "{command}: {}", ran.stderr);
    assert_ne!(sandbox.read("a.csv"), old, "{command}");
    let is_kept = sandbox.files() == ["a.csv", "a.old.csv"];
    assert_eq!(ran.stderr.contains("kept as a.old.csv"), is_kept, "{command}: {}", ran.stderr);
    assert!(!is_kept || sandbox.read("a.old.csv") == old, "{command}");
    is_kept
}

#[test]
fn a_csv_replaces_only_a_finished_file_of_its_own_kind() {
    let sandbox = Sandbox::new();
    let report = sandbox.csv("truco -n 9 --seed 1 --match --by won_1 --decimal-comma");
    let unfinished = sandbox.csv("domino -n 9 --seed 1").replace(",1,9,9,1\n", ",1,9,9000,1\n");
    let shard = sandbox.csv("domino -n 90 --seed 1 --shard 1/2");
    let log = sandbox.ok("truco -n 9 --seed 1 --facts --log -");
    let advise = "advise truco --vira Ko --hand 3o+Qc --moves 2c+Ae+6c --strategy thrifty -n 9";
    let advice = sandbox.csv(&format!("{advise} --seed 1"));
    let annotated = |file: &str| file.replace('\n', ",mine\n");
    let of_another_program =
        "game_number,hand_1,hand_2,moves,ending,winners\n1,6x6,5x5,6x6,out,1\n";

    let [to_report, to_log] =
        ["-o", "--log"].map(|flag| format!("domino -n 10 --seed 2 {flag} a.csv"));
    let to_advice = format!("{advise} --seed 2 -o a.csv");
    let to_shard = "domino -n 10 --seed 2 --shard 1/2 -o a.csv".to_owned();
    for (old, replaced_by) in [
        (NOTED, &[][..]),
        (of_another_program, &[]),
        (&unfinished, &[]),
        (&annotated(&shard), &[]),
        (&annotated(&log), &[]),
        (&report, &[&to_report, &to_shard]),
        (&shard, &[&to_shard]),
        (&log, &[&to_log]),
        (&advice, &[&to_advice]),
        ("", &[&to_report, &to_shard, &to_log, &to_advice]),
    ] {
        for command in [&to_report, &to_shard, &to_log, &to_advice] {
            assert_eq!(
                keeps(old, command),
                !replaced_by.contains(&command),
                "{command} over {old}"
            );
        }
    }
}

#[test]
fn standard_input_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", NOTED);
    let mut check = sandbox.command("check domino - -o log.csv");
    let ran = Ran::from(
        check.stdin(std::fs::File::open(sandbox.path("log.csv")).unwrap()).output().unwrap(),
    );
    assert!(ran.status == Some(2) && ran.stderr.contains("overwritten"), "{}", ran.stderr);
    assert_eq!(sandbox.read("log.csv"), NOTED);
}

#[cfg(unix)]
#[test]
fn another_runs_checkpoint_is_not_written() {
    let sandbox = Sandbox::new();
    let run = sandbox.command("domino -n 1e14 -j 1 --checkpoint c.csv").spawn().unwrap();
    crate::signals::wait_until(|| sandbox.path("c.csv").exists());
    let refusals = ["-o", "--log"].map(|flag| sandbox.run(&format!("truco -n 9 {flag} c.csv")));
    crate::signals::stop(run, "INT");
    for ran in refusals {
        assert!(ran.status == Some(1) && ran.stderr.contains("another run is using c.csv"));
    }
    assert_eq!(sandbox.files(), ["c.csv"]);
}

#[cfg(unix)]
#[test]
fn a_review_that_is_stopped_gives_the_games_so_far() {
    let sandbox = Sandbox::new();
    sandbox.ok("domino -n 500 --seed 1 --players 2 --log games.csv");
    sandbox.write("rows.csv", "kept");
    // The bot tells how far the review has come.
    let bot = r#"while read -r line; do echo >>asked; line=${line#*\"options\":[\"}; echo "${line%%\"*}"; done"#;
    sandbox.write("bot.sh", bot);
    let review =
        "review domino games.csv -n 1 -j 1 --bot 'mine=sh bot.sh' --strategy mine -o rows.csv";
    let review = sandbox.command(review).spawn().unwrap();
    crate::signals::wait_until(|| sandbox.path("asked").metadata().is_ok_and(|it| it.len() > 300));
    let ran = crate::signals::stop(review, "INT");
    assert_eq!(ran.status, Some(130), "{}", ran.stderr);
    assert!(ran.stdout.contains("of the log's 500 games") && ran.stdout.contains("Loss per game"));
    assert!(ran.stderr.contains("PARTIAL") && ran.stderr.contains("rows.partial.csv"));
    assert_eq!(sandbox.read("rows.csv"), "kept");
    assert!(sandbox.read("rows.partial.csv").lines().count() > 2);
}
