//! A hand of truco, as an episode to learn from.

use arrayvec::ArrayVec;
use simstats_core::{ActiveRows, Dice, MAX_OPTIONS, MAX_PLAYERS, Scores, Seat, Sums, hash, odds};
use simstats_truco::players::{Choice, Memory, Question, Sight, Simple, chance};
use simstats_truco::rules::{Action, Dealer, HandKind, Phase, Position, Rules};

use crate::{Adam, Episode};

/// The rules and the seating of one training hand of truco.
pub(super) struct TrucoTable {
    pub rules: Rules,
    /// The fixed strategy of each seat, or `None` where the network plays.
    pub simple: [Option<Simple>; MAX_PLAYERS],
    /// Whether one choice in sixteen is uniformly random, and high stakes get a larger entropy
    /// bonus. Both teach positions that good play seldom reaches, but an exploiting opponent would.
    pub explores: bool,
}

/// A hand of truco in progress.
#[derive(Clone)]
pub(super) struct TrucoEpisode {
    position: Position,
    memory: Memory<u8>,
    /// The decision that the seat to play faces.
    question: Question<u8>,
    simple: [Option<Simple>; MAX_PLAYERS],
    explores: bool,
    /// The seed of this hand's random choices.
    luck: u64,
}

impl Episode for TrucoEpisode {
    type Table = TrucoTable;

    fn deal(&TrucoTable { ref rules, simple, explores }: &TrucoTable, mut dice: Dice) -> Self {
        let deal = Dealer::new(rules).deal(&mut dice);
        let position = Position::first_hand(rules, &deal);
        let memory = Memory::start(&position.state().board, Seat::FIRST);
        let luck = dice.for_bet(0).below(1 << 31) as u64;
        let question = Question::blank(0);
        let mut hand = Self { position, memory, question, simple, explores, luck };
        hand.advance();
        hand
    }

    #[inline(always)]
    fn to_choose(&self) -> Option<Seat> {
        self.position.to_play()
    }

    #[inline(always)]
    fn scores(&self, sums: impl Sums) -> Scores {
        let question = &self.question;
        let scores = question.scores(sums);
        Choice::each(question.choices).map(|choice| scores[choice as usize]).collect()
    }

    /// Samples an action with finer probabilities than in normal play, so that rare ones occur too.
    #[inline(always)]
    fn pick(&self, scores: &[i32]) -> usize {
        let roll = self.roll();
        if self.explores && roll % 1024 < 1024 / 16 {
            return (roll >> 10 & 0xffff) as usize % scores.len();
        }
        let face = ((roll >> 32) * u64::from(odds(scores).sum::<u32>())) >> 32;
        let (mut so_far, mut passed) = (0, 0);
        for odds in odds(scores) {
            so_far += u64::from(odds);
            passed += usize::from(so_far <= face);
        }
        passed
    }

    #[inline(always)]
    fn take(&mut self, option: usize) {
        self.choose(option);
        self.advance();
    }

    #[inline(always)]
    fn backpropagate(&self, gradients: &[f32], adam: &mut Adam) {
        let question = &self.question;
        let mut outputs = ArrayVec::<_, MAX_OPTIONS>::new();
        for (choice, &gradient) in Choice::each(question.choices).zip(gradients) {
            outputs.push((question.output(0, choice as usize), gradient));
        }
        let rows = question.summed(0, ActiveRows::default());
        for block in 0..if question.is_wide() { adam.network.blocks() } else { 1 } {
            adam.accumulate(block, &rows, &outputs);
        }
    }

    fn reward(&self, seat: Seat) -> f32 {
        let verdict = self.position.verdict().expect("the hand is over");
        let sign = verdict.decision.side.map_or(0, |side| if side == seat.side() { 1 } else { -1 });
        if self.position.betting().kind == HandKind::Single {
            return (sign + 1) as f32 / 2.0;
        }
        self.match_equity(seat, sign * verdict.points() as i32)
    }

    fn reward_scale(&self) -> f32 {
        if self.position.betting().kind == HandKind::Single {
            return 1.0;
        }
        let raised = self.position.seen_by(Seat::FIRST).variant().stakes()[1] as i32;
        self.match_equity(Seat::FIRST, raised) - self.match_equity(Seat::FIRST, -raised)
    }

    /// The entropy bonus is scaled down where no raise can come, since there is little to hide.
    fn entropy_scale(&self) -> f32 {
        let betting = self.position.betting();
        match betting.kind {
            HandKind::Ordinary if self.explores => (1 + betting.offered) as f32 / 2.0,
            HandKind::Ordinary => 1.0,
            _ => 0.15,
        }
    }
}

impl TrucoEpisode {
    /// The random number for this point of the hand. Every clone gets the same one there (common
    /// random numbers), so that their results differ mainly by the action taken.
    #[inline(always)]
    fn roll(&self) -> u64 {
        let betting = self.position.betting();
        let cards = self.position.state().board.cards_played() as u64;
        hash(self.luck, 32 * cards + u64::from(betting.stake + betting.offered))
    }

    /// Plays forced moves and fixed strategies, until the network has a choice.
    #[inline(always)]
    fn advance(&mut self) {
        while let Some(mut seat) = self.position.to_play() {
            // One answer in 32 is left to the partner, as people may, so that `sharp` can judge those.
            if self.position.check(Action::Defer).is_ok() && self.roll() >> 26 & 31 == 0 {
                self.position.play(Action::Defer).expect("it was checked");
                seat = seat.partner();
            }
            if let Some(strategy) = self.simple[seat.index()] {
                self.act(seat, self.simple_action(seat, strategy));
                continue;
            }
            if self.question.ask(&Sight::of(&self.position.seen_by(seat), &self.memory)) {
                return;
            }
            self.choose(0);
        }
    }

    #[inline(always)]
    fn choose(&mut self, option: usize) {
        let seat = self.to_choose().expect("a seat must choose");
        let choice = Choice::each(self.question.choices).nth(option).expect("it is an option");
        let view = &self.position.seen_by(seat);
        self.act(seat, choice.action(view, view.hand()));
    }

    fn simple_action(&self, seat: Seat, strategy: Simple) -> Action {
        let state = self.position.state();
        let raises = strategy == Simple::Reckless && self.position.check(Action::Raise).is_ok();
        match self.position.betting().phase {
            _ if raises => Action::Raise,
            Phase::Deciding(_) => Action::PlayOn,
            Phase::Answering { .. } => Action::Accept,
            _ => {
                let cards = &state.hands[seat.index()];
                let own = strategy.pick(&state.board, cards, |n| self.roll() as usize % n);
                Action::Play(cards[self.position.forced_card().unwrap_or(own)])
            }
        }
    }

    #[inline(always)]
    fn act(&mut self, seat: Seat, action: Action) {
        let (ranking, seat) = (self.position.state().board.ranking, seat.index() as u8);
        match action {
            Action::Raise => self.memory.note_raise(seat, true),
            Action::Cover(_) => self.memory.note_card(seat, 0),
            Action::Play(card) => self.memory.note_card(seat, ranking.strength(card)),
            _ => {}
        }
        self.position.play(action).expect("every option is legal");
    }

    /// The chance that the side of `seat` wins the match once it gains `points`, or loses them if
    /// they are negative.
    #[inline]
    fn match_equity(&self, seat: Seat, points: i32) -> f32 {
        let view = self.position.seen_by(seat);
        chance(view.variant(), view.score(), points) as f32 / 10_000.0
    }
}
