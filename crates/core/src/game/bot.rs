//! Bots: strategies written outside Rust, which get each decision as a JSON request.
//! docs/extending.md defines the protocol.
//!
//! A `Strategy` has no way to return an error. So a bot's failure is stored in a thread-local, bots
//! take their first legal move until the games under way end, and [`unless_failed`](crate::unless_failed) then discards
//! those games.

use std::sync::Arc;

use serde::Serialize;

use crate::game::FAILURE;
use crate::{Dice, Error, Result, tr};

const PROTOCOL: u32 = 1;
const LONGEST_QUOTE: usize = 60;

/// A function that sends a JSON request to a bot, and returns the line that the bot answered, or
/// the reason why it failed.
pub type Reply = dyn Fn(&str) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub struct Bot {
    pub name: String,
    pub reply: Arc<Reply>,
}

/// A request of the protocol. `view` has its other fields: what the player can see.
#[derive(Serialize)]
pub struct BotRequest<'a, V> {
    protocol: u32,
    game: &'a str,
    /// The kind of decision, or `None` in the view of a seat that need not act.
    pub ask: Option<&'a str>,
    options: &'a [String],
    seed: u32,
    game_number: u64,
    #[serde(flatten)]
    view: V,
}

impl<'a, V> BotRequest<'a, V> {
    /// A request that asks nothing yet. Its seed is drawn from `dice`.
    pub fn new(game: &'a str, options: &'a [String], dice: &mut Dice, view: V) -> Self {
        let (seed, game_number) = ((dice.fraction() * 2f64.powi(32)) as u32, dice.game());
        BotRequest { protocol: PROTOCOL, game, ask: None, options, seed, game_number, view }
    }
}

impl Bot {
    /// Asks the bot to choose one of `options`, and returns the index of its choice. `view` builds
    /// the request's other fields: what the player can see.
    pub fn ask<V: Serialize>(
        &self,
        [game, ask]: [&str; 2],
        options: &[String],
        dice: &mut Dice,
        view: impl FnOnce() -> V,
    ) -> usize {
        if options.len() == 1 || FAILURE.with_borrow(Option::is_some) {
            return 0;
        }
        let mut question = BotRequest::new(game, options, dice, view());
        question.ask = Some(ask);
        let request = serde_json::to_string(&question).expect("it has only texts and numbers");
        let cause = match (self.reply)(&request) {
            Ok(line) => {
                // Some languages start their output with a byte order mark.
                let answer = line.trim_start_matches('\u{feff}').trim();
                if let Some(index) = options.iter().position(|option| option == answer) {
                    return index;
                }
                let quote: String = answer.chars().take(LONGEST_QUOTE).collect();
                tr!("it answered '{quote}', which is none of the options")
            }
            Err(cause) => cause,
        };
        FAILURE.set(Some(Error::Bot { game: dice.game(), bot: self.name.clone(), cause, request }));
        0
    }
}
