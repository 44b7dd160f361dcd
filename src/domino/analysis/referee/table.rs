//! The table that a log is held to.

use std::ops::RangeInclusive;

use super::{fair, replay};
use crate::check::{Drawn, Fair, Leniency, Listed, Notation, Referee, Row, Ruling, listed};
use crate::domino::engine::HandFacts;
use crate::domino::output::describe;
use crate::domino::rules::{
    Deal, Ending, Hand, Rules, Standing, TILES, Terms, Turn, TypedMove, typed_moves,
};
use crate::error::{invalid, require};
use crate::game::describe::title;
use crate::game::matches::Score;
use crate::game::seat::Seats;
use crate::language::translated;
use crate::options::{Chosen, Options};
use crate::search::sampler::Pieces;
use crate::{Error, Seat};

#[derive(Clone)]
pub(crate) struct DominoReferee {
    pub rules: Rules,
    /// What the flags say of the table's size. The log says the rest.
    pub players: Option<usize>,
    pub hand_size: Option<usize>,
    /// The options that the flags give, which hold at a table of any size.
    pub options: Chosen<Rules>,
}

impl Notation for DominoReferee {
    type Moves = Vec<TypedMove>;
    const HAS_VIRA: bool = false;
    const HAND_SIZES: RangeInclusive<usize> = 1..=TILES / 2;
    const USUAL_HAND: usize = TILES / 4;
    const ENDINGS: &'static [&'static str] = &Ending::ALL_NAMES;

    fn own_columns() -> Vec<String> {
        crate::domino::output::log_columns()
    }

    fn pieces(&self, text: &str, _: &[u8]) -> Result<Listed, Error> {
        let tile = |typed| match typed {
            TypedMove::Lay { tile, .. } => Ok(tile.index() as u8),
            _ => Err(invalid!("pass and draw belong among the moves")),
        };
        listed(typed_moves(text).map(|typed| tile(typed?)))
    }

    fn moves(&self, text: &str, _: &[u8]) -> Result<Vec<TypedMove>, Error> {
        let mut all = Vec::with_capacity(text.len() / 4 + 1);
        for typed in typed_moves(text) {
            all.push(typed?);
        }
        Ok(all)
    }
}

/// A game of a log.
pub(crate) struct PlayedGame {
    pub terms: Terms,
    pub standing: Standing,
    pub deal: Deal,
    pub turns: Vec<Turn>,
}

impl Referee for DominoReferee {
    type Played = PlayedGame;

    const EXAMPLE: &'static str = "a line that says hand_1, and under it a line for each deal, such as 6x6 6x1 5x4 4x4 3x0 2x1 0x0";

    fn fitted(&self, first: &Row<Vec<TypedMove>>, openers: usize) -> Result<Self, Error> {
        let teams = self.options.has("teams");
        let mut sizes: Vec<usize> =
            first.seats().iter().map(|seat| first.hands[seat.index()].len()).collect();
        sizes.sort();
        let (size, shown) =
            (sizes[sizes.len() / 2], first.seats().iter().last().map_or(1, |seat| seat.number()));
        // Not every hand need be shown, and then the usual table is likeliest.
        let usual = if self.rules.draw.is_none() && size <= TILES / 4 { 4 } else { 2 };
        let usual = if openers == 3 { 3 } else { usual.max(openers) };
        let is_all = shown > 1
            && (shown == first.seats().len())
            && !(teams && shown < 4)
            && openers <= shown;
        let players = self.players.unwrap_or(if is_all {
            shown
        } else if teams || shown > 2 {
            4
        } else {
            usual
        });
        require!(players >= shown, "the log has {shown} hands, more than {--players} {players}");
        let hand_size = self.hand_size.unwrap_or(size.min(TILES / players.max(1)));
        let rules = self.options.applied_to(Rules::new(players, hand_size))?;
        rules.check()?;
        Ok(DominoReferee { rules, ..self.clone() })
    }

    fn lack(&self, row: &Row<Vec<TypedMove>>) -> Option<&'static str> {
        let draws = row.moves.iter().flatten().filter(|&&typed| typed == TypedMove::Draw).count();
        let is_short =
            self.rules.draw.is_some() && row.rest.len() < draws.min(self.rules.dorme_size());
        is_short.then_some(translated("the moves draw tiles that the column dorme does not list; give it in the order of drawing"))
    }

    fn title(&self) -> String {
        let setup = Rules { score: None, ..self.rules.clone() }.setup();
        title(&describe(&setup), &[self.rules.players], &[self.rules.hand_size])
    }

    fn players(&self) -> usize {
        self.rules.players
    }

    fn starting_from(&self, score: Score) -> Option<Self> {
        let rules = Rules { score: Some(score), ..self.rules.clone() };
        rules.check().ok().map(|()| DominoReferee { rules, ..self.clone() })
    }

    fn is_match(&self) -> bool {
        self.rules.scoring.is_some()
    }

    fn fair(&self, first: &Row<Vec<TypedMove>>) -> Fair {
        // A dorme that lists only what was drawn is empty in some rows.
        fair::fair(&self.rules, first.seats(), first.rest.len() == self.rules.dorme_size())
    }

    fn measure(&self, hand: Pieces, _: &[u8], values: &mut [u8]) {
        let facts = HandFacts::of(Hand::of_bits(hand as u32));
        values[..3].copy_from_slice(&[facts.doubles, facts.pips, facts.longest_suit()]);
        values[3..][..facts.suit_lengths.len()].copy_from_slice(&facts.suit_lengths);
    }

    fn judge(
        &self,
        rows: &[Row<Vec<TypedMove>>],
        leniency: Leniency,
        draws: &mut Vec<Drawn>,
    ) -> Ruling<bool> {
        replay::judge(&self.rules, rows, (leniency, false), |_, deal, turns| {
            replay::add_draws(deal, turns, draws)
        })
    }

    fn played(&self, rows: &[Row<Vec<TypedMove>>], leniency: Leniency) -> Ruling<Vec<PlayedGame>> {
        let terms = self.rules.terms();
        let mut games = Vec::new();
        replay::judge(&self.rules, rows, (leniency, true), |standing, deal, turns| {
            games.push(PlayedGame { terms, standing, deal: deal.clone(), turns: turns.to_vec() });
        })?;
        Ok(games)
    }

    fn possible_openers(&self, row: &Row<Vec<TypedMove>>) -> Seats {
        let seats = Seat::all(self.rules.players);
        let is_first = row.hand_number.map_or(!self.is_match(), |number| number == 1);
        let hands = row.hands.each_ref().map(replay::tiles);
        let best = Hand::pooled(&hands).best_opening();
        let Some(best) = best.filter(|_| is_first && self.rules.free_opener().is_none()) else {
            return seats.collect();
        };
        // Better tiles lie in the hands that are not shown, or in the dorme. Where the number of seats is
        // only a guess, the dorme may be that of a smaller table.
        let better = Hand::ALL.outranking(best).minus(replay::tiles(&row.rest)).len();
        let fewest = if self.players.is_some() || self.options.has("teams") {
            self.rules.players
        } else {
            row.seats().len().max(2)
        };
        let dorme = TILES.saturating_sub(fewest * self.rules.hand_size);
        let can_open = |seat: &Seat| match hands[seat.index()] {
            hand if hand.is_empty() => better > 0,
            hand => hand.contains(best) && better + row.rest.len() <= dorme,
        };
        seats.filter(can_open).collect()
    }

    fn leniency(&self, moves: &Vec<TypedMove>) -> Leniency {
        moves.iter().fold(Leniency::ALL, |allowed, typed| match typed {
            TypedMove::Pass => allowed.without(Leniency::FORCED_PASSES),
            TypedMove::Draw => allowed.without(Leniency::FORCED_DRAWS),
            TypedMove::Lay { .. } => allowed,
        })
    }

    fn is_size_given(&self) -> bool {
        self.hand_size.is_some()
    }

    fn alternatives(&self) -> Vec<(Vec<String>, Self)> {
        let mut tables = self.rules.guessed();
        // A target is tried alone, since there are too many to combine.
        for target in (1..=20).chain((25..=500).step_by(25)) {
            tables.push((vec![format!("target {target}")], self.rules.clone().target(target)));
        }
        let possible = tables.into_iter().filter(|(_, rules)| rules.check().is_ok());
        possible.map(|(flags, rules)| (flags, DominoReferee { rules, ..self.clone() })).collect()
    }

    fn explanation(&self, _: Pieces, most_doubles: Option<usize>) -> Option<String> {
        let most_doubles = most_doubles?;
        let stricter = self.rules.clone().redeal(most_doubles + 1);
        let is_new = self.rules.redeal != stricter.redeal && most_doubles < self.rules.hand_size;
        (is_new && stricter.check().is_ok()).then(|| format!("redeal {}", most_doubles + 1))
    }
}
