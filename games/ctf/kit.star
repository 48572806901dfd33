# The troop kit: the working cycle of JGOMAS over a list of tasks. kit.go is the same for Go.
#
#     load("ctf", "troop")
#
#     def check_medic_action(me, call):
#         return me["health"] > 50
#
#     act = troop(check_medic_action = check_medic_action)
#
# A troop is the dict me, and a point is {"x": 8, "z": 16}. docs/ctf-kit.md lists all that is here.

STANDING = "STANDING"
GOTO_TARGET = "GOTO_TARGET"
TARGET_REACHED = "TARGET_REACHED"

scene = welcome["scene"]
_rows = scene["map"]["rows"]
_width = scene["map"]["width"]
_height = scene["map"]["height"]
_CELL = 8

# Places

def point(x, z):
    return {"x": x, "z": z}

def distance(a, b):
    return math.hypot(b["x"] - a["x"], b["z"] - a["z"])

def _wall(x, z):
    return x < 0 or z < 0 or x >= _width or z >= _height or _rows[z][x] != " "

def _cell(p):
    return int(p["x"] // _CELL), int(p["z"] // _CELL)

def is_floor(p):
    return not _wall(*_cell(p))

def _crossings(at, d, cell):
    if d == 0:
        return 0, 2, 0
    return 1 if d > 0 else -1, ((cell + 1 if d > 0 else cell) * _CELL - at) / d, _CELL / abs(d)

def is_clear(a, b):
    x, z = _cell(a)
    step_x, next_x, every_x = _crossings(a["x"], b["x"] - a["x"], x)
    step_z, next_z, every_z = _crossings(a["z"], b["z"] - a["z"], z)
    while not _wall(x, z):
        if next_x >= 1 and next_z >= 1:
            return is_floor(b)
        if next_x < next_z:
            x, next_x = x + step_x, next_x + every_x
        else:
            z, next_z = z + step_z, next_z + every_z
    return False

def _roomy(a, b):
    # Whether the way is clear with a unit to spare on each side.
    length = distance(a, b) or 1
    x, z = (b["z"] - a["z"]) / length, (a["x"] - b["x"]) / length
    for side in (1, -1):
        if not is_clear(point(a["x"] + side * x, a["z"] + side * z), point(b["x"] + side * x, b["z"] + side * z)):
            return False
    return True

def route(start, goal):
    if not is_floor(goal) or not is_floor(start):
        return []

    # Cells are numbered along rows that have a wall all round them. The search goes
    # back from the goal, so that each cell knows the next.
    across = _width + 1
    cells = "*".join(["*" * _width] + _rows + ["*" * _width])
    first, last = [(z + 1) * across + x for x, z in (_cell(start), _cell(goal))]
    onward, edge = {last: None}, [last]
    while first not in onward:
        if not edge:
            return []
        reached, edge = edge, []
        for here in reached:
            for cell in (here + 1, here + across, here - 1, here - across):
                if cell not in onward and cells[cell] == " ":
                    onward[cell] = here
                    edge.append(cell)
    way, cell = [], first
    while cell:
        way.append(point((cell % across + 0.5) * _CELL, (cell // across - 0.5) * _CELL))
        cell = onward[cell]
    way.append(goal)

    # Each corner is about as far along the way as can be seen from the last.
    corners, i = [], -1
    while i < len(way) - 1:
        i, leap = i + 1, len(way)
        while leap:
            if i + leap < len(way) and _roomy(start, way[i + leap]):
                i += leap
            else:
                leap //= 2
        start = way[i]
        corners.append(start)
    return corners

def point_near(centre, within):
    offsets = range(-within, within + 1)
    for _ in range(100):
        p = point(centre["x"] + random.choice(offsets), centre["z"] + random.choice(offsets))
        if is_floor(p):
            return p
    return centre

# Sight

def sees(me, p):
    at = me["pos"]
    off = math.turn(me["heading"], math.angle(p["x"] - at["x"], p["z"] - at["z"]))
    return distance(at, p) < me["does"]["sight"] and abs(off) <= scene["cone"] and is_clear(at, p)

def nearest(me, things):
    best, least = None, 0
    for thing in things:
        d = distance(me["pos"], thing["pos"])
        if best == None or d < least:
            best, least = thing, d
    return best

def friend_in_line(me, p):
    at = me["pos"]
    length = distance(at, p) or 1
    x, z = (p["x"] - at["x"]) / length, (p["z"] - at["z"]) / length
    for friend in me["friends"]:
        dx, dz = friend["pos"]["x"] - at["x"], friend["pos"]["z"] - at["z"]
        along = dx * x + dz * z
        if along > 0 and along <= length and abs(dx * z - dz * x) < 2 and dx * dx + dz * dz >= 4:
            return True
    return False

# Actions

def _order(me, operation, args):
    me["_orders"].setdefault(me["id"] + "." + operation, []).append(args)

def _order_at(me, operation, p):
    _order(me, operation, point(p["x"], p["z"]))

def shoot(me, p):
    if me["ammo"] > 0:
        _order_at(me, "shoot_at", p)

def look_at(me, p):
    _order_at(me, "look_at", p)

def turn(me, degrees):
    heading = me["heading"] + degrees
    look_at(me, point(me["pos"]["x"] + 100 * math.cos(heading), me["pos"]["z"] + 100 * math.sin(heading)))

def make_packs(me):
    if me["does"].get("packs") and me["power"] >= scene["pack_cost"]:
        me["_orders"][me["id"] + ".supply"] = 1

def call(me, service):
    _order(me, "call", {"service": service})

def offer(me, service):
    _order(me, "offer", {"service": service})

def withdraw(me, service):
    _order(me, "withdraw", {"service": service})

def ask(me, service):
    _order(me, "ask", {"service": service})

def send(me, to, performative, content = "", conversation = "", protocol = ""):
    to = to if type(to) == "string" else ",".join(to)
    _order(me, "send", {"to": to, "performative": performative, "protocol": protocol, "conversation": conversation, "content": str(content)})

def reply(me, message, performative, content = ""):
    send(me, message["from"], performative, content, message["conversation"], message["protocol"])

def add_task(me, kind, pos, priority):
    me["tasks"][kind] = {"kind": kind, "pos": point(pos["x"], pos["z"]), "priority": priority}

def drop_task(me, kind):
    me["tasks"].pop(kind, None)

# The stock hooks

def stock_choose_duty(me):
    flag = scene["map"]["flag"]
    if me["team"] == "axis":
        patrol = me.get("_patrol") or [point_near(flag, 25) for _ in range(3)]
        add_task(me, "patrol", patrol[0], 1000)
        me["_patrol"] = patrol[1:] + patrol[:1]
    elif distance(me["pos"], flag) > 1:
        add_task(me, "get_flag", flag, 1000)
    elif me["time"] >= me.get("_turned", 0) + 2000:
        me["_turned"] = me["time"]
        turn(me, 21.486)  # 0.375 radians
        make_packs(me)

def stock_perform_task(me, task):
    if task["kind"] in ("patrol", "give_medic_packs", "give_ammo_packs"):
        make_packs(me)

_STOCK = {
    "update_targets": lambda me: None,
    "should_update_targets": lambda me: False,
    "get_agent_to_aim": lambda me: nearest(me, me["enemies"]),
    "perform_look_action": lambda me: None,
    "check_medic_action": lambda me, call: True,
    "check_ammo_action": lambda me, call: True,
    "check_backup_action": lambda me, call: True,
    "on_message": lambda me, message: None,
    "choose_duty": stock_choose_duty,
    "perform_task": stock_perform_task,
    "find_path": lambda me, goal: None,
}

# The cycle

_ANSWERS = {"medic": "give_medic_packs", "ammo": "give_ammo_packs", "backup": "give_backup"}

def _receive(me, hooks, message):
    service = message.get("call")
    if service not in _ANSWERS:
        hooks["on_message"](me, message)
    elif hooks["check_%s_action" % service](me, message):
        add_task(me, _ANSWERS[service], message["at"], 2000)
        reply(me, message, "agree")
    else:
        reply(me, message, "refuse")

def _perceive(me, view):
    seen, packs = view["seen"], view["packs"]
    if len(view["troops"]) > 1:  # then the view holds what any of them sees
        seen = seen + [t for t in view["troops"] if t["health"] > 0 and t["id"] != me["id"]]
        seen, packs = [t for t in seen if sees(me, t["pos"])], [p for p in packs if sees(me, p["pos"])]
    me["enemies"] = [t for t in seen if t["team"] != me["team"]]
    me["friends"] = [t for t in seen if t["team"] == me["team"]]
    me["packs"] = packs

def _best(me):
    best = None
    for kind in me["tasks"]:
        if best == None or me["tasks"][kind]["priority"] > best["priority"]:
            best = me["tasks"][kind]
    return best

def _in_hand(me, task):
    return task != None and task["kind"] == me["task"]["kind"] and task["pos"] == me["task"]["pos"]

def _halt(me):
    if me["route"]:
        _order(me, "stop", {})

def _finish(me):
    if _in_hand(me, me["tasks"].get(me["task"]["kind"])):
        drop_task(me, me["task"]["kind"])
    me["phase"] = STANDING

def _pick(me, hooks, walking):
    if not me["tasks"]:
        hooks["choose_duty"](me)
    hooks["update_targets"](me)
    best = _best(me)
    if best == None:
        _halt(me)
        return
    same = walking and _in_hand(me, best)
    me["task"], me["phase"] = dict(best), GOTO_TARGET
    if same:
        return
    path = hooks["find_path"](me, best["pos"])
    me["_order"] = "go_to" if path == None and scene["routes"] else "walk_to"
    if path == None:
        path = [best["pos"]] if scene["routes"] else route(me["pos"], best["pos"])
    elif type(path) != "list" or not all([type(p) == "dict" and "x" in p and "z" in p for p in path]):
        fail("find_path must return a list of points, or None")
    me["_path"], me["_ordered"] = path, None
    if not path:
        _finish(me)

def _walk(me):
    while me["_path"] and distance(me["pos"], me["_path"][0]) < 0.1:
        me["_path"], me["_ordered"] = me["_path"][1:], None
    if not me["_path"]:
        me["phase"] = TARGET_REACHED
        _halt(me)
    elif me["_ordered"] != None and (me["route"] or me["time"] < me["_ordered"] + 1000):
        pass
    elif is_floor(me["_path"][0]):
        me["_ordered"] = me["time"]
        _order_at(me, me["_order"], me["_path"][0])
    else:
        _finish(me)

def _act(me, hooks, view):
    if view["looked"]:
        _perceive(me, view)
    for event in me["events"]:
        if event["name"] == "message":
            _receive(me, hooks, event["value"])
        elif event["name"] == "blocked" and me["phase"] == GOTO_TARGET and distance(event["value"], me["_path"][0]) == 0:
            _finish(me)
    if me["flag"] and "go_home" not in me["tasks"]:
        drop_task(me, "get_flag")
        add_task(me, "go_home", scene["map"]["allied"]["home"], 3000)
    if view["looked"]:
        hooks["perform_look_action"](me)
        target = hooks["get_agent_to_aim"](me)
        if target and (type(target) != "dict" or "pos" not in target):
            fail('get_agent_to_aim must return one of me["enemies"], or None')
        elif target:
            shoot(me, target["pos"])

    was = me["phase"]
    if was != STANDING and (not _in_hand(me, _best(me)) or was == GOTO_TARGET and hooks["should_update_targets"](me)):
        me["phase"] = STANDING
    if me["phase"] == STANDING:
        _pick(me, hooks, was == GOTO_TARGET)
    if me["phase"] == GOTO_TARGET:
        _walk(me)
    elif me["phase"] == TARGET_REACHED and not hooks["perform_task"](me, me["task"]):
        _finish(me)

def _report(me):
    if me["health"] == 0:
        status({"task": "none"})
        return
    said = {"task": "none" if me["phase"] == STANDING else me["task"]["kind"], "phase": me["phase"]}
    if me["tasks"]:
        tasks = [me["tasks"][kind] for kind in me["tasks"]]
        said["tasks"] = ["%s at %d, %d (priority %d)" % (t["kind"], t["pos"]["x"], t["pos"]["z"], t["priority"]) for t in tasks]
    status(said)

def troop(**own):
    for name in own:
        if name not in _STOCK:
            fail('there is no hook "%s"; choose from: %s' % (name, ", ".join(_STOCK.keys())))
    hooks = _STOCK | own

    def act(frame, memory):
        orders = {}
        for state in frame["view"]["troops"]:
            id = state["id"]
            if id not in memory:
                does = [rank for rank in scene["ranks"] if rank["name"] == state["rank"]][0]
                memory[id] = {"does": does, "phase": STANDING, "tasks": {}, "task": None, "enemies": [], "friends": [], "packs": []}
            me = memory[id]
            me.update(state)
            me["time"], me["events"], me["_orders"] = frame["time"], [e for e in frame["events"] if e.get("to") == id], orders
            if me["health"] > 0:
                _act(me, hooks, frame["view"])
        _report(memory[frame["view"]["troops"][0]["id"]])
        return orders

    return act
