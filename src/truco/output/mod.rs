//! How games are told: the words and the audit of a report, and the replay of one game.

pub(crate) mod replay;

pub(crate) use replay::{ranking_facts, tricks};

use crate::counts::{
    ALL, Audit, COMPARE, Caption, Description, Headline, Labels, Layout, Setup, Shown,
};
use crate::facts::Facts;
use crate::game::MOST_BYTES;
use crate::game::describe::{
    given_hands, holdings, in_mode, match_layout, phrases, seat_1_wins, simple_play, who_wins,
};
use crate::options::Options;
use crate::text::{Noun, capitalised, list};
use crate::truco::engine::facts;
use crate::truco::engine::facts::{ENDINGS, implied_by, of_matches, tally};
pub(crate) use crate::truco::engine::log_columns;
use crate::truco::players::Simple;
use crate::truco::rules::{AllTied, Ending, HAND_SIZE, Hand, Rules};
use crate::{tr, translated};

pub(crate) fn describe(setup: &Setup) -> Description {
    let name = format!("Truco {}", capitalised(setup.option("variant").unwrap_or("paulista")));
    let in_pairs = setup.players == 4;
    let pairs = in_pairs.then(|| tr!("in pairs"));
    let mut description = Description {
        phrases: pairs.into_iter().chain(phrases::<Rules>(setup)).collect(),
        captions: captions(in_pairs, setup.has("all-tied")),
        headlines: headlines(),
        ..Description::new(name, Noun::Hand)
    };
    description.remarks.extend(simple_play(setup, &Simple::NAMES));
    if let Some(card) = setup.option("vira").map(cards) {
        description.remarks.push(tr!("The vira is {card}"));
    }
    for (seat, given) in given_hands(setup) {
        let (cards, order) = (cards(given), order_of_play(setup, seat, given).unwrap_or_default());
        description.remarks.push(tr!("Seat {seat} is given {cards}{order}"));
    }
    let raises = Caption::new("raises", "Raises in a match", "Raises").shown(Shown::IfItOccurs);
    in_mode(setup, description, raises)
}

/// Every fact that a report of `setup` could name: those of a table that has them all.
pub(crate) fn facts(setup: &Setup) -> Facts {
    let mut facts = facts::askable_at(&Rules { is_match: setup.has("match"), ..Rules::new(4) });
    facts.allow_all();
    facts
}

/// The end of the remark on a seat's `given` cards, if its odds depend on how they were listed.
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

fn cards(spelled: &str) -> String {
    spelled.parse::<Hand>().map_or_else(|_| spelled.into(), |hand| hand.to_string())
}

fn headlines() -> Vec<Headline> {
    vec![
        seat_1_wins(),
        Headline::new("draw", "Draw", "draw", ALL),
        Headline::new("first_trick_holds", "First trick holds", "win_after_first_trick", ALL),
        Headline::new("three_tricks", "Three tricks", "tricks_played", "3"),
    ]
}

fn captions(in_pairs: bool, has_no_draws: bool) -> Vec<Caption> {
    let [manilhas_held, win_by_manilhas] = holdings(
        Caption::new("manilhas_held", "Manilhas dealt to seat 1", "Manilhas"),
        Caption::new("win_by_manilhas", "Seat 1 wins, when dealt", "Manilhas")
            .among("hands with that many"),
        Noun::Manilha,
    );
    vec![
        who_wins("Who wins", in_pairs),
        Caption::new("draw", "Draws", "Ending")
            .listed(&[(ALL, "All three tricks tied")])
            .shown(if has_no_draws { Shown::Never } else { Shown::Always }),
        TIE_BREAK,
        ENDING,
        Caption::new("tricks_played", "Tricks played", "Tricks")
            .labels(Labels::Counting(Noun::Trick)),
        Caption::new("win_after_first_trick", "When the first trick has a winner", "Outcome")
            .listed(&[(ALL, "That side wins the hand")]),
        manilhas_held,
        win_by_manilhas,
    ]
}

const TIE_BREAK: Caption =
    Caption::new("tie_break", "Tie-breaks, in hands with a tied trick", "Tie-break")
        .among("hands with a tie")
        .listed(&[
            ("first_trick", "The first trick decides"),
            ("second_trick", "The second trick decides"),
            ("third_trick", "The third trick decides"),
            ("draw", "Nothing decides: a draw"),
            ("leader", "All tied: the leader wins"),
        ]);

const ENDING: Caption = Caption::new("ending", "How the hand ends", "Ending").listed(ENDINGS);

/// The layout of a saved report, or `None` if truco has no such table.
pub(crate) fn layout(setup: &Setup) -> Option<Layout> {
    Rules::new(setup.players).check().ok().filter(|()| setup.hand_size == HAND_SIZE)?;
    if setup.has("match") {
        return Some(match_layout(of_matches(setup.players)));
    }
    let rules = Rules::new(setup.players).with_options_of(setup);
    Some(Layout::new(tally(&rules, &[[0; 256]; MOST_BYTES]), audit))
}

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
