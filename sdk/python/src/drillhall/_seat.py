"""One seat's turns, as docs/agents.md describes them, whatever carries the messages."""

import json
import logging
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, SupportsFloat

from ._errors import Error

log = logging.getLogger("drillhall")

Object = dict[str, Any]

# What to hold during the next tick: values by control, or an action as an environment takes it.
Action = Mapping[str, Any] | Iterable[SupportsFloat] | None


_MAX_STATUS, _MAX_NOTES = 12 << 10, 15 << 10  # bytes; a message of over 16 KiB would drop the agent


class _Notes:
    """What an agent has said of itself, until the end of its turn takes it along."""

    def __init__(self) -> None:
        self.status: Any = None
        self.lines: deque[str] = deque(maxlen=10_000)
        self._sent = "null"

    def take(self) -> Object:
        notes: Object = {}
        try:
            text = json.dumps(self.status, allow_nan=False, default=str)
            if len(text) > _MAX_STATUS:
                raise ValueError("it is larger than 12 KiB")
        except (TypeError, ValueError) as error:
            text = json.dumps(f"(its status cannot be shown: {error})")
        room = _MAX_NOTES
        if text != self._sent:
            notes["status"], self._sent, room = json.loads(text), text, room - len(text)
        while self.lines and (room := room - len(json.dumps(self.lines[0])) - 2) >= 0:
            notes.setdefault("printed", []).append(self.lines.popleft())
        return notes


@dataclass(frozen=True)
class Seat:
    """An agent's place in one trial."""

    attempt: str
    game: str
    roles: list[str]
    controls: list[str]
    scene: Any
    tick_ms: float
    seed: int  # for the agent's own draws
    features: list[str]  # the names of the numbers in Frame.packed
    welcome: Object = field(repr=False)  # the whole message
    _notes: _Notes = field(default_factory=_Notes, repr=False, compare=False)

    def report(self, status: Any) -> None:
        """Tells spectators and replays what the agent is doing, as anything that encodes to JSON."""
        self._notes.status = status

    def print(self, *values: object) -> None:
        """Prints a line that they show at this very tick, even if the agent is remote."""
        self._notes.lines.append(" ".join(map(str, values))[:1000])


@dataclass(frozen=True)
class Frame:
    """What a seat learns from one tick. Tick 0 is the briefing. Times are in milliseconds."""

    seat: Seat = field(repr=False)
    tick: int
    time: float
    hold: float
    view: Any
    packed: "array[float]"  # the observation that an environment would give; empty if the game has none
    events: list[Object]
    inputs: list[Object]  # the players', for a coach
    last: bool

    @property
    def features(self) -> dict[str, float]:
        """The packed view, by name."""
        return dict(zip(self.seat.features, self.packed, strict=True))


class Player(Protocol):
    def __init__(self, seat: Seat, /) -> None: ...
    def __call__(self, frame: Frame, /) -> Action: ...


Agent = Callable[[Frame], Action] | type[Player]
Ended = Callable[[Seat, Object], object]


def hold_seat(
    agent: Agent, ended: Ended | None, messages: Iterable[str | bytes], send: Callable[[list[str]], None]
) -> None:
    """Answers each frame with the messages of one turn, until the trial ends."""
    seat = None
    for text in messages:
        message = json.loads(text)
        if welcome := message.get("welcome"):
            seat, hands = _seat(welcome), _Hands(welcome["controls"])
            act = agent(seat) if isinstance(agent, type) else agent
            message["frame"] = welcome["frame"]
            # A line that was printed and left open before play was called spoils the first message.
            if spare := hands.harmless():
                send([json.dumps({"input": spare})])

        if seat and (frame := message.get("frame")):
            turn = [{"input": made} for made in hands.inputs(act(_frame(seat, frame)))]
            turn.append({"done": {"tick": frame["tick"], **seat._notes.take()}})
            send([json.dumps(m, allow_nan=False, default=_plain) for m in turn])
        elif end := message.get("end"):
            if seat and ended:
                ended(seat, end)
            return
        elif error := message.get("error"):
            if error["code"] == "over":  # before the agent could sit down
                return
            if error["code"] not in ("bad_input", "bad_message"):
                raise Error(f"drillhall has closed the seat: {error['message']}")
            log.warning("drillhall refused a message: %s", error["message"])
    raise Error("drillhall went away before the end of the trial")


def _seat(welcome: Object) -> Seat:
    return Seat(
        attempt=welcome["attempt"],
        game=welcome["game"],
        roles=welcome["roles"],
        controls=[control["name"] for control in welcome["controls"]],
        scene=welcome.get("scene"),
        tick_ms=welcome["tick_ms"],
        seed=welcome["agent"]["seed"],
        features=welcome["agent"].get("features", []),
        welcome=welcome,
    )


def _frame(seat: Seat, frame: Object) -> Frame:
    if "change" in frame:
        raise Error("drillhall sent a change in place of a view, as it does to a person's seat; use an agent's")
    return Frame(
        seat=seat,
        tick=frame["tick"],
        time=frame["time"],
        hold=frame.get("hold", 0),
        view=frame["view"],
        packed=array("f", frame.get("packed", ())),
        events=frame.get("events", []),
        inputs=frame.get("inputs", []),
        last=frame.get("last", False),
    )


def _plain(value: Any) -> Any:
    """Lets the arguments of a command be NumPy's numbers."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"an argument of a command cannot be {value!r}")
    return value.tolist()


class _Hands:
    """Turns what an agent wants held into inputs, which are changes."""

    def __init__(self, controls: list[Object]) -> None:
        self._kinds = {control["name"]: control["kind"] for control in controls}
        self._numbered = [control["name"] for control in controls if not control.get("args")]
        self._held = {name: 0.0 for name, kind in self._kinds.items() if kind != "command"}
        self._passed_over: set[str] = set()

    def harmless(self) -> Object | None:
        """Returns an input that changes nothing, if there is one."""
        return next(({"control": name, "value": value} for name, value in self._held.items()), None)

    def inputs(self, action: Action) -> list[Object]:
        wanted = {} if action is None else action if isinstance(action, Mapping) else self._name(action)
        # The seat is not told of other roles' controls, so it cannot tell one from a slip.
        for name in wanted.keys() - self._kinds.keys() - self._passed_over:
            self._passed_over.add(name)
            log.warning("%r is passed over, since this seat has only: %s", name, ", ".join(self._kinds))

        inputs: list[Object] = []
        for name, kind in self._kinds.items():
            given = wanted.get(name)
            if kind == "command":
                inputs += ({"control": name, "args": args} for args in _commands(name, given))
            elif (value := _value(name, kind, given)) != self._held[name]:
                self._held[name] = value
                inputs.append({"control": name, "value": value})
        return inputs

    def _name(self, action: Iterable[SupportsFloat]) -> Object:
        """Reads an environment's action, discrete or continuous, as internal/batch/action.go does."""
        try:
            numbers = dict(zip(self._numbered, array("f", map(float, action)), strict=True))
        except (TypeError, ValueError):
            names = ", ".join(self._numbered)
            raise ValueError(f"an agent returns a dict, or a number for each of {names}, not {action!r}") from None
        wanted: Object = {}
        for name, number in numbers.items():
            if self._kinds[name] == "axis":
                wanted[name] = -1 if number == 2 else number
            elif 0 <= number <= 1:
                wanted[name] = number > 0.5
            else:
                raise ValueError(f"the action for {name} is from 0 to 1, not {number}")
        return wanted


def _value(name: str, kind: str, given: Any) -> float:
    value = 0.0 if given is None else float(given) if isinstance(given, SupportsFloat) else None
    if kind == "button" and value not in (0, 1):
        raise ValueError(f"{name} is a button, so its value is 0 or 1, not {given!r}")
    if value is None or not -1 <= value <= 1:
        raise ValueError(f"{name} is an axis, so its value is from -1 to 1, not {given!r}")
    return value


def _commands(name: str, given: Any) -> list[Object]:
    """Returns the arguments of each time that a command is given."""
    several = given if isinstance(given, list | tuple) else [given]
    if not all(args is None or isinstance(args, Mapping) or args in (0, 1) for args in several):
        raise ValueError(f"{name} is a command, so it takes a dict of arguments or a list of them, not {given!r}")
    return [dict(args) if isinstance(args, Mapping) else {} for args in several if isinstance(args, Mapping) or args]
