//! What each option of a position is worth, and the players who take the best.

pub(crate) mod play_out;
pub(crate) mod proof;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::Score;
use crate::runner::pool::Pool;
use crate::search::play_out::Trials;
use crate::search::{
    Appraisal, Attempt, End, Foresight, Knowledge, Method, Outcome, PlayOut, SearchBudget, Searcher,
};
use crate::truco::players::sharp::Sharp;
use crate::truco::players::{Answer, Player, Policy, Strategy, equals, frequency};
use crate::truco::rules::{
    Action, Card, Deck, HandKind, Hands, HiddenCards, House, Observed, Position, TARGET, Variant,
    View,
};
use crate::truco::search::proof::is_certain;
use crate::{Dice, Error};

const USUAL_DEALS: u64 = 10_000;
/// A bet is worth the asker's best choice after it.
const AFTER_A_BET: Foresight = Foresight { choices: 1, fewest_deals: 100 };
/// Solved values are as good as equal within this share of what is at stake.
const TOLERANCE: f64 = 0.005;

/// One position, ready to be played out. Its seats are numbered from the leader.
pub(crate) struct Search<'a> {
    pub observed: &'a Observed,
    /// Who plays on at each seat.
    pub players: &'a [Player],
    pub hidden: HiddenCards,
    pub stakes: Stakes,
    /// It plays where the table has `sharp`.
    pub policy: &'a Policy<'a>,
    /// Every possible deal with its weight, if they are known.
    pub listed: Option<&'a [(Hands, f64)]>,
}

impl<'a> Search<'a> {
    pub fn new(
        observed: &'a Observed,
        players: &'a [Player],
        stakes: Stakes,
    ) -> Result<Search<'a>, Error> {
        let hidden = observed.hidden().map_err(|cause| Error::about("moves", cause))?;
        Ok(Search { observed, players, hidden, stakes, policy: &Sharp::mix, listed: None })
    }

    /// The seat must be the one to act. `solved` has the exact value of each action, or nothing.
    pub fn appraise(&self, solved: &[f64], budget: &SearchBudget) -> Result<Appraisal, Error> {
        let view = &self.observed.view();
        let mix = (self.policy)(view);
        let (mut known, mut attempts) = (Vec::new(), Vec::new());
        for (index, option) in self.observed.actions().into_iter().enumerate() {
            let certain = budget.is_thorough && is_certain(self.observed, &self.hidden, option);
            known.push(Knowledge {
                certain,
                gives_up: matches!(option, Action::Refuse | Action::Concede),
                is_raise: option == Action::Raise,
                frequency: frequency(&mix, view, option) / equals(view, option),
                solved: solved.get(index).copied(),
            });
            attempts.push(Attempt {
                action: Some(option),
                foresight: if option.is_card() { Foresight::NONE } else { AFTER_A_BET },
                sure_win: certain
                    .then(|| self.stakes.outcome(Some(view.seat().side()), view.betting.offered)),
            });
        }
        let method = if solved.is_empty() { Method::Weighed } else { Method::Perfect };
        let is_match = view.betting.kind != HandKind::Single;
        let tolerance = TOLERANCE * self.stakes.gap(view.stake());
        Ok(Appraisal::new(self.try_out(&attempts, budget)?, &known, method, is_match, tolerance))
    }

    /// The seat's value as the hand stands, whoever is to act.
    pub fn value(&self, budget: &SearchBudget) -> Result<f64, Error> {
        let attempt = Attempt { action: None, foresight: Foresight::NONE, sure_win: None };
        Ok(self.try_out(&[attempt], budget)?.mean(0))
    }

    fn try_out(
        &self,
        attempts: &[Attempt<Action>],
        budget: &SearchBudget,
    ) -> Result<Trials, Error> {
        let deals = budget.deals(USUAL_DEALS, !self.players.iter().any(Player::thinks));
        self.trials(attempts, deals, budget)
    }
}

impl Searcher {
    /// The best of the seat's actions that it `may` take, if it is its turn and it sees its cards.
    fn best_action(
        self,
        view: &View,
        dice: &mut Dice,
        may: impl Fn(&Action) -> bool,
    ) -> Option<Action> {
        if !view.is_to_play() || view.is_blind() {
            return None;
        }
        let observed = &Observed::of(view);
        let actions = observed.actions();
        if let [&only] = Vec::from_iter(actions.iter().filter(|action| may(action)))[..] {
            return Some(only);
        }
        let players = &vec![Player::sharp(); view.players()];
        let search = Search::new(observed, players, Stakes::shipped(&observed.view()));
        let appraisal =
            search.and_then(|search| search.appraise(&[], &self.budget(dice, &Pool::serial())));
        let ranked = appraisal.expect("the real deal fits, and sharp never fails").options;
        ranked.iter().map(|option| actions[option.index]).find(may)
    }
}

impl Strategy for Searcher {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let is_open =
            |action: &Action| matches!(action, Action::Play(card) if cards.contains(card));
        self.best_action(view, dice, is_open).and_then(Action::card).unwrap_or(cards[0])
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        let is_card = |action: &Action| action.card().is_some_and(|card| cards.contains(&card));
        self.best_action(view, dice, is_card).unwrap_or(Action::Play(cards[0]))
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.best_action(view, dice, |_| true) == Some(Action::Raise)
    }

    fn answers(&self, view: &View, _: u32, dice: &mut Dice) -> Answer {
        match self.best_action(view, dice, |_| true) {
            Some(Action::Refuse) => Answer::Refuse,
            Some(Action::Raise) => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        self.best_action(view, dice, |_| true) == Some(Action::Concede)
    }
}

const STAKES: usize = TARGET as usize + 1;

/// For one seat, where seat 1 leads.
#[derive(Clone)]
pub(crate) struct Stakes {
    side: usize,
    /// By the stake.
    won: [f64; STAKES],
    lost: [f64; STAKES],
    drawn: f64,
}

impl Stakes {
    /// By the solved scores that come with simstats. Pairs get those of two players.
    pub fn shipped(view: &View) -> Stakes {
        let scores = solved_scores(view.variant(), view.board.house);
        Stakes::new(view, |score| scores[&score][1])
    }

    /// `leading` gives the chance of the match for the side that leads a hand, by its points first.
    /// In a single hand, a draw counts half.
    pub fn new(view: &View, leading: impl Fn(Score) -> f64) -> Stakes {
        let side = view.seat().side();
        let mut stakes = Stakes { side, won: [1.0; STAKES], lost: [0.0; STAKES], drawn: 0.5 };
        if view.betting.kind == HandKind::Single {
            return stakes;
        }
        let [own, other] = view.score();
        // Seat 2 leads the next hand.
        let chance = |[own, other]: Score| match side {
            _ if own.max(other) >= TARGET => u8::from(own > other).into(),
            1 => leading([own, other]),
            _ => 1.0 - leading([other, own]),
        };
        stakes.drawn = chance([own, other]);
        for stake in view.variant().stakes() {
            stakes.won[stake as usize] = chance([own + stake, other]);
            stakes.lost[stake as usize] = chance([own, other + stake]);
        }
        stakes
    }

    /// Where the `winner` is a side.
    pub fn outcome(&self, winner: Option<usize>, stake: u32) -> Outcome {
        match winner {
            Some(side) if side == self.side => {
                Outcome { worth: self.won[stake as usize], end: End::Won }
            }
            Some(_) => Outcome { worth: self.lost[stake as usize], end: End::Lost },
            None => Outcome { worth: self.drawn, end: End::Drawn },
        }
    }

    pub fn of_finished(&self, position: &Position) -> Outcome {
        let verdict = position.verdict().expect("the hand is over");
        self.outcome(verdict.decision.side, verdict.stake)
    }

    pub fn gap(&self, stake: u32) -> f64 {
        self.won[stake as usize] - self.lost[stake as usize]
    }
}

/// By score, the leader's points first: the low bound, the estimate and the high bound of its chance
/// of the match between two perfect players. scripts/solve_scores.py writes the table.
pub(crate) fn solved_scores(variant: Variant, house: House) -> &'static HashMap<Score, [f64; 3]> {
    type Tables = HashMap<[&'static str; 2], HashMap<Score, [f64; 3]>>;
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let mut tables = Tables::new();
        for line in include_str!("scores.csv").lines().skip(1) {
            let cells = Vec::from_iter(line.split(','));
            let number =
                |column: usize| cells[column].parse::<f64>().expect("the tests read the table");
            let score = [2, 3].map(|column| number(column) as u32);
            tables.entry([cells[0], cells[1]]).or_default().insert(score, [4, 5, 6].map(number));
        }
        tables
    });
    let table = if house.deck == Deck::Clean { house.deck.name() } else { variant.name() };
    &TABLES[&[table, house.iron.name()]]
}
