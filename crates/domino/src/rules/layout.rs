//! A game under way as a photo of the table shows it: the line and the size of each hand, without
//! the order of the moves.

use simstats_core::{MAX_PLAYERS, Noun, Result, Seat, invalid, join, list, require};

use crate::rules::{Hand, TILES, Terms, Tile};

/// The tiles on the table from one end to the other, each as its two halves, with matching halves
/// side by side.
pub type Line = Vec<[u8; 2]>;

/// The table at the start of a turn of seat 1, and what is known of each hand.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Never empty.
    pub line: Line,
    pub held: [u8; MAX_PLAYERS],
    /// The tiles that each seat may hold: all but those with a value that it lacks.
    pub possible: [Hand; MAX_PLAYERS],
    /// The number of tiles that have been drawn.
    pub drawn: u8,
}

impl Layout {
    /// Checks that a game can reach this table. Seat 1 has `hand`, and the later seats have `held`
    /// tiles, which is worked out if it is `None`. Each of `lacks` is a seat and values that it
    /// does not hold.
    pub fn new(
        terms: &Terms,
        line: Line,
        hand: Hand,
        held: Option<&[usize]>,
        lacks: &[(Seat, Vec<u8>)],
    ) -> Result<Layout> {
        let possible = [Hand::ALL; MAX_PLAYERS];
        let mut layout = Layout { line, held: [0; MAX_PLAYERS], possible, drawn: 0 };
        let twice = hand.common(layout.tiles());
        require!(
            twice.is_empty(),
            "{--hand} and {--line} both have {twice}; give only the tiles that you hold now"
        );
        let (laid, own) = (layout.line.len(), hand.len());
        let held = held.map_or_else(|| only_fit(terms, laid, own), |held| Ok(held.to_vec()))?;
        layout.drawn = drawn(terms, laid, own, &held)? as u8;
        for (slot, &tiles) in layout.held.iter_mut().zip([own].iter().chain(&held)) {
            *slot = tiles as u8;
        }
        let unseen = Hand::ALL.minus(hand).minus(layout.tiles());
        for (seat, values) in lacks {
            let players = terms.players;
            require!(
                (2..=players).contains(&seat.number()),
                "{--lacks} cannot name seat {seat}, since you are seat 1 at a table of {players}"
            );
            let possible = &mut layout.possible[seat.index()];
            values.iter().for_each(|&value| *possible = possible.minus(possible.showing(value)));
            let (held, left) = (layout.held[seat.index()], possible.common(unseen).len());
            require!(
                usize::from(held) <= left,
                "seat {seat} holds {held}, but {--lacks} rules out all but {left} of the unseen ones",
                held = Noun::TILE.counted(held.into())
            );
        }
        Ok(layout)
    }

    pub fn tiles(&self) -> Hand {
        self.line.iter().map(|&[a, b]| Tile::of(a, b)).collect()
    }

    /// The open ends, the left one first.
    pub fn ends(&self) -> [u8; 2] {
        [self.line[0][0], self.line[self.line.len() - 1][1]]
    }
}

/// Turns each of the `tiles` so that it joins the one before. Two tiles share one value at most, so
/// only one way can fit.
pub fn joined(tiles: &[Tile]) -> Result<Line> {
    let Some(&first) = tiles.first() else {
        return Err(invalid!(
            "{--line} has no tiles; to ask which tile to open with, leave it out"
        ));
    };
    let shows = |tile: &Tile, value| tile.high() == value || tile.low() == value;
    let is_turned = tiles.get(1).is_some_and(|second| shows(second, first.high()));
    let mut end = if is_turned { first.low() } else { first.high() };
    let mut line = Line::new();
    for tile in tiles {
        require!(
            shows(tile, end),
            "in {--line}, {tile} does not join the {end} of {before}; list the tiles as they lie, from one end to the other",
            before = tiles[line.len() - 1]
        );
        line.push([end, tile.pips() - end]);
        end = tile.pips() - end;
    }
    Ok(line)
}

/// The number of tiles that must have been drawn, if `laid` are in the line, seat 1 has its `own`,
/// and the later seats have `held`. Fails if no game leads to such counts.
fn drawn(terms: &Terms, laid: usize, own: usize, held: &[usize]) -> Result<usize> {
    let Terms { players, hand_size, stock, .. } = *terms;
    let seats = list(2..=players, "and");
    require!(
        held.len() == players - 1,
        "{--held} needs one count for each other seat ({seats}), not {given}; check {--players} too",
        given = held.len()
    );
    let all = || [own].into_iter().chain(held.iter().copied());
    for (seat, tiles) in Seat::all(players).zip(all()) {
        let field = if seat == Seat::FIRST { "hand" } else { "held" };
        require!(tiles > 0, field; "seat {seat} has no tiles, so the game is already over");
        require!(
            tiles <= hand_size + usize::from(stock),
            field; "seat {seat} cannot hold {tiles} tiles, since it was dealt {hand_size}; check {--hand-size} and {--draw}"
        );
    }
    let (total, dealt) = (laid + all().sum::<usize>(), players * hand_size);
    let most = dealt + usize::from(stock);
    // A hand that is larger than it was dealt shows draws.
    let least = dealt + all().map(|tiles| tiles.saturating_sub(hand_size)).sum::<usize>();
    let sum = join([laid].into_iter().chain(all()), " + ");
    require!(
        total >= least,
        "held"; "{--line}, {--hand} and {--held} make {sum} = {total} tiles, but at least {least} were dealt or drawn"
    );
    require!(
        total <= most,
        "held"; "{--line}, {--hand} and {--held} make {sum} = {total} tiles, but at most {most} were dealt or drawn"
    );
    Ok(total - dealt)
}

/// The numbers of tiles of the later seats, if only one list of them fits the counts that [`drawn`]
/// takes.
fn only_fit(terms: &Terms, laid: usize, own: usize) -> Result<Vec<usize>> {
    let Terms { players, hand_size, stock, .. } = *terms;
    let (others, most) = (players as u32 - 1, TILES.min(hand_size + usize::from(stock)));
    let counts =
        |code: usize| Vec::from_iter((0..others).map(|place| 1 + code / most.pow(place) % most));
    let mut fits =
        (0..most.pow(others)).map(counts).filter(|held| drawn(terms, laid, own, held).is_ok());
    match (fits.next(), fits.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(invalid!(
            "give {--held}: how many tiles each other seat ({seats}) has, in the order of play",
            seats = list(2..=players, "and")
        )),
        (None, _) => Err(invalid!(
            "no game has {laid} in the {--line} and {own} in your {--hand}, with {players} players who were dealt {hand_size} each",
            laid = Noun::TILE.counted(laid as u64)
        )),
    }
}
