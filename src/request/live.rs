//! The web page's table.

use either::{Either, for_both};

use crate::advice::live;
use crate::language::Wording;
use crate::questions::start::{Sit, rules};
use crate::questions::{Context, DominoTable, TrucoTable, Work};
use crate::request::Call;
use crate::{Error, domino, truco};

type Domino = (live::LiveTable<domino::rules::Observed>, Work<domino::Player>);
type Truco = (live::LiveTable<truco::rules::Observed>, Work<truco::Player>);

/// A table as one player follows it. Its answers are JSON.
pub struct LiveTable {
    game: Either<Domino, Truco>,
    wording: Wording,
}

impl LiveTable {
    /// The command of the `call` is the game's name.
    pub fn new(call: &str) -> Result<LiveTable, Error> {
        let Call { command, mut fields, wording, .. } = Call::read(call)?;
        wording.clone().apply(|| {
            let Sit { practice, seat, effort } = fields.take()?;
            let context = &mut Context::new();
            let game = match rules(&command, &fields)? {
                Either::Left(rules) => Either::Left((
                    live::LiveTable::new(&rules, practice, seat)?,
                    effort.work::<DominoTable>(context)?,
                )),
                Either::Right(rules) => Either::Right((
                    live::LiveTable::new(&rules, practice, seat)?,
                    effort.work::<TrucoTable>(context)?,
                )),
            };
            Ok(LiveTable { game, wording })
        })
    }

    /// Goes to the end of `taps`, or to the first that is not on offer, and gives the scene there.
    pub fn follow(&mut self, taps: &[String]) -> String {
        let follow = || for_both!(&mut self.game, (table, _) => table.follow(taps));
        self.wording.apply(follow).to_string()
    }

    /// Null unless it is the player's turn.
    pub fn advice(&mut self) -> Result<String, Error> {
        let advise = || for_both!(&mut self.game, (table, work) => table.advice(&work.players, &work.effort()));
        Ok(self.wording.apply(advise)?.to_string())
    }

    /// Null unless a hand has just ended.
    pub fn review(&mut self) -> Result<String, Error> {
        let review = || for_both!(&mut self.game, (table, work) => table.review(&work.players, &work.effort()));
        Ok(self.wording.apply(review)?.to_string())
    }
}
