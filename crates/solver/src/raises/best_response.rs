//! The best response to the `sharp` strategy in one two-player hand, computed over every deal.
//!
//! The solver's own tree leaves out dominated actions, which `sharp` may still take. So this module
//! walks the whole public tree, with a value for each set of cards that the responding seat may
//! hold.

use simstats_core::{Network, Pool, Seat};
use simstats_truco::players::{Choice, Memory, Sight, card_of};
use simstats_truco::rules::{Betting, Board, HAND_SIZE, HandKind, Phase, Rules, sorted};

use crate::*;

/// The betting actions among the choices of the `sharp` strategy.
const BETS: [Choice; 4] = [Choice::Raise, Choice::Accept, Choice::Refuse, Choice::RaiseBack];

/// The exploitability of `network`: how much more often than perfect play its best response wins
/// the match, when playing first and when playing second. If `rules` set the turned-up card, only
/// the mean of the two is right.
///
/// The score must allow raises, and no card is played face down.
pub fn exploitability(network: &Network, rules: &Rules, pool: &Pool) -> [f64; 2] {
    let kinds = kinds(rules, rules.vira);
    let mut viras = Vec::from_iter(kinds.iter().flat_map(|kind| &kind.viras));
    let responses = pool.map(&mut viras, |vira| (1.0, best_responses(network, rules, vira)));
    let Value { low, high, .. } = Value::mean(&responses);
    let perfect = Equities::shipped(rules).chance(rules.first_score());
    [high - perfect, perfect - low]
}

/// The first player's chance of winning the match: `low` when its opponent responds best to
/// `network`, and `high` when it does so itself.
pub(super) fn best_responses(network: &Network, rules: &Rules, vira: &Vira) -> Value {
    let payoffs = &Equities::shipped(rules).payoffs(rules.first_score())[1];
    let holdings = &Holdings::new(vira.cards.len());
    let value = |responder| Response { network, rules, vira, payoffs, holdings, responder }.value();
    Value::between(1.0 - value(Seat::at(1)), value(Seat::FIRST))
}

/// The search for one seat's best response to the network, for one turned-up card.
struct Response<'a> {
    network: &'a Network,
    rules: &'a Rules,
    vira: &'a Vira,
    payoffs: &'a Payoffs,
    holdings: &'a Holdings,
    responder: Seat,
}

/// What both seats can see of a hand, with what the `sharp` strategy remembers of it.
#[derive(Clone, Copy)]
struct SharpState {
    board: Board,
    betting: Betting,
    memory: Memory<u8>,
    /// The number of cards of each strength that nobody has shown.
    left: [u8; MAX_STRENGTHS],
    /// The number of cards that each seat holds.
    held: [usize; 2],
}

/// For each set of cards that the responding seat may hold, its chance of winning the match, summed
/// over the opponent's possible cards, weighted by how likely they are to have played this way.
type Values = Vec<f64>;

impl Response<'_> {
    /// The responding seat's chance of winning the match, over all deals.
    fn value(&self) -> f64 {
        let counts = self.vira.counts();
        let board = Board::new(2, self.rules.house, self.vira.card, Seat::FIRST);
        let betting = Betting::new(self.rules.variant, HandKind::Ordinary, Seat::FIRST, 2);
        let memory = Memory::start(&board, Seat::FIRST);
        let left = std::array::from_fn(|card| counts.get(card).copied().unwrap_or(0));
        let state = SharpState { board, betting, memory, left, held: [HAND_SIZE; 2] };
        let hands = self.holdings.of(HAND_SIZE);
        let reach = vec![1.0; hands.len()];
        let total = |values: Values| -> f64 {
            hands.iter().zip(values).map(|(hand, value)| ways(&counts, hand) * value).sum()
        };
        total(self.walk(&state, &reach)) / total(self.end(&state, &reach, 1.0))
    }

    /// The responding seat's weighted chances of winning at `state`, by its cards. `reach` has the
    /// probability that the opponent plays this way with each set of cards.
    fn walk(&self, state: &SharpState, reach: &[f64]) -> Values {
        if let Some(decision) = state.board.decision() {
            return self.end(state, reach, self.payoff(decision.side, state.betting.stake));
        }
        let is_own = state.betting.seat_to_act(&state.board) == Some(self.responder);
        if is_own { self.own_turn(state, reach) } else { self.sharp_turn(state, reach) }
    }

    /// The weighted chances of winning where the responding seat acts: for each set of its cards,
    /// that of its best action.
    fn own_turn(&self, state: &SharpState, reach: &[f64]) -> Values {
        let holdings = self.own_holdings(state);
        let mut best = vec![0.0; holdings.len()];
        // The legal bets do not depend on the cards, so any cards will do to list them.
        for choice in Choice::each(self.sight(state, self.responder, &holdings[0]).legal()) {
            let after = self.bet(state, self.responder, choice, reach);
            best.iter_mut().zip(after).for_each(|(best, value)| *best = value.max(*best));
        }
        if state.betting.phase != Phase::Cards {
            return best;
        }
        if state.held[self.responder.index()] == 1 && state.board.in_trick == 1 {
            for (card, best) in best.iter_mut().enumerate() {
                *best = best.max(reach[0] * self.last_card_payoff(state, card));
            }
            return best;
        }
        for card in (0..self.holdings.strengths()).filter(|&card| state.left[card] > 0) {
            let after = self.walk(&self.after_card(state, card), reach);
            for (best, holding) in best.iter_mut().zip(holdings).filter(|it| it.1.contains(&card)) {
                *best = best.max(after[index_without(holding, card)]);
            }
        }
        best
    }

    /// The responding seat's weighted chances of winning where its opponent `sharp` acts: the sum
    /// over that opponent's actions, each weighted by its probability.
    fn sharp_turn(&self, state: &SharpState, reach: &[f64]) -> Values {
        let seat = self.responder.next(2);
        let held = state.held[seat.index()];
        let rests = self.holdings.of(held.max(1) - 1).len();
        let mut after_bets = vec![0.0; BETS.len() * reach.len()];
        let mut after_cards = vec![0.0; self.holdings.strengths() * rests];
        for (index, holding) in self.holdings.of(held).iter().enumerate() {
            if reach[index] == 0.0 || ways(&state.left, holding) == 0.0 {
                continue;
            }
            let sight = self.sight(state, seat, holding);
            for (choice, frequency) in sight.frequencies(self.network) {
                if let Some(bet) = BETS.iter().position(|&bet| bet == choice) {
                    after_bets[bet * reach.len() + index] = reach[index] * frequency;
                    continue;
                }
                let strength = card_of(sight.hand, choice as u8);
                let is_played = |&card: &usize| self.vira.rule_strengths[card] == strength;
                let card = holding.iter().copied().find(is_played).expect("it plays what it holds");
                let alike = holding.iter().copied().filter(is_played).count();
                let slot = card * rests + index_without(holding, card);
                after_cards[slot] = reach[index] * frequency / alike as f64;
            }
        }

        let holdings = self.own_holdings(state);
        let mut values = vec![0.0; holdings.len()];
        let is_taken = |reach: &[f64]| reach.iter().any(|&reach| reach > 0.0);
        let bets = BETS.into_iter().zip(after_bets.chunks(reach.len()));
        for (choice, reach) in bets.filter(|line| is_taken(line.1)) {
            let after = self.bet(state, seat, choice, reach);
            values.iter_mut().zip(after).for_each(|(value, after)| *value += after);
        }
        for (card, reach) in after_cards.chunks(rests).enumerate().filter(|line| is_taken(line.1)) {
            if held == 1 && state.board.in_trick == 1 {
                let payoff = self.last_card_payoff(state, card);
                values[0] += f64::from(state.left[card]) * reach[0] * payoff;
                continue;
            }
            let after = self.walk(&self.after_card(state, card), reach);
            // The card played can be any of that strength that the responding seat does not hold.
            for ((value, holding), after) in values.iter_mut().zip(holdings).zip(after) {
                *value += f64::from(beside(state.left, holding)[card]) * after;
            }
        }
        values
    }

    /// The responding seat's weighted chances of winning after `seat` makes the bet `choice`, or an
    /// empty list if `choice` is a card.
    fn bet(&self, state: &SharpState, seat: Seat, choice: Choice, reach: &[f64]) -> Values {
        let mut after = *state;
        match choice {
            Choice::Highest | Choice::Middle | Choice::Lowest | Choice::Cover => return Vec::new(),
            Choice::Refuse => {
                let payoff = self.payoff(Some(1 - seat.side()), state.betting.stake);
                return self.end(state, reach, payoff);
            }
            Choice::Accept | Choice::RaiseBack => after.betting.accept(),
            Choice::Raise => {}
        }
        if choice != Choice::Accept {
            after.betting.raise(seat, seat.next(2));
            after.memory.note_raise(seat.index() as u8, true);
        }
        self.walk(&after, reach)
    }

    /// `payoff` times the total `reach` of the opponent's possible cards, for each set of cards
    /// that the responding seat may hold when the hand ends.
    fn end(&self, state: &SharpState, reach: &[f64], payoff: f64) -> Values {
        let others = self.holdings.of(state.held[1 - self.responder.index()]);
        let value = |holding: &Holding| {
            let left = beside(state.left, holding);
            let reached = others.iter().zip(reach).filter(|(_, reach)| **reach > 0.0);
            payoff * reached.map(|(other, reach)| ways(&left, other) * reach).sum::<f64>()
        };
        self.own_holdings(state).iter().map(value).collect()
    }

    fn after_card(&self, state: &SharpState, card: usize) -> SharpState {
        let seat = state.board.to_play;
        let mut after = *state;
        after.board.play(self.vira.cards[card][0]);
        after.memory.note_card(seat.index() as u8, self.vira.rule_strengths[card]);
        after.left[card] -= 1;
        after.held[seat.index()] -= 1;
        after
    }

    /// What `sharp` knows in this `seat`, with the card strengths in `holding`.
    fn sight<'a>(&self, state: &'a SharpState, seat: Seat, holding: &Holding) -> Sight<'a, u8> {
        let strengths = &self.vira.rule_strengths;
        let own = [0, 1, 2].map(|index| holding.get(index).map_or(0, |&card| strengths[card]));
        let SharpState { board, betting, memory, .. } = state;
        let score = [seat.side(), 1 - seat.side()].map(|side| self.rules.first_score()[side]);
        Sight::alone(memory, (board, betting), (seat, score), sorted(own))
    }

    /// The responding seat's chance of winning the match if `card` is the sixth and last one
    /// played.
    fn last_card_payoff(&self, state: &SharpState, card: usize) -> f64 {
        let mut board = state.board;
        board.play(self.vira.cards[card][0]);
        self.payoff(board.decision().expect("three tricks decide").side, state.betting.stake)
    }

    /// The responding seat's chance of winning the match, once the hand has this `winner` or is
    /// drawn.
    fn payoff(&self, winner: Option<usize>, stake: u32) -> f64 {
        let leaders = self.payoffs.of(winner, stake);
        if self.responder == Seat::FIRST { leaders } else { 1.0 - leaders }
    }

    fn own_holdings(&self, state: &SharpState) -> &[Holding] {
        self.holdings.of(state.held[self.responder.index()])
    }
}

/// The number of cards of each strength that are `left`, less those in `holding`.
fn beside(mut left: [u8; MAX_STRENGTHS], holding: &Holding) -> [u8; MAX_STRENGTHS] {
    holding.iter().for_each(|&card| left[card] = left[card].saturating_sub(1));
    left
}
