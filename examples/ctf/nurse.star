# Two hooks that work together: the wounded call, and a medic comes only if it is near.
#
#     drillhall run ctf --agent axis=nurse.star --agent allied=stock --watch

load("ctf", "add_task", "call", "distance", "nearest", "troop")

def perform_look_action(me):
    if me["health"] > 60 or me["enemies"]:
        return
    pack = nearest(me, [p for p in me["packs"] if p["kind"] == "medic"])
    if pack:
        add_task(me, "fetch", pack["pos"], 1500)
    elif me["time"] >= me.get("may_call", 0):
        print("calling with health", me["health"])
        call(me, "medic")
        me["may_call"] = me["time"] + 10000

def check_medic_action(me, request):
    return distance(me["pos"], request["at"]) < 60

act = troop(perform_look_action = perform_look_action, check_medic_action = check_medic_action)
