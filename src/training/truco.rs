//! A hand of truco to learn from.

use arrayvec::ArrayVec;

use crate::game::{MAX_PLAYERS, Seat};
use crate::network::{MOST_OPTIONS, Scores, Sums, odds};
use crate::stream::{Dice, hash};
use crate::training::learner::{Learner, Rows};
use crate::training::self_play::Practice;
use crate::truco::players::Simple;
use crate::truco::players::sharp::{Choices, Memory, Sight, chance};
use crate::truco::rules::{Action, Dealer, HandKind, Phase, Position, Rules};

pub(super) struct TrucoTable {
    pub rules: Rules,
    /// The seats that `sharp` leaves to a simple strategy.
    pub fools: [Option<Simple>; MAX_PLAYERS],
    /// Whether one choice in sixteen is a whim, and high stakes get more heat. Both teach the lines
    /// that good play seldom enters, and that an exploiter would.
    pub is_wild: bool,
}

#[derive(Clone)]
pub(super) struct TrucoPractice {
    position: Position,
    memory: Memory,
    /// The seat that must choose, and among what.
    seat: Option<Seat>,
    choices: Choices,
    fools: [Option<Simple>; MAX_PLAYERS],
    is_wild: bool,
    luck: u64,
}

impl Practice for TrucoPractice {
    type Table = TrucoTable;

    fn deal(TrucoTable { rules, fools, is_wild }: &TrucoTable, mut dice: Dice) -> Self {
        let deal = Dealer::new(rules).deal(&mut dice);
        let score = rules.is_match.then(|| rules.first_score());
        let mut hand = TrucoPractice {
            position: Position::start(rules, &deal, Seat::FIRST, score),
            memory: Memory::new(rules.players, rules.house, deal.vira, Seat::FIRST),
            seat: None,
            choices: Choices::new(),
            fools: *fools,
            is_wild: *is_wild,
            luck: dice.for_bet(0).below(1 << 31) as u64,
        };
        hand.go_on();
        hand
    }

    #[inline(always)]
    fn to_choose(&self) -> Option<Seat> {
        self.seat
    }

    #[inline(always)]
    fn scores(&self, sums: impl Sums) -> Scores {
        self.sight().scores(sums, &self.choices)
    }

    /// With a finer die than in play, so that rare options are met too.
    #[inline(always)]
    fn pick(&self, scores: &[i32]) -> usize {
        let roll = self.roll();
        if self.is_wild && roll % 1024 < 1024 / 16 {
            return (roll >> 10 & 0xffff) as usize % scores.len();
        }
        let face = ((roll >> 32) * u64::from(odds(scores).sum::<u32>())) >> 32;
        let mut so_far = 0;
        let mut passed = 0;
        for odds in odds(scores) {
            so_far += u64::from(odds);
            passed += usize::from(so_far <= face);
        }
        passed
    }

    #[inline(always)]
    fn take(&mut self, option: usize) {
        self.choose(option);
        self.go_on();
    }

    #[inline(always)]
    fn teach(&self, pushes: &[f32], learner: &mut Learner) {
        let sight = self.sight();
        let mut rows = Rows::default();
        sight.add_to(&mut rows);
        let mut outputs = ArrayVec::<_, MOST_OPTIONS>::new();
        for (&choice, &push) in self.choices.iter().zip(pushes) {
            outputs.push((sight.output(choice), push));
        }
        learner.push(&rows, &outputs);
    }

    fn worth(&self, seat: Seat) -> f32 {
        let verdict = self.position.verdict().expect("the hand is over");
        let sign = verdict.decision.side.map_or(0, |side| if side == seat.side() { 1 } else { -1 });
        if self.position.betting().kind == HandKind::Single {
            return (sign + 1) as f32 / 2.0;
        }
        self.chance_of_match(seat, sign * verdict.points() as i32)
    }

    fn spread(&self) -> f32 {
        if self.position.betting().kind == HandKind::Single {
            return 1.0;
        }
        let raised = self.position.seen_by(Seat::FIRST).variant().stakes()[1] as i32;
        self.chance_of_match(Seat::FIRST, raised) - self.chance_of_match(Seat::FIRST, -raised)
    }

    /// With no raise to come, there is little to hide.
    fn share_of_heat(&self) -> f32 {
        let betting = self.position.betting();
        match betting.kind {
            HandKind::Ordinary if self.is_wild => (1 + betting.offered) as f32 / 2.0,
            HandKind::Ordinary => 1.0,
            _ => 0.15,
        }
    }
}

impl TrucoPractice {
    #[inline(always)]
    fn sight(&self) -> Sight<'_> {
        Sight::of(&self.position.seen_by(self.seat.expect("a seat must choose")), &self.memory)
    }

    /// The same at the same point of any clone, so that their results differ by little but the choice.
    #[inline(always)]
    fn roll(&self) -> u64 {
        let betting = self.position.betting();
        let cards = self.position.state().board.cards_played() as u64;
        hash(self.luck, 32 * cards + u64::from(betting.stake + betting.offered))
    }

    #[inline(always)]
    fn go_on(&mut self) {
        loop {
            self.seat = self.position.to_play();
            let Some(seat) = self.seat else { return };
            if let Some(fool) = self.fools[seat.index()] {
                self.act(seat, self.foolish_action(seat, fool));
                continue;
            }
            self.choices = self.sight().choices();
            if self.choices.len() > 1 {
                return;
            }
            self.choose(0);
        }
    }

    #[inline(always)]
    fn choose(&mut self, option: usize) {
        let state = self.position.state();
        let is_deciding = matches!(self.position.betting().phase, Phase::Deciding(_));
        let action = self.choices[option].action(state.hand(), state.board.ranking, is_deciding);
        self.act(self.seat.expect("a seat must choose"), action);
    }

    fn foolish_action(&self, seat: Seat, fool: Simple) -> Action {
        let state = self.position.state();
        match self.position.betting().phase {
            _ if fool == Simple::Reckless && self.position.check(Action::Raise).is_ok() => {
                Action::Raise
            }
            Phase::Deciding(_) => Action::PlayOn,
            Phase::Answering { .. } => Action::Accept,
            _ => {
                let cards = &state.hands[seat.index()];
                let own = fool.pick(&state.board, cards, |n| self.roll() as usize % n);
                Action::Play(cards[self.position.forced_card().unwrap_or(own)])
            }
        }
    }

    #[inline(always)]
    fn act(&mut self, seat: Seat, action: Action) {
        if matches!(self.position.betting().phase, Phase::Answering { .. }) {
            self.memory.note_acceptance(seat);
        }
        match action {
            Action::Raise => self.memory.note_raise(seat),
            Action::Cover(_) => self.memory.note_card(seat, 0),
            Action::Play(card) => {
                self.memory.note_card(seat, self.position.state().board.ranking.strength(card));
            }
            _ => {}
        }
        self.position.play(action).expect("every option is legal");
    }

    fn chance_of_match(&self, seat: Seat, points: i32) -> f32 {
        let view = self.position.seen_by(seat);
        chance(view.variant(), view.score(), points) as f32 / 10_000.0
    }
}
