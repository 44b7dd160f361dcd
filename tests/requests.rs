//! The program's commands through the library: `Request`, `Response` and `Watch`.

use std::io::Cursor;

use simstats::{Error, Request};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn request(command: &str) -> Request {
    Request::new(command.split(' ')).unwrap()
}

fn csv(request: Request) -> String {
    String::from_utf8(request.respond().unwrap().render("csv").unwrap()).unwrap()
}

fn first_option(line: &str) -> Result<String, String> {
    Ok(line.parse::<serde_json::Value>().unwrap()["options"][0].as_str().unwrap().into())
}

#[test]
fn each_result_has_its_forms() -> Outcome {
    let forms = ["table", "csv", "json", "html", "xlsx"];
    for (command, count) in [
        ("domino -n 99 --seed 1", 5),
        ("truco --exact", 5),
        ("compare truco thrifty random -n 99 --seed 1", 5),
        ("advise truco --vira Ko --hand 3o+Qc --moves 2c+Ae+6c --strategy thrifty -n 99", 3),
        ("solve truco --variant mineiro", 3),
        ("truco --seed 1 --replay 3", 1),
    ] {
        let response = request(command).respond()?;
        for form in &forms[..count] {
            assert!(!response.render(form)?.is_empty(), "{command}: {form}");
        }
        assert!(matches!(response.render("pdf"), Err(Error::Invalid(_))), "{command}");
    }
    Ok(())
}

#[test]
fn a_report_has_its_dialect_and_its_notes() -> Outcome {
    let response = request("domino -n 99 --seed 1 --players 3-4 --hand-size 7-8 --decimal-comma");
    let response = response.respond()?;
    assert!(response.render("csv")?.starts_with("\u{feff}game;players;".as_bytes()));
    assert_eq!(response.notes().len(), 1);
    Ok(())
}

#[test]
fn bad_words_and_files_are_invalid() {
    for command in ["dominoes", "domino -o a.csv", "domino --log a", "truco --checkpoint a.csv"] {
        assert!(matches!(Request::new(command.split(' ')), Err(Error::Invalid(_))), "{command}");
    }
    for command in ["domino --players 5", "merge a.csv", "check domino a.csv", "bench"] {
        assert!(matches!(request(command).respond(), Err(Error::Invalid(_))), "{command}");
    }
}

#[test]
fn inputs_stand_for_the_files_of_merge_and_check() {
    let shard = |part| Cursor::new(csv(request(&format!("truco -n 99 --seed 1 --shard {part}/2"))));
    let merged = request("merge b.csv a.csv").input(shard(2)).input(shard(1));
    assert_eq!(csv(merged), csv(request("truco -n 99 --seed 1")));

    // A finding is a result, not an error.
    let log = "hand_1,hand_2\n6x6 6x5,6x6 3x3\n".as_bytes();
    assert!(csv(request("check domino log.csv").input(log)).contains("\nrules,dealt_twice,"));
}

#[test]
fn a_function_is_a_bot() -> Outcome {
    let dealt = csv(request("truco --match -n 9 --seed 1 --strategy dealt,random"));
    let ours = request("truco --match -n 9 --seed 1 --strategy mine,random");
    assert_eq!(csv(ours.bot("mine", first_option)?).replace(",mine ", ",dealt "), dealt);
    assert!(request("truco --strategy sharp").bot("sharp", first_option).is_err());

    let failing = request("truco -n 9 --seed 1 --strategy mine").bot("mine", |_| Err("no".into()));
    let failure = failing?.respond();
    let Err(Error::Bot { game, bot, cause, request, .. }) = failure else { panic!("{failure:?}") };
    assert_eq!((game, bot, cause), (1_u64, "mine".to_owned(), "no".to_owned()));
    assert!(first_option(&request).is_ok());
    Ok(())
}

#[test]
fn a_watch_follows_a_run_and_stops_it() {
    let endless = request("domino -n 1T --seed 1 --threads 1");
    let watch = endless.watch();
    assert_eq!(watch.progress(), [0, 0]);
    let worker = std::thread::spawn(|| endless.respond().map(drop));
    while watch.progress()[0] == 0 && !worker.is_finished() {
        std::thread::yield_now();
    }
    watch.stop();
    assert_eq!(worker.join().unwrap(), Err(Error::Stopped));
    assert_eq!(watch.progress()[1], 1_000_000_000_000);
}

#[test]
fn a_program_starts_only_where_that_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("started");
    let bot = format!("mine=echo >\"{}\"", trace.display());
    for command in
        ["domino -n 1", "advise domino --opening any --players 2 --hand-size 2 --hand 6x6+5x5"]
    {
        let request =
            Request::new(command.split(' ').chain(["--strategy", "mine", "--bot", &bot])).unwrap();
        assert!(matches!(request.respond(), Err(Error::Invalid(_))) && !trace.exists());
    }
    let request = Request::new(["domino", "-n", "9", "--strategy", "mine", "--bot", &bot]).unwrap();
    assert!(matches!(request.allow_programs().respond(), Err(Error::Bot { .. })) && trace.exists());
}

#[test]
fn a_precision_that_may_lack_its_percent_sign_gets_a_note() -> Outcome {
    assert!(request("truco --precision 0.1").respond()?.notes()[0].contains("97 games"));
    assert!(request("truco --precision 10%").respond()?.notes().is_empty());
    Ok(())
}

fn of_keywords(command: &str, fields: &str) -> Result<Request, Error> {
    Request::of_fields(&format!(r#"{{"command": "{command}", "fields": {{{fields}}}}}"#))
}

#[test]
fn keywords_mean_what_their_flags_do() -> Outcome {
    for (command, keywords, flags) in [
        ("domino", r#""players": [2, 3], "draw": true, "teams": false"#, "--players 2,3 --draw"),
        (
            "domino",
            r#""players": 2, "draw": "one", "reserve": 2"#,
            "--players 2 --draw=one --reserve 2",
        ),
        (
            "domino",
            r#""match": "latin", "score": [5, 3], "hand": null"#,
            "--match latin --score 5x3",
        ),
        ("domino", r#""hand": [[6, 6], [6, 5]]"#, "--hand 6/6+6/5"),
        ("domino", r#""hand": ["6/6", "6/5"]"#, "--hand 6/6+6/5"),
        (
            "domino",
            r#""hand": ["any", "6/5"], "shard": [1, 3]"#,
            "--hand any --hand 6/5 --shard 1/3",
        ),
        (
            "domino",
            r#""where": ["won_1=1"], "by": ["last", "ending"]"#,
            "--where won_1=1 --by last,ending",
        ),
        (
            "truco",
            r#""hand": ["4h", "7c"], "vira": "Kd", "suits": "english""#,
            "--hand 4c+7p --vira Ko",
        ),
        (
            "truco",
            r#""face_down": true, "strategy": ["random", "dealt"]"#,
            "--face-down --strategy random,dealt",
        ),
        ("compare truco", r#""strategies": ["random", "dealt"]"#, "random dealt"),
    ] {
        let ours = of_keywords(command, &format!(r#"{keywords}, "games": 1e2, "seed": 1"#))?;
        assert_eq!(csv(ours), csv(request(&format!("{command} {flags} -n 100 --seed 1"))));
    }
    Ok(())
}

#[test]
fn a_refusal_names_its_keyword() {
    for (keywords, field, sentence) in [
        (
            r#""hand_sise": 3"#,
            "hand-sise",
            "unknown keyword 'hand_sise'; did you mean 'hand_size'?",
        ),
        (r#""output": "a.csv""#, "output", "unknown keyword 'output'"),
        (r#""teams": "yes""#, "teams", "invalid value 'yes' for 'teams': give true or false"),
        (
            r#""hand_size": "--x""#,
            "hand-size",
            "invalid value '--x' for 'hand_size': give a number",
        ),
        (
            r#""seed": 1, "games": [1, 2]"#,
            "games",
            "invalid value '[1,2]' for 'games': give a whole",
        ),
        (r#""seed": """#, "seed", "invalid value '' for 'seed': give a whole number"),
        (
            r#""match": true"#,
            "match",
            "invalid value 'true' for 'match': there is no kind of match",
        ),
        (r#""draw": """#, "draw", "invalid value '' for 'draw': there is no way of drawing"),
        (r#""lang": "klingon""#, "lang", "invalid value 'klingon' for 'lang': choose en or pt-BR"),
    ] {
        let error = of_keywords("domino", keywords).unwrap_err();
        assert!(error.field() == Some(field) && error.to_string().starts_with(sentence), "{error}");
    }
}
