//! Seats, sets of seats, and what both games share about strategies: their kinds and their names.

use std::fmt;

use crate::{Result, choose, invalid, require, unnumbered};

pub const MAX_PLAYERS: usize = 4;

/// A place at the table. Play goes from each seat to the next higher one, then back to seat 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this number, if it is from 1 to 4.
    pub fn new(number: usize) -> Option<Seat> {
        (1..=MAX_PLAYERS).contains(&number).then(|| Seat::at(number - 1))
    }

    /// The seat's number, from 1. In pairs, the odd seats play against the even ones.
    #[inline]
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

#[doc(hidden)]
impl Seat {
    pub const FIRST: Seat = Seat(0);

    pub const fn at(index: usize) -> Seat {
        Seat(index as u8)
    }

    #[inline]
    pub fn all(players: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..players).map(Seat::at)
    }

    pub const fn index(self) -> usize {
        // The index is always below the limit, but `%` proves that, and removes bounds checks from
        // arrays indexed by seat.
        self.0 as usize % MAX_PLAYERS
    }

    /// The seat's side: 0 for seats 1 and 3, and 1 for seats 2 and 4.
    #[inline]
    pub const fn side(self) -> usize {
        self.index() % 2
    }

    #[inline]
    pub fn next(self, players: usize) -> Seat {
        Seat(std::hint::select_unpredictable(self.number() == players, 0, self.0 + 1))
    }

    pub fn partner(self) -> Seat {
        Seat(self.0 ^ 2)
    }

    /// How many turns after `opener` this seat plays.
    pub fn turns_after(self, opener: Seat, players: usize) -> usize {
        (self.index() + players - opener.index()) % players
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A set of seats: bit `i` is the seat with index `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(pub u8);

impl Seats {
    pub fn only(seat: Seat) -> Seats {
        Seats(1 << seat.index())
    }

    #[inline]
    pub fn of_side(side: usize, players: usize) -> Seats {
        Seats(0b0101 << side & ((1 << players) - 1))
    }

    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(MAX_PLAYERS).filter(move |&seat| self.contains(seat))
    }

    /// The first seat of this set that is reached in order of play, counting from `start` itself.
    /// The set must not be empty.
    #[inline]
    pub fn first_from(self, start: Seat) -> Seat {
        let twice_round = self.0 | self.0 << MAX_PLAYERS;
        let turns = (twice_round >> start.index()).trailing_zeros() as usize;
        Seat::at((start.index() + turns) % MAX_PLAYERS)
    }

    pub fn with_partners(self) -> Seats {
        Seats((self.0 | self.0 << 2 | self.0 >> 2) & 0b1111)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |bits, seat| bits | Seats::only(seat).0))
    }
}

/// Repeats `strategies` around the table, one for each seat.
pub fn around_table<P: Clone>(strategies: &[P], players: usize) -> Result<Vec<P>> {
    let named = strategies.len();
    require!(
        named > 0 && players.is_multiple_of(named),
        "{--strategy} names {named} strategies, but their number must divide the {players} players"
    );
    Ok(strategies.iter().cycle().take(players).cloned().collect())
}

/// The seat with this number, if a table of `players` has one.
pub fn seat_at_table(seat: usize, players: usize) -> Result<Seat> {
    let absent =
        || invalid!("a table of {players} has no seat {seat}; give {--seat} 1 to {players}");
    Seat::new(seat).filter(|_| seat <= players).ok_or_else(absent)
}

/// The category of a strategy, which decides the engines that can play it. `S` is the game's type
/// for its simple, rule-of-thumb strategies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayerKind<S> {
    Simple(S),
    Sharp,
    /// Any other built-in player that does not search.
    Quick,
    Searching,
    /// A user's own strategy.
    Bot,
}

/// Finds a built-in strategy in `ladder` by name, with or without its version: `sharp-1` or
/// `sharp`. `what` is the noun for it in the error message.
pub fn find<P: Clone>([game, what]: [&str; 2], name: &str, ladder: &[(&str, P)]) -> Result<P> {
    check_playable(game, name.trim())?;
    let numbered = ladder.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let bare = Vec::from_iter(ladder.iter().map(|(known, player)| (unnumbered(known), player)));
    numbered.map_or_else(|| choose(what, name, &bare), |(_, player)| Ok(player)).cloned()
}

/// Refuses a strategy that only an earlier release plays at this `game`. Saved reports may name it.
pub fn check_playable(game: &str, name: &str) -> Result {
    require!(
        !matches!((game, &*name.to_lowercase()), (_, "search-1" | "expert-1") | ("truco", "sharp-1")),
        "strategy"; "{name} no longer plays, since {newer} has a stronger version; to extend or replay its runs, use simstats 0.3.0",
        newer = unnumbered(name)
    );
    Ok(())
}

/// Rejects a bot that has a built-in strategy's name, since reports could not tell the two apart.
pub fn check_bot_name(name: &str, is_built_in: bool) -> Result {
    require!(!is_built_in, "strategy"; "{name} is the name of a built-in strategy; give the bot another");
    Ok(())
}

/// Gives a game's `Player` the methods that are alike in both games. They cannot be generic, since
/// each game has its own `Strategy` trait.
#[macro_export]
macro_rules! impl_player {
    () => {
        impl Player {
            /// Wraps your own strategy as a player.
            pub fn new(strategy: impl Strategy + 'static) -> Player {
                Player::of(strategy, PlayerKind::Bot)
            }

            fn of(strategy: impl Strategy + 'static, kind: PlayerKind<Simple>) -> Player {
                Player { strategy: Arc::new(strategy), kind }
            }

            #[inline]
            pub(crate) fn simple(&self) -> Option<Simple> {
                if let PlayerKind::Simple(simple) = self.kind { Some(simple) } else { None }
            }

            #[inline]
            pub(crate) fn is_sharp(&self) -> bool {
                self.kind == PlayerKind::Sharp
            }

            /// Whether the player may be slow: a search or a user's bot can take thousands of times
            /// as long over a move as the `sharp` strategy.
            pub(crate) fn thinks(&self) -> bool {
                matches!(self.kind, PlayerKind::Searching | PlayerKind::Bot)
            }

            /// Whether a built-in strategy has this name, or may have it in another release.
            #[doc(hidden)]
            pub fn is_reserved(name: &str) -> bool {
                $crate::unnumbered(name).parse::<Player>().is_ok()
            }

            /// Refuses a bot that has the name of a built-in strategy.
            pub(crate) fn check_name(&self) -> Result {
                let is_bot = self.kind == PlayerKind::Bot;
                $crate::check_bot_name(self.name(), is_bot && Player::is_reserved(self.name()))
            }
        }

        impl std::fmt::Debug for Player {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
