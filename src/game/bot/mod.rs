//! Strategies outside Rust, which are asked in JSON. docs/bots.md defines the protocol.

#[cfg(feature = "requests")]
mod asking;
mod failure;

#[cfg(feature = "requests")]
pub(crate) use asking::{Bot, PROTOCOL, Reply};
pub(crate) use failure::unless_failed;
