"""Plays the commands of results/runs.csv again, and writes the tables of results/players.md."""

import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from scripts.project import RESULTS, Row, parse_csv, run, simstats, write_table

PAGE = RESULTS / "players.md"
# Each cross table's name in the page, the result that it comes from, and the rules of its rows.
CROSS_TABLES = [
    ("domino", "domino-strategies", "compare teams"),
    ("truco", "truco-strategies", "compare"),
    ("truco-pairs", "truco-pair-strategies", "compare"),
    ("paulista", "truco-match-strategies", "compare match"),
    ("mineiro", "truco-match-strategies", "compare variant=mineiro match"),
]
LADDER = ["`casual-1`", "`search-2`", "`expert-2`"]


def read(name: str, /, **wanted: str) -> list[Row]:
    """The rows of a CSV in results/ that have the wanted value in each named column."""
    rows = parse_csv((RESULTS / f"{name}.csv").read_text())
    return [row for row in rows if wanted.items() <= row.items()]


def play(name: str, folder: Path) -> None:
    """Stacks the runs of one name in one CSV, and lifts their charts out of their HTML reports."""
    files = []
    for index, row in enumerate(read("runs", name=name)):
        print(f"simstats {row['command']}", flush=True)
        files.append(f"{index}.csv")
        simstats(f"{row['command']} -o {index}.csv -o page.html", folder)
        for chart in row["charts"].split():
            page = (folder / "page.html").read_text()
            found = re.search(rf'data-chart="{chart}".*?(<svg.*?</svg>)', page, re.DOTALL)
            if found is None:
                sys.exit(f"error: the report has no chart {chart}")
            (RESULTS / f"{name}.{chart}.svg").write_text(found[1] + "\n")
    (RESULTS / f"{name}.csv").write_text(simstats(f"merge {' '.join(files)} --format csv", folder))


def margin(row: Row) -> float:
    """The upper half of a row's interval, in percentage points."""
    return 100 * (float(row["ci_high"]) - float(row["estimate"]))


def with_margin(row: Row) -> str:
    digits = 1 if margin(row) >= 0.05 else 2
    return f"{float(row['estimate']):.{digits}%} ± {margin(row):.{digits}f}"


def strategy(row: Row, seat: int) -> str:
    return "`" + row["strategies"].split()[seat - 1].replace("sharp-1", "sharp") + "`"


def write_cross_table(table: str, name: str, rules: str) -> None:
    """Writes a row and a column for each strategy, best first."""
    rows = read(name, rules=rules, metric="score")
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        first, second = strategy(row, 1), strategy(row, 2)
        scores[first][second] = float(row["estimate"])
        scores[second][first] = 1 - float(row["estimate"])
    ranking = sorted(scores, key=lambda own: -sum(scores[own].values()))
    grid = [["Score of ↓ against →", *ranking[1:]]]
    for place, own in enumerate(ranking[:-1]):
        beaten = [f"{scores[own][other]:.1%}" for other in ranking[place + 1 :]]
        grid.append([own, *[""] * place, *beaten])
    size = f"{int(rows[0]['games']):,} deals a pairing, ±{max(map(margin, rows)):.1f} points"
    write_table(PAGE, table, grid, f"{size} ([{name}.csv]({name}.csv)):")


def opponents(name: str) -> list[list[str]]:
    """The scores of the strategy `name` against each of its opponents."""
    grid = [["Game", "Players", "Pieces", "Rules", "Against", "Score", "Deals"]]
    for row in read(name, metric="score"):
        rules = row["rules"].removeprefix("compare").strip()
        table = [row["game"], row["players"], row["hand_size"], rules]
        grid.append([*table, strategy(row, 2), with_margin(row), f"{int(row['games']):,}"])
    return grid


def ladder(name: str) -> list[list[str]]:
    """A row for each table, and a column for each player who meets `sharp` there."""
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    for row in read(name, metric="score"):
        rules = row["rules"].replace("compare ", ", ").removeprefix("compare")
        table = f"{row['game']}, {row['players']} players{rules}"
        scores[table][strategy(row, 1)] = with_margin(row)
    rows = [[table, *(own[player] for player in LADDER)] for table, own in scores.items()]
    return [["Table", *LADDER], *rows]


def first_seats(name: str) -> list[list[str]]:
    """The wins of seat 1 at each table where all play alone."""
    grid = [["Players", "Seat 1", "Its wins", "Games"]]
    for row in read(name, metric="win", level="1"):
        grid.append([row["players"], strategy(row, 1), with_margin(row), f"{int(row['games']):,}"])
    return grid


def write_signals() -> None:
    """Writes when a pair with signals calls and accepts a truco, by its best cards."""
    holdings = ["two manilhas", "a manilha", "a 3", "less"]
    grid = [["A pair that signals, holding", *(holding.capitalize() for holding in holdings)]]
    for what in ["calls", "accepts"]:
        for moment in ["in the first trick", "having won it", "having lost or tied it"]:
            rows = read("truco-signals", signals="both", what=what, moment=moment)
            shares = {row["holding"]: int(row["count"]) / int(row["trials"]) for row in rows}
            grid.append(
                [f"{what.capitalize()}, {moment}", *(f"{shares[it]:.0%}" for it in holdings)]
            )
    write_table(
        RESULTS / "README.md", "signals", grid, "From [truco-signals.csv](truco-signals.csv):"
    )


def main(names: list[str]) -> None:
    for name in names or [*dict.fromkeys(row["name"] for row in read("runs")), "truco-signals"]:
        if name == "truco-signals":
            bench = ["cargo", "bench", "--locked", "--quiet", "--bench", "signals"]
            (RESULTS / f"{name}.csv").write_text(run(*bench))
            continue
        with tempfile.TemporaryDirectory() as folder:
            play(name, Path(folder))
    write_signals()
    for table in CROSS_TABLES:
        write_cross_table(*table)
    grids = {"ladder": ladder, "expert": opponents, "sharp": opponents, "sharp-alone": first_seats}
    for name, grid in grids.items():
        write_table(PAGE, name, grid(name), f"From [{name}.csv]({name}.csv):")


if __name__ == "__main__":
    main(sys.argv[1:])
