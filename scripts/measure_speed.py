#!/usr/bin/env python3
"""Measures simstats side by side with the yardstick, the last release and two public programs.

Writes results/speed.csv and the tables of docs/speed.md. Run it on an idle machine, after
`pip install dominoes open_spiel`. It takes about a quarter of an hour.
"""

import argparse
import csv
import importlib.metadata
import json
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from project import (
    RESULTS,
    ROOT,
    SIMSTATS,
    TARGET,
    build,
    has_engine,
    release,
    run,
    simstats,
    write_table,
)

YARDSTICK = TARGET / "yardstick"
PAGE = ROOT / "docs" / "speed.md"
SECONDS = 0.2
ENGINES = ["scalar", "sse4.2", "avx2", "avx512", "neon"]

Meter = Callable[[], float]
"""Plays for a moment, and gives the games a second."""


@dataclass(frozen=True)
class Workload:
    command: str
    yardstick: str = "domino {} 4 7"
    games_per_count: int = 1
    has_kernel: bool = True


WORKLOADS = [
    Workload("domino"),
    Workload("domino --players 2", "domino {} 2 7"),
    Workload("truco", "truco {}"),
    Workload("domino --players 2 --draw", "domino {} 2 7"),
    *(
        Workload(f"domino --strategy {strategy}{teams}")
        for strategy in ["heaviest", "doubles", "variety"]
        for teams in ["", " --teams"]
    ),
    Workload("domino --strategy sharp --teams"),
    Workload("compare domino doubles random", games_per_count=2),
    Workload("truco --strategy thrifty", "truco {}"),
    Workload("truco --players 4", "truco {}"),
    Workload("truco --players 4 --strategy thrifty", "truco {}"),
    Workload("truco --players 4 --strategy sharp", "truco {}"),
    Workload("truco --match --strategy dealt", "truco {}"),
    Workload("domino --match pernambuco --strategy random"),
]
SLOW_WORKLOADS = [
    Workload("truco --match --players 4 --strategy sharp", "truco {}", has_kernel=False),
    Workload("compare domino search doubles", games_per_count=2, has_kernel=False),
    Workload("compare truco search thrifty", "truco {}", 2, has_kernel=False),
]
# These are held against the last release.
RIVALS = [
    "domino",
    "truco",
    "domino --teams --strategy variety,heaviest",
    "domino --players 2 --draw",
    "domino --match pernambuco --strategy random",
    "domino --match latin --strategy doubles,variety",
    "domino --log /dev/null",
    "truco --log /dev/null",
]


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def calibrated(play: Callable[[int], object], games_per_count: int = 1) -> Meter:
    count = 4
    # The quicker of two, since one stall would pass a handful of games off as a long run.
    while (taken := min(seconds(partial(play, count)) for _ in range(2))) < SECONDS / 8:
        count *= 6
    count = max(1, round(count * SECONDS / taken))
    return lambda: games_per_count * count / seconds(lambda: play(count))


def of_simstats(
    workload: Workload, engine: str, threads: int = 1, program: Path = SIMSTATS
) -> Meter:
    flags = f"--seed 1 --quiet --engine {engine} --threads {threads}"
    return calibrated(
        lambda count: run(program, *f"{workload.command} {flags} --games {count}".split()),
        workload.games_per_count,
    )


def of_yardstick(arguments: str) -> Meter:
    return calibrated(lambda count: run(YARDSTICK, *arguments.format(count).split()))


def side_by_side(meter: Meter, baseline: Meter, rounds: int) -> tuple[float, float]:
    """The median rate, and its median ratio to the baseline measured just before it."""
    pairs = [(baseline(), meter()) for _ in range(rounds)]
    return (
        statistics.median(rate for _, rate in pairs),
        statistics.median(rate / base for base, rate in pairs),
    )


def play_dominoes(games: int) -> None:
    import dominoes

    for _ in range(games):
        game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
        while game.result is None:
            game.make_move(*random.choice(game.valid_moves))


def play_open_spiel(games: int) -> None:
    import open_spiel.python.games  # noqa: F401 - registers the games written in Python
    import pyspiel

    game = pyspiel.load_game("python_block_dominoes")
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))


def start_up_milliseconds() -> float:
    """How much longer a million games take as a command than as part of a longer run."""

    def excess() -> float:
        short, long = (seconds(partial(simstats, f"domino -q -n {n}")) for n in ["1M", "5M"])
        return short - (long - short) / 4

    return 1000 * statistics.median(excess() for _ in range(101))


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"


def against_release(engines: list[str], rounds: int) -> None:
    print("Workload", *engines)
    old = release()
    for command in RIVALS:
        ratios = []
        for engine in engines:
            workload = Workload(command)
            meters = of_simstats(workload, engine), of_simstats(workload, engine, program=old)
            ratios.append(rounded(side_by_side(*meters, rounds)[1]))
        print(command, *ratios, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21, help="pairs of runs for each figure")
    parser.add_argument("--cpu", help="the CPU's name, where a virtual machine gives a vague one")
    parser.add_argument("--release", action="store_true", help="only compare with the last release")
    options = parser.parse_args()
    rounds: int = options.rounds
    build()
    source = ROOT / "benches" / "yardstick.rs"
    run("rustc", "--edition", "2024", "-O", "-C", "target-cpu=native", source, "-o", YARDSTICK)
    bench = "bench truco --engine scalar -j 1 --format json"
    cpu: str = options.cpu or json.loads(simstats(bench))[0]["cpu"]
    engines = [engine for engine in ENGINES if has_engine(engine)]
    rustc = run("rustc", "--version").split(" (")[0]
    caption = f"{cpu}; {rustc}; medians of {rounds}."
    widest = [engine for engine in engines if engine.startswith("avx")] or engines[-1:]
    if options.release:
        return against_release(widest, rounds)
    measured: list[list[str]] = []

    def measure(name: str, engine: str, meter: Meter, against: str, base: Meter) -> list[str]:
        rate, ratio = side_by_side(meter, base, rounds)
        measured.append([name, engine, f"{rate:.0f}", against, f"{ratio:.6f}", cpu])
        print(f"{name:44}{engine:10}{rate:16,.0f} a second, {ratio:.4g} × {against}", flush=True)
        return [rounded(rate), rounded(ratio) if ratio > 0.1 else f"1/{rounded(1 / ratio)}"]

    def measure_workload(workload: Workload) -> list[list[str]]:
        base = of_yardstick(workload.yardstick)
        return [
            measure(workload.command, engine, of_simstats(workload, engine), "yardstick", base)
            for engine in (engines if workload.has_kernel else ["scalar"])
        ]

    kernels = [["Workload", *engines, f"Games a second, {engines[-1]}"]]
    for workload in WORKLOADS:
        figures = measure_workload(workload)
        kernels.append(
            [f"`{workload.command}`", *(figure[1] for figure in figures), figures[-1][0]]
        )
    write_table(PAGE, "kernels", kernels, caption)

    others = [["Workload", "Games or matches a second", "Multiple", "Of"]]
    for workload in SLOW_WORKLOADS:
        others.append([f"`{workload.command}`", *measure_workload(workload)[0], "the yardstick"])
    for workload in [WORKLOADS[0], WORKLOADS[2]]:
        one, two = (of_simstats(workload, "auto", threads) for threads in [1, 2])
        name = f"{workload.command} --threads 2"
        others.append(
            [f"`{name}`", *measure(name, engines[-1], two, "one thread", one), "one thread"]
        )
    peers = [
        ("dominoes", play_dominoes, Workload("domino --teams --blocked team")),
        ("open_spiel", play_open_spiel, Workload("domino --players 2 --opening any")),
    ]
    for package, play, twin in peers:
        play(1)
        name, against = (
            f"{package} {importlib.metadata.version(package)}",
            f"simstats {twin.command}",
        )
        peer = measure(name, "python", calibrated(play), against, of_simstats(twin, "auto"))
        others.append([f"PyPI's {name}", *peer, f"`{against}`"])
    extra = start_up_milliseconds()
    start_up = f"`simstats domino --games 1000000` takes {extra:.1f} ms beyond its games."
    print(start_up)
    write_table(PAGE, "others", others, start_up)

    with (RESULTS / "speed.csv").open("w", newline="") as file:
        header = ["workload", "engine", "games_per_second", "baseline", "multiple", "cpu"]
        csv.writer(file, lineterminator="\n").writerows([header, *measured])


if __name__ == "__main__":
    main()
