"""The solved brink table of results/, and its chart."""

import csv
import io

from project import RESULTS, write_table

SEATS = {"1": ("If it leads", "#0072b2"), "2": ("If it plays last", "#d55e00")}
BRINK = 11


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def chart(chances: dict[str, list[float]]) -> str:
    def x(points: int) -> float:
        return 52 + 30 * points

    def y(chance: float) -> float:
        return 260 - 420 * (chance - 0.5)

    parts = ['<rect width="400" height="320" fill="white"/>']
    parts.append(text(8, 24, "Chance of the match at 11 points", 'font-weight="bold"'))
    parts.append(text(217, 306, "The other side's points", 'text-anchor="middle"'))
    for percent in range(50, 101, 10):
        level = y(percent / 100)
        parts.append(f'<path d="M52 {level:.0f}H382" stroke="#e4e4e4"/>')
        parts.append(text(46, level + 5, f"{percent}%", 'text-anchor="end"'))
    parts.extend(text(x(at), 282, str(at), 'text-anchor="middle"') for at in range(BRINK + 1))
    for row, (seat, (name, colour)) in enumerate(SEATS.items()):
        line = " ".join(f"{x(at):.0f},{y(value):.1f}" for at, value in enumerate(chances[seat]))
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(text(64, 240 - 42 * row, name, f'fill="{colour}"'))
    size = 'width="400" height="320" font-family="sans-serif" font-size="14"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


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
