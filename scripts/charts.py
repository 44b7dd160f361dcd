"""Draws the charts of results/ that no report of the program has."""

from typing import NamedTuple

BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#007a59", "#a8508a"


class Line(NamedTuple):
    name: str
    colour: str
    chances: list[float]
    # Where the name stands: at so many points, and so high a chance.
    name_at: tuple[float, float]


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def svg(title: str, height: int, parts: list[str]) -> str:
    size = f'width="400" height="{height}"'
    font = 'font-family="sans-serif" font-size="14"'
    start = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>',
        f'<rect {size} fill="white"/>',
        text(8, 24, title, 'font-weight="bold"'),
    ]
    return "\n".join([*start, *parts, "</svg>\n"])


def by_others_points(title: str, percents: range, lines: list[Line]) -> str:
    """Chances of a truco match, as the other side goes from 0 points to 11."""

    def x(points: float) -> float:
        return 52 + 30 * points

    def y(chance: float) -> float:
        return 260 - 210 * (100 * chance - percents[0]) / (percents[-1] - percents[0])

    parts = [text(217, 306, "The other side's points", 'text-anchor="middle"')]
    for percent in percents:
        level = y(percent / 100)
        parts.append(f'<path d="M52 {level:.0f}H382" stroke="#e4e4e4"/>')
        parts.append(text(46, level + 5, f"{percent}%", 'text-anchor="end"'))
    parts.extend(text(x(at), 282, str(at), 'text-anchor="middle"') for at in range(12))
    for name, colour, chances, (points, chance) in lines:
        path = " ".join(f"{x(at):.0f},{y(value):.1f}" for at, value in enumerate(chances))
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(text(x(points), y(chance), name, f'fill="{colour}"'))
    return svg(title, 320, parts)
