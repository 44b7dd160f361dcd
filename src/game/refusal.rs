//! Why a table is refused. The cause is a value, and becomes a sentence only when it is shown.

use crate::Error;
use crate::error::Complaint;
use crate::language::{Field, tr};
use crate::text::Noun;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{}", tr!("{option} {value} is not allowed: {limit}", option = Field(option), value, limit))]
    Beyond { option: &'static str, value: usize, limit: Limit },
    #[error("{}", tr!("{option} needs {other}", option = Field(option), other = Field(other)))]
    Needs { option: &'static str, other: &'static str },
    #[error("{}", tr!("{option} needs {--players} {needed}, not {players}", option = Field(option), needed, players))]
    NeedsPlayers { option: &'static str, needed: usize, players: usize },
    #[error("{}", tr!("{needed_by} needs two sides, so {--players} is 2 or 4, not 3", needed_by = "compare"))]
    ThreeSidesCompared,
    #[error("{}", tr!("{needed_by} needs two sides, so {--players} is 2 or 4, not 3", needed_by = Field("match")))]
    ThreeSidesInMatch,
    #[error("{}", tr!("{--strategy} names {named} strategies, but their number must divide the {players} players", named, players))]
    UnevenStrategies { named: usize, players: usize },
    #[error("{}", tr!("{name} is the name of a built-in strategy; give the bot another", name))]
    BuiltInName { name: String },

    #[error("{}", tr!("{option} cannot be used with {--match}, which deals many hands", option = Field(option)))]
    GivenInMatch { option: &'static str },
    #[error("{}", tr!("{option} {given} contradicts {--match} {name}, which has {option} {fixed}", option = Field(option), given, name, fixed))]
    FixedByMatch {
        option: &'static str,
        given: &'static str,
        name: &'static str,
        fixed: &'static str,
    },
    #[error("{}", tr!("{--score} {first}x{second} is a finished match; both scores must be below {target}", first = score[0], second = score[1], target))]
    FinishedMatch { score: [u32; 2], target: u32 },
    #[error("{}", tr!("{--score} {first}x{second} cannot happen in {--variant mineiro}, where scores are even", first = score[0], second = score[1]))]
    OddScore { score: [u32; 2] },

    #[error("{}", tr!("{--draw} needs a dorme, and {players} players with {tiles} each leave none; try {--players 2} or a smaller {--hand-size}", tiles = Noun::Tile.counted(*hand_size as u64), players))]
    NoDorme { players: usize, hand_size: usize },
    #[error("{}", tr!("{--redeal} {doubles} lets fewer than one deal in a hundred stand; raise it, or give each seat fewer tiles or doubles", doubles))]
    EndlessRedeal { doubles: usize },
    #[error("{}", tr!("search cannot play with {--draw}; use sharp or expert"))]
    SearchWithDraw,
    #[error("{}", tr!("{--deck clean} has no 4, 5, 6 or 7, and so no {card}; give a Q, J, K, A, 2 or 3, or use {--deck full}", card))]
    NotInDeck { card: String },
    #[error("{}", tr!("{--deck clean} is for {--variant paulista}, since Mineiro's manilhas include a 4 and two 7s"))]
    CleanMineiro,

    #[error("{}", tr!("{--hand} is given {given} times, but there are {players} players", given, players))]
    TooManyHands { given: usize, players: usize },
    #[error("{}", tr!("{--hand} '{hand}' has {tiles}, but {--hand-size} is {hand_size}; remove some or raise it", tiles = Noun::Tile.counted(*tiles as u64), hand, hand_size))]
    HandTooLarge { hand: String, tiles: usize, hand_size: usize },
    #[error("{}", tr!("{--hand} gives {pieces} to two seats; take it from one", pieces))]
    GivenTwice { pieces: String },
    #[error("{}", tr!("{--vira} {card} is also in a {--hand}; change one of them", card))]
    ViraInHand { card: String },
    #[error("{}", tr!("{--vira} cannot be used with {--variant mineiro}, whose manilhas are fixed"))]
    ViraInMineiro,

    #[error("{}", tr!("solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'", players))]
    SolveNeedsTwo { players: usize },
    #[error("{}", tr!("solve needs all three cards in {--hand}, not {cards}; later in a hand, use 'simstats advise truco'", cards))]
    SolveNeedsWholeHand { cards: usize },
    #[error("{}", tr!("the mão de ferro is played blind, so there is nothing to choose; if your table looks at the cards, add {--iron sighted}"))]
    BlindHand,
    #[error("{}", tr!("a table of {players} has no seat {seat}; give {--seat} 1 to {players}", players, seat))]
    NoSuchSeat { seat: usize, players: usize },
    #[error("{}: {reason}", Field(option))]
    Unaskable { option: &'static str, reason: String },
}

/// What an option's number may be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("{}", tr!("domino takes 2, 3 or 4 players"))]
    DominoPlayers,
    #[error("{}", tr!("truco takes 2 or 4 players"))]
    TrucoPlayers,
    #[error("{}", tr!("with 28 tiles, {players} players get 1 to {most} each", players, most))]
    Tiles { players: usize, most: usize },
    #[error("{}", tr!("the dorme has {tiles}, and the reserve must be smaller; lower it, or deal fewer tiles with {--players} or {--hand-size}", tiles = Noun::Tile.counted(*dorme as u64)))]
    Reserve { dorme: usize },
    #[error("{}", tr!("a deal can be void for 4, 5, 6 or 7 doubles"))]
    Redeal,
    #[error("{}", tr!("a match goes to 1 to 1,000 points"))]
    Target,
}

impl Refusal {
    fn field(&self) -> &'static str {
        use Refusal::*;
        match self {
            Beyond { option, .. }
            | Needs { option, .. }
            | NeedsPlayers { option, .. }
            | Unaskable { option, .. }
            | GivenInMatch { option }
            | FixedByMatch { option, .. } => option,
            ThreeSidesCompared | ThreeSidesInMatch | SolveNeedsTwo { .. } => "players",
            UnevenStrategies { .. } | BuiltInName { .. } | SearchWithDraw => "strategy",
            FinishedMatch { .. } | OddScore { .. } => "score",
            NoDorme { .. } => "draw",
            EndlessRedeal { .. } => "redeal",
            NotInDeck { .. } | CleanMineiro => "deck",
            TooManyHands { .. }
            | HandTooLarge { .. }
            | GivenTwice { .. }
            | SolveNeedsWholeHand { .. }
            | BlindHand => "hand",
            ViraInHand { .. } | ViraInMineiro => "vira",
            NoSuchSeat { .. } => "seat",
        }
    }
}

impl From<Refusal> for Complaint {
    fn from(refusal: Refusal) -> Complaint {
        Complaint::about(Field(refusal.field()), refusal.to_string())
    }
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
