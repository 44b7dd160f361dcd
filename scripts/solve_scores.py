#!/usr/bin/env python3
"""Solves every score of two-player truco, and writes the values that ship with the program.

The same program gives the same digits on every CPU. It takes an hour and a half of CPU time.
"""

import argparse
import csv
import io
import math
import subprocess
from pathlib import Path

from project import ROOT, SIMSTATS, build

SCORES = ROOT / "src/truco/search/scores.csv"
HEADER = "table,iron,own,other,low,estimate,high"
TABLES = {"paulista": "", "clean": "--deck clean", "mineiro": "--variant mineiro"}
USUAL_GAP = 0.0005
# A match has about twelve hands, and their gaps add up. This keeps the sum at 0x0 under 0.002.
GAP_OF_DEFAULT_RULES = 0.00015
MILLION = 1_000_000


def rows(simstats: Path, flags: str, gap: float) -> list[str]:
    """The leader's chance at each score, with its bounds rounded outwards."""
    command = f"solve truco --match --afresh --seat 1 --gap {gap} --format csv {flags}"
    answer = subprocess.check_output([simstats, *command.split()], text=True)
    lines = []
    for row in csv.DictReader(io.StringIO(answer)):
        if row["metric"] == "win":
            own, other = map(int, row["score"].split("x"))
            low = math.floor(float(row["low"]) * MILLION) / MILLION
            high = math.ceil(float(row["high"]) * MILLION) / MILLION
            chances = f"{low:.6f},{float(row['value']):.6f},{high:.6f}"
            lines.append(((own, other), f"{own},{other},{chances}"))
    return [line for _, line in sorted(lines)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, help="one table, instead of all three")
    parser.add_argument("--program", type=Path, help="a built program, instead of a new build")
    arguments = parser.parse_args()
    if not arguments.program:
        build()
    simstats = arguments.program or SIMSTATS
    kept = SCORES.read_text(encoding="utf-8").splitlines()
    lines = [HEADER]
    for name, flags in TABLES.items():
        if arguments.only not in (None, name):
            lines += [line for line in kept if line.startswith(f"{name},")]
            continue
        for iron in ["blind", "sighted"]:
            gap = GAP_OF_DEFAULT_RULES if (name, iron) == ("paulista", "blind") else USUAL_GAP
            lines += [
                f"{name},{iron},{row}" for row in rows(simstats, f"{flags} --iron {iron}", gap)
            ]
    SCORES.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
