//! Reads a hand as the asker tells it, and refuses one that cannot have happened or is over.

use crate::error::require;
use crate::game::seat::seat_at_table;
use crate::language::{Field, tr};
use crate::search::moves::{impossible, unreadable};
use crate::text::Noun;
use crate::truco::rules::{
    Action, CardReader, Hand, HandKind, Impossible, Iron, Observed, Phase, PlayError, Rules, Step,
    TypedMove, Variant, blind_hand, typed_moves,
};
use crate::{Error, Seat};

/// A hand so far, as the asker tells it. Seat 1 led.
pub(crate) struct Account {
    /// Its score has the asker's side first.
    pub rules: Rules,
    /// Cards that have been played may have been left in, here and in the partner's.
    pub hand: Hand,
    pub partner: Option<Hand>,
    pub moves: String,
    pub reader: CardReader,
    pub seat: Option<Seat>,
}

impl Account {
    /// The moves, and the rules that they imply.
    pub(super) fn read(&self) -> Result<(Rules, Vec<TypedMove>), Error> {
        let mut moves = typed_moves(&self.moves, self.reader)
            .map_err(|(number, cause)| unreadable(number, cause))?;
        let mut rules = self.rules.clone();
        rules.is_match |=
            rules.score.is_some() || moves.iter().any(|typed| typed.action == Action::Raise);
        rules.score = rules.is_match.then(|| rules.first_score());
        self.check(&rules)?;
        if rules.score > Some([0, 0]) {
            number_from_the_leader(&rules, &mut moves);
        }
        Ok((rules, moves))
    }

    /// The hand as the seat that must act saw it.
    pub(super) fn observed(&self) -> Result<Observed, Error> {
        let (rules, moves) = self.read()?;
        let decides = is_at_own_brink(&rules) && moves.is_empty();
        // Only the moves tell which seat must act.
        let Some(due) = followed(&rules, Seat::FIRST, &moves, false)?.0.to_play() else {
            let last = moves.last().expect("it takes a move to end a hand");
            return Err(impossible(
                last.number,
                tr!("it ends the hand, so the hand is already over"),
            ));
        };
        let seat = if decides { self.seat.unwrap_or(Seat::FIRST) } else { due };
        if let Some(given) = self.seat {
            require!(
                given == seat,
                "after these {--moves} it is the turn of seat {seat}, not of {--seat} {given}; seat 1 is whoever led the first trick"
            );
        }
        require!(
            !decides || seat.index() < 2,
            "seat {partner} decides for that side, since it plays first; give {--seat} {partner}",
            partner = seat.partner()
        );
        Ok(self.as_seen_by(seat, rules, &moves, decides)?.0)
    }

    /// After all the `moves`, with the cards that `seat` knows. Unless it `decides` now, to play on at
    /// the brink goes without saying.
    pub(super) fn as_seen_by(
        &self,
        seat: Seat,
        mut rules: Rules,
        moves: &[TypedMove],
        decides: bool,
    ) -> Result<(Observed, Vec<Step>), Error> {
        let own_brink = is_at_own_brink(&rules);
        if let Some(score) = rules.score.as_mut().filter(|_| seat.side() == 1) {
            score.reverse();
        }
        let (observed, steps) = followed(&rules, seat, moves, decides)?;
        if let Some(own) =
            observed.view().covered().find(|own| own.seat == seat && own.card.is_none())
        {
            let mut cards = moves.iter().filter(|typed| typed.action.is_card());
            let typed = cards.nth(own.after_cards).expect("each card was typed");
            return Err(impossible(typed.number, PlayError::CoverUnnamed));
        }
        let mut observed = with_held(&observed, &steps, seat, self.hand, Field("hand"))?;
        if let Some(cards) = self.partner {
            require!(
                own_brink && rules.players == 4,
                "{--partner} is for a pair at the brink, who see each other's cards; give {--players 4} and such a {--score}, or leave it out"
            );
            observed = with_held(&observed, &steps, seat.partner(), cards, Field("partner"))?;
        }
        Ok((observed, steps))
    }

    fn check(&self, rules: &Rules) -> Result<(), Error> {
        Rules { vira: None, ..rules.clone() }.check()?;
        let hands = [self.hand].into_iter().chain(self.partner).collect();
        let table = Rules::new(2).variant(rules.variant).deck(rules.house.deck);
        Rules { vira: rules.vira, hands, ..table }.check()?;
        require!(
            rules.vira.is_some() || rules.variant == Variant::Mineiro,
            "Paulista needs {--vira}, which sets the manilhas"
        );
        seat_at_table(self.seat.map_or(1, Seat::number), rules.players)?;
        let is_iron =
            rules.score.is_some_and(|score| HandKind::at(score, rules.variant) == HandKind::Iron);
        if is_iron && rules.house.iron == Iron::Blind {
            return Err(blind_hand());
        }
        Ok(())
    }
}

/// A log numbers the seats once for a whole match, so in its cell of a later hand another seat may
/// lead. It takes two calls that agree on that seat to tell such a cell from a call out of turn.
fn number_from_the_leader(rules: &Rules, moves: &mut [TypedMove]) {
    let players = rules.players as u32;
    let seats = Vec::from_iter(moves.iter().filter_map(|typed| typed.seat));
    if seats.len() < 2 || seats.iter().any(|seat| !(1..=players).contains(seat)) {
        return;
    }
    let turned = |turns: u32| {
        let mut turned = moves.to_vec();
        let seats = turned.iter_mut().filter_map(|typed| typed.seat.as_mut());
        seats.for_each(|seat| *seat = (*seat - 1 + turns) % players + 1);
        turned
    };
    let mut readings = (0..players).map(turned);
    if let Some(fit) = readings.find(|moves| followed(rules, Seat::FIRST, moves, false).is_ok()) {
        moves.copy_from_slice(&fit);
    }
}

/// The score has the asker's side first.
fn is_at_own_brink(rules: &Rules) -> bool {
    rules.score.map(|score| HandKind::at(score, rules.variant)) == Some(HandKind::Brink(0))
}

/// With the moves, but no hand yet.
fn followed(
    rules: &Rules,
    seat: Seat,
    moves: &[TypedMove],
    decides: bool,
) -> Result<(Observed, Vec<Step>), Error> {
    let mut observed = Observed::new(rules, rules.vira, Seat::FIRST, rules.score, seat);
    let mut steps = Vec::new();
    let is_said =
        moves.first().is_some_and(|typed| matches!(typed.action, Action::PlayOn | Action::Concede));
    let is_due = matches!(observed.known_position().betting().phase, Phase::Deciding(_));
    if is_due && !decides && !is_said {
        observed = observed.after(Action::PlayOn).expect("the side at the brink may play on");
        steps.push((Action::PlayOn, 0));
    }
    for typed in moves {
        if typed.action.is_card() && observed.view().board.decision().is_some() {
            return Err(impossible(typed.number, tr!("the hand is already over")));
        }
        if let Some((named, due)) = typed.seat.zip(observed.to_play())
            && named != due.number() as u32
            // Who decides at the brink hangs on the asker's seat, which the moves have yet to tell.
            && !matches!(typed.action, Action::PlayOn | Action::Concede)
        {
            let cause = tr!(
                "it is the turn of seat {due}, not of seat {named}; seat 1 is whoever led, and a call needs no number"
            );
            return Err(impossible(typed.number, cause));
        }
        steps.push((typed.action, typed.number));
        observed = observed.after(typed.action).map_err(|cause| match cause {
            Impossible::Illegal { step, .. } => impossible(steps[step].1, cause),
            _ => impossible(typed.number, cause),
        })?;
        let position = observed.known_position();
        typed.check_stake(position).map_err(|cause| impossible(typed.number, cause))?;
    }
    Ok((observed, steps))
}

fn with_held(
    observed: &Observed,
    steps: &[Step],
    seat: Seat,
    typed: Hand,
    flag: Field,
) -> Result<Observed, Error> {
    let mut held = Vec::new();
    for &card in typed.iter() {
        let played = steps.iter().find(|(action, _)| action.card() == Some(card));
        match played.zip(observed.holder(card)) {
            None => held.push(card),
            Some((_, other)) if other == seat => {}
            Some((&(_, number), other)) => {
                let cause = tr!("seat {other} plays {card}, but {flag} gives it to seat {seat}");
                return Err(impossible(number, cause));
            }
        }
    }
    let needed = observed.unnamed(seat);
    if held.len() != needed {
        let sentence = tr!(
            "seat {seat} must hold {needed} now, but {flag} leaves it {held}; check it and {--moves}",
            needed = Noun::Card.counted(needed as u64),
            held = held.len()
        );
        return Err(Error::about(flag.0, sentence));
    }
    observed.knowing(seat, &held).map_err(|cause| match cause {
        Impossible::Illegal { step, .. } => impossible(steps[step].1, cause),
        _ => Error::about(flag.0, cause),
    })
}
