//! Says in words what was played.

use super::groups::{Group, Kind, strategy_cycle};
use super::words;
use crate::Setup;
use crate::counts::setup::split_option;
use crate::report::{Confidence, Span, seed_text};
use crate::text::{counted, grouped, join, list, plural};

/// What `--games` counts: a game, a hand, a match or a deal.
pub(crate) fn unit(setup: &Setup) -> &'static str {
    match setup.game.as_str() {
        _ if setup.has("compare") => "deal",
        _ if setup.has("match") => "match",
        "truco" => "hand",
        _ => "game",
    }
}

/// The lines that head one game's replay.
pub(crate) fn of_game(setup: &Setup, seed: u64, number: u64) -> Vec<String> {
    let game = format!("Seed {}, {} {}", seed_text(seed), unit(setup), grouped(number));
    vec![title(setup, &[setup.players], &[setup.hand_size]), strategies(setup), game]
}

/// A title, then the strategies and the given pieces, then the seed and the games.
pub(super) fn of_group(group: &Group) -> Vec<String> {
    let (setup, span) = (&group.first().setup, group.first().span);
    let (players, hand_sizes) =
        (group.distinct(|it| it.players), group.distinct(|it| it.hand_size));
    let mut lines = vec![title(setup, &players, &hand_sizes)];
    if group.kind() != Kind::Comparison && setup.strategies != "none" {
        lines.push(strategies(setup));
    }
    lines.extend(setup.options().filter_map(given_pieces));
    match span {
        Some(span) => lines.extend(sample(setup, span, group.kind())),
        None => {
            let deals = group.first().rows().next().map_or(0, |row| row.trials);
            lines.push(format!("Exact: {} counted, none sampled", counted(deals, "ordered deal")));
        }
    }
    lines
}

/// "95% interval".
pub(super) fn interval(confidence: Confidence) -> String {
    let percent = format!("{:.8}", 100.0 * confidence.level());
    format!("{}% interval", percent.trim_end_matches('0').trim_end_matches('.'))
}

fn title(setup: &Setup, players: &[usize], hand_sizes: &[usize]) -> String {
    let name = match (setup.game.as_str(), setup.option("variant")) {
        ("truco", variant) => {
            format!("Truco {}", words::capitalised(variant.unwrap_or("paulista")))
        }
        (game, _) => words::capitalised(game),
    };
    let mut parts = vec![format!("{name}, {}", amounts(players, "player"))];
    match setup.game.as_str() {
        "domino" => parts[0] += &format!(" with {} each", amounts(hand_sizes, "tile")),
        "truco" if players == [4] => parts.push("in pairs".into()),
        _ => {}
    }
    parts.extend(setup.options().filter_map(|option| match split_option(option) {
        ("teams", _) => Some("in pairs".into()),
        ("blocked", "team") => Some("partners' pips added up".into()),
        ("opening", "any") => Some("any opening tile".into()),
        ("match", "") => Some("matches to 12".into()),
        ("match", scoring) => Some(format!("{} matches", words::capitalised(scoring))),
        ("score", score) => Some(format!("from {}", score.replace('x', " to "))),
        ("compare" | "variant", _) => None,
        _ => given_pieces(option).is_none().then(|| option.into()),
    }));
    parts.join(", ")
}

/// "4 players", "2 or 4 players", "1 to 14 tiles".
fn amounts(values: &[usize], noun: &str) -> String {
    match *values {
        [only] => counted(only as u64, noun),
        [first, _, .., last] if last - first + 1 == values.len() => {
            format!("{first} to {last} {}", plural(noun))
        }
        _ => format!("{} {}", list(values, "or"), plural(noun)),
    }
}

fn strategies(setup: &Setup) -> String {
    match strategy_cycle(setup)[..] {
        [only] => format!("Strategy: {only}"),
        [odd, even] if setup.players == 4 => {
            format!("Strategies: {odd} in seats 1 and 3, {even} in seats 2 and 4")
        }
        ref names => format!("Strategies by seat: {}", join(names, ", ")),
    }
}

fn given_pieces(option: &str) -> Option<String> {
    let (name, pieces) = split_option(option);
    let shown = pieces.chars().map(|letter| match letter {
        '+' => ' ',
        'x' => '/',
        'o' => '♦',
        'e' => '♠',
        'c' => '♥',
        'p' => '♣',
        other => other,
    });
    let shown: String = shown.collect();
    match name.strip_prefix("hand").and_then(|seat| seat.parse::<u8>().ok()) {
        Some(seat) => Some(format!("Seat {seat} is given {shown}")),
        None => (name == "vira").then(|| format!("The vira is {shown}")),
    }
}

fn sample(setup: &Setup, span: Span, kind: Kind) -> Vec<String> {
    let manner = match kind {
        Kind::Single => "",
        Kind::Sweep => " for each table",
        Kind::Comparison if setup.has("match") => ", each a whole match played from both sides",
        Kind::Comparison => ", each played from both sides",
    };
    let games = counted(span.games, unit(setup));
    let mut lines = vec![format!("Seed {}, {games}{manner}", seed_text(span.seed))];
    if !span.is_whole() {
        lines.push(format!(
            "PARTIAL: only {} {} to {} of the {} planned",
            plural(unit(setup)),
            grouped(span.first_game),
            grouped(span.last_game()),
            grouped(span.planned_games)
        ));
    }
    lines
}
