//! The statistics of a hand: its *facts* (the values that `--where` and `--by` can name), the byte
//! that its outcome is packed into, and the rows of a report. The SIMD kernel computes the same for
//! a batch.

use std::ops::Add;

use simstats_core::{
    ALL, Absence, BitField, Catalog, Facts, Family, Histograms, Kind, MAX_BYTES, MatchFormat,
    PER_MATCH, Seat, Subject, Tally, WON, queryable,
};

use crate::rules::*;

/// A finished hand.
pub struct Played {
    pub deal: Deal,
    pub position: Position,
}

/// Identifies a fact: a value of a finished hand that `--where` and `--by` can name. Seats and
/// tricks are indices, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The number of manilhas (trumps) that a seat is dealt.
    Manilhas(usize),
    /// The strength of one of a seat's cards. `above` is 0 for its worst, 1 for the middle one and
    /// 2 for its best.
    Card { seat: usize, above: usize },
    /// The seat that is dealt the manilha (trump) of this strength.
    Holder(u8),
    /// The rank of the vira (the turned card).
    Vira,
    /// Whether a seat's side wins.
    Won(usize),
    /// How the hand ends.
    Ending,
    /// The number of tricks that it takes to decide the hand.
    TricksPlayed,
    /// The result of a trick.
    Trick(usize),
}

/// The name of each strength. A card's strength is its index here, plus one.
const STRENGTHS: &[&str] =
    &["4", "5", "6", "7", "Q", "J", "K", "A", "2", "3", "picafumo", "espadilha", "copas", "zap"];
const RANKS: &[&str] = STRENGTHS.split_at(WEAKEST_MANILHA as usize - 1).0;

/// The name and the caption of each ending of a single hand.
pub(crate) const ENDINGS: &[(&str, &str)] = &[
    ("two_straight", "Two tricks in a row"),
    ("one_each", "One each, then the third"),
    ("first_tied", "First trick tied"),
    ("second_tied", "Second trick tied"),
    ("third_tied", "Third trick tied"),
    ("first_two_tied", "First two tricks tied"),
    ("all_tied", "All three tricks tied"),
];
/// The possible values of the fact `trick_N`, which says who took trick N. A trick's two-bit result
/// `r` is at index `(r + 3) % 4`.
const RESULTS: Kind = Kind::Cases(&[
    ("1", "Seat 1's side"),
    ("2", "Seat 2's side"),
    ("tie", "Tied"),
    ("none", "Not played"),
]);
const TRICK_FAMILIES: [Family; HAND_SIZE] = [
    Family::new("trick_1", "Who takes the first trick", RESULTS),
    Family::new("trick_2", "Who takes the second trick", RESULTS),
    Family::new("trick_3", "Who takes the third trick", RESULTS),
];

const ROLES: &[Subject] = &[Subject::First];

/// The index of the seat that `subject` means. In a single hand, seat 1 always plays first.
fn seat_of(subject: Subject) -> usize {
    if let Subject::Seat(index) = subject { index } else { 0 }
}

/// The facts that `--where` and `--by` can name in one hand under `rules`, each with its possible
/// values.
pub(crate) fn catalog(rules: &Rules) -> Catalog<Key> {
    let weakest = u16::from(rules.house.deck.first_card().rank());
    let mut catalog = Catalog::new(rules.players, ROLES);
    let manilhas = Family::new("manilhas", "Manilhas dealt", Kind::Count(3));
    catalog.add_each(|subject| Key::Manilhas(seat_of(subject)), manilhas, 0..=3);
    let cards = [("worst", "Worst card"), ("middle", "Middle card"), ("best", "Best card")];
    for (above, (name, title)) in cards.into_iter().enumerate().rev() {
        let strongest = (STRENGTHS.len() - HAND_SIZE + above) as u16;
        let key = |subject| Key::Card { seat: seat_of(subject), above };
        let card = Family::new(name, title, Kind::Ranks(STRENGTHS));
        catalog.add_each(key, card, weakest..=strongest);
    }
    let holder = Family::new("holder", "Who is dealt the manilha", Kind::Holder("Nobody"))
        .fact(0..=rules.players as u16);
    for (index, &name) in STRENGTHS.iter().enumerate().skip(RANKS.len()).rev() {
        catalog.add_holder(Key::Holder(index as u8 + 1), &holder, [name.into(), name.into()]);
    }
    let vira = Family::new("vira", "The vira's rank", Kind::Ranks(RANKS));
    match rules.variant {
        Variant::Paulista => catalog.add(Key::Vira, vira.fact(weakest..=RANKS.len() as u16 - 1)),
        Variant::Mineiro => catalog.facts.absent.push(("vira", Absence::Needs("variant paulista"))),
    }
    catalog.add_each(|subject| Key::Won(seat_of(subject)), WON, 0..=1);
    let ending = Family::new("ending", "How the hand ends", Kind::Cases(ENDINGS));
    catalog.add(Key::Ending, ending.fact(0..=6));
    let tricks_played = Family::new("tricks_played", "Tricks played", Kind::Count(3));
    catalog.add(Key::TricksPlayed, tricks_played.fact(2..=3));
    for (trick, family) in TRICK_FAMILIES.into_iter().enumerate() {
        catalog.add(Key::Trick(trick), family.fact(0..=if trick == 2 { 3 } else { 2 }));
    }
    catalog
}

pub(crate) fn match_format(rules: &Rules) -> MatchFormat {
    let (players, first_score) = (rules.players, rules.first_score());
    let events = Family::new("raises", "Raises", PER_MATCH);
    MatchFormat { players, first_score, target: TARGET, events, roles: ROLES }
}

/// The facts that a `--where` condition may name under `rules`, for single hands or for matches.
pub(crate) fn queryable_at(rules: &Rules) -> Facts {
    queryable(catalog(rules).facts, match_format(rules), rules.is_match)
}

/// The value of the fact `key` in a finished hand.
pub(crate) fn value(Played { deal, position }: &Played, key: Key) -> u8 {
    let board = &position.state().board;
    let strengths =
        |seat: usize| [0, 1, 2].map(|place| board.ranking.strength(deal.hands[seat].dealt(place)));
    let holder = |strength: u8| (0..board.players).find(|&at| strengths(at).contains(&strength));
    let decision = || position.verdict().expect("the hand is over").decision;
    match key {
        Key::Manilhas(seat) => deal.manilhas_held(seat, board.house.deck) as u8,
        Key::Card { seat, above } => {
            let mut strengths = strengths(seat);
            strengths.sort_unstable();
            strengths[above] - 1
        }
        Key::Holder(strength) => holder(strength).map_or(0, |seat| seat as u8 + 1),
        Key::Vira => deal.vira.expect("only Paulista has this fact").rank(),
        Key::Won(seat) => decision().winners(board.players).contains(Seat::at(seat)).into(),
        Key::Ending => decision().ending as u8,
        Key::TricksPlayed => board.trick as u8,
        Key::Trick(trick) => (board.tricks().result(trick) + 3) % 4,
    }
}

/// The bits of the outcome byte that hold the results of the tricks.
pub(crate) const TRICKS: BitField = BitField::bits(0..6);
/// The bits of the outcome byte that hold the number of manilhas (trumps) dealt to seat 1.
pub(crate) const MANILHAS_HELD: BitField = BitField::bits(6..8);

/// Packs a single hand's trick results and seat 1's number of trumps into the first outcome byte.
/// Truco leaves the other bytes 0.
#[inline]
pub fn pack(deck: Deck, deal: &Deal, tricks: Tricks) -> [u8; MAX_BYTES] {
    [TRICKS.put(tricks.0) | MANILHAS_HELD.put(deal.manilhas_held(0, deck) as u8), 0, 0, 0, 0]
}

/// The rows of a report, from the histogram of the outcome byte.
pub fn tally(rules: &Rules, [hands, ..]: &Histograms) -> Tally {
    let all_tied = rules.house.all_tied;
    let mut wins = [0; 2];
    let mut endings = [0; 7];
    let mut by_manilhas = [[0; 2]; HAND_SIZE + 1];
    let mut after_first_trick = [0; 2];
    for (hand, &count) in (0..=u8::MAX).zip(hands) {
        let tricks = Tricks(TRICKS.get(hand));
        let Some(decision) = tricks.decision(all_tied, Seat::FIRST) else { continue };
        endings[decision.ending as usize] += count;
        let manilhas = usize::from(MANILHAS_HELD.get(hand));
        by_manilhas[manilhas][usize::from(decision.side == Some(0))] += count;
        let Some(side) = decision.side else { continue };
        wins[side] += count;
        if tricks.result(0) != TIED {
            let has_held = tricks.result(0) == FIRST_SIDE + side as u8;
            after_first_trick[usize::from(has_held)] += count;
        }
    }
    let (games, [overturned, held]) = (endings.iter().sum::<u64>(), after_first_trick);
    let (tie_breaks, tricks_played) = implied_by(endings);

    let mut tally = Tally::new();
    tally.rates("win", 1.., &wins.repeat(rules.players / 2), games);
    tally.rate("draw", ALL, games - wins[0] - wins[1], games);
    tally.shares("ending", Ending::NAMES, &endings);
    let decided_by = ["first_trick", "second_trick", "third_trick", all_tied.name()];
    tally.shares("tie_break", decided_by, &tie_breaks);
    tally.shares("tricks_played", 2.., &tricks_played);
    tally.rate("win_after_first_trick", ALL, held, held + overturned);
    tally.holdings("manilhas", &by_manilhas);
    tally
}

/// Derives two sets of counts from the number of hands with each ending: the hands settled by each
/// tie-break, and the hands that lasted two and three tricks.
pub(crate) fn implied_by<T: Copy + Add<Output = T>>(endings: [T; 7]) -> ([T; 4], [T; 2]) {
    let [two_straight, one_each, first_tied, second_tied, third_tied, first_two_tied, all_tied] =
        endings;
    let two_tricks = two_straight + first_tied + second_tied;
    let three_tricks = one_each + third_tied + first_two_tied + all_tied;
    ([second_tied + third_tied, first_tied, first_two_tied, all_tied], [two_tricks, three_tricks])
}
