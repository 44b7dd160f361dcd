//! `train-sharp`, which makes the files in weights/ and measures them.
//!
//! - At each choice of a game, the other options are played out on the true deal, with the same luck. The
//!   scores follow the differences: a policy gradient, by Adam.
//! - A bonus for keeping options open starts high and falls. With too little of it, domino settles early on
//!   worse moves, and truco's bluffs chase its answers in circles. Truco is also pulled toward its own recent
//!   average, and the average is what is kept.
//! - Two-player truco ends with a course in which one choice in sixteen is a whim. That teaches it the lines
//!   which good play seldom enters, and an exploiter would.
//! - Tables and scores are drawn at random, the usual ones most often. Simple strategies sit at a fifth or
//!   more of domino's and at a few of truco's, so that it knows how to punish them.
//! - A hand of truco pays the chance of the match, by the solver's values for two. A domino match uses a
//!   smooth guess from the points that each side still needs.

mod command;
mod courses;
mod domino;
mod learner;
mod practice;
mod self_play;
mod tables;
#[cfg(test)]
mod tests;
mod truco;

pub use command::main;
