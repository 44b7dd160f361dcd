//! One game or match, played a move at a time.

use super::ask;
use crate::domino::Player;
use crate::domino::rules::{
    Action, DEAL_WORDS, Deal, Match, MoveList, PlayError, Position, Record, Rules, Standing, View,
    deal,
};
use crate::game::{Seats, first_dice};
use crate::{Dice, Error, Seat};

/// Starts game or match `number` of `seed`, counted from 1, as a [`Run`](crate::Run) deals it.
///
/// ```
/// use simstats::domino::{self, Rules, Scoring};
///
/// let mut state = domino::start(&Rules::of_match(Scoring::Latin), 42, 1)?;
/// while !state.is_over() {
///     state.play(state.suggest(&"sharp".parse()?)?)?;
/// }
/// assert_eq!(state.winners().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn start(rules: &Rules, seed: u64, number: u64) -> Result<GameState, Error> {
    rules.check()?;
    let mut dice = first_dice(rules.scoring.is_some(), seed, number)?;
    let mut series = rules.scoring.map(|scoring| Match::new(rules, scoring, seed, number));
    if let Some(series) = &mut series {
        dice = series.race.next_hand().expect("the rules allow no finished match");
    }
    let position = Position::start(rules.terms(), &deal(rules, &mut dice), Standing::first(rules));
    Ok(GameState { rules: rules.clone(), series, position, previous: None, dice })
}

/// A game or a whole match under way, which [`start`] gives. A match deals each next game by itself.
#[derive(Clone, Debug)]
pub struct GameState {
    rules: Rules,
    pub(super) series: Option<Match>,
    position: Position,
    previous: Option<Position>,
    /// Those of the game under way, after its deal.
    dice: Dice,
}

impl GameState {
    /// Whether the game, or in a match the match, is over.
    pub fn is_over(&self) -> bool {
        self.seat().is_none()
    }

    /// Whose turn it is.
    pub fn seat(&self) -> Option<Seat> {
        self.position.to_play()
    }

    /// All that this seat may do.
    pub fn options(&self) -> Vec<Action> {
        self.position.actions()
    }

    /// What this seat knows.
    pub fn view(&self) -> Option<View<'_>> {
        self.position.view(self.seat()?)
    }

    /// The game under way, or the last one. It knows every hand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The game of the match before that one, as it ended.
    pub fn previous(&self) -> Option<&Position> {
        self.previous.as_ref()
    }

    /// The match points of seat 1's side, then of the other.
    pub fn score(&self) -> [u32; 2] {
        self.series.as_ref().map_or([0, 0], |series| series.race.score)
    }

    /// The seats that have won, partners included. There are none until it is over.
    pub fn winners(&self) -> impl Iterator<Item = Seat> + use<> {
        self.position.verdict().map_or(Seats::default(), |verdict| verdict.winners).iter()
    }

    /// Takes an action for the seat whose turn it is. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        self.position.play(action)?;
        let Some(series) = self.series.as_mut().filter(|_| self.position.to_play().is_none())
        else {
            return Ok(());
        };
        series.conclude(&Record::of(&mut self.position.clone(), Deal::default()));
        if let Some(dice) = series.race.next_hand() {
            self.dice = dice;
            let next = series.start(&deal(&self.rules, &mut self.dice));
            self.previous = Some(std::mem::replace(&mut self.position, next));
        }
        Ok(())
    }

    /// What `player` would do now, with the dice that it has in a run.
    pub fn suggest(&self, player: &Player) -> Result<Action, Error> {
        let view = self.view().ok_or_else(|| Error::invalid(PlayError::GameOver))?;

        if self.position.state().is_stuck() || self.position.forced_opening().is_some() {
            return Ok(self.options()[0]);
        }
        let word = DEAL_WORDS + (view.opener().index() + view.turns().len()) as u32;
        let mut list = MoveList::new();
        let moves = self.position.moves(&mut list);
        Ok(ask(player, &self.position, moves, self.dice.clone().for_turn(word))?.into())
    }
}
