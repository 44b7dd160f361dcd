//! Which rows of a network belong to which input.

use super::weights::ROWS;

/// The rows of one input, one for each of its values.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    first: usize,
    values: usize,
}

impl Input {
    pub const fn first(values: usize) -> Input {
        Input { first: 0, values }
    }

    /// The input whose rows come next.
    pub const fn then(self, values: usize) -> Input {
        let first = self.first + self.values;
        assert!(first + values <= ROWS);
        Input { first, values }
    }

    #[inline(always)]
    pub fn row(self, value: usize) -> usize {
        #[cfg(test)]
        assert!(value < self.values, "the input at row {} has no {value}", self.first);
        self.first + value
    }
}
