//! A bot in Rust sees what it saw in the second release, and gets the same dice.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use simstats::{Dice, Error, Game, Job, Run, Seat, domino, truco};

use crate::{Outcome, csv_digest, digest};

/// Chooses by the dice, and writes down all that it is shown.
#[derive(Clone, Default)]
struct Witness(Arc<Mutex<String>>);

macro_rules! note {
    ($witness:expr, $($fact:expr),+) => {{
        let mut notes = $witness.0.lock().unwrap();
        $(write!(notes, "{:?} ", $fact).unwrap();)+
    }};
}

impl Witness {
    /// The digests of the report and of the notes. Games go one by one, so the notes keep an order.
    fn testimony(&self, game: &dyn Game) -> Result<String, Error> {
        let mut job = Job::new(Run::new(20, 1), &[game])?.serial(1);
        job.play(|_| ControlFlow::Continue(()))?;
        Ok(csv_digest(&job.reports()[0]) + &digest(&*self.0.lock().unwrap()))
    }
}

impl domino::Strategy for Witness {
    fn name(&self) -> &str {
        "witness"
    }

    fn choose(&self, view: &domino::View, moves: &[domino::Move], dice: &mut Dice) -> domino::Move {
        let plain = |laid: domino::Move| (laid.tile().to_string(), laid.end());
        note!(self, view.seat().number(), view.partner().map(Seat::number), view.ends());
        note!(self, view.hand().to_string(), view.unseen().to_string(), view.left_to_draw());
        note!(self, view.draw(), view.redeal(), view.blocked(), view.opening(), view.scoring());
        note!(self, view.target(), view.score());
        view.seats().for_each(|seat| note!(self, view.tiles_held(seat), view.tiles_drawn(seat)));
        for turn in view.turns() {
            note!(self, turn.seat.number(), turn.ends, turn.laid.map(plain), turn.drawn);
        }
        moves.iter().for_each(|&laid| note!(self, plain(laid)));
        moves[dice.below(moves.len())]
    }
}

impl Witness {
    fn look(&self, view: &truco::View, offered: &[truco::Card]) {
        note!(self, view.seat().number(), view.players(), view.score(), view.stake());
        note!(self, view.variant(), view.deck(), view.after_tie(), view.all_tied(), view.iron());
        let unseen: Vec<_> = view.unseen().collect();
        for cards in [view.hand(), view.partner_cards(), view.vira().as_slice(), &unseen, offered] {
            note!(self, cards.len());
            cards.iter().for_each(|&card| note!(self, card.to_string(), view.strength(card)));
        }
        for turn in view.turns().iter().chain(view.trick()) {
            note!(self, turn.seat.number(), turn.card.to_string());
        }
        for bet in view.bets() {
            note!(self, bet.after_cards, bet.seat.number(), bet.call, bet.stake);
        }
    }
}

impl truco::Strategy for Witness {
    fn name(&self) -> &str {
        "witness"
    }

    fn choose(&self, view: &truco::View, cards: &[truco::Card], dice: &mut Dice) -> truco::Card {
        self.look(view, cards);
        cards[dice.below(cards.len())]
    }

    fn raises(&self, view: &truco::View, dice: &mut Dice) -> bool {
        self.look(view, &[]);
        dice.below(6) == 0
    }

    fn answers(&self, view: &truco::View, offered: u32, dice: &mut Dice) -> truco::Answer {
        self.look(view, &[]);
        let answers = [truco::Answer::Accept, truco::Answer::Refuse, truco::Answer::Raise];
        answers[dice.below(if offered < 12 { 3 } else { 2 })]
    }

    fn concedes(&self, view: &truco::View, partner_cards: &[truco::Card], dice: &mut Dice) -> bool {
        self.look(view, partner_cards);
        dice.below(2) == 0
    }
}

#[test]
fn a_domino_bot_sees_the_same() -> Outcome {
    use domino::{Blocked, Domino, Draw, Opening, Player, Rules, Scoring};

    let mut testimonies = String::new();
    for rules in [
        Rules::new(4, 7).teams().blocked(Blocked::Team).redeal(5),
        Rules::new(3, 5).opening(Opening::Any).draw(Draw::One).hand("6/6 1/0".parse()?),
        Rules::new(2, 7).draw(Draw::UntilFit).reserve(2).matches(Scoring::Latin).target(40),
        Rules::of_match(Scoring::Pernambuco).score(3, 4),
    ] {
        let witness = Witness::default();
        testimonies += &witness.testimony(&Domino::new(rules, &[Player::new(witness.clone())])?)?;
    }
    assert_eq!(digest(testimonies), "226 bytes, CRC-32 2149ba82");
    Ok(())
}

#[test]
fn a_truco_bot_sees_the_same() -> Outcome {
    use truco::{AfterTie, AllTied, Deck, Iron, Player, Rules, Truco, Variant};

    let mut testimonies = String::new();
    for rules in [
        Rules::new(2).vira("4p".parse()?).hand("3e Kc".parse()?),
        Rules::of_match(2).deck(Deck::Clean).after_tie(AfterTie::Highest).all_tied(AllTied::Leader),
        Rules::of_match(4).variant(Variant::Mineiro),
        Rules::of_match(4).iron(Iron::Sighted).score(11, 9),
    ] {
        let witness = Witness::default();
        testimonies += &witness.testimony(&Truco::new(rules, &[Player::new(witness.clone())])?)?;
    }
    assert_eq!(digest(testimonies), "223 bytes, CRC-32 c92bf481");
    Ok(())
}

#[test]
fn an_illegal_move_names_its_game_and_strategy() -> Outcome {
    struct Cheat;

    impl truco::Strategy for Cheat {
        fn name(&self) -> &str {
            "cheat"
        }

        fn choose(&self, view: &truco::View, _: &[truco::Card], _: &mut Dice) -> truco::Card {
            view.vira().unwrap()
        }
    }

    let rules = truco::Rules::new(2).vira("4p".parse()?);
    let failure = Run::new(9, 1).play(&truco::Truco::new(rules, &[truco::Player::new(Cheat)])?);
    let Err(Error::IllegalMove { game, strategy, played, .. }) = failure else {
        panic!("{failure:?}")
    };
    assert_eq!((game, strategy, played), (1_u64, "cheat".to_owned(), "4♣".to_owned()));
    Ok(())
}
