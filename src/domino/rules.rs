//! The options of a table, and which of them go together.

use std::str::FromStr;

use super::pieces::{Hand, TILES};
use crate::game::matches::{Score, check_score};
use crate::game::refusal::{Limit, Refusal, ensure};
use crate::game::seat::MAX_PLAYERS;
use crate::text::{choose, join};
use crate::{Error, Seat, Setup};

pub(crate) const NAME: &str = "domino";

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

/// The options that hold once the tiles are dealt. Unlike [`Rules`], they name no seat's tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub players: usize,
    pub hand_size: usize,
    pub teams: bool,
    pub blocked: Blocked,
    pub scoring: Option<Scoring>,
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

    #[inline]
    pub(super) fn terms(&self) -> Terms {
        let Rules { players, hand_size, teams, blocked, scoring, .. } = *self;
        Terms { players, hand_size, teams, blocked, scoring }
    }

    /// Who opens a single game, or the first of a match, with a tile of their choice.
    pub(super) fn free_opener(&self) -> Option<Seat> {
        (self.opening == Opening::Any).then_some(Seat::FIRST)
    }

    pub(super) fn given(&self, seat: usize) -> Hand {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    pub(super) fn with_two_sides(self) -> Result<Rules, Refusal> {
        ensure!(self.players != 3, Refusal::ThreeSides);
        Ok(Rules { teams: self.teams || self.players == 4, ..self })
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        if let Some(scoring) = self.scoring {
            self.check_match(scoring)?;
        } else {
            ensure!(self.score.is_none(), Refusal::Needs { option: "score", other: "match" });
        }
        let Rules { players, hand_size, .. } = *self;
        ensure!(
            (2..=MAX_PLAYERS).contains(&players),
            Refusal::Beyond { option: "players", value: players, limit: Limit::DominoPlayers }
        );
        let most = TILES / players;
        let limit = Limit::Tiles { players, most };
        ensure!(
            (1..=most).contains(&hand_size),
            Refusal::Beyond { option: "hand-size", value: hand_size, limit }
        );
        ensure!(
            !self.teams || players == 4,
            Refusal::NeedsPlayers { option: "teams", needed: 4, players }
        );
        ensure!(
            self.teams || self.blocked == Blocked::Hand,
            Refusal::Needs { option: "blocked team", other: "teams" }
        );
        self.check_hands()
    }

    fn check_match(&self, scoring: Scoring) -> Result<(), Refusal> {
        let (own, name) = (Rules::of_match(scoring), scoring.name());
        ensure!(self.hands.is_empty(), Refusal::GivenInMatch { option: "hand" });
        let options = |rules: &Rules| {
            [
                ("players", rules.players.to_string()),
                ("hand-size", rules.hand_size.to_string()),
                ("blocked", rules.blocked.name().into()),
                ("opening", rules.opening.name().into()),
            ]
        };
        for ((option, given), (_, fixed)) in options(self).into_iter().zip(options(&own)) {
            ensure!(given == fixed, Refusal::FixedByMatch { option, given, name, fixed });
        }
        check_score(self.score.unwrap_or_default(), scoring.target())
    }

    fn check_hands(&self) -> Result<(), Refusal> {
        let (given, players, hand_size) = (self.hands.len(), self.players, self.hand_size);
        ensure!(given <= players, Refusal::TooManyHands { given, players });
        for (seat, &hand) in self.hands.iter().enumerate() {
            ensure!(
                hand.len() <= hand_size,
                Refusal::HandTooLarge { hand: hand.to_string(), tiles: hand.len(), hand_size }
            );
            let repeated = hand.common(Hand::pooled(&self.hands[..seat]));
            ensure!(repeated.is_empty(), Refusal::GivenTwice { pieces: repeated.to_string() });
        }
        Ok(())
    }

    pub(super) fn setup(&self) -> Setup {
        let setup = Setup::new(NAME, self.players).hand_size(self.hand_size);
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
        choose(
            "rule for blocks",
            name,
            &[Blocked::Hand, Blocked::Team].map(|rule| (rule.name(), rule)),
        )
    }
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(name: &str) -> Result<Opening, Error> {
        choose(
            "opening",
            name,
            &[Opening::HighestDouble, Opening::Any].map(|rule| (rule.name(), rule)),
        )
    }
}

impl FromStr for Scoring {
    type Err = Error;

    fn from_str(name: &str) -> Result<Scoring, Error> {
        choose(
            "match",
            name,
            &[Scoring::Pernambuco, Scoring::Latin].map(|rule| (rule.name(), rule)),
        )
    }
}
