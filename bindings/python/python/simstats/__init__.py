"""Plays millions of seeded domino and truco games, and reports the odds with honest intervals.

>>> import simstats
>>> report = simstats.domino(games=1_000_000, seed=42)
>>> print(report.to_csv()[:12])
game,players

Keywords are the program's flags, with `_` for `-`. Bad values raise `ValueError`.
"""

from ._call import Bot, Strategy
from ._commands import advise, check, compare, domino, games, read, solve, truco
from ._native import __version__
from ._results import Answer, Report

__all__ = [
    "Answer",
    "Bot",
    "Report",
    "Strategy",
    "__version__",
    "advise",
    "check",
    "compare",
    "domino",
    "games",
    "read",
    "solve",
    "truco",
]
