//! The best response to `sharp` in one hand for two, counted over every deal.
//!
//! The solver's own tree leaves out what never gains, which `sharp` may yet do. So this walks all that
//! both seats can see happen, with a value for each holding of the seat that responds.

use crate::Seat;
use crate::network::Network;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::hands::{
    Holding, Holdings, MOST_STRENGTHS, Vira, kinds, place, place_without, ways, without,
};
use crate::truco::analysis::solve::scores::{Chances, Payoffs, Value};
use crate::truco::players::sharp::{self, Choice, Memory, Sight};
use crate::truco::rules::{Betting, Board, HAND_SIZE, HandKind, Phase, Rules};

/// The choices of `sharp` that are not cards.
const BETS: [Choice; 4] = [Choice::Raise, Choice::Accept, Choice::Refuse, Choice::RaiseBack];

/// The exploitability of `network`: what the best response gains over perfect play, as the leader and
/// as the other seat, in chances of the match. Under a given vira only their mean is right.
/// No side is at the brink, and nobody covers.
pub(crate) fn exploitability(network: &Network, rules: &Rules, pool: &Pool) -> [f64; 2] {
    let kinds = kinds(rules, rules.vira);
    let mut viras = Vec::from_iter(kinds.iter().flat_map(|kind| &kind.viras));
    let responses = pool.map(&mut viras, |vira| (1.0, best_responses(network, rules, vira)));
    let Value { low, high, .. } = Value::mean(&responses);
    let perfect = Chances::shipped(rules).chance(rules.first_score(), true);
    [high - perfect, perfect - low]
}

/// The leader's value when the follower responds best to `network`, and when the leader does.
pub(super) fn best_responses(network: &Network, rules: &Rules, vira: &Vira) -> Value {
    let payoffs = &Chances::shipped(rules).payoffs(rules.first_score())[1];
    let holdings = &Holdings::new(vira.cards.len());
    let value = |responder| Response { network, rules, vira, payoffs, holdings, responder }.value();
    Value::between(1.0 - value(Seat::at(1)), value(Seat::FIRST))
}

struct Response<'a> {
    network: &'a Network,
    rules: &'a Rules,
    vira: &'a Vira,
    payoffs: &'a Payoffs,
    holdings: &'a Holdings,
    responder: Seat,
}

/// The public state: all that both seats know.
#[derive(Clone, Copy)]
struct Spot {
    board: Board,
    betting: Betting,
    memory: Memory,
    /// The cards of each strength that nobody has shown.
    left: [u8; MOST_STRENGTHS],
    held: [usize; 2],
}

/// The responder's chance of the match with each holding, summed over the ways in which `sharp` can
/// hold its cards and have come here.
type Values = Vec<f64>;

impl Response<'_> {
    fn value(&self) -> f64 {
        let counts = self.vira.counts();
        let mut spot = Spot {
            board: Board::new(2, self.rules.house, self.vira.card, Seat::FIRST),
            betting: Betting::new(self.rules.variant, HandKind::Ordinary, Seat::FIRST, 2),
            memory: Memory::new(2, self.rules.house, self.vira.card, Seat::FIRST),
            left: [0; MOST_STRENGTHS],
            held: [HAND_SIZE; 2],
        };
        spot.left[..counts.len()].copy_from_slice(&counts);
        let hands = self.holdings.of(HAND_SIZE);
        let reach = vec![1.0; hands.len()];
        let total = |values: Values| -> f64 {
            hands.iter().zip(values).map(|(hand, value)| ways(&counts, hand) * value).sum()
        };
        total(self.walk(&spot, &reach)) / total(self.end(&spot, &reach, 1.0))
    }

    /// `reach` has the chance that each holding of `sharp` does all that it did.
    fn walk(&self, spot: &Spot, reach: &[f64]) -> Values {
        if let Some(decision) = spot.board.decision() {
            return self.end(spot, reach, self.payoff(decision.side, spot.betting.stake));
        }
        let is_own = spot.betting.seat_to_act(&spot.board) == Some(self.responder);
        if is_own { self.own_turn(spot, reach) } else { self.sharp_turn(spot, reach) }
    }

    fn own_turn(&self, spot: &Spot, reach: &[f64]) -> Values {
        let holdings = self.own_holdings(spot);
        let mut best = vec![0.0; holdings.len()];
        // It has every bet that `sharp` would have in its place, whatever it holds.
        for choice in self.sight(spot, self.responder, &holdings[0]).choices() {
            let after = self.bet(spot, self.responder, choice, reach);
            best.iter_mut().zip(after).for_each(|(best, value)| *best = value.max(*best));
        }
        if spot.betting.phase != Phase::Cards {
            return best;
        }
        if spot.held[self.responder.index()] == 1 && spot.board.in_trick == 1 {
            for (card, best) in best.iter_mut().enumerate() {
                *best = best.max(reach[0] * self.last_card_payoff(spot, card));
            }
            return best;
        }
        for card in (0..self.holdings.strengths()).filter(|&card| spot.left[card] > 0) {
            let after = self.walk(&self.after_card(spot, card), reach);
            for (best, holding) in best.iter_mut().zip(holdings) {
                if let Some(rest) = without(holding, card) {
                    *best = best.max(after[place(&rest)]);
                }
            }
        }
        best
    }

    fn sharp_turn(&self, spot: &Spot, reach: &[f64]) -> Values {
        let seat = self.responder.next(2);
        let held = spot.held[seat.index()];
        let rests = self.holdings.of(held.max(1) - 1).len();
        let mut after_bets = vec![0.0; BETS.len() * reach.len()];
        let mut after_cards = vec![0.0; self.holdings.strengths() * rests];
        for (index, holding) in self.holdings.of(held).iter().enumerate() {
            if reach[index] == 0.0 || ways(&spot.left, holding) == 0.0 {
                continue;
            }
            let sight = self.sight(spot, seat, holding);
            for (choice, frequency) in sight.frequencies(self.network) {
                if let Some(bet) = BETS.iter().position(|&bet| bet == choice) {
                    after_bets[bet * reach.len() + index] = reach[index] * frequency;
                    continue;
                }
                let strength = sight.holding.strength(choice);
                let is_played = |&card: &usize| self.vira.rule_strengths[card] == strength;
                let card = holding.iter().copied().find(is_played).expect("it plays what it holds");
                let alike = holding.iter().copied().filter(is_played).count();
                let slot = card * rests + place_without(holding, card);
                after_cards[slot] = reach[index] * frequency / alike as f64;
            }
        }

        let holdings = self.own_holdings(spot);
        let mut values = vec![0.0; holdings.len()];
        let is_taken = |reach: &[f64]| reach.iter().any(|&reach| reach > 0.0);
        for (choice, reach) in BETS.into_iter().zip(after_bets.chunks(reach.len())) {
            if is_taken(reach) {
                let after = self.bet(spot, seat, choice, reach);
                values.iter_mut().zip(after).for_each(|(value, after)| *value += after);
            }
        }
        for (card, reach) in after_cards.chunks(rests).enumerate().filter(|line| is_taken(line.1)) {
            if held == 1 && spot.board.in_trick == 1 {
                let payoff = self.last_card_payoff(spot, card);
                values[0] += f64::from(spot.left[card]) * reach[0] * payoff;
                continue;
            }
            let after = self.walk(&self.after_card(spot, card), reach);
            // The card that is shown is any copy that the responder does not hold.
            for ((value, holding), after) in values.iter_mut().zip(holdings).zip(after) {
                *value += f64::from(beside(spot.left, holding)[card]) * after;
            }
        }
        values
    }

    /// The values after a bet, and none if `choice` is a card.
    fn bet(&self, spot: &Spot, seat: Seat, choice: Choice, reach: &[f64]) -> Values {
        let mut after = *spot;
        match choice {
            Choice::Highest | Choice::Middle | Choice::Lowest | Choice::Cover => return Vec::new(),
            Choice::Refuse => {
                let payoff = self.payoff(Some(1 - seat.side()), spot.betting.stake);
                return self.end(spot, reach, payoff);
            }
            Choice::Accept | Choice::RaiseBack => {
                after.betting.accept();
                after.memory.note_acceptance(seat);
            }
            Choice::Raise => {}
        }
        if choice != Choice::Accept {
            after.betting.raise(seat, seat.next(2));
            after.memory.note_raise(seat);
        }
        self.walk(&after, reach)
    }

    fn end(&self, spot: &Spot, reach: &[f64], payoff: f64) -> Values {
        let others = self.holdings.of(spot.held[1 - self.responder.index()]);
        let value = |holding: &Holding| {
            let left = beside(spot.left, holding);
            let reached = others.iter().zip(reach).filter(|(_, reach)| **reach > 0.0);
            payoff * reached.map(|(other, reach)| ways(&left, other) * reach).sum::<f64>()
        };
        self.own_holdings(spot).iter().map(value).collect()
    }

    fn after_card(&self, spot: &Spot, card: usize) -> Spot {
        let seat = spot.board.to_play;
        let mut after = *spot;
        after.board.play(self.vira.cards[card][0]);
        after.memory.note_card(seat, self.vira.rule_strengths[card]);
        after.left[card] -= 1;
        after.held[seat.index()] -= 1;
        after
    }

    fn sight<'a>(&self, spot: &'a Spot, seat: Seat, holding: &Holding) -> Sight<'a> {
        let strengths = &self.vira.rule_strengths;
        let own = [0, 1, 2].map(|index| holding.get(index).map_or(0, |&card| strengths[card]));
        let score = self.rules.first_score();
        let stakes = sharp::StakeInputs {
            betting: &spot.betting,
            variant: self.rules.variant,
            score: [score[seat.side()], score[1 - seat.side()]],
            partner: sharp::Holding::default(),
        };
        let (holding, is_on_turn) = (sharp::Holding::new(own), spot.board.to_play == seat);
        Sight { memory: &spot.memory, seat, holding, is_on_turn, stakes: Some(stakes) }
    }

    fn last_card_payoff(&self, spot: &Spot, card: usize) -> f64 {
        let mut board = spot.board;
        board.play(self.vira.cards[card][0]);
        self.payoff(board.decision().expect("three tricks decide").side, spot.betting.stake)
    }

    /// The responder's chance of the match.
    fn payoff(&self, winner: Option<usize>, stake: u32) -> f64 {
        let leaders = self.payoffs.of(winner, stake);
        if self.responder == Seat::FIRST { leaders } else { 1.0 - leaders }
    }

    fn own_holdings(&self, spot: &Spot) -> &[Holding] {
        self.holdings.of(spot.held[self.responder.index()])
    }
}

/// The cards that are `left` beside a holding.
fn beside(mut left: [u8; MOST_STRENGTHS], holding: &Holding) -> [u8; MOST_STRENGTHS] {
    for &card in holding {
        left[card] = left[card].saturating_sub(1);
    }
    left
}
