//! Every public function, field and variant of the second release, with its type. The compiler is
//! the test.

use std::io;
use std::ops::{ControlFlow, RangeInclusive};

use simstats::{
    Column, Comparison, Dice, Engine, Error, Game, Games, Job, Progress, Report, Request, Response,
    Row, Run, Seat, Setup, Tally, Watch,
};

type Checked<T> = Result<T, Error>;

macro_rules! signatures {
    ($($function:expr => $type:ty;)+) => { $(const _: $type = $function;)+ };
}

signatures! {
    Setup::new => fn(&str, usize) -> Setup;
    Setup::hand_size => fn(Setup, usize) -> Setup;
    Setup::strategies => fn(Setup, [&'static str; 2]) -> Setup;
    Setup::strategies => fn(Setup, Vec<String>) -> Setup;
    Setup::rule => fn(Setup, &str) -> Setup;
    Tally::new => fn() -> Tally;
    Tally::rate => fn(&mut Tally, &str, char, u64, u64);
    Tally::histogram => fn(&mut Tally, &str, &[u64]);
    Seat::new => fn(usize) -> Option<Seat>;
    Seat::number => fn(Seat) -> usize;
    Dice::below => fn(&mut Dice, usize) -> usize;
    Engine::available => fn() -> Vec<Engine>;
    Games::count => fn(&Games) -> u64;
    |games| Box::new(games.dice()) => fn(&Games) -> Box<dyn Iterator<Item = Dice>>;
    |game| game.setup() => fn(&dyn Game) -> Setup;
    |game, games| game.tally(games) => fn(&dyn Game, &Games) -> Checked<Tally>;

    Run::new => fn(u64, u64) -> Run;
    Run::threads => fn(Run, usize) -> Run;
    Run::engine => fn(Run, Engine) -> Run;
    Run::confidence => fn(Run, f64) -> Run;
    Run::play => fn(&Run, &Comparison) -> Checked<Report>;
    |run, game| run.play(game) => fn(&Run, &dyn Game) -> Checked<Report>;
    Job::new => fn(Run, &[&'static dyn Game]) -> Checked<Job<'static>>;
    Job::range => fn(Job<'static>, RangeInclusive<u64>) -> Checked<Job<'static>>;
    Job::shard => fn(Job<'static>, u64, u64) -> Checked<Job<'static>>;
    Job::resume => fn(Job<'static>, &[Report]) -> Checked<Job<'static>>;
    Job::serial => fn(Job<'static>, u64) -> Job<'static>;
    |job, observer| job.play(observer) => fn(&mut Job, Box<Observer>) -> Checked<()>;
    Job::is_finished => fn(&Job<'static>) -> bool;
    Job::reports => for<'a> fn(&'a Job<'static>) -> &'a [Report];
    |all| (all.played, all.total, all.reports) => fn(Progress) -> (u64, u64, &[Report]);

    |report| report.rows().collect() => fn(&Report) -> Vec<Row>;
    Report::row => fn(&Report, &str, &str) -> Option<Row>;
    Report::write_csv => fn(&Report, io::Stdout) -> io::Result<()>;
    |row| (row.metric, row.level, row.count, row.trials) => fn(Row) -> (String, String, u64, u64);
    |row| row.estimate => fn(Row) -> Option<f64>;
    |row| row.interval => fn(Row) -> Option<(f64, f64)>;

    Request::new => fn(Vec<String>) -> Checked<Request>;
    Request::new => fn([&'static str; 1]) -> Checked<Request>;
    Request::bot => fn(Request, &str, Reply) -> Checked<Request>;
    Request::input => fn(Request, Box<dyn io::Read + Send>) -> Request;
    Request::watch => fn(&Request) -> Watch;
    Request::respond => fn(Request) -> Checked<Response>;
    Request::games => fn(Request) -> Checked<Vec<Named>>;
    Response::render => fn(&Response, &str) -> Checked<Vec<u8>>;
    Response::notes => fn(&Response) -> &[String];
    Watch::stop => fn(&Watch);
    Watch::progress => fn(&Watch) -> [u64; 2];
    [Column::Text, Column::Whole, Column::Truth] => [fn(Vec<u8>) -> Column; 3];
    [Error::Invalid, Error::Threads] => [fn(String) -> Error; 2];
    Error::Stopped => Error;
}

/// Neither `Send` nor `Sync`.
type Observer = dyn FnMut(Progress) -> ControlFlow<()>;
type Reply = fn(&str) -> Result<String, String>;
type Named = (String, Column);

mod domino {
    use simstats::domino::{
        Action, Blocked, Domino, Draw, Ending, Hand, Move, Opening, PlayError, Player, Position,
        Rules, Scoring, Strategy, Tile, Turn, Verdict, View, compare,
    };
    use simstats::{Comparison, Dice, Seat};

    use super::Checked;

    /// These can stand in a constant.
    const fn facts(tile: Tile) -> (u8, u8, u8, bool) {
        (tile.high(), tile.low(), tile.pips(), tile.is_double())
    }

    type Ends = Option<[u8; 2]>;

    signatures! {
        facts => fn(Tile) -> (u8, u8, u8, bool);
        Hand::len => fn(Hand) -> usize;
        Hand::is_empty => fn(Hand) -> bool;
        Hand::contains => fn(Hand, Tile) -> bool;
        Hand::without => fn(Hand, Tile) -> Hand;
        Hand::showing => fn(Hand, u8) -> Hand;
        Hand::pips => fn(Hand) -> u32;
        |hand| hand.iter().clone().collect::<Hand>() => fn(Hand) -> Hand;
        Move::tile => fn(Move) -> Tile;
        Move::end => fn(Move) -> Option<u8>;
        |turn| (turn.seat, turn.ends, turn.drawn) => fn(Turn) -> (Seat, Ends, u8);
        |turn| turn.laid => fn(Turn) -> Option<Move>;

        Rules::new => fn(usize, usize) -> Rules;
        Rules::of_match => fn(Scoring) -> Rules;
        Rules::matches => fn(Rules, Scoring) -> Rules;
        Rules::teams => fn(Rules) -> Rules;
        Rules::blocked => fn(Rules, Blocked) -> Rules;
        Rules::opening => fn(Rules, Opening) -> Rules;
        Rules::score => fn(Rules, u32, u32) -> Rules;
        Rules::hand => fn(Rules, Hand) -> Rules;
        Rules::draw => fn(Rules, Draw) -> Rules;
        Rules::reserve => fn(Rules, usize) -> Rules;
        Rules::redeal => fn(Rules, usize) -> Rules;
        Rules::target => fn(Rules, u32) -> Rules;
        Domino::new => fn(Rules, &[Player]) -> Checked<Domino>;
        compare => fn(Rules, Player, Player) -> Checked<Comparison>;
        Player::new => fn(Player) -> Player;
        |bot| bot.name() => fn(&dyn Strategy) -> &str;
        Player::choose => fn(&Player, &View, &[Move], &mut Dice) -> Move;

        Position::new => fn(&Rules, &[Hand]) -> Checked<Position>;
        Position::with_dorme => fn(&Rules, &[Hand], &[Tile]) -> Checked<Position>;
        Position::deal => fn(&Rules, u64, u64) -> Checked<Position>;
        Position::to_play => fn(&Position) -> Option<Seat>;
        Position::actions => fn(&Position) -> Vec<Action>;
        Position::play => fn(&mut Position, Action) -> Result<(), PlayError>;
        Position::verdict => fn(&Position) -> Option<Verdict>;
        Position::view => fn(&Position, Seat) -> Option<View>;
        Verdict::ending => fn(Verdict) -> Ending;
        |verdict| verdict.winners().clone().collect() => fn(Verdict) -> Vec<Seat>;
        Ending::name => fn(Ending) -> &'static str;

        |view| (view.seat(), view.partner()) => fn(View) -> (Seat, Option<Seat>);
        |view| [view.hand(), view.unseen()] => fn(View) -> [Hand; 2];
        |view| view.ends() => fn(View) -> Ends;
        |view| view.turns() => for<'a> fn(&'a View) -> &'a [Turn];
        |view| Box::new(view.seats()) => fn(View) -> Box<dyn Iterator<Item = Seat>>;
        |view, seat| [view.tiles_held(seat), view.tiles_drawn(seat)] => fn(View, Seat) -> [usize; 2];
        |view| (view.draw(), view.left_to_draw()) => fn(View) -> (Option<Draw>, usize);
        |view| view.redeal() => fn(View) -> Option<usize>;
        |view| (view.blocked(), view.opening()) => fn(View) -> (Blocked, Opening);
        |view| view.scoring() => fn(View) -> Option<Scoring>;
        |view| view.target() => fn(View) -> Option<u32>;
        |view| view.score() => fn(View) -> [u32; 2];

        [Action::Draw, Action::Pass] => [Action; 2];
        Action::Open => fn(Tile) -> Action;
        |tile, end| Action::Lay { tile, end } => fn(Tile, u8) -> Action;
        Action::from => fn(Move) -> Action;
        [PlayError::NotHeld, PlayError::MustOpenWith] => [fn(Tile) -> PlayError; 2];
        PlayError::NoSuchEnd => fn(u8) -> PlayError;
        |error| match error {
            PlayError::DoesNotFit { tile, end, .. } => Some((tile, end)),
            _ => None,
        } => fn(PlayError) -> Option<(Tile, u8)>;
        [
            PlayError::GameOver, PlayError::MustOpen, PlayError::AlreadyOpen, PlayError::MustLay,
            PlayError::MustDraw, PlayError::MustPass,
        ] => [PlayError; 6];
    }
}

mod truco {
    use simstats::truco::{
        Action, AfterTie, AllTied, Answer, Bet, Call, Card, Deck, Ending, Hand, Iron, PlayError,
        Player, Position, Rules, Strategy, Truco, Turn, Variant, Verdict, View, compare,
    };
    use simstats::{Comparison, Dice, Report, Seat};

    use super::Checked;

    signatures! {
        |hand| hand => fn(&Hand) -> &[Card];
        |turn| (turn.seat, turn.card) => fn(Turn) -> (Seat, Card);
        |bet| (bet.after_cards, bet.seat, bet.call, bet.stake) => fn(Bet) -> (usize, Seat, Call, u32);

        Rules::new => fn(usize) -> Rules;
        Rules::of_match => fn(usize) -> Rules;
        Rules::variant => fn(Rules, Variant) -> Rules;
        Rules::deck => fn(Rules, Deck) -> Rules;
        Rules::after_tie => fn(Rules, AfterTie) -> Rules;
        Rules::all_tied => fn(Rules, AllTied) -> Rules;
        Rules::iron => fn(Rules, Iron) -> Rules;
        Rules::vira => fn(Rules, Card) -> Rules;
        Rules::score => fn(Rules, u32, u32) -> Rules;
        Rules::hand => fn(Rules, Hand) -> Rules;
        Truco::new => fn(Rules, &[Player]) -> Checked<Truco>;
        Truco::exact => fn(&Truco) -> Checked<Report>;
        compare => fn(Rules, Player, Player) -> Checked<Comparison>;
        Player::new => fn(Player) -> Player;
        |bot| bot.name() => fn(&dyn Strategy) -> &str;
        Player::choose => fn(&Player, &View, &[Card], &mut Dice) -> Card;
        Player::raises => fn(&Player, &View, &mut Dice) -> bool;
        Player::answers => fn(&Player, &View, u32, &mut Dice) -> Answer;
        Player::concedes => fn(&Player, &View, &[Card], &mut Dice) -> bool;

        Position::new => fn(&Rules, Option<Card>, &[Hand]) -> Checked<Position>;
        Position::deal => fn(&Rules, u64, u64) -> Checked<Position>;
        Position::to_play => fn(&Position) -> Option<Seat>;
        Position::actions => fn(&Position) -> Vec<Action>;
        Position::play => fn(&mut Position, Action) -> Result<(), PlayError>;
        Position::verdict => fn(&Position) -> Option<Verdict>;
        Position::view => fn(&Position, Seat) -> Option<View>;
        Verdict::ending => fn(Verdict) -> Ending;
        |verdict| verdict.winners().clone().collect() => fn(Verdict) -> Vec<Seat>;
        Verdict::points => fn(Verdict) -> u32;
        Ending::name => fn(Ending) -> &'static str;

        |view| (view.seat(), view.players()) => fn(View) -> (Seat, usize);
        |view| [view.hand(), view.partner_cards()] => for<'a> fn(&'a View) -> [&'a [Card]; 2];
        |view| (view.variant(), view.deck(), view.iron()) => fn(View) -> (Variant, Deck, Iron);
        |view| (view.after_tie(), view.all_tied()) => fn(View) -> (AfterTie, AllTied);
        |view| view.vira() => fn(View) -> Option<Card>;
        |view, card| view.strength(card) => fn(View, Card) -> u8;
        |view| [view.turns(), view.trick()] => for<'a> fn(&'a View) -> [&'a [Turn]; 2];
        |view| Box::new(view.unseen()) => fn(View) -> Box<dyn Iterator<Item = Card>>;
        |view| (view.score(), view.stake()) => fn(View) -> ([u32; 2], u32);
        |view| view.bets() => for<'a> fn(&'a View) -> &'a [Bet];

        Action::Play => fn(Card) -> Action;
        [Action::Raise, Action::Accept, Action::Refuse, Action::PlayOn, Action::Concede]
            => [Action; 5];
        [PlayError::NotHeld, PlayError::MustPlayBlind, PlayError::MustPlayHighest]
            => [fn(Card) -> PlayError; 3];
        [
            PlayError::GameOver, PlayError::MustAnswer, PlayError::MustDecide,
            PlayError::NothingToAnswer, PlayError::NothingToDecide, PlayError::RaiseOutsideMatch,
            PlayError::RaiseAtBrink, PlayError::RaiseTwice, PlayError::RaiseAboveTwelve,
        ] => [PlayError; 9];
    }
}
