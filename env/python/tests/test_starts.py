"""Which game an environment plays, and where its episodes start."""

import json
import shlex
import subprocess
import sys
from contextlib import closing

import gymnasium
import numpy as np
import pytest

import pounce_gym

BOARD = "dots:rows=1,cols=2"


def train(pounce, game, out):
    settings = ["--set=algorithm=qlearning", "--set=budget.games=20", "--set=evaluation.games=2"]
    subprocess.run([pounce, "train", game, *settings, "--out", out], check=True, capture_output=True)
    return out


def position_after(pounce, *moves):
    request = json.dumps({"game": BOARD, "moves": moves, "seed": 1})
    return json.loads(subprocess.check_output([pounce, "engine", "random"], input=request, text=True))["position"]


def test_a_run_brings_its_game_and_board(pounce, tmp_path):
    run = train(pounce, BOARD, tmp_path / "run")
    with (
        gymnasium.make("Pounce-v0", opponent=run) as env,
        closing(gymnasium.make_vec(env.spec.id, opponent=run)) as envs,
    ):
        assert env.unwrapped.game == envs.game == BOARD

    def policy(_, masks):
        return masks.argmax(axis=1)

    against = ["random", run]
    assert pounce_gym.evaluate(policy, against=against, games=9) == pounce_gym.evaluate(policy, BOARD, None, against, 9)
    with pytest.raises(pounce_gym.SpecError, match="give the game"):
        pounce_gym.evaluate(policy, against=[run, train(pounce, "dots:rows=1,cols=1", tmp_path / "other")])


def test_an_episode_starts_from_a_position(pounce, tmp_path):
    with closing(pounce_gym.aec(BOARD)) as both:
        both.reset(seed=1)
        both.step(0)
        both.step(1)
        seen, moves = both.last()[0], both.moves
        position = position_after(pounce, *moves[:2])
        both.reset(options={"position": position})
        assert np.array_equal(both.last()[0]["observation"], seen["observation"])
    with closing(gymnasium.make_vec("Pounce-v0", 2, game=BOARD)) as envs:
        assert envs.reset(options={"position": position})[1]["action_mask"].sum(axis=1).tolist() == [5, 5]
        assert envs.reset(options={"position": [None, position]})[1]["action_mask"].sum(axis=1).tolist() == [7, 5]
    # A program is told of the start, and the next episode has the usual one.
    (tmp_path / "bot.py").write_text(f"""
import json, sys
for request in map(json.loads, sys.stdin):
    assert request["position"] == {position!r}
    print(json.dumps({{"move": request["legal"][0]}}), flush=True)
""")
    with pounce_gym.PounceEnv(BOARD, opponent="exec:" + shlex.join([sys.executable, str(tmp_path / "bot.py")])) as env:
        assert np.array_equal(env.reset(options={"position": position})[0], seen["observation"])
        env.step(6)
        assert env.reset()[1]["action_mask"].all()
        with pytest.raises(pounce_gym.SpecError, match="game is over"):
            env.reset(options={"position": position_after(pounce, *moves)})


@pytest.mark.parametrize("kind", [pounce_gym.PounceEnv, pounce_gym.PounceVectorEnv, pounce_gym.aec])
@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"position": "nonsense"}, "a position is written like"),
        ({"position": ""}, "a position is written like"),
        ({"position": 3}, "a line of text"),
        ({"position": []}, "1 entries"),
        ({"positon": "x"}, "unknown option 'positon'"),
    ],
)
def test_a_wrong_option_is_refused_and_changes_nothing(kind, options, says):
    with closing(kind(render_mode="ansi")) as env:
        env.reset(seed=1)
        before = env.render()
        with pytest.raises(pounce_gym.SpecError, match=says):
            env.reset(options=options)
        assert env.render() == before
