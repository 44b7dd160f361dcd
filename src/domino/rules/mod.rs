//! The rules: tiles, options, the deal, and a game or a match under way. They are written here, and
//! again only in the kernel.

mod deal;
mod ending;
mod matches;
mod moves;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;
mod unseen;
mod view;

use std::fmt::Display;

#[cfg(test)]
pub(crate) use deal::is_void;
pub(crate) use deal::{
    DEAL_WORDS, Deal, Hands, Pile, choices, deal, dorme, pile_of, room_up_to_each_seat,
    share_that_stands,
};
#[cfg(test)]
pub(crate) use ending::settle;
pub use ending::{Ending, Verdict};
pub(crate) use ending::{LastTile, Record, counted, is_one_side, winners};
pub(crate) use matches::{Match, Pay, Standing, usual_pay};
#[cfg(test)]
pub(crate) use moves::History;
pub(crate) use moves::{MOST_MOVES, MoveList, laid_out, place};
pub use moves::{Move, Turn};
pub(crate) use notation::{TypedMove, tiles_in_order, typed_moves};
pub(crate) use observed::{Impossible, Observed, SeenEnd};
pub(crate) use options::Terms;
pub use options::{Blocked, Draw, Opening, Rules, Scoring, Tie};
pub use pieces::{Hand, Tile};
pub(crate) use pieces::{TILES, VALUES};
pub(crate) use position::State;
pub use position::{Action, PlayError, Position};
pub(crate) use unseen::{Guess, HiddenTiles};
pub use view::View;

use crate::Setup;
use crate::error::{Error, check_range, require};
use crate::game::{MAX_PLAYERS, Score, Seat, check_score};
use crate::language::{Field, tr};
use crate::options::Options;
use crate::text::{Noun, join};

pub(crate) const NAME: &str = "domino";

const HIGHEST_TARGET: usize = 1000;
const FEWEST_VOIDING_DOUBLES: usize = 4;
/// With fewer deals standing, a run would spend its time on dealing.
const LEAST_SHARE_THAT_STANDS: f64 = 0.01;

impl Rules {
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
        require!(
            self.tie == Tie::Usual || self.teams || players == 2,
            "{--tie blocker} needs two sides; add {--teams} or {--players 2}"
        );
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
        let mut named = self.clone();
        if self.scoring.is_some() {
            // The kind of match implies these.
            (named.teams, named.blocked, named.opening) = Default::default();
        }
        let tiles =
            |hand: &Hand| join(hand.iter().map(|it| format!("{}x{}", it.high(), it.low())), "+");
        let table = Setup::new(NAME, self.players).hand_size(self.hand_size);
        named.named_in(table, self.first_score(), self.hands.iter().map(tiles))
    }
}
