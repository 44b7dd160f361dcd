"""Gymnasium's API of one environment."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy

from .. import _keywords as keywords
from ._vector import Array, VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(gymnasium.Env[Array, Any]):
    """One table of `VectorEnv`. `action_masks()` has the legal actions, for MaskablePPO."""

    def __init__(
        self,
        game: str,
        opponents: str = "random",
        render_mode: None = None,
        **table: Unpack[keywords.Agent],
    ) -> None:
        # Stable-Baselines3 tries a mode first, and takes this error to mean that there is none.
        if render_mode is not None:
            raise TypeError("this environment has no render_mode")
        self._table = VectorEnv(game, 1, opponents, **table)
        self._is_over = True
        self._mask = numpy.ones(len(self._table.actions), bool)
        self.actions = self._table.actions
        """The word of each action."""
        self.observation_space = self._table.single_observation_space
        self.action_space = self._table.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Starts the first game of `seed`, or else the next of the last seed."""
        super().reset(seed=seed)
        observations, info = self._table.reset(seed=seed)
        self._is_over = False
        return observations[0], self._own(info)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset()")
        observations, rewards, ended, _, info = self._table.step(numpy.ravel(action))
        self._is_over = bool(ended[0])
        return observations[0], float(rewards[0]), self._is_over, False, self._own(info)

    def action_masks(self) -> Array:
        return self._mask

    def __copy__(self) -> Env:
        return copy.deepcopy(self)

    def _own(self, info: dict[str, Any]) -> dict[str, Any]:
        mask = info["action_mask"][0]
        self._mask = mask.astype(bool)
        return {"action_mask": mask, "illegal_action": bool(info["illegal_action"][0])}
