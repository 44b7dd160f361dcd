//! `--bot`, with bots written for the shell, and `--until-decided`.

use std::process::Command;
use std::sync::{Arc, Mutex};

use simstats::Request;

use crate::sandbox::{Sandbox, find, number, records};

const FIRST: &str =
    r#"while read -r line; do rest=${line#*\"options\":[\"}; echo "${rest%%\"*}"; done"#;
/// Takes the last option where the seed is odd.
const SEEDED: &str = r#"while read -r line; do
    options=${line#*\"options\":[\"}; options=${options%%\"]*}
    seed=${line#*\"seed\":}; seed=${seed%%,*}
    if [ $((seed % 2)) = 1 ]; then echo "${options##*\"}"; else echo "${options%%\"*}"; fi
done"#;

fn with_bot(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", format!("echo $$ >> pids\n{script}\n"));
    sandbox
}

const BOT: &str = "--bot mine='sh bot.sh'";

fn assert_all_ended(sandbox: &Sandbox) {
    for pid in sandbox.read("pids").lines() {
        // A killed process whose parent has gone may linger as a zombie.
        let is_running = || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output();
            state.is_ok_and(|state| {
                state.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
            })
        };
        assert!((0..1000).any(|_| !is_running()), "{pid} still runs");
    }
}

#[test]
fn a_request_names_its_game_its_leader_and_its_match() {
    let sandbox = with_bot(&format!("tee -a requests | {FIRST}"));
    let requests = |table: &str| {
        sandbox.write("requests", "");
        sandbox.ok(&format!("truco -n 2 -j 1 --seed 1 --strategy mine {table} {BOT}"));
        sandbox.read("requests")
    };
    let single = requests("");
    let matches = requests("--match");
    for field in [r#""game_number":1,"#, r#""game_number":2,"#, r#""leader":1,"#] {
        assert!(single.contains(field) && matches.contains(field), "{field}");
    }
    assert!(matches.contains(r#""leader":2,"#) && !single.contains(r#""leader":2,"#));
    assert!(matches.contains(r#""match":true"#) && single.contains(r#""match":false"#));
}

#[test]
fn the_first_option_is_the_strategy_dealt() {
    let sandbox = with_bot(FIRST);
    for table in ["-n 300", "-n 20 --match --players 4", "-n 20 --match --score 11x9"] {
        let report = |strategy| {
            sandbox.csv(&format!("truco {table} --seed 1 --strategy {strategy},reckless {BOT}"))
        };
        assert_eq!(report("mine").replace("mine", "dealt"), report("dealt"));
    }
    assert_all_ended(&sandbox);
}

#[test]
fn a_seeded_bot_gives_the_same_bytes_on_any_threads_in_every_command() {
    let sandbox = with_bot(SEEDED);
    for command in [
        "domino --players 2 --draw --strategy mine -n 60 --log -",
        "compare truco mine thrifty --match -n 20",
        "advise truco --vira 4p --hand '3e Kc 7o' --strategy mine -n 40",
        "domino --strategy mine --replay blocked",
    ] {
        let output = |threads| sandbox.ok(&format!("{command} --seed 1 -j {threads} {BOT}"));
        assert_eq!(output(1), output(3));
    }
}

#[test]
fn a_request_does_not_change_when_hidden_pieces_are_swapped() {
    let first_request = |table: &str, hands: [&str; 3]| {
        let lines = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&lines);
        let words = table
            .split(' ')
            .chain("--strategy spy -n 1 --seed 1".split(' '))
            .chain(hands.into_iter().flat_map(|hand| ["--hand", hand]));
        let spy = move |line: &str| {
            heard.lock().unwrap().push(line.to_owned());
            Err("it only listens".into())
        };
        assert!(Request::new(words).unwrap().bot("spy", spy).unwrap().respond().is_err());
        lines.lock().unwrap().remove(0)
    };
    for (table, [own, one, other]) in [
        ("domino --opening any --hand-size 2", ["6x5 1x1", "6x6 2x0", "3x3 5x4"]),
        ("truco --players 4 --vira 4p", ["3e Kc 7o", "5p 5c 5e", "4o 6o Qo"]),
    ] {
        assert_eq!(
            first_request(table, [own, one, other]),
            first_request(table, [own, other, one])
        );
    }
}

#[test]
fn a_bot_that_goes_wrong_fails_the_run_and_leaves_no_process() {
    for (script, cause) in [
        ("exit 3", "ended without an answer"),
        (
            "sleep 999 & echo $! >> pids; wait",
            "silent for 0.5 s, and had not read its first request",
        ),
        ("cat > /dev/null", "flush its output"),
        ("sleep 999 & echo $! >> pids", "left behind a process"),
        ("yes nonsense", "answered 'nonsense'"),
        ("tr -d '\\n' < /dev/zero", "none of the options"),
        // It never reads, so its input fills up.
        ("yes play", "failed"),
    ] {
        let sandbox = with_bot(script);
        let ran = sandbox.run(&format!("truco --match --strategy mine --bot-timeout 0.5 -q {BOT}"));
        let told = ["in game 1, the bot mine", cause, "\"protocol\":1"]
            .iter()
            .all(|words| ran.stderr.contains(words));
        assert!(ran.status == Some(1) && told, "{script}: {}", ran.stderr);
        assert_all_ended(&sandbox);
    }
}

#[test]
fn a_bot_may_start_with_a_byte_order_mark_and_has_time_to_save_its_work() {
    let sandbox = with_bot(&format!("printf '\\357\\273\\277'; {FIRST}\nsleep 1; touch saved"));
    sandbox.ok(&format!("truco -n 9 --strategy mine {BOT}"));
    assert!(sandbox.path("saved").exists());

    let sandbox = with_bot(&format!("{FIRST}\nsleep 999"));
    sandbox.ok(&format!("truco -n 9 --strategy mine --bot-timeout 2 {BOT}"));
    assert_all_ended(&sandbox);
}

#[test]
fn the_games_before_a_failure_are_kept() {
    let sandbox =
        with_bot(&FIRST.replace("line; do", "line; do n=$((n + 1)); [ $n -lt 500 ] || exit;"));
    let ran = sandbox.run(&format!("truco --strategy mine -j 1 --seed 1 -o run.csv {BOT}"));
    assert!(ran.status == Some(1) && ran.stderr.contains("--checkpoint"), "{}", ran.stderr);
    assert!(number(&records(&sandbox.read("run.partial.csv"))[0], "games") > 0.0);
}

#[test]
fn a_signal_ends_a_bot_that_ignores_it() {
    let advise = "advise truco --vira 4p --hand '3e Kc 7o'";
    let mut cases = vec![("domino", "INT"), (advise, "INT")];
    cases.extend(cfg!(target_os = "linux").then_some(("domino", "HUP")));
    for (command, signal) in cases {
        let sandbox = with_bot("trap '' INT TERM; touch ready; while :; do sleep 1; done");
        let child = sandbox
            .command(&format!("{command} --strategy mine --bot-timeout 999 {BOT}"))
            .spawn()
            .unwrap();
        while !sandbox.path("ready").exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert_all_ended(&sandbox);
    }
}

#[test]
fn a_bots_name_is_plain_and_its_own() {
    let refused =
        |flags: &str, words: &[&str]| Sandbox::new().fails(2, &format!("domino {flags}"), words);
    refused("--strategy mine", &["no domino strategy 'mine'", "--bot"]);
    refused("--bot Thrifty=cat", &["built-in"]);
    refused("--bot expert-2=cat", &["built-in"]);
    refused("--bot 'a b=cat'", &["letters, digits and hyphens"]);
    refused("--bot a=cat --bot a=cat", &["two bots"]);
    refused("--bot cat", &["a name and a command"]);
}

#[test]
fn a_comparison_stops_once_it_is_decided() {
    let (sandbox, compare) =
        (Sandbox::new(), "compare domino doubles random --until-decided --seed 1");
    let saved = sandbox.csv(&format!("{compare} -j 3 -o run.csv"));
    let rows = records(&saved);
    let score = find(&rows, "score", "all");
    assert!(
        number(score, "games") <= 3_000.0
            && score["games"] == score["planned_games"]
            && number(score, "ci_low") > 0.5
    );
    assert_eq!(score["rules"], "compare teams sequential");
    assert_eq!(
        [sandbox.csv(&format!("{compare} -j 1 --engine scalar")), sandbox.csv("merge run.csv")],
        [saved.clone(), saved]
    );
    assert!(sandbox.ok(compare).contains("doubles beats random, by"));
    sandbox.fails(2, &format!("{compare} --shard 1/2"), &["--shard"]);
    let close = sandbox.ok("compare truco dealt random --until-decided -n 5k --seed 1");
    assert!(close.replace("\n ", "").contains("neither's true score is above 5"), "{close}");
}

#[test]
fn equal_strategies_seldom_get_a_winner() {
    let has_winner = |seed: &u32| {
        let words =
            format!("compare truco dealt random --until-decided -n 100k -j 1 --seed {seed}");
        let table =
            Request::new(words.split(' ')).unwrap().respond().unwrap().render("table").unwrap();
        String::from_utf8(table).unwrap().contains(" beats ")
    };
    assert!((0..1000).filter(has_winner).count() <= 50);
}
