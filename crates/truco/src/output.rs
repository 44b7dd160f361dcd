//! Truco's output for people: the captions and remarks of a report, the audit of a saved report,
//! and the replay of one game.

use simstats_core::{
    ALL, Audit, Block, COMPARE, Caption, Description, Facts, GameKind, Headline, Labels, MAX_BYTES,
    Noun, Options, Schema, Seat, Seats, Setup, TextTable, Verb, Visibility, capitalised,
    given_hands, holdings, in_mode, join, list, match_layout, phrases, seat_1_wins, simple_play,
    tr, translated, who_wins,
};

use crate::engine::facts::{ENDINGS, Played, implied_by, match_format, queryable_at, tally};
use crate::engine::log;
use crate::players::Simple;
use crate::rules::*;

/// The functions through which the game-independent report code describes and checks a truco
/// report.
pub static KIND: GameKind = GameKind { name: NAME, describe, layout, facts };

/// The title, remarks and captions of a report of `setup`.
fn describe(setup: &Setup) -> Description {
    let name = format!("Truco {}", capitalised(setup.option("variant").unwrap_or("paulista")));
    let in_pairs = setup.players == 4;
    let pairs = in_pairs.then(|| tr!("in pairs"));
    let mut description = Description {
        phrases: pairs.into_iter().chain(phrases::<Rules>(setup)).collect(),
        captions: captions(in_pairs, setup.has("all-tied")),
        headlines: vec![
            seat_1_wins(),
            Headline::new("draw", "Draw", "draw", ALL),
            Headline::new("first_trick_holds", "First trick holds", "win_after_first_trick", ALL),
            Headline::new("three_tricks", "Three tricks", "tricks_played", "3"),
        ],
        ..Description::new(name, Noun::HAND)
    };
    description.remarks.extend(simple_play(setup, &Simple::NAMES));
    if let Some(card) = setup.option("vira").map(cards) {
        description.remarks.push(tr!("The vira is {card}"));
    }
    for (seat, given) in given_hands(setup) {
        let (cards, order) = (cards(given), order_of_play(setup, seat, given).unwrap_or_default());
        description.remarks.push(tr!("Seat {seat} is given {cards}{order}"));
    }
    let raises = Caption::new("raises", "Raises in a match", "Raises");
    in_mode(setup, description, raises.shown(Visibility::IfItOccurs))
}

/// Every fact that the `--where` or `--by` of a report of `setup` could name, with any number of
/// players and either variant.
fn facts(setup: &Setup) -> Facts {
    queryable_at(&Rules { is_match: setup.has("match"), ..Rules::new(4) })
}

/// Every column that a log may have, under any rules.
pub fn log_columns() -> Vec<String> {
    let facts = facts(&Rules::new(4).setup()).all.into_iter().map(|fact| fact.name);
    let of_matches = log::header(&Rules::of_match(4));
    of_matches.into_iter().chain(facts).chain(["strategies".into()]).collect()
}

/// A clause such as ", and the strategy dealt plays them in this order", for the report's remark on
/// a seat's `given` cards. `None` if the seat's strategy ignores their order.
fn order_of_play(setup: &Setup, seat: u8, given: &str) -> Option<String> {
    let mut seated: Vec<&str> = setup.strategies.split(' ').collect();
    // In a comparison, both strategies take every seat.
    if !setup.has(COMPARE) {
        seated = vec![seated[usize::from(seat.checked_sub(1)?) % seated.len()]];
    }
    let mut in_order = vec![Simple::Dealt.name(), Simple::Reckless.name()];
    in_order.retain(|name| seated.contains(name));
    let players = match in_order[..] {
        [] => return None,
        [only] => tr!("the strategy {only} plays"),
        _ => tr!("the strategies {names} play", names = list(in_order, "and")),
    };
    let order =
        if given.contains('+') { translated("them in this order") } else { translated("it first") };
    Some(tr!(", and {players} {order}"))
}

/// Rewrites cards as a report stores them with the suits' symbols: `4p+7c` becomes `4♣ 7♥`.
fn cards(spelled: &str) -> String {
    spelled.parse::<Hand>().map_or_else(|_| spelled.into(), |hand| hand.to_string())
}

fn captions(in_pairs: bool, has_no_draws: bool) -> Vec<Caption> {
    let held = Caption::new("manilhas_held", "Manilhas dealt to seat 1", "Manilhas");
    let won = Caption::new("win_by_manilhas", "Seat 1 wins, when dealt", "Manilhas");
    let [held, won] = holdings(held, won.among("hands with that many"), Noun::MANILHA);
    vec![
        who_wins("Who wins", in_pairs),
        Caption::new("draw", "Draws", "Ending")
            .listed(&[(ALL, "All three tricks tied")])
            .shown(if has_no_draws { Visibility::Never } else { Visibility::Always }),
        Caption::new("tie_break", "Tie-breaks, in hands with a tied trick", "Tie-break")
            .among("hands with a tie")
            .listed(TIE_BREAKS),
        Caption::new("ending", "How the hand ends", "Ending").listed(ENDINGS),
        Caption::new("tricks_played", "Tricks played", "Tricks")
            .labels(Labels::Counting(Noun::TRICK)),
        Caption::new("win_after_first_trick", "When the first trick has a winner", "Outcome")
            .listed(&[(ALL, "That side wins the hand")]),
        held,
        won,
    ]
}

const TIE_BREAKS: &[(&str, &str)] = &[
    ("first_trick", "The first trick decides"),
    ("second_trick", "The second trick decides"),
    ("third_trick", "The third trick decides"),
    ("draw", "Nothing decides: a draw"),
    ("leader", "All tied: the leader wins"),
];

/// The rows that a saved report of `setup` must have, or `None` if its numbers of players and cards
/// are not valid for truco.
fn layout(setup: &Setup) -> Option<Schema> {
    let rules = Rules::new(setup.players);
    rules.check().ok().filter(|()| setup.hand_size == HAND_SIZE)?;
    if setup.has("match") {
        return Some(match_layout(match_format(&rules)));
    }
    Some(Schema::new(tally(&rules.with_options_of(setup), &[[0; 256]; MAX_BYTES]), audit))
}

/// Checks that the rows of a saved report of single hands add up.
fn audit(audit: &mut Audit) {
    let (games, endings) = (audit.games, Ending::NAMES.map(|name| audit.count("ending", name)));
    let (tie_breaks, tricks_played) = implied_by(endings);
    let draws = audit.count("tie_break", AllTied::Draw.name());
    audit.shares("ending", games);
    audit.two_sides(draws);
    audit.out_of("draw", games);
    audit.check("draw", audit.sum("draw") == draws);
    audit.shares("tie_break", tie_breaks.iter().sum());
    audit.check("tie_break", audit.counts("tie_break") == tie_breaks);
    audit.shares("tricks_played", games);
    audit.check("tricks_played", audit.counts("tricks_played") == tricks_played);
    audit.out_of("win_after_first_trick", games - tie_breaks[1..].iter().sum::<i128>());
    audit.holdings("manilhas");
}

/// The sentence of a replay that announces a hand in which a side is one win from the match (*mão
/// de onze* or *de dez*), or both are (*mão de ferro*).
fn special_hand(rules: &Rules, kind: HandKind) -> Option<String> {
    let [first, second, ..] = rules.variant.stakes();
    let name = if rules.variant == Variant::Paulista { "onze" } else { "dez" };
    let is_blind = rules.house.iron == Iron::Blind;
    Some(match kind {
        HandKind::Single | HandKind::Ordinary => return None,
        HandKind::Iron if is_blind => tr!("Mão de ferro: all play blind, and nobody may raise."),
        HandKind::Iron => tr!("Mão de ferro: all see their cards, and nobody may raise."),
        HandKind::Brink(side) => tr!(
            "Mão de {name}. {who} whether to play for {second} or concede {first}.",
            who = Seats::of_side(side.into(), rules.players).doing(Verb::CHOOSE)
        ),
    })
}

/// The deal, the tricks and the result of one finished hand.
pub(crate) fn narration(rules: &Rules, Played { deal, position }: &Played) -> Vec<Block> {
    let view = position.as_logged();
    let holding = |seat: Seat| [tr!("Seat {seat} holds"), deal.hands[seat.index()].to_string()];
    let cards = Seat::all(view.players()).map(holding).chain(ranking_facts(view.board));
    let (cards, tricks) = (Block::Table(TextTable::of_facts(cards)), Block::Table(tricks(&view)));
    let verdict = position.verdict().expect("the engine plays each hand to its end");
    let hand = [cards, Block::Gap, tricks, Block::Gap, Block::Sentence(conclusion(verdict))];
    special_hand(rules, view.betting.kind).map(Block::Sentence).into_iter().chain(hand).collect()
}

/// The vira (the turned card) and the manilhas (the trumps), as rows of a text table.
pub fn ranking_facts(board: &Board) -> Vec<[String; 2]> {
    let manilhas = board.ranking.manilhas();
    let vira = board.vira.map(|vira| ["Vira".into(), vira.to_string()]);
    vira.into_iter().chain([["Manilhas".into(), join(manilhas, " < ")]]).collect()
}

/// A table of every card and bet so far, by trick.
pub fn tricks(view: &View) -> TextTable {
    let board = view.board;
    let mut facts = Vec::new();
    let mut announced = None;
    for event in events(view) {
        let (played, line) = match event {
            Event::Bet(bet) => (bet.after_cards, called(bet)),
            Event::Cover(Covered { after_cards, seat, card }) => match card {
                Some(card) => (after_cards, tr!("Seat {seat} plays {card} face down")),
                None => (after_cards, tr!("Seat {seat} plays a card face down")),
            },
            Event::Card(played, Turn { seat, card }) => {
                let is_manilha = board.ranking.is_manilha(card);
                let remark = if is_manilha { translated(", a manilha") } else { "" };
                (played, tr!("Seat {seat} plays {card}{remark}"))
            }
        };
        let trick = played / board.players;
        let is_new = announced.replace(trick) != Some(trick);
        let label = if is_new { tr!("Trick {number}", number = trick + 1) } else { String::new() };
        facts.push([label, line]);
        if !matches!(event, Event::Bet(_)) && (played + 1) % board.players == 0 {
            facts.push([String::new(), trick_result(board, trick)]);
        }
    }
    TextTable::of_facts(facts)
}

fn called(Bet { seat, call, stake, .. }: Bet) -> String {
    match call {
        Call::Raise => tr!("Seat {seat} raises to {stake}"),
        Call::Accept => tr!("Seat {seat} accepts"),
        Call::Refuse => tr!("Seat {seat} refuses"),
        Call::Concede => tr!("Seat {seat} concedes"),
    }
}

fn trick_result(board: &Board, trick: usize) -> String {
    let result = board.tricks().result(trick);
    if result == TIED {
        return tr!("The trick is tied.");
    }
    let takers = Seats::of_side((result - FIRST_SIDE).into(), board.players);
    tr!("{who} it.", who = takers.doing(Verb::TAKE))
}

/// The sentence that says who won the hand, and why.
fn conclusion(Verdict { decision, players, .. }: Verdict) -> String {
    let is_won = decision.side.is_some();
    let why = match decision.ending {
        Ending::Refused | Ending::Conceded => translated("the other side gave up"),
        Ending::TwoStraight => translated("two tricks in a row"),
        Ending::OneEach => translated("after one trick each, the third decides"),
        Ending::FirstTied => translated("after a tied first trick, the second decides"),
        Ending::SecondTied => translated("after a tied second trick, the first decides"),
        Ending::ThirdTied => translated("after a tied third trick, the first decides"),
        Ending::FirstTwoTied => translated("after two tied tricks, the third decides"),
        Ending::AllTied if is_won => translated("three ties go to the first leader"),
        Ending::AllTied => translated("three tied tricks are a draw"),
    };
    let who = if is_won { decision.winners(players).doing(Verb::WIN) } else { tr!("Nobody wins") };
    tr!("{who}: {why} (ending: {ending}).", ending = decision.ending.name())
}

/// A title for `rules`: the variant, the number of players and the house rules, without the score.
pub fn title_of(rules: &Rules) -> String {
    Rules { score: None, ..rules.clone() }.setup().title()
}
