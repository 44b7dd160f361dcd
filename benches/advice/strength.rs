//! A player who always follows the advice, on each deal from both sides.

use std::collections::BTreeMap;

use simstats::Adviser;

use crate::tables::{Occasion, Table};

struct Game<S> {
    deal: u64,
    /// The follower's: 1 for seats 1 and 3, and 0 for the others.
    side: usize,
    state: S,
}

/// A line for each game, with the follower's points.
pub fn print<T: Table>(table: &T, opponent: &str, deals: u64, adviser: &mut Adviser) {
    // Hands that one solution serves are played together.
    let mut waiting = BTreeMap::<Occasion, Vec<Game<T::State>>>::new();
    for deal in (1..=deals).rev() {
        for side in 0..2 {
            let state = table.start(deal);
            waiting.entry(T::occasion(&state)).or_default().push(Game { deal, side, state });
        }
    }
    println!("deal,against,points");
    while let Some(mut first) = waiting.first_entry() {
        let Some(mut game) = first.get_mut().pop() else {
            first.remove();
            continue;
        };
        play_hand::<T>(&mut game, opponent, adviser);
        if T::seat(&game.state).is_some() {
            waiting.entry(T::occasion(&game.state)).or_default().push(game);
            continue;
        }
        let winners = T::winners(&game.state);
        let own = winners.iter().filter(|seat| seat.number() % 2 == game.side).count();
        println!("{},{opponent},{}", game.deal, own as f64 / winners.len() as f64);
    }
}

fn play_hand<T: Table>(game: &mut Game<T::State>, opponent: &str, adviser: &mut Adviser) {
    while let Some(seat) = T::seat(&game.state) {
        let action = match T::options(&game.state)[..] {
            [only] => only,
            _ if seat.number() % 2 == game.side => T::advise(&game.state, adviser)[0].action,
            _ => T::suggest(&game.state, opponent),
        };
        if T::play(&mut game.state, action).is_some() {
            break;
        }
    }
}
