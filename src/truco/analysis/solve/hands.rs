//! Cards by strength alone: the decks that the viras leave, the hands that those can deal, and how
//! often each hand meets each other one. Strengths are numbered from 0 without gaps.

use arrayvec::ArrayVec;

use crate::truco::rules::{CARDS, Card, Deck, HAND_SIZE, Ranking, Rules, Variant};

/// A vira, and the deck that it leaves.
#[derive(Clone)]
pub(crate) struct Vira {
    /// Mineiro has none.
    pub card: Option<Card>,
    /// The rest of the deck by strength, weakest first.
    pub cards: Vec<Vec<Card>>,
    /// The strength of each card, by the card's number.
    pub by_card: [usize; CARDS as usize],
    /// The number that the rules give each strength. Those numbers have gaps.
    pub rule_strengths: Vec<u8>,
}

/// Viras that leave the same number of cards of each strength, and so the same game.
pub(crate) struct ViraKind {
    pub viras: Vec<Vira>,
    pub chance: f64,
    pub matchups: Matchups,
}

impl Vira {
    pub fn new(card: Option<Card>, deck: Deck) -> Vira {
        let ranking = Ranking::under(card, deck);
        let mut rest: Vec<Card> = deck.cards().filter(|&other| Some(other) != card).collect();
        rest.sort_by_key(|&card| ranking.strength(card));
        let alike = rest.chunk_by(|&a, &b| ranking.strength(a) == ranking.strength(b));
        let cards: Vec<Vec<Card>> = alike.map(Vec::from).collect();
        let mut by_card = [0; CARDS as usize];
        for (strength, alike) in cards.iter().enumerate() {
            alike.iter().for_each(|card| by_card[usize::from(card.0)] = strength);
        }
        let rule_strengths = cards.iter().map(|alike| ranking.strength(alike[0])).collect();
        Vira { card, cards, by_card, rule_strengths }
    }

    #[inline]
    pub fn strength(&self, card: Card) -> usize {
        self.by_card[usize::from(card.0)]
    }

    /// The first card in `hand` that has this `strength`.
    #[inline]
    pub fn find(&self, hand: &[Card], strength: usize) -> Card {
        *hand.iter().find(|&&card| self.strength(card) == strength).expect("it is held")
    }

    pub fn strengths(&self, hand: &[Card]) -> Strengths {
        let mut strengths: Strengths = std::array::from_fn(|index| self.strength(hand[index]));
        strengths.sort_unstable_by(|a, b| b.cmp(a));
        strengths
    }

    pub fn counts(&self) -> Vec<u8> {
        self.cards.iter().map(|alike| alike.len() as u8).collect()
    }
}

/// Every kind of vira, or only that of the `given` vira.
pub(super) fn kinds(rules: &Rules, given: Option<Card>) -> Vec<ViraKind> {
    let deck = rules.house.deck;
    let viras: Vec<Vira> = if rules.variant == Variant::Paulista && given.is_none() {
        deck.cards().filter(|card| card.suit() == 0).map(|it| Vira::new(Some(it), deck)).collect()
    } else {
        vec![Vira::new(given, deck)]
    };
    let kind = |alike: &[Vira]| ViraKind {
        viras: alike.to_vec(),
        chance: alike.len() as f64 / viras.len() as f64,
        matchups: Matchups::new(&alike[0].counts()),
    };
    viras.chunk_by(|a, b| a.counts() == b.counts()).map(kind).collect()
}

/// The full deck has ten ranks and four manilhas.
pub(super) const MOST_STRENGTHS: usize = 14;

/// The cards that a seat still holds, the weakest first.
pub(super) type Holding = ArrayVec<usize, HAND_SIZE>;

/// Every holding, by its number of cards, in the order of [`place`].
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

    #[inline(always)]
    pub fn of(&self, cards: usize) -> &[Holding] {
        &self.0[cards]
    }

    #[inline(always)]
    pub fn strengths(&self) -> usize {
        self.0[1].len()
    }
}

/// Where a holding stands among those with as many cards.
pub(super) fn place(holding: &[usize]) -> usize {
    let below = |(index, &card): (usize, &usize)| match index {
        0 => card,
        1 => card * (card + 1) / 2,
        _ => card * (card + 1) * (card + 2) / 6,
    };
    holding.iter().enumerate().map(below).sum()
}

pub(super) fn with(holding: &Holding, card: usize) -> Holding {
    let mut more = holding.clone();
    more.insert(holding.partition_point(|&held| held < card), card);
    more
}

/// The rest of a holding, or `None` if it lacks the `card`.
pub(super) fn without(holding: &Holding, card: usize) -> Option<Holding> {
    let mut rest = holding.clone();
    rest.remove(holding.iter().position(|&held| held == card)?);
    Some(rest)
}

/// The index of what a holding keeps when it plays `card`, which it must have.
pub(super) fn place_without(holding: &Holding, card: usize) -> usize {
    place(&without(holding, card).expect("it is held"))
}

/// In how many orders the same cards can be drawn as the same strengths.
pub(super) fn orders(holding: &[usize]) -> f64 {
    const FACTORIALS: [f64; HAND_SIZE + 1] = [1.0, 1.0, 2.0, 6.0];
    holding.chunk_by(usize::eq).map(|alike| FACTORIALS[alike.len()]).product()
}

/// How many sets of cards make a sorted `holding`, where `counts` has the cards of each strength.
#[inline(always)]
pub(super) fn ways(counts: &[u8], holding: &[usize]) -> f64 {
    /// The ways to choose up to three cards from up to four.
    const CHOOSE: [[u8; HAND_SIZE + 1]; 5] =
        [[1, 0, 0, 0], [1, 1, 0, 0], [1, 2, 1, 0], [1, 3, 3, 1], [1, 4, 6, 4]];
    let choose = |card: usize, alike: usize| CHOOSE[usize::from(counts[card])][alike];
    f64::from(match *holding {
        // Most hands have three strengths, and a solver's start counts a million of them.
        [a, b, c] if a != b && b != c => counts[a] * counts[b] * counts[c],
        _ => holding.chunk_by(usize::eq).map(|alike| choose(alike[0], alike.len())).product(),
    })
}

/// How many hands a deck with these `counts` can deal, once so many cards are `out`.
pub(super) fn hands_beside(counts: &[u8], out: usize) -> f64 {
    let left = f64::from(counts.iter().sum::<u8>()) - out as f64;
    left * (left - 1.0) * (left - 2.0) / 6.0
}

/// A whole hand, the strongest card first.
pub(super) type Strengths = [usize; 3];

/// How often each hand meets each other one. A rival's hand is seen as the card that it plays first
/// and the *pair* that it keeps.
pub(crate) struct Matchups {
    pub strengths: usize,
    pub pairs: usize,
    pub hands: Vec<Strengths>,
    /// How many sets of cards make each hand.
    pub ways: Vec<f64>,
    /// By hand, then by card and pair: how many sets of the other cards make that rival hand.
    rivals: Vec<u8>,
    /// The ways to deal both hands.
    pub deals: f64,
}

/// The number of a pair, whose `high` card is at least its `low` one.
pub(super) fn pair(high: usize, low: usize) -> usize {
    high * (high + 1) / 2 + low
}

/// Every pair, in the order of their numbers.
pub(super) fn pairs(strengths: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..strengths).flat_map(|high| (0..=high).map(move |low| [high, low]))
}

/// The pair that `hand` keeps when it plays `card`.
pub(super) fn kept([high, middle, low]: Strengths, card: usize) -> usize {
    match card {
        _ if card == high => pair(middle, low),
        _ if card == middle => pair(high, low),
        _ => pair(high, middle),
    }
}

impl Matchups {
    /// `cards` says how many there are of each strength.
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

    /// The chance that both are dealt the same strengths, without which no hand is drawn.
    pub fn twins(&self) -> f64 {
        let both = |(index, &hand): (usize, &Strengths)| {
            self.ways[index] * f64::from(self.rivals(index, hand[0])[kept(hand, hand[0])])
        };
        self.hands.iter().enumerate().map(both).sum::<f64>() / self.deals
    }

    /// The ways for the rival of the `hand`-th hand to hold `card` with each pair.
    #[inline(always)]
    pub fn rivals(&self, hand: usize, card: usize) -> &[u8] {
        &self.rivals[(hand * self.strengths + card) * self.pairs..][..self.pairs]
    }
}
