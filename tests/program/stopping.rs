//! Signals as other programs send them.

use std::process::{Child, Command};

use crate::sandbox::{Sandbox, number, records};
use crate::signals::{send, wait_until};

/// A run that has saved some games, started by `sh` after `first`. Its log is limited to a gigabyte
/// or two, so that a run which misses its signal cannot fill the disk.
fn endless(sandbox: &Sandbox, first: &str) -> Child {
    let run = "exec \"$0\" domino -n 900B --seed 1 -q --log /dev/stdout -o run.csv > rows";
    let child = Command::new("sh")
        .args(["-c", &format!("ulimit -f 2000000; {first}; {run}"), env!("CARGO_BIN_EXE_simstats")])
        .current_dir(sandbox.path(""))
        .spawn()
        .unwrap();
    wait_until(|| sandbox.path("rows").metadata().is_ok_and(|rows| rows.len() > 10_000));
    child
}

#[test]
fn a_signal_that_comes_twice_at_once_and_a_hangup_keep_the_run() {
    for signal in ["TERM", "INT", "HUP"].repeat(5) {
        let sandbox = Sandbox::new();
        let mut child = endless(&sandbox, ":");
        // As `timeout` does it.
        let twice = format!("kill -{signal} {0}; kill -{signal} {0}", child.id());
        Command::new("sh").args(["-c", &twice]).output().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
        assert!(number(&records(&sandbox.read("run.partial.csv"))[0], "games") > 0.0, "{signal}");
    }
}

#[test]
fn a_hangup_that_is_ignored_stays_so() {
    let sandbox = Sandbox::new();
    let mut child = endless(&sandbox, "trap '' HUP");
    send(&child, "HUP");
    let size = || sandbox.path("rows").metadata().unwrap().len();
    let enough = size() + 50_000_000;
    wait_until(|| size() > enough || child.try_wait().unwrap().is_some());
    assert!(child.try_wait().unwrap().is_none());
    send(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_persons_second_ctrl_c_ends_it_at_once() {
    // One such match takes seconds, and a first signal waits for it.
    let sandbox = Sandbox::new();
    let slow = "domino --strategy expert --match latin --target 1000 -n 999 --seed 1 -j 1 --log rows -o run.csv";
    let mut child = sandbox.command(slow).spawn().unwrap();
    wait_until(|| sandbox.path("rows").exists());
    wait_until(|| {
        send(&child, "INT");
        child.try_wait().unwrap().is_some()
    });
    let ran = child.wait_with_output().unwrap();
    assert_eq!((ran.status.code(), &ran.stderr[..]), (Some(130), &b""[..]));
}
