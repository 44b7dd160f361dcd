"""A run's games as a DataFrame."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

from . import _keywords as keywords
from . import _native
from ._call import Call, game_name
from ._keywords import Texts, takes
from ._progress import Bar

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack


@takes(keywords.Games)
def games(
    game: str, *, columns: Texts | None = None, **flags: Unpack[keywords.Games]
) -> pandas.DataFrame:
    """One row for each game, or for each hand of a match. `.attrs["seed"]` is the run's seed.

    It has the columns of `--log`, and for each seat N `won_N` and the facts of its deal:
    `doubles_N`, `pips_N`, `suits_N` and `longest_suit_N`, or `manilhas_N`. `facts=True` adds
    the other facts, and `where=` keeps only some games. `columns=` picks among all these, and is
    many times as quick where they are numeric facts.
    """
    import pandas

    call = Call(game_name(game), flags)
    names = None
    if columns is not None:
        names = list(dict.fromkeys(map(str, [columns] if isinstance(columns, str) else columns)))
    chunks = _Chunks()
    try:
        with Bar(call.quiet) as bar:
            seed, notes = _native.games(call.json, call.bots, names, chunks.add, bar.show)
        frame = pandas.DataFrame(chunks.joined(), copy=False)
    finally:
        # A traceback would keep them, just when memory has run out.
        chunks.clear()
    for note in [] if call.quiet else notes:
        warnings.warn(note, stacklevel=2)
    frame.attrs["seed"] = seed
    return frame


class _Chunks:
    """Keeps the columns small until they are whole: a number in a byte, a hand's text once."""

    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}
        self._columns: dict[str, list[Any]] = {}
        self._texts: dict[str, str] = {}

    def add(self, name: str, kind: str, values: bytes) -> None:
        import numpy

        self._kinds[name] = kind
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
            else:
                whole = "bool" if kind == "bool" else "int64"
                columns[name] = numpy.concatenate(column, dtype=whole, casting="unsafe")
        return columns

    def clear(self) -> None:
        self._columns.clear()
        self._texts.clear()
