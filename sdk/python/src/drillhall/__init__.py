"""Agents, learning environments and recordings for drillhall.

Importing this registers drillhall/GAME-v0 with Gymnasium, if that is installed, for each game of the drillhall
program on the PATH. The PettingZoo environment is in drillhall.parallel. The manual is docs/python.md.
"""

from ._errors import BinaryError, Error, RecordingError, TruncatedWarning
from ._play import play
from ._recording import Recording, Tick
from ._register import register_games as _register_games
from ._seat import Action, Frame, Seat

__all__ = [
    "Action",
    "BinaryError",
    "Error",
    "Frame",
    "Recording",
    "RecordingError",
    "Seat",
    "Tick",
    "TruncatedWarning",
    "play",
]

_register_games()
