//! Builds domino transcripts (lists of a game's events) from three sources: moves or a line that a user
//! wrote, a game of a log, and taps on the web page. Also describes the game for that page to draw.

use serde_json::json;
use simstats_core::game::steppable::Steppable;
use simstats_core::{
    Block, Error, Noun, ObservedGame, Result, Seat, TextTable, Verb, impossible, invalid, require,
    seat_at_table, tr, unreadable,
};
use simstats_domino::engine::GameState;
use simstats_domino::output::title_of;
use simstats_domino::players::bot::spelled;
use simstats_domino::rules::{
    Action, Ending, Hand, Hands, Impossible, LastTile, Layout, Observed, ObservedEnd, Opening,
    Position, Rules, Scoring, Standing, Tile, Verdict, View, joined, laid_out, tiles_in_order,
    typed_moves, usual_pay,
};

use crate::advice::domino::{DominoAnalyst, possible_tiles};
use crate::advice::{ActionName, Event, Finish, LiveGame, OWN, Observer, Scene, Transcript};
use crate::check::domino::PlayedGame;

type GameTranscript = Transcript<Observed>;

impl Observer for Observed {
    type Piece = Tile;

    fn see(&mut self, event: Event<Tile, Action>) {
        match event {
            Event::Opener(seat) => *self = self.opened_by(seat),
            Event::Held(seat, tile) if seat == self.seat() => {
                *self = self.knowing(Hand::only(tile)).expect("the event is possible");
            }
            Event::Move(played) => self.step(played.action),
            _ => {}
        }
    }

    fn named(&self, action: Action) -> ActionName {
        ActionName { name: action.spelled(), label: action.to_string() }
    }

    fn awaits_forced_opening(&self) -> bool {
        self.view().turns().is_empty() && self.view().opening() == Opening::HighestDouble
    }

    fn deal(seats: &[Observed]) -> Block {
        let view = seats[0].view();
        let [first, second] = view.standing.score;
        let score = [tr!("Score"), tr!("{first} to {second}, seat 1's side first")];
        let hand = |it: View| [tr!("Seat {seat} holds", seat = it.seat()), it.hand().to_string()];
        let hands = seats.iter().map(Self::view).map(hand);
        Block::Table(TextTable::of_facts(view.scoring().map(|_| score).into_iter().chain(hands)))
    }

    fn result(&self) -> Option<String> {
        Some(match self.outcome()? {
            ObservedEnd::Out(verdict) => result(verdict),
            ObservedEnd::Blocked => tr!("The game is blocked."),
        })
    }
}

/// The result of a game, as a sentence.
fn result(verdict: Verdict) -> String {
    let winners = || verdict.winners.doing(Verb::WIN);
    match verdict.ending {
        Ending::Out => winners() + ".",
        Ending::Tied => tr!("The game is blocked, and tied."),
        _ => tr!("The game is blocked. {winners}.", winners = winners()),
    }
}

/// A game so far, as entered by the player who asks for advice. Seat 1 made the first move.
pub struct TypedGame {
    /// The rules. Their score has the asking player's side first.
    pub rules: Rules,
    /// The asking player's tiles, in the order given. They may include tiles already laid.
    pub hand: Vec<Tile>,
    pub moves: String,
    pub seat: Option<Seat>,
    /// The table as it lies, in place of the moves. The asking player is then seat 1.
    pub line: Option<TypedLine>,
}

/// The table as it lies, as entered by the player who asks for advice.
pub struct TypedLine {
    /// The tiles on the table, from one end to the other.
    pub tiles: Vec<Tile>,
    /// The number of tiles of each other seat, from seat 2 on.
    pub held: Option<Vec<usize>>,
    /// Seats, each with values that it does not hold.
    pub lacks: Vec<(Seat, Vec<u8>)>,
}

impl TypedGame {
    /// The game's events as the seat to play saw them. A game that is over is an error.
    pub fn for_advice(&self) -> Result<GameTranscript> {
        let rules = self.rules.of_later_games()?;
        if let Some(line) = &self.line {
            return self.of_line(&rules, line);
        }
        self.of_moves().map_err(|error| match self.joined_moves() {
            0 | 1 => error,
            _ => invalid!(error.field(); "{error}; if those moves are the table as it lies, give them as {--line}"),
        })
    }

    /// The number of moves if they read as a line, with each tile joining the one before, or else 0.
    pub(super) fn joined_moves(&self) -> usize {
        tiles_in_order(&self.moves).and_then(|tiles| joined(&tiles)).map_or(0, |line| line.len())
    }

    /// A transcript that starts at the table of `line`, and has no moves.
    fn of_line(&self, rules: &Rules, line: &TypedLine) -> Result<GameTranscript> {
        require!(self.moves.trim().is_empty(), "give {--line} or {--moves}, not both");
        require!(
            self.seat.is_none_or(|seat| seat == Seat::FIRST),
            "seat"; "with {--line} you are seat 1, so leave {--seat} out"
        );
        let (terms, hand) = (rules.terms(), self.hand.iter().copied().collect());
        let TypedLine { tiles, held, lacks } = line;
        let layout = Layout::new(&terms, joined(tiles)?, hand, held.as_deref(), lacks)?;
        let mut transcript = Transcript::new([Observed::at(terms, Standing::first(rules), layout)]);
        transcript.learn(hand)?;
        transcript.observed.hidden()?;
        transcript.push(Event::Opener(Seat::FIRST));
        Ok(transcript)
    }

    fn of_moves(&self) -> Result<GameTranscript> {
        let start = self.start(Seat::FIRST)?;
        let (actions, doubt) = typed_actions(&self.moves)?;
        doubt.map_or(Ok(()), Err)?;
        // A first replay finds the seat to play, which is the one asking for advice.
        let asker = start.replay(&actions, &[], false)?.observed.to_play();
        let asker = asker.expect("a finished game is refused");
        let seat = self.seat.unwrap_or(asker);
        require!(
            seat == asker,
            "after these {--moves} it is the turn of seat {asker}, not of {--seat} {seat}; seat 1 is whoever opened, and every pass counts"
        );
        let mut transcript = self.start(asker)?.replay(&actions, &[], false)?;
        let held = self.held(&transcript.observed)?;
        let needed = transcript.observed.unnamed();
        if held.len() != needed {
            return Err(Impossible::HandSize { seat: asker, needed, held: held.len() }.into());
        }
        transcript.learn(held)?;
        transcript.observed.hidden()?;
        Ok(transcript)
    }

    /// The transcript for `asker` before any move, with no tiles known yet.
    fn start(&self, asker: Seat) -> Result<GameTranscript> {
        let rules = self.rules.of_later_games()?;
        seat_at_table(asker.number(), rules.players)?;
        let mut standing = Standing::first(&self.rules);
        standing.score.rotate_left(asker.side());
        Ok(Transcript::new([Observed::new(rules.terms(), standing, Seat::FIRST, asker)]))
    }

    /// The tiles that the user entered as their hand, less those that they have already laid.
    fn held(&self, observed: &Observed) -> Result<Hand> {
        let view = observed.view();
        let held = Hand::from_iter(self.hand.iter().copied()).minus(own_laid(&view));
        if let Err(Impossible::AlreadyLaid { tile, seat: other, number }) = observed.knowing(held) {
            let cause = tr!(
                "seat {other} lays {tile}, but it is in your {--hand}, and you are seat {seat}",
                seat = view.seat()
            );
            return Err(impossible(number, cause));
        }
        Ok(held)
    }

    /// The tiles that the user was dealt, and those that they drew, in the order drawn.
    fn own_tiles(&self, observed: &Observed) -> Result<(Hand, &[Tile])> {
        let view = observed.view();
        let seat = view.seat();
        let size = view.terms.hand_size;
        let draws = view.tiles_drawn(seat);
        if draws > 0 {
            require!(
                self.hand.len() == size + draws,
                "{--hand} has {given}, but seat {seat} was dealt {size} and drew {draws}; give them all, with the drawn ones last, in their order",
                given = Noun::TILE.counted(self.hand.len() as u64)
            );
            let (dealt, drawn) = self.hand.split_at(size);
            return Ok((dealt.iter().copied().collect(), drawn));
        }
        let dealt = Hand::from_iter(self.hand.iter().copied()).union(own_laid(&view));
        require!(
            dealt.len() == size,
            "{--hand} and the tiles that seat {seat} laid make {given}, but it was dealt {size}; check {--seat} too",
            given = dealt.len()
        );
        Ok((dealt, &[]))
    }
}

/// Parses the moves, and works out which end each tile went on.
///
/// A tile that fits both ends joins by the half written first, unless the next tile shows
/// otherwise. Once the user has broken that convention, a last tile that fits both ends is
/// ambiguous, and the second value returned is the error that asks which end it went on.
fn typed_actions(moves: &str) -> Result<(Vec<Action>, Option<Error>)> {
    let read = |(number, typed): (_, Result<_, _>)| typed.map_err(|it| unreadable(number, it));
    let typed = (1..).zip(typed_moves(moves)).map(read).collect::<Result<Vec<_>, _>>()?;
    let mut ends: Option<[u8; 2]> = None;
    let mut turned = None;
    let mut doubt = None;
    let mut actions = Vec::new();
    for (number, word) in (1usize..).zip(&typed) {
        let mut action = word.action(ends);
        if let Action::Lay { tile, end } = action
            && let Some(ends) = ends
            && !tile.is_double()
            && ends.contains(&tile.high())
            && ends.contains(&tile.low())
        {
            let left = tile.pips() - end;
            let next = typed[number..].iter().find_map(|next| next.action(None).laid());
            let shows =
                |value| next.is_some_and(|it| [it.tile.high(), it.tile.low()].contains(&value));
            if shows(end) && !shows(left) {
                turned = Some((number, format!("{left}/{end}")));
                action = Action::Lay { tile, end: left };
            } else if let (Some((earlier, as_laid)), None) = (&turned, next) {
                doubt = Some(invalid!(
                    "in {--moves}, which end did {tile} go on at move {number}? Write its matching half first, and write move {earlier} as {as_laid}"
                ));
            }
        }
        ends = match action {
            Action::Open(tile) => Some([tile.high(), tile.low()]),
            Action::Lay { tile, end } => {
                ends.map(|[a, b]| [if a == end { b } else { a }, tile.pips() - end])
            }
            _ => ends,
        };
        actions.push(action);
    }
    Ok((actions, doubt))
}

/// Plays the `moves` that a user wrote, in the first game of a `game` that has just been dealt.
pub fn resume(game: &mut GameState, moves: &str) -> Result {
    let (actions, doubt) = typed_actions(moves)?;
    let mut position = game.position().clone();
    for (number, action) in (1..).zip(actions) {
        // People pass to confirm a block, which has already ended this game.
        if action != Action::Pass || position.to_play().is_some() {
            position.play(action).map_err(|cause| impossible(number, cause))?;
            game.take(action);
        }
    }
    doubt.filter(|_| !position.state().hand().is_empty()).map_or(Ok(()), Err)
}

/// The tiles that the seat of `view` has laid.
fn own_laid(view: &View) -> Hand {
    let turns = view.turns().iter().filter(|turn| turn.seat == view.seat());
    turns.filter_map(|turn| Some(turn.laid?.tile)).collect()
}

/// For reviewing a game that the user entered: the title, whether the game is part of a match, and
/// the transcript, in which `seat` knows each of its tiles from the moment it got it.
pub fn played(game: &TypedGame, seat: Seat) -> Result<(String, bool, GameTranscript)> {
    let mut start = game.start(seat)?;
    let (actions, doubt) = typed_actions(&game.moves)?;
    let end = start.clone().replay(&actions, &[], true)?;
    let end = &end.observed;
    // A seat's last tile ends the game whichever end it goes on, so its end need not be known.
    doubt.filter(|_| !matches!(end.outcome(), Some(ObservedEnd::Out(_)))).map_or(Ok(()), Err)?;
    let (dealt, drawn) = game.own_tiles(end)?;
    game.held(end)?;
    start.learn(dealt)?;
    Ok((title_of(&game.rules), game.rules.scoring.is_some(), start.replay(&actions, drawn, true)?))
}

impl GameTranscript {
    /// Adds the `actions` that the user entered, with the tiles that the observing seat has `drawn`
    /// if they are known. Unless the game `may_end`, a move that ends it is an error.
    fn replay(mut self, actions: &[Action], drawn: &[Tile], may_end: bool) -> Result<Self> {
        let mut drawn = drawn.iter().copied();
        for (number, &action) in (1..).zip(actions) {
            let is_own_draw = action == Action::Draw && self.observed.is_own_turn();
            let next = self.observed.after(action).map_err(|cause| impossible(number, cause))?;
            if !may_end && next.to_play().is_none() {
                return Err(impossible(number, why_over(&next)));
            }
            self.play(number, action);
            if is_own_draw {
                self.learn(drawn.next().into_iter().collect())?;
            }
        }
        Ok(self)
    }

    /// Records that the observing seat holds `tiles`, unless that is impossible.
    fn learn(&mut self, tiles: Hand) -> Result<(), Impossible> {
        let seat = self.observed.knowing(tiles)?.seat();
        self.extend(tiles.iter().map(|tile| Event::Held(seat, tile)));
        Ok(())
    }
}

fn why_over(observed: &Observed) -> String {
    let Some(ObservedEnd::Out(verdict)) = observed.outcome() else {
        return tr!("everybody has passed, so the game is already over");
    };
    let seat = verdict.best.first_from(Seat::FIRST);
    tr!("seat {seat} lays its last tile, so the game is already over")
}

/// The transcript of a game from a log, as seen by the `only` seat, or by all seats if `None`.
pub fn logged(game: &PlayedGame, only: Option<Seat>) -> GameTranscript {
    let PlayedGame { terms, standing, ref deal, ref turns } = *game;
    let mut position = Position::start(terms, deal, standing);
    let seats = Seat::all(terms.players).filter(|&seat| only.is_none_or(|only| only == seat));
    let mut transcript =
        Transcript::new(seats.clone().map(|seat| Observed::new(terms, standing, seat, seat)));
    transcript.push(Event::Opener(position.state().seat()));
    for seat in seats {
        transcript.extend(deal.hands[seat.index()].iter().map(|tile| Event::Held(seat, tile)));
    }
    let mut pile = deal.pile.iter();
    for (number, action) in (1..).zip(turns.iter().flat_map(|turn| turn.actions())) {
        // A last draw that blocks the game needs no pass.
        let Some(seat) = position.to_play() else { break };
        position.play(action).expect("the log has been judged");
        transcript.play(number, action);
        if action == Action::Draw {
            transcript.extend(pile.next().map(|&tile| Event::Held(seat, tile)));
        }
    }
    // The winner of a blocked game depends on tiles that a single seat did not see.
    transcript.result = position.verdict().map(|verdict| {
        let is_known = only.is_none() || verdict.ending == Ending::Out;
        if is_known { result(verdict) } else { tr!("The game is blocked.") }
    });
    transcript
}

impl LiveGame for Observed {
    type Truth = GameState;
    type Analyst = DominoAnalyst;

    fn new_table(rules: &Rules) -> Result<(Observed, Rules)> {
        let table = rules.of_later_games()?;
        Ok((Observed::new(table.terms(), Standing::first(rules), OWN, OWN), rules.clone()))
    }

    fn offers(transcript: &GameTranscript, hand_number: u64) -> Vec<Event<Tile, Action>> {
        let observed = &transcript.observed;
        if observed.unnamed() > 0 {
            // The last tile of the deal must leave some seat able to open.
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
        } else {
            let due = seat_to_show(transcript, true).or_else(|| seat_to_show(transcript, false));
            let Some(seat) = due else { return Vec::new() };
            showable(transcript, seat).iter().map(|tile| Event::Shown(seat, tile)).collect()
        }
    }

    fn next_hand(transcript: &GameTranscript) -> Option<GameTranscript> {
        let terms = *transcript.observed.view().terms;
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

    fn scene(transcript: &GameTranscript) -> Scene {
        let observed = &transcript.observed;
        let view = observed.view();
        let said = |seat| {
            let action = transcript.moves().rfind(|played| played.seat == seat)?.action;
            action.laid().is_none().then(|| action.spelled())
        };
        let is_under_way = transcript.opener().is_some() && observed.outcome().is_none();
        let last = transcript.moves().rev().find_map(|it| Some((Self::piece(it.action)?, it.seat)));
        let (count, next) = (final_count(transcript), standing_after(transcript));
        let middle =
            view.layout().map(|it| it.line[it.line.len() / 2]).map(|[a, b]| Tile::of(a, b));
        let first = middle.or(transcript.moves().find_map(|played| Self::piece(played.action)));
        let Standing { score, multiplier, .. } = next.unwrap_or(*view.standing);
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
            finish: count.map(|(verdict, _)| Finish {
                winners: verdict.winners().map(Seat::number).collect(),
                ending: verdict.ending.name(),
                points: view.scoring().map(|_| points),
            }),
            board: json!({
                "game": "domino",
                "line": laid_out(&view),
                "first": first.map(Self::spelled),
                "last": last.map(|(tile, seat)| json!({"tile": Self::spelled(tile), "seat": seat.number()})),
                "last_kind": view.turns().last().map(|turn| LastTile::of(turn) as u8),
                "pips": count.map(|(_, left)| left.map(Hand::pips)),
                "multiplier": multiplier,
                "dorme": view.draw().map(|_| view.left_to_draw()),
            }),
        }
    }
}

/// The seats that can make the first move, once the player's tiles are `dealt`. After a match's
/// first game, the previous result may decide which seat must.
fn openers(dealt: &Observed, hand_number: u64) -> impl Iterator<Item = Seat> {
    let due = dealt.view().standing.free_opener.filter(|_| hand_number > 1);
    let seats = dealt.view().seats().filter(move |&seat| due.is_none_or(|due| due == seat));
    seats.filter(|&seat| dealt.opened_by(seat).can_open())
}

/// The tiles that each other seat has revealed after the game, for counting their pips.
fn shown(transcript: &GameTranscript) -> Hands {
    let mut hands = Hands::default();
    for event in &transcript.events {
        if let Event::Shown(seat, tile) = *event {
            hands[seat.index()] = hands[seat.index()].with(tile);
        }
    }
    hands
}

/// The next seat that has tiles to reveal, or only one that must `for_scoring`. A blocked game counts
/// every hand, and Latin scoring counts the losers' hands.
fn seat_to_show(transcript: &GameTranscript, for_scoring: bool) -> Option<Seat> {
    let view = transcript.observed.view();
    let outcome = transcript.observed.outcome()?;
    let is_latin = view.scoring() == Some(Scoring::Latin);
    let is_counted = |seat: Seat| match outcome {
        ObservedEnd::Blocked => true,
        ObservedEnd::Out(verdict) => is_latin && !verdict.winners.contains(seat),
    };
    let is_hidden = |seat: Seat| shown(transcript)[seat.index()].len() < view.tiles_held(seat);
    view.seats().find(|&seat| seat != OWN && (is_counted(seat) || !for_scoring) && is_hidden(seat))
}

/// The tiles that `seat` can reveal after the game: those that it may hold or, if the other seats
/// have revealed too many of those, any that are left.
fn showable(transcript: &GameTranscript, seat: Seat) -> Hand {
    let (view, shown) = (transcript.observed.view(), shown(transcript));
    let left = view.unseen().minus(Hand::pooled(&shown));
    let holders = transcript.observed.hidden().expect("each move was checked").sampler.holders();
    let possible = left.common(possible_tiles(&holders, seat));
    if possible.len() < view.tiles_held(seat) - shown[seat.index()].len() { left } else { possible }
}

/// The game's result and the tiles left in each hand, once every hand that counts for the score has
/// been revealed.
fn final_count(transcript: &GameTranscript) -> Option<(Verdict, Hands)> {
    let observed = &transcript.observed;
    if observed.unnamed() > 0 || seat_to_show(transcript, true).is_some() {
        return None;
    }
    let mut left = shown(transcript);
    left[OWN.index()] = observed.view().hand();
    match observed.outcome()? {
        ObservedEnd::Out(verdict) => Some((verdict, left)),
        ObservedEnd::Blocked => Some((observed.state(left).settle(observed.view().terms), left)),
    }
}

/// The state of the match (its score, and who opens next) after this game, once it has been scored.
fn standing_after(transcript: &GameTranscript) -> Option<Standing> {
    let view = transcript.observed.view();
    let (verdict, left) = final_count(transcript)?;
    let last = view.turns().last().map_or(LastTile::Plain, LastTile::of);
    let pay = usual_pay(view.scoring()?, verdict, last, &left);
    Some(view.standing.after(view.terms, view.opener(), verdict.winner(view.opener()), pay))
}
