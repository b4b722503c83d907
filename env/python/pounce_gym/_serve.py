"""A function as an `exec:` bot."""

import json
import os
import sys
from collections.abc import Callable

from ._errors import PounceError
from ._program import StrPath
from ._state import Move, State


def serve(choose: Callable[[State], Move], *, encoder: str = "standard", program: StrPath | None = None) -> None:
    """Answers requests for moves until they end. From here on, all that is printed goes to standard error.

    Args:
        choose: Takes a state, which is its own to play on, and returns a move's name or its action number.
        encoder: The planes of the state's `observation`.
        program: The pounce that has the rules. By default, the one that started the bot.
    """
    # The protocol gets descriptors of its own, so that not even a C library or a child process can touch it.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w", encoding="utf-8") as replies:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        # What was printed earlier and is still in the buffer now goes the same way.
        sys.stdout.flush()
        sys.stdout = sys.stderr
        for request in map(json.loads, filter(bytes.strip, requests)):
            start = {key: request[key] for key in ("seed", "position", "moves") if key in request}
            state = State(request["game"], **start, encoder=encoder, program=program)
            if "current" in request and request["current"] != state.position:
                raise PounceError(f"the moves lead to {state.position!r}, and not to {request['current']!r}")
            move = choose(state.clone())
            # A name is for the referee to judge.
            name = move if isinstance(move, str) else state._rules.names[state._action(move)]
            print(json.dumps({"move": name}), file=replies, flush=True)
