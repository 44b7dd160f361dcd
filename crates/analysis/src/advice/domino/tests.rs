//! Tests of domino's transcripts, and of the sampling and the proofs that advice builds on them.

use proptest::{prop_assert, prop_assert_eq, proptest};
use simstats_core::testing::{dice, seeded};
use simstats_core::{Dice, Engine, ObservedGame, Pool, SearchBudget, Seat, join};
use simstats_domino::rules::{Observed, Standing, TypedMove, deal, typed_moves, *};
use simstats_domino::search::{Search, certain};

use crate::advice::domino::{TypedGame, logged};
use crate::check::domino::PlayedGame;

fn typed(rules: &Rules, hand: &str, moves: &str) -> TypedGame {
    TypedGame {
        rules: rules.clone(),
        hand: hand.parse::<Hand>().unwrap().iter().collect(),
        moves: moves.into(),
        seat: None,
        line: None,
    }
}

fn observed(rules: &Rules, hand: &str, moves: &str) -> Observed {
    typed(rules, hand, moves).for_advice().unwrap().observed
}

/// One attempt of rejection sampling: a fresh shuffle of all tiles but those `dealt` to `asker`,
/// kept only if the `moves` are legal on it.
fn rejection(
    rules: &Rules,
    asker: Seat,
    dealt: Hand,
    moves: &[TypedMove],
    dice: &mut Dice,
) -> Option<Position> {
    let mut rest: Vec<Tile> = Hand::ALL.minus(dealt).iter().collect();
    dice.shuffle(&mut rest);
    let hand = |seat| if seat == asker { dealt } else { rest.drain(..rules.hand_size).collect() };
    let hands: Vec<Hand> = Seat::all(rules.players).map(hand).collect();
    let mut position = Position::with_dorme(rules, &hands, &rest)
        .ok()
        .filter(|start| start.to_play() == Some(Seat::FIRST))?;
    for &typed in moves {
        position.play(typed.action(position.state().ends())).ok()?;
    }
    Some(position)
}

#[test]
fn guesses_are_as_likely_as_under_rejection_sampling() {
    let two = Rules::new(2, 7);
    let cases = [
        (Rules::new(4, 4), "5x5 5x3 4x0 2x1", "5x5 pass 5x2 pass"),
        (
            two.clone().draw(Draw::UntilFit),
            "6x6 6x4 6x2 3x3 2x0 1x1 4x1",
            "6x6 draw draw 6x3 3x3 3x4 4x1 1x5",
        ),
        (
            Rules::new(2, 4).draw(Draw::One),
            "6x6 6x4 6x1 1x1",
            "6x6 draw pass 6x4 draw pass 6x1 1x3",
        ),
        (
            Rules::new(3, 4).draw(Draw::One).opening(Opening::Any),
            "6x5 6x4 3x1 1x1",
            "6x5 draw pass 5x1",
        ),
        (
            Rules::new(2, 12).redeal(4),
            "6x6 6x5 6x4 6x3 6x2 6x1 5x4 5x3 5x2 5x1 4x3 4x2",
            "6x6 6x0 6x5 0x0",
        ),
    ];
    for (rules, dealt, moves) in cases {
        let observed = observed(&rules, dealt, moves);
        let hidden = observed.hidden().unwrap();
        let mut dice = dice(1, 1).for_guess();
        let typed_moves: Vec<TypedMove> = typed_moves(moves).map(Result::unwrap).collect();
        let attempt = |_| {
            rejection(
                &rules,
                observed.view().seat(),
                dealt.parse().unwrap(),
                &typed_moves,
                &mut dice,
            )
        };
        let kept: Vec<_> = (0..)
            .filter_map(attempt)
            .map(|position| *position.state().hands())
            .take(2_500)
            .collect();
        let drawn: Vec<_> = (0..20_000).map(|_| hidden.draw(&mut dice).hands).collect();
        for (tile, chances) in hidden.sampler.holders() {
            for (seat, sample) in
                (0..rules.players).flat_map(|seat| [(seat, &kept), (seat, &drawn)])
            {
                let size = sample.len() as f64;
                let chance = chances[seat];
                let seen = sample
                    .iter()
                    .filter(|hands| hands[seat].contains(Tile::at(tile.into())))
                    .count() as f64
                    / size;
                assert!(
                    (seen - chance).abs() <= 4.5 * (chance * (1.0 - chance) / size).sqrt() + 1e-9,
                    "{moves}: {tile}, {seat}: {seen}, {chance}"
                );
            }
        }
    }
}

fn tables() -> Vec<Rules> {
    let two = Rules::new(2, 7);
    vec![
        Rules::new(4, 7).teams(),
        Rules::new(3, 5).opening(Opening::Any).redeal(4),
        two.clone().draw(Draw::UntilFit).reserve(2),
        Rules::new(4, 3).draw(Draw::One),
        Rules::of_match(Scoring::Pernambuco).score(2, 4),
        two.draw(Draw::UntilFit).matches(Scoring::Latin).target(40),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn any_real_position_is_understood_and_played_out_alike_by_all_engines(
        table in 0..6usize, number in 1..10_000u64, length in 0..30usize, strategy in 0..8usize, seed in 1..500u64,
    ) {
        let rules = &tables()[table];
        let mut position = Position::deal(rules, 1, number).unwrap();
        let mut moves = Vec::new();
        let mut dice = dice(2, number).for_guess();
        let opener = position.to_play().unwrap();
        for _ in 0..length {
            let (actions, mut next) = (position.actions(), position.clone());
            let action = actions[dice.below(actions.len())];
            next.play(action).unwrap();
            if next.verdict().is_none() {
                position = next;
                moves.push(action.spelled());
            }
        }
        let observed = &observed(rules, &position.state().hand().to_string(), &join(moves, " "));
        let hidden = &observed.hidden().unwrap();
        let options = &observed.actions();
        prop_assert_eq!(options, &position.actions());
        for (tile, chances) in hidden.sampler.holders() {
            let holder = position.state().hands().iter().position(|hand| hand.contains(Tile::at(tile.into())));
            prop_assert!(chances[holder.map_or(4, |seat| Seat::at(seat).turns_after(opener, rules.players))] > 0.0);
        }

        let names = ["random", "random-tile", "heaviest", "doubles", "variety", "first", "casual", "sharp"];
        let players = &vec![names[strategy].parse().unwrap(); rules.players];
        let pool = Pool::serial();
        let values = |engine| {
            let budget = SearchBudget { engine, is_thorough: false, ..SearchBudget::new(seed, Some(30), &pool) };
            let options = Search::new(observed, players, &budget).unwrap().appraise(&observed.actions()).unwrap().options;
            Vec::from_iter(options.iter().map(|option| (option.index, option.value)))
        };
        for engine in Engine::available() {
            prop_assert_eq!(values(engine), values(Engine::SCALAR));
        }
}
}

/// Whether `asker` can win this deal whatever the other seats do.
fn is_forced(position: &Position, asker: Seat) -> bool {
    if let Some(verdict) = position.verdict() {
        return verdict.ending() != Ending::Shared && verdict.winners().any(|seat| seat == asker);
    }
    let mut wins = position.actions().into_iter().map(|action| {
        let mut next = position.clone();
        next.play(action).unwrap();
        is_forced(&next, asker)
    });
    if position.to_play() == Some(asker) { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
}

#[test]
fn a_certain_option_wins_the_real_deal_and_with_no_secrets_every_forced_win_is_certain() {
    let mut proofs = [0; 3];
    let tables =
        [Rules::new(2, 14), Rules::new(4, 7).teams(), Rules::new(2, 12).draw(Draw::UntilFit)];
    for ((index, rules), number) in
        tables.iter().enumerate().flat_map(|table| (1..=150).map(move |number| (table, number)))
    {
        let mut position = Position::deal(rules, 1, number).unwrap();
        let mut moves = Vec::new();
        while position.verdict().is_none() && Hand::pooled(position.state().hands()).len() > 9 {
            moves.push(position.actions()[0].spelled());
            position.play(position.actions()[0]).unwrap();
        }
        let Some(asker) = position.to_play() else { continue };
        let observed = observed(rules, &position.state().hand().to_string(), &join(moves, " "));
        let options = observed.actions();
        for (&option, is_certain) in
            options.iter().zip(certain(&observed, &observed.hidden().unwrap(), &options))
        {
            let mut next = position.clone();
            next.play(option).unwrap();
            assert!(
                is_certain == is_forced(&next, asker) || (!is_certain && index > 0),
                "game {number}: {option}"
            );
            proofs[index] += usize::from(is_certain);
        }
    }
    assert!(proofs.iter().all(|&count| count > 5), "{proofs:?}");
}

#[test]
fn a_logs_transcript_shows_each_seat_just_what_it_saw() {
    for (rules, number) in tables().iter().cycle().zip(1..=60) {
        let deal = deal(rules, &mut dice(1, number));
        let mut position = Position::first_game(rules, &deal);
        let mut seen = Vec::new();
        while position.to_play().is_some() {
            let views = Seat::all(rules.players).map(|seat| position.seen_by(seat));
            seen.push(Vec::from_iter(views.map(|view| format!("{view:?}"))));
            position.play(position.actions()[0]).unwrap();
        }
        let turns = position.seen_by(Seat::FIRST).turns().to_vec();
        let game =
            PlayedGame { terms: rules.terms(), standing: Standing::first(rules), deal, turns };
        let positions = logged(&game, None).positions();
        assert_eq!(positions.len(), seen.len() + 1);
        for (seats, seen) in positions.iter().zip(&seen) {
            assert_eq!(&Vec::from_iter(seats.iter().map(|it| format!("{:?}", it.view()))), seen);
        }
    }
}
