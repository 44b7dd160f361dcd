#!/usr/bin/env python3
"""Measures the advice with benches/advice, and writes results/advice-calibration.csv and its table
in docs/advice.md.

With a folder as its argument it keeps each run's lines there, and makes only the missing ones.
"""

import csv
import math
import os
import statistics
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from project import RESULTS, ROOT, run, write_table

Rows = list[dict[str, str]]

POSITIONS = 2_000
# A fifth of the usual effort. More only takes noise away.
DEALS_OF_ADVICE = 2_000
# Each table's name in the manual.
TABLES = {
    "domino-pairs": "Domino in pairs",
    "domino-drawing": "Two who draw",
    "truco-two": "Truco for two",
    "truco-pairs": "Truco in pairs",
}
CHANCES = {"win": "the game or hand", "accept": "the hand, on accepting", "match": "the match"}
Z = statistics.NormalDist().inv_cdf(0.975)


def measured(folder: Path, table: str) -> Rows:
    path = folder / f"{table}.csv"
    if not path.exists():
        bench = ["cargo", "bench", "--locked", "--quiet", "--bench", "advice", "--"]
        path.write_text(run(*bench, table, str(POSITIONS), str(DEALS_OF_ADVICE)))
    return list(csv.DictReader(path.read_text().splitlines()))


def wilson(wins: int, trials: int) -> tuple[float, float]:
    middle = (wins + Z * Z / 2) / (trials + Z * Z)
    margin = Z * math.sqrt(wins * (trials - wins) / trials + Z * Z / 4) / (trials + Z * Z)
    return middle - margin, middle + margin


def fifths(table: str, rows: Rows) -> Rows:
    groups: dict[tuple[str, str, int], Rows] = defaultdict(list)
    for row in rows:
        groups[row["chance_of"], row["games_of"], min(int(5 * float(row["given"])), 4)].append(row)
    lines = []
    for (chance, strategy, fifth), group in sorted(groups.items()):
        given = statistics.fmean(float(row["given"]) for row in group)
        wins = sum(int(row["happened"]) for row in group)
        low, high = wilson(wins, len(group))
        figures = {"given": given, "happened": wins / len(group), "ci_low": low, "ci_high": high}
        figures["miss"] = max(low - given, given - high, 0)
        names = {"table": table, "chance_of": chance, "games_of": strategy}
        counts = {"fifth": str(fifth + 1), "positions": str(len(group))}
        lines.append(names | counts | {name: f"{value:.4f}" for name, value in figures.items()})
    return lines


def save(name: str, rows: Rows) -> str:
    with (RESULTS / name).open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys(), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return f"From [{name}](../results/{name}):"


def summary(lines: Rows) -> str:
    """What was given and what happened over all the fifths, and the widest miss of one."""
    weights = [int(line["positions"]) for line in lines]
    given, happened = (
        statistics.fmean([float(line[name]) for line in lines], weights)
        for name in ("given", "happened")
    )
    miss = max(float(line["miss"]) for line in lines)
    return f"{given:.0%}, {happened:.0%}; {100 * miss:.1f}"


def write_calibration(page: Path, lines: Rows) -> None:
    players = list(dict.fromkeys(sorted((line["games_of"] for line in lines), reverse=True)))
    table = [["Table", "Chance of", *(f"In `{player}`'s games" for player in players)]]
    for name, title in TABLES.items():
        for chance, words in CHANCES.items():
            own = [line for line in lines if (line["table"], line["chance_of"]) == (name, chance)]
            parts = [[line for line in own if line["games_of"] == by] for by in players]
            if own:
                table.append([title, words, *map(summary, parts)])
    write_table(page, "calibration", table, save("advice-calibration.csv", lines))


def main(folder: Path) -> None:
    page = ROOT / "docs" / "advice.md"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        chances = pool.map(lambda table: measured(folder, table), TABLES)
        write_calibration(page, [line for part in map(fifths, TABLES, chances) for line in part])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
