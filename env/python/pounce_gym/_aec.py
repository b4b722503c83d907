"""Both seats of a game, through PettingZoo's agent-environment cycle."""

import importlib.util
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._batch import (
    DEFAULT_GAME,
    RENDER_FPS,
    RENDER_MODES,
    Batch,
    Frame,
    Illegal,
    Step,
    alone,
    check_options,
)
from ._errors import IllegalActionError
from ._program import StrPath
from ._state import Observation, State

# The class stands on its own. PettingZoo's wrappers also want it to be of their type.
if TYPE_CHECKING or importlib.util.find_spec("pettingzoo") is None:

    class AECEnv: ...

else:
    from pettingzoo import AECEnv


class MaskedObservation(TypedDict):
    observation: Observation
    action_mask: NDArray[np.int8]


class PounceAECEnv(AECEnv, EzPickle):
    """A game whose agents are its two seats. Follow `agent_selection`: a seat may move twice running.

    The arguments are those of `PounceEnv`. As in PettingZoo's own board games, an illegal action loses.
    """

    metadata: ClassVar[dict[str, object]] = {
        "name": "pounce_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str = DEFAULT_GAME,
        encoder: str = "standard",
        illegal: Illegal = "lose",
        render_mode: str | None = None,
        program: StrPath | None = None,
    ) -> None:
        EzPickle.__init__(self, game, encoder, illegal, render_mode, program)
        self._batch = Batch(program, render_mode, game=game, encoder=encoder, illegal=illegal)
        self._rng = np.random.default_rng()
        self._last: Step | None = None
        self.render_mode = render_mode
        self.game, self.moves, self.planes = self._batch.game, self._batch.moves, self._batch.planes
        self.possible_agents = list(self._batch.seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: self._batch.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._batch.observation_space(), action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @alone
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's api_test requires that these very options are taken.
        given = check_options(None if options == {"options": 1} else options, "position")
        step = self._batch.reset([seed], self._rng, given.get("position"))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int | bool]] = {agent: {} for agent in self.agents}
        self._advance(step)

    @alone
    def step(self, action: int | np.int64 | None) -> None:
        if not self.agents:
            raise ResetNeeded("the game is over or has not begun: call reset")
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._leave(action)
            return
        if action is None:
            raise IllegalActionError(f"{mover} is to move, so its action cannot be None")
        step = self._batch.step(action)
        reward = float(step.rewards[0])
        self._cumulative_rewards[mover] = 0.0
        for agent in self.agents:
            self.rewards[agent] = reward if agent == mover else 0.0 - reward
            self._cumulative_rewards[agent] += self.rewards[agent]
            self.terminations[agent] = bool(step.terminated[0])
        self.infos[mover] = {"played": int(step.played[0]), "illegal": bool(step.illegal[0])}
        self._advance(step)

    def observe(self, agent: str) -> MaskedObservation:
        """Both seats get the planes that the seat to move sees. The other's mask is empty until the game ends."""
        if self._last is None:
            raise ResetNeeded("the environment has not begun: call reset")
        mask = self._last.masks[0]
        to_move = self.possible_agents.index(agent) == self._last.second_to_move[0]
        return {
            "observation": self._last.observations[0].copy(),
            "action_mask": mask.copy() if to_move or self._last.terminated[0] else np.zeros_like(mask),
        }

    def last(self, observe: bool = True) -> tuple[MaskedObservation | None, float, bool, bool, dict[str, int | bool]]:
        if not self.agents:
            raise ResetNeeded("the game is over or has not begun: call reset")
        agent = self.agent_selection
        seen = self.observe(agent) if observe else None
        return (
            seen,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    @alone
    def state(self) -> State:
        """Returns the game as it stands, to look ahead from. Playing on that changes nothing here."""
        return self._batch.states()[0]

    @alone
    def render(self) -> str | Frame | None:
        frames = self._batch.render()
        return frames[0] if frames else None

    def close(self) -> None:
        self._batch.program.close()

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "PounceAECEnv":
        return self

    def _advance(self, step: Step) -> None:
        self._last = step
        self.agent_selection: str = self.possible_agents[int(step.second_to_move[0])]

    def _leave(self, action: int | np.int64 | None) -> None:
        """Once the game is over, each seat takes one more step, which removes it."""
        agent = self.agent_selection
        if action is not None:
            raise IllegalActionError(f"the game is over, so the action of {agent} must be None")
        self.agents.remove(agent)
        del self.terminations[agent], self.truncations[agent], self._cumulative_rewards[agent], self.infos[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]


aec = PounceAECEnv
