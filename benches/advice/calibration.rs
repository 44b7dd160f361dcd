//! The chance that the advice gives the move that a strategy made, beside what then happened.

use simstats::{Adviser, Seat};

use crate::tables::Table;

const RANKS: [char; 10] = ['4', '5', '6', '7', 'Q', 'J', 'K', 'A', '2', '3'];

/// A number whose multiples have evenly spread fractions.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// About one choice in so many accepts a raise.
const CHOICES_BY_ANSWER: usize = 16;

/// A choice that a strategy made.
struct Choice<T: Table> {
    strategy: &'static str,
    /// Whether it was picked from the raises that were accepted, and not from all choices.
    is_answer: bool,
    state: T::State,
    seat: Seat,
    action: T::Action,
    won: Option<bool>,
    won_match: bool,
}

/// A line for each chance. Choices are taken from the first `span` of a game or match.
pub fn print<T: Table>(table: &T, positions: u64, span: usize, adviser: &mut Adviser) {
    let mut choices = Vec::new();
    for strategy in ["sharp", "search"] {
        choices.extend(picked(table, strategy, positions as usize, span));
    }
    choices.sort_by_key(|choice| T::occasion(&choice.state));
    println!("games_of,chance_of,given,happened");
    for Choice { strategy, is_answer, state, action, won, won_match, .. } in choices {
        let advice = T::advise(&state, adviser);
        let advised = advice.iter().find(|advised| advised.action == action).unwrap();
        let kind = if is_answer { "accept" } else { "win" };
        println!("{strategy},{kind},{},{}", advised.win, u8::from(won.unwrap()));
        if let Some(chance) = advised.match_win.filter(|_| !is_answer) {
            println!("{strategy},match,{chance},{}", u8::from(won_match));
        }
    }
}

/// At most one choice of each game or match, so that they are independent, and one accepted raise. Its
/// place is drawn beforehand, since a share of the game's length would favour quick wins.
fn picked<T: Table>(
    table: &T,
    strategy: &'static str,
    positions: usize,
    span: usize,
) -> Vec<Choice<T>> {
    let mut picked = Vec::new();
    let mut answers = Vec::new();
    for number in 1.. {
        let lot = (number as f64 * GOLDEN_RATIO).fract();
        let choices = choices(table, strategy, number);
        let mut accepts = choices.iter().filter(|choice| T::accepts(choice.action));
        let answer = accepts.nth((lot * span.div_ceil(CHOICES_BY_ANSWER) as f64) as usize);
        answers.extend(answer.map(|answer| Choice {
            is_answer: true,
            state: answer.state.clone(),
            ..*answer
        }));
        picked.extend(choices.into_iter().nth((lot * span as f64) as usize));
        if picked.len() == positions {
            break;
        }
    }
    picked.into_iter().chain(answers).collect()
}

/// Where hands are solved, each score has one rank of vira, so that a solution serves many choices.
fn choices<T: Table>(table: &T, strategy: &'static str, number: u64) -> Vec<Choice<T>> {
    let mut state = table.start(number);
    let mut choices: Vec<Choice<T>> = Vec::new();
    while let Some(seat) = T::seat(&state) {
        let action = T::suggest(&state, strategy);
        let has_vira = T::occasion(&state)
            .is_none_or(|(_, [own, other], rank)| rank == RANKS[(3 * own + other) as usize % 10]);
        if has_vira && T::options(&state).len() > 1 && !T::gives_up(action) {
            choices.push(Choice {
                strategy,
                is_answer: false,
                state: state.clone(),
                seat,
                action,
                won: None,
                won_match: false,
            });
        }
        if let Some(winners) = T::play(&mut state, action) {
            for choice in &mut choices {
                choice.won.get_or_insert(winners.contains(&choice.seat));
            }
        }
    }
    let winners = T::winners(&state);
    choices.iter_mut().for_each(|choice| choice.won_match = winners.contains(&choice.seat));
    choices
}
