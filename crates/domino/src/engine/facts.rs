//! The statistics of a game: its *facts* (the values that `--where` and `--by` can name), the bytes
//! that its outcome is packed into, and the rows of a report.
//!
//! The code here reads the scalar engine's [`Record`]. The SIMD kernel computes the same facts and
//! bytes for a batch of games.

use simstats_core::{
    ALL, Absence, BitField, Catalog, Facts, Family, Kind, MAX_PLAYERS, MatchFormat, PER_MATCH,
    Seat, Seats, Subject, Tally, ValueSet, WON, queryable,
};

use crate::rules::{Ending, Hand, Opening, Record, Rules, Scoring, Tie, Tile, Turn, VALUES};

/// Identifies a fact: a value of a finished game that `--where` and `--by` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Of(Subject, SeatFact),
    Holder(Tile),
    Opener,
    Opening,
    Blocked,
    Ending,
    LastTile,
    TilesPlayed,
    Passes,
    TilesDrawn,
    Last,
    FirstPass,
}

/// A statistic of one seat in a game, such as the number of doubles that it was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatFact {
    Doubles,
    Pips,
    Suits,
    LongestSuit,
    Won,
    Passes,
    TilesLeft,
    PipsLeft,
}

pub(crate) const OPENINGS: &[(&str, &str)] = &[
    ("double_6", "6/6"),
    ("double_5", "5/5"),
    ("double_4", "4/4"),
    ("double_3", "3/3"),
    ("double_2", "2/2"),
    ("double_1", "1/1"),
    ("double_0", "0/0"),
    ("non_double", "Not a double"),
];
pub(crate) const ENDINGS: &[(&str, &str)] = &[
    ("out", "A player runs out"),
    ("lowest_pips", "Blocked, won by fewest pips"),
    ("lowest_double", "Blocked, won by lowest double"),
    ("shared", "Blocked, the win is shared"),
    ("blocker", "Blocked, lost by the blocker"),
];
pub(crate) const LAST_TILES: &[(&str, &str)] = &[
    ("none", "None: the game is blocked"),
    ("plain", "Plain"),
    ("double", "A double (carroça)"),
    ("both_ends", "Fits both ends (lá-e-lô)"),
    ("double_both_ends", "Double, both ends (cruzada)"),
];

const ROLES: &[Subject] = &[Subject::First, Subject::Last];
const PIPS: Kind = Kind::Count(168);
const TILES: Kind = Kind::Count(28);
const PASSES: Kind = Kind::Tailed(140);

/// The facts that `--where` and `--by` can name in one game under `rules`, each with its possible
/// values.
pub(crate) fn catalog(rules: &Rules) -> Catalog<Key> {
    let mut catalog = Catalog::new(rules.players, ROLES);
    add_deal_facts(rules, &mut catalog);
    add_play_facts(rules, &mut catalog);
    catalog
}

pub(crate) fn match_format(rules: &Rules, scoring: Scoring) -> MatchFormat {
    let (first_score, target) = (rules.first_score(), rules.target_of(scoring));
    let events = Family::new("blocked_hands", "Blocked hands", PER_MATCH);
    MatchFormat { players: rules.players, first_score, target, events, roles: ROLES }
}

/// The facts that a `--where` condition may name under `rules`, for single games or for matches.
pub(crate) fn queryable_at(rules: &Rules) -> Facts {
    let matches = match_format(rules, rules.scoring.unwrap_or(Scoring::Latin));
    queryable(catalog(rules).facts, matches, rules.scoring.is_some())
}

/// The key of `fact` for any seat.
fn of(fact: SeatFact) -> impl Fn(Subject) -> Key {
    move |subject| Key::Of(subject, fact)
}

/// The pips of the lightest and of the heaviest hand with this number of tiles.
fn pip_range(tiles: u16) -> [u16; 2] {
    let mut pips: Vec<u16> = Tile::all().map(|tile| u16::from(tile.pips())).collect();
    pips.sort_unstable();
    [pips.iter().take(tiles.into()).sum(), pips.iter().rev().take(tiles.into()).sum()]
}

fn add_deal_facts(rules: &Rules, catalog: &mut Catalog<Key>) {
    let players = rules.players as u16;
    let held = rules.hand_size as u16;
    let most = u16::from(VALUES);
    let of_values = Kind::Count(most);
    let [lightest, heaviest] = pip_range(held);
    let fewest_suits = (1..most).find(|suits| suits * (suits + 1) / 2 >= held).unwrap_or(most);
    let shortest = (2 * held - held.min(most)).div_ceil(most);
    let doubles = Family::new("doubles", "Doubles dealt", of_values);
    catalog.add_each(of(SeatFact::Doubles), doubles, 0..=held.min(most));
    let pips = Family::new("pips", "Pips dealt", PIPS);
    catalog.add_each(of(SeatFact::Pips), pips, lightest..=heaviest);
    let suits = Family::new("suits", "Suits dealt", of_values);
    catalog.add_each(of(SeatFact::Suits), suits, fewest_suits..=most.min(2 * held));
    let longest_suit = Family::new("longest_suit", "Tiles of the longest suit", of_values);
    catalog.add_each(of(SeatFact::LongestSuit), longest_suit, shortest..=held.min(most));

    let has_dorme = rules.dorme_size() > 0;
    let holder = Family::new("holder", "Who is dealt the tile", Kind::Holder("The dorme"))
        .fact(u16::from(!has_dorme)..=players);
    for tile in Hand::ALL.iter() {
        let typed = format!("{}x{}", tile.high(), tile.low());
        catalog.add_holder(Key::Holder(tile), &holder, [typed, tile.to_string()]);
    }
    let is_free = rules.opening == Opening::Any;
    let openings = if is_free || has_dorme || rules.scoring.is_some() { most } else { 0 };
    let opener = Family::new("opener", "Who opens", Kind::Seat);
    catalog.add(Key::Opener, opener.fact(1..=if is_free { 1 } else { players }));
    let opening = Family::new("opening", "The opening tile", Kind::Cases(OPENINGS));
    catalog.add(Key::Opening, opening.fact(0..=openings));
}

fn add_play_facts(rules: &Rules, catalog: &mut Catalog<Key>) {
    let players = rules.players as u16;
    let stock = u16::from(rules.terms().stock);
    let most_held = rules.hand_size as u16 + stock;
    let most_laid = players * (rules.hand_size as u16 - 1) + stock + 1;
    let tie_breaks = if rules.tie == Tie::Blocker { 4..=4 } else { 2..=3 };
    catalog.add_each(of(SeatFact::Won), WON, 0..=1);
    catalog.add(Key::Blocked, Family::new("blocked", "Blocked", Kind::YesNo).fact(0..=1));
    let ending = Family::new("ending", "How the game ends", Kind::Cases(listed_endings(rules.tie)));
    catalog.add(Key::Ending, ending.fact(ValueSet::from_iter([0..=1, tie_breaks])));
    let last_tile = Family::new("last_tile", "Last tile", Kind::Cases(LAST_TILES));
    catalog.add(Key::LastTile, last_tile.fact(0..=4));
    let tiles_played = Family::new("tiles_played", "Tiles laid", TILES);
    catalog.add(Key::TilesPlayed, tiles_played.fact(1..=most_laid));
    let passes = Family::new("passes", "Passes in a game", PASSES);
    catalog.add(Key::Passes, passes.fact(0..=(players - 1) * (most_laid - 1) + stock));
    let tiles_drawn = Family::new("tiles_drawn", "Tiles drawn", TILES);
    match rules.draw {
        Some(_) => catalog.add(Key::TilesDrawn, tiles_drawn.fact(0..=stock)),
        None => catalog.facts.absent.push((tiles_drawn.name, Absence::Needs("draw"))),
    }
    let last = Family::new("last", "Who lays the last tile", Kind::Seat);
    catalog.add(Key::Last, last.fact(1..=players));
    let own_passes = Family::new("passes", "Passes", PASSES);
    catalog.add_each(of(SeatFact::Passes), own_passes, 0..=most_laid - 1 + stock);
    let first_pass = Family::new("first_pass", "Turn of the first pass", TILES);
    catalog.add(Key::FirstPass, first_pass.fact(ValueSet::from_iter([0..=0, 2..=most_laid])));
    let tiles_left = Family::new("tiles_left", "Tiles left", TILES);
    catalog.add_each(of(SeatFact::TilesLeft), tiles_left, 0..=most_held);
    let pips_left = Family::new("pips_left", "Pips left", PIPS);
    catalog.add_each(of(SeatFact::PipsLeft), pips_left, 0..=pip_range(most_held)[1]);
}

/// The value of the fact `key` in a finished game.
pub(crate) fn value(record: &Record, key: Key) -> u8 {
    let is_out = record.verdict.ending == Ending::Out;
    let from_1 = |index: Option<usize>| index.map_or(0, |index| index as u8 + 1);
    match key {
        Key::Of(Subject::Seat(index), fact) => of_seat(record, Seat::at(index), fact),
        Key::Of(Subject::First, fact) => of_seat(record, record.opener(), fact),
        Key::Of(Subject::Last, fact) => of_seat(record, record.last(), fact),
        Key::Holder(tile) => from_1(record.deal.hands.iter().position(|hand| hand.contains(tile))),
        Key::Opener => record.opener().number() as u8,
        Key::Opening => opening_double(record).map_or(VALUES, |value| VALUES - 1 - value),
        Key::Blocked => (!is_out).into(),
        Key::Ending => record.verdict.ending as u8,
        Key::LastTile if is_out => 1 + record.last_tile() as u8,
        Key::LastTile => 0,
        Key::TilesPlayed => record.tiles_played() as u8,
        Key::Passes => record.passes() as u8,
        Key::TilesDrawn => record.tiles_drawn as u8,
        Key::Last => record.last().number() as u8,
        Key::FirstPass => from_1(record.counted_turns().iter().position(|it| it.laid.is_none())),
    }
}

/// The value on each half of the opening tile, if it was a double: 6 for 6/6.
fn opening_double(record: &Record) -> Option<u8> {
    record.history.turns[0].laid.filter(|laid| laid.tile.is_double()).map(|laid| laid.tile.high())
}

fn of_seat(record: &Record, seat: Seat, fact: SeatFact) -> u8 {
    let dealt = record.deal.hands[seat.index()];
    let left = record.left[seat.index()];
    let is_own_pass = |turn: &&Turn| turn.seat == seat && turn.laid.is_none();
    match fact {
        SeatFact::Doubles => dealt.doubles().len() as u8,
        SeatFact::Pips => dealt.pips() as u8,
        SeatFact::Suits => dealt.suits(),
        SeatFact::LongestSuit => suit_lengths(dealt).into_iter().fold(0, u8::max),
        SeatFact::Won => record.verdict.winners.contains(seat).into(),
        SeatFact::Passes => record.counted_turns().iter().filter(is_own_pass).count() as u8,
        SeatFact::TilesLeft => left.len() as u8,
        SeatFact::PipsLeft => left.pips() as u8,
    }
}

/// The number of tiles in `hand` that show each value.
pub fn suit_lengths(hand: Hand) -> [u8; VALUES as usize] {
    let [lengths @ .., _doubles] = hand.ascending().map(shape).sum::<u64>().to_le_bytes();
    lengths
}

/// A tile as eight one-byte counters. Summed over a hand, the low seven bytes count the tiles that
/// show each value, and the highest byte counts the doubles.
pub fn shape(tile: Tile) -> u64 {
    1 << (8 * tile.high()) | 1 << (8 * tile.low()) | u64::from(tile.is_double()) << 56
}

/// The number of bytes that a game's outcome is packed into: the result, start and finish bytes,
/// whose bit fields follow, then the number of passes and the number of tiles drawn.
pub(crate) const BYTES: usize = 5;

// The fields of the result byte.
pub(crate) const WINNERS: BitField = BitField::bits(0..4);
/// The discriminant of the [`Ending`], capped at that of `Shared`. [`ending`] decodes it.
pub(crate) const ENDING: BitField = BitField::bits(4..6);
pub(crate) const OPENER: BitField = BitField::bits(6..8);
// The fields of the start byte. Both engines count seat 1's doubles before the opening.
pub(crate) const SEAT_1_WON: BitField = BitField::bits(0..1);
pub(crate) const DOUBLES_HELD: BitField = BitField::bits(1..4);
/// The bits for the opening tile: 0 to 6 for that double, or 7 for any other tile.
pub(crate) const OPENING: BitField = BitField::bits(4..7);
pub(crate) const REDEALT: BitField = BitField::bits(7..8);
// The fields of the finish byte.
pub(crate) const TILES_PLAYED: BitField = BitField::bits(0..5);
/// The kind of last tile, as an index in [`LAST_TILES`].
pub(crate) const LAST_TILE: BitField = BitField::bits(5..8);

/// The ending of a single game with this `code` in [`ENDING`].
pub(crate) fn ending(tie: Tie, code: u8) -> Ending {
    let unbroken_tie = if tie == Tie::Blocker { Ending::Blocker } else { Ending::Shared };
    [Ending::Out, Ending::LowestPips, Ending::LowestDouble, unbroken_tie][usize::from(code)]
}

/// The entries of [`ENDINGS`] that a report of single games lists.
fn listed_endings(tie: Tie) -> &'static [(&'static str, &'static str)] {
    &ENDINGS[..=ending(tie, Ending::Shared as u8) as usize]
}

/// Packs a game's outcome into a few bytes. Every row of a report is computed from their
/// histograms.
pub(crate) fn pack(record: &Record) -> [u8; BYTES] {
    let (winners, ending) = (record.verdict.winners, record.verdict.ending);
    [
        WINNERS.put(winners.0)
            | ENDING.put((ending as u8).min(Ending::Shared as u8))
            | OPENER.put(record.opener().index() as u8),
        SEAT_1_WON.put(u8::from(winners.contains(Seat::FIRST)))
            | DOUBLES_HELD.put(record.deal.hands[0].doubles().len() as u8)
            | OPENING.put(opening_double(record).unwrap_or(VALUES))
            | REDEALT.put(u8::from(record.deal.is_redeal)),
        TILES_PLAYED.put(record.tiles_played() as u8) | LAST_TILE.put(value(record, Key::LastTile)),
        record.passes() as u8,
        record.tiles_drawn as u8,
    ]
}

/// The rows of a report, from the histogram of each packed byte.
pub(crate) fn tally(rules: &Rules, histograms: &[[u64; 256]; BYTES]) -> Tally {
    let [results, starts, finishes, passes, tiles_drawn] = histograms;
    let players = rules.players;
    let games = results.iter().sum();
    let (mut by_seat, mut by_position) = ([0; MAX_PLAYERS], [0; MAX_PLAYERS]);
    for (result, &count) in (0..=u8::MAX).zip(results).filter(|(_, count)| **count > 0) {
        let opener = Seat::at(OPENER.get(result).into());
        for winner in Seats(WINNERS.get(result)).iter() {
            by_seat[winner.index()] += count;
            by_position[winner.turns_after(opener, players)] += count;
        }
    }
    let mut by_doubles = [[0; 2]; 8];
    for (start, count) in (0..=u8::MAX).zip(starts) {
        let (doubles, has_won) = (DOUBLES_HELD.get(start), SEAT_1_WON.get(start));
        by_doubles[usize::from(doubles)][usize::from(has_won)] += count;
    }
    let mut endings = vec![0; listed_endings(rules.tie).len()];
    for (code, count) in (0..).zip(ENDING.histogram(results)) {
        endings[ending(rules.tie, code) as usize] = count;
    }
    let mut openings = OPENING.histogram(starts);
    openings[..VALUES.into()].reverse();

    let mut tally = Tally::new();
    tally.rates("win", 1.., &by_seat[..players], games);
    tally.rates("win_by_position", 1.., &by_position[..players], games);
    tally.rate("blocked", ALL, endings[1..].iter().sum(), games);
    tally.shares("ending", Ending::ALL_NAMES, &endings);
    tally.shares("tie_break", ["not_needed", "lowest_double", "shared", "blocker"], &endings[1..]);
    let last_tiles = LAST_TILES[1..].iter().map(|kind| kind.0);
    tally.shares("last_tile", last_tiles, &LAST_TILE.histogram(finishes)[1..]);
    tally.shares("opening", OPENINGS.iter().map(|opening| opening.0), &openings);
    tally.holdings("doubles", &by_doubles[..=rules.hand_size.min(VALUES.into())]);
    tally.histogram("tiles_played", &TILES_PLAYED.histogram(finishes));
    tally.histogram("passes", passes);
    if rules.draw.is_some() {
        tally.histogram("tiles_drawn", tiles_drawn);
    }
    if rules.redeal.is_some() {
        tally.rate("redealt", ALL, REDEALT.histogram(starts)[1], games);
    }
    tally
}
