"""Writes the files, tables and charts of results/ that show perfect play at two-player truco."""

from scripts.project import RESULTS, parse_csv, simstats, write_table

PAGE = RESULTS / "README.md"
POINTS = range(12)
BRINK = 11
SEATS = {"1": "The leader", "2": "The last player"}
MOMENTS = {
    "first_trick": "in the first trick",
    "won_first": "after winning trick 1",
    "did_not_win_first": "after losing or tying trick 1",
}
CARDS = {"manilha": "A manilha", "3": "A 3", "2": "A 2", "A": "An ace", "lower": "A king or lower"}
BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#007a59", "#a8508a"

# A solution's values, by score, seat, metric and level.
Values = dict[tuple[str, str, str, str], float]
# A line of a chart: its name, its colour, its chances, and the points and chance at its label.
Line = tuple[str, str, list[float], tuple[float, float]]


def save_solution(name: str, csv: str) -> Values:
    (RESULTS / f"{name}.csv").write_text(csv)
    rows = parse_csv(csv)
    return {(r["score"], r["seat"], r["metric"], r["level"]): float(r["value"]) for r in rows}


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def write_svg(name: str, title: str, height: int, parts: list[str]) -> None:
    size = f'width="400" height="{height}"'
    start = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">',
        f'<rect {size} fill="white"/>',
        text(8, 24, title, 'font-weight="bold"'),
    ]
    (RESULTS / f"{name}.svg").write_text("\n".join([*start, *parts, "</svg>\n"]))


def line_chart(percents: range, lines: list[Line]) -> list[str]:
    """Chances of the match, as the other side goes from 0 points to 11."""

    def x(points: float) -> float:
        return 52 + 30 * points

    def y(chance: float) -> float:
        return 260 - 210 * (100 * chance - percents[0]) / (percents[-1] - percents[0])

    parts = [text(217, 306, "The other side's points", 'text-anchor="middle"')]
    for tick in percents:
        parts.append(f'<path d="M52 {y(tick / 100):.0f}H382" stroke="#e4e4e4"/>')
        parts.append(text(46, y(tick / 100) + 5, f"{tick}%", 'text-anchor="end"'))
    parts.extend(text(x(at), 282, str(at), 'text-anchor="middle"') for at in POINTS)
    for name, colour, chances, (points, chance) in lines:
        path = " ".join(f"{x(at):.0f},{y(value):.1f}" for at, value in enumerate(chances))
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(text(x(points), y(chance), name, f'fill="{colour}"'))
    return parts


def match_chances(scores: Values, own: int, seat: str) -> list[float]:
    """A seat's chances of the match at `own` points, by the other side's points."""
    return [scores[f"{own}x{other}", seat, "win", "all"] for other in POINTS]


def write_scores(scores: Values) -> None:
    chances = [match_chances(scores, own, "1") for own in POINTS]
    rows = [[f"**{own}**", *(f"{100 * it:.1f}" for it in chances[own])] for own in POINTS]
    write_table(PAGE, "scores", [["Leader", *map(str, POINTS)], *rows])
    lines = [
        (f"At {own}", colour, chances[own], (2.1, chances[own][2] + 0.01))
        for own, colour in {0: BLUE, 3: ORANGE, 6: GREEN, 9: PURPLE}.items()
    ]
    chart = line_chart(range(0, 101, 25), lines)
    write_svg("truco-solved", "Chance of the match, by the leader's points", 320, chart)


def write_brink(scores: Values) -> None:
    leading, last = (match_chances(scores, BRINK, seat) for seat in SEATS)
    header = ["11 points to", "Chance if it leads", "Hands not conceded"]
    rows = [[*header, "If it plays last", "Hands not conceded"]]
    for other in reversed(range(BRINK)):
        plays = [f"{scores[f'{BRINK}x{other}', seat, 'plays', 'all']:.0%}" for seat in SEATS]
        rows.append([str(other), f"{leading[other]:.1%}", plays[0], f"{last[other]:.1%}", plays[1]])
    write_table(PAGE, "brink", rows)
    lines = [
        ("If it leads", BLUE, leading, (0.4, 0.548)),
        ("If it plays last", ORANGE, last, (0.4, 0.648)),
    ]
    chart = line_chart(range(50, 101, 10), lines)
    write_svg("truco-brink", "Chance of the match at 11 points", 320, chart)


def percent(share: float | None) -> str:
    if share is None:
        return ""
    return "<1%" if share < 0.005 else f"{share:.0%}"


def write_bets(bets: Values) -> None:
    def row(name: str, metric: str, level: str) -> list[str]:
        return [name, *(percent(bets.get(("0x0", seat, metric, level))) for seat in SEATS)]

    rows = [["At 0x0", *SEATS.values()], row("Calls truco, in this share of hands", "calls", "all")]
    rows += [row(f"… in trick {trick}", "calls", f"trick_{trick}") for trick in (1, 2, 3)]
    rows.append(row("Bluffs, in this share of its calls", "bluffs", "all"))
    rows.append(row("Accepts a truco", "accepts", "all"))
    for moment, when in MOMENTS.items():
        for card, name in CARDS.items():
            rows.append(row(f"… with {name.lower()}, {when}", "accepts", f"{moment}:{card}"))
    write_table(PAGE, "bets", rows)

    # The chart shows the leader's answers: it hardly ever calls in the first trick itself.
    parts = []
    for index, (card, name) in enumerate(CARDS.items()):
        share = bets["0x0", "1", "accepts", f"first_trick:{card}"]
        top, width = 42 + 30 * index, 240 * share
        parts.append(text(124, top + 15, name, 'text-anchor="end"'))
        parts.append(f'<rect x="132" y="{top}" width="{width:.0f}" height="20" fill="{BLUE}"/>')
        parts.append(text(138 + width, top + 15, percent(share), 'fill="black"'))
    write_svg("truco-bets", "Accepts a truco in the first trick, by best card", 200, parts)


if __name__ == "__main__":
    scores = save_solution("truco-solved", simstats("solve truco --match --format csv"))
    write_scores(scores)
    write_brink(scores)
    command = "solve truco --score 0x0 --gap 0.001 --format csv"
    leader, last = (simstats(f"{command} --seat {seat}") for seat in SEATS)
    write_bets(save_solution("truco-bets", leader + last.split("\n", 1)[1]))
