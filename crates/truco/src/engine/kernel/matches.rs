//! The SIMD kernel for matches, one in each lane. The single-hand kernel plays each hand, and the
//! same seat plays first in every lane. Simple strategies bet alike whatever their cards, so the
//! scalar engine works out the betting once for each kind of hand.

use fearless_simd::Simd;
use simstats_core::{
    Batch, Batches, ByteColumns, Bytes, ColumnWriter, Dice, Games, Kernel, Key, MatchLanes,
    RESULT_BYTES, SUMMARY_BYTES, Seat,
};

use crate::engine::Truco;
use crate::engine::kernel::{LaneResults, TrucoKernel, play_as_dealt};
use crate::rules::{FIRST_SIDE, Iron, Position, Rules, SECOND_SIDE, TARGET, Tricks, slots};

/// Plays the matches of `block`, and returns the first `used` bytes of their summaries, a column
/// for each byte. `None` if the SIMD kernel does not support these players.
pub(crate) fn match_columns(table: &Truco, block: &Games, used: usize) -> Option<ByteColumns> {
    let (rules, hands) = (&table.rules, table.kernel.as_ref()?);
    let payouts = Seat::all(rules.players).map(|leader| Payout::new(table, leader)).collect();
    MatchKernel { rules, hands, payouts, is_followed: used > RESULT_BYTES }.columns(block, used)
}

/// The kernel of matches between simple strategies.
struct MatchKernel<'a> {
    rules: &'a Rules,
    hands: &'a TrucoKernel,
    /// The points and the winner of a hand, for each seat that may play first in it.
    payouts: Vec<Payout>,
    /// Whether to record the course of each match, and not only how it finished.
    is_followed: bool,
}

/// Lookup tables for how many points a hand is worth, how many raises it has, and who wins it.
struct Payout {
    /// The final stake, by the number of sides (0 to 2) that are one win from the match.
    stakes: [u8; 16],
    /// The number of raises, by the number of sides (0 to 2) that are one win from the match.
    raises: [u8; 16],
    /// The winning side's bit, or 0 for a draw, by the result of the third trick and then by those
    /// of the first two.
    winners: [[u8; 16]; 3],
}

impl Payout {
    /// Builds the tables by playing one hand of each kind on the scalar engine. Any deal will do:
    /// simple strategies bet alike whatever their cards, never give up, and end their betting in
    /// the first trick.
    fn new(table: &Truco, leader: Seat) -> Payout {
        let (rules, brink) = (&table.rules, table.rules.variant.brink());
        let (mut stakes, mut raises) = ([0; 16], [0; 16]);
        for (sides, score) in [[0, 0], [brink, 0], [brink, brink]].into_iter().enumerate() {
            let dice = &mut Dice::new(Key::of_games(0), 1);
            let mut hand = Position::start(rules, &table.dealer.deal(dice), leader, Some(score));
            table.play_for_stakes(&mut hand, dice).expect("simple strategies play legal cards");
            (stakes[sides], raises[sides]) = (hand.betting().stake as u8, hand.raises() as u8);
        }
        let winner = |two: usize, third: u8| {
            let decision = Tricks(two as u8 | third << 4).decision(rules.house.all_tied, leader);
            decision.and_then(|decision| decision.side).map_or(0, |side| FIRST_SIDE << side)
        };
        let winners = [1, 2, 3].map(|third| std::array::from_fn(|two| winner(two, third)));
        Payout { stakes, raises, winners }
    }

    #[inline(always)]
    fn winner<S: Simd>(&self, [first, second, third]: LaneResults<S>) -> Bytes<S> {
        let (two, [to_first, to_second, tied]) = (first | second << 2, &self.winners);
        let unless_first =
            third.equals(SECOND_SIDE).select(two.look_up(to_second), two.look_up(tied));
        third.equals(FIRST_SIDE).select(two.look_up(to_first), unless_first)
    }
}

impl MatchKernel<'_> {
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
            let (_, hands) = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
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
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter) {
        for batch in batches {
            columns.end_batch(&match self.rules.players {
                2 => self.play_table::<S, 2, { slots(2) }>(batch),
                _ => self.play_table::<S, 4, { slots(4) }>(batch),
            });
        }
    }
}
