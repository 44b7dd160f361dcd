#!/usr/bin/env python3
"""Notices a kernel that has lost its inlining, by counting instructions under valgrind.

A count does not depend on how busy the machine is. One helper that is not inlined makes a kernel
several times longer, and the budgets leave about a third for compilers to differ. valgrind cannot
run AVX-512, so the program's symbols are searched for stray vector instructions as well.
"""

import argparse
import re
import subprocess
import sys

from project import SIMSTATS, build, has_engine, run

GAMES = 50_000
# Chunks of games follow the clock, and under valgrind they would be too short to fill the lanes.
# A clock that stands still makes them long, and the same on every run. It stands in the future so
# that no wait times out.
STOPPED_CLOCK = ["faketime", "-f", "2100-01-01 00:00:00"]
# Instructions for each game, with AVX2. SSE4.2 has half the lanes and fewer operands.
BUDGETS = {
    "domino": 570,
    "domino --players 2 --opening any --strategy random-tile,heaviest": 390,
    "domino --teams --blocked team --strategy doubles,variety": 730,
    "domino --players 2 --draw": 970,
    "truco": 44,
    "truco --variant mineiro --hand 4p --strategy random,strongest": 80,
    "truco --players 4 --strategy thrifty": 145,
    "truco --match": 1030,
    "truco --match --players 4 --strategy reckless,thrifty": 1200,
    "domino --match pernambuco": 6100,
    "domino --match latin --strategy doubles,variety": 14400,
}
# The scalar engine loses less with its inlining, so it has less to spare.
SCALAR_BUDGETS = {"domino": 10_400, "truco": 670}
ALLOWANCES = {"avx2": 1.0, "sse4.2": 2.3}
# Every x86-64 function has SSE2, so no kernel can strand those. Unoptimised crates' hash maps do.
STRAY = re.compile(r"core_arch(?!::x86::sse2::).*::_mm")


def instructions(arguments: str) -> int:
    valgrind = [
        "valgrind",
        "--tool=cachegrind",
        "--cache-sim=no",
        "--cachegrind-out-file=/dev/null",
    ]
    command = [*STOPPED_CLOCK, *valgrind, str(SIMSTATS), *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", log)[0].replace(",", ""))


def per_game(workload: str, engine: str) -> float:
    """The difference between two runs leaves the start and the report out."""
    games = GAMES // 10 if "--match" in workload or engine == "scalar" else GAMES
    flags = f"{workload} --engine {engine} --threads 1 --seed 1 --quiet --games"
    return (instructions(f"{flags} {11 * games}") - instructions(f"{flags} {games}")) / (10 * games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", action="store_true", help="take the release build as it is")
    if not parser.parse_args().built:
        build()
    symbols = run("nm", "--demangle", SIMSTATS).splitlines()
    failures = [f"not inlined: {line}" for line in symbols if STRAY.search(line)]
    limits = [
        (workload, engine, budget * ALLOWANCES[engine])
        for engine in filter(has_engine, ALLOWANCES)
        for workload, budget in BUDGETS.items()
    ]
    limits += [(workload, "scalar", budget) for workload, budget in SCALAR_BUDGETS.items()]
    for workload, engine, limit in limits:
        count = per_game(workload, engine)
        line = f"{workload} on {engine}: {count:.0f} instructions a game, of {limit:.0f}"
        print(line, flush=True)
        if count > limit:
            failures.append(f"over budget: {line}")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
