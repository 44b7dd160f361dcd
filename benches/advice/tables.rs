//! Both games behind one face.

use simstats::{Advised, Adviser, Seat, domino, truco};

use crate::SEED;

/// The leader's score and the vira's rank, where the advice solves a hand for those.
pub type Occasion = Option<(u32, [u32; 2], char)>;

pub trait Table {
    type State: Clone;
    type Action: Copy + PartialEq;

    fn start(&self, number: u64) -> Self::State;
    fn seat(state: &Self::State) -> Option<Seat>;
    fn options(state: &Self::State) -> Vec<Self::Action>;
    fn suggest(state: &Self::State, strategy: &str) -> Self::Action;
    fn advise(state: &Self::State, adviser: &mut Adviser) -> Vec<Advised<Self::Action>>;
    /// Gives the winners of the game or hand, if this ends it.
    fn play(state: &mut Self::State, action: Self::Action) -> Option<Vec<Seat>>;
    fn winners(state: &Self::State) -> Vec<Seat>;

    /// Later hands of a match have later ones.
    fn occasion(_: &Self::State) -> Occasion {
        None
    }

    fn accepts(_: Self::Action) -> bool {
        false
    }

    fn gives_up(_: Self::Action) -> bool {
        false
    }
}

impl Table for domino::Rules {
    type State = domino::GameState;
    type Action = domino::Action;

    fn start(&self, number: u64) -> Self::State {
        domino::start(self, SEED, number).unwrap()
    }

    fn seat(state: &Self::State) -> Option<Seat> {
        state.seat()
    }

    fn options(state: &Self::State) -> Vec<Self::Action> {
        state.options()
    }

    fn suggest(state: &Self::State, strategy: &str) -> Self::Action {
        state.suggest(&strategy.parse().unwrap()).unwrap()
    }

    fn advise(state: &Self::State, adviser: &mut Adviser) -> Vec<Advised<Self::Action>> {
        adviser.domino(&state.view().unwrap()).unwrap()
    }

    fn play(state: &mut Self::State, action: Self::Action) -> Option<Vec<Seat>> {
        state.play(action).unwrap();
        state.is_over().then(|| Self::winners(state))
    }

    fn winners(state: &Self::State) -> Vec<Seat> {
        state.winners().collect()
    }
}

impl Table for truco::Rules {
    /// With the number of hands that are over.
    type State = (truco::GameState, usize);
    type Action = truco::Action;

    fn start(&self, number: u64) -> Self::State {
        (truco::start(self, SEED, number).unwrap(), 0)
    }

    fn seat((state, _): &Self::State) -> Option<Seat> {
        state.seat()
    }

    fn options((state, _): &Self::State) -> Vec<Self::Action> {
        state.options()
    }

    fn suggest((state, _): &Self::State, strategy: &str) -> Self::Action {
        state.suggest(&strategy.parse().unwrap()).unwrap()
    }

    fn advise((state, _): &Self::State, adviser: &mut Adviser) -> Vec<Advised<Self::Action>> {
        adviser.truco(&state.view().unwrap()).unwrap()
    }

    fn play((state, hands): &mut Self::State, action: Self::Action) -> Option<Vec<Seat>> {
        let mut position = state.position().clone();
        position.play(action).unwrap();
        state.play(action).unwrap();
        let verdict = position.verdict()?;
        *hands += 1;
        Some(verdict.winners().collect())
    }

    fn winners((state, _): &Self::State) -> Vec<Seat> {
        state.winners().collect()
    }

    fn occasion((state, hands): &Self::State) -> Occasion {
        let view = state.view().filter(|view| view.players() == 2)?;
        let mut score = state.score();
        score.rotate_left(hands % 2);
        Some((score[0] + score[1], score, view.vira()?.to_string().chars().next()?))
    }

    fn accepts(action: Self::Action) -> bool {
        action == truco::Action::Accept
    }

    fn gives_up(action: Self::Action) -> bool {
        matches!(action, truco::Action::Refuse | truco::Action::Concede)
    }
}
