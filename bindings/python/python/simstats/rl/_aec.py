"""PettingZoo's agent-environment cycle (AEC), in which agents take turns."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped, unused-ignore]

from .._state import State
from . import HIGHEST, Array

Observation = dict[str, Array]


class AecEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc, unused-ignore]
    """One table. An episode is a game or a match, and pays 1 for a win and -1 for a loss."""

    def __init__(self, game: str, table: Mapping[str, object], render_mode: str | None) -> None:
        super().__init__()
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {render_mode!r}")
        name = f"simstats_{game}_v0"
        self.metadata = {"name": name, "render_modes": modes, "is_parallelizable": False}
        self.render_mode = render_mode
        self._name = game
        self._table = dict(table)
        self._seed = secrets.randbits(63)
        self._game_number = 0
        self.game = State(game, table)
        """The game under way, which can `suggest` a built-in strategy's move."""
        engine = self.game._native
        self.actions = engine.all_actions()
        """The word of each action."""
        self._codes = {word: code for code, word in enumerate(self.actions)}
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(engine.players())]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, (len(engine.observation(1)),), numpy.uint8),
                action_mask=spaces.Box(0, 1, (len(self.actions),), numpy.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the first game of `seed`, or else the next of the last seed."""
        if seed is not None:
            self._seed = seed
            self._game_number = 0
        self._game_number += 1
        which = {"seed": self._seed, "game_number": self._game_number}
        self.game = State(self._name, {**self._table, **which})
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent) + 1
        mask = numpy.zeros(len(self.actions), numpy.int8)
        if seat == self.game.seat:
            mask[[self._codes[option] for option in self.game.options]] = 1
        observation = numpy.frombuffer(self.game._native.observation(seat), numpy.uint8)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(self.actions[int(action)])
        self._pass_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode != "human":
            return repr(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """Does nothing, but PettingZoo requires it of an environment that renders."""

    def _pass_turn(self) -> None:
        if self.game.seat is not None:
            self.agent_selection = self.possible_agents[self.game.seat - 1]
            return
        self.rewards = dict(zip(self.agents, self.game._native.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()


def guarded(env: AecEnv) -> Any:
    """Adds PettingZoo's usual wrappers: an illegal action ends the game, and pays -1."""
    losing = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(losing))
