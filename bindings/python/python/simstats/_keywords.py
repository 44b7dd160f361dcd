"""The keywords of each function, which are the program's flags, with `_` for `-`."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, TypedDict, TypeVar, Union

if TYPE_CHECKING:
    import numpy

Bot = Callable[[dict[str, Any]], str]
"""A function from a request of the bots' protocol to one of `request["options"]`."""

Strategy = str | Bot
# Any number, numpy's too, or its text as the program takes it, such as "10k" or "99%".
Number = SupportsFloat | str
# One size, or a list or a range of them for a sweep.
Sizes = Number | Iterable[Number]
# A score or a shard, such as (11, 8) or "11x8".
Pair = str | Iterable[Number]
# Tiles or cards, such as "6/6 6/5", ["4p", "7c"] or [(6, 6), (6, 5)].
Pieces = str | Iterable[str | Iterable[Any]]
Texts = str | Iterable[str]
# numpy is optional, so its name stays in quotes.
Switch = Union[bool, "numpy.bool_"]  # noqa: UP007


class Output(TypedDict, total=False):
    lang: str | None
    decimal_comma: Switch | None
    quiet: Switch | None


class Players(TypedDict, total=False):
    players: Sizes | None


class DominoRules(Players, total=False):
    hand_size: Sizes | None
    teams: Switch | None
    blocked: Literal["hand", "team"] | None
    tie: Literal["usual", "blocker"] | None
    opening: Literal["highest-double", "any"] | None
    draw: Switch | Literal["until-fit", "one"] | None
    reserve: Number | None
    redeal: Number | None
    target: Number | None


class TrucoRules(Players, total=False):
    variant: Literal["paulista", "mineiro"] | None
    deck: Literal["full", "clean"] | None
    after_tie: Literal["free", "highest"] | None
    all_tied: Literal["draw", "leader"] | None
    vira: str | None
    suits: Literal["portuguese", "english"] | None
    iron: Literal["blind", "sighted"] | None
    face_down: Switch | None
    signals: Switch | None


class DominoTable(DominoRules, total=False):
    match: Literal["pernambuco", "latin", False] | None


class TrucoTable(TrucoRules, total=False):
    match: Switch | None


class Table(DominoRules, TrucoRules, total=False):
    """The rules of either game."""

    match: Switch | Literal["pernambuco", "latin"] | None


class Scored(TypedDict, total=False):
    score: Pair | None


class Work(Output, Scored, total=False):
    games: Number | None
    seed: Number | None
    threads: Number | None
    engine: str | None
    bot: Mapping[str, str] | Texts | None
    bot_timeout: Number | None


class Run(Work, total=False):
    precision: Number | None
    confidence: Number | None
    shard: Pair | None


class Seated(TypedDict, total=False):
    strategy: Strategy | Iterable[Strategy] | None


class Selection(Run, Seated, total=False):
    hand: Pieces | None
    where: Texts | None


class Simulation(Selection, total=False):
    by: Texts | None
    replay: Number | None


class Domino(DominoTable, Simulation):
    pass


class Truco(TrucoTable, Simulation, total=False):
    exact: Switch | None


class Games(Table, Selection, total=False):
    facts: Switch | None


class Compare(Table, Run, total=False):
    until_decided: Switch | None


class Position(Table, Work, Seated, total=False):
    seat: Number | None
    partner: Pieces | None


class Advise(Position, total=False):
    line: Pieces | None
    held: Sizes | None
    lacks: Mapping[int, Sizes] | Texts | None


class Review(Position, total=False):
    hand: Pieces | None
    moves: Pieces | None


class Solve(TrucoTable, Output, Scored, total=False):
    seat: Number | None
    hand: Pieces | None
    gap: Number | None
    afresh: Switch | None
    threads: Number | None


class Check(Table, Output, total=False):
    strategy: str | Iterable[str] | None
    confidence: Number | None


class Merge(Output, total=False):
    partial: Switch | None
    confidence: Number | None


class Environment(Table, Scored, total=False):
    hand: Pieces | None


class Agent(Environment, total=False):
    seat: Number | None


class Start(Environment, total=False):
    seed: Number | None
    game_number: Number | None
    dorme: Pieces | None
    moves: Pieces | None
    lang: str | None


Function = TypeVar("Function", bound=Callable[..., Any])


def takes(keywords: type) -> Callable[[Function], Function]:
    """Lists the keywords in a function's signature, which is what a notebook completes from."""

    def declare(function: Function) -> Function:
        *own, rest = inspect.signature(function).parameters.values()
        kind = inspect.Parameter.KEYWORD_ONLY
        named = [inspect.Parameter(name, kind, default=None) for name in keywords.__annotations__]
        vars(function)["__signature__"] = inspect.Signature([*own, *named, rest])
        return function

    return declare
