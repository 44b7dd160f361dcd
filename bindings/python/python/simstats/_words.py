"""Turns keywords into the words of a command, and a command's complaints back into keywords."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

Bot = Callable[[dict[str, Any]], str]
"""Takes a request of the bots' protocol, and returns one of `request["options"]`."""

Strategy = str | Bot

# These set what the program does with a result, which here is the caller's to decide.
FOR_THE_PROGRAM = {
    "output": "use the result's save()",
    "format": "use the result's to_csv() or to_json()",
    "log": "use simstats.games()",
    "checkpoint": "use shard= and simstats.read()",
}


class Command:
    """The words of one call, and its bots that are Python functions."""

    def __init__(self, *words: str) -> None:
        self.words = list(words)
        self.bots: list[tuple[str, Callable[[str], str]]] = []
        self._names: list[tuple[Bot, str]] = []

    def name_of(self, strategy: Strategy) -> str:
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

    def add(self, keywords: Mapping[str, object]) -> None:
        for keyword, value in keywords.items():
            if keyword in FOR_THE_PROGRAM:
                raise ValueError(f"{keyword}= is for the program; {FOR_THE_PROGRAM[keyword]}")
            flag = "--" + keyword.replace("_", "-")
            if value is True:
                self.words.append(flag)
            elif value is not None and value is not False:
                self.words += [f"{flag}={text}" for text in self._texts(keyword, value)]
        # Threads would only take turns at the GIL.
        if self.bots and keywords.get("threads") is None:
            self.words.append("--threads=1")

    def _texts(self, keyword: str, value: Any) -> list[str]:
        if keyword == "strategy":
            strategies = value if _is_list(value) else [value]
            return [",".join(map(self.name_of, strategies))]
        if isinstance(value, Mapping):
            return [f"{name}={command}" for name, command in value.items()]
        if not _is_list(value):
            return [str(int(value) if isinstance(value, float) and value.is_integer() else value)]
        value = list(value)
        if keyword == "bot" or (keyword == "hand" and self._is_for_each_seat(value)):
            return [_pieces(item) for item in value]
        if keyword in ("hand", "moves", "partner"):
            return [_pieces(value)]
        return [{"score": "x", "shard": "/"}.get(keyword, ",").join(map(str, value))]

    def _is_for_each_seat(self, hand: Any) -> bool:
        """A run takes a list of hands, while a pair of numbers is a tile."""
        is_run = self.words[0] in ("domino", "truco")
        return is_run and not any(_is_list(item) and _is_tile(item) for item in hand)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _is_tile(item: Any) -> bool:
    return all(not isinstance(half, str) and not _is_list(half) for half in item)


def _pieces(value: Any) -> str:
    if not _is_list(value):
        return str(value)
    return " ".join("/".join(map(str, item)) if _is_list(item) else str(item) for item in value)


@contextmanager
def in_keywords() -> Iterator[None]:
    """Lets a complaint about `--hand-size <N>` name `hand_size`."""
    try:
        yield
    except ValueError as error:
        # One that comes from a bot has passed through frames of its own, and stays as it is.
        frames = error.__traceback__
        while frames is not None:
            if not frames.tb_frame.f_globals.get("__name__", "").startswith("simstats."):
                raise
            frames = frames.tb_next
        flag = r"--([a-z][a-z-]*)(?: <[^>]*>|\[=<[^>]*>\])?"
        sentence = re.sub(flag, lambda found: found[1].replace("-", "_"), str(error))
        raise ValueError(sentence.replace("unexpected argument", "unknown keyword")) from None
