//! A table: the rules, and who sits where.

use super::kernel::DominoKernel;
use crate::Error;
use crate::domino::players::Player;
use crate::domino::rules::Rules;
use crate::game::seat::around_table;

/// A table of domino, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Domino {
    pub(crate) rules: Rules,
    pub(crate) players: Vec<Player>,
    pub(crate) kernel: Option<DominoKernel>,
}

impl Domino {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Domino, Error> {
        Ok(Domino::seated(rules, players)?)
    }

    pub(crate) fn seated(rules: Rules, players: &[Player]) -> Result<Domino, Error> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        Ok(Domino { kernel: DominoKernel::new(&rules, &players), rules, players })
    }
}
