//! A hand told so that a player can follow it.

use crate::document::{Block, Table};
use crate::game::{Seats, Verb};
use crate::stream::Key;
use crate::text::Noun;
use crate::truco::Truco;
use crate::truco::rules::{
    Bet, Board, Call, Covered, Deal, Ending, Event, FIRST_SIDE, HandKind, Iron, Position, TIED,
    Turn, Variant, Verdict, View, events,
};
use crate::{Dice, Error, Seat, text, tr, translated};

pub(crate) fn tell(game: &Truco, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
    if !game.rules.is_match {
        let dice = &mut Dice::new(Key::of_games(seed), number);
        let hand = game.play_dealt(game.dealer.deal(dice), dice)?;
        return Ok([Block::Gap].into_iter().chain(narration(&hand.deal, &hand.position)).collect());
    }
    let mut blocks = Vec::new();
    let race = game.play_match(seed, number, |race, deal, position| {
        blocks.push(race.hand_heading());
        blocks.extend(special_hand(game, position.betting().kind).map(Block::Sentence));
        blocks.extend(narration(deal, position));
        blocks.push(race.payment(&Noun::Point.counted(verdict(position).points().into())));
    })?;
    blocks.extend(race.conclusion(game.rules.players));
    Ok(blocks)
}

fn verdict(position: &Position) -> Verdict {
    position.verdict().expect("the engine plays each hand to its end")
}

fn special_hand(game: &Truco, kind: HandKind) -> Option<String> {
    let [first, second, ..] = game.rules.variant.stakes();
    let name = if game.rules.variant == Variant::Paulista { "onze" } else { "dez" };
    match kind {
        HandKind::Single | HandKind::Ordinary => None,
        HandKind::Iron if game.rules.house.iron == Iron::Sighted => {
            Some(tr!("Mão de ferro: all see their cards, and nobody may raise."))
        }
        HandKind::Iron => Some(tr!("Mão de ferro: all play blind, and nobody may raise.")),
        HandKind::Brink(side) => Some(tr!(
            "Mão de {name}. {who} whether to play for {second} or concede {first}.",
            who = Seats::of_side(side.into(), game.rules.players).doing(Verb::CHOOSE)
        )),
    }
}

fn narration(deal: &Deal, position: &Position) -> [Block; 5] {
    let view = position.as_logged();
    let holding = |seat: Seat| [tr!("Seat {seat} holds"), deal.hands[seat.index()].to_string()];
    let cards = Seat::all(view.players()).map(holding).chain(ranking_facts(view.board));
    [
        Block::Table(Table::of_facts(cards)),
        Block::Gap,
        Block::Table(tricks(&view)),
        Block::Gap,
        Block::Sentence(conclusion(verdict(position))),
    ]
}

pub(crate) fn ranking_facts(board: &Board) -> Vec<[String; 2]> {
    let manilhas = board.ranking.manilhas();
    let vira = board.vira.map(|vira| ["Vira".into(), vira.to_string()]);
    vira.into_iter().chain([["Manilhas".into(), text::join(manilhas, " < ")]]).collect()
}

/// Every card and bet so far, beside the number of its trick.
pub(crate) fn tricks(view: &View) -> Table {
    let board = view.board;
    let mut facts = Vec::new();
    let mut announced = None;
    for event in events(view) {
        let (played, line) = match event {
            Event::Bet(bet) => (bet.after_cards, called(bet)),
            Event::Cover(Covered { after_cards, seat, card: Some(card) }) => {
                (after_cards, tr!("Seat {seat} plays {card} face down"))
            }
            Event::Cover(Covered { after_cards, seat, card: None }) => {
                (after_cards, tr!("Seat {seat} plays a card face down"))
            }
            Event::Card(played, Turn { seat, card }) => {
                let remark =
                    if board.ranking.is_manilha(card) { translated(", a manilha") } else { "" };
                (played, tr!("Seat {seat} plays {card}{remark}"))
            }
        };
        let trick = played / board.players;
        let is_new = announced.replace(trick) != Some(trick);
        let label = if is_new { tr!("Trick {number}", number = trick + 1) } else { String::new() };
        facts.push([label, line]);
        if !matches!(event, Event::Bet(_)) && (played + 1) % board.players == 0 {
            facts.push([String::new(), trick_result(board, trick)]);
        }
    }
    Table::of_facts(facts)
}

fn called(Bet { seat, call, stake, .. }: Bet) -> String {
    match call {
        Call::Raise => tr!("Seat {seat} raises to {stake}"),
        Call::Accept => tr!("Seat {seat} accepts"),
        Call::Refuse => tr!("Seat {seat} refuses"),
        Call::Concede => tr!("Seat {seat} concedes"),
    }
}

fn trick_result(board: &Board, trick: usize) -> String {
    match board.tricks().result(trick) {
        TIED => tr!("The trick is tied."),
        won => {
            let takers = Seats::of_side((won - FIRST_SIDE).into(), board.players);
            tr!("{who} it.", who = takers.doing(Verb::TAKE))
        }
    }
}

fn conclusion(verdict: Verdict) -> String {
    let why = match verdict.ending() {
        Ending::Refused | Ending::Conceded => translated("the other side gave up"),
        Ending::TwoStraight => translated("two tricks in a row"),
        Ending::OneEach => translated("after one trick each, the third decides"),
        Ending::FirstTied => translated("after a tied first trick, the second decides"),
        Ending::SecondTied => translated("after a tied second trick, the first decides"),
        Ending::ThirdTied => translated("after a tied third trick, the first decides"),
        Ending::FirstTwoTied => translated("after two tied tricks, the third decides"),
        Ending::AllTied if verdict.decision.side.is_some() => {
            translated("three ties go to the first leader")
        }
        Ending::AllTied => translated("three tied tricks are a draw"),
    };
    let who = match verdict.decision.side {
        Some(_) => verdict.decision.winners(verdict.players).doing(Verb::WIN),
        None => tr!("Nobody wins"),
    };
    tr!("{who}: {why} (ending: {ending}).", ending = verdict.ending().name())
}
