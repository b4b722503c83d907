"""Python's players in Pounce's games, and Pounce's in Python's."""

import json
import os
import pickle
import shlex
import signal
import subprocess
import sys
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from conftest import ROOT
from gymnasium.utils.env_checker import check_env, data_equivalence

import pounce_gym
from pounce_gym import State

NOISY = """
import os, subprocess, sys, pounce_gym
print("still in the buffer")
def choose(state):
    print(state, flush=True)
    os.write(1, b"from a library\\n")
    if not state.moves:
        subprocess.run([sys.executable, "-S", "-c", "import sys; print(sys.stdin.read())"])
    action = state.mask().argmax()
    state.play(action)
    return action
pounce_gym.serve(choose)
"""
BARE = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""
SMALL = {"algorithm": "qlearning", "budget.games": 200, "evaluation.games": 2}
BOARD = "dots:rows=1,cols=2"


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "env/python"))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def write(text):
        (tmp_path / "bot.py").write_text(text)
        return "exec:" + shlex.join([sys.executable, str(tmp_path / "bot.py")])

    return write


def evaluate(program, agent, game):
    flags = ["--game", game, "--against=random", "--games=3", "--workers=1", "--json"]
    return subprocess.run([program, "eval", agent, *flags], capture_output=True, text=True)


@pytest.mark.parametrize(("build", "game"), [("pounce", "circlecat"), ("pig", "pig:goal=20")])
def test_a_noisy_function_is_a_bot_of_the_program_that_starts_it(request, bot, build, game):
    def results(text):
        done = evaluate(request.getfixturevalue(build), bot(text), game)
        assert done.returncode == 0, done.stderr
        return [(r["wins"], r["losses"], r["mean_length"]) for r in json.loads(done.stdout)["results"]]

    assert results(NOISY) == results(BARE)


@pytest.mark.parametrize(
    ("move", "says"), [("None", "returned None"), ("1 / 0", "line 1: ZeroDivision"), ("'z9'", "illegal move")]
)
def test_a_bots_fault_is_named(pounce, bot, move, says):
    assert says in evaluate(pounce, bot(f"import pounce_gym; pounce_gym.serve(lambda state: {move})"), "dots").stderr


@pytest.mark.parametrize(
    "keywords",
    [
        {"game": "dots:rows=2,cols=2"},
        {"game": "dots:rows=2,cols=2", "seat": "second", "max_episode_steps": 4, "illegal": "lose"},
        {"game": "circlecat:rows=5,cols=5,blocks=3", "seat": "cat"},
        {"game": "circlecat:rows=3,cols=3,blocks=0,first=cat"},
    ],
)
def test_a_policy_opposes_as_a_program_would_but_in_batches(bot, keywords):
    sizes = set()

    def policy(observations, masks):
        assert observations.shape[1:] == ours.single_observation_space.shape
        sizes.add(len(masks))
        return masks.argmax(axis=1)

    with (
        closing(gymnasium.make_vec("Pounce-v0", 6, opponent=policy, **keywords)) as ours,
        closing(gymnasium.make_vec("Pounce-v0", 6, opponent=bot(BARE), workers=1, **keywords)) as theirs,
    ):
        assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1), exact=True)
        ours.action_space.seed(1)
        for _ in range(60):
            actions = ours.action_space.sample()
            assert data_equivalence(ours.step(actions), theirs.step(actions), exact=True)
        assert ours.state() == theirs.state()
    assert max(sizes) == 6


def test_gymnasium_accepts_a_policy_as_opponent():
    with gymnasium.make("Pounce-v0", game="dara", opponent=first_legal) as env:
        check_env(env.unwrapped)


def test_an_opponents_illegal_action_meets_the_rule():
    def repeat(observations, masks):
        return [0]

    with pounce_gym.PounceEnv("dots", opponent=repeat, illegal="lose") as env:
        env.reset()
        assert env.step(0)[1:3] == (1, True)
    with pounce_gym.PounceEnv("dots", opponent=repeat, illegal="raise") as env:
        env.reset()
        with pytest.raises(pounce_gym.PounceError, match="opponent: illegal action 0"):
            env.step(0)
        env.reset()
        env.step(1)


@pytest.mark.parametrize(
    ("policy", "error"),
    [
        (lambda env: 1 / 0, ZeroDivisionError),
        (lambda env: "a1", pounce_gym.PounceError),
        (lambda env: env.step(1), pounce_gym.PounceError),
    ],
)
def test_after_a_policy_fails_a_reset_goes_on(policy, error):
    with pounce_gym.PounceEnv("dots", opponent=lambda *_: policy(env)) as env:
        env.reset()
        with pytest.raises(error):
            env.step(0)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(1)
        assert env.reset()[1]["action_mask"].all()


def play_out(state, agent):
    while not state.winner:
        state.play(agent.move(state))
    return state


def test_an_agent_plays_a_state(tictactoe):
    with pounce_gym.Agent("perfect", program=tictactoe) as agent:
        end = play_out(State("tictactoe", program=tictactoe), agent)
        assert end.winner == "draw"
        with pytest.raises(pounce_gym.SpecError, match="game is over"):
            agent.move(end)
    with pounce_gym.Agent("random", seed=1) as agent, pickle.loads(pickle.dumps(agent)) as twin:
        first, second, repeated = (play_out(State("dots"), player).moves for player in (agent, agent, twin))
        assert second != first == repeated
    with pytest.raises(pounce_gym.SpecError, match="does not exist"):
        pounce_gym.Agent("runs/none")


def test_train_returns_the_summary_and_refuses_to_mix_runs(tmp_path, capsys):
    run = pounce_gym.train(BOARD, out=tmp_path / "run", settings=SMALL, seed=2)
    assert (run["game"], run["games"]) == (BOARD, 200)
    assert "Training qlearning" in capsys.readouterr().err
    with pounce_gym.Agent(run["dir"]) as agent:
        assert agent.move(State(BOARD)) in State(BOARD).legal
    more = pounce_gym.train(BOARD, out=run["dir"], settings=SMALL | {"budget.games": np.int64(300)}, seed=2)
    assert more["games"] == 300
    assert "at game 200" in capsys.readouterr().err
    with pytest.raises(pounce_gym.SpecError, match="another game"):
        pounce_gym.train("dots:rows=1,cols=1", out=run["dir"], settings=SMALL, seed=2)
    with pytest.raises(pounce_gym.SpecError, match="another seed"):
        pounce_gym.train(BOARD, out=run["dir"], settings=SMALL, seed=3, progress=False)


INTERRUPTED = f"""
import sys, time, pounce_gym
env, state = pounce_gym.PounceEnv(), pounce_gym.State("dara")
env.reset()
def train():
    return pounce_gym.train({BOARD!r}, time="2s", out=sys.argv[1], settings={{"algorithm": "qlearning"}})
try:
    train()
except KeyboardInterrupt:
    print(train()["seconds"])
    env.step(0)
    state.play("c3")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_ctrl_c_leaves_a_run_that_goes_on_and_spares_the_environments(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, tmp_path / "run"],
        cwd=ROOT / "env/python",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as python:
        assert "Training" in python.stderr.readline()
        os.killpg(python.pid, signal.SIGINT)
        said = python.stderr.read()
        assert python.wait() == 0, said
        assert "The run is saved" in said
        assert "Resuming" in said
        assert float(python.stdout.read()) >= 2
