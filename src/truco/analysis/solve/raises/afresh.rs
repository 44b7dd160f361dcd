//! Solves every score, from the brink back, each on the values of those after it.

use std::cmp::Reverse;

use super::builder::ceilings;
use super::solver::{Solver, steps};
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Bounds, FOLLOWER, LEADER, Value};
use crate::truco::analysis::solve::chances::Chances;
use crate::truco::analysis::solve::viras::{Kind, kinds};
use crate::truco::rules::{AllTied, Rules, Variant};
use crate::{Engine, Error};

/// Each pass shrinks the doubt about a draw a hundredfold.
const PASSES_OVER_DRAWS: usize = 4;

/// The values of `from`, whoever leads, and of all the scores that can follow it.
pub(super) fn solve_scores(
    rules: &Rules,
    from: Score,
    gap: f64,
    pool: &Pool,
) -> Result<Chances, Error> {
    let variant = rules.variant;
    let mut kinds = kinds(variant, rules.house.deck, None);
    let scores = in_order(variant, from);
    let hands = scores.iter().flat_map(|&score| with_either_leader(score));
    pool.watch.expect_steps(
        hands.map(|score| steps(ceilings(variant, score)) * kinds.len() as u64).sum(),
    );

    let mut chances = Chances::at_the_brink(rules, from[0].min(from[1]), pool)?;
    let mut solvers: Vec<Solver> = Vec::new();
    for score in scores {
        let hands = with_either_leader(score);
        if !solvers.first().is_some_and(|solver| solver.suits(variant, score)) {
            solvers.clear();
        }
        for &hand in hands.iter().skip(solvers.len()) {
            solvers.push(Solver::new(rules, hand, &kinds[0].viras[0], Engine::default())?);
        }
        let solved =
            solve_together(&hands, &mut solvers, &kinds, &mut chances, variant, gap, pool)?;
        settle_draws(rules, &solved, &mut chances);
        // Each solver goes on from the vira that it has just learned.
        kinds.reverse();
    }
    Ok(chances)
}

/// Each score once, the fewer points first. Those with the same tree stand together, and all come
/// after the scores that they can lead to.
fn in_order(variant: Variant, from: Score) -> Vec<Score> {
    let below_brink = variant.points().filter(|&points| points < variant.brink());
    let mut scores = Vec::new();
    for fewer in below_brink.clone().filter(|&fewer| fewer >= from[0].min(from[1])) {
        let more = below_brink.clone().filter(|&more| more >= fewer.max(from[0]).max(from[1]));
        scores.extend(more.map(|more| [fewer, more]));
    }
    scores.sort_by_key(|&score| (ceilings(variant, score), Reverse(score)));
    scores
}

fn with_either_leader([own, other]: Score) -> Vec<Score> {
    let mut scores = vec![[own, other], [other, own]];
    scores.dedup();
    scores
}

/// One score under each kind of vira: its value, and the guess at a draw's that it rests on.
struct Solved<'a> {
    score: Score,
    by_kind: Vec<(&'a Kind, Value, f64)>,
}

/// A draw passes the lead on at the same score, so these `scores` rest on each other. Each starts
/// from a guess, which every vira improves.
fn solve_together<'a>(
    scores: &[Score],
    solvers: &mut [Solver],
    kinds: &'a [Kind],
    chances: &mut Chances,
    variant: Variant,
    gap: f64,
    pool: &Pool,
) -> Result<Vec<Solved<'a>>, Error> {
    let guess = |value: f64| Value::within(Bounds::exactly(value));
    for &score in scores {
        let [won, lost] = [LEADER, FOLLOWER]
            .map(|winner| chances.after(score, winner, variant.stakes()[0]).estimate);
        chances.set(score, guess(won.midpoint(lost)));
    }
    let mut solved =
        Vec::from_iter(scores.iter().map(|&score| Solved { score, by_kind: Vec::new() }));
    for kind in kinds {
        for (Solved { score, by_kind }, solver) in solved.iter_mut().zip(&mut *solvers) {
            let prizes = chances.prizes(*score);
            by_kind.push((
                kind,
                solver.solve(&kind.viras[0], &prizes, gap, pool)?,
                prizes[1].drawn,
            ));
            let so_far = Value::mean(by_kind.iter().map(|&(kind, value, _)| (kind.chance, value)));
            chances.set(*score, guess(so_far.estimate));
        }
    }
    Ok(solved)
}

/// A wrong guess at a draw's value is wrong only as often as a hand can be drawn. The bounds move
/// out by that much, and so prove a better value for the draw.
fn settle_draws(rules: &Rules, solved: &[Solved], chances: &mut Chances) {
    for hand in solved {
        chances.set(hand.score, Value::within(Bounds::UNKNOWN));
    }
    for hand in solved.iter().cycle().take(PASSES_OVER_DRAWS * solved.len()) {
        let drawn = chances.following(hand.score).bounds;
        let widened = |&(kind, Value { estimate, bounds }, guess): &(&Kind, Value, f64)| {
            let draws =
                if rules.house.all_tied == AllTied::Draw { kind.matchups.twins() } else { 0.0 };
            let low = bounds.low + draws * (drawn.low - guess).min(0.0);
            let high = bounds.high + draws * (drawn.high - guess).max(0.0);
            (kind.chance, Value { estimate, bounds: Bounds { low, high } })
        };
        chances.set(hand.score, Value::mean(hand.by_kind.iter().map(widened)));
    }
}
