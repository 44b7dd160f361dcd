#!/usr/bin/env python3
"""Makes results/ again from the commands in results/runs.csv, in hours on two cores.

Runs with one name are stacked in one CSV. A run's charts are lifted out of its HTML report. The
tables of scores in players.md are written too. Given names, it makes only those results.
"""

import csv
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import brink_results
import solved_results
from project import RESULTS, build, simstats, write_table

PAGE = RESULTS / "players.md"
SCORE_TABLES = [
    ("domino", "domino-strategies", "compare teams"),
    ("truco", "truco-strategies", "compare"),
    ("truco-pairs", "truco-pair-strategies", "compare"),
    ("paulista", "truco-match-strategies", "compare match"),
    ("mineiro", "truco-match-strategies", "compare variant=mineiro match"),
]


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def lift_chart(page: str, chart: str) -> str:
    found = re.search(rf'data-chart="{chart}".*?(<svg.*?</svg>)', page, re.DOTALL)
    if found is None:
        raise SystemExit(f"the page has no chart {chart}")
    return found[1] + "\n"


def write_scores(table: str, name: str, rules: str) -> None:
    """One row and one column for each strategy, best first."""
    rows = [row for row in read(RESULTS / f"{name}.csv") if row["rules"] == rules]
    rows = [row for row in rows if row["metric"] == "score"]
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        first, second = row["strategies"].split()
        scores[first][second] = float(row["estimate"])
        scores[second][first] = 1 - float(row["estimate"])
    names = sorted(scores, key=lambda strategy: -sum(scores[strategy].values()))
    grid = [["Score of ↓ against →", *(f"`{other}`" for other in names[1:])]]
    for place, own in enumerate(names[:-1], 1):
        beaten = [f"{scores[own][other]:.1%}" for other in names[place:]]
        grid.append([f"`{own}`", *[""] * (place - 1), *beaten])
    margin = max(float(row["ci_high"]) - float(row["estimate"]) for row in rows)
    source = f"[{name}.csv]({name}.csv)"
    caption = f"{int(rows[0]['games']):,} deals a pairing, ±{100 * margin:.1f} points ({source}):"
    write_table(PAGE, table, grid, caption)


def with_margin(row: dict[str, str]) -> str:
    margin = 100 * (float(row["ci_high"]) - float(row["estimate"]))
    digits = 1 if margin >= 0.05 else 2
    return f"{float(row['estimate']):.{digits}%} ± {margin:.{digits}f}"


def source_of(name: str) -> str:
    return f"From [{name}.csv]({name}.csv):"


def write_duels(name: str) -> None:
    """The scores of one strategy, whose results have its name."""
    grid = [["Game", "Players", "Pieces", "Rules", "Against", "Score", "Deals"]]
    for row in read(RESULTS / f"{name}.csv"):
        if row["metric"] == "score":
            rules = row["rules"].removeprefix("compare").strip()
            other = row["strategies"].split()[1].replace("sharp-1", "sharp")
            table = [row["game"], row["players"], row["hand_size"], rules]
            grid.append([*table, f"`{other}`", with_margin(row), f"{int(row['games']):,}"])
    write_table(PAGE, name, grid, source_of(name))


def write_ladder() -> None:
    """A row for each table, and a column for each player who meets `sharp` there."""
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    for row in read(RESULTS / "ladder.csv"):
        if row["metric"] == "score":
            table = f"{row['game']}, {row['players']} players{row['rules'].removeprefix('compare')}"
            scores[table.replace("players ", "players, ")][row["strategies"].split()[0]] = (
                with_margin(row)
            )
    players = ["casual-1", "search-2", "expert-2"]
    grid = [["Table", *(f"`{player}`" for player in players)]]
    grid += [[table, *(own[player] for player in players)] for table, own in scores.items()]
    write_table(PAGE, "ladder", grid, source_of("ladder"))


def write_sharp_alone() -> None:
    grid = [["Players", "Seat 1", "Its wins", "Games"]]
    for row in read(RESULTS / "sharp-alone.csv"):
        if (row["metric"], row["level"]) == ("win", "1"):
            own = row["strategies"].split()[0].replace("sharp-1", "sharp")
            grid.append([row["players"], f"`{own}`", with_margin(row), f"{int(row['games']):,}"])
    write_table(PAGE, "sharp-alone", grid, source_of("sharp-alone"))


def main() -> None:
    build()
    parts: dict[str, list[str]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for index, run in enumerate(read(RESULTS / "runs.csv")):
            if sys.argv[1:] and run["name"] not in sys.argv[1:]:
                continue
            print(f"simstats {run['command']}", flush=True)
            simstats(f"{run['command']} -o {index}.csv -o page.html", scratch)
            parts[run["name"]].append(f"{index}.csv")
            for chart in run["charts"].split():
                svg = lift_chart((scratch / "page.html").read_text(), chart)
                (RESULTS / f"{run['name']}.{chart}.svg").write_text(svg)
        for result, files in parts.items():
            stacked = simstats(f"merge {' '.join(files)} --format csv", scratch)
            (RESULTS / f"{result}.csv").write_text(stacked)
    if not sys.argv[1:] or "truco-solved" in sys.argv[1:]:
        scores = simstats("solve truco --match --format csv")
        (RESULTS / "truco-solved.csv").write_text(scores)
        brink_results.make(scores)
        solved_results.make(scores)
    for table in SCORE_TABLES:
        write_scores(*table)
    write_ladder()
    write_duels("expert")
    write_duels("sharp")
    write_sharp_alone()


if __name__ == "__main__":
    main()
