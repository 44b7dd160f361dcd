//! `train-sharp`, which makes the files in weights/ and measures them. docs/sharp.md has the method.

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
