import copy
import gc
import pickle
import sys
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import pounce_gym


def make_vec(count, **keywords):
    return closing(gymnasium.make_vec("Pounce-v0", count, **keywords))


@pytest.mark.parametrize(
    "keywords",
    [
        {"game": "circlecat", "opponent": "circle"},
        {"game": "circlecat", "opponent": "pretrained:temperature=1", "seat": "cat"},
        {"game": "circlecat:rows=3,cols=3,blocks=0,first=cat"},
        {"game": "dots", "illegal": "lose"},
        {"game": "dara", "max_episode_steps": 5},
        {"game": "dots:rows=1,cols=1", "max_episode_steps": 2},
        {"game": "dots:rows=1,cols=1", "max_episode_steps": -1},
    ],
)
def test_it_steps_as_gymnasiums_own_vector_of_single_environments(keywords):
    with make_vec(5, workers=3, **keywords) as native, make_vec(5, vectorization_mode="sync", **keywords) as stock:
        assert isinstance(native, pounce_gym.PounceVectorEnv)
        assert native.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
        assert data_equivalence(native.reset(seed=2), stock.reset(seed=2), exact=True)
        native.action_space.seed(1)
        ends = 0
        for _ in range(60):
            actions = native.action_space.sample()
            step = native.step(actions)
            assert data_equivalence(step, stock.step(actions), exact=True)
            assert step[0] in native.observation_space
            assert step[4]["action_mask"].any(axis=1).all()
            ends += (step[2] | step[3]).sum()
        assert ends > 5
        assert data_equivalence(native.reset(), stock.reset(), exact=True)


def test_some_can_be_reset_with_seeds_of_their_own():
    with make_vec(3) as envs:
        before, _ = envs.reset(seed=[5, 6, 7])
        after, _ = envs.reset(seed=[7, None, 5], options={"reset_mask": np.array([True, False, False])})
        assert np.array_equal(after, before[[2, 1, 2]])
        with pytest.raises(pounce_gym.SpecError, match="3 entries"):
            envs.reset(seed=[1])


def test_one_illegal_action_stops_them_all():
    with make_vec(3, seat="cat", illegal="raise", render_mode="ansi") as envs:
        envs.reset(seed=1)
        before = envs.render()
        actions = envs.action_masks().argmax(axis=1)
        actions[2] = 0
        with pytest.raises(pounce_gym.IllegalActionError, match="environment 2"):
            envs.step(actions)
        assert envs.render() == before


def test_gymnasiums_wrappers_count_its_episodes():
    with make_vec(4, game="dots:rows=1,cols=1", seat="second") as envs:
        counting = gymnasium.wrappers.vector.DictInfoToList(gymnasium.wrappers.vector.RecordEpisodeStatistics(envs))
        counting.reset(seed=1)
        counting.step(np.zeros(4, int))
        infos = counting.step(np.zeros(4, int))[4]
        assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [(1, 2)] * 4


def test_a_refused_batch_is_collected_quietly(monkeypatch):
    unraisable = []
    monkeypatch.setattr(sys, "unraisablehook", unraisable.append)
    with pytest.raises(pounce_gym.SpecError):
        gymnasium.make_vec("Pounce-v0", num_envs=0)
    gc.collect()
    assert not unraisable


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_is_a_new_vector_of_the_same_games(duplicate):
    with make_vec(3, seat="cat") as envs:
        start = envs.reset(seed=1)
        twin = duplicate(envs)
    gc.collect()
    with closing(twin):
        assert data_equivalence(twin.reset(seed=1), start, exact=True)


def test_np_random_decides_the_episodes_that_start_by_themselves():
    def second_starts(seed, generator_seed):
        envs.reset(seed=seed)
        envs.np_random = np.random.default_rng(generator_seed)
        envs.step([0, 0])
        return envs.step([0, 0])[0].tobytes()

    with make_vec(2, max_episode_steps=1) as envs:
        assert second_starts(1, 7) == second_starts(5, 7) != second_starts(1, 8)
