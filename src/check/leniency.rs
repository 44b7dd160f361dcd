//! What a program may leave unsaid in its moves. Only the whole log tells whether it does.

use crate::language::tr;

/// A set of the things that are understood without being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leniency(u8);

impl Leniency {
    pub const NONE: Leniency = Leniency(0);
    pub const FORCED_PASSES: Leniency = Leniency(1);
    pub const FORCED_DRAWS: Leniency = Leniency(2);
    /// Which end a tile went on.
    pub const ENDS: Leniency = Leniency(4);
    pub const ALL: Leniency = Leniency(7);
    pub(super) const SETS: usize = 8;

    pub fn has(self, other: Leniency) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Leniency) -> Leniency {
        Leniency(self.0 & !other.0)
    }

    pub(super) fn common(self, other: Leniency) -> Leniency {
        Leniency(self.0 & other.0)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// From the strictest on.
    pub(super) fn subsets(self) -> impl Iterator<Item = Leniency> {
        (0..=self.0).map(Leniency).filter(move |&subset| self.has(subset))
    }

    /// Each single thing, and the note that says that it was understood.
    pub(super) fn notes() -> [(Leniency, String); 3] {
        [
            (
                Leniency::FORCED_PASSES,
                tr!(
                    "Note: the log writes no pass, so a seat with no move is taken to have passed."
                ),
            ),
            (
                Leniency::FORCED_DRAWS,
                tr!("Note: the log writes no draw, so a seat with no move is taken to have drawn."),
            ),
            (
                Leniency::ENDS,
                tr!(
                    "Note: the log does not put a tile's matching half first, so a game passes if some choice of ends is legal."
                ),
            ),
        ]
    }
}
