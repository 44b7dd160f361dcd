use proptest::{prop_assert, prop_assert_eq, proptest};

use super::account::Account;
use super::certain::is_certain;
use super::even_deals::{EvenDeals, options};
use super::stakes::Stakes;
use crate::advice::End;
use crate::testing::{dice, seeded};
use crate::text::join;
use crate::truco::players::Simple;
use crate::truco::rules::Observed;
use crate::truco::*;
use crate::{Engine, Games};

fn observed(rules: Rules, hand: Hand, moves: String) -> Observed {
    let account =
        Account { rules, hand, partner: None, moves, reader: Default::default(), seat: None };
    account.observed().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn any_real_position_is_understood_and_played_out_alike_by_all_engines(
        table in 0..4usize, number in 1..10_000u64, length in 0..14usize, strategy in 0..5usize, first in 1..500u64,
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
        let options = &options(observed);
        let table = &Truco::new(rules, &[Simple::ALL[strategy].into(), Simple::Random.into()]).unwrap();
        let play_outs = EvenDeals { table, observed, hidden, stakes: &Stakes::new(&observed.view(), None), options };
        let outcomes = |engine| play_outs.play(&Games { seed: 3, numbers: first..first + 150, engine }).unwrap();
        for engine in Engine::available() {
            prop_assert_eq!(outcomes(engine), outcomes(Engine::SCALAR));
        }
        // With no later choice of its own, a certain asker wins whoever plays on.
        for (&option, outcomes) in options.iter().zip(outcomes(Engine::SCALAR)) {
            let has_no_choice = view.hand.len() <= 1 + usize::from(matches!(option, Action::Play(_)));
            prop_assert!(!(has_no_choice && is_certain(observed, hidden, option)) || outcomes.iter().all(|outcome| outcome.end == End::Won));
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
