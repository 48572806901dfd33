import csv
import pickle
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from support import FORTRESS, presets, run

SHORT = {"preset": "youturn", "params": {"duration": "1s"}}


@pytest.mark.parametrize("preset", presets())
def test_check_env(preset):
    with gymnasium.make(FORTRESS, preset=preset) as env:
        check_env(env.unwrapped)


@pytest.mark.usefixtures("testgames")
@pytest.mark.parametrize(
    ("game", "options", "space"),
    [
        ("patrol", {"params": {"troops": 3}, "role": "red", "agents": "random"}, MultiDiscrete([3, 3, 3])),
        ("patrol", {"continuous": True}, Box(-1, 1, (2,))),
        ("steered", {}, Box(-1, 1, (2,))),
        ("steered", {"continuous": False}, MultiDiscrete([3, 3])),
    ],
)
def test_spaces_follow_the_declaration_of_any_game(game, options, space):
    with gymnasium.make(f"drillhall/{game}-v0", **options) as env:
        assert env.action_space == space
        assert list(env.unwrapped.features)[:2] == ["red_1_seen", "red_1_x"]
        check_env(env.unwrapped)


@pytest.mark.usefixtures("testgames")
def test_an_axis_is_continuous():
    with gymnasium.make("drillhall/steered-v0", role="red.1", agents="idle") as env:
        env.reset()
        assert env.step([-0.25])[1] == 0.25


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"preset": "youturn"}, ["--preset=youturn"]),
        ({"preset": "autoturn", "frame_skip": 4, "reward": "points"}, ["--preset=autoturn"]),
        ({"continuous": True, "params": {"tapper.enabled": True}}, ["--set=tapper.enabled=true"]),
        ({"role": "pilot", "agents": "random"}, ["--agent=random"]),
        ({"role": ["missile.fire", "bonus"], "reward": {"points": 1, "fortress_kills": 0.5}}, ["--agent=expert"]),
    ],
)
def test_an_episode_is_the_game_that_run_plays(options, flags, tmp_path):
    options = options | {"params": options.get("params", {}) | {"duration": "30s"}}
    rows, earned, terminated = [], 0, False
    with gymnasium.make(FORTRESS, **options) as env:
        env.reset(seed=7)
        env.action_space.seed(7)
        while not terminated:
            action = env.action_space.sample()
            view, reward, terminated, truncated, info = env.step(action)
            assert view in env.observation_space
            assert not truncated
            earned += reward
            turn = [0, 1, -1][action[0]] if action.dtype == np.int64 else float(action[0])
            named = zip(env.unwrapped.controls, action, strict=True)
            values = {name: turn if name == "ship.turn" else int(value > 0.5) for name, value in named}
            rows.append({"tick": 1 + len(rows) * options.get("frame_skip", 1)} | values)
    with (tmp_path / "inputs.csv").open("w", newline="") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows([*rows, {"tick": info["ticks"] + 1}])

    played = run("fortress", "--seed=7", "--set=duration=30s", "--inputs", tmp_path / "inputs.csv", *flags)
    assert info == {"scores": played["scores"], "ticks": played["ticks"]}
    assert info["scores"]["missiles_fired"] > 0
    reward = options.get("reward", "total")
    assert earned == sum(info["scores"][s] * w for s, w in ({reward: 1} if isinstance(reward, str) else reward).items())


def test_the_seed_in_the_info_repeats_the_game():
    with gymnasium.make(FORTRESS, preset="youturn") as env:
        first, info = env.reset()
        assert not np.array_equal(env.reset()[0], first)
        assert np.array_equal(env.reset(seed=info["seed"])[0], first)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [None, 7, 30])  # 30 steps is the whole game
def test_the_vector_environment_equals_single_ones(mode, limit):
    options = SHORT | {"max_episode_steps": limit}
    native = gymnasium.make_vec(FORTRESS, 3, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(FORTRESS, 3, "sync", {"autoreset_mode": mode}, **options)
    with closing(native), closing(singles):
        assert type(native).__module__ == "drillhall.envs"
        assert (native.action_space, native.observation_space) == (singles.action_space, singles.observation_space)
        assert data_equivalence(native.reset(seed=5), singles.reset(seed=5), exact=True)
        native.action_space.seed(1)
        singles.action_space.seed(1)
        ends = 0
        for step in range(70):
            got, want = native.step(native.action_space.sample()), singles.step(singles.action_space.sample())
            assert data_equivalence(got[:4], want[:4], exact=True)
            if limit != 7:  # or else only the native one can give scores
                assert data_equivalence(got[4], want[4], exact=True)
            mask = got[2] | got[3]
            ends += mask.sum()
            assert np.array_equal(got[4].get("final_info", got[4]).get("_scores", [False] * 3), mask)
            if step == 3:
                mask = np.array([False, True, False])
            if step == 3 or (mode is AutoresetMode.DISABLED and mask.any()):
                got, want = (envs.reset(options={"reset_mask": mask}) for envs in (native, singles))
                assert data_equivalence(got, want, exact=True)
        assert ends >= 6


def test_a_score_that_has_no_value_is_masked():
    options = {"role": "tapper", "params": {"duration": "460ms", "tapper.enabled": True}}
    with closing(gymnasium.make_vec(FORTRESS, 2, **options)) as envs:
        envs.reset(seed=[1, None])
        for step in range(10):
            *_, info = envs.step([[0], [step % 2]])
    assert info["scores"]["_tap_mean"].tolist() == [False, True]
    assert info["scores"]["tap_mean"][1] == 92


def test_gymnasiums_wrappers_work():
    with closing(gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(FORTRESS, 2, **SHORT))) as envs:
        envs.reset(seed=1)
        for _ in range(30):
            *_, info = envs.step(envs.action_space.sample())
    assert info["episode"]["r"].tolist() == info["scores"]["total"].tolist()


def test_a_truncated_game_has_scores():
    with gymnasium.make(FORTRESS, preset="youturn", max_episode_steps=1) as env:
        env.reset()
        assert env.step([0, 0, 1])[1:4] == (-2, False, True)
        assert env.unwrapped.scores()["missiles_fired"] == 1


def test_an_environment_can_be_sent_to_another_process():
    with gymnasium.make(FORTRESS, **SHORT).unwrapped as env, pickle.loads(pickle.dumps(env)) as copy:
        assert data_equivalence(env.reset(seed=3), copy.reset(seed=3), exact=True)


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ([0, 0], r"each of ship.turn, ship.thrust, missile.fire, so the shape must be \(3,\), not \(2,\)"),
        (1, r"not \(\)"),
        ({"ship.turn": 1}, "not a dict"),
        ([-1, 0, 1], "ship.turn is a whole number from 0 to 2, not -1"),
        ([0, 0.5, 1], "ship.thrust is a whole number from 0 to 1, not 0.5"),
        ([0, 0, np.nan], "not NaN"),
    ],
)
def test_a_bad_action_changes_nothing(action, complaint):
    with gymnasium.make(FORTRESS, **SHORT).unwrapped as env:
        env.reset(seed=1)
        want = env.step([1, 1, 1])
        env.reset(seed=1)
        with pytest.raises(ValueError, match=complaint):
            env.step(action)
        assert data_equivalence(env.step([1, 1, 1]), want, exact=True)


@pytest.mark.parametrize(
    ("options", "error", "complaint"),
    [
        ({"preset": "yourturn"}, ValueError, 'did you mean "youturn"'),
        ({"params": {"duration": 60}}, ValueError, "duration must be a time with its unit"),
        ({"role": "gunner"}, ValueError, "choose from: pilot, manager, ship.turn"),
        ({"reward": "score"}, ValueError, 'no score "score"'),
        ({"duration": "1m"}, TypeError, "parameters go in params="),
    ],
)
def test_bad_options(options, error, complaint):
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(error, match=complaint):
            make(FORTRESS, **options)


@pytest.mark.usefixtures("testgames")
def test_games_that_do_not_suit():
    with pytest.raises(ValueError, match="unpacked does not suit an environment: its views have no packed form"):
        gymnasium.make("drillhall/unpacked-v0")
    with pytest.raises(ValueError, match=r"patrol does not suit an environment: .* red\.1\.say"):
        gymnasium.make("drillhall/patrol-v0", role="red.1.say")


def test_calls_out_of_turn():
    env = gymnasium.make(FORTRESS, frame_skip=100, **SHORT).unwrapped
    envs = gymnasium.make_vec(FORTRESS, 1, frame_skip=100, autoreset_mode="Disabled", **SHORT)
    for made, action in (env, [0, 0, 0]), (envs, [[0, 0, 0]]):
        with pytest.raises(ResetNeeded):
            made.step(action)
        with pytest.raises(ValueError, match="a seed is from 0"):
            made.reset(seed=-1)
        made.reset(seed=2**64 - 1)
        assert made.step(action)[2]
        with pytest.raises(ResetNeeded):
            made.step(action)
        made.close()
        made.close()
        with pytest.raises(ClosedEnvironmentError):
            made.reset()
