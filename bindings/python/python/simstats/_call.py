"""Turns keywords into the fields of a question. Only the engine judges their values."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._keywords import Bot, Strategy

# These set what the program does with a result, which here is the caller's to decide.
FOR_THE_PROGRAM = {
    "output": "use the result's save()",
    "format": "use the result's to_csv() or to_json()",
    "log": "use simstats.games()",
    "checkpoint": "use shard= and simstats.read()",
}


class Call:
    """One question, and its bots that are Python functions."""

    def __init__(self, command: str, keywords: Mapping[str, Any]) -> None:
        self.bots: list[tuple[str, Callable[[str], str]]] = []
        self._names: list[tuple[Bot, str]] = []
        fields = dict(keywords)
        self.quiet = bool(fields.pop("quiet", False))
        for keyword, value in fields.items():
            if keyword in FOR_THE_PROGRAM:
                raise ValueError(f"{keyword}= is for the program; {FOR_THE_PROGRAM[keyword]}")
            if keyword in ("strategy", "strategies") and value is not None and value is not False:
                fields[keyword] = list(map(self._name_of, value if _is_list(value) else [value]))
        # Threads would only take turns at the GIL.
        if self.bots and fields.get("threads") is None:
            fields["threads"] = 1
        self.json = json.dumps({"command": command, "fields": _plain(fields)})
        self.wording = {name: _plain(fields.get(name)) for name in ("lang", "decimal_comma")}

    def _name_of(self, strategy: Strategy) -> str:
        if not callable(strategy):
            return str(strategy)
        for known, name in self._names:
            if known == strategy:
                return name
        own = getattr(strategy, "__name__", type(strategy).__name__)
        name = "-".join(re.findall(r"[^\W_]+", own))[:30] or "bot"
        if any(name.lower() == taken.lower() for _, taken in self._names):
            name += f"-{len(self._names) + 1}"
        self._names.append((strategy, name))
        self.bots.append((name, lambda line: str(strategy(json.loads(line)))))
        return name


def game_name(game: str) -> str:
    if game not in ("domino", "truco"):
        raise ValueError(f"game must be 'domino' or 'truco', not {game!r}")
    return game


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _plain(value: Any) -> object:
    """The value in JSON's types. numpy's scalars and arrays become Python's."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if _is_list(value):
        return [_plain(item) for item in value]
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if value is None or is_number else str(value)
