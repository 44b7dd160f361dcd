//! The options of a table, and which of them go together.

use std::fmt::Display;

use super::options::{Blocked, Draw, Opening, Scoring};
use super::pieces::{Hand, TILES, VALUES};
use super::redeal::share_that_stands;
use crate::error::{check_range, require};
use crate::game::matches::{Score, check_score};
use crate::game::seat::MAX_PLAYERS;
use crate::language::{Field, tr};
use crate::text::{Noun, join};
use crate::{Error, Seat, Setup};

pub(crate) const NAME: &str = "domino";

const HIGHEST_TARGET: usize = 1000;
const FEWEST_VOIDING_DOUBLES: usize = 4;
/// With fewer deals standing, a run would spend its time on dealing.
const LEAST_SHARE_THAT_STANDS: f64 = 0.01;

/// The options of a table. [`Domino::new`](crate::domino::Domino::new) checks them.
///
/// ```
/// use simstats::domino::{Blocked, Draw, Rules, Scoring};
///
/// let pairs = Rules::new(4, 7).teams().blocked(Blocked::Team);
/// let from_behind = Rules::of_match(Scoring::Pernambuco).score(3, 5);
/// let at_home = Rules::new(2, 7).draw(Draw::UntilFit).reserve(2).matches(Scoring::Latin);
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
    pub(crate) draw: Option<Draw>,
    pub(crate) reserve: Option<usize>,
    pub(crate) redeal: Option<usize>,
    pub(crate) target: Option<u32>,
}

/// The options that hold once the tiles are dealt. Unlike [`Rules`], they name no seat's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Terms {
    pub players: usize,
    pub hand_size: usize,
    pub teams: bool,
    pub blocked: Blocked,
    pub scoring: Option<Scoring>,
    pub target: Option<u32>,
    pub draw: Option<Draw>,
    pub redeal: Option<usize>,
    /// How many of the dorme's tiles can be drawn.
    pub stock: u8,
}

impl Terms {
    /// The rules of a table with these terms, whose games open with the highest double.
    pub fn rules(&self) -> Rules {
        let Terms { players, hand_size, teams, blocked, scoring, target, draw, redeal, stock } =
            *self;
        let plain = Rules::new(players, hand_size);
        let reserve = draw.map(|_| plain.dorme_size() - usize::from(stock));
        Rules { teams, blocked, scoring, target, draw, redeal, reserve, ..plain }
    }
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
            draw: None,
            reserve: None,
            redeal: None,
            target: None,
        }
    }

    /// Whole matches between two pairs, with the usual hands of `scoring`.
    pub fn of_match(scoring: Scoring) -> Rules {
        Rules::new(4, scoring.usual_hand_size()).matches(scoring)
    }

    /// Plays whole matches at this table: two players alone, or four in pairs. This sets the pairs
    /// and whose pips decide a block, as the kind of match has them.
    pub fn matches(self, scoring: Scoring) -> Rules {
        let teams = self.players == 4;
        let blocked =
            if teams && scoring == Scoring::Latin { Blocked::Team } else { Blocked::Hand };
        Rules { scoring: Some(scoring), teams, blocked, ..self }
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

    /// A player with no move draws from the dorme.
    pub fn draw(self, draw: Draw) -> Rules {
        Rules { draw: Some(draw), ..self }
    }

    /// Keeps the dorme's last `tiles` from being drawn.
    pub fn reserve(self, tiles: usize) -> Rules {
        Rules { reserve: Some(tiles), ..self }
    }

    /// Deals again while any hand holds this many doubles or more, from 4 to 7.
    pub fn redeal(self, doubles: usize) -> Rules {
        Rules { redeal: Some(doubles), ..self }
    }

    /// Sets the points that win a match, from 1 to 1,000.
    pub fn target(self, points: u32) -> Rules {
        Rules { target: Some(points), ..self }
    }

    /// The same options at a table of this size. `teams` and `blocked` go before a match's own.
    pub(crate) fn at_table(
        self,
        players: usize,
        hand_size: usize,
        teams: bool,
        blocked: Option<Blocked>,
    ) -> Rules {
        let usual = Rules::new(players, hand_size);
        let usual = self.scoring.map_or(usual.clone(), |scoring| usual.matches(scoring));
        Rules {
            players,
            hand_size,
            teams: usual.teams || teams,
            blocked: blocked.unwrap_or(usual.blocked),
            ..self
        }
    }

    /// The rules must have been checked.
    #[inline]
    pub(crate) fn terms(&self) -> Terms {
        let Rules { players, hand_size, teams, blocked, scoring, draw, redeal, .. } = *self;
        let target = scoring.map(|scoring| self.target_of(scoring));
        let stock = draw.map_or(0, |_| self.dorme_size() - self.reserve.unwrap_or_default()) as u8;
        Terms { players, hand_size, teams, blocked, scoring, target, draw, redeal, stock }
    }

    pub(crate) fn target_of(&self, scoring: Scoring) -> u32 {
        self.target.unwrap_or(scoring.usual_target())
    }

    pub(crate) fn dorme_size(&self) -> usize {
        TILES - self.players * self.hand_size
    }

    /// Who opens a single game, or the first of a match, with a tile of their choice.
    pub(crate) fn free_opener(&self) -> Option<Seat> {
        (self.opening == Opening::Any).then_some(Seat::FIRST)
    }

    pub(crate) fn given(&self, seat: usize) -> Hand {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    pub(crate) fn with_two_sides(self) -> Result<Rules, Error> {
        self.check_two_sides("compare")?;
        Ok(Rules { teams: self.teams || self.players == 4, ..self })
    }

    /// The score that a match starts from.
    #[inline]
    pub(crate) fn first_score(&self) -> Score {
        self.score.unwrap_or([0, 0])
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if let Some(scoring) = self.scoring {
            self.check_match(scoring)?;
        } else {
            require!(self.score.is_none(), "{--score} needs {--match}");
            require!(self.target.is_none(), "{--target} needs {--match}");
        }
        let Rules { players, hand_size, .. } = *self;
        check_range("players", players, 2..=MAX_PLAYERS, || tr!("domino takes 2, 3 or 4 players"))?;
        let most = TILES / players;
        let limit = || tr!("with 28 tiles, {players} players get 1 to {most} each");
        check_range("hand-size", hand_size, 1..=most, limit)?;
        require!(!self.teams || players == 4, "{--teams} needs {--players} 4, not {players}");
        require!(self.teams || self.blocked == Blocked::Hand, "{--blocked team} needs {--teams}");
        self.check_hands()?;
        self.check_drawing()?;
        self.check_redeal()
    }

    fn check_two_sides(&self, needed_by: impl Display) -> Result<(), Error> {
        require!(self.players != 3, "{needed_by} needs two sides, so {--players} is 2 or 4, not 3");
        Ok(())
    }

    fn check_match(&self, scoring: Scoring) -> Result<(), Error> {
        self.check_two_sides(Field("match"))?;
        let own = Rules::new(self.players, self.hand_size).matches(scoring);
        require!(
            self.hands.is_empty(),
            "{--hand} cannot be used with {--match}, which deals many hands"
        );
        let options =
            |rules: &Rules| [("blocked", rules.blocked.name()), ("opening", rules.opening.name())];
        for ((field, given), (_, fixed)) in options(self).into_iter().zip(options(&own)) {
            let (option, name) = (Field(field), scoring.name());
            require!(given == fixed, field; "{option} {given} contradicts {--match} {name}, which has {option} {fixed}");
        }
        let target = self.target_of(scoring);
        let limit = || tr!("a match goes to 1 to 1,000 points");
        check_range("target", target as usize, 1..=HIGHEST_TARGET, limit)?;
        check_score(self.first_score(), target)
    }

    fn check_drawing(&self) -> Result<(), Error> {
        if self.draw.is_none() {
            require!(self.reserve.is_none(), "{--reserve} needs {--draw}");
            return Ok(());
        }
        let (players, dorme) = (self.players, self.dorme_size());
        require!(
            dorme > 0,
            "{--draw} needs a dorme, and {players} players with {tiles} each leave none; try {--players 2} or a smaller {--hand-size}",
            tiles = Noun::Tile.counted(self.hand_size as u64)
        );
        check_range("reserve", self.reserve.unwrap_or_default(), ..dorme, || {
            tr!(
                "the dorme has {tiles}, and the reserve must be smaller; lower it, or deal fewer tiles with {--players} or {--hand-size}",
                tiles = Noun::Tile.counted(dorme as u64)
            )
        })
    }

    fn check_redeal(&self) -> Result<(), Error> {
        let Some(doubles) = self.redeal else { return Ok(()) };
        let limit = || tr!("a deal can be void for 4, 5, 6 or 7 doubles");
        check_range("redeal", doubles, FEWEST_VOIDING_DOUBLES..=VALUES.into(), limit)?;
        let given: Vec<Hand> = (0..self.players).map(|seat| self.given(seat)).collect();
        require!(
            share_that_stands(&given, self.hand_size, doubles) >= LEAST_SHARE_THAT_STANDS,
            "{--redeal} {doubles} lets fewer than one deal in a hundred stand; raise it, or give each seat fewer tiles or doubles"
        );
        Ok(())
    }

    fn check_hands(&self) -> Result<(), Error> {
        let (given, players, hand_size) = (self.hands.len(), self.players, self.hand_size);
        require!(
            given <= players,
            "{--hand} is given {given} times, but there are {players} players"
        );
        for (seat, &hand) in self.hands.iter().enumerate() {
            require!(
                hand.len() <= hand_size,
                "{--hand} '{hand}' has {tiles}, but {--hand-size} is {hand_size}; remove some or raise it",
                tiles = Noun::Tile.counted(hand.len() as u64)
            );
            let pieces = hand.common(Hand::pooled(&self.hands[..seat]));
            require!(pieces.is_empty(), "{--hand} gives {pieces} to two seats; take it from one");
        }
        Ok(())
    }

    pub(crate) fn setup(&self) -> Setup {
        let (reserve, redeal) = (self.reserve.unwrap_or_default(), self.redeal.unwrap_or_default());
        let usual_target = self.scoring.map(Scoring::usual_target);
        let target = self.target.filter(|_| self.target != usual_target).unwrap_or_default();
        self.setup_of_table()
            .rule_if(self.draw == Some(Draw::UntilFit), "draw")
            .rule_if(self.draw == Some(Draw::One), "draw=one")
            .rule_if(reserve > 0, &format!("reserve={reserve}"))
            .rule_if(redeal > 0, &format!("redeal={redeal}"))
            .rule_if(target > 0, &format!("target={target}"))
    }

    fn setup_of_table(&self) -> Setup {
        let setup = Setup::new(NAME, self.players).hand_size(self.hand_size);
        if let Some(scoring) = self.scoring {
            let [a, b] = self.first_score();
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
