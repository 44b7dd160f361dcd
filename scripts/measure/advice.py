"""Measures the calibration of the advice with benches/advice, for results/accuracy.md."""

import math
import os
import statistics
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from scripts.project import RESULTS, Row, parse_csv, run, write_csv, write_table

POSITIONS = 2_000
# A fifth of the advice's usual deals. More would only reduce the noise.
DEALS_OF_ADVICE = 2_000
# Each table's name in the benchmark, and in the docs.
TABLES = {
    "domino-pairs": "Domino in pairs",
    "domino-drawing": "Two who draw",
    "truco-two": "Truco for two",
    "truco-pairs": "Truco in pairs",
    "truco-signals": "Truco with signals",
}
CHANCES = {
    "win": "the game or hand",
    "accept": "the hand, after accepting a raise",
    "match": "the match",
}
Z = statistics.NormalDist().inv_cdf(0.975)


def predictions(folder: Path, table: str) -> list[Row]:
    """Each chance that the advice gave, and its outcome. A file already in `folder` is reused."""
    path = folder / f"{table}.csv"
    if not path.exists():
        bench = ["cargo", "bench", "--locked", "--quiet", "--bench", "advice", "--"]
        path.write_text(run(*bench, table, str(POSITIONS), str(DEALS_OF_ADVICE)))
    return parse_csv(path.read_text())


def wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    middle = (wins + Z * Z / 2) / (trials + Z * Z)
    margin = Z * math.sqrt(wins * (trials - wins) / trials + Z * Z / 4) / (trials + Z * Z)
    return middle - margin, middle + margin


def calibration_bins(table: str, rows: list[Row]) -> list[Row]:
    """The predictions of a table, binned by fifths of the chance that was given."""
    groups: dict[tuple[str, str, int], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row["chance_of"], row["games_of"], min(int(5 * float(row["given"])), 4)].append(row)
    bins = []
    for (chance, strategy, fifth), group in sorted(groups.items()):
        given = statistics.fmean(float(row["given"]) for row in group)
        wins = sum(int(row["happened"]) for row in group)
        low, high = wilson_interval(wins, len(group))
        figures = {"given": given, "happened": wins / len(group), "ci_low": low, "ci_high": high}
        figures["miss"] = max(low - given, given - high, 0)
        names = {"table": table, "chance_of": chance, "games_of": strategy}
        counts = {"fifth": str(fifth + 1), "positions": str(len(group))}
        bins.append(names | counts | {name: f"{value:.4f}" for name, value in figures.items()})
    return bins


def summary(bins: list[Row]) -> list[str]:
    """The mean chance given, the rate observed, and the widest miss of any bin."""
    weights = [int(row["positions"]) for row in bins]
    given = statistics.fmean([float(row["given"]) for row in bins], weights)
    happened = statistics.fmean([float(row["happened"]) for row in bins], weights)
    miss = max(float(row["miss"]) for row in bins)
    return [f"{given:.0%}", f"{happened:.0%}", f"{100 * miss:.1f}"]


def main(folder: Path, tables: list[str]) -> None:
    """Measures these `tables`, and keeps the figures of the others."""
    file = "advice-calibration.csv"
    bins = [row for row in parse_csv((RESULTS / file).read_text()) if row["table"] not in tables]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = pool.map(lambda table: calibration_bins(table, predictions(folder, table)), tables)
        bins += [row for part in parts for row in part]
    write_csv(RESULTS / file, bins[0].keys(), (row.values() for row in bins))

    for player in ["sharp", "search"]:
        grid = [["Table", "What is won", "Advice said", "It happened", "Worst miss"]]
        for (table, title), (chance, words) in product(TABLES.items(), CHANCES.items()):
            wanted = {"table": table, "chance_of": chance, "games_of": player}
            if own := [row for row in bins if wanted.items() <= row.items()]:
                grid.append([title, words, *summary(own)])
        write_table(RESULTS / "accuracy.md", player, grid, f"In games between `{player}` players:")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch), sys.argv[2:] or list(TABLES))
