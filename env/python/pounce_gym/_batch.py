"""The environments of one program, as arrays. Each public environment is a view of these."""

import contextlib
import functools
import json
import math
import pickle
import reprlib
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Protocol, TypeVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._errors import IllegalActionError, PounceError, SpecError
from ._program import VERSION, Program, StrPath, encode
from ._state import Mask, Observation, State, check_seed, resume

Illegal = Literal["nearest", "lose", "raise"]
Frame = NDArray[np.uint8]
Policy = Callable[[Observation, Mask], ArrayLike]

RENDER_MODES = ["human", "ansi", "rgb_array"]
RENDER_FPS = 4
DEFAULT_GAME = "circlecat"

# What a reset does to each environment.
_KEEP, _SEEDED, _NEXT, _SEED_LATER = range(4)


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
        self,
        program: StrPath | None,
        render_mode: str | None = None,
        num_envs: int = 1,
        *,
        opponent: StrPath | Policy = "",
        **settings: object,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise SpecError(f"render_mode is {render_mode!r}: must be human, ansi, rgb_array or None")
        self._policy = opponent if callable(opponent) else None
        against = {"policy": True} if callable(opponent) else {"opponent": opponent}
        request = encode({"version": VERSION, "num_envs": num_envs, **against, **settings})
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
        self._path, self._encoder = program, str(settings["encoder"])
        # The generator of the last reset, and its state then.
        self._rng: np.random.Generator | None = None
        self._rng_state = b""
        self.lock = threading.Lock()

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, self.shape, np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.moves))

    def masks(self) -> Mask:
        return self._begun().astype(np.bool_)

    def reset(
        self, seeds: Sequence[int | None], rng: np.random.Generator, position: object, chosen: Mask | None = None
    ) -> Step:
        """With no seed, an environment goes on with its own stream, unless rng is not as the last reset left it."""
        changed = rng is not self._rng or pickle.dumps(rng.bit_generator.state) != self._rng_state
        reseed = changed and all(seed is None for seed in seeds)
        given = {i: check_seed(seed) for i, seed in enumerate(seeds) if seed is not None}
        positions = _pack_positions(position, self._size)
        numbers = rng.integers(1 << 64, size=self._size, dtype=np.uint64)
        modes = np.full(self._size, _SEEDED if reseed else _NEXT, np.uint8)
        for i, seed in given.items():
            numbers[i], modes[i] = seed, _SEEDED
        if chosen is not None:
            modes[~chosen] = _SEED_LATER if reseed else _KEEP
        step = self._advance(b"R", numbers.tobytes() + modes.tobytes() + positions)
        self._rng, self._rng_state = rng, pickle.dumps(rng.bit_generator.state)
        return step

    def follow(self, rng: np.random.Generator) -> None:
        """Has a generator that was set since the last reset seed the episodes that start by themselves."""
        if self._rng is not None and rng is not self._rng:
            self.reset([], rng, None, np.zeros(self._size, np.bool_))

    def step(self, actions: ArrayLike) -> Step:
        self._begun()
        return self._advance(b"S", pack_actions(actions, self._size))

    def states(self) -> list[State]:
        self._begun()
        histories = json.loads(self.program.ask(b"H").body.tobytes())
        return [resume(self._path, self.game, self._encoder, h["seed"], h["position"], h["actions"]) for h in histories]

    def render(self) -> Sequence[str | Frame] | None:
        if self._render_mode is None:
            return None
        self._begun()
        if self._render_mode != "rgb_array":
            texts: list[str] = json.loads(self.program.ask(b"T").body.tobytes())
            if self._render_mode == "ansi":
                return texts
            print(*texts, sep="\n", flush=True)
            return None
        body = self.program.ask(b"P").body
        height, width = body[:8].view(np.uint32)
        return list(body[8:].reshape(self._size, height, width, 3))

    def consult(self, policy: Policy, body: NDArray[np.uint8]) -> bytes:
        """Returns a policy's actions for the observations and masks of a reply."""
        count = len(body) // (4 * math.prod(self.shape) + len(self.moves))
        end = len(body) - count * len(self.moves)
        observations = body[:end].view(np.float32).reshape(count, *self.shape)
        return pack_actions(policy(observations, body[end:].view(np.bool_).reshape(count, -1)), count)

    def _advance(self, kind: bytes, request: bytes) -> Step:
        reply = self.program.ask(kind, request)
        while self._policy is not None and reply.kind == b"Q":
            self._masks = None
            try:
                actions = self.consult(self._policy, reply.body)
            except BaseException as error:
                # The program waits for actions. It refuses anything else, and can then be reset.
                with contextlib.suppress(PounceError):
                    self.program.ask(b"T")
                if isinstance(error, IllegalActionError):
                    raise PounceError(f"opponent: {error}") from error
                raise
            reply = self.program.ask(b"S", actions)
        step = self._unpack(reply.body)
        if self._render_mode == "human":
            self.render()
        return step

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


class _View(Protocol):
    _batch: Batch


_V = TypeVar("_V", bound=_View)
_P = ParamSpec("_P")
_R = TypeVar("_R")


def alone(method: Callable[Concatenate[_V, _P], _R]) -> Callable[Concatenate[_V, _P], _R]:
    """Refuses a call while another is under way, since each would get a part of the other's reply."""

    @functools.wraps(method)
    def guarded(self: _V, /, *args: _P.args, **keywords: _P.kwargs) -> _R:
        lock = self._batch.lock
        if not lock.acquire(blocking=False):
            raise PounceError("the environment is in the middle of another call: give each thread its own")
        try:
            return method(self, *args, **keywords)
        finally:
            lock.release()

    return guarded


def game_settings(game: str | None, opponents: Sequence[StrPath | Policy]) -> dict[str, Any]:
    """With no game, an opponent that is a run brings its own."""
    named = [opponent for opponent in opponents if not callable(opponent)]
    return {"game": DEFAULT_GAME, "game_of": named} if game is None else {"game": game}


def check_options(options: Mapping[str, object] | None, *known: str) -> Mapping[str, object]:
    if not isinstance(options, Mapping | None):
        raise SpecError(f"options is {reprlib.repr(options)}: must be a dict")
    for key in options or {}:
        if key not in known:
            raise SpecError(f"unknown option {reprlib.repr(key)}: reset takes {' and '.join(known)}")
    return options or {}


def _pack_positions(position: object, count: int) -> bytes:
    if position is None:
        return b""
    lines = list(position) if isinstance(position, list | tuple | np.ndarray) else [position]
    if not all(line is None or isinstance(line, str) for line in lines):
        raise SpecError(f"position is {reprlib.repr(position)}: must be a line of text")
    if not isinstance(position, str) and len(lines) != count:
        raise SpecError(f"a list of positions needs {count} entries")
    return json.dumps(lines).encode()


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
