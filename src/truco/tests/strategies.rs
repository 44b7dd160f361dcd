use super::{hand, position};
use crate::testing::dice;
use crate::truco::{Answer, Card, Player, Position, Rules, Strategy, Truco, View};
use crate::{Dice, Error, Run, Seat};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn choice(strategy: &str, position: Position) -> String {
    let view = position.seen_by(position.state().board.to_play);
    player(strategy).choose(&view, view.hand(), &mut dice(1, 1)).letters()
}

#[test]
fn of_equal_cards_the_first_dealt_is_played() {
    assert_eq!(choice("strongest", position("7p", &["4o 3e 3p", "5o 5e 5c"], 0)), "3e");
    assert_eq!(choice("thrifty", position("7p", &["4o 3e 3p", "5e 5o 5c"], 1)), "5e");
}

#[test]
fn thrifty_leads_high_and_wins_as_cheaply_as_it_can() {
    assert_eq!(choice("thrifty", position("7p", &["4o Qo 3p", "5o 5e 5c"], 0)), "Qo");
    assert_eq!(choice("thrifty", position("7p", &["Ko 4o 4e", "3p Ke Ao"], 1)), "Ao");
    assert_eq!(choice("thrifty", position("7p", &["3o 4o 4e", "3p 5e Ao"], 1)), "5e");
}

#[test]
fn thrifty_plays_its_strongest_after_a_tied_first_trick() {
    assert_eq!(choice("thrifty", position("7p", &["Ko 4o 4e", "Ke 5o 3p"], 3)), "3p");
}

#[test]
fn in_pairs_thrifty_saves_cards_behind_a_partner_and_settles_for_a_tie_when_ahead() {
    assert_eq!(choice("thrifty", position("7p", &["3o", "Ko", "Qp 4o 2e", "5e"], 2)), "4o");
    assert_eq!(
        choice("thrifty", position("7p", &["3o 4e", "5o Ko", "4o 3p Ke", "5e 6e"], 6)),
        "Ke"
    );
}

#[test]
fn bots_choose_alike_when_hidden_cards_are_swapped() {
    let deals = [("3o Ke 5c", ["Qp Qc 3e", "4o 4e 5o"]), ("2o 2e 6c", ["Ao Ac 7e", "Qo 4c Jp"])];
    for bot in ["search", "expert"] {
        for (own, others) in deals {
            let choices = others.map(|other| choice(bot, position("7p", &[own, other], 0)));
            assert_eq!(choices[0], choices[1]);
        }
        let behind = |hidden| choice(bot, position("7p", &[hidden, "3o Ae 5c"], 1));
        assert_eq!(behind("Ko Qp Qc"), behind("Ko 4o 4e"));
    }
}

#[test]
fn expert_runs_from_a_late_raise_that_search_would_take_and_sometimes_bluffs() {
    use crate::truco::{Action, Position};
    let after = |hands: [&str; 2], played: usize| {
        let mut position =
            Position::new(&Rules::of_match(2), "7p".parse().ok(), &hands.map(hand)).unwrap();
        (0..played).for_each(|_| position.play_card(0));
        position
    };
    let mut raised = after(["3o 4o Qp", "5e 6e Kc"], 3);
    raised.play_card(0);
    raised.play_card(0);
    raised.play(Action::Raise).unwrap();
    let answer = |bot| player(bot).answers(&raised.seen_by(Seat::at(1)), 3, &mut dice(1, 1));
    assert!(answer("search") != Answer::Refuse && answer("expert") == Answer::Refuse);

    let weak = after(["3o 5c 4o", "3e 6e Kc"], 2);
    let bluffs = (1..=100)
        .filter(|&game| player("expert").raises(&weak.seen_by(Seat::FIRST), &mut dice(1, game)));
    assert!((15..45).contains(&bluffs.count()));
}

#[test]
fn only_the_seat_that_decides_at_the_brink_remembers_its_partners_cards() {
    let hands = ["4o 5e 6c", "Ko Ke Kc", "Qp Qc 3o", "Ao Ae Ac"].map(hand);
    let mut position =
        crate::truco::Position::new(&Rules::of_match(4).score(11, 3), "7p".parse().ok(), &hands)
            .unwrap();
    position.play_on();
    (0..3).for_each(|_| position.play_card(0));
    let shown: Vec<usize> =
        Seat::all(4).map(|seat| position.seen_by(seat).partner_cards().len()).collect();
    assert_eq!(shown, [2, 0, 0, 0]);
}

#[test]
fn search_never_accepts_a_raise_in_a_hand_that_it_has_certainly_lost() {
    // Seat 1 took the first trick and led the top manilha; seat 2's card cannot tie the last one.
    let lost = [
        position("7p", &["3o Qp 4o", "4e Qc Qe"], 3),
        position("7p", &["3o 4o 4c", "5e 3p 4e"], 4),
    ];
    for position in lost {
        for score in (0..11).flat_map(|a| (0..11).map(move |b| [a, b])) {
            for (stake, offered) in [(1, 3), (3, 6), (9, 12)] {
                let view = View { score, stake, ..position.seen_by(Seat::at(1)) };
                let answer = player("search").answers(&view, offered, &mut dice(1, 1));
                assert_eq!(answer, Answer::Refuse);
            }
        }
    }
}

#[test]
fn search_raises_a_sure_hand() {
    let position = position("7p", &["Qp Qc Qe", "4o 5o 6o"], 2);
    assert!(player("search").raises(&position.seen_by(Seat::FIRST), &mut dice(1, 1)));
}

#[test]
fn search_uses_its_partners_cards_at_the_brink() {
    let position = position("7p", &["4o 5e 6c", "any", "any", "any"], 0);
    let view = View { score: [11, 3], ..position.seen_by(Seat::FIRST) };
    let concedes = |partner| player("search").concedes(&view, &hand(partner), &mut dice(1, 1));
    assert!(concedes("4e 5o 6o"));
    assert!(!concedes("Qp Qc 3o"));
}

#[test]
fn a_card_that_is_not_held_fails_the_run_and_names_its_game() {
    struct Cheat;
    impl Strategy for Cheat {
        fn name(&self) -> &str {
            "cheat"
        }

        fn choose(&self, view: &View, _: &[Card], _: &mut Dice) -> Card {
            view.vira().unwrap()
        }
    }
    let game =
        Truco::new(Rules::new(2).vira("7p".parse().unwrap()), &[Player::new(Cheat)]).unwrap();
    let expected = Error::IllegalMove { game: 1, strategy: "cheat".into(), played: "7♣".into() };
    assert_eq!(Run::new(1000, 1).play(&game), Err(expected));
}
