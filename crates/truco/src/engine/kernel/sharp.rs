//! The `sharp` strategy, for a batch of single hands. The network's inputs are computed for all
//! hands at once, one hand in each lane. The network then runs hand by hand, with its hidden units
//! in the lanes.

use std::array::from_fn;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use simstats_core::{
    Bytes, FACES, Inputs, LaneDice, MAX_PLAYERS, Network, Seat, Seats, Sums, VectorSums, pick,
    unrolled,
};

use crate::engine::kernel::{LaneHand, TurnFacts};
use crate::players::{
    CARD, CHOICES, Choice, DANGERS, HAS_BEATEN, HOUSE, KIND, LET_STAND, OUTPUT, SHOWN,
    TOP_OF_TRICK, TURN, danger, house_rules, network_for,
};
use crate::rules::{
    CARDS, Deck, FIRST_SIDE, HAND_SIZE, House, Ranking, Rules, TIED, Variant, WEAKEST_MANILHA,
};

/// The seats that the `sharp` strategy plays, and lookup tables for its network's inputs.
#[derive(Clone, Debug)]
pub(super) struct SharpSeats {
    house: House,
    has_vira: bool,
    is_seated: [u8; 16],
    /// For each strength, the number of cards that beat it. In Paulista this still counts the vira,
    /// and counts the four trumps at their plain rank too.
    stronger: [u8; 16],
    /// For each rank of the vira (the turned card), the strength that the trumps' rank would have
    /// if it were not trumps.
    promoted: [u8; 16],
    /// The upper limit of each bucket of `danger`, as a number of stronger unseen cards. The last
    /// bucket has no limit.
    danger_limits: [u8; DANGERS - 1],
}

impl SharpSeats {
    pub fn new(rules: &Rules, seats: Seats) -> SharpSeats {
        let deck = rules.house.deck;
        let has_vira = rules.variant == Variant::Paulista;
        let strengths: Vec<u8> = if has_vira {
            let plain = deck.cards().map(|card| card.rank() + 1);
            plain.chain(WEAKEST_MANILHA..WEAKEST_MANILHA + 4).collect()
        } else {
            deck.cards().map(|card| Ranking::under(None, deck).strength(card)).collect()
        };
        let stronger = |than| strengths.iter().filter(|&&other| usize::from(other) > than).count();
        let limit = |level| (0..CARDS).rfind(|&cards| danger(deck, cards.into()) <= level);
        SharpSeats {
            house: rules.house,
            has_vira,
            is_seated: from_fn(|seat| seats.contains(Seat::at(seat)).into()),
            stronger: from_fn(|strength| stronger(strength) as u8),
            promoted: from_fn(|rank| deck.rank_after(rank as u8) + 1),
            danger_limits: from_fn(|level| limit(level).expect("0 is the least danger")),
        }
    }
}

/// The state that the `sharp` strategy keeps during one batch of hands.
pub(super) struct LaneSharp<'a, S: Simd, const PLAYERS: usize> {
    table: &'a SharpSeats,
    network: &'static Network,
    /// A copy of the batch's random stream, since the `random` strategy may need the same positions
    /// of it in other lanes.
    dice: LaneDice<S>,
    /// The strength of the vira, or 0 in Mineiro.
    vira: Bytes<S>,
    /// The strength that the trumps' rank would have if it were not trumps, or 0 in Mineiro.
    promoted: Bytes<S>,
    played: ArrayVec<Bytes<S>, { 2 * MAX_PLAYERS }>,
    /// For each seat, starting with the one that plays first in this trick: its cards in the first
    /// two tricks, and the weakest opposing card that it failed to beat.
    pub history: [[Bytes<S>; HAND_SIZE]; PLAYERS],
}

const LET_STAND_AT: usize = 2;

impl<'a, S: Simd, const PLAYERS: usize> LaneSharp<'a, S, PLAYERS> {
    /// Starts a batch of hands. `dice` must be at the random word for the first card to be played.
    #[inline(always)]
    pub fn new(table: &'a SharpSeats, vira: Bytes<S>, dice: LaneDice<S>) -> Self {
        let zero = dice.splat(0);
        let rank = vira >> 2;
        let vira = if table.has_vira { rank + 1 } else { zero };
        let promoted = if table.has_vira { rank.look_up(&table.promoted) } else { zero };
        let network = network_for(PLAYERS);
        let history = [[zero; HAND_SIZE]; PLAYERS];
        LaneSharp { table, network, dice, vira, promoted, played: ArrayVec::new(), history }
    }

    /// Chooses the index of one of the held cards in the lanes where it is `sharp`'s turn. The
    /// other lanes keep `index`.
    #[inline(always)]
    pub fn choose(&mut self, hand: LaneHand<S>, facts: &TurnFacts<S>, index: Bytes<S>) -> Bytes<S> {
        let TurnFacts { seat, held, own_best: ours, other_best: theirs, first_trick, .. } = *facts;
        let trick = HAND_SIZE - held;
        let turn = self.played.len() % PLAYERS;
        let faces = self.dice.below(FACES);
        let zero = self.dice.splat(0);
        // With two cards, the middle one is the lowest again.
        let [a, b] = [hand[0], hand[1]];
        let c = if held == HAND_SIZE { hand[2] } else { a.min(b) };
        let cards @ [highest, middle, lowest] =
            [a.max(b).max(c), a.min(b).max(a.max(b).min(c)), a.min(b).min(c)];

        let own = &hand[..held];
        let must_beat = !ours.exceeds(theirs) & theirs.exceeds(0);
        let of_cards = unrolled!(place => {
            let reach = (zero + 1).plus_one_where(!theirs.exceeds(cards[place]));
            let reach = reach.plus_one_where(cards[place].exceeds(theirs));
            self.danger(own, cards[place]).times::<4>() + reach.only(must_beat)
        }; 0, 1, 2);
        let if_ahead = highest.exceeds(ours).select(3, 2);
        let standing = ours.exceeds(theirs).select(if_ahead, ours.equals(theirs).select(1, 0));
        let top = standing.times::<DANGERS>() + self.danger(own, ours.max(theirs));
        let has_won = first_trick.equals((seat & 1) + FIRST_SIDE);
        let later_stage = first_trick.equals(TIED).select(2, has_won.select(3, 1));
        let stage = if trick == 0 { zero } else { later_stage };
        let house_if = |has_led| house_rules(self.table.house, has_led, false) as u8;
        let house = (seat & 1).equals(0).select(house_if(true), house_if(false));
        // A card as strong as another is not a separate choice, so it gets the lowest possible
        // score.
        let is_middle_alike = (middle.equals(highest) | middle.equals(lowest)).select(1, 0);
        let is_lowest_alike = lowest.equals(highest).select(1, 0);

        let mut shared = VectorSums::new(seat.simd(), self.network);
        shared.add(KIND.row(usize::from(self.table.house.deck == Deck::Clean)));
        let history: [_; PLAYERS] = from_fn(|place| self.history[(turn + place) % PLAYERS]);
        let is_its_turn = seat.look_up(&self.table.is_seated).equals(1);
        let mut picked = zero;
        for lane in is_its_turn.lanes() {
            let stage = usize::from(stage.lane(lane));
            let mut sums = shared;
            sums.add(HOUSE.row(house.lane(lane).into()));
            sums.add(TURN.row(2 * (MAX_PLAYERS * stage + turn) + 1));
            for (place, of_card) in of_cards.iter().enumerate() {
                if place != Choice::Middle as usize || trick == 0 {
                    sums.add(CARD.row(4 * DANGERS * place + usize::from(of_card.lane(lane))));
                }
            }
            if turn > 0 {
                sums.add(TOP_OF_TRICK.row(top.lane(lane).into()));
            }
            for (place, [first, second, let_stand]) in history.iter().enumerate() {
                sums.add(SHOWN.row(16 * place + usize::from(first.lane(lane))));
                if trick > 0 {
                    let shown = 16 * (MAX_PLAYERS + place) + usize::from(second.lane(lane));
                    sums.add(SHOWN.row(shown));
                }
                if place > 0 {
                    sums.add(LET_STAND.row(16 * (place - 1) + usize::from(let_stand.lane(lane))));
                }
            }
            let mut scores = [i32::MIN; HAND_SIZE];
            let is_alike = [0, is_middle_alike.lane(lane), is_lowest_alike.lane(lane)];
            for (place, score) in scores.iter_mut().enumerate() {
                if place != Choice::Middle as usize || trick == 0 {
                    let own = sums.score(OUTPUT.row(CHOICES * stage + place));
                    *score = std::hint::select_unpredictable(is_alike[place] == 0, own, i32::MIN);
                }
            }
            picked.set_lane(lane, pick(&scores, faces.lane(lane)) as u8);
        }
        let chosen = picked.equals(0).select(highest, picked.equals(1).select(middle, lowest));
        is_its_turn.select(a.equals(chosen).select(0, b.equals(chosen).select(1, 2)), index)
    }

    /// Records the `card` of the seat on turn, in one of the first two tricks.
    #[inline(always)]
    pub fn note_card(&mut self, facts: &TurnFacts<S>, card: Bytes<S>) {
        let TurnFacts { own_best: ours, other_best: theirs, .. } = *facts;
        let history = &mut self.history[self.played.len() % PLAYERS];
        history[self.played.len() / PLAYERS] = card;
        let before = history[LET_STAND_AT];
        let weakest = before.equals(0).select(theirs, before.min(theirs));
        let after = card.exceeds(theirs).select(HAS_BEATEN, weakest);
        history[LET_STAND_AT] = (theirs.exceeds(ours) & !card.equals(theirs)).select(after, before);
        self.played.push(card);
    }

    /// The [`danger`] of a card of `strength` in each lane: how many unseen cards beat it, in
    /// buckets, for a seat that holds `own`.
    #[inline(always)]
    fn danger(&self, own: &[Bytes<S>], strength: Bytes<S>) -> Bytes<S> {
        let mut stronger =
            strength.look_up(&self.table.stronger) - self.promoted.exceeds(strength).select(4, 0);
        for seen in own.iter().chain(&self.played).chain([&self.vira]) {
            stronger = stronger.minus_one_where(seen.exceeds(strength));
        }
        let mut danger = self.dice.splat(0);
        for &limit in &self.table.danger_limits {
            danger = danger.plus_one_where(stronger.exceeds(limit));
        }
        danger
    }
}
