"""The PettingZoo environment."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from pettingzoo import AECEnv
from pettingzoo.utils.env import AECIterable

from dicegames import IllegalActionError, InvalidActionError, InvalidArgumentError
from dicegames._frontend import check_int, show
from dicegames.envs._encoding import Observation
from dicegames.envs._games import RENDER_MODES
from dicegames.envs._table import AnyRecord, Frame, Table, checked_mode

Seen = dict[str, Any]  # An observation and a mask, which are arrays of different types.


class AecEnv(AECEnv[str, Seen, object]):
    """An environment with the agents ``player_0``, ``player_1`` and so on, one for each seat.

    Attributes:
        actions: The action that each number stands for.
        fields: The slice of an observation that each name stands for.
    """

    def __init__(self, table: Table, render_mode: str | None, max_cycles: object) -> None:
        self._table, self.render_mode = table, checked_mode(render_mode)
        self.actions, self.fields = table.encoding.actions, table.encoding.fields
        self.metadata = {
            "name": f"dicegames_{table.encoding.label.replace('-', '_').replace('.', '_')}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(table.record.state.seats)]
        self.agents = []
        if max_cycles is not None:
            plies = check_int("max_cycles", max_cycles, 1) * self.max_num_agents
            table.max_plies = min(table.max_plies, plies)
        count, space = len(self.actions), table.encoding.space
        self.action_spaces = {agent: Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Dict(observation=space(), action_mask=Box(0, 1, (count,), np.int8))
            for agent in self.possible_agents
        }
        self.state_space = space(self.max_num_agents)

    @property
    def record(self) -> AnyRecord:
        """The episode so far. It holds hidden coins, so keep it from the agents."""
        return self._table.record

    @cached_property
    def np_random(self) -> np.random.Generator:
        """Where the seeds come from until ``reset`` is given one, as in Gymnasium."""
        return np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Seen]:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[object]:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._table.deal(seed, self.np_random)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._settle()

    def agent_iter(self, max_iter: int = 2**63) -> AECIterable[str, Seen, object]:
        self._check_reset("agent_iter")
        return super().agent_iter(max_iter)

    def last(
        self, observe: bool = True
    ) -> tuple[Seen | None, float, bool, bool, dict[str, object]]:
        if not self.agents:
            raise IllegalActionError("No agent is left to act. Call reset() before last().")
        return super().last(observe)

    def observe(self, agent: str) -> Seen:
        table, seat = self._table, self._seat(agent)
        self._check_reset("observe")
        mask = table.encoding.mask(table.legal(seat))
        return {"observation": table.observe(seat), "action_mask": mask}

    def state(self) -> Observation:
        """Return the observations of all the agents, one after another, in the order of seats."""
        self._check_reset("state")
        return np.concatenate([self._table.observe(seat) for seat in range(self.max_num_agents)])

    def step(self, action: object) -> None:
        table = self._table
        if table.running or not self.agents:
            table.check_running()
            table.record = table.record.step(table.action(action), table.dice)
            self._settle()
        elif action is None:
            self._was_dead_step(None)
        else:
            raise InvalidActionError(
                f"The episode has ended, so step with None, not {show(action)}."
            )

    def render(self) -> str | Frame | None:
        return self._table.render(self.render_mode, None)

    def close(self) -> None:
        """Do nothing: there is no window or file to release."""

    def _check_reset(self, method: str) -> None:
        if not hasattr(self, "agent_selection"):
            raise IllegalActionError(f"No episode has begun. Call reset() before {method}().")

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise InvalidArgumentError(f"agent must be in {self.possible_agents}, not {agent!r}.")
        return self.possible_agents.index(agent)

    def _settle(self) -> None:
        """Select the agent to move, or end the episode for all agents and set their rewards."""
        table, state = self._table, self.record.state
        truncated = not state.over and len(self.record.moves) >= table.max_plies
        table.running = not (state.over or truncated)
        self.agent_selection = self.agents[state.to_move]
        self.terminations = dict.fromkeys(self.agents, state.over)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self.rewards = {
            agent: 0.0 if table.running else table.result(seat)
            for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
