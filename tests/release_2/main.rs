//! What the second release gave and offered, which every later one must too.
//!
//! These tests stand for programs that people have written. Add to them, but change none to make it
//! pass.

mod bots;
mod doc_examples;
mod examples;
mod patterns;
mod pins;
mod requests;
mod saved;
mod signatures;
mod traits;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// As scripts/promises/pins.py writes it.
fn digest(content: impl AsRef<[u8]>) -> String {
    let content = content.as_ref();
    format!("{} bytes, CRC-32 {:08x}", content.len(), crc32fast::hash(content))
}

fn csv_digest(report: &simstats::Report) -> String {
    let mut csv = Vec::new();
    report.write_csv(&mut csv).unwrap();
    digest(csv)
}
