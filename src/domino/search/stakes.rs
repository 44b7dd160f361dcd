//! What the end of a game is worth: in a match, the chance of winning that.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::Seat;
use crate::domino::rules::{
    Ending, Hand, LastTile, Record, Scoring, Standing, State, Terms, View, usual_pay,
};
use crate::domino::{Domino, Player};
use crate::search::{End, Outcome};
use crate::stream::{Dice, Key};

/// The rest of a match is drawn from so many games that `sharp` plays at the same table.
const GAMES: usize = 4_000;
/// A match to many points is run fewer times, so that it takes no longer.
const RUNS_BY_POINTS: usize = 400_000;
/// A table forgets its chances when it has so many, which take 10 MB.
const MOST_KNOWN: usize = 200_000;
const MOST_OF_PERNAMBUCO: u32 = 4;

pub(crate) struct Stakes {
    terms: Terms,
    /// The chance of seat 1's side, by the side that wins this game and by its usual pay.
    after_win: [Vec<f64>; 2],
    after_tie: f64,
    /// The same, over all that a win may pay.
    after_usual_win: [f64; 2],
}

/// How the matches of one table go on.
struct Futures {
    samples: Vec<Sample>,
    chances: HashMap<Standing, f64>,
}

/// A player who searches asks at every move, and the answers depend on nothing but their keys.
static KNOWN: LazyLock<Mutex<HashMap<Terms, Futures>>> = LazyLock::new(Mutex::default);

/// How a game of the sample ended.
#[derive(Clone, Copy)]
struct Sample {
    /// So many turns after the opener.
    winner: Option<usize>,
    pay: u32,
}

impl Stakes {
    /// Seat 1 opened.
    pub fn new(view: &View) -> Stakes {
        let terms = *view.terms;
        let Some(scoring) = terms.scoring else {
            return Stakes {
                terms,
                after_win: Default::default(),
                after_tie: 0.0,
                after_usual_win: [1.0, 0.0],
            };
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let Futures { samples, chances } =
            known.entry(terms).or_insert_with(|| Futures::new(&terms, scoring));
        if chances.len() > MOST_KNOWN {
            chances.clear();
        }
        let mut chance = |winner, pay| {
            let next = view.standing.after(&terms, Seat::FIRST, winner, pay);
            *chances.entry(next).or_insert_with(|| chance(&terms, next, samples))
        };
        let most = if scoring == Scoring::Latin { Hand::ALL.pips() } else { MOST_OF_PERNAMBUCO };
        let after_win = [0, 1]
            .map(|side| Vec::from_iter((0..=most).map(|pay| chance(Some(Seat::at(side)), pay))));
        let pays = Vec::from_iter(
            samples.iter().filter(|sample| sample.winner.is_some()).map(|sample| sample.pay),
        );
        let mean = |chances: &Vec<f64>| {
            pays.iter().map(|&pay| chances[pay as usize]).sum::<f64>() / pays.len() as f64
        };
        Stakes {
            terms,
            after_usual_win: after_win.each_ref().map(mean),
            after_win,
            after_tie: chance(None, 0),
        }
    }

    /// Of a game that is over.
    #[inline]
    pub fn outcome(&self, state: &State, last: LastTile, asker: Seat) -> Outcome {
        let verdict = state.settle(&self.terms);
        let end = match verdict.ending {
            Ending::Tied => End::Drawn,
            _ if !verdict.winners.contains(asker) => End::Lost,
            Ending::Shared => End::Shared,
            _ => End::Won,
        };
        let Some(scoring) = self.terms.scoring else { return Outcome::of_game(end) };
        let pay = usual_pay(scoring, verdict, last, state.hands());
        let chance = match verdict.winner(Seat::FIRST) {
            Some(winner) => self.after_win[winner.side()][pay as usize],
            None => self.after_tie,
        };
        Outcome { worth: of_side(asker, chance), end }
    }

    /// A win that pays as much as is usual.
    pub fn usual_win(&self, asker: Seat) -> Outcome {
        Outcome { worth: of_side(asker, self.after_usual_win[asker.side()]), end: End::Won }
    }

    pub fn gap(&self) -> f64 {
        self.after_usual_win[0] - self.after_usual_win[1]
    }
}

fn of_side(seat: Seat, chance_of_first: f64) -> f64 {
    if seat.side() == 0 { chance_of_first } else { 1.0 - chance_of_first }
}

impl Futures {
    fn new(terms: &Terms, scoring: Scoring) -> Futures {
        let table = Domino::new(terms.rules(), &[Player::sharp()]).expect("the terms were checked");
        let standing = Standing::new([0, 0], Some(Seat::FIRST));
        let sample = |number| {
            let record = table.play(standing, &mut Dice::new(Key::of_games(0), number));
            let record @ Record { verdict, left, .. } = &record.expect("sharp never fails");
            let pay = usual_pay(scoring, *verdict, record.last_tile(), left);
            Sample { winner: verdict.winner(Seat::FIRST).map(Seat::index), pay }
        };
        Futures { samples: (1..=GAMES as u64).map(sample).collect(), chances: HashMap::new() }
    }
}

/// That of seat 1's side. Each run takes the samples in turn, from a place of its own, so that all
/// scores meet the same luck.
fn chance(terms: &Terms, from: Standing, samples: &[Sample]) -> f64 {
    let target = terms.target.expect("a match has a target");
    let runs = GAMES.min(RUNS_BY_POINTS / target as usize);
    let mut wins = 0;
    for run in 0..runs {
        let mut standing = from;
        let mut games = samples.iter().cycle().skip(run * GAMES / runs);
        while standing.score[0].max(standing.score[1]) < target {
            let Sample { winner, pay } = *games.next().expect("a cycle has no end");
            // Either side is as likely to hold the highest double.
            let opener = standing.free_opener.unwrap_or(Seat::at(run % 2));
            let winner = winner.map(|turns| Seat::at(opener.index() ^ turns));
            standing = standing.after(terms, opener, winner, pay);
        }
        wins += usize::from(standing.score[0] >= target);
    }
    wins as f64 / runs as f64
}
