//! The examples under each command's `--help`, which the tests run, and the help of the flags that
//! mean something narrower in one command.

pub(super) const MAIN: &str = "\
Examples:
  simstats domino                                   A million games of four players
  simstats domino --teams --strategy sharp          The same in pairs, played well
  simstats truco --games 100M --seed 7 -o truco.csv
  simstats compare domino doubles heaviest random   Which way of playing wins more?

'simstats domino --help' and the like show each command's flags.";

pub(super) const DOMINO: &str = "\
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

pub(super) const TRUCO: &str = "\
Examples:
  simstats truco --games 100M --seed 7 -o truco.csv --decimal-comma
  simstats truco --exact --deck clean --after-tie highest
  simstats truco --hand \"3e Kc 7o\" --vira 4p
  simstats truco --match --variant mineiro --score 10x4 --games 50k
  simstats truco --strategy sharp --where best_1=zap --by middle_1
  simstats truco --seed 1 --replay ending=all_tied";

pub(super) const COMPARE: &str = "\
Examples:
  simstats compare domino doubles heaviest random
  simstats compare domino search doubles --games 500
  simstats compare truco search thrifty --match --games 500 -o ranking.html

search and expert play hundreds of games a second, not millions, so give them fewer --games.";

pub(super) const ADVISE: &str = "\
Examples:
  simstats advise domino --teams --hand \"5/5 5/3 5/2 4/0 2/1 1/0 3/1\" --moves \"6/6 6/3 6/2\"
  simstats advise domino --players 2 --draw --hand \"6/4 6/2 3/2 2/0 1/1 5/0\" --moves \"6/6 draw 6/3\"
  simstats advise truco --vira Ko --hand \"3o Qc\" --moves \"2c Ae 6c\"
  simstats advise truco --vira 4p --hand \"3e Kc 7o\" --moves truco --score 6x9

Seat 1 is whoever opened or led, and you are whoever must act after --moves.";

pub(super) const REVIEW: &str = "\
Examples:
  simstats review domino --teams --seat 2 --hand \"6/3 6/1 5/5 5/3 4/0 2/1 1/0\" --moves \"6/6 6/1 6/2\"
  simstats review truco --vira Ko --seat 1 --hand \"3o Qc 5e\" --moves \"Qc 2c 4e 5e\"
  simstats compare domino sharp random --games 2 --seed 1 --log games.csv
  simstats review domino games.csv --teams

Truco for two solves each hand of a match, in some seconds; --strategy sharp is far quicker.";

pub(super) const SOLVE: &str = "\
Examples:
  simstats solve truco --score 0x0 --vira Ko --hand \"3e Kc 7o\"     Call truco, or lead what?
  simstats solve truco --score 4x7 --vira Ko                       How to bet at this score
  simstats solve truco --score 11x10 --vira Ko --hand \"2e 3c 7o\"   Play or concede?
  simstats solve truco --score 11x9 --seat 2                       Which hands to play
  simstats solve truco --match --variant mineiro                   The chances at every score";

pub(super) const CHECK: &str = "\
Examples:
  simstats domino --teams --games 1000 --seed 1 --log games.csv   Write a log to see its columns
  simstats check domino games.csv --teams
  simstats truco --match --games 100 --seed 1 --log matches.csv   Write a log to see its columns
  simstats check truco matches.csv --confidence 99.9%

To check hands that you noted down, type them under the word hand_1, one deal to a line.
The exit status is 0 for nothing found, 3 for a finding, and 1 for a file that cannot be read.";

pub(super) const MERGE: &str = "\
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

/// The commands, the flag's id, and its help there.
pub(super) const NARROWER: [(&[&str], &str, &str); 15] = [
    (
        &["truco"],
        "replay",
        "Tell one hand or match move by move: its number, or a report row such as ending=all_tied for the first that counts there. Needs --seed",
    ),
    (&["compare domino"], "players", "2, or 4 in pairs; 2,4 compares at both tables [default: 4]"),
    (
        &["advise domino", "review domino", "check domino"],
        "players",
        "2, 3 or 4 [default: 4, or as in a log]",
    ),
    (
        &["advise domino", "review domino", "check domino"],
        "hand_size",
        "Tiles for each player, 28 at most in all [default: 7, or as in a log]",
    ),
    (
        &["advise truco", "review truco", "check truco"],
        "players",
        "2, or 4 in pairs [default: 2, or as in a log]",
    ),
    (&["solve truco"], "players", "Only 2 can be solved"),
    (&["solve truco"], "match", "Solve every score of a match, unless --score names one"),
    (
        &["advise truco", "review truco", "solve truco"],
        "vira",
        "The card that was turned, as in 4p or \"4 de paus\"",
    ),
    (
        &["advise domino", "review domino"],
        "opening",
        "Which tile may open [default: highest-double; any with a --score above 0x0]",
    ),
    (
        &["check domino"],
        "opening",
        "With 'any', any seat opens with the tile that it likes [default: highest-double]",
    ),
    (
        &["advise domino", "review domino"],
        "moves",
        "All that has happened, in order: tiles, pass and draw",
    ),
    (
        &["advise truco", "review truco"],
        "moves",
        "All that has happened, in order: cards, raise and accept",
    ),
    (
        &["advise domino"],
        "seat",
        "Your place, where 1 opened. The moves tell it, so this only checks them",
    ),
    (
        &["review truco"],
        "hand",
        "All the cards that you were dealt; those that you played may be left out",
    ),
    (
        &["advise domino", "review domino"],
        "strategy",
        "Who plays on, by seat. Strategies other than sharp learn nothing from the moves so far [default: sharp]",
    ),
];
