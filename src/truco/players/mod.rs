//! Who chooses the cards and the bets: the built-in strategies, your own, and bots outside Rust.

#[cfg(feature = "requests")]
mod bot;
pub(crate) mod mix;
mod player;
pub(crate) mod sharp;
mod simple;
mod strategy;

#[cfg(feature = "requests")]
pub(crate) use bot::seen_cards;
#[cfg(feature = "requests")]
pub(crate) use bot::shown;
#[cfg(feature = "requests")]
pub(crate) use bot::spelled;
pub use player::Player;
pub(crate) use simple::{Simple, play_out, thrifty};
pub use strategy::{Answer, Strategy};
