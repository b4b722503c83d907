"""A function as an `exec:` bot."""

import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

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
            print(json.dumps(_answer(choose, state)), file=replies, flush=True)


def _answer(choose: Callable[[State], Move], state: State) -> dict[str, str]:
    try:
        move = choose(state.clone())
    except Exception as error:
        # A student needs the line of their own code, and not the whole traceback.
        own = [
            at for at in traceback.extract_tb(error.__traceback__) if Path(at.filename).parent != Path(__file__).parent
        ]
        where = f"{Path(own[-1].filename).name}, line {own[-1].lineno}: " if own else ""
        return {"error": f"{where}{type(error).__name__}: {error}"}
    if move is None:
        return {"error": "its function returned None: end it with return and a move"}
    # A name is for the referee to judge.
    return {"move": move if isinstance(move, str) else state._rules.names[state._action(move)]}
