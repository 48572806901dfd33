"""A small neural network that flies the ship in classic Space Fortress, for training and for live play alike."""

from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("pilot.npz")

# The network chooses one of these actions, each of which is a turn, a thrust and a shot.
ACTIONS = np.array(list(product(range(3), range(2), range(2))))

# The screen does not say how long ago the last shot was, and the fortress is destroyed by timing.
MEMORY = 8


class Network:
    """Two hidden layers. The outputs are a preference for each action, and then the value of the situation."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers  # weights and biases in turn

    @classmethod
    def untrained(cls, features: int, random: np.random.Generator) -> "Network":
        layers = []
        for rows, columns, gain in (features + MEMORY, 64, 1.4), (64, 64, 1.4), (64, len(ACTIONS) + 1, 0.01):
            layers += [random.normal(0, gain / rows**0.5, (rows, columns)), np.zeros(columns)]
        return cls([layer.astype(np.float32) for layer in layers])

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Network":
        with np.load(path) as file:
            return cls(list(file.values()))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, *self.layers)

    def forward(self, inputs: Array) -> list[Array]:
        """Returns what each layer holds, from the inputs to the outputs."""
        w1, b1, w2, b2, w3, b3 = self.layers
        first = np.maximum(inputs @ w1 + b1, 0)
        second = np.maximum(first @ w2 + b2, 0)
        return [inputs, first, second, second @ w3 + b3]

    def backward(self, held: list[Array], slope: Array) -> list[Array]:
        """Turns the slope of a loss at the outputs into its slope at each weight and bias."""
        slopes: list[Array] = []
        for i in 2, 1, 0:
            slopes[:0] = held[i].T @ slope, slope.sum(0)
            if i:
                slope = slope @ self.layers[2 * i].T * (held[i] > 0)
        return slopes


class Pilots:
    """Plays some games at once, remembering how long ago it fired in each."""

    def __init__(self, network: Network, games: int) -> None:
        self.network = network
        self.since_shot = np.full(games, MEMORY - 1)

    def inputs(self, views: Array) -> Array:
        return np.hstack([views, np.eye(MEMORY, dtype=np.float32)[self.since_shot]])

    def take(self, choices: NDArray[np.intp]) -> NDArray[np.intp]:
        actions: NDArray[np.intp] = ACTIONS[choices]
        self.since_shot = np.where(actions[:, 2], 0, np.minimum(self.since_shot + 1, MEMORY - 1))
        return actions

    def act(self, views: Array) -> NDArray[np.intp]:
        """Returns the action that the network prefers in each game."""
        return self.take(self.network.forward(self.inputs(views))[-1][:, :-1].argmax(1))
