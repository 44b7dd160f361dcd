//! The options of a table, and which of them go together.

use std::str::FromStr;

use super::pieces::{Hand, TILES};
use crate::error::require;
use crate::matches::{Score, check_score};
use crate::seat::MAX_PLAYERS;
use crate::text::{choose, counted, join};
use crate::{Error, Setup};

/// Whose pips decide a blocked game between pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocked {
    /// Each player's own.
    #[default]
    Hand,
    /// Both partners' together.
    Team,
}

/// Who opens, and with what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// The holder of the highest double, or else of the heaviest tile, opens with it.
    #[default]
    HighestDouble,
    /// Seat 1 opens with the tile that its strategy picks.
    Any,
}

/// How a match between two pairs is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Six tiles each, to 6 points. The last tile sets the pay.
    Pernambuco,
    /// Seven tiles each, to 100 points. The losers' pips are the pay.
    Latin,
}

/// The options of a table. [`Domino::new`](super::Domino::new) checks them.
///
/// ```
/// use simstats::domino::{Blocked, Rules, Scoring};
///
/// let pairs = Rules::new(4, 7).teams().blocked(Blocked::Team);
/// let from_behind = Rules::of_match(Scoring::Pernambuco).score(3, 5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules {
    pub(crate) players: usize,
    pub(crate) hand_size: usize,
    pub(crate) teams: bool,
    pub(crate) blocked: Blocked,
    pub(crate) opening: Opening,
    pub(crate) scoring: Option<Scoring>,
    pub(crate) score: Option<Score>,
    pub(crate) hands: Vec<Hand>,
}

impl Rules {
    /// Single games of `players`, each for themselves with `hand_size` tiles.
    pub fn new(players: usize, hand_size: usize) -> Rules {
        Rules {
            players,
            hand_size,
            teams: false,
            blocked: Blocked::default(),
            opening: Opening::default(),
            scoring: None,
            score: None,
            hands: Vec::new(),
        }
    }

    /// Whole matches between two pairs.
    pub fn of_match(scoring: Scoring) -> Rules {
        let table = match scoring {
            Scoring::Pernambuco => Rules::new(4, 6),
            Scoring::Latin => Rules::new(4, 7).blocked(Blocked::Team),
        };
        Rules { scoring: Some(scoring), ..table.teams() }
    }

    /// Seats 1 and 3 play against seats 2 and 4.
    pub fn teams(self) -> Rules {
        Rules { teams: true, ..self }
    }

    /// Sets whose pips decide a block.
    pub fn blocked(self, blocked: Blocked) -> Rules {
        Rules { blocked, ..self }
    }

    /// Sets who opens.
    pub fn opening(self, opening: Opening) -> Rules {
        Rules { opening, ..self }
    }

    /// Starts each match from this score, seat 1's side first.
    pub fn score(self, first: u32, second: u32) -> Rules {
        Rules { score: Some([first, second]), ..self }
    }

    /// Gives some or all of its tiles to the next seat, from seat 1. An empty hand skips a seat.
    pub fn hand(mut self, hand: Hand) -> Rules {
        self.hands.push(hand);
        self
    }

    pub(super) fn given(&self, seat: usize) -> Hand {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    pub(super) fn with_two_sides(self) -> Result<Rules, Error> {
        require!(self.players != 3, "compare needs two sides, so --players is 2 or 4, not 3");
        Ok(Rules { teams: self.teams || self.players == 4, ..self })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.scoring {
            Some(scoring) => self.check_match(scoring)?,
            None => {
                require!(self.score.is_none(), "--score needs --match");
            }
        }
        let Rules { players, hand_size, .. } = *self;
        require!(
            (2..=MAX_PLAYERS).contains(&players),
            "--players {players} is not allowed: domino takes 2, 3 or 4 players"
        );
        let most = TILES / players;
        require!(
            (1..=most).contains(&hand_size),
            "--hand-size {hand_size} is not allowed: with 28 tiles, {players} players get 1 to {most} each"
        );
        require!(!self.teams || players == 4, "--teams needs --players 4, not {players}");
        require!(self.teams || self.blocked == Blocked::Hand, "--blocked team needs --teams");
        self.check_hands()
    }

    fn check_match(&self, scoring: Scoring) -> Result<(), Error> {
        let (own, name) = (Rules::of_match(scoring), scoring.name());
        require!(
            self.hands.is_empty(),
            "--hand cannot be used with --match, which deals many hands"
        );
        let flags = |rules: &Rules| {
            [
                ("players", rules.players.to_string()),
                ("hand-size", rules.hand_size.to_string()),
                ("blocked", rules.blocked.name().into()),
                ("opening", rules.opening.name().into()),
            ]
        };
        for ((flag, given), (_, fixed)) in flags(self).into_iter().zip(flags(&own)) {
            require!(
                given == fixed,
                "--{flag} {given} contradicts --match {name}, which has --{flag} {fixed}"
            );
        }
        check_score(self.score.unwrap_or_default(), scoring.target())
    }

    fn check_hands(&self) -> Result<(), Error> {
        let (given, players, most) = (self.hands.len(), self.players, self.hand_size);
        require!(
            given <= players,
            "--hand is given {given} times, but there are {players} players"
        );
        for (seat, &hand) in self.hands.iter().enumerate() {
            require!(
                hand.len() <= most,
                "--hand '{hand}' has {}, but --hand-size is {most}; remove some or raise it",
                counted(hand.len() as u64, "tile")
            );
            let repeated = hand.common(Hand::pooled(&self.hands[..seat]));
            require!(repeated.is_empty(), "--hand gives {repeated} to two seats; take it from one");
        }
        Ok(())
    }

    pub(super) fn setup(&self) -> Setup {
        let setup = Setup::new(super::NAME, self.players).hand_size(self.hand_size);
        if let Some(scoring) = self.scoring {
            let [a, b] = self.score.unwrap_or_default();
            let setup = setup.rule(&format!("match={}", scoring.name()));
            return setup.rule_if(a + b > 0, &format!("score={a}x{b}"));
        }
        let setup = setup
            .rule_if(self.teams, "teams")
            .rule_if(self.blocked == Blocked::Team, "blocked=team")
            .rule_if(self.opening == Opening::Any, "opening=any");
        (1..).zip(&self.hands).fold(setup, |setup, (seat, hand)| {
            let tiles = hand.iter().map(|tile| format!("{}x{}", tile.high(), tile.low()));
            setup.rule_if(!hand.is_empty(), &format!("hand{seat}={}", join(tiles, "+")))
        })
    }
}

impl Blocked {
    fn name(self) -> &'static str {
        match self {
            Blocked::Hand => "hand",
            Blocked::Team => "team",
        }
    }
}

impl Opening {
    fn name(self) -> &'static str {
        match self {
            Opening::HighestDouble => "highest-double",
            Opening::Any => "any",
        }
    }
}

impl Scoring {
    fn name(self) -> &'static str {
        match self {
            Scoring::Pernambuco => "pernambuco",
            Scoring::Latin => "latin",
        }
    }

    pub(super) fn target(self) -> u32 {
        match self {
            Scoring::Pernambuco => 6,
            Scoring::Latin => 100,
        }
    }
}

impl FromStr for Blocked {
    type Err = Error;

    fn from_str(name: &str) -> Result<Blocked, Error> {
        choose("rule for blocks", name, &[Blocked::Hand, Blocked::Team].map(|it| (it.name(), it)))
    }
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(name: &str) -> Result<Opening, Error> {
        choose("opening", name, &[Opening::HighestDouble, Opening::Any].map(|it| (it.name(), it)))
    }
}

impl FromStr for Scoring {
    type Err = Error;

    fn from_str(name: &str) -> Result<Scoring, Error> {
        choose("match", name, &[Scoring::Pernambuco, Scoring::Latin].map(|it| (it.name(), it)))
    }
}
