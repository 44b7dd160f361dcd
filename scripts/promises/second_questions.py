"""The second release's `advise`, `solve` and `check`."""

from collections.abc import Iterator
from itertools import cycle

from promises.case import LOG, Case

FORMATS = ["--format csv", "--format json", "-o answer.csv --decimal-comma --lang pt-BR"]

PAIRS = "--teams --hand '5/5 5/3 5/2 4/0 2/1 1/0' --moves '6/6 6/3 6/2 2/2 pass 3/3 2/4'"
DRAWN = "--players 2 --draw --hand '6x4 6x2 3x2 2x0 1x1' --moves '6x6 draw draw draw 6x3 3x3 3x4'"
# Each position, and the strategies that play on from it.
POSITIONS = {
    f"domino {PAIRS}": ["doubles", "variety,random", "search", "expert"],
    f"domino {DRAWN}": ["doubles", "heaviest,random-tile", "expert"],
    f"domino {PAIRS} --match latin --score 80x60": ["doubles"],
    "domino --match pernambuco --score 4x5 --hand '6x5 6x1 4x4 3x0 2x1 1x0' --moves 6x6": [
        "variety"
    ],
    "domino --players 3 --hand-size 4 --opening any --hand '6x5 4x4 3x0 2x1'": ["random"],
    "domino --players 2 --hand-size 2 --hand '6x5 5x5' --moves 6x6": ["doubles"],
    "domino --players 2 --draw=one --reserve 2 --hand-size 2 --hand '1x0 2x2' --moves 6x6": [
        "doubles"
    ],
    "truco --vira Ko --hand '3o Qc' --moves '2c Ae 6c'": ["thrifty", "random", "search", "expert"],
    "truco --vira 4p --hand '5p 5c 3e'": ["thrifty"],
    "truco --variant mineiro --players 4 --hand '4p Kc 6o' --moves '3e Qo'": ["strongest,dealt"],
    "truco --deck clean --after-tie highest --vira 3o --hand 'Ke Ac 2p' --moves Kc": ["thrifty"],
    "truco --suits english --vira 4c --hand '3s Kh 7d' --moves truco": ["thrifty"],
    "truco --vira 4p --hand '3e Kc 7o' --moves 'truco seis' --score 6x3": ["reckless"],
    "truco --vira 4p --hand '3e Kc 7o' --moves 'truco aceito 2c' --score 3x3": ["thrifty"],
    "truco --vira Ko --hand '2e 3c 7o' --score 11x10": ["thrifty"],
    "truco --players 4 --score 11x5 --vira Ao --hand '2e Ae Je' --partner 'Qc 4o 6e'": ["thrifty"],
}

SOLVED = [
    "",
    "--variant mineiro --seat 2",
    "--score 11x10 --vira Ko --hand '2e 3c 7o'",
    "--score 11x9 --seat 2 --vira 4o",
    "--score 10x11 --vira 4o --hand '4e 6c 7p'",
    "--score 11x11 --iron sighted --all-tied leader --deck clean",
    "--variant mineiro --hand '4p Kc 6o' --after-tie highest",
    "--variant mineiro --match",
]

FAIR_TABLES = [
    "domino",
    "domino --teams --blocked team --opening any --redeal 5",
    "domino --players 2 --draw --reserve 2",
    "domino --players 3 --draw=one",
    "domino --match pernambuco",
    "domino --match latin --target 50",
    "truco",
    "truco --players 4 --variant mineiro --after-tie highest",
    "truco --match --deck clean --all-tied leader --iron sighted",
]
# The run that makes a log, and the table that it is checked against.
UNFAIR_TABLES = [
    ("domino --hand 6x6 -n 100", "domino"),
    ("truco --hand any --hand 3p -n 60", "truco"),
    ("truco --vira Ko -n 40", "truco"),
    ("domino -n 6", "domino --teams"),
    ("domino --opening any -n 6", "domino"),
    ("truco --strategy random -n 60", "truco --after-tie highest"),
]
HAND = "6/6 6/1 5/4 4/4 3/0 2/1 0/0"
# A game, a log as somebody typed it, and the exit status.
TYPED_LOGS = [
    ("domino", f"hand_1\n{HAND}\n6-3 5-5 5-0 4-2 3-3 2-2 1-0\n", 0),
    ("domino", f"\ufeffgame_number;hand_1\r\n1;{HAND}\r\n", 0),
    ("truco", "vira\thand_1\n4 de paus\ttrês de ouros, K♥, 7e\n", 0),
    ("domino", "hand_1,hand_2\n6x6 6x5 1x1,6x6 3x3 4x4\n", 3),
    ("domino", "hand_1,hand_2,moves\n6x6 6x5 1x1,6x2 3x3 4x4,6x6 pass 6x5\n", 3),
    ("truco", "vira,hand_1,hand_2,moves\n4p,3e Kc 7o,2c Ae 6c,3e 2c Qo Ae\n", 3),
    ("truco", "vira,hand_1\n4p,4p Kc 7o\n", 3),
    ("domino", "hand_1\n9x9 6x1\n", 1),
    ("domino", "name,age\nAna,7\n", 1),
    ("truco", "", 1),
]

REFUSED = """\
advise
advise domino
advise chess --hand 6x6
advise domino --hand 7x7
advise domino --hand '6x5 6x1 5x5 4x2 3x0 2x2 1x0' --moves '6x6 6x6'
advise domino --hand '6x5 6x1 5x5 4x2 3x0 2x2 1x0' --moves '6x6 4x3'
advise domino --hand '6x5 6x1 5x5 4x2 3x0 2x2 1x0' --moves 6x6 --strategy clever
advise domino --hand '6x5 6x1 5x5 4x2 3x0 2x2 1x0' --moves 6x6 --games 0
advise truco --hand '3e Kc 7o'
advise truco --vira 3e --hand '3e Kc 7o'
advise truco --vira 4p --hand '3e Kc 7o' --moves accept
advise truco --vira 4p --hand '3e Kc 7o' --score 12x0
advise truco --vira 4p --hand '3e Kc 7o' --seat 5
advise truco --vira 4p --hand '3e Kc 7o' -o answer.pdf
solve
solve truco --score 12x11
solve truco --score 11x10 --seat 3
solve truco --score 11x10 --hand '2e 3c 7o'
solve truco --variant mineiro --score 10x3
check domino
check domino log.csv --confidence 99"""


def advice() -> Iterator[Case]:
    formats = cycle(FORMATS)
    for seed, (position, strategies) in enumerate(POSITIONS.items()):
        for strategy in strategies:
            games = 10 if strategy in ("search", "expert") else 3001
            flags = f"--strategy {strategy} -n {games} --seed {seed} {next(formats)}"
            yield Case(f"advise {position} {flags}")
        yield Case(f"advise {position} -n 300 --seed {seed} {next(formats)}")
    yield Case(f"advise domino {PAIRS} --strategy doubles --seed 1 --format csv")


def checks() -> Iterator[Case]:
    formats = cycle(FORMATS)
    for table in FAIR_TABLES:
        # So sure that a new test is unlikely to fail these logs by chance.
        command = f"check {table} {LOG} --confidence 99.99% {next(formats)}"
        yield Case(command, (f"{table} -n 100 --seed 1 --log {LOG}",))
    for run, table in UNFAIR_TABLES:
        command = f"check {table} {LOG} {next(formats)}"
        yield Case(command, (f"{run} --seed 1 --log {LOG}",), status=3)
    for game, log, status in TYPED_LOGS:
        command = f"check {game} typed.csv {next(formats)}"
        yield Case(command, status=status, files={"typed.csv": log})
    yield Case("check domino missing.csv", status=1)


def cases() -> dict[str, list[Case]]:
    solved = zip(SOLVED, cycle(FORMATS))
    return {
        "advice": list(advice()),
        "solutions": [Case(f"solve truco {flags} {form}") for flags, form in solved],
        "checks": list(checks()),
        "refused-questions": [Case(command, status=2) for command in REFUSED.splitlines()],
    }
