//! A game of domino, as an episode to learn from.

use simstats_core::{ActiveRows, Dice, MAX_PLAYERS, Score, Scores, Seat, Sums, best};
use simstats_domino::players::{Features, Memory, Simple, scores};
use simstats_domino::rules::{
    DEAL_WORDS, LastTile, Move, MoveList, Opening, Pile, Position, Rules, Scoring, Standing, State,
    Terms, Turn, deal, usual_pay,
};

use crate::{Adam, Episode};

/// The rules and the seating of one training game of domino.
pub(super) struct DominoTable {
    pub rules: Rules,
    /// The seat that moves first, with any tile. If `None`, the holder of the highest double does.
    pub free_opener: Option<Seat>,
    /// The fixed strategy of each seat, or `None` where the network plays.
    pub simple: [Option<Simple>; MAX_PLAYERS],
}

/// A game of domino in progress.
#[derive(Clone)]
pub(super) struct DominoEpisode {
    terms: Terms,
    score: Score,
    state: State,
    pile: Pile,
    memory: Memory,
    /// The last turn on which a tile was laid.
    last: Turn,
    simple: [Option<Simple>; MAX_PLAYERS],
    dice: Dice,
}

impl Episode for DominoEpisode {
    type Table = DominoTable;

    fn deal(DominoTable { rules, free_opener, simple }: &DominoTable, mut dice: Dice) -> Self {
        let (terms, score) = (rules.terms(), rules.first_score());
        let deal = deal(rules, &mut dice);
        let position = Position::start(terms, &deal, Standing::new(score, *free_opener));
        let state = *position.state();
        dice.for_turn(DEAL_WORDS);
        let (pile, memory, simple) = (deal.pile, Memory::new(&terms), *simple);
        let last = state.turn(None);
        let mut game = DominoEpisode { terms, score, state, pile, memory, last, simple, dice };
        if let Some(laid) = position.forced_opening() {
            game.memory.note(state.turn(Some(laid)), Opening::HighestDouble);
            game.state.lay(laid);
        }
        game.advance();
        game
    }

    #[inline(always)]
    fn to_choose(&self) -> Option<Seat> {
        (!self.state.is_over()).then_some(self.state.seat())
    }

    #[inline(always)]
    fn scores(&self, sums: impl Sums) -> Scores {
        scores(sums, &self.sight(), self.state.ends(), self.moves(&mut MoveList::empty()))
    }

    #[inline(always)]
    fn pick(&self, scores: &[i32]) -> usize {
        best(scores)
    }

    #[inline(always)]
    fn take(&mut self, option: usize) {
        self.lay(self.moves(&mut MoveList::empty())[option]);
        self.advance();
    }

    #[inline(always)]
    fn backpropagate(&self, gradients: &[f32], adam: &mut Adam) {
        let sight = self.sight();
        let mut shared = ActiveRows::default();
        sight.counts.add_to(&mut shared);
        for (&laid, &gradient) in self.moves(&mut MoveList::empty()).iter().zip(gradients) {
            let covered = laid.matching_half();
            let kept = self.state.ends().map_or(covered, |[low, high]| low + high - covered);
            let mut rows = shared.clone();
            sight.add_ends(covered, kept, &mut rows);
            sight.add_move(laid, kept, &mut rows);
            adam.accumulate(0, &rows, &[(sight.counts.output(), gradient)]);
        }
    }

    fn reward(&self, seat: Seat) -> f32 {
        let verdict = self.state.settle(&self.terms);
        let has_won = verdict.winners.contains(seat);
        let Some(scoring) = self.terms.scoring else {
            let side = if self.terms.teams { 2.0 } else { 1.0 };
            return if has_won { side / verdict.winners.count() as f32 } else { 0.0 };
        };
        let pay = usual_pay(scoring, verdict, LastTile::of(&self.last), self.state.hands()) as f32;
        self.match_equity(seat, if has_won { [pay, 0.0] } else { [0.0, pay] })
    }

    fn reward_scale(&self) -> f32 {
        if self.terms.scoring.is_none() {
            return 1.0;
        }
        let pay = self.mean_pay();
        self.match_equity(Seat::FIRST, [pay, 0.0]) - self.match_equity(Seat::FIRST, [0.0, pay])
    }
}

impl DominoEpisode {
    #[inline(always)]
    fn sight(&self) -> Features<'_> {
        let DominoEpisode { terms, memory, state, score, .. } = self;
        Features::new(terms, memory, state.seat(), state.hand(), state.drawn(), *score)
    }

    #[inline(always)]
    fn moves<'a>(&self, list: &'a mut MoveList) -> &'a [Move] {
        list.legal(self.state.hand(), self.state.ends())
    }

    /// Plays draws, passes, forced moves and fixed strategies, until the network has a choice.
    #[inline(always)]
    fn advance(&mut self) {
        let mut list = MoveList::empty();
        while !self.state.is_over() {
            match (self.moves(&mut list), self.simple[self.state.seat().index()]) {
                ([], _) if self.state.draws_if_stuck() => {
                    self.state.draw(self.pile[usize::from(self.terms.stock - self.state.stock())]);
                }
                ([], _) => {
                    self.memory.note(self.state.turn(None), Opening::Any);
                    self.state.pass();
                }
                (&[only], _) => self.lay(only),
                (moves, Some(strategy)) => {
                    let laid = strategy.pick(self.state.hand(), moves, &mut self.dice);
                    self.lay(laid);
                }
                (_, None) => return,
            }
        }
    }

    #[inline(always)]
    fn lay(&mut self, laid: Move) {
        self.last = self.state.turn(Some(laid));
        self.memory.note(self.last, Opening::Any);
        self.state.lay(laid);
    }

    /// A smooth estimate of the chance that the side of `seat` wins the match, from the points that
    /// each side still needs. `paid` has the points of this game, that side's first.
    fn match_equity(&self, seat: Seat, paid: [f32; 2]) -> f32 {
        let target = self.terms.target.expect("a match has a target") as f32;
        let own = target - self.score[seat.side()] as f32 - paid[0];
        let other = target - self.score[1 - seat.side()] as f32 - paid[1];
        if own.min(other) <= 0.0 {
            return if own <= 0.0 { 1.0 } else { 0.0 };
        }
        let lead = 0.7 * (other - own) / (self.mean_pay() * (own + other + self.mean_pay())).sqrt();
        0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
    }

    /// The points that a won game pays on average, roughly.
    fn mean_pay(&self) -> f32 {
        let is_latin = self.terms.scoring == Some(Scoring::Latin);
        if is_latin { 7.0 * self.terms.players as f32 } else { 1.4 }
    }
}
