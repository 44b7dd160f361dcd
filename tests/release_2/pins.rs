//! The program gives what the second release's gave. scripts/pin_release.py writes the pins.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::digest;
use crate::patterns::fit;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    command: String,
    status: i32,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// Commands that run first, to leave their files.
    #[serde(default)]
    saved: Vec<String>,
    #[serde(default)]
    outputs: BTreeMap<String, Pin>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Pin {
    Requests { fields: Vec<String>, digest: String },
    Whole { digest: String },
    Csv { csv: Value },
    Json { json: Value },
}

impl Case {
    fn check(&self) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in &self.files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        for command in &self.saved {
            run(command, folder.path(), 0)?;
        }
        let printed = run(&self.command, folder.path(), self.status)?;
        self.outputs.iter().try_for_each(|(name, pin)| {
            let output = match name.as_str() {
                "standard output" => Ok(printed.clone()),
                file => fs::read_to_string(folder.path().join(file)).map_err(|e| e.to_string()),
            };
            output.and_then(|text| pin.check(&text)).map_err(|cause| format!("{name}: {cause}"))
        })
    }
}

impl Pin {
    fn check(&self, text: &str) -> Result<(), String> {
        match self {
            Pin::Requests { fields, digest: was } => {
                fit(&json!(was), &json!(digest(known_fields(text, fields))))
            }
            Pin::Whole { digest: was } => fit(&json!(was), &json!(digest(text))),
            Pin::Csv { csv } => fit(csv, &csv_as_json(text).map_err(|e| e.to_string())?),
            Pin::Json { json } => fit(json, &text.parse().map_err(|e| format!("{e}"))?),
        }
    }
}

pub fn run(command: &str, folder: &Path, expected: i32) -> Result<String, String> {
    let Output { status, stdout, stderr } = Command::new(env!("CARGO_BIN_EXE_simstats"))
        .args(shlex::split(command).unwrap())
        .current_dir(folder)
        .output()
        .unwrap();
    if status.code() != Some(expected) {
        return Err(format!("{status}, not {expected}: {}", String::from_utf8_lossy(&stderr)));
    }
    Ok(String::from_utf8(stdout).unwrap())
}

fn csv_as_json(text: &str) -> csv::Result<Value> {
    let is_marked = text.starts_with('\u{feff}');
    let delimiter = if is_marked { b';' } else { b',' };
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    let header: Vec<String> = reader.headers()?.iter().map(String::from).collect();
    let rows: Vec<BTreeMap<String, String>> = reader.deserialize().collect::<Result<_, _>>()?;
    Ok(json!({"marked": is_marked, "header": header, "rows": rows}))
}

/// A line for each plain value of a bot's requests, but for fields that a later release added.
fn known_fields(requests: &str, fields: &[String]) -> String {
    let mut kept = String::new();
    for request in requests.lines() {
        let mut all = leaves(&request.parse().unwrap(), "", "");
        all.retain(|(_, field)| fields.contains(field));
        all.sort();
        kept.extend(all.into_iter().map(|(line, _)| line));
    }
    kept
}

/// Each plain value's line, as `.turns.0.seat=1`, and its field, as `.turns.seat`.
fn leaves(value: &Value, field: &str, place: &str) -> Vec<(String, String)> {
    match value {
        Value::Object(inner) => inner
            .iter()
            .flat_map(|(name, v)| leaves(v, &format!("{field}.{name}"), &format!("{place}.{name}")))
            .collect(),
        Value::Array(items) if !items.is_empty() => (0..items.len())
            .flat_map(|index| leaves(&items[index], field, &format!("{place}.{index}")))
            .collect(),
        _ => vec![(format!("{place}={value}\n"), field.into())],
    }
}

fn assert_kept(group: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-2");
    let lines = fs::read_to_string(folder.join(format!("{group}.jsonl"))).unwrap();
    assert!(!lines.is_empty());
    let broken: Vec<String> = lines
        .lines()
        .map(|line| serde_json::from_str::<Case>(line).unwrap())
        .filter_map(|case| Some(format!("simstats {}\n    {}", case.command, case.check().err()?)))
        .collect();
    assert!(
        broken.is_empty(),
        "{}\n{} commands differ; scripts/check_promises.py shows the lines",
        broken.join("\n"),
        broken.len()
    );
}

#[test]
fn the_first_releases_commands_give_the_same() {
    assert_kept("first-commands");
}

#[test]
fn runs_give_the_same_reports_and_logs() {
    assert_kept("runs");
}

#[test]
fn search_and_expert_make_the_same_choices() {
    assert_kept("strategies");
}

#[cfg(unix)]
#[test]
fn bots_get_the_same_requests() {
    assert_kept("bots");
}

#[test]
fn advice_keeps_its_rows() {
    assert_kept("advice");
}

#[test]
fn solutions_stay_within_their_bounds() {
    assert_kept("solutions");
}

#[test]
fn checks_keep_their_findings() {
    assert_kept("checks");
}

#[test]
fn bad_input_keeps_its_exit_status() {
    assert_kept("refusals");
    assert_kept("refused-questions");
}
