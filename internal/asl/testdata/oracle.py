"""Runs AgentSpeak programs under Python's agentspeak package, which is only ever used here.

It reads a JSON list of programs, and writes what each printed, ending with FAILS if it failed.
"""

import contextlib
import io
import json
import logging
import re
import sys

import agentspeak.runtime
import agentspeak.stdlib


def run(program):
    source, printed, ending = io.StringIO(program), io.StringIO(), ""
    source.name = "me.asl"
    with contextlib.redirect_stdout(printed):
        try:
            environment = agentspeak.runtime.Environment()
            environment.build_agent(source, agentspeak.stdlib.actions)
            environment.run()
        except Exception:
            ending = "FAILS\n"
    text = re.sub(r"\x1b\[[\d;]*m", "", printed.getvalue())
    return re.sub(r"_X_\w+", "_", re.sub(r"(?m)^me ", "", text)) + ending


logging.disable()
json.dump([run(program) for program in json.load(sys.stdin)], sys.stdout)
