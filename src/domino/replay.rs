//! A game told so that a player can follow it.

use super::deal::dorme;
use super::ending::{Ending, LastTile, counted};
use super::matches::MatchHand;
use super::play::Record;
use super::table::Turn;
use super::{Blocked, Domino, Opening, Rules, Scoring};
use crate::game::seat::Seats;
use crate::stream::Key;
use crate::{Dice, Error, Seat, text};

pub(super) fn tell(game: &Domino, seed: u64, number: u64) -> Result<String, Error> {
    let rules = &game.rules;
    let Some(scoring) = rules.scoring else {
        let record = game.play_single(&mut Dice::new(Key::of_games(seed), number))?;
        return Ok(story(rules, &record).join("\n"));
    };
    let mut lines = Vec::new();
    let race = game.play_match(scoring, seed, number, |hand| {
        lines.push(hand.race.hand_heading());
        lines.extend(story(rules, hand.record));
        lines.extend([payment(scoring, hand), String::new()]);
    })?;
    lines.push(race.conclusion(rules.players));
    Ok(lines.join("\n"))
}

fn story(rules: &Rules, record: &Record) -> Vec<String> {
    let holding = |seat: Seat| format!("Seat {seat} holds  {}", record.dealt[seat.index()]);
    let mut lines: Vec<String> = Seat::all(rules.players).map(holding).collect();
    let dorme = dorme(&record.dealt);
    let sleeping = if dorme.is_empty() { "(empty)".into() } else { dorme.to_string() };
    lines.extend([text::hanging("Dorme         ", &sleeping), String::new()]);
    for (number, turn) in (1..).zip(&record.turns) {
        lines.push(format!("{number:>2}. Seat {} {}", turn.seat, action(turn, record.opening)));
    }
    lines.push(String::new());
    if record.verdict.ending == Ending::Out {
        let kind = match record.last_tile() {
            LastTile::Plain => "",
            LastTile::Double => ", with a double (carroça)",
            LastTile::BothEnds => ", with a tile that fits both ends (lá-e-lô)",
            LastTile::DoubleBothEnds => ", with a double on both ends (cruzada)",
        };
        lines.push(format!("{} out{kind}.", record.verdict.best.sentence("run")));
    } else {
        lines.push("Nobody can lay a tile: the game is blocked.".into());
    }
    lines.extend(pip_count(rules, record));
    lines.extend(reasons(rules, record));
    lines
}

fn action(turn: &Turn, opening: Opening) -> String {
    let Some(laid) = turn.laid else { return "passes".into() };
    let (tile, [low, high]) = (laid.tile, laid.ends_after(turn.ends));
    let deed = match (laid.end, opening) {
        (Some(end), _) => format!("lays {tile} on the {end}"),
        (None, Opening::Any) => format!("opens with {tile}"),
        (None, _) if tile.is_double() => format!("opens with {tile}, the highest double"),
        (None, _) => format!("opens with {tile}, the heaviest tile"),
    };
    format!("{deed:<36} ends: {low} and {high}")
}

fn pip_count(rules: &Rules, record: &Record) -> Vec<String> {
    let pips = |hand: super::Hand| text::counted(hand.pips().into(), "pip");
    let holders = Seat::all(rules.players).map(|seat| (seat, record.left[seat.index()]));
    let mut lines: Vec<String> = holders
        .filter(|(_, hand)| !hand.is_empty())
        .map(|(seat, hand)| format!("  Seat {seat} is left with {hand}: {}", pips(hand)))
        .collect();
    if rules.blocked == Blocked::Team && record.verdict.ending != Ending::Out {
        lines.extend(Seat::all(2).map(|seat| {
            let side = Seats::of_side(seat.side(), rules.players).sentence("hold");
            format!("  {side} {} together", pips(counted(rules, &record.left, seat)))
        }));
    }
    lines
}

fn reasons(rules: &Rules, record: &Record) -> Vec<String> {
    let verdict = record.verdict;
    let tiles = |seat| counted(rules, &record.left, seat);
    let fewest = Seat::all(rules.players).map(|seat| tiles(seat).pips()).min().unwrap_or_default();
    let lightest: Seats =
        Seat::all(rules.players).filter(|&it| tiles(it).pips() == fewest).collect();
    let tie = format!("{} on the fewest pips, {fewest}.", lightest.sentence("tie"));
    let mut lines = match verdict.ending {
        Ending::Out => vec![],
        Ending::LowestPips => {
            vec![format!("{} the fewest pips, {fewest}.", lightest.sentence("hold"))]
        }
        Ending::LowestDouble => {
            let double =
                text::join(verdict.best.iter().find_map(|it| tiles(it).lowest_double()), "");
            vec![
                tie,
                format!(
                    "{} the lowest double among them, {double}.",
                    verdict.best.sentence("hold")
                ),
            ]
        }
        Ending::Shared => vec![tie, "None of them holds a double, so the win is shared.".into()],
        Ending::Tied => vec![tie],
    };
    let outcome = match verdict.ending {
        Ending::Tied => "Nobody wins".into(),
        _ => verdict.winners.sentence("win"),
    };
    lines.push(format!("{outcome} (ending: {}).", verdict.ending.name()));
    lines
}

fn payment(scoring: Scoring, hand: &MatchHand) -> String {
    let how = match (scoring, hand.record.verdict.ending, hand.multiplier) {
        (Scoring::Latin, Ending::Tied, _) => String::new(),
        (Scoring::Latin, ..) => ", the pips of the losing hands".into(),
        (_, Ending::Tied, times) => format!(", and the next game pays {} times", times + 1),
        (_, _, 1) => String::new(),
        (_, _, times) => format!(" ({times} times the usual, after a tied block)"),
    };
    hand.race.payment(hand.points, &how)
}
