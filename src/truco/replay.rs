//! A hand told so that a player can follow it.

use super::betting::{Bet, Betting, Call};
use super::ending::{Ending, FIRST_SIDE, TIED};
use super::matches::{Event, HandKind, Record};
use super::table::Table;
use super::{Card, Truco, Variant};
use crate::game::seat::Seats;
use crate::stream::Key;
use crate::{Dice, Error, Seat, text};

pub(super) fn tell(game: &Truco, seed: u64, number: u64) -> Result<String, Error> {
    if !game.rules.is_match {
        let dice = &mut Dice::new(Key::of_games(seed), number);
        let deal = &game.dealer.deal(dice);
        let record =
            Record { deal, table: &game.play_single(deal, dice)?, betting: &Betting::default() };
        return Ok(story(record).join("\n"));
    }
    let mut lines = Vec::new();
    let race = game.play_match(seed, number, |hand| {
        lines.push(hand.race.hand_heading());
        lines.extend(special_hand(game, hand.kind));
        lines.extend(story(hand.record));
        lines.extend([hand.race.payment(hand.points, ""), String::new()]);
    })?;
    lines.push(race.conclusion(game.rules.players));
    Ok(lines.join("\n"))
}

fn special_hand(game: &Truco, kind: HandKind) -> Option<String> {
    let [first, second, ..] = game.rules.variant.stakes();
    let name = if game.rules.variant == Variant::Paulista { "onze" } else { "dez" };
    match kind {
        HandKind::Ordinary => None,
        HandKind::Iron => Some("Mão de ferro: all play blind, and nobody may raise.".into()),
        HandKind::Brink(side) => Some(format!(
            "Mão de {name}. {} whether to play for {second} or concede {first}.",
            Seats::of_side(side, game.rules.players).sentence("choose")
        )),
    }
}

fn story(record: Record) -> Vec<String> {
    let table = record.table;
    let holding = |seat: Seat| format!("Seat {seat} holds  {}", record.deal.hands[seat.index()]);
    let mut lines: Vec<String> = Seat::all(table.players).map(holding).collect();
    lines.extend(table.vira.map(|vira| format!("Vira          {vira}")));
    let mut manilhas: Vec<Card> =
        Card::all().filter(|&card| table.ranking.is_manilha(card)).collect();
    manilhas.sort_by_key(|&card| table.ranking.strength(card));
    lines.extend([format!("Manilhas      {}", text::join(manilhas, " < ")), String::new()]);

    let mut trick_announced = None;
    for event in record.events() {
        let (played, line) = match event {
            Event::Bet(bet) => (bet.after_cards, called(bet)),
            Event::Card(played, turn) => {
                let remark = if table.ranking.is_manilha(turn.card) { ", a manilha" } else { "" };
                (played, format!("Seat {} plays {}{remark}", turn.seat, turn.card))
            }
        };
        let trick = played / table.players;
        let is_new = trick_announced.replace(trick) != Some(trick);
        let label = if is_new { format!("Trick {}", trick + 1) } else { String::new() };
        lines.push(format!("{label:<9}{line}"));
        if matches!(event, Event::Card(..)) && (played + 1) % table.players == 0 {
            lines.push(format!("{:<9}{}", "", trick_result(table, trick)));
        }
    }
    lines.extend([String::new(), text::hanging("", &conclusion(record))]);
    lines
}

fn called(Bet { seat, call, stake, .. }: Bet) -> String {
    match call {
        Call::Raise => format!("Seat {seat} raises to {stake}"),
        Call::Accept => format!("Seat {seat} accepts"),
        Call::Refuse => format!("Seat {seat} refuses"),
        Call::Concede => format!("Seat {seat} concedes"),
    }
}

fn trick_result(table: &Table, trick: usize) -> String {
    match table.tricks().result(trick) {
        TIED => "The trick is tied.".into(),
        won => format!(
            "{} it.",
            Seats::of_side((won - FIRST_SIDE).into(), table.players).sentence("take")
        ),
    }
}

fn conclusion(record: Record) -> String {
    let why = match record.table.tricks().verdict().map(|verdict| verdict.ending) {
        None => "the other side gave up",
        Some(Ending::TwoStraight) => "two tricks in a row",
        Some(Ending::OneEach) => "after one trick each, the third decides",
        Some(Ending::FirstTied) => "after a tied first trick, the second decides",
        Some(Ending::SecondTied) => "after a tied second trick, the first decides",
        Some(Ending::ThirdTied) => "after a tied third trick, the first decides",
        Some(Ending::FirstTwoTied) => "after two tied tricks, the third decides",
        Some(Ending::AllTied) => "three tied tricks are a draw",
    };
    let who =
        record.winning_side().map_or("Nobody wins".into(), |_| record.winners().sentence("win"));
    format!("{who}: {why} (ending: {}).", record.ending_name())
}
