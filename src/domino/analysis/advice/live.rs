//! Domino at the page's table: the events that can come next, and the scene.

use serde_json::json;

use super::transcript::{Transcript, checked};
use super::{DominoAnalyst, possible_tiles};
use crate::advice::live::{Finish, LiveGame, OWN, Scene};
use crate::advice::transcript::Event;
use crate::domino::GameState;
use crate::domino::players::spelled;
use crate::domino::rules::{
    Action, Hand, Hands, LastTile, Observed, Rules, Scoring, SeenEnd, Standing, Tile, Verdict,
    laid_out, usual_pay,
};
use crate::game::steppable::Steppable;
use crate::{Error, Seat};

impl LiveGame for Observed {
    type Truth = GameState;
    type Analyst = DominoAnalyst;

    fn sit(rules: &Rules) -> Result<(Observed, Rules), Error> {
        let table = checked(rules)?;
        Ok((Observed::new(table.terms(), Standing::first(rules), OWN, OWN), table))
    }

    fn offers(transcript: &Transcript, hand_number: u64) -> Vec<Event<Tile, Action>> {
        let observed = transcript.observed();
        if observed.unnamed() > 0 {
            // The last tile of the deal must leave somebody who can open.
            let is_last = transcript.opener().is_none() && observed.unnamed() == 1;
            let is_possible = |&tile: &Tile| {
                let can_open = |dealt: Observed| openers(&dealt, hand_number).next().is_some();
                !is_last || observed.knowing(Hand::only(tile)).is_ok_and(can_open)
            };
            let tiles = observed.nameable().iter().filter(is_possible);
            tiles.map(|tile| Event::Held(OWN, tile)).collect()
        } else if transcript.opener().is_none() {
            openers(observed, hand_number).map(Event::Opener).collect()
        } else if observed.outcome().is_none() {
            let mut actions = observed.actions();
            actions.retain(|&it| observed.to_play() != Some(OWN) || observed.after(it).is_ok());
            actions.into_iter().map(|action| Event::Move(transcript.next_move(action))).collect()
        } else if let Some(seat) = seat_to_show(transcript) {
            showable(transcript, seat).iter().map(|tile| Event::Shown(seat, tile)).collect()
        } else {
            Vec::new()
        }
    }

    fn next_hand(transcript: &Transcript) -> Option<Transcript> {
        let terms = *transcript.observed().view().terms;
        let standing = standing_after(transcript)?;
        let start = Observed::new(terms, standing, standing.free_opener.unwrap_or(OWN), OWN);
        (standing.score[0].max(standing.score[1]) < terms.target?).then(|| Transcript::new([start]))
    }

    fn is_true(event: Event<Tile, Action>, truth: &GameState, hand_number: u64) -> bool {
        let earlier = truth.previous().filter(|_| truth.hand_number() > hand_number);
        let position = earlier.unwrap_or(truth.position());
        match event {
            Event::Opener(seat) => position.to_play() == Some(seat),
            Event::Held(seat, tile) | Event::Shown(seat, tile) => {
                position.state().hands()[seat.index()].contains(tile)
            }
            _ => false,
        }
    }

    fn spelled(tile: Tile) -> String {
        Action::Open(tile).spelled()
    }

    fn piece(action: Action) -> Option<Tile> {
        action.laid().map(|laid| laid.tile)
    }

    fn scene(transcript: &Transcript) -> Scene {
        let observed = transcript.observed();
        let view = observed.view();
        let said = |seat| {
            let action = transcript.moves().rfind(|played| played.seat == seat)?.action;
            action.laid().is_none().then(|| action.spelled())
        };
        let is_under_way = transcript.opener().is_some() && observed.outcome().is_none();
        let last = transcript.moves().rev().find_map(|played| Self::piece(played.action));
        let score = standing_after(transcript).unwrap_or(*view.standing).score;
        let points = score.iter().sum::<u32>() - view.standing.score.iter().sum::<u32>();
        Scene {
            players: view.terms.players,
            teams: view.terms.teams,
            score: view.scoring().map(|_| score),
            target: view.target(),
            seat: observed.to_play().filter(|_| is_under_way).map(Seat::number),
            hand: spelled(view.hand()),
            held: view.seats().map(|seat| view.tiles_held(seat)).collect(),
            open: view.seats().map(|seat| spelled(shown(transcript)[seat.index()])).collect(),
            said: view.seats().map(said).collect(),
            pieces: spelled(Hand::ALL),
            unseen: spelled(view.unseen()),
            can_solve: false,
            finish: counted(transcript).map(|(verdict, _)| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending.name(),
                points: view.scoring().map(|_| points),
            }),
            board: json!({
                "game": "domino",
                "line": laid_out(view.turns()),
                "last": last.map(Self::spelled),
                "dorme": view.draw().map(|_| view.left_to_draw()),
            }),
        }
    }
}

/// The seats that can open, once the player's tiles are `dealt`. Any may be due in the first game.
fn openers(dealt: &Observed, hand_number: u64) -> impl Iterator<Item = Seat> {
    let due = dealt.view().standing.free_opener.filter(|_| hand_number > 1);
    let seats = dealt.view().seats().filter(move |&seat| due.is_none_or(|due| due == seat));
    seats.filter(|&seat| dealt.opened_by(seat).can_open())
}

/// The tiles that each other seat has laid open for the count.
fn shown(transcript: &Transcript) -> Hands {
    let mut hands = Hands::default();
    for event in transcript.events() {
        if let Event::Shown(seat, tile) = *event {
            hands[seat.index()] = hands[seat.index()].with(tile);
        }
    }
    hands
}

/// The next seat to lay its tiles open. A block is counted from every hand, and a Latin game from
/// those of the losers.
fn seat_to_show(transcript: &Transcript) -> Option<Seat> {
    let view = transcript.observed().view();
    let outcome = transcript.observed().outcome()?;
    let is_latin = view.scoring() == Some(Scoring::Latin);
    let is_counted = |seat: Seat| match outcome {
        SeenEnd::Blocked => true,
        SeenEnd::Out(verdict) => is_latin && !verdict.winners.contains(seat),
    };
    let is_hidden = |seat: Seat| shown(transcript)[seat.index()].len() < view.tiles_held(seat);
    view.seats().find(|&seat| seat != OWN && is_counted(seat) && is_hidden(seat))
}

/// The tiles that `seat` may hold, or any that is left once the others' have taken those.
fn showable(transcript: &Transcript, seat: Seat) -> Hand {
    let (view, shown) = (transcript.observed().view(), shown(transcript));
    let left = view.unseen().minus(Hand::pooled(&shown));
    let holders = transcript.observed().hidden().expect("each move was checked").sampler.holders();
    let possible = left.common(possible_tiles(&holders, seat));
    if possible.len() < view.tiles_held(seat) - shown[seat.index()].len() { left } else { possible }
}

/// The verdict and the hands that were left, once all of those that count are known.
fn counted(transcript: &Transcript) -> Option<(Verdict, Hands)> {
    let observed = transcript.observed();
    if observed.unnamed() > 0 || seat_to_show(transcript).is_some() {
        return None;
    }
    let mut left = shown(transcript);
    left[OWN.index()] = observed.view().hand();
    match observed.outcome()? {
        SeenEnd::Out(verdict) => Some((verdict, left)),
        SeenEnd::Blocked => Some((observed.state(left).settle(observed.view().terms), left)),
    }
}

/// The standing of a match, once this game of it has been counted.
fn standing_after(transcript: &Transcript) -> Option<Standing> {
    let view = transcript.observed().view();
    let (verdict, left) = counted(transcript)?;
    let last = view.turns().last().map_or(LastTile::Plain, LastTile::of);
    let pay = usual_pay(view.scoring()?, verdict, last, &left);
    Some(view.standing.after(view.terms, view.opener(), verdict.winner(view.opener()), pay))
}
