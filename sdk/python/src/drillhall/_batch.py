"""A batch of games as arrays, with the options that every kind of environment shares."""

import json
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from gymnasium import Space, spaces
from gymnasium.error import ClosedEnvironmentError
from numpy.typing import ArrayLike, NDArray

from ._server import OPEN, RESET, SCORES, STEP, Server

Observation = NDArray[np.float32]
Role = str | Sequence[str]
Reward = str | Mapping[str, float]


class Options(TypedDict, total=False):
    """How a game is played. docs/python.md describes each option."""

    preset: str | None
    params: Mapping[str, object] | None
    agents: str | Mapping[str, str]
    reward: Reward
    frame_skip: int
    continuous: bool | None
    render_mode: None


@dataclass(frozen=True)
class Learner:
    """A player whose actions come from Python."""

    name: str
    features: dict[str, str]
    controls: tuple[str, ...]
    observation_space: Space[Any]
    action_space: Space[Any]


def _learner(declared: Mapping[str, Any]) -> Learner:
    def box(parts: list[dict[str, Any]]) -> spaces.Box:
        low, high = (np.array([part[end] for part in parts], np.float32) for end in ("low", "high"))
        return spaces.Box(low, high)

    features, actions = declared["features"], declared["actions"]
    return Learner(
        declared["name"],
        {feature["name"]: feature["doc"] for feature in features},
        tuple(action["name"] for action in actions),
        box(features),
        spaces.MultiDiscrete([len(a["values"]) for a in actions]) if "values" in actions[0] else box(actions),
    )


def _text(value: object) -> str:
    """Writes a parameter as --set takes it."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple | np.ndarray) else str(value)


def _weights(reward: Reward) -> dict[str, float]:
    return {reward: 1} if isinstance(reward, str) else {score: float(weight) for score, weight in reward.items()}


def _holds(role: Role | None) -> list[str] | None:
    return role if role is None else role.split("+") if isinstance(role, str) else list(role)


def check_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= operator.index(seed) < 1 << 64:
        raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
    return seed if seed is None else int(seed)


def game_seed(seed: int | None, generator: np.random.Generator) -> int:
    """Returns the seed that was asked for, or else draws one that survives being read as a float."""
    return int(generator.integers(1 << 53)) if seed is None else seed


class Batch:
    """Games that step together. Each array has a row for each game, holding each learner's numbers in turn."""

    def __init__(
        self,
        game: str,
        roles: Mapping[str, Role | None],
        options: Options,
        *,
        size: int = 1,
        threads: int = 0,
        rewards: Mapping[str, Reward] | None = None,
    ) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(
                f"there is no option {min(unknown)!r}; a game's parameters go in params={{...}}, "
                f"and every environment takes: {', '.join(Options.__annotations__)}"
            )
        if options.get("render_mode") is not None:
            raise TypeError("render_mode must be None: games are drawn only in the browser")
        agents = options.get("agents", {})
        self._order = {
            "game": game,
            "preset": options.get("preset"),
            "params": {name: _text(value) for name, value in (options.get("params") or {}).items()},
            "games": operator.index(size),
            "frame_skip": operator.index(options.get("frame_skip", 1)),
            "threads": threads,
            "learners": [{"name": name, "holds": _holds(role)} for name, role in roles.items()],
            "continuous": options.get("continuous"),
            "agents": {"": agents} if isinstance(agents, str) else dict(agents),
            "rewards": {k: _weights(v) for k, v in {"": options.get("reward", "total"), **(rewards or {})}.items()},
        }
        self._closed = False
        self.learners = [_learner(declared) for declared in self._open()["learners"]]

        self._size = size
        self._features = sum(len(learner.features) for learner in self.learners)
        self._views_at = 8 * size * len(self.learners)
        self._over_at = self._views_at + 4 * size * self._features

    def _open(self) -> Any:
        self._server = Server()
        try:
            return self._server.ask_json(OPEN, self._order)
        except BaseException:
            self._server.close()
            raise

    def _ask(self, kind: bytes, body: bytes) -> bytearray:
        if self._closed:
            raise ClosedEnvironmentError("the environment has been closed")
        return self._server.ask(kind, body)

    def reset(self, games: list[int], seeds: list[int]) -> Observation:
        """Starts some games afresh, and returns their views. Resetting them all replaces a broken server."""
        if self._server.fault and len(games) == self._size and not self._closed:
            self._server.close()
            self._open()
        answer = self._ask(RESET, json.dumps({"games": games, "seeds": seeds}).encode())
        return np.ndarray((len(games), self._features), np.float32, answer)

    def step(self, actions: NDArray[np.float32]) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_]]:
        """Returns views, rewards and whether each game is over. One that was over already stands still."""
        answer = self._ask(STEP, actions.tobytes())
        return (
            np.ndarray((self._size, self._features), np.float32, answer, self._views_at),
            np.ndarray((self._size, len(self.learners)), np.float64, answer),
            np.ndarray(self._size, np.bool_, answer, self._over_at),
        )

    def standings(self, games: list[int]) -> list[dict[str, Any]]:
        """Returns the "ticks" and "scores" of some games."""
        standings: list[dict[str, Any]] = json.loads(self._ask(SCORES, json.dumps({"games": games}).encode()))
        for standing in standings:  # or an array of them would take its type from the first
            standing["scores"] = {name: float(value) for name, value in standing["scores"].items()}
        return standings

    def close(self) -> None:
        self._closed = True
        self._server.close()


def as_actions(given: ArrayLike, learner: Learner, rows: tuple[int, ...] = ()) -> NDArray[np.float32]:
    """Checks the shape of actions. The server checks their values."""
    shape = (*rows, len(learner.controls))
    try:
        actions = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        found = f"a {type(given).__name__} that is not an array of numbers"
    else:
        if actions.shape == shape:
            return actions
        found = str(actions.shape)
    raise ValueError(
        f"an action has a number for each of {', '.join(learner.controls)}, so the shape must be {shape}, not {found}"
    )
