//! A hand told so that a player can follow it.

use crate::game::Verb;
use crate::game::seat::Seats;
use crate::language::{tr, translated};
use crate::stream::Key;
use crate::truco::engine::Truco;
use crate::truco::rules::{
    Bet, Board, Call, Card, Deal, Ending, Event, FIRST_SIDE, HandKind, Iron, Position, TIED,
    Variant, Verdict, View, events,
};
use crate::{Dice, Error, Seat, text};

pub(crate) fn tell(game: &Truco, seed: u64, number: u64) -> Result<String, Error> {
    if !game.rules.is_match {
        let dice = &mut Dice::new(Key::of_games(seed), number);
        let deal = &game.dealer.deal(dice);
        let mut position = Position::start(&game.rules, deal, Seat::FIRST, None);
        game.play_single(&mut position, dice)?;
        return Ok(narration(deal, &position).join("\n"));
    }
    let mut lines = Vec::new();
    let race = game.play_match(seed, number, |race, deal, position| {
        let points = position.verdict().map_or(0, Verdict::points);
        lines.push(race.hand_heading());
        lines.extend(special_hand(game, position.betting().kind));
        lines.extend(narration(deal, position));
        lines.extend([race.payment(points, ""), String::new()]);
    })?;
    lines.push(race.conclusion(game.rules.players));
    Ok(lines.join("\n"))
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
            who = Seats::of_side(side.into(), game.rules.players).doing(Verb::Choose),
            name,
            second,
            first
        )),
    }
}

fn narration(deal: &Deal, position: &Position) -> Vec<String> {
    let (board, view) = (&position.state().board, position.seen_by(Seat::FIRST));
    let holding =
        |seat: Seat| tr!("Seat {seat} holds  {hand}", hand = deal.hands[seat.index()], seat);
    let mut lines: Vec<String> = Seat::all(board.players).map(holding).collect();
    lines.extend(ranking_lines(board));
    lines.push(String::new());
    lines.extend(trick_lines(&view));
    if let Some(verdict) = position.verdict() {
        lines.extend([String::new(), text::hanging("", &conclusion(verdict))]);
    }
    lines
}

pub(crate) fn ranking_lines(board: &Board) -> Vec<String> {
    let mut manilhas: Vec<Card> =
        board.house.deck.cards().filter(|&card| board.ranking.is_manilha(card)).collect();
    manilhas.sort_by_key(|&card| board.ranking.strength(card));
    let vira = board.vira.map(|vira| format!("Vira          {vira}"));
    vira.into_iter().chain([format!("Manilhas      {}", text::join(manilhas, " < "))]).collect()
}

pub(crate) fn trick_lines(view: &View) -> Vec<String> {
    let (board, mut lines, mut trick_announced) = (view.board, Vec::new(), None);
    let indent = tr!("Trick {number}", number = 1).chars().count() + 2;
    for event in events(view) {
        let (played, line) = match event {
            Event::Bet(bet) => (bet.after_cards, called(bet)),
            Event::Card(played, turn) => {
                let remark = if board.ranking.is_manilha(turn.card) {
                    translated(", a manilha")
                } else {
                    ""
                };
                (
                    played,
                    tr!(
                        "Seat {seat} plays {card}{remark}",
                        seat = turn.seat,
                        card = turn.card,
                        remark
                    ),
                )
            }
        };
        let trick = played / board.players;
        let is_new = trick_announced.replace(trick) != Some(trick);
        let label = if is_new { tr!("Trick {number}", number = trick + 1) } else { String::new() };
        lines.push(format!("{label:<indent$}{line}"));
        if matches!(event, Event::Card(..)) && (played + 1) % board.players == 0 {
            lines.push(format!("{:indent$}{}", "", trick_result(board, trick)));
        }
    }
    lines
}

fn called(Bet { seat, call, stake, .. }: Bet) -> String {
    match call {
        Call::Raise => tr!("Seat {seat} raises to {stake}", seat, stake),
        Call::Accept => tr!("Seat {seat} accepts", seat),
        Call::Refuse => tr!("Seat {seat} refuses", seat),
        Call::Concede => tr!("Seat {seat} concedes", seat),
    }
}

fn trick_result(board: &Board, trick: usize) -> String {
    match board.tricks().result(trick) {
        TIED => tr!("The trick is tied."),
        won => {
            tr!(
                "{who} it.",
                who = Seats::of_side((won - FIRST_SIDE).into(), board.players).doing(Verb::Take)
            )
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
        Some(_) => verdict.decision.winners(verdict.players).doing(Verb::Win),
        None => tr!("Nobody wins"),
    };
    tr!("{who}: {why} (ending: {ending}).", ending = verdict.ending().name(), who, why)
}
