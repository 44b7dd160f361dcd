//! The fixed baseline that docs/speed.md states speeds against: a tight scalar bit-mask
//! implementation of the default games, on one thread, counting winners and endings only.
//! Its algorithm must not change, or the multiples of different releases could not be compared.
//!
//! It is built for the CPU at hand, which simstats itself is not:
//!
//! ```text
//! rustc --edition 2024 -O -C target-cpu=native benches/yardstick.rs -o target/yardstick
//! target/yardstick domino 20000000 4 7     # games, players, tiles each
//! target/yardstick truco 200000000
//! ```

use std::time::Instant;

/// xoshiro256++.
struct Rng([u64; 4]);

impl Rng {
    #[inline(always)]
    fn below(&mut self, n: u32) -> u32 {
        let s = &mut self.0;
        let word = s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]);
        let t = s[1] << 17;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= t;
        s[3] = s[3].rotate_left(45);
        ((u128::from(word) * u128::from(n)) >> 64) as u32
    }
}

/// Position of the `k`-th set bit.
#[inline(always)]
#[allow(unsafe_code)]
fn nth_bit(mask: u64, k: u32) -> u32 {
    // SAFETY: this line is compiled only for CPUs that have BMI2.
    #[cfg(target_feature = "bmi2")]
    return unsafe { std::arch::x86_64::_pdep_u64(1 << k, mask) }.trailing_zeros();
    #[cfg(not(target_feature = "bmi2"))]
    (0..k).fold(mask, |m, _| m & (m - 1)).trailing_zeros()
}

fn domino(rng: &mut Rng, games: u64, players: usize, size: usize) {
    // Bit order is opening priority: doubles above all other tiles, then by weight.
    let mut tiles: Vec<(usize, usize)> =
        (0..7).flat_map(|h| (0..=h).map(move |l| (h, l))).collect();
    tiles.sort_by_key(|&(h, l)| (h == l, h + l, h));
    let (mut suit, mut pips) = ([0u32; 8], [0usize; 32]);
    for (bit, &(h, l)) in tiles.iter().enumerate() {
        suit[h] |= 1 << bit;
        suit[l] |= 1 << bit;
        pips[bit] = h + l;
    }
    let weight = |mut hand: u32| {
        let mut sum = 0;
        while hand != 0 {
            sum += pips[hand.trailing_zeros() as usize & 31];
            hand &= hand - 1;
        }
        sum
    };
    let mut deck: [u32; 32] = std::array::from_fn(|i| 1 << i);
    let (mut opener_wins, mut blocked, mut shared) = (0u64, 0u64, 0u64);
    for _ in 0..games {
        let (mut hands, mut dealt, mut next) = ([0u32; 4], 0, 0);
        for hand in &mut hands[..players] {
            for _ in 0..size {
                deck.swap(next & 31, (next + rng.below(28 - next as u32) as usize) & 31);
                *hand |= deck[next & 31];
                next += 1;
            }
            dealt |= *hand;
        }
        let first = dealt.ilog2() as usize;
        let opener = hands.iter().position(|h| h >> first & 1 == 1).unwrap();
        let (mut a, mut b) = tiles[first];
        hands[opener] ^= 1 << first;
        dealt ^= 1 << first;
        let mut seat = opener;
        while hands[seat & 3] != 0 && dealt & (suit[a & 7] | suit[b & 7]) != 0 {
            seat = if seat + 1 == players { 0 } else { seat + 1 };
            let hand = hands[seat & 3];
            let on_b = if a == b { 0 } else { hand & suit[b & 7] };
            let moves = u64::from(hand & suit[a & 7]) | u64::from(on_b) << 32;
            if moves != 0 {
                let pick = nth_bit(moves, rng.below(moves.count_ones())) as usize;
                let (end, other) = if pick < 32 { (a, b) } else { (b, a) };
                (a, b) = (pips[pick & 31] - end, other);
                hands[seat & 3] ^= 1 << (pick & 31);
                dealt ^= 1 << (pick & 31);
            }
        }
        if hands[seat & 3] == 0 {
            opener_wins += u64::from(seat == opener);
            continue;
        }
        let mut keys = [(usize::MAX, 0); 4];
        for (key, &hand) in keys.iter_mut().zip(&hands[..players]) {
            *key = (weight(hand), (hand >> 21).trailing_zeros());
        }
        let best = *keys.iter().min().unwrap();
        blocked += 1;
        shared += u64::from(keys.iter().filter(|&&k| k == best).count() > 1);
        opener_wins += u64::from(keys[opener] == best);
    }
    let rate = |count: u64| count as f64 / games as f64;
    println!(
        "opener wins {:.5}  blocked {:.5}  shared {:.5}",
        rate(opener_wins),
        rate(blocked),
        rate(shared)
    );
}

fn truco(rng: &mut Rng, games: u64) {
    let mut strength = [[0i8; 64]; 16];
    for (vira, row) in strength.iter_mut().enumerate().take(10) {
        for (card, s) in row.iter_mut().enumerate().take(40) {
            *s = if card / 4 == (vira + 1) % 10 { 10 + card % 4 } else { card / 4 } as i8;
        }
    }
    let winner: [usize; 32] = std::array::from_fn(|i| {
        let (x, y, z) = (i / 9 % 3, i / 3 % 3, i % 3);
        match (x, y) {
            (1, 1) => z,
            (1, _) => y,
            _ if y == x || y == 1 || z == 1 => x,
            _ => z,
        }
    });
    let mut deck: [u8; 64] = std::array::from_fn(|i| i as u8);
    let mut counts = [0u64; 4];
    for _ in 0..games {
        for i in 0..7 {
            deck.swap(i, (i + rng.below(40 - i as u32) as usize) & 63);
        }
        let row = &strength[usize::from(deck[6] / 4) & 15];
        let trick = |t: usize| {
            ((row[usize::from(deck[t]) & 63] - row[usize::from(deck[t + 3]) & 63]).signum() + 1)
                as usize
        };
        counts[winner[(trick(0) * 9 + trick(1) * 3 + trick(2)) & 31] & 3] += 1;
    }
    let rate = |count: u64| count as f64 / games as f64;
    println!("seat 1 wins {:.5}  drawn {:.7}", rate(counts[2]), rate(counts[1]));
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let number = |i: usize, default: u64| {
        args.get(i).map_or(default, |a| a.parse().expect("a whole number"))
    };
    let games = number(2, 10_000_000);
    let mut rng = Rng([
        0x9e37_79b9_7f4a_7c15,
        0xbf58_476d_1ce4_e5b9,
        0x94d0_49bb_1331_11eb,
        0x2545_f491_4f6c_dd1d,
    ]);
    let start = Instant::now();
    match args.get(1).map(String::as_str) {
        Some("domino") => domino(&mut rng, games, number(3, 4) as usize, number(4, 7) as usize),
        Some("truco") => truco(&mut rng, games),
        _ => return eprintln!("usage: yardstick domino|truco GAMES [PLAYERS TILES]"),
    }
    println!("{:.0} games/s", games as f64 / start.elapsed().as_secs_f64());
}
