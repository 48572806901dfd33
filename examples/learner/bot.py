import drillhall


def act(frame: drillhall.Frame) -> drillhall.Action:
    see = frame.features
    aim = see["mine_aim"] if see["mine"] else see["centre_aim"]
    turn = 0 if abs(aim) < 0.4 else 1 if aim > 0 else -1
    fire = not turn and frame.tick % (2 if see["weak"] else 7) == 0
    thrust = see["centre_closing"] < -0.1 if see["centre_circling"] else True
    return {"ship.turn": turn, "ship.thrust": thrust and not see["mine"], "missile.fire": fire}


drillhall.play(act)
