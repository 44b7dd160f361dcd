//! Bad flags get one sentence and status 2, and odd but valid ones get a sensible answer.

use crate::sandbox::{MODES, Ran, Sandbox};

/// A command, then what its sentence must name, with `|` between them.
const REFUSED: &str = "\
domino --players 5 | --players 5 | 2, 3 or 4
domino --players 4 --hand-size 8 | --hand-size 8 | 1 to 7
domino --hand-size 0 | --hand-size 0 | 1 to 7
domino --players 0 | --players 0
domino --players 18446744073709551615 | 2, 3 or 4
domino --players 3-4 --hand-size 10-12 | no table
domino --games 0 | '0' | --games | 1 to 10^15
domino --games abc | 'abc' | --games | 1 to 10^15
domino --games -5 | '-5' | --games
domino --games 1.500M | '1.500M' | thousands or decimals
domino --threads 0 | '0' | --threads | 1 to 1024
domino --engine altivec | 'altivec' | auto, scalar
domino --seed 18446744073709551616 | --seed | 2^64
domino --confidence 99 | '99' | 99%
domino --precision 1e-12 | --precision | 10^15
domino --precision 1% --games 10 | --precision | --games
domino --strategy clever | 'clever' | random-tile, heaviest
domino --players 3 --strategy doubles,random | --strategy | 3 players
domino --players 2 --teams | --teams | --players 4
domino --blocked team | --blocked team | --teams
domino --hand 7/7 | 7/7 | 0 to 6
domino --hand '6/5 5-6' | 5-6 | 6/5
domino --hand 6/5 --hand 5x6 | 6/5 | two seats
domino --hand-size 1 --hand '6/5 1/1' | 2 tiles | --hand-size
domino --players 2 --hand any --hand any --hand 1/1 | 3 times | 2 players
domino --match latin --hand 6/6 | --hand | --match
domino --match latin --hand-size 8 | --hand-size 8 | 1 to 7
domino --match latin --blocked hand | --blocked hand | --match latin
domino --match pernambuco --players 3 | --match | 2 or 4
domino --match latin --players 2 --teams | --teams | --players 4
domino --match latin --target 0 | --target 0 | 1 to 1,000
domino --match latin --target 1001 | --target 1001 | 1 to 1,000
domino --match latin --target 50 --score 50x0 | --score 50x0 | below 50
domino --target 50 | --target | --match
domino --draw | --draw | --players 2
domino --players 2 --draw one | --draw=one
compare domino --players 2 --draw one random doubles | --draw=one
domino --players 2 --draw=two | 'two' | one
domino --players 2 --reserve 0 | --reserve | --draw
domino --players 2 --draw --reserve -1 | --reserve | whole number
domino --players 3 --draw --reserve 7 | --reserve 7 | 7 tiles | lower it | --players or --hand-size
domino --redeal 3 | --redeal 3 | 4, 5, 6 or 7
domino --players 2 --hand-size 14 --redeal 4 | --redeal 4 | one deal in a hundred
domino --hand '0/0 1/1 2/2 3/3 4/4' --redeal 5 | --redeal 5 | one deal in a hundred
truco --deck clean --hand 4p | --deck clean | 4♣ | --deck full
truco --deck clean --vira 7o | --deck clean | 7♦
truco --deck clean --variant mineiro | --deck clean | paulista
truco --iron sighted | --iron sighted | --match
compare truco dealt thrifty --score 3x0 | --score | --match
domino --match pernambuco --opening any | --opening any | --match pernambuco
domino --match pernambuco --score 6x0 | --score 6x0 | below 6
domino --score 1x0 | --score | --match
domino --players 2-4 --log games.csv | --log | sweep
domino --players 2-4 --seed 1 --replay 1 | --replay | sweep
domino --log games.csv --checkpoint saved.csv | --log | --checkpoint
domino --log - --format csv | --log - | --format
domino --replay 1 | --replay | --seed
domino --seed 1 --replay 0 | --replay | 1 to 10^15
domino --seed 1 --replay 1 -o a.csv | --replay | --output
domino --seed 1 --replay 1 --shard 1/2 | --replay | --shard
domino --seed 1 --replay ending=never | never | lowest_pips
domino --seed 1 --replay luck=1 | luck | blocked
domino --shard 1/2 | --shard | --seed
domino --seed 1 --shard 3/2 | '3/2' | K from 1 to N
domino --seed 1 --shard 1/5 --games 4 | --shard | --games
domino -o report.pdf | report.pdf | .xlsx
domino -o a.csv -o ./a.csv | a.csv | twice
domino -o a.csv --log a.csv | --output | --log
domino --gmaes 5 | --gmaes | --games
truco --players 3 | --players 3 | 2 or 4
truco --hand 8p | 8p | 4 5 6 7 Q J K A 2 3
truco --hand 4h | 4h | 4c
truco --hand As | Ae | spades
truco --hand '4p 5p 6p 7p' | at most 3
truco --hand '4p 4♣' | 4♣ | twice
truco --hand 4p --vira 4p | --vira 4♣ | --hand
truco --vira 4p --variant mineiro | --vira | mineiro
truco --vira 4p --match | --vira | --match
truco --match --variant mineiro --score 3x0 | --score 3x0 | even
truco --exact --games 10 | --exact | --games
truco --exact --seed 1 | --exact | --seed
truco --exact --match | --exact | --match
truco --exact --players 4 | --exact | --players 2
truco --exact --strategy search | --exact | search
compare domino random | two strategies
compare domino random doubles random | random | twice
compare domino random doubles --players 3 | two sides
merge a.csv -o a.csv | a.csv | twice
bench --threads 0 | '0' | --threads";

#[test]
fn bad_flags_get_one_sentence_and_leave_no_file() {
    let sandbox = Sandbox::new();
    for case in REFUSED.lines() {
        let parts: Vec<&str> = case.split(" | ").collect();
        sandbox.fails(2, parts[0], &parts[1..]);
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn an_unwritable_path_is_found_before_any_game_is_played() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder.csv")).unwrap();
    for flag in ["--output", "--checkpoint", "--log"] {
        sandbox.fails(
            1,
            &format!("domino --games 1e15 {flag} nowhere/a.csv"),
            &["nowhere/a.csv", "folder does not exist"],
        );
        sandbox.fails(1, &format!("domino --games 1e15 {flag} folder.csv"), &["folder.csv"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_still_prints_the_result_and_writes_the_other_files() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("/dev/full", sandbox.path("full.csv")).unwrap();
    let ran = sandbox.run("truco --games 100 --format csv -o full.csv -o other.csv");
    assert_eq!((ran.status, ran.stdout), (Some(1), sandbox.read("other.csv")));
    assert!(ran.stderr.contains("cannot write full.csv: the disk is full; free some space"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in [
        "domino -q --games 1e15 --seed 1 --log -",
        "domino -q --games 10",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran: Ran = Sandbox::new().command(command).stdout(writer).output().unwrap().into();
        assert_eq!((ran.status, &*ran.stderr), (Some(0), ""), "{command}");
    }
}

#[test]
fn tiny_and_huge_runs_print_no_nan_no_control_code_and_no_long_line() {
    let sandbox = Sandbox::new();
    let others = [
        "domino --hand-size 1",
        "domino --players 2 --hand-size 14 --hand 6x6+6x5+6x4+6x3+6x2+6x1+6x0+5x5+5x4+5x3+5x2+5x1+5x0+4x4",
        "domino --teams --blocked team --opening any --hand-size 1-7 --confidence 99.999999%",
        "domino --match latin --score 99x99",
        "compare truco dealt dealt",
        "truco --vira 7p --hand Qp+Qc+Qe",
    ];
    for command in MODES.iter().chain(&others) {
        for games in [1, 2, 50_000] {
            let ran = sandbox.run(&format!(
                "{command} --games {games} --seed 1 -o a.csv -o a.json -o a.html -o a.xlsx"
            ));
            assert_eq!(ran.status, Some(0), "{command}: {}", ran.stderr);
            assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
            for text in [
                ran.stdout,
                ran.stderr,
                sandbox.read("a.csv"),
                sandbox.read("a.json"),
                sandbox.read("a.html"),
            ] {
                assert!(
                    !text.contains("NaN")
                        && !text.contains("inf")
                        && !text.contains(['\x1b', '\r']),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_sweep_skips_impossible_tables_with_a_note() {
    let ran = Sandbox::new().run("domino --players 2-4 --hand-size 1-14 --games 10 --format csv");
    assert_eq!(ran.stdout.matches(",blocked,all,").count(), 14 + 9 + 7);
    assert!(ran.stderr.contains("Skipped 4 players with 8 to 14 tiles"));
}

#[test]
fn given_cards_played_as_dealt_get_a_note() {
    let notes = |flags| {
        Sandbox::new()
            .run(&format!("truco --games 10 --hand 4p {flags}"))
            .stderr
            .contains("order given")
    };
    assert_eq!(
        ["--strategy dealt", "", "--strategy dealt --quiet"].map(notes),
        [true, false, false]
    );
}

#[test]
fn each_skipped_table_has_its_own_cause() {
    let notes = Sandbox::new().run("domino --hand-size 1-8 --hand '3/3 2/2' -n 9").stderr;
    assert!(
        notes.contains("Skipped 4 players with 1 tile: --hand '3/3 2/2' has 2 tiles"),
        "{notes}"
    );
    assert!(notes.contains("Skipped 4 players with 8 tiles: with 28 tiles, 4 players get 1 to 7"));
}

#[test]
fn an_unknown_flag_gets_a_tip_only_for_a_slip() {
    let complaint = |arguments| Sandbox::new().run(arguments).stderr;
    for arguments in
        ["domino --deals 5", "compare truco dealt random --deals 5", "merge --all a.csv"]
    {
        assert!(!complaint(arguments).contains("tip"), "{}", complaint(arguments));
    }
    for (arguments, tip) in [
        ("domino --player 2", "--players"),
        ("truco --strategies dealt", "--strategy"),
        ("dominoes", "'domino'"),
    ] {
        assert!(complaint(arguments).contains(tip), "{}", complaint(arguments));
    }
}

#[test]
fn a_precision_that_may_have_lost_its_percent_sign_gets_a_note() {
    let notes = |margin| Sandbox::new().run(&format!("truco --precision {margin}")).stderr;
    assert!(notes("0.1").contains("0.1 is ±10 percentage points, and takes 97 games"));
    assert!(!notes("10%").contains("Note") && !notes("0.005").contains("Note"));
}

#[test]
fn csv_under_another_formats_name_is_written_with_a_note() {
    for (flag, name) in [("--log", "g.xlsx"), ("--log", "g.json"), ("--checkpoint", "c.XLSX")] {
        let sandbox = Sandbox::new();
        let ran = sandbox.run(&format!("truco -n 3 {flag} {name}"));
        assert!(ran.status == Some(0) && ran.stderr.contains(&format!("{name} gets CSV")));
        assert!(sandbox.read(name).starts_with("game"));
    }
    assert!(!Sandbox::new().run("truco -n 3 --log g.txt").stderr.contains("Note"));
}

#[test]
fn far_more_threads_than_cores_are_not_all_started() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let notes = Sandbox::new().run("truco -n 9 -j 1024").stderr;
    assert!(notes.contains(&format!(", {} threads)", 1024.min(8 * cores))), "{notes}");
}

#[test]
fn a_lone_c_gets_a_note_on_its_suit() {
    let run = |cards: &str| Sandbox::new().run(&format!("truco --variant mineiro -n 10 {cards}"));
    let doubtful = run("--hand [4C]");
    assert!(doubtful.stdout.contains("given 4♥") && doubtful.stderr.contains("--suits english"));
    let english = run("--hand [4C] --suits english");
    assert!(english.stdout.contains("given 4♣") && !english.stderr.contains("copas"));
    assert!(!run("--hand 4c --hand 7o").stderr.contains("copas"));
}
