"""Says how a later release's output differs from the first release's, or gives "" if it does not.

Reports must match byte for byte, but for one correction: the first release's intervals were too
narrow for means, and for rates whose count is close to none or all. Those may be wider.
"""

import json
import re
from itertools import zip_longest

FEW = 3
BOUNDS = ("ci_low", "ci_high")
CSV_BOUND = re.compile(r"-?\d+([.,])\d{10}")
JSON_BOUND = re.compile(r'("ci_(?:low|high)": )-?\d[\d.e+-]*')

Row = dict[str, str]


def text_difference(old: str, new: str) -> str:
    pairs = zip_longest(old.splitlines(keepends=True), new.splitlines(keepends=True), fillvalue="")
    for number, (was, now) in enumerate(pairs, start=1):
        if was != now:
            # A page or a log can have very long lines.
            column = next(index for index, (a, b) in enumerate(zip_longest(was, now)) if a != b)
            shown = slice(max(0, column - 80), column + 40)
            return f"line {number} was {was[shown]!r}, and is {now[shown]!r}"
    return ""


def split_csv(report: str) -> tuple[str, list[Row]]:
    """The text without the digits of its bounds, and the rows. No cell holds a delimiter."""
    delimiter = ";" if report.startswith("\ufeff") else ","
    header, *lines = report.split("\n")
    names = header.split(delimiter)
    masked, rows = [header], []
    for line in lines:
        cells = line.split(delimiter)
        if len(cells) == len(names):
            row = dict(zip(names, cells, strict=True))
            rows.append({name: cell.strip('"').replace(",", ".") for name, cell in row.items()})
            cells = [CSV_BOUND.sub(r"#\1#", row[n]) if n in BOUNDS else row[n] for n in names]
        masked.append(delimiter.join(cells))
    return "\n".join(masked), rows


def json_rows(report: str) -> list[Row]:
    rows = []
    for setup in json.loads(report)["setups"]:
        for row in setup["rows"]:
            cells = {"confidence": setup["confidence"], **row}
            rows.append({name: "" if cell is None else str(cell) for name, cell in cells.items()})
    return rows


def may_widen(row: Row) -> bool:
    # An exact count has no doubt, and a comparison's score is neither a mean nor a rate.
    if not row["confidence"] or row["metric"] == "score":
        return False
    count, trials = int(row["count"]), int(row["trials"])
    return row["metric"].endswith("_mean") or min(count, trials - count) <= FEW


def bounds_difference(old: list[Row], new: list[Row]) -> str:
    for number, (was, now) in enumerate(zip(old, new, strict=True), start=1):
        if all(was[name] == now[name] for name in BOUNDS):
            continue
        low, high = (float(now[name]) - float(was[name]) for name in BOUNDS)
        if not (may_widen(was) and low <= 0 <= high):
            return (
                f"row {number}, {was['metric']} {was['level']}, was {was['ci_low']} to"
                f" {was['ci_high']}, and is {now['ci_low']} to {now['ci_high']}"
            )
    return ""


def csv_difference(old: str, new: str) -> str:
    (old_text, old_rows), (new_text, new_rows) = split_csv(old), split_csv(new)
    return text_difference(old_text, new_text) or bounds_difference(old_rows, new_rows)


def json_difference(old: str, new: str) -> str:
    difference = text_difference(JSON_BOUND.sub(r"\1#", old), JSON_BOUND.sub(r"\1#", new))
    return difference or bounds_difference(json_rows(old), json_rows(new))


def output_difference(kind: str, old: str, new: str, strict: bool) -> str:
    """`kind` is `log`, `table` (a replay too), or the extension of a report."""
    if strict or kind == "log":
        return text_difference(old, new)
    if kind == "csv":
        return csv_difference(old, new)
    if kind == "json":
        return json_difference(old, new)
    # The rest is wording, which may change but not vanish.
    return "is empty" if old and not new else ""
