"""The troop kit for capture the flag: the working cycle of JGOMAS over a list of tasks.

    from drillhall import ctf

    class Cautious(ctf.Troop):
        def check_medic_action(self, call):
            return self.health > 50

    ctf.play(Cautious)

It follows games/ctf/kit.go and kit.star step for step, except that one tick's commands are sent
in the order in which the game declares them. docs/python.md lists all that is here.
"""

import difflib
import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from . import _play
from ._field import Map, Point
from ._seat import Action, Ended, Frame, Object, Seat, log

__all__ = ["Map", "Message", "Pack", "Point", "Sighting", "Task", "Troop", "play"]

Phase = Literal["STANDING", "GOTO_TARGET", "TARGET_REACHED"]

_DUTY, _CALL, _FLAG = 1000, 2000, 3000  # priorities
_ANSWERS = {"medic": "give_medic_packs", "ammo": "give_ammo_packs", "backup": "give_backup"}
_BODY = 2  # how near a round must pass to hit


@dataclass(frozen=True)
class Sighting:
    """What can be seen of another troop."""

    id: str
    team: str
    rank: str
    pos: Point
    heading: float
    health: int
    flag: bool


@dataclass(frozen=True)
class Pack:
    id: int
    kind: str  # "medic", "ammo" or "flag"
    pos: Point


@dataclass(frozen=True)
class Message:
    """One from a teammate. If it is a call, it names the service and the caller's place."""

    sender: str
    performative: str
    protocol: str
    conversation: str
    content: str
    call: str | None = None
    at: Point | None = None


@dataclass
class Task:
    """Something to do at a place. A troop has at most one of each kind."""

    kind: str
    pos: Point
    priority: float


_Thing = TypeVar("_Thing", Sighting, Pack)


class Troop:
    """The stock troop. Override any of its hooks, which come first below, and keep what you like in self."""

    # As it is now. Each is set before any hook is called.
    id: str
    name: str
    team: str
    rank: str
    pos: Point
    velocity: Point
    heading: float  # in degrees from +x towards +z
    health: int
    ammo: int
    power: int
    flag: bool  # it carries the flag
    route: list[Point]
    services: list[str]
    time: float  # in milliseconds
    events: list[Object]  # its own, since the last frame

    # What it saw when it last looked. The packs include the flag.
    enemies: list[Sighting]
    friends: list[Sighting]
    packs: list[Pack]

    phase: Phase
    tasks: dict[str, Task]  # by kind; hooks may change their priorities
    task: Task | None  # the one in hand, unless it is STANDING

    scene: Object
    map: Map
    does: Object  # what its rank can do
    random: random.Random  # seeded by the match and the troop

    _patrol: list[Point]
    _turned: float

    # The hooks

    def update_targets(self) -> None:
        """May add tasks or change their priorities, before one is picked."""

    def should_update_targets(self) -> bool:
        """Says whether a troop that is on its way should pick again."""
        return False

    def get_agent_to_aim(self) -> Sighting | None:
        """Returns whom to shoot at."""
        return self.nearest(self.enemies)

    def perform_look_action(self) -> None:
        """Acts on what has just been seen."""

    def check_medic_action(self, call: Message) -> bool:
        """Says whether to answer a teammate's call. So do the next two."""
        return True

    def check_ammo_action(self, call: Message) -> bool:
        return True

    def check_backup_action(self, call: Message) -> bool:
        return True

    def on_message(self, message: Message) -> None:
        """Is given every message but those three calls."""

    def choose_duty(self) -> None:
        """Is called in each tick that finds the troop with no task."""
        if self.team == "axis":
            self._patrol = self._patrol or [self.point_near(self.map.flag, 25) for _ in range(3)]
            self.add_task("patrol", self._patrol[0], _DUTY)
            self._patrol.append(self._patrol.pop(0))
        elif self.pos.distance(self.map.flag) > 1:
            self.add_task("get_flag", self.map.flag, _DUTY)
        elif self.time >= self._turned + 2000:
            self._turned = self.time
            self.turn(math.degrees(0.375))
            self.make_packs()

    def perform_task(self, task: Task) -> bool | None:
        """Is called at a task's place, and again each tick for as long as it returns True."""
        if task.kind in ("patrol", _ANSWERS["medic"], _ANSWERS["ammo"]):
            self.make_packs()
        return False

    def find_path(self, goal: Point) -> Sequence[tuple[float, float]] | None:
        """Returns the corners of the way to a goal, to be walked in straight lines. None leaves that to the kit."""
        return None

    # What it can work out

    def sees(self, p: Point) -> bool:
        off = (self.pos.bearing(p) - self.heading + 180) % 360 - 180
        near = self.pos.distance(p) < self.does["sight"]
        return near and abs(off) <= self.scene["cone"] and self.map.is_clear(self.pos, p)

    def nearest(self, things: Iterable[_Thing]) -> _Thing | None:
        return min(things, key=lambda thing: self.pos.distance(thing.pos), default=None)

    def friend_in_line(self, p: Point) -> bool:
        """Says whether a round that is fired at a point would first meet a friend who is in sight."""
        for friend in self.friends:
            far, off = self.pos.distance(friend.pos), math.radians(self.pos.bearing(friend.pos) - self.pos.bearing(p))
            if far >= _BODY and 0 < far * math.cos(off) <= self.pos.distance(p) and abs(far * math.sin(off)) < _BODY:
                return True
        return False

    def point_near(self, centre: Point, within: int) -> Point:
        """Returns a random point on the floor, up to so many units off in x and in z, or else the centre."""
        tries = (Point(*(n + self.random.randint(-within, within) for n in centre)) for _ in range(100))
        return next(filter(self.map.is_floor, tries), centre)

    # What it can do

    def add_task(self, kind: str, pos: tuple[float, float], priority: float) -> None:
        """Adds one, in place of any of the same kind."""
        self.tasks[kind] = Task(kind, Point(*pos), priority)

    def drop_task(self, kind: str) -> None:
        self.tasks.pop(kind, None)

    def shoot(self, p: Point) -> None:
        if self.ammo > 0:
            self._order("shoot_at", x=p[0], z=p[1])

    def look_at(self, p: Point) -> None:
        """Faces a point, unless it is walking."""
        self._order("look_at", x=p[0], z=p[1])

    def turn(self, degrees: float) -> None:
        """Turns to the right, unless it is walking."""
        self.look_at(self.pos.step(self.heading + degrees, 100))

    def make_packs(self) -> None:
        """Makes as many as its rank and power allow."""
        if self.does.get("packs") and self.power >= self.scene["pack_cost"]:
            self._orders[f"{self.id}.supply"] = 1

    def call(self, service: str) -> None:
        """Calls for "medic", "ammo", "backup" or any other service."""
        self._order("call", service=service)

    def offer(self, service: str) -> None:
        self._order("offer", service=service)

    def withdraw(self, service: str) -> None:
        self._order("withdraw", service=service)

    def ask(self, service: str) -> None:
        """Looks up who offers it. The answer is the event "directory"."""
        self._order("ask", service=service)

    def send(
        self,
        to: str | Iterable[str],
        performative: str,
        content: object = "",
        conversation: str = "",
        protocol: str = "",
    ) -> None:
        """Sends a message to IDs, names or services."""
        to = to if isinstance(to, str) else ",".join(to)
        self._order(
            "send", to=to, performative=performative, content=str(content), conversation=conversation, protocol=protocol
        )

    def reply(self, message: Message, performative: str, content: object = "") -> None:
        self.send(message.sender, performative, content, message.conversation, message.protocol)

    def print(self, *values: object) -> None:
        """Prints a line that spectators and replays show at this very tick, even if the agent is remote."""
        self._seat.print(*values)

    # The cycle

    def _enlist(self, seat: Seat, state: Object, field: Map) -> None:
        """Stands in for __init__, which is left to the student."""
        self._seat, self.scene, self.map = seat, seat.scene, field
        self.does = next(rank for rank in seat.scene["ranks"] if rank["name"] == state["rank"])
        self.random = random.Random(f"{seat.seed} {state['id']}")
        self.phase, self.tasks, self.task = "STANDING", {}, None
        self.enemies, self.friends, self.packs = [], [], []
        self._patrol, self._turned = [], 0
        self._path: list[Point] = []  # the legs still to walk
        self._walk_by = "go_to"
        self._ordered: float | None = None  # when it last set off

    def _order(self, operation: str, **args: Any) -> None:
        self._orders.setdefault(f"{self.id}.{operation}", []).append(args)

    def _act(self, frame: Frame, state: Object, orders: Object) -> None:
        points = {"pos": Point(**state["pos"]), "velocity": Point(**state["velocity"])}
        vars(self).update(state, **points, route=[Point(**p) for p in state["route"]])
        self.time, self.events, self._orders = frame.time, [e for e in frame.events if e.get("to") == self.id], orders
        if self.health == 0:
            return
        if frame.view["looked"]:
            self._perceive(frame.view)
        for event in self.events:
            if event["name"] == "message":
                self._receive(event["value"])
            elif (
                event["name"] == "blocked" and self.phase == "GOTO_TARGET" and Point(**event["value"]) == self._path[0]
            ):
                self._finish()
        if self.flag and "go_home" not in self.tasks:
            self.drop_task("get_flag")
            self.add_task("go_home", self.map.homes["allied"], _FLAG)
        if frame.view["looked"]:
            self.perform_look_action()
            if target := self.get_agent_to_aim():
                if not hasattr(target, "pos"):
                    raise TypeError(f"get_agent_to_aim must return one of self.enemies, or None, not {target!r}")
                self.shoot(target.pos)
        self._work()

    def _perceive(self, view: Object) -> None:
        others = view["seen"] + [t for t in view["troops"] if t["health"] > 0 and t["id"] != self.id]
        seen = [
            Sighting(t["id"], t["team"], t["rank"], Point(**t["pos"]), t["heading"], t["health"], t["flag"])
            for t in others
        ]
        self.packs = [Pack(p["id"], p["kind"], Point(**p["pos"])) for p in view["packs"]]
        if len(view["troops"]) > 1:  # then the view holds what any of them sees
            seen, self.packs = [t for t in seen if self.sees(t.pos)], [p for p in self.packs if self.sees(p.pos)]
        self.enemies = [t for t in seen if t.team != self.team]
        self.friends = [t for t in seen if t.team == self.team]

    def _receive(self, m: Object) -> None:
        at = Point(**m["at"]) if "at" in m else None
        message = Message(
            m["from"], m["performative"], m["protocol"], m["conversation"], m["content"], m.get("call"), at
        )
        if message.call not in _ANSWERS or not at:
            self.on_message(message)
        elif getattr(self, f"check_{message.call}_action")(message):
            self.add_task(_ANSWERS[message.call], at, _CALL)
            self.reply(message, "agree")
        else:
            self.reply(message, "refuse")

    def _work(self) -> None:
        walking = self.phase == "GOTO_TARGET"
        if self.phase != "STANDING" and (not self._in_hand(self._best()) or (walking and self.should_update_targets())):
            self.phase = "STANDING"
        if self.phase == "STANDING":
            self._pick(walking)
        if self.phase == "GOTO_TARGET":
            self._walk()
        elif self.phase == "TARGET_REACHED" and self.task and not self.perform_task(self.task):
            self._finish()

    def _best(self) -> Task | None:
        """Of those with the highest priority, it is the oldest."""
        return max(self.tasks.values(), key=lambda task: task.priority, default=None)

    def _in_hand(self, task: Task | None) -> bool:
        return bool(task and self.task and (task.kind, task.pos) == (self.task.kind, self.task.pos))

    def _pick(self, walking: bool) -> None:
        if not self.tasks:
            self.choose_duty()
        self.update_targets()
        if not (best := self._best()):
            self._halt()
            return
        same = walking and self._in_hand(best)
        self.task, self.phase = replace(best), "GOTO_TARGET"
        if same:
            return
        path, self._walk_by, self._ordered = self.find_path(best.pos), "walk_to", None
        if path is None and self.scene["routes"]:
            path, self._walk_by = [best.pos], "go_to"
        try:
            self._path = self.map.route(self.pos, best.pos) if path is None else [Point(*map(float, p)) for p in path]
        except (TypeError, ValueError):
            raise TypeError(f"find_path must return a list of points, or None, not {path!r}") from None
        if not self._path:
            self._finish()

    def _walk(self) -> None:
        """Gives the order for each leg in turn, and again if the troop has been stopped."""
        while self._path and self.pos.distance(self._path[0]) < 0.1:
            self._path, self._ordered = self._path[1:], None
        if not self._path:
            self.phase = "TARGET_REACHED"
            self._halt()
        elif not self.map.is_floor(self._path[0]):
            self._finish()
        elif self._ordered is None or not (self.route or self.time < self._ordered + 1000):
            self._ordered = self.time
            self._order(self._walk_by, **self._path[0]._asdict())

    def _halt(self) -> None:
        if self.route:
            self._order("stop")

    def _finish(self) -> None:
        """Strikes off the task in hand, whether it is done or out of reach."""
        self.tasks = {kind: task for kind, task in self.tasks.items() if not self._in_hand(task)}
        self.phase = "STANDING"

    def _status(self) -> Object:
        if self.health == 0:
            return {"task": "none"}
        said: Object = {
            "task": self.task.kind if self.task and self.phase != "STANDING" else "none",
            "phase": self.phase,
        }
        tasks = [f"{t.kind} at {int(t.pos.x)}, {int(t.pos.z)} (priority {t.priority:g})" for t in self.tasks.values()]
        return said | {"tasks": tasks} if tasks else said


def play(troop: type[Troop] = Troop, address: str | None = None, *, ended: Ended | None = None) -> None:
    """Plays each troop that drillhall gives this program with an instance of a class. See drillhall.play."""
    if not (isinstance(troop, type) and issubclass(troop, Troop)):
        raise TypeError(f"ctf.play takes a subclass of ctf.Troop, not {troop!r}")
    hooks = [name for name in vars(Troop) if not name.startswith("_")]
    for name in vars(troop).keys() - vars(Troop).keys():
        for meant in difflib.get_close_matches(name.lower(), hooks, n=1, cutoff=0.85):
            log.warning("%s.%s is no hook, so the kit never calls it; did you mean %s?", troop.__name__, name, meant)

    class Squad:
        """The agent for a seat, which usually has one troop."""

        def __init__(self, seat: Seat) -> None:
            if seat.game != "ctf":
                raise ValueError(f"this agent plays ctf, not {seat.game}")
            self.troops, field = [], Map(seat.scene)
            for state in seat.welcome["frame"]["view"]["troops"]:
                self.troops.append(troop())
                self.troops[-1]._enlist(seat, state, field)

        def __call__(self, frame: Frame) -> Action:
            orders: Object = {}
            for member, state in zip(self.troops, frame.view["troops"], strict=True):
                member._act(frame, state, orders)
            frame.seat.report(self.troops[0]._status())
            return orders

    _play.play(Squad, address, ended=ended)
