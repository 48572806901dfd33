"""The trained pilot as a live agent, for drillhall to start, or to connect to the address that it is given."""

import drillhall
import numpy as np

from policy import Network, Pilots

NETWORK = Network.load()


class Pilot:
    def __init__(self, seat: drillhall.Seat) -> None:
        self.pilots = Pilots(NETWORK, games=1)

    def __call__(self, frame: drillhall.Frame) -> drillhall.Action:
        return list(self.pilots.act(np.array([frame.packed]))[0])


drillhall.play(Pilot)
