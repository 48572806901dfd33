"""A remote agent: one socket on which seats are offered, and one more for each seat."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin

from websockets.exceptions import InvalidURI, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._errors import Error
from ._seat import Agent, Ended, Object, hold_seat, log

_PROTOCOL = 1
_MAX_MESSAGE = 32 << 20
_LONGEST_WAIT = 10  # seconds between tries to connect again


@contextmanager
def _greet(url: str, token: str) -> Iterator[ClientConnection]:
    with connect(url, compression=None, max_size=_MAX_MESSAGE) as socket:
        socket.send(json.dumps({"hello": {"protocol": _PROTOCOL, "token": token}}))
        yield socket


def play_remotely(agent: Agent, ended: Ended | None, address: str) -> None:
    url, _, token = address.partition("#")
    if not token:
        raise ValueError("the address of a remote agent ends in # and its token; in a shell, put it in quotes")
    threads: list[threading.Thread] = []
    lost: list[str] = []

    def sit(offer: Object) -> None:
        try:
            with _greet(urljoin(url.removesuffix("ws/agent"), offer["url"]), offer["ticket"]) as socket:

                def send(turn: list[str]) -> None:
                    for message in turn:
                        socket.send(message)

                hold_seat(agent, ended, socket, send)
        except Exception:  # which must cost no other seat
            log.exception("lost the seat in %s", offer["attempt"])
            lost.append(offer["attempt"])

    for offer in _offers(url, token):
        threads = [thread for thread in threads if thread.is_alive()]
        threads.append(threading.Thread(target=sit, args=[offer], name=offer["attempt"], daemon=True))
        threads[-1].start()
    for thread in threads:
        thread.join()
    if lost:
        raise Error(f"the agent lost {len(lost)} of its seats, the first in {lost[0]}")


def _offers(url: str, token: str) -> Iterator[Object]:
    """Yields each seat that is offered, until drillhall says that there will be no more."""
    wait = 0.0  # until it has registered, since a wrong address would never come right
    while True:
        try:
            with _greet(url, token) as socket:
                for text in socket:
                    message = json.loads(text)
                    if "registered" in message:
                        log.info("registered as %s", message["registered"]["name"])
                        wait = 0.25
                    elif "seat" in message:
                        yield message["seat"]
                    elif "error" in message:
                        if message["error"]["code"] == "over":
                            return
                        if message["error"]["code"] != "internal":
                            raise Error(f"drillhall refused the agent: {message['error']['message']}")
            cause = "it closed the connection"
        except InvalidURI as error:
            raise ValueError(f"the address of a remote agent is ws://HOST/ws/agent#TOKEN: {error}") from None
        except (OSError, WebSocketException) as error:
            cause = str(error)
        if not wait:
            raise Error(f"cannot reach drillhall at {url}: {cause}")
        log.warning("lost drillhall at %s (%s); trying again in %g s", url, cause, wait)
        time.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)
