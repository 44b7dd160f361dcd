//! The table between two taps.

use serde_json::{Value, json};

use super::follower::{ActionOf, Entry, EntryOf, Follower};
use crate::Seat;
use crate::game::steppable::Steppable;

/// At practice, the tap that lets the next move be made for the player.
const GO_ON: &str = "go";

#[derive(Clone)]
pub(super) struct Moment<F: Follower> {
    pub follower: F,
    /// At practice, the true game.
    truth: Option<F::State>,
    /// The player's place after the opener, if that was given beforehand.
    place: Option<Seat>,
    entries: Vec<EntryOf<F>>,
}

impl<F: Follower> Moment<F> {
    pub fn first(follower: F, truth: Option<F::State>, place: Option<Seat>) -> Moment<F> {
        Moment { follower, truth, place, entries: Vec::new() }.settled()
    }

    /// `None` if `tap` is not on offer.
    pub fn after(&self, tap: &str) -> Option<Moment<F>> {
        if self.waits_to_go_on() {
            return (tap == GO_ON).then(|| self.with(Entry::Move(self.true_move())));
        }
        if let Some(&entry) = self.entries.iter().find(|&&entry| self.tap(entry) == tap) {
            return Some(self.with(entry));
        }
        // To play on at the brink may go without saying.
        let play_on = self.entries.iter().find(|&&entry| self.tap(entry) == "move:play")?;
        self.with(*play_on).after(tap)
    }

    /// The scene, with the kind of entry that is due and each choice for it.
    pub fn json(&self) -> Value {
        let mut scene = json!(self.follower.scene());
        scene["hand_number"] = self.follower.hand_number().into();
        scene["is_own_turn"] = self.has_own_move().into();
        if self.waits_to_go_on() {
            scene["pick"] = GO_ON.into();
            scene["choices"] = json!([]);
            return scene;
        }
        scene["pick"] = self.entries.first().map(|&entry| kind(entry)).into();
        if let Some(Entry::Shown(seat, _)) = self.entries.first() {
            scene["seat"] = seat.number().into();
        }
        scene["choices"] = self.entries.iter().map(|&entry| self.choice(entry)).collect();
        scene
    }

    pub fn has_own_move(&self) -> bool {
        self.is_move_due() && self.follower.is_own_turn()
    }

    fn is_move_due(&self) -> bool {
        matches!(self.entries.first(), Some(Entry::Move(_)))
    }

    fn waits_to_go_on(&self) -> bool {
        self.truth.is_some() && self.is_move_due() && !self.follower.is_own_turn()
    }

    /// A blocked game is over before the passes that tell its players so.
    fn is_truth_ahead(&self, truth: &F::State) -> bool {
        truth.seat().is_none() || truth.hand_number() > self.follower.hand_number()
    }

    fn true_move(&self) -> ActionOf<F> {
        let truth = self.truth.as_ref().expect("only practice goes on by itself");
        match self.entries.last() {
            Some(&Entry::Move(pass)) if self.is_truth_ahead(truth) => pass,
            _ => {
                "sharp".parse().and_then(|sharp| truth.suggest(&sharp)).expect("sharp never fails")
            }
        }
    }

    fn with(&self, entry: EntryOf<F>) -> Moment<F> {
        let mut next = self.clone();
        if let (Entry::Move(action), Some(truth)) = (entry, &mut next.truth)
            && !self.is_truth_ahead(truth)
        {
            truth.take(action);
        }
        next.follower.enter(entry);
        next.settled()
    }

    /// After all that the player need not be asked.
    fn settled(mut self) -> Moment<F> {
        loop {
            self.entries = self.follower.entries();
            let Some(entry) = self.known_entry() else { return self };
            self.follower.enter(entry);
        }
    }

    fn known_entry(&self) -> Option<EntryOf<F>> {
        let first = *self.entries.first()?;
        let mut entries = self.entries.iter().copied();
        match (first, &self.truth) {
            (Entry::Move(_) | Entry::NextHand, _) => None,
            (_, Some(truth)) => entries.find(|&entry| self.follower.is_true(entry, truth)),
            (Entry::Opener(_), None) if self.entries.len() > 1 => {
                let place = self.place.filter(|_| self.follower.hand_number() == 1)?;
                let opener = Seat::FIRST.turns_after(place, self.follower.scene().players);
                entries.find(|&entry| entry == Entry::Opener(Seat::at(opener)))
            }
            (Entry::Opener(_), None) => Some(first),
            (Entry::Shown(seat, _), None) => {
                let scene = self.follower.scene();
                let missing = scene.held[seat.index()] - scene.open[seat.index()].len();
                (self.entries.len() == missing).then_some(first)
            }
            _ => None,
        }
    }

    fn word(&self, entry: EntryOf<F>) -> String {
        match entry {
            Entry::Opener(seat) => seat.to_string(),
            Entry::Vira(piece)
            | Entry::Held(piece)
            | Entry::Partners(piece)
            | Entry::Shown(_, piece) => F::spelled(piece),
            Entry::Move(action) => F::State::spelled(action),
            Entry::NextHand => (self.follower.hand_number() + 1).to_string(),
        }
    }

    /// As the page's address keeps it, such as `hand:6x5`.
    fn tap(&self, entry: EntryOf<F>) -> String {
        format!("{}:{}", kind(entry), self.word(entry))
    }

    fn choice(&self, entry: EntryOf<F>) -> Value {
        let word = self.word(entry);
        let (label, piece) = match entry {
            Entry::Move(action) => {
                let (named, piece) = self.follower.named(action);
                (Some(named.label), piece.map(F::spelled))
            }
            Entry::Opener(_) | Entry::NextHand => (None, None),
            _ => (None, Some(word.clone())),
        };
        json!({"tap": self.tap(entry), "word": word, "label": label, "piece": piece})
    }
}

fn kind<P, A>(entry: Entry<P, A>) -> &'static str {
    match entry {
        Entry::Opener(_) => "opener",
        Entry::Vira(_) => "vira",
        Entry::Held(_) => "hand",
        Entry::Partners(_) => "partner",
        Entry::Move(_) => "move",
        Entry::Shown(..) => "shown",
        Entry::NextHand => "next",
    }
}
