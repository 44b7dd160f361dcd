//! `review`: each choice of a game, judged as advice would have judged it then.

mod answer;
mod judging;
mod story;
mod summary;

pub(crate) use answer::Review;
pub(crate) use judging::Reviewer;
pub(crate) use story::{Story, StoryMove};
