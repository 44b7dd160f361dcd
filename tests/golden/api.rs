//! The examples in a release's API documentation, with a check added where they had none.

use crate::Outcome;

#[test]
fn setup() {
    let setup = simstats::Setup::new("pig", 2).strategies(["bold", "timid"]).rule("target=100");
    assert_ne!(setup, simstats::Setup::new("pig", 2));
}

#[test]
fn tally() {
    let mut tally = simstats::Tally::new();
    tally.rate("win", 1, 6, 10);
    tally.histogram("rolls", &[0, 7, 3]);
    assert_ne!(tally, simstats::Tally::new());
}

#[test]
fn domino_ending() {
    assert_eq!(simstats::domino::Ending::LowestPips.name(), "lowest_pips");
}

#[test]
fn domino_verdict() -> Outcome {
    use simstats::domino::{Action, Ending, Position, Rules};

    let mut position = Position::new(&Rules::new(2, 2), &["6/6 1/0".parse()?, "2/2 3/1".parse()?])?;
    position.play(Action::Open("6/6".parse()?))?;

    let verdict = position.verdict().unwrap();
    assert_eq!(verdict.ending(), Ending::LowestPips);
    assert!(verdict.winners().map(|seat| seat.number()).eq([1]));
    Ok(())
}

#[test]
fn domino_overview() -> Outcome {
    use simstats::Run;
    use simstats::domino::{Domino, Rules};

    let game = Domino::new(Rules::new(4, 6).teams(), &["doubles".parse()?, "random".parse()?])?;
    let report = Run::new(100_000, 1).play(&game)?;
    assert!(report.row("win", "1").unwrap().estimate > Some(0.5));
    Ok(())
}

#[test]
fn domino_tile() -> Outcome {
    let tile: simstats::domino::Tile = "5-6".parse()?;
    assert_eq!((tile.high(), tile.low(), tile.pips()), (6, 5, 11));
    assert_eq!(tile.to_string(), "6/5");
    Ok(())
}

#[test]
fn domino_hand() -> Outcome {
    let hand: simstats::domino::Hand = "1x0 [6|6], 5-6".parse()?;
    assert_eq!(hand.to_string(), "6/6 6/5 1/0");
    assert_eq!((hand.len(), hand.pips(), hand.showing(6).len()), (3, 24, 2));
    Ok(())
}

#[test]
fn domino_player() -> Outcome {
    use simstats::domino::{Player, Strategy};

    assert_eq!("heaviest".parse::<Player>()?.name(), "heaviest");
    assert!("cheat".parse::<Player>().is_err());
    Ok(())
}

#[test]
fn domino_action() -> Outcome {
    use simstats::domino::Action;

    let action = Action::Lay { tile: "5/3".parse()?, end: 3 };
    assert_eq!(action.to_string(), "lay 5/3 on the 3");
    Ok(())
}

#[test]
fn domino_play_error() -> Outcome {
    use simstats::domino::{Action, PlayError, Position, Rules};

    let mut position = Position::new(&Rules::new(2, 2), &["3/3 6/5".parse()?, "2/2 3/1".parse()?])?;
    let refused = position.play(Action::Open("6/5".parse()?));
    assert_eq!(refused, Err(PlayError::MustOpenWith("3/3".parse()?)));
    Ok(())
}

#[test]
fn domino_position() -> Outcome {
    use simstats::domino::{Position, Rules};

    let mut position = Position::deal(&Rules::new(4, 7), 42, 1)?;
    assert_eq!(position.to_play().unwrap().number(), 3);
    while let Some(&action) = position.actions().first() {
        position.play(action)?;
    }
    assert!(position.verdict().is_some());
    Ok(())
}

#[test]
fn domino_rules() {
    use simstats::domino::{Blocked, Draw, Rules, Scoring};

    let pairs = Rules::new(4, 7).teams().blocked(Blocked::Team);
    let from_behind = Rules::of_match(Scoring::Pernambuco).score(3, 5);
    let at_home = Rules::new(2, 7).draw(Draw::UntilFit).reserve(2).matches(Scoring::Latin);
    for rules in [pairs, from_behind, at_home] {
        assert!(simstats::domino::Position::deal(&rules, 1, 1).is_ok());
    }
}

#[test]
fn overview() -> Outcome {
    use simstats::Run;
    use simstats::domino::{Domino, Rules};

    let game = Domino::new(Rules::new(4, 7), &["random".parse()?])?;
    let report = Run::new(100_000, 42).play(&game)?;

    let (low, high) = report.row("blocked", "all").unwrap().interval.unwrap();
    assert!(0.24 < low && high < 0.26);
    println!("{report}");
    Ok(())
}

#[test]
fn request() -> Outcome {
    let request = simstats::Request::new("truco --games 1k --seed 1".split(' '))?;
    let csv = request.respond()?.render("csv")?;
    assert!(csv.starts_with(b"game,players"));
    Ok(())
}

#[test]
fn job() -> Outcome {
    use std::ops::ControlFlow;

    use simstats::truco::{Rules, Truco};
    use simstats::{Job, Run};

    let alone = Truco::new(Rules::new(2), &["thrifty".parse()?])?;
    let in_pairs = Truco::new(Rules::new(4), &["thrifty".parse()?])?;
    let mut job = Job::new(Run::new(10_000, 7), &[&alone, &in_pairs])?.shard(1, 4)?;
    job.play(|progress| {
        println!("{} of {}", progress.played, progress.total);
        ControlFlow::Continue(())
    })?;
    assert_eq!(job.reports()[1].row("win", "1").unwrap().trials, 2_500);
    Ok(())
}

#[test]
fn run() -> Outcome {
    use simstats::{Run, truco};

    let game = truco::Truco::new(truco::Rules::new(2), &["thrifty".parse()?])?;
    let run = Run::new(10_000, 7);
    assert_eq!(run.threads(1).play(&game)?, run.threads(3).play(&game)?);
    Ok(())
}

#[test]
fn truco_ending() {
    assert_eq!(simstats::truco::Ending::FirstTied.name(), "first_tied");
}

#[test]
fn truco_verdict() -> Outcome {
    use simstats::truco::{Action, Ending, Position, Rules};

    let mut position = Position::deal(&Rules::of_match(4), 42, 1)?;
    position.play(Action::Raise)?;
    position.play(Action::Refuse)?;

    let verdict = position.verdict().unwrap();
    assert_eq!((verdict.ending(), verdict.points()), (Ending::Refused, 1));
    assert!(verdict.winners().map(|seat| seat.number()).eq([1, 3]));
    Ok(())
}

#[test]
fn truco_exact() -> Outcome {
    use simstats::truco::{Rules, Truco};

    let draw = Truco::new(Rules::new(2), &["dealt".parse()?])?.exact()?.row("draw", "all").unwrap();
    assert_eq!(draw.count * 1_087_541, draw.trials * 360);
    Ok(())
}

#[test]
fn truco_call() -> Outcome {
    use simstats::truco::{Action, Call, Position, Rules};

    let mut position = Position::deal(&Rules::of_match(2), 42, 1)?;
    position.play(Action::Raise)?;
    position.play(Action::Raise)?;

    let view = position.view(position.to_play().unwrap()).unwrap();
    assert!(view.bets().iter().map(|bet| bet.call).eq([Call::Raise, Call::Accept, Call::Raise]));
    Ok(())
}

#[test]
fn truco_bet() -> Outcome {
    use simstats::truco::{Action, Position, Rules};

    let mut position = Position::deal(&Rules::of_match(2), 42, 1)?;
    position.play(Action::Raise)?;

    let bet = position.view(position.to_play().unwrap()).unwrap().bets()[0];
    assert_eq!((bet.seat.number(), bet.stake, bet.after_cards), (1, 3, 0));
    Ok(())
}

#[test]
fn truco_overview() -> Outcome {
    use simstats::truco::Rules;
    use simstats::{Run, truco};

    let comparison = truco::compare(Rules::new(2), "thrifty".parse()?, "random".parse()?)?;
    let report = Run::new(100_000, 1).play(&comparison)?;
    assert!(report.row("score", "all").unwrap().estimate > Some(0.5));
    Ok(())
}

#[test]
fn truco_card() -> Outcome {
    let card: simstats::truco::Card = "dama de ouros".parse()?;
    assert_eq!(card, "Qo".parse()?);
    assert_eq!(card.to_string(), "Q♦");
    Ok(())
}

#[test]
fn truco_hand() -> Outcome {
    let hand: simstats::truco::Hand = "4 de paus, 7♥ + Ae".parse()?;
    assert_eq!((hand.len(), hand.to_string().as_str()), (3, "4♣ 7♥ A♠"));
    Ok(())
}

#[test]
fn truco_player() -> Outcome {
    use simstats::truco::{Player, Strategy};

    assert_eq!("search".parse::<Player>()?.name(), "search-2");
    Ok(())
}

#[test]
fn truco_action() -> Outcome {
    use simstats::truco::Action;

    assert_eq!(Action::Play("4p".parse()?).to_string(), "play 4♣");
    Ok(())
}

#[test]
fn truco_play_error() -> Outcome {
    use simstats::truco::{Action, PlayError, Position, Rules};

    let mut position = Position::deal(&Rules::new(2), 42, 1)?;
    assert_eq!(position.play(Action::Raise), Err(PlayError::RaiseOutsideMatch));
    Ok(())
}

#[test]
fn truco_position() -> Outcome {
    use simstats::truco::{Ending, Position, Rules};

    let mut position = Position::deal(&Rules::new(2), 42, 1)?;
    while let Some(&action) = position.actions().first() {
        position.play(action)?;
    }
    assert_eq!(position.verdict().unwrap().ending(), Ending::TwoStraight);
    Ok(())
}

#[test]
fn truco_rules() -> Outcome {
    use simstats::truco::{Rules, Variant};

    let one_hand = Rules::new(2).vira("4p".parse()?).hand("3e Kc 7o".parse()?);
    let mao_de_dez = Rules::of_match(4).variant(Variant::Mineiro).score(10, 4);
    for rules in [one_hand, mao_de_dez] {
        assert!(simstats::truco::Position::deal(&rules, 1, 1).is_ok());
    }
    Ok(())
}

#[test]
fn truco_strategy() -> Outcome {
    use simstats::truco::{Card, Player, Rules, Strategy, View, compare};
    use simstats::{Dice, Run};

    struct Weakest;

    impl Strategy for Weakest {
        fn name(&self) -> &str {
            "weakest"
        }

        fn choose(&self, view: &View, cards: &[Card], _: &mut Dice) -> Card {
            *cards.iter().min_by_key(|&&card| view.strength(card)).unwrap()
        }
    }

    let matches = compare(Rules::of_match(2), Player::new(Weakest), "thrifty".parse()?)?;
    let score = Run::new(1_000, 1).play(&matches)?.row("score", "all").unwrap();
    assert!(score.estimate < Some(0.5));
    Ok(())
}

#[test]
fn engine() -> Outcome {
    let scalar: simstats::Engine = "scalar".parse()?;
    assert_eq!(simstats::Engine::available()[0], scalar);
    Ok(())
}

#[test]
fn a_game_move_by_move_with_advice() -> Outcome {
    use simstats::{Adviser, truco};

    let mut state = truco::start(&truco::Rules::of_match(2), 42, 1)?;
    let mut adviser = Adviser::new(42).quick();
    let best = adviser.truco(&state.view().unwrap())?[0];
    state.play(best.action)?;
    while !state.is_over() {
        state.play(state.suggest(&"sharp".parse()?)?)?;
    }
    assert!(state.score().iter().any(|&points| points >= 12));
    Ok(())
}

#[test]
fn domino_adviser() -> Outcome {
    use simstats::domino::Rules;
    use simstats::{Adviser, domino};

    let mut state = domino::start(&Rules::new(4, 7).teams(), 42, 1)?;
    let mut adviser = Adviser::new(1).deals(500);
    while let Some(view) = state.view() {
        let best = adviser.domino(&view)?[0];
        assert!((0.0..=1.0).contains(&best.win));
        state.play(best.action)?;
    }
    assert_eq!(state.winners().count() % 2, 0);
    Ok(())
}

#[test]
fn a_request_solves() -> Outcome {
    let request = simstats::Request::new("solve truco --score 11x8".split(' '))?;
    assert!(request.respond()?.render("csv")?.starts_with(b"score,seat,"));
    Ok(())
}
