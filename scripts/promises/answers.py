"""How far the rows of `advise`, `solve` and `check` may move from those of the second release.

A row has a CSV's texts or JSON's values. All three commands may append columns.
"""

from typing import Any

from promises.case import Case
from promises.patterns import ANYTHING, among, between, first, number

Row = dict[str, Any]

CHANCE = between(0, 1)
PLAY_OUTS: Row = {"win": CHANCE} | dict.fromkeys(["wins", "games", "ci_low", "ci_high"], ANYTHING)
# The most that a value's proven bounds lie apart.
GAP = 0.00001
# A figure with no bounds belongs to one equilibrium, and another gives it a few points away.
BETWEEN_EQUILIBRIA = 0.03
# More tests share the risk of a false alarm, so a weaker finding may go.
SURE = 1e-6


def is_empty(cell: object) -> bool:
    return cell in ("", None)


def assumes_as_before(case: Case) -> bool:
    """Without `--strategy`, advice may assume better players."""
    return "--strategy" in case.words


def advice(case: Case, rows: list[Row]) -> object:
    is_fixed = assumes_as_before(case)
    # The chance of a truco match comes from a table of scores that may be corrected.
    is_ranked_anew = not is_fixed or (
        case.words[1] == "truco" and not is_empty(rows[0]["match_win"])
    )

    def option(row: Row) -> Row:
        pattern = dict(row)
        if is_ranked_anew:
            pattern["recommended"] = ANYTHING
            if not is_empty(row["match_win"]):
                pattern["match_win"] = CHANCE
        # To play the mão de onze is worth the best lead, which need not be the strategy's.
        if not is_fixed or row["option"] == "play":
            pattern |= PLAY_OUTS
            if row["certain"] in (False, "false"):
                pattern["certain"] = ANYTHING
        return pattern

    return (among if is_ranked_anew else first)([option(row) for row in rows])


def holders(case: Case, pieces: dict[str, Row]) -> object:
    if assumes_as_before(case):
        return pieces
    return {piece: dict.fromkeys(places, CHANCE) for piece, places in pieces.items()}


def solution(rows: list[Row]) -> object:
    def figure(row: Row) -> Row:
        value, low, high = (number(row[name]) for name in ("value", "low", "high"))
        if is_empty(row["low"]):
            return row | {"value": between(value - BETWEEN_EQUILIBRIA, value + BETWEEN_EQUILIBRIA)}
        # Both pairs of bounds hold the true value, so they overlap.
        return row | {
            "value": between(low - GAP, high + GAP),
            "low": between(low - GAP, high),
            "high": between(low, high + GAP),
        }

    return first([figure(row) for row in rows])


def findings(rows: list[Row]) -> object:
    """The shuffle may get new tests, but the rules are broken where they were."""
    kept = [row | {"finding": ANYTHING} for row in rows if row["kind"] == "rules"]
    for row in rows:
        if row["kind"] == "shuffle" and number(row["p_adjusted"]) < SURE:
            kept.append(row | {"finding": ANYTHING, "p_adjusted": between(0, 0.05)})
    return among(kept, rest={"kind": "shuffle"})


def answer(case: Case, document: dict[str, Any]) -> dict[str, Any]:
    pattern, rows = dict(document), document["rows"]
    if "header" in document:
        pattern["header"] = first(document["header"])
    if "holders" in document:
        pattern["holders"] = holders(case, document["holders"])
    match case.words[0]:
        case "advise":
            return pattern | {"rows": advice(case, rows)}
        case "solve":
            return pattern | {"rows": solution(rows)}
    return pattern | {"rows": findings(rows)}
