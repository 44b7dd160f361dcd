//! What `solve` is asked, and what it finds for each score and seat.

use super::payoffs::{FOLLOWER, LEADER, Payoffs, Play, Prizes};
use super::rule_of_thumb::RuleOfThumb;
use super::solver::{Bounds, Solved, Solver, blind_hand};
use super::viras::kinds;
use crate::Seat;
use crate::error::Complaint;
use crate::game::matches::Score;
use crate::game::refusal::{Refusal, ensure};
use crate::runner::Threads;
use crate::truco::rules::{Action, Card, HAND_SIZE, Hand, HandKind, Iron, Rules, Variant};

/// A table, and perhaps a seat and its cards, to be solved.
#[derive(Clone)]
pub(crate) struct Problem {
    /// Its score has the asker's side first. A match without one stands for all at the brink.
    pub rules: Rules,
    pub seat: Option<Seat>,
    pub hand: Option<Hand>,
}

/// The answer for one score and seat.
pub(super) struct Finding {
    /// The asker's first.
    pub score: Option<Score>,
    pub seat: Seat,
    pub win: Bounds,
    /// How the side that is alone at the brink decides.
    pub decisions: Option<RuleOfThumb>,
    /// The values of what the asker can do with the given hand.
    pub options: Vec<(Action, f64)>,
    /// The same for its first card, if it leads.
    pub leads: Vec<(Card, f64)>,
}

impl Problem {
    pub(super) fn is_whole_table(&self) -> bool {
        self.rules.is_match && self.rules.score.is_none()
    }

    pub(super) fn findings(&self, threads: &Threads) -> Result<Vec<Finding>, Complaint> {
        self.check()?;
        let Rules { variant, house, vira, .. } = self.rules;
        let all_kinds = kinds(variant, house.deck, None);
        let own_kinds = vira.map(|_| kinds(variant, house.deck, vira));
        let mut solver = Solver::new(&self.rules, &all_kinds, threads);
        let mut findings = Vec::new();
        for score in self.scores() {
            let Some([own, other]) = score else {
                let solved = solver.alone(None, own_kinds.as_ref().unwrap_or(&all_kinds))?;
                findings.extend(
                    self.seats().into_iter().map(|seat| self.finding(&solver, &solved, None, seat)),
                );
                continue;
            };
            let mut hands = Vec::new();
            if solver.is_blind([own, other]) {
                let value = blind_hand(&self.rules)?;
                findings
                    .extend(self.seats().into_iter().map(|seat| Finding::of(score, seat, value)));
                continue;
            } else if let Some(kinds) = &own_kinds {
                hands.push(solver.alone(Some([own, other]), kinds)?);
                hands.push(solver.alone(Some([other, own]), kinds)?);
            } else {
                hands = solver.both_seats([own, other])?;
            }
            let mut askers = vec![([own, other], 0)];
            if self.is_whole_table() && own != other {
                askers.push(([other, own], 1));
            }
            for (score, when_leading) in askers {
                for seat in self.seats() {
                    let solved = &hands[(when_leading + seat.index()) % hands.len()];
                    findings.push(self.finding(&solver, solved, Some(score), seat));
                }
            }
        }
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.score));
        Ok(findings)
    }

    fn check(&self) -> Result<(), Refusal> {
        let Rules { players, variant, vira, score, is_match, house, .. } = self.rules;
        ensure!(players == 2, Refusal::SolveNeedsTwo { players });
        Rules { vira: None, ..self.rules.clone() }.check()?;
        let hands = Vec::from_iter(self.hand);
        Rules { vira, hands, variant, ..Rules::new(2).deck(house.deck) }.check()?;
        let kind = score.map(|score| HandKind::at(score, variant));
        if let Some(score) = score.filter(|_| kind == Some(HandKind::Ordinary)) {
            return Err(Refusal::SolveWithRaises { score, brink: variant.brink() });
        }
        if let Some(seat) = self.seat.filter(|seat| seat.index() >= players) {
            return Err(Refusal::NoSuchSeat { seat: seat.number(), players });
        }
        let Some(hand) = self.hand else { return Ok(()) };
        ensure!(hand.len() == HAND_SIZE, Refusal::SolveNeedsWholeHand { cards: hand.len() });
        ensure!(
            vira.is_some() || variant == Variant::Mineiro,
            Refusal::Needs { option: "hand", other: "vira" }
        );
        let is_blind = is_match && kind == Some(HandKind::Iron) && house.iron == Iron::Blind;
        ensure!(!is_blind, Refusal::BlindHand);
        Ok(())
    }

    /// Later scores rest on the earlier ones.
    fn scores(&self) -> Vec<Option<Score>> {
        if !self.is_whole_table() {
            return vec![self.rules.score];
        }
        let brink = self.rules.variant.brink();
        let step = self.rules.variant.stakes()[0];
        (0..=brink).rev().step_by(step as usize).map(|other| Some([brink, other])).collect()
    }

    fn seats(&self) -> Vec<Seat> {
        match self.seat {
            None if self.is_whole_table() => Seat::all(2).collect(),
            seat => vec![seat.unwrap_or(Seat::FIRST)],
        }
    }

    fn finding(
        &self,
        solver: &Solver,
        solved: &Solved,
        score: Option<Score>,
        seat: Seat,
    ) -> Finding {
        let mut finding = Finding::of(score, seat, solved.value);
        finding.decisions =
            solved.decider.map(|decider| RuleOfThumb::of(solved, decider, self.rules.house.deck));
        let Some(cards) = self.hand else { return finding };
        let strategies = &solved.by_vira[0];
        let vira = &solved.kinds[0].viras[0];
        let seat = seat.index();
        let strengths = vira.strengths(&cards);
        let hand = strategies
            .matchups
            .hands
            .iter()
            .position(|&known| known == strengths)
            .expect("every hand that the deck can give is listed");
        let gains = strategies.values(seat, &Payoffs::new(seat, &solver.endings, solved.prizes));
        // With a gain of 1 from every outcome, the same sums count the deals that are played.
        let sign = if seat == LEADER { 1.0 } else { -1.0 };
        let counting = Prizes { played: [sign; 3], conceded: 0.0 };
        let deals = strategies.best_play(
            seat,
            hand,
            &strategies.values(seat, &Payoffs::new(seat, &solver.endings, counting)),
        );
        let conceded =
            if seat == LEADER { solved.prizes.conceded } else { 1.0 - solved.prizes.conceded };
        let value = |gain: f64| (conceded + gain / deals).clamp(0.0, 1.0);

        if seat == LEADER {
            let slot = |card| {
                usize::from(Play::new(strategies.matchups, hand, 0, vira.strength(card)).slot)
            };
            finding.leads = cards.iter().map(|&card| (card, value(gains[slot(card)]))).collect();
            finding.leads.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let play = (Action::PlayOn, value(strategies.best_play(seat, hand, &gains)));
        finding.options = match seat {
            _ if solved.decider == Some(seat) => vec![play, (Action::Concede, conceded)],
            FOLLOWER => vec![play],
            _ => finding.leads.iter().map(|&(card, value)| (Action::Play(card), value)).collect(),
        };
        finding.options.sort_by(|a, b| b.1.total_cmp(&a.1));
        finding
    }
}

impl Finding {
    fn of(score: Option<Score>, seat: Seat, of_leader: Bounds) -> Finding {
        let win = if seat == Seat::FIRST { of_leader } else { of_leader.reversed() };
        Finding { score, seat, win, decisions: None, options: Vec::new(), leads: Vec::new() }
    }
}
