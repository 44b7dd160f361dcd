//! The value of a hand, and of the scores at the brink, which lead only to each other.

use std::collections::HashMap;

use super::endings::endings;
use super::payoffs::{Endings, Payoffs, Prizes};
use super::strategy_pair::StrategyPair;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Bounds, FOLLOWER, LEADER};
use crate::truco::analysis::solve::viras::{Kind, kinds};
use crate::truco::engine::Truco;
use crate::truco::players::Simple;
use crate::truco::rules::{AfterTie, AllTied, Betting, HandKind, House, Iron, Rules, TARGET};
use crate::{Error, Seat};

/// A value's bounds may be this far apart, and further by [`INHERITED`] of those that it rests on.
/// So they are never more than 0.0000096 apart, which stays within 0.00001 when it is rounded.
const OWN_GAP: f64 = 2.4e-6;
const INHERITED: f64 = 0.75;
const STEPS_OF_A_ROUND: usize = 20;
/// Five rounds are usual. The bounds hold wherever the work stops.
const MOST_ROUNDS: usize = 500;

/// A hand, solved for each kind of vira that it can have.
pub(super) struct Solved<'a> {
    /// The leader's score first. A single hand has none.
    score: Option<Score>,
    pub kinds: &'a [Kind],
    pub by_vira: Vec<StrategyPair<'a>>,
    /// The seat that may concede, if one may.
    pub decider: Option<usize>,
    /// The leader's.
    pub value: Bounds,
    pub prizes: Prizes,
}

pub(super) struct Solver<'a> {
    rules: &'a Rules,
    pool: &'a Pool,
    pub endings: Endings,
    /// All the kinds of vira.
    kinds: &'a [Kind],
    /// The leader's chance of the match before the vira is turned, by its score and the other's.
    values: HashMap<Score, Bounds>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, kinds: &'a [Kind], pool: &'a Pool) -> Solver<'a> {
        let endings = endings(rules.house, &kinds[0].viras[0]);
        Solver { rules, pool, endings, kinds, values: HashMap::new() }
    }

    /// It then solves none of these scores.
    pub fn knowing(self, values: HashMap<Score, Bounds>) -> Solver<'a> {
        Solver { values, ..self }
    }

    /// The chance of the match for the side that leads at `score`, which is its own first.
    pub fn value(&mut self, score: Score) -> Result<Bounds, Error> {
        if !self.values.contains_key(&score) {
            if self.is_blind(score) {
                let value = blind_hand(&Rules { vira: None, ..self.rules.clone() })?;
                self.values.insert(score, value);
            } else {
                self.both_seats(score)?;
            }
        }
        Ok(self.values[&score])
    }

    pub fn is_blind(&self, score: Score) -> bool {
        HandKind::at(score, self.rules.variant) == HandKind::Iron
            && self.rules.house.iron == Iron::Blind
    }

    /// The hand at `score` under any vira, and the hand that follows if it is drawn. Each rests on
    /// the other, so they are solved together.
    pub fn both_seats(&mut self, score: Score) -> Result<Vec<Solved<'a>>, Error> {
        let mut scores = vec![score, [score[1], score[0]]];
        scores.dedup();
        // Whichever is asked for, the digits are the same.
        scores.sort();
        let mut hands = Vec::new();
        for &score in &scores {
            hands.push(self.unsolved(Some(score), self.kinds)?);
        }
        self.values.extend(scores.into_iter().map(|score| (score, Bounds::UNKNOWN)));
        for _ in 0..MOST_ROUNDS {
            let mut is_solved = true;
            for hand in &mut hands {
                is_solved &= self.improve(hand)?;
                self.values.extend(hand.score.map(|score| (score, hand.value)));
            }
            if is_solved {
                break;
            }
        }
        hands.sort_by_key(|hand| hand.score != Some(score));
        Ok(hands)
    }

    /// A single hand, or the hand at `score` where only these `kinds` of vira can be turned.
    pub fn alone<'k>(
        &mut self,
        score: Option<Score>,
        kinds: &'k [Kind],
    ) -> Result<Solved<'k>, Error> {
        let mut hand = self.unsolved(score, kinds)?;
        if let Some([own, other]) = score {
            self.value([other, own])?;
        }
        for _ in 0..MOST_ROUNDS {
            if self.improve(&mut hand)? {
                break;
            }
        }
        Ok(hand)
    }

    fn unsolved<'k>(
        &mut self,
        score: Option<Score>,
        kinds: &'k [Kind],
    ) -> Result<Solved<'k>, Error> {
        let decider = match score.map(|score| HandKind::at(score, self.rules.variant)) {
            Some(HandKind::Brink(side)) => Some(side.into()),
            _ => None,
        };
        let [lost, won, conceded] = self.outlook(score)?.map(Bounds::middle);
        Ok(Solved {
            score,
            kinds,
            by_vira: kinds.iter().map(|kind| StrategyPair::new(&kind.matchups, decider)).collect(),
            decider,
            value: Bounds::UNKNOWN,
            prizes: Prizes { played: [lost, lost.midpoint(won), won], conceded },
        })
    }

    /// One round of learning, and the bounds that it proves. Tells whether they are close enough.
    fn improve(&mut self, hand: &mut Solved) -> Result<bool, Error> {
        self.pool.go_on()?;
        let outlook @ [lost, won, conceded] = self.outlook(hand.score)?;
        let drawn = match hand.score {
            Some(score) => self.after(score, LEADER, 0)?,
            None => Bounds::exactly(0.5),
        };
        let prizes = |pick: fn(Bounds) -> f64| Prizes {
            played: [lost, drawn, won].map(pick),
            conceded: pick(conceded),
        };
        if drawn != Bounds::UNKNOWN {
            hand.prizes = prizes(Bounds::middle);
        }
        let payoffs = [LEADER, FOLLOWER].map(|seat| Payoffs::new(seat, &self.endings, hand.prizes));
        let at_best = Payoffs::new(LEADER, &self.endings, prizes(|bounds| bounds.high));
        let at_worst = Payoffs::new(FOLLOWER, &self.endings, prizes(|bounds| bounds.low));
        let replies = self.pool.map(&mut hand.by_vira, |strategies| {
            strategies.improve(&payoffs, STEPS_OF_A_ROUND);
            (strategies.best_reply(LEADER, &at_best), strategies.best_reply(FOLLOWER, &at_worst))
        });
        hand.value = conceded;
        for (kind, (by_leader, by_follower)) in hand.kinds.iter().zip(replies) {
            hand.value.high += kind.chance * by_leader;
            hand.value.low -= kind.chance * by_follower;
        }
        let widest = outlook.map(Bounds::gap).into_iter().fold(0.0, f64::max);
        Ok(hand.value.gap() <= OWN_GAP + INHERITED * widest)
    }

    /// The leader's value if it loses the hand, if it wins it, and if the hand is conceded.
    fn outlook(&mut self, score: Option<Score>) -> Result<[Bounds; 3], Error> {
        let Some(score) = score else { return Ok([0.0, 1.0, 0.0].map(Bounds::exactly)) };
        let kind = HandKind::at(score, self.rules.variant);
        let Betting { stake, offered, .. } = Betting::new(self.rules.variant, kind, Seat::FIRST, 2);
        let conceded = match kind {
            HandKind::Brink(side) => self.after(score, 1 - usize::from(side), stake)?,
            _ => Bounds::exactly(0.0),
        };
        Ok([self.after(score, FOLLOWER, offered)?, self.after(score, LEADER, offered)?, conceded])
    }

    /// The leader's value once `seat` has taken `points`, and the lead has passed on.
    fn after(&mut self, mut score: Score, seat: usize, points: u32) -> Result<Bounds, Error> {
        score[seat] += points;
        if score[seat] >= TARGET {
            return Ok(Bounds::exactly(if seat == LEADER { 1.0 } else { 0.0 }));
        }
        Ok(self.value([score[1], score[0]])?.reversed())
    }
}

/// The leader's chance of a blind mão de ferro.
pub(super) fn blind_hand(rules: &Rules) -> Result<Bounds, Error> {
    if rules.house.all_tied == AllTied::Draw {
        return Ok(Bounds::exactly(0.5));
    }
    let house = House { after_tie: AfterTie::Free, iron: Iron::Blind, ..rules.house };
    let rules = Rules { house, is_match: false, score: None, ..rules.clone() };
    let report = Truco::new(rules, &[Simple::Dealt.into()])?.exact()?;
    Ok(Bounds::exactly(report.row("win", "1").and_then(|row| row.estimate).unwrap_or(0.5)))
}

/// The leader's chance at each score at the brink, by its own first, where neither has under `least`.
pub(crate) fn brink_values(
    rules: &Rules,
    least: u32,
    pool: &Pool,
) -> Result<HashMap<Score, Bounds>, Error> {
    let kinds = kinds(rules.variant, rules.house.deck, None);
    let mut solver = Solver::new(rules, &kinds, pool);
    solver.value([rules.variant.brink(), least])?;
    Ok(solver.values)
}
