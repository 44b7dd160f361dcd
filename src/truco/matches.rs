//! Matches to twelve: who leads each hand, the brink, and what a hand pays.

use super::Truco;
use super::betting::{Bet, Betting, Call};
use super::deal::Deal;
use super::play::{Position, play_blind};
use super::rules::TARGET;
use super::table::{Table, Turn};
use super::view::Standing;
use crate::game::matches::Race;
use crate::game::seat::Seats;
use crate::{Dice, Error, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HandKind {
    Ordinary,
    /// *Mão de onze* or *de dez*, with the side that is at the brink.
    Brink(usize),
    /// *Mão de ferro*.
    Iron,
}

/// One hand of a match, with the match as it stands after it.
pub(super) struct MatchHand<'a> {
    pub kind: HandKind,
    pub leader: Seat,
    pub record: Record<'a>,
    pub points: u32,
    pub race: Race,
}

/// All that happened in a hand, with or without betting.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub deal: &'a Deal,
    pub table: &'a Table,
    pub betting: &'a Betting,
}

pub(super) enum Event {
    Bet(Bet),
    /// A card, and how many were played before it.
    Card(usize, Turn),
}

impl Record<'_> {
    #[inline]
    pub fn winning_side(&self) -> Option<usize> {
        match self.betting.surrender() {
            Some(bet) => Some(1 - bet.seat.side()),
            None => self.table.tricks().verdict()?.side,
        }
    }

    pub fn winners(&self) -> Seats {
        self.winning_side()
            .map_or(Seats::default(), |side| Seats::of_side(side, self.table.players))
    }

    pub fn ending_name(&self) -> &'static str {
        match (self.table.tricks().verdict(), self.betting.surrender()) {
            (Some(verdict), _) => verdict.ending.name(),
            (_, Some(Bet { call: Call::Concede, .. })) => "conceded",
            _ => "refused",
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        let turns = self.table.turns();
        (0..=turns.len()).flat_map(|played| {
            let bets = self.betting.bets.iter().filter(move |bet| bet.after_cards == played);
            let card = turns.get(played).map(|&turn| Event::Card(played, turn));
            bets.copied().map(Event::Bet).chain(card)
        })
    }
}

impl Truco {
    pub(super) fn play_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&MatchHand),
    ) -> Result<Race, Error> {
        let (players, variant) = (self.rules.players, self.rules.variant);
        let mut race = Race::new(seed, number, self.rules.score.unwrap_or_default(), TARGET);
        let mut leader = Seat::FIRST;
        while let Some(mut dice) = race.next_hand() {
            let kind = match race.score.map(|score| score == variant.brink()) {
                [false, false] => HandKind::Ordinary,
                [true, true] => HandKind::Iron,
                [_, second] => HandKind::Brink(second.into()),
            };
            let deal = self.dealer.deal(&mut dice);
            let standing = Standing { score: race.score, stake: variant.stakes()[0] };
            let mut position = Position::new(players, &deal, leader, standing);
            let betting = self.play_for_stakes(kind, &deal, &mut position, &mut dice)?;

            let record = Record { deal: &deal, table: &position.table, betting: &betting };
            let mut points = 0;
            if let Some(side) = record.winning_side() {
                points = position.standing.stake;
                race.score[side] += points;
            }
            race.events += betting.raises() as u64;
            watch(&MatchHand { kind, leader, record, points, race });
            leader = leader.next(players);
        }
        Ok(race)
    }

    #[inline]
    fn play_for_stakes(
        &self,
        kind: HandKind,
        deal: &Deal,
        position: &mut Position,
        dice: &mut Dice,
    ) -> Result<Betting, Error> {
        let mut betting = Betting::default();
        match kind {
            HandKind::Ordinary => {}
            HandKind::Brink(side) => betting.offer_concession(self, position, side, dice),
            HandKind::Iron => {
                position.table = play_blind(self.rules.players, deal, position.table.to_play)
            }
        }
        while !position.is_over() {
            if kind == HandKind::Ordinary {
                betting.offer_raise(self, position, dice);
            }
            if betting.surrender().is_some() {
                break;
            }
            self.take_turn(position, dice)?;
        }
        Ok(betting)
    }
}
