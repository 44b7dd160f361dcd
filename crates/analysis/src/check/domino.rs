//! Domino's referee for logs: the notation, the replay of each game, and the exact distribution of
//! a fair hand, which is found by enumerating every hand.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use simstats_core::{
    Chosen, Noun, Options, Pieces, Report, Result, Score, Seat, Seats, invalid, lazy_tr, require,
    translated,
};
use simstats_domino::engine::Domino;
use simstats_domino::engine::facts::{shape, suit_lengths};
use simstats_domino::rules::{
    Action, Deal, Ending, Hand, Match, Position, Record, Rules, Standing, State, TILES, Terms,
    Tile, Turn, TypedMove, VALUES, Verdict, binomial, dorme, share_that_stands, typed_moves,
};

use crate::check::*;

type DominoRow = LogRow<Vec<TypedMove>>;

/// Parses domino logs, and replays their games under the rules.
#[derive(Clone)]
pub struct DominoReferee {
    pub rules: Rules,
    /// The number of players, if the user gave it. Otherwise it is inferred from the log.
    pub players: Option<usize>,
    /// The hand size, if the user gave it. Otherwise it is inferred from the log.
    pub hand_size: Option<usize>,
    /// The house rules that the user chose, which apply for any number of players and hand size.
    pub options: Chosen<Rules>,
}

/// A replayed game of a log.
pub struct PlayedGame {
    pub terms: Terms,
    pub standing: Standing,
    pub deal: Deal,
    pub turns: Vec<Turn>,
}

impl Referee for DominoReferee {
    type Moves = Vec<TypedMove>;
    type Played = PlayedGame;

    const HAS_VIRA: bool = false;
    const HAND_SIZES: RangeInclusive<usize> = 1..=TILES / 2;
    const USUAL_HAND: usize = TILES / 4;
    const ENDINGS: &'static [&'static str] = &Ending::ALL_NAMES;
    const OWN_COLUMNS: fn() -> Vec<String> = simstats_domino::output::log_columns;
    const EXAMPLE: &'static str = "a line that says hand_1, and under it a line for each deal, such as 6x6 6x1 5x4 4x4 3x0 2x1 0x0";
    const CLASSIC_STRATEGIES: &'static [&'static str] =
        &["random", "random-tile", "first", "heaviest"];

    fn is_size_given(&self) -> bool {
        self.hand_size.is_some()
    }

    fn pieces(&self, text: &str, _: &[u8]) -> Result<PieceList> {
        let tile = |typed| match typed {
            TypedMove::Lay { tile, .. } => Ok(tile.index() as u8),
            _ => Err(invalid!("pass and draw belong among the moves")),
        };
        piece_list(typed_moves(text).map(|typed| tile(typed?)))
    }

    fn moves(&self, text: &str, _: &[u8]) -> Result<Vec<TypedMove>> {
        let mut all = Vec::with_capacity(text.len() / 4 + 1);
        for typed in typed_moves(text) {
            all.push(typed?);
        }
        Ok(all)
    }

    fn fitted(&self, first: &DominoRow, openers: usize) -> Result<Self> {
        let (teams, seats) = (self.options.has("teams"), first.seats());
        let mut sizes = Vec::from_iter(seats.iter().map(|seat| first.hands[seat.index()].len()));
        sizes.sort_unstable();
        let size = sizes[sizes.len() / 2];
        let shown = seats.iter().last().map_or(1, Seat::number);
        let is_all =
            shown > 1 && shown == seats.count() && !(teams && shown < 4) && openers <= shown;
        // A log need not show every hand. If it does not, assume the usual number of players.
        let usual = if self.rules.draw.is_none() && size <= TILES / 4 { 4 } else { 2 };
        let usual = if openers == 3 { 3 } else { usual.max(openers) };
        let likeliest = if teams || shown > 2 { 4 } else { usual };
        let players = self.players.unwrap_or(if is_all { shown } else { likeliest });
        require!(players >= shown, "the log has {shown} hands, more than {--players} {players}");
        let hand_size = self.hand_size.unwrap_or(size.min(TILES / players.max(1)));
        let rules = self.options.applied_to(Rules::new(players, hand_size))?;
        rules.check()?;
        Ok(DominoReferee { rules, ..self.clone() })
    }

    fn missing_data(&self, row: &DominoRow) -> Option<&'static str> {
        let draws = row.moves.iter().flatten().filter(|&&typed| typed == TypedMove::Draw).count();
        let is_short =
            self.rules.draw.is_some() && row.rest.len() < draws.min(self.rules.dorme_size());
        is_short.then_some(translated("the moves draw tiles that the column dorme does not list; give it in the order of drawing"))
    }

    fn read(checker: &mut Checker<Self>, log: Log) -> Result<(), Stop> {
        checker.read(log)
    }

    fn reference(&self, seated: &str, run: ReferenceRun) -> Result<Report> {
        let players: Vec<_> = seated.split(',').map(str::parse).collect::<Result<_>>()?;
        run.play(&Domino::new(self.rules.clone(), &players)?)
    }

    fn title(&self) -> String {
        simstats_domino::output::title_of(&self.rules)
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

    fn fair_shuffle(&self, first: &DominoRow) -> FairShuffle {
        // The dorme (boneyard) is tested only if listed in full: a list of just the drawn tiles is
        // empty in some rows.
        fair_shuffle(&self.rules, first.seats(), first.rest.len() == self.rules.dorme_size())
    }

    fn measure(&self, hand: Pieces, _: &[u8], values: &mut [u8]) {
        let hand = Hand::of_bits(hand as u32);
        let lengths = suit_lengths(hand);
        let longest = lengths.into_iter().fold(0, u8::max);
        values[..3].copy_from_slice(&[hand.doubles().len() as u8, hand.pips() as u8, longest]);
        values[3..][..lengths.len()].copy_from_slice(&lengths);
    }

    fn judge(&self, rows: &[DominoRow], leniency: Leniency, kept: Kept<Self>) -> CheckResult<bool> {
        let (rules, terms, mut kept) = (&self.rules, self.rules.terms(), kept);
        let may_stop = matches!(kept, Kept::Games(_));
        let mut keep = |standing, deal: &Deal, turns: &[Turn]| match &mut kept {
            Kept::Draws(draws) => add_draws(deal, turns, draws),
            Kept::Games(games) => {
                games.push(PlayedGame { terms, standing, deal: deal.clone(), turns: turns.into() })
            }
        };
        let mut series = rules.scoring.map(|scoring| Match::new(rules, scoring, 0, 1));
        for row in rows {
            let moves = row.moves.as_deref().unwrap_or(&[]);
            let replay = Replay { rules, row, moves, leniency, may_stop, deal: deal(rules, row) };
            let standing = match &mut series {
                Some(series) => {
                    series.race.next_hand().ok_or_else(|| row.after_the_match())?;
                    series.standing
                }
                None => Standing::new([0, 0], rules.free_opener().map(|_| replay.free_opener())),
            };
            let start = Position::start(terms, &replay.deal, standing);
            row.check_opener(Seats::only(start.state().seat()))?;
            let mut position = replay.play_from(start, 0).map_err(|(_, fault)| fault)?;
            if let Some(seat) = position.to_play() {
                keep(standing, &replay.deal, position.seen_by(seat).turns());
                return Ok(false);
            }
            let record = Record::of(&mut position, replay.deal);
            keep(standing, &record.deal, &record.history.turns);
            if let Some(series) = &mut series {
                let pay = series.conclude(&record);
                row.check_score(series.race.hands_played, pay.points(), series.race.score)?;
            }
        }
        Ok(series.is_none_or(|series| series.race.is_over()))
    }

    fn possible_openers(&self, row: &DominoRow) -> Seats {
        let seats = Seat::all(self.rules.players);
        let is_first = row.hand_number.map_or(!self.is_match(), |number| number == 1);
        let hands = row.hands.each_ref().map(tiles);
        let best = Hand::pooled(&hands).best_opening();
        let Some(best) = best.filter(|_| is_first && self.rules.free_opener().is_none()) else {
            return seats.collect();
        };
        // Any better opening tile must be in a hand that is not shown, or in the dorme (boneyard).
        // If the number of seats is only a guess, there may be fewer, and so a larger dorme.
        let better = Hand::ALL.outranking(best).minus(tiles(&row.rest)).len();
        let is_sure = self.players.is_some() || self.options.has("teams");
        let fewest = if is_sure { self.rules.players } else { row.seats().count().max(2) };
        let dorme = TILES.saturating_sub(fewest * self.rules.hand_size);
        let can_open = |seat: &Seat| match hands[seat.index()] {
            hand if hand.is_empty() => better > 0,
            hand => hand.contains(best) && better + row.rest.len() <= dorme,
        };
        seats.filter(can_open).collect()
    }

    fn narrow(&self, allowed: Leniency, moves: &Vec<TypedMove>) -> Leniency {
        moves.iter().fold(allowed, |allowed, typed| match typed {
            TypedMove::Pass => allowed.without(Leniency::FORCED_PASSES),
            TypedMove::Draw => allowed.without(Leniency::FORCED_DRAWS),
            TypedMove::Lay { .. } => allowed,
        })
    }

    fn alternatives(&self) -> Vec<(Vec<String>, Self)> {
        let mut tables = self.rules.guessed();
        // Target scores are not combined with other house rules, since there are too many.
        for target in (1..=20).chain((25..=500).step_by(25)) {
            tables.push((vec![format!("target {target}")], self.rules.clone().target(target)));
        }
        let possible = tables.into_iter().filter(|(_, rules)| rules.check().is_ok());
        possible.map(|(flags, rules)| (flags, DominoReferee { rules, ..self.clone() })).collect()
    }

    fn explain_shuffle(&self, _: Pieces, most_doubles: Option<usize>) -> Option<String> {
        let most_doubles = most_doubles?;
        let stricter = self.rules.clone().redeal(most_doubles + 1);
        let is_new = self.rules.redeal != stricter.redeal && most_doubles < self.rules.hand_size;
        (is_new && stricter.check().is_ok()).then(|| format!("redeal {}", most_doubles + 1))
    }
}

fn tiles(listed: &PieceList) -> Hand {
    listed.iter().map(|&index| Tile::at(index.into())).collect()
}

/// The deal of a row. The dorme (boneyard) is the listed tiles, followed by the remaining ones.
fn deal(rules: &Rules, row: &DominoRow) -> Deal {
    let mut deal = Deal { hands: row.hands.each_ref().map(tiles), ..Deal::default() };
    if rules.draw.is_some() {
        deal.pile.extend(row.rest.iter().map(|&index| Tile::at(index.into())));
        deal.pile.extend(dorme(&deal.hands).minus(tiles(&row.rest)).ascending());
    }
    deal
}

/// The replay of one row of a log. Its [`Leniency`] says what the moves may omit, such as passes.
struct Replay<'a> {
    rules: &'a Rules,
    row: &'a DominoRow,
    moves: &'a [TypedMove],
    leniency: Leniency,
    /// Whether the moves may end before the game does.
    may_stop: bool,
    deal: Deal,
}

/// The index of the move at which a replay failed, and the rule that was broken.
type FaultAt = (usize, Box<Fault>);

impl Replay<'_> {
    /// The seat that moves first when any tile may open: the one that the log names, or else the
    /// holder of the first tile laid.
    fn free_opener(&self) -> Seat {
        let first = self.moves.first().and_then(|typed| typed.action(None).laid());
        let holds =
            |seat: &Seat| first.is_some_and(|it| self.deal.hands[seat.index()].contains(it.tile));
        let holder = Seat::all(self.rules.players).find(holds);
        self.row.named_opener(self.rules.players).or(holder).unwrap_or(Seat::FIRST)
    }

    /// Plays the moves from index `first` on. Where a tile could have gone on either end it tries
    /// both and, if both fail, reports the error of the attempt that got further.
    fn play_from(&self, mut position: Position, first: usize) -> Result<Position, FaultAt> {
        for (index, typed) in self.moves.iter().enumerate().skip(first) {
            self.make_unwritten_moves(&mut position);
            let action = typed.action(position.state().ends());
            // People write passes after a game is already blocked, so those are ignored.
            let is_block = |verdict: Verdict| verdict.ending != Ending::Out;
            if action == Action::Pass && position.verdict().is_some_and(is_block) {
                continue;
            }
            let on_other_end = self.on_the_other_end(&position, action);
            if let Err(cause) = position.play(action) {
                let seat = position.to_play();
                let fault = self.row.illegal_move(index + 1, seat, action.spelled(), action, cause);
                return Err((index, fault));
            }
            // The next tile fits after only one of the two ends, so the wrong branch fails soon.
            if let Some(other) = on_other_end {
                let further = |one: FaultAt, two: FaultAt| if two.0 > one.0 { two } else { one };
                let rest = |position| self.play_from(position, index + 1);
                return rest(position).or_else(|one| rest(other).map_err(|two| further(one, two)));
            }
        }
        self.make_unwritten_moves(&mut position);
        if let Some(verdict) = position.verdict() {
            self.check_result(verdict).map_err(|fault| (self.moves.len() + 1, fault))?;
        } else if !self.may_stop {
            return Err((self.moves.len(), self.row.unfinished(position.state().seat())));
        }
        Ok(position)
    }

    /// Makes the forced passes and draws that `self.leniency` lets the log omit.
    fn make_unwritten_moves(&self, position: &mut Position) {
        let may = |leniency| self.leniency.has(leniency);
        let is_stuck = |state: &State| !state.is_over() && state.is_stuck();
        while self.leniency != Leniency::NONE && is_stuck(position.state()) {
            let drawn = usize::from(position.terms().stock - position.state().stock());
            let is_listed = drawn < self.row.rest.len();
            match position.state().draws_if_stuck() {
                true if may(Leniency::FORCED_DRAWS) && is_listed => position.draw(),
                false if may(Leniency::FORCED_PASSES) => position.pass(),
                _ => return,
            }
        }
    }

    /// The position with the tile of `action` on the other end, if the log may have meant that.
    fn on_the_other_end(&self, position: &Position, action: Action) -> Option<Position> {
        let Action::Lay { tile, end } = action else { return None };
        let other = tile.pips() - end;
        let could = self.leniency.has(Leniency::ENDS)
            && other != end
            && position.state().ends()?.contains(&other);
        let mut position = could.then(|| position.clone())?;
        position.play(Action::Lay { tile, end: other }).ok().map(|()| position)
    }

    fn check_result(&self, verdict: Verdict) -> CheckResult {
        let LogRow { ending, winners, .. } = self.row;
        // A single game always has a winner, so a row with no result at all has only left it out.
        let is_blank = ending.is_none() && winners.is_some_and(|seats| seats.count() == 0);
        if is_blank && self.rules.scoring.is_none() {
            return Ok(());
        }
        let setting: &[&str] = match verdict.ending {
            Ending::Out => &[],
            Ending::LowestPips => &["blocked games"],
            _ => &["blocked games", "tied blocks"],
        };
        self.row.check_end(verdict.ending.name(), verdict.winners, setting)
    }
}

/// Records, for each tile drawn in `turns`, whether it fitted an end and whether it had few pips,
/// with how many of the tiles left to draw were like that.
fn add_draws(deal: &Deal, turns: &[Turn], draws: &mut Draws) {
    let mut left: Hand = deal.pile.iter().copied().collect();
    let mut pile = deal.pile.iter();
    for turn in turns {
        for &tile in pile.by_ref().take(turn.drawn.into()) {
            let fitting = left.fitting(turn.ends.expect("nobody draws before the opening"));
            let pips = left.pips() as usize;
            let light =
                left.iter().filter(|tile| usize::from(tile.pips()) * left.len() < pips).collect();
            let criteria = [(DrawCriterion::Fits, fitting), (DrawCriterion::IsLight, light)];
            for (criterion, hits) in criteria {
                let is_hit = hits.contains(tile);
                let [left, hits] = [left, hits].map(|tiles| tiles.len() as u8);
                draws.push(DrawTrial { criterion, seat: turn.seat, left, hits, is_hit });
            }
            left = left.without(tile);
        }
    }
}

/// The number of doubles in the set.
const DOUBLES: usize = VALUES as usize;

/// The distribution of a fair deal to `seats`, and of the first tile of the dorme (boneyard) if the
/// log `shows_dorme`.
fn fair_shuffle(rules: &Rules, seats: Seats, shows_dorme: bool) -> FairShuffle {
    let size = rules.hand_size;
    let doubles = chances_of_doubles(rules);
    let specials = if rules.redeal.is_some() { doubles.clone() } else { vec![1.0] };
    let hand = |seat| Holder { place: Place::Hand(seat), size, specials: specials.clone() };
    let mut holders: Vec<Holder> = seats.iter().map(hand).collect();
    if shows_dorme && rules.draw.is_some() {
        let at_table = |(count, chance)| (rules.players * count) as f64 * chance;
        let dealt: f64 = doubles.iter().enumerate().map(at_table).sum();
        let double = (DOUBLES as f64 - dealt) / rules.dorme_size() as f64;
        let specials = if rules.redeal.is_some() { vec![1.0 - double, double] } else { vec![1.0] };
        holders.push(Holder { place: Place::FirstDrawn, size: 1, specials });
    }
    FairShuffle {
        deck: Hand::ALL.bits().into(),
        special: rules.redeal.map_or(0, |_| Hand::ALL.doubles().bits().into()),
        holders,
        features: features(size, doubles),
        acceptance_rate: accepted(rules, Hand::default()),
        noun: Noun::TILE,
        names: |index| {
            let tile = Tile::at(index.into());
            [Action::Open(tile).spelled(), tile.to_string()]
        },
    }
}

/// The share of deals that are not dealt again, when one seat is `given` these tiles.
fn accepted(rules: &Rules, given: Hand) -> f64 {
    let mut hands = vec![Hand::default(); rules.players];
    hands[0] = given;
    rules.redeal.map_or(1.0, |doubles| share_that_stands(&hands, rules.hand_size, doubles))
}

/// The chance of each number of doubles in one hand, after any redeals.
fn chances_of_doubles(rules: &Rules) -> Vec<f64> {
    let size = rules.hand_size;
    let doubles = Hand::ALL.doubles();
    let chance = |count: usize| {
        let others = Hand::ALL.minus(doubles).ascending().take(size - count);
        let example = doubles.ascending().take(count).chain(others);
        hands_with(count, size) / binomial(TILES, size) as f64 * accepted(rules, example.collect())
    };
    (0..=size.min(DOUBLES)).map(|count| chance(count) / accepted(rules, Hand::default())).collect()
}

/// The number of hands of `size` tiles with exactly so many `doubles`.
fn hands_with(doubles: usize, size: usize) -> f64 {
    (binomial(DOUBLES, doubles) * binomial(TILES - DOUBLES, size - doubles)) as f64
}

/// The statistics that are tested on a hand of `size` tiles (doubles, pips and suit lengths), with
/// their fair distributions. `doubles` has the chance of each number of doubles.
fn features(size: usize, doubles: Vec<f64>) -> Vec<Feature> {
    // Counting visits every hand, so a process that checks many logs does it once for each size.
    static BY_SIZE: [OnceLock<Box<HandCounts>>; TILES] = [const { OnceLock::new() }; TILES];
    let counts = BY_SIZE[size].get_or_init(|| {
        let mut counts = Box::new([[[0; 128]; 8]; 3]);
        let tiles: Vec<(u64, u8)> = Tile::all().map(|tile| (shape(tile), tile.pips())).collect();
        count_hands(&mut counts, &tiles, size, 0, 0);
        counts
    });
    let chances = |feature: usize, values: usize| {
        let of_value = |value: usize| -> f64 {
            let hands = |count: usize| f64::from(counts[feature][count][value]);
            let term = |(count, chance): (_, &f64)| chance * hands(count) / hands_with(count, size);
            doubles.iter().enumerate().map(term).sum()
        };
        Vec::from_iter((0..values).map(of_value))
    };
    let (pips, longest, suit) = (chances(0, 128), chances(1, 8), chances(2, 8));
    let feature = |test, counted, chances, by_value| Feature { test, counted, chances, by_value };
    let mut features = vec![
        feature("doubles", lazy_tr!("the number of doubles"), doubles.clone(), true),
        feature("pips", lazy_tr!("the sum of the pips"), pips, false),
        feature("longest_suit", lazy_tr!("the length of the longest suit"), longest, true),
    ];
    features.extend((0..VALUES).map(|value| {
        feature("suit_length", lazy_tr!("the number of tiles with a {value}"), suit.clone(), false)
    }));
    features
}

/// The number of hands, indexed by statistic, number of doubles and the statistic's value. The
/// statistics are the sum of pips, the longest suit, and the length of suit 0, which is distributed
/// like any other suit's. The heaviest 14 tiles have 118 pips.
type HandCounts = [[[u32; 128]; 8]; 3];

/// Adds to `counts` every hand made by adding `room` more of `tiles` to a partial hand. That hand
/// has these `pips`, and its `shape` packs its suit lengths and number of doubles, a byte each.
fn count_hands(counts: &mut HandCounts, tiles: &[(u64, u8)], room: usize, shape: u64, pips: u8) {
    for (index, (own_shape, own_pips)) in tiles[..=tiles.len() - room].iter().enumerate() {
        let (shape, pips) = (shape + own_shape, pips + own_pips);
        if room > 1 {
            count_hands(counts, &tiles[index + 1..], room - 1, shape, pips);
            continue;
        }
        let [lengths @ .., doubles] = shape.to_le_bytes();
        let longest = lengths.iter().copied().fold(0, u8::max);
        for (counts, value) in counts.iter_mut().zip([pips, longest, lengths[0]]) {
            counts[usize::from(doubles)][usize::from(value)] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_are_the_known_ones_and_add_up_under_a_redeal() {
        let usual = fair_shuffle(&Rules::new(4, 7), Seats(1), false);
        let long_suits: f64 = usual.features[2].chances[5..].iter().sum();
        assert!((long_suits * 1_184_040.0 - 31_906.0).abs() < 1e-6);
        let redealt = fair_shuffle(&Rules::new(3, 8).redeal(4), Seats(1), false);
        assert_eq!(redealt.features[0].chances[4], 0.0);
        assert!(
            redealt
                .features
                .iter()
                .all(|feature| (feature.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12)
        );
    }
}
