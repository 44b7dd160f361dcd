"""Notices lost speed, by counting instructions under valgrind.

A count does not depend on how busy the machine is. The headline commands are counted whole, from
the start of the process to its end, and have under a tenth to spare. The other budgets leave about
a third for compilers to differ: one helper that is not inlined makes a kernel several times longer.
valgrind cannot run AVX-512, so the program's symbols are searched for stray vector instructions.
"""

import math
import re
import subprocess
import sys
from collections.abc import Iterator

from scripts.project import program, run

# The instructions that a counted run spends on games. Its start and its report add a few percent.
INSTRUCTIONS_PER_RUN = 300_000_000
# Chunks of games follow the clock, and under valgrind they would be too short to fill the lanes.
# A clock that stands still makes them long, and the same on every run. It stands in the future so
# that no wait times out.
STOPPED_CLOCK = ["faketime", "-f", "2100-01-01 00:00:00"]
VALGRIND = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
# Millions of instructions for the whole process, with AVX2.
HEADLINES = {
    "domino --games 1M": 385,
    "truco --games 10M": 295,
    "domino --match pernambuco --games 100k --strategy random": 385,
    "domino --log /dev/null --games 100k": 250,
    "truco --log /dev/null --games 1M": 520,
}
# Instructions for each game, with AVX2.
BUDGETS = {
    "domino": 480,
    "domino --players 2 --opening any --strategy random-tile,heaviest": 330,
    "domino --teams --blocked team --strategy doubles,variety": 630,
    "domino --players 2 --draw": 840,
    "truco": 40,
    "truco --variant mineiro --hand 4p --strategy random,strongest": 90,
    "truco --players 4 --strategy thrifty": 125,
    "truco --match --strategy dealt": 1030,
    "truco --match --players 4 --strategy reckless,thrifty": 1050,
    "domino --match pernambuco --strategy random": 4700,
    "domino --match latin --strategy doubles,variety": 11000,
    "domino --by doubles_1,opener": 570,
    "truco --by best_1,middle_1": 90,
    "domino --teams --strategy sharp": 14000,
    "truco --players 4 --strategy sharp": 2800,
    "truco --players 4 --match --signals": 230_000,
}
# Lost inlining costs the scalar engine less than a kernel, so its budgets are tighter.
SCALAR_BUDGETS = {"domino": 10_400, "truco": 670}
# Each engine's multiple of the budgets. SSE4.2 has half the lanes, and fewer operands.
ALLOWANCES = {"avx2": 1.0, "sse4.2": 2.3}
# An intrinsic with a symbol of its own was not inlined. SSE2 is exempt: every x86-64 function may
# inline it, so such symbols come only from the hash maps of unoptimised crates.
STRAY_INTRINSIC = re.compile(r"core_arch(?!::x86::sse2::).*::_mm")


def has_engine(engine: str) -> bool:
    probe = [str(program()), "truco", "--games", "1", "--engine", engine]
    return subprocess.run(probe, capture_output=True, check=False).returncode == 0


def instructions(workload: str, engine: str) -> int:
    arguments = f"{workload} --engine {engine} --threads 1 --seed 1 --quiet".split()
    command = [*STOPPED_CLOCK, *VALGRIND, str(program()), *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", log)[0].replace(",", ""))


def per_game(workload: str, engine: str, budget: float) -> tuple[str, float, float]:
    games = math.ceil(INSTRUCTIONS_PER_RUN / budget)
    # A run with groups has more to start and to report.
    if "--by" in workload:
        games *= 5
    count = instructions(f"{workload} --games {games}", engine)
    return f"{workload} on {engine}, a game", count / games, budget


def counts() -> Iterator[tuple[str, float, float]]:
    """The name, the count and the budget of each measurement."""
    if has_engine("avx2"):
        for command, millions in HEADLINES.items():
            yield f"{command}, in millions", instructions(command, "avx2") / 1e6, millions
    for engine in filter(has_engine, ALLOWANCES):
        for workload, budget in BUDGETS.items():
            yield per_game(workload, engine, budget * ALLOWANCES[engine])
    for workload, budget in SCALAR_BUDGETS.items():
        yield per_game(workload, "scalar", budget)


if __name__ == "__main__":
    symbols = run("nm", "--demangle", program()).splitlines()
    failures = [f"not inlined: {line}" for line in symbols if STRAY_INTRINSIC.search(line)]
    for name, count, budget in counts():
        line = f"{name}: {count:.0f} instructions, of {budget:.0f}"
        print(line, flush=True)
        if count > budget:
            failures.append(f"over budget: {line}")
    if failures:
        sys.exit("\n".join(failures))
