#!/usr/bin/env python3
"""Notices lost speed, by counting instructions under valgrind.

A count does not depend on how busy the machine is. The headline commands are counted whole, from
the start of the process to its end, and have under a tenth to spare. The other budgets leave about
a third for compilers to differ: one helper that is not inlined makes a kernel several times longer.
valgrind cannot run AVX-512, so the program's symbols are searched for stray vector instructions.
"""

import argparse
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from project import SIMSTATS, build, has_engine, run

# About so many instructions go to the games of a run. Its start and its report add a few percent.
RUN = 300_000_000
# Chunks of games follow the clock, and under valgrind they would be too short to fill the lanes.
# A clock that stands still makes them long, and the same on every run. It stands in the future so
# that no wait times out.
STOPPED_CLOCK = ["faketime", "-f", "2100-01-01 00:00:00"]
# Millions of instructions for the whole process, with AVX2.
HEADLINES = {
    "domino --games 1M": 405,
    "truco --games 10M": 315,
    "domino --match pernambuco --games 100k --strategy random": 390,
    "domino --log /dev/null --games 100k": 250,
    "truco --log /dev/null --games 1M": 520,
}
# Instructions for each game, with AVX2. SSE4.2 has half the lanes and fewer operands.
BUDGETS = {
    "domino": 500,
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
    "domino --by doubles_1,opener": 640,
    "truco --by best_1,middle_1": 160,
    "domino --teams --strategy sharp": 14000,
    "truco --players 4 --strategy sharp": 2800,
}
# The scalar engine loses less with its inlining, so it has less to spare.
SCALAR_BUDGETS = {"domino": 10_400, "truco": 670}
ALLOWANCES = {"avx2": 1.0, "sse4.2": 2.3}
# Every x86-64 function has SSE2, so no kernel can strand those. Unoptimised crates' hash maps do.
STRAY = re.compile(r"core_arch(?!::x86::sse2::).*::_mm")


def instructions(program: Path, workload: str, engine: str) -> int:
    valgrind = [
        "valgrind",
        "--tool=cachegrind",
        "--cache-sim=no",
        "--cachegrind-out-file=/dev/null",
    ]
    arguments = f"{workload} --engine {engine} --threads 1 --seed 1 --quiet".split()
    command = [*STOPPED_CLOCK, *valgrind, str(program), *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", log)[0].replace(",", ""))


def per_game(program: Path, workload: str, engine: str, budget: float) -> float:
    games = math.ceil(RUN / budget)
    # A run with groups has more to start and to report.
    if "--by" in workload:
        games *= 5
    return instructions(program, f"{workload} --games {games}", engine) / games


def counts(program: Path) -> Iterator[tuple[str, float, float]]:
    """What was counted, its count and its budget."""
    if has_engine("avx2"):
        for command, millions in HEADLINES.items():
            yield f"{command}, in millions", instructions(program, command, "avx2") / 1e6, millions
    for engine in filter(has_engine, ALLOWANCES):
        for workload, budget in BUDGETS.items():
            allowed = budget * ALLOWANCES[engine]
            count = per_game(program, workload, engine, allowed)
            yield f"{workload} on {engine}, a game", count, allowed
    for workload, budget in SCALAR_BUDGETS.items():
        count = per_game(program, workload, "scalar", budget)
        yield f"{workload} on scalar, a game", count, budget


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", action="store_true", help="take the release build as it is")
    parser.add_argument("--program", type=Path, default=SIMSTATS, help="count another program")
    options = parser.parse_args()
    if not options.built:
        build()
    symbols = run("nm", "--demangle", options.program).splitlines()
    failures = [f"not inlined: {line}" for line in symbols if STRAY.search(line)]
    for name, count, budget in counts(options.program):
        line = f"{name}: {count:.0f} instructions, of {budget:.0f}"
        print(line, flush=True)
        if count > budget:
            failures.append(f"over budget: {line}")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
