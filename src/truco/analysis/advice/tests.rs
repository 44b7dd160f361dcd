use proptest::{prop_assert, prop_assert_eq, proptest};

use super::TypedHand;
use crate::game::seat::around_table;
use crate::runner::pool::Pool;
use crate::search::SearchBudget;
use crate::testing::{dice, seeded};
use crate::text::join;
use crate::truco::players::Simple;
use crate::truco::rules::Observed;
use crate::truco::search::Search;
use crate::truco::search::proof::is_certain;
use crate::truco::search::stakes::Stakes;
use crate::truco::*;

fn observed(rules: Rules, hand: Hand, moves: String) -> Observed {
    let typed =
        TypedHand { rules, hand, partner: None, moves, reader: Default::default(), seat: None };
    typed.under_way().unwrap().observed().clone()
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
        let players = &[Simple::ALL[strategy].into(), Simple::Random.into()];
        let players = &around_table(players, rules.players).unwrap();
        let search = Search::new(observed, players, Stakes::shipped(&observed.view())).unwrap();
        let pool = Pool::serial();
        let without_proofs = SearchBudget { is_thorough: false, ..SearchBudget::new(seed, Some(150), &pool) };
        // With no later choice of its own, a certain asker wins whoever plays on.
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
