//! Best replies found the plain way: on `Position`, over every deal and every legal action, with none
//! of the solver's reductions.

use super::holdings::{Holding, Holdings, ways};
use crate::Seat;
use crate::truco::analysis::solve::bounds::Prizes;
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::mix::Mix;
use crate::truco::rules::{Action, Card, Deal, HAND_SIZE, Hand, Hands, Position, Rules, View};

/// Less likely lines are dropped, which moves no value by a millionth.
const NEGLIGIBLE: f64 = 1e-11;

pub(super) struct Referee<'a> {
    /// With the score.
    pub rules: &'a Rules,
    pub vira: &'a Vira,
    pub prizes: &'a Prizes,
    pub policy: &'a dyn Fn(&View) -> Mix,
}

/// The positions that the replying seat cannot tell apart, each with its chance.
type Lines = Vec<(Position, f64)>;

impl Referee<'_> {
    /// The leader's value when `seat` makes its best reply to the policy.
    pub fn best_reply(&self, seat: Seat) -> f64 {
        let holdings = Holdings::new(self.vira.cards.len());
        let hands = holdings.of(HAND_SIZE);
        let mut value = 0.0;
        let mut all = 0.0;
        for own in hands {
            let lines =
                Lines::from_iter(hands.iter().filter_map(|other| self.deal(seat, own, other)));
            all += lines.iter().map(|line| line.1).sum::<f64>();
            value += self.search(seat, lines);
        }
        value / all
    }

    /// One deal with these strengths, and how many there are.
    fn deal(&self, seat: Seat, own: &Holding, other: &Holding) -> Option<(Position, f64)> {
        let mut left = self.vira.clone();
        let mut hands = Hands::default();
        let mut deals = 1.0;
        for (seat, holding) in [(seat, own), (seat.next(2), other)] {
            deals *= ways(&left.counts(), holding);
            let cards: Option<Vec<Card>> =
                holding.iter().map(|&card| left.cards[card].pop()).collect();
            hands[seat.index()] = Hand::full(cards?.try_into().unwrap());
        }
        let deal = Deal { vira: self.vira.card, hands };
        Some((Position::start(self.rules, &deal, Seat::FIRST, self.rules.score), deals))
    }

    fn search(&self, seat: Seat, lines: Lines) -> f64 {
        let Some((first, _)) = lines.first() else { return 0.0 };
        if let Some(verdict) = first.verdict() {
            let prize = verdict
                .decision
                .side
                .map_or(self.prizes.drawn, |side| self.prizes.won(side, verdict.points()));
            return lines.iter().map(|(_, chance)| chance * prize).sum();
        }
        if first.to_play() == Some(seat) {
            let values = first.actions().into_iter().map(|action| {
                self.search(
                    seat,
                    lines
                        .iter()
                        .map(|(position, chance)| (after(position, action), *chance))
                        .collect(),
                )
            });
            return values.reduce(if seat == Seat::FIRST { f64::max } else { f64::min }).unwrap();
        }
        let mut by_sight: Vec<(Action, Lines)> = Vec::new();
        for (position, reach) in &lines {
            let mix = (self.policy)(&position.view(seat.next(2)).unwrap());
            assert!((mix.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            for (action, chance) in
                mix.into_iter().filter(|(_, chance)| reach * chance > NEGLIGIBLE)
            {
                let line = (after(position, action), reach * chance);
                let sight = self.sight(action);
                match by_sight.iter_mut().find(|(seen, _)| *seen == sight) {
                    Some((_, alike)) => alike.push(line),
                    None => by_sight.push((sight, vec![line])),
                }
            }
        }
        by_sight.into_iter().map(|(_, lines)| self.search(seat, lines)).sum()
    }

    /// What an action tells the other seat. The suit of a plain card tells nothing.
    fn sight(&self, action: Action) -> Action {
        match action {
            Action::Play(card) => Action::Play(self.vira.cards[self.vira.strength(card)][0]),
            Action::Cover(_) => Action::CoverUnseen,
            call => call,
        }
    }
}

fn after(position: &Position, action: Action) -> Position {
    let mut next = position.clone();
    next.play(action).unwrap();
    next
}
