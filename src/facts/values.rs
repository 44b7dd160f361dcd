//! A set of a fact's values.

use std::ops::RangeInclusive;

/// Its ranges ascend, and neither overlap nor touch. So equal sets are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values(Vec<RangeInclusive<u16>>);

impl Values {
    pub fn ranges(&self) -> &[RangeInclusive<u16>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(RangeInclusive::len).sum()
    }

    pub fn contains(&self, value: u16) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }

    pub fn iter(&self) -> impl Iterator<Item = u16> {
        self.0.iter().cloned().flatten()
    }

    pub fn common(&self, other: &Values) -> Values {
        let mut shared = Vec::new();
        for a in &self.0 {
            shared
                .extend(other.0.iter().map(|b| *a.start().max(b.start())..=*a.end().min(b.end())));
        }
        shared.into_iter().collect()
    }

    pub fn others(&self) -> Values {
        let mut gaps = Vec::new();
        let mut next = Some(0);
        for range in &self.0 {
            gaps.extend(next.zip(range.start().checked_sub(1)).map(|(first, last)| first..=last));
            next = range.end().checked_add(1);
        }
        gaps.extend(next.map(|first| first..=u16::MAX));
        gaps.into_iter().collect()
    }
}

impl From<RangeInclusive<u16>> for Values {
    fn from(range: RangeInclusive<u16>) -> Values {
        Values::from_iter([range])
    }
}

impl FromIterator<RangeInclusive<u16>> for Values {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u16>>>(ranges: I) -> Values {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        let mut joined: Vec<RangeInclusive<u16>> = Vec::new();
        for range in ranges {
            match joined.last_mut() {
                Some(last) if *range.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => joined.push(range),
            }
        }
        Values(joined)
    }
}
