//! From the scores of some options to how often each is taken.

use arrayvec::ArrayVec;

use crate::Dice;

/// A domino hand can have so many moves.
pub(crate) const MOST_OPTIONS: usize = 14;

pub(crate) type Scores = ArrayVec<i32, MOST_OPTIONS>;

/// An option that scores this much more than another is twice as likely.
pub(crate) const DOUBLING: i32 = 4096;
/// The faces of the die that picks an option. One that earns under half a face is never taken.
pub(crate) const FACES: u8 = 128;

/// 65,536, halved in sixteen even steps.
const HALVING: [u32; 16] = [
    65536, 62757, 60097, 57549, 55109, 52773, 50535, 48393, 46341, 44376, 42495, 40693, 38968,
    37316, 35734, 34219,
];

/// The index of the top score, or of the first of them.
#[inline(always)]
pub(crate) fn best(scores: &[i32]) -> usize {
    let mut best = 0;
    let mut top = i32::MIN;
    for (index, &score) in scores.iter().enumerate() {
        best = std::hint::select_unpredictable(score > top, index, best);
        top = top.max(score);
    }
    best
}

/// How likely each option is, where the likeliest is 65,536.
#[inline(always)]
pub(crate) fn odds(scores: &[i32]) -> impl Iterator<Item = u32> + Clone {
    let top = scores.iter().fold(i32::MIN, |top, &score| top.max(score));
    scores.iter().map(move |&score| {
        let steps = top.abs_diff(score) / (DOUBLING as u32 / 16);
        HALVING[steps as usize % 16] >> (steps / 16).min(31)
    })
}

/// The option that this face of the die picks. The options share the faces out in their order.
#[inline(always)]
pub(crate) fn pick(scores: &[i32], face: u8) -> usize {
    let odds = odds(scores);
    let middle = (2 * u32::from(face) + 1) * odds.clone().sum::<u32>();
    let mut so_far = 0;
    let mut passed = 0;
    for odds in odds {
        so_far += odds;
        passed += usize::from(2 * u32::from(FACES) * so_far <= middle);
    }
    passed
}

/// The name of the player who picks with slips.
pub(crate) const CASUAL: &str = "casual-1";

/// As [`pick`], at a softmax temperature of so many `eighths`. Above 8, worse options are taken more often.
pub(crate) fn pick_with_slips(scores: &[i32], eighths: i32, dice: &mut Dice) -> usize {
    let scores = Scores::from_iter(
        scores.iter().map(|&score| (8 * i64::from(score) / i64::from(eighths)) as i32),
    );
    pick(&scores, dice.below(FACES.into()) as u8)
}

/// The share of the faces that [`pick`] each option.
pub(crate) fn frequencies(scores: &[i32]) -> impl Iterator<Item = f64> {
    let total: u32 = odds(scores).sum();
    let faces_up_to = move |odds: u32| (2 * u32::from(FACES) * odds + total - 1) / (2 * total);
    let mut so_far = 0;
    odds(scores).map(move |odds| {
        so_far += odds;
        f64::from(faces_up_to(so_far) - faces_up_to(so_far - odds)) / f64::from(FACES)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_doubling_makes_an_option_twice_as_likely() {
        let scores = [0, DOUBLING, -20 * DOUBLING, 0];
        assert_eq!(Vec::from_iter(frequencies(&scores)), [0.25, 0.5, 0.0, 0.25]);
        assert_eq!([0, 31, 32, 95, 96, 127].map(|face| pick(&scores, face)), [0, 0, 1, 1, 3, 3]);
        assert_eq!(best(&[3, 7, 7, -1]), 1);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_frequencies_are_those_of_the_die(
            scores in prop::collection::vec(-5 * DOUBLING..5 * DOUBLING, 1..=MOST_OPTIONS),
        ) {
            let mut picked = vec![0.0; scores.len()];
            for face in 0..FACES {
                picked[pick(&scores, face)] += 1.0 / f64::from(FACES);
            }
            assert_eq!(picked, Vec::from_iter(frequencies(&scores)));
        }
    }
}
