//! `simstats check` on a program that rigs its draws.

use rand_xoshiro::rand_core::SeedableRng;
use simstats::Seat;
use simstats::domino::{Action, Draw, Hand, Position, Rules, Tile};

use crate::checking::{Random, below, check, findings, is_cleared, log};

const TABLE: &str = "domino --players 2 --draw";

/// On this `percent` of its draws, `seat` gets a tile that `fits` or does not, if one is left.
#[derive(Clone, Copy)]
pub struct Rig {
    pub seat: usize,
    pub percent: usize,
    pub fits: bool,
}

pub fn rigged_log(games: u64, seed: u64, rig: Rig) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let rows = (1..=games).map(|number| rigged_game(seed, number, rig, random));
    rows.fold("hand_1,hand_2,dorme,moves\n".into(), |log, row| log + &row)
}

fn rigged_game(seed: u64, number: u64, rig: Rig, random: &mut Random) -> String {
    let rules = Rules::new(2, 7).draw(Draw::UntilFit);
    let mut position = Position::deal(&rules, seed, number).unwrap();
    let views = [1, 2].map(|seat| position.view(Seat::new(seat).unwrap()).unwrap());
    let hands: [Hand; 2] = views.map(|view| view.hand());
    let mut left: Vec<Tile> =
        views[0].unseen().iter().filter(|&tile| !hands[1].contains(tile)).collect();
    let mut drawn = Vec::new();
    let mut actions = Vec::new();
    while let Some(seat) = position.to_play() {
        let options = position.actions();
        actions.push(options[below(random, options.len())]);
        if options[0] == Action::Draw {
            let ends = position.view(seat).unwrap().ends().unwrap();
            let is_rigged = seat.number() == rig.seat && below(random, 100) < rig.percent;
            let fits = |tile: &Tile| ends.contains(&tile.high()) || ends.contains(&tile.low());
            let chosen: Vec<Tile> =
                left.iter().copied().filter(|tile| is_rigged && fits(tile) == rig.fits).collect();
            let among = if chosen.is_empty() { &left } else { &chosen };
            drawn.push(among[below(random, among.len())]);
            left.retain(|tile| !drawn.contains(tile));
        }
        position = Position::with_dorme(&rules, &hands, &drawn).unwrap();
        actions.iter().for_each(|&action| position.play(action).unwrap());
    }
    let word = |action: &Action| match *action {
        Action::Open(tile) => tile.to_string(),
        Action::Lay { tile, end } => format!("{end}/{}", tile.pips() - end),
        other => other.to_string(),
    };
    let dorme: Vec<String> = drawn.iter().map(Tile::to_string).collect();
    let moves: Vec<String> = actions.iter().map(word).collect();
    format!("{},{},{},{}\n", hands[0], hands[1], dorme.join(" "), moves.join(" "))
}

#[test]
fn a_seat_that_always_draws_well_is_named_from_50_games() {
    let ran = check(TABLE, rigged_log(50, 1, Rig { seat: 2, percent: 100, fits: true }), "");
    assert!(ran.status == Some(3) && ran.stdout.contains("No rule is broken"), "{}", ran.stdout);
    assert!(ran.stdout.contains("Found: Seat 2 got a tile that fits in"), "{}", ran.stdout);
}

#[test]
fn a_seat_that_is_favoured_or_disfavoured_on_half_its_draws_is_found_in_100_games() {
    for seed in 0..40 {
        let rig = Rig { seat: 1 + seed as usize % 2, percent: 50, fits: seed % 4 < 2 };
        let found = findings(TABLE, &rigged_log(100, seed, rig));
        assert_eq!(
            [&found[0]["test"], &found[0]["subject"]],
            ["draws", &format!("seat {}", rig.seat)]
        );
        assert_eq!(found[0]["observed"] > found[0]["expected"], rig.fits);
    }
}

#[test]
fn a_thousand_fair_logs_raise_no_more_alarms_than_the_risk() {
    let tables = [
        TABLE,
        "domino --players 3 --draw=one --reserve 2",
        "domino --players 2 --draw --match latin --target 30",
    ];
    let raises_alarm = |&seed: &usize| {
        let table = tables[seed % tables.len()];
        let games = [10, 100, 400][seed / 3 % 3];
        let run =
            format!("{table} --strategy doubles,random,doubles -n {games} --seed {seed} -j 1");
        let run = if table.contains("players 2") { run.replace(",doubles", "") } else { run };
        !is_cleared(table, log(&run))
    };
    let alarms = (0..1000).filter(raises_alarm).count();
    println!("{alarms} alarms");
    assert!(alarms <= 50, "{alarms} alarms");
}
