//! `sharp-1`: a network says how often to take each option, and a die picks one. Its games may never
//! change.

mod chances;
mod choice;
mod frequencies;
mod inputs;
pub(crate) mod layout;
mod memory;
mod options;
mod stakes;

pub(crate) use choice::{NAME, Sharp, network_for};
pub(crate) use options::{CHOICES, Choice};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use {
    chances::chance,
    inputs::Sight,
    memory::Memory,
    options::{Choices, Holding},
    stakes::Stakes,
};
