//! A game or a match that is played one action at a time, with the same random numbers as in a
//! simulation.

use simstats_core::{Dice, Error, Result, Seat, Seats, first_dice, require};

use crate::players::Player;
use crate::rules::*;

/// Starts game or match `number` of `seed`, counted from 1, as a [`Run`](simstats_core::Run) deals it.
/// Unlike in a run, a match may have given hands and a free opening, which hold for its first game.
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
pub fn start(rules: &Rules, seed: u64, number: u64) -> Result<GameState> {
    let later = rules.of_later_games()?;
    let first = first_dice(rules.scoring.is_some(), seed, number)?;
    let mut series = rules.scoring.map(|scoring| Match::new(rules, scoring, seed, number));
    let mut dice = series.as_mut().and_then(|series| series.race.next_hand()).unwrap_or(first);
    let position = Position::first_game(rules, &deal(rules, &mut dice));
    Ok(GameState { rules: later, series, position, previous: None, dice })
}

/// A game or a whole match that is played one action at a time, as [`start`] returns it. In a
/// match, the next game is dealt automatically.
#[derive(Clone, Debug)]
pub struct GameState {
    rules: Rules,
    pub(super) series: Option<Match>,
    position: Position,
    previous: Option<Position>,
    /// The random stream of the game under way, as it stood just after the deal.
    dice: Dice,
}

impl GameState {
    /// Whether play is over: the single game or, in a match, the whole match.
    pub fn is_over(&self) -> bool {
        self.seat().is_none()
    }

    /// The seat to play, or `None` once the game or match is over.
    pub fn seat(&self) -> Option<Seat> {
        self.position.to_play()
    }

    /// The legal actions of the seat to play.
    pub fn options(&self) -> Vec<Action> {
        self.position.actions()
    }

    /// The view of the seat to play.
    pub fn view(&self) -> Option<View<'_>> {
        self.position.view(self.seat()?)
    }

    /// The game under way, or the last one played. A position knows every hand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The match's previous game, as it ended.
    pub fn previous(&self) -> Option<&Position> {
        self.previous.as_ref()
    }

    /// The match points of seat 1's side, then of the other.
    pub fn score(&self) -> [u32; 2] {
        self.series.as_ref().map_or([0, 0], |series| series.race.score)
    }

    /// The seats that have won, partners included. There are none until the game or match is over.
    pub fn winners(&self) -> impl Iterator<Item = Seat> + use<> {
        self.position.verdict().map_or(Seats::default(), |verdict| verdict.winners).iter()
    }

    /// Makes `tiles` the first to be drawn, in this order. The game must not have been opened.
    #[doc(hidden)]
    pub fn draw_first(&mut self, tiles: &[Tile]) -> Result {
        require!(self.position.terms().draw.is_some(), "{--dorme} needs {--draw}");
        let pile = &mut self.position.pile;
        for tile in tiles {
            require!(
                pile.contains(tile),
                "{--dorme} has {tile}, which a seat was dealt; give each seat's whole {--hand}, without the tiles that it drew"
            );
        }
        *pile = tiles.iter().chain(pile.iter().filter(|it| !tiles.contains(it))).copied().collect();
        Ok(())
    }

    /// Takes an action for the seat whose turn it is. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        self.position.play(action)?;
        let is_over = self.position.to_play().is_none();
        let Some(series) = self.series.as_mut().filter(|_| is_over) else { return Ok(()) };
        series.conclude(&Record::of(&mut self.position.clone(), Deal::default()));
        if let Some(dice) = series.race.next_hand() {
            self.dice = dice;
            let deal = deal(&self.rules, &mut self.dice);
            let next = Position::start(self.rules.terms(), &deal, series.standing);
            self.previous = Some(std::mem::replace(&mut self.position, next));
        }
        Ok(())
    }

    /// The action that `player` would take now, using the random numbers that it would get in a
    /// simulation of this game.
    pub fn suggest(&self, player: &Player) -> Result<Action> {
        let view = self.view().ok_or_else(|| Error::invalid(PlayError::GameOver))?;
        if self.position.state().is_stuck() || self.position.forced_opening().is_some() {
            return Ok(self.options()[0]);
        }
        let word = DEAL_WORDS + (view.opener().index() + view.turns().len()) as u32;
        let mut list = MoveList::empty();
        let moves = self.position.moves(&mut list);
        Ok(player.ask(&view, moves, self.dice.clone().for_turn(word))?.into())
    }
}
