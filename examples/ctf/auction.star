# The FIPA contract net. The first troop of a side wants packs where it stands, and
# gives the job to the medic who bids the shortest walk.
#
#     drillhall run ctf --agent allied=auction.star --agent axis=idle --set duration=20s

load("ctf", "add_task", "distance", "make_packs", "point", "reply", "send", "stock_choose_duty", "stock_perform_task", "troop")

PROTOCOL = "fipa-contract-net"
BIDDING = 500  # milliseconds

def choose_duty(me):
    if me["id"].endswith(".1") and not me.get("served"):
        manage(me)
    elif me["time"] > 2 * BIDDING:  # until then, bidders stay where they bid from
        stock_choose_duty(me)

def manage(me):
    if "bids" not in me:
        me["bids"] = []
        send(me, "medic", "cfp", "%s %s" % (me["pos"]["x"], me["pos"]["z"]), "packs-1", PROTOCOL)
    elif me["time"] >= BIDDING and not me.get("awarded"):
        bids = sorted(me["bids"], key = lambda bid: float(bid["content"]))
        me["awarded"], me["served"] = True, not bids
        for bid in bids:
            reply(me, bid, "accept-proposal" if bid == bids[0] else "reject-proposal")

def on_message(me, message):
    if message["protocol"] != PROTOCOL:
        return
    print(message["performative"], "from", message["from"], message["content"])
    if message["performative"] == "cfp":
        me["job"] = point(*[float(word) for word in message["content"].split()])
        reply(me, message, "propose", distance(me["pos"], me["job"]))
    elif message["performative"] == "propose":
        me["bids"].append(message)
    elif message["performative"] == "accept-proposal":
        me["contract"] = message
        add_task(me, "fulfil", me["job"], 2000)
    elif message["performative"] == "inform":
        me["served"] = True

def perform_task(me, task):
    if task["kind"] != "fulfil":
        return stock_perform_task(me, task)
    make_packs(me)
    reply(me, me["contract"], "inform", "done")

act = troop(choose_duty = choose_duty, on_message = on_message, perform_task = perform_task)
