//! Trains and measures the strategy `sharp`.

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    simstats::internal::train()
}
