import json
import subprocess
from textwrap import dedent

import gymnasium
import numpy as np
import pytest
from drillhall import Recording
from drillhall._seat import _Hands

from support import FORTRESS, ROOT, as_program, run

BOT = ROOT / "examples/learner/bot.py"
SHORT = ["fortress", "--set=duration=10s", "--deadline=30s"]


def write(tmp_path, source):
    (tmp_path / "agent.py").write_text(dedent(source))
    return tmp_path / "agent.py"


def test_the_ten_line_agent():
    source = BOT.read_text()
    assert sum(bool(line) for line in source.splitlines()) <= 10
    assert source in (ROOT / "docs/python.md").read_text()
    played = run(*SHORT, "--agent", "pilot=" + as_program(BOT))
    assert played["scores"]["fortress_kills"] > 0
    assert not any(played["conduct"]["pilot"].values())


@pytest.mark.parametrize("continuous", [False, True])
def test_a_live_agent_gets_the_numbers_that_it_was_trained_on(continuous, tmp_path):
    with gymnasium.make(FORTRESS, role="pilot", continuous=continuous, params={"duration": "10s"}) as env:
        views, actions, over = [env.reset(seed=3)[0]], [], False
        while not over:
            actions.append(env.action_space.sample())
            view, _, over, _, info = env.step(actions[-1])
            views.append(view)
    np.save(tmp_path / "actions.npy", [*actions, actions[0]])
    agent = """
        import json, pathlib, drillhall, numpy
        actions, views = numpy.load("actions.npy"), []

        def act(frame):
            views.append(numpy.asarray(frame.packed))
            return actions[frame.tick]

        def ended(seat, end):
            numpy.save("views.npy", views)
            pathlib.Path("end.json").write_text(json.dumps([seat.features, end]))

        drillhall.play(act, ended=ended)
    """
    run(*SHORT, "--seed=3", "--agent", "pilot=" + as_program(write(tmp_path, agent)), cwd=tmp_path)
    live = np.load(tmp_path / "views.npy")
    assert live.dtype == np.float32
    assert np.array_equal(live, views)
    end = {"status": "completed", "scores": info["scores"]}
    assert json.loads((tmp_path / "end.json").read_text()) == [list(env.unwrapped.features), end]


@pytest.mark.parametrize("flags", [[], ["-u"]])
def test_printing_breaks_nothing(flags, tmp_path, capfd):
    agent = """
        import os, sys, drillhall
        print("loading", end="")
        early = sys.stdout

        def act(frame):
            if frame.tick == 1:
                print("from Python")
                print("from an old handle", file=early, flush=True)
                os.write(1, b"from C\\n")
                assert sys.stdin.read() == ""
            return {"missile.fire": frame.tick % 50 == 0, "ship.thrsut": 1}

        drillhall.play(act)
    """
    played = run(*SHORT, "--agent", "pilot=" + as_program(write(tmp_path, agent), *flags))
    assert played["scores"]["missiles_fired"] == 5
    printed = capfd.readouterr().err
    assert all(text in printed for text in ("loading", "from Python", "from an old handle", "from C"))
    assert printed.count("'ship.thrsut' is passed over, since this seat has only: ship.turn, ship.thrust") == 1


def test_a_mistake_is_shown(tmp_path, capfd):
    agent = write(tmp_path, "import drillhall; drillhall.play(lambda frame: {'ship.turn': 5})")
    with pytest.raises(subprocess.CalledProcessError):
        run(*SHORT, "--agent", "pilot=" + as_program(agent))
    assert "ValueError: ship.turn is an axis, so its value is from -1 to 1, not 5" in capfd.readouterr().err


@pytest.mark.usefixtures("testgames")
def test_commands_and_events(tmp_path):
    agent = """
        import drillhall

        def act(frame):
            heard = [{"text": event["value"] + "!"} for event in frame.events]
            return {"red.1.say": heard if frame.tick else {"text": "hey"}}

        drillhall.play(act)
    """
    seat = "red.1=" + as_program(write(tmp_path, agent))
    run("patrol", "--set=duration=30ms", "--agent=idle", "--agent", seat, "--record", tmp_path / "game")
    assert [event["value"] for tick in Recording(tmp_path / "game") for event in tick.events] == [
        "hey",
        "hey!",
        "hey!!",
    ]


CONTROLS = [
    {"name": "turn", "kind": "axis"},
    {"name": "say", "kind": "command", "args": [{"name": "text", "type": "text"}]},
    {"name": "fire", "kind": "button"},
    {"name": "drop", "kind": "command"},
]


def test_hands_send_only_changes():
    hands = _Hands(CONTROLS)
    turn, drop = {"control": "turn", "value": -1}, {"control": "drop", "args": {}}
    assert hands.inputs({"turn": np.int64(-1), "fire": np.False_, "drop": True}) == [turn, drop]
    assert hands.inputs([2, 0, 1]) == [drop]
    assert hands.inputs(np.array([-1, 0.9, 0.1])) == [{"control": "fire", "value": 1}]
    assert hands.inputs(None) == [{"control": "turn", "value": 0}, {"control": "fire", "value": 0}]


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ({"fire": 0.5}, "fire is a button"),
        ({"turn": "left"}, "turn is an axis"),
        ({"turn": float("nan")}, "turn is an axis"),
        ({"say": "hello"}, "say is a command"),
        ([0, 0], "a number for each of turn, fire, drop"),
        (3, "a number for each of turn, fire, drop"),
        ([0, 2, 0], "fire is from 0 to 1"),
    ],
)
def test_bad_actions(action, complaint):
    with pytest.raises(ValueError, match=complaint):
        _Hands(CONTROLS).inputs(action)
