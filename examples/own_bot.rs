//! A domino bot of your own, measured against the built-in strategies.
//!
//! Run it with `cargo run --release --example own_bot`.

use simstats::domino::{
    Move, Player, Rules, Strategy, View, {self},
};
use simstats::{Dice, Error, Run};

/// Sheds doubles and heavy tiles, keeps a way on, and leaves ends that an opponent has passed on.
struct Squeeze;

impl Strategy for Squeeze {
    fn name(&self) -> &str {
        "squeeze"
    }

    fn choose(&self, view: &View, moves: &[Move], _: &mut Dice) -> Move {
        let is_opponent = |seat| seat != view.seat() && Some(seat) != view.partner();
        let passes =
            view.turns().iter().filter(|turn| turn.laid.is_none() && is_opponent(turn.seat));
        let lacked: Vec<u8> = passes.filter_map(|turn| turn.ends).flatten().collect();
        let score = |laid: &Move| {
            let tile = laid.tile();
            let new_end = tile.pips() - laid.end().unwrap_or(tile.high());
            usize::from(tile.pips())
                + 20 * usize::from(tile.is_double())
                + 10 * usize::from(lacked.contains(&new_end))
                + 4 * view.hand().without(tile).showing(new_end).len()
        };
        moves.iter().copied().max_by_key(score).unwrap_or(moves[0])
    }
}

fn main() -> Result<(), Error> {
    for (rival, deals) in [
        ("random", 100_000),
        ("heaviest", 100_000),
        ("doubles", 100_000),
        ("variety", 100_000),
        ("search", 1_000),
    ] {
        let comparison = domino::compare(Rules::new(4, 7), Player::new(Squeeze), rival.parse()?)?;
        let report = Run::new(deals, 1).play(&comparison)?;
        if let Some((low, high)) = report.row("score", "all").and_then(|row| row.interval) {
            println!(
                "squeeze against {rival:<8}  scores {:.1}% to {:.1}%",
                100.0 * low,
                100.0 * high
            );
        }
    }
    Ok(())
}
