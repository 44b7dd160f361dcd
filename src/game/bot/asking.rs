//! One question to a bot, and its answer.

use std::sync::Arc;

use serde::Serialize;

use super::failure::{fail, has_failed};
use crate::{Dice, Error, tr};

pub(crate) const PROTOCOL: u32 = 1;
const LONGEST_QUOTE: usize = 60;

/// Takes a request, and gives the bot's line or what became of the bot.
pub(crate) type Reply = dyn Fn(&str) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Bot {
    pub name: String,
    pub reply: Arc<Reply>,
}

#[derive(Serialize)]
struct BotRequest<'a, V> {
    protocol: u32,
    game: &'a str,
    ask: &'a str,
    options: &'a [String],
    seed: u32,
    game_number: u64,
    #[serde(flatten)]
    view: V,
}

impl Bot {
    /// The index of the option that it takes. `view` gives the request's other fields.
    pub fn ask<V: Serialize>(
        &self,
        [game, ask]: [&str; 2],
        options: &[String],
        dice: &mut Dice,
        view: impl FnOnce() -> V,
    ) -> usize {
        if options.len() == 1 || has_failed() {
            return 0;
        }
        let seed = (dice.fraction() * 2f64.powi(32)) as u32;
        let game_number = dice.game();
        let question =
            BotRequest { protocol: PROTOCOL, game, ask, options, seed, game_number, view: view() };
        let request =
            serde_json::to_string(&question).expect("a request has only texts and numbers");
        let cause = match (self.reply)(&request) {
            Ok(line) => match options.iter().position(|option| option == bare(&line)) {
                Some(index) => return index,
                None => {
                    let quote: String = bare(&line).chars().take(LONGEST_QUOTE).collect();
                    tr!("it answered '{quote}', which is none of the options")
                }
            },
            Err(cause) => cause,
        };
        fail(Error::Bot { game: dice.game(), bot: self.name.clone(), cause, request });
        0
    }
}

/// Some languages start their output with a byte order mark.
fn bare(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
