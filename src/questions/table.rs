//! The arguments that set each game's table: its number of players, hand size and house rules.
//! Several sizes make a sweep, which plays one table for each combination.

use std::fmt::Debug;
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use simstats_analysis::check::domino::DominoReferee;
use simstats_analysis::check::truco::TrucoReferee;
use simstats_analysis::check::{OtherGame, Referee};
use simstats_core::{
    Bot, Chosen, Error, Field, GameKind, Noun, Options, Result, Score, Seat, Table, TableOption,
    Takes, invalid_value, join, list, require, strategy_name, tr,
};
use simstats_truco::rules::{CardReader, Suits};

use crate::questions::values::{self, Sizes};
use crate::{domino, truco};

/// The built-in games.
pub(crate) const GAMES: [&GameKind; 2] =
    [&simstats_domino::output::KIND, &simstats_truco::output::KIND];

type NewGame<Rules, Player, Game> = fn(Rules, &[Player]) -> Result<Game>;

/// The arguments that set one game's size and house rules, and all else that generic commands need
/// to know of that game. Help that differs by game is in flags/by_command.txt.
pub(crate) trait TableArgs: Args + Debug + Send {
    type Rules: Options;
    type Player: Clone + FromStr<Err = Error>;
    type Game: Table;
    type Referee: Referee;
    /// The `--partner` argument of `advise` and `review`, or `()` if a player never sees a
    /// partner's pieces in this game.
    type Partner: Args + Debug + Send;
    /// The arguments of `advise` that give the table as it lies, or `()` if this game has none.
    type Line: Args + Debug + Send;

    /// The other game, so that `check` can say when it is given that game's log.
    const OTHER: OtherGame;
    const NAME: &'static str;
    /// The default of `--strategy` for a run with no `--hand`, `--score` or `--match`.
    const PLAIN_STRATEGY: &'static str;
    /// The constructor of the game that players play under some rules, which it validates.
    const NEW_GAME: NewGame<Self::Rules, Self::Player, Self::Game>;
    /// The constructor of a player whose moves come from a bot.
    const NEW_BOT: fn(Bot) -> Self::Player;
    const PLAYER_NAME: fn(&Self::Player) -> &str;
    /// The change to the rules for a comparison, which needs exactly two sides.
    const WITH_TWO_SIDES: fn(Self::Rules) -> Result<Self::Rules> = Ok;

    fn is_match(&self) -> bool;

    /// The rules for each combination of `--players` and `--hand-size`, with the starting `score`
    /// and the `hands` of `--hand`. The rules are validated later, by `NEW_GAME`.
    fn tables(&self, score: Option<Score>, hands: &[String]) -> Result<Vec<Self::Rules>>;

    /// The number of players at a table, and its hand size if the game lets that be chosen.
    fn size(rules: &Self::Rules) -> (usize, Option<usize>);

    /// The referee, which checks that the games of a log follow the rules in these arguments.
    fn referee(&self) -> Result<Self::Referee>;

    /// Warnings for the user about the values of `--hand` in a run with these strategies.
    fn notes(&self, _hands: &[String], _strategies: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// The one table of a command that accepts only one value each of `--players` and
    /// `--hand-size`.
    fn only(&self, score: Option<Score>, hands: &[String]) -> Result<Self::Rules> {
        let mut tables = self.tables(score, hands)?;
        require!(
            tables.len() == 1,
            "this command has no sweep; give {--players} and {--hand-size} one value each"
        );
        Ok(tables.remove(0))
    }
}

/// A flag for each of a game's house rules, and the values that the user gave them.
#[derive(Debug)]
pub(crate) struct OptionArgs<R: 'static>(pub Chosen<R>);

impl<R: Options> Args for OptionArgs<R> {
    fn augment_args(command: Command) -> Command {
        command.args(R::OPTIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Options> FromArgMatches for OptionArgs<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |option: &TableOption<R>| match option.takes {
            Takes::Nothing(_) => matches.get_flag(option.name).then(String::new),
            _ => matches.get_one(option.name).cloned(),
        };
        let chosen = R::OPTIONS.iter().filter_map(|option| Some((option, value(option)?)));
        Ok(OptionArgs(Chosen(chosen.collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}

/// Declares the flag of a house rule.
fn flag<R: Options>(option: &'static TableOption<R>) -> Arg {
    let flag = Arg::new(option.name).long(option.name).help(option.help);
    let checked = |text: &str| (option.read)(R::plain(), text).map(|_| text.to_owned());
    let choice = |names: &[(&str, _)]| join(names.iter().map(|(name, _)| name), "|");
    match option.takes {
        Takes::Nothing(_) => flag.action(ArgAction::SetTrue),
        Takes::Name(names) => flag.value_name(choice(names)).value_parser(checked),
        Takes::OptionalName(names) => {
            let flag = flag.value_name(choice(&names[1..])).value_parser(checked);
            flag.num_args(0..=1).require_equals(true).default_missing_value(option.implied())
        }
        Takes::Number(_) => flag.value_name("N").value_parser(checked),
        Takes::Card => flag.value_name("CARD"),
    }
}

/// The fields that set a table of domino.
#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct DominoTable {
    /// 2, 3 or 4; a list (2,4) or a range (2-4) makes a sweep [default: 4]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    players: Option<Sizes>,
    /// Tiles for each player, 28 at most in all; a list or a range makes a sweep [default: 7]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    hand_size: Option<Sizes>,
    #[command(flatten)]
    pub options: OptionArgs<domino::Rules>,
}

/// The fields that give a table of domino as it lies.
#[derive(Debug, Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct LineArgs {
    /// In place of --moves: the tiles on the table, from one end to the other. You are then seat 1, and it is your turn
    #[arg(long, value_name = "PIECES")]
    pub line: Option<String>,
    /// With --line, how many tiles seats 2, 3 and 4 have
    #[arg(long, value_name = "6,5,5", value_parser = values::held)]
    pub held: Option<Sizes>,
    /// With --line, a seat and the values that it has passed on; repeat it for other seats
    #[arg(long, value_name = "2=3,5", value_parser = values::lacks)]
    pub lacks: Vec<(Seat, Vec<u8>)>,
}

impl TableArgs for DominoTable {
    type Rules = domino::Rules;
    type Player = domino::Player;
    type Game = domino::Domino;
    type Referee = DominoReferee;
    type Partner = ();
    type Line = LineArgs;

    const OTHER: OtherGame =
        OtherGame { name: TrucoTable::NAME, is_hand: |text| text.parse::<truco::Hand>().is_ok() };
    const NAME: &'static str = simstats_domino::rules::NAME;
    const PLAIN_STRATEGY: &'static str = "random";
    const NEW_GAME: NewGame<Self::Rules, Self::Player, Self::Game> = domino::Domino::new;
    const NEW_BOT: fn(Bot) -> Self::Player = domino::Player::new;
    const PLAYER_NAME: fn(&Self::Player) -> &str = domino::Strategy::name;
    const WITH_TWO_SIDES: fn(Self::Rules) -> Result<Self::Rules> = domino::Rules::with_two_sides;

    fn is_match(&self) -> bool {
        self.options.0.has("match")
    }

    fn tables(&self, score: Option<Score>, hands: &[String]) -> Result<Vec<Self::Rules>> {
        use simstats_domino::rules::Rules;
        let tiles = |text: &String| text.parse().map_err(|it| invalid_value("hand", text, it));
        let hands: Vec<_> = hands.iter().map(tiles).collect::<Result<_, _>>()?;
        let scoring = self.options.0.applied_to(Rules::plain())?.scoring;
        let usual = scoring.map_or_else(Rules::plain, Rules::of_match);
        let mut tables = Vec::new();
        for players in sizes(&self.players, usual.players) {
            for hand_size in sizes(&self.hand_size, usual.hand_size) {
                let table = Rules { score, hands: hands.clone(), ..Rules::new(players, hand_size) };
                tables.push(self.options.0.applied_to(table)?);
            }
        }
        Ok(tables)
    }

    fn size(rules: &domino::Rules) -> (usize, Option<usize>) {
        (rules.players, Some(rules.hand_size))
    }

    fn referee(&self) -> Result<DominoReferee> {
        let rules = self.only(None, &[])?;
        let players = self.players.as_ref().map(|_| rules.players);
        let hand_size = self.hand_size.as_ref().map(|_| rules.hand_size);
        Ok(DominoReferee { players, hand_size, options: self.options.0.clone(), rules })
    }
}

/// The fields that set a table of truco.
#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct TrucoTable {
    /// 2, or 4 in pairs; a run takes 2,4 for both [default: 2]
    #[arg(long, value_name = "N", value_parser = values::sizes)]
    players: Option<Sizes>,
    #[command(flatten)]
    options: OptionArgs<truco::Rules>,
}

/// The `--partner` field of truco.
#[derive(Debug, Args)]
pub(crate) struct PartnerArgs {
    /// What your partner is known to hold: cards, manilhas by name, or ranks, as in "zap 3". With --signals it is the whole signal, or none
    #[arg(id = "partner", long = "partner", value_name = "CARDS")]
    pub cards: Option<String>,
}

impl TrucoTable {
    pub fn reader(&self) -> Result<CardReader> {
        Ok(self.options.0.applied_to(truco::Rules::plain())?.card_reader())
    }

    /// Parses the cards given to the argument `field`. clap cannot do that, since the suit letters
    /// and the cards' names depend on other arguments.
    pub fn cards(&self, field: &str, text: &str) -> Result<truco::Hand> {
        self.reader()?.hand(text).map_err(|cause| invalid_value(field, text, cause))
    }

    /// A warning, if the cards that the user `typed` may have English suit letters, though they are
    /// read as Portuguese.
    pub fn suits_note<'a>(&'a self, typed: impl IntoIterator<Item = &'a String>) -> Option<String> {
        let cards = join(typed.into_iter().chain(self.options.0.value("vira")), " ");
        let is_in_doubt = !self.options.0.has("suits") && Suits::are_in_doubt(&cards);
        is_in_doubt.then(|| {
            tr!("Note: c is read as copas (♥). If you mean clubs (♣), add {--suits english}.")
        })
    }
}

impl TableArgs for TrucoTable {
    type Rules = truco::Rules;
    type Player = truco::Player;
    type Game = truco::Truco;
    type Referee = TrucoReferee;
    type Partner = PartnerArgs;
    type Line = ();

    const OTHER: OtherGame =
        OtherGame { name: DominoTable::NAME, is_hand: |text| text.parse::<domino::Hand>().is_ok() };
    const NAME: &'static str = simstats_truco::rules::NAME;
    const PLAIN_STRATEGY: &'static str = "dealt";
    const NEW_GAME: NewGame<Self::Rules, Self::Player, Self::Game> = truco::Truco::new;
    const NEW_BOT: fn(Bot) -> Self::Player = truco::Player::new;
    const PLAYER_NAME: fn(&Self::Player) -> &str = truco::Strategy::name;

    fn is_match(&self) -> bool {
        self.options.0.has("match")
    }

    fn tables(&self, score: Option<Score>, hands: &[String]) -> Result<Vec<Self::Rules>> {
        use simstats_truco::rules::Rules;
        let hands = hands.iter().map(|text| self.cards("hand", text)).collect::<Result<_, _>>()?;
        let rules = self.options.0.applied_to(Rules { hands, score, ..Rules::plain() })?;
        Ok(sizes(&self.players, 2).map(|players| Rules { players, ..rules.clone() }).collect())
    }

    fn size(rules: &truco::Rules) -> (usize, Option<usize>) {
        (rules.players, None)
    }

    fn referee(&self) -> Result<TrucoReferee> {
        Ok(TrucoReferee { rules: self.only(None, &[])?, shows_vira: false })
    }

    fn notes(&self, hands: &[String], strategies: &[String]) -> Vec<String> {
        let is = |text: &str, word| text.trim().eq_ignore_ascii_case(word);
        let given = hands.iter().filter(|hand| !is(hand, "any"));
        let mut notes = Vec::from_iter(self.suits_note(given));
        let mut seats = hands.iter().zip(strategies.iter().cycle());
        if seats.any(|(hand, strategy)| !is(hand, "any") && is(strategy, "dealt")) {
            notes.push(tr!("Note: the strategy {dealt} plays the cards in the order given. For sensible play, add {--strategy thrifty}.", dealt = strategy_name("dealt")));
        }
        notes
    }
}

/// The numbers given to `--players` or `--hand-size`, or else the `usual` one.
fn sizes(given: &Option<Sizes>, usual: usize) -> impl Iterator<Item = usize> {
    given.clone().map_or(vec![usual], |sizes| sizes.0).into_iter()
}

/// A game for each valid combination of `--players` and `--hand-size`, and notes for the user on
/// the invalid ones, which are skipped.
pub(super) struct Sweep<G> {
    /// The games, in the order of a report. There is at least one.
    pub games: Vec<G>,
    /// One note for each group of skipped sizes that share a number of players and a reason.
    pub skipped: Vec<String>,
}

impl<G> Sweep<G> {
    /// Calls `seat` to build a game from each set of rules in `tables`, and skips those for which
    /// it fails. Returns an error if it fails for all.
    pub fn at<T: TableArgs>(
        tables: Vec<T::Rules>,
        seat: impl Fn(T::Rules) -> Result<G>,
    ) -> Result<Sweep<G>> {
        let (mut games, mut refused) = (Vec::new(), Vec::new());
        for rules in tables {
            let (players, hand_size) = T::size(&rules);
            match seat(rules) {
                Ok(game) => games.push(game),
                Err(refusal) => refused.push((players, hand_size, refusal)),
            }
        }
        if let Some((.., refusal)) = refused.first().filter(|_| games.is_empty()) {
            require!(refused.len() == 1, "no table of the sweep is possible; {refusal}");
            return Err(refusal.clone());
        }
        let alike = refused.chunk_by(|a, b| (a.0, a.2.reason()) == (b.0, b.2.reason()));
        Ok(Sweep { games, skipped: alike.map(note_on_skipped).collect() })
    }

    /// Fails if the argument `name` is given together with more than one table size.
    pub fn refuse_sweep(&self, name: &str, is_given: bool) -> Result {
        let field = Field(name);
        require!(
            !is_given || self.games.len() + self.skipped.len() == 1,
            "{field} cannot be used with a sweep; give {--players} and {--hand-size} one value each"
        );
        Ok(())
    }
}

/// The note on skipped tables that share a number of players and a reason. Each item has the
/// players, the hand size and the error.
fn note_on_skipped(alike: &[(usize, Option<usize>, Error)]) -> String {
    let sizes: Vec<usize> = alike.iter().filter_map(|(_, hand_size, _)| *hand_size).collect();
    let tiles = match sizes[..] {
        [] => String::new(),
        [only] => tr!(" with {tiles}", tiles = Noun::TILE.counted(only as u64)),
        [first, _, .., last] if last - first + 1 == sizes.len() => {
            tr!(" with {first} to {last} tiles")
        }
        _ => tr!(" with {sizes} tiles", sizes = list(sizes, "or")),
    };
    let (players, _, refusal) = &alike[0];
    let players = Noun::PLAYER.counted(*players as u64);
    tr!("Skipped {players}{tiles}: {reason}.", reason = refusal.reason())
}

#[cfg(test)]
mod tests {
    use simstats_core::{Locale, Setup, translated};

    use super::*;
    use crate::translation::PORTUGUESE;

    fn check_entries<R: Options>() {
        let named = |rules: &R| rules.named_in(Setup::new("game", 2), [0, 0], [].into_iter());
        for option in R::OPTIONS {
            let values = match option.takes {
                Takes::Nothing(phrase) => vec![("", phrase)],
                Takes::Name(names) | Takes::OptionalName(names) => names.to_vec(),
                Takes::Number(_) => vec![("5", "")],
                Takes::Card => vec![("4p", "")],
            };
            for (value, phrase) in values {
                let rules = (option.read)(R::plain(), value).unwrap();
                let written = (option.write)(&rules);
                assert!(written.is_none_or(|written| written == value), "{}", option.name);
                let setup = named(&rules);
                assert_eq!(named(&R::plain().with_options_of(&setup)), setup);
                let portuguese = Locale::in_language(PORTUGUESE).apply(|| translated(phrase));
                assert_eq!(portuguese == phrase, phrase.is_empty(), "{phrase}");
            }
            assert!(option.guesses.iter().all(|value| (option.read)(R::plain(), value).is_ok()));
        }
    }

    #[test]
    fn each_value_is_read_back_from_a_report_and_its_phrase_is_translated() {
        check_entries::<domino::Rules>();
        check_entries::<truco::Rules>();
    }
}
