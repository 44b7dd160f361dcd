//! A table: the rules, and who sits where.

use super::kernel::TrucoKernel;
use crate::Error;
use crate::game::seat::around_table;
use crate::truco::players::{Player, Simple};
use crate::truco::rules::{AfterTie, Dealer, Rules};

/// A table of truco, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Truco {
    pub(crate) rules: Rules,
    pub(crate) dealer: Dealer,
    pub(crate) players: Vec<Player>,
    /// Nobody chooses a card, so a single hand needs no questions.
    pub(crate) is_played_as_dealt: bool,
    pub(crate) kernel: Option<TrucoKernel>,
}

impl Truco {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Truco, Error> {
        Ok(Truco::seated(rules, players)?)
    }

    pub(crate) fn seated(rules: Rules, players: &[Player]) -> Result<Truco, Error> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        let kernel = TrucoKernel::new(&rules, &players);
        let is_played_as_dealt = rules.house.after_tie == AfterTie::Free
            && players.iter().all(|player| player.simple() == Some(Simple::Dealt));
        Ok(Truco { dealer: Dealer::new(&rules), rules, players, is_played_as_dealt, kernel })
    }
}
