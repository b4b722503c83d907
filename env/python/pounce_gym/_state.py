"""A position to search from.

A state is a start and the actions since. It holds nothing in the program, which replays it for each question. So
a clone is a few references, nothing has to be freed, and a state outlives Ctrl-C, a fork and a pickle.

A round trip costs more than many answers. A clone that is played on is taken for a branch of a search, so a question
about it is answered for all its siblings at once, and the latest such answers are kept.
"""

import functools
import json
import math
import operator
import os
import reprlib
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._errors import IllegalActionError, SpecError
from ._program import Link, StrPath

Observation = NDArray[np.float32]
Mask = NDArray[np.bool_]
Move = str | int | np.integer[Any]

_Want = Literal["situation", "position", "observation", "text"]
# A seed, or a position's line.
_Start = int | str

_KEPT_ANSWERS = 32
# More observations than this take longer to make than the round trips that they might save.
_SIBLING_BYTES = 1 << 18


class Roll(TypedDict):
    roll: str
    probability: float


class _Situation(TypedDict, total=False):
    to_move: str
    winner: str
    actions: list[int]
    odds: list[float]


class _Rules:
    """One game of one program."""

    def __init__(self, link: Link, game: str, encoder: str) -> None:
        described = json.loads(link.ask(b"N", {"game": game, "encoder": encoder, "want": "game"}).tobytes())
        self.link, self.encoder = link, encoder
        self.game: str = described["game"]
        self.seats: list[str] = described["seats"]
        self.random_start: bool = described["random_start"]
        self.shape: tuple[int, ...] = tuple(described["shape"])
        self.width = len(described["moves"])
        self.names: dict[int, str] = dict(enumerate(described["moves"]))
        self.names.update({action: name for name, action in described["rolls"].items()})
        # Two actions may share a name, if they are never legal together.
        self.actions: dict[str, list[int]] = {}
        for action, name in self.names.items():
            self.actions.setdefault(name, []).append(action)

    def question(self, start: _Start, actions: tuple[int, ...], **more: object) -> dict[str, object]:
        key = "position" if isinstance(start, str) else "seed"
        return {"game": self.game, "encoder": self.encoder, key: start, "actions": actions, **more}

    def ask(self, start: _Start, actions: tuple[int, ...], want: _Want, children: bool) -> Any:
        body = self.link.ask(b"N", self.question(start, actions, want=want, children=children))
        return body.view(np.float32).reshape(-1, *self.shape) if want == "observation" else json.loads(body.tobytes())


_link = functools.cache(Link)
_rules = functools.lru_cache(64)(_Rules)
_recall = functools.lru_cache(_KEPT_ANSWERS)(_Rules.ask)


class State:
    """A game at one position, with its rules in the pounce program.

    Two states are equal if they are the same position of the same game, however they came to it. In a game with no
    `position` they need the same moves. `play` changes the hash, so put a clone in a set or a dict.

    Args:
        game: A spec, such as "dara" or "dots:rows=2,cols=3".
        seed: Draws a random start, the same as an environment's `reset` does. It never rolls the dice.
        position: A line to start from instead.
        moves: Names of moves to play from there.
        encoder: The planes of `observation`.
        program: The pounce that has the game, as for `PounceEnv`.
    """

    __slots__ = ("_actions", "_cloned", "_known", "_place", "_program", "_rules", "_siblings", "_start")

    _start: _Start
    _actions: tuple[int, ...]
    # Clones share the answers about their position.
    _known: dict[_Want, Any]
    # It has not been played on since it was cloned.
    _cloned: bool
    # Its place among the positions that are asked about together, and their number.
    _place: int
    _siblings: int

    def __init__(
        self,
        game: str,
        seed: int | None = None,
        *,
        position: str | None = None,
        moves: Iterable[str] = (),
        encoder: str = "standard",
        program: StrPath | None = None,
    ) -> None:
        if not isinstance(game, str) or not isinstance(position, str | None) or isinstance(moves, str):
            raise SpecError("game and position must be text, and moves a list of names")
        self._begin(program, game, encoder, secrets.randbits(64) if seed is None else check_seed(seed), position)
        names = list(moves)
        if names or position is not None:
            self._actions = self._parse(names)

    @property
    def game(self) -> str:
        """The game's spec."""
        return self._rules.game

    @property
    def seats(self) -> list[str]:
        return list(self._rules.seats)

    @property
    def to_move(self) -> str | None:
        """The seat whose turn it is, or None once the game is over. A seat may move twice running."""
        return self._situation().get("to_move")

    @property
    def winner(self) -> str | None:
        """A seat, "draw", or None while the game goes on."""
        return self._situation().get("winner")

    @property
    def legal(self) -> list[str]:
        """The names of the legal moves. There are none once the game is over, or while a roll is due."""
        situation, names = self._situation(), self._rules.names
        return [] if "odds" in situation else [names[action] for action in situation["actions"]]

    @property
    def rolls(self) -> list[Roll]:
        """The rolls that can come, if one is due. Draw one, or try each, and `play` its `roll`."""
        situation, names = self._situation(), self._rules.names
        pairs = zip(situation["actions"], situation.get("odds", ()), strict=False)
        return [{"roll": names[action], "probability": float(odds)} for action, odds in pairs]

    @property
    def moves(self) -> list[str]:
        """The moves and rolls since the start."""
        return [self._rules.names[action] for action in self._actions]

    @property
    def position(self) -> str | None:
        """The position as one line, or None in a game that has no such line."""
        line: str | None = self._ask("position")
        return line

    def observation(self) -> Observation:
        """What a network sees, for the seat to move."""
        planes: Observation = self._ask("observation")
        return planes.copy()

    def mask(self) -> Mask:
        """Says of each action whether it is one of `legal`."""
        situation, mask = self._situation(), np.zeros(self._rules.width, np.bool_)
        if "odds" not in situation:
            mask[situation["actions"]] = True
        return mask

    def clone(self) -> "State":
        twin = object.__new__(type(self))
        twin._program, twin._rules, twin._start = self._program, self._rules, self._start
        twin._actions, twin._known, twin._cloned = self._actions, self._known, True
        twin._place, twin._siblings = self._place, self._siblings
        return twin

    def play(self, move: Move) -> None:
        """Makes a move, by name or by action number, or a roll. An illegal one raises, and changes nothing."""
        action, possible = self._action(move), self._situation()["actions"]
        self._place, self._siblings = possible.index(action), len(possible) if self._cloned else 1
        self._actions, self._known, self._cloned = (*self._actions, action), {}, False

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        seed, position = (0, self._start) if isinstance(self._start, str) else (self._start, None)
        return resume, (self._program, self.game, self._rules.encoder, seed, position, self._actions)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return str(self._ask("text"))

    def __repr__(self) -> str:
        start = "position" if isinstance(self._start, str) else "seed"
        return f"State({self.game!r}, {start}={self._start!r}, moves={self.moves})"

    def _begin(self, program: StrPath | None, game: str, encoder: str, seed: int, position: str | None) -> None:
        self._program = Path(program).absolute() if isinstance(program, os.PathLike) else program
        self._rules = _rules(_link(self._program or os.environ.get("POUNCE")), game, encoder)
        self._start = position if position is not None else seed if self._rules.random_start else 0
        self._actions, self._known = (), {}
        self._cloned, self._place, self._siblings = False, 0, 1

    def _identity(self) -> tuple[object, ...]:
        line = self.position
        return (self.game, self._start, self._actions) if line is None else (self.game, line)

    def _situation(self) -> _Situation:
        situation: _Situation = self._known.get("situation") or self._ask("situation")
        return situation

    def _ask(self, want: _Want) -> Any:
        if want not in self._known:
            rules = self._rules
            heavy = want == "observation" and 4 * math.prod(rules.shape) * self._siblings > _SIBLING_BYTES
            if self._siblings == 1 or heavy:
                answer = rules.ask(self._start, self._actions, want, False)[0]
            else:
                answer = _recall(rules, self._start, self._actions[:-1], want, True)[self._place]
            # A view would keep its siblings' observations alive.
            self._known[want] = answer.copy() if want == "observation" else answer
        return self._known[want]

    def _parse(self, moves: list[str]) -> tuple[int, ...]:
        question = self._rules.question(self._start, self._actions, moves=moves, want="actions")
        return tuple(json.loads(self._rules.link.ask(b"N", question).tobytes()))

    def _action(self, move: Move) -> int:
        possible = self._situation()["actions"]
        if isinstance(move, str):
            for action in self._rules.actions.get(move, ()):
                if action in possible:
                    return action
            # The rules know other spellings, and why a move is illegal.
            return self._parse([move])[-1]
        try:
            action = operator.index(move)
        except TypeError:
            raise IllegalActionError(f"a move is a name or an action number, not {reprlib.repr(move)}") from None
        if action not in possible:
            why = "the game is over" if not possible else "a roll is due" if self.rolls else "the mask forbids it"
            raise IllegalActionError(f"illegal action {action}: {why}")
        return action


def resume(
    program: StrPath | None, game: str, encoder: str, seed: int, position: str | None, actions: Iterable[int]
) -> State:
    """Makes a state from a history that the program gave. Pickles name this function."""
    state = object.__new__(State)
    state._begin(program, game, encoder, seed, position)
    state._actions = tuple(actions)
    return state


def check_seed(seed: int) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 1 << 64:
        raise SpecError(f"seed is {seed!r}: must be a whole number from 0 to 2**64 - 1")
    return int(seed)
