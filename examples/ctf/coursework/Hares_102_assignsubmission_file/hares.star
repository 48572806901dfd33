# Holds its fire while a friend is in the way.

load("ctf", "friend_in_line", "nearest", "troop")

def get_agent_to_aim(me):
    return nearest(me, [e for e in me["enemies"] if not friend_in_line(me, e["pos"])])

act = troop(get_agent_to_aim = get_agent_to_aim)
