//! Two strategies, seated both ways round.

use super::game::Truco;
use crate::game::refusal::Refusal;
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::Rules;
use crate::{Comparison, Error};

/// Sets `first` against `second`, alone or in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    Ok(paired(rules, first, second)?)
}

pub(crate) fn paired(rules: Rules, first: Player, second: Player) -> Result<Comparison, Refusal> {
    let seated = |a: &Player, b: &Player| Truco::seated(rules.clone(), &[a.clone(), b.clone()]);
    let (one_way, other_way) = (seated(&first, &second)?, seated(&second, &first)?);
    Ok(Comparison::new([first.name(), second.name()], [Box::new(one_way), Box::new(other_way)]))
}
