//! The knowledge on which `sharp` decides for a seat, and the rules that strike out choices that
//! cannot gain.
//!
//! The code is generic over [`Byte`], so it serves one hand and a kernel's batch alike. In a batch,
//! every lane has played equally many cards.

use simstats_core::{Byte, MAX_PLAYERS, Seat, table, unrolled};

use crate::players::sharp::Choice;
use crate::rules::*;

/// The entry of [`Memory::let_stand`] for a card that did beat the other side's winning card.
const HAS_BEATEN: u8 = 15;
/// The [`Raise::after_cards`] of a raise that has not been made.
pub(super) const NEVER: u8 = (HAND_SIZE * MAX_PLAYERS) as u8;

/// The strengths of up to three cards, strongest first, with 0 for each that is missing.
pub type Holding<B> = [B; HAND_SIZE];

#[inline(always)]
pub(super) fn holding(view: &View, cards: &[Card]) -> Holding<u8> {
    sorted(unrolled!(at => cards.get(at).map_or(0, |&card| view.strength(card)); 0, 1, 2))
}

#[derive(Clone, Copy)]
pub(super) struct Raise<B> {
    pub seat: B,
    pub after_cards: B,
}

/// The public history of a hand. Seats are indices from 0, and cards are strengths, with 0 for one
/// that was played face down.
#[derive(Clone, Copy)]
pub struct Memory<B> {
    pub(super) house: House,
    pub(super) variant: Variant,
    pub(super) players: usize,
    /// The index of the trick under way, and the number of cards in it.
    pub(super) trick: usize,
    pub(super) in_trick: usize,
    pub(super) leader: B,
    /// The strength of the vira, and the one that the manilhas' rank would otherwise have. Both are
    /// 0 in Mineiro.
    pub(super) vira: B,
    pub(super) promoted: B,
    /// Each card so far, and the seat that played it.
    pub(super) played: [B; HAND_SIZE * MAX_PLAYERS],
    pub(super) seats: [B; HAND_SIZE * MAX_PLAYERS],
    /// For each card so far, the opposing card that it failed to beat, which hints at a weak hand.
    /// It is 0 where there was none to beat.
    pub(super) let_stand: [B; HAND_SIZE * MAX_PLAYERS],
    /// The strongest card in the trick under way, of the side on turn and of the other.
    best: [B; 2],
    /// The first trick's result for seat 1's side: 0 for a loss, 1 for a tie and 2 for a win.
    first_trick: B,
    /// A bit for each manilha that has been played.
    manilhas: B,
    /// The first raise and the last.
    pub(super) raises: [Raise<B>; 2],
}

impl<B: Byte> Memory<B> {
    /// The start of a hand. `vira` is the number of the turned card, if there is one.
    #[inline(always)]
    pub fn new(players: usize, house: House, vira: Option<B>, leader: B) -> Self {
        const FULL: [u8; 16] = table!(rank => Deck::Full.rank_after(rank as u8) + 1);
        const CLEAN: [u8; 16] = table!(rank => Deck::Clean.rank_after(rank as u8) + 1);
        let zero = leader.all(0);
        let after = if house.deck == Deck::Full { &FULL } else { &CLEAN };
        let (variant, vira, promoted) = match vira {
            Some(card) => (Variant::Paulista, (card >> 2) + 1, (card >> 2).entry(after)),
            None => (Variant::Mineiro, zero, zero),
        };
        let none = [zero; HAND_SIZE * MAX_PLAYERS];
        Memory {
            house,
            variant,
            players,
            trick: 0,
            in_trick: 0,
            leader,
            vira,
            promoted,
            played: none,
            seats: none,
            let_stand: none,
            best: [zero; 2],
            first_trick: zero,
            manilhas: zero,
            raises: [Raise { seat: zero, after_cards: zero + NEVER }; 2],
        }
    }

    #[inline(always)]
    pub fn cards(&self) -> usize {
        self.trick * self.players + self.in_trick
    }

    #[inline(always)]
    pub fn note_card(&mut self, seat: B, card: B) {
        let (at, [ours, theirs]) = (self.cards(), self.best);
        let answer = B::choose(card.beats(theirs), card.all(HAS_BEATEN), theirs);
        self.let_stand[at] = answer.kept(theirs.beats(ours) & !card.matches(theirs));
        (self.played[at], self.seats[at]) = (card, seat);
        self.manilhas = self.manilhas | manilha_bit(card);
        self.best = [theirs, ours.most(card)];
        self.in_trick += 1;
        if self.in_trick == self.players {
            if self.trick == 0 {
                self.first_trick = for_side_of(seat, points(ours.most(card), theirs, 1));
            }
            (self.trick, self.in_trick, self.best) = (self.trick + 1, 0, [card.all(0); 2]);
        }
    }

    /// Whether there has been a raise since the last card.
    #[inline(always)]
    pub fn has_just_bet(&self) -> B::Flag {
        self.raises[1].after_cards.is(self.cards() as u8)
    }

    /// Records a raise by `seat`, in the lanes where `has_raised` is set.
    #[inline(always)]
    pub fn note_raise(&mut self, seat: B, has_raised: B::Flag) {
        let now = seat.all(self.cards() as u8);
        let is_first = has_raised & self.raises[0].after_cards.is(NEVER);
        for (raise, is_new) in self.raises.iter_mut().zip([is_first, has_raised]) {
            raise.seat = B::choose(is_new, seat, raise.seat);
            raise.after_cards = B::choose(is_new, now, raise.after_cards);
        }
    }
}

impl Memory<u8> {
    #[inline(always)]
    pub fn start(board: &Board, leader: Seat) -> Self {
        Memory::new(board.players, board.house, board.vira.map(|card| card.0), leader.index() as u8)
    }

    pub fn of(view: &View) -> Self {
        let mut memory = Memory::start(view.board, view.leader());
        for event in events(view) {
            let index = |seat: Seat| seat.index() as u8;
            match event {
                Event::Card(_, it) => memory.note_card(index(it.seat), view.strength(it.card)),
                Event::Cover(it) => memory.note_card(index(it.seat), 0),
                Event::Bet(it) => memory.note_raise(index(it.seat), it.call == Call::Raise),
            }
        }
        memory
    }
}

/// The score and the betting of a hand of a match, for one seat.
#[derive(Clone, Copy)]
pub struct Stakes<B: Byte> {
    /// The match points, with the seat's own side first.
    pub score: [B; 2],
    pub stake: B,
    pub offered: B,
    pub may_raise: B::Flag,
}

/// A seat's knowledge at one decision: the history, its cards, its partner's and the stakes.
#[derive(Clone, Copy)]
pub struct Sight<'a, B: Byte> {
    pub memory: &'a Memory<B>,
    pub seat: B,
    /// The number of places from the seat that plays the next card to this one.
    pub waits: usize,
    /// Whether the seat answers a raise, or decides a *mão de onze* or *de dez*.
    pub is_asked: bool,
    pub hand: Holding<B>,
    /// The cards that the partner is known to hold, by its signal or because it showed them all.
    pub partner: Holding<B>,
    pub sees_partner: B::Flag,
    /// The score and the betting, or `None` in a single hand.
    pub stakes: Option<Stakes<B>>,
}

impl<'a> Sight<'a, u8> {
    /// The sight of `seat`, which knows none of its partner's cards.
    #[inline(always)]
    pub fn alone(
        memory: &'a Memory<u8>,
        (board, betting): (&Board, &Betting),
        (seat, score): (Seat, [u32; 2]),
        hand: Holding<u8>,
    ) -> Self {
        let (stake, offered) = (betting.stake as u8, betting.offered as u8);
        let (score, may_raise) = (score.map(|it| it as u8), betting.check_raise(seat).is_ok());
        let stakes = Stakes { score, stake, offered, may_raise };
        Sight {
            memory,
            seat: seat.index() as u8,
            waits: (seat.index() + MAX_PLAYERS - board.to_play.index()) & (board.players - 1),
            is_asked: betting.phase != Phase::Cards,
            hand,
            partner: [0; HAND_SIZE],
            sees_partner: false,
            stakes: (betting.kind != HandKind::Single).then_some(stakes),
        }
    }

    #[inline(always)]
    pub fn of(view: &View, memory: &'a Memory<u8>) -> Self {
        let (table, own) = ((view.board, view.betting), holding(view, view.hand()));
        let mut sight = Sight::alone(memory, table, (view.seat, view.score()), own);
        sight.sees_partner = view.players() == 4 && view.betting.decider == Some(view.seat);
        let shown = holding(view, view.partner_cards());
        sight.partner = if sight.sees_partner { shown } else { view.signal };
        // A card that the partner played face down is taken to have been its weakest.
        let held = sight.held(2);
        sight.partner = unrolled!(at => sight.partner[at].kept(at < held); 0, 1, 2);
        sight
    }
}

/// The weights of the three tricks. With 2 points for a trick won and 1 for a tie, a side wins the
/// hand exactly when its weighted points are above [`EVEN`].
const WEIGHTS: [u8; HAND_SIZE + 2] = [4, 3, 2, 0, 0];
const EVEN: u8 = 9;

/// The bounds on a hand's result that a seat can be sure of, after it plays one card or none.
struct Outlook<B> {
    /// The weighted points of the tricks that its side can force.
    floor: B,
    /// The prospect: 2 if the side can force a win, 0 if it must lose, and otherwise 1.
    grade: B,
}

impl<B: Byte> Sight<'_, B> {
    /// Whether the seat so many `places` after this one has still to play in the trick under way.
    #[inline(always)]
    pub(super) fn is_to_come(&self, places: usize) -> bool {
        let Memory { players, in_trick, .. } = *self.memory;
        (places < players) & (in_trick + ((self.waits + places) & (players - 1)) < players)
    }

    /// The number of cards of the seat so many `places` after this one.
    #[inline(always)]
    pub(super) fn held(&self, places: usize) -> usize {
        (HAND_SIZE - 1 + usize::from(self.is_to_come(places))).saturating_sub(self.memory.trick)
    }

    /// The strongest card in the trick under way, of this side and of the other.
    #[inline(always)]
    pub(super) fn best(&self) -> [B; 2] {
        [self.memory.best[self.waits % 2], self.memory.best[1 - self.waits % 2]]
    }

    /// The first trick's result for this side: 0 for a loss, 1 for a tie and 2 for a win.
    #[inline(always)]
    pub(super) fn first_trick(&self) -> B {
        for_side_of(self.seat, self.memory.first_trick)
    }

    /// A bit for each manilha that no opponent can hold.
    #[inline(always)]
    pub(super) fn manilhas_seen(&self) -> B {
        let mut seen = self.memory.manilhas;
        for at in 0..HAND_SIZE {
            seen = seen | manilha_bit(self.hand[at]) | manilha_bit(self.partner[at]);
        }
        seen
    }

    /// The outlook after this seat plays `card`, which may be 0 for none, and keeps `rest`. `threat`
    /// is the strongest card that an opponent can hold.
    #[inline(always)]
    fn outlook(&self, card: B, rest: [B; 2], threat: B) -> Outlook<B> {
        let Memory { house, trick, .. } = *self.memory;
        let ([ours, theirs], [first, second, third]) = (self.best(), self.partner);
        let (ours, zero) = (ours.most(card), card.all(0));
        let [now, next, last] = unrolled!(at => WEIGHTS[trick.min(2) + at]; 0, 1, 2);
        // A third trick is played only if the second went the opposite way to the first.
        const PAST: [[u8; 16]; 3] = [[0; 16], table!(won => 4 * won), table!(won => 6 + won)];
        let past = self.first_trick().entry(&PAST[trick.min(2)]);
        let is_opposed = self.is_to_come(1) | self.is_to_come(3);
        let bar = theirs.most(threat.kept_if(is_opposed));
        let help = first.kept_if(self.is_to_come(2));

        // The partner saves its best card, or spends it on this trick.
        let mut floor = zero;
        for (played, kept) in [(ours, [first, second]), (ours.most(help), [second, third])] {
            let runner_up = rest[0].least(kept[0]).most(rest[1]).most(kept[1]);
            let later =
                points(rest[0].most(kept[0]), threat, next) + points(runner_up, threat, last);
            floor = floor.most(past + points(played, bar, now) + later);
        }
        let unsignalled = if house.signals { zero + (WEAKEST_SIGNALLED - 1) } else { threat };
        let hope = help.most(unsignalled.kept(!self.sees_partner).kept_if(self.is_to_come(2)));
        let ceiling = past + points(ours.most(hope), theirs, now) + 2 * (next + last);
        Outlook { floor, grade: zero.plus_one(floor.above(EVEN)).plus_one(ceiling.above(EVEN - 1)) }
    }

    /// The choices that the rules allow, a bit for each. Equally strong cards are one choice, and a
    /// card goes face down only where a raise could make that pay.
    #[inline(always)]
    pub fn legal(&self) -> B {
        let Memory { house, trick, .. } = *self.memory;
        let ([highest, middle, lowest], zero) = (self.hand, self.seat.all(0));
        let (mut may_raise, mut is_ordinary) = (zero.is(1), zero.is(1));
        if let Some(stakes) = &self.stakes {
            (may_raise, is_ordinary) = (stakes.may_raise, self.is_ordinary(stakes));
        }
        if self.is_asked {
            let answers = zero + (Choice::Accept.bit() | Choice::Refuse.bit());
            return answers | Choice::RaiseBack.bit_if(zero, may_raise);
        }
        let free = Choice::Middle.bit_if(zero, highest.beats(middle) & middle.above(0))
            | Choice::Lowest.bit_if(zero, middle.beats(lowest) & lowest.above(0))
            | Choice::Cover.bit_if(zero, is_ordinary).kept_if(house.face_down && trick > 0);
        let cards = self.unless_forced(free) + Choice::Highest.bit();
        // A seat that has just accepted a raise has declined to raise back.
        let has_just_bet = self.memory.has_just_bet();
        cards | Choice::Raise.bit_if(zero, may_raise & !has_just_bet)
    }

    /// The choices that cannot gain, a bit for each, and the weighted points of the tricks that the
    /// side can force. Some legal choice always remains. These are ruled out:
    ///
    /// - a card that gives up a sure win, or that must lose where another need not;
    /// - as the last to play, a manilha that a weaker card would do for, on the partner's trick or
    ///   on a lost one;
    /// - a raise, when the stake already wins the match;
    /// - running from a sure win, or when running loses the match;
    /// - accepting with a lost hand, when no bluff can follow.
    #[inline(always)]
    pub fn futile(&self) -> (B, B) {
        const THREAT: [u8; 16] = table!(seen => 14 - ((seen as u8) << 4).leading_ones());
        let ([highest, middle, lowest], [ours, theirs]) = (self.hand, self.best());
        let (zero, threat) = (self.seat.all(0), self.manilhas_seen().entry(&THREAT));
        let is_last = self.memory.in_trick + 1 == self.memory.players;
        let mut best = self.outlook(zero, [highest, middle], threat);
        let mut futile = zero;
        if self.is_to_come(0) {
            let rests = [[middle, lowest], [highest, lowest], [highest, middle]];
            // A card that goes face down is as good as none, and the weakest is the one to go.
            let mut grades = [best.grade; HAND_SIZE + 1];
            for at in 0..self.held(0) {
                let outlook = self.outlook(self.hand[at], rests[at], threat);
                grades[at] = outlook.grade;
                best.grade = best.grade.most(outlook.grade);
                best.floor = best.floor.most(outlook.floor);
            }
            let weakest = card_of(self.hand, zero + Choice::Lowest as u8);
            for (at, card) in [highest, middle, lowest, zero].into_iter().enumerate() {
                let is_spare = card.above(WEAKEST_MANILHA - 1) & card.beats(weakest);
                let is_wasted = is_spare & (ours.beats(theirs) | theirs.beats(card));
                let bit = zero + (1 << at);
                futile = futile | bit.kept(best.grade.beats(grades[at]));
                futile = futile | bit.kept(is_wasted).kept_if(is_last);
            }
            futile = self.unless_forced(futile);
        }
        let Some(Stakes { score: [own, other], stake, offered, may_raise }) = self.stakes else {
            return (futile, best.floor);
        };
        let is_enough = (own + offered).above(TARGET as u8 - 1);
        let must_play = best.grade.is(2) | (other + stake).above(TARGET as u8 - 1);
        let has_turn = zero.is((!(self.is_to_come(0) | self.is_to_come(2))).into());
        let is_hopeless = best.grade.is(0) & !(may_raise & !is_enough & has_turn);
        let bets = (zero + (Choice::Raise.bit() | Choice::RaiseBack.bit())).kept(is_enough)
            | Choice::Refuse.bit_if(zero, must_play)
            | Choice::Accept.bit_if(zero, is_hopeless & !must_play);
        (futile | bets, best.floor)
    }

    /// A set of `choices`, or none where a tied first trick forces the strongest card.
    #[inline(always)]
    fn unless_forced(&self, choices: B) -> B {
        let Memory { house, trick, .. } = *self.memory;
        let tie = if house.after_tie == AfterTie::Highest && trick == 1 { 1 } else { u8::MAX };
        choices.kept(!self.first_trick().is(tie))
    }

    /// Whether the hand can be raised at all: no side is one win from the match.
    #[inline(always)]
    pub(super) fn is_ordinary(&self, Stakes { score: [own, other], .. }: &Stakes<B>) -> B::Flag {
        !own.most(*other).is(self.memory.variant.brink() as u8)
    }
}

/// The strength of the card of `hand` that a [`Choice`] with this number plays, face up or down.
#[inline(always)]
pub fn card_of<B: Byte>([highest, middle, lowest]: Holding<B>, choice: B) -> B {
    let second = B::choose(choice.above(Choice::Highest as u8) & middle.above(0), middle, highest);
    B::choose(choice.above(Choice::Middle as u8) & lowest.above(0), lowest, second)
}

/// The points of a trick with this `weight`, for the side whose `card` meets the other's `bar`.
#[inline(always)]
pub(super) fn points<B: Byte>(card: B, bar: B, weight: u8) -> B {
    card.all(weight).kept(!bar.beats(card)) + card.all(weight).kept(card.beats(bar))
}

/// Turns a trick's points for seat 1's side into those for the side of `seat`, or back.
#[inline(always)]
fn for_side_of<B: Byte>(seat: B, points: B) -> B {
    B::choose((seat & 1).is(0), points, seat.all(2) - points)
}

#[inline(always)]
fn manilha_bit<B: Byte>(strength: B) -> B {
    strength.entry(&const { table!(strength => (1u32 << strength >> WEAKEST_MANILHA) % 16) })
}
