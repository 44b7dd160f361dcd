#!/usr/bin/env python3
"""Measures the installed Python package, with pandas and Gymnasium, on an idle Linux machine.

Give it the path of a built yardstick; benches/yardstick.rs says how to build one.
"""

import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import simstats

REPEATS = 5


def least(clock: Callable[[], float], work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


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
    # Each in a process of its own, which starts with a fresh peak of memory.
    for arguments in [(10_000_000, ["doubles_1", "pips_1", "passes"]), (1_000_000, None)]:
        process = multiprocessing.Process(target=frame, args=arguments)
        process.start()
        process.join()
    command = [yardstick, "domino", "3000000", "4", "7"]
    baseline = least(time.perf_counter, lambda: subprocess.run(command, capture_output=True))
    games = 3 * least(time.perf_counter, steps) / baseline
    print(f"A million steps take as long as {games:.1f} million games of the yardstick")


if __name__ == "__main__":
    main(sys.argv[1])
