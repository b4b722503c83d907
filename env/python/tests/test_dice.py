import gymnasium
import numpy as np
import pytest

import pounce_gym

ROLL = 0


def test_a_seed_repeats_the_dice(pig):
    def episode(seed):
        env.reset(seed=seed)
        boards, terminated = [], False
        while not terminated:
            _, reward, terminated, _, _ = env.step(ROLL)
            boards.append(env.render())
        assert abs(reward) == 1
        return boards

    with gymnasium.make("Pounce-v0", game="pig", opponent="twenty", render_mode="ansi", program=pig) as env:
        assert episode(1) == episode(1) != episode(2)


def test_each_environment_has_a_fair_die_of_its_own(pig):
    envs = gymnasium.make_vec("Pounce-v0", num_envs=6000, game="pig", opponent="twenty", program=pig)
    envs.reset(seed=1)
    observations, *_ = envs.step(np.full(6000, ROLL))
    envs.close()
    points, counts = np.unique(np.rint(100 * observations[:, 0, 0, 2]), return_counts=True)
    assert points.tolist() == [0, 2, 3, 4, 5, 6]
    assert counts == pytest.approx(1000, abs=120)


def test_a_roll_that_wins_rewards_its_seat(pig):
    env = pounce_gym.aec("pig:goal=2", render_mode="rgb_array", program=pig)
    winners = set()
    for seed in range(30):
        env.reset(seed=seed)
        start = env.render()
        while not any(env.terminations.values()):
            mover = env.agent_selection
            env.step(ROLL)
        assert env.rewards[mover] == 1
        assert env.render().shape == start.shape
        assert (env.render() != start).any()
        winners.add(mover)
    env.close()
    assert winners == {"first", "second"}


def test_evaluate_finds_the_worth_of_the_first_roll(pig):
    def always_roll(observations, masks):
        return masks.argmax(axis=1)

    keywords = {"game": "pig:goal=2", "seat": "first", "against": ["twenty"], "games": 4000, "program": pig}
    (result,) = pounce_gym.evaluate(always_roll, **keywords)
    assert result["score"] == pytest.approx(6 / 7, abs=0.02)
