//! A game told so that a player can follow it.

use crate::domino::engine::Domino;
use crate::domino::rules::{
    Blocked, Ending, Hand, LastTile, Opening, Pay, Record, Scoring, Terms, Turn, counted,
};
use crate::game::Verb;
use crate::game::matches::Race;
use crate::game::seat::Seats;
use crate::language::{tr, translated};
use crate::stream::Key;
use crate::text::Noun;
use crate::{Dice, Error, Seat, text};

pub(crate) fn tell(game: &Domino, seed: u64, number: u64) -> Result<String, Error> {
    let terms = &game.rules.terms();
    let Some(scoring) = terms.scoring else {
        let record = game.play_single(&mut Dice::new(Key::of_games(seed), number))?;
        return Ok(narration(terms, &record).join("\n"));
    };
    let mut lines = Vec::new();
    let race = game.play_match(scoring, seed, number, |race, record, pay| {
        lines.push(race.hand_heading());
        lines.extend(narration(terms, record));
        lines.extend([payment(scoring, race, record, pay), String::new()]);
    })?;
    lines.push(race.conclusion(terms.players));
    Ok(lines.join("\n"))
}

fn narration(terms: &Terms, record: &Record) -> Vec<String> {
    let mut lines = the_deal(terms, record);
    lines.push(String::new());
    lines.extend(the_turns(record));
    lines.push(String::new());
    if record.verdict.ending == Ending::Out {
        let kind = match record.last_tile() {
            LastTile::Plain => "",
            LastTile::Double => translated(", with a double (carroça)"),
            LastTile::BothEnds => translated(", with a tile that fits both ends (lá-e-lô)"),
            LastTile::DoubleBothEnds => translated(", with a double on both ends (cruzada)"),
        };
        lines.push(tr!("{who} out{kind}.", who = record.verdict.best.doing(Verb::Run), kind));
    } else {
        let no_stock = if terms.draw.is_some() { translated(" or draw one") } else { "" };
        lines.push(tr!("Nobody can lay a tile{no_stock}: the game is blocked.", no_stock));
    }
    lines.extend(pip_count(terms, record));
    lines.extend(reasons(terms, record));
    lines
}

fn the_deal(terms: &Terms, record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    if record.deal.is_redeal {
        lines.push(tr!("A hand had too many doubles, so the tiles were dealt again."));
    }
    for seat in Seat::all(terms.players) {
        lines.push(tr!("Seat {seat} holds  {hand}", hand = record.deal.hands[seat.index()], seat));
    }
    let dorme = record.deal.dorme_in_order();
    let shown = if terms.draw.is_some() { terms.stock.into() } else { dorme.len() };
    let (dorme, reserve) = dorme.split_at(shown);
    let sleeping = if dorme.is_empty() { tr!("(empty)") } else { text::join(dorme, " ") };
    lines.push(text::hanging(translated("Dorme         "), &sleeping));
    if !reserve.is_empty() {
        lines.push(text::hanging(translated("Reserve       "), &text::join(reserve, " ")));
    }
    lines
}

fn the_turns(record: &Record) -> Vec<String> {
    let (turns, mut pile, mut lines) = (&record.history.turns, record.deal.pile.iter(), Vec::new());
    for (number, turn) in (1..).zip(turns) {
        let mut label = format!("{number:>2}. {} ", tr!("Seat {seat}", seat = turn.seat));
        if turn.drawn > 0 {
            let tiles = text::join(pile.by_ref().take(turn.drawn.into()), " ");
            lines.push(text::hanging(&tr!("{label}draws ", label), &tiles));
            label = format!("{:>1$}", translated("and "), label.len());
        }
        if turn.laid.is_some() || number < turns.len() {
            lines.push(label + &action(turn, record.history.opening));
        }
    }
    lines
}

fn action(turn: &Turn, opening: Opening) -> String {
    let Some(laid) = turn.laid else { return tr!("passes") };
    let (tile, [low, high]) = (laid.tile, laid.ends_after(turn.ends));
    let phrase = match (laid.end, opening) {
        (Some(end), _) => tr!("lays {tile} on the {end}", tile, end),
        (None, Opening::Any) => tr!("opens with {tile}", tile),
        (None, _) if tile.is_double() => tr!("opens with {tile}, the highest double", tile),
        (None, _) => tr!("opens with {tile}, the heaviest tile", tile),
    };
    format!("{phrase:<36} {}", tr!("ends: {low} and {high}", low, high))
}

fn pip_count(terms: &Terms, record: &Record) -> Vec<String> {
    let pips = |hand: Hand| Noun::Pip.counted(hand.pips().into());
    let holders = Seat::all(terms.players).map(|seat| (seat, record.left[seat.index()]));
    let mut lines: Vec<String> = holders
        .filter(|(_, hand)| !hand.is_empty())
        .map(|(seat, hand)| {
            text::hanging(
                &tr!("  Seat {seat} is left with ", seat),
                &format!("{hand}: {}", pips(hand)),
            )
        })
        .collect();
    if terms.blocked == Blocked::Team && record.verdict.ending != Ending::Out {
        lines.extend(Seat::all(2).map(|seat| {
            let side = Seats::of_side(seat.side(), terms.players).doing(Verb::Hold);
            tr!("  {side} {pips} together", pips = pips(counted(terms, &record.left, seat)), side)
        }));
    }
    lines
}

fn reasons(terms: &Terms, record: &Record) -> Vec<String> {
    let verdict = record.verdict;
    let tiles = |seat| counted(terms, &record.left, seat);
    let fewest = Seat::all(terms.players).map(|seat| tiles(seat).pips()).min().unwrap_or_default();
    let lightest: Seats =
        Seat::all(terms.players).filter(|&seat| tiles(seat).pips() == fewest).collect();
    let tie = tr!("{who} on the fewest pips, {fewest}.", who = lightest.doing(Verb::Tie), fewest);
    let mut lines = match verdict.ending {
        Ending::Out => vec![],
        Ending::LowestPips => {
            vec![tr!("{who} the fewest pips, {fewest}.", who = lightest.doing(Verb::Hold), fewest)]
        }
        Ending::LowestDouble => {
            let double =
                text::join(verdict.best.iter().find_map(|seat| tiles(seat).lowest_double()), "");
            vec![
                tie,
                tr!(
                    "{who} the lowest double among them, {double}.",
                    who = verdict.best.doing(Verb::Hold),
                    double
                ),
            ]
        }
        Ending::Shared => vec![tie, tr!("None of them holds a double, so the win is shared.")],
        Ending::Tied => vec![tie],
    };
    let outcome = match verdict.ending {
        Ending::Tied => tr!("Nobody wins"),
        _ => verdict.winners.doing(Verb::Win),
    };
    lines.push(tr!("{outcome} (ending: {ending}).", ending = verdict.ending.name(), outcome));
    lines
}

fn payment(scoring: Scoring, race: &Race, record: &Record, pay: Pay) -> String {
    let how = match (scoring, record.verdict.ending, pay.multiplier) {
        (Scoring::Latin, Ending::Tied, _) => String::new(),
        (Scoring::Latin, ..) => tr!(", the pips of the losing hands"),
        (_, Ending::Tied, times) => {
            tr!(", and the next game pays {times} times", times = times + 1)
        }
        (_, _, 1) => String::new(),
        (_, _, times) => tr!(" ({times} times the usual, after a tied block)", times),
    };
    race.payment(pay.points(), &how)
}
