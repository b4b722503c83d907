"""Pounce's own players, for a `State`."""

import json
import random

from ._program import Link, StrPath
from ._state import State, check_seed


class Agent:
    """Any Pounce agent, in a process of its own.

    Args:
        name: Such as "alphabeta:depth=4", "pretrained" or "runs/dara:sims=64".
        seed: Fixes the series of its random choices.
        program: The pounce that has the game, as for `PounceEnv`.
    """

    def __init__(self, name: StrPath, seed: int | None = None, *, program: StrPath | None = None) -> None:
        self.name = name
        self._program = program
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._link = Link(program)
        try:
            self._link.ask(b"M", {"agent": name})
        except BaseException:
            self.close()
            raise

    def move(self, state: State) -> str:
        """Returns the name of its move, and leaves the state as it is."""
        seed = self._rng.getrandbits(64)
        question = state._rules.question(state._start, state._actions, agent=self.name, agent_seed=seed)
        return str(json.loads(self._link.ask(b"M", question).tobytes()))

    def close(self) -> None:
        """Ends its process now, and not when it is collected."""
        self._link.close()

    def __enter__(self) -> "Agent":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "_link"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._link = Link(self._program)

    def __repr__(self) -> str:
        return f"Agent({self.name!r})"
