//! The training runs that make each network, and the rules and opponents that they train with.
//!
//! Those are drawn at random for each game, the usual ones most often. Some games have simple
//! strategies in them, since a player that met only itself would forget how to punish those.

use fearless_simd::{Level, Simd, dispatch};
use simstats_core::{Dice, Engine, MAX_PLAYERS, Seat, Vectorized};
use simstats_domino::rules::{Blocked, Draw, Rules as DominoRules, Scoring};
use simstats_truco::rules::{AfterTie, AllTied, Deck, Iron, Rules as TrucoRules, Variant};

use crate::runs::Tables::{Domino, Truco};
use crate::{DominoEpisode, DominoTable, Schedule, SelfPlay, Trainer, TrucoEpisode, TrucoTable};

/// The recipe for one network, or for one stage of it.
#[derive(Clone, Copy)]
pub(super) struct TrainingRun {
    /// The name of the network's file in weights/.
    pub name: &'static str,
    /// The name of the network that the run starts from, in place of random weights.
    pub after: Option<&'static str>,
    /// The number of the network's blocks of hidden units, unless it starts with more.
    pub blocks: usize,
    pub tables: Tables,
    pub schedule: Schedule,
}

/// A function that picks the rules and the seating of a training game at random.
type Sampler<T> = fn(&mut Dice) -> T;

/// The game that a run trains on, with the function that picks each game's rules and seating.
#[derive(Clone, Copy)]
pub(super) enum Tables {
    Domino(Sampler<DominoTable>),
    Truco(Sampler<TrucoTable>),
}

/// The runs that make the networks in weights/. Each of truco's is trained in two runs.
pub(super) const RUNS: [TrainingRun; 11] = [
    run("domino-pairs", Domino(domino_pairs), 1, at_domino(48_000)),
    run("domino-pair-matches", Domino(domino_pair_matches), 1, PAIR_MATCHES).after("domino-pairs"),
    run("domino-two", Domino(domino_two), 1, at_domino(30_000)),
    run("domino-two-drawing", Domino(domino_two_drawing), 1, at_domino(30_000)),
    run("domino-alone", Domino(domino_alone), 1, at_domino(16_000)),
    run("truco-two", Truco(truco_table::<2>), 2, at_truco(30_000, [0.1, 0.018])),
    run("truco-two", Truco(truco_two_exploring), 1, EXPLORING).after("truco-two"),
    run("truco-pairs", Truco(truco_table::<4>), 2, at_truco(30_000, [0.08, 0.008])),
    run("truco-pairs", Truco(truco_sparring), 2, SPARRING).after("truco-pairs"),
    run("truco-signals", SIGNALLING, 3, at_truco(45_000, [0.08, 0.008])),
    run("truco-signals", SIGNALLING_SPARRING, 3, SPARRING).after("truco-signals"),
];

const SIGNALLING: Tables = Truco(|dice| with_signals(truco_table::<4>(dice)));
const SIGNALLING_SPARRING: Tables = Truco(|dice| with_signals(truco_sparring(dice)));

/// The schedule that adapts `domino-pairs` to matches.
const PAIR_MATCHES: Schedule = schedule(16_000, 500, 0.004, [0.1, 0.04], 0.0);
/// The schedule of the second run of `truco-two`, in which some choices are random.
const EXPLORING: Schedule = schedule(30_000, 2000, 0.002, [0.011, 0.011], 0.05);
/// The schedule of the second run of truco in pairs. The exploiter learns ten times as fast as the
/// player, so that it stays near the best reply. With a faster player, the two only chase each other.
const SPARRING: Schedule = Schedule {
    exploiter: Some(&schedule(12_000, 2000, 0.004, [0.015, 0.015], 0.0)),
    ..schedule(12_000, 2000, 0.0004, [0.008, 0.008], 0.05)
};

/// The run that learns to beat `truco-pairs`, or with `signals` `truco-signals`, in the first hand
/// of a match. Its network has twice as many hidden units as its rival's.
pub(super) fn exploiter(signals: bool) -> TrainingRun {
    let (name, tables, blocks): (_, Sampler<_>, _) = match signals {
        true => ("truco-signals", |_| first_hand(TrucoRules::of_match(4).signals()), 6),
        false => ("truco-pairs", |_| first_hand(TrucoRules::of_match(4)), 4),
    };
    run(name, Truco(tables), blocks, schedule(4000, 2000, 0.003, [0.02, 0.002], 0.0))
}

const fn schedule(steps: u64, games: u64, rate: f32, entropy: [f32; 2], kl: f32) -> Schedule {
    let (games_per_step, entropy_bonus, kl_penalty) = (games, entropy, kl);
    Schedule { steps, games_per_step, rate, entropy_bonus, kl_penalty, exploiter: None }
}

/// The usual schedule of a run of domino.
const fn at_domino(steps: u64) -> Schedule {
    schedule(steps, 500, 0.008, [0.25, 0.04], 0.0)
}

/// The usual schedule of a run of truco.
const fn at_truco(steps: u64, entropy_bonus: [f32; 2]) -> Schedule {
    schedule(steps, 2000, 0.005, entropy_bonus, 0.05)
}

const fn run(name: &'static str, tables: Tables, blocks: usize, schedule: Schedule) -> TrainingRun {
    TrainingRun { name, after: None, blocks, tables, schedule }
}

impl TrainingRun {
    /// This run, starting from the network with this `name`.
    const fn after(self, name: &'static str) -> TrainingRun {
        TrainingRun { after: Some(name), ..self }
    }

    /// The trainer of this run, on the instruction set of `engine`.
    pub fn trainer(self, engine: Engine) -> Box<dyn Trainer> {
        engine.run(self).unwrap_or_else(|| dispatch!(Level::baseline(), simd => self.run(simd)))
    }
}

impl Vectorized for TrainingRun {
    type Output = Box<dyn Trainer>;

    fn run<S: Simd>(self, simd: S) -> Box<dyn Trainer> {
        let schedule = self.schedule;
        match self.tables {
            Domino(tables) => Box::new(SelfPlay::<S, DominoEpisode> { simd, tables, schedule }),
            Truco(tables) => Box::new(SelfPlay::<S, TrucoEpisode> { simd, tables, schedule }),
        }
    }
}

fn domino_pairs(dice: &mut Dice) -> DominoTable {
    let tiles = hand_size(95, &[7, 7, 7, 7, 7, 7, 6, 6, 5], 7, dice);
    let blocked = if happens(20, dice) { Blocked::Team } else { Blocked::Hand };
    let rules = DominoRules::new(4, tiles).teams().blocked(blocked);
    seated(maybe_drawing(rules, 15, dice), dice)
}

fn domino_pair_matches(dice: &mut Dice) -> DominoTable {
    let scoring = one_of(&[Scoring::Pernambuco, Scoring::Latin], dice);
    let tiles = if happens(90, dice) { scoring.usual_hand_size() } else { any(7, dice) };
    let rules = maybe_drawing(DominoRules::new(4, tiles), 5, dice);
    seated(in_match(rules, scoring, dice), dice)
}

fn domino_two(dice: &mut Dice) -> DominoTable {
    let tiles = hand_size(80, &[5, 6, 7, 7, 8, 9, 9], 14, dice);
    seated(maybe_in_match(DominoRules::new(2, tiles), dice), dice)
}

fn domino_two_drawing(dice: &mut Dice) -> DominoTable {
    let tiles = hand_size(90, &[5, 6, 7, 7, 7, 7, 7, 8, 9], 13, dice);
    seated(maybe_in_match(maybe_drawing(DominoRules::new(2, tiles), 100, dice), dice), dice)
}

fn domino_alone(dice: &mut Dice) -> DominoTable {
    let usual = [(4, 7), (4, 7), (4, 7), (4, 6), (4, 5), (3, 7), (3, 7), (3, 9), (3, 6)];
    let players = one_of(&[3, 4], dice);
    let (players, tiles) =
        if happens(85, dice) { one_of(&usual, dice) } else { (players, any(28 / players, dice)) };
    let mut table = seated(maybe_drawing(DominoRules::new(players, tiles), 30, dice), dice);
    if happens(30, dice) {
        table.simple = [Some(simstats_domino::players::Simple::Doubles); MAX_PLAYERS];
        table.simple[dice.below(players)] = None;
    }
    table
}

/// A random hand size: one of `usual` so many `percent` of the time, and otherwise any up to
/// `most`.
fn hand_size(percent: usize, usual: &[usize], most: usize, dice: &mut Dice) -> usize {
    if happens(percent, dice) { one_of(usual, dice) } else { any(most, dice) }
}

fn maybe_drawing(rules: DominoRules, percent: usize, dice: &mut Dice) -> DominoRules {
    if rules.dorme_size() == 0 || !happens(percent, dice) {
        return rules;
    }
    let reserve = if happens(15, dice) { dice.below(rules.dorme_size().min(5)) } else { 0 };
    rules.draw(if happens(15, dice) { Draw::One } else { Draw::UntilFit }).reserve(reserve)
}

fn maybe_in_match(rules: DominoRules, dice: &mut Dice) -> DominoRules {
    let scoring = one_of(&[Scoring::Pernambuco, Scoring::Latin], dice);
    if happens(25, dice) { in_match(rules, scoring, dice) } else { rules }
}

/// Puts a game into a match, at a random score. The match is a third longer than usual, so that the
/// network also learns what to do far from the end.
fn in_match(rules: DominoRules, scoring: Scoring, dice: &mut Dice) -> DominoRules {
    let target = scoring.usual_target() as usize * 4 / 3;
    let [first, second] = [(); 2].map(|_| dice.below(target) as u32);
    rules.matches(scoring).target(target as u32).score(first, second)
}

/// Sets up a game with these rules. At random, a seat may open with any tile, and one side may play
/// a simple strategy.
fn seated(rules: DominoRules, dice: &mut Dice) -> DominoTable {
    use simstats_domino::players::Simple::{Doubles, Heaviest, Random, Variety};
    let opens_freely = happens(if rules.scoring.is_some() { 80 } else { 15 }, dice);
    DominoTable {
        free_opener: opens_freely.then(|| Seat::at(dice.below(rules.players))),
        simple: one_side(20, &[Doubles, Doubles, Doubles, Random, Heaviest, Variety], dice),
        rules,
    }
}

fn truco_two_exploring(dice: &mut Dice) -> TrucoTable {
    let is_usual = happens(30, dice);
    let table = if is_usual { first_hand(TrucoRules::of_match(2)) } else { truco_table::<2>(dice) };
    TrucoTable { explores: true, ..table }
}

fn truco_sparring(dice: &mut Dice) -> TrucoTable {
    let table = TrucoTable { explores: happens(50, dice), ..truco_table::<4>(dice) };
    if happens(50, dice) { first_hand(TrucoRules::of_match(4)) } else { table }
}

fn with_signals(table: TrucoTable) -> TrucoTable {
    TrucoTable { rules: table.rules.signals(), ..table }
}

/// The first hand of a match.
fn first_hand(rules: TrucoRules) -> TrucoTable {
    TrucoTable { rules, simple: [None; MAX_PLAYERS], explores: false }
}

/// Sets up a hand of truco for so many `PLAYERS`, with random house rules and a random score.
fn truco_table<const PLAYERS: usize>(dice: &mut Dice) -> TrucoTable {
    use simstats_truco::players::Simple::{Random, Reckless, Thrifty};
    let mut rules = TrucoRules::new(PLAYERS);
    match dice.below(100) {
        0..12 => rules.variant = Variant::Mineiro,
        12..20 => rules.house.deck = Deck::Clean,
        _ => {}
    }
    rules.house.after_tie = if happens(10, dice) { AfterTie::Highest } else { AfterTie::Free };
    rules.house.all_tied = if happens(10, dice) { AllTied::Leader } else { AllTied::Draw };
    rules.house.face_down = happens(12, dice);
    if happens(88, dice) {
        let points = Vec::from_iter(rules.variant.points());
        let score = if happens(20, dice) { [0, 0] } else { [(); 2].map(|_| one_of(&points, dice)) };
        rules = TrucoRules { is_match: true, score: Some(score), ..rules }.iron(Iron::Sighted);
    }
    let percent = if PLAYERS == 2 { 3 } else { 6 };
    let simple = one_side(percent, &[Thrifty, Thrifty, Reckless, Random], dice);
    TrucoTable { rules, simple, explores: false }
}

/// Seats a strategy from `among` on one side, so many `percent` of the time.
fn one_side<T: Copy>(percent: usize, among: &[T], dice: &mut Dice) -> [Option<T>; MAX_PLAYERS] {
    let strategy = happens(percent, dice).then(|| one_of(among, dice));
    let side = dice.below(2);
    std::array::from_fn(|seat| strategy.filter(|_| seat % 2 == side))
}

fn happens(percent: usize, dice: &mut Dice) -> bool {
    dice.below(100) < percent
}

fn one_of<T: Copy>(items: &[T], dice: &mut Dice) -> T {
    items[dice.below(items.len())]
}

/// A random number from 1 to `most`.
fn any(most: usize, dice: &mut Dice) -> usize {
    1 + dice.below(most)
}
