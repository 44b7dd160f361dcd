//! The table that a log is held to.

use std::ops::RangeInclusive;

use super::{fair, replay};
use crate::Error;
use crate::check::{Drawn, Fair, Leniency, Listed, Notation, Referee, Row, Ruling, listed};
use crate::error::require;
use crate::game::describe::title;
use crate::game::matches::Score;
use crate::options::Options;
use crate::search::sampler::Pieces;
use crate::truco::output::describe;
use crate::truco::rules::{
    Card, CardReader, Deck, Ending, HAND_SIZE, Position, Rules, Step, TypedMove, Variant,
    typed_moves,
};

#[derive(Clone)]
pub(crate) struct TrucoReferee {
    pub rules: Rules,
    /// Whether the vira's column counts. The first row decides.
    pub shows_vira: bool,
}

impl TrucoReferee {
    fn reader(&self, vira: &[u8]) -> CardReader {
        let vira = vira.first().map(|&index| Card(index)).or(self.rules.vira);
        CardReader::new(self.rules.suits, self.rules.variant, self.rules.house.deck, vira)
    }
}

impl Notation for TrucoReferee {
    type Moves = Vec<TypedMove>;
    const HAS_VIRA: bool = true;
    const HAND_SIZES: RangeInclusive<usize> = HAND_SIZE..=HAND_SIZE;
    const USUAL_HAND: usize = HAND_SIZE;
    const ENDINGS: &'static [&'static str] = &Ending::ALL_NAMES;

    fn own_columns() -> Vec<String> {
        crate::truco::output::log_columns()
    }

    fn pieces(&self, text: &str, rest: &[u8]) -> Result<Listed, Error> {
        let reader = self.reader(rest);
        match reader.plain_cards(text) {
            Some(cards) => listed(cards.map(|card| Ok(card.0))),
            None => listed(reader.cards(text)?.into_iter().map(|card| Ok(card.0))),
        }
    }

    fn moves(&self, text: &str, rest: &[u8]) -> Result<Vec<TypedMove>, Error> {
        typed_moves(text, self.reader(rest)).map_err(|(_, cause)| cause)
    }
}

/// A hand of a log.
pub(crate) struct PlayedHand {
    pub start: Position,
    pub steps: Vec<Step>,
}

impl Referee for TrucoReferee {
    type Played = PlayedHand;

    const EXAMPLE: &'static str =
        "a line that says vira,hand_1, and under it a line for each deal, such as Ae,6p Kp 3e";

    fn fitted(&self, first: &Row<Vec<TypedMove>>, openers: usize) -> Result<Self, Error> {
        let mut rules = self.rules.clone();
        rules.players = if openers > 2 || first.seats().iter().any(|seat| seat.number() > 2) {
            4
        } else {
            rules.players
        };
        rules.is_match |= first.hand_number.is_some() || first.scores[0].is_some();
        rules.check()?;
        let shows_vira = !first.rest.is_empty();
        require!(
            !shows_vira || rules.variant == Variant::Paulista,
            "the log has a vira, which {--variant mineiro} has not"
        );
        Ok(TrucoReferee { rules, shows_vira })
    }

    fn lack(&self, _: &Row<Vec<TypedMove>>) -> Option<&'static str> {
        None
    }

    fn title(&self) -> String {
        let setup = Rules { score: None, ..self.rules.clone() }.setup();
        title(&describe(&setup), &[self.rules.players], &[])
    }

    fn players(&self) -> usize {
        self.rules.players
    }

    fn starting_from(&self, score: Score) -> Option<Self> {
        let rules = Rules { score: Some(score), ..self.rules.clone() };
        rules.check().ok().map(|()| TrucoReferee { rules, ..*self })
    }

    fn is_match(&self) -> bool {
        self.rules.is_match
    }

    fn fair(&self, first: &Row<Vec<TypedMove>>) -> Fair {
        fair::fair(&self.rules, first.seats(), self.shows_vira)
    }

    fn measure(&self, hand: Pieces, rest: &[u8], values: &mut [u8]) {
        let shown = rest.first().filter(|_| self.shows_vira).map(|&index| Card(index));
        values[..3].copy_from_slice(&fair::measure(&self.rules, hand, self.rules.vira.or(shown)));
    }

    fn judge(&self, rows: &[Row<Vec<TypedMove>>], _: Leniency, _: &mut Vec<Drawn>) -> Ruling<bool> {
        replay::judge(&self.rules, rows, |_, _, _| {})
    }

    fn played(&self, rows: &[Row<Vec<TypedMove>>], _: Leniency) -> Ruling<Vec<PlayedHand>> {
        let mut hands: Vec<PlayedHand> = Vec::new();
        let ruling = replay::judge(&self.rules, rows, |row, position, step| {
            if row == hands.len() {
                hands.push(PlayedHand { start: position.clone(), steps: Vec::new() });
            }
            hands[row].steps.push(step);
        });
        match ruling {
            Err(fault) if !fault.stops_short() => Err(fault),
            _ => Ok(hands),
        }
    }

    fn is_size_given(&self) -> bool {
        true
    }

    fn alternatives(&self) -> Vec<(Vec<String>, Self)> {
        let possible = self.rules.guessed().into_iter().filter(|(_, rules)| rules.check().is_ok());
        possible.map(|(flags, rules)| (flags, TrucoReferee { rules, ..*self })).collect()
    }

    fn explanation(&self, seen: Pieces, _: Option<usize>) -> Option<String> {
        let is_clean = seen.trailing_zeros() >= Deck::Clean.first_card().0.into();
        (is_clean && self.rules.house.deck == Deck::Full).then(|| "deck clean".into())
    }
}
