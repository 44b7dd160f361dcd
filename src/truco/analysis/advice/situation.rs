//! Reads a hand so far, and refuses one that cannot have happened.

use crate::advice::impossible;
use crate::error::require;
use crate::game::refusal::Refusal;
use crate::language::{tr, translated};
use crate::text::Noun;
use crate::truco::rules::{
    Action, Board, Card, Deal, HAND_SIZE, Hand, HandKind, Hands, Iron, Phase, Position, Rules,
    Suits, TypedMove, Variant, View, typed_moves,
};
use crate::{Error, Seat};

pub(crate) struct Question {
    /// Its score has the asker's side first.
    pub rules: Rules,
    pub hand: Hand,
    pub partner: Option<Hand>,
    pub moves: String,
    pub suits: Suits,
    pub seat: Option<Seat>,
}

/// All that the asker knows. Seat 1 led.
pub(super) struct Situation {
    /// With seat 1's side first in the score.
    pub rules: Rules,
    pub seat: Seat,
    /// The known cards of each seat: those that it has played, in order, and then those it holds.
    pub known: Hands,
    pub actions: Vec<Action>,
    /// The hand as it stands, with the known cards alone.
    pub position: Position,
}

impl Situation {
    /// For the seat that must act.
    pub fn new(question: &Question) -> Result<Situation, Error> {
        Situation::seen_by(question, None)
    }

    pub fn seen_by(question: &Question, asker: Option<Seat>) -> Result<Situation, Error> {
        let unread = |(number, cause)| {
            Error::Invalid(tr!("move {number} of {--moves}: {cause}", number, cause))
        };
        let typed_moves = typed_moves(&question.moves, question.suits).map_err(unread)?;
        let mut rules = question.rules.clone();
        rules.is_match |=
            rules.score.is_some() || typed_moves.iter().any(|typed| typed.action == Action::Raise);
        rules.score = rules.is_match.then(|| rules.first_score());
        check(&rules, question)?;

        let mut known = played_cards(&rules, &typed_moves)?;
        let own_brink =
            rules.score.map(|score| HandKind::at(score, rules.variant)) == Some(HandKind::Brink(0));
        let decides =
            own_brink && typed_moves.is_empty() && asker.is_none_or(|seat| seat.index() < 2);
        let seat = match replay(&rules, known, &typed_moves, false)?.0.to_play() {
            _ if decides => question.seat.unwrap_or(Seat::FIRST),
            Some(seat) => asker.unwrap_or(seat),
            None => {
                return Err(impossible(
                    typed_moves.last().map_or(0, |typed| typed.number),
                    translated("it ends the hand, so the hand is already over"),
                ));
            }
        };
        if let Some(given) = question.seat {
            require!(
                given == seat,
                "after these {--moves} it is the turn of seat {seat}, not of {--seat} {given}; seat 1 is whoever led the first trick",
                seat,
                given
            );
        }
        require!(
            !decides || seat.index() < 2,
            "seat {partner} decides for that side, since it plays first; give {--seat} {partner}",
            partner = seat.partner()
        );
        if let Some(score) = rules.score.as_mut().filter(|_| seat.side() == 1) {
            score.reverse();
        }
        add_held(&mut known, seat, question.hand, crate::language::Field("hand"), &typed_moves)?;
        if let Some(cards) = question.partner {
            require!(
                own_brink && rules.players == 4,
                "{--partner} is for a pair at the brink, who see each other's cards; give {--players 4} and such a {--score}, or leave it out"
            );
            add_held(
                &mut known,
                seat.partner(),
                cards,
                crate::language::Field("partner"),
                &typed_moves,
            )?;
        }
        let (position, actions) = replay(&rules, known, &typed_moves, decides)?;
        Ok(Situation { rules, seat, known, actions, position })
    }

    pub fn view(&self) -> View<'_> {
        self.position.seen_by(self.seat)
    }

    pub fn options(&self) -> Vec<Action> {
        self.position.actions().into_iter().filter(|&action| action != Action::Raise).collect()
    }

    /// The hand as it would stand with these whole `hands`, after `option`.
    pub fn after(&self, hands: Hands, option: Action) -> Position {
        let mut position = start(&self.rules, hands);
        for &action in self.actions.iter().chain([&option]) {
            // Every guess allows all that has happened.
            let _ = position.play(action);
        }
        position
    }
}

fn check(rules: &Rules, question: &Question) -> Result<(), Error> {
    Rules { vira: None, ..rules.clone() }.check()?;
    let hands = [question.hand].into_iter().chain(question.partner).collect();
    Rules {
        vira: rules.vira,
        hands,
        ..Rules::new(2).variant(rules.variant).deck(rules.house.deck)
    }
    .check()?;
    require!(
        rules.vira.is_some() || rules.variant == Variant::Mineiro,
        "Paulista needs {--vira}, which sets the manilhas"
    );
    if let Some(seat) = question.seat.filter(|seat| seat.index() >= rules.players) {
        return Err(Refusal::NoSuchSeat { seat: seat.number(), players: rules.players }.into());
    }
    let is_iron =
        rules.score.is_some_and(|score| HandKind::at(score, rules.variant) == HandKind::Iron);
    if is_iron && rules.house.iron == Iron::Blind {
        return Err(Refusal::BlindHand.into());
    }
    Ok(())
}

fn start(rules: &Rules, hands: Hands) -> Position {
    Position::start(rules, &Deal { vira: rules.vira, hands }, Seat::FIRST, rules.score)
}

/// Who played each card.
fn played_cards(rules: &Rules, typed_moves: &[TypedMove]) -> Result<Hands, Error> {
    let (mut board, mut hands) =
        (Board::new(rules.players, rules.house, rules.vira, Seat::FIRST), Hands::default());
    for &TypedMove { number, action, .. } in typed_moves {
        let Action::Play(card) = action else { continue };
        let cause = match card {
            _ if board.decision().is_some() => tr!("the hand is already over"),
            _ if !rules.house.deck.has(card) => tr!("the clean deck has no {card}", card),
            _ if rules.vira == Some(card) => tr!("{card} is the vira", card),
            _ if holder(&hands, card).is_some() => tr!("{card} was already played", card),
            _ => {
                hands[board.to_play.index()].push(card);
                board.play(card);
                continue;
            }
        };
        return Err(impossible(number, cause));
    }
    Ok(hands)
}

fn holder(hands: &Hands, card: Card) -> Option<Seat> {
    hands.iter().position(|hand| hand.contains(&card)).map(Seat::at)
}

/// Cards that `seat` has played may have been left in.
fn add_held(
    known: &mut Hands,
    seat: Seat,
    typed: Hand,
    flag: crate::language::Field,
    typed_moves: &[TypedMove],
) -> Result<(), Error> {
    let mut held = Vec::new();
    for &card in typed.iter() {
        let played = typed_moves.iter().find(|typed| typed.action == Action::Play(card));
        match played.zip(holder(known, card)) {
            None => held.push(card),
            Some((_, other)) if other == seat => {}
            Some((typed, other)) => {
                let cause = tr!(
                    "seat {other} plays {card}, but {flag} gives it to seat {seat}",
                    other,
                    card,
                    flag,
                    seat
                );
                return Err(impossible(typed.number, cause));
            }
        }
    }
    let needed = HAND_SIZE - known[seat.index()].len();
    require!(
        held.len() == needed,
        "seat {seat} must hold {needed} now, but {flag} leaves it {held}; check it and {--moves}",
        needed = Noun::Card.counted(needed as u64),
        held = held.len(),
        seat,
        flag
    );
    held.into_iter().for_each(|card| known[seat.index()].push(card));
    Ok(())
}

/// Gives the actions too, with the decision to play at the brink, which goes without saying.
fn replay(
    rules: &Rules,
    known: Hands,
    typed_moves: &[TypedMove],
    decides: bool,
) -> Result<(Position, Vec<Action>), Error> {
    let (mut position, mut actions) = (start(rules, known), Vec::new());
    let is_said = typed_moves
        .first()
        .is_some_and(|typed| matches!(typed.action, Action::PlayOn | Action::Concede));
    if matches!(position.betting().phase, Phase::Deciding(_)) && !decides && !is_said {
        position.play_on();
        actions.push(Action::PlayOn);
    }
    for typed in typed_moves {
        typed.play(&mut position).map_err(|cause| impossible(typed.number, cause))?;
        actions.push(typed.action);
    }
    Ok((position, actions))
}
