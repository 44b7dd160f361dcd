//! The interactive game of the web page, in which one player records a real game as it goes, or
//! practises against a built-in strategy, or watches a game of a run.
//!
//! Each *tap* (a button press, sent as text such as `hand:6x5`) picks one of the events that can
//! come next, so the recorded game is always legal.

use serde::Serialize;
use serde_json::{Value, json};
use simstats_core::game::steppable::Steppable;
use simstats_core::{Result, Score, SearchBudget, Seat, join};

use crate::advice::{Analyst, Event, EventOf, Move, Observer, Reviewer, Transcript, from_opener};

/// The seat of the web page's user, which is always seat 1, whoever moves first.
pub(crate) const OWN: Seat = Seat::FIRST;
/// The kind of tap for a move that the program makes, as in `go:6x5`. The tap names the move, so that
/// a game is followed again without asking any strategy.
const GO: &str = "go";

type Rules<G> = <<G as LiveGame>::Truth as Steppable>::Rules;
type Player<G> = <<G as LiveGame>::Truth as Steppable>::Player;

/// The game-specific part of a [`LiveTable`].
pub trait LiveGame: Observer {
    /// The full game state, with every hand known. A practice game deals one, and the program plays
    /// the other seats in it.
    type Truth: Steppable<Action = Self::Action>;
    type Analyst: Analyst<Observed = Self, Player = Player<Self>>;

    /// The player's view before the first deal, and the rules as [`Steppable::start`] takes them.
    fn new_table(rules: &Rules<Self>) -> Result<(Self, Rules<Self>)>;

    /// The events that can come next in this hand, each of which leaves the game legal. All are of
    /// one kind, but that moves may end in [`Event::Defer`].
    fn offers(transcript: &Transcript<Self>, hand_number: u64) -> Vec<EventOf<Self>>;

    /// The transcript that starts the next hand, if this hand is over and the match is not.
    fn next_hand(transcript: &Transcript<Self>) -> Option<Transcript<Self>>;

    /// Whether `event` (who moves first, or which tile or card is where) agrees with the dealt game
    /// `truth`, which may already be in a later hand.
    fn is_true(event: EventOf<Self>, truth: &Self::Truth, hand_number: u64) -> bool;

    /// Makes a legal move in the dealt game.
    fn take(truth: &mut Self::Truth, played: Move<Self::Action>) {
        truth.take(played.action);
    }

    /// A tile or card as text for the web page, such as `6x5`.
    fn spelled(piece: Self::Piece) -> String;

    /// The tile or card that `action` plays, if any.
    fn piece(action: Self::Action) -> Option<Self::Piece>;

    fn scene(transcript: &Transcript<Self>) -> Scene;
}

/// Everything that the web page needs to draw the game. Lists by seat start with the user's.
#[derive(Serialize)]
pub struct Scene {
    pub players: usize,
    pub teams: bool,
    /// The score of a match, with the player's side first.
    pub score: Option<Score>,
    pub target: Option<u32>,
    /// The seat to play.
    pub seat: Option<usize>,
    pub hand: Vec<String>,
    /// The number of pieces that each seat holds.
    pub held: Vec<usize>,
    /// The tiles or cards of each seat that have been revealed to the user.
    pub open: Vec<Vec<String>>,
    /// Each seat's last action, if it played no tile or card: a pass, a draw or a bet.
    pub said: Vec<Option<String>>,
    /// Every tile of the set, or every card of the deck.
    pub pieces: Vec<String>,
    /// The unseen pieces whose likely holder is worth showing: any tile, or truco's trumps.
    pub unseen: Vec<String>,
    /// Whether the player can ask for perfect play, which takes seconds to solve.
    pub can_solve: bool,
    pub finish: Option<Finish>,
    /// The fields that only domino or only truco has.
    pub board: Value,
}

/// The result of a game or a hand.
#[derive(Serialize)]
pub struct Finish {
    pub winners: Vec<usize>,
    pub ending: &'static str,
    /// The points that the winners scored, in a match.
    pub points: Option<u32>,
}

/// A game or a whole match on the web page, as its user at seat 1 follows it.
pub struct LiveTable<G: LiveGame> {
    first: Snapshot<G>,
    /// Each accepted tap (button press), with the state after it, so adding or undoing one is
    /// cheap.
    later: Vec<(String, Snapshot<G>)>,
    /// The last search, kept so that a truco hand that it solved can be reused.
    analyst: Option<G::Analyst>,
}

impl<G: LiveGame> LiveTable<G> {
    /// Sets up a game. `deal` has a seed, and the number of a game of that seed. With the seed it
    /// is a practice game, in which the program deals and plays the other seats. With the number
    /// too, it plays all of them. `place` is the user's turn in the first hand, where 1 moves first.
    pub fn new(rules: &Rules<G>, deal: [Option<u64>; 2], place: Option<Seat>) -> Result<Self> {
        let [seed, replayed] = deal;
        let (observed, rules) = G::new_table(rules)?;
        let truth =
            seed.map(|seed| G::Truth::start(&rules, seed, replayed.unwrap_or(1))).transpose()?;
        let (transcript, is_replay) = (Transcript::new([observed]), replayed.is_some());
        let first =
            Snapshot { transcript, hand_number: 1, truth, is_replay, place, offers: Vec::new() };
        Ok(LiveTable { first: first.settled(), later: Vec::new(), analyst: None })
    }

    /// This table, with its first game already under way as in `transcript`.
    pub fn joined_at(self, transcript: Transcript<G>) -> Self {
        LiveTable { first: Snapshot { transcript, ..self.first }.settled(), ..self }
    }

    /// The tap for the move that `strategy` would make, if it is the program's turn.
    pub fn suggest(&self, strategy: &str) -> Result<Option<String>> {
        let Some(truth) = self.now().truth_to_move() else { return Ok(None) };
        let action =
            self.now().last_pass(truth).map_or_else(|| truth.suggest(&strategy.parse()?), Ok)?;
        Ok(Some(format!("{GO}:{}", G::Truth::spelled(action))))
    }

    /// Replays `taps`, the user's inputs from the start, up to the first that is not allowed.
    /// Returns what the web page must then draw, as JSON.
    pub fn follow(&mut self, taps: &[String]) -> Value {
        let same = self.later.iter().zip(taps).take_while(|((own, _), tap)| own == *tap).count();
        self.later.truncate(same);
        for tap in &taps[same..] {
            let Some(next) = self.now().after(tap) else { break };
            self.later.push((tap.clone(), next));
        }
        let mut scene = self.now().json();
        scene["taken"] = self.later.len().into();
        scene
    }

    /// The advice as JSON, or null if it is not the user's turn.
    pub fn advice(&mut self, players: &[Player<G>], budget: &SearchBudget) -> Result<Value> {
        let now = self.now();
        let Some(opener) = now.transcript.opener().filter(|_| now.has_own_move()) else {
            return Ok(Value::Null);
        };
        let observed = &now.transcript.observed.renumbered();
        let players = &from_opener(players, opener);
        let analyst = G::Analyst::new(observed, players, self.analyst.take(), budget.pool)?;
        let mut advice = self.analyst.insert(analyst).advice(observed, budget)?;
        advice.strategies.truncate(1);
        for (_, chances) in &mut advice.appraisal.holders {
            chances[..advice.players].rotate_right(opener.index());
        }
        Ok(advice.json())
    }

    /// The review of the hand that has just ended, as JSON. It is null during a hand, and after one
    /// that was played without seeing the cards.
    pub fn review(&mut self, players: &[Player<G>], budget: &SearchBudget) -> Result<Value> {
        let transcript = self.now().transcript.clone();
        if G::scene(&transcript).finish.is_none() || transcript.observed.is_blind() {
            return Ok(Value::Null);
        }
        let analyst = self.analyst.take();
        let mut reviewer = Reviewer { players, budget: *budget, is_detailed: true, analyst };
        let hand = reviewer.review(transcript)?;
        self.analyst = reviewer.analyst;
        let mut review = hand.json();
        // For each move, the number of taps that lead to the position before it.
        let snapshots = [&self.first].into_iter().chain(self.later.iter().map(|(_, it)| it));
        let course =
            Vec::from_iter(snapshots.map(|it| (it.hand_number, it.transcript.moves().count())));
        for (index, played) in review["moves"].as_array_mut().into_iter().flatten().enumerate() {
            played["taps"] =
                course.iter().rposition(|&it| it <= (self.now().hand_number, index)).into();
        }
        Ok(review)
    }

    fn now(&self) -> &Snapshot<G> {
        self.later.last().map_or(&self.first, |(_, snapshot)| snapshot)
    }
}

/// The state of the game between two taps (button presses).
#[derive(Clone)]
struct Snapshot<G: LiveGame> {
    /// The hand under way.
    transcript: Transcript<G>,
    hand_number: u64,
    /// The full game with every hand known, in a practice game only.
    truth: Option<G::Truth>,
    /// Whether the program plays the user's seat too.
    is_replay: bool,
    /// The user's turn in the first hand, where 1 moves first, if it was given beforehand.
    place: Option<Seat>,
    /// The events that can come next.
    offers: Vec<EventOf<G>>,
}

impl<G: LiveGame> Snapshot<G> {
    /// The state after the input `tap`, or `None` if that input is not allowed now.
    fn after(&self, tap: &str) -> Option<Snapshot<G>> {
        if let Some(truth) = self.truth_to_move() {
            let actions = self.last_pass(truth).map_or_else(|| truth.options(), |pass| vec![pass]);
            let action =
                actions.into_iter().find(|&it| tap == format!("{GO}:{}", G::Truth::spelled(it)))?;
            return Some(self.with(Event::Move(self.transcript.next_move(action))));
        }
        let offered = |tap| self.offers.iter().copied().find(|&event| self.tap(event) == tap);
        match offered(tap) {
            Some(event) => Some(self.with(event)),
            // Where a truco side may concede the hand, a later move implies that it chose to play.
            None => self.with(offered("move:play")?).after(tap),
        }
    }

    /// The JSON for the web page: what to draw, the kind of event due next and each choice for it.
    fn json(&self) -> Value {
        let mut scene = json!(G::scene(&self.transcript));
        scene["hand_number"] = self.hand_number.into();
        scene["is_own_turn"] = self.has_own_move().into();
        if self.truth_to_move().is_some() {
            scene["pick"] = GO.into();
            scene["choices"] = json!([]);
            return scene;
        }
        scene["pick"] = self.offers.first().map(|&event| self.words(event).0).into();
        if let Some(Event::Shown(seat, _)) = self.offers.first() {
            scene["seat"] = seat.number().into();
        }
        scene["choices"] = self.offers.iter().map(|&event| self.choice(event)).collect();
        scene
    }

    fn is_move_due(&self) -> bool {
        matches!(self.offers.first(), Some(Event::Move(_)))
    }

    fn has_own_move(&self) -> bool {
        self.is_move_due() && self.transcript.observed.is_own_turn() && !self.is_replay
    }

    /// The full game, if this is a practice game and the program must make the next move.
    fn truth_to_move(&self) -> Option<&G::Truth> {
        self.truth.as_ref().filter(|_| self.is_move_due() && !self.has_own_move())
    }

    /// Whether the full game `truth` has already ended this hand. It ends a blocked domino game at
    /// once, while the user has yet to see every seat pass.
    fn is_truth_ahead(&self, truth: &G::Truth) -> bool {
        truth.seat().is_none() || truth.hand_number() > self.hand_number
    }

    /// The pass that the program must make to show that the game is blocked, if it is.
    fn last_pass(&self, truth: &G::Truth) -> Option<G::Action> {
        let Some(Event::Move(pass)) = self.offers.last() else { return None };
        self.is_truth_ahead(truth).then_some(pass.action)
    }

    /// The state after `event`, which must be one of `self.offers`.
    fn with(&self, event: EventOf<G>) -> Snapshot<G> {
        let mut next = self.clone();
        if let (Event::Move(played), Some(truth)) = (event, &mut next.truth)
            && !self.is_truth_ahead(truth)
        {
            G::take(truth, played);
        }
        if event == Event::NextHand {
            next.transcript = G::next_hand(&self.transcript).expect("it was on offer");
            next.hand_number += 1;
        } else {
            next.transcript.push(event);
        }
        next.settled()
    }

    /// Applies each event that needs no input from the user, then lists the events that can follow.
    fn settled(mut self) -> Snapshot<G> {
        loop {
            self.offers = G::offers(&self.transcript, self.hand_number);
            if self.truth.is_none() && matches!(self.offers[..], [Event::Shown(..), ..]) {
                // At a real table, the hands that do not count need not be shown.
                let is_counted = G::scene(&self.transcript).finish.is_some();
                self.offers.retain(|_| !is_counted);
            }
            // The user answers for the pair. At a real table, the partner may still have done so.
            let may_defer = self.offers.last() == Some(&Event::Defer) && !self.is_replay;
            let is_new = self.transcript.events.last() != Some(&Event::Defer);
            if may_defer && is_new && self.transcript.observed.to_play() != Some(OWN) {
                self.transcript.push(Event::Defer);
                continue;
            }
            self.offers.pop_if(|last| *last == Event::Defer && self.truth.is_some());
            self.offers.extend(G::next_hand(&self.transcript).map(|_| Event::NextHand));
            let Some(event) = self.known_event() else { return self };
            self.transcript.push(event);
        }
    }

    /// The next event if the user need not be asked: the practice deal decides it, or only one
    /// fits.
    fn known_event(&self) -> Option<EventOf<G>> {
        let first = *self.offers.first()?;
        let mut offers = self.offers.iter().copied();
        match (first, &self.truth) {
            (Event::Move(_) | Event::NextHand, _) => None,
            (_, Some(truth)) => offers.find(|&event| G::is_true(event, truth, self.hand_number)),
            (Event::Opener(_), None) if self.offers.len() > 1 => {
                let place = self.place.filter(|_| self.hand_number == 1)?;
                let opener = OWN.turns_after(place, G::scene(&self.transcript).players);
                offers.find(|&event| event == Event::Opener(Seat::at(opener)))
            }
            (Event::Opener(_), None) => Some(first),
            (Event::Shown(seat, _), None) => {
                let scene = G::scene(&self.transcript);
                let missing = scene.held[seat.index()] - scene.open[seat.index()].len();
                (self.offers.len() == missing).then_some(first)
            }
            _ => None,
        }
    }

    /// The two halves of an event's text: its kind and its value, as in `("hand", "6x5")`.
    fn words(&self, event: EventOf<G>) -> (&'static str, String) {
        match event {
            Event::Opener(seat) => ("opener", seat.to_string()),
            Event::Vira(piece) => ("vira", G::spelled(piece)),
            Event::Held(_, piece) => ("hand", G::spelled(piece)),
            Event::Partners(_, piece) => ("partner", G::spelled(piece)),
            Event::Signal(_, signal) => ("signal", join(signal.iter().filter(|&&it| it > 0), ".")),
            Event::Defer => ("defer", String::new()),
            Event::Move(played) => ("move", G::Truth::spelled(played.action)),
            Event::Shown(_, piece) => ("shown", G::spelled(piece)),
            Event::NextHand => ("next", (self.hand_number + 1).to_string()),
        }
    }

    /// An event as the web page's URL stores it, such as `hand:6x5`.
    fn tap(&self, event: EventOf<G>) -> String {
        let (kind, word) = self.words(event);
        format!("{kind}:{word}")
    }

    /// The JSON for the button that picks `event` on the web page.
    fn choice(&self, event: EventOf<G>) -> Value {
        let (_, word) = self.words(event);
        let label = |action| self.transcript.observed.named(action).label;
        let (label, piece) = match event {
            Event::Move(it) => (Some(label(it.action)), G::piece(it.action).map(G::spelled)),
            Event::Vira(_) | Event::Held(..) | Event::Partners(..) | Event::Shown(..) => {
                (None, Some(word.clone()))
            }
            _ => (None, None),
        };
        json!({"tap": self.tap(event), "word": word, "label": label, "piece": piece})
    }
}
