//! The settings of a game (players, hand size and house rules), their validation, and their names
//! in a report.
//!
//! A new house rule takes a field of [`Rules`] and of [`Terms`], and an entry in [`OPTIONS`]. Its
//! command-line flag, its Python keyword and its wording in a report follow from that entry.

use std::fmt::Display;

use simstats_core::{
    Field, MAX_PLAYERS, Noun, Options, Place, Result, Score, Seat, Setup, TableOption, Takes,
    check_range, check_score, join, named, number, require, tr,
};

use crate::rules::{Action, Hand, TILES, VALUES, share_that_stands};

pub const NAME: &str = "domino";

const HIGHEST_TARGET: usize = 1000;
const MIN_VOIDING_DOUBLES: usize = 4;
/// The lowest share of deals that must need no redeal. A rule that redeals more often is refused,
/// since a run would spend its time on dealing.
const LEAST_SHARE_THAT_STANDS: f64 = 0.01;

const OPTIONS: &[TableOption<Rules>] = &[
    TableOption {
        name: "teams",
        help: "Seats 1 and 3 play against seats 2 and 4",
        takes: Takes::Nothing("in pairs"),
        place: Place::Middle,
        guesses: &[""],
        read: |rules, _| Ok(rules.teams()),
        write: |rules| rules.teams.then(String::new),
    },
    TableOption {
        name: "blocked",
        help: "With --teams, whose pips decide a block [default: hand]",
        takes: Takes::Name(&[("hand", ""), ("team", "partners' pips added up")]),
        place: Place::Middle,
        guesses: &["team"],
        read: |rules, name| Ok(rules.blocked(name.parse()?)),
        write: |rules| Some(rules.blocked.name().into()),
    },
    TableOption {
        name: "tie",
        help: "With 'blocker', a block that is tied on pips goes against the side that laid the last tile [default: usual]",
        takes: Takes::Name(&[("usual", ""), ("blocker", "a tied block goes against the blocker")]),
        place: Place::Middle,
        guesses: &["blocker"],
        read: |rules, name| Ok(rules.tie(name.parse()?)),
        write: |rules| Some(rules.tie.name().into()),
    },
    TableOption {
        name: "opening",
        help: "With 'any', seat 1 opens with the tile that it likes [default: highest-double]",
        takes: Takes::Name(&[("highest-double", ""), ("any", "any opening tile")]),
        place: Place::Middle,
        guesses: &["any"],
        read: |rules, name| Ok(rules.opening(name.parse()?)),
        write: |rules| Some(rules.opening.name().into()),
    },
    TableOption {
        name: "draw",
        help: "A player with no move draws from the dorme until a tile fits; with --draw=one, one tile",
        takes: Takes::OptionalName(&[
            ("until-fit", "drawing until a tile fits"),
            ("one", "drawing one tile a turn"),
        ]),
        place: Place::Last,
        guesses: &["until-fit", "one"],
        read: |rules, name| Ok(rules.draw(name.parse()?)),
        write: |rules| Some(rules.draw?.name().into()),
    },
    TableOption {
        name: "reserve",
        help: "With --draw, the dorme's last N tiles are never drawn [default: 0]",
        takes: Takes::Number(|tiles| tr!("the dorme's last {tiles} never drawn")),
        place: Place::Last,
        guesses: &["1", "2"],
        read: |rules, tiles| Ok(rules.reserve(number(tiles)?)),
        write: |rules| Some(rules.reserve.unwrap_or(0).to_string()),
    },
    TableOption {
        name: "redeal",
        help: "Deal again while any hand holds N doubles or more, from 4 to 7",
        takes: Takes::Number(|doubles| tr!("dealt again on {doubles} doubles")),
        place: Place::Last,
        guesses: &[],
        read: |rules, doubles| Ok(rules.redeal(number(doubles)?)),
        write: |rules| Some(rules.redeal?.to_string()),
    },
    TableOption {
        name: "match",
        help: "Play whole matches, alone or in pairs: Pernambuco (6 tiles, to 6 points) or Latin (7, to 100)",
        takes: Takes::Name(&[("pernambuco", "Pernambuco matches"), ("latin", "Latin matches")]),
        place: Place::First,
        guesses: &["pernambuco", "latin"],
        read: |rules, name| Ok(rules.matches(name.parse()?)),
        write: |rules| Some(rules.scoring?.name().into()),
    },
    TableOption {
        name: "target",
        help: "With --match, the points that win it, from 1 to 1000",
        takes: Takes::Number(|points| tr!("first to {points}")),
        place: Place::Last,
        guesses: &[],
        read: |rules, points| Ok(rules.target(number(points)?)),
        write: |rules| {
            let usual = rules.scoring.map(Scoring::usual_target);
            Some(rules.target.filter(|_| rules.target != usual)?.to_string())
        },
    },
];

impl Options for Rules {
    const OPTIONS: &'static [TableOption<Rules>] = OPTIONS;

    fn plain() -> Rules {
        Rules::new(4, 7)
    }
}

/// The rule for whose pips decide a blocked game between pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocked {
    /// Each player's own pips.
    #[default]
    Hand,
    /// Both partners' pips, added up.
    Team,
}

/// The rule for who wins a blocked game that is tied on pips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tie {
    /// The tied player with the lowest double wins, or all of them if none has a double. In a
    /// match, nobody wins a tie.
    #[default]
    Usual,
    /// The side that laid the last tile loses. This rule needs two sides.
    Blocker,
}

/// The rule for who opens, and with which tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// The holder of the highest double, or else of the heaviest tile, opens with it.
    #[default]
    HighestDouble,
    /// Seat 1 opens with the tile that its strategy picks.
    Any,
}

/// The kind of match between two sides, which sets its scoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Usually six tiles each, to 6 points. The kind of last tile sets the points.
    Pernambuco,
    /// Usually seven tiles each, to 100 points. The winners score the losers' pips.
    Latin,
}

/// The way in which a player with no move draws from the dorme (the boneyard), while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// Draws until a tile fits, and lays it.
    UntilFit,
    /// Draws one tile. Lays it if it fits, and otherwise passes.
    One,
}

named!(Blocked, "rule for blocks", Hand = "hand", Team = "team");
named!(Tie, "rule for ties", Usual = "usual", Blocker = "blocker");
named!(Opening, "opening", HighestDouble = "highest-double", Any = "any");
named!(Scoring, "kind of match", Pernambuco = "pernambuco", Latin = "latin");
named!(Draw, "way of drawing", UntilFit = "until-fit", One = "one");

#[doc(hidden)]
impl Scoring {
    pub fn usual_hand_size(self) -> usize {
        if self == Scoring::Latin { 7 } else { 6 }
    }

    pub fn usual_target(self) -> u32 {
        if self == Scoring::Latin { 100 } else { 6 }
    }
}

/// The settings of a game: the number of players, the hand size and the house rules.
/// [`Domino::new`](crate::engine::Domino::new) checks them.
///
/// ```
/// use simstats::domino::{Blocked, Draw, Rules, Scoring};
///
/// let pairs = Rules::new(4, 7).teams().blocked(Blocked::Team);
/// let from_behind = Rules::of_match(Scoring::Pernambuco).score(3, 5);
/// let at_home = Rules::new(2, 7).draw(Draw::UntilFit).reserve(2).matches(Scoring::Latin);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules {
    #[doc(hidden)]
    pub players: usize,
    #[doc(hidden)]
    pub hand_size: usize,
    #[doc(hidden)]
    pub teams: bool,
    #[doc(hidden)]
    pub blocked: Blocked,
    #[doc(hidden)]
    pub tie: Tie,
    #[doc(hidden)]
    pub opening: Opening,
    #[doc(hidden)]
    pub scoring: Option<Scoring>,
    #[doc(hidden)]
    pub score: Option<Score>,
    #[doc(hidden)]
    pub hands: Vec<Hand>,
    #[doc(hidden)]
    pub draw: Option<Draw>,
    #[doc(hidden)]
    pub reserve: Option<usize>,
    #[doc(hidden)]
    pub redeal: Option<usize>,
    #[doc(hidden)]
    pub target: Option<u32>,
}

/// The settings that still matter once the tiles are dealt. Unlike [`Rules`], this is `Copy` and
/// reveals no seat's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub players: usize,
    pub hand_size: usize,
    pub teams: bool,
    pub blocked: Blocked,
    pub tie: Tie,
    pub scoring: Option<Scoring>,
    pub target: Option<u32>,
    pub draw: Option<Draw>,
    pub redeal: Option<usize>,
    /// The number of undealt tiles that may be drawn in a game: all but the reserve, or 0 if the
    /// rules have no drawing.
    pub stock: u8,
}

impl Terms {
    /// The full `Rules` with these settings, and with the default opening: the highest double.
    pub fn rules(&self) -> Rules {
        let Terms { teams, blocked, tie, scoring, target, draw, redeal, .. } = *self;
        let plain = Rules::new(self.players, self.hand_size);
        let reserve = draw.map(|_| plain.dorme_size() - usize::from(self.stock));
        Rules { teams, blocked, tie, scoring, target, draw, redeal, reserve, ..plain }
    }
}

impl Rules {
    /// Single games of `players`, each for themselves with `hand_size` tiles.
    pub fn new(players: usize, hand_size: usize) -> Rules {
        Rules {
            players,
            hand_size,
            teams: false,
            blocked: Blocked::default(),
            tie: Tie::default(),
            opening: Opening::default(),
            scoring: None,
            score: None,
            hands: Vec::new(),
            draw: None,
            reserve: None,
            redeal: None,
            target: None,
        }
    }

    /// Whole matches between two pairs, with the hand size that is usual for `scoring`.
    pub fn of_match(scoring: Scoring) -> Rules {
        Rules::new(4, scoring.usual_hand_size()).matches(scoring)
    }

    /// Plays whole matches instead of single games: two players alone, or four in pairs. This also
    /// sets `teams` and `blocked` as that kind of match requires.
    pub fn matches(self, scoring: Scoring) -> Rules {
        let teams = self.players == 4;
        let adds_up_pips = teams && scoring == Scoring::Latin;
        let blocked = if adds_up_pips { Blocked::Team } else { Blocked::Hand };
        Rules { scoring: Some(scoring), teams, blocked, ..self }
    }

    /// Makes seats 1 and 3 play against seats 2 and 4.
    pub fn teams(self) -> Rules {
        Rules { teams: true, ..self }
    }

    /// Sets whose pips decide a blocked game.
    pub fn blocked(self, blocked: Blocked) -> Rules {
        Rules { blocked, ..self }
    }

    /// Sets who wins a blocked game that is tied on pips.
    pub fn tie(self, tie: Tie) -> Rules {
        Rules { tie, ..self }
    }

    /// Sets who opens.
    pub fn opening(self, opening: Opening) -> Rules {
        Rules { opening, ..self }
    }

    /// Starts each match from this score, seat 1's side first.
    pub fn score(self, first: u32, second: u32) -> Rules {
        Rules { score: Some([first, second]), ..self }
    }

    /// Fixes some or all of one seat's tiles in every deal. The first call is for seat 1, the
    /// second for seat 2, and so on. An empty hand skips a seat.
    pub fn hand(mut self, hand: Hand) -> Rules {
        self.hands.push(hand);
        self
    }

    /// Makes a player with no move draw from the dorme (the boneyard).
    pub fn draw(self, draw: Draw) -> Rules {
        Rules { draw: Some(draw), ..self }
    }

    /// Sets the reserve: the number of tiles at the end of the dorme (the boneyard) that are never
    /// drawn.
    pub fn reserve(self, tiles: usize) -> Rules {
        Rules { reserve: Some(tiles), ..self }
    }

    /// Deals again while any hand holds this many doubles or more, from 4 to 7.
    pub fn redeal(self, doubles: usize) -> Rules {
        Rules { redeal: Some(doubles), ..self }
    }

    /// Sets the points that win a match, from 1 to 1,000.
    pub fn target(self, points: u32) -> Rules {
        Rules { target: Some(points), ..self }
    }
}

#[doc(hidden)]
impl Rules {
    /// The settings that matter after the deal. The rules must have passed [`Rules::check`].
    #[inline]
    pub fn terms(&self) -> Terms {
        let Rules { players, hand_size, teams, blocked, tie, scoring, draw, redeal, .. } = *self;
        let target = scoring.map(|scoring| self.target_of(scoring));
        let stock = draw.map_or(0, |_| self.dorme_size() - self.reserve.unwrap_or_default()) as u8;
        Terms { players, hand_size, teams, blocked, tie, scoring, target, draw, redeal, stock }
    }

    pub(crate) fn target_of(&self, scoring: Scoring) -> u32 {
        self.target.unwrap_or(scoring.usual_target())
    }

    pub fn dorme_size(&self) -> usize {
        TILES - self.players * self.hand_size
    }

    /// The seat that opens a single game, or the first of a match, with a tile of its choice.
    pub fn free_opener(&self) -> Option<Seat> {
        (self.opening == Opening::Any).then_some(Seat::FIRST)
    }

    /// The tiles that are fixed in every deal for the seat with this index.
    pub(crate) fn given(&self, seat: usize) -> Hand {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    /// These rules, adapted to compare two strategies: four players form pairs, and three are
    /// refused.
    pub fn with_two_sides(self) -> Result<Rules> {
        self.check_two_sides("compare")?;
        Ok(Rules { teams: self.teams || self.players == 4, ..self })
    }

    /// The score that a match starts from.
    #[inline]
    pub fn first_score(&self) -> Score {
        self.score.unwrap_or([0, 0])
    }

    /// Refuses options that are out of range, or that contradict each other.
    pub fn check(&self) -> Result {
        if let Some(scoring) = self.scoring {
            self.check_match(scoring)?;
        } else {
            require!(self.score.is_none(), "{--score} needs {--match}");
            require!(self.target.is_none(), "{--target} needs {--match}");
        }
        let Rules { players, hand_size, .. } = *self;
        check_range("players", players, 2..=MAX_PLAYERS, || tr!("domino takes 2, 3 or 4 players"))?;
        let most = TILES / players;
        let limit = || tr!("with 28 tiles, {players} players get 1 to {most} each");
        check_range("hand-size", hand_size, 1..=most, limit)?;
        require!(!self.teams || players == 4, "{--teams} needs {--players} 4, not {players}");
        require!(self.teams || self.blocked == Blocked::Hand, "{--blocked team} needs {--teams}");
        let tie_rule_fits = self.tie == Tie::Usual || self.teams || players == 2;
        require!(tie_rule_fits, "{--tie blocker} needs two sides; add {--teams} or {--players 2}");
        self.check_hands()?;
        self.check_drawing()?;
        self.check_redeal()
    }

    /// Checks rules whose hands and opening are those of one game, which in a match is the first to
    /// be played. Returns the rules of the games after it.
    pub fn of_later_games(&self) -> Result<Rules> {
        if self.scoring.is_none() {
            return self.check().map(|()| self.clone());
        }
        let later = Rules { hands: Vec::new(), opening: Opening::default(), ..self.clone() };
        later.check()?;
        self.check_hands().and_then(|()| self.check_redeal()).map(|()| later)
    }

    fn check_two_sides(&self, needed_by: impl Display) -> Result {
        require!(self.players != 3, "{needed_by} needs two sides, so {--players} is 2 or 4, not 3");
        Ok(())
    }

    fn check_match(&self, scoring: Scoring) -> Result {
        self.check_two_sides(Field("match"))?;
        let own = Rules::new(self.players, self.hand_size).matches(scoring);
        let all_dealt = self.hands.is_empty();
        require!(all_dealt, "{--hand} cannot be used with {--match}, which deals many hands");
        let options = |it: &Rules| [("blocked", it.blocked.name()), ("opening", it.opening.name())];
        for ((field, given), (_, fixed)) in options(self).into_iter().zip(options(&own)) {
            let (option, name) = (Field(field), scoring.name());
            require!(given == fixed, field; "{option} {given} contradicts {--match} {name}, which has {option} {fixed}");
        }
        let target = self.target_of(scoring);
        let limit = || tr!("a match goes to 1 to 1,000 points");
        check_range("target", target as usize, 1..=HIGHEST_TARGET, limit)?;
        check_score(self.first_score(), target)
    }

    fn check_drawing(&self) -> Result {
        if self.draw.is_none() {
            require!(self.reserve.is_none(), "{--reserve} needs {--draw}");
            return Ok(());
        }
        let (players, dorme) = (self.players, self.dorme_size());
        require!(
            dorme > 0,
            "{--draw} needs a dorme, and {players} players with {tiles} each leave none; try {--players 2} or a smaller {--hand-size}",
            tiles = Noun::TILE.counted(self.hand_size as u64)
        );
        check_range("reserve", self.reserve.unwrap_or_default(), ..dorme, || {
            tr!(
                "the dorme has {tiles}, and the reserve must be smaller; lower it, or deal fewer tiles with {--players} or {--hand-size}",
                tiles = Noun::TILE.counted(dorme as u64)
            )
        })
    }

    fn check_redeal(&self) -> Result {
        let Some(doubles) = self.redeal else { return Ok(()) };
        let limit = || tr!("a deal can be void for 4, 5, 6 or 7 doubles");
        check_range("redeal", doubles, MIN_VOIDING_DOUBLES..=VALUES.into(), limit)?;
        let given: Vec<Hand> = (0..self.players).map(|seat| self.given(seat)).collect();
        require!(
            share_that_stands(&given, self.hand_size, doubles) >= LEAST_SHARE_THAT_STANDS,
            "{--redeal} {doubles} lets fewer than one deal in a hundred stand; raise it, or give each seat fewer tiles or doubles"
        );
        Ok(())
    }

    fn check_hands(&self) -> Result {
        let (given, players, hand_size) = (self.hands.len(), self.players, self.hand_size);
        let has_seats = given <= players;
        require!(has_seats, "{--hand} is given {given} times, but there are {players} players");
        for (seat, &hand) in self.hands.iter().enumerate() {
            require!(
                hand.len() <= hand_size,
                "{--hand} '{hand}' has {tiles}, but {--hand-size} is {hand_size}; remove some or raise it",
                tiles = Noun::TILE.counted(hand.len() as u64)
            );
            let pieces = hand.common(Hand::pooled(&self.hands[..seat]));
            require!(pieces.is_empty(), "{--hand} gives {pieces} to two seats; take it from one");
        }
        Ok(())
    }

    /// These rules as a report records them.
    pub fn setup(&self) -> Setup {
        let mut named = self.clone();
        if self.scoring.is_some() {
            // The kind of match implies these options, so the report leaves them out.
            (named.teams, named.blocked, named.opening) = Default::default();
        }
        let tiles = |hand: &Hand| join(hand.iter().map(|tile| Action::Open(tile).spelled()), "+");
        let table = Setup::built_in(&crate::output::KIND, self.players).hand_size(self.hand_size);
        named.named_in(table, self.first_score(), self.hands.iter().map(tiles))
    }
}
