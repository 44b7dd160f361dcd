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

#[cfg(any(test, feature = "trainer"))]
pub(crate) use chances::chance;
pub(crate) use choice::{Sharp, network_for};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use inputs::Sight;
#[cfg(any(test, feature = "trainer"))]
pub(crate) use memory::Memory;
#[cfg(any(test, feature = "trainer"))]
pub(crate) use options::Choices;
#[cfg(any(test, feature = "trainer"))]
pub(crate) use options::Holding;
pub(crate) use options::{CHOICES, Choice};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use stakes::StakeInputs;
