//! JSON, the workbook and the page hold the CSV's numbers, and text stays text in all of them.

use calamine::{Data, Reader, Xlsx, open_workbook};

use crate::sandbox::{MODES, Record, Sandbox, number, records};

/// For each mode: a folder with the report in every format, and the CSV's rows.
fn reports() -> impl Iterator<Item = (Sandbox, Vec<Record>)> {
    let sampled = MODES.map(|mode| format!("{mode} --games 3000 --seed 0xffffffffffffffff"));
    let others =
        ["truco --exact --hand any --hand 3e+Kc", "domino --hand-size 1 --games 9 --seed 1"];
    sampled.into_iter().chain(others.map(String::from)).map(|command| {
        let sandbox = Sandbox::new();
        let rows =
            records(&sandbox.csv(&format!("{command} -o a.csv -o a.json -o a.xlsx -o a.html")));
        (sandbox, rows)
    })
}

fn workbook(sandbox: &Sandbox) -> Xlsx<std::io::BufReader<std::fs::File>> {
    open_workbook(sandbox.path("a.xlsx")).unwrap()
}

/// Each row's estimate and bounds.
fn figures(rows: &[Record]) -> Vec<[f64; 3]> {
    let rows = rows.iter().filter(|row| !row["ci_low"].is_empty());
    rows.map(|row| ["estimate", "ci_low", "ci_high"].map(|column| number(row, column))).collect()
}

/// The figures of a ranking: each strategy's scores against the others, averaged.
fn ranking(rows: &[Record]) -> Vec<[f64; 3]> {
    let scores: Vec<&Record> = rows.iter().filter(|row| row["metric"] == "score").collect();
    let average = |name: &str| {
        let own = scores.iter().filter_map(|row| {
            let [score, low, high] = figures(std::slice::from_ref(row))[0];
            Some(
                [[score, low, high], [1.0 - score, 1.0 - high, 1.0 - low]]
                    [row["strategies"].split(' ').position(|named| named == name)?],
            )
        });
        [0, 1, 2].map(|part| {
            own.clone().map(|score| score[part]).sum::<f64>() / own.clone().count() as f64
        })
    };
    scores.iter().flat_map(|row| row["strategies"].split(' ')).map(average).collect()
}

#[test]
fn the_csv_has_its_fixed_columns_and_ten_decimals() {
    let sandbox = Sandbox::new();
    let plain = sandbox.csv("domino --games 4 --hand-size 1 --seed 100000000000");
    assert!(plain.starts_with("game,players,hand_size,strategies,rules,metric,level,count,trials,estimate,ci_low,ci_high,confidence,seed,first_game,games,planned_games,format_version\n"));
    assert!(plain.contains("domino,4,1,random,standard,blocked,all,0,4,0.0000000000,0.0000000000,0.4898908365,0.9500000000,0x174876e800,1,4,4,1\n"));
    assert!(plain.contains(",tie_break,shared,0,0,,,,0.9500000000,"));
    let comma = sandbox.csv("domino --games 4 --hand-size 1 --seed 1 --decimal-comma");
    assert!(
        comma.starts_with("\u{feff}game;players;") && comma.contains(";all;0;4;\"0,0000000000\";")
    );
}

#[test]
fn equal_setups_read_alike() {
    let setup = |flags| {
        let row = &records(&Sandbox::new().csv(&format!("{flags} --games 1")))[0];
        format!("{} / {}", row["strategies"], row["rules"])
    };
    assert_eq!(
        setup("domino --hand 5-6,6/6 --blocked team --teams --strategy random,random"),
        "random / teams blocked=team hand1=6x6+6x5"
    );
    assert_eq!(
        setup("domino --match latin --teams --score 0x0 --strategy doubles,search"),
        "doubles search-1 doubles search-1 / match=latin"
    );
    assert_eq!(
        setup("truco --hand any --hand 'K♥ 3e' --vira '4 de paus'"),
        "dealt / vira=4p hand2=Kc+3e"
    );
    assert_eq!(setup("compare domino random random"), "random random / compare teams");
}

#[test]
fn json_carries_the_same_facts() {
    for (sandbox, rows) in reports() {
        let json: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
        let setups = json["setups"].as_array().unwrap();
        let flat: Vec<_> = setups
            .iter()
            .flat_map(|setup| setup["rows"].as_array().unwrap().iter().map(move |row| [row, setup]))
            .collect();
        assert_eq!(flat.len(), rows.len());
        for ([own, setup], row) in flat.into_iter().zip(&rows) {
            for (column, cell) in row {
                match own.get(column).or(setup.get(column)).or(json.get(column)).unwrap() {
                    serde_json::Value::Null => assert_eq!(cell, ""),
                    serde_json::Value::String(text) => assert_eq!(cell, text),
                    other => assert_eq!(Some(number(row, column)), other.as_f64()),
                }
            }
        }
    }
}

#[test]
fn every_number_in_the_workbook_is_the_csvs() {
    for (sandbox, rows) in reports() {
        let mut workbook = workbook(&sandbox);
        let tidy = workbook.worksheet_range("Rows").unwrap();
        assert_eq!(tidy.height(), rows.len() + 1);
        for (cells, row) in tidy.rows().skip(1).zip(&rows) {
            for (cell, column) in cells.iter().zip(tidy.headers().unwrap()) {
                match row[&column].parse::<f64>() {
                    Ok(expected) => assert_eq!(*cell, Data::Float(expected)),
                    Err(_) => assert_eq!(cell.to_string(), row[&column]),
                }
            }
        }
        // A chart's cells hold how far each interval reaches, since error bars are drawn from that.
        let known = [figures(&rows), ranking(&rows)].concat();
        let known: Vec<f64> = known
            .into_iter()
            .flat_map(|[value, low, high]| [value, low, high, value - low, high - value])
            .collect();
        let setups = rows
            .iter()
            .flat_map(|row| {
                ["players", "hand_size", "seed", "games"]
                    .map(|column| row[column].parse::<f64>().ok())
            })
            .flatten();
        let known: Vec<f64> = known.into_iter().chain(setups).collect();
        assert_eq!(workbook.sheet_names()[0], "Summary");
        for (name, sheet) in workbook.worksheets().into_iter().filter(|(name, _)| name != "Rows") {
            for (_, _, cell) in sheet.used_cells() {
                if let Data::Float(value) = cell {
                    assert!(
                        known.iter().any(|known| (known - value).abs() < 3e-10),
                        "{name}: {value}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_sweeps_workbook_has_grids() {
    let sandbox = Sandbox::new();
    let rows = records(&sandbox.csv("domino --players 2-4 --hand-size 6-8 --games 999 -o a.xlsx"));
    let grids = workbook(&sandbox).worksheet_range("Grids").unwrap();
    for (top, metric, level) in [(4, "blocked", "all"), (10, "win_by_position", "1")] {
        for row in rows.iter().filter(|row| row["metric"] == metric && row["level"] == level) {
            let place =
                (top + number(row, "players") as u32 - 2, number(row, "hand_size") as u32 - 5);
            assert_eq!(grids.get_value(place), Some(&Data::Float(number(row, "estimate"))));
        }
    }
}

#[test]
fn every_number_on_the_page_is_the_csvs_rounded() {
    for (sandbox, rows) in reports() {
        let (page, known) = (sandbox.read("a.html"), [figures(&rows), ranking(&rows)].concat());
        let texts = page
            .split('<')
            .filter(|tag| ["td>", "dd>", "span>"].iter().any(|name| tag.starts_with(name)));
        let texts = texts.map(|tag| tag.split_once('>').unwrap().1);
        let figures = texts.filter(|text| text.contains(['.', '%']) || text.contains(" to "));
        let numbers = figures.flat_map(|text| text.trim_end_matches('%').split(" to "));
        let numbers: Vec<&str> = numbers.filter(|text| text.parse::<f64>().is_ok()).collect();
        assert!(numbers.len() > 3);
        for shown in numbers {
            let decimals = shown.split_once('.').unwrap_or_default().1.len();
            let is_shown = |value: f64| {
                (value - shown.parse::<f64>().unwrap()).abs()
                    <= 0.500_001 / 10f64.powi(decimals as i32)
            };
            assert!(
                known.iter().flatten().any(|&value| is_shown(value) || is_shown(100.0 * value)),
                "{shown}"
            );
        }
    }
}

#[test]
fn the_page_stands_alone_and_its_command_makes_the_report_again() {
    for (sandbox, _) in reports() {
        let page = sandbox.read("a.html");
        assert!(
            page.contains("<svg")
                && ["<script", "src=", "href=", "url("].iter().all(|link| !page.contains(link))
        );
        let command =
            page.split_once("<code>simstats ").unwrap().1.split_once("</code>").unwrap().0;
        assert_eq!(sandbox.csv(command), sandbox.read("a.csv"));
        sandbox.ok("merge a.csv -o merged.html");
        assert_eq!(sandbox.read("merged.html"), page);
    }
}

#[test]
fn text_from_a_file_never_becomes_markup_or_a_formula() {
    let sandbox = Sandbox::new();
    let hostile = sandbox.csv("truco --games 500 --seed 1");
    let hostile = hostile
        .replace("truco,", "=1+1,")
        .replace("dealt", "@<script>;=2")
        .replace("standard", "-1")
        .replace("ending,", "=Rows!A1</text><script>,");
    sandbox.write("hostile.csv", hostile);
    let csv = sandbox.csv("merge hostile.csv -o a.csv -o a.html -o a.xlsx");
    assert!(
        records(&csv)
            .iter()
            .flat_map(Record::values)
            .all(|cell| !cell.starts_with(['=', '@', '+', '-']))
    );
    assert!(csv.contains("'=1+1,2,3,\"'@<script>;=2\",'-1,"));
    assert_eq!(sandbox.csv("merge a.csv"), csv);
    let page = sandbox.read("a.html");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;"));
    let mut workbook = workbook(&sandbox);
    for name in workbook.sheet_names() {
        assert!(workbook.worksheet_formula(&name).unwrap().used_cells().next().is_none());
    }
    assert_eq!(
        workbook.worksheet_range("Rows").unwrap().get_value((1, 0)),
        Some(&Data::String("=1+1".into()))
    );
}

#[test]
fn bench_reports_its_columns() {
    let report = Sandbox::new().csv("bench truco --engine scalar --threads 1");
    assert!(report.starts_with(
        "workload,engine,threads,games_per_second,min,max,version,cpu\ntruco,scalar,1,"
    ));
    assert!(
        ["min", "games_per_second", "max"]
            .map(|column| number(&records(&report)[0], column))
            .is_sorted()
    );
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(Sandbox::new().ok(&format!("completions {shell}")).contains("hand-size"));
    }
}
