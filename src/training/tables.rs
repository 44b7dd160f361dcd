//! The tables that each network practises at. The usual ones come most often, and some have simple
//! strategies in them: a player that met only itself would forget how to punish those.

use crate::domino::{Blocked, Draw, Scoring};
use crate::game::MAX_PLAYERS;
use crate::training::domino::DominoTable;
use crate::training::truco::TrucoTable;
use crate::truco::{AfterTie, AllTied, Deck, Iron, Variant};
use crate::{Dice, Seat, domino, truco};

pub(super) fn domino_pairs(dice: &mut Dice) -> DominoTable {
    let tiles =
        if happens(95, dice) { one_of(&[7, 7, 7, 7, 7, 7, 6, 6, 5], dice) } else { any(7, dice) };
    let blocked = if happens(20, dice) { Blocked::Team } else { Blocked::Hand };
    let rules = domino::Rules::new(4, tiles).teams().blocked(blocked);
    seated(maybe_drawing(rules, 15, dice), dice)
}

pub(super) fn domino_pair_matches(dice: &mut Dice) -> DominoTable {
    let scoring = one_of(&[Scoring::Pernambuco, Scoring::Latin], dice);
    let tiles = if happens(90, dice) { scoring.usual_hand_size() } else { any(7, dice) };
    let rules = maybe_drawing(domino::Rules::new(4, tiles), 5, dice);
    seated(in_match(rules, scoring, dice), dice)
}

pub(super) fn domino_two(dice: &mut Dice) -> DominoTable {
    let tiles =
        if happens(80, dice) { one_of(&[5, 6, 7, 7, 8, 9, 9], dice) } else { any(14, dice) };
    seated(maybe_in_match(domino::Rules::new(2, tiles), dice), dice)
}

pub(super) fn domino_two_drawing(dice: &mut Dice) -> DominoTable {
    let tiles =
        if happens(90, dice) { one_of(&[5, 6, 7, 7, 7, 7, 7, 8, 9], dice) } else { any(13, dice) };
    seated(maybe_in_match(maybe_drawing(domino::Rules::new(2, tiles), 100, dice), dice), dice)
}

pub(super) fn domino_alone(dice: &mut Dice) -> DominoTable {
    let usual = [(4, 7), (4, 7), (4, 7), (4, 6), (4, 5), (3, 7), (3, 7), (3, 9), (3, 6)];
    let players = one_of(&[3, 4], dice);
    let (players, tiles) =
        if happens(85, dice) { one_of(&usual, dice) } else { (players, any(28 / players, dice)) };
    let mut table = seated(maybe_drawing(domino::Rules::new(players, tiles), 30, dice), dice);
    if happens(30, dice) {
        table.fools = [Some(domino::players::Simple::Doubles); MAX_PLAYERS];
        table.fools[dice.below(players)] = None;
    }
    table
}

fn maybe_drawing(rules: domino::Rules, percent: usize, dice: &mut Dice) -> domino::Rules {
    if rules.dorme_size() == 0 || !happens(percent, dice) {
        return rules;
    }
    let reserve = if happens(15, dice) { dice.below(rules.dorme_size().min(5)) } else { 0 };
    rules.draw(if happens(15, dice) { Draw::One } else { Draw::UntilFit }).reserve(reserve)
}

fn maybe_in_match(rules: domino::Rules, dice: &mut Dice) -> domino::Rules {
    let scoring = one_of(&[Scoring::Pernambuco, Scoring::Latin], dice);
    if happens(25, dice) { in_match(rules, scoring, dice) } else { rules }
}

/// A little longer than usual, so that it also learns what to do far from the end.
fn in_match(rules: domino::Rules, scoring: Scoring, dice: &mut Dice) -> domino::Rules {
    let target = scoring.usual_target() as usize * 4 / 3;
    let [first, second] = [(); 2].map(|_| dice.below(target) as u32);
    rules.matches(scoring).target(target as u32).score(first, second)
}

fn seated(rules: domino::Rules, dice: &mut Dice) -> DominoTable {
    use domino::players::Simple::{Doubles, Heaviest, Random, Variety};
    let opens_freely = happens(if rules.scoring.is_some() { 80 } else { 15 }, dice);
    DominoTable {
        free_opener: opens_freely.then(|| Seat::at(dice.below(rules.players))),
        fools: one_side(20, &[Doubles, Doubles, Doubles, Random, Heaviest, Variety], dice),
        rules,
    }
}

pub(super) fn truco_two(dice: &mut Dice) -> TrucoTable {
    truco_table(2, 3, dice)
}

pub(super) fn truco_pairs(dice: &mut Dice) -> TrucoTable {
    truco_table(4, 6, dice)
}

pub(super) fn truco_two_wild(dice: &mut Dice) -> TrucoTable {
    let table = if happens(30, dice) { first_hand(2) } else { truco_two(dice) };
    TrucoTable { is_wild: true, ..table }
}

/// Of a match under the usual rules.
pub(super) fn first_hand(players: usize) -> TrucoTable {
    let rules = truco::Rules::of_match(players);
    TrucoTable { rules, fools: [None; MAX_PLAYERS], is_wild: false }
}

fn truco_table(players: usize, foolish_percent: usize, dice: &mut Dice) -> TrucoTable {
    use truco::players::Simple::{Random, Reckless, Thrifty};
    let mut rules = truco::Rules::new(players);
    match dice.below(100) {
        0..12 => rules.variant = Variant::Mineiro,
        12..20 => rules.house.deck = Deck::Clean,
        _ => {}
    }
    if happens(10, dice) {
        rules.house.after_tie = AfterTie::Highest;
    }
    if happens(10, dice) {
        rules.house.all_tied = AllTied::Leader;
    }
    rules.house.face_down = happens(12, dice);
    if happens(88, dice) {
        let points = Vec::from_iter(rules.variant.points());
        let score = if happens(20, dice) { [0, 0] } else { [(); 2].map(|_| one_of(&points, dice)) };
        rules = truco::Rules { is_match: true, score: Some(score), ..rules }.iron(Iron::Sighted);
    }
    let fools = one_side(foolish_percent, &[Thrifty, Thrifty, Reckless, Random], dice);
    TrucoTable { rules, fools, is_wild: false }
}

/// So often, one side is left to one of the `fools`.
fn one_side<T: Copy>(percent: usize, fools: &[T], dice: &mut Dice) -> [Option<T>; MAX_PLAYERS] {
    let fool = happens(percent, dice).then(|| one_of(fools, dice));
    let side = dice.below(2);
    std::array::from_fn(|seat| fool.filter(|_| seat % 2 == side))
}

fn happens(percent: usize, dice: &mut Dice) -> bool {
    dice.below(100) < percent
}

fn one_of<T: Copy>(items: &[T], dice: &mut Dice) -> T {
    items[dice.below(items.len())]
}

/// From 1 to `most`.
fn any(most: usize, dice: &mut Dice) -> usize {
    1 + dice.below(most)
}
