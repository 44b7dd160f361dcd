use std::collections::HashMap;

use proptest::{collection, prop_assert_eq, proptest};
use simstats_core::testing::seeded;
use simstats_core::{Dice, Pool, Run, Seat};
use simstats_truco::engine::*;
use simstats_truco::players::{thrifty, *};
use simstats_truco::rules::{Board, Hands, House, State, *};

use crate::brink::{BrinkSolver, Subgame, endings, first_trick, result};
use crate::{FOLLOWER, LEADER, Matchups, Vira, kept, kinds};

/// The best result that the first player can force with all cards face up. Seat `bound` must play
/// as the `thrifty` strategy does.
fn minimax(state: State, bound: Option<usize>) -> usize {
    if state.is_over() {
        return result(state.board.decision().unwrap().side) as usize;
    }
    let seat = state.board.to_play.index();
    let mut options = 0..state.hand().len();
    if bound == Some(seat) || state.board.demands_highest() {
        options.start = thrifty(&state.board, state.hand());
        options.end = options.start + 1;
    }
    let after = options.map(|index| {
        let mut next = state;
        next.play(index);
        minimax(next, bound)
    });
    if seat == LEADER { after.max().unwrap() } else { after.min().unwrap() }
}

/// `thrifty`, which sees only its own cards, does as well as minimax with both hands in view.
#[test]
fn thrift_is_dominant_after_the_first_trick() {
    let mut vira = Vira::new(Some("Qo".parse().unwrap()), Deck::Clean);
    vira.cards.truncate(6);
    let hands = Matchups::new(&[3; 6]).hands;
    let orders: Vec<[usize; 3]> =
        hands.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]).collect();
    for (after_tie, all_tied) in [
        (AfterTie::Free, AllTied::Draw),
        (AfterTie::Highest, AllTied::Draw),
        (AfterTie::Free, AllTied::Leader),
    ] {
        let house = House { deck: Deck::Clean, after_tie, all_tied, ..House::default() };
        let table = endings(house, &vira);
        for (own, other) in
            orders.iter().flat_map(|own| orders.iter().map(move |other| (*own, *other)))
        {
            let mut state = State {
                board: Board::new(2, house, vira.card, Seat::FIRST),
                hands: Hands::default(),
            };
            state.hands[..2].copy_from_slice(
                &[own, other].map(|hand| Hand::full(hand.map(|card| vira.cards[card][0]))),
            );
            state.play(0);
            state.play(0);
            let pair = |mut hand: [usize; 3]| {
                let first = hand[0];
                hand.sort_by(|a, b| b.cmp(a));
                kept(hand, first)
            };
            let place = (first_trick(own[0], other[0]) * table.pairs + pair(own)) * table.pairs
                + pair(other);
            let found = [None, Some(LEADER), Some(FOLLOWER)].map(|bound| minimax(state, bound));
            assert_eq!(found, [table.results[place] as usize; 3], "{own:?} against {other:?}");
        }
        assert_eq!(table.results.contains(&result(None)), all_tied == AllTied::Draw);
    }
}

proptest! {
    #![proptest_config(seeded(20))]
    #[test]
    fn matchups_count_every_deal_once(cards in collection::vec(1u8..=4, 6..9)) {
        let matchups = Matchups::new(&cards);
        let mut deals = 0.0;
        for (hand, ways) in matchups.ways.iter().enumerate() {
            for rival in &matchups.hands {
                deals += ways * f64::from(matchups.rivals(hand, rival[1])[kept(*rival, rival[1])]);
            }
        }
        prop_assert_eq!(deals, matchups.deals);
    }
}

/// An information set: the vira's rank, the score, the seat, the hand and the card that was led.
type Knowledge = (Option<u8>, [u32; 2], usize, [usize; 3], usize);

/// The solver's strategy, as a player for the ordinary simulation engine.
#[derive(Default)]
struct Perfect(HashMap<Knowledge, Vec<(usize, f64)>>);

impl Perfect {
    fn learn(&mut self, solved: &Subgame, [leader, follower]: [u32; 2]) {
        for (kind, strategies) in solved.kinds.iter().zip(&solved.by_vira) {
            for (seat, score) in [(LEADER, [leader, follower]), (FOLLOWER, [follower, leader])] {
                for (play, chance) in strategies.seats[seat].average() {
                    for vira in &kind.viras {
                        let hand = kind.matchups.hands[usize::from(play.hand)];
                        let situation =
                            (vira.card.map(Card::rank), score, seat, hand, play.led.into());
                        self.0.entry(situation).or_default().push((play.card.into(), chance));
                    }
                }
            }
        }
    }

    fn plays(&self, view: &View) -> (Vira, &[(usize, f64)]) {
        let vira = Vira::new(view.vira(), view.deck());
        let seat = usize::from(view.leader() != view.seat());
        let led = view.turns().first().map_or(0, |turn| vira.strength(turn.card));
        let situation =
            (view.vira().map(Card::rank), view.score(), seat, vira.strengths(view.hand()), led);
        (vira, &self.0[&situation])
    }
}

fn uniform(dice: &mut Dice) -> f64 {
    dice.below(1 << 30) as f64 / f64::from(1 << 30)
}

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        if cards.len() < 3 {
            return cards[thrifty(view.board, cards)];
        }
        let (vira, plays) = self.plays(view);
        let mut left = uniform(dice) * plays.iter().map(|play| play.1).sum::<f64>();
        let chosen = plays.iter().find(|play| {
            left -= play.1;
            left <= 0.0
        });
        *cards.iter().find(|&&card| vira.strength(card) == chosen.unwrap_or(&plays[0]).0).unwrap()
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        uniform(dice) >= self.plays(view).1.iter().map(|play| play.1).sum()
    }
}

/// Checks by simulation that the first player's share of wins is `value` when `perfect` plays
/// itself, and that `perfect` does no worse against other strategies, from either seat.
fn assert_guaranteed(rules: &Rules, perfect: Perfect, value: f64) {
    let share = |players: [Player; 2], games: u64| {
        let table = Truco::new(rules.clone(), &players).unwrap();
        let report = Run::new(games, 1).play(&table).unwrap();
        let [won, lost] = ["1", "2"].map(|seat| report.row("win", seat).unwrap().estimate.unwrap());
        ((1.0 + won - lost) / 2.0, 4.0 * (0.25 / games as f64).sqrt())
    };
    let perfect = Player::new(perfect);
    let (found, margin) = share([perfect.clone(), perfect.clone()], 400_000);
    assert!((found - value).abs() < margin, "{found} is not {value}");
    for name in ["dealt", "random", "strongest", "thrifty", "reckless", "search"] {
        let (other, games) =
            (name.parse::<Player>().unwrap(), if name == "search" { 1_500 } else { 50_000 });
        let (leading, margin) = share([perfect.clone(), other.clone()], games);
        let (following, _) = share([other, perfect.clone()], games);
        assert!(
            leading > value - margin && following < value + margin,
            "{name}: {leading}, {following}"
        );
    }
}

#[test]
fn the_engine_confirms_the_value_of_one_hand() {
    let rules = Rules::new(2);
    let pool = Pool::new(None).unwrap();
    let kinds = kinds(&rules, None);
    let (solved, mut perfect) =
        (BrinkSolver::new(&rules, &kinds, &pool).solve(None, &kinds).unwrap(), Perfect::default());
    perfect.learn(&solved, [0, 0]);
    assert_guaranteed(&rules, perfect, solved.value.estimate);
}

#[test]
fn the_engine_confirms_the_value_of_a_match_under_house_rules() {
    let rules =
        Rules::of_match(2).deck(Deck::Clean).after_tie(AfterTie::Highest).iron(Iron::Sighted);
    let kinds = kinds(&rules, None);
    let pool = Pool::new(None).unwrap();
    let mut solver = BrinkSolver::new(&rules, &kinds, &pool);
    let mut perfect = Perfect::default();
    for other in [11, 10, 9, 8] {
        for solved in solver.solve_both([11, other]).unwrap() {
            perfect.learn(&solved, solved.score.unwrap());
        }
    }
    assert_guaranteed(&rules.clone().score(11, 8), perfect, solver.equities.chance([11, 8]));
}
