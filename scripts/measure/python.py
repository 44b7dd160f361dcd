"""Measures the installed Python package, for docs/python.md and docs/speed.md."""

import multiprocessing
import resource
import sys
import time
import timeit
from collections.abc import Callable

import simstats

from scripts.project import run


def least(clock: Callable[[], float], work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "gc.enable()", clock, repeat=5, number=1))


def frame(games: int, columns: list[str] | None) -> None:
    simstats.games("domino", games=games, columns=columns)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // 10**6
    plain = least(time.process_time, lambda: simstats.domino(games=games, seed=1))
    own = least(time.process_time, lambda: simstats.games("domino", games=games, columns=columns))
    print(f"{games:,} games, columns {columns}: {own / plain:.1f} times the CPU, {peak} MB")


def steps() -> None:
    env = simstats.rl.VectorEnv("domino", num_envs=1000, opponents="doubles", teams=True)
    _, info = env.reset(seed=1)
    for _ in range(1000):
        *_, info = env.step(info["action_mask"].argmax(axis=1))


def main(yardstick: str) -> None:
    # Each frame has its own process, so that the peak of memory is that frame's alone.
    for arguments in [(10_000_000, ["doubles_1", "pips_1", "passes"]), (1_000_000, None)]:
        process = multiprocessing.Process(target=frame, args=arguments)
        process.start()
        process.join()
    baseline = least(time.perf_counter, lambda: run(yardstick, "domino", "3000000", "4", "7"))
    games = 3 * least(time.perf_counter, steps) / baseline
    print(f"A step takes as long as the yardstick takes for {games:.1f} games")


if __name__ == "__main__":
    main(sys.argv[1])
