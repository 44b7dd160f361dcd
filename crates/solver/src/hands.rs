//! Combinatorics of hands, in which cards of equal strength are interchangeable: the deck that each
//! vira (turned-up card) leaves, the hands that it can deal, and how often each pair of hands
//! meets.
//!
//! The solvers number strengths from 0, without gaps.

use arrayvec::ArrayVec;
use simstats_core::sort_by_key;
use simstats_truco::rules::{CARDS, Card, Deck, HAND_SIZE, Ranking, Rules, Variant};

/// A vira (the turned-up card, which sets the trumps), and the deck that it leaves.
#[derive(Clone)]
pub(crate) struct Vira {
    /// The card that is turned up. Mineiro has none.
    pub card: Option<Card>,
    /// The rest of the deck by strength, weakest first.
    pub cards: Vec<Vec<Card>>,
    /// The strength of each card, by the card's number.
    pub by_card: [usize; CARDS as usize],
    /// For each strength here, which counts from 0 without gaps, the number that the rules give it.
    pub rule_strengths: Vec<u8>,
}

/// A class of viras that leave the same number of cards of each strength, and so give the same
/// game.
pub(crate) struct ViraKind {
    pub viras: Vec<Vira>,
    /// The probability that the vira is one of these.
    pub chance: f64,
    pub matchups: Matchups,
}

impl Vira {
    pub fn new(card: Option<Card>, deck: Deck) -> Vira {
        let ranking = Ranking::under(card, deck);
        let mut rest: Vec<Card> = deck.cards().filter(|&other| Some(other) != card).collect();
        sort_by_key(&mut rest, |&card| ranking.strength(card));
        let alike = rest.chunk_by(|&a, &b| ranking.strength(a) == ranking.strength(b));
        let cards: Vec<Vec<Card>> = alike.map(Vec::from).collect();
        let mut by_card = [0; CARDS as usize];
        for (strength, alike) in cards.iter().enumerate() {
            alike.iter().for_each(|card| by_card[usize::from(card.0)] = strength);
        }
        let rule_strengths = cards.iter().map(|alike| ranking.strength(alike[0])).collect();
        Vira { card, cards, by_card, rule_strengths }
    }

    /// The strength of a card of the deck other than the vira.
    #[inline]
    pub fn strength(&self, card: Card) -> usize {
        self.by_card[usize::from(card.0)]
    }

    /// The first card in `hand` that has this `strength`.
    #[inline]
    pub fn find(&self, hand: &[Card], strength: usize) -> Card {
        *hand.iter().find(|&&card| self.strength(card) == strength).expect("it is held")
    }

    /// The strengths of a whole hand, the strongest first.
    pub fn strengths(&self, hand: &[Card]) -> Strengths {
        let mut strengths: Strengths = std::array::from_fn(|index| self.strength(hand[index]));
        strengths.sort_unstable_by(|a, b| b.cmp(a));
        strengths
    }

    /// The number of cards of each strength.
    pub fn counts(&self) -> Vec<u8> {
        self.cards.iter().map(|alike| alike.len() as u8).collect()
    }
}

/// The viras (turned-up cards) that the rules allow, grouped into those that give the same game, or
/// only the `given` vira.
pub(super) fn kinds(rules: &Rules, given: Option<Card>) -> Vec<ViraKind> {
    let deck = rules.house.deck;
    let is_any = rules.variant == Variant::Paulista && given.is_none();
    let one_of_each_rank = deck.cards().filter(|card| card.suit() == 0).map(Some);
    let cards = if is_any { one_of_each_rank.collect() } else { vec![given] };
    let viras = Vec::from_iter(cards.into_iter().map(|card| Vira::new(card, deck)));
    let kind = |alike: &[Vira]| ViraKind {
        viras: alike.to_vec(),
        chance: alike.len() as f64 / viras.len() as f64,
        matchups: Matchups::new(&alike[0].counts()),
    };
    viras.chunk_by(|a, b| a.counts() == b.counts()).map(kind).collect()
}

/// An upper limit on the number of card strengths: ten ranks and four manilhas (trumps).
pub(super) const MAX_STRENGTHS: usize = 14;

/// The strengths of the cards that a seat still holds, the weakest first.
pub(super) type Holding = ArrayVec<usize, HAND_SIZE>;

/// Every sorted list of up to three card strengths, by length, in the order of [`index_of`].
pub(super) struct Holdings([Vec<Holding>; HAND_SIZE + 1]);

impl Holdings {
    pub fn new(strengths: usize) -> Holdings {
        let mut by_size = [vec![Holding::new()], Vec::new(), Vec::new(), Vec::new()];
        for size in 1..=HAND_SIZE {
            for best in 0..strengths {
                let under = by_size[size - 1].iter().filter(|rest| rest.last() <= Some(&best));
                let with_best = Vec::from_iter(under.map(|rest| with(rest, best)));
                by_size[size].extend(with_best);
            }
        }
        Holdings(by_size)
    }

    /// Every sorted list of so many `cards`' strengths that a seat could hold.
    #[inline(always)]
    pub fn of(&self, cards: usize) -> &[Holding] {
        &self.0[cards]
    }

    /// The number of strengths in the deck.
    #[inline(always)]
    pub fn strengths(&self) -> usize {
        self.0[1].len()
    }
}

/// The index of a sorted list of card strengths among those of its length, in colexicographic
/// order.
pub(super) fn index_of(holding: &[usize]) -> usize {
    let [low, middle, high] = [0, 1, 2].map(|index| holding.get(index).copied().unwrap_or(0));
    high * (high + 1) * (high + 2) / 6 + pair(middle, low)
}

/// The sorted card strengths in `holding`, with `card` added.
pub(super) fn with(holding: &Holding, card: usize) -> Holding {
    let mut more = holding.clone();
    more.insert(holding.partition_point(|&held| held < card), card);
    more
}

/// The card strengths in `holding` less one `card`, or `None` if it has no such card.
pub(super) fn without(holding: &Holding, card: usize) -> Option<Holding> {
    let mut rest = holding.clone();
    rest.remove(holding.iter().position(|&held| held == card)?);
    Some(rest)
}

/// The index of the cards left in `holding` after it plays `card`, which it must have.
pub(super) fn index_without(holding: &Holding, card: usize) -> usize {
    index_of(&without(holding, card).expect("it is held"))
}

/// The number of permutations of `holding` that only swap cards of equal strength: a product of
/// factorials, such as 2 for `[3, 3, 7]`.
pub(super) fn orders(holding: &[usize]) -> f64 {
    holding.chunk_by(usize::eq).flat_map(|alike| 1..=alike.len()).product::<usize>() as f64
}

/// The number of card combinations that make a sorted `holding`, from a deck with `counts` cards of
/// each strength.
#[inline(always)]
pub(super) fn ways(counts: &[u8], holding: &[usize]) -> f64 {
    /// The binomial coefficients, for up to three cards out of up to four.
    const CHOOSE: [[u8; HAND_SIZE + 1]; 5] =
        [[1, 0, 0, 0], [1, 1, 0, 0], [1, 2, 1, 0], [1, 3, 3, 1], [1, 4, 6, 4]];
    let choose = |card: usize, alike: usize| CHOOSE[usize::from(counts[card])][alike];
    f64::from(match *holding {
        // A fast path: most hands have three different strengths, and setup counts a million hands.
        [a, b, c] if a != b && b != c => counts[a] * counts[b] * counts[c],
        _ => holding.chunk_by(usize::eq).map(|alike| choose(alike[0], alike.len())).product(),
    })
}

/// The number of hands that a deck with these `counts` can deal, once so many cards are `out`.
pub(super) fn hands_beside(counts: &[u8], out: usize) -> f64 {
    let left = f64::from(counts.iter().sum::<u8>()) - out as f64;
    left * (left - 1.0) * (left - 2.0) / 6.0
}

/// The strengths of a whole hand, the strongest first.
pub(super) type Strengths = [usize; 3];

/// The number of deals in which each hand meets each other one. The opponent's hand is indexed by
/// the card that it plays first, and the *pair* of cards that it keeps.
pub(crate) struct Matchups {
    /// The number of strengths in the deck.
    pub strengths: usize,
    /// The number of different pairs of strengths.
    pub pairs: usize,
    pub hands: Vec<Strengths>,
    /// The number of card combinations that make each hand.
    pub ways: Vec<f64>,
    /// The number of ways to deal each opposing hand from the remaining cards: by own hand, then by
    /// the opponent's first card, then by the two cards that it keeps.
    rivals: Vec<u8>,
    /// The number of ways to deal both hands.
    pub deals: f64,
}

/// The index of a pair of card strengths, whose `high` one is at least its `low` one.
pub(super) fn pair(high: usize, low: usize) -> usize {
    high * (high + 1) / 2 + low
}

/// Every pair of strengths, in the order of [`pair`].
pub(super) fn pairs(strengths: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..strengths).flat_map(|high| (0..=high).map(move |low| [high, low]))
}

/// The index of the two cards that a hand keeps when it plays `card`, which it must have.
pub(super) fn kept([high, middle, low]: Strengths, card: usize) -> usize {
    // The middle card takes the place of the one that is played.
    pair(if card == high { middle } else { high }, if card == low { middle } else { low })
}

impl Matchups {
    /// Counts how often each two hands meet, in a deck with so many `cards` of each strength.
    pub fn new(cards: &[u8]) -> Matchups {
        let strengths = cards.len();
        let with_high = |[mid, low]: [usize; 2]| (mid..strengths).map(move |high| [high, mid, low]);
        let mut hands = Vec::from_iter(pairs(strengths).flat_map(with_high));
        hands.retain(|hand| ways(cards, hand) > 0.0);
        let mut rivals = Vec::new();
        for hand in &hands {
            let mut left = cards.to_vec();
            hand.iter().for_each(|&card| left[card] -= 1);
            for card in 0..strengths {
                let rival = |[high, low]: [usize; 2]| {
                    [card.max(high), card.clamp(low, high), card.min(low)]
                };
                rivals.extend(pairs(strengths).map(|pair| ways(&left, &rival(pair)) as u8));
            }
        }

        let ways = hands.iter().map(|hand| ways(cards, hand)).collect();
        let deals = hands_beside(cards, 0) * hands_beside(cards, HAND_SIZE);
        Matchups { strengths, pairs: pair(strengths, 0), hands, ways, rivals, deals }
    }

    /// The probability that both seats are dealt the same strengths. Only such a deal can end in a
    /// draw.
    pub fn mirrored(&self) -> f64 {
        let twins = |index, hand: Strengths| self.rivals(index, hand[0])[kept(hand, hand[0])];
        let both = |index: usize| self.ways[index] * f64::from(twins(index, self.hands[index]));
        (0..self.hands.len()).map(both).sum::<f64>() / self.deals
    }

    /// For each pair of strengths, the number of ways that the opponent can hold that pair and
    /// `card`, given the own hand at index `hand`.
    #[inline(always)]
    pub fn rivals(&self, hand: usize, card: usize) -> &[u8] {
        &self.rivals[(hand * self.strengths + card) * self.pairs..][..self.pairs]
    }
}
