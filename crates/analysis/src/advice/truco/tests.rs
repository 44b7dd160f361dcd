//! Tests of truco's transcripts, of the proofs of certain wins, and of play on the web page.

use proptest::{prop_assert, prop_assert_eq, proptest};
use simstats_core::testing::{dice, seeded};
use simstats_core::{ObservedGame, Pool, SearchBudget, Seat, around_table, join};
use simstats_truco::players::Simple;
use simstats_truco::rules::{Dealer, Observed, *};
use simstats_truco::search::{Payoffs, Search, is_certain};

use crate::advice::LiveTable;
use crate::advice::truco::{TypedHand, logged};
use crate::check::truco::PlayedHand;

fn observed(rules: Rules, hand: Hand, moves: String) -> Observed {
    let typed = TypedHand { rules, hand, partner: None, moves, seat: None };
    typed.for_advice().unwrap().observed
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn any_real_position_is_understood_and_a_certain_card_wins_every_play_out(
        table in 0..4usize, number in 1..10_000u64, length in 0..14usize, strategy in 0..5usize, seed in 1..500u64,
    ) {
        let clean = Rules::of_match(4).deck(Deck::Clean).after_tie(AfterTie::Highest).all_tied(AllTied::Leader);
        let rules = [Rules::new(2), Rules::of_match(4).variant(Variant::Mineiro), Rules::of_match(2), clean][table].clone();
        let mut position = Position::deal(&rules, 1, number).unwrap();
        let mut moves = Vec::new();
        let mut dice = dice(2, number).for_guess();
        for _ in 0..length {
            let (actions, mut next) = (position.actions(), position.clone());
            let action = actions[dice.below(actions.len())];
            next.play(action).unwrap();
            if next.verdict().is_none() {
                position = next;
                moves.push(action.spelled());
            }
        }
        let view = position.seen_by(position.to_play().unwrap());
        let observed = &observed(Rules { vira: view.vira(), ..rules.clone() }, view.hand, join(moves, " "));
        prop_assert_eq!((observed.view().seat(), observed.view().stake()), (view.seat(), view.stake()));

        let hidden = &observed.hidden().unwrap();
        let players = &[Simple::NAMES[strategy], "random"].map(|name| name.parse().unwrap());
        let players = &around_table(players, rules.players).unwrap();
        let search = Search::new(observed, players, Payoffs::shipped(&observed.view())).unwrap();
        let pool = Pool::serial();
        let without_proofs = SearchBudget { is_thorough: false, ..SearchBudget::new(seed, Some(150), &pool) };
        // A player with no later choice must win every play-out of an action that is marked as a
        // certain win, whatever the strategies.
        for ranked in search.appraise(&[], &without_proofs).unwrap().options {
            let option = observed.actions()[ranked.index];
            let has_no_choice = view.hand.len() <= 1 + usize::from(matches!(option, Action::Play(_)));
            prop_assert!(!(has_no_choice && is_certain(observed, hidden, option)) || ranked.wins == 150);
        }
}
}

#[test]
fn a_forced_highest_card_rules_stronger_ones_out() {
    let rules = Rules::new(2).variant(Variant::Mineiro).after_tie(AfterTie::Highest);
    let hidden = observed(rules, "5e 5c".parse().unwrap(), "Ko Ke 5o".into()).hidden().unwrap();
    let possible = hidden.sampler.holders().into_iter().filter(|(_, chances)| chances[0] > 0.0);
    let found = possible.map(|(card, chances)| format!("{} {:.2}", Card(card), chances[0]));
    assert_eq!(join(found, ", "), "4♦ 0.25, 4♠ 0.25, 4♥ 0.25, 5♣ 0.25");
}

#[test]
fn a_logs_transcript_shows_each_seat_just_what_it_saw() {
    let shown = |seen: &Observed| format!("{:?} {:?}", seen.view(), seen.view().score());
    for (score, number) in [[0, 3], [11, 4], [2, 11]].into_iter().cycle().zip(1..=90) {
        let rules = &Rules::of_match(4).face_down();
        let deal = Dealer::new(rules).deal(&mut dice(1, number));
        let mut dice = dice(2, number).for_guess();
        let start = Position::start(rules, &deal, Seat::at(number as usize % 4), Some(score));
        let (mut position, mut steps, mut seen) = (start.clone(), Vec::new(), Vec::new());
        while position.to_play().is_some() {
            let seats = Seat::all(4).map(|seat| Observed::of(&position.seen_by(seat)));
            seen.push(Vec::from_iter(seats.map(|seen| shown(&seen))));
            let actions = position.actions();
            let action = actions[dice.below(actions.len())];
            position.play(action).unwrap();
            steps.push((action, steps.len() + 1));
        }
        let positions = logged(&PlayedHand { start, steps }, None).positions();
        assert_eq!(positions.len(), seen.len() + 1);
        for (seats, seen) in positions.iter().zip(&seen) {
            assert_eq!(&Vec::from_iter(seats.iter().map(|it| shown(&it.renumbered()))), seen);
        }
    }
}

#[test]
fn the_live_table_advises_and_reviews_with_each_strategy_at_its_own_seat() {
    let rules = Rules::new(4).variant(Variant::Mineiro);
    let pool = Pool::serial();
    let budget = SearchBudget::new(1, Some(200), &pool);
    let players = ["thrifty", "dealt"].map(|name| name.parse().unwrap());
    let taps = "opener:4 hand:3o hand:Ko hand:5o move:Qe move:Ko move:Je move:4e";
    let mut taps = Vec::from_iter(taps.split(' ').map(String::from));
    let mut table = LiveTable::<Observed>::new(&rules, [None; 2], None).unwrap();
    table.follow(&taps[..5]);
    let advice = table.advice(&players, &budget).unwrap();
    while let Some(tap) = table.follow(&taps)["choices"][0]["tap"].as_str() {
        taps.push(tap.into());
    }
    let review = table.review(&players, &budget).unwrap();
    let options = advice["options"].as_array().unwrap();
    let played = options.iter().find(|option| option["option"] == "Ko").unwrap();
    assert_eq!(review["moves"][1]["seat"], 1);
    assert_eq!(review["moves"][1]["judgement"]["chance"], played["chance"]);
}
