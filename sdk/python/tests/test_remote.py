import json
import queue
import re
import socket
import subprocess
import threading
from contextlib import contextmanager

import drillhall
import pytest
from websockets.sync.client import connect

from support import ROOT, as_program, python, run

BOT = ROOT / "examples/learner/bot.py"
SHORT = ["fortress", "--set=duration=10s", "--deadline=30s"]


@contextmanager
def waiting(*args):
    """Starts drillhall, and yields it with the address that it gives for a remote agent."""
    with subprocess.Popen(["drillhall", *args], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process, next(found[0] for line in process.stdout if (found := re.search(r"ws://\S+", line)))
        finally:
            process.kill()


def test_one_file_plays_alike_as_a_subprocess_and_remotely():
    with waiting("run", *SHORT, "--json", "--agent=pilot=remote") as (process, address):
        ran = python(BOT, address)
        assert (ran.returncode, ran.stderr) == (0, "")
        (remotely,) = json.load(process.stdout)
    assert remotely["scores"] == run(*SHORT, "--agent", "pilot=" + as_program(BOT))["scores"]


def test_seats_are_held_at_once_and_each_has_its_own_memory():
    together, played = threading.Barrier(2, timeout=20), []

    class Counter:
        def __init__(self, seat):
            together.wait()
            self.ticks = []
            played.append((seat.attempt, *seat.roles, self.ticks))

        def __call__(self, frame):
            self.ticks.append(frame.tick)

    with waiting("run", "fortress", "--set=duration=460ms", "--games=2", "--agent=remote") as (process, address):
        drillhall.play(Counter, address)
        assert process.wait(20) == 0
    ticks = list(range(11))
    assert sorted(played) == [(f"seed-{n}", role, ticks) for n in (1, 2) for role in ("manager", "pilot")]


def test_an_exception_costs_one_seat(caplog):
    ends = {}

    def act(frame):
        if frame.seat.roles == ["manager"] and frame.tick == 3:
            raise ZeroDivisionError

    with (
        waiting("run", "fortress", "--set=duration=460ms", "--agent=remote") as (_, address),
        pytest.raises(drillhall.Error, match="lost 1 of its seats"),
    ):
        drillhall.play(act, address, ended=lambda seat, end: ends.update({seat.roles[0]: end["status"]}))
    assert ends == {"pilot": "completed"}
    assert "ZeroDivisionError" in caplog.text


def test_bad_addresses():
    with waiting("run", "fortress", "--agent=remote") as (_, address):
        with pytest.raises(drillhall.Error, match="refused the agent: that is not an agent's token"):
            drillhall.play(print, address + "0")
        with pytest.raises(ValueError, match="ends in # and its token"):
            drillhall.play(print, address.partition("#")[0])
        with pytest.raises(ValueError, match="ws://HOST"):
            drillhall.play(print, address.replace("ws:", "http:"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(drillhall.Error, match="cannot reach drillhall"):
            drillhall.play(print, f"ws://127.0.0.1:{deaf.getsockname()[1]}/ws/agent#token")


def test_it_connects_again_after_a_restart(tmp_path, monkeypatch):
    study = (ROOT / "examples/learner/study.yaml").read_text().replace("program:", "remote:")
    (tmp_path / "study.yaml").write_text(study)
    serve = ["serve", "--study", tmp_path / "study.yaml", "--data", tmp_path / "data", "--listen"]
    registered = queue.Queue()
    monkeypatch.setattr("drillhall._remote.log.info", lambda _, name: registered.put(name))

    def play(address):
        try:
            drillhall.play(print, address)
        except drillhall.Error as error:
            registered.put(str(error))

    with waiting(*serve, "127.0.0.1:0") as (_, address):
        threading.Thread(target=play, args=[address], daemon=True).start()
        assert registered.get(timeout=20) == "learner"
    with waiting(*serve, address.split("/")[2]):
        assert registered.get(timeout=20) == "learner"
        with connect(address.partition("#")[0]) as rival:
            rival.send(json.dumps({"hello": {"protocol": 1, "token": address.partition("#")[2]}}))
            assert "another program has connected" in registered.get(timeout=20)
