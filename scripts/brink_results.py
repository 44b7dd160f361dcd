"""The solved brink table of results/, and its chart."""

import csv
import io

from charts import BLUE, ORANGE, Line, by_others_points
from project import RESULTS, write_table

SEATS = ("1", "2")
BRINK = 11


def chart(chances: dict[str, list[float]]) -> str:
    lines = [
        Line("If it leads", BLUE, chances["1"], (0.4, 0.548)),
        Line("If it plays last", ORANGE, chances["2"], (0.4, 0.648)),
    ]
    return by_others_points("Chance of the match at 11 points", range(50, 101, 10), lines)


def make(table: str) -> None:
    rows = csv.DictReader(io.StringIO(table))
    values = {(row["score"], row["seat"], row["metric"]): float(row["value"]) for row in rows}
    scores = [f"{BRINK}x{other}" for other in range(BRINK + 1)]
    chances = {seat: [values[score, seat, "win"] for score in scores] for seat in SEATS}
    (RESULTS / "truco-brink.svg").write_text(chart(chances))
    grid = [
        ["11 points to", "Chance if it leads", "Hands played", "If it plays last", "Hands played"]
    ]
    for other in reversed(range(BRINK)):
        grid.append([str(other)])
        for seat in SEATS:
            grid[-1] += [
                f"{chances[seat][other]:.1%}",
                f"{values[scores[other], seat, 'plays']:.0%}",
            ]
    write_table(RESULTS / "README.md", "brink", grid)
