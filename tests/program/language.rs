//! `--lang pt-BR`.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use crate::checking_draws::{Rig, rigged_log};
use crate::sandbox::{MODES, Sandbox, project_file, records};

const ANSWERS: [&str; 19] = [
    "advise domino --teams --hand '5/5 5/3 5/2 4/0 2/1 1/0' --moves '6/6 6/3 6/2 2/2 pass 3/3 2/4' -n 500 --seed 1",
    "advise domino --teams --hand '5/5 5/3 5/2 4/0 2/1 1/0' --line '4/2 2/2 2/6 6/6 6/3 3/3' --held 6,5,5 --lacks 2=2,3 -n 500 --seed 1",
    "advise truco --players 4 --vira Ko --hand '4o 5c 6e' --moves '7e Qc' --score 0x0 -n 500 --seed 1",
    "advise domino --players 2 --draw --hand '6/4 6/2 3/2 2/0 1/1 5/0' --moves '6/6 draw 6/3' -n 500 --seed 1",
    "advise domino --players 2 --hand-size 2 --hand '1/0 2/0' --moves 6/6 -n 500 --seed 1",
    "advise domino --players 2 --hand-size 2 --draw --hand '1/0 2/0' --moves 6/6 -n 500 --seed 1",
    "advise truco --vira 4p --hand '3e Kc 7o' --moves truco --score 6x9 --strategy thrifty -n 5000 --seed 1",
    "advise truco --vira Ko --hand '3o Qc' --moves '2c Ae 6c' --score 9x9 -n 500 --seed 1",
    "review truco --vira Ko --seat 2 --hand 'Qe Jc 6p' --moves '3o Qe truco aceito 2c Jc' --strategy sharp -n 500 --seed 1",
    "review domino --players 2 --hand-size 3 --seat 2 --hand '6/3 6/2 2/0' --moves '6/6 6/2 2/5' -n 500 --seed 1",
    "advise truco --vira Ko --hand '2e 3c 7o' --score 11x10 -n 500 --seed 1",
    "solve truco --score 11x9 --seat 2 --vira Ko",
    "solve truco --variant mineiro --deck full",
    "truco --exact --hand any --hand 3e+Kc",
    "check domino fair.csv --teams",
    "check domino fair.csv",
    "check domino rigged.csv",
    "check truco cards.csv --match",
    "check truco cards.csv --match --deck clean",
];
const REPLAYS: [&str; 5] = [
    "domino --teams --blocked team --replay ending=lowest_double",
    "domino --match pernambuco --replay 1",
    "domino --match latin --players 2 --draw --reserve 2 --redeal 4 --replay 2",
    "truco --match --players 4 --strategy reckless,thrifty --replay 3",
    "truco --match --score 11x11 --replay 1",
];
const FAILURES: [&str; 16] = [
    "domino --gmes 5",
    "dominoes",
    "domino --games",
    "domino --teams=yes",
    "domino --format pdf",
    "domino --seed 1 --seed 2",
    "advise domino",
    "domino --games many",
    "domino --players 5",
    "domino --draw",
    "truco --hand 9p",
    "truco --variant gaucho",
    "merge fair.csv",
    "merge missing.csv",
    "advise domino --hand '6/6 6/5' --moves 6/6",
    "advise domino --hand '6/6 6/5' --line '4/2 2/2' --held 7,7,7",
];

fn with_logs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("domino --teams -n 300 --seed 1 --log fair.csv");
    sandbox.ok("truco --match -n 20 --seed 1 --log cards.csv");
    let rows = "6x6 6x1 5x4 4x4 3x0 2x1 0x0\n".repeat(30);
    sandbox.write("rigged.csv", format!("hand_1\n{rows}6x6 6x6 5x4 4x4 3x0 2x1 0x0\n"));
    sandbox
}

fn with_results() -> Vec<String> {
    let sampled = MODES.map(|mode| format!("{mode} --games 3000 --seed 1"));
    sampled.into_iter().chain(ANSWERS.map(String::from)).collect()
}

/// Flags, values after `=`, columns and quoted input are typed in English in any language.
fn words(text: &str) -> BTreeSet<String> {
    let prose = text
        .split_whitespace()
        .filter(|word| !word.contains(['=', '_', '\'']) && !word.starts_with("--"));
    let words = prose.flat_map(|word| word.split(|letter: char| !letter.is_alphabetic()));
    words.filter(|word| word.chars().count() > 1).map(str::to_lowercase).collect()
}

#[test]
fn portuguese_has_no_english_word_and_fits_the_terminal() {
    // A word is suspect if the English output or the English manual has it too.
    let english = &words(&project_file("docs/rules.md")) | &words(&project_file("docs/advice.md"));
    let sandbox = with_logs();
    let replays = REPLAYS.map(|replay| format!("{replay} --seed 1"));
    let (mut strays, mut too_long) = (BTreeSet::new(), Vec::new());
    for command in with_results().into_iter().chain(replays).chain(FAILURES.map(String::from)) {
        let [in_english, ran] =
            ["en", "pt-BR"].map(|tag| sandbox.run(&format!("{command} --lang {tag}")));
        assert_eq!(ran.status, in_english.status, "{command}");
        assert_eq!(
            ran.stdout.is_empty(),
            FAILURES.contains(&&*command),
            "{command}: {}",
            ran.stderr
        );
        let suspects = &english | &words(&(in_english.stdout + &in_english.stderr));
        let said = words(&format!("{} {}", ran.stdout, ran.stderr));
        strays.extend(&(&said & &suspects) - &words(&command));
        too_long
            .extend(ran.stdout.lines().filter(|line| line.chars().count() > 80).map(String::from));
    }
    // Portuguese words that English has too, and the names of strategies and engines.
    let shared = words(include_str!("../data/words-of-both-languages.txt"));
    assert_eq!((&strays - &shared, too_long), (BTreeSet::new(), Vec::new()));
}

#[test]
fn the_help_is_portuguese() {
    let sandbox = Sandbox::new();
    for command in ["", "domino", "compare truco", "advise domino", "check", "merge", "bench"] {
        let help = sandbox.ok(&format!("{command} --help --lang pt-BR"));
        let english = [
            "Usage",
            "Options",
            "OPTIONS",
            "Commands",
            "Arguments",
            "default",
            "possible",
            " the ",
            "Examples",
        ];
        assert!(
            help.contains("Uso: simstats") && !english.iter().any(|word| help.contains(word)),
            "{help}"
        );
    }
}

#[test]
fn every_finding_of_the_shuffle_is_portuguese() {
    let sandbox = Sandbox::new();
    let repeated =
        |header: &str, row: &str| format!("{header}\n{}", format!("{row}\n").repeat(2_000));
    sandbox.write("tiles.csv", repeated("hand_1", "6x6 6x5 6x4 6x3 5x5 4x4 6x2"));
    sandbox.write("cards.csv", repeated("vira,hand_1", "4o,5p 5c 5e"));
    sandbox.ok("domino -n 300 --seed 1 --hand 6x6 --log six.csv");
    sandbox.write("draws.csv", rigged_log(200, 1, Rig { seat: 2, percent: 100, fits: true }));
    let shared = words(include_str!("../data/words-of-both-languages.txt"));
    for asked in
        ["domino tiles.csv", "truco cards.csv", "domino six.csv", "domino draws.csv --draw"]
    {
        // Only the first findings are printed, but the rows have the English of all.
        let rows = records(&sandbox.run(&format!("check {asked} --format csv")).stdout);
        let english: BTreeSet<String> =
            rows.iter().flat_map(|row| words(&row["finding"])).collect();
        let ran = sandbox.run(&format!("check {asked} --lang pt-BR"));
        assert_eq!(
            (ran.status, &(&words(&ran.stdout) & &english) - &shared),
            (Some(3), BTreeSet::new())
        );
    }
}

#[test]
fn csv_json_and_logs_never_change_with_the_language() {
    let sandbox = with_logs();
    let formats = ["--format csv", "--format json"];
    let mut commands: Vec<String> = with_results()
        .iter()
        .flat_map(|command| formats.map(|format| format!("{command} {format}")))
        .collect();
    commands.push("domino --match latin --players 2 --draw -n 20 --seed 1 --log -".into());
    commands.push("truco --match --strategy reckless,thrifty -n 20 --seed 1 --log -".into());
    for command in commands {
        let english = sandbox.run(&command).stdout;
        assert!(!english.is_empty(), "{command}");
        assert_eq!(sandbox.run(&format!("{command} --lang pt-BR")).stdout, english, "{command}");
    }
}

#[test]
fn a_bots_requests_never_change_with_the_language() {
    for table in ["domino --players 2 --draw", "truco --match --score 9x9"] {
        let [english, portuguese] = ["en", "pt-BR"].map(|tag| {
            let heard = Arc::new(Mutex::new(Vec::new()));
            let requests = Arc::clone(&heard);
            let first_option = move |line: &str| {
                requests.lock().unwrap().push(line.to_owned());
                Ok(line.split_once(r#""options":[""#).unwrap().1.split('"').next().unwrap().into())
            };
            let command = format!("{table} --strategy mine -n 50 --seed 1 -j 1 --lang {tag}");
            let request = simstats::Request::new(command.split(' ')).unwrap();
            request.bot("mine", first_option).unwrap().respond().unwrap();
            heard.lock().unwrap().clone()
        });
        assert!(english.len() > 50);
        assert_eq!(english, portuguese);
    }
}

#[test]
fn numbers_pages_and_workbooks_are_brazilian() {
    use calamine::Reader;
    let sandbox = Sandbox::new();
    let table = sandbox.ok("domino --games 1M --seed 42 --lang pt-BR -o a.html -o a.xlsx");
    assert!(table.contains("1.000.000 jogos") && table.contains("25,07%"), "{table}");
    let page = sandbox.read("a.html");
    assert!(page.contains("<html lang=\"pt-BR\">") && page.contains("<dt>Trancado</dt>"));
    let workbook: calamine::Xlsx<_> = calamine::open_workbook(sandbox.path("a.xlsx")).unwrap();
    assert_eq!(workbook.sheet_names()[..2], ["Resumo", "Gráficos"]);
}
