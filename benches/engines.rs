//! `cargo bench` runs `simstats bench --all`. Flags after `--` go to that command.

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let flags = std::env::args().skip(1).filter(|flag| flag != "--bench");
    let mut program = Command::new(env!("CARGO_BIN_EXE_simstats"));
    let status = program.args(["bench", "--all"]).args(flags).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
