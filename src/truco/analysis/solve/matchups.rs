//! The hands that a deck can deal, by strength alone, and how often each meets each other one.
//!
//! Strengths are numbered from 0 without gaps. A hand is seen as the card that it plays first and
//! the *pair* that it keeps.

/// Strongest first.
pub(super) type Strengths = [usize; 3];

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
    if card == high {
        pair(middle, low)
    } else if card == middle {
        pair(high, low)
    } else {
        pair(high, middle)
    }
}

impl Matchups {
    /// `cards` says how many there are of each strength.
    pub fn new(cards: &[u8]) -> Matchups {
        let strengths = cards.len();
        let under =
            |[middle, low]: [usize; 2]| (middle..strengths).map(move |high| [high, middle, low]);
        let hands: Vec<Strengths> =
            pairs(strengths).flat_map(under).filter(|&hand| ways(cards, hand) > 0).collect();
        let mut rivals = Vec::new();
        for hand in &hands {
            let mut left = cards.to_vec();
            hand.iter().for_each(|&card| left[card] -= 1);
            for card in 0..strengths {
                let rival = |[high, low]: [usize; 2]| {
                    [card.max(high), card.clamp(low, high), card.min(low)]
                };
                rivals.extend(pairs(strengths).map(|pair| ways(&left, rival(pair))));
            }
        }
        let threes = |of: f64| of * (of - 1.0) * (of - 2.0) / 6.0;
        let deck = f64::from(cards.iter().sum::<u8>());
        Matchups {
            strengths,
            pairs: pair(strengths, 0),
            ways: hands.iter().map(|&hand| ways(cards, hand).into()).collect(),
            hands,
            rivals,
            deals: threes(deck) * threes(deck - 3.0),
        }
    }

    /// The chance that both are dealt the same strengths, without which no hand is drawn.
    pub fn twins(&self) -> f64 {
        let both = |(index, &hand): (usize, &Strengths)| {
            self.ways[index] * f64::from(self.rivals(index, hand[0])[kept(hand, hand[0])])
        };
        self.hands.iter().enumerate().map(both).sum::<f64>() / self.deals
    }

    /// For each pair beside `card`: the ways for the rival of the `hand`-th hand to hold them.
    #[inline(always)]
    pub fn rivals(&self, hand: usize, card: usize) -> &[u8] {
        &self.rivals[(hand * self.strengths + card) * self.pairs..][..self.pairs]
    }
}

fn ways(cards: &[u8], [high, middle, low]: Strengths) -> u8 {
    let (repeats_high, repeats_middle) = (u8::from(high == middle), u8::from(middle == low));
    let earlier = repeats_middle * (1 + repeats_high);
    let ordered = cards[high]
        * cards[middle].saturating_sub(repeats_high)
        * cards[low].saturating_sub(earlier);
    ordered / ((1 + repeats_high) * (1 + earlier))
}
