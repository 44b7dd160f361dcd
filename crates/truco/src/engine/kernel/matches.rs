//! The SIMD kernel for matches, one in each lane. The single-hand kernel plays each hand, and the
//! same seat plays first in every lane. Simple strategies bet alike whatever their cards, so where
//! only they play, the scalar engine works out the betting once for each kind of hand.

use fearless_simd::Simd;
use simstats_core::{
    Batch, Batches, Bytes, CodedRows, ColumnWriter, Dice, Kernel, Key, Mask, MatchLanes, Seat,
    outlined,
};

use crate::engine::kernel::{LaneBetting, LaneFacts, TrucoKernel};
use crate::engine::{Truco, facts, log};
use crate::rules::{Iron, Position, Rules, TARGET, slots};

pub(crate) struct MatchKernel<'a> {
    rules: &'a Rules,
    hands: &'a TrucoKernel,
    /// The points and the winner of a hand, for each seat that may play first in it.
    payouts: Vec<Payout<'a>>,
    /// Whether to record the course of each match, and not only how it finished.
    pub is_followed: bool,
    /// The facts that end each row of the log, or `None` if no log is written.
    logged: Option<&'a [facts::Key]>,
}

/// Lookup tables for the betting of a hand, and for who wins it. The betting depends on the kind of
/// hand, which is a bitmask of the sides that are one win from the match.
struct Payout<'a> {
    /// The final stake, by the kind of hand.
    stakes: [u8; 16],
    raises: [u8; 16],
    /// For each bet, the number of cards before it, and its code in the log by the kind of hand.
    bets: Vec<(usize, [u8; 16])>,
    facts: LaneFacts<'a>,
}

impl Payout<'_> {
    /// Builds the tables by playing one hand of each kind on the scalar engine. Any deal will do:
    /// simple strategies bet alike whatever their cards, never give up, and end their betting in
    /// the first trick. With `sharp` at the table, the betting's tables go unused.
    fn new(table: &Truco, leader: Seat) -> Payout<'_> {
        let (rules, brink) = (&table.rules, table.rules.variant.brink());
        let (mut stakes, mut raises, mut bets) = ([0; 16], [0; 16], Vec::new());
        for (kind, score) in
            [[0, 0], [brink, 0], [0, brink], [brink, brink]].into_iter().enumerate()
        {
            let dice = &mut Dice::new(Key::of_games(0), 1);
            let mut hand = Position::start(rules, &table.dealer.deal(dice), leader, Some(score));
            table.play_for_stakes(&mut hand, dice).expect("simple strategies play legal cards");
            (stakes[kind], raises[kind]) = (hand.betting().stake as u8, hand.raises() as u8);
            for bet in hand.as_logged().bets() {
                let code = |at| if at == kind { log::code_of(bet) } else { log::NOTHING };
                bets.push((bet.after_cards, std::array::from_fn(code)));
            }
        }
        Payout { stakes, raises, bets, facts: LaneFacts::new(rules, leader) }
    }
}

impl<'a> MatchKernel<'a> {
    /// The kernel for the matches of `table`, or `None` if it does not play these players, or does
    /// not write their log.
    pub fn new(table: &'a Truco, logged: Option<&'a [facts::Key]>) -> Option<Self> {
        let hands = table.kernel.as_ref().filter(|it| it.sharp.is_none() || logged.is_none())?;
        let payouts = Seat::all(hands.players).map(|leader| Payout::new(table, leader)).collect();
        Some(MatchKernel { rules: &table.rules, hands, payouts, is_followed: true, logged })
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
        rows: &mut CodedRows,
        columns: &mut ColumnWriter,
    ) {
        let mut race = MatchLanes::new(batch, self.rules.first_score(), TARGET);
        race.is_followed = self.is_followed;
        let brink = self.rules.variant.brink() as u8;
        let may_be_blind = Mask::splat(batch.simd, self.rules.house.iron == Iron::Blind);
        let mut leader = Seat::FIRST;
        while let Some(key) = race.next_hand() {
            let at_brink = [race.score[0].low.equals(brink), race.score[1].low.equals(brink)];
            let kind = at_brink[1].select(2, 0).plus_one_where(at_brink[0]);
            let is_blind = at_brink[0] & at_brink[1] & may_be_blind;
            let payout = &self.payouts[leader.index()];
            let (mut stake, mut raises) =
                (kind.look_up(&payout.stakes), kind.look_up(&payout.raises));
            let mut given_up = Bytes::splat(batch.simd, 0);
            let outcome;
            if self.hands.sharp.is_some() {
                let score = [race.score[0].low, race.score[1].low];
                let betting = LaneBetting::new(self.rules.variant, score, leader, PLAYERS);
                let for_stakes = Some((betting, race.running & !is_blind));
                let record = self
                    .hands
                    .record::<S, PLAYERS, SLOTS>(batch, key, leader, is_blind, for_stakes);
                let betting = record.betting.unwrap_or(betting);
                (stake, raises, given_up) = (betting.stake, betting.raises, betting.given_up);
                outcome = record.outcome;
            } else if let Some(logged) = self.logged {
                let record =
                    self.hands.record::<S, PLAYERS, SLOTS>(batch, key, leader, is_blind, None);
                let mut bets = Vec::new();
                for (after_cards, codes) in &payout.bets {
                    bets.push((*after_cards, kind.look_up(codes)));
                }
                payout.facts.code(race.running, &record, (&bets, logged), rows);
                outcome = record.outcome;
            } else {
                let dice = &mut batch.dice(key);
                let (_, hands) = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
                let [first, second, third] = self.hands.play_tricks(&hands, leader, is_blind, dice);
                outcome = first | second << 2 | third << 4;
            }
            // Seats 1 and 2 stand for their sides.
            let winner =
                given_up.equals(0).select(payout.facts.winners.of(outcome) & 3, given_up ^ 3);
            let won = [winner.equals(1), winner.equals(2)];
            race.end_hand(won, stake, raises);
            if self.logged.is_some() {
                outlined!(batch.simd, race.code_score(stake.only(winner.exceeds(0)), rows));
            }
            leader = leader.next(PLAYERS);
        }
        columns.log::<S>(rows);
        columns.end_batch(&race.pack());
    }
}

impl Kernel for MatchKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter) {
        let rows = &mut CodedRows::default();
        for batch in batches {
            match self.rules.players {
                2 => self.play_table::<S, 2, { slots(2) }>(batch, rows, columns),
                _ => self.play_table::<S, 4, { slots(4) }>(batch, rows, columns),
            }
        }
    }
}
