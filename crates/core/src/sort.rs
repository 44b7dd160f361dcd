//! Sorting for cold code. The standard library's sort is compiled anew for each type and closure,
//! which slows the build. These functions share one copy, at the price of a dynamic call for each
//! comparison.

use std::cmp::Ordering;
use std::collections::BTreeSet;

/// Sorts `items`, and keeps equal ones in their order.
pub fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    let mut unsorted = Vec::from_iter(items.drain(..).map(Some));
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
}

/// Sorts `items` by a key, and keeps equal ones in their order.
pub fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// The set of `items`, built by insertion, since `collect` would sort them first.
pub fn set_of<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

/// The `items` in their order, each only at its first appearance.
pub fn without_repeats<T: Ord + Copy>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut seen = BTreeSet::new();
    items.filter(move |&item| seen.insert(item))
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn equal_items_keep_their_order() {
        let mut words = vec!["bb", "c", "aa", "a"];
        super::sort_by_key(&mut words, |word| word.len());
        assert_eq!(words, ["c", "a", "bb", "aa"]);
    }
}
