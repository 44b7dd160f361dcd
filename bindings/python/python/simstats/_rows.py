"""The rows of each result, with the columns of its CSV, and None for an empty cell."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar


@dataclass(frozen=True)
class Row:
    """One figure of a report."""

    game: str
    players: int
    hand_size: int
    strategies: str
    rules: str
    metric: str
    level: str
    count: int
    trials: int
    estimate: float | None
    ci_low: float | None
    ci_high: float | None
    confidence: float | None
    seed: str | None
    first_game: int | None
    games: int | None
    planned_games: int | None
    format_version: int
    facts: dict[str, int | str | None] = field(hash=False)
    """The facts of the row's group, in a run with `by`."""


Self = TypeVar("Self", bound="_Word")


class _Word(str):
    """A string with attributes. The first annotated attribute is the string itself."""

    @classmethod
    def _of(cls: type[Self], figures: dict[str, Any]) -> Self:
        own = {name: figures[name] for name in cls.__annotations__}
        word = cls(next(iter(own.values())))
        vars(word).update(own)
        return word

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({shown})"


class Standing(_Word):
    """A strategy's name in a ranking, with its place and average score."""

    strategy: str
    place: int
    score: float
    ci_low: float
    ci_high: float
    players: int
    hand_size: int


class Option(_Word):
    """An option of advice, as the word that `moves` and `play` take, with its figures."""

    option: str
    label: str
    win: float
    match_win: float | None
    frequency: float | None
    """The rate at which perfect play or `sharp` takes this option."""
    certain: bool
    recommended: bool
    blocked: float | None
    next_passes: float | None
    refused: float | None


@dataclass(frozen=True)
class AdviceRow:
    """The figures of one option: a card, a tile, a raise or an answer."""

    option: str
    wins: int
    games: int
    win: float
    ci_low: float
    ci_high: float
    match_win: float | None
    certain: bool
    recommended: bool
    seed: str
    frequency: float | None
    blocked: float | None
    """The chance that the game of domino then ends blocked."""
    next_passes: float | None
    """The chance that the next seat then has no tile that fits."""
    refused: float | None
    """The chance that the other side refuses this raise."""


@dataclass(frozen=True)
class ReviewRow:
    """A move that had an alternative."""

    game_number: int | str
    hand_number: int | None
    move_number: int
    seat: int
    played: str
    best: str
    played_value: float
    best_value: float
    loss: float
    verdict: Literal["best", "fine", "mistake", "blunder"]
    strategy: str | None


@dataclass(frozen=True)
class SolutionRow:
    """One value of perfect play, with its bounds."""

    score: str | None
    seat: int
    vira: str | None
    hand: str | None
    metric: str
    level: str
    value: float
    low: float | None
    high: float | None
    frequency: float | None


@dataclass(frozen=True)
class Finding:
    """A broken rule, a bias in the shuffle, or a simulator whose figures are out of range."""

    kind: Literal["rules", "shuffle", "figures"]
    test: str
    subject: str
    observed: float | str | None
    expected: float | str | None
    p_adjusted: float | None
    finding: str


@dataclass(frozen=True)
class Simulator:
    """A row of a sheet of figures, with the strategies that it fits."""

    name: str
    games: int
    fits: list[str]
