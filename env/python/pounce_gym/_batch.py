"""The environments of one program, as arrays. Each public environment is a view of these."""

import json
import math
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._errors import IllegalActionError, SpecError
from ._program import VERSION, Program, StrPath, encode

Illegal = Literal["nearest", "lose", "raise"]
Observation = NDArray[np.float32]
Mask = NDArray[np.bool_]
Frame = NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4
DEFAULT_GAME = "circlecat"

# What a reset does to each environment.
_KEEP, _SEEDED, _NEXT = range(3)


class Step(NamedTuple):
    """Each array has a row for each environment, and is the caller's to keep."""

    observations: Observation
    rewards: NDArray[np.float64]
    played: NDArray[np.int64]
    terminated: Mask
    truncated: Mask
    illegal: Mask
    second_to_move: Mask
    masks: NDArray[np.int8]


class Batch:
    def __init__(
        self, program: StrPath | None, render_mode: str | None = None, num_envs: int = 1, **settings: object
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise SpecError(f"render_mode is {render_mode!r}: must be ansi, rgb_array or None")
        request = encode({"version": VERSION, "num_envs": num_envs, **settings})
        self.program = Program(program)
        try:
            described = json.loads(self.program.ask(b"O", request).body.tobytes())
        except BaseException:
            self.program.close()
            raise
        self.game: str = described["game"]
        self.seat: str = described["seat"]
        self.seats: list[str] = described["seats"]
        self.moves: list[str] = described["moves"]
        self.planes: list[str] = described["planes"]
        self.shape: tuple[int, ...] = tuple(described["shape"])
        self._size = int(num_envs)
        self._render_mode = render_mode
        self._masks: NDArray[np.int8] | None = None

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, self.shape, np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.moves))

    def masks(self) -> Mask:
        return self._begun().astype(np.bool_)

    def reset(
        self, seeds: Sequence[int | None], rng: np.random.Generator, position: object, chosen: Mask | None = None
    ) -> Step:
        """With no seed, an environment goes on with its own stream, or else takes one from rng."""
        numbers = rng.integers(1 << 64, size=self._size, dtype=np.uint64)
        modes = np.full(self._size, _NEXT, np.uint8)
        for i, seed in enumerate(seeds):
            if seed is not None:
                numbers[i], modes[i] = check_seed(seed), _SEEDED
        if chosen is not None:
            modes[~chosen] = _KEEP
        request = numbers.tobytes() + modes.tobytes()
        if position is not None:
            lines = list(position) if isinstance(position, list | tuple | np.ndarray) else [position]
            if not all(line is None or isinstance(line, str) for line in lines):
                raise SpecError(f"position is {reprlib.repr(position)}: must be a line of text")
            if not isinstance(position, str) and len(lines) != self._size:
                raise SpecError(f"a list of positions needs {self._size} entries")
            request += json.dumps(lines).encode()
        return self._unpack(self.program.ask(b"R", request).body)

    def step(self, actions: ArrayLike) -> Step:
        self._begun()
        return self._unpack(self.program.ask(b"S", pack_actions(actions, self._size)).body)

    def render(self) -> Sequence[str | Frame] | None:
        if self._render_mode is None:
            return None
        self._begun()
        if self._render_mode == "ansi":
            return [str(text) for text in json.loads(self.program.ask(b"T").body.tobytes())]
        body = self.program.ask(b"P").body
        height, width = body[:8].view(np.uint32)
        return list(body[8:].reshape(self._size, height, width, 3))

    def observations_in(self, body: NDArray[np.uint8], count: int) -> tuple[Observation, NDArray[np.uint8]]:
        """Splits a reply into its observations and the rest."""
        end = 4 * count * math.prod(self.shape)
        return body[:end].view(np.float32).reshape(count, *self.shape), body[end:]

    def _begun(self) -> NDArray[np.int8]:
        if self._masks is None:
            raise ResetNeeded("the environment has not begun: call reset")
        return self._masks

    def _unpack(self, body: NDArray[np.uint8]) -> Step:
        n, array = self._size, np.ndarray
        end = len(body) - n * (12 + len(self.moves))
        observations: Observation = array((n, *self.shape), np.float32, body)
        # The small arrays are copies, so that keeping one does not keep the observations too.
        rewards = array(n, np.float32, body, end).astype(np.float64)
        played = array(n, np.int32, body, end + 4 * n).astype(np.int64)
        flags = array((4, n), np.bool_, body, end + 8 * n).copy()
        self._masks = array((n, len(self.moves)), np.int8, body, end + 12 * n)
        return Step(observations, rewards, played, flags[0], flags[1], flags[2], flags[3], self._masks.copy())


def game_settings(game: str | None, opponents: Sequence[StrPath]) -> dict[str, Any]:
    """With no game, an opponent that is a run brings its own."""
    return {"game": DEFAULT_GAME, "game_of": opponents} if game is None else {"game": game}


def check_options(options: Mapping[str, object] | None, *known: str) -> Mapping[str, object]:
    if not isinstance(options, Mapping | None):
        raise SpecError(f"options is {reprlib.repr(options)}: must be a dict")
    for key in options or {}:
        if key not in known:
            raise SpecError(f"unknown option {reprlib.repr(key)}: reset takes {' and '.join(known)}")
    return options or {}


def check_seed(seed: int) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 1 << 64:
        raise SpecError(f"seed is {seed!r}: must be a whole number from 0 to 2**64 - 1")
    return int(seed)


def pack_actions(actions: ArrayLike, count: int) -> bytes:
    try:
        array = np.asarray(actions)
    except ValueError:  # Its parts differ in shape.
        array = np.empty(0)
    if array.size != count or array.dtype.kind not in "iu":
        wanted = "one whole number" if count == 1 else f"{count} whole numbers"
        got = f"{actions.dtype} of shape {actions.shape}" if isinstance(actions, np.ndarray) else reprlib.repr(actions)
        raise IllegalActionError(f"expected {wanted} to play, but got {got}")
    packed = array.astype(np.int32)
    if np.count_nonzero(packed != array):
        raise IllegalActionError(f"illegal action {array[packed != array][0]}: no game has such a number")
    return packed.tobytes()
