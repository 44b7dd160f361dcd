//! The things that sentences count.

use super::words::grouped;
use crate::language::translated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noun {
    Card,
    Deal,
    Double,
    Game,
    Hand,
    Manilha,
    Match,
    OrderedDeal,
    Pip,
    Player,
    Point,
    Test,
    Thread,
    Tile,
    Trick,
}

impl Noun {
    pub fn one(self) -> &'static str {
        translated(self.forms()[0])
    }

    pub fn many(self) -> &'static str {
        translated(self.forms()[1])
    }

    /// "1 game", "2,000 games".
    pub fn counted(self, number: u64) -> String {
        format!("{} {}", grouped(number), if number == 1 { self.one() } else { self.many() })
    }

    fn forms(self) -> [&'static str; 2] {
        match self {
            Noun::Card => ["card", "cards"],
            Noun::Deal => ["deal", "deals"],
            Noun::Double => ["double", "doubles"],
            Noun::Game => ["game", "games"],
            Noun::Hand => ["hand", "hands"],
            Noun::Manilha => ["manilha", "manilhas"],
            Noun::Match => ["match", "matches"],
            Noun::OrderedDeal => ["ordered deal", "ordered deals"],
            Noun::Pip => ["pip", "pips"],
            Noun::Player => ["player", "players"],
            Noun::Point => ["point", "points"],
            Noun::Test => ["test", "tests"],
            Noun::Thread => ["thread", "threads"],
            Noun::Tile => ["tile", "tiles"],
            Noun::Trick => ["trick", "tricks"],
        }
    }
}
