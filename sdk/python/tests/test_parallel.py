from contextlib import closing

import gymnasium
import numpy as np
import pytest
from drillhall.parallel import ParallelEnv
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import parallel_to_aec

from support import FORTRESS, presets

SHORT = {"params": {"duration": "5s"}}


@pytest.mark.parametrize("preset", presets())
def test_api_and_seed(preset):
    with closing(ParallelEnv("fortress", preset=preset, **SHORT)) as env:
        parallel_api_test(env)
    parallel_seed_test(lambda: ParallelEnv("fortress", preset=preset, **SHORT))


@pytest.mark.filterwarnings("ignore::UserWarning")  # it would have agents numbered, and spaces all alike
def test_taking_turns():
    with closing(parallel_to_aec(ParallelEnv("fortress", **SHORT))) as env:
        api_test(env)
    seed_test(lambda: parallel_to_aec(ParallelEnv("fortress", **SHORT)))


def test_roles_together_play_as_one_player_would():
    roles = {"gunner": "missile", "flyer": ["ship.turn", "ship.thrust"], "manager": "manager"}
    with closing(ParallelEnv("fortress", roles=roles, **SHORT)) as env, gymnasium.make(FORTRESS, **SHORT) as whole:
        env.reset(seed=4)
        whole.reset(seed=4)
        while env.agents:
            action = whole.action_space.sample()
            view, reward, terminated, _, info = whole.step(action)
            views, *rest = env.step({"flyer": action[:2], "gunner": action[2:3], "manager": action[3:]})
            assert all(np.array_equal(views[role], view) for role in roles)
            assert rest == [dict.fromkeys(roles, value) for value in (reward, terminated, False, info)]
    assert info["scores"]["missiles_fired"] > 0


@pytest.mark.usefixtures("testgames")
def test_sides_have_their_own_views_and_rewards():
    options = {"params": {"troops": 2, "sight": 0}, "rewards": {"blue": {"total": -1}}}
    with closing(ParallelEnv("patrol", **options)) as env:
        assert env.possible_agents == ["red.1", "red.2", "blue.1", "blue.2"]
        parallel_api_test(env, num_cycles=20)
        env.reset(seed=1)
        views, rewards, *_ = env.step({agent: [2] for agent in env.agents})
    assert rewards == {"red.1": 4, "red.2": 4, "blue.1": -4, "blue.2": -4}
    assert np.array_equal([view[::2] for view in views.values()], np.eye(4))


def test_truncation_and_bad_calls():
    with closing(ParallelEnv("fortress", roles=["manager"], max_cycles=1)) as env:
        env.reset()
        with pytest.raises(ValueError, match=r"an action for each of \['manager'\]"):
            env.step({"pilot": [0, 0, 0]})
        _, _, terminated, truncated, infos = env.step({"manager": [0, 0, 0]})
        assert (terminated, truncated, infos["manager"]["ticks"]) == ({"manager": False}, {"manager": True}, 1)
        with pytest.raises(ResetNeeded):
            env.step({})
    with pytest.raises(ValueError, match="a list of different roles"):
        ParallelEnv("fortress", roles="pilot")
