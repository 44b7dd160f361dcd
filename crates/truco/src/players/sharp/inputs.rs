//! The inputs of the `sharp` strategy's neural network: the cards, the history, the score and the
//! stake.
//!
//! Each input is one-hot, so its value picks a row of weights. The constants lay those rows out,
//! and [`Features`] picks them for one decision. The SIMD kernel computes the same inputs for a
//! batch.

use std::hint::select_unpredictable;

use simstats_core::{Input, Inputs, MAX_PLAYERS, Score, Seat};

use crate::players::sharp::{CHOICES, Choice, Holding};
use crate::rules::{
    AfterTie, AllTied, Betting, Call, Card, Deck, Event, HandKind, House, MINEIRO_MANILHAS, Phase,
    TARGET, Variant, View, WEAKEST_MANILHA, events,
};

/// The value of the [`LET_STAND`] input for a seat that did beat the other side's winning card.
pub(crate) const HAS_BEATEN: u8 = 15;

/// The number of stages that the network tells apart in a hand: the first trick, and then the
/// second and the third trick after a won, tied or lost first one.
pub(crate) const STAGES: usize = 7;
/// The number of buckets of [`danger`], which counts the unseen cards that beat a card.
pub(crate) const DANGERS: usize = 14;
/// The number of buckets for the chance of winning the hand at which accepting a raise breaks even.
/// Each is 1/32 wide, so they cover 0 to about 3/4.
pub(crate) const THRESHOLDS: usize = 24;

/// The network's input for the kind of hand (see `HandKind`), and whether the 24-card deck is used.
pub(crate) const KIND: Input = Input::first(5 * 2);
/// The network's input for the house rules: see [`house_rules`].
pub(crate) const HOUSE: Input = KIND.then(3 * 2 * 2);
/// The network's input for the stage of the hand (which trick, and who won the first), the number
/// of cards in the trick, and whether the seat plays the next one.
pub(crate) const TURN: Input = HOUSE.then(STAGES * MAX_PLAYERS * 2);
/// The network's input for each held card: whether it is the highest, middle, lowest or only one,
/// how many unseen cards beat it, and whether it loses to, ties or beats the opponents' card.
pub(crate) const CARD: Input = TURN.then(4 * DANGERS * 4);
/// The network's input for the strongest card in the trick under way: how many unseen cards beat
/// it, and which side played it.
pub(crate) const TOP_OF_TRICK: Input = CARD.then(4 * DANGERS);
/// The network's input for the strength of each seat's card in the first two tricks.
pub(crate) const SHOWN: Input = TOP_OF_TRICK.then(2 * MAX_PLAYERS * 16);
/// The network's input, for each other seat, for the weakest opposing card that it failed to beat
/// when it needed to. That hints at how weak its hand is.
pub(crate) const LET_STAND: Input = SHOWN.then((MAX_PLAYERS - 1) * 16);
// The remaining inputs are set only in a match.
/// The network's input for each card that the partner showed in a *mão de onze* or *de dez*: how
/// many unseen cards beat it.
pub(crate) const PARTNER_CARD: Input = LET_STAND.then(3 * DANGERS);
/// The network's input for each seat's bets: the trick in which it last raised, and whether it has
/// accepted a raise.
pub(crate) const CALLS: Input = PARTNER_CARD.then(MAX_PLAYERS * 8);
/// The network's input for the side that raised last, and the number of cards played since.
pub(crate) const LAST_RAISE: Input = CALLS.then(2 * 4);
/// The network's input for the variant and the stake, and for whether the seat must answer a bet
/// and whether it may raise.
pub(crate) const STAKE: Input = LAST_RAISE.then(2 * 5 * 2 * 2);
/// The network's input for the match points of each side.
pub(crate) const POINTS: Input = STAKE.then(2 * TARGET as usize);
/// The network's input for which sides would win the match by winning this hand, at the present
/// stake and at the next higher one.
pub(crate) const ENDS_MATCH: Input = POINTS.then(16);
/// The network's input for the pot odds: the chance of winning the hand at which accepting a raise
/// breaks even. There are rows for a raise that this seat must answer, one that it made, and one
/// that it could make.
pub(crate) const TO_ACCEPT: Input = ENDS_MATCH.then(3 * THRESHOLDS);
/// The network's input for how favourable an accepted raise is to this seat:
/// `gain / (gain + risk)`, scaled to 0..=12. The raise adds `gain` to the seat's chance of winning
/// the match if it wins the hand, and takes away `risk` if it loses.
pub(crate) const GAIN_OF_RAISE: Input = TO_ACCEPT.then(13);
/// The output weights: a row for each stage of the hand and each `Choice`, first for hands in which
/// nobody may raise, and then for the others.
pub(crate) const OUTPUT: Input = GAIN_OF_RAISE.then(2 * STAGES * CHOICES);

/// A card's *danger*: the number of unseen cards that beat it, put in buckets from 0 (none) to 13.
/// In the 24-card deck each is likelier to be held, and so counts one and a half times.
#[inline(always)]
pub(crate) fn danger(deck: Deck, stronger_cards: usize) -> usize {
    const BY_CARDS: [u8; 30] = [
        0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11, 12, 12,
        12, 12, 13,
    ];
    let counted = if deck == Deck::Clean { 3 * stronger_cards / 2 } else { stronger_cards };
    BY_CARDS[counted.min(29)].into()
}

/// The value of the [`HOUSE`] input. `has_led` is whether the seat's side played first in the hand.
#[inline(always)]
pub(crate) fn house_rules(house: House, has_led: bool, may_raise: bool) -> usize {
    let all_tied = if house.all_tied == AllTied::Draw { 0 } else { 1 + usize::from(has_led) };
    let after_tie = usize::from(house.after_tie == AfterTie::Highest);
    4 * all_tied + 2 * after_tie + usize::from(house.face_down && may_raise)
}

/// What the seat that must act knows at one decision, from which the network's inputs are computed.
pub struct Features<'a> {
    pub memory: &'a Memory,
    pub seat: Seat,
    pub holding: Holding,
    /// Whether this seat plays the next card.
    pub is_on_turn: bool,
    /// The betting and the score, which a single hand lacks.
    pub stakes: Option<StakeInputs<'a>>,
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>, memory: &'a Memory) -> Features<'a> {
        let View { board, betting, seat, .. } = *view;
        let partner = Holding::of(view.partner_cards(), board.ranking);
        let stakes = StakeInputs { betting, variant: view.variant(), score: view.score(), partner };
        let stakes = (betting.kind != HandKind::Single).then_some(stakes);
        let holding = Holding::of(view.hand(), board.ranking);
        Features { memory, seat, holding, is_on_turn: board.to_play == seat, stakes }
    }

    /// The row of output weights that scores `choice`.
    #[inline(always)]
    pub fn output(&self, choice: Choice) -> usize {
        let group = STAGES * usize::from(self.kind() == HandKind::Ordinary) + self.stage();
        OUTPUT.row(CHOICES * group + choice as usize)
    }

    /// Adds to `inputs` the row of weights that each of the network's inputs selects.
    #[inline(always)]
    pub fn add_to(&self, inputs: &mut impl Inputs) {
        let mut unseen = self.memory.unplayed;
        for strength in self.holding.0 {
            unseen.remove(strength);
        }
        if let Some(stakes) = &self.stakes {
            for strength in stakes.partner.0 {
                unseen.remove(strength);
            }
            for (place, strength) in stakes.partner.0.into_iter().enumerate() {
                if strength != 0 {
                    inputs.add(PARTNER_CARD.row(DANGERS * place + self.danger(unseen, strength)));
                }
            }
            self.add_calls(inputs);
            stakes.add_to(self.seat, inputs);
        }
        self.add_table(inputs);
        self.add_cards(unseen, inputs);
        self.add_history(inputs);
    }

    #[inline(always)]
    pub fn kind(&self) -> HandKind {
        self.stakes.as_ref().map_or(HandKind::Single, |stakes| stakes.betting.kind)
    }

    #[inline(always)]
    fn add_table(&self, inputs: &mut impl Inputs) {
        let Memory { house, leading_side, in_trick, .. } = *self.memory;
        let kind = match self.kind() {
            HandKind::Single => 0,
            HandKind::Ordinary => 1,
            HandKind::Iron => 2,
            HandKind::Brink(side) => 3 + usize::from(usize::from(side) == self.seat.side()),
        };
        inputs.add(KIND.row(2 * kind + usize::from(house.deck == Deck::Clean)));
        let has_led = usize::from(leading_side) == self.seat.side();
        inputs.add(HOUSE.row(house_rules(house, has_led, self.kind() == HandKind::Ordinary)));
        let turn = MAX_PLAYERS * self.stage() + usize::from(in_trick);
        inputs.add(TURN.row(2 * turn + usize::from(self.is_on_turn)));
    }

    #[inline(always)]
    fn add_cards(&self, unseen: Strengths, inputs: &mut impl Inputs) {
        let Memory { best, trick, in_trick, shown, .. } = self.memory;
        let ours = best[self.seat.side()];
        let theirs = best[1 - self.seat.side()];
        let has_played = shown[usize::from(*trick).min(2)][self.seat.index()] != 0;
        let must_beat = (theirs >= ours) & (theirs != 0) & !has_played;
        let [highest, _, lowest] = self.holding.0;
        for (place, strength) in self.holding.0.into_iter().enumerate() {
            if strength != 0 {
                let place = if lowest == 0 { 3 } else { place };
                let reach = 1 + usize::from(strength >= theirs) + usize::from(strength > theirs);
                let card = DANGERS * place + self.danger(unseen, strength);
                inputs.add(CARD.row(4 * card + select_unpredictable(must_beat, reach, 0)));
            }
        }
        if *in_trick > 0 {
            let can_top = usize::from(!has_played & (highest > ours));
            let standing =
                select_unpredictable(ours > theirs, 2 + can_top, (ours == theirs).into());
            let danger = self.danger(unseen, ours.max(theirs));
            inputs.add(TOP_OF_TRICK.row(DANGERS * standing + danger));
        }
    }

    #[inline(always)]
    fn add_history(&self, inputs: &mut impl Inputs) {
        let Memory { players, trick, shown, let_stand, .. } = self.memory;
        for place in 0..usize::from(*players).min(MAX_PLAYERS) {
            let seat = self.seat_at(place);
            inputs.add(SHOWN.row(16 * place + usize::from(shown[0][seat])));
            if *trick > 0 {
                inputs.add(SHOWN.row(16 * (MAX_PLAYERS + place) + usize::from(shown[1][seat])));
            }
            if place > 0 {
                inputs.add(LET_STAND.row(16 * (place - 1) + usize::from(let_stand[seat])));
            }
        }
    }

    #[inline(always)]
    fn add_calls(&self, inputs: &mut impl Inputs) {
        let Memory { players, calls, last_raise, .. } = self.memory;
        let Some((raiser, cards_since)) = last_raise else { return };
        let was_ours = usize::from(raiser.side() == self.seat.side());
        inputs.add(LAST_RAISE.row(4 * was_ours + usize::from(*cards_since).min(3)));
        for place in 0..usize::from(*players) {
            inputs.add(CALLS.row(8 * place + usize::from(calls[self.seat_at(place)])));
        }
    }

    /// The index of the seat that sits `place` places after this one. A mask does the wrapping,
    /// since a table has 2 or 4 seats.
    #[inline(always)]
    fn seat_at(&self, place: usize) -> usize {
        ((self.seat.index() + place) & usize::from(self.memory.players - 1)) % MAX_PLAYERS
    }

    /// The stage of the hand, below [`STAGES`]: which trick is under way, and whether this side
    /// lost, tied or won the first.
    #[inline(always)]
    fn stage(&self) -> usize {
        let Memory { trick, first_trick, .. } = *self.memory;
        let first = isize::from(first_trick) * (1 - 2 * self.seat.side() as isize);
        if trick == 0 { 0 } else { (3 * usize::from(trick).min(2) - 1).wrapping_add_signed(first) }
    }

    #[inline(always)]
    fn danger(&self, unseen: Strengths, strength: u8) -> usize {
        danger(self.memory.house.deck, unseen.above(strength))
    }
}

/// The betting and the score, from which come the network's inputs that only a match has.
pub struct StakeInputs<'a> {
    pub betting: &'a Betting,
    pub variant: Variant,
    /// The match points, with the seat's own side first.
    pub score: Score,
    /// The cards that the partner showed in a *mão de onze* or *de dez*, if any.
    pub partner: Holding,
}

impl StakeInputs<'_> {
    #[inline(always)]
    fn add_to(&self, seat: Seat, inputs: &mut impl Inputs) {
        let StakeInputs { betting, variant, score: score @ [own, other], .. } = *self;
        let stakes = variant.stakes();
        let now = betting.offered;
        let level = stakes.partition_point(|&stake| stake < now);
        let next = stakes[(level + 1).min(4)];
        let is_asked = betting.phase != Phase::Cards;
        let may_raise = betting.check_raise(seat).is_ok();
        let step = 5 * usize::from(variant == Variant::Mineiro) + level;
        inputs.add(STAKE.row(4 * step + 2 * usize::from(is_asked) + usize::from(may_raise)));
        inputs.add(POINTS.row(own as usize));
        inputs.add(POINTS.row((TARGET + other) as usize));
        let mut ends_match = 0;
        for points in [own + now, other + now, own + next, other + next] {
            ends_match = 2 * ends_match + usize::from(points >= TARGET);
        }
        inputs.add(ENDS_MATCH.row(ends_match));

        if is_asked {
            inputs.add(TO_ACCEPT.row(self.threshold(score, stakes[level.max(1) - 1], now)));
        } else if level > 0 && !may_raise {
            let threshold = self.threshold([other, own], stakes[level - 1], now);
            inputs.add(TO_ACCEPT.row(THRESHOLDS + threshold));
        }
        if may_raise {
            inputs.add(TO_ACCEPT.row(2 * THRESHOLDS + self.threshold([other, own], now, next)));
            let [now, next] = [now as i32, next as i32];
            let gain = chance(variant, score, next) - chance(variant, score, now);
            let risk = chance(variant, score, -now) - chance(variant, score, -next);
            inputs.add(GAIN_OF_RAISE.row((12 * gain / (gain + risk).max(1)).clamp(0, 12) as usize));
        }
    }

    /// The chance of winning the hand, in 32nds, at which playing for `offered` points is as good
    /// as giving up `stake` points. It is for the side whose points come first in `score`.
    #[inline(always)]
    fn threshold(&self, score: Score, stake: u32, offered: u32) -> usize {
        let refused = chance(self.variant, score, -(stake as i32));
        let lost = chance(self.variant, score, -(offered as i32));
        let won = chance(self.variant, score, offered as i32);
        (32 * (refused - lost) / (won - lost).max(1)).clamp(0, THRESHOLDS as i32 - 1) as usize
    }
}

/// A probability of 1, in the 10,000ths that the tables of match-winning chances use.
const CERTAIN: i32 = 10_000;

/// The chance of winning a match of Paulista, in 10,000ths, by a side's own points and then the
/// other side's. These are the solver's values for two players, whoever plays first. `sharp` keeps
/// its own copy, so that a more precise solution cannot change how it plays.
const PAULISTA: [[u16; 12]; 12] = [
    [5000, 4453, 3892, 3329, 2773, 2235, 1736, 1292, 887, 559, 344, 162],
    [5547, 5000, 4428, 3842, 3251, 2664, 2110, 1601, 1125, 724, 458, 222],
    [6108, 5572, 5000, 4402, 3784, 3157, 2546, 1975, 1419, 939, 609, 306],
    [6671, 6158, 5598, 5000, 4368, 3708, 3051, 2417, 1781, 1207, 807, 419],
    [7227, 6749, 6216, 5631, 5000, 4321, 3626, 2939, 2219, 1548, 1065, 577],
    [7765, 7336, 6843, 6292, 5679, 5000, 4283, 3553, 2761, 1981, 1411, 797],
    [8264, 7890, 7454, 6949, 6374, 5717, 5000, 4248, 3392, 2515, 1849, 1098],
    [8708, 8399, 8025, 7583, 7061, 6447, 5752, 5000, 4105, 3137, 2390, 1474],
    [9113, 8875, 8581, 8219, 7781, 7239, 6608, 5895, 5000, 3966, 3150, 2074],
    [9441, 9276, 9061, 8793, 8452, 8019, 7485, 6863, 6034, 5000, 4160, 2972],
    [9656, 9542, 9391, 9193, 8935, 8589, 8151, 7610, 6850, 5840, 5000, 3717],
    [9838, 9778, 9694, 9581, 9423, 9203, 8902, 8526, 7926, 7028, 6283, 5000],
];
/// The chance of winning a match of Mineiro, in 10,000ths, by a side's own points and then the
/// other side's. Scores are even, so each index is half the points.
const MINEIRO: [[u16; 6]; 6] = [
    [5000, 4077, 3099, 2177, 1252, 683],
    [5923, 5000, 3961, 2917, 1777, 1027],
    [6901, 6039, 5000, 3880, 2527, 1570],
    [7823, 7083, 6120, 5000, 3496, 2302],
    [8748, 8223, 7473, 6504, 5000, 3719],
    [9317, 8973, 8430, 7698, 6281, 5000],
];

/// The chance of winning the match, in 10,000ths, for the side that comes first in the score, after
/// it wins `points`. Negative `points` go to the other side.
#[inline(always)]
pub fn chance(variant: Variant, [own, other]: Score, points: i32) -> i32 {
    let own = (own + points.max(0).unsigned_abs()) as usize;
    let other = (other + points.min(0).unsigned_abs()) as usize;
    if own.max(other) >= TARGET as usize {
        return if own > other { CERTAIN } else { 0 };
    }
    match variant {
        Variant::Paulista => PAULISTA[own][other].into(),
        Variant::Mineiro => MINEIRO[own / 2][other / 2].into(),
    }
}

/// The value of the [`SHOWN`] input for a card that was played face down, in place of a strength.
const COVERED: u8 = 15;

/// A multiset of card strengths: four bits for each strength, with one bit set for each card.
#[derive(Clone, Copy, Default)]
pub struct Strengths(u64);

impl Strengths {
    /// The strengths of all the cards in the deck, except the vira (the turned card).
    #[inline(always)]
    fn of_deck(deck: Deck, vira: Option<Card>) -> Strengths {
        let manilhas = 0x1111 << (4 * WEAKEST_MANILHA);
        let plain = (1 << (4 * WEAKEST_MANILHA)) - (1 << (4 * (deck.first_card().rank() + 1)));
        let mut cards = Strengths(manilhas | plain);
        match vira {
            Some(vira) => {
                cards.0 &= !(15 << (4 * (deck.rank_after(vira.rank()) + 1)));
                cards.remove(vira.rank() + 1);
            }
            None => MINEIRO_MANILHAS.iter().for_each(|manilha| cards.remove(manilha.rank() + 1)),
        }
        cards
    }

    /// Removes one card of `strength`. No card has the strength 0, so that removes nothing.
    #[inline(always)]
    pub fn remove(&mut self, strength: u8) {
        let alike = self.0 & 15 << (4 * strength);
        self.0 ^= alike & alike.wrapping_neg();
    }

    /// The number of cards that are stronger than `strength`.
    #[inline(always)]
    pub fn above(self, strength: u8) -> usize {
        (self.0 >> (4 * strength + 4)).count_ones() as usize
    }
}

/// The public history of a hand, summarised for the network. It is updated one event at a time.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub house: House,
    pub players: u8,
    /// The side that led the first trick.
    pub leading_side: u8,
    pub unplayed: Strengths,
    /// The index of the trick under way, from 0.
    pub trick: u8,
    /// The number of cards in the trick under way.
    pub in_trick: u8,
    /// The strength of each side's strongest card in the trick under way.
    pub best: [u8; 2],
    /// The first trick's result for seat 1's side, once it is over: 1 for a win, 0 for a tie and -1
    /// for a loss.
    pub first_trick: i8,
    /// The strength that was played, by trick and seat, with 0 for a card that is yet to come.
    pub shown: [[u8; MAX_PLAYERS]; 3],
    /// For each seat, the strength of the weakest opposing card that it failed to beat: the
    /// `LET_STAND` input. It is `HAS_BEATEN` just after the seat beat one, and 0 if it has not
    /// had to.
    pub let_stand: [u8; MAX_PLAYERS],
    /// The bets of each seat, packed: twice the number (from 1) of the trick in which it last
    /// raised, plus 1 if it has accepted a raise.
    pub calls: [u8; MAX_PLAYERS],
    /// The seat that raised last, and the number of cards played since.
    pub last_raise: Option<(Seat, u8)>,
}

impl Memory {
    #[inline(always)]
    pub fn new(players: usize, house: House, vira: Option<Card>, leader: Seat) -> Memory {
        let unplayed = Strengths::of_deck(house.deck, vira);
        let (players, leading_side) = (players as u8, leader.side() as u8);
        Memory { house, players, leading_side, unplayed, ..Memory::default() }
    }

    pub fn of(view: &View) -> Memory {
        let mut memory = Memory::new(view.players(), view.board.house, view.vira(), view.leader());
        for event in events(view) {
            match event {
                Event::Card(_, turn) => memory.note_card(turn.seat, view.strength(turn.card)),
                Event::Cover(covered) => memory.note_card(covered.seat, 0),
                Event::Bet(bet) if bet.call == Call::Raise => memory.note_raise(bet.seat),
                Event::Bet(bet) => memory.note_acceptance(bet.seat),
            }
        }
        memory
    }

    /// Records a card that `seat` played. A face-down card has the strength 0.
    #[inline(always)]
    pub fn note_card(&mut self, seat: Seat, strength: u8) {
        self.unplayed.remove(strength);
        self.shown[usize::from(self.trick).min(2)][seat.index()] =
            if strength == 0 { COVERED } else { strength };
        let ours = self.best[seat.side()];
        let theirs = self.best[1 - seat.side()];
        let before = self.let_stand[seat.index()];
        let weakest = select_unpredictable(before == 0, theirs, before.min(theirs));
        let after = select_unpredictable(strength > theirs, HAS_BEATEN, weakest);
        let had_to_beat = (theirs > ours) & (strength != theirs);
        self.let_stand[seat.index()] = select_unpredictable(had_to_beat, after, before);
        self.best[seat.side()] = ours.max(strength);
        if let Some((_, cards_since)) = &mut self.last_raise {
            *cards_since += 1;
        }

        self.in_trick += 1;
        if self.in_trick == self.players {
            if self.trick == 0 {
                self.first_trick = self.best[0].cmp(&self.best[1]) as i8;
            }
            self.trick += 1;
            self.in_trick = 0;
            self.best = [0; 2];
        }
    }

    #[inline(always)]
    pub fn note_raise(&mut self, seat: Seat) {
        self.calls[seat.index()] = 2 * (self.trick + 1) + self.calls[seat.index()] % 2;
        self.last_raise = Some((seat, 0));
    }

    #[inline(always)]
    pub fn note_acceptance(&mut self, seat: Seat) {
        self.calls[seat.index()] |= 1;
    }
}
