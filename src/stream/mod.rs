//! The random stream: game *i* of seed *s* is the same game on every engine and in every release.
//!
//! docs/stream.md specifies it. Any change here changes the games of saved seeds.

mod dice;
mod generator;
mod groups;
mod key;
mod lanes;
#[cfg(test)]
mod tests;

pub use dice::Dice;
pub(crate) use groups::{Groups, MOST_GROUPS};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use key::hash;
pub(crate) use key::{GAMES_PER_GENERATOR, Key};
pub(crate) use lanes::{Batch, Bounds, LaneDice};
