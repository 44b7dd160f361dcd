//! Games that the bindings play one move at a time: a [`State`], and the web page's [`LiveTable`].

use clap::Args;
use serde_json::{Value, json};
use simstats_analysis::advice::{self, live};
use simstats_core::game::steppable::Steppable;
use simstats_core::{
    BotRequest, Dice, Key, Locale, Result, Score, Seat, invalid, invalid_value, list, require,
    seat_at_table,
};
use simstats_domino::rules::tiles_in_order;
use simstats_truco::rules::Suits;

use crate::questions::*;
use crate::request::Call;
use crate::{domino, truco};

/// A value that has one type for domino, and another for truco.
#[derive(Clone)]
pub(super) enum ByGame<D, T> {
    Domino(D),
    Truco(T),
}

/// Evaluates one expression on either variant of a [`ByGame`].
macro_rules! for_both {
    ($value:expr, $inner:pat => $body:expr) => {
        match $value {
            ByGame::Domino($inner) => $body,
            ByGame::Truco($inner) => $body,
        }
    };
}

/// The fields that set the rules of a stepped game.
#[derive(Args)]
struct RulesArgs<T: TableArgs> {
    #[command(flatten)]
    table: T,
    #[arg(long, value_parser = values::score)]
    score: Option<Score>,
}

/// Parses the rules of `game` from the call's arguments, and gives the seats their `hands`. The
/// rules are validated later, when a game starts.
pub(super) fn rules(
    game: &str,
    fields: &Fields,
    hands: &[String],
) -> Result<ByGame<domino::Rules, truco::Rules>> {
    fn read<T: TableArgs>(fields: &Fields, hands: &[String]) -> Result<T::Rules> {
        let RulesArgs::<T> { table, score } = fields.read()?;
        table.only(score, hands)
    }
    match game {
        simstats_domino::rules::NAME => read::<DominoTable>(fields, hands).map(ByGame::Domino),
        simstats_truco::rules::NAME => read::<TrucoTable>(fields, hands).map(ByGame::Truco),
        command => Err(invalid!("there is no command '{command}'")),
    }
}

/// The fields that pick one game of a run, and a moment of it.
#[derive(Args)]
struct StartArgs {
    #[arg(long, value_parser = values::seed)]
    seed: Option<u64>,
    #[arg(long, value_parser = values::count)]
    game_number: Option<u64>,
    #[arg(long)]
    hand: Vec<String>,
    /// The first tiles to be drawn, in their order.
    #[arg(long)]
    dorme: Option<String>,
    #[arg(long)]
    moves: Option<String>,
}

/// A game or match in progress, played one move at a time. Moves and views are written as in the
/// protocol of docs/extending.md. Seats are numbered from 1.
#[derive(Clone)]
pub struct State {
    game: ByGame<domino::GameState, truco::GameState>,
    /// The seed of the deals, whether it was given or chosen at random.
    pub seed: u64,
    number: u64,
    /// The number of moves made since the start.
    steps: u64,
    suits: Suits,
    locale: Locale,
}

impl State {
    /// Starts a game. `call` is JSON with the game's name in `command`, and its arguments in
    /// `fields`.
    pub fn new(call: &str) -> Result<State> {
        let Call { command, mut fields, locale, .. } = Call::read(call)?;
        locale.clone().apply(|| {
            let start: StartArgs = fields.take()?;
            let seed = start.seed.unwrap_or_else(fresh_seed);
            let number = start.game_number.unwrap_or(1);
            let rules = rules(&command, &fields, &start.hand)?;
            let moves = &start.moves.unwrap_or_default();
            let dorme = start.dorme.filter(|tiles| !tiles.trim().is_empty());
            let suits = if let ByGame::Truco(it) = &rules { it.suits } else { Suits::Portuguese };
            let game = match rules {
                ByGame::Domino(rules) => {
                    let mut game = domino::start(&rules, seed, number)?;
                    if let Some(text) = &dorme {
                        let tiles = tiles_in_order(text);
                        game.draw_first(&tiles.map_err(|it| invalid_value("dorme", text, it))?)?;
                    }
                    advice::domino::resume(&mut game, moves)?;
                    ByGame::Domino(game)
                }
                ByGame::Truco(rules) => {
                    require!(dorme.is_none(), "truco has no {--dorme}");
                    let mut game = truco::start(&rules, seed, number)?;
                    advice::truco::resume(&mut game, moves, rules.card_reader())?;
                    ByGame::Truco(game)
                }
            };
            Ok(State { game, seed, number, steps: 0, suits, locale })
        })
    }

    /// The number of seats at the table.
    pub fn players(&self) -> usize {
        for_both!(&self.game, game => game.players())
    }

    /// The seat that must act, or `None` once the game is over.
    pub fn seat(&self) -> Option<usize> {
        for_both!(&self.game, game => game.seat()).map(Seat::number)
    }

    /// The legal actions of the seat that must act.
    pub fn options(&self) -> Vec<String> {
        for_both!(&self.game, game => game.options().into_iter().map(|option| self.suits.respelled(&option.spelled())).collect())
    }

    /// What `seat` can see of the game, as the JSON request that a bot would get. The request lists
    /// legal moves in `options` only if that seat must act.
    pub fn view(&self, seat: usize) -> Result<String> {
        let seat = self.checked(seat)?;
        Ok(self.respelled(for_both!(&self.game, game => self.request(game, seat))).to_string())
    }

    fn request<S: Steppable>(&self, game: &S, seat: Seat) -> Value {
        let (ask, options) = (game.seat() == Some(seat)).then(|| game.asked()).unzip();
        let options = Vec::from_iter(options.into_iter().flatten().map(S::spelled));
        let key = Key::of_games(self.seed ^ (self.steps << 48));
        let dice = &mut Dice::new(key, self.number).for_guess();
        let mut request = BotRequest::new(S::NAME, &options, dice, game.shown(seat));
        request.ask = ask;
        json!(request)
    }

    /// Rewrites each card in a JSON value with the suit letters that `--suits` selects.
    fn respelled(&self, value: Value) -> Value {
        match value {
            _ if self.suits == Suits::Portuguese => value,
            Value::String(word) => self.suits.respelled(&word).into(),
            Value::Array(items) => items.into_iter().map(|item| self.respelled(item)).collect(),
            Value::Object(fields) => {
                let field =
                    |(name, item): (String, _)| (self.suits.respelled(&name), self.respelled(item));
                fields.into_iter().map(field).collect()
            }
            other => other,
        }
    }

    /// The view of `seat`, encoded as the numbers that docs/python.md describes.
    pub fn observation(&self, seat: usize) -> Result<Vec<u8>> {
        let seat = self.checked(seat)?;
        Ok(for_both!(&self.game, game => observation(game, seat)))
    }

    /// Every action that the game has, legal now or not. An action's index is its numeric code.
    pub fn all_actions(&self) -> Vec<String> {
        for_both!(&self.game, game => game.all_actions().into_iter().map(|action| self.suits.respelled(&action.spelled())).collect())
    }

    /// The score, with seat 1's side first.
    pub fn score(&self) -> [u32; 2] {
        for_both!(&self.game, game => game.score())
    }

    /// The winning seats, of which there are none until the game is over.
    pub fn winners(&self) -> Vec<usize> {
        for_both!(&self.game, game => game.winners().map(Seat::number).collect())
    }

    /// Each seat's reward: 1 for a win, -1 for a loss, and otherwise 0.
    pub fn rewards(&self) -> Vec<i8> {
        let seats = Seat::all(self.players());
        seats.map(|seat| for_both!(&self.game, game => game.reward(seat))).collect()
    }

    /// Plays the legal action whose text is `word`. At truco that may also be a call with its seat,
    /// such as `accept4`, by which a partner answers or a seat gives the hand up.
    pub fn play(&mut self, word: &str) -> Result {
        if let ByGame::Truco(game) = &mut self.game
            && word.ends_with(['1', '2', '3', '4'])
            && let Some(played) = self.locale.apply(|| advice::truco::call(game, word))
        {
            return played.map(|()| self.steps += 1);
        }
        let options = self.options();
        let index = self.locale.apply(|| {
            require!(!options.is_empty(), "the game is over");
            options.iter().position(|option| option == word).ok_or_else(|| {
                let options = list(&options, "or");
                invalid!("'{word}' is not among the options; choose {options}")
            })
        })?;
        for_both!(&mut self.game, game => game.take(game.options()[index]));
        self.steps += 1;
        Ok(())
    }

    /// The action that the built-in `strategy` would take now.
    pub fn suggest(&self, strategy: &str) -> Result<String> {
        self.locale.apply(|| {
            let word = for_both!(&self.game, game => game.suggest(&strategy.parse()?)?.spelled());
            Ok(self.suits.respelled(&word))
        })
    }

    fn checked(&self, seat: usize) -> Result<Seat> {
        self.locale.apply(|| seat_at_table(seat, self.players()))
    }
}

fn observation<S: Steppable>(game: &S, seat: Seat) -> Vec<u8> {
    let mut observation = vec![0; S::OBSERVED];
    game.observe(seat, &mut observation);
    observation
}

/// The fields of a [`LiveTable`], besides its rules.
#[derive(Args)]
struct LiveTableArgs {
    /// The seed of the deals at a practice table, where the other seats are played automatically.
    #[arg(long, value_parser = values::seed)]
    practice: Option<u64>,
    /// The number of a game of that seed to replay, in which every seat is played automatically.
    #[arg(long, value_parser = values::count)]
    game_number: Option<u64>,
    #[arg(long, value_parser = values::seat)]
    seat: Option<Seat>,
    /// The given hands of a replay or, with a line, the user's tiles.
    #[arg(long)]
    hand: Vec<String>,
    #[command(flatten)]
    line: LineArgs,
    #[command(flatten)]
    effort: EffortOptions,
}

type LiveDomino = (live::LiveTable<simstats_domino::rules::Observed>, Resources<domino::Player>);
type LiveTruco = (live::LiveTable<simstats_truco::rules::Observed>, Resources<truco::Player>);

/// A game on the web page's interactive table, where one player enters events by tapping, and gets
/// advice. Its methods return JSON.
pub struct LiveTable {
    game: ByGame<LiveDomino, LiveTruco>,
    locale: Locale,
}

impl LiveTable {
    /// Sets up the table. `call` is JSON with the game's name in `command`, and its arguments in
    /// `fields`.
    pub fn new(call: &str) -> Result<LiveTable> {
        let Call { command, mut fields, locale, .. } = Call::read(call)?;
        locale.clone().apply(|| {
            let LiveTableArgs { practice, game_number, seat, hand, line, effort } =
                fields.take()?;
            let (line, deal) = (line.typed()?, [practice, game_number]);
            let (own, dealt) = hand.split_at(if line.is_some() { hand.len() } else { 0 });
            let game = match rules(&command, &fields, dealt)? {
                ByGame::Domino(rules) => {
                    let mut table = live::LiveTable::new(&rules, deal, seat)?;
                    if line.is_some() {
                        let (hand, moves) = (tiles_in_order(&own.join(" "))?, String::new());
                        let typed =
                            advice::domino::TypedGame { rules, hand, moves, seat: None, line };
                        table = table.joined_at(typed.for_advice()?);
                    }
                    ByGame::Domino((table, effort.work::<DominoTable>(&mut Context::new())?))
                }
                ByGame::Truco(rules) => ByGame::Truco((
                    live::LiveTable::new(&rules, deal, seat)?,
                    effort.work::<TrucoTable>(&mut Context::new())?,
                )),
            };
            Ok(LiveTable { game, locale })
        })
    }

    /// Replays the player's `taps` from the start of the game, and stops before the first invalid
    /// one. Returns what the page must show at that point.
    pub fn follow(&mut self, taps: &[String]) -> String {
        let follow = || for_both!(&mut self.game, (table, _) => table.follow(taps));
        self.locale.apply(follow).to_string()
    }

    /// Takes the language and the labels of `call` from now on.
    pub fn set_locale(&mut self, call: &str) -> Result {
        Call::read(call).map(|call| self.locale = call.locale)
    }

    /// The tap for the move that `strategy` would make, if it is the program's turn.
    pub fn suggest(&self, strategy: &str) -> Result<Option<String>> {
        self.locale.apply(|| for_both!(&self.game, (table, _) => table.suggest(strategy)))
    }

    /// The advice on the player's move, or null unless it is the player's turn.
    pub fn advice(&mut self) -> Result<String> {
        let advise = || for_both!(&mut self.game, (table, work) => table.advice(&work.players, &work.budget()));
        Ok(self.locale.apply(advise)?.to_string())
    }

    /// The review of the player's moves in the hand that has just ended, or null if there is none.
    pub fn review(&mut self) -> Result<String> {
        let review = || for_both!(&mut self.game, (table, work) => table.review(&work.players, &work.budget()));
        Ok(self.locale.apply(review)?.to_string())
    }
}
