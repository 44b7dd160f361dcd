//! Who chooses the moves: the built-in strategies, your own, and bots outside Rust.

#[cfg(feature = "requests")]
mod bot;
mod player;
pub(crate) mod sharp;
pub(crate) mod simple;
mod strategy;

#[cfg(feature = "requests")]
pub(crate) use bot::shown;
#[cfg(feature = "requests")]
pub(crate) use bot::spelled;
pub use player::Player;
pub(crate) use simple::{BONUS, Simple};
pub use strategy::Strategy;
