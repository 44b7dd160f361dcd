//! Plain words for the names of metrics and levels.

use crate::Setup;

/// How a metric is shown.
#[derive(Clone, Copy)]
pub(super) struct Caption {
    pub metric: &'static str,
    pub title: &'static str,
    /// What its levels are.
    pub axis: &'static str,
    /// What its trials are, if not all the games.
    pub among: Option<&'static str>,
}

const fn caption(metric: &'static str, title: &'static str, axis: &'static str) -> Caption {
    Caption { metric, title, axis, among: None }
}

impl Caption {
    const fn among(self, trials: &'static str) -> Caption {
        Caption { among: Some(trials), ..self }
    }
}

/// Each list has what matters most first.
const DOMINO: &[Caption] = &[
    caption("win", "Who wins", "Seat"),
    caption("win_by_position", "Who wins, by order of play", "Order of play"),
    caption("blocked", "Blocked games", "Ending"),
    caption("tie_break", "Tie-breaks, in blocked games", "Tie-break").among("blocked games"),
    caption("ending", "How the game ends", "Ending"),
    caption("last_tile", "The last tile of a player who runs out", "Last tile")
        .among("games run out"),
    caption("opening", "The opening tile", "Opening tile"),
    caption("doubles_held", "Doubles dealt to seat 1", "Doubles"),
    caption("win_by_doubles", "Seat 1 wins, when dealt", "Doubles").among("games with that many"),
    caption("tiles_played", "Tiles laid in a game", "Tiles laid"),
    caption("passes", "Passes in a game", "Passes"),
];
const TRUCO: &[Caption] = &[
    caption("win", "Who wins", "Seat"),
    caption("draw", "Draws", "Ending"),
    caption("tie_break", "Tie-breaks, in hands with a tied trick", "Tie-break")
        .among("hands with a tie"),
    caption("ending", "How the hand ends", "Ending"),
    caption("tricks_played", "Tricks played", "Tricks"),
    caption("win_after_first_trick", "When the first trick has a winner", "Outcome"),
    caption("manilhas_held", "Manilhas dealt to seat 1", "Manilhas"),
    caption("win_by_manilhas", "Seat 1 wins, when dealt", "Manilhas").among("hands with that many"),
];
const MATCH: &[Caption] = &[
    caption("win", "Who wins the match", "Seat"),
    caption("loser_score", "The loser's final score", "Points"),
    caption("hands_played", "Hands in a match", "Hands"),
    caption("blocked_hands", "Blocked hands in a match", "Blocked hands"),
    caption("raises", "Raises in a match", "Raises"),
];
const COMPARISON: &[Caption] =
    &[caption("deal_score", "Points taken from a deal's two games", "Points")];

/// The few figures that stand for a setup: a short title, the metric and the level.
pub(super) type Headline = (&'static str, &'static str, &'static str);

pub(super) fn vocabulary(setup: &Setup) -> (&'static [Caption], &'static [Headline]) {
    match setup.game.as_str() {
        _ if setup.has("compare") => (COMPARISON, &[("First strategy's score", "score", "all")]),
        "domino" | "truco" if setup.has("match") => (
            MATCH,
            &[
                ("Seat 1 wins", "win", "1"),
                ("Loser's score", "loser_score_mean", "all"),
                ("Hands played", "hands_played_mean", "all"),
            ],
        ),
        "domino" => (
            DOMINO,
            &[
                ("Seat 1 wins", "win", "1"),
                ("Opener wins", "win_by_position", "1"),
                ("Blocked", "blocked", "all"),
                ("Won by double", "ending", "lowest_double"),
                ("Shared win", "ending", "shared"),
            ],
        ),
        "truco" => (
            TRUCO,
            &[
                ("Seat 1 wins", "win", "1"),
                ("Draw", "draw", "all"),
                ("First trick holds", "win_after_first_trick", "all"),
                ("Three tricks", "tricks_played", "3"),
            ],
        ),
        _ => (&[], &[("Seat 1 wins", "win", "1")]),
    }
}

pub(super) fn label(metric: &str, level: &str) -> String {
    let counted =
        |noun| level.parse().map_or(level.into(), |number| crate::text::counted(number, noun));
    let fixed = match (metric, level) {
        ("win", _) => return format!("Seat {level}"),
        ("doubles_held" | "win_by_doubles", _) => return counted("double"),
        ("manilhas_held" | "win_by_manilhas", _) => return counted("manilha"),
        ("tricks_played", _) => return counted("trick"),
        ("win_by_position", "1") => "The opener",
        ("win_by_position", "2") => "Second to play",
        ("win_by_position", "3") => "Third to play",
        ("win_by_position", "4") => "Fourth to play",
        ("blocked", _) => "Nobody can lay a tile",
        ("ending", "out") => "A player runs out",
        ("ending", "lowest_pips") => "Blocked, won by fewest pips",
        ("ending", "lowest_double") => "Blocked, won by lowest double",
        ("ending", "shared") => "Blocked, the win is shared",
        ("tie_break", "not_needed") => "None: the fewest pips win",
        ("tie_break", "lowest_double") => "The lowest double wins",
        ("tie_break", "shared") => "No double: the win is shared",
        ("last_tile", "double") => "A double (carroça)",
        ("last_tile", "both_ends") => "Fits both ends (lá-e-lô)",
        ("last_tile", "double_both_ends") => "Double, both ends (cruzada)",
        ("opening", "non_double") => "Not a double",
        ("opening", _) if level.starts_with("double_") => {
            return format!("{0}/{0}", level.trim_start_matches("double_"));
        }
        ("draw", _) | ("ending", "all_tied") => "All three tricks tied",
        ("ending", "two_straight") => "Two tricks in a row",
        ("ending", "one_each") => "One each, then the third",
        ("ending", "first_tied") => "First trick tied",
        ("ending", "second_tied") => "Second trick tied",
        ("ending", "third_tied") => "Third trick tied",
        ("ending", "first_two_tied") => "First two tricks tied",
        ("tie_break", "first_trick") => "The first trick decides",
        ("tie_break", "second_trick") => "The second trick decides",
        ("tie_break", "third_trick") => "The third trick decides",
        ("tie_break", "draw") => "Nothing decides: a draw",
        ("win_after_first_trick", _) => "That side wins the hand",
        ("deal_score", "0") => "0: lost both",
        ("deal_score", "1") => "½: lost one, tied one",
        ("deal_score", "2") => "1: even",
        ("deal_score", "3") => "1½: won one, tied one",
        ("deal_score", "4") => "2: won both",
        (_, "all") => return capitalised(metric),
        _ => return capitalised(level),
    };
    fixed.into()
}

/// `both_ends` becomes "Both ends".
pub(super) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
