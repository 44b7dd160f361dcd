"""Plays the commands of results/runs.csv again, and writes the tables of results/."""

import math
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
LADDER = ["`casual`", "`search`", "`expert`"]
# Each finding's words, its results after `good-` and `expert-`, and its rules, metric and level.
FINDINGS = [
    ("Domino in pairs is blocked", "domino", "teams", "blocked", "all"),
    ("The opener's pair wins", "domino", "teams", "win_by_position", "1"),
    ("You hold one double, and your pair wins", "domino", "teams", "win_by_doubles", "1"),
    ("You hold three doubles, and your pair wins", "domino", "teams", "win_by_doubles", "3"),
    ("Pernambuco: a pair at 5 to 3 wins", "pernambuco", "match=pernambuco score=5x3", "win", "1"),
    ("Truco: the leader has no manilha, and wins", "truco", "standard", "win_by_manilhas", "0"),
    ("Truco: the leader has one manilha, and wins", "truco", "standard", "win_by_manilhas", "1"),
]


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
    """The name of a seat's strategy, without its number."""
    return "`" + re.sub(r"-\d+$", "", row["strategies"].split()[seat - 1]) + "`"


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
    widest = math.ceil(10 * max(map(margin, rows))) / 10
    size = f"{int(rows[0]['games']):,} deals a pairing, to within {widest} percentage points"
    write_table(PAGE, table, grid, f"{size} ([{name}.csv]({name}.csv)):")


def write_ladder(game: str) -> None:
    """Writes a row for each table, and a column for each player who meets `sharp` there."""
    name = f"{game}-ladder"
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    for row in read(name, metric="score"):
        table = "In pairs" if row["players"] == "4" else "Two players"
        table += ", who draw" if "draw" in row["rules"] else ""
        scores[table][strategy(row, 1)] = with_margin(row)
    rows = [[table, *(own[player] for player in LADDER)] for table, own in scores.items()]
    write_table(PAGE, name, [["Table", *LADDER], *rows], f"From [{name}.csv]({name}.csv):")


def write_findings() -> None:
    """Writes each headline finding as `sharp` and as `expert` give it."""
    grid = [["How often", "`sharp`", "`expert`", "Difference"]]
    for words, name, rules, metric, level in FINDINGS:
        wanted = {"rules": rules, "metric": metric, "level": level}
        [sharp] = [row for row in read(f"good-{name}", **wanted) if "sharp" in row["strategies"]]
        [expert] = read(f"expert-{name}", **wanted)
        gap = 100 * (float(expert["estimate"]) - float(sharp["estimate"]))
        grid.append([words, with_margin(sharp), with_margin(expert), f"{gap:+.1f}"])
    write_table(RESULTS / "README.md", "findings", grid)


def write_signals() -> None:
    """Writes when a pair with signals calls and accepts a truco, by its best cards."""
    holdings = ["two manilhas", "a manilha", "a 3", "less"]
    grid = [["A pair that signals, holding", *(holding.capitalize() for holding in holdings)]]
    for what in ["calls", "accepts"]:
        for moment in [
            "in the first trick",
            "after winning trick 1",
            "after losing or tying trick 1",
        ]:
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
    write_ladder("domino")
    write_ladder("truco")
    write_findings()


if __name__ == "__main__":
    main(sys.argv[1:])
