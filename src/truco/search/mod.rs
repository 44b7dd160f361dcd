//! What each option of a position is worth, and the players who take the best.

use crate::runner::pool::Pool;
use crate::search::play_out::{Attempt, Foresight, PlayOut, Trials};
use crate::search::{Appraisal, Knowledge, Method, SearchBudget, Searcher};
use crate::truco::players::mix::{Policy, equals, frequency};
use crate::truco::players::sharp::Sharp;
use crate::truco::rules::{HandKind, Hands, HiddenCards, Observed};
use crate::truco::search::proof::is_certain;
use crate::truco::search::stakes::Stakes;
use crate::truco::{Action, Answer, Card, Player, Strategy, View};
use crate::{Dice, Error};

pub(crate) mod play_out;
pub(crate) mod proof;
pub(crate) mod stakes;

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
