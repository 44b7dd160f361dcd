//! A game of domino and a hand of truco, played one action at a time.
//!
//! Run it with `cargo run --example move_by_move`.

use std::error::Error;

use simstats::{domino, truco};

const SEED: u64 = 42;

fn main() -> Result<(), Box<dyn Error>> {
    play_domino()?;
    println!();
    play_truco()
}

/// Everybody takes their first legal action.
fn play_domino() -> Result<(), Box<dyn Error>> {
    let mut position = domino::Position::deal(&domino::Rules::new(4, 7), SEED, 1)?;
    if let Err(error) = position.play(domino::Action::Pass) {
        println!("No passing yet: {error}.");
    }
    while let Some(seat) = position.to_play() {
        let hand = position.view(seat).ok_or("no such seat")?.hand().to_string();
        let action = position.actions()[0];
        println!("Seat {seat} holds {hand:<27}  {action}");
        position.play(action)?;
    }
    let verdict = position.verdict().ok_or("the game goes on")?;
    for seat in verdict.winners() {
        println!("Seat {seat} wins ({}).", verdict.ending().name());
    }
    Ok(())
}

/// The first hand of a match. Everybody raises up to 6, accepts, and plays their first card.
fn play_truco() -> Result<(), Box<dyn Error>> {
    let mut position = truco::Position::deal(&truco::Rules::of_match(2), SEED, 1)?;
    while let Some(seat) = position.to_play() {
        let (view, actions) = (position.view(seat).ok_or("no such seat")?, position.actions());
        let is_cheap = view.bets().last().is_none_or(|bet| bet.stake < 6);
        let raises = is_cheap && actions.contains(&truco::Action::Raise);
        let action = if raises { truco::Action::Raise } else { actions[0] };
        println!("Seat {seat} holds {:<12}  {action}", format!("{:?}", view.hand()));
        position.play(action)?;
    }
    let verdict = position.verdict().ok_or("the hand goes on")?;
    for seat in verdict.winners() {
        println!("Seat {seat} wins {} points ({}).", verdict.points(), verdict.ending().name());
    }
    Ok(())
}
