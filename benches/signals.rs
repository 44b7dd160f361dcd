//! Measures what signals are worth to a pair of `sharp`, and when a pair calls and accepts a truco.
//! It prints results/truco-signals.csv, and scripts/generate/results.py runs it.

use std::collections::BTreeMap;

use simstats::truco::{
    self, Action, Answer, Card, Ending, Player, Position, Rules, Strategy, View, compare,
};
use simstats::{Dice, Run};

/// Training never met this seed.
const SEED: u64 = 31;
const MATCHES: u64 = 200_000;
const HANDS: u64 = 1_000_000;

/// `sharp` as it plays where nobody signals.
struct Silent(Player);

impl Silent {
    fn ask<T>(&self, view: &View, ask: impl FnOnce(&Player, &View) -> T) -> T {
        let (mut board, mut view) = (*view.board, *view);
        board.house.signals = false;
        (view.board, view.signal) = (&board, [0; 3]);
        ask(&self.0, &view)
    }
}

impl Strategy for Silent {
    fn name(&self) -> &str {
        "silent"
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        self.ask(view, |sharp, view| sharp.choose(view, cards, dice))
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.ask(view, |sharp, view| sharp.raises(view, dice))
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        self.ask(view, |sharp, view| sharp.answers(view, offered, dice))
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        self.ask(view, |sharp, view| sharp.concedes(view, partner_cards, dice))
    }
}

/// The best of the cards that the pair of `view` still holds.
fn holding(position: &Position, view: &View) -> &'static str {
    let partner = position.view(view.seat().partner()).unwrap();
    let strengths = view.hand().iter().chain(partner.hand()).map(|&card| view.strength(card));
    match (strengths.clone().filter(|&strength| strength > 10).count(), strengths.max()) {
        (2.., _) => "two manilhas",
        (1, _) => "a manilha",
        (_, Some(10)) => "a 3",
        _ => "less",
    }
}

fn moment(view: &View) -> &'static str {
    let best = |is_own: bool| {
        let first = view.turns().iter().take(4);
        let side = first.filter(|turn| (turn.seat.side() == view.seat().side()) == is_own);
        side.map(|turn| view.strength(turn.card)).max()
    };
    match view.turns().len() {
        0..4 => "in the first trick",
        _ if best(true) > best(false) => "after winning trick 1",
        _ => "after losing or tying trick 1",
    }
}

/// How often each thing happens in the first hand of a match, and how often it could have.
fn first_hands(rules: &Rules, sharp: &Player) -> BTreeMap<[&'static str; 3], [u64; 2]> {
    let mut counts = BTreeMap::<_, [u64; 2]>::new();
    let mut count = |what, happens: bool| {
        let [times, chances] = counts.entry(what).or_default();
        (*times, *chances) = (*times + u64::from(happens), *chances + 1);
    };
    for number in 1..=HANDS {
        let mut game = truco::start(rules, SEED, number).unwrap();
        while game.previous().is_none() && !game.is_over() {
            let (view, action) = (game.view().unwrap(), game.suggest(sharp).unwrap());
            let (moment, holding) = (moment(&view), holding(game.position(), &view));
            match view.bets().len() {
                0 => count(["calls", moment, holding], action == Action::Raise),
                1 => count(["accepts", moment, holding], action != Action::Refuse),
                _ => {}
            }
            game.play(action).unwrap();
        }
        let hand = game.previous().unwrap_or(game.position());
        let bets = hand.view(simstats::Seat::new(1).unwrap()).unwrap().bets().len();
        count(["hands with a truco", "", ""], bets > 0);
        count(
            ["hands that a pair runs from", "", ""],
            hand.verdict().unwrap().ending() == Ending::Refused,
        );
    }
    counts
}

fn main() -> Result<(), simstats::Error> {
    let (sharp, pairs): (Player, _) = ("sharp".parse()?, Rules::of_match(4));
    println!("signals,what,moment,holding,count,trials");
    let duel = compare(pairs.clone().signals(), sharp.clone(), Player::new(Silent(sharp.clone())))?;
    let wins = Run::new(MATCHES, SEED).play(&duel)?.row("score", "all").unwrap();
    println!(
        "one pair,matches won by the pair that signals,,,{},{}",
        wins.count / 2,
        wins.trials / 2
    );
    for (signals, rules) in [("neither", pairs.clone()), ("both", pairs.signals())] {
        for (what, [count, trials]) in first_hands(&rules, &sharp) {
            println!("{signals},{},{count},{trials}", what.join(","));
        }
    }
    Ok(())
}
