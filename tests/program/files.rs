//! No file and no count is lost, wherever a path leads and whatever happens to it during a run.

use std::fs;
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::process::{Child, Command};

use crate::sandbox::{Ran, Sandbox, records};
use crate::signals::{send, stop, wait_until};

fn in_shell(sandbox: &Sandbox, script: &str) {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_simstats")]).current_dir(sandbox.path(""));
    assert!(shell.status().unwrap().success(), "{script}");
}

fn make_fifo(sandbox: &Sandbox, name: &str) {
    in_shell(sandbox, &format!("mkfifo {name}"));
}

#[test]
fn a_log_to_an_open_descriptor_is_added_to_its_file() {
    let sandbox = Sandbox::new();
    let run = "truco -n 3 --seed 1 -q";
    let (log, table) = (sandbox.ok(&format!("{run} --log -")), sandbox.ok(run));
    for (redirected, expected) in [
        ("/dev/stdout >> all.txt", format!("old\n{log}{table}")),
        ("/dev/fd/1 > all.txt", format!("{log}{table}")),
        ("/dev/stderr 2>> all.txt > /dev/null", format!("old\n{log}")),
        ("/dev/fd/5 5>> all.txt > /dev/null", format!("old\n{log}")),
    ] {
        sandbox.write("all.txt", "old\n");
        in_shell(&sandbox, &format!("\"$0\" {run} --log {redirected}"));
        assert_eq!(sandbox.read("all.txt"), expected, "{redirected}");
    }
}

#[test]
fn a_link_to_a_file_not_yet_made_stays_a_link() {
    for flag in ["-o", "--checkpoint", "--log"] {
        let sandbox = Sandbox::new();
        symlink("new.csv", sandbox.path("between.csv")).unwrap();
        symlink("between.csv", sandbox.path("link.csv")).unwrap();
        sandbox.ok(&format!("truco -n 3 {flag} link.csv"));
        assert!(
            sandbox.path("link.csv").is_symlink() && sandbox.read("new.csv").starts_with("game")
        );
        sandbox.fails(2, &format!("truco -n 3 {flag} link.csv -o new.csv"), &["twice"]);
    }
}

#[test]
fn a_cut_log_keeps_the_old_one_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", "whole");
    let child = sandbox.command("domino -n 1e12 --log g.csv").spawn().unwrap();
    let is_long = |name: &String| sandbox.path(name).metadata().is_ok_and(|file| file.len() > 1000);
    wait_until(|| sandbox.files().iter().any(is_long));
    let ran = stop(child, "INT");
    assert_eq!((ran.status, sandbox.read("g.old.csv")), (Some(130), "whole".into()));
    assert!(sandbox.read("g.csv").starts_with("game_number"));
    assert!(ran.stderr.contains("g.csv that was there is kept as g.old.csv"));
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time_and_a_dead_run_holds_nothing() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.command("truco -n 1e15 -j 1 --checkpoint c.csv").spawn().unwrap();
    wait_until(|| sandbox.path("c.csv").exists());
    symlink("c.csv", sandbox.path("link.csv")).unwrap();
    for name in ["c.csv", "link.csv"] {
        sandbox.fails(1, &format!("truco --checkpoint {name}"), &["another run", name]);
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let games = &records(&sandbox.read("c.csv"))[0]["games"];
    sandbox.ok(&format!("truco -n {games} --checkpoint c.csv"));
    assert!(sandbox.files().iter().all(|name| !name.ends_with(".lock")));
}

#[test]
fn a_lock_that_cannot_be_had_stops_no_run() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path(".c.csv.lock")).unwrap();
    assert_eq!(sandbox.csv("truco -n 9 --checkpoint c.csv"), sandbox.read("c.csv"));
}

/// Runs `command`, whose first output is the FIFO `gate.csv`, and does `meddle` while it waits there.
fn meddled_with(sandbox: &Sandbox, command: &str, meddle: impl FnOnce()) -> Ran {
    make_fifo(sandbox, "gate.csv");
    let child = sandbox.command(command).spawn().unwrap();
    let mut gate = File::open(sandbox.path("gate.csv")).unwrap();
    meddle();
    gate.read_to_end(&mut Vec::new()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn when_the_last_write_fails_the_counts_are_saved_under_another_name() {
    let run = "domino -n 20k --seed 1";
    for name in ["out.csv", "out.xlsx"] {
        let sandbox = Sandbox::new();
        let command = format!("{run} --log gate.csv -o {name}");
        let ran = meddled_with(&sandbox, &command, || fs::create_dir(sandbox.path(name)).unwrap());
        assert_eq!((ran.status, sandbox.read("out.rescued.csv")), (Some(1), sandbox.csv(run)));
        assert!(ran.stderr.contains(name) && ran.stderr.contains("safe in out.rescued.csv"));
    }
}

#[test]
fn when_the_folder_is_gone_the_counts_are_saved_in_the_current_one() {
    let (sandbox, run) = (Sandbox::new(), "domino -n 20k --seed 1");
    fs::create_dir(sandbox.path("gone")).unwrap();
    let command = format!("{run} --log gate.csv -o gone/out.csv");
    meddled_with(&sandbox, &command, || fs::remove_dir(sandbox.path("gone")).unwrap());
    assert_eq!(sandbox.read("out.rescued.csv"), sandbox.csv(run));
}

#[test]
fn a_checkpoint_or_a_log_that_cannot_take_its_place_is_rescued() {
    for flag in ["--checkpoint", "--log"] {
        let sandbox = Sandbox::new();
        sandbox.write("c.csv", "");
        let child = sandbox.command(&format!("domino -n 1e15 -j 1 {flag} c.csv")).spawn().unwrap();
        let is_long =
            |name: &String| sandbox.path(name).metadata().is_ok_and(|file| file.len() > 1000);
        wait_until(|| sandbox.files().iter().any(is_long));
        wait_until(|| {
            fs::remove_file(sandbox.path("c.csv")).is_ok()
                && fs::create_dir(sandbox.path("c.csv")).is_ok()
        });
        let ran = stop(child, "TERM");
        assert!(ran.stderr.contains("safe in c.rescued.csv"), "{flag}: {}", ran.stderr);
        assert!(records(&sandbox.read("c.rescued.csv")).len() > 1);
    }
}

/// The child's output is left unread, so that its pipes fill up.
fn status_after_signal(mut child: Child, signal: &str) -> Option<i32> {
    send(&child, signal);
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

#[test]
fn a_signal_ends_a_run_whose_log_nobody_reads_and_keeps_its_games() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("domino -n 1e12 --log - -o out.csv").spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
        assert_eq!(status_after_signal(child, signal), Some(130));
        assert!(sandbox.ok("merge out.partial.csv --partial").contains("PARTIAL"));
    }
}

#[test]
fn a_signal_ends_the_wait_for_a_fifos_reader() {
    let sandbox = Sandbox::new();
    make_fifo(&sandbox, "pipe.csv");
    let child = sandbox.command("truco -n 9 -o first.csv -o pipe.csv").spawn().unwrap();
    wait_until(|| sandbox.path("first.csv").exists());
    assert_eq!(status_after_signal(child, "INT"), Some(130));

    let mut child = sandbox.command("truco --precision 0.1 --log pipe.csv").spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    assert_eq!(status_after_signal(child, "TERM"), Some(130));
}

#[test]
fn the_printed_command_goes_on_whatever_was_typed() {
    for typed in [
        "compare truco -o c.csv -n 1e15 -- dealt thrifty",
        "truco --output=-x.csv -n 1e15",
        "domino -o \"simulação d'água.csv\" --hand '6/6 6|5' --confidence 99% -n 1e15",
    ] {
        let sandbox = Sandbox::new();
        // Nothing shows that a run without files has begun, so a signal may come too early.
        let mut pause = 0;
        let ran = loop {
            pause += 200;
            let child = sandbox.command(typed).spawn().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(pause));
            let ran = stop(child, "INT");
            if ran.stderr.contains("To go on") {
                break ran;
            }
            assert!(pause < 5000, "{}", ran.stderr);
        };
        let partial = sandbox.files().remove(0);
        let games = records(&sandbox.read(&partial))[0]["games"].parse::<u64>().unwrap() + 10;
        let command = ran.stderr.lines().last().unwrap().replace("1e15", &games.to_string());
        in_shell(&sandbox, &format!("{command} 2> notes.txt > /dev/null"));
        assert!(sandbox.read("notes.txt").contains("Going on from"), "{command}");
        assert_eq!(sandbox.read(&partial.replace(".partial", "")), sandbox.read(&partial));
    }
}
