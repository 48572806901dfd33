# A first troop. It is the stock one, but it holds its fire while a friend is in the way.
#
#     drillhall run ctf --agent allied=careful.star --agent axis=stock --games 20

load("ctf", "friend_in_line", "nearest", "troop")

def get_agent_to_aim(me):
    return nearest(me, [e for e in me["enemies"] if not friend_in_line(me, e["pos"])])

act = troop(get_agent_to_aim = get_agent_to_aim)
