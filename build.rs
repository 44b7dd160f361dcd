//! Tells `simstats bench` which commit and compiler made the program.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    let rustc = answer(&env::var("RUSTC").unwrap_or("rustc".into()), &["--version"]);
    println!("cargo::rustc-env=SIMSTATS_RUSTC={}", rustc.split(' ').nth(1).unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");

    // Only speed needs the commit, so a test build is not made again after each one. An unpacked
    // archive may lie inside some other repository.
    let mut commit = String::new();
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") && Path::new(".git").exists() {
        commit = answer("git", &["rev-parse", "--short=7", "HEAD"]);
        let moves_of_head = answer("git", &["rev-parse", "--git-path", "logs/HEAD"]);
        if Path::new(&moves_of_head).exists() {
            println!("cargo::rerun-if-changed={moves_of_head}");
        }
    }
    println!("cargo::rustc-env=SIMSTATS_COMMIT={commit}");
}

/// The text that a program prints, which is empty if the program is missing or fails.
fn answer(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output();
    output.map_or(String::new(), |output| String::from_utf8_lossy(&output.stdout).trim().into())
}
