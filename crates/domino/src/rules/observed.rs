//! A game as one seat saw it, with the other hands unknown, and the deals that fit what it saw.
//!
//! [`Observed`] follows the game through a [`Position`] whose hands are placeholders, and refuses a
//! move that no deal allows. Moves are numbered from 1, and each draw counts as one.
//!
//! [`HiddenTiles`] samples the other hands. It treats a hand as a number of *slots*: one for each
//! tile dealt or drawn. A seat that cannot play shows that none of its slots holds a tile for those
//! ends, and a tile that it lays came from one of the slots that could hold it. Counting those ways
//! gives each hand its exact weight.

use std::collections::BTreeMap;

use simstats_core::{
    DealSampler, Dice, Error, MAX_PLAYERS, Noun, ObservedGame, Pieces, Seat, SlotCounts, SlotGroup,
    impossible, list, tr,
};

use crate::rules::*;

/// Stand-ins for the unknown hands. Each holds every tile, so none runs out or blocks the game, and
/// only what the observing seat saw can end it.
const PLACEHOLDERS: Hands = [Hand::ALL; MAX_PLAYERS];

/// A game so far, as one seat saw it. Some of that seat's own tiles may not be known yet.
#[derive(Clone, Debug)]
pub struct Observed {
    position: Position,
    seat: Seat,
    /// The tiles that the seat is known to hold now.
    hand: Hand,
}

/// The end of a game, as far as one seat can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObservedEnd {
    Out(Verdict),
    /// A blocked game, whose winner depends on the pips in the hidden hands. Once those are known,
    /// [`Observed::position`] gives the verdict.
    Blocked,
}

impl ObservedGame for Observed {
    type Action = Action;

    fn seat(&self) -> Seat {
        self.seat
    }

    /// The seat to play, or `None` once a seat has run out or all have passed. At a real table,
    /// players pass to confirm that the game is blocked, so [`Observed::outcome`] may report the
    /// block before this is `None`.
    fn to_play(&self) -> Option<Seat> {
        let view = self.view();
        let is_bare_pass = |turn: &&Turn| turn.laid.is_none() && turn.drawn == 0;
        let passes = view.turns().iter().rev().take_while(is_bare_pass).count();
        self.position.to_play().filter(|_| passes < view.terms.players)
    }

    /// Every action that the seat to play could take, as far as the observer knows.
    fn actions(&self) -> Vec<Action> {
        if self.to_play() == Some(self.seat) && self.unnamed() == 0 {
            return self.holding(self.hand).actions();
        }
        let view = self.view();
        let tiles = view.unseen().union(self.hand);
        let mut actions: Vec<Action> = match view.ends() {
            None => tiles.iter().map(Action::Open).collect(),
            Some(_) => self.holding(tiles).actions(),
        };
        actions.retain(|action| action.laid().is_some());
        actions.extend([Action::Draw, Action::Pass]);
        actions.retain(|&action| self.after(action).is_ok());
        actions
    }

    fn renumbered(&self) -> Observed {
        Observed::of(&self.view())
    }
}

impl Observed {
    /// A game before its opening, and before `seat` has looked at its tiles.
    pub fn new(terms: Terms, standing: Standing, opener: Seat, seat: Seat) -> Observed {
        let mut deal = Deal::default();
        deal.hands[opener.index()] = Hand::ALL;
        deal.pile.extend(Tile::all().take(terms.stock.into()));
        let standing = Standing { free_opener: standing.free_opener.and(Some(opener)), ..standing };
        let mut position = Position::start(terms, &deal, standing);
        position.set_hands(PLACEHOLDERS);
        Observed { position, seat, hand: Hand::default() }
    }

    /// A game at the table of `layout`, as seat 1 sees it before it has looked at its tiles.
    pub fn at(terms: Terms, standing: Standing, layout: Layout) -> Observed {
        let standing = Standing { free_opener: Some(Seat::FIRST), ..standing };
        let mut observed = Observed::new(terms, standing, Seat::FIRST, Seat::FIRST);
        observed.position.skip_to(layout);
        observed
    }

    /// The game of a `view`, with its seats renumbered from the opener. The game must not be over.
    pub fn of(view: &View) -> Observed {
        let opener = view.opener();
        let mut standing = *view.standing;
        standing.score.rotate_left(opener.side());
        let seat = Seat::at(view.seat.turns_after(opener, view.terms.players));
        let mut observed = Observed::new(*view.terms, standing, Seat::FIRST, seat);
        view.layout().into_iter().for_each(|layout| observed.position.skip_to(layout.clone()));
        let drawing = std::iter::repeat_n(Action::Draw, view.drawing.1.into());
        for action in view.turns().iter().flat_map(Turn::actions).chain(drawing) {
            observed.step(action);
        }
        Observed { hand: view.hand, ..observed }
    }

    /// A copy of this unopened game in which `opener` is to open. A game that was joined as it lay
    /// stays as it is.
    pub fn opened_by(&self, opener: Seat) -> Observed {
        if self.view().layout().is_some() {
            return self.clone();
        }
        let View { terms, standing, .. } = self.view();
        Observed { hand: self.hand, ..Observed::new(*terms, *standing, opener, self.seat) }
    }

    pub fn view(&self) -> View<'_> {
        View { hand: self.hand, ..self.position.seen_by(self.seat) }
    }

    /// The end of the game, or `None` until the seat can tell that it is over.
    pub fn outcome(&self) -> Option<ObservedEnd> {
        if let Some(verdict) = self.position.verdict() {
            return Some(ObservedEnd::Out(verdict));
        }
        let unlaid = self.view().unseen().union(self.hand);
        let is_evident = self.state([unlaid; MAX_PLAYERS]).is_over();
        (is_evident || self.to_play().is_none()).then_some(ObservedEnd::Blocked)
    }

    /// Whether the seat to play could hold any tile that may open. The game must not be open yet.
    pub fn can_open(&self) -> bool {
        Tile::all().rev().any(|tile| self.after(Action::Open(tile)).is_ok())
    }

    /// The game after the seat to play takes `action`. If the observer's whole hand is known, this
    /// also checks that enough tiles are left for the other hands.
    pub fn after(&self, action: Action) -> Result<Observed, Impossible> {
        let mover = self.to_play().ok_or(PlayError::GameOver)?;
        let tile = action.laid().map(|laid| laid.tile);
        self.holding(self.hand_needed(mover, action)?).play(action)?;

        let mut next = self.clone();
        next.step(action);

        let view = next.view();
        if let Some(tile) = tile.filter(|_| Slots::after(&view, view.turns(), mover).is_none()) {
            let reason = RuledOut::of(&view, mover, tile);
            return Err(Impossible::CannotLay { seat: mover, tile, reason });
        }
        next.check_hand()?;
        if self.unnamed() == 0 && next.unnamed() == 0 {
            next.hidden()?;
        }
        Ok(next)
    }

    /// The number of tiles in the observer's own hand that have not been identified yet.
    pub fn unnamed(&self) -> usize {
        self.view().tiles_held(self.seat) - self.hand.len()
    }

    /// The tiles that the observer could hold, besides those that it is already known to hold.
    pub fn nameable(&self) -> Hand {
        let is_open = !self.view().turns().is_empty();
        let is_possible = |&tile: &Tile| {
            let named = self.knowing(Hand::only(tile));
            named.is_ok_and(|next| !is_open || next.unnamed() > 0 || next.hidden().is_ok())
        };
        self.view().unseen().iter().filter(is_possible).collect()
    }

    /// The game once the seat has learned that it holds `tiles` too.
    pub fn knowing(&self, tiles: Hand) -> Result<Observed, Impossible> {
        tiles.iter().try_for_each(|tile| self.check_unlaid(tile))?;
        let next = Observed { hand: self.hand.union(tiles), ..self.clone() };
        let needed = self.view().tiles_held(self.seat);
        if next.hand.len() > needed {
            return Err(Impossible::HandSize { seat: self.seat, needed, held: next.hand.len() });
        }
        next.check_hand()?;
        Ok(next)
    }

    /// The distribution of the hidden tiles: every deal that fits what was seen, each as likely as
    /// the rules make it. The observer's own hand must be fully known.
    pub fn hidden(&self) -> Result<HiddenTiles, Impossible> {
        let view = self.view();
        let turns = view.turns();
        let up_to = |count: usize| HiddenTiles::new(&view, &turns[..count]);
        let cause = || match (1..=turns.len()).find(|&count| up_to(count).is_none()) {
            None if view.layout().is_some() => Impossible::NoDealLacksSo,
            Some(1) | None => Impossible::NoDealOpensSo,
            Some(count) => Impossible::NoDealLeft { number: moves_in(&turns[..count]) },
        };
        up_to(turns.len()).ok_or_else(cause)
    }

    /// The game's state if the seats held these `hands`.
    pub fn state(&self, hands: Hands) -> State {
        self.position.state().with_hands(hands)
    }

    /// The game's position, with its history, if the hidden tiles lay as in `guess`, whose pile has
    /// only the tiles that can still be drawn.
    pub fn position(&self, guess: &Deal) -> Position {
        let mut position = self.position.clone();
        position.set_hands(guess.hands);
        position.pile.truncate(usize::from(position.terms().stock) - guess.pile.len());
        position.pile.extend(guess.pile.iter().copied());
        position
    }

    /// Takes an action without checking it. The action must be legal with some hand. The mover's
    /// real tiles are not needed: only their count, to tell when they run out.
    pub fn step(&mut self, action: Action) {
        if let Some(Move { tile, .. }) = action.laid() {
            if self.view().tiles_held(self.position.state().seat()) == 1 {
                self.position = self.holding(Hand::only(tile));
            }
            self.hand = self.hand.without(tile);
        }
        self.position.step(action);
        if self.position.to_play().is_some() {
            self.position.set_hands(PLACEHOLDERS);
        }
    }

    /// The position in which the seat to play holds `hand`.
    fn holding(&self, hand: Hand) -> Position {
        let mut hands = PLACEHOLDERS;
        hands[self.position.state().seat().index()] = hand;
        let mut position = self.position.clone();
        position.set_hands(hands);
        position
    }

    /// A hand against which to check `action`: the tiles that `mover` is known to hold, plus the
    /// action's tile if `mover` may hold it unseen.
    fn hand_needed(&self, mover: Seat, action: Action) -> Result<Hand, Impossible> {
        let view = self.view();
        let known = if mover == self.seat { self.hand } else { Hand::default() };
        let Some(Move { tile, .. }) = action.laid() else {
            return match (view.ends(), action, view.draw()) {
                (None, ..) => Err(PlayError::MustOpen.into()),
                (_, Action::Draw, None) => Err(Impossible::NobodyDraws),
                _ => Ok(known),
            };
        };
        self.check_unlaid(tile)?;
        if let Some(ends) = view.ends().filter(|&ends| !Hand::ALL.fitting(ends).contains(tile)) {
            return Err(Impossible::FitsNoEnd { tile, ends });
        }
        let may_be_hidden = known.len() < view.tiles_held(mover) && !self.hand.contains(tile);
        if !may_be_hidden && !known.contains(tile) {
            return Err(PlayError::NotHeld(tile).into());
        }
        Ok(known.with(tile))
    }

    /// Fails if `tile` has already been laid.
    fn check_unlaid(&self, tile: Tile) -> Result<(), Impossible> {
        let view = self.view();
        let turns = view.turns();
        let lays_it = |turn: &Turn| turn.laid.is_some_and(|laid| laid.tile == tile);
        let Some(index) = turns.iter().position(lays_it) else { return Ok(()) };
        let number = moves_in(&turns[..=index]);
        Err(Impossible::AlreadyLaid { tile, seat: turns[index].seat, number })
    }

    /// Checks that the tiles that the observer says it holds agree with the opening, and with its
    /// own passes and draws.
    fn check_hand(&self) -> Result<(), Impossible> {
        if self.hand.is_empty() {
            return Ok(());
        }
        let Observed { seat, hand, .. } = *self;
        let view = self.view();
        let mut slots = Slots::after(&view, view.turns(), seat).expect("each move was checked");
        let Some(tile) = hand.iter().find(|&tile| !slots.take(tile)) else { return Ok(()) };
        Err(Impossible::CannotHold { seat, tile, reason: RuledOut::of(&view, seat, tile) })
    }
}

/// The reason why a move or a tile contradicts the rules, or what the seat saw before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error(transparent)]
    Illegal(#[from] PlayError),
    #[error("{}", tr!("nobody draws at this table; add {--draw}"))]
    NobodyDraws,
    #[error("{}", tr!("{tile} was already laid at move {number}"))]
    AlreadyLaid { tile: Tile, seat: Seat, number: usize },
    #[error("{}", tr!("{tile} does not fit the ends, {ends}", ends = list(ends, "and")))]
    FitsNoEnd { tile: Tile, ends: [u8; 2] },
    #[error("{}", tr!("seat {seat} lays {tile}, but {reason}"))]
    CannotLay { seat: Seat, tile: Tile, reason: RuledOut },
    #[error("{}", tr!("you are seat {seat} and hold {tile}, but {reason}"))]
    CannotHold { seat: Seat, tile: Tile, reason: RuledOut },
    #[error("{}", tr!("you are seat {seat} and must hold {needed} now, but {--hand} leaves you {held}; check it, {--moves} and {--hand-size}", needed = Noun::TILE.counted(*needed as u64)))]
    HandSize { seat: Seat, needed: usize, held: usize },
    #[error("{}", tr!("no deal fits this opening, since somebody must have held a better tile to open with; if any tile may open, add {--opening any}"))]
    NoDealOpensSo,
    #[error("{}", tr!("no deal fits {--lacks}, since too few of the unseen tiles are left for those seats together"))]
    NoDealLacksSo,
    /// From move `number` on, too few tiles are left to fill the other hands.
    #[error("{}", tr!("with your hand and the passes so far, too few tiles are left for the other hands"))]
    NoDealLeft { number: usize },
}

/// The reason why a seat cannot hold a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuledOut {
    #[error("{}", tr!("that seat could not play at move {number}, where it fitted"))]
    WasStuck { number: usize },
    #[error("{}", tr!("it had the right to open at move 1, before {tile}; if any tile may open, add {--opening any}", tile = .0))]
    Outranks(Tile),
    #[error("{}", tr!("with so many doubles the tiles would have been dealt again"))]
    Redeal,
}

impl RuledOut {
    /// Finds the reason why `seat` cannot hold `tile`. The caller must already know that it cannot.
    fn of(view: &View, seat: Seat, tile: Tile) -> RuledOut {
        let turns = view.turns();
        let alone = Hand::only(tile);
        let (drawer, drawn) = view.drawing;
        let under_way = Turn { seat: drawer, ends: view.ends, laid: None, drawn };
        let so_far = turns.iter().copied().chain((drawn > 0).then_some(under_way));
        let was_stuck = |turn: &Turn| {
            let fits = turn.ends.is_some_and(|ends| !alone.fitting(ends).is_empty());
            turn.seat == seat && (turn.laid.is_none() || turn.drawn > 0) && fits
        };
        if let Some((index, _)) = so_far.enumerate().filter(|(_, turn)| was_stuck(turn)).last() {
            return RuledOut::WasStuck { number: moves_in(&turns[..index]) + 1 };
        }
        let is_forced = view.opening() == Opening::HighestDouble;
        let first = turns.first().and_then(|turn| turn.laid).map(|laid| laid.tile);
        let outranked = first.filter(|&first| is_forced && !alone.outranking(first).is_empty());
        outranked.map_or(RuledOut::Redeal, RuledOut::Outranks)
    }
}

/// The number of moves in `turns`, where each draw counts as one.
fn moves_in(turns: &[Turn]) -> usize {
    turns.iter().map(|turn| 1 + usize::from(turn.drawn)).sum()
}

impl From<Impossible> for Error {
    fn from(cause: Impossible) -> Error {
        let field = match cause {
            Impossible::NoDealLeft { number } => return impossible(number, cause),
            Impossible::CannotHold { .. } | Impossible::HandSize { .. } => "hand",
            Impossible::NoDealOpensSo => "opening",
            Impossible::NoDealLacksSo => "lacks",
            _ => "moves",
        };
        Error::about(field, cause)
    }
}

/// The deals that can have led to what a seat has seen, each with its weight.
pub struct HiddenTiles {
    pub sampler: DealSampler,
    seat: Seat,
    hand: Hand,
    stock: usize,
}

impl HiddenTiles {
    /// The deals that could have led to `turns`, all equally likely, or `None` if there are none.
    fn new(view: &View, turns: &[Turn]) -> Option<Self> {
        let laid: Hand = turns.iter().filter_map(|turn| turn.laid).map(|laid| laid.tile).collect();
        let unseen = view.unlaid_at_start().minus(view.hand).minus(laid);
        let mut groups = Vec::new();
        let mut starts: Vec<SlotCounts> = vec![(Vec::new(), 1.0)];
        for seat in view.seats().filter(|&seat| seat != view.seat) {
            let mut slots = Slots::after(view, turns, seat)?;
            slots.restrict_to(unseen);
            let group = |tiles: &Hand| SlotGroup { seat, allowed: tiles.bits().into() };
            groups.extend(slots.groups.iter().map(group));
            starts = cross_product(&starts, &slots);
        }
        let sampler = DealSampler::new(unseen.bits().into(), &groups, &starts)?;
        Some(HiddenTiles { sampler, seat: view.seat, hand: view.hand, stock: view.left_to_draw() })
    }

    /// Samples the hands, and the order of the tiles left to draw.
    pub fn draw(&self, dice: &mut Dice) -> Deal {
        let dealt = self.sampler.draw(dice);
        let mut stock = Pile::new();
        if self.stock > 0 {
            stock.extend(Hand::of_bits(dealt[MAX_PLAYERS] as u32).ascending());
            dice.shuffle(&mut stock);
            stock.truncate(self.stock);
        }
        Deal { hands: self.hands(dealt), pile: stock, is_redeal: false }
    }

    /// The hands of a deal from the sampler, with the observer's own filled in.
    pub fn hands(&self, dealt: [Pieces; MAX_PLAYERS + 1]) -> Hands {
        let mut hands: Hands = std::array::from_fn(|seat| Hand::of_bits(dealt[seat] as u32));
        hands[self.seat.index()] = self.hand;
        hands
    }
}

/// Adds one more seat to the sampler's `starts`, which are weighted lists of how many hidden tiles
/// each group of slots holds. Every start is combined with every such list for that seat's `slots`.
fn cross_product(starts: &[SlotCounts], slots: &Slots) -> Vec<SlotCounts> {
    let mut all = Vec::new();
    for (rooms, ways) in &slots.ways {
        if rooms.iter().zip(&slots.groups).any(|(&room, group)| usize::from(room) > group.len()) {
            continue;
        }
        // The sampler fills a group with a set of tiles, which its slots can hold in any order.
        let orders: f64 = rooms.iter().flat_map(|&room| 1..=room).map(f64::from).product();
        for (before, weight) in starts {
            all.push(([&before[..], rooms].concat(), weight * ways * orders));
        }
    }
    all
}

/// The constraints on one hidden hand. It has a *slot* for each tile dealt or drawn, and not yet
/// laid. Slots with the same set of possible tiles form a group.
struct Slots {
    /// The tiles that each group of slots can hold.
    groups: Vec<Hand>,
    /// For each possible list of *rooms* (the number of slots left in each group), the number of
    /// ways in which the hand can have reached it.
    ways: BTreeMap<Vec<u8>, f64>,
}

impl Slots {
    /// The slots of `seat` after `turns`, or `None` if it laid a tile that it cannot have held.
    /// If those are all the turns so far, the draws of the turn under way count too.
    fn after(view: &View, turns: &[Turn], seat: Seat) -> Option<Slots> {
        let mut slots = match view.layout() {
            Some(layout) => Slots::alike(layout.held[seat.index()], layout.possible[seat.index()]),
            None => Slots::dealt(view),
        };
        for turn in turns.iter().filter(|turn| turn.seat == seat) {
            slots.draw(turn.ends, turn.drawn);
            match turn.laid {
                Some(laid) => slots.take(laid.tile).then_some(())?,
                None => slots.exclude_fitting(turn.ends),
            }
        }
        if seat == view.drawing.0 && turns.len() == view.turns().len() {
            slots.draw(view.ends, view.drawing.1);
        }
        Some(slots)
    }

    /// The slots of a hand of `size` tiles, each of which may be any of the `allowed` ones.
    fn alike(size: u8, allowed: Hand) -> Slots {
        Slots { groups: vec![allowed], ways: [(vec![size], 1.0)].into() }
    }

    /// The slots of a hand just after the deal. A forced opening rules out better tiles, and a
    /// redeal rule limits the doubles.
    fn dealt(view: &View) -> Slots {
        let size = view.terms.hand_size;
        let first = view.turns().first().and_then(|turn| turn.laid).map(|laid| laid.tile);
        let is_forced = view.opening() == Opening::HighestDouble;
        let best = first.or(view.hand.best_opening()).filter(|_| is_forced);
        let allowed = best.map_or(Hand::ALL, |tile| Hand::ALL.minus(Hand::ALL.outranking(tile)));
        let doubles = allowed.doubles();
        let limit = view.terms.redeal.filter(|&limit| limit <= size.min(doubles.len()));
        let Some(limit) = limit else { return Slots::alike(size as u8, allowed) };
        let way = |own: usize| (vec![own as u8, (size - own) as u8], binomial(size, own) as f64);
        let ways = (0..limit).map(way).collect();
        Slots { groups: vec![doubles, allowed.minus(doubles)], ways }
    }

    /// Adds a slot for each of the `tiles` draws. A seat draws only when it cannot play, so each
    /// draw shows that no earlier slot holds a tile that fits the `ends`.
    fn draw(&mut self, ends: Option<[u8; 2]>, tiles: u8) {
        for _ in 0..tiles {
            self.exclude_fitting(ends);
            self.groups.push(Hand::ALL);
            self.transition(|rooms, _| vec![([rooms, &[1]].concat(), 1.0)]);
        }
    }

    /// Removes a slot that held `tile`, and returns whether any slot can have held it.
    fn take(&mut self, tile: Tile) -> bool {
        self.transition(|rooms, groups| {
            let can_hold = |&group: &usize| rooms[group] > 0 && groups[group].contains(tile);
            let taken = |group: usize| {
                let mut left = rooms.to_vec();
                left[group] -= 1;
                (left, f64::from(rooms[group]))
            };
            (0..rooms.len()).filter(can_hold).map(taken).collect()
        });
        !self.ways.is_empty()
    }

    /// Rules out all but `tiles`, merges the groups that become alike, and drops the empty ones.
    fn restrict_to(&mut self, tiles: Hand) {
        self.groups.iter_mut().for_each(|group| *group = group.common(tiles));
        for later in (0..self.groups.len()).rev() {
            let twin = self.groups[..later].iter().position(|&group| group == self.groups[later]);
            if twin.is_some() || self.ways.keys().all(|rooms| rooms[later] == 0) {
                self.transition(|rooms, _| {
                    let mut joined = rooms.to_vec();
                    let room = joined.remove(later);
                    twin.into_iter().for_each(|twin| joined[twin] += room);
                    vec![(joined, 1.0)]
                });
                self.groups.remove(later);
            }
        }
    }

    fn exclude_fitting(&mut self, ends: Option<[u8; 2]>) {
        self.restrict_to(ends.map_or(Hand::ALL, |ends| Hand::ALL.minus(Hand::ALL.fitting(ends))));
    }

    /// Updates `ways` for one event. `step` gets the number of slots left in each group, and the
    /// groups. It returns each list of such numbers that can follow, with its number of ways.
    fn transition(&mut self, step: impl Fn(&[u8], &[Hand]) -> Vec<(Vec<u8>, f64)>) {
        for (rooms, ways) in std::mem::take(&mut self.ways) {
            for (after, factor) in step(&rooms, &self.groups) {
                *self.ways.entry(after).or_default() += ways * factor;
            }
        }
    }
}
