//! Counts how often each byte occurs. Adding to memory is what takes the time, so a long run counts
//! its bytes in pairs.

use std::cell::RefCell;

const PAIRS: usize = 1 << 16;
/// With fewer bytes, reading the table of pairs would cost more than it saves.
const FEWEST_FOR_PAIRS: u64 = 1 << 17;

type Pairs = Box<[u32; PAIRS]>;

thread_local! {
    /// Empty tables. A new one for each chunk would have the system map and clear its pages again.
    static SPARE: RefCell<Vec<Pairs>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Counter {
    pairs: Option<Pairs>,
}

impl Counter {
    /// It must be emptied after so many blocks of games, before a count can overflow.
    pub const MOST_BLOCKS: u64 = 1 << 16;

    pub fn new(bytes: u64) -> Counter {
        let new = || vec![0; PAIRS].try_into().expect("it has that length");
        Counter {
            pairs: (bytes >= FEWEST_FOR_PAIRS)
                .then(|| SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(new)),
        }
    }

    pub fn finish(mut self, histogram: &mut [u64; 256]) {
        self.empty_into(histogram);
        SPARE.with_borrow_mut(|spare| spare.extend(self.pairs));
    }

    /// What it does not keep for later goes straight into `histogram`.
    pub fn add(&mut self, bytes: &[u8], histogram: &mut [u64; 256]) {
        let Some(pairs) = &mut self.pairs else { return count_singly(bytes, histogram) };
        let (groups, rest) = bytes.as_chunks::<16>();
        for group in groups {
            for &pair in group.as_chunks::<2>().0 {
                pairs[usize::from(u16::from_le_bytes(pair))] += 1;
            }
        }
        rest.iter().for_each(|&byte| histogram[usize::from(byte)] += 1);
    }

    pub fn empty_into(&mut self, histogram: &mut [u64; 256]) {
        let Some(pairs) = &mut self.pairs else { return };
        let mut firsts = [0u32; 256];
        for (row, second) in pairs.as_chunks_mut::<256>().0.iter_mut().zip(histogram.iter_mut()) {
            let sum: u32 = row.iter().sum();
            *second += u64::from(sum);
            // Most values never occur.
            if sum == 0 {
                continue;
            }
            firsts.iter_mut().zip(row).for_each(|(first, count)| *first += std::mem::take(count));
        }
        histogram.iter_mut().zip(firsts).for_each(|(count, first)| *count += u64::from(first));
    }
}

fn count_singly(bytes: &[u8], histogram: &mut [u64; 256]) {
    // With one table, a run of equal bytes would wait on its own stores.
    const TABLES: usize = 8;
    let mut tables = [[0u32; 256]; TABLES];
    let (groups, rest) = bytes.as_chunks::<TABLES>();
    for group in groups {
        for (table, &byte) in tables.iter_mut().zip(group) {
            table[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        tables[0][usize::from(byte)] += 1;
    }
    for (value, count) in histogram.iter_mut().enumerate() {
        *count += u64::from(tables.iter().map(|table| table[value]).sum::<u32>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_and_single_bytes_give_one_histogram() {
        let bytes: Vec<u8> = (0..10_007u32).map(|index| (index * index / 7) as u8).collect();
        let histogram = |expected_bytes| {
            let mut counter = Counter::new(expected_bytes);
            let mut histogram = [0; 256];
            for part in bytes.chunks(999) {
                counter.add(part, &mut histogram);
                counter.empty_into(&mut histogram);
            }
            histogram
        };
        assert_eq!(histogram(1), histogram(FEWEST_FOR_PAIRS));
        assert_eq!(histogram(1).iter().sum::<u64>(), 10_007);
    }
}
