"""A simulation in text, which a director runs from the accident's knowledge base as it stands.

    pip install nats-py
    python textsim.py NATS_URL ../accident/rules.yaml

It has no rules of its own. It says what the player does, and prints what the director makes of that.
Time passes only when the player waits. docs/director.md describes the messages.
"""

import argparse
import asyncio
import json
import sys
import uuid
from pathlib import Path
from typing import Any

import nats
from nats.aio.client import Client
from nats.aio.subscription import Subscription

HELP = "Type: look [THING], do ACTION [THING], place ITEM ZONE, photograph THING, wait SECONDS, or quit."

# What is at the scene, with the tags by which the rules know it.
PRESENT = {
    "patrol_car": ["patrol"],
    "van": ["vehicle", "front_damaged"],
    "taxi": ["vehicle", "leaking"],
    "rider": ["injured"],
    "taxi_driver": ["driver"],
    "puddle": ["spill"],
}
TO_COME = {
    "ambulance": ["ambulance"],
    "medic": ["crew"],
    "bus": ["oncoming"],
    "flames": ["flames"],
    "smoke": ["fumes"],
    "fire_engine": ["fire_engine"],
}


def signature(name: str, *args: str) -> dict[str, Any]:
    """Declares a relationship or a command. An argument that ends in ? is a switch."""
    return {"name": name, "args": [{"name": a.rstrip("?"), "type": "bool" if "?" in a else "text"} for a in args]}


CAPABILITIES = {
    "entities": ["object"],
    "relationships": [
        signature("acted", "action", "object"),
        signature("placed", "item", "zone"),
        signature("taken", "item", "zone"),
        signature("photographed", "object"),
    ],
    "commands": [
        signature("say", "id", "text"),
        signature("describe", "id", "text"),
        signature("SetVisibility", "id", "flag?"),
        signature("SetPlayerAnimation", "id", "flag?", "name"),
        signature("SetRouteAnimation", "id", "loop?", "playing?", "name"),
        signature("Set3DSound", "id", "file"),
        signature("PlaySound", "id"),
        signature("StopSound", "id"),
    ],
}


class World:
    """What can be seen, and how it looks."""

    def __init__(self) -> None:
        self.visible = dict.fromkeys(PRESENT, True)
        self.looks: dict[str, str] = {}
        self.sounds: dict[str, str] = {}

    def obey(self, command: str, args: dict[str, Any]) -> None:
        """Carries out a direction. Text has no use for animations."""
        thing = args["id"]
        if command == "say":
            print(f"{thing}: {args['text']}" if thing else args["text"])
        elif command == "describe":
            self.looks[thing] = args["text"]
        elif command == "Set3DSound":
            self.sounds[thing] = args["file"]
        elif command == "PlaySound":
            print(f"You hear a {self.sounds[thing]} from the {thing}.")
        elif command == "SetVisibility":
            self.visible[thing] = args["flag"]
            print(f"The {thing} {'is here' if args['flag'] else 'has gone'}.")

    def look(self, thing: str | None = None) -> str:
        """Describes one thing, or lists them all."""
        if thing is None:
            return "You see: " + ", ".join(name for name, seen in self.visible.items() if seen)
        return self.looks.get(thing, "Nothing about it has changed.") if self.visible.get(thing) else "It is not here."


class Exercise:
    """The simulation's end of the protocol. It keeps every change, so a director can restart at any time."""

    def __init__(self, bus: Client, answers: Subscription, subject: str, announcement: dict[str, Any]) -> None:
        self.bus, self.answers, self.subject, self.announcement = bus, answers, subject, announcement
        self.changes: list[dict[str, Any]] = []
        self.time = 0.0
        self.heard = 0
        self.obeyed = 0

    def tell(self, name: str, **args: str) -> None:
        """Notes a change."""
        self.changes.append({"time": self.time, "name": name, "args": args})

    async def send(self, kind: str, message: dict[str, Any]) -> None:
        """Publishes a message."""
        await self.bus.publish(f"drillhall.v1.simulations.{self.subject}.{kind}", json.dumps(message).encode())

    async def settle(self, world: World) -> None:
        """Returns when the director has heard everything, and all that it has to say is done."""
        while True:
            news = self.changes[self.heard :]
            await self.send("update", {"time": self.time, "first": self.heard, "changes": news, "obeyed": self.obeyed})
            try:
                message = await self.answers.next_msg(timeout=1)
            except TimeoutError:
                print("Waiting for a director.", file=sys.stderr)
                continue
            answer = json.loads(message.data)
            if message.subject.endswith(".ready"):
                if "problems" in answer:
                    sys.exit("\n".join(answer["problems"]))
            elif answer.get("unknown"):
                self.heard = 0
                await self.send("announce", self.announcement)
            else:
                for direction in answer.get("directions", [])[self.obeyed - answer["first"] :]:
                    world.obey(direction["command"], direction["args"])
                    self.obeyed += 1
                self.heard = answer["heard"]
                if self.heard == len(self.changes) and answer["time"] == self.time and not answer.get("more"):
                    return


async def play(url: str, name: str, rules: Path, plan: str) -> None:
    """Reads the player's commands until they end."""
    entities = [{"id": thing, "kind": "object", "tags": tags} for thing, tags in (PRESENT | TO_COME).items()]
    announcement = {
        "capabilities": CAPABILITIES,
        "layouts": [{"name": "street", "entities": entities}],
        "layout": "street",
        "logic": {"knowledge": {"text": rules.read_text(encoding="utf-8"), "file": rules.name}, "plan": plan},
    }
    bus = await nats.connect(url)
    subject = f"{name}.{uuid.uuid4().hex}"
    exercise = Exercise(bus, await bus.subscribe(f"drillhall.v1.directions.{subject}.*"), subject, announcement)
    world = World()
    print(world.look(), HELP, sep="\n")
    while True:
        await exercise.settle(world)
        print(f"[{exercise.time // 60000:.0f}:{exercise.time // 1000 % 60:02.0f}]", flush=True)
        match (await asyncio.to_thread(sys.stdin.readline) or "quit").split():
            case ["look", *thing] if len(thing) <= 1:
                print(world.look(*thing))
            case ["do", action, *thing]:
                exercise.tell("acted", action=action, object=" ".join(thing))
            case ["place", item, zone]:
                exercise.tell("placed", item=item, zone=zone)
            case ["photograph", subject]:
                exercise.tell("photographed", object=subject)
            case ["wait", seconds] if seconds.isdigit():
                exercise.time += 1000 * int(seconds)
            case ["quit"]:
                break
            case _:
                print(HELP)
    await exercise.send("end", {})
    await bus.flush()
    await bus.close()


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description="Plays an accident in text.")
    parser.add_argument("url", help='as "drillhall credentials simulation NAME" prints it')
    parser.add_argument("rules", type=Path, help="the knowledge base")
    parser.add_argument("--name", default="text", help="the NAME in the credentials")
    parser.add_argument("--plan", default="", help='events, such as "0:30 cries in pain"')
    args = parser.parse_args()
    asyncio.run(play(args.url, args.name, args.rules, args.plan))


if __name__ == "__main__":
    main()
