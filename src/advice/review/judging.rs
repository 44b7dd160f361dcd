//! Sets each choice against the best one.

use super::story::{Story, StoryMove};
use crate::advice::analyst::Analyst;
use crate::advice::answer::Named;
use crate::document::Block;
use crate::search::{Appraisal, Method, SearchBudget};
use crate::{Error, Seat};

/// Losses, as shares of what is at stake.
const FINE: f64 = 0.02;
pub(super) const BLUNDER: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Best,
    Fine,
    Mistake,
    Blunder,
}

pub(super) struct Judgement {
    pub best: Named,
    pub played_value: f64,
    pub best_value: f64,
    pub verdict: Verdict,
    /// Of a value in percent.
    pub decimals: usize,
}

pub(super) struct ReviewedMove {
    pub number: usize,
    pub seat: Seat,
    pub played: Named,
    pub judgement: Option<Judgement>,
}

/// A game, or a hand of a match.
pub(crate) struct ReviewedHand {
    pub game: String,
    pub hand_number: Option<u32>,
    /// Repeated around the table, if they are known.
    pub strategies: Vec<String>,
    /// Those that are judged, each with its value at the deal if the hand is to be told.
    pub(super) seats: Vec<(Seat, Option<f64>)>,
    pub(super) deal: Block,
    /// Unless it is to be told, only those that were judged.
    pub(super) moves: Vec<ReviewedMove>,
    pub(super) result: Option<String>,
}

pub(crate) struct Reviewer<'a, A: Analyst> {
    pub players: &'a [A::Player],
    pub budget: SearchBudget<'a>,
    /// Whether the hands will be told move by move, and not only summed up.
    pub is_told: bool,
    /// That of the last hand.
    pub analyst: Option<A>,
}

impl<A: Analyst> Reviewer<'_, A> {
    /// It is taken for game 1, until the caller says more.
    pub fn review(&mut self, mut story: Story<A::Observed>) -> Result<ReviewedHand, Error> {
        let budget = &self.budget;
        if !self.is_told {
            story.moves.retain(|told| told.choice.is_some());
            story.seats.iter_mut().for_each(|(_, at_the_deal)| *at_the_deal = None);
        }
        let at_the_deal = story.seats.iter().flat_map(|(_, observed)| observed);
        let chosen = story.moves.iter().flat_map(|told| &told.choice).map(|(observed, _)| observed);
        if let Some(observed) = at_the_deal.chain(chosen).next() {
            self.analyst = Some(A::new(
                observed,
                self.players,
                story.opener,
                self.analyst.take(),
                budget.pool,
            )?);
        }
        let analyst = self.analyst.as_ref();
        let moves = budget.pool.map(&mut story.moves, |told| {
            let judgement =
                analyst.map(|analyst| judge(analyst, told, budget)).transpose()?.flatten();
            Ok(ReviewedMove {
                number: told.number,
                seat: told.seat,
                played: told.played.clone(),
                judgement,
            })
        });
        let seats = budget.pool.map(&mut story.seats, |(seat, observed)| {
            let value = analyst
                .zip(observed.as_ref())
                .map(|(analyst, observed)| analyst.value(observed, budget));
            Ok((*seat, value.transpose()?))
        });
        Ok(ReviewedHand {
            game: "1".into(),
            hand_number: None,
            strategies: Vec::new(),
            seats: seats.into_iter().collect::<Result<_, Error>>()?,
            deal: story.deal,
            moves: moves.into_iter().collect::<Result<_, Error>>()?,
            result: story.result,
        })
    }
}

fn judge<A: Analyst>(
    analyst: &A,
    told: &StoryMove<A::Observed>,
    budget: &SearchBudget,
) -> Result<Option<Judgement>, Error> {
    let Some((observed, names)) = &told.choice else { return Ok(None) };
    let at_stake = analyst.at_stake(observed);
    let judged = |appraisal: &Appraisal| judgement(appraisal, names, &told.played, at_stake);
    let appraisal = analyst.appraise(observed, budget)?;
    let first = judged(&appraisal);
    if first.verdict == Verdict::Best || appraisal.method != Method::Perfect {
        return Ok(Some(first));
    }
    let second = judged(&analyst.second_opinion(observed, budget)?);
    // A move is an error only if it loses both ways, and the smaller loss counts.
    let verdict = first.verdict.min(second.verdict).max(Verdict::Fine);
    Ok(Some(Judgement { verdict, ..if second.loss() < first.loss() { second } else { first } }))
}

fn judgement(appraisal: &Appraisal, names: &[Named], played: &Named, at_stake: f64) -> Judgement {
    let options = &appraisal.options;
    let played = options.iter().find(|option| names[option.index].name == played.name);
    let played = played.expect("every legal action is appraised");
    let best = if played.value >= options[0].value { played } else { &options[0] };
    let loss = best.value - played.value;
    let verdict = if best.index == played.index {
        Verdict::Best
    } else if played.is_as_good || played.known.is_sometimes_perfect() || loss < FINE * at_stake {
        Verdict::Fine
    } else if loss < BLUNDER * at_stake {
        Verdict::Mistake
    } else {
        Verdict::Blunder
    };
    Judgement {
        best: names[best.index].clone(),
        played_value: played.value,
        best_value: best.value,
        verdict,
        decimals: appraisal.decimals(),
    }
}

impl Judgement {
    pub fn loss(&self) -> f64 {
        self.best_value - self.played_value
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["best", "fine", "mistake", "blunder"][self as usize]
    }
}

impl ReviewedHand {
    /// Changes the word that files have for each move.
    pub fn respell(&mut self, word: impl Fn(&str) -> String) {
        for ReviewedMove { played, judgement, .. } in &mut self.moves {
            let best = judgement.as_mut().map(|judgement| &mut judgement.best);
            best.into_iter().chain([played]).for_each(|named| named.name = word(&named.name));
        }
    }

    pub(super) fn judged(&self) -> impl Iterator<Item = (&ReviewedMove, &Judgement)> {
        self.moves.iter().filter_map(|reviewed| Some((reviewed, reviewed.judgement.as_ref()?)))
    }

    pub(super) fn strategy(&self, seat: Seat) -> Option<&str> {
        self.strategies.iter().cycle().nth(seat.index()).map(String::as_str)
    }
}
