# Path finding of your own: reach the flag by way of a corner of the map, and come home directly.
#
#     drillhall run ctf --agent allied=flanker.star --agent axis=stock --watch

load("ctf", "point", "route", "scene", "troop")

CORNER = point(12, 12)

def find_path(me, goal):
    if goal != scene["map"]["flag"]:
        return None
    return route(me["pos"], CORNER) + route(CORNER, goal)

act = troop(find_path = find_path)
