//! Which row of the CSV each label stands for, written apart from the program's own captions.

use crate::sandbox::{MODES, Record, Sandbox, find, number, records};

/// An estimate, and the low and high ends of its interval.
pub type Figure = [f64; 3];

/// For each mode: a folder with the report in every format, and the CSV's rows.
pub fn reports() -> impl Iterator<Item = (Sandbox, Vec<Record>)> {
    let sampled = MODES.map(|mode| format!("{mode} --games 3000 --seed 0xffffffffffffffff"));
    let others =
        ["truco --exact --hand any --hand 3e+Kc", "domino --hand-size 1 --games 9 --seed 1"];
    sampled.into_iter().chain(others.map(String::from)).map(|command| {
        let sandbox = Sandbox::new();
        let rows =
            records(&sandbox.csv(&format!("{command} -o a.csv -o a.json -o a.xlsx -o a.html")));
        (sandbox, rows)
    })
}

/// Each headline's title, metric and level.
pub const HEADLINES: [[&str; 3]; 11] = [
    ["Seat 1 wins", "win", "1"],
    ["Opener wins", "win_by_position", "1"],
    ["Blocked", "blocked", "all"],
    ["Won by double", "ending", "lowest_double"],
    ["Shared win", "ending", "shared"],
    ["Draw", "draw", "all"],
    ["First trick holds", "win_after_first_trick", "all"],
    ["Three tricks", "tricks_played", "3"],
    ["Loser's score", "loser_score_mean", "all"],
    ["Hands played", "hands_played_mean", "all"],
    ["First strategy's score", "score", "all"],
];

fn metric(title: &str, label: &str) -> &'static str {
    match title {
        "Who wins" | "Who wins the match" => "win",
        "Who wins, by order of play" => "win_by_position",
        "Blocked games" => "blocked",
        "Draws" => "draw",
        "Tie-breaks, in blocked games" | "Tie-breaks, in hands with a tied trick" => "tie_break",
        "How the game ends" | "How the hand ends" => "ending",
        "The last tile of a player who runs out" => "last_tile",
        "The opening tile" => "opening",
        "Doubles dealt to seat 1" => "doubles_held",
        "Manilhas dealt to seat 1" => "manilhas_held",
        "Seat 1 wins, when dealt" if label.contains("double") => "win_by_doubles",
        "Seat 1 wins, when dealt" => "win_by_manilhas",
        "Tiles laid in a game" => "tiles_played",
        "Tiles drawn in a game" => "tiles_drawn",
        "Passes in a game" => "passes",
        "Tricks played" => "tricks_played",
        "When the first trick has a winner" => "win_after_first_trick",
        "The loser's final score" => "loser_score",
        "Hands in a match" => "hands_played",
        "Raises in a match" => "raises",
        _ if title.starts_with("Points taken from a deal's two games") => "deal_score",
        _ => panic!("an unknown title: {title}"),
    }
}

fn level(label: &str) -> String {
    let level = match label {
        "Seats 1 and 3" | "The opener" | "The opener's side" | "½: lost one, tied one" => "1",
        "Seats 2 and 4" | "Second to play" | "The other side" | "1: even" => "2",
        "Third to play" | "1½: won one, tied one" => "3",
        "Fourth to play" | "2: won both" => "4",
        "0: lost both" => "0",
        "Nobody can lay a tile" | "That side wins the hand" => "all",
        "None: the fewest pips win" => "not_needed",
        "The lowest double wins" | "Blocked, won by lowest double" => "lowest_double",
        "No double: the win is shared" | "Blocked, the win is shared" => "shared",
        "A player runs out" => "out",
        "Blocked, won by fewest pips" => "lowest_pips",
        "Plain" => "plain",
        "A double (carroça)" => "double",
        "Fits both ends (lá-e-lô)" => "both_ends",
        "Double, both ends (cruzada)" => "double_both_ends",
        "Not a double" => "non_double",
        "The first trick decides" => "first_trick",
        "The second trick decides" => "second_trick",
        "The third trick decides" => "third_trick",
        "All tied: the leader wins" => "leader",
        "Nothing decides: a draw" => "draw",
        "Two tricks in a row" => "two_straight",
        "One each, then the third" => "one_each",
        "First trick tied" => "first_tied",
        "Second trick tied" => "second_tied",
        "Third trick tied" => "third_tied",
        "First two tricks tied" => "first_two_tied",
        "All three tricks tied" => "all_tied",
        _ if label.contains('/') => return format!("double_{}", &label[..1]),
        // "Seat 2", "3 doubles" or "17".
        _ => label.trim_matches(|letter: char| !letter.is_ascii_digit()),
    };
    level.into()
}

pub fn figure(row: &Record) -> Figure {
    ["estimate", "ci_low", "ci_high"].map(|column| number(row, column))
}

pub fn of_table(rows: &[Record], players: &str, hand_size: &str) -> Vec<Record> {
    let is_wanted = |row: &&Record| row["players"] == players && row["hand_size"] == hand_size;
    rows.iter().filter(is_wanted).cloned().collect()
}

/// The row of a headline, or of a pairing such as "doubles against random".
pub fn headline<'a>(rows: &'a [Record], title: &str) -> &'a Record {
    if let Some([_, metric, level]) = HEADLINES.iter().find(|[known, ..]| *known == title) {
        return find(rows, metric, level);
    }
    let strategies = title.replace(" against ", " ");
    rows.iter().find(|row| row["metric"] == "score" && row["strategies"] == strategies).unwrap()
}

/// What stands at `label` under `title`. In a sweep, `series` names the players.
pub fn charted(rows: &[Record], title: &str, label: &str, series: &str) -> Figure {
    let title = title.split(" (mean ").next().unwrap();
    if let Some(players) = series.strip_suffix(" players") {
        return figure(headline(&of_table(rows, players, label), title));
    }
    if let Some(players) = label.strip_suffix(" players") {
        return figure(headline(&of_table(rows, players, &rows[0]["hand_size"]), title));
    }
    match (title, label) {
        ("Ranking" | "Ranking, and average score", _) => {
            average_score(rows, label.split_once(". ").unwrap().1)
        }
        ("Head to head" | "Score: wins, with a draw as half", _) => figure(headline(rows, label)),
        ("Draws", _) => figure(find(rows, "draw", "all")),
        (_, "On average") => figure(find(rows, &format!("{}_mean", metric(title, label)), "all")),
        _ => figure(find(rows, metric(title, label), &level(label))),
    }
}

fn average_score(rows: &[Record], name: &str) -> Figure {
    let mut scores = Vec::new();
    for row in rows.iter().filter(|row| row["metric"] == "score") {
        let [score, low, high] = figure(row);
        match row["strategies"].split(' ').position(|named| named == name) {
            Some(0) => scores.push([score, low, high]),
            Some(_) => scores.push([1.0 - score, 1.0 - high, 1.0 - low]),
            None => {}
        }
    }
    [0, 1, 2].map(|part| scores.iter().map(|score| score[part]).sum::<f64>() / scores.len() as f64)
}

/// Checks a printed estimate, such as "25.1%", and its interval or exact fraction unless that is "".
pub fn assert_shown(label: &str, estimate: &str, precision: &str, [value, low, high]: Figure) {
    let factor = if estimate.ends_with('%') { 100.0 } else { 1.0 };
    let mut pairs = vec![(estimate.trim_end_matches('%'), value)];
    match (precision.split_once(" to "), precision.split_once('/')) {
        (Some((from, to)), _) => pairs.extend([(from, low), (to, high)]),
        (None, _) if precision.is_empty() => {}
        (None, fraction) => {
            let (count, trials) = fraction.unwrap_or((precision, "1"));
            let exact = count.parse::<f64>().unwrap() / trials.parse::<f64>().unwrap();
            assert!((exact - value).abs() < 1e-10, "{label}: {precision} is not {value}");
        }
    }
    for (shown, truth) in pairs {
        let shown = shown.replace("&lt;", "<").replace("&gt;", ">");
        let (digits, truth) = (shown.trim_start_matches(['<', '>']), factor * truth);
        let decimals = digits.split_once('.').unwrap_or_default().1.len();
        let (number, step) = (digits.parse::<f64>().expect(&shown), 0.1f64.powi(decimals as i32));
        let is_right = match shown.as_bytes()[0] {
            b'<' => 0.0 < truth && truth < number,
            b'>' => number < truth && truth < 100.0,
            _ => (truth - number).abs() <= 0.500_001 * step,
        };
        assert!(is_right, "{label}: {shown} is not {truth}");
    }
}
