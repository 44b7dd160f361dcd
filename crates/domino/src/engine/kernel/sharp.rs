//! The `sharp` strategy, for a batch of games. The network's inputs are computed for all the games
//! together, a game in each lane. Then the network runs once for each game that has a choice, with
//! its hidden units in the lanes.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use simstats_core::{
    Bytes, Inputs, MAX_PLAYERS, Mask, Network, Seat, Seats, Sums, VectorSums, WideBytes, best,
    outlined, table, unrolled,
};

use crate::engine::kernel::*;
use crate::players::*;
use crate::rules::{Hand, MAX_MOVES, MoveList, Terms, Tile};

/// The state that the `sharp` strategy keeps for a batch of games.
pub(crate) struct LaneSharp<S: Simd> {
    terms: Terms,
    seats: Seats,
    network: &'static Network,
    score: [WideBytes<S>; 2],
    pub memory: LaneMemory<S>,
}

impl<S: Simd> LaneSharp<S> {
    #[inline(always)]
    pub fn new(terms: Terms, seats: Seats, score: [WideBytes<S>; 2]) -> Self {
        let memory = LaneMemory::new(score[0].low.simd(), &terms);
        LaneSharp { terms, seats, network: network_for(&terms), score, memory }
    }

    /// The [`halves`] of each game's opening: `sharp`'s choice where it is the `opener`, and `tile`
    /// elsewhere. An opening comes once in a game, so the scalar code computes its inputs.
    #[inline(always)]
    pub fn open(&self, hands: &[LaneHand<S>], opener: Bytes<S>, mut tile: Bytes<S>) -> Bytes<S> {
        let memory = Memory::new(&self.terms);
        let mut list = MoveList::empty();
        for seat in self.seats.iter() {
            for lane in opener.equals(seat.index() as u8).lanes() {
                let hand = hands[seat.index()].lane(lane);
                let score = [self.score[0].lane(lane), self.score[1].lane(lane)];
                let sight = Features::new(&self.terms, &memory, seat, hand, 0, score);
                let moves = list.legal(hand, None);
                let sums = VectorSums::<S>::new(tile.simd(), self.network);
                tile.set_lane(lane, halves(moves[best(&scores(sums, &sight, None, moves))].tile));
            }
        }
        tile
    }

    /// The index of the move that the network scores highest, in each game with more than one move.
    #[inline(always)]
    fn choose(
        &self,
        sight: &LaneFeatures<S>,
        (moves, values, count): (&LaneTurn<S>, PerEnd<S>, Bytes<S>),
        players: usize,
    ) -> Bytes<S> {
        let (seat, drawn) = (sight.seat, moves.drawn);
        let has_choice = count.exceeds(1);
        let simd = drawn.simd();
        let ends = [sight.suit(values[0]), sight.suit(values[1])];
        let mut of_moves = ArrayVec::<_, MAX_MOVES>::new();
        while (has_choice & count.exceeds(of_moves.len() as u8)).any() {
            let number = Bytes::splat(simd, of_moves.len() as u8);
            let choice = moves.nth(values, number.only(count.exceeds(number)));
            of_moves.push(sight.of_move(&ends, choice));
        }
        let held = sight.hand.len();
        let doubles = sight.hand.doubles().count_ones();
        let own_pips = sight.hand.pips();
        let unseen = sight.unseen.len();
        let unseen_pips = sight.unseen.pips();
        let stock = self.memory.stock - drawn;
        let score = [&self.score[seat.side()], &self.score[1 - seat.side()]];

        let terms = &Terms { players, ..self.terms };
        let others = players - 1;
        let mut chosen = Bytes::splat(simd, 0);
        for lane in has_choice.lanes() {
            let counts = TurnCounts {
                terms,
                held: held.lane(lane).into(),
                doubles: doubles.lane(lane).into(),
                own_pips: own_pips.lane(lane).into(),
                unseen: unseen.lane(lane).into(),
                unseen_pips: unseen_pips.lane(lane).into(),
                stock: stock.lane(lane).into(),
                held_by_others: unrolled!(place => sight.held[place].lane(lane).into(); 0, 1, 2),
                score: [score[0].lane(lane), score[1].lane(lane)],
            };
            let mut shared = VectorSums::<S>::new(simd, self.network);
            counts.add_to(&mut shared);
            let mut by_end = [shared; 2];
            for (end, sums) in by_end.iter_mut().enumerate() {
                ends[end].inputs.add(Part::Covered, lane, others, sums);
                ends[1 - end].inputs.add(Part::Kept, lane, others, sums);
            }
            // The low byte holds the move's index, inverted, so that the first of equal scores
            // wins.
            let mut top = i64::MIN;
            for (number, of_move) in (0..count.lane(lane)).zip(&of_moves) {
                let mut sums = by_end[usize::from(of_move.end.lane(lane)) % 2];
                of_move.add(lane, others, &mut sums);
                top = top.max(i64::from(sums.score(counts.output())) << 8 | i64::from(!number));
            }
            chosen.set_lane(lane, !top as u8);
        }
        chosen
    }
}

/// The stage of a turn in which the `sharp` strategy picks the move of `seat`, in each batch.
#[inline(always)]
pub(crate) fn choose_as_sharp<S: Simd>(block: &mut [LaneGame<S>], seat: Seat) {
    for LaneGame { hands, line, turn, dice, sharp, .. } in block {
        turn.list_moves(line, &hands[seat.index()]);
        let (count, mut chosen) = (turn.count_moves(), dice.splat(0));
        if let Some(sharp) = sharp
            && count.exceeds(1).any()
        {
            let (players, moves) = (sharp.terms.players, (&*turn, line.ends, count));
            let sight = LaneFeatures::new(&sharp.memory, players, seat, hands[seat.index()]);
            // A constant 4 gets the usual four players their own compiled copy, in which the loops
            // over seats unroll.
            chosen = match players {
                4 => outlined!(chosen.simd(), sharp.choose(&sight, moves, 4)),
                _ => outlined!(chosen.simd(), sharp.choose(&sight, moves, players)),
            };
        }
        turn.choice = turn.nth(line.ends, chosen);
    }
}

/// A [`Memory`] in each lane.
pub(crate) struct LaneMemory<S: Simd> {
    all: LaneHand<S>,
    pub unplayed: LaneHand<S>,
    pub possible: LaneHands<S>,
    pub habits: [Habits<S>; MAX_PLAYERS],
    pub held: [Bytes<S>; MAX_PLAYERS],
    pub stock: Bytes<S>,
}

/// One seat's play on the open ends so far. Each field is a bitmask of the values 0 to 6.
#[derive(Clone, Copy)]
pub(crate) struct Habits<S: Simd> {
    covered: Bytes<S>,
    spared: Bytes<S>,
    left_open: Bytes<S>,
    left_open_twice: Bytes<S>,
}

impl<S: Simd> Habits<S> {
    /// How the seat has treated the value with this `bit`, in the code that the scalar [`Memory`]
    /// uses.
    #[inline(always)]
    pub fn of(&self, bit: Bytes<S>) -> Bytes<S> {
        (self.covered & bit).equals(bit).select(COVERED, 0)
            + (self.spared & bit).equals(bit).select(SPARED, 0)
            + (self.left_open & bit).equals(bit).select(LEFT_OPEN, 0)
            + (self.left_open_twice & bit).equals(bit).select(LEFT_OPEN, 0)
    }

    #[inline(always)]
    fn note_left_open(&mut self, value: Bytes<S>, counts: Mask<S>) {
        let bit = value.look_up(&BIT).only(counts);
        self.left_open_twice = self.left_open_twice | self.left_open & bit;
        self.left_open = self.left_open | bit;
    }
}

impl<S: Simd> LaneMemory<S> {
    #[inline(always)]
    pub fn new(simd: S, terms: &Terms) -> Self {
        let all = LaneHand::splat(simd, classes_of(Hand::ALL));
        let none = Bytes::splat(simd, 0);
        let blank = Habits { covered: none, spared: none, left_open: none, left_open_twice: none };
        let (possible, habits) = ([all; MAX_PLAYERS], [blank; MAX_PLAYERS]);
        let held = [none + terms.hand_size as u8; MAX_PLAYERS];
        LaneMemory { all, unplayed: all, possible, habits, held, stock: none + terms.stock }
    }

    #[inline(always)]
    pub fn note_opening(&mut self, first: &FirstTile<S>, is_free: Mask<S>) {
        let FirstTile { opener, high, low } = *first;
        let mut possible = LaneHand::empty(high.simd());
        let mut is_possible = is_free;
        for tile in Tile::all().rev() {
            is_possible = is_possible | (high << 4 | low).equals(halves(tile));
            possible.add(tile, is_possible);
        }
        self.possible = [possible; MAX_PLAYERS];
        self.unplayed.remove(high, place_of(high, low), Mask::splat(high.simd(), true));
        for (seat, (held, habits)) in (0..).zip(self.held.iter_mut().zip(&mut self.habits)) {
            *held = held.minus_one_where(opener.equals(seat));
            habits.note_left_open(high, opener.equals(seat) & is_free);
            habits.note_left_open(low, opener.equals(seat) & is_free);
        }
    }

    /// Records the `turn` of a `seat`, given the `line` before it.
    #[inline(always)]
    pub fn note_turn(&mut self, seat: Seat, turn: &LaneTurn<S>, line: &LaneLine<S>) {
        let (&LaneLine { ends, running, .. }, drawn, has_laid) =
            (line, turn.drawn, turn.has_move());
        let seat = seat.index();
        let has_chosen = has_laid & drawn.equals(0);
        let keeps_some = drawn.minus_one_where(has_laid).exceeds(0);
        let fitting = LaneHand::showing(ends[0]).union(LaneHand::showing(ends[1]));
        let possible = LaneHand::select(keeps_some, self.all, self.possible[seat]);
        self.possible[seat] = possible.minus(fitting.only(running & !has_chosen));
        self.held[seat] = (self.held[seat] + drawn).minus_one_where(has_laid);
        self.stock = self.stock - drawn;

        let [matched, fresh, kept] = line.values_of(turn.choice);
        self.unplayed.remove(matched, turn.choice.1, has_laid);
        let changes_end = has_chosen & !matched.equals(fresh);
        let habits = &mut self.habits[seat];
        habits.covered = habits.covered | matched.look_up(&BIT).only(changes_end);
        habits.spared = habits.spared | kept.look_up(&BIT).only(has_chosen & !kept.equals(matched));
        habits.note_left_open(fresh, changes_end);
    }
}

/// A [`Features`] in each lane.
pub(crate) struct LaneFeatures<'a, S: Simd> {
    seat: Seat,
    /// The number of other seats at the table.
    others: usize,
    pub hand: LaneHand<S>,
    pub unseen: LaneHand<S>,
    /// The hand sizes of the other seats, in playing order. The three fields below use that order
    /// too.
    pub held: [Bytes<S>; OTHERS],
    possible: [LaneHand<S>; OTHERS],
    densities: [Bytes<S>; OTHERS],
    habits: [&'a Habits<S>; OTHERS],
}

/// Bitmasks of the tiles that show one value (held, unseen, or possibly with each other seat), and
/// the network's inputs that follow from them.
pub(crate) struct Suit<S: Simd> {
    value: Bytes<S>,
    own: Bytes<S>,
    unseen: Bytes<S>,
    possible: [Bytes<S>; OTHERS],
    pub inputs: ValueInputs<S>,
}

pub(crate) struct ValueInputs<S: Simd> {
    whereabouts: Bytes<S>,
    habits: [Bytes<S>; OTHERS],
}

pub(crate) struct MoveInputs<S: Simd> {
    /// The end that the move covers: 0 for the lower one, and 1 for the higher.
    pub end: Bytes<S>,
    opened: ValueInputs<S>,
    tile: Bytes<S>,
    shape: Bytes<S>,
    fitting: Bytes<S>,
    replies: [Bytes<S>; OTHERS],
}

impl<'a, S: Simd> LaneFeatures<'a, S> {
    #[inline(always)]
    fn new(memory: &'a LaneMemory<S>, seats: usize, seat: Seat, hand: LaneHand<S>) -> Self {
        let unseen = memory.unplayed.minus(hand);
        let order = unrolled!(place => (seat.index() + 1 + place) % seats; 0, 1, 2);
        let held = unrolled!(place => memory.held[order[place]]; 0, 1, 2);
        let possible = unrolled!(place => memory.possible[order[place]].common(unseen); 0, 1, 2);
        let densities = unrolled!(place => density(held[place], possible[place].len()); 0, 1, 2);
        let habits = unrolled!(place => &memory.habits[order[place]]; 0, 1, 2);
        LaneFeatures { seat, others: seats - 1, hand, unseen, held, possible, densities, habits }
    }

    #[inline(always)]
    pub fn suit(&self, value: Bytes<S>) -> Suit<S> {
        let own = self.hand.row(value);
        let unseen = self.unseen.row(value);
        let counts =
            own.count_ones().min(4).times::<18>() + unseen.count_ones().min(5).times::<3>();
        let double = place_of(value, value).look_up(&BIT);
        let mut possible = [unseen; OTHERS];
        let mut habits = [unseen; OTHERS];
        for place in 0..OTHERS {
            if place < self.others {
                possible[place] = self.possible[place].row(value);
                let habit = self.habits[place].of(value.look_up(&BIT));
                habits[place] = possible[place].equals(0).select(LACKS, habit);
            }
        }
        let inputs = ValueInputs { whereabouts: counts + holder(own, unseen, double), habits };
        Suit { value, own, unseen, possible, inputs }
    }

    /// The network's inputs for one move: laying the tile at bit `place` on the end `covered`,
    /// which is the `low` or the `high` one.
    #[inline(always)]
    fn of_move(&self, [low, high]: &[Suit<S>; 2], (covered, place): LaneMove<S>) -> MoveInputs<S> {
        let on_low = covered.equals(low.value);
        let kept = on_low.select(high.value, low.value);
        let opened = self.suit(other_half(covered, place));
        let is_square = opened.value.equals(kept);
        // The tile that matches both new ends is in the bitmask of each, and must be counted once.
        let link = place_of(opened.value, kept).look_up(&BIT);
        let counted = is_square.select(0, link ^ u8::MAX);
        let own = fitting(opened.own, on_low.select(high.own, low.own) & counted) - 1;
        let unseen = fitting(opened.unseen, on_low.select(high.unseen, low.unseen) & counted);
        let mut replies = self.densities;
        for (place, replies) in replies.iter_mut().enumerate() {
            if place < self.others {
                let on_kept = on_low.select(high.possible[place], low.possible[place]) & counted;
                *replies = replies.times::<8>() + fitting(opened.possible[place], on_kept).min(7);
            }
        }
        let pips = covered + opened.value;
        let link_holder = holder(opened.own ^ place.look_up(&BIT), opened.unseen, link);
        let end = on_low.select(0, 1);
        let tile = (pips + pips).plus_one_where(covered.equals(opened.value));
        let shape = covered.equals(kept).select(6, 0) + is_square.select(3, 0) + link_holder;
        let fitting = own.min(4).times::<8>() + unseen.min(7);
        MoveInputs { end, opened: opened.inputs, tile, shape, fitting, replies }
    }
}

impl<S: Simd> ValueInputs<S> {
    #[inline(always)]
    pub fn add(&self, part: Part, lane: usize, others: usize, inputs: &mut impl Inputs) {
        inputs.add(part.whereabouts(self.whereabouts.lane(lane)));
        for (place, habits) in self.habits.iter().enumerate() {
            if place == 0 || place < others {
                inputs.add(part.habit(place, habits.lane(lane)));
            }
        }
    }
}

impl<S: Simd> MoveInputs<S> {
    #[inline(always)]
    pub fn add(&self, lane: usize, others: usize, inputs: &mut impl Inputs) {
        self.opened.add(Part::Opened, lane, others, inputs);
        inputs.add(TILE.row(self.tile.lane(lane).into()));
        inputs.add(SHAPE.row(self.shape.lane(lane).into()));
        inputs.add(FITTING.row(self.fitting.lane(lane).into()));
        for (place, replies) in self.replies.iter().enumerate() {
            if place == 0 || place < others {
                inputs.add(REPLIES.row(6 * 8 * place + usize::from(replies.lane(lane))));
            }
        }
    }
}

/// The place of the tile with this `bit`: 1 if in `own`, 2 if in `unseen`, and 0 if in neither.
#[inline(always)]
fn holder<S: Simd>(own: Bytes<S>, unseen: Bytes<S>, bit: Bytes<S>) -> Bytes<S> {
    (unseen & bit).equals(bit).select(2, 0).plus_one_where((own & bit).equals(bit))
}

#[inline(always)]
fn fitting<S: Simd>(on_opened: Bytes<S>, on_kept: Bytes<S>) -> Bytes<S> {
    on_opened.count_ones() + on_kept.count_ones()
}

#[inline(always)]
fn density<S: Simd>(held: Bytes<S>, possible: Bytes<S>) -> Bytes<S> {
    /// For each threshold in `DENSITIES`, the most tiles that a seat could be holding while its
    /// hand size still reaches that share of them. One lookup table is for `held` below 16, and one
    /// for the rest.
    const MOST: [[[u8; 16]; 2]; DENSITIES.len()] = unrolled!(step => [
        table!(held => 12 * held / DENSITIES[step]),
        table!(held => 12 * (16 + held) / DENSITIES[step]),
    ]; 0, 1, 2, 3, 4);
    let mut density = Bytes::splat(held.simd(), 0);
    for [few, many] in &MOST {
        let most = held.exceeds(15).select((held & 15).look_up(many), (held & 15).look_up(few));
        density = density.plus_one_where(!possible.exceeds(most));
    }
    density
}
