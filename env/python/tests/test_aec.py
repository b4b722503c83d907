"""The contract of PettingZoo's agent-environment cycle, which needs no PettingZoo to test."""

from contextlib import closing

import numpy as np
import pytest
from conftest import SEATS
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

import pounce_gym


def play(env, seed):
    """Plays a game at random, checks each turn, and returns what each seat was told."""
    env.reset(seed=seed)
    owed = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agents:
        env.action_space(agent).seed(seed)
    turns = []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert observation in env.observation_space(agent)
        assert (reward, truncated) == (owed[agent], False)
        assert observation["action_mask"].any()
        assert all(env.observe(other)["action_mask"].any() == terminated for other in env.agents if other != agent)
        turns.append((agent, observation, reward, terminated))
        owed[agent] = 0
        assert env.step(None if terminated else env.action_space(agent).sample(observation["action_mask"])) is None
        for table in env.rewards, env.terminations, env.truncations, env.infos:
            assert list(table) == env.agents
        for other, gain in env.rewards.items():
            owed[other] += gain
    return turns


@pytest.mark.parametrize("game", SEATS)
def test_a_seed_repeats_a_game_whose_result_both_seats_learn(game):
    with closing(pounce_gym.aec(game)) as env, closing(pounce_gym.aec(game)) as twin:
        assert env.possible_agents == SEATS[game]
        for seed in range(5):
            turns = play(env, seed)
            assert data_equivalence(turns, play(twin, seed), exact=True)
            results = {agent: reward for agent, _, reward, terminated in turns if terminated}
            assert set(results) == set(SEATS[game])
            assert sorted(results.values()) in ([-1, 1], [0, 0])
            assert env.num_agents == 0


def test_a_seat_moves_again_after_a_box_and_the_winner_is_paid():
    with closing(pounce_gym.aec("dots:rows=1,cols=2")) as env:
        env.reset()
        movers = []
        for move in ["a1-b1", "a2-b2", "a1-a2", "b1-c1", "b2-c2", "b1-b2", "c1-c2"]:
            movers.append(env.agent_selection)
            env.step(env.moves.index(move))
        assert movers == ["first", "second", "first", "second", "first", "second", "second"]
        assert env.rewards == {"first": -1, "second": 1}


def test_an_illegal_action_loses():
    with closing(pounce_gym.aec("dots")) as env:
        with pytest.raises(ResetNeeded):
            env.step(0)
        env.reset()
        env.step(0)
        env.step(0)
        assert env.rewards == {"first": 1, "second": -1}
        with pytest.raises(pounce_gym.IllegalActionError, match="must be None"):
            env.step(1)


@pytest.mark.parametrize(("mode", "kind"), [("human", type(None)), ("ansi", str), ("rgb_array", np.ndarray)])
def test_each_render_mode_gives_what_pettingzoo_expects(mode, kind):
    with closing(pounce_gym.aec(render_mode=mode)) as env:
        env.reset(seed=1)
        assert mode in env.metadata["render_modes"]
        assert isinstance(env.render(), kind)
