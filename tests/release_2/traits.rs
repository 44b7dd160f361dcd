//! The traits of the second release's types, and the names and numbers of their plain variants.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use simstats::{
    Column, Comparison, Dice, Engine, Error, Game, Games, Job, Progress, Report, Request, Response,
    Row, Run, Seat, Setup, Tally, Watch, domino, truco,
};

macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            $(holds::<$type>();)+
        };
    };
}

/// What the compiler grants a type of plain data, and takes away when a field is none.
trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

implement!([Plain] Dice, Games, Watch, domino::Rules, domino::Position, truco::Rules, truco::Position);
implement!([Plain + Copy] Run, Progress, domino::View, truco::View, truco::Hand);
implement!([Plain + PartialEq] Report, Row);
implement!([Plain + Eq] Column, Error);
implement!([Plain + Eq + Hash] Setup, Tally);
implement!([Plain + Copy + Eq]
    Engine, domino::Verdict, domino::Turn, domino::PlayError, domino::Blocked, domino::Opening,
    domino::Scoring, domino::Draw, truco::Verdict, truco::Turn, truco::Bet, truco::Answer,
    truco::PlayError, truco::Variant, truco::Deck, truco::AfterTie, truco::AllTied, truco::Iron,
);
implement!([Plain + Copy + Eq + Hash]
    Seat, domino::Tile, domino::Hand, domino::Move, domino::Action, domino::Ending, truco::Card,
    truco::Call, truco::Action, truco::Ending,
);
implement!([Ord] Setup, Seat);
implement!([Default] Tally, Engine, domino::Hand, truco::Hand);
implement!([Display] Report, Seat, domino::Action, truco::Action);
implement!([Display + FromStr<Err = Error>] Engine, domino::Tile, domino::Hand, truco::Card, truco::Hand);
implement!([std::error::Error] Error, domino::PlayError, truco::PlayError);
implement!([Clone + Debug + Send + Sync + Unpin + FromStr<Err = Error>] domino::Player, truco::Player);
implement!([Game + Clone + Debug + Send + Unpin] domino::Domino, truco::Truco);
implement!([Game + Debug + Send + Unpin] Comparison);
implement!([Debug + Send + Sync + Unpin] Job);
implement!([Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe] Response);
implement!([Debug + Send + Unpin] Request);

/// A program may have cast a variant to its number, so new ones go last.
macro_rules! assert_in_order {
    ($type:ty: $($variant:ident),+) => {{
        let numbers = [$(<$type>::$variant as usize),+];
        assert!(numbers.into_iter().eq(0..numbers.len()), stringify!($type));
    }};
}

macro_rules! assert_options {
    ($type:ty: $($variant:ident = $name:literal),+) => {
        assert_in_order!($type: $($variant),+);
        $(assert_eq!($name.parse(), Ok::<_, Error>(<$type>::$variant));)+
    };
}

macro_rules! assert_endings {
    ($type:ty: $($variant:ident = $name:literal),+) => {
        assert_in_order!($type: $($variant),+);
        $(assert_eq!(<$type>::$variant.name(), $name);)+
    };
}

#[test]
fn variants_keep_their_names_and_order() {
    assert_options!(domino::Blocked: Hand = "hand", Team = "team");
    assert_options!(domino::Opening: HighestDouble = "highest-double", Any = "any");
    assert_options!(domino::Scoring: Pernambuco = "pernambuco", Latin = "latin");
    assert_options!(domino::Draw: UntilFit = "until-fit", One = "one");
    assert_options!(truco::Variant: Paulista = "paulista", Mineiro = "mineiro");
    assert_options!(truco::Deck: Full = "full", Clean = "clean");
    assert_options!(truco::AfterTie: Free = "free", Highest = "highest");
    assert_options!(truco::AllTied: Draw = "draw", Leader = "leader");
    assert_options!(truco::Iron: Blind = "blind", Sighted = "sighted");
    assert_endings!(domino::Ending: Out = "out", LowestPips = "lowest_pips",
        LowestDouble = "lowest_double", Shared = "shared", Tied = "tied");
    assert_endings!(truco::Ending: TwoStraight = "two_straight", OneEach = "one_each",
        FirstTied = "first_tied", SecondTied = "second_tied", ThirdTied = "third_tied",
        FirstTwoTied = "first_two_tied", AllTied = "all_tied", Refused = "refused",
        Conceded = "conceded");
    assert_in_order!(truco::Call: Raise, Accept, Refuse, Concede);
    assert_in_order!(truco::Answer: Accept, Refuse, Raise);
}

#[test]
fn options_keep_their_defaults() {
    assert_eq!((domino::Blocked::Hand, domino::Opening::HighestDouble), Default::default());
    assert_eq!((truco::Variant::Paulista, truco::Deck::Full), Default::default());
    assert_eq!(
        (truco::AfterTie::Free, truco::AllTied::Draw, truco::Iron::Blind),
        Default::default()
    );
}
