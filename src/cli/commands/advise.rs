//! `simstats advise`.

use crate::cli::failure::Outcome;
use crate::cli::files::answer;
use crate::cli::flags::{AdviseFlags, PositionFlags};
use crate::cli::sample::plan::fresh_seed;
use crate::cli::tables;
use crate::game::advice::Effort;
use crate::report::answer::Answer;
use crate::runner::Crew;
use crate::{domino, truco};

pub(in crate::cli) fn run(flags: &AdviseFlags) -> Outcome {
    let (AdviseFlags::Domino { position, output, .. }
    | AdviseFlags::Truco { position, output, .. }) = flags;
    answer::check(&output.output, &[])?;
    let PositionFlags { games, seed, engine, .. } = *position;
    let crew = &Crew::new(output.threads)?;
    let advice = advise(
        flags,
        &Effort { deals: games, seed: seed.unwrap_or_else(fresh_seed), engine, crew },
    )?;
    if let AdviseFlags::Truco { hand, partner, table, .. } = flags {
        let typed = [hand, &position.moves].into_iter().chain(partner);
        tables::doubt_about_suits(table, typed).into_iter().for_each(|note| output.note(note));
    }
    answer::deliver(&advice, output.format, &output.output, output.dialect())
}

pub(in crate::cli) fn advise(flags: &AdviseFlags, effort: &Effort) -> Outcome<Answer> {
    match flags {
        AdviseFlags::Domino { hand, strategy, position, table, .. } => {
            let rules = tables::one_domino_table(table, position.score)?;
            let question = domino::Question {
                rules,
                hand: *hand,
                moves: position.moves.clone(),
                seat: position.seat,
            };
            Ok(domino::advise(&question, strategy, effort)?)
        }
        AdviseFlags::Truco { hand, partner, strategy, position, table, .. } => {
            let question = truco::Question {
                rules: tables::one_truco_table(table, position.score)?,
                hand: tables::cards(table, "hand", hand)?,
                partner: partner
                    .as_deref()
                    .map(|text| tables::cards(table, "partner", text))
                    .transpose()?,
                moves: position.moves.clone(),
                suits: table.suits.unwrap_or_default(),
                seat: position.seat,
            };
            Ok(truco::advise(&question, strategy, effort)?)
        }
    }
}
