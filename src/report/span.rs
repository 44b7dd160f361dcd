//! Which games a report covers.

/// More games than this could overflow the sums behind the means.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// The unbroken range of games that a report covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub seed: u64,
    pub first_game: u64,
    pub games: u64,
    pub planned_games: u64,
}

impl Span {
    pub fn last_game(self) -> u64 {
        self.first_game + self.games - 1
    }

    pub fn is_whole(self) -> bool {
        self.games == self.planned_games
    }
}

/// Spreadsheets show at most 11 digits in full, so larger seeds are written as text.
pub(crate) fn seed_text(seed: u64) -> String {
    if seed < 100_000_000_000 { seed.to_string() } else { format!("{seed:#x}") }
}

/// A seed in decimal or as `0x…`.
#[cfg(feature = "cli")]
pub(crate) fn parse_seed(text: &str) -> Option<u64> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
