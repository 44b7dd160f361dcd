"""Environments for reinforcement learning. They need Gymnasium, and `aec_env` PettingZoo too."""

from __future__ import annotations

import copy
import operator
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import _keywords as keywords
from .. import _native, _register_environments
from .._call import Call, game_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Env", "VectorEnv", "aec_env"]

_register_environments()

Array = NDArray[Any]
MOST_ENVS = 1_000_000
# The upper bound of each byte of an observation.
HIGHEST = 255


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """Many tables, where the agent holds a seat, and its partner's seat in pairs.

    An episode is a game or a match. Its last step pays 1 for a win and -1 for a loss, and the next
    step starts another. `info["action_mask"]` has the legal actions, and any other loses at once.
    The agent's place goes round the table, unless `seat` fixes it.
    """

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int | numpy.integer[Any] = 1,
        opponents: str = "random",
        **table: Unpack[keywords.Agent],
    ) -> None:
        self.num_envs = operator.index(num_envs)
        if not 1 <= self.num_envs <= MOST_ENVS:
            raise ValueError(f"num_envs must be from 1 to {MOST_ENVS:,}, not {num_envs}")
        seeds = [secrets.randbits(63) for _ in range(self.num_envs)]
        self._setup = Call(game_name(game), table).json, opponents
        self._tables = _native.Environments(*self._setup, seeds)
        sample = _native.State(Call(game, {**table, "seat": None}).json)
        self.actions = sample.all_actions()
        """The word of each action."""
        shape = (len(sample.observation(1)),)
        self.single_observation_space = gymnasium.spaces.Box(0, HIGHEST, shape, numpy.uint8)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | numpy.integer[Any] | Iterable[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """With a seed, table N plays the games of `seed + N`. A list has a seed for each table."""
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, Iterable):
            seeds = list(seed)
        elif seed is not None:
            super().reset(seed=int(seed))
            seeds = [int(seed) + table for table in range(self.num_envs)]
        wanted = (options or {}).get("reset_mask", [True] * self.num_envs)
        if len(seeds) != self.num_envs or len(wanted) != self.num_envs:
            raise ValueError(f"give a seed or a reset_mask for each of the {self.num_envs} tables")
        for table in numpy.flatnonzero(wanted).tolist():
            self._tables.reset(table, seeds[table])
        observations, *_, info = self._results()
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        codes = numpy.asarray(actions)
        last = len(self.actions) - 1
        is_whole = codes.shape == (self.num_envs,) and codes.dtype.kind in "iu"
        if not is_whole or codes.min() < 0 or codes.max() > last:
            raise ValueError(f"give {self.num_envs} actions, each a whole number from 0 to {last}")
        self._tables.step(codes.astype(numpy.uint8).tobytes())
        return self._results()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tables": self._tables.histories()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._tables = _native.Environments(*self._setup, [0] * self.num_envs)
        self._tables.restore(state["_tables"])

    def _results(self) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        observations, masks, rewards, ended, forfeited = self._tables.steps()
        everywhere = numpy.ones(self.num_envs, bool)
        info = {
            "action_mask": numpy.frombuffer(masks, numpy.int8).reshape(self.num_envs, -1),
            "_action_mask": everywhere,
            "illegal_action": numpy.frombuffer(forfeited, bool),
            "_illegal_action": everywhere,
        }
        return (
            numpy.frombuffer(observations, numpy.uint8).reshape(self.num_envs, -1),
            numpy.frombuffer(rewards, numpy.int8).astype(numpy.float64),
            numpy.frombuffer(ended, bool),
            ~everywhere,
            info,
        )


class Env(gymnasium.Env[Array, Any]):
    """One table of `VectorEnv`. `action_masks()` has the legal actions, for MaskablePPO."""

    def __init__(
        self,
        game: str,
        opponents: str = "random",
        render_mode: None = None,
        **table: Unpack[keywords.Agent],
    ) -> None:
        # Stable-Baselines3 first passes a render_mode, and tries without one after a TypeError.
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
        return observations[0], self._single_info(info)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset()")
        observations, rewards, ended, _, info = self._table.step(numpy.ravel(action))
        self._is_over = bool(ended[0])
        return observations[0], float(rewards[0]), self._is_over, False, self._single_info(info)

    def action_masks(self) -> Array:
        return self._mask

    def __copy__(self) -> Env:
        return copy.deepcopy(self)

    def _single_info(self, info: dict[str, Any]) -> dict[str, Any]:
        mask = info["action_mask"][0]
        self._mask = mask.astype(bool)
        return {"action_mask": mask, "illegal_action": bool(info["illegal_action"][0])}


@keywords.takes(keywords.Environment)
def aec_env(
    game: str, render_mode: str | None = None, **table: Unpack[keywords.Environment]
) -> Any:
    """PettingZoo's environment of one table, with an agent in each seat: `seat_1` and so on."""
    from ._aec import AecEnv, guarded

    return guarded(AecEnv(game, table, render_mode))
