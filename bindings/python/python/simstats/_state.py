"""One game or match, move by move."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _keywords as keywords
from . import _native
from ._call import Call, game_name
from ._keywords import takes

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes(keywords.Start)
def start(game: str, **flags: Unpack[keywords.Start]) -> State:
    """Starts the game or match that a run of this `seed` has as its `game_number`.

    `hand`, `vira` and `dorme` set its first deal, and `moves` are then played.
    """
    return State(game, flags)


class State:
    """A game or a match under way, from `start`. A copy can be played on independently."""

    def __init__(self, game: str, flags: Mapping[str, object], moves: Iterable[str] = ()) -> None:
        call = Call(game_name(game), flags)
        self._native = _native.State(call.json)
        self._game = game
        self._flags = {**json.loads(call.json)["fields"], "seed": self.seed}
        self._moves: list[str] = []
        for move in moves:
            self.play(move)

    @property
    def seed(self) -> int:
        return self._native.seed()

    @property
    def is_over(self) -> bool:
        return self.seat is None

    @property
    def seat(self) -> int | None:
        """The seat to act, counted from 1, or None when the game is over."""
        return self._native.seat()

    @property
    def options(self) -> list[str]:
        """The legal actions of the seat to act."""
        return self._native.options()

    @property
    def view(self) -> dict[str, Any] | None:
        """The view of the seat to act, as a request of the bots' protocol."""
        seat = self.seat
        return None if seat is None else dict(json.loads(self._native.view(seat)))

    @property
    def score(self) -> tuple[int, int]:
        """The match points of seat 1's side, then of the other."""
        return self._native.score()

    @property
    def winners(self) -> list[int]:
        """The seats that have won, partners included. Empty until the game is over."""
        return self._native.winners()

    def play(self, option: str) -> None:
        """Takes one of the options. A match deals each next hand by itself."""
        self._native.play(option)
        self._moves.append(str(option))

    def suggest(self, strategy: str = "sharp") -> str:
        """The option that a built-in strategy would take."""
        return self._native.suggest(strategy)

    def __copy__(self) -> State:
        twin = object.__new__(State)
        vars(twin).update(vars(self), _native=self._native.copy(), _moves=self._moves.copy())
        return twin

    def __deepcopy__(self, _: object) -> State:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._game, self._flags, self._moves)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.__reduce__() == other.__reduce__()

    def __repr__(self) -> str:
        turn = f"seat={self.seat}, options={self.options}"
        now = f"winners={self.winners}" if self.is_over else turn
        return f"State({self._game!r}, seed={self.seed}, {now})"
