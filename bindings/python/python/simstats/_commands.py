"""The program's commands as functions, and a run's games as a DataFrame."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _keywords as keywords
from . import _native
from ._call import Call, ProgressBar, game_name
from ._keywords import Pieces, Strategy, Texts, takes
from ._response import Response
from ._results import Advice, Findings, Report, Review, Solution

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack

    _Log = str | os.PathLike[str] | pandas.DataFrame

Saved = str | os.PathLike[str] | Report


@takes(keywords.Domino)
def domino(**flags: Unpack[keywords.Domino]) -> Report:
    """Plays domino, a million games by default.

    A list of `players` or `hand_size` makes a sweep. `strategy` goes by seat, repeated around the
    table. The keywords are the flags of `simstats domino`, such as `teams=True`, `draw="one"`,
    `match="latin"`, `score=(50, 20)`, `hand=["6/6 6/5", "any"]`, `where="doubles_1>=3"` or
    `by=["doubles_1", "opener"]`. `where="help"` lists the facts.
    """
    return Report(Response(Call("domino", flags)))


@takes(keywords.Truco)
def truco(**flags: Unpack[keywords.Truco]) -> Report:
    """Plays truco, a million hands by default.

    The keywords are the flags of `simstats truco`, such as `match=True`, `variant="mineiro"`,
    `vira="4p"`, `hand="3e Kc 7o"` or `exact=True`.
    """
    return Report(Response(Call("truco", flags)))


@takes(keywords.Compare)
def compare(game: str, strategies: Iterable[Strategy], **flags: Unpack[keywords.Compare]) -> Report:
    """Ranks strategies, playing each deal from both sides. Each is a name, or a function."""
    if isinstance(strategies, str):
        raise ValueError("strategies must be a list, as in ['doubles', 'random']")
    return Report(Response(Call(f"compare {game_name(game)}", {"strategies": strategies, **flags})))


@takes(keywords.Advise)
def advise(
    game: str, *, hand: Pieces, moves: Pieces = "", **flags: Unpack[keywords.Advise]
) -> Advice:
    """Says what to play with `hand`, after all the `moves` so far, or at a domino `line`."""
    call = Call(f"advise {game_name(game)}", {"hand": hand, "moves": moves, **flags})
    return Advice(Response(call))


@takes(keywords.Review)
def review(game: str, logs: _Log | Iterable[_Log] = (), **flags: Unpack[keywords.Review]) -> Review:
    """Judges each choice of a `seat`, from its `hand` and the `moves`, or each choice in `logs`."""
    names, inputs = _inputs(logs)
    return Review(Response(Call(f"review {game_name(game)}", {"logs": names, **flags}), inputs))


@takes(keywords.Solve)
def solve(game: str = "truco", **flags: Unpack[keywords.Solve]) -> Solution:
    """Finds perfect play for two, as in `solve(score=(11, 8), vira="Ko", hand="2e 3c 7o")`."""
    return Solution(Response(Call(f"solve {game_name(game)}", flags)))


@takes(keywords.Check)
def check(game: str, logs: _Log | Iterable[_Log], **flags: Unpack[keywords.Check]) -> Findings:
    """Checks the games or the figures in CSV files or DataFrames, with a row for each finding."""
    names, inputs = _inputs(logs)
    return Findings(Response(Call(f"check {game_name(game)}", {"logs": names, **flags}), inputs))


@takes(keywords.Merge)
def merge(
    reports: Saved | Iterable[Saved], *more: Saved, **flags: Unpack[keywords.Merge]
) -> Report:
    """Joins the shards of a run, in any order. Each is a report, or the path of its CSV."""
    names, inputs = _inputs(reports, more)
    return Report(Response(Call("merge", {"reports": names, **flags}), inputs))


read = merge


@takes(keywords.Games)
def games(
    game: str, *, columns: Texts | None = None, **flags: Unpack[keywords.Games]
) -> pandas.DataFrame:
    """One row for each game, or for each hand of a match. `.attrs["seed"]` is the run's seed.

    The frame has the columns of `--log`, and for each seat N `won_N` and the facts of its
    deal: `doubles_N`, `pips_N`, `suits_N` and `longest_suit_N`, or `manilhas_N`. `facts=True` adds
    the other facts, and `where=` keeps only some games. `columns=` picks among all these, and is
    many times as quick where they are all facts.
    """
    import pandas

    call = Call(game_name(game), flags)
    names = None
    if columns is not None:
        names = list(dict.fromkeys(map(str, [columns] if isinstance(columns, str) else columns)))
    chunks = _Chunks()
    try:
        with ProgressBar(call.quiet) as bar:
            seed, notes = _native.games(call.json, call.bots, names, chunks.add, bar.show)
        frame = pandas.DataFrame(chunks.joined(), copy=False)
    finally:
        # A MemoryError's traceback would otherwise keep the chunks alive.
        chunks.clear()
    for note in [] if call.quiet else notes:
        warnings.warn(note, stacklevel=2)
    frame.attrs["seed"] = seed
    return frame


class _Chunks:
    """A frame's columns as they arrive, kept small: numbers are narrowed, and texts interned."""

    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}
        self._columns: dict[str, list[Any]] = {}
        self._texts: dict[str, str] = {}
        self._labels: dict[str, list[str]] = {}

    def add(self, name: str, kind: str, values: bytes, labels: list[str]) -> None:
        """Takes more of a column. If it has `labels`, its values are indices into them."""
        import numpy

        self._kinds[name], self._labels[name] = kind, labels
        column = self._columns.setdefault(name, [])
        if kind == "text":
            texts = values.decode().split("\n")[:-1]
            column.extend(texts if name == "moves" else map(self._texts.setdefault, texts, texts))
            return
        numbers = numpy.frombuffer(values, dtype=kind)
        if kind == "<i8":
            numbers = numbers.astype(numpy.min_scalar_type(numbers.max(initial=0)))
        column.append(numbers)

    def joined(self) -> dict[str, Any]:
        import numpy
        import pandas

        self._texts.clear()
        columns: dict[str, Any] = {}
        for name, kind in self._kinds.items():
            column = self._columns.pop(name)
            if kind == "text":
                columns[name] = pandas.array(column, dtype="string")
            elif labels := self._labels[name]:
                columns[name] = pandas.array(labels, dtype="string").take(numpy.concatenate(column))
            else:
                whole = "bool" if kind == "bool" else "int64"
                columns[name] = numpy.concatenate(column, dtype=whole, casting="unsafe")
        return columns

    def clear(self) -> None:
        self._columns.clear()
        self._texts.clear()


def _inputs(given: Any, more: Iterable[Any] = ()) -> tuple[list[str], list[str | bytes]]:
    """Each input's name for messages, and its path or its content."""
    is_one = isinstance(given, str | os.PathLike | Report) or hasattr(given, "columns")
    names: list[str] = []
    inputs: list[str | bytes] = []
    for number, item in enumerate([*([given] if is_one else given), *more], start=1):
        if isinstance(item, Report):
            inputs.append(item.to_csv().encode())
        elif hasattr(item, "to_csv"):
            inputs.append(item.to_csv(index=False).encode())
        else:
            inputs.append(os.fsdecode(item))
        last = inputs[-1]
        names.append(last if isinstance(last, str) else f"{type(item).__name__} {number}")
    return names, inputs
