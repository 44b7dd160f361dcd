//! Trains and measures the strategy `sharp`.
//!
//! This is an example and not a binary, since `cargo install --git` needs a repository with one program.

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    simstats_trainer::main()
}
