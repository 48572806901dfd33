"""The places of capture the flag: points, walls, and ways round them."""

import math
from collections import deque
from typing import NamedTuple

from ._seat import Object

_Cell = tuple[int, int]


class Point(NamedTuple):
    """A place in units, eight to a cell, with x to the right and z down the map."""

    x: float
    z: float

    def distance(self, to: "Point") -> float:
        return math.hypot(to.x - self.x, to.z - self.z)

    def bearing(self, to: "Point") -> float:
        """In degrees from +x towards +z."""
        return math.degrees(math.atan2(to.z - self.z, to.x - self.x))

    def step(self, degrees: float, length: float) -> "Point":
        angle = math.radians(degrees)
        return Point(self.x + length * math.cos(angle), self.z + length * math.sin(angle))


class Map:
    """The field of play. It has a row for each z, with "*" for a wall and a space for floor."""

    def __init__(self, scene: Object) -> None:
        given = scene["map"]
        self.name: str = given["name"]
        self.rows: list[str] = given["rows"]
        self.cell: float = scene["cell"]
        self.flag = Point(**given["flag"])  # where it starts
        self.homes = {side: Point(**given[side]["home"]) for side in ("allied", "axis")}  # on the floor of each base

    def is_floor(self, p: Point) -> bool:
        return not self._is_wall(*self._cell_of(p))

    def is_clear(self, a: Point, b: Point) -> bool:
        """Says whether no wall lies between two points, and neither is in one."""
        x, z = self._cell_of(a)
        step_x, next_x, every_x = self._crossings(a.x, b.x - a.x, x)
        step_z, next_z, every_z = self._crossings(a.z, b.z - a.z, z)
        while not self._is_wall(x, z):
            if min(next_x, next_z) >= 1:
                return self.is_floor(b)
            if next_x < next_z:
                x, next_x = x + step_x, next_x + every_x
            else:
                z, next_z = z + step_z, next_z + every_z
        return False

    def route(self, start: Point, goal: Point) -> list[Point]:
        """Returns the corners of a way round the walls, ending with the goal. It is empty if there is none."""
        way = [Point((x + 0.5) * self.cell, (z + 0.5) * self.cell) for x, z in self._search(start, goal)]
        corners = []
        for corner, beyond in zip(way, [*way[1:], goal], strict=False):
            if not self._is_roomy(start, beyond):
                corners.append(start := corner)
        return [*corners, goal] if way else []

    def _search(self, start: Point, goal: Point) -> list[_Cell]:
        """It goes back from the goal, so that each cell knows the next."""
        first, last = self._cell_of(start), self._cell_of(goal)
        onward: dict[_Cell, _Cell | None] = {} if self._is_wall(*last) else {last: None}
        queue = deque(onward)
        while queue and first not in onward:
            x, z = queue.popleft()
            for near in (x + 1, z), (x, z + 1), (x - 1, z), (x, z - 1):
                if near not in onward and not self._is_wall(*near):
                    onward[near] = x, z
                    queue.append(near)
        cells, cell = [], first if first in onward else None
        while cell:
            cells.append(cell)
            cell = onward[cell]
        return cells

    def _is_roomy(self, a: Point, b: Point) -> bool:
        """Says whether the way is clear with a unit to spare on each side."""
        return all(self.is_clear(a.step(a.bearing(b) + side, 1), b.step(a.bearing(b) + side, 1)) for side in (-90, 90))

    def _cell_of(self, p: Point) -> _Cell:
        return int(p.x // self.cell), int(p.z // self.cell)

    def _is_wall(self, x: int, z: int) -> bool:
        return not (0 <= z < len(self.rows) and 0 <= x < len(self.rows[z]) and self.rows[z][x] == " ")

    def _crossings(self, at: float, length: float, cell: int) -> tuple[int, float, float]:
        """Says which way a line crosses the edges along one axis, when it first does, and how often."""
        if length == 0:
            return 0, math.inf, 0
        return (1 if length > 0 else -1), ((cell + (length > 0)) * self.cell - at) / length, self.cell / abs(length)
