"""The accident's knowledge base drives a simulation that shares nothing with drillhall but NATS."""

import socket
import subprocess
import sys
from contextlib import ExitStack

from support import ROOT, drillhall


def test_a_director_on_its_own_runs_an_outside_simulation(tmp_path):
    with ExitStack() as stack:

        def start(*command):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen([str(part) for part in command], text=True, **pipes))
            stack.callback(process.kill)
            return process

        def turn(command):
            print(command, file=game.stdin, flush=True)
            return read()

        def read():
            lines = [game.stdout.readline()]
            while lines[-1] and not lines[-1].startswith("["):
                lines.append(game.stdout.readline())
            return "".join(lines)

        with socket.create_server(("127.0.0.1", 0)) as spare:
            address = f"127.0.0.1:{spare.getsockname()[1]}"
        flags = ["--data", tmp_path, "--listen", "127.0.0.1:0", "--nats-listen", address, "--no-director"]
        start("drillhall", "serve", *flags).stdout.readline()
        to_direct = drillhall("credentials", "director", "--data", tmp_path).strip()
        to_play = drillhall("credentials", "simulation", "text", "--data", tmp_path).strip()
        director = start("drillhall", "director", "--nats", to_direct)

        examples = ROOT / "examples"
        files = [examples / "textsim/textsim.py", to_play, examples / "accident/rules.yaml"]
        game = start(sys.executable, *files, "--plan", "0:10 cries in pain")
        assert "You see: patrol_car, van, taxi, rider" in read()
        assert turn("wait 15") == "You hear a groan from the rider.\nrider: My leg! Please, help me!\n[0:15]\n"
        assert turn("wait 230") == "The injured passenger has stopped moving.\n[4:05]\n"
        assert turn("look rider").startswith("Unconscious")

        # Another director takes over, and repeats nothing.
        director.kill()
        start("drillhall", "director", "--nats", to_direct)
        assert turn("do call_ambulance") == "operations: An ambulance is on its way.\n[4:05]\n"
        later = turn("wait 125")
        assert "The ambulance is here." in later
        assert "runs into the scene" in later

        assert turn("quit") == ""
        assert game.wait() == 0
