//! A game under way, and the rules of play.
//!
//! [`State`] is a small value with unchecked steps. [`Position`] adds the history and checks every
//! step. [`View`] is the part of a position that one seat may know.

use std::fmt;

use arrayvec::ArrayVec;
use simstats_core::{Noun, Result, Seat, first_dice, require};

use crate::rules::*;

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
    pub(crate) pile: Pile,
    pub(crate) history: History,
}

impl Position {
    /// The start of a game with these complete hands, seat 1's first. They must include any tiles
    /// that `rules` fix for a seat. Under the rules of a match, this is its first game.
    pub fn new(rules: &Rules, hands: &[Hand]) -> Result<Position> {
        Position::with_dorme(rules, hands, &[])
    }

    /// Like [`Position::new`], but also sets the order of drawing: the tiles of `dorme` come first,
    /// in this order, and the other undealt tiles follow from 6/6 down.
    pub fn with_dorme(rules: &Rules, hands: &[Hand], dorme: &[Tile]) -> Result<Position> {
        rules.check()?;
        Ok(Position::first_game(rules, &checked_deal(rules, hands, dorme)?))
    }

    /// The start of game `number` of `seed`, counted from 1, as a [`Run`](simstats_core::Run) deals it.
    /// Under the rules of a match, this is the first game of that match.
    pub fn deal(rules: &Rules, seed: u64, number: u64) -> Result<Position> {
        rules.check()?;
        let mut dice = first_dice(rules.scoring.is_some(), seed, number)?;
        Ok(Position::first_game(rules, &deal(rules, &mut dice)))
    }

    /// The seat to play, or `None` when the game is over.
    pub fn to_play(&self) -> Option<Seat> {
        (!self.state.is_over()).then(|| self.state.seat())
    }

    /// The legal actions of the seat to play. The list is empty only when the game is over.
    pub fn actions(&self) -> Vec<Action> {
        if self.state.is_over() {
            return Vec::new();
        }
        if let Some(laid) = self.forced_opening() {
            return vec![laid.into()];
        }
        match self.moves(&mut MoveList::empty()) {
            [] if self.state.draws_if_stuck() => vec![Action::Draw],
            [] => vec![Action::Pass],
            moves => moves.iter().copied().map(Action::from).collect(),
        }
    }

    /// Takes an action for the seat whose turn it is. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        self.check(action)?;
        self.step(action);
        Ok(())
    }

    /// The result, once the game is over.
    pub fn verdict(&self) -> Option<Verdict> {
        self.state.is_over().then(|| self.state.settle(&self.terms))
    }

    /// The view of `seat`, or `None` if the table has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_>> {
        (seat.index() < self.terms.players).then(|| self.seen_by(seat))
    }

    /// Checks that `action` is among [`Position::actions`], without allocating their list.
    fn check(&self, action: Action) -> Result<(), PlayError> {
        use crate::rules::Action::{Draw, Lay, Open, Pass};
        use crate::rules::PlayError::*;
        let (state, hand) = (&self.state, self.state.hand());
        if state.is_over() {
            return Err(GameOver);
        }
        if let Some(laid) = self.forced_opening() {
            return if action == laid.into() { Ok(()) } else { Err(MustOpenWith(laid.tile)) };
        }
        let fits = |tile, end| hand.showing(end).contains(tile);
        match (action, state.ends()) {
            (Open(_), Some(_)) => Err(AlreadyOpen),
            (Lay { .. } | Draw | Pass, None) => Err(MustOpen),
            (Open(tile) | Lay { tile, .. }, _) if !hand.contains(tile) => Err(NotHeld(tile)),
            (Lay { end, .. }, Some(ends)) if !ends.contains(&end) => Err(NoSuchEnd(end)),
            (Lay { tile, end }, _) if !fits(tile, end) => Err(DoesNotFit { tile, end }),
            (Draw | Pass, _) if !state.is_stuck() => Err(MustLay),
            (Draw, _) if !state.draws_if_stuck() => Err(MustPass),
            (Pass, _) if state.draws_if_stuck() => Err(MustDraw),
            _ => Ok(()),
        }
    }
}

/// Unchecked steps, for callers that make only legal moves.
#[doc(hidden)]
impl Position {
    #[inline(always)]
    pub fn start(terms: Terms, deal: &Deal, standing: Standing) -> Position {
        let opener = standing.free_opener.unwrap_or_else(|| holder_of_best_opening(&deal.hands));
        let opening = standing.free_opener.map_or(Opening::HighestDouble, |_| Opening::Any);
        let state = State::new(&terms, deal.hands, opener);
        let history = History { opening, layout: None, turns: ArrayVec::new() };
        // `clone` would copy the pile's whole capacity, and the pile is mostly empty.
        let pile = deal.pile.iter().copied().collect();
        Position { terms, standing, state, pile, history }
    }

    /// The start of a single game, or of the first game of a match.
    pub fn first_game(rules: &Rules, deal: &Deal) -> Position {
        Position::start(rules.terms(), deal, Standing::first(rules))
    }

    /// Skips to the table of `layout`, in a game that seat 1 was about to open. The seat before it
    /// is taken to have laid the last tile.
    pub(crate) fn skip_to(&mut self, layout: Layout) {
        let [left, right] = layout.ends().map(u32::from);
        self.state.ends = Some([left.min(right), left.max(right)]);
        self.state.last = Seat::at(self.terms.players - 1);
        self.state.stock -= layout.drawn;
        self.history.layout = Some(Box::new(layout));
    }

    /// Replaces the hands, for an observer who can only guess them.
    pub fn set_hands(&mut self, hands: Hands) {
        self.state = self.state.with_hands(hands);
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The view of `seat`, which must be at the table.
    #[inline(always)]
    pub fn seen_by(&self, seat: Seat) -> View<'_> {
        let Position { terms, standing, state, history, pile } = self;
        let ends = state.ends();
        let hand = state.hands()[seat.index()];
        let drawing = (state.seat(), if state.is_over() { 0 } else { state.drawn() });
        View { terms, standing, history, pile, ends, seat, hand, drawing, is_over: state.is_over() }
    }

    /// The only legal opening move, or `None` if the game is already open or the opener may choose.
    #[inline(always)]
    pub fn forced_opening(&self) -> Option<Move> {
        if self.state.ends().is_some() || self.history.opening == Opening::Any {
            return None;
        }
        self.state.hand().best_opening().map(|tile| Move { tile, end: None })
    }

    /// The tiles that the seat to play can lay, as moves; with none, it draws or passes. This
    /// ignores a forced opening, so check for one first.
    #[inline(always)]
    pub fn moves<'a>(&self, list: &'a mut MoveList) -> &'a [Move] {
        list.legal(self.state.hand(), self.state.ends())
    }

    #[inline]
    pub(crate) fn step(&mut self, action: Action) {
        match action.laid() {
            Some(laid) => self.lay(laid),
            None if action == Action::Draw => self.draw(),
            None => self.pass(),
        }
    }

    #[inline(always)]
    pub(crate) fn lay(&mut self, laid: Move) {
        let turn = self.state.turn(Some(laid));
        self.state.lay(laid);
        self.history.turns.push(turn);
    }

    #[inline(always)]
    pub fn draw(&mut self) {
        self.state.draw(self.pile[usize::from(self.terms.stock - self.state.stock())]);
        if self.state.is_over() {
            self.history.turns.push(self.state.turn(None));
        }
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        let turn = self.state.turn(None);
        self.state.pass();
        self.history.turns.push(turn);
    }
}

/// The seat that holds the highest double or, if none was dealt, the heaviest tile.
#[inline]
fn holder_of_best_opening(hands: &Hands) -> Seat {
    let tile = Hand::pooled(hands).best_opening();
    let holder = hands.iter().position(|hand| hand.best_opening() == tile);
    Seat::at(holder.expect("the best tile of all the hands is the best of one"))
}

/// Builds the deal with these `hands`, or fails if `rules` could not produce it. The tiles of
/// `first_drawn` are the first to be drawn.
fn checked_deal(rules: &Rules, hands: &[Hand], first_drawn: &[Tile]) -> Result<Deal> {
    let Rules { players, hand_size, .. } = *rules;
    let given = hands.len();
    require!(given == players, "{players} players need {players} hands, not {given}");
    let mut whole = Hands::default();
    for (seat, &hand) in Seat::all(players).zip(hands) {
        let (needed, given) = (Noun::TILE.counted(hand_size as u64), hand.len());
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
    let mut rest = dorme(&whole);
    for &tile in first_drawn {
        require!(rest.contains(tile), "{tile} is there twice; the set has one of each tile");
        rest = rest.without(tile);
    }
    let pile = first_drawn.iter().copied().chain(rest.iter()).collect();
    Ok(Deal { hands: whole, pile, is_redeal: false })
}

/// The hands, the ends and the turn, without the order of the undealt tiles. A state keeps no
/// history and checks no step, so a search can copy it and play it out cheaply.
#[derive(Clone, Copy, Debug)]
pub struct State {
    hands: Hands,
    /// The union of the hands.
    held: Hand,
    /// The open ends, lower first. Each is a `u32`, because loading two bytes together right after
    /// storing them one by one stalls the CPU's store forwarding.
    ends: Option<[u32; 2]>,
    players: usize,
    /// The seat to play or, once the game is over, the one that laid or drew the last tile.
    seat: Seat,
    /// The seat that laid the last tile.
    last: Seat,
    is_over: bool,
    /// The number of tiles left to draw.
    stock: u8,
    /// The number of tiles drawn on this turn.
    drawn: u8,
    draw: Option<Draw>,
}

impl State {
    /// The state of a game that `seat` is about to open.
    #[inline(always)]
    fn new(&Terms { players, draw, stock, .. }: &Terms, hands: Hands, seat: Seat) -> State {
        let (held, ends, last) = (Hand::pooled(&hands), None, seat);
        State { hands, held, ends, players, seat, last, is_over: false, stock, drawn: 0, draw }
    }

    /// The state with other tiles in the hands, which may leave the game blocked.
    pub fn with_hands(self, hands: Hands) -> State {
        let state = State { hands, held: Hand::pooled(&hands), ..self };
        let is_blocked = self.ends().is_some_and(|open| state.is_blocked(open));
        State { is_over: self.is_over || is_blocked, ..state }
    }

    pub fn stock(&self) -> u8 {
        self.stock
    }

    pub fn drawn(&self) -> u8 {
        self.drawn
    }

    /// Whether the seat to play has no move.
    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        self.ends().is_some_and(|open| self.hand().fitting(open).is_empty())
    }

    /// Whether a seat that has no move draws, rather than passes.
    #[inline(always)]
    pub fn draws_if_stuck(&self) -> bool {
        self.stock > 0 && (self.drawn == 0 || self.draw == Some(Draw::UntilFit))
    }

    /// Gives `tile`, the next one of the dorme (the boneyard), to the seat to play.
    #[inline(always)]
    pub fn draw(&mut self, tile: Tile) {
        self.hands[self.seat.index()] = self.hand().with(tile);
        self.held = self.held.with(tile);
        self.stock -= 1;
        self.drawn += 1;
        self.is_over = self.ends().is_some_and(|open| self.is_blocked(open));
    }

    pub fn hands(&self) -> &Hands {
        &self.hands
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tiles of the seat to play.
    #[inline(always)]
    pub fn hand(&self) -> Hand {
        self.hands[self.seat.index()]
    }

    /// The open ends, lower first, or `None` before the opening.
    #[inline(always)]
    pub fn ends(&self) -> Option<[u8; 2]> {
        self.ends.map(|[low, high]| [low as u8, high as u8])
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The turn under way, if it ends with the move `laid` or, for `None`, with a pass.
    #[inline(always)]
    pub fn turn(&self, laid: Option<Move>) -> Turn {
        Turn { seat: self.seat, ends: self.ends(), laid, drawn: self.drawn }
    }

    /// Makes a legal move, and returns the open ends after it. If nobody can play after it, the
    /// game ends at once, without waiting for everyone to pass.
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

    /// The verdict of the game, which must be over.
    #[inline(always)]
    pub fn settle(&self, terms: &Terms) -> Verdict {
        settle(terms, &self.hands, self.last)
    }
}

/// The part of a game that one seat may know. A view gives no way to reach another hand or the
/// undealt tiles.
#[derive(Clone, Copy)]
pub struct View<'a> {
    #[doc(hidden)]
    pub terms: &'a Terms,
    #[doc(hidden)]
    pub standing: &'a Standing,
    #[doc(hidden)]
    pub history: &'a History,
    /// The undealt tiles in drawing order. The seat may know only those that it has drawn.
    #[doc(hidden)]
    pub pile: &'a [Tile],
    #[doc(hidden)]
    pub ends: Option<[u8; 2]>,
    #[doc(hidden)]
    pub seat: Seat,
    #[doc(hidden)]
    pub hand: Hand,
    /// The seat to play, and the number of tiles that it has drawn on this turn.
    #[doc(hidden)]
    pub drawing: (Seat, u8),
    #[doc(hidden)]
    pub is_over: bool,
}

impl View<'_> {
    /// The seat whose view this is. When a strategy is asked, that seat is to play.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The seat's own tiles.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The open ends, lower first, or `None` before the opening.
    pub fn ends(&self) -> Option<[u8; 2]> {
        self.ends
    }

    /// Every earlier move and pass, from the opening on.
    pub fn turns(&self) -> &[Turn] {
        &self.history.turns
    }

    /// The tiles that this seat has not seen: those in the other hands and those still undealt, as
    /// one set.
    pub fn unseen(&self) -> Hand {
        let line = self.turns().iter().filter_map(|turn| turn.laid).map(|laid| laid.tile);
        self.unlaid_at_start().minus(self.hand).minus(line.collect())
    }

    /// Every seat of the table, from seat 1.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.terms.players)
    }

    /// The number of tiles that `seat` holds.
    pub fn tiles_held(&self, seat: Seat) -> usize {
        let laid = self.turns().iter().filter(|turn| turn.seat == seat && turn.laid.is_some());
        let first = self.layout().map_or(self.terms.hand_size, |it| it.held[seat.index()].into());
        first + self.tiles_drawn(seat) - laid.count()
    }

    /// The number of tiles that `seat` has drawn, those of the turn under way included.
    pub fn tiles_drawn(&self, seat: Seat) -> usize {
        let draws = self.turns().iter().map(|turn| (turn.seat, turn.drawn)).chain([self.drawing]);
        draws.filter(|&(drawer, _)| drawer == seat).map(|(_, tiles)| usize::from(tiles)).sum()
    }

    /// The way in which a player with no move draws, or `None` if nobody does.
    pub fn draw(&self) -> Option<Draw> {
        self.terms.draw
    }

    /// The number of tiles that can still be drawn. Tiles that the rules keep in reserve do not
    /// count.
    pub fn left_to_draw(&self) -> usize {
        let drawn: usize = self.seats().map(|seat| self.tiles_drawn(seat)).sum();
        usize::from(self.terms.stock) - self.drawn_at_start() - drawn
    }

    /// The number of doubles in one hand that forces a redeal, if that rule is in use.
    pub fn redeal(&self) -> Option<usize> {
        self.terms.redeal
    }

    /// This seat's partner, when the game is played in pairs.
    pub fn partner(&self) -> Option<Seat> {
        self.terms.teams.then(|| self.seat.partner())
    }

    /// The rule for whose pips decide a blocked game.
    pub fn blocked(&self) -> Blocked {
        self.terms.blocked
    }

    /// The rule for who wins a blocked game that is tied on pips.
    pub fn tie(&self) -> Tie {
        self.terms.tie
    }

    /// Whether this game's opening tile was forced or chosen.
    pub fn opening(&self) -> Opening {
        self.history.opening
    }

    /// The kind of match that this game is part of, if any.
    pub fn scoring(&self) -> Option<Scoring> {
        self.terms.scoring
    }

    /// The points that win the match, or `None` in a single game.
    pub fn target(&self) -> Option<u32> {
        self.terms.target
    }

    /// The match points of this seat's side, then of the other. Both are 0 in a single game.
    pub fn score(&self) -> [u32; 2] {
        [self.standing.score[self.seat.side()], self.standing.score[1 - self.seat.side()]]
    }

    /// The tiles that this seat has drawn, in their order.
    pub(crate) fn drawn_tiles(&self) -> Pile {
        let draws = self.turns().iter().map(|turn| (turn.seat, turn.drawn)).chain([self.drawing]);
        let drawers = draws.flat_map(|(seat, tiles)| std::iter::repeat_n(seat, tiles.into()));
        let drawn = drawers.zip(&self.pile[self.drawn_at_start()..]);
        drawn.filter(|&(seat, _)| seat == self.seat).map(|(_, &tile)| tile).collect()
    }

    /// The table before the first of the turns, if the moves that led to it are not known.
    #[doc(hidden)]
    pub fn layout(&self) -> Option<&Layout> {
        self.history.layout.as_deref()
    }

    /// The tiles that were not on the table before the first of the turns.
    pub(crate) fn unlaid_at_start(&self) -> Hand {
        self.layout().map_or(Hand::ALL, |layout| Hand::ALL.minus(layout.tiles()))
    }

    fn drawn_at_start(&self) -> usize {
        self.layout().map_or(0, |layout| layout.drawn.into())
    }

    #[doc(hidden)]
    pub fn is_to_play(&self) -> bool {
        !self.is_over && self.drawing.0 == self.seat
    }

    /// The seat that opened, or is about to.
    #[doc(hidden)]
    pub fn opener(&self) -> Seat {
        self.turns().first().map_or(self.drawing.0, |turn| turn.seat)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("View");
        debug.field("seat", &self.seat).field("hand", &self.hand).field("turns", &self.turns());
        debug.finish_non_exhaustive()
    }
}
