"""Commands that use only what the first release has, drawn from a fixed seed."""

from collections.abc import Iterator
from itertools import product
from random import Random

from promises.case import LOG, Case

SEED = 1
ENGINES = ["auto", "scalar", "sse4.2", "avx2", "avx512", "neon"]

DOMINO_STRATEGIES = ["random", "random-tile", "heaviest", "doubles", "variety"]
TRUCO_STRATEGIES = ["dealt", "random", "strongest", "thrifty", "reckless"]
TILES = [f"{high}x{low}" for high in range(7) for low in range(high + 1)]
CARDS = [rank + suit for rank in "4567QJKA23" for suit in "oecp"]

OUTPUTS = [
    "-o report.csv -o report.json -o report.html",
    "-o report.csv -o report.html -o report.xlsx --decimal-comma",
    "--format csv",
    "--format csv --decimal-comma --confidence 99%",
    "--format json -o report.csv --confidence 0.9",
]
LOGS = [
    "--log -",
    "--log - --decimal-comma",
    f"--log {LOG} --format csv",
    f"--log {LOG} -o report.csv --decimal-comma",
]

SWEEPS = [
    "domino --players 2-4 --hand-size 1-14",
    "domino --players 2,4 --hand-size 3,7 --strategy heaviest,variety",
    "domino --teams --blocked team --opening any --hand-size 1-7",
    "domino --hand-size 1-8 --hand 3x3+2x2",
    "truco --players 2,4 --variant mineiro --strategy thrifty",
    "compare domino doubles random --players 2,4 --hand-size 5-7",
    "compare truco dealt thrifty random --players 2,4",
]
SEARCHES = [
    "domino --strategy search,random",
    "domino --players 2 --opening any --strategy search",
    "domino --players 3 --hand-size 5 --strategy search",
    "domino --teams --blocked team --strategy doubles,search",
    "domino --match pernambuco --score 4x4 --strategy search,heaviest",
    "domino --match latin --score 80x70 --strategy variety,search",
    "truco --strategy search",
    "truco --players 4 --variant mineiro --strategy search,thrifty",
    "truco --match --strategy search,reckless",
    "truco --match --players 4 --score 11x8 --strategy search",
]
EXACT = [
    "",
    "--variant mineiro",
    "--hand 3e+Kc+7o --vira 4p --strategy thrifty",
    "--hand 4p+7c --variant mineiro --strategy strongest,thrifty",
    "--hand Ae+2o --hand 3c --vira Ko --strategy dealt,strongest",
    "--hand any --hand Qp+Qc+5e --vira 7p --strategy thrifty,dealt",
]
# Commands whose flags are spelled in ways that the drawn ones are not.
SPELLINGS = [
    "domino -n 1.5k -j 1 --seed 0 --hand '6/6 6-5' -q --output report.csv",
    "domino --precision 1% --seed 18446744073709551615 --format csv",
    "truco --games 2M --seed 0xff --vira '4 de paus' --hand '3♠ Kc' --format json",
    "truco --precision 0.02 --confidence 99.9% --seed 5 --format csv",
    "domino --seed 1 --replay ending=shared",
    "domino --seed 2 --teams --replay tie_break=lowest_double",
    "truco --seed 1 --replay ending=all_tied",
    "truco --seed 3 --match --replay loser_score=0",
]

# Mistakes that no release could give a meaning. A mere limit may be lifted, so few are here.
REFUSED = """\
dominoes
domino --gmaes 5
domino --players 5
domino --players 0
domino --players 18446744073709551615
domino --players 4 --hand-size 8
domino --hand-size 0
domino --players 3-4 --hand-size 10-12
domino --games 0
domino --games abc
domino --games -5
domino --games 1.500M
domino --threads 0
domino --engine altivec
domino --seed 18446744073709551616
domino --confidence 99
domino --precision 1e-12
domino --precision 1% --games 10
domino --strategy clever
domino --players 3 --strategy doubles,random
domino --players 2 --teams
domino --blocked team
domino --hand 7/7
domino --hand '6/5 5-6'
domino --hand 6/5 --hand 5x6
domino --hand-size 1 --hand '6/5 1/1'
domino --players 2 --hand any --hand any --hand 1/1
domino --match latin --hand 6/6
domino --match latin --blocked hand
domino --match pernambuco --opening any
domino --match pernambuco --score 6x0
domino --score 1x0
domino --players 2-4 --log games.csv
domino --players 2-4 --seed 1 --replay 1
domino --log games.csv --checkpoint saved.csv
domino --log - --format csv
domino --replay 1
domino --seed 1 --replay 0
domino --seed 1 --replay 1 -o a.csv
domino --seed 1 --replay 1 --shard 1/2
domino --seed 1 --replay ending=never
domino --seed 1 --replay luck=1
domino --shard 1/2
domino --seed 1 --shard 3/2
domino --seed 1 --shard 1/5 --games 4
domino -o report.pdf
domino -o a.csv -o ./a.csv
domino -o a.csv --log a.csv
truco --players 3
truco --hand 8p
truco --hand 4h
truco --hand As
truco --hand '4p 5p 6p 7p'
truco --hand '4p 4♣'
truco --hand 4p --vira 4p
truco --vira 4p --variant mineiro
truco --vira 4p --match
truco --match --variant mineiro --score 3x0
truco --exact --games 10
truco --exact --seed 1
truco --exact --match
truco --exact --players 4
truco --exact --strategy search
compare domino random
compare domino random doubles random
compare domino random doubles --players 3
merge a.csv -o a.csv
bench --threads 0"""
FAILED = """\
domino --output nowhere/a.csv
domino --checkpoint nowhere/a.csv
domino --log nowhere/a.csv
domino --seed 1 --games 10 --hand-size 1 --replay blocked=all
merge missing.csv"""


def strategy_flag(draw: Random, names: list[str], players: int) -> str:
    return "--strategy " + ",".join(draw.choices(names, k=draw.choice([1, players])))


def hand_flags(draw: Random, pieces: list[str], players: int, hand_size: int) -> str:
    """Half of all tables get no given hands."""
    left = draw.sample(pieces, len(pieces))
    flags = []
    for _ in range(draw.choice([0, draw.randint(1, players)])):
        hand = [left.pop() for _ in range(draw.randint(0, hand_size))]
        flags.append(f"--hand {'+'.join(hand) or 'any'}")
    return " ".join(flags)


def domino(draw: Random) -> str:
    players = draw.choice([2, 3, 4, 4])
    hand_size = draw.choice([7, draw.randint(1, 28 // players)])
    teams = draw.choice(["", "--teams", "--teams --blocked team"]) if players == 4 else ""
    return (
        f"domino --players {players} --hand-size {hand_size} {teams}"
        f" {draw.choice(['', '--opening any'])} {strategy_flag(draw, DOMINO_STRATEGIES, players)}"
        f" {hand_flags(draw, TILES, players, hand_size)}"
    )


def truco(draw: Random) -> str:
    players = draw.choice([2, 4])
    vira, *others = draw.sample(CARDS, len(CARDS))
    return (
        f"truco --players {players} {draw.choice(['', '--variant mineiro', f'--vira {vira}'])}"
        f" {strategy_flag(draw, TRUCO_STRATEGIES, players)} {hand_flags(draw, others, players, 3)}"
    )


def score_flag(draw: Random, scores: range) -> str:
    return draw.choice(["", f"--score {draw.choice(scores)}x{draw.choice(scores)}"])


def domino_match(draw: Random) -> str:
    name, scores = draw.choice([("pernambuco", range(6)), ("latin", range(100))])
    strategies = strategy_flag(draw, DOMINO_STRATEGIES, 4)
    return f"domino --match {name} {strategies} {score_flag(draw, scores)}"


def truco_match(draw: Random) -> str:
    players = draw.choice([2, 4])
    variant, scores = draw.choice([("paulista", range(12)), ("mineiro", range(0, 12, 2))])
    return (
        f"truco --match --players {players} --variant {variant}"
        f" {strategy_flag(draw, TRUCO_STRATEGIES, players)} {score_flag(draw, scores)}"
    )


def domino_comparison(draw: Random) -> str:
    names = " ".join(draw.sample(DOMINO_STRATEGIES, draw.randint(2, 3)))
    tables = ["", "--players 2", "--blocked team --teams", "--match latin", "--match pernambuco"]
    return f"compare domino {names} {draw.choice(tables)}"


def truco_comparison(draw: Random) -> str:
    names = " ".join(draw.sample(TRUCO_STRATEGIES, draw.randint(2, 3)))
    tables = ["", "--players 4", "--variant mineiro", "--vira Ke", "--match"]
    return f"compare truco {names} {draw.choice(tables)}"


def seed_flag(draw: Random) -> str:
    """A report writes a long seed in another way than a short one."""
    return f"--seed {draw.getrandbits(draw.choice([8, 64]))}"


def single_setups(draw: Random, rounds: int) -> list[str]:
    return [kind(draw) for kind in [domino, truco, domino_match, truco_match] * rounds]


def all_setups(draw: Random, rounds: int) -> list[str]:
    comparisons = [kind(draw) for kind in [domino_comparison, truco_comparison] * rounds]
    return single_setups(draw, rounds) + comparisons + SWEEPS


def reports(draw: Random) -> Iterator[Case]:
    for setup in all_setups(draw, 25):
        # Too few games for an interval, less than a batch, and many batches with a ragged end.
        games = draw.choice([draw.randint(1, 3), draw.randint(4, 60), draw.randint(1_000, 9_000)])
        yield Case(f"{setup} --games {games} {seed_flag(draw)} {draw.choice(OUTPUTS)}")
    for setup in SWEEPS:
        yield Case(f"{setup} --games 5000 {seed_flag(draw)} {OUTPUTS[0]} -o report.xlsx")
    for flags in EXACT:
        yield Case(f"truco --exact {flags} {OUTPUTS[0]}")
    for command in SPELLINGS:
        yield Case(command)


def engine_runs(draw: Random, engines: list[str]) -> Iterator[Case]:
    """Long enough to meet rejected words, which are rare."""
    for engine, kind in product(engines, [domino, truco] * 5):
        flags = f"--games 200003 {seed_flag(draw)} --threads {draw.randint(1, 3)}"
        yield Case(f"{kind(draw)} {flags} --engine {engine} --format csv")


def single_games(draw: Random) -> Iterator[Case]:
    for setup in single_setups(draw, 15):
        yield Case(f"{setup} --games {draw.randint(1, 300)} {seed_flag(draw)} {draw.choice(LOGS)}")
    for setup in single_setups(draw, 8):
        yield Case(f"{setup} {seed_flag(draw)} --replay {draw.randint(1, 10**12)}")
    for setup in SEARCHES:
        yield Case(f"{setup} --games 8 {seed_flag(draw)} --log {LOG} -o report.csv")
    for pair in ["domino search doubles", "truco search thrifty"]:
        yield Case(f"compare {pair} --games 8 {seed_flag(draw)} -o report.csv")


def saved_runs(draw: Random) -> Iterator[Case]:
    for setup in all_setups(draw, 3):
        run = f"{setup} --games {draw.randint(100, 3_000)} {seed_flag(draw)}"
        comma = draw.choice(["", "--decimal-comma"])
        shards = tuple(f"{run} --shard {part}/3 -o {part}.csv {comma}" for part in (1, 2, 3))
        yield Case(f"{run} --shard {draw.randint(1, 7)}/7 -o report.csv")
        yield Case(f"merge 3.csv 1.csv 2.csv {draw.choice(OUTPUTS)}", shards)
    for setup in [*all_setups(draw, 4), SEARCHES[0], SEARCHES[6]]:
        games = 4 if "search" in setup else draw.randint(1, 2_000)
        seed = seed_flag(draw)
        longer = f"{setup} --games {games + draw.randint(1, games)} --format csv"
        # With no seed, a program that ignores the checkpoint cannot get the same games.
        yield Case(
            f"{longer} --checkpoint saved.csv",
            saved=(f"{setup} --games {games} {seed} --checkpoint saved.csv",),
            reference=f"{longer} {seed} -o saved.csv",
        )
    run = "truco --games 900 --seed 1"
    shards = tuple(f"{run} --shard {part}/3 -o {part}.csv" for part in (1, 2, 3))
    yield Case("merge 2.csv 3.csv --partial -o report.csv", shards)
    yield Case("merge 1.csv 2.csv 2.csv 3.csv --format csv", shards)
    yield Case("merge 1.csv 3.csv", shards, status=1)
    yield Case("merge 1.csv 2.csv", shards, status=1)
    others = (f"{run} -o a.csv", "domino -n 99 --seed 2 -o b.csv", "truco --exact -o c.csv")
    yield Case(f"merge a.csv b.csv c.csv {OUTPUTS[0]}", others)
    for misfit in ["domino", "truco --seed 2", "truco --games 10"]:
        yield Case(f"{misfit} --checkpoint a.csv", (f"{run} --checkpoint a.csv",), status=1)


def cases(engines: list[str]) -> list[Case]:
    draw = Random(SEED)
    return [
        *reports(draw),
        *single_games(draw),
        *saved_runs(draw),
        # Drawn last, so that the CPU's engines do not change the other commands.
        *engine_runs(draw, engines),
        *(Case(command, status=2) for command in REFUSED.splitlines()),
        *(Case(command, status=1) for command in FAILED.splitlines()),
    ]
