"""The solved grid of results/, and how perfect play bets."""

import csv
import io

from charts import BLUE, GREEN, ORANGE, PURPLE, Line, by_others_points, svg, text
from project import RESULTS, simstats, write_table

POINTS = range(12)
SEATS = {"1": "The leader", "2": "The last player"}
MOMENTS = {
    "first_trick": "in the first trick",
    "won_first": "having won it",
    "did_not_win_first": "having lost or tied it",
}
CARDS = {"manilha": "A manilha", "3": "A 3", "2": "A 2", "A": "An ace", "lower": "A king or lower"}

Values = dict[tuple[str, str, str, str], float]


def values(table: str) -> Values:
    rows = csv.DictReader(io.StringIO(table))
    return {(r["score"], r["seat"], r["metric"], r["level"]): float(r["value"]) for r in rows}


def grid(scores: Values) -> list[list[str]]:
    rows = [["Leader", *map(str, POINTS)]]
    for own in POINTS:
        chances = [scores[f"{own}x{other}", "1", "win", "all"] for other in POINTS]
        rows.append([f"**{own}**", *(f"{100 * chance:.1f}" for chance in chances)])
    return rows


def scores_chart(scores: Values) -> str:
    lines = []
    for own, colour in {0: BLUE, 3: ORANGE, 6: GREEN, 9: PURPLE}.items():
        chances = [scores[f"{own}x{other}", "1", "win", "all"] for other in POINTS]
        lines.append(Line(f"At {own}", colour, chances, (2.1, chances[2] + 0.01)))
    return by_others_points("Chance of the match, by the leader's points", range(0, 101, 25), lines)


def percent(share: float | None) -> str:
    if share is None:
        return ""
    return "<1%" if share < 0.005 else f"{share:.0%}"


def bets(habits: Values) -> list[list[str]]:
    def row(name: str, metric: str, level: str) -> list[str]:
        shares = [habits.get(("0x0", seat, metric, level)) for seat in SEATS]
        return [name, *map(percent, shares)]

    rows = [["At 0x0", *SEATS.values()], row("Calls truco, in this share of hands", "calls", "all")]
    rows += [row(f"… in trick {trick}", "calls", f"trick_{trick}") for trick in (1, 2, 3)]
    rows.append(row("Bluffs, in this share of its calls", "bluffs", "all"))
    rows.append(row("Accepts a truco", "accepts", "all"))
    for moment, when in MOMENTS.items():
        for card, name in CARDS.items():
            rows.append(row(f"… with {name.lower()}, {when}", "accepts", f"{moment}:{card}"))
    return rows


def bets_chart(habits: Values) -> str:
    """A truco in the first trick is the leader's to answer, since it hardly ever calls one."""
    parts = []
    for row, (card, name) in enumerate(CARDS.items()):
        share = habits["0x0", "1", "accepts", f"first_trick:{card}"]
        top = 42 + 30 * row
        parts.append(text(124, top + 15, name, 'text-anchor="end"'))
        parts.append(
            f'<rect x="132" y="{top}" width="{240 * share:.0f}" height="20" fill="{BLUE}"/>'
        )
        parts.append(text(138 + 240 * share, top + 15, percent(share), 'fill="black"'))
    return svg("Accepts a truco in the first trick, by best card", 200, parts)


def make(scores: str) -> None:
    write_table(RESULTS / "README.md", "scores", grid(values(scores)))
    (RESULTS / "truco-solved.svg").write_text(scores_chart(values(scores)))
    command = "solve truco --score 0x0 --gap 0.001 --format csv"
    hands = [simstats(f"{command} --seat {seat}") for seat in SEATS]
    habits = hands[0] + hands[1].split("\n", 1)[1]
    (RESULTS / "truco-bets.csv").write_text(habits)
    (RESULTS / "truco-bets.svg").write_text(bets_chart(values(habits)))
    write_table(RESULTS / "README.md", "bets", bets(values(habits)))
