//! The `Truco` simulation, and its scalar engine, which asks the strategies for each card and bet.
//!
//! The scalar engine defines the results. The SIMD kernel replaces it where it can, and must give
//! the same results.

mod exact;
pub mod facts;
mod kernel;
pub(crate) mod log;
mod state;
#[cfg(feature = "requests")]
mod steppable;

pub use exact::*;
pub use facts::{Played, tally};
use simstats_core::{
    Asked, Block, ByteColumns, Catalog, Comparison, Dice, Error, Facts, Filtered, Game, Games,
    Histograms, Kernel, MAX_BYTES, MatchFormat, MatchResult, MatchState, Pairing, Pay,
    RESULT_BYTES, Result, RowWriter, SUMMARY_BYTES, Seat, Seats, Setup, Simulation, Sinks, Table,
    Tally, around_table, finishes,
};
pub use state::*;

use crate::engine::facts::Key;
use crate::engine::kernel::{FactKernel, LaneFacts, MatchKernel, TrucoKernel};
use crate::output::narration;
use crate::players::{Answer, Player, Simple, Strategy};
use crate::rules::*;

/// A truco simulation: the rules and each seat's player, ready for [`Run::play`](simstats_core::Run::play).
#[derive(Clone, Debug)]
pub struct Truco {
    #[doc(hidden)]
    pub rules: Rules,
    #[doc(hidden)]
    pub dealer: Dealer,
    pub(crate) players: Vec<Player>,
    /// Whether every card is played in dealt order, so that a single hand needs no strategy.
    pub(crate) is_played_as_dealt: bool,
    pub(crate) kernel: Option<TrucoKernel>,
}

impl Truco {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Truco> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        let kernel = TrucoKernel::new(&rules, &players);
        let is_played_as_dealt = rules.house.after_tie == AfterTie::Free
            && players.iter().all(|player| player.simple() == Some(Simple::Dealt));
        Ok(Truco { dealer: Dealer::new(&rules), rules, players, is_played_as_dealt, kernel })
    }

    /// Plays a single hand, and gives only the results of its tricks.
    #[inline(always)]
    #[doc(hidden)]
    pub fn tricks_of_single(&self, deal: &Deal, dice: &mut Dice) -> Result<Tricks> {
        if self.is_played_as_dealt {
            return Ok(play_blind(self.rules.players, self.rules.house, deal, Seat::FIRST).tricks());
        }
        let mut position = Position::start(&self.rules, deal, Seat::FIRST, None);
        self.play_cards(&mut position, dice)?;
        Ok(position.state().board.tricks())
    }

    /// Plays out a hand that has no betting.
    #[inline(always)]
    #[doc(hidden)]
    pub fn play_cards(&self, position: &mut Position, dice: &mut Dice) -> Result {
        while !position.state().is_over() {
            self.play_card(position, dice)?;
        }
        Ok(())
    }

    /// Plays out a hand of a match, with its betting. Each betting decision has its own random
    /// stream.
    #[inline]
    fn play_for_stakes(&self, position: &mut Position, dice: &mut Dice) -> Result {
        let mut questions = 0;
        while let Some(seat) = position.to_play() {
            if position.asks_for_bet(seat) {
                let dice = dice.for_bet(questions);
                questions += 1;
                if let Some(bet) = self.players[seat.index()].choose_bet(position, seat, dice) {
                    position.play(bet).expect("only a legal bet is chosen");
                    continue;
                }
            }
            self.play_card(position, dice)?;
        }
        Ok(())
    }

    /// Plays one card: the forced one, or the choice of the seat on turn.
    #[inline(always)]
    fn play_card(&self, position: &mut Position, dice: &mut Dice) -> Result {
        let State { board, hands } = position.state();
        let player = &self.players[board.to_play.index()];
        let word = self.dealer.words() + board.cards_played() as u32;
        let index = match (position.forced_card(), player.simple()) {
            (Some(index), _) => index,
            (None, Some(simple)) => {
                simple.pick(board, &hands[board.to_play.index()], |n| dice.for_turn(word).below(n))
            }
            (None, None) => return player.take_turn(position, dice.for_turn(word)),
        };
        position.play_card(index);
        Ok(())
    }

    /// Plays a single hand from `deal`, and keeps its history.
    fn play_dealt(&self, deal: Deal, dice: &mut Dice) -> Result<Played> {
        let mut position = Position::start(&self.rules, &deal, Seat::FIRST, None);
        self.play_cards(&mut position, dice)?;
        Ok(Played { deal, position })
    }
}

impl Player {
    /// Asks the strategy of `seat` for its betting decision. `None` means that it does not raise,
    /// and will play a card.
    #[inline(always)]
    fn choose_bet(&self, position: &Position, seat: Seat, dice: &mut Dice) -> Option<Action> {
        let (view, betting) = (&position.seen_by(seat), position.betting());
        match betting.phase {
            Phase::Deciding(_) => {
                let concedes = self.concedes(view, view.partner_cards(), dice);
                Some(if concedes { Action::Concede } else { Action::PlayOn })
            }
            Phase::Answering { .. } => match self.answers(view, betting.offered, dice) {
                Answer::Refuse => Some(Action::Refuse),
                Answer::Raise if betting.check_raise(seat).is_ok() => Some(Action::Raise),
                Answer::Raise | Answer::Accept => Some(Action::Accept),
            },
            _ => self.raises(view, dice).then_some(Action::Raise),
        }
    }

    /// Asks the strategy for a card to play, face up or down. Returns the action and the card's
    /// index in the hand. A card that is not held is an error.
    #[inline(always)]
    fn choose_card(&self, position: &Position, dice: &mut Dice) -> Result<(Action, usize)> {
        let view = position.seen_by(position.state().board.to_play);
        let action = match position.check_cover() {
            Ok(()) => self.plays_or_covers(&view, view.hand(), dice),
            Err(_) => Action::Play(self.choose(&view, view.hand(), dice)),
        };
        let index = action.card().and_then(|card| position.index_of(card).ok());
        let played = || action.card().map_or(action.spelled(), |card| card.to_string());
        Ok((action, index.ok_or_else(|| Error::illegal_move(dice.game(), self.name(), played()))?))
    }

    /// Asks the strategy for a card, and plays it face up or face down.
    fn take_turn(&self, position: &mut Position, dice: &mut Dice) -> Result {
        match self.choose_card(position, dice)? {
            (Action::Play(_), index) => position.play_card(index),
            (_, index) => position.cover(Some(index)),
        }
        Ok(())
    }
}

/// Sets up a comparison of `first` against `second`: one on one, or pair against pair.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison> {
    let one_way = Truco::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Truco::new(rules, &[second, first])?;
    Ok(Comparison(Truco::paired([one_way, other_way], false)))
}

impl Game for Truco {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        self.count(games)
    }
}

impl Table for Truco {
    type Key = Key;
    type Played = Played;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn queryable(&self) -> Facts {
        facts::queryable_at(&self.rules)
    }

    fn match_format(&self) -> Option<MatchFormat> {
        self.rules.is_match.then(|| facts::match_format(&self.rules))
    }

    fn played(&self, dice: &mut Dice) -> Result<Played> {
        self.play_dealt(self.dealer.deal(dice), dice)
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&MatchState, &Played, Pay),
    ) -> Result<MatchState> {
        let mut series = Match::new(&self.rules, seed, number);
        while let Some(mut dice) = series.race.next_hand() {
            let deal = self.dealer.deal(&mut dice);
            let mut played = Played { position: series.start(&deal), deal };
            self.play_for_stakes(&mut played.position, &mut dice)?;
            let usual = series.conclude(&played.position).points();
            watch(&series.race, &played, Pay { usual, multiplier: 1 });
        }
        Ok(series.race)
    }

    fn value(&self, played: &Played, key: Key) -> u8 {
        facts::value(played, key)
    }

    fn outcome(&self, Played { deal, position }: &Played) -> [u8; MAX_BYTES] {
        facts::pack(self.rules.house.deck, deal, position.state().board.tricks())
    }

    #[inline(always)]
    fn play_outcome(&self, dice: &mut Dice) -> Result<[u8; MAX_BYTES]> {
        let deal = self.dealer.deal(dice);
        Ok(facts::pack(self.rules.house.deck, &deal, self.tricks_of_single(&deal, dice)?))
    }

    fn filtered(game: Filtered<Self>) -> Box<dyn Simulation> {
        Box::new(game)
    }

    fn paired(seatings: [Self; 2], is_sequential: bool) -> Box<dyn Simulation> {
        Box::new(Pairing::new(seatings, is_sequential))
    }

    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn kernel_output(&self, asked: Asked<Self>, sinks: Sinks) -> Option<ByteColumns> {
        let Asked { block, keys, logged } = asked;
        let hands = self.kernel.as_ref()?;
        if self.rules.is_match {
            return MatchKernel::new(self, logged)?.output(block, SUMMARY_BYTES, sinks);
        }
        let facts = LaneFacts::new(&self.rules, Seat::FIRST);
        FactKernel { hands, facts, keys, logged }.output(block, 1 + keys.len(), sinks)
    }

    /// Plays each batch of matches to its end. Truco's matches differ so little in length that
    /// regrouping the unfinished ones would cost more than it saves.
    fn kernel_finishes(&self, block: &Games, take: impl FnMut(MatchResult)) -> Option<()> {
        let mut kernel = MatchKernel::new(self, None)?;
        kernel.is_followed = false;
        finishes(&kernel.output(block, RESULT_BYTES, Sinks::default())?).for_each(take);
        Some(())
    }

    fn outcome_bytes(&self) -> usize {
        1
    }

    fn tally_of(&self, histograms: &Histograms) -> Tally {
        facts::tally(&self.rules, histograms)
    }

    fn winners(&self, outcome: u8) -> Seats {
        let tricks = Tricks(facts::TRICKS.get(outcome));
        let decision = tricks.decision(self.rules.house.all_tied, Seat::FIRST);
        decision.map_or(Seats::default(), |decision| decision.winners(self.rules.players))
    }

    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn usual_row_bytes(&self) -> u64 {
        32 * self.rules.players as u64
    }

    fn write_fields(&self, played: &Played, row: &mut RowWriter) {
        log::fields(&self.rules, played, row);
    }

    fn narration(&self, played: &Played) -> Vec<Block> {
        narration(&self.rules, played)
    }
}
