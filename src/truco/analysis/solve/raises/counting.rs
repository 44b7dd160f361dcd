//! What the end of a hand is worth to each holding, summed over the other seat's.
//!
//! `left` has the cards of each strength that nobody has shown, and `reach` the chance that each of
//! the other's holdings got here. A holding's own cards are not among those that the other can have.
//! So each sum is taken once over all that is left, and then corrected.

use fearless_simd::{Simd, SimdFrom, f32x16};

use super::holdings::MOST_STRENGTHS;

/// The same `pay` whatever is held. Each seat has one card or two: `held` gives the own first.
#[inline(always)]
pub(super) fn whatever_is_held<S: Simd>(
    pay: f32,
    held: [u8; 2],
    left: &[f32x16<S>],
    reach: &[f32x16<S>],
    values: &mut [f32x16<S>],
) {
    if held[1] == 1 {
        let mut all = f32x16::simd_from(left[0].simd, 0.0);
        for (&reach, &left) in reach.iter().zip(left) {
            all += reach * left;
        }
        return without_own_cards(pay, held[0], all, reach, values);
    }
    // By strength: how much of the sum needs one given card.
    let mut needing = [f32x16::simd_from(left[0].simd, 0.0); MOST_STRENGTHS];
    let mut all = needing[0];
    for (high, &left_high) in left.iter().enumerate() {
        let row = &reach[high * (high + 1) / 2..][..=high];
        let twins = row[high] * (left_high - 1.0);
        let mut partners = twins;
        for ((needing, &reach), &left_low) in needing.iter_mut().zip(&row[..high]).zip(left) {
            partners += reach * left_low;
            *needing += reach * left_high;
        }
        needing[high] += partners + twins;
        all += partners * left_high;
    }
    without_own_cards(pay, held[0], all, &needing[..left.len()], values);
    if held[0] == 2 {
        // A pair that needs both own cards was taken off twice. Twins are counted in both orders.
        for (value, &reach) in values.iter_mut().zip(reach) {
            *value += reach * pay;
        }
        for card in 0..left.len() {
            let twins = card * (card + 3) / 2;
            values[twins] += reach[twins] * pay;
        }
    }
}

#[inline(always)]
fn without_own_cards<S: Simd>(
    pay: f32,
    held: u8,
    all: f32x16<S>,
    needing: &[f32x16<S>],
    values: &mut [f32x16<S>],
) {
    if held == 1 {
        for (value, &needing) in values.iter_mut().zip(needing) {
            *value = (all - needing) * pay;
        }
        return;
    }
    for (high, &needing_high) in needing.iter().enumerate() {
        let rest = all - needing_high;
        for (value, &needing_low) in
            values[high * (high + 1) / 2..][..=high].iter_mut().zip(needing)
        {
            *value = (rest - needing_low) * pay;
        }
    }
}

/// One card against one, with the pay for the higher, an equal and the lower.
#[inline(always)]
pub(super) fn showdown<S: Simd>(
    [higher, equal, lower]: [f32; 3],
    left: &[f32x16<S>],
    reach: &[f32x16<S>],
    values: &mut [f32x16<S>],
) {
    let mut below = f32x16::simd_from(left[0].simd, 0.0);
    for ((value, &reach), &left) in values.iter_mut().zip(reach).zip(left) {
        let weight = reach * left;
        *value = below * (higher - lower) + (weight * (equal - lower) - reach * equal);
        below += weight;
    }
    let if_all_were_higher = below * lower;
    for value in values {
        *value += if_all_were_higher;
    }
}
