//! How a hand can end, and what that is worth.

use crate::truco::analysis::solve::bounds::Prizes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Won {
        winner: usize,
        stake: u32,
    },
    /// The higher of the last two cards wins. Whoever plays the sixth knows the result, so the
    /// betting before it needs no tree.
    LastTrick {
        last: usize,
        tie_winner: Option<usize>,
        stake: u32,
        raise: Option<LastRaise>,
    },
}

/// The last player raises with every card that does not lose, and may bluff with the others. What
/// the other gets is linear in its chance of accepting, but for a bend where bluffs stop paying. So
/// it needs only to choose among never, that bend, and always.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LastRaise {
    pub stake: u32,
    pub is_always_accepted: bool,
}

impl Outcome {
    /// The leader's chance of the match if its last card is the higher, equal, and the lower.
    pub fn worth(self, prizes: &Prizes) -> [f64; 3] {
        match self {
            Outcome::Won { winner, stake } => [prizes.won(winner, stake); 3],
            Outcome::LastTrick { last, tie_winner, stake, raise } => {
                let mut won = [0, 1].map(|seat| prizes.won(seat, stake));
                let mut drawn = prizes.drawn;
                if let Some(raise) = raise {
                    let accepts = self.accepts(prizes);
                    let refused = (1.0 - accepts) * won[last];
                    drawn = refused + accepts * drawn;
                    won[last] = refused + accepts * prizes.won(last, raise.stake);
                }
                [won[0], tie_winner.map_or(drawn, |seat| won[seat]), won[1]]
            }
        }
    }

    /// How often a raise before the sixth card is accepted.
    pub fn accepts(self, prizes: &Prizes) -> f64 {
        let Outcome::LastTrick { last, stake, raise: Some(raise), .. } = self else { return 1.0 };
        if raise.is_always_accepted {
            return 1.0;
        }
        // Just so often that a bluff gains nothing.
        let stolen = prizes.won(last, stake);
        (stolen - prizes.won(1 - last, stake)) / (stolen - prizes.won(1 - last, raise.stake))
    }
}
