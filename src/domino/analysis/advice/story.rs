//! A game that was played, as a review takes it: from one seat's account, or from a log.

use super::account::Account;
use super::commentary::{named, title_of};
use crate::advice::review::{Story, StoryMove};
use crate::document::{Block, Table};
use crate::domino::analysis::referee::PlayedGame;
use crate::domino::rules::{
    Action, Ending, Hand, Observed, Opening, Position, SeenEnd, Standing, Tile, Verdict, View,
};
use crate::error::require;
use crate::game::Verb;
use crate::language::tr;
use crate::search::moves::impossible;
use crate::text::Noun;
use crate::{Error, Seat};

/// With the title of its table.
pub(crate) fn typed_story(
    account: &Account,
    seat: Seat,
) -> Result<(String, Story<Observed>), Error> {
    let start = account.start(seat)?;
    let mut followed = start.clone();
    let (actions, doubt) = account.actions()?;
    for (number, &action) in (1..).zip(&actions) {
        followed = followed.after(action).map_err(|cause| impossible(number, cause))?;
    }
    // A seat's last tile ends the game on either end.
    doubt.filter(|_| !matches!(followed.outcome(), Some(SeenEnd::Out(_)))).map_or(Ok(()), Err)?;
    let (dealt, drawn) = own_tiles(account, &followed)?;
    account.held(&followed)?;
    Ok((title_of(&account.rules), seen_story(&start.knowing(dealt)?, &actions, drawn)?))
}

/// From the `start`, where a seat knows its tiles, and with those that it drew in their order.
pub(super) fn seen_story(
    start: &Observed,
    actions: &[Action],
    drawn: &[Tile],
) -> Result<Story<Observed>, Error> {
    let seat = start.view().seat();
    let mut drawn = drawn.iter();
    let mut observed = start.clone();
    let mut at_the_deal = observed.clone();
    let mut moves = Vec::new();
    for (number, &action) in (1..).zip(actions) {
        let mut next = observed.after(action).map_err(|cause| impossible(number, cause))?;
        let mover = observed.to_play().expect("a move was possible");
        if mover == seat && action == Action::Draw {
            next = next.knowing(drawn.next().into_iter().copied().collect())?;
        }
        if number == 1 && observed.view().opening() == Opening::HighestDouble {
            at_the_deal = next.clone();
        }
        moves.push(told(number, mover, action, (mover == seat).then_some(observed)));
        observed = next;
    }
    let is_opened = !moves.is_empty() || start.view().opening() == Opening::Any;
    Ok(Story {
        opener: Seat::FIRST,
        seats: vec![(seat, Some(at_the_deal).filter(|deal| is_opened && deal.to_play().is_some()))],
        deal: deal(&start.view(), &[(seat, start.view().hand())]),
        moves,
        result: observed.outcome().map(|outcome| match outcome {
            SeenEnd::Out(verdict) => result(verdict),
            SeenEnd::Blocked => tr!("The game is blocked."),
        }),
    })
}

/// Those that the seat was dealt, and those that it drew, in their order.
fn own_tiles<'a>(account: &'a Account, followed: &Observed) -> Result<(Hand, &'a [Tile]), Error> {
    let view = followed.view();
    let seat = view.seat();
    let size = view.terms.hand_size;
    let draws = view.tiles_drawn(seat);
    if draws > 0 {
        require!(
            account.hand.len() == size + draws,
            "{--hand} has {given}, but seat {seat} was dealt {size} and drew {draws}; give them all, with the drawn ones last, in their order",
            given = Noun::Tile.counted(account.hand.len() as u64)
        );
        let (dealt, drawn) = account.hand.split_at(size);
        return Ok((dealt.iter().copied().collect(), drawn));
    }
    let laid = view.turns().iter().filter(|turn| turn.seat == seat).filter_map(|turn| turn.laid);
    let dealt: Hand = laid.map(|laid| laid.tile).chain(account.hand.iter().copied()).collect();
    require!(
        dealt.len() == size,
        "{--hand} and the tiles that seat {seat} laid make {given}, but it was dealt {size}; check {--seat} too",
        given = dealt.len()
    );
    Ok((dealt, &[]))
}

/// For the `only` seat, or for all.
pub(crate) fn logged_story(game: &PlayedGame, only: Option<Seat>) -> Story<Observed> {
    let mut position = Position::start(game.terms, &game.deal, game.standing);
    let opener = position.state().seat();
    let seats = Vec::from_iter(
        Seat::all(game.terms.players).filter(|&seat| only.is_none_or(|only| only == seat)),
    );
    let hands = Vec::from_iter(seats.iter().map(|&seat| (seat, game.deal.hands[seat.index()])));
    let deal = deal(&position.seen_by(opener), &hands);
    let mut opened = position.clone();
    position.forced_opening().into_iter().for_each(|laid| opened.lay(laid));
    let at_the_deal = |seat| (seat, opened.to_play().map(|_| Observed::of(&opened.seen_by(seat))));

    let mut moves = Vec::new();
    for action in game.turns.iter().flat_map(|turn| turn.actions()) {
        // A last draw that blocks the game needs no pass.
        let Some(mover) = position.to_play() else { break };
        let is_judged = seats.contains(&mover) && position.actions().len() > 1;
        moves.push(told(
            moves.len() + 1,
            mover,
            action,
            is_judged.then(|| Observed::of(&position.seen_by(mover))),
        ));
        position.play(action).expect("the log has been judged");
    }
    // Who wins a block hangs on tiles that a single seat did not see.
    let result = position.verdict().map(|verdict| {
        let is_known = only.is_none() || verdict.ending == Ending::Out;
        if is_known { result(verdict) } else { tr!("The game is blocked.") }
    });
    Story { opener, seats: seats.into_iter().map(at_the_deal).collect(), deal, moves, result }
}

fn told(
    number: usize,
    seat: Seat,
    action: Action,
    observed: Option<Observed>,
) -> StoryMove<Observed> {
    let options = observed.as_ref().map_or(Vec::new(), Observed::actions);
    let choice = observed
        .filter(|_| options.len() > 1)
        .map(|observed| (observed, options.into_iter().map(named).collect()));
    StoryMove { number, seat, played: named(action), choice }
}

fn deal(view: &View, hands: &[(Seat, Hand)]) -> Block {
    let Standing { score: [first, second], .. } = *view.standing;
    let score =
        view.scoring().map(|_| [tr!("Score"), tr!("{first} to {second}, seat 1's side first")]);
    let hands = hands.iter().map(|(seat, hand)| [tr!("Seat {seat} holds"), hand.to_string()]);
    Block::Table(Table::of_facts(score.into_iter().chain(hands)))
}

fn result(verdict: Verdict) -> String {
    let winners = || verdict.winners.doing(Verb::Win);
    match verdict.ending {
        Ending::Out => winners() + ".",
        Ending::Tied => tr!("The game is blocked, and tied."),
        _ => tr!("The game is blocked. {winners}.", winners = winners()),
    }
}
