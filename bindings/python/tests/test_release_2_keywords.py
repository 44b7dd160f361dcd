"""Each form that a keyword took in the second release still means what the program's flag does.

These stand for scripts that people have written. Add to them, but change none to make it pass.
"""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import pandas
import pytest
import simstats

BOTS = Path(__file__).resolve().parents[3] / "tests" / "data" / "release-2" / "examples" / "bots"
DOMINO_BOT, TRUCO_BOT = (
    f'"{sys.executable}" "{BOTS / name}"' for name in ("domino.py", "truco.py")
)

Keywords = dict[str, Any]
# The program's flags, and each set of keywords that says the same.
Forms = dict[str, list[Keywords]]


def each(keyword: str, *values: object, **others: object) -> list[Keywords]:
    return [{keyword: value, **others} for value in values]


RUNS: Forms = {
    "-n 1500": each("games", 1500, 1.5e3, "1500", "1.5k", "1,500", "15e2", numpy.int64(1500)),
    "--seed 255": each("seed", 255, 255.0, "255", "0xff", numpy.uint8(255)),
    "--seed 0": each("seed", 0),
    "--seed 18446744073709551615": each("seed", 2**64 - 1),
    "--precision 5%": each("precision", 0.05, "5%", "0.05", numpy.float64(0.05), games=None),
    "--confidence 99%": each("confidence", 0.99, "99%", "0.99"),
    "--shard 2/3": each("shard", (2, 3), [2, 3], "2/3", ("2", "3"), numpy.array([2, 3])),
    "--decimal-comma": each("decimal_comma", True),
    "--lang pt-BR": each("lang", "pt-BR", "pt", "pt_BR"),
    "--players 2": each("players", 2, 2.0, "2", [2], (2,), numpy.int32(2)),
    "--players 2,4": each(
        "players",
        *([2, 4], (4, 2), {2, 4}, range(2, 5, 2), "2,4", ["2", "4"]),
        *(numpy.array([2, 4]), pandas.Series([2, 4]), {2: "", 4: ""}.keys()),
    ),
    "": [
        *each("threads", 1, 2.0, "3", None, False),
        *each("engine", "auto", "scalar", None),
        *each("quiet", True, False, None),
        *each("lang", "en", None, False),
        *each("bot_timeout", 5, 0.5, "2,5"),
        *each("bot", {}, [], None),
        *each("hand", None, False, [], "any"),
        *each("match", None, False),
        dict.fromkeys(["players", "strategy", "score", "shard", "precision", "replay"]),
        dict.fromkeys(["players", "strategy", "score", "confidence", "decimal_comma"], False),
    ],
}
DOMINO: Forms = {
    "--hand-size 5-7": each("hand_size", range(5, 8), "5-7", "5..7", [7, "5-6"], (5, 6, 7)),
    "--teams": each("teams", True),
    "--teams --blocked team": each("blocked", "team", "Team", teams=True),
    "--opening any": each("opening", "any"),
    "--players 2 --draw": each("draw", True, "until-fit", players=2),
    "--players 2 --draw=one": each("draw", "one", players=2),
    "--players 2 --draw --reserve 2": each("reserve", 2, 2.0, "2", draw=True, players=2),
    "--players 2 --draw --reserve 0": each("reserve", 0, draw=True, players=2),
    "--redeal 5": each("redeal", 5, "5"),
    "--match pernambuco": each("match", "pernambuco"),
    "--match latin --target 50": each("target", 50, "50", 50.0, match="latin"),
    "--match latin --score 50x0": each(
        "score", (50, 0), [50, 0], "50x0", "50-0", "50:0", numpy.array([50, 0]), match="latin"
    ),
    "--strategy doubles": each("strategy", "doubles", ["doubles"], "Doubles"),
    "--strategy doubles,random-tile": each(
        "strategy",
        *("doubles,random-tile", ["doubles", "random-tile"], ("doubles", "random-tile")),
        *(["doubles,random-tile"], numpy.array(["doubles", "random-tile"])),
    ),
    "--hand 6x6+6x5": each(
        "hand",
        *("6/6 6/5", "6x6+5-6", ["6/6 6/5"], [["6/6", "6/5"]], [(6, 6), (6, 5)]),
        *([[6, 6], [6, 5]], [[(6, 6), (6, 5)]], [(6, 6), "6/5"], numpy.array([[6, 6], [6, 5]])),
    ),
    # Texts in a run's list are hands, one for each seat.
    "--hand 6x6 --hand 6x5": each("hand", ["6/6", "6/5"], ("6/6", [(6, 5)]), [["6/6"], ["6/5"]]),
    "--hand any --hand 6x6": each("hand", ["any", "6/6"], ["any", [(6, 6)]]),
    f"--strategy mine --bot 'mine={DOMINO_BOT}'": each(
        "bot", {"mine": DOMINO_BOT}, f"mine={DOMINO_BOT}", [f"mine={DOMINO_BOT}"], strategy="mine"
    ),
    "": [dict.fromkeys(["teams", "draw", "redeal", "hand_size"], off) for off in (None, False)],
}
TRUCO: Forms = {
    "--match": each("match", True),
    "--match --score 11x3": each("score", (11, 3), "11x3", match=True),
    "--match --iron sighted": each("iron", "sighted", match=True),
    "--variant mineiro": each("variant", "mineiro", "Mineiro"),
    "--deck clean": each("deck", "clean"),
    "--after-tie highest": [{"after_tie": "highest"}, {"after-tie": "highest"}],
    "--all-tied leader": each("all_tied", "leader"),
    "--vira 4p": [*each("vira", "4p", "4 de paus", "4♣"), {"vira": "4c", "suits": "english"}],
    "--hand 3e+Kc": each("hand", "3e Kc", "3♠, rei de copas", ["3e Kc"], [["3e", "Kc"]]),
    "--hand 3e --hand Kc": each("hand", ["3e", "Kc"], [("3e",), ("Kc",)]),
    "--strategy thrifty,random": each("strategy", ["thrifty", "random"], "thrifty,random"),
    f"--strategy a,b --bot 'a={TRUCO_BOT}' --bot 'b={TRUCO_BOT}'": each(
        "bot", dict.fromkeys("ab", TRUCO_BOT), [f"a={TRUCO_BOT}", f"b={TRUCO_BOT}"], strategy="a,b"
    ),
    "": each("exact", False, None),
}
COMPARISONS: Forms = {
    "--until-decided": each("until_decided", True),
    "--players 2,4 --hand-size 5-6": each("hand_size", range(5, 7), players=[2, 4]),
    "--teams --blocked team --opening any": each("teams", True, blocked="team", opening="any"),
    "--players 2 --draw --reserve 1": each("draw", True, players=2, reserve=1),
    "--match latin --target 50 --score 9x0": each("score", (9, 0), match="latin", target=50),
    "--shard 1/2 --confidence 0.9": each("shard", (1, 2), confidence=0.9),
    "--lang pt-BR --decimal-comma": each("lang", "pt-BR", decimal_comma=True),
    "": each("until_decided", False, None, threads=2, engine="scalar", quiet=True),
}

TILES = [(6, 5), (6, 1), (5, 5), (4, 2), (3, 0), (2, 2), (1, 0)]
HAND = "6x5+6x1+5x5+4x2+3x0+2x2+1x0"
DOMINO_ADVICE: Forms = {
    f"--hand {HAND} --moves 6x6": [
        *each("hand", HAND, HAND.split("+"), TILES, set(TILES), numpy.array(TILES), moves="6/6"),
        *each("moves", ["6x6"], [(6, 6)], ([6, 6],), hand=HAND),
    ],
    f"--hand {HAND} --moves 6x6+6x3+pass --teams": each(
        "moves", "6/6 6/3 pass", [(6, 6), "6/3", "pass"], hand=HAND, teams=True
    ),
    f"--hand {HAND} --opening any": each("moves", "", [], None, hand=HAND, opening="any"),
    f"--hand {HAND} --moves 6x6+6x5+draw+pass --players 2 --draw=one": each(
        "draw", "one", hand=HAND, moves=["6x6", "6x5", "draw", "pass"], players=2
    ),
    f"--hand {HAND} --moves 6x6 --match latin --score 90x80": each(
        "score", (90, 80), "90x80", hand=HAND, moves="6x6", match="latin"
    ),
}
TRUCO_ADVICE: Forms = {
    "--hand 3o+Qc --moves 2c+Ae+6c": [
        *each("hand", "3o Qc", ["3o", "Qc"], ("3o", "Qc"), moves="2c Ae 6c"),
        *each("moves", ["2c", "Ae", "6c"], ("2c Ae", "6c"), hand="3o Qc"),
    ],
    "--hand 3o+Qc+7e --moves truco --score 6x9": each(
        "moves", "truco", ["raise"], hand="3o Qc 7e", score=(6, 9)
    ),
    "--hand 3o+Qc+7e --players 4 --score 5x11 --moves 4o": each(
        "players", 4, [4], "4", hand="3o Qc 7e", score=[5, 11], moves="4o"
    ),
    "--hand 3o+Qc+7e --players 4 --score 11x5 --seat 2 --partner 4o+5o+6o": [
        *each(
            "partner",
            "4o 5o 6o",
            ["4o", "5o", "6o"],
            seat=2,
            hand="3o Qc 7e",
            players=4,
            score=(11, 5),
        ),
        *each("seat", "2", 2.0, partner="4o 5o 6o", hand="3o Qc 7e", players=4, score=(11, 5)),
    ],
    "--hand 3o+Qc+7e --lang pt-BR --decimal-comma": each(
        "lang", "pt-BR", hand="3o Qc 7e", decimal_comma=True, threads=1, quiet=True, engine="scalar"
    ),
}
SOLUTIONS: Forms = {
    "--vira Ko --score 11x10 --seat 2": each("score", (11, 10), "11x10", seat=2, vira="Ko"),
    "--vira Ko --hand 2e+3c+Qo": each("hand", "2e 3c Qo", ["2e", "3c", "Qo"], vira="Ko"),
    "--lang pt-BR --decimal-comma": each("lang", "pt-BR", decimal_comma=True, match=False),
    "--after-tie highest --all-tied leader --iron sighted --score 11x11": each(
        "after_tie", "highest", all_tied="leader", iron="sighted", score=[11, 11], threads=1
    ),
}


def program(words: str) -> str:
    command = [sys.executable, "-m", "simstats", *shlex.split(words)]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def run_flags(flags: str) -> str:
    games = "" if "-n " in flags or "--precision" in flags else "-n 60"
    return f"{flags} {games} {'' if '--seed' in flags else '--seed 1'}"


def assert_same(results: Sequence[simstats.Answer], forms: list[Keywords], words: str) -> None:
    csv = program(f"{words} --format csv")
    for result, keywords in zip(results, forms, strict=True):
        assert result.to_csv() == csv, keywords
    # Only the table shows the language.
    if "--lang" in words:
        assert {str(result) for result in results} == {program(words)}


@pytest.mark.parametrize(
    ("game", "flags", "forms"),
    [
        pytest.param(game, flags, forms, id=f"{game} {flags[:60]}")
        for game, own in [("domino", DOMINO), ("truco", TRUCO)]
        for flags, forms in [*RUNS.items(), *own.items()]
    ],
)
def test_a_run(game: str, flags: str, forms: list[Keywords]) -> None:
    play = getattr(simstats, game)
    results = [play(**{"games": 60, "seed": 1} | keywords) for keywords in forms]
    assert_same(results, forms, f"{game} {run_flags(flags)}")


@pytest.mark.parametrize("flags", [flags for flags in DOMINO if "--hand-size" not in flags])
def test_games_take_a_runs_keywords(flags: str) -> None:
    log = [row.split(",") for row in program(f"domino {run_flags(flags)} --log -").splitlines()]
    expected = [row[log[0].index("moves")] for row in log[1:]]
    for keywords in DOMINO[flags]:
        assert list(simstats.games("domino", games=60, seed=1, **keywords).moves) == expected


@pytest.mark.parametrize(("flags", "forms"), COMPARISONS.items())
def test_a_comparison(flags: str, forms: list[Keywords]) -> None:
    names = ["doubles", "random"]
    results: list[simstats.Answer] = [
        simstats.compare("domino", names, games=60, seed=1, **keywords) for keywords in forms
    ]
    assert_same(results, forms, f"compare domino doubles random {run_flags(flags)}")


@pytest.mark.parametrize(("flags", "forms"), DOMINO_ADVICE.items())
def test_domino_advice(flags: str, forms: list[Keywords]) -> None:
    shared: Keywords = {"games": "1k", "seed": 1, "strategy": "doubles"}
    results = [simstats.advise("domino", **shared, **keywords) for keywords in forms]
    assert_same(results, forms, f"advise domino {flags} -n 1k --seed 1 --strategy doubles")


@pytest.mark.parametrize(("flags", "forms"), TRUCO_ADVICE.items())
def test_truco_advice(flags: str, forms: list[Keywords]) -> None:
    shared: Keywords = {"games": 99, "seed": 1, "vira": "Ko", "strategy": ["thrifty", "random"]}
    results = [simstats.advise("truco", **shared, **keywords) for keywords in forms]
    words = f"advise truco {flags} -n 99 --seed 1 --vira Ko --strategy thrifty,random"
    assert_same(results, forms, words)


@pytest.mark.parametrize(("flags", "forms"), SOLUTIONS.items())
def test_a_solution(flags: str, forms: list[Keywords]) -> None:
    results = [simstats.solve(deck="clean", **keywords) for keywords in forms]
    assert_same(results, forms, f"solve truco --deck clean {flags}")


@pytest.mark.parametrize(
    ("which", "flag"), [(3, "3"), (3.0, "3"), ("1k", "1000"), ("ending=out", "ending=out")]
)
def test_a_replay(which: int | str, flag: str) -> None:
    assert str(simstats.domino(seed=1, replay=which)) == program(f"domino --seed 1 --replay {flag}")


def test_arguments_may_be_named_and_lists_may_be_any_iterable() -> None:
    loose: Any = simstats
    names = ("thrifty", "random")
    compared = program("compare truco thrifty random -n 9 --seed 1 --format csv")
    for strategies in (names, iter(names), dict.fromkeys(names), numpy.array(names)):
        assert (
            loose.compare(game="truco", strategies=strategies, games=9, seed=1).to_csv() == compared
        )

    swept = loose.truco(
        games=9, seed=1, players=iter([2, 4]), strategy=iter(names), hand=iter(["3e"])
    )
    words = "truco -n 9 --seed 1 --players 2,4 --strategy thrifty,random --hand 3e --format csv"
    assert swept.to_csv() == program(words)

    solved = program("solve truco --variant mineiro --format csv")
    assert simstats.solve("truco", variant="mineiro").to_csv() == solved
    assert simstats.solve(game="truco", variant="mineiro").to_csv() == solved
    assert simstats.truco(exact=True).to_csv() == program("truco --exact --format csv")
    assert len(simstats.games(game="truco", games="1k", quiet=True)) == 1000


def test_a_run_has_a_million_games_and_a_fresh_seed_by_default() -> None:
    first, second = (simstats.truco().to_pandas() for _ in range(2))
    assert set(first.games) == {1_000_000}
    assert first.seed[0] != second.seed[0]
