//! Tests of the betting and the scoring of matches.

use simstats_core::{Dice, MatchState, Seat, Table};
use simstats_truco::engine::Truco;
use simstats_truco::players::{Answer, Player, Strategy};
use simstats_truco::rules::{Bet, Call, Card, Deal, HandKind, Rules, Turn, Variant, View};

use crate::table;

/// A strategy that raises while the stake is below `raises_below`, and refuses any offer above
/// `accepts_up_to`.
#[derive(Clone, Copy)]
struct Bettor {
    raises_below: u32,
    accepts_up_to: u32,
}

impl Strategy for Bettor {
    fn name(&self) -> &str {
        "bettor"
    }

    fn choose(&self, _: &View, cards: &[Card], _: &mut Dice) -> Card {
        cards[cards.len() - 1]
    }

    fn raises(&self, view: &View, _: &mut Dice) -> bool {
        view.stake() < self.raises_below
    }

    fn answers(&self, _: &View, offered: u32, _: &mut Dice) -> Answer {
        match offered {
            _ if offered > self.accepts_up_to => Answer::Refuse,
            _ if offered < self.raises_below => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], _: &mut Dice) -> bool {
        assert_eq!(partner_cards.len(), if view.players() == 4 { 3 } else { 0 });
        self.accepts_up_to == 0
    }
}

fn bettors(rules: Rules, seats: [(u32, u32); 2]) -> Truco {
    let players = seats
        .map(|(raises_below, accepts_up_to)| Player::new(Bettor { raises_below, accepts_up_to }));
    Truco::new(rules, &players).unwrap()
}

/// One hand of a match, with the match as it stands after it.
struct MatchHand {
    race: MatchState,
    deal: Deal,
    kind: HandKind,
    turns: Vec<Turn>,
    bets: Vec<Bet>,
    ending: &'static str,
    points: u32,
}

fn hands_of(game: &Truco, seed: u64, number: u64) -> Vec<MatchHand> {
    let mut hands = Vec::new();
    game.watch_match(seed, number, |&race, played, _| {
        let (deal, position) = (played.deal, &played.position);
        let view = position.seen_by(Seat::FIRST);
        let verdict = position.verdict().unwrap();
        let (turns, bets) = (view.turns().to_vec(), view.bets().to_vec());
        let ending = verdict.ending().name();
        let points = verdict.points();
        hands.push(MatchHand {
            race,
            deal,
            kind: position.betting().kind,
            turns,
            bets,
            ending,
            points,
        });
    })
    .unwrap();
    hands
}

fn first_hand<T>(game: &Truco, look: impl Fn(&MatchHand) -> T) -> T {
    look(&hands_of(game, 1, 1)[0])
}

/// The bets of the first hand, as in `R1 A2`, and the points that it paid.
fn bets(game: &Truco) -> (String, u32) {
    first_hand(game, |hand| {
        let letter = |call| match call {
            Call::Raise => 'R',
            Call::Accept => 'A',
            Call::Refuse => 'X',
            Call::Concede => 'C',
            _ => unreachable!("a new kind of call"),
        };
        let bets = hand.bets.iter().map(|bet| format!("{}{}", letter(bet.call), bet.seat));
        (simstats_core::text::join(bets, " "), hand.points)
    })
}

fn mineiro(players: usize) -> Rules {
    Rules::of_match(players).variant(Variant::Mineiro)
}

#[test]
fn three_accepted_raises_in_mineiro_make_the_stake_10() {
    assert_eq!(bets(&bettors(mineiro(2), [(10, 12); 2])), ("R1 A2 R2 A1 R1 A2".into(), 10));
}

#[test]
fn two_reckless_players_stop_raising_at_12() {
    assert_eq!(
        bets(&table(Rules::of_match(2), "reckless")),
        ("R1 A2 R2 A1 R1 A2 R2 A1".into(), 12)
    );
}

#[test]
fn a_side_cannot_raise_twice_running() {
    assert_eq!(bets(&table(Rules::of_match(4), "reckless,dealt")), ("R1 A2".into(), 3));
    assert_eq!(bets(&table(Rules::of_match(4), "dealt,reckless")), ("R2 A3".into(), 3));
}

#[test]
fn refusing_a_raise_from_3_to_6_pays_3() {
    let game = bettors(Rules::of_match(2), [(3, 3), (6, 12)]);
    assert_eq!(bets(&game), ("R1 A2 R2 X1".into(), 3));
    assert_eq!(first_hand(&game, |hand| (hand.race.score, hand.ending)), ([0, 3], "refused"));
}

#[test]
fn mineiro_at_10x4_is_a_mao_de_dez_with_no_raises() {
    let game = bettors(mineiro(4).score(10, 4), [(12, 12); 2]);
    assert_eq!(first_hand(&game, |hand| hand.kind), HandKind::Brink(0));
    assert_eq!(bets(&game), ("".into(), 4));
}

#[test]
fn the_first_player_of_the_side_at_the_brink_may_concede_the_first_stake() {
    assert_eq!(bets(&bettors(mineiro(4).score(4, 10), [(0, 0); 2])), ("C2".into(), 2));
    let game = bettors(Rules::of_match(2).score(11, 0), [(0, 0); 2]);
    assert_eq!(first_hand(&game, |hand| (hand.race.score, hand.ending)), ([11, 1], "conceded"));
}

#[test]
fn mineiro_at_10x10_is_a_mao_de_ferro_played_blind() {
    let game = bettors(mineiro(2).score(10, 10), [(12, 0); 2]);
    assert_eq!(bets(&game), ("".into(), 2));
    first_hand(&game, |hand| {
        assert_eq!(hand.kind, HandKind::Iron);
        for (index, turn) in hand.turns.iter().enumerate() {
            assert_eq!(turn.card, hand.deal.hands[turn.seat.index()][index / 2]);
        }
    });
}

#[test]
fn the_lead_moves_on_with_every_hand_and_a_draw_pays_nothing() {
    let (game, mut draws) = (table(Rules::of_match(4), "dealt"), 0);
    for number in 1..=1000 {
        for hand in hands_of(&game, 1, number) {
            assert_eq!(hand.turns[0].seat.index() as u64, (hand.race.hands_played - 1) % 4);
            assert_eq!(hand.points == 0, hand.ending == "all_tied");
            draws += u32::from(hand.points == 0);
        }
    }
    assert!(draws > 0);
}

#[test]
fn the_deals_of_a_match_do_not_depend_on_the_play() {
    let deals = |strategies| {
        let hands = hands_of(&table(Rules::of_match(2), strategies), 5, 9);
        hands.iter().map(|hand| format!("{:?}", hand.deal)).collect::<Vec<_>>()
    };
    let (a, b) = (deals("search,strongest"), deals("thrifty,random"));
    assert!(a.len() > 1 && b.starts_with(&a) && a[0] != a[1]);
}
