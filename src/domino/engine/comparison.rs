//! Two strategies, seated both ways round.

use super::game::Domino;
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::Rules;
use crate::{Comparison, Error};

/// Sets `first` against `second`, alone or, at a table of four, in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    let rules = rules.with_two_sides()?;
    let one_way = Domino::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Domino::new(rules, &[second.clone(), first.clone()])?;
    Ok(Comparison::new([first.name(), second.name()], [Box::new(one_way), Box::new(other_way)]))
}
