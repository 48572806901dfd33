"""Tells Gymnasium of the program's games."""

from importlib.util import find_spec

from ._errors import BinaryError
from ._server import list_games

# Gymnasium refuses a name that is not registered, with no word of why. So when
# the program cannot be asked, these are registered, and making one gives the reason.
_STOCK_GAMES = ["fortress", "ctf", "driving"]


def register_games() -> None:
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    try:
        games = list_games()
    except BinaryError:
        games = _STOCK_GAMES
    for game in games:
        if (name := f"drillhall/{game}-v0") not in gymnasium.registry:
            gymnasium.register(
                name, "drillhall.envs:Env", vector_entry_point="drillhall.envs:VectorEnv", kwargs={"game": game}
            )
