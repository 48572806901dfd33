"""Runs an agent as drillhall's subprocess, or as a remote program."""

import os
import sys

from ._seat import Agent, Ended, hold_seat

_USAGE = """This is an agent for drillhall. Have drillhall start it:

    drillhall run GAME --agent "ROLE=exec:python {name}"

or give it the address of a remote agent:

    python {name} ws://HOST/ws/agent#TOKEN"""


def play(agent: Agent, address: str | None = None, *, ended: Ended | None = None) -> None:
    """Plays until drillhall has no more for the agent to do.

    Args:
        agent: a function from a Frame to an Action. Or a class, for an agent with a memory: each seat gets an
            instance, which is made with the Seat and called with each Frame.
        address: that of a remote agent, by default any ws:// or wss:// argument of this program. Each seat then
            has a thread of its own. Without one, this process must have been started by drillhall.
        ended: called after each trial with the Seat, and a dict of its "status" and any "scores".
    """
    address = address or next((arg for arg in sys.argv[1:] if arg.startswith(("ws://", "wss://"))), None)
    if address:
        from ._remote import play_remotely  # whose imports a subprocess need not wait for

        play_remotely(agent, ended, address)
    elif os.isatty(0):
        sys.exit(_USAGE.format(name=sys.argv[0]))
    else:
        _play_as_subprocess(agent, ended)


def _play_as_subprocess(agent: Agent, ended: Ended | None) -> None:
    with os.fdopen(os.dup(0), "rb") as messages, os.fdopen(os.dup(1), "wb") as answers:
        # Whatever else is printed, by C libraries too, goes to standard error. So does what is still in Python's
        # buffer from before this call.
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)

        def send(turn: list[str]) -> None:
            answers.write(("\n".join(turn) + "\n").encode())
            answers.flush()

        hold_seat(agent, ended, messages, send)
