"""Plays millions of seeded domino and truco games, and reports the odds with honest intervals.

>>> import simstats
>>> report = simstats.domino(games=1_000_000, seed=42)
>>> round(report["blocked"].estimate, 2)
0.25

Keywords are the program's flags, with `_` for `-`. Bad values raise `ValueError`.
"""

import importlib
import sys
from typing import TYPE_CHECKING

from ._commands import advise, check, compare, domino, games, merge, read, review, solve, truco
from ._keywords import Bot, Strategy
from ._native import __version__
from ._results import Advice, Answer, Findings, Report, Review, Solution
from ._rows import AdviceRow, Finding, Option, ReviewRow, Row, Simulator, SolutionRow, Standing
from ._state import State, start

__all__ = [
    "Advice",
    "AdviceRow",
    "Answer",
    "Bot",
    "Finding",
    "Findings",
    "Option",
    "Report",
    "Review",
    "ReviewRow",
    "Row",
    "Simulator",
    "Solution",
    "SolutionRow",
    "Standing",
    "State",
    "Strategy",
    "__version__",
    "advise",
    "check",
    "compare",
    "domino",
    "games",
    "merge",
    "read",
    "review",
    "solve",
    "start",
    "truco",
]


def _register_environments() -> None:
    """Gives the environments their ids in Gymnasium, without importing `rl`."""
    import gymnasium

    for game in ("domino", "truco"):
        name = f"simstats/{game.title()}-v0"
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="simstats.rl:Env",
                vector_entry_point="simstats.rl:VectorEnv",
                kwargs={"game": game},
            )


if "gymnasium" in sys.modules:
    _register_environments()

if TYPE_CHECKING:
    from . import rl as rl
else:

    def __getattr__(name: str) -> object:
        # Gymnasium is optional, and slow to import.
        if name == "rl":
            return importlib.import_module(".rl", __name__)
        raise AttributeError(f"module 'simstats' has no attribute '{name}'")
