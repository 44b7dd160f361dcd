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

mod courses;
mod domino;
mod learner;
mod self_play;
mod tables;
#[cfg(test)]
mod tests;
mod truco;

use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use rayon::prelude::*;

use crate::Engine;
use crate::network::Network;
use crate::runner::pool::Pool;
use crate::training::courses::{COURSES, Course, EXPLOITER};
use crate::truco::analysis::solve::raises::best_response::gains_against;
use crate::truco::{Card, Rules};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The games that are measured are never those that were learned from.
const MEASURING: u64 = 1 << 63;

/// Trains and measures the strategy sharp
#[derive(Parser)]
#[command(name = "train-sharp")]
pub(crate) enum Command {
    /// Train networks, and write their files
    Learn {
        /// Their names [default: all]
        names: Vec<String>,
        #[command(flatten)]
        training: Training,
    },
    /// Play a network against that of another folder, at the tables that it trains at
    Duel {
        name: String,
        folder: PathBuf,
        other_folder: PathBuf,
        #[arg(long, default_value_t = 500_000)]
        deals: u64,
    },
    /// Count what the best reply gains against two-player truco, in the first hand of a match
    Reply {
        #[arg(long, default_value = "weights")]
        folder: PathBuf,
        /// Only under this vira, where just the mean of the two seats is right
        #[arg(long)]
        vira: Option<Card>,
    },
    /// Train a network against truco in pairs, and measure what it gains in the first hand of a match
    Exploit(Training),
}

#[derive(Args)]
pub(crate) struct Training {
    #[arg(long, default_value = "weights")]
    folder: PathBuf,
    /// Runs of simstats with this seed deal the games that were learned from
    #[arg(long, default_value_t = 20_261_229)]
    seed: u64,
    /// In place of each course's own
    #[arg(long)]
    steps: Option<u64>,
}

/// Runs the command that the process was given.
pub fn main() -> Result<(), Failure> {
    Command::parse().run()
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Learn { names, training } => {
                let mut named = Vec::new();
                for name in &names {
                    named.extend(courses(name)?);
                }
                training.learn(if named.is_empty() { &COURSES } else { &named })?;
            }
            Command::Duel { name, folder, other_folder, deals } => {
                let course = courses(&name)?[0];
                let network = read(&folder, &name)?;
                let score =
                    course.measure(&network, &read(&other_folder, &name)?, deals, MEASURING);
                println!("{:.3}% ± {:.3}", 100.0 * score[0], 196.0 * score[1]);
            }
            Command::Reply { folder, vira } => {
                let network = read(&folder, "truco-two")?;
                let gains = gains_against(&network, &Rules::of_match(2), vira, &Pool::new(None)?);
                let [leading, following] = gains.map(|gain| 100.0 * gain);
                let mean = leading.midpoint(following);
                println!(
                    "{mean:.3} points: {leading:.3} as the leader, {following:.3} as the other"
                );
            }
            Command::Exploit(training) => {
                let rival = read(&training.folder, "truco-pairs")?;
                let course = training.shortened(&EXPLOITER);
                let network = course.learn(&rival, Some(&rival), training.seed, Engine::default());
                let deals = course.schedule.steps * 100;
                let [score, error] = course.measure(&network, &rival, deals, MEASURING);
                println!("{:.3} points ± {:.3}", 100.0 * score - 50.0, 196.0 * error);
            }
        }
        Ok(())
    }
}

impl Training {
    /// Each course takes one thread, so the result does not depend on their number.
    fn learn(&self, courses: &[Course]) -> Result<(), Failure> {
        std::fs::create_dir_all(&self.folder)?;
        let (first, later): (Vec<&Course>, _) =
            courses.iter().partition(|course| course.after.is_none());
        for stage in [first, later] {
            stage.into_iter().par_bridge().try_for_each(|course| self.learn_one(course))?;
        }
        Ok(())
    }

    fn learn_one(&self, course: &Course) -> Result<(), Failure> {
        let start = match course.after {
            Some(name) => read(&self.folder, name)?,
            None => Network::read(&[]),
        };
        let network = self.shortened(course).learn(&start, None, self.seed, Engine::default());
        let path = file(&self.folder, course.name);
        std::fs::write(&path, network.file())?;
        println!("{}", path.display());
        Ok(())
    }

    fn shortened(&self, course: &Course) -> Course {
        let mut course = *course;
        course.schedule.steps = self.steps.unwrap_or(course.schedule.steps);
        course
    }
}

/// Those of one network.
fn courses(name: &str) -> Result<Vec<Course>, Failure> {
    let found = Vec::from_iter(COURSES.into_iter().filter(|course| course.name == name));
    if found.is_empty() {
        let cause = format!("there is no network {name}; the files in weights/ have their names");
        return Err(cause.into());
    }
    Ok(found)
}

fn file(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension("weights")
}

fn read(folder: &Path, name: &str) -> Result<Network, Failure> {
    let path = file(folder, name);
    let bytes = std::fs::read(&path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(Network::read(&bytes))
}
