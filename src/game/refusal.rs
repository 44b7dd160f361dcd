//! Why a table is refused. The cause is a value, and becomes a sentence only when it is shown.

use crate::Error;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "requests"), expect(dead_code, reason = "some are refusals of commands"))]
pub(crate) enum Refusal {
    #[error("--{option} {value} is not allowed: {limit}")]
    Beyond { option: &'static str, value: usize, limit: Limit },
    #[error("--{option} needs --{other}")]
    Needs { option: &'static str, other: &'static str },
    #[error("--{option} needs --players {needed}, not {players}")]
    NeedsPlayers { option: &'static str, needed: usize, players: usize },
    #[error("{needed_by} needs two sides, so --players is 2 or 4, not 3")]
    ThreeSides { needed_by: &'static str },
    #[error(
        "--strategy names {named} strategies, but their number must divide the {players} players"
    )]
    UnevenStrategies { named: usize, players: usize },

    #[error("--{option} cannot be used with --match, which deals many hands")]
    GivenInMatch { option: &'static str },
    #[error("--{option} {given} contradicts --match {name}, which has --{option} {fixed}")]
    FixedByMatch {
        option: &'static str,
        given: &'static str,
        name: &'static str,
        fixed: &'static str,
    },
    #[error("--score {}x{} is a finished match; both scores must be below {target}", score[0], score[1])]
    FinishedMatch { score: [u32; 2], target: u32 },
    #[error("--score {}x{} cannot happen in --variant mineiro, where scores are even", score[0], score[1])]
    OddScore { score: [u32; 2] },

    #[error("--draw needs a dorme, and {players} players with {} each leave none; try --players 2 or a smaller --hand-size", counted(*hand_size as u64, "tile"))]
    NoDorme { players: usize, hand_size: usize },
    #[error(
        "--redeal {doubles} lets fewer than one deal in a hundred stand; raise it, or give each seat fewer tiles or doubles"
    )]
    EndlessRedeal { doubles: usize },
    #[error("search cannot play with --draw; use expert, variety or doubles")]
    SearchWithDraw,
    #[error(
        "--deck clean has no 4, 5, 6 or 7, and so no {card}; give a Q, J, K, A, 2 or 3, or use --deck full"
    )]
    NotInDeck { card: String },
    #[error(
        "--deck clean is for --variant paulista, since Mineiro's manilhas include a 4 and two 7s"
    )]
    CleanMineiro,

    #[error("--hand is given {given} times, but there are {players} players")]
    TooManyHands { given: usize, players: usize },
    #[error("--hand '{hand}' has {}, but --hand-size is {hand_size}; remove some or raise it", counted(*tiles as u64, "tile"))]
    HandTooLarge { hand: String, tiles: usize, hand_size: usize },
    #[error("--hand gives {pieces} to two seats; take it from one")]
    GivenTwice { pieces: String },
    #[error("--vira {card} is also in a --hand; change one of them")]
    ViraInHand { card: String },
    #[error("--vira cannot be used with --variant mineiro, whose manilhas are fixed")]
    ViraInMineiro,

    #[error(
        "solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'"
    )]
    SolveNeedsTwo { players: usize },
    #[error("at {}x{} a raise is allowed, which solve does not cover; give a score with a side at {brink}, or use 'simstats advise truco'", score[0], score[1])]
    SolveWithRaises { score: [u32; 2], brink: u32 },
    #[error(
        "solve needs all three cards in --hand, not {cards}; later in a hand, use 'simstats advise truco'"
    )]
    SolveNeedsWholeHand { cards: usize },
    #[error(
        "the mão de ferro is played blind, so there is nothing to choose; if your table looks at the cards, add --iron sighted"
    )]
    BlindHand,
    #[error("a table of {players} has no seat {seat}; give --seat 1 to {players}")]
    NoSuchSeat { seat: usize, players: usize },
}

/// What an option's number may be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("domino takes 2, 3 or 4 players")]
    DominoPlayers,
    #[error("truco takes 2 or 4 players")]
    TrucoPlayers,
    #[error("with 28 tiles, {players} players get 1 to {most} each")]
    Tiles { players: usize, most: usize },
    #[error("the dorme has {}, and the reserve must be smaller; lower it, or try --players 2", counted(*dorme as u64, "tile"))]
    Reserve { dorme: usize },
    #[error("a deal can be void for 4, 5, 6 or 7 doubles")]
    Redeal,
    #[error("a match goes to 1 to 1,000 points")]
    Target,
}

/// Released functions promise [`Error::Invalid`].
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::Invalid(refusal.to_string())
    }
}

/// Returns the refusal unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $refusal:expr) => {
        let holds: bool = $condition;
        if !holds {
            return Err($refusal);
        }
    };
}
pub(crate) use ensure;
