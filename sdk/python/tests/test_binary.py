import gc
import sys

import gymnasium
import pytest
from drillhall import BinaryError

from support import FORTRESS, python


def test_gymnasium_can_import_the_package_itself():
    ran = python(
        "-c", f"import gymnasium; print(gymnasium.make('drillhall:{FORTRESS}', preset='youturn').action_space)"
    )
    assert (ran.stdout, ran.stderr) == ("MultiDiscrete([3 2 2])\n", "")


def test_a_missing_binary_is_explained_only_when_it_is_needed():
    ran = python("-c", f"import drillhall, gymnasium; print('imported'); gymnasium.make('{FORTRESS}')", PATH="")
    assert ran.stdout == "imported\n"
    assert "BinaryError: The drillhall program is not on your PATH" in ran.stderr
    assert "go install ./cmd/drillhall" in ran.stderr


def test_the_extras_are_optional():
    hide = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None, numpy=None)"
    ran = python("-c", hide + "; import drillhall; print('imported'); import drillhall.parallel", PATH="")
    assert ran.stdout == "imported\n"
    assert "pip install pettingzoo" in ran.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("#!/bin/sh\necho 'unexpected argument batch' >&2; exit 80", "is too old"),
        ("""#!/bin/sh\necho '{"protocol": 0, "games": []}'""", "is too old"),
        ("for another processor", "does not run"),
    ],
)
def test_an_unfit_binary(script, complaint, tmp_path, monkeypatch):
    (tmp_path / "drillhall").write_text(script)
    (tmp_path / "drillhall").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BinaryError, match=complaint + ".*go install"):
        gymnasium.make(FORTRESS)


def test_a_dead_server_is_reported_and_replaced():
    with gymnasium.make(FORTRESS) as env:
        first, _ = env.reset(seed=1)
        env.unwrapped._batch._server._process.kill()
        for _ in range(2):
            with pytest.raises(BinaryError, match="drillhall has stopped"):
                env.unwrapped.step(env.action_space.sample())
        assert (env.reset(seed=1)[0] == first).all()


@pytest.mark.usefixtures("testgames")
def test_a_game_that_breaks_says_where():
    with gymnasium.make("drillhall/patrol-v0", params={"panic_at": 1}) as env:
        env.reset(seed=9)
        with pytest.raises(BinaryError, match="seed 9, tick 1: panic: patrol was told to"):
            env.step([0, 0])


def test_an_interrupted_step_never_answers_the_next(monkeypatch):
    class Interrupted:
        def read(self, _):
            raise KeyboardInterrupt

    with gymnasium.make(FORTRESS).unwrapped as env:
        first, _ = env.reset(seed=1)
        with monkeypatch.context() as patch:
            patch.setattr(env._batch._server, "_answers", Interrupted())
            with pytest.raises(KeyboardInterrupt):
                env.step(env.action_space.sample())
        with pytest.raises(BinaryError, match="interrupted"):
            env.step(env.action_space.sample())
        assert (env.reset(seed=1)[0] == first).all()


def test_a_forgotten_environment_leaves_no_process():
    env = gymnasium.make(FORTRESS)
    process = env.unwrapped._batch._server._process
    del env
    gc.collect()
    assert process.poll() is not None
