//! The `simstats` program.

fn main() -> std::process::ExitCode {
    simstats::internal::main()
}
