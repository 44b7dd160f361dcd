"""Environments for reinforcement learning. They need Gymnasium, and `aec_env` PettingZoo too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _keywords as keywords
from .._registry import register
from ._single import Env
from ._vector import VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Env", "VectorEnv", "aec_env"]

register()


@keywords.takes(keywords.Environment)
def aec_env(
    game: str, render_mode: str | None = None, **table: Unpack[keywords.Environment]
) -> Any:
    """PettingZoo's environment of one table, with an agent in each seat: `seat_1` and so on."""
    from ._turns import AecEnv, guarded

    return guarded(AecEnv(game, table, render_mode))
