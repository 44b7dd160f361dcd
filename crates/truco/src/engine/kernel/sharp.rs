//! The `sharp` strategy for a batch, and the betting that comes with it. What a seat knows is worked
//! out for all hands at once, one in each lane. The network then runs hand by hand, with its hidden
//! units in the lanes.

use fearless_simd::Simd;
use simstats_core::{
    Batch, Bits, Byte, Bytes, Dice, FACES, Key, LaneDice, Mask, Network, Seat, Sums, VectorSums,
    WIDEST_BATCH, outlined, pick, table, unrolled,
};

use crate::engine::kernel::{LaneHand, TurnFacts};
use crate::players::*;
use crate::rules::{HAND_SIZE, House, Rules, TARGET, Variant, WEAKEST_SIGNALLED, sorted};

/// The rules and the seats, as `sharp` and the betting need them.
#[derive(Clone, Debug)]
pub(super) struct SharpSeats {
    house: House,
    variant: Variant,
    /// Lookup tables that flag the seats of `sharp`, and those of `reckless`.
    is_sharp: [u8; 16],
    is_reckless: [u8; 16],
    /// For each stake, the one that a raise offers.
    raised: [u8; 16],
}

impl SharpSeats {
    pub fn new(&Rules { house, variant, .. }: &Rules, players: &[Player]) -> SharpSeats {
        let strategy = |seat: usize| players.get(seat).and_then(Player::simple);
        SharpSeats {
            house,
            variant,
            is_sharp: table!(seat => players.get(seat).is_some_and(Player::is_sharp)),
            is_reckless: table!(seat => strategy(seat) == Some(Simple::Reckless)),
            raised: table!(stake => variant.raised(stake as u32).unwrap_or(TARGET)),
        }
    }
}

/// The [`Betting`](crate::rules::Betting) of a hand of a match in each lane.
#[derive(Clone, Copy)]
pub(super) struct LaneBetting<S: Simd> {
    score: [Bytes<S>; 2],
    pub stake: Bytes<S>,
    offered: Bytes<S>,
    pub raises: Bytes<S>,
    /// The side that gave the hand up, as 1 or 2, or else 0.
    pub given_up: Bytes<S>,
    /// The sides that may not raise, a bit for each.
    barred: Bytes<S>,
    /// The seat that decides a *mão de onze* or *de dez*, or a number that is no seat's.
    decider: Bytes<S>,
    /// The number of betting decisions so far. Each has its own random stream.
    questions: Bytes<S>,
}

impl<S: Simd> LaneBetting<S> {
    #[inline(always)]
    pub fn new(variant: Variant, score: [Bytes<S>; 2], leader: Seat, players: usize) -> Self {
        let [stake, second_stake, ..] = variant.stakes();
        let at_brink = unrolled!(side => score[side].equals(variant.brink() as u8); 0, 1);
        let (zero, next) = (score[0].all(0), leader.next(players).index() as u8);
        let first_to_ask = at_brink[leader.side()].select(leader.index() as u8, next);
        let is_decided = (at_brink[0] | at_brink[1]) & !(at_brink[0] & at_brink[1]);
        LaneBetting {
            score,
            stake: zero + stake as u8,
            offered: is_decided.select(second_stake as u8, stake as u8),
            raises: zero,
            given_up: zero,
            barred: (at_brink[0] | at_brink[1]).select(3, 0),
            decider: is_decided.select(first_to_ask, u8::MAX),
            questions: zero,
        }
    }

    #[inline(always)]
    fn may_raise(&self, seat: Bytes<S>) -> Mask<S> {
        (self.barred & ((seat & 1) + 1)).equals(0) & !self.offered.equals(TARGET as u8)
    }
}

/// The state that the `sharp` strategy keeps during one batch of hands.
pub(super) struct LaneSharp<'a, S: Simd, const PLAYERS: usize> {
    table: &'a SharpSeats,
    network: &'static Network,
    batch: Batch<S>,
    key: Key,
    /// A copy of the batch's random stream, since the `random` strategy may need the same positions
    /// of it in other lanes.
    dice: LaneDice<S>,
    memory: Memory<Bytes<S>>,
    /// The lanes whose hand is still played, and has choices. The network skips the others.
    pub is_open: Mask<S>,
    pub betting: Option<LaneBetting<S>>,
}

/// The turn under way: every hand, from that of the seat that leads the trick, and the index in it of
/// the seat on turn.
type Turn<'a, S, const PLAYERS: usize> = (&'a [LaneHand<S>; PLAYERS], usize, &'a TurnFacts<S>);

impl<'a, S: Simd, const PLAYERS: usize> LaneSharp<'a, S, PLAYERS> {
    /// Starts a batch of hands. `dice` must be at the random word for the first card to be played.
    #[inline(always)]
    pub fn new(
        table: &'a SharpSeats,
        (batch, key, dice): (Batch<S>, Key, LaneDice<S>),
        vira: Bytes<S>,
        leader: Seat,
    ) -> Self {
        let vira = if table.variant == Variant::Paulista { Some(vira) } else { None };
        let memory = Memory::new(PLAYERS, table.house, vira, dice.splat(leader.index() as u8));
        let (network, is_open) = (network_for(PLAYERS, table.house), Mask::splat(batch.simd, true));
        LaneSharp { table, network, batch, key, dice, memory, is_open, betting: None }
    }

    /// Plays a turn: the betting before it, and then the choice of a card where it is `sharp`'s
    /// turn. Gives the card's index, which stays `index` in the other lanes, and where it goes face
    /// down.
    #[inline(always)]
    pub fn take_turn(&mut self, turn: Turn<S, PLAYERS>, index: Bytes<S>) -> (Bytes<S>, Mask<S>) {
        let (hands, at, facts) = turn;
        let (zero, faces) = (index.all(0), self.dice.below(FACES));
        let is_sharp = facts.seat.look_up(&self.table.is_sharp).equals(1);
        let mut chosen = zero;
        if let Some(betting) = self.betting
            && self.memory.cards() == 0
        {
            for waits in 0..2 {
                let is_asked = betting.decider.equals(self.seat(facts, waits));
                self.ask(turn, waits, is_asked & self.is_open);
            }
        }
        // The seat on turn raises or picks its card. After a raise that is accepted, it picks again.
        let mut waiting = self.is_open;
        while waiting.any() {
            let mut may_raise = Mask::splat(index.simd(), false);
            if let Some(betting) = &self.betting {
                may_raise = waiting & betting.may_raise(facts.seat) & !self.memory.has_just_bet();
            }
            let mut choice = self.decide(turn, (0, false), waiting & is_sharp, faces);
            let is_reckless = facts.seat.look_up(&self.table.is_reckless).equals(1);
            choice = (may_raise & is_reckless).select(Choice::Raise as u8, choice);
            chosen = waiting.select(choice, chosen);
            waiting = waiting & choice.equals(Choice::Raise as u8);
            self.count_question(may_raise);
            let (mut has_raised, mut waits) = (waiting, 0);
            while has_raised.any() {
                self.raise(self.seat(facts, waits), has_raised);
                waits = 1 - waits;
                has_raised = self.ask(turn, waits, has_raised);
            }
            waiting = waiting & self.is_open;
        }
        let (hand, card) = (hands[at], card_of(holding(turn, 0), chosen));
        let own = hand[0].equals(card).select(0, hand[1].equals(card).select(1, 2));
        (is_sharp.select(own, index), is_sharp & chosen.equals(Choice::Cover as u8))
    }

    /// Records the `card` of the seat on turn.
    #[inline(always)]
    pub fn note_card(&mut self, facts: &TurnFacts<S>, card: Bytes<S>) {
        self.memory.note_card(facts.seat, card);
    }

    /// The seat that sits `waits` places after the one on turn.
    #[inline(always)]
    fn seat(&self, facts: &TurnFacts<S>, waits: usize) -> Bytes<S> {
        (facts.seat + waits as u8) & (PLAYERS - 1) as u8
    }

    #[inline(always)]
    fn count_question(&mut self, is_asked: Mask<S>) {
        if let Some(betting) = &mut self.betting {
            betting.questions = betting.questions.plus_one_where(is_asked);
        }
    }

    #[inline(always)]
    fn raise(&mut self, seat: Bytes<S>, lanes: Mask<S>) {
        let Some(betting) = &mut self.betting else { return };
        betting.offered = lanes.select(betting.stake.look_up(&self.table.raised), betting.offered);
        betting.barred = lanes.select((seat & 1) + 1, betting.barred);
        betting.raises = betting.raises.plus_one_where(lanes);
        self.memory.note_raise(seat, lanes);
    }

    /// Asks the seat `waits` places after the one on turn for its answer to the stake on offer, in
    /// these `lanes`. Gives those in which it raises back.
    #[inline(always)]
    fn ask(&mut self, turn: Turn<S, PLAYERS>, waits: usize, lanes: Mask<S>) -> Mask<S> {
        let Some(mut betting) = self.betting.filter(|_| lanes.any()) else { return lanes };
        let seat = self.seat(turn.2, waits);
        let is_sharp = seat.look_up(&self.table.is_sharp).equals(1);
        let is_reckless = seat.look_up(&self.table.is_reckless).equals(1);
        let choice = self.decide(turn, (waits, true), lanes & is_sharp, seat);
        let refuses = choice.equals(Choice::Refuse as u8);
        let raises = choice.equals(Choice::RaiseBack as u8) | is_reckless & betting.may_raise(seat);
        betting.given_up = refuses.select((seat & 1) + 1, betting.given_up);
        betting.stake = (lanes & !refuses).select(betting.offered, betting.stake);
        (self.betting, self.is_open) = (Some(betting), self.is_open & !refuses);
        self.count_question(lanes);
        lanes & raises
    }

    /// The number of the [`Choice`] that `sharp` makes in these `lanes`, and 0 in the others. The seat
    /// `waits` places after the one on turn either `is_asked` for an answer, or is on turn. A bet has
    /// its own random stream, and the die's `faces` pick a card.
    #[inline(always)]
    fn decide(
        &self,
        turn: Turn<S, PLAYERS>,
        (waits, is_asked): (usize, bool),
        lanes: Mask<S>,
        faces: Bytes<S>,
    ) -> Bytes<S> {
        outlined!(faces.simd(), {
            let (zero, seat) = (faces.all(0), self.seat(turn.2, waits));
            let (mut stakes, mut sees_partner, mut questions) = (None, zero.equals(1), zero);
            if let Some(betting) = &self.betting {
                let LaneBetting { score: [first, second], stake, offered, .. } = *betting;
                let is_first = (seat & 1).equals(0);
                let score = [is_first.select(first, second), is_first.select(second, first)];
                stakes = Some(Stakes { score, stake, offered, may_raise: betting.may_raise(seat) });
                sees_partner =
                    betting.decider.equals(seat) & Mask::splat(zero.simd(), PLAYERS == 4);
                questions = betting.questions;
            }
            let mut partner = holding(turn, waits + 2);
            for card in &mut partner {
                let signalled = card.only(card.exceeds(WEAKEST_SIGNALLED - 1));
                *card = sees_partner.select(*card, signalled.kept_if(self.table.house.signals));
            }
            let (memory, hand) = (&self.memory, holding(turn, waits));
            let sight =
                Sight { memory, seat, waits, is_asked, hand, partner, sees_partner, stakes };
            let mut question = Question::blank(zero);
            let has_several = question.ask(&sight);

            // A lane with one choice needs no network. Its number is that of the bits below it.
            let mut picked = (question.choices - 1).count_ones().only(lanes);
            let lanes = lanes & has_several;
            let mut wanted = 0;
            for choice in Choice::ALL {
                wanted |=
                    choice.bit().kept((lanes & !(question.choices & choice.bit()).equals(0)).any());
            }
            // Each step is a loop of its own, so that the CPU can overlap the lanes' long chains.
            let mut asked = [0; WIDEST_BATCH];
            let count =
                asked.iter_mut().zip(lanes.lanes()).map(|(slot, lane)| *slot = lane).count();
            let (asked, scores) = (&asked[..count], &mut [[i32::MIN; WIDEST_BATCH]; CHOICES]);
            match (question.is_wide(), self.network.blocks()) {
                (false, _) => self.score::<1>(&question, (asked, wanted), scores),
                (_, 2) => self.score::<2>(&question, (asked, wanted), scores),
                _ => self.score::<3>(&question, (asked, wanted), scores),
            }
            let (mut rolls, mut choices) = ([0; WIDEST_BATCH], [0; WIDEST_BATCH]);
            // The compiler vectorises these loops, and whole vectors leave it no slow remainder.
            let padded = count.next_multiple_of(8).min(WIDEST_BATCH);
            const RAISE: u32 = Choice::Raise as u32;
            if !is_asked {
                rolls.iter_mut().zip(asked).for_each(|(roll, &lane)| *roll = faces.lane(lane));
                for at in 0..padded {
                    choices[at] =
                        pick(&unrolled!(it => scores[it][at]; 0, 1, 2, 3), rolls[at]) as u32;
                }
            }
            if wanted > Choice::CARDS {
                let mut games = [0; WIDEST_BATCH];
                for (at, &lane) in asked.iter().enumerate() {
                    games[at] = self.batch.games.number(Bytes::<S>::game_in(lane));
                    rolls[at] = questions.lane(lane);
                }
                for (roll, &game) in rolls.iter_mut().zip(&games).take(padded) {
                    *roll = Dice::of_bet(self.key, game, (*roll).into(), FACES);
                }
                for at in 0..padded {
                    choices[at] = if is_asked {
                        RAISE
                            + 1
                            + pick(&unrolled!(it => scores[it][at]; 5, 6, 7), rolls[at]) as u32
                    } else {
                        let bet =
                            pick(&unrolled!(it => scores[it][at]; 0, 1, 2, 3, 4), rolls[at]) as u32;
                        std::hint::select_unpredictable(bet == RAISE, RAISE, choices[at])
                    };
                }
            }
            asked
                .iter()
                .zip(choices)
                .for_each(|(&lane, choice)| picked.set_lane(lane, choice as u8));
            picked
        })
    }

    /// Writes the network's score of each `wanted` choice for the `asked` lanes, in their order. A
    /// choice that a lane lacks gets `i32::MIN`.
    #[inline(always)]
    fn score<const BLOCKS: usize>(
        &self,
        question: &Question<Bytes<S>>,
        (asked, wanted): (&[usize], u8),
        scores: &mut [[i32; WIDEST_BATCH]; CHOICES],
    ) {
        let empty = VectorSums::<S, BLOCKS>::new(self.batch.simd, self.network);
        for (at, &lane) in asked.iter().enumerate() {
            let (sums, own) = (question.summed(lane, empty), question.choices.lane(lane));
            for choice in Bits(wanted.into()) {
                let score = sums.score(question.output(lane, choice));
                scores[choice % CHOICES][at % WIDEST_BATCH] =
                    std::hint::select_unpredictable(own >> choice & 1 == 1, score, i32::MIN);
            }
        }
    }
}

/// The cards of the seat that sits `waits` places after the one on turn.
#[inline(always)]
fn holding<S: Simd, const PLAYERS: usize>(
    (hands, at, facts): Turn<S, PLAYERS>,
    waits: usize,
) -> Holding<Bytes<S>> {
    let place = (at + waits) % PLAYERS;
    let held = facts.held - usize::from(place < at);
    sorted::<Bytes<S>>(
        unrolled!(card => hands[place][card].kept_if(card < held.min(HAND_SIZE)); 0, 1, 2),
    )
}
