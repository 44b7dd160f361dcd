//! A batch of matches. Each hand is one batch of the single-hand kernel, with one leader.
//! Simple strategies bet alike whatever their cards, so the scalar engine works out the betting
//! once for each kind of hand.

use fearless_simd::Simd;
use simstats_core::{Batch, Bytes, ColumnWriter, Kernel, MatchLanes, SUMMARY_BYTES, Score, Seat};

use crate::engine::kernel::{TrucoKernel, play_as_dealt};
use crate::rules::{FIRST_SIDE, HAND_SIZE, Iron, Rules, SECOND_SIDE, TARGET, Tricks, slots};

/// The outcome of a hand's betting: its final stake, and its number of raises.
#[derive(Clone, Copy)]
pub(crate) struct Wager {
    pub stake: u8,
    pub raises: u8,
}

/// The kernel of matches between simple strategies.
pub(crate) struct MatchKernel<'a> {
    rules: &'a Rules,
    hands: &'a TrucoKernel,
    /// The payout of a hand, by the seat that leads it.
    payouts: Vec<Payout>,
    /// Whether to record the course of each match, and not only how it finished.
    pub is_followed: bool,
}

/// What a hand pays, as lookup tables.
struct Payout {
    /// The final stake, by the number of sides at the brink.
    stakes: [u8; 16],
    /// The number of raises, by the number of sides at the brink.
    raises: [u8; 16],
    /// The winning side's bit, or 0 for a draw, by the result of the third trick and then by those
    /// of the first two.
    winners: [[u8; 16]; 3],
}

impl Payout {
    fn new(rules: &Rules, leader: Seat, wager: impl Fn(Seat, Score) -> Wager) -> Payout {
        let brink = rules.variant.brink();
        let mut stakes = [0; 16];
        let mut raises = [0; 16];
        for (sides, score) in [[0, 0], [brink, 0], [brink, brink]].into_iter().enumerate() {
            Wager { stake: stakes[sides], raises: raises[sides] } = wager(leader, score);
        }
        let winner = |two: usize, third: u8| {
            let decision = Tricks(two as u8 | third << 4).decision(rules.house.all_tied, leader);
            decision.and_then(|decision| decision.side).map_or(0, |side| FIRST_SIDE << side)
        };
        let winners = [1, 2, 3].map(|third| std::array::from_fn(|two| winner(two, third)));
        Payout { stakes, raises, winners }
    }

    #[inline(always)]
    fn winner<S: Simd>(&self, [first, second, third]: [Bytes<S>; HAND_SIZE]) -> Bytes<S> {
        let (two, [to_first, to_second, tied]) = (first | second << 2, &self.winners);
        let unless_first =
            third.equals(SECOND_SIDE).select(two.look_up(to_second), two.look_up(tied));
        third.equals(FIRST_SIDE).select(two.look_up(to_first), unless_first)
    }
}

impl<'a> MatchKernel<'a> {
    /// Builds the payout tables from `wager`, which is given only a hand's leader and score. That
    /// is enough, since simple strategies never give up, and finish betting within the first trick.
    pub fn new(
        rules: &'a Rules,
        hands: &'a TrucoKernel,
        wager: impl Fn(Seat, Score) -> Wager,
    ) -> MatchKernel<'a> {
        let payout = |leader| Payout::new(rules, leader, &wager);
        let payouts = Seat::all(rules.players).map(payout).collect();
        MatchKernel { rules, hands, payouts, is_followed: false }
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
    ) -> [Bytes<S>; SUMMARY_BYTES] {
        let mut race = MatchLanes::new(batch, self.rules.first_score(), TARGET);
        race.is_followed = self.is_followed;
        let brink = self.rules.variant.brink() as u8;
        let mut leader = Seat::FIRST;
        while let Some(key) = race.next_hand() {
            let at_brink = [race.score[0].low.equals(brink), race.score[1].low.equals(brink)];
            let dice = &mut batch.dice(key);
            let payout = &self.payouts[leader.index()];
            let hands = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
            let mut winner = payout.winner(self.hands.play_tricks(&hands, leader, dice));
            let is_iron = at_brink[0] & at_brink[1];
            let is_blind = self.rules.house.iron == Iron::Blind;
            if is_blind && !self.hands.chooser.is_all_dealt() && is_iron.any() {
                winner = is_iron.select(payout.winner(play_as_dealt(&hands)), winner);
            }
            let sides = at_brink[0].select(1, 0).plus_one_where(at_brink[1]);
            let won = [winner.equals(FIRST_SIDE), winner.equals(SECOND_SIDE)];
            race.end_hand(won, sides.look_up(&payout.stakes), sides.look_up(&payout.raises));
            leader = leader.next(PLAYERS);
        }
        race.pack()
    }
}

impl Kernel for MatchKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>, columns: &mut ColumnWriter) {
        columns.put_all(&match self.rules.players {
            2 => self.play_table::<S, 2, { slots(2) }>(batch),
            _ => self.play_table::<S, 4, { slots(4) }>(batch),
        });
    }
}
