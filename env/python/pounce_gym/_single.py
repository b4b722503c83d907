"""One seat of a game, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle

from ._batch import (
    RENDER_FPS,
    RENDER_MODES,
    Batch,
    Frame,
    Illegal,
    Policy,
    Step,
    alone,
    check_options,
    game_settings,
)
from ._errors import SpecError
from ._program import StrPath
from ._state import Mask, Observation, State


class PounceEnv(gymnasium.Env[Observation, int | np.int64], EzPickle):
    """Plays one seat against any Pounce agent, whose moves are made inside `reset` and `step`.

    Args:
        game: A spec, such as "circlecat:rows=7,cols=7". By default that of an opposing run, or else "circlecat".
        seat: Yours. By default, the first that the opponent leaves free.
        opponent: An agent, such as "greedy", "pretrained:sims=64" or the path of a run;
            or a policy, which takes a batch of observations and their masks and returns an action for each.
        encoder: The planes of the observation; "raw" has nothing derived.
        illegal: What an action does if the mask forbids it: the "nearest" legal one is played,
            you "lose", or `step` will "raise".
        render_mode: "ansi", "rgb_array", or "human" to print the board at every step.
        program: The pounce to run. By default $POUNCE, or else the one on PATH.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        game: str | None = None,
        seat: str | None = None,
        opponent: StrPath | Policy = "random",
        encoder: str = "standard",
        illegal: Illegal = "nearest",
        render_mode: str | None = None,
        program: StrPath | None = None,
    ) -> None:
        EzPickle.__init__(self, game, seat, opponent, encoder, illegal, render_mode, program)
        check_opponent(opponent)
        self._batch = Batch(
            program,
            render_mode,
            seat=seat,
            opponent=opponent,
            encoder=encoder,
            illegal=illegal,
            **game_settings(game, [opponent]),
        )
        self.render_mode = render_mode
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()
        self.game, self.seat = self._batch.game, self._batch.seat
        self.moves, self.planes = self._batch.moves, self._batch.planes
        self._ended = False

    @alone
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options["position"]` starts the episode from a position's line."""
        position = check_options(options, "position").get("position")
        super().reset(seed=seed)
        step = self._batch.reset([seed], self.np_random, position)
        self._ended = False
        return step.observations[0], _info(step)

    @alone
    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise ResetNeeded("the game is over: call reset")
        step = self._batch.step(action)
        self._ended = bool(step.terminated[0])
        return step.observations[0], float(step.rewards[0]), self._ended, False, _info(step)

    def action_masks(self) -> Mask:
        """Says which actions are legal now. sb3-contrib looks for this name."""
        mask: Mask = self._batch.masks()[0]
        return mask

    @alone
    def state(self) -> State:
        """Returns the game as it stands, to look ahead from. Playing on that changes nothing here."""
        return self._batch.states()[0]

    @alone
    def render(self) -> str | Frame | None:  # type: ignore[override]
        frames = self._batch.render()
        return frames[0] if frames else None

    def close(self) -> None:
        self._batch.program.close()


def check_opponent(opponent: StrPath | Policy) -> None:
    if not callable(opponent) and not opponent:
        raise SpecError('opponent must name an agent, such as "random"; to play both seats, use pounce_gym.aec')


def _info(step: Step) -> dict[str, Any]:
    return {"action_mask": step.masks[0], "played": int(step.played[0]), "illegal": bool(step.illegal[0])}
