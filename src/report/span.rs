//! Which games a report covers.

use std::ops::RangeInclusive;

/// More games than this could overflow the sums behind the means.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// The unbroken range of games that a report covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// A number of shards of the planned games, and which of them these games are, if any is found.
    pub fn shard(self) -> Option<(u64, u64)> {
        // Shards differ in size, so small ones leave their number in doubt.
        const DOUBT: u64 = 64;
        let Span { planned_games: planned, .. } = self;
        let likeliest = planned / self.games;
        let nearby =
            (0..DOUBT).flat_map(|step| [likeliest.saturating_sub(step), likeliest + step + 1]);
        for of in nearby.filter(|of| (1..=planned).contains(of)) {
            let number =
                (u128::from(self.last_game()) * u128::from(of)).div_ceil(planned.into()) as u64;
            if shard_games(planned, number, of) == (self.first_game..=self.last_game()) {
                return Some((number, of));
            }
        }
        None
    }

    pub fn is_whole(self) -> bool {
        self.games == self.planned_games
    }
}

/// The games of the `number`-th, from 1, of `of` parts that differ in size by at most one game.
pub(crate) fn shard_games(planned: u64, number: u64, of: u64) -> RangeInclusive<u64> {
    let last_of = |shard: u64| (u128::from(shard) * u128::from(planned) / u128::from(of)) as u64;
    last_of(number - 1) + 1..=last_of(number)
}

/// Spreadsheets show at most 11 digits in full, so larger seeds are written as text.
pub(crate) fn seed_text(seed: u64) -> String {
    if seed < 100_000_000_000 { seed.to_string() } else { format!("{seed:#x}") }
}

/// A seed in decimal or as `0x…`.
pub(crate) fn parse_seed(text: &str) -> Option<u64> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
