//! Strategies outside Rust, which are asked in JSON. docs/bots.md defines the protocol.

#[cfg(feature = "requests")]
mod asking;
mod failure;

#[cfg(feature = "requests")]
pub(crate) use asking::Bot;
#[cfg(feature = "requests")]
pub(crate) use asking::PROTOCOL;
#[cfg(feature = "requests")]
pub(crate) use asking::Reply;
pub(crate) use failure::unless_failed;
