"""Patterns for JSON values, which say what must stay and what may change.

| Pattern | Matches |
| An object | A value with at least these fields, so `{}` matches anything |
| `{"$between": [low, high]}` | Such a number, also as the text of a CSV cell |
| `{"$first": [...], "$rest": pattern}` | A list that starts with these items |
| `{"$among": [...], "$rest": pattern}` | A list that has these items, in any order |
| A list | A list of just these items |
| Anything else | Itself |

tests/release_2/patterns.rs reads the same language.
"""

from typing import Any

ANYTHING: dict[str, Any] = {}


def between(low: float, high: float) -> dict[str, Any]:
    return {"$between": [round(low, 10), round(high, 10)]}


def first(items: list[Any], rest: object = ANYTHING) -> dict[str, Any]:
    return {"$first": items, "$rest": rest}


def among(items: list[Any], rest: object = ANYTHING) -> dict[str, Any]:
    return {"$among": items, "$rest": rest}


def number(cell: object) -> float:
    """Not a number, which lies in no range, if the cell holds none."""
    try:
        return float(str(cell).replace(",", "."))
    except ValueError:
        return float("nan")


def list_mismatch(pattern: dict[str, Any], items: list[Any]) -> str:
    rest = list(items)
    for wanted in pattern["$among" if "$among" in pattern else "$first"]:
        places = range(len(rest) if "$among" in pattern else min(1, len(rest)))
        place = next((place for place in places if not mismatch(wanted, rest[place])), None)
        if place is None:
            return f"{wanted} is missing from {rest[: len(places)]}"
        del rest[place]
    return next((f"{item} is new" for item in rest if mismatch(pattern["$rest"], item)), "")


def mismatch(pattern: object, value: object) -> str:
    """Tells the first place where the value leaves the pattern, or gives "" if it keeps to it."""
    match pattern, value:
        case {"$between": [low, high]}, _:
            return "" if low <= number(value) <= high else f"{value} is not in {low} to {high}"
        case dict(pattern), list(items) if "$rest" in pattern:
            return list_mismatch(pattern, items)
        case dict(pattern), _:
            for name, wanted in pattern.items():
                if not isinstance(value, dict) or name not in value:
                    return f"{name} is missing"
                if found := mismatch(wanted, value[name]):
                    return f"{name}: {found}"
            return ""
        case list(wanted), list(items) if len(wanted) == len(items):
            return next(filter(None, map(mismatch, wanted, items)), "")
    is_same = type(pattern) is type(value) and pattern == value
    return "" if is_same else f"{pattern!r} has become {value!r}"
