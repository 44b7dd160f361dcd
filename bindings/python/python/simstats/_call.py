"""One call into the engine: its keywords as JSON, its Python bots, and its progress bar.

Only the engine judges the values of keywords.
"""

import json
import math
import re
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._keywords import Bot, Strategy

# The flags that say where the program writes a result, each with what to do in Python instead.
PROGRAM_ONLY = {
    "output": "use the result's save()",
    "format": "use the result's to_csv() or to_json()",
    "log": "use simstats.games()",
    "checkpoint": "use shard= and simstats.read()",
}
# A shorter run is over before anyone could read a bar.
SECONDS_BEFORE_BAR = 1.0
BAR_WIDTH = 30


class Call:
    """A command with its fields as JSON, and those of its strategies that are Python functions."""

    def __init__(self, command: str, keywords: Mapping[str, Any]) -> None:
        self.bots: list[tuple[str, Callable[[str], str]]] = []
        self._names: list[tuple[Bot, str]] = []
        fields = dict(keywords)
        self.quiet = bool(fields.pop("quiet", False))
        for keyword, value in fields.items():
            if keyword in PROGRAM_ONLY:
                raise ValueError(f"{keyword}= is for the program; {PROGRAM_ONLY[keyword]}")
            if keyword in ("strategy", "strategies") and value is not None and value is not False:
                fields[keyword] = list(map(self._name_of, value if _is_list(value) else [value]))
        # A Python bot holds the GIL, so more threads would only wait for it.
        if self.bots and fields.get("threads") is None:
            fields["threads"] = 1
        self.json = json.dumps({"command": command, "fields": _plain(fields)})
        self.locale = {name: _plain(fields.get(name)) for name in ("lang", "decimal_comma")}

    def _name_of(self, strategy: Strategy) -> str:
        # A function becomes a bot, under a name that is made from its own.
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


class ProgressBar:
    """A bar for a terminal or a notebook, which is erased at the end of its `with` block."""

    def __init__(self, quiet: bool) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._due = time.monotonic() + SECONDS_BEFORE_BAR if is_watched and not quiet else math.inf
        self._shown = ""

    def show(self, played: int, total: int) -> None:
        if total > 0 and time.monotonic() >= self._due:
            filled = "█" * (BAR_WIDTH * played // total)
            self._write(f"{filled:░<{BAR_WIDTH}} {100 * played // total:3}%")

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if line != self._shown:
            end = "" if line else "\r"
            print(f"\r{line:{len(self._shown)}}", end=end, file=sys.stderr, flush=True)
            self._shown = line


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
