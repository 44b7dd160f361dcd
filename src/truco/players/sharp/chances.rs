//! What `sharp` takes each score to be worth: the solver's values for two, whoever leads. It keeps
//! its own copy, since those may be solved more tightly.

use crate::game::matches::Score;
use crate::truco::rules::{TARGET, Variant};

const CERTAIN: i32 = 10_000;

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
const MINEIRO: [[u16; 6]; 6] = [
    [5000, 4077, 3099, 2177, 1252, 683],
    [5923, 5000, 3961, 2917, 1777, 1027],
    [6901, 6039, 5000, 3880, 2527, 1570],
    [7823, 7083, 6120, 5000, 3496, 2302],
    [8748, 8223, 7473, 6504, 5000, 3719],
    [9317, 8973, 8430, 7698, 6281, 5000],
];

/// The chance of the match, in 10,000ths, of the side that has the first points of `score` and then
/// wins so many `points`. Below zero, it loses them.
#[inline(always)]
pub(crate) fn chance(variant: Variant, [own, other]: Score, points: i32) -> i32 {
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
