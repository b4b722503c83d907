import copy
import gc
import json
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from conftest import SEATS, build

import pounce_gym
from pounce_gym import State


def after(state, *moves):
    state = state.clone()
    for move in moves:
        state.play(move)
    return state


def count_games(state):
    return 1 if state.winner else sum(count_games(after(state, move)) for move in state.legal)


@pytest.mark.parametrize("game", SEATS)
def test_it_agrees_with_the_environment_and_the_engine(pounce, game):
    state, rng = State(game, seed=3), random.Random(1)
    with closing(pounce_gym.aec(game, render_mode="ansi")) as env:
        env.reset(seed=3)
        while not state.winner:
            seen = env.last()[0]
            assert np.array_equal(state.observation(), seen["observation"])
            assert np.array_equal(state.mask(), seen["action_mask"])
            assert (state.to_move, str(state), state) == (env.agent_selection, env.render(), env.state())
            action, name = rng.choice(list(zip(np.flatnonzero(state.mask()), state.legal, strict=True)))
            # A clone's answers come with those of its siblings.
            state = state.clone() if rng.random() < 0.5 else state
            state.play(rng.choice([action, name, name.upper()]))
            env.step(action)
        assert env.state().moves == state.moves
    request = json.dumps({"game": game, "seed": 3, "moves": state.moves})
    reply = json.loads(subprocess.check_output([pounce, "engine", "random"], input=request, text=True))
    assert (state.winner, state.position) == (reply["winner"], reply["position"])
    assert (state.to_move, state.legal, state.mask().any()) == (None, [], False)


def test_a_search_counts_the_games_of_a_users_own_game(tictactoe):
    assert count_games(State("tictactoe", moves=["b2", "a1"], program=tictactoe)) == 3198


@pytest.mark.parametrize("move", ["a1-b1", "z9", "", "roll:1", 0, -1, 65536, 1.0, None])
def test_an_illegal_move_changes_nothing(move):
    state = State("dots", moves=["a1-b1"])
    with pytest.raises(pounce_gym.IllegalActionError):
        state.play(move)
    assert (state.moves, state.to_move) == (["a1-b1"], "second")


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"game": "dora"}, "dara"),
        ({"game": "dara", "position": "nonsense"}, "written like"),
        ({"game": "dara", "position": ""}, "written like"),
        ({"game": "dara", "seed": -1}, "seed"),
        ({"game": "dara", "moves": "c3"}, "list of names"),
    ],
)
def test_a_bad_argument_is_named(keywords, says):
    with pytest.raises(pounce_gym.SpecError, match=says):
        State(**keywords)


def test_copies_are_equal_and_independent():
    state = after(State("circlecat", seed=5), "a1")
    for twin in copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), eval(repr(state)):
        assert twin == state
        assert twin.moves == ["a1"]
        twin.observation().fill(7)
        twin.legal.clear()
        twin.play(twin.legal[0])
        assert twin != state
    assert state.moves == ["a1"]
    assert state.observation().max() <= 1


def test_a_transposition_is_one_key():
    start = State("dots")
    one, other = after(start, "a1-b1", "b1-c1"), after(start, "b1-c1", "a1-b1")
    assert len({one, other, State("dots", position=one.position), start}) == 2


def test_with_no_position_the_moves_tell_states_apart(tmp_path):
    program = build(tmp_path, "./docs/connectfour")
    start = State("connectfour", seed=1, program=program)
    a, b, c = start.legal[:3]
    assert after(start, a).position is None
    assert after(start, a, b, c) != after(start, c, b, a)
    assert len({after(start, a), State("connectfour", seed=2, moves=[a], program=program)}) == 1


def test_the_caller_rolls_the_dice(pig):
    state = State("pig:goal=2", moves=["roll"], program=pig)
    assert state.rolls == [{"roll": f"roll:{n}", "probability": pytest.approx(1 / 6)} for n in range(1, 7)]
    assert (state.to_move, state.legal, state.mask().any()) == ("first", [], False)
    assert [after(state, roll["roll"]).winner for roll in state.rolls] == [None] + ["first"] * 5
    with pytest.raises(pounce_gym.IllegalActionError, match="a roll is due"):
        state.play(0)
    assert after(state, "roll:1").rolls == []
    with pounce_gym.PounceEnv("pig", opponent="twenty", render_mode="ansi", program=pig) as env:
        env.reset(seed=1)
        env.step(0)
        assert str(env.state()) == env.render()
        assert env.state().moves[1].startswith("roll:")


def test_threads_share_the_program():
    state = State("dots:rows=1,cols=2", moves=["a1-b1"])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count_games, [after(state, move) for move in state.legal])) == [120] * 6


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_state_outlives_a_fork_and_its_program():
    state = State("dots:rows=1,cols=1")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(count_games, [state]) == 24
    state._rules.link.close()
    assert count_games(state) == 24


@pytest.mark.skipif(sys.platform != "linux", reason="uses /proc")
def test_a_million_clones_leak_nothing():
    def search(clones):
        while clones > 0:
            state = start.clone()
            while state.legal and len(state.moves) < 20:
                children = [after(state, move) for move in state.legal for _ in range(3)]
                clones -= len(children)
                state = rng.choice(children)

    def resident():
        with open(f"/proc/{start._rules.link._program._process.pid}/statm") as status:
            return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    start, rng = State("dara"), random.Random(1)
    search(200_000)
    gc.collect()
    blocks, size = sys.getallocatedblocks(), resident()
    search(1_000_000)
    gc.collect()
    assert sys.getallocatedblocks() - blocks < 2000
    assert resident() - size < 8 << 20
