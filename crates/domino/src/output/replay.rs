//! The replay of one game, told turn by turn so that a player can follow it.

use simstats_core::{Align, Block, Noun, Pay, Seat, Seats, TextTable, Verb, text, tr};

use crate::rules::{Blocked, Ending, LastTile, Opening, Record, Scoring, Terms, Turn, counted};

/// The deal, the turns and the result of a finished game.
pub(crate) fn narration(terms: &Terms, record: &Record) -> Vec<Block> {
    let remark = || tr!("A hand had too many doubles, so the tiles were dealt again.");
    let mut blocks = Vec::from_iter(record.deal.is_redeal.then(remark).map(Block::Sentence));
    blocks.extend([Block::Table(deal_table(terms, record)), Block::Gap]);
    blocks.extend([Block::Table(turns_table(record)), Block::Gap]);
    blocks.push(Block::Sentence(ending_sentence(terms, record)));
    blocks.extend(pip_count(terms, record).into_iter().map(Block::Detail));
    blocks.extend(reasons(terms, record).into_iter().map(Block::Sentence));
    blocks
}

fn deal_table(terms: &Terms, record: &Record) -> TextTable {
    let hands = &record.deal.hands;
    let holding = |seat: Seat| [tr!("Seat {seat} holds"), hands[seat.index()].to_string()];
    let mut table = TextTable::of_facts(Seat::all(terms.players).map(holding));
    let dorme = record.deal.dorme_in_order();
    let shown = if terms.draw.is_some() { terms.stock.into() } else { dorme.len() };
    let (dorme, reserve) = dorme.split_at(shown);
    let sleeping = if dorme.is_empty() { tr!("(empty)") } else { text::join(dorme, " ") };
    table.row([tr!("Dorme"), sleeping]);
    if !reserve.is_empty() {
        table.row([tr!("Reserve"), text::join(reserve, " ")]);
    }
    table
}

fn turns_table(record: &Record) -> TextTable {
    let turns = &record.history.turns;
    let mut pile = record.deal.pile.iter();
    let mut table = TextTable::untitled(&[Align::Ordinal, Align::Left, Align::Left]);
    for (number, turn) in (1..).zip(turns) {
        let label = format!("{number}.");
        let seat = turn.seat;
        let action = action(turn, record.history.opening);
        let mut cells = if turn.drawn > 0 {
            let tiles = text::join(pile.by_ref().take(turn.drawn.into()), " ");
            table.row([label, tr!("Seat {seat} draws {tiles}")]);
            vec![String::new(), tr!("and {action}")]
        } else {
            vec![label, tr!("Seat {seat} {action}")]
        };
        let ends = turn.laid.map(|laid| laid.ends_after(turn.ends));
        cells.extend(ends.map(|[low, high]| tr!("ends: {low} and {high}")));
        // A last draw that blocks the game needs no pass.
        if turn.laid.is_some() || number < turns.len() {
            table.row(cells);
        }
    }
    table
}

fn action(turn: &Turn, opening: Opening) -> String {
    let Some(laid) = turn.laid else { return tr!("passes") };
    let tile = laid.tile;
    match (laid.end, opening) {
        (Some(end), _) => tr!("lays {tile} on the {end}"),
        (None, Opening::Any) => tr!("opens with {tile}"),
        (None, _) if tile.is_double() => tr!("opens with {tile}, the highest double"),
        (None, _) => tr!("opens with {tile}, the heaviest tile"),
    }
}

fn ending_sentence(terms: &Terms, record: &Record) -> String {
    if record.verdict.ending != Ending::Out {
        return match terms.draw {
            Some(_) => tr!("Nobody can lay a tile or draw one: the game is blocked."),
            None => tr!("Nobody can lay a tile: the game is blocked."),
        };
    }
    let kind = match record.last_tile() {
        LastTile::Plain => String::new(),
        LastTile::Double => tr!(", with a double (carroça)"),
        LastTile::BothEnds => tr!(", with a tile that fits both ends (lá-e-lô)"),
        LastTile::DoubleBothEnds => tr!(", with a double on both ends (cruzada)"),
    };
    tr!("{who} out{kind}.", who = record.verdict.best.doing(Verb::RUN))
}

/// The lines of a replay that give the tiles and pips that each seat, and each side, is left with.
fn pip_count(terms: &Terms, record: &Record) -> Vec<String> {
    let pips = |count: u32| Noun::PIP.counted(count.into());
    let mut lines = Vec::new();
    for (seat, hand) in Seat::all(terms.players).zip(record.left).filter(|it| !it.1.is_empty()) {
        lines.push(tr!("Seat {seat} is left with {hand}: {pips}", pips = pips(hand.pips())));
    }
    if terms.blocked == Blocked::Team && record.verdict.ending != Ending::Out {
        for seat in Seat::all(2) {
            let side = Seats::of_side(seat.side(), terms.players).doing(Verb::HOLD);
            let pips = pips(counted(terms, &record.left, seat).pips());
            lines.push(tr!("{side} {pips} together"));
        }
    }
    lines
}

/// The sentences that say who wins, and why.
fn reasons(terms: &Terms, record: &Record) -> Vec<String> {
    let verdict = record.verdict;
    let tiles = |seat| counted(terms, &record.left, seat);
    let seats = Seat::all(terms.players);
    let fewest = seats.clone().map(|seat| tiles(seat).pips()).min().expect("a table has seats");
    let lightest: Seats = seats.filter(|&seat| tiles(seat).pips() == fewest).collect();
    let lead = tr!("{who} the fewest pips, {fewest}.", who = lightest.doing(Verb::HOLD));
    let tie = tr!("{who} on the fewest pips, {fewest}.", who = lightest.doing(Verb::TIE));
    let blame = |seat: Seat| tr!("Seat {seat} laid the last tile, so that side loses.");
    let mut lines = match verdict.ending {
        Ending::Out => vec![],
        Ending::LowestPips => vec![lead],
        Ending::LowestDouble => {
            let lowest = verdict.best.iter().find_map(|seat| tiles(seat).lowest_double());
            let (who, double) = (verdict.best.doing(Verb::HOLD), text::join(lowest, ""));
            vec![tie, tr!("{who} the lowest double among them, {double}.")]
        }
        Ending::Shared => vec![tie, tr!("None of them holds a double, so the win is shared.")],
        Ending::Blocker => vec![tie, blame(record.last())],
        Ending::Tied => vec![tie],
    };
    let is_tied = verdict.ending == Ending::Tied;
    let outcome = if is_tied { tr!("Nobody wins") } else { verdict.winners.doing(Verb::WIN) };
    lines.push(tr!("{outcome} (ending: {ending}).", ending = verdict.ending.name()));
    lines
}

/// The points that a game of a match was worth, in words.
pub(crate) fn payment(scoring: Option<Scoring>, record: &Record, pay: Pay) -> String {
    let (points, times) = (Noun::POINT.counted(pay.points().into()), pay.multiplier);
    match (scoring, record.verdict.ending == Ending::Tied) {
        (Some(Scoring::Latin), true) => points,
        (Some(Scoring::Latin), false) => tr!("{points}, the pips of the losing hands"),
        (_, true) => tr!("{points}, and the next game pays {times} times", times = times + 1),
        _ if times == 1 => points,
        _ => tr!("{points} ({times} times the usual, after a tied block)"),
    }
}
