"""Measures simstats beside the yardstick and two Python libraries, for docs/speed.md."""

import argparse
import importlib.metadata
import json
import random
import statistics
import time
from collections.abc import Callable

from scripts.project import RESULTS, ROOT, TARGET, run, simstats, write_csv, write_table

YARDSTICK = TARGET / "yardstick"
PAGE = ROOT / "docs" / "speed.md"
SECONDS_PER_RUN = 0.2
KERNEL_WORKLOADS = [
    "domino",
    "domino --players 2",
    "truco",
    "domino --players 2 --draw",
    "domino --strategy heaviest",
    "domino --strategy doubles",
    "domino --strategy variety",
    "domino --strategy sharp --teams",
    "compare domino doubles random",
    "truco --strategy thrifty",
    "truco --players 4",
    "truco --players 4 --strategy thrifty",
    "truco --players 4 --strategy sharp",
    "truco --match --strategy dealt",
    "truco --match --players 4 --strategy sharp",
    "domino --match pernambuco --strategy random",
]
SEARCH_WORKLOADS = [
    f"{table} --strategy {player}"
    for table in ["domino --teams", "truco --match"]
    for player in ["search", "expert"]
]

# A meter plays for a moment, and returns the games a second.
Meter = Callable[[], float]
# A rounded rate, and its ratio to a baseline.
Measured = tuple[str, float]


def seconds(play: Callable[[int], object], games: int) -> float:
    start = time.perf_counter()
    play(games)
    return time.perf_counter() - start


def calibrated(play: Callable[[int], object], games_per_deal: int = 1) -> Meter:
    deals = 4
    # The quicker of two runs counts, since one stall would make a few games look like enough.
    while (taken := min(seconds(play, deals), seconds(play, deals))) < SECONDS_PER_RUN / 8:
        deals *= 6
    deals = max(1, round(deals * SECONDS_PER_RUN / taken))
    return lambda: games_per_deal * deals / seconds(play, deals)


def simstats_meter(workload: str, engine: str = "auto", threads: int = 1) -> Meter:
    command = f"{workload} --seed 1 --quiet --engine {engine} --threads {threads}"
    games_per_deal = 2 if workload.startswith("compare") else 1
    return calibrated(lambda deals: simstats(f"{command} --games {deals}"), games_per_deal)


def yardstick_meter(workload: str) -> Meter:
    """The yardstick on two-player truco, or on domino with as many players as the workload."""
    if "truco" in workload:
        return calibrated(lambda games: run(YARDSTICK, "truco", str(games)))
    players = "2" if "--players 2" in workload else "4"
    return calibrated(lambda games: run(YARDSTICK, "domino", str(games), players, "7"))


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


# Each library, with the workload that has the same rules.
LIBRARIES = [
    ("dominoes", play_dominoes, "domino --teams --blocked team"),
    ("open_spiel", play_open_spiel, "domino --players 2 --opening any"),
]


def start_up_seconds() -> float:
    """How much longer a million games take as a command than as part of a longer run."""
    short, long = (seconds(lambda n: simstats(f"domino -q -n {n}M"), n) for n in (1, 5))
    return short - (long - short) / 4


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"


def compared(name: str, measured: Measured, baseline: str) -> list[str]:
    rate, ratio = measured
    words = "times as fast as" if ratio >= 1 else "times slower than"
    return [name, rate, f"{rounded(max(ratio, 1 / ratio))} {words} {baseline}"]


def main(rounds: int, cpu: str | None) -> None:
    bench = json.loads(simstats("bench truco --threads 1 --format json"))
    engines = [line["engine"] for line in bench]
    cpu = cpu or bench[0]["cpu"]
    TARGET.mkdir(exist_ok=True)
    source = ROOT / "benches" / "yardstick.rs"
    run("rustc", "--edition", "2024", "-O", "-C", "target-cpu=native", source, "-o", YARDSTICK)
    measured = []

    def measure(name: str, engine: str, meter: Meter, against: str, base: Meter) -> Measured:
        """The median rate, and the median ratio to a run of the baseline just before."""
        pairs = [(base(), meter()) for _ in range(rounds)]
        rate = statistics.median(own for _, own in pairs)
        ratio = statistics.median(own / other for other, own in pairs)
        exact = f"{rate:.0f}" if rate >= 100 else rounded(rate)
        measured.append([name, engine, exact, against, f"{ratio:.4g}", cpu])
        print(f"{name:44}{engine:10}{rate:16,.0f} a second, {ratio:.4g} × {against}", flush=True)
        return rounded(rate), ratio

    def against_yardstick(workload: str, engine: str) -> Measured:
        meter = simstats_meter(workload, engine)
        return measure(workload, engine, meter, "yardstick", yardstick_meter(workload))

    kernels = [["Workload", *engines, f"Games a second, {engines[-1]}"]]
    for workload in KERNEL_WORKLOADS:
        rates, ratios = zip(*(against_yardstick(workload, it) for it in engines), strict=True)
        kernels.append([f"`{workload}`", *map(rounded, ratios), rates[-1]])
    rustc = run("rustc", "--version").split(" (")[0]
    write_table(PAGE, "kernels", kernels, f"{cpu}, {rustc}. Each figure is a median of {rounds}.")

    others = [["Workload", "Games or matches a second", "That is"]]
    for workload in SEARCH_WORKLOADS:
        others.append(
            compared(f"`{workload}`", against_yardstick(workload, "auto"), "the yardstick")
        )
    for game in ["domino", "truco"]:
        name = f"{game} --threads 2"
        two = simstats_meter(game, threads=2)
        figures = measure(name, engines[-1], two, "one thread", simstats_meter(game))
        others.append(compared(f"`{name}`", figures, "one thread"))
    for library, play, workload in LIBRARIES:
        # The first game imports the library.
        play(1)
        name = f"{library} {importlib.metadata.version(library)}"
        against = f"simstats {workload}"
        figures = measure(name, "python", calibrated(play), against, simstats_meter(workload))
        others.append(compared(f"PyPI's {name}", figures, f"`{against}`"))
    start_up = 1000 * statistics.median(start_up_seconds() for _ in range(101))
    caption = f"Starting the program and printing a report takes {start_up:.1f} ms."
    write_table(PAGE, "others", others, caption)

    header = ["workload", "engine", "games_per_second", "baseline", "multiple", "cpu"]
    write_csv(RESULTS / "speed.csv", header, measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21, help="pairs of runs for each figure")
    parser.add_argument("--cpu", help="the CPU's name, where a virtual machine gives a vague one")
    main(**vars(parser.parse_args()))
