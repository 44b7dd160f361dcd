//! A game under way. The rules of play are written here, and again only in the kernel.
//!
//! [`State`] has them on a small value with unchecked steps. [`Position`] adds the history, and checks every step.

use std::fmt;

use arrayvec::ArrayVec;

use super::deal::{Deal, Hands, Pile, deal, dorme, is_void};
use super::ending::{Verdict, settle};
use super::moves::{History, Move, MoveList, Turn};
use super::{Draw, Hand, Opening, Rules, Standing, Terms, Tile, View};
use crate::game::first_dice;
use crate::text::Noun;
use crate::{Error, Seat, require, tr, translated};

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
        let hand = self.state.hand();
        match (action, self.state.ends()) {
            (Action::Open(tile), None) => PlayError::NotHeld(tile),
            (_, None) => PlayError::MustOpen,
            (Action::Open(_), Some(_)) => PlayError::AlreadyOpen,
            (Action::Draw | Action::Pass, Some(_)) => match self.actions()[..] {
                [Action::Draw] => PlayError::MustDraw,
                [Action::Pass] => PlayError::MustPass,
                _ => PlayError::MustLay,
            },
            (Action::Lay { tile, .. }, _) if !hand.contains(tile) => PlayError::NotHeld(tile),
            (Action::Lay { end, .. }, Some(ends)) if !ends.contains(&end) => {
                PlayError::NoSuchEnd(end)
            }
            (Action::Lay { tile, end }, _) => PlayError::DoesNotFit { tile, end },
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
        let state = State::new(&terms, deal.hands, opener);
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
    let given = hands.len();
    require!(given == players, "{players} players need {players} hands, not {given}");
    let mut whole = Hands::default();
    for (seat, &hand) in Seat::all(players).zip(hands) {
        let (needed, given) = (Noun::Tile.counted(hand_size as u64), hand.len());
        require!(given == hand_size, "seat {seat} needs {needed}, not {given}");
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

/// All that the rest of a game depends on, but for the order of the dorme. It keeps no history and
/// checks no step, so a search can copy it and play it out cheaply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    hands: Hands,
    /// All the hands together.
    held: Hand,
    /// A word each, because loading two bytes right after storing each of them stalls the CPU.
    ends: Option<[u32; 2]>,
    players: usize,
    /// Whose turn it is. Once the game is over, who laid or drew the last tile.
    seat: Seat,
    /// Who laid the last tile.
    last: Seat,
    is_over: bool,
    /// How many tiles are left to draw, and how many have been drawn on this turn.
    stock: u8,
    drawn: u8,
    draw: Option<Draw>,
}

impl State {
    /// A game that `seat` is about to open.
    #[inline(always)]
    fn new(&Terms { players, draw, stock, .. }: &Terms, hands: Hands, seat: Seat) -> State {
        let (held, ends, last) = (Hand::pooled(&hands), None, seat);
        State { hands, held, ends, players, seat, last, is_over: false, stock, drawn: 0, draw }
    }

    /// The same with other tiles in the hands, which may leave it blocked.
    pub fn with_hands(self, hands: Hands) -> State {
        let state = State { hands, held: Hand::pooled(&hands), ..self };
        let is_blocked = self.ends().is_some_and(|open| state.is_blocked(open));
        State { is_over: self.is_over || is_blocked, ..state }
    }

    #[inline(always)]
    pub fn stock(&self) -> u8 {
        self.stock
    }

    #[inline(always)]
    pub fn drawn(&self) -> u8 {
        self.drawn
    }

    /// Whether the seat whose turn it is has no move.
    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        self.ends().is_some_and(|open| self.hand().fitting(open).is_empty())
    }

    /// Whether a seat that has no move draws, rather than passes.
    #[inline(always)]
    pub fn draws_if_stuck(&self) -> bool {
        self.stock > 0 && (self.drawn == 0 || self.draw == Some(Draw::UntilFit))
    }

    /// The seat whose turn it is takes `tile`, the next of the dorme.
    #[inline(always)]
    pub fn draw(&mut self, tile: Tile) {
        self.hands[self.seat.index()] = self.hand().with(tile);
        self.held = self.held.with(tile);
        self.stock -= 1;
        self.drawn += 1;
        self.is_over = self.ends().is_some_and(|open| self.is_blocked(open));
    }

    #[inline(always)]
    pub fn hands(&self) -> &Hands {
        &self.hands
    }

    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tiles of the seat whose turn it is.
    #[inline(always)]
    pub fn hand(&self) -> Hand {
        self.hands[self.seat.index()]
    }

    /// The open ends, lower first, or `None` before the opening.
    #[inline(always)]
    pub fn ends(&self) -> Option<[u8; 2]> {
        self.ends.map(|[low, high]| [low as u8, high as u8])
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Makes a legal move, and gives the open ends after it. A block ends the game at once, without
    /// a round of passes to confirm it.
    #[inline(always)]
    pub fn lay(&mut self, laid: Move) -> [u8; 2] {
        let open = laid.ends_after(self.ends());
        let hand = self.hand().without(laid.tile);
        self.ends = Some([open[0].into(), open[1].into()]);
        self.hands[self.seat.index()] = hand;
        self.held = self.held.without(laid.tile);
        self.last = self.seat;
        if hand.is_empty() || self.is_blocked(open) {
            self.is_over = true;
        } else {
            self.pass();
        }
        open
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        self.seat = self.seat.next(self.players);
        self.drawn = 0;
    }

    #[inline(always)]
    fn is_blocked(&self, open: [u8; 2]) -> bool {
        self.held.fitting(open).is_empty() && self.stock == 0
    }

    /// The game must be over.
    #[inline(always)]
    pub fn settle(&self, terms: &Terms) -> Verdict {
        settle(terms, &self.hands, self.last)
    }
}

/// What a seat does on its turn.
///
/// ```
/// use simstats::domino::Action;
///
/// let action = Action::Lay { tile: "5/3".parse()?, end: 3 };
/// assert_eq!(action.to_string(), "lay 5/3 on the 3");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Lay the first tile of the game.
    Open(Tile),
    /// Lay a later tile.
    Lay {
        /// The tile.
        tile: Tile,
        /// The value of the open end that it goes on.
        end: u8,
    },
    /// Take the next tile of the dorme, since none in the hand fits.
    Draw,
    /// Lay nothing, since no tile fits.
    Pass,
}

impl Action {
    pub(crate) fn laid(self) -> Option<Move> {
        match self {
            Action::Open(tile) => Some(Move { tile, end: None }),
            Action::Lay { tile, end } => Some(Move { tile, end: Some(end) }),
            Action::Draw | Action::Pass => None,
        }
    }

    /// As files write it, in any language.
    pub(crate) fn spelled(self) -> String {
        match self.laid() {
            Some(laid) => laid.spelled().map(char::from).iter().collect(),
            None if self == Action::Draw => "draw".into(),
            None => "pass".into(),
        }
    }
}

impl From<Move> for Action {
    fn from(Move { tile, end }: Move) -> Action {
        end.map_or(Action::Open(tile), |end| Action::Lay { tile, end })
    }
}

impl Turn {
    /// Its draws, and then its move or pass.
    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        std::iter::repeat_n(Action::Draw, self.drawn.into())
            .chain([self.laid.map_or(Action::Pass, Action::from)])
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Open(tile) => f.write_str(&tr!("open with {tile}")),
            Action::Lay { tile, end } => f.write_str(&tr!("lay {tile} on the {end}")),
            Action::Draw => f.write_str(translated("draw")),
            Action::Pass => f.write_str(translated("pass")),
        }
    }
}

/// Why an [`Action`] is not legal.
///
/// ```
/// use simstats::domino::{Action, PlayError, Position, Rules};
///
/// let mut position = Position::new(&Rules::new(2, 2), &["3/3 6/5".parse()?, "2/2 3/1".parse()?])?;
/// let refused = position.play(Action::Open("6/5".parse()?));
/// assert_eq!(refused, Err(PlayError::MustOpenWith("3/3".parse()?)));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Somebody is out, or the game is blocked.
    #[error("{}", tr!("the game is over"))]
    GameOver,
    /// The seat whose turn it is does not hold this tile.
    #[error("{}", tr!("the player does not hold {tile}", tile = .0))]
    NotHeld(Tile),
    /// The game must open with this tile: the highest double, or else the heaviest tile.
    #[error("{}", tr!("the game must open with {tile}", tile = .0))]
    MustOpenWith(Tile),
    /// The opener may choose any tile, but has not laid one yet.
    #[error("{}", tr!("the game must be opened first"))]
    MustOpen,
    /// Only the first tile opens.
    #[error("{}", tr!("the game is already open, so a tile must go on an end"))]
    AlreadyOpen,
    /// Neither open end has this value.
    #[error("{}", tr!("there is no open end of {end}", end = .0))]
    NoSuchEnd(u8),
    /// The tile has no half that matches the end.
    #[error("{}", tr!("{tile} does not fit the {end}"))]
    #[non_exhaustive]
    DoesNotFit {
        /// The tile.
        tile: Tile,
        /// The value of the open end.
        end: u8,
    },
    /// A seat may draw or pass only when no tile fits.
    #[error("{}", tr!("the player holds a tile that fits, and must lay one"))]
    MustLay,
    /// A seat with no move passes only when it may draw no more.
    #[error("{}", tr!("the player must draw before passing"))]
    MustDraw,
    /// The table has no drawing, or only the reserve is left, or this turn's one tile is drawn.
    #[error("{}", tr!("the player may draw no tile now, and must pass"))]
    MustPass,
}
