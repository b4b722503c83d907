"""Scoring a Python policy as `pounce eval` scores an agent."""

import contextlib
import json
import os
from collections.abc import Iterable
from typing import Literal, TypedDict

from ._batch import Batch, Policy, game_settings
from ._program import StrPath, encode
from ._state import check_seed


class Result(TypedDict):
    """How the policy fared against one opponent in one seat. `low` and `high` bound `score` at 95%."""

    opponent: str
    seat: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    low: float
    high: float
    distinct_games: int
    mean_length: float


def evaluate(
    policy: Policy,
    game: str | None = None,
    seat: str | None = None,
    against: StrPath | Iterable[StrPath] = (),
    games: int = 400,
    *,
    seed: int = 1,
    openings: int | None = None,
    encoder: str = "standard",
    illegal: Literal["nearest", "raise"] = "raise",
    workers: int = 0,
    program: StrPath | None = None,
) -> list[Result]:
    """Plays the very games of `pounce eval`, and returns the `results` of its JSON.

    Args:
        policy: Takes a batch of observations and their masks, and returns an action for each.
        game: By default that of the runs among the opponents, or else "circlecat".
        seat: The policy's. By default it plays both.
        against: The opponents. By default "random" and the game's own baselines.
        games: For each opponent and seat.
        openings: The random moves that open each game. By default a few fair ones, if the start is fixed.
        encoder: The planes that the policy was trained on.
        illegal: "nearest" suits a policy that was trained with no masks.
        workers: The cores that the opponents use. 0 means all.
    """
    opponents = [against] if isinstance(against, str | os.PathLike) else list(against)
    request = encode({"against": opponents, "games": games, "seed": check_seed(seed), "openings": openings})
    batch = Batch(
        program, seat=seat, encoder=encoder, illegal=illegal, workers=workers, **game_settings(game, opponents)
    )
    with contextlib.closing(batch.program):
        reply = batch.program.ask(b"V", request)
        while reply.kind != b"J":
            reply = batch.program.ask(b"S", batch.consult(policy, reply.body))
    results: list[Result] = json.loads(reply.body.tobytes())
    return results
