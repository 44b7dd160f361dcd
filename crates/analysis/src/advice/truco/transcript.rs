//! Builds truco transcripts (lists of a hand's events) from three sources: moves that a user wrote,
//! a hand of a log, and taps on the web page. Also describes the hand for that page to draw.

use serde_json::{Value, json};
use simstats_core::{
    Block, Error, Field, MAX_PLAYERS, Noun, ObservedGame, Result, Score, Seat, TextTable, Verb,
    impossible, invalid, require, seat_at_table, tr, unreadable,
};
use simstats_truco::engine::GameState;
use simstats_truco::output::ranking_facts;
use simstats_truco::players::bot::{seen_cards, spelled};
use simstats_truco::rules::{
    Action, Card, CardReader, FIRST_SIDE, HAND_SIZE, Hand, HandKind, Impossible, Match, Observed,
    PartnerCards, PlayError, Rules, SECOND_SIDE, TARGET, TIED, TypedMove, Variant, View,
    WEAKEST_MANILHA, WEAKEST_SIGNALLED, blind_hand, sorted, typed_moves,
};

use crate::advice::truco::{TrucoAnalyst, title_of};
use crate::advice::{ActionName, Event, Finish, LiveGame, Move, OWN, Observer, Scene, Transcript};
use crate::check::truco::PlayedHand;

type HandTranscript = Transcript<Observed>;

impl Observer for Observed {
    type Piece = Card;

    fn see(&mut self, event: Event<Card, Action>) {
        let (rules, leader, own) = (self.rules(), self.view().leader(), self.seat());
        let next = match event {
            Event::Opener(leader) => Ok(Observed::new(rules, leader, own)),
            Event::Vira(card) => Ok(Observed::new(&rules.clone().vira(card), leader, own)),
            Event::Held(seat, card) if seat == own => self.knowing(own, &[card]),
            Event::Partners(seat, card) if seat == own => self.knowing(own.partner(), &[card]),
            Event::Signal(seat, signal) if seat == own => Ok(self.clone().hinting(&signal)),
            Event::Defer => self.after(Action::Defer),
            Event::Move(played) => self.after(played.action),
            _ => return,
        };
        *self = next.expect("the event is possible");
    }

    fn named(&self, action: Action) -> ActionName {
        let action = self.seen(action);
        let variant = self.rules().variant;
        let truco = variant.stakes()[1];
        let label = match (action, variant.raised(self.view().betting.offered)) {
            (Action::PlayOn, _) => tr!("play"),
            (Action::Raise, Some(stake)) if stake == truco => tr!("raise to {stake} (truco)"),
            (Action::Raise, Some(stake)) => tr!("raise to {stake}"),
            _ => action.to_string(),
        };
        ActionName { name: action.spelled(), label }
    }

    fn offering(self, action: Action) -> Observed {
        if action == Action::Refuse { self.with_giving_up() } else { self }
    }

    fn is_blind(&self) -> bool {
        self.view().is_blind()
    }

    fn deal(seats: &[Observed]) -> Block {
        let worded = |[first, second]: Score| tr!("{first} to {second}, seat 1's side first");
        let score = seats[0].rules().score.map(|score| [tr!("Score"), worded(score)]);
        let hand = |it: View| [tr!("Seat {seat} holds", seat = it.seat()), it.hand.to_string()];
        let hands = seats.iter().map(Self::view).filter(|view| !view.is_blind()).map(hand);
        let ranking = ranking_facts(seats[0].view().board);
        Block::Table(TextTable::of_facts(score.into_iter().chain(ranking).chain(hands)))
    }

    fn result(&self) -> Option<String> {
        let verdict = self.outcome()?;
        if verdict.decision.side.is_none() {
            return Some(tr!("Nobody wins") + ".");
        }
        let winners = verdict.decision.winners(verdict.players).doing(Verb::WIN);
        Some(tr!("{winners} {points}.", points = Noun::POINT.counted(verdict.points().into())))
    }
}

/// A hand so far, as entered by the player who asks for advice. Seat 1 played the first card.
pub struct TypedHand {
    /// The rules. Their score has the asking player's side first.
    pub rules: Rules,
    /// The asking player's cards. They may include cards already played.
    pub hand: Hand,
    /// What the partner is known to hold. That too may include played cards.
    pub partner: Option<PartnerCards>,
    pub moves: String,
    pub seat: Option<Seat>,
}

impl TypedHand {
    /// The hand's events as the seat that must act saw them. A hand that is over is an error.
    pub(super) fn for_advice(&self) -> Result<HandTranscript> {
        let (rules, moves) = self.read()?;
        // A side that is alone at the brink (11 points in Paulista) first chooses whether to play.
        let decides = rules.hand_kind() == Some(HandKind::Brink(0)) && moves.is_empty();
        // A first replay finds the seat that must act.
        let replayed = replay(&rules, Seat::FIRST, &moves, decides)?;
        let position = replayed.observed.known_position();
        let Some(due) = position.to_play() else {
            let last = moves.last().expect("it takes a move to end a hand").number;
            return Err(impossible(last, tr!("it ends the hand, so the hand is already over")));
        };
        let seat = self.seat.unwrap_or(due);
        let may_answer = seat == due.partner() && position.check(Action::Defer).is_ok();
        require!(
            decides || seat == due || may_answer,
            "after these {--moves} it is the turn of seat {seat}, not of {--seat} {given}; seat 1 is whoever led the first trick",
            seat = due,
            given = seat
        );
        let mut transcript = self.as_seen_by(seat, decides)?;
        transcript.extend((transcript.observed.to_play() != Some(seat)).then_some(Event::Defer));
        let Some(PartnerCards { cards, strengths }) = &self.partner else { return Ok(transcript) };
        for &strength in strengths {
            let view = transcript.observed.view();
            let played = view.turns().iter().filter(|turn| turn.seat == seat.partner());
            let is_meant = |card: &Card| view.strength(*card) == strength && !cards.contains(card);
            if let Some(card) = played.map(|turn| turn.card).find(is_meant) {
                let name = rules.suits.respelled(&card.letters());
                return Err(
                    invalid!("partner"; "your partner has played {card}, so a bare rank in {--partner} may mean that card or another; name the played one as {name}, and add the rank only if another is held"),
                );
            }
            transcript.push(Event::Signal(seat, [strength, 0, 0]));
        }
        Ok(transcript)
    }

    /// Parses the moves, and checks the rules. Given a score or a raise, the hand is part of a
    /// match.
    fn read(&self) -> Result<(Rules, Vec<TypedMove>)> {
        let moves = typed_moves(&self.moves, self.rules.card_reader());
        let mut moves = moves.map_err(|(number, cause)| unreadable(number, cause))?;
        let mut rules = self.rules.clone();
        rules.is_match |=
            rules.score.is_some() || moves.iter().any(|it| it.action == Action::Raise);
        let partner = self.partner.as_ref().map(|partner| partner.cards);
        rules.check_with([self.hand].into_iter().chain(partner).collect())?;
        require!(partner.is_none() || rules.players == 4, "{--partner} needs {--players 4}");
        require!(
            partner.is_some() || !rules.house.signals,
            "with {--signals}, give your partner's manilhas, 3s and 2s as {--partner}, or else {--partner none}"
        );
        require!(!lacks_vira(&rules), "Paulista needs {--vira}, which sets the manilhas");
        seat_at_table(self.seat.map_or(1, Seat::number), rules.players)?;
        if rules.is_blind() {
            return Err(blind_hand());
        }
        if rules.score > Some([0, 0]) {
            number_from_the_leader(&rules, &mut moves);
        }
        Ok((rules, moves))
    }

    /// The transcript for `seat`: all the moves, and then the cards that it knows are still held.
    fn as_seen_by(&self, seat: Seat, decides: bool) -> Result<HandTranscript> {
        let (mut rules, moves) = self.read()?;
        rules.score.iter_mut().for_each(|score| score.rotate_left(seat.side()));
        let mut transcript = replay(&rules, seat, &moves, decides)?;
        let is_unnamed = |it: &Move<Action>| it.seat == seat && it.action == Action::CoverUnseen;
        if let Some(cover) = transcript.moves().find(is_unnamed) {
            return Err(impossible(cover.number, PlayError::CoverUnnamed));
        }
        let held = transcript.still_held(seat, self.hand, Field("hand"))?;
        transcript.extend(held.into_iter().map(|card| Event::Held(seat, card)));
        if let Some(partner) = &self.partner {
            let held = transcript.still_held(seat.partner(), partner.cards, Field("partner"))?;
            transcript.extend(held.into_iter().map(|card| Event::Partners(seat, card)));
        }
        Ok(transcript)
    }
}

/// For reviewing a hand that the user entered: the title, whether the hand is part of a match, and
/// the transcript, in which `seat` knows its cards from the deal on.
pub fn played(hand: &TypedHand, seat: Seat) -> Result<(String, bool, HandTranscript)> {
    let (_, moves) = hand.read()?;
    let typed = hand.as_seen_by(seat, moves.is_empty())?;
    let end = &typed.observed;
    let mut transcript = Transcript::new([Observed::before(&end.view())]);
    transcript.extend(end.known(seat).iter().map(|&card| Event::Held(seat, card)));
    if let Some(PartnerCards { cards, strengths }) = &hand.partner {
        // The partner's played cards were known from the start if they were shown or signalled.
        let (view, dealt) = (end.view(), end.known(seat.partner()));
        let is_signalled =
            |card| view.board.house.signals && view.strength(card) >= WEAKEST_SIGNALLED;
        let is_shown = view.betting.decider.is_some_and(|decider| decider.side() == seat.side());
        let known = dealt.iter().filter(|&&it| is_shown || is_signalled(it) || cards.contains(&it));
        let (named, implied): (Vec<Card>, Vec<Card>) = known.partition(|card| cards.contains(card));
        transcript.extend(named.into_iter().map(|card| Event::Partners(seat, card)));
        transcript.extend(strengths.iter().map(|&strength| Event::Signal(seat, [strength, 0, 0])));
        transcript.extend(implied.into_iter().map(|card| Event::Partners(seat, card)));
    }
    for &event in typed.events.iter().filter(|it| matches!(it, Event::Move(_) | Event::Defer)) {
        if let Event::Move(Move { number, action, .. }) = event {
            transcript.observed.after(action).map_err(|cause| impossible(number, cause))?;
        }
        transcript.push(event);
    }
    Ok((title_of(end.rules()), end.rules().is_match, transcript))
}

/// Plays the `moves` that a user wrote, in the first hand of a `game` that has just been dealt.
pub fn resume(game: &mut GameState, moves: &str, reader: CardReader) -> Result {
    let moves = typed_moves(moves, reader).map_err(|(number, cause)| unreadable(number, cause))?;
    let start = Observed::before(&game.position().seen_by(Seat::FIRST));
    for played in replay(start.rules(), Seat::FIRST, &moves, moves.is_empty())?.moves() {
        game.play_as(played.seat, played.action)
            .map_err(|cause| impossible(played.number, cause))?;
    }
    Ok(())
}

/// Plays a call that names its seat, such as `accept4`. `None` if `word` is no such call.
pub fn call(game: &mut GameState, word: &str) -> Option<Result> {
    let [typed] = typed_moves(word, CardReader::default()).ok()?[..] else { return None };
    let seat = Seat::new(typed.seat? as usize)?;
    Some(game.play_as(seat, typed.action).map_err(Error::invalid))
}

/// Renumbers the seats named in calls, such as a raise, so that seat 1 plays the first card.
///
/// A log numbers the seats once for a whole match, so in moves copied from a later hand another
/// seat may play first. At least two calls must agree on that seat, or a call out of turn would
/// pass for such a copy.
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
    if let Some(fit) = readings.find(|moves| replay(rules, Seat::FIRST, moves, false).is_ok()) {
        moves.copy_from_slice(&fit);
    }
}

/// The transcript of the `moves` for `seat`, with no cards known yet. A side that may concede the
/// hand is assumed to have chosen to play, unless `seat` `decides` that now.
fn replay(rules: &Rules, seat: Seat, moves: &[TypedMove], decides: bool) -> Result<HandTranscript> {
    let mut transcript = Transcript::new([Observed::new(rules, Seat::FIRST, seat)]);
    let is_said = moves.first().is_some_and(|typed| typed.action.is_decision());
    if transcript.observed.view().betting.decider.is_some() && !decides && !is_said {
        transcript.play(0, Action::PlayOn);
    }
    for typed @ &TypedMove { number, action, .. } in moves {
        let defers = typed.is_for_partner(transcript.observed.known_position());
        transcript.extend(defers.then_some(Event::Defer));
        let observed = &transcript.observed;
        if action.is_card() && observed.view().board.decision().is_some() {
            return Err(impossible(number, tr!("the hand is already over")));
        }
        // The seat named in a decision to play or concede is not checked: it depends on the asking
        // player's seat, which is not known yet.
        if let Some((named, due)) = typed.seat.zip(observed.to_play())
            && named != due.number() as u32
            && !action.is_decision()
        {
            let cause = tr!(
                "it is the turn of seat {due}, not of seat {named}; seat 1 is whoever led, and a call needs no number"
            );
            return Err(impossible(number, cause));
        }
        let next = observed.after(action);
        let next = next.map_err(|it| impossible(transcript.blamed(it).unwrap_or(number), it))?;
        typed.check_stake(next.known_position()).map_err(|cause| impossible(number, cause))?;
        transcript.play(number, action);
    }
    Ok(transcript)
}

impl HandTranscript {
    /// The number of the earlier move that `cause` shows to have been illegal.
    fn blamed(&self, cause: Impossible) -> Option<usize> {
        let Impossible::Illegal { step, .. } = cause else { return None };
        let earlier = self.observed.history()[..step].iter().filter(|&&it| it != Action::Defer);
        Some(self.moves().nth(earlier.count())?.number)
    }

    /// The cards `given` for `seat` that it has not played. If they cannot be its hand, or for a partner
    /// a part of it, the error names `flag`, the argument that they came from.
    fn still_held(&self, seat: Seat, given: Hand, flag: Field) -> Result<Vec<Card>> {
        let observed = &self.observed;
        let (mut held, mut hint) = (Vec::new(), String::new());
        let view = observed.view();
        if seat == view.seat && view.players() == 4 && view.betting.offered > view.betting.stake {
            let partner = seat.partner();
            hint = tr!("; if you are the partner and answer, add {--seat} {partner}");
        }
        for &card in given.iter() {
            let played = self.moves().find(|played| played.action.card() == Some(card));
            let Some((played, other)) = played.zip(observed.holder(card)) else {
                held.push(card);
                continue;
            };
            if other != seat {
                let cause = tr!("seat {other} plays {card}, but {flag} gives it to seat {seat}");
                return Err(impossible(played.number, cause + &hint));
            }
        }
        let needed = observed.unnamed(seat);
        require!(
            held.len() == needed || held.len() < needed && seat != observed.seat(),
            flag.0;
            "seat {seat} must hold {needed} now, but {flag} leaves it {held}; check it and {--moves}{hint}",
            needed = Noun::CARD.counted(needed as u64),
            held = held.len()
        );
        observed.knowing(seat, &held).map_err(|cause| match self.blamed(cause) {
            Some(number) => impossible(number, cause),
            None => Error::about(flag.0, cause),
        })?;
        Ok(held)
    }
}

/// The transcript of a hand from a log, as seen by the `only` seat, or by all seats if `None`.
pub fn logged(PlayedHand { start, steps }: &PlayedHand, only: Option<Seat>) -> HandTranscript {
    let seats = Seat::all(MAX_PLAYERS).filter(|&seat| only.is_none_or(|only| only == seat));
    // Whoever decides to play or concede sees the partner's cards.
    let mut start = start.clone();
    if let Some((Action::Defer, _)) = steps.first() {
        start.play(Action::Defer).expect("the log was checked");
    }
    let views = Vec::from_iter(seats.filter_map(|seat| start.view(seat)));
    let mut transcript = Transcript::new(views.iter().map(Observed::before));
    transcript.push(Event::Opener(views[0].leader()));
    for view in &views {
        transcript.extend(view.hand().iter().map(|&card| Event::Held(view.seat, card)));
        transcript.push(Event::Signal(view.seat, view.signal));
        transcript.extend(view.partner_cards().iter().map(|&it| Event::Partners(view.seat, it)));
    }
    for &(action, number) in steps {
        match action {
            Action::Defer => transcript.push(Event::Defer),
            _ => transcript.play(number, action),
        }
    }
    transcript
}

/// The key that groups a log's hands for solving: the score, starting with the side that plays
/// first, and the rank of the vira (the turned-up card). Hands with the same key share one
/// solution.
pub fn solve_key(PlayedHand { start, .. }: &PlayedHand) -> [u32; 3] {
    let view = start.seen_by(start.state().board.to_play);
    let [own, other] = view.score();
    [own, other, view.vira().map_or(0, Card::rank).into()]
}

impl LiveGame for Observed {
    type Truth = GameState;
    type Analyst = TrucoAnalyst;

    fn new_table(rules: &Rules) -> Result<(Observed, Rules)> {
        let is_match = rules.is_match || rules.score.is_some();
        let rules = Rules { is_match, ..rules.clone() };
        rules.check()?;
        Ok((Observed::new(&Rules { vira: None, ..rules.clone() }, OWN, OWN), rules))
    }

    fn offers(transcript: &HandTranscript, _: u64) -> Vec<Event<Card, Action>> {
        let observed = &transcript.observed;
        let rules = observed.rules();
        let deck = rules.house.deck.cards();
        let sees_partner = rules.players == 4 && observed.view().betting.decider == Some(OWN);
        let has_signalled = transcript.events.iter().any(|it| matches!(it, Event::Signal(..)));
        if transcript.opener().is_none() {
            Seat::all(rules.players).map(Event::Opener).collect()
        } else if lacks_vira(rules) {
            deck.map(Event::Vira).collect()
        } else if observed.unnamed(OWN) > 0 && !observed.is_blind() {
            let fits = |&card: &Card| observed.knowing(OWN, &[card]).is_ok();
            deck.filter(fits).map(|card| Event::Held(OWN, card)).collect()
        } else if rules.house.signals && !observed.is_blind() && !has_signalled {
            let signalled = || [0].into_iter().chain(WEAKEST_SIGNALLED..WEAKEST_MANILHA + 4);
            let all = signalled()
                .flat_map(|a| signalled().flat_map(move |b| signalled().map(move |c| [a, b, c])));
            let fits =
                |it: &[u8; 3]| *it == sorted(*it) && observed.clone().hinting(it).hidden().is_ok();
            all.filter(fits).map(|signal| Event::Signal(OWN, signal)).collect()
        } else if observed.unnamed(OWN.partner()) > 0 && sees_partner {
            let fits = |&card: &Card| {
                observed.knowing(OWN.partner(), &[card]).is_ok_and(|it| it.hidden().is_ok())
            };
            deck.filter(fits).map(|card| Event::Partners(OWN, card)).collect()
        } else {
            let mut actions = observed.clone().with_giving_up().actions();
            actions.retain(|&action| observed.after(action).is_ok());
            let asked = observed.known_position().check(Action::Defer);
            let defer = asked.is_ok_and(|seat| seat.side() == OWN.side()).then_some(Event::Defer);
            let moves = actions.into_iter().map(|it| Event::Move(transcript.next_move(it)));
            moves.chain(defer).collect()
        }
    }

    fn next_hand(transcript: &HandTranscript) -> Option<HandTranscript> {
        let series = match_after(&transcript.observed).filter(|series| !series.race.is_over())?;
        let score = Some(series.race.score);
        let rules = Rules { vira: None, score, ..transcript.observed.rules().clone() };
        let mut next = Transcript::new([Observed::new(&rules, OWN, OWN)]);
        next.push(Event::Opener(series.leader));
        Some(next)
    }

    fn is_true(event: Event<Card, Action>, truth: &GameState, _: u64) -> bool {
        let (signal, truth) = (truth.position().seen_by(OWN).signal, truth.position().state());
        match event {
            Event::Signal(_, given) => given == signal,
            Event::Opener(seat) => truth.board.to_play == seat,
            Event::Vira(card) => truth.board.vira == Some(card),
            Event::Held(seat, card) => truth.hands[seat.index()].contains(&card),
            Event::Partners(seat, card) => truth.hands[seat.partner().index()].contains(&card),
            _ => false,
        }
    }

    fn take(truth: &mut GameState, Move { seat, action, .. }: Move<Action>) {
        truth.play_as(seat, action).expect("it was on offer");
    }

    fn spelled(card: Card) -> String {
        card.letters()
    }

    fn piece(action: Action) -> Option<Card> {
        action.card()
    }

    fn scene(transcript: &HandTranscript) -> Scene {
        let observed = &transcript.observed;
        let (rules, view) = (observed.rules(), &observed.view());
        let seats = Seat::all(rules.players);
        let held = |seat| HAND_SIZE - seen_cards(view).iter().filter(|it| it.0 == seat).count();
        let open = |seat: Seat| if seat == OWN.partner() { view.partner_cards() } else { &[] };
        let said = |seat| {
            let mut calls = transcript.moves().rev().take_while(|played| !played.action.is_card());
            Some(calls.find(|call| call.seat == seat)?.action.spelled())
        };
        let manilhas =
            view.board.ranking.manilhas().into_iter().rev().filter(|_| !lacks_vira(rules));
        let score = match_after(observed).map(|it| it.race.score.map(|points| points.min(TARGET)));
        let brink = rules.score.map(|score| score.map(|points| points == rules.variant.brink()));
        Scene {
            players: rules.players,
            teams: rules.players == 4,
            score: score.or(rules.score),
            target: rules.is_match.then_some(TARGET),
            seat: transcript.opener().and(observed.to_play()).map(Seat::number),
            hand: spelled(view.hand().iter().copied()),
            held: seats.clone().map(held).collect(),
            open: seats.clone().map(|seat| spelled(open(seat).iter().copied())).collect(),
            said: seats.map(said).collect(),
            pieces: spelled(rules.house.deck.cards()),
            unseen: spelled(manilhas.clone().filter(|&card| observed.holder(card).is_none())),
            can_solve: rules.players == 2,
            finish: observed.outcome().map(|verdict| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending().name(),
                points: rules.is_match.then(|| verdict.points()),
            }),
            board: json!({
                "game": "truco",
                "vira": view.vira().map(Card::letters),
                "manilhas": spelled(manilhas),
                "signal": rules.house.signals.then(|| view.signals()),
                "brink": brink,
                "tricks": tricks(view),
                "stake": rules.is_match.then(|| view.stake()),
                "offered": Some(view.betting.offered).filter(|&offered| offered > view.stake()),
            }),
        }
    }
}

fn lacks_vira(rules: &Rules) -> bool {
    rules.variant == Variant::Paulista && rules.vira.is_none()
}

/// The match with this hand's points added, once the hand is over.
fn match_after(observed: &Observed) -> Option<Match> {
    observed.outcome().filter(|_| observed.rules().is_match)?;
    let mut series = Match::new(observed.rules(), 0, 1);
    series.leader = observed.view().leader();
    series.conclude(observed.known_position());
    Some(series)
}

/// The tricks as JSON for the web page, each with its cards so far and the side that took it.
fn tricks(view: &View) -> Value {
    let trick = |(index, cards): (usize, &[(Seat, String)])| {
        let taker = match view.board.tricks().result(index) {
            FIRST_SIDE => Some("own"),
            SECOND_SIDE => Some("other"),
            TIED => Some("tie"),
            _ => None,
        };
        let cards = cards.iter().map(|(seat, card)| json!({"seat": seat.number(), "card": card}));
        json!({"cards": Value::from_iter(cards), "taker": taker})
    };
    seen_cards(view).chunks(view.players()).enumerate().map(trick).collect()
}
