//! Runs that are interrupted or killed. The tests wait for files, and never assert on time.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use crate::sandbox::{Ran, Sandbox, records};
use crate::signals::{stop, wait_until};

#[test]
fn an_interrupted_run_keeps_the_old_output_and_saves_its_games_beside_it() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        sandbox.write("out.csv", "kept");
        sandbox.write("out.partial.csv", "kept too");
        let child =
            sandbox.command("domino --games 1e12 --log log.csv -o out.csv").spawn().unwrap();
        wait_until(|| sandbox.path("log.csv").metadata().is_ok_and(|log| log.len() > 100_000));
        let ran = stop(child, signal);
        assert_eq!(ran.status, Some(130));
        assert!(ran.stdout.contains("PARTIAL"));
        assert_eq!(
            [sandbox.read("out.csv"), sandbox.read("out.partial.csv")],
            ["kept", "kept too"]
        );

        let row = &records(&sandbox.read("out.partial-2.csv"))[0];
        let (seed, games) = (&row["seed"], row["games"].parse::<usize>().unwrap());
        let log = sandbox.read("log.csv");
        assert!(log.ends_with('\n') && records(&log).len() == games);
        let resume = ran.stderr.lines().last().unwrap().split_once("simstats ").unwrap().1;
        assert_eq!(
            resume,
            format!("domino --games 1e12 -o out.csv --seed {seed} --checkpoint out.partial-2.csv")
        );
        let more = (games + 1000).to_string();
        sandbox.ok(&resume.replace("1e12", &more));
        assert_eq!(
            sandbox.read("out.csv"),
            sandbox.csv(&format!("domino --seed {seed} --games {more}"))
        );
    }
}

#[test]
fn an_interrupted_comparison_keeps_whole_deals_of_every_pairing() {
    let sandbox = Sandbox::new();
    let command = "compare domino search doubles random --seed 4";
    let child = sandbox.command(&format!("{command} --checkpoint saved.csv")).spawn().unwrap();
    wait_until(|| sandbox.path("saved.csv").exists());
    assert_eq!(stop(child, "INT").status, Some(130));
    let deals = &records(&sandbox.read("saved.csv"))[0]["games"];
    let resumed = sandbox.csv(&format!("{command} --games {deals} --checkpoint saved.csv"));
    assert_eq!(resumed, sandbox.csv(&format!("{command} --games {deals}")));
}

#[test]
fn a_run_killed_twenty_times_ends_with_the_same_report() {
    let sandbox = Sandbox::new();
    let command = "domino --players 2,4 --seed 4";
    let saved = || std::fs::read_to_string(sandbox.path("saved.csv")).unwrap_or_default();
    for round in 0..20 {
        let before = saved();
        let endless = format!("{command} --engine scalar --games 1e12 --checkpoint saved.csv");
        let mut child = sandbox.command(&endless).spawn().unwrap();
        if round % 2 == 0 {
            wait_until(|| saved() != before);
        }
        std::thread::sleep(Duration::from_millis(round * 37 % 220));
        assert!(child.try_wait().unwrap().is_none(), "the checkpoint was refused");
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let games = records(&saved())[0]["games"].parse::<u64>().unwrap() + 12_345;
    let resumed = sandbox.csv(&format!("{command} --games {games} --checkpoint saved.csv"));
    assert_eq!(resumed, sandbox.csv(&format!("{command} --games {games}")));
}

/// A limit on the size of files stands in for a full disk.
fn run_with_room_for(blocks: u32, sandbox: &Sandbox, flags: &str) -> Ran {
    let script = format!(
        "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" domino --seed 1 --games 5000 {flags}"
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_simstats")]).current_dir(sandbox.path(""));
    shell.output().unwrap().into()
}

#[test]
fn a_new_log_that_gets_no_rows_is_removed() {
    let sandbox = Sandbox::new();
    let ran = run_with_room_for(0, &sandbox, "--log log.csv");
    assert!(ran.status == Some(1) && ran.stderr.contains("cannot write log.csv"), "{}", ran.stderr);
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_files_whole() {
    let sandbox = Sandbox::new();
    let saved =
        sandbox.csv("domino --seed 1 --games 100 --checkpoint saved.csv -o out.csv -o log.csv");
    for flags in ["--checkpoint saved.csv -o out.csv", "--log log.csv"] {
        let ran = run_with_room_for(2, &sandbox, flags);
        assert!(
            ran.status == Some(1) && ran.stderr.contains("error: cannot write"),
            "{}",
            ran.stderr
        );
        assert_eq!(
            ran.stderr.contains("\ndomino,4,7,random,standard,win,1,"),
            flags.contains("-o")
        );
        assert_eq!(sandbox.files(), ["log.csv", "out.csv", "saved.csv"]);
        assert!(sandbox.files().iter().all(|name| sandbox.read(name) == saved));
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let sandbox = Sandbox::new();
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    sandbox.write("ordinary", "");
    sandbox.write("old.csv", "");
    std::fs::set_permissions(sandbox.path("old.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("old.csv", sandbox.path("link.csv")).unwrap();
    sandbox.ok("truco --games 10 -o link.csv -o new.csv");
    assert_eq!((mode("old.csv"), mode("new.csv")), (0o640, mode("ordinary")));
    assert_eq!(sandbox.read("old.csv"), sandbox.read("new.csv"));
}
