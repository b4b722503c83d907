"""Many environments in one program, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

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
from ._single import check_opponent
from ._state import Mask, Observation, State, check_seed


class PounceVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[np.float64 | np.bool_]]):
    """Steps `num_envs` of `PounceEnv` in one round trip, and takes its arguments.

    The step that ends an episode shows its last position. The next ignores its action, and starts a new one.

    Args:
        workers: The cores that the games and their opponents use. 0 means all. It never changes a result.
        max_episode_steps: Truncates an episode after so many steps. None or -1 means never.
    """

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        game: str | None = None,
        seat: str | None = None,
        opponent: StrPath | Policy = "random",
        encoder: str = "standard",
        illegal: Illegal = "nearest",
        render_mode: str | None = None,
        program: StrPath | None = None,
        workers: int = 0,
        max_episode_steps: int | None = None,
    ) -> None:
        # Gymnasium closes an open environment when it is collected, even one that could not be made.
        self.closed = True
        self._arguments = (
            num_envs,
            game,
            seat,
            opponent,
            encoder,
            illegal,
            render_mode,
            program,
            workers,
            max_episode_steps,
        )
        check_opponent(opponent)
        self._batch = Batch(
            program,
            render_mode,
            num_envs,
            seat=seat,
            opponent=opponent,
            encoder=encoder,
            illegal=illegal,
            workers=workers,
            max_episode_steps=max_episode_steps,
            **game_settings(game, [opponent]),
        )
        self.closed = False
        self.num_envs = int(num_envs)
        self._all = np.ones(self.num_envs, np.bool_)
        self.render_mode = render_mode
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.game, self.seat = self._batch.game, self._batch.seat
        self.moves, self.planes = self._batch.moves, self._batch.planes

    def __reduce__(self) -> tuple[object, ...]:
        # EzPickle would build a second vector to copy from, which closes their program when it is collected.
        return type(self), self._arguments, {"spec": self.spec}

    @alone
    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment i gets seed + i, or seed[i]. `options["reset_mask"]` picks those to reset.

        `options["position"]` is a line for them all to start from, or a list with a line or None for each.
        """
        given = check_options(options, "position", "reset_mask")
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            seeds = seed
        elif seed is not None:
            first = check_seed(seed)
            super().reset(seed=first)
            seeds = [(first + i) % (1 << 64) for i in range(self.num_envs)]
        chosen = np.asarray(given.get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise SpecError(f"a list of seeds, or a reset_mask, needs {self.num_envs} entries")
        step = self._batch.reset(seeds, self.np_random, given.get("position"), chosen)
        return step.observations, self._info(step)

    @alone
    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        self._batch.follow(self.np_random)
        step = self._batch.step(actions)
        return step.observations, step.rewards, step.terminated, step.truncated, self._info(step)

    def action_masks(self) -> Mask:
        """Says which actions are legal now, in a row for each environment."""
        return self._batch.masks()

    @alone
    def state(self) -> list[State]:
        """Returns each game as it stands, to look ahead from. Playing on those changes nothing here."""
        return self._batch.states()

    @alone
    def render(self) -> tuple[str | Frame, ...] | None:  # type: ignore[override]
        frames = self._batch.render()
        return tuple(frames) if frames else None

    def close_extras(self, **kwargs: object) -> None:
        self._batch.program.close()

    def _info(self, step: Step) -> dict[str, Any]:
        # Gymnasium's wrappers learn from "_key" which environments have a key.
        return {
            "action_mask": step.masks,
            "played": step.played,
            "illegal": step.illegal,
            "_action_mask": self._all.copy(),
            "_played": self._all.copy(),
            "_illegal": self._all.copy(),
        }
