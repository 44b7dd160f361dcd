//! The inputs of the `sharp` strategy's neural network: the cards, the history, the score and the
//! stake.
//!
//! Each input is one-hot, so its value picks a row of weights. The constants lay those rows out,
//! and a [`Question`] has the rows of one decision, in one hand or in each lane of a batch.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use simstats_core::{Bits, Byte, Input, Inputs, MAX_PLAYERS, Score, Sums, table};

use crate::players::sharp::sight::{NEVER, Raise, points};
use crate::players::sharp::{CHOICES, ChoiceScores, Memory, Sight};
use crate::rules::{AfterTie, AllTied, Deck, HAND_SIZE, HandKind, TARGET, Variant};

/// The number of buckets of a card's *danger*: how many unseen cards beat it.
const DANGERS: usize = 14;
/// The number of buckets for the chance of winning the hand at which accepting a raise breaks even.
/// Each is 1/32 wide, and the last takes all that is higher.
const THRESHOLDS: usize = 20;
/// The number of states of the betting: the stake on offer, whether the seat is asked to accept it,
/// and whether it may raise.
const BETTINGS: usize = 5 * 2 * 2;

/// A row for each unusual rule that is in force.
const RULE: Input = Input::first(6);
/// The trick and the first one's result, the number of cards in the trick, and whether the seat's
/// side plays the next.
const TURN: Input = RULE.then(7 * MAX_PLAYERS * 2);
/// Each held card: whether it is the highest, middle, lowest or only one, its danger, and whether it
/// loses to, ties or beats the opponents' card.
const CARD: Input = TURN.then(4 * DANGERS * 4);
/// The strongest card in the trick under way: which side played it, and its danger.
const TOP_OF_TRICK: Input = CARD.then(4 * DANGERS);
/// Each card of the first two tricks, and who played it.
const SHOWN: Input = TOP_OF_TRICK.then(2 * MAX_PLAYERS * 16);
/// Each opposing card that a seat failed to beat in the first two tricks.
const LET_STAND: Input = SHOWN.then(MAX_PLAYERS * 16);
/// The set of manilhas that no opponent can hold.
const MANILHAS: Input = LET_STAND.then(16);
/// The weighted points of the tricks that the side can force.
const FLOOR: Input = MANILHAS.then(19);
/// The seat that led the first trick.
const LEADER: Input = FLOOR.then(MAX_PLAYERS);
/// The danger of the partner's best known card, with whether it can take the trick, and then that of
/// its second and third. The last bucket of each is for no card.
const PARTNER: Input = LEADER.then(5 * (DANGERS + 1));
// The remaining inputs are set only in a match.
/// The first raise and the last: after how many cards it came, and from whom.
const RAISE: Input = PARTNER.then(2 * RAISES);
const RAISES: usize = MAX_PLAYERS * NEVER as usize + 1;
/// The state of the betting, or the kind of a hand that cannot be raised.
const BETTING: Input = RAISE.then(BETTINGS + 4);
/// The match points of each side.
const POINTS: Input = BETTING.then(2 * TARGET as usize);
/// The sides that would win the match by winning this hand, at the stake on offer and at the next.
const ENDS_MATCH: Input = POINTS.then(16);
/// The pot odds: the chance of winning the hand at which accepting a raise breaks even. There are
/// rows for a raise that this seat must answer, one that it made, and one that it could make, and
/// two for no such raise.
const TO_ACCEPT: Input = ENDS_MATCH.then(3 * THRESHOLDS + 2);
/// How favourable an accepted raise is to this seat: `gain / (gain + risk)`, scaled to 0..=12, or 13
/// if it may not raise. The raise adds `gain` to the seat's chance of winning the match if it wins
/// the hand, and takes away `risk` if it loses.
const GAIN_OF_RAISE: Input = TO_ACCEPT.then(14);
/// The output weights, a row for each `Choice`: at 13 stages of a hand that can be raised, and then
/// at 4 of one that cannot.
const OUTPUT: Input = GAIN_OF_RAISE.then((13 + 4) * CHOICES);

/// The most inputs that the cards and the raises set.
const MOST_INPUTS: usize = 34;

/// One decision, ready for the network.
#[derive(Clone)]
pub struct Question<B> {
    /// The choices to pick from, a bit for each.
    pub choices: B,
    /// For each input, its first row and the value that is added to that.
    firsts: ArrayVec<u16, MOST_INPUTS>,
    values: [B; MOST_INPUTS],
    /// How many of those inputs count. The partner's cards come last, and may be unknown.
    used: B,
    /// In a match, the variant's [`stake_rows`], and the two indices into them.
    stakes: Option<(&'static [[StakeRows; BETTINGS]], [B; 2])>,
    /// The index of the first choice's row in [`OUTPUT`].
    output: B,
}

impl<B: Byte> Question<B> {
    /// A question with no inputs and no choices. `zero` gives the type of the lanes.
    #[inline(always)]
    pub fn blank(zero: B) -> Self {
        let (firsts, values) = (ArrayVec::new(), [zero; MOST_INPUTS]);
        Question { choices: zero, firsts, values, used: zero, stakes: None, output: zero }
    }

    /// Makes this the decision of `sight`, among its legal choices that can gain. Returns where there
    /// are several. If there are none such, the inputs are not worked out.
    #[inline(always)]
    pub fn ask(&mut self, sight: &Sight<B>) -> B::Flag {
        self.choices = sight.legal();
        if B::any(self.has_several()) {
            let (futile, floor) = sight.futile();
            self.choices = (self.choices | futile) - futile;
            if B::any(self.has_several()) {
                self.set_inputs(sight, floor);
            }
        }
        self.has_several()
    }

    #[inline(always)]
    fn has_several(&self) -> B::Flag {
        !(self.choices & (self.choices - self.choices.all(1))).is(0)
    }

    #[inline(always)]
    fn set_inputs(&mut self, sight: &Sight<B>, floor: B) {
        let Memory { variant, trick, in_trick, raises, .. } = *sight.memory;
        let zero = floor.all(0);
        self.firsts.clear();
        let first_trick = sight.first_trick().kept_if(trick > 0);
        let stage = first_trick + [0, 1, 4][trick.min(2)];
        self.set(TURN, 2 * in_trick + sight.waits % 2, stage << 3);
        self.set(FLOOR, 0, floor);
        self.set(MANILHAS, 0, sight.manilhas_seen());
        self.set_rules(sight);
        self.set_history(sight);
        self.output = (stage.least(zero + 3) + 13) << 3;
        if let Some(stakes) = &sight.stakes {
            for (which, Raise { seat, after_cards }) in raises.into_iter().enumerate() {
                let place = place_of(seat, sight).kept(!after_cards.is(NEVER));
                self.set(RAISE, RAISES * which, (after_cards << 2) + place);
            }
            const LEVELS: [[u8; 16]; 2] = [levels(Variant::Paulista), levels(Variant::Mineiro)];
            let level = stakes.offered.entry(&LEVELS[variant as usize]);
            let betting = ((level << 2) + 2 * u8::from(sight.is_asked)).plus_one(stakes.may_raise);
            let score = stakes.score[0].entry(&const { table!(own => 12 * own) }) + stakes.score[1];
            self.stakes = Some((stake_rows(variant), [score, betting]));
            let stage = first_trick + [in_trick, 4 + 3 * (in_trick / 2), 10][trick.min(2)] as u8;
            self.output = B::choose(sight.is_ordinary(stakes), stage << 3, self.output);
        }
        self.set_cards(sight);
    }

    #[inline(always)]
    fn set(&mut self, input: Input, first: usize, value: B) {
        self.values[self.firsts.len()] = value;
        self.firsts.push(input.row(first) as u16);
    }

    #[inline(always)]
    fn set_rules(&mut self, sight: &Sight<B>) {
        let Memory { house, variant, leader, .. } = *sight.memory;
        let unusual = [
            variant == Variant::Mineiro,
            house.deck == Deck::Clean,
            house.after_tie == AfterTie::Highest,
            house.face_down && sight.stakes.is_some(),
            house.all_tied == AllTied::Leader,
        ];
        let mut rules = 0;
        for (rule, is_in_force) in unusual.into_iter().enumerate() {
            rules |= u64::from(is_in_force) << rule;
        }
        for rule in Bits(rules) {
            self.set(RULE, rule, (place_of(leader, sight) & 1).kept_if(rule == 4));
        }
    }

    #[inline(always)]
    fn set_history(&mut self, sight: &Sight<B>) {
        let Memory { players, trick, leader, ref played, ref seats, ref let_stand, .. } =
            *sight.memory;
        for at in 0..sight.memory.cards().min(2 * players) {
            let place = place_of(seats[at], sight) << 4;
            self.set(SHOWN, 16 * MAX_PLAYERS * usize::from(at >= players), place + played[at]);
            if at & (players - 1) > 0 {
                self.set(LET_STAND, 0, place + let_stand[at]);
            }
        }
        if trick > 0 {
            self.set(LEADER, 0, place_of(leader, sight));
        }
    }

    #[inline(always)]
    fn set_cards(&mut self, sight: &Sight<B>) {
        let Sight { memory, hand: [highest, middle, lowest], partner, .. } = *sight;
        let ([ours, theirs], zero) = (sight.best(), highest.all(0));
        let top = ours.most(theirs);
        let dangers = dangers_of([highest, middle, lowest, top], sight);
        let must_beat = !ours.beats(theirs) & theirs.above(0);
        let held = sight.held(0);
        for (at, &card) in sight.hand[..held].iter().enumerate() {
            let place = [3, 2 * at, at][held - 1];
            let reach = (points(card, theirs, 1) + 1).kept(must_beat).kept_if(sight.is_to_come(0));
            self.set(CARD, 4 * DANGERS * place, (dangers[at] << 2) + reach);
        }
        if memory.in_trick > 0 {
            let can_top = ours.beats(theirs) & highest.kept_if(sight.is_to_come(0)).beats(ours);
            let standing = points(ours, theirs, 1).plus_one(can_top);
            self.set(TOP_OF_TRICK, 0, (dangers[3] << 2) + standing);
        }
        self.used = zero + self.firsts.len() as u8;
        let is_known = sight.sees_partner | zero.is((!memory.house.signals).into());
        if B::any(is_known) {
            let dangers = dangers_of(partner, sight);
            let can_take = (zero + 1).plus_one(!theirs.beats(partner[0]));
            let reach = can_take.kept(must_beat).kept_if(sight.is_to_come(2));
            let before = reach.entry(&const { table!(reach => (DANGERS + 1) * reach) });
            for (at, first) in [before, zero + 45, zero + 60].into_iter().enumerate() {
                let none = zero + DANGERS as u8;
                self.set(PARTNER, 0, first + B::choose(partner[at].is(0), none, dangers[at]));
            }
            self.used = self.used + (zero + HAND_SIZE as u8).kept(is_known);
        }
    }

    /// Adds the rows that the inputs pick in one `lane` to `inputs`.
    #[inline(always)]
    pub fn summed<T: Inputs>(&self, lane: usize, mut inputs: T) -> T {
        if let Some((rows, [score, betting])) = &self.stakes {
            for &row in &rows[usize::from(score.at(lane))][usize::from(betting.at(lane))] {
                inputs.add(row.into());
            }
        }
        for (&first, value) in self.firsts[..self.used.at(lane).into()].iter().zip(&self.values) {
            inputs.add(usize::from(first) + usize::from(value.at(lane)));
        }
        inputs
    }

    /// The row of output weights that scores the choice with this number, in one `lane`.
    #[inline(always)]
    pub fn output(&self, lane: usize, choice: usize) -> usize {
        OUTPUT.row(usize::from(self.output.at(lane)) + choice)
    }

    /// Whether the network's later blocks have a say. A single hand is simple enough for the first.
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.stakes.is_some()
    }
}

impl Question<u8> {
    /// The network's score for each choice, and `i32::MIN` for those that are not on offer. `sums`
    /// must be empty.
    #[inline(always)]
    pub fn scores(&self, sums: impl Sums) -> ChoiceScores {
        let (mut scores, mut block) = ([0; CHOICES], Some(sums));
        while let Some(sums) = block {
            let sums = self.summed(0, sums);
            for choice in Bits(self.choices.into()) {
                scores[choice] += sums.score(self.output(0, choice));
            }
            block = if self.is_wide() { sums.next_block() } else { None };
        }
        for choice in Bits((!self.choices).into()) {
            scores[choice] = i32::MIN;
        }
        scores
    }
}

/// How many places `seat` sits after the seat of `sight`.
#[inline(always)]
fn place_of<B: Byte>(seat: B, sight: &Sight<B>) -> B {
    (seat + MAX_PLAYERS as u8 - sight.seat) & (sight.memory.players - 1) as u8
}

/// The danger of each of `cards`, from 0 to 13. In the 24-card deck each unseen card is likelier to
/// be held, and so counts one and a half times.
#[inline(always)]
fn dangers_of<B: Byte, const N: usize>(cards: [B; N], sight: &Sight<B>) -> [B; N] {
    // Paulista's counts include the manilhas twice, also at their plain rank.
    const PAULISTA: [u8; 16] = table!(it => if it > 10 { 14 - it % 15 } else { 44 - 4 * it });
    const MINEIRO: [u8; 16] = table!(it => PAULISTA[it] - (it < 8) as u8 - 2 * (it < 4) as u8);
    let Memory { house, variant, vira, promoted, ref played, .. } = *sight.memory;
    let stronger = if variant == Variant::Paulista { &PAULISTA } else { &MINEIRO };
    let mut seen = cards;
    for (seen, card) in seen.iter_mut().zip(cards) {
        *seen = card.all(4).kept(promoted.beats(card)).plus_one(vira.beats(card));
    }
    for known in [&sight.hand[..], &sight.partner, &played[..sight.memory.cards()]] {
        for other in known {
            for (seen, card) in seen.iter_mut().zip(cards) {
                *seen = seen.plus_one(other.beats(card));
            }
        }
    }
    for (danger, card) in seen.iter_mut().zip(cards) {
        let unseen = card.entry(stronger).most(*danger) - *danger;
        let unseen = unseen + (unseen >> 1).kept_if(house.deck == Deck::Clean);
        *danger = unseen.least((unseen >> 2) + 6).least(card.all(DANGERS as u8 - 1));
    }
    seen
}

/// The number of raises that lead to each stake.
const fn levels(variant: Variant) -> [u8; 16] {
    let [_, a, b, c, d] = variant.stakes();
    table!(it => (it >= a as usize) as u8 + (it >= b as usize) as u8 + (it >= c as usize) as u8 + (it >= d as usize) as u8)
}

/// The rows that the score and the state of the betting pick.
type StakeRows = [u16; 7];

/// The [`StakeRows`] by `12 * own points + other points`, and then by the state of the betting.
#[inline]
fn stake_rows(variant: Variant) -> &'static [[StakeRows; BETTINGS]] {
    fn of(variant: Variant) -> Vec<[StakeRows; BETTINGS]> {
        let rows = |score| std::array::from_fn(|betting| rows_at(variant, score, betting));
        (0..TARGET * TARGET).map(|score| rows([score / TARGET, score % TARGET])).collect()
    }
    static ROWS: [LazyLock<Vec<[StakeRows; BETTINGS]>>; 2] =
        [LazyLock::new(|| of(Variant::Paulista)), LazyLock::new(|| of(Variant::Mineiro))];
    &ROWS[variant as usize]
}

fn rows_at(variant: Variant, score @ [own, other]: Score, betting: usize) -> StakeRows {
    let (level, is_asked, may_raise) = (betting / 4, betting & 2 > 0, betting & 1 > 0);
    let stakes = variant.stakes().map(|stake| stake as i32);
    let [before, now, next] = [level.max(1) - 1, level, (level + 1).min(4)].map(|at| stakes[at]);
    let state = match HandKind::at(score, variant) {
        HandKind::Brink(0) => BETTINGS + usize::from(is_asked),
        HandKind::Brink(_) => BETTINGS + 2,
        HandKind::Iron => BETTINGS + 3,
        _ => betting,
    };
    let ends = [(own, now), (other, now), (own, next), (other, next)];
    let ends = ends.map(|(points, stake)| usize::from(points + stake as u32 >= TARGET));
    // The chance of the hand, in 32nds, at which playing for `offered` is as good as giving up
    // `stake`, for the side that comes first in `score`.
    let threshold = |score, stake: i32, offered: i32| {
        let [refused, lost, won] = [-stake, -offered, offered].map(|it| chance(variant, score, it));
        (32 * (refused - lost) / (won - lost).max(1)).clamp(0, THRESHOLDS as i32 - 1) as usize
    };
    let mut pending = 3 * THRESHOLDS;
    if is_asked {
        pending = threshold(score, before, now);
    } else if level > 0 && !may_raise {
        pending = THRESHOLDS + threshold([other, own], before, now);
    }
    let gain = chance(variant, score, next) - chance(variant, score, now);
    let risk = chance(variant, score, -now) - chance(variant, score, -next);
    let (possible, share) = match may_raise {
        true => (threshold([other, own], now, next), 12 * gain / (gain + risk).max(1)),
        false => (THRESHOLDS + 1, 13),
    };
    let rows = [
        BETTING.row(state),
        POINTS.row(own as usize),
        POINTS.row((TARGET + other) as usize),
        ENDS_MATCH.row(ends.iter().fold(0, |bits, end| 2 * bits + end)),
        TO_ACCEPT.row(pending),
        TO_ACCEPT.row(2 * THRESHOLDS + possible),
        GAIN_OF_RAISE.row(share as usize),
    ];
    rows.map(|row| row as u16)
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
