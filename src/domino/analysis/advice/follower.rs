//! A game or a match, as the player at seat 1 follows it.

use serde_json::json;

use super::analyst::DominoAnalyst;
use super::answer::advice;
use super::commentary::named;
use super::story::seen_story;
use crate::advice::review::Story;
use crate::advice::sitting::{Entry, Finish, Follower, Scene};
use crate::advice::{Advice, Named};
use crate::domino::engine::GameState;
use crate::domino::players::spelled;
use crate::domino::rules::{
    Action, Hand, Hands, LastTile, Observed, Opening, Rules, Scoring, SeenEnd, Standing, Tile,
    Verdict, laid_out, usual_pay,
};
use crate::game::steppable::Steppable;
use crate::search::SearchBudget;
use crate::{Error, Seat};

const OWN: Seat = Seat::FIRST;

#[derive(Clone)]
pub(crate) struct DominoFollower {
    rules: Rules,
    standing: Standing,
    hand_number: u64,
    /// Until it is known, the game is taken to be the player's to open.
    opener: Option<Seat>,
    observed: Observed,
    /// Those that were dealt, and then those that were drawn.
    own_tiles: Vec<Tile>,
    moves: Vec<(Seat, Action)>,
    shown: Hands,
}

impl Follower for DominoFollower {
    type Piece = Tile;
    type State = GameState;
    type Analyst = DominoAnalyst;

    fn new(rules: &Rules) -> Result<(DominoFollower, Rules), Error> {
        // A match's later games may open with any tile, but its rules are those of the first.
        let opening = if rules.scoring.is_some() { Opening::HighestDouble } else { rules.opening };
        let table = Rules { opening, ..rules.clone() };
        table.check()?;
        Ok((DominoFollower::before_deal(&table, Standing::first(rules), 1), table))
    }

    fn entries(&self) -> Vec<Entry<Tile, Action>> {
        let observed = &self.observed;
        if self.opener.is_none() {
            return self.entries_of_deal();
        }
        if observed.unnamed() > 0 {
            return observed.nameable().iter().map(Entry::Held).collect();
        }
        if observed.outcome().is_none() {
            return possible_actions(observed).map(Entry::Move).collect();
        }
        if let Some(seat) = self.seat_to_show() {
            return self.showable(seat).iter().map(|tile| Entry::Shown(seat, tile)).collect();
        }
        let [own, other] = self.standing_now().score;
        let goes_on = observed.view().target().is_some_and(|target| own.max(other) < target);
        Vec::from_iter(goes_on.then_some(Entry::NextHand))
    }

    fn enter(&mut self, entry: Entry<Tile, Action>) {
        match entry {
            Entry::Opener(seat) => {
                self.opener = Some(seat);
                self.observed = self.opened_by(seat, self.dealt());
            }
            Entry::Held(tile) => {
                self.own_tiles.push(tile);
                let tiles = Hand::only(tile);
                self.observed = self.observed.knowing(tiles).expect("it was on offer");
            }
            Entry::Move(action) => {
                self.moves.push((self.observed.to_play().expect("it was on offer"), action));
                self.observed = self.observed.after(action).expect("it was on offer");
            }
            Entry::Shown(seat, tile) => {
                self.shown[seat.index()] = self.shown[seat.index()].with(tile)
            }
            Entry::NextHand => {
                *self = Self::before_deal(&self.rules, self.standing_now(), self.hand_number + 1)
            }
            Entry::Vira(_) | Entry::Partners(_) => unreachable!("domino offers neither"),
        }
    }

    fn is_true(&self, entry: Entry<Tile, Action>, state: &GameState) -> bool {
        let earlier = state.previous().filter(|_| state.hand_number() > self.hand_number);
        let position = earlier.unwrap_or(state.position());
        let hands = position.state().hands();
        match entry {
            Entry::Opener(seat) => position.to_play() == Some(seat),
            Entry::Held(tile) => hands[OWN.index()].contains(tile),
            Entry::Shown(seat, tile) => hands[seat.index()].contains(tile),
            _ => false,
        }
    }

    fn spelled(tile: Tile) -> String {
        Action::Open(tile).spelled()
    }

    fn named(&self, action: Action) -> (Named, Option<Tile>) {
        (named(action), action.laid().map(|laid| laid.tile))
    }

    fn scene(&self) -> Scene {
        let view = self.observed.view();
        let said = |seat| {
            let &(_, action) = self.moves.iter().rfind(|(mover, _)| *mover == seat)?;
            action.laid().is_none().then(|| action.spelled())
        };
        let is_under_way = self.opener.is_some() && self.observed.outcome().is_none();
        let last = self.moves.iter().rev().find_map(|(_, action)| action.laid());
        Scene {
            players: self.rules.players,
            teams: view.terms.teams,
            score: view.scoring().map(|_| self.standing_now().score),
            target: view.target(),
            seat: self.observed.to_play().filter(|_| is_under_way).map(Seat::number),
            hand: spelled(view.hand()),
            held: view.seats().map(|seat| view.tiles_held(seat)).collect(),
            open: view.seats().map(|seat| spelled(self.shown[seat.index()])).collect(),
            said: view.seats().map(said).collect(),
            pieces: spelled(Hand::ALL),
            unseen: spelled(view.unseen()),
            can_solve: false,
            finish: self.verdict().map(|verdict| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending.name(),
                points: view.scoring().map(|_| self.points()),
            }),
            board: json!({
                "game": "domino",
                "line": laid_out(view.turns()),
                "last": last.map(|laid| Self::spelled(laid.tile)),
                "dorme": view.draw().map(|_| view.left_to_draw()),
            }),
        }
    }

    fn hand_number(&self) -> u64 {
        self.hand_number
    }

    fn opener(&self) -> Option<Seat> {
        self.opener
    }

    fn is_own_turn(&self) -> bool {
        self.observed.to_play() == Some(OWN)
    }

    fn observed(&self) -> Observed {
        Observed::of(&self.observed.view())
    }

    fn advice(&self, analyst: &DominoAnalyst, budget: &SearchBudget) -> Result<Advice, Error> {
        advice(&self.rules, &self.observed(), analyst, 1, budget)
    }

    fn story(&self) -> Result<Option<Story<Observed>>, Error> {
        let Some(opener) = self.verdict().and(self.opener) else { return Ok(None) };
        let start = Observed::of(&self.opened_by(opener, self.dealt()).view());
        let actions = Vec::from_iter(self.moves.iter().map(|&(_, action)| action));
        seen_story(&start, &actions, &self.own_tiles[self.rules.hand_size..]).map(Some)
    }
}

impl DominoFollower {
    fn before_deal(rules: &Rules, standing: Standing, hand_number: u64) -> DominoFollower {
        DominoFollower {
            rules: rules.clone(),
            standing,
            hand_number,
            opener: None,
            observed: Observed::new(rules.terms(), standing, OWN, OWN),
            own_tiles: Vec::new(),
            moves: Vec::new(),
            shown: Hands::default(),
        }
    }

    fn dealt(&self) -> Hand {
        self.own_tiles.iter().take(self.rules.hand_size).copied().collect()
    }

    fn opened_by(&self, opener: Seat, dealt: Hand) -> Observed {
        let blank = Observed::new(self.rules.terms(), self.standing, opener, OWN);
        blank.knowing(dealt).expect("each tile was on offer")
    }

    /// The player's tiles, and then who opens.
    fn entries_of_deal(&self) -> Vec<Entry<Tile, Action>> {
        match self.observed.unnamed() {
            0 => self.openers(self.dealt()).map(Entry::Opener).collect(),
            unnamed => {
                let can_be_opened = |&tile: &Tile| {
                    unnamed > 1 || self.openers(self.dealt().with(tile)).next().is_some()
                };
                self.observed.nameable().iter().filter(can_be_opened).map(Entry::Held).collect()
            }
        }
    }

    fn openers(&self, dealt: Hand) -> impl Iterator<Item = Seat> {
        let due = self.standing.free_opener.filter(|_| self.hand_number > 1);
        let seats =
            Seat::all(self.rules.players).filter(move |&seat| due.is_none_or(|due| due == seat));
        seats.filter(move |&seat| self.opened_by(seat, dealt).can_open())
    }

    /// A block is counted from every hand, and a Latin game from those of the losers.
    fn seat_to_show(&self) -> Option<Seat> {
        let view = self.observed.view();
        let outcome = self.observed.outcome()?;
        let is_counted = |seat: Seat| match outcome {
            SeenEnd::Blocked => true,
            SeenEnd::Out(verdict) => {
                view.scoring() == Some(Scoring::Latin) && !verdict.winners.contains(seat)
            }
        };
        let is_hidden = |seat: Seat| self.shown[seat.index()].len() < view.tiles_held(seat);
        view.seats().find(|&seat| seat != OWN && is_counted(seat) && is_hidden(seat))
    }

    /// The tiles that `seat` may hold, or any that is left once the others' have taken those.
    fn showable(&self, seat: Seat) -> Hand {
        let view = self.observed.view();
        let left = view.unseen().minus(Hand::pooled(&self.shown));
        let holders = self.observed.hidden().expect("each move was checked").sampler.holders();
        let possible = holders.iter().filter(|(_, chances)| chances[seat.index()] > 0.0);
        let possible = left.common(possible.map(|&(tile, _)| Tile::at(tile.into())).collect());
        let missing = view.tiles_held(seat) - self.shown[seat.index()].len();
        if possible.len() < missing { left } else { possible }
    }

    /// As far as they are known.
    fn hands_left(&self) -> Hands {
        let mut hands = self.shown;
        hands[OWN.index()] = self.observed.view().hand();
        hands
    }

    fn verdict(&self) -> Option<Verdict> {
        if self.opener.is_none() || self.observed.unnamed() > 0 || self.seat_to_show().is_some() {
            return None;
        }
        Some(match self.observed.outcome()? {
            SeenEnd::Out(verdict) => verdict,
            SeenEnd::Blocked => self.observed.state(self.hands_left()).settle(&self.rules.terms()),
        })
    }

    /// With the game under way counted, once it is over.
    fn standing_now(&self) -> Standing {
        let view = self.observed.view();
        let Some((verdict, scoring)) = self.verdict().zip(view.scoring()) else {
            return self.standing;
        };
        let last = view.turns().last().map_or(LastTile::Plain, LastTile::of);
        let pay = usual_pay(scoring, verdict, last, &self.hands_left());
        self.standing.after(view.terms, view.opener(), verdict.winner(view.opener()), pay)
    }

    fn points(&self) -> u32 {
        self.standing_now().score.iter().sum::<u32>() - self.standing.score.iter().sum::<u32>()
    }
}

fn possible_actions(observed: &Observed) -> impl Iterator<Item = Action> {
    let is_own = observed.to_play() == Some(OWN);
    observed.actions().into_iter().filter(move |&action| !is_own || observed.after(action).is_ok())
}
