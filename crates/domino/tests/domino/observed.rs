//! An observer's account of a game agrees with the true position.

use simstats_core::testing::dice;
use simstats_core::{ObservedGame, Seat};
use simstats_domino::rules::{
    Action, Deal, Draw, Ending, Impossible, Observed, ObservedEnd, Opening, Pile, PlayError,
    Position, Rules, Scoring, Standing,
};

#[test]
fn an_observer_expects_every_true_move_and_agrees_on_the_result() {
    let tables = [
        Rules::new(4, 7).teams(),
        Rules::new(3, 5).opening(Opening::Any).redeal(4),
        Rules::new(2, 7).draw(Draw::UntilFit).reserve(2),
        Rules::new(4, 3).draw(Draw::One),
        Rules::of_match(Scoring::Pernambuco).score(2, 4),
    ];
    let mut blocks = 0;
    for rules in &tables {
        for number in 1..=40 {
            let seat = Seat::at(number as usize % rules.players);
            let (observed, position) = watch(rules, number, seat);
            let verdict = position.verdict().unwrap();
            let shown =
                Deal { hands: *position.state().hands(), pile: Pile::new(), is_redeal: false };
            assert_eq!(observed.position(&shown).verdict(), Some(verdict));
            if verdict.ending() == Ending::Out {
                assert_eq!(observed.outcome(), Some(ObservedEnd::Out(verdict)));
                assert_eq!(observed.actions(), []);
                continue;
            }
            let mut observed = observed;
            while observed.to_play().is_some() {
                observed = observed.after(Action::Pass).unwrap();
            }
            assert_eq!(observed.outcome(), Some(ObservedEnd::Blocked));
            assert_eq!(observed.after(Action::Pass).err(), Some(PlayError::GameOver.into()));
            blocks += 1;
        }
    }
    assert!(blocks > 20);
}

/// Plays a random game to its end, and checks at each step what `seat` observes.
fn watch(rules: &Rules, number: u64, seat: Seat) -> (Observed, Position) {
    let mut position = Position::deal(rules, 1, number).unwrap();
    let mut dice = dice(2, number).for_guess();
    let opener = position.to_play().unwrap();
    let mut observed = Observed::new(rules.terms(), Standing::first(rules), opener, seat);
    loop {
        let truth = position.seen_by(seat);
        let fresh = truth.hand().minus(observed.view().hand());
        assert_eq!(observed.unnamed(), fresh.len());
        assert!(fresh.minus(observed.nameable()).is_empty());
        observed = observed.knowing(fresh).unwrap();
        let Some(mover) = position.to_play() else { return (observed, position) };
        assert_eq!((observed.to_play(), observed.outcome()), (Some(mover), None));
        assert_eq!(observed.view().turns(), truth.turns());
        let actions = position.actions();
        let expected = observed.actions();
        assert!(actions.iter().all(|action| expected.contains(action)), "game {number}");
        assert!(mover != seat || actions == expected);
        let action = actions[dice.below(actions.len())];
        position.play(action).unwrap();
        observed = observed.after(action).unwrap();
    }
}

#[test]
fn nobody_lays_the_observers_tile_or_one_that_it_passed_on() {
    let terms = Rules::new(2, 3).terms();
    let lay = |tile: &str, end| Action::Lay { tile: tile.parse().unwrap(), end };
    let observed =
        Observed::new(terms, Standing::new([0, 0], Some(Seat::FIRST)), Seat::FIRST, Seat::FIRST);
    let observed = observed.knowing(crate::hand("6/6 6/5 1/1")).unwrap();
    let observed = observed.after(Action::Open("6/6".parse().unwrap())).unwrap();
    assert!(matches!(
        observed.after(lay("6/5", 6)),
        Err(Impossible::Illegal(PlayError::NotHeld(_)))
    ));
    let observed = observed.after(Action::Pass).unwrap();
    assert_eq!(observed.after(Action::Pass).err(), Some(PlayError::MustLay.into()));
    let observed = observed.after(lay("6/5", 6)).unwrap();
    assert!(matches!(observed.after(lay("6/4", 6)), Err(Impossible::CannotLay { .. })));
}
