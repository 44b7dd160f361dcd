"""Says how today's output differs from a release's, or gives "" if it does not.

Logs and reports must match byte for byte, but for two corrections. The first release's intervals
were too narrow for means, and for rates whose count is close to none or all, so those may be wider.
And both releases' intervals of rare counts suit only a confidence of 95%.
"""

import json
import re
from itertools import zip_longest

from promises.case import REQUESTS, Case
from promises.patterns import mismatch
from promises.pins import document, is_rare, pattern_of, request_digest, request_fields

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


def bounds_difference(old: list[Row], new: list[Row], release: int) -> str:
    for number, (was, now) in enumerate(zip(old, new, strict=True), start=1):
        if all(was[name] == now[name] for name in BOUNDS):
            continue
        low, high = (float(now[name]) - float(was[name]) for name in BOUNDS)
        is_widened = release == 1 and may_widen(was) and low <= 0 <= high
        is_mended = is_rare(was, was["confidence"]) and (
            float(now["ci_low"]) <= float(now["estimate"]) <= float(now["ci_high"])
        )
        if not (is_widened or is_mended):
            return (
                f"row {number}, {was['metric']} {was['level']}, was {was['ci_low']} to"
                f" {was['ci_high']}, and is {now['ci_low']} to {now['ci_high']}"
            )
    return ""


def csv_difference(old: str, new: str, release: int) -> str:
    (old_text, old_rows), (new_text, new_rows) = split_csv(old), split_csv(new)
    return text_difference(old_text, new_text) or bounds_difference(old_rows, new_rows, release)


def json_difference(old: str, new: str, release: int) -> str:
    difference = text_difference(JSON_BOUND.sub(r"\1#", old), JSON_BOUND.sub(r"\1#", new))
    return difference or bounds_difference(json_rows(old), json_rows(new), release)


def requests_difference(old: str, new: str) -> str:
    fields = request_fields(old)
    pairs = zip_longest(old.splitlines(), new.splitlines(), fillvalue="")
    for number, (was, now) in enumerate(pairs, start=1):
        if request_digest(was, fields) != request_digest(now, fields):
            return f"request {number} was {was}, and is {now}"
    return ""


def output_difference(case: Case, name: str, old: str, new: str, release: int) -> str:
    """`name` is that of a file, or `STDOUT`."""
    kind = case.kind_of(name)
    if old == new:
        return ""
    if old and not new:
        return "is empty"
    if name == REQUESTS:
        return requests_difference(old, new)
    if kind == "log":
        return text_difference(old, new)
    if kind not in ("csv", "json"):
        # The rest is wording, which may change but not vanish.
        return ""
    if case.is_question:
        return mismatch(pattern_of(case, kind, old), document(kind, new))
    return (csv_difference if kind == "csv" else json_difference)(old, new, release)
