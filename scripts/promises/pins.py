"""Turns a release's output into a pin: a digest if nothing may change, and else a pattern."""

import csv
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any

from promises.answers import answer
from promises.case import REQUESTS, Case
from promises.patterns import between, number

MARK = "\ufeff"
# Up to such a count, Wilson's interval at 99.9% can miss over twice as often as it says.
RARE = 100


def digest(text: str) -> str:
    content = text.encode()
    return f"{len(content)} bytes, CRC-32 {zlib.crc32(content):08x}"


def document(kind: str, text: str) -> dict[str, Any]:
    """A CSV takes the shape of JSON, so that one kind of pattern serves both."""
    if kind == "json":
        return dict(json.loads(text))
    is_marked = text.startswith(MARK)
    lines = io.StringIO(text.removeprefix(MARK))
    reader = csv.DictReader(lines, delimiter=";" if is_marked else ",")
    return {"marked": is_marked, "header": reader.fieldnames, "rows": list(reader)}


def is_rare(row: dict[str, Any], confidence: object) -> bool:
    """Whether this is a rare count's interval, at a confidence that it was not made for."""
    if confidence in ("", None) or number(confidence) == 0.95:
        return False
    if row["metric"] == "score" or row["metric"].endswith("_mean"):
        return False
    count, trials = int(row["count"]), int(row["trials"])
    return trials > 0 and min(count, trials - count) <= RARE


def report_row(row: dict[str, Any], confidence: object) -> dict[str, Any]:
    if not is_rare(row, confidence):
        return row
    estimate = number(row["estimate"])
    return row | {"ci_low": between(0, estimate), "ci_high": between(estimate, 1)}


def pattern_of(case: Case, kind: str, text: str) -> dict[str, Any]:
    read = document(kind, text)
    if case.is_question:
        return answer(case, read)
    if kind == "csv":
        return read | {"rows": [report_row(row, row["confidence"]) for row in read["rows"]]}
    for setup in read["setups"]:
        setup["rows"] = [report_row(row, setup["confidence"]) for row in setup["rows"]]
    return read


def leaves(value: object, field: str = "", place: str = "") -> Iterator[tuple[str, str]]:
    """Each plain value's field, as `.turns.seat`, and its line, as `.turns.0.seat=1`."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from leaves(inner, f"{field}.{name}", f"{place}.{name}")
    elif isinstance(value, list) and value:
        for index, inner in enumerate(value):
            yield from leaves(inner, field, f"{place}.{index}")
    else:
        yield field, f"{place}={json.dumps(value)}\n"


def request_fields(requests: str) -> list[str]:
    lines = requests.splitlines()
    return sorted({field for line in lines for field, _ in leaves(json.loads(line))})


def request_digest(requests: str, fields: list[str]) -> str:
    """Of these fields alone, since a later release may add others."""
    kept = []
    for request in requests.splitlines():
        kept += sorted(line for field, line in leaves(json.loads(request)) if field in fields)
    return digest("".join(kept))


def pin(case: Case, name: str, text: str) -> dict[str, Any] | None:
    """None for what is written for people."""
    kind = case.kind_of(name)
    if name == REQUESTS:
        fields = request_fields(text)
        return {"fields": fields, "digest": request_digest(text, fields)}
    if kind == "log":
        return {"digest": digest(text)}
    if kind not in ("csv", "json"):
        return None
    pattern = pattern_of(case, kind, text)
    if not case.is_question and pattern == document(kind, text):
        return {"digest": digest(text)}
    return {kind: pattern}
