//! The `simstats` program.

fn main() -> std::process::ExitCode {
    simstats::__cli_main()
}
