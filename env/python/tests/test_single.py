import pickle
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from conftest import SEATINGS
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import pounce_gym


def make(**keywords):
    return gymnasium.make("Pounce-v0", **keywords)


@pytest.mark.parametrize(("game", "seat"), SEATINGS)
def test_gymnasium_has_no_complaint(game, seat):
    with make(game=game, seat=seat) as env:
        check_env(env.unwrapped)


def test_a_users_own_game_works_through_their_build(tictactoe):
    with make(game="tictactoe", opponent="perfect", program=tictactoe) as env:
        check_env(env.unwrapped)
        assert env.action_space.n == 9


def test_the_seat_is_the_one_that_the_opponent_leaves():
    with make(opponent="circle") as env:
        assert env.unwrapped.seat == "cat"


def test_masks_suit_both_sampling_and_sb3_contrib():
    with make(seat="cat", game="circlecat:blocks=0,first=cat") as env:
        _, info = env.reset(seed=1)
        mask = env.get_wrapper_attr("action_masks")()
        assert mask.dtype == bool
        assert {env.unwrapped.moves[i] for i in np.flatnonzero(mask)} == {"f5", "g5", "e6", "g6", "f7", "g7"}
        assert mask[env.action_space.sample(info["action_mask"])]


def test_the_encoder_picks_the_planes():
    with make(encoder="raw") as raw, make() as standard:
        assert raw.reset(seed=1)[0].shape == (11, 11, len(raw.unwrapped.planes))
        assert len(raw.unwrapped.planes) < len(standard.unwrapped.planes)


def test_an_illegal_action_plays_the_nearest_by_default():
    with make(seat="cat", game="circlecat:blocks=0,first=cat") as env:
        env.reset(seed=1)
        _, reward, terminated, _, info = env.step(0)
        assert (reward, terminated, info["illegal"], env.unwrapped.moves[info["played"]]) == (0, False, True, "f5")


def test_an_illegal_action_can_lose():
    with make(seat="cat", illegal="lose") as env:
        env.reset(seed=1)
        _, reward, terminated, _, info = env.step(0)
        assert (reward, terminated, info["played"], info["action_mask"].all()) == (-1, True, -1, True)
        with pytest.raises(ResetNeeded):
            env.step(0)


@pytest.mark.parametrize("action", [0, -1, 10_000, 2**32, 1.5, None, [1, 2], "f4", ([1], None)])
def test_a_refused_action_changes_nothing(action):
    with pounce_gym.PounceEnv(seat="cat", illegal="raise", render_mode="ansi") as env:
        _, info = env.reset(seed=1)
        before = env.render()
        with pytest.raises(pounce_gym.IllegalActionError):
            env.step(action)
        assert env.render() == before
        assert not env.step(info["action_mask"].argmax())[4]["illegal"]


def test_a_game_lost_before_the_first_move_ends_at_the_first_step():
    with make(game="circlecat:rows=3,cols=3,blocks=0,first=cat", seat="blocker", illegal="raise") as env:
        _, info = env.reset(seed=1)
        assert info["action_mask"].all()
        assert env.step(0)[1:3] == (-1, True)


@pytest.mark.parametrize("game", ["circlecat", "dara", "dots", "catsmouse"])
def test_frames_keep_their_size_and_follow_the_game(game):
    with make(game=game, render_mode="rgb_array") as env:
        env.reset(seed=1)
        first = env.render()
        env.step(0)
        second = env.render()
        assert first.shape == second.shape
        assert (first != second).any()


def test_text_shows_the_board():
    with make(game="circlecat:rows=3,cols=3,blocked=a1", render_mode="ansi") as env:
        env.reset()
        assert "1 # . ." in env.render()


def test_a_pickle_gives_a_new_environment_of_the_same_game():
    with pounce_gym.PounceEnv("dara", "o") as env, pickle.loads(pickle.dumps(env)) as copy:
        assert np.array_equal(env.reset(seed=3)[0], copy.reset(seed=3)[0])


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"game": "circlecta"}, 'did you mean "circlecat"'),
        ({"game": "dots:rows=99"}, "rows"),
        ({"game": 3}, "game must be of type string"),
        ({"seat": "dog"}, "blocker"),
        ({"seat": "cat", "opponent": "greedy"}, "would both play cat"),
        ({"opponent": "runs/none"}, "does not exist"),
        ({"opponent": None}, "pounce_gym.aec"),
        ({"opponent": object()}, "named by text"),
        ({"encoder": "row"}, "raw"),
        ({"illegal": "ignore"}, "nearest, lose or raise"),
        ({"render_mode": "window"}, "ansi"),
    ],
)
def test_a_bad_argument_is_named(keywords, says):
    with pytest.raises(pounce_gym.SpecError, match=says):
        pounce_gym.PounceEnv(**keywords)


def test_a_namesake_of_a_legal_action_is_pointed_out():
    with gymnasium.make("Pounce-v0", game="circlecat:blocks=0", seat="cat", opponent="circle", illegal="raise") as env:
        legal = env.reset(seed=1)[1]["action_mask"].argmax()
        with pytest.raises(pounce_gym.IllegalActionError, match=f"is action {legal}"):
            env.step(env.unwrapped.moves.index(env.unwrapped.moves[legal]))


def test_a_program_may_be_a_relative_path(tictactoe, monkeypatch):
    monkeypatch.chdir(Path(tictactoe).parent)
    with gymnasium.make("Pounce-v0", game="tictactoe", program=Path(Path(tictactoe).name)) as env:
        assert env.action_space.n == 9


def test_a_second_thread_is_refused_and_disturbs_nothing():
    def opponent(observations, masks):
        inside.set()
        tried.wait()
        return masks.argmax(axis=1)

    inside, tried = threading.Event(), threading.Event()
    with pounce_gym.PounceEnv("dots", opponent=opponent) as env:
        env.reset()
        first = threading.Thread(target=env.step, args=[3])
        first.start()
        inside.wait()
        try:
            for call in env.reset, env.state, lambda: env.step(5):
                with pytest.raises(pounce_gym.PounceError, match="each thread its own"):
                    call()
        finally:
            tried.set()
            first.join()
        assert env.state().moves == [env.moves[3], env.moves[0]]


def test_np_random_decides_the_next_episodes():
    def starts(seed, generator_seed, in_place):
        env.reset(seed=seed)
        if in_place:
            env.np_random.bit_generator.state = np.random.default_rng(generator_seed).bit_generator.state
        else:
            env.np_random = np.random.default_rng(generator_seed)
        return [env.reset()[0].tobytes() for _ in range(3)]

    with make() as env:
        assert starts(1, 7, False) == starts(2, 7, False) == starts(3, 7, True) != starts(1, 8, False)


def test_a_human_is_shown_every_step(capsys):
    with make(game="dots", render_mode="human") as env:
        env.reset(seed=1)
        assert capsys.readouterr().out == f"{env.unwrapped.state()}\n"
        env.step(0)
        assert env.render() is None
        assert capsys.readouterr().out == 2 * f"{env.unwrapped.state()}\n"
