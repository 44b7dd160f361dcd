//! Who chooses the moves: the built-in strategies, your own, and bots outside Rust.

#[cfg(feature = "requests")]
mod bot;
mod frozen;
mod player;
pub(crate) mod sharp;
mod simple;
mod strategy;

#[cfg(feature = "requests")]
pub(crate) use bot::{shown, spelled};
pub use player::Player;
pub(crate) use simple::{BONUS, Simple};
pub use strategy::Strategy;
