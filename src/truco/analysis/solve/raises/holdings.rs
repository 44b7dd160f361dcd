//! The cards that a seat may still hold, by strength alone, and their places in a vector.

use arrayvec::ArrayVec;

use crate::truco::rules::HAND_SIZE;

/// The full deck has ten ranks and four manilhas.
pub(super) const MOST_STRENGTHS: usize = 14;

/// Strengths, numbered from 0 without gaps. The weakest comes first.
pub(super) type Holding = ArrayVec<usize, HAND_SIZE>;

/// Every holding, by its number of cards, in the order of [`place`].
pub(super) struct Holdings([Vec<Holding>; HAND_SIZE + 1]);

impl Holdings {
    pub fn new(strengths: usize) -> Holdings {
        let mut by_size = [vec![Holding::new()], Vec::new(), Vec::new(), Vec::new()];
        for size in 1..=HAND_SIZE {
            for best in 0..strengths {
                let under =
                    by_size[size - 1].iter().filter(|rest| rest.iter().all(|&card| card <= best));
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

/// `None` if it lacks the card.
pub(super) fn without(holding: &Holding, card: usize) -> Option<Holding> {
    let mut rest = holding.clone();
    rest.remove(holding.iter().position(|&held| held == card)?);
    Some(rest)
}

/// In how many orders the same cards can be drawn as the same strengths.
pub(super) fn orders(holding: &[usize]) -> f64 {
    (0..holding.len()).map(|index| 1.0 + copies_before(holding, index)).product()
}

/// How many sets of cards make the holding, where `counts` has the cards of each strength.
pub(super) fn ways(counts: &[u8], holding: &[usize]) -> f64 {
    let left =
        |index: usize| (f64::from(counts[holding[index]]) - copies_before(holding, index)).max(0.0);
    (0..holding.len()).map(left).product::<f64>() / orders(holding)
}

fn copies_before(holding: &[usize], index: usize) -> f64 {
    holding[..index].iter().filter(|&&card| card == holding[index]).count() as f64
}
