"""The program's commands as functions."""

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._call import Call, Strategy
from ._progress import Bar
from ._results import Answer, Report

if TYPE_CHECKING:
    import pandas

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Sizes = int | str | Iterable[int]


def domino(
    *,
    games: int | str | None = None,
    seed: int | None = None,
    players: Sizes | None = None,
    hand_size: Sizes | None = None,
    strategy: Strategy | Sequence[Strategy] | None = None,
    **flags: object,
) -> Report:
    """Plays domino, a million games by default.

    A list of `players` or `hand_size` makes a sweep. `strategy` goes by seat, repeated around the
    table. Other keywords are the flags of `simstats domino`, such as `teams=True`, `draw="one"`,
    `match="latin"`, `score=(50, 20)`, `hand=["6/6 6/5", "any"]`, `where="doubles_1>=3"` or
    `by=["doubles_1", "opener"]`. `where="help"` lists the facts.
    """
    named = {"games": games, "seed": seed, "players": players, "hand_size": hand_size}
    return Report(_respond(Call("domino", {**named, "strategy": strategy, **flags})))


def truco(
    *,
    games: int | str | None = None,
    seed: int | None = None,
    players: Sizes | None = None,
    strategy: Strategy | Sequence[Strategy] | None = None,
    **flags: object,
) -> Report:
    """Plays truco, a million hands by default.

    Other keywords are the flags of `simstats truco`, such as `match=True`, `variant="mineiro"`,
    `vira="4p"`, `hand="3e Kc 7o"` or `exact=True`.
    """
    named = {"games": games, "seed": seed, "players": players, "strategy": strategy}
    return Report(_respond(Call("truco", {**named, **flags})))


def compare(
    game: str,
    strategies: Sequence[Strategy],
    *,
    games: int | str | None = None,
    seed: int | None = None,
    until_decided: bool = False,
    **flags: object,
) -> Report:
    """Ranks strategies, playing each deal from both sides. Each is a name, or a function."""
    if isinstance(strategies, str):
        raise ValueError("strategies must be a list, as in ['doubles', 'random']")
    named = {"strategies": strategies, "games": games, "seed": seed, "until_decided": until_decided}
    return Report(_respond(Call(f"compare {_game(game)}", {**named, **flags})))


def advise(
    game: str, *, hand: str | Iterable[Any], moves: str | Iterable[Any] = "", **flags: object
) -> Answer:
    """Says what to play with `hand`, after all the `moves` so far."""
    call = Call(f"advise {_game(game)}", {"hand": hand, "moves": moves, **flags})
    return Answer(_respond(call))


def solve(game: str = "truco", **flags: object) -> Answer:
    """Finds perfect play for two, as in `solve(score=(11, 8), vira="Ko", hand="2e 3c 7o")`."""
    return Answer(_respond(Call(f"solve {_game(game)}", flags)))


def check(game: str, logs: Paths, **flags: object) -> Answer:
    """Checks the deals and games in CSV files. Its rows are the findings."""
    files = _paths(logs)
    return Answer(_respond(Call(f"check {_game(game)}", {"logs": files, **flags}), files))


def read(reports: Paths, *more: str | os.PathLike[str], **flags: object) -> Report:
    """Opens saved CSV reports, and joins their shards as `simstats merge` does."""
    files = _paths(reports) + _paths(more)
    return Report(_respond(Call("merge", {"reports": files, **flags}), files))


def games(
    game: str, *, games: int | str | None = None, seed: int | None = None, **flags: object
) -> "pandas.DataFrame":
    """One row for each game, or for each hand of a match.

    It has the columns of `--log`, and for each seat N `won_N` and the facts of its deal:
    `doubles_N`, `pips_N`, `suits_N` and `longest_suit_N`, or `manilhas_N`. `facts=True` adds
    the other facts, and `where=` keeps only some games.
    """
    import numpy
    import pandas

    call = Call(_game(game), {"games": games, "seed": seed, **flags})
    with Bar(call.quiet) as bar:
        columns = _native.games(call.json, call.bots, bar.show)
    typed: dict[str, Any] = {}
    while columns:
        name, kind, values = columns.pop(0)
        if kind == "text":
            typed[name] = pandas.array(values.decode().split("\n")[:-1], dtype="string")
        else:
            typed[name] = numpy.frombuffer(values, dtype=kind).copy()
    return pandas.DataFrame(typed, copy=False)


def _game(game: str) -> str:
    if game not in ("domino", "truco"):
        raise ValueError(f"game must be 'domino' or 'truco', not {game!r}")
    return game


def _paths(paths: Paths) -> list[str]:
    if isinstance(paths, str | os.PathLike):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


def _respond(call: Call, files: Sequence[str] = ()) -> _native.Response:
    with Bar(call.quiet) as bar:
        response = _native.respond(call.json, call.bots, files, bar.show)
    for note in [] if call.quiet else response.notes():
        warnings.warn(note, stacklevel=3)
    return response
