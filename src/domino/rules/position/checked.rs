//! The rules of play with the game's history, and with every step checked.

use arrayvec::ArrayVec;

use super::action::{Action, PlayError};
use super::state::State;
use crate::domino::rules::deal::{Deal, Hands, Pile, deal, dorme};
use crate::domino::rules::ending::Verdict;
use crate::domino::rules::history::{History, Move, Turn};
use crate::domino::rules::moves::MoveList;
use crate::domino::rules::options::Opening;
use crate::domino::rules::pieces::{Hand, Tile};
use crate::domino::rules::redeal::is_void;
use crate::domino::rules::standing::Standing;
use crate::domino::rules::table::{Rules, Terms};
use crate::domino::rules::view::View;
use crate::error::require;
use crate::game::matches::first_dice;
use crate::text::Noun;
use crate::{Error, Seat};

/// One game, from the deal to the verdict. It knows every hand; a seat knows only its [`View`].
///
/// ```
/// use simstats::domino::{Position, Rules};
///
/// let mut position = Position::deal(&Rules::new(4, 7), 42, 1)?;
/// assert_eq!(position.to_play().unwrap().number(), 3);
/// while let Some(&action) = position.actions().first() {
///     position.play(action)?;
/// }
/// assert!(position.verdict().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    terms: Terms,
    standing: Standing,
    state: State,
    pile: Pile,
    history: History,
}

impl Position {
    /// The start of a game with these whole hands, from seat 1. They must include any tiles that
    /// the rules give. Under the rules of a match, this is its first game.
    pub fn new(rules: &Rules, hands: &[Hand]) -> Result<Position, Error> {
        Position::with_dorme(rules, hands, &[])
    }

    /// The same, where the tiles of `dorme` are drawn first, in this order. The rest of the dorme
    /// follows from 6/6 down.
    pub fn with_dorme(rules: &Rules, hands: &[Hand], dorme: &[Tile]) -> Result<Position, Error> {
        rules.check()?;
        let hands = whole_hands(rules, hands)?;
        let deal = Deal { hands, pile: whole_pile(&hands, dorme)?, is_redeal: false };
        Ok(Position::first_game(rules, &deal))
    }

    /// The start of game `number` of `seed`, counted from 1, as a [`Run`](crate::Run) deals it.
    /// Under the rules of a match, this is the first game of that match.
    pub fn deal(rules: &Rules, seed: u64, number: u64) -> Result<Position, Error> {
        rules.check()?;
        let mut dice = first_dice(rules.scoring.is_some(), seed, number)?;
        Ok(Position::first_game(rules, &deal(rules, &mut dice)))
    }

    /// Whose turn it is, or `None` when the game is over.
    pub fn to_play(&self) -> Option<Seat> {
        (!self.state.is_over()).then(|| self.state.seat())
    }

    /// All that this seat may do. There is always something, until the game is over.
    pub fn actions(&self) -> Vec<Action> {
        if self.state.is_over() {
            return Vec::new();
        }
        if let Some(laid) = self.forced_opening() {
            return vec![laid.into()];
        }
        match self.moves(&mut MoveList::new()) {
            [] if self.state.draws_if_stuck() => vec![Action::Draw],
            [] => vec![Action::Pass],
            moves => moves.iter().copied().map(Action::from).collect(),
        }
    }

    /// Takes an action for the seat whose turn it is. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        if !self.allows(action) {
            return Err(self.objection(action));
        }
        match (action, action.laid()) {
            (_, Some(laid)) => self.lay(laid),
            (Action::Draw, _) => self.draw(),
            _ => self.pass(),
        }
        Ok(())
    }

    /// The result, once the game is over.
    pub fn verdict(&self) -> Option<Verdict> {
        self.state.is_over().then(|| self.state.settle(&self.terms))
    }

    /// What `seat` knows, or `None` if the table has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_>> {
        (seat.index() < self.terms.players).then(|| self.seen_by(seat))
    }

    /// A single game, or the first of a match.
    pub(crate) fn first_game(rules: &Rules, deal: &Deal) -> Position {
        Position::start(rules.terms(), deal, Standing::first(rules))
    }

    /// Whether `action` is among [`Position::actions`], without making their list.
    fn allows(&self, action: Action) -> bool {
        if self.state.is_over() {
            return false;
        }
        if let Some(laid) = self.forced_opening() {
            return action == laid.into();
        }
        match (self.moves(&mut MoveList::new()), action.laid()) {
            ([], None) => self.state.draws_if_stuck() == (action == Action::Draw),
            (moves, laid) => laid.is_some_and(|laid| moves.contains(&laid)),
        }
    }

    /// Why an action that is not among the legal ones is refused.
    fn objection(&self, action: Action) -> PlayError {
        if self.state.is_over() {
            return PlayError::GameOver;
        }
        if let Some(laid) = self.forced_opening() {
            return PlayError::MustOpenWith(laid.tile);
        }
        match (action, self.state.ends()) {
            (Action::Open(tile), None) => PlayError::NotHeld(tile),
            (_, None) => PlayError::MustOpen,
            (Action::Open(_), Some(_)) => PlayError::AlreadyOpen,
            (Action::Draw | Action::Pass, Some(_)) => match self.actions()[..] {
                [Action::Draw] => PlayError::MustDraw,
                [Action::Pass] => PlayError::MustPass,
                _ => PlayError::MustLay,
            },
            (Action::Lay { tile, end }, Some(ends)) => {
                if !self.state.hand().contains(tile) {
                    PlayError::NotHeld(tile)
                } else if !ends.contains(&end) {
                    PlayError::NoSuchEnd(end)
                } else {
                    PlayError::DoesNotFit { tile, end }
                }
            }
        }
    }
}

/// The same steps without the checks, for the engine, which offers only legal moves.
impl Position {
    #[inline(always)]
    pub(crate) fn start(terms: Terms, deal: &Deal, standing: Standing) -> Position {
        let (opener, opening) = match standing.free_opener {
            Some(seat) => (seat, Opening::Any),
            None => (holder_of_best_opening(&deal.hands), Opening::HighestDouble),
        };
        let state =
            State::new(terms.players, deal.hands, None, opener).drawing(terms.draw, terms.stock);
        let history = History { opening, turns: ArrayVec::new() };
        // A clone would go through all the room of a pile, which is mostly empty.
        let pile = deal.pile.iter().copied().collect();
        Position { terms, standing, state, pile, history }
    }

    /// Puts other tiles in the hands, for an observer who can only guess them.
    pub(crate) fn suppose(&mut self, hands: Hands) {
        self.state = self.state.with_hands(hands);
    }

    /// The same for all the tiles that can still be drawn.
    pub(crate) fn suppose_stock(&mut self, stock: &[Tile]) {
        self.pile.truncate(usize::from(self.terms.stock) - stock.len());
        self.pile.extend(stock.iter().copied());
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
    }

    #[inline(always)]
    pub(crate) fn turns_taken(&self) -> usize {
        self.history.turns.len()
    }

    #[inline(always)]
    pub(crate) fn take_history(&mut self) -> History {
        History { opening: self.history.opening, turns: self.history.turns.take() }
    }

    #[inline(always)]
    pub(crate) fn seen_by(&self, seat: Seat) -> View<'_> {
        let Position { terms, standing, state, history, pile } = self;
        let ends = state.ends();
        let hand = state.hands()[seat.index()];
        let drawing = (state.seat(), if state.is_over() { 0 } else { state.drawn() });
        View { terms, standing, history, pile, ends, seat, hand, drawing, is_over: state.is_over() }
    }

    /// The opening, if it is due and the opener has no choice.
    #[inline(always)]
    pub(crate) fn forced_opening(&self) -> Option<Move> {
        if self.state.ends().is_some() || self.history.opening == Opening::Any {
            return None;
        }
        self.state.hand().best_opening().map(|tile| Move { tile, end: None })
    }

    /// The moves to choose from, unless the opening is forced. With none, it draws or passes.
    #[inline(always)]
    pub(crate) fn moves<'a>(&self, list: &'a mut MoveList) -> &'a [Move] {
        list.legal(self.state.hand(), self.state.ends())
    }

    #[inline(always)]
    pub(crate) fn lay(&mut self, laid: Move) {
        let turn = self.turn(Some(laid));
        self.state.lay(laid);
        self.history.turns.push(turn);
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self) {
        self.state.draw(self.pile[usize::from(self.terms.stock - self.state.stock())]);
        if self.state.is_over() {
            self.history.turns.push(self.turn(None));
        }
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        let turn = self.turn(None);
        self.state.pass();
        self.history.turns.push(turn);
    }

    #[inline(always)]
    fn turn(&self, laid: Option<Move>) -> Turn {
        Turn { seat: self.state.seat(), ends: self.state.ends(), laid, drawn: self.state.drawn() }
    }
}

/// Who holds the highest double or, if none was dealt, the heaviest tile.
#[inline]
fn holder_of_best_opening(hands: &Hands) -> Seat {
    let tile = Hand::pooled(hands).best_opening();
    let holder = hands.iter().position(|hand| hand.best_opening() == tile);
    Seat::at(holder.expect("the best tile of all the hands is the best of one"))
}

/// Checks that `hands` are a deal that `rules` could give.
fn whole_hands(rules: &Rules, hands: &[Hand]) -> Result<Hands, Error> {
    let Rules { players, hand_size, .. } = *rules;
    require!(
        hands.len() == players,
        "{players} players need {players} hands, not {given}",
        given = hands.len()
    );
    let mut whole = Hands::default();
    for (seat, &hand) in Seat::all(players).zip(hands) {
        let needed = Noun::Tile.counted(hand_size as u64);
        require!(
            hand.len() == hand_size,
            "seat {seat} needs {needed}, not {given}",
            given = hand.len()
        );
        let repeated = hand.common(Hand::pooled(&whole));
        require!(repeated.is_empty(), "two seats hold {repeated}; take it from one");
        let missing = rules.given(seat.index()).minus(hand);
        require!(missing.is_empty(), "the rules give {missing} to seat {seat}, which lacks it");
        whole[seat.index()] = hand;
    }
    if let Some(doubles) = rules.redeal {
        require!(!is_void(&whole, doubles), "a hand with {doubles} doubles or more is dealt again");
    }
    Ok(whole)
}

fn whole_pile(hands: &Hands, first: &[Tile]) -> Result<Pile, Error> {
    let mut rest = dorme(hands);
    for &tile in first {
        require!(rest.contains(tile), "{tile} is there twice; the set has one of each tile");
        rest = rest.without(tile);
    }
    Ok(first.iter().copied().chain(rest.iter()).collect())
}
