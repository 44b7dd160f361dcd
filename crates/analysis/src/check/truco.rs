//! Truco's referee for logs: the notation, the replay of each hand, and the exact distribution of a
//! fair hand, which is found by enumerating every vira and hand.

use std::ops::RangeInclusive;

use simstats_core::{Noun, Options, Pieces, Report, Result, Score, Seat, Seats, lazy_tr, require};
use simstats_truco::engine::Truco;
use simstats_truco::rules::{
    Action, Card, CardReader, Deal, Deck, Ending, HAND_SIZE, Hand, Match, Phase, Position, Ranking,
    Rules, Step, Suits, TypedMove, Variant, WEAKEST_MANILHA, typed_moves,
};

use crate::check::*;

type TrucoRow = LogRow<Vec<TypedMove>>;

/// Parses truco logs, and replays their hands under the rules.
#[derive(Clone)]
pub struct TrucoReferee {
    pub rules: Rules,
    /// Whether the log's most typical row has a vira (turned-up card). The shuffle's tests then use
    /// it.
    pub shows_vira: bool,
}

impl TrucoReferee {
    fn reader(&self, vira: &[u8]) -> CardReader {
        let vira = vira.first().map(|&index| Card(index)).or(self.rules.vira);
        CardReader::new(self.rules.suits, self.rules.variant, self.rules.house.deck, vira)
    }
}

/// A replayed hand of a log.
pub struct PlayedHand {
    pub start: Position,
    pub steps: Vec<Step>,
}

impl Referee for TrucoReferee {
    type Moves = Vec<TypedMove>;
    type Played = PlayedHand;

    const HAS_VIRA: bool = true;
    const HAND_SIZES: RangeInclusive<usize> = HAND_SIZE..=HAND_SIZE;
    const USUAL_HAND: usize = HAND_SIZE;
    const ENDINGS: &'static [&'static str] = &Ending::ALL_NAMES;
    const OWN_COLUMNS: fn() -> Vec<String> = simstats_truco::output::log_columns;
    const EXAMPLE: &'static str =
        "a line that says vira,hand_1, and under it a line for each deal, such as Ae,6p Kp 3e";
    const CLASSIC_STRATEGIES: &'static [&'static str] = &["dealt", "random"];

    fn is_size_given(&self) -> bool {
        true
    }

    fn pieces(&self, text: &str, rest: &[u8]) -> Result<PieceList> {
        let reader = self.reader(rest);
        match reader.plain_cards(text) {
            Some(cards) => piece_list(cards.map(|card| Ok(card.0))),
            None => piece_list(reader.cards(text)?.into_iter().map(|card| Ok(card.0))),
        }
    }

    fn moves(&self, text: &str, rest: &[u8]) -> Result<Vec<TypedMove>> {
        typed_moves(text, self.reader(rest)).map_err(|(_, cause)| cause)
    }

    fn fitted(&self, first: &TrucoRow, openers: usize) -> Result<Self> {
        let mut rules = self.rules.clone();
        if openers > 2 || first.seats().iter().any(|seat| seat.number() > 2) {
            rules.players = 4;
        }
        rules.is_match |= first.hand_number.is_some() || first.scores[0].is_some();
        rules.check()?;
        let shows_vira = !first.rest.is_empty();
        require!(
            !shows_vira || rules.variant == Variant::Paulista,
            "the log has a vira, which {--variant mineiro} has not"
        );
        Ok(TrucoReferee { rules, shows_vira })
    }

    fn read(checker: &mut Checker<Self>, log: Log) -> Result<(), Stop> {
        checker.read(log)
    }

    fn reference(&self, seated: &str, run: ReferenceRun) -> Result<Report> {
        let players: Vec<_> = seated.split(',').map(str::parse).collect::<Result<_>>()?;
        let table = Truco::new(self.rules.clone(), &players)?;
        let exact = run.may_count.then(|| table.exact().ok()).flatten();
        exact.map_or_else(|| run.play(&table), Ok)
    }

    fn title(&self) -> String {
        simstats_truco::output::title_of(&self.rules)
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

    fn fair_shuffle(&self, first: &TrucoRow) -> FairShuffle {
        fair_shuffle(&self.rules, first.seats(), self.shows_vira)
    }

    fn measure(&self, hand: Pieces, rest: &[u8], values: &mut [u8]) {
        let shown = rest.first().filter(|_| self.shows_vira).map(|&index| Card(index));
        values[..3].copy_from_slice(&measure(&self.rules, hand, self.rules.vira.or(shown)));
    }

    fn judge(&self, rows: &[TrucoRow], _: Leniency, mut kept: Kept<Self>) -> CheckResult<bool> {
        let rules = &self.rules;
        // Any seat may lead a single hand, or the first of a match.
        let leader = |row: &TrucoRow| row.named_opener(rules.players).unwrap_or(Seat::FIRST);
        let mut series = rules.is_match.then(|| Match::new(rules, 0, 1));
        series.iter_mut().for_each(|series| series.leader = leader(&rows[0]));
        for (index, row) in rows.iter().enumerate() {
            let mut position = match &mut series {
                Some(series) => {
                    series.race.next_hand().ok_or_else(|| row.after_the_match())?;
                    series.start(&deal(rules, row)?)
                }
                None => Position::start(rules, &deal(rules, row)?, leader(row), None),
            };
            replay(row, rules.suits, &mut position, |position, step| {
                let Kept::Games(hands) = &mut kept else { return };
                if index == hands.len() {
                    hands.push(PlayedHand { start: position.clone(), steps: Vec::new() });
                }
                hands[index].steps.push(step);
            })?;
            if let Some(series) = &mut series {
                let verdict = series.conclude(&position);
                row.check_score(series.race.hands_played, verdict.points(), series.race.score)?;
            }
        }
        Ok(series.is_none_or(|series| series.race.is_over()))
    }

    fn alternatives(&self) -> Vec<(Vec<String>, Self)> {
        let possible = self.rules.guessed().into_iter().filter(|(_, rules)| rules.check().is_ok());
        possible.map(|(flags, rules)| (flags, TrucoReferee { rules, ..*self })).collect()
    }

    fn explain_shuffle(&self, seen: Pieces, _: Option<usize>) -> Option<String> {
        let is_clean = seen.trailing_zeros() >= Deck::Clean.first_card().0.into();
        (is_clean && self.rules.house.deck == Deck::Full).then(|| "deck clean".into())
    }
}

/// Plays the moves of `row` on `position`, and checks who played first and the result. `watch`
/// gets each action before it is taken.
fn replay(
    row: &TrucoRow,
    suits: Suits,
    position: &mut Position,
    mut watch: impl FnMut(&Position, Step),
) -> CheckResult {
    let leader = position.state().board.to_play;
    row.check_opener(Seats::only(leader))?;
    let moves = row.moves.as_deref().unwrap_or(&[]);
    for (index, &(mut typed)) in moves.iter().enumerate() {
        let TypedMove { number, action, seat, .. } = typed;
        // Where a side may concede the hand, a log may omit its decision to play.
        if matches!(position.betting().phase, Phase::Deciding(_)) && !action.is_decision() {
            watch(position, (Action::PlayOn, 0));
            position.play_on();
        }
        if typed.is_for_partner(position) {
            watch(position, (Action::Defer, 0));
            position.play(Action::Defer).expect("a partner may answer");
        }
        let due = position.to_play();
        let written = || suits.respelled(&action.spelled());
        if let Some((due, named)) = due.zip(seat)
            && due.number() as u32 != named
        {
            let cause = lazy_tr!("it is for seat {due} to act");
            let named = Seat::new(named as usize);
            return Err(row.illegal_move(number, named, written(), action, cause));
        }
        // A log need not name a card played face down: any that is not played later would do.
        if action == Action::CoverUnseen {
            let later = moves[index..].iter().map(|typed| typed.action);
            let cover = position.likely_cover(later).or(position.likely_cover([].into_iter()));
            typed.action = cover.unwrap_or(action);
        }
        watch(position, (typed.action, number));
        typed.play(position).map_err(|it| row.illegal_move(number, due, written(), action, it))?;
    }
    let verdict =
        position.verdict().ok_or_else(|| row.unfinished(position.to_play().unwrap_or(leader)))?;
    let ending = verdict.ending().name();
    let setting: &[&str] =
        if ending.ends_with("_tied") { &["hands with a tied trick"] } else { &[] };
    row.check_end(ending, verdict.decision.winners(verdict.players), setting)
}

/// The deal of a row, or an error if its vira (turned-up card) does not fit the rules.
fn deal(rules: &Rules, row: &TrucoRow) -> CheckResult<Deal> {
    let given = rules.vira;
    let vira = row.rest.first().map(|&index| Card(index)).or(given);
    let cause = match (rules.variant, vira) {
        (Variant::Paulista, None) => lazy_tr!("Paulista needs a vira, and the row has none."),
        (Variant::Mineiro, Some(_)) => lazy_tr!("Mineiro has no vira, and the row has one."),
        _ if given.is_some() && vira != given => lazy_tr!("The vira is not that of {--vira}."),
        (_, Some(card)) if !rules.house.deck.has(card) => lazy_tr!("The vira is not in the deck."),
        _ => {
            let hand = |listed: &PieceList| listed.first_chunk().map(|it| Hand::full(it.map(Card)));
            let hands = row.hands.each_ref().map(|listed| hand(listed).unwrap_or_default());
            return Ok(Deal { vira, hands });
        }
    };
    Err(row.fault("vira", cause))
}

/// The statistics that are tested on a hand: its number of manilhas (trumps), the sum of its cards'
/// strengths, and the highest. Without a vira to set the trumps, Paulista's cards count by rank.
fn measure(rules: &Rules, hand: Pieces, vira: Option<Card>) -> [u8; 3] {
    let has_ranking = vira.is_some() || rules.variant == Variant::Mineiro;
    let ranking = Ranking::under(vira, rules.house.deck);
    let [mut manilhas, mut sum, mut best] = [0; 3];
    for card in members(hand).map(Card) {
        let strength = if has_ranking { ranking.strength(card) } else { card.rank() + 1 };
        manilhas += u8::from(strength >= WEAKEST_MANILHA);
        (sum, best) = (sum + strength, best.max(strength));
    }
    [manilhas, sum, best]
}

/// The distribution of a fair deal to `seats`, and of the turned-up card if the log `shows_vira`.
fn fair_shuffle(rules: &Rules, seats: Seats, shows_vira: bool) -> FairShuffle {
    let holder = |place, size| Holder { place, size, specials: vec![1.0] };
    let mut holders = Vec::from_iter(seats.iter().map(|seat| holder(Place::Hand(seat), HAND_SIZE)));
    let deck = Vec::from_iter(rules.house.deck.cards().filter(|&card| Some(card) != rules.vira));
    let mut viras = vec![rules.vira];
    if shows_vira && rules.vira.is_none() {
        holders.push(holder(Place::Vira, 1));
        viras = deck.iter().copied().map(Some).collect();
    }
    let mut counts = [vec![0.0; HAND_SIZE + 1], vec![0.0; 3 * 14 + 1], vec![0.0; 14 + 1]];
    for &vira in &viras {
        let cards: Vec<Pieces> =
            deck.iter().filter(|&&card| Some(card) != vira).map(|card| 1 << card.0).collect();
        for high in 0..cards.len() {
            for middle in 0..high {
                for low in 0..middle {
                    let values = measure(rules, cards[high] | cards[middle] | cards[low], vira);
                    (0..3).for_each(|feature| counts[feature][usize::from(values[feature])] += 1.0);
                }
            }
        }
    }
    let names = [
        ("manilhas", lazy_tr!("the number of manilhas"), true),
        ("strength", lazy_tr!("the sum of the cards' strengths"), false),
        ("best_card", lazy_tr!("the best card's strength"), true),
    ];
    let feature = |((test, counted, by_value), counts): (_, Vec<f64>)| {
        let hands: f64 = counts.iter().sum();
        let chances = counts.iter().map(|count| count / hands).collect();
        Feature { test, counted, chances, by_value }
    };
    FairShuffle {
        deck: deck.iter().map(|card| 1 << card.0).sum(),
        special: 0,
        holders,
        features: names.into_iter().zip(counts).map(feature).collect(),
        acceptance_rate: 1.0,
        noun: Noun::CARD,
        names: match rules.suits {
            Suits::Portuguese => |index| names_of(Card(index), Suits::Portuguese),
            Suits::English => |index| names_of(Card(index), Suits::English),
        },
    }
}

/// A card's two names: for the CSV, and for people.
fn names_of(card: Card, suits: Suits) -> [String; 2] {
    [suits.respelled(&card.letters()), card.to_string()]
}
