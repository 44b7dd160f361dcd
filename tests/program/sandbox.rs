//! Runs the program in a folder of its own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Record = HashMap<String, String>;

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        // Under `nohup` the program would ignore the tests' hangups, unless this process has a handler.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_simstats"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// The standard output of a command that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments}: {}", ran.stderr);
        ran.stdout
    }

    pub fn csv(&self, arguments: &str) -> String {
        self.ok(&format!("{arguments} --format csv"))
    }

    /// The command prints nothing but one sentence, which has all of `words`.
    pub fn fails(&self, status: i32, arguments: &str, words: &[&str]) {
        let Ran { status: actual, stdout, stderr } = self.run(arguments);
        assert_eq!((actual, &*stdout), (Some(status), ""), "{arguments}: {stderr}");
        assert!(
            stderr.starts_with("error: ") && stderr.lines().count() == 1,
            "{arguments}: {stderr}"
        );
        assert!(words.iter().all(|word| stderr.contains(word)), "{arguments}: {stderr}");
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

pub fn records(csv: &str) -> Vec<Record> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn find<'a>(report: &'a [Record], metric: &str, level: &str) -> &'a Record {
    report.iter().find(|row| row["metric"] == metric && row["level"] == level).unwrap()
}

pub fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap()
}

/// A file of the project.
pub fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// One command for each sampled mode.
pub const MODES: [&str; 9] = [
    "domino --teams --strategy doubles,random",
    "truco --players 4 --strategy thrifty",
    "domino --players 2-4 --hand-size 6-8",
    "compare domino variety random doubles",
    "truco --match --strategy reckless,thrifty",
    "compare domino heaviest random --match pernambuco",
    "domino --players 2-4 --draw=one --reserve 2 --redeal 5",
    "truco --deck clean --after-tie highest --all-tied leader",
    "compare domino doubles random --match latin --players 2 --draw --target 40 --score 9x0",
];
