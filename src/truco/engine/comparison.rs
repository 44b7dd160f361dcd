//! Two strategies, seated both ways round.

use super::game::Truco;
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::Rules;
use crate::{Comparison, Error};

/// Sets `first` against `second`, alone or in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    let one_way = Truco::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Truco::new(rules, &[second.clone(), first.clone()])?;
    Ok(Comparison::new([first.name(), second.name()], [Box::new(one_way), Box::new(other_way)]))
}
