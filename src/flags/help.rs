//! The texts of the help that belong to no one field. The tests run the examples.

/// Each command that asks a question: its words, its summary and its examples.
pub(super) const COMMANDS: [(&str, &str, &str); 17] = [
    ("domino", "Play domino: win rates, blocked games and tie-breaks", DOMINO),
    ("truco", "Play truco: win rates, tied tricks and manilhas", TRUCO),
    ("compare", "Rank strategies, playing each deal from both sides", COMPARE),
    (
        "compare domino",
        "Compare domino strategies, alone or, at a table of four, in pairs",
        COMPARE,
    ),
    ("compare truco", "Compare truco strategies, alone or in pairs", COMPARE),
    ("advise", "What should I play? Advice from any position of a game", ADVISE),
    ("advise domino", "Which tile to lay", ADVISE),
    ("advise truco", "Which card to play, and whether to accept, raise or concede", ADVISE),
    ("review", "Where did I go wrong? Judge each choice of a game, or of a log", REVIEW),
    ("review domino", "Review games of domino", REVIEW),
    ("review truco", "Review hands of truco", REVIEW),
    ("solve", "Find perfect play for two at truco: what to lead, and when to call", SOLVE),
    (
        "solve truco",
        "Perfect play for two: one hand, one score, or with --match alone all of them",
        SOLVE,
    ),
    ("check", "Is the shuffle rigged? Check another program's deals and games", CHECK),
    ("check domino", "Check a log of domino. The table's size comes from the file", CHECK),
    ("check truco", "Check a log of truco. The table's size comes from the file", CHECK),
    ("merge", "Join, show or convert saved CSV reports", MERGE),
];

pub(super) const MAIN: &str = "\
Examples:
  simstats domino                                   A million games of four players
  simstats domino --teams --strategy sharp          The same in pairs, played well
  simstats truco --games 100M --seed 7 -o truco.csv
  simstats compare domino doubles heaviest random   Which way of playing wins more?

'simstats domino --help' and the like show each command's flags.";

const DOMINO: &str = "\
Examples:
  simstats domino --games 1M --seed 42
  simstats domino --teams --hand-size 6 --strategy doubles,random
  simstats domino --players 2 --draw --strategy sharp
  simstats domino --hand \"6/6 6/5 6/4 6/3 2/1 1/0 0/0\"
  simstats domino --players 2-4 --hand-size 1-14 -o sweep.xlsx
  simstats domino --match pernambuco --score 5x3 --games 20k
  simstats domino --teams --strategy sharp --by doubles_1,opener
  simstats domino --where \"blocked=1 and last=opener\" --strategy sharp
  simstats domino --seed 1 --replay ending=shared";

const TRUCO: &str = "\
Examples:
  simstats truco --games 100M --seed 7 -o truco.csv --decimal-comma
  simstats truco --exact --deck clean --after-tie highest
  simstats truco --hand \"3e Kc 7o\" --vira 4p
  simstats truco --match --variant mineiro --score 10x4 --games 50k
  simstats truco --strategy sharp --where best_1=zap --by middle_1
  simstats truco --seed 1 --replay ending=all_tied";

const COMPARE: &str = "\
Examples:
  simstats compare domino doubles heaviest random
  simstats compare domino search doubles --games 500
  simstats compare truco search thrifty --match --games 500 -o ranking.html

search and expert play hundreds of games a second, not millions, so give them fewer --games.";

const ADVISE: &str = "\
Examples:
  simstats advise domino --teams --hand \"5/5 5/3 5/2 4/0 2/1 1/0 3/1\" --moves \"6/6 6/3 6/2\"
  simstats advise domino --players 2 --draw --hand \"6/4 6/2 3/2 2/0 1/1 5/0\" --moves \"6/6 draw 6/3\"
  simstats advise truco --vira Ko --hand \"3o Qc\" --moves \"2c Ae 6c\"
  simstats advise truco --vira 4p --hand \"3e Kc 7o\" --moves truco --score 6x9

Seat 1 is whoever opened or led, and you are whoever must act after --moves.";

const REVIEW: &str = "\
Examples:
  simstats review domino --teams --seat 2 --hand \"6/3 6/1 5/5 5/3 4/0 2/1 1/0\" --moves \"6/6 6/1 6/2\"
  simstats review truco --vira Ko --seat 1 --hand \"3o Qc 5e\" --moves \"Qc 2c 4e 5e\"
  simstats compare domino sharp random --games 2 --seed 1 --log games.csv
  simstats review domino games.csv --teams

Truco for two solves each hand of a match, in some seconds; --strategy sharp is far quicker.";

const SOLVE: &str = "\
Examples:
  simstats solve truco --score 0x0 --vira Ko --hand \"3e Kc 7o\"     Call truco, or lead what?
  simstats solve truco --score 4x7 --vira Ko                       How to bet at this score
  simstats solve truco --score 11x10 --vira Ko --hand \"2e 3c 7o\"   Play or concede?
  simstats solve truco --score 11x9 --seat 2                       Which hands to play
  simstats solve truco --match --variant mineiro                   The chances at every score";

const CHECK: &str = "\
Examples:
  simstats domino --teams --games 1000 --seed 1 --log games.csv   Write a log to see its columns
  simstats check domino games.csv --teams
  simstats truco --match --games 100 --seed 1 --log matches.csv   Write a log to see its columns
  simstats check truco matches.csv --confidence 99.9%

To check hands that you noted down, type them under the word hand_1, one deal to a line.
The exit status is 0 for nothing found, 3 for a finding, and 1 for a file that cannot be read.";

const MERGE: &str = "\
Examples:
  simstats truco --seed 7 --shard 1/2 -o part-1.csv
  simstats truco --seed 7 --shard 2/2 -o part-2.csv
  simstats merge part-1.csv part-2.csv -o truco.csv
  simstats merge truco.csv -o truco.xlsx -o truco.html

Without --confidence, the reports' own is kept.";

pub(super) const BENCH: &str = "\
Examples:
  simstats bench
  simstats bench truco --engine scalar -o before.csv
  simstats bench truco --engine scalar --baseline before.csv
  simstats bench --all";

pub(super) const COMPLETIONS: &str = "\
Examples:
  simstats completions bash > ~/.local/share/bash-completion/completions/simstats
  simstats completions fish > ~/.config/fish/completions/simstats.fish";

/// The help of a `flag` that means something narrower in one `command`.
pub(super) fn narrower(flag: &str, command: &str) -> Option<&'static str> {
    Some(match (flag, command) {
        ("replay", "truco") => {
            "Tell one hand or match move by move: its number, or a report row such as ending=all_tied for the first that counts there. Needs --seed"
        }
        ("players", "compare domino") => {
            "2, or 4 in pairs; 2,4 compares at both tables [default: 4]"
        }
        ("players", "advise domino" | "review domino" | "check domino") => {
            "2, 3 or 4 [default: 4, or as in a log]"
        }
        ("hand_size", "advise domino" | "review domino" | "check domino") => {
            "Tiles for each player, 28 at most in all [default: 7, or as in a log]"
        }
        ("players", "advise truco" | "review truco" | "check truco") => {
            "2, or 4 in pairs [default: 2, or as in a log]"
        }
        ("players", "solve truco") => "Only 2 can be solved",
        ("match", "solve truco") => "Solve every score of a match, unless --score names one",
        ("vira", "advise truco" | "review truco" | "solve truco") => {
            "The card that was turned, as in 4p or \"4 de paus\""
        }
        ("opening", "advise domino" | "review domino") => {
            "Which tile may open [default: highest-double; any with a --score above 0x0]"
        }
        ("opening", "check domino") => {
            "With 'any', any seat opens with the tile that it likes [default: highest-double]"
        }
        ("moves", "advise domino" | "review domino") => {
            "All that has happened, in order: tiles, pass and draw"
        }
        ("moves", "advise truco" | "review truco") => {
            "All that has happened, in order: cards, raise and accept"
        }
        ("seat", "advise domino") => {
            "Your place, where 1 opened. The moves tell it, so this only checks them"
        }
        ("hand", "review truco") => {
            "All the cards that you were dealt; those that you played may be left out"
        }
        ("strategy", "advise domino" | "review domino") => {
            "Who plays on, by seat. Strategies other than sharp learn nothing from the moves so far [default: sharp]"
        }
        _ => return None,
    })
}
