//! Hands in which a raise is allowed.

mod afresh;
mod builder;
mod card_options;
mod counting;
mod findings;
pub(super) mod habits;
mod holdings;
mod memory;
mod outcome;
mod pass;
mod policy;
#[cfg(test)]
mod referee;
mod regret;
#[cfg(any(test, feature = "trainer"))]
pub(crate) mod reply;
mod solved_hand;
mod solver;
#[cfg(test)]
mod tests;
mod trail;
mod tree;
mod walk;

pub(super) use findings::findings;
pub(super) use solved_hand::SolvedHand;
