"""A first troop in Python. It spares its friends, and goes for a pack that it needs.

drillhall run ctf --agent "allied=exec:python3 scavenger.py" --agent axis=stock --watch
"""

from drillhall import ctf


class Scavenger(ctf.Troop):
    def get_agent_to_aim(self) -> ctf.Sighting | None:
        return self.nearest(enemy for enemy in self.enemies if not self.friend_in_line(enemy.pos))

    def perform_look_action(self) -> None:
        left = {"medic": self.health, "ammo": self.ammo}
        pack = self.nearest(pack for pack in self.packs if left.get(pack.kind, 100) < 50)
        if pack and "fetch" not in self.tasks:
            self.print("going for", pack.kind)
            self.add_task("fetch", pack.pos, 1500)


ctf.play(Scavenger)
