"""Environments for reinforcement learning. They need Gymnasium, and `aec_env` PettingZoo too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _keywords as keywords
from ._vector import VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._turns import AecEnv

__all__ = ["VectorEnv", "aec_env"]


@keywords.takes(keywords.Environment)
def aec_env(game: str, **table: Unpack[keywords.Environment]) -> AecEnv:
    """PettingZoo's environment of one table, with an agent in each seat: `seat_1` and so on."""
    from ._turns import AecEnv

    return AecEnv(game, table)
