"""Trains the pilot by proximal policy optimisation (Schulman et al., 2017), beside the built-in expert as manager."""

import argparse
import os
import time
from pathlib import Path
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more only get in each other's way, with matrices this small

import gymnasium
import numpy as np
from drillhall.envs import VectorEnv
from numpy.typing import NDArray

from policy import ACTIONS, WEIGHTS, Array, Network, Pilots

GAMES, HORIZON, MINIBATCH, EPOCHS = 512, 64, 1024, 2
DISCOUNT, TRACE, CLIP, ENTROPY, RATE = 0.98, 0.9, 0.2, 0.01, 2e-3
REWARD_SCALE = 0.02


def log_chances(preferences: Array) -> Array:
    shifted: Array = preferences - preferences.max(1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(1, keepdims=True))
    return shifted


class Trainer:
    def __init__(self, seed: int) -> None:
        envs = gymnasium.make_vec("drillhall/fortress-v0", GAMES, role="pilot", autoreset_mode="SameStep")
        assert isinstance(envs, VectorEnv)
        self.envs, self.feature = envs, {name: i for i, name in enumerate(envs.features)}
        self.views, _ = envs.reset(seed=seed)
        self.random = np.random.default_rng(seed)
        self.network = Network.untrained(len(envs.features), self.random)
        self.pilots = Pilots(self.network, GAMES)

        # Adam's running means.
        self.slopes = [np.zeros_like(layer) for layer in self.network.layers]
        self.squares = [np.zeros_like(layer) for layer in self.network.layers]
        self.updates = 0

    def facing(self) -> Array:
        """How well each ship faces its mine, or else the fortress. A reward for this gets learning started."""
        mine, at_mine, at_centre = (self.views[:, self.feature[name]] for name in ("mine", "mine_cos", "centre_cos"))
        return np.where(mine, at_mine, at_centre)

    def practise(self, left: float) -> float:
        """Plays for a while and learns from it, given the share of training that is left. Returns the mean reward."""
        seen, chosen, logs, values, rewards, going = [], [], [], [], [], []
        earned = 0.0
        for _ in range(HORIZON):
            inputs = self.pilots.inputs(self.views)
            outputs = self.network.forward(inputs)[-1]
            log = log_chances(outputs[:, :-1])
            choices = (np.exp(log[:, :-1]).cumsum(1) < self.random.random((GAMES, 1))).sum(1)
            self.views, reward, terminated, _, _ = self.envs.step(self.pilots.take(choices))

            earned += reward.mean() / HORIZON
            seen.append(inputs)
            chosen.append(choices)
            logs.append(log[np.arange(GAMES), choices])
            values.append(outputs[:, -1])
            rewards.append(REWARD_SCALE * (reward + max(2 * left - 1, 0) * self.facing()))
            going.append(~terminated)

        # Generalised advantage estimation.
        values.append(self.network.forward(self.pilots.inputs(self.views))[-1][:, -1])
        advantages = np.zeros((HORIZON + 1, GAMES), np.float32)
        for t in reversed(range(HORIZON)):
            ahead = going[t] * DISCOUNT * (values[t + 1] + TRACE * advantages[t + 1])
            advantages[t] = rewards[t] + ahead - values[t]
        advantage = advantages[:-1].ravel()
        returns = advantage + np.concatenate(values[:-1])
        advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)

        batch: list[NDArray[Any]] = [*map(np.concatenate, (seen, chosen, logs)), advantage, returns]
        for _ in range(EPOCHS):
            for rows in self.random.permutation(len(advantage)).reshape(-1, MINIBATCH):
                self.descend(self.slope(*(column[rows] for column in batch)), RATE * left)
        return earned

    def slope(
        self, inputs: Array, chosen: NDArray[np.intp], old: Array, advantage: Array, returns: Array
    ) -> list[Array]:
        """The slope of the clipped loss, less a bonus for entropy, plus the squared error of the value."""
        held = self.network.forward(inputs)
        log = log_chances(held[-1][:, :-1])
        chances, ratio = np.exp(log), np.exp(log[np.arange(len(log)), chosen] - old)
        push = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)

        slope = np.empty_like(held[-1])
        slope[:, :-1] = push[:, None] * (chances - np.eye(len(ACTIONS), dtype=np.float32)[chosen])
        slope[:, :-1] += ENTROPY * chances * (log - (chances * log).sum(1, keepdims=True))
        slope[:, -1] = held[-1][:, -1] - returns
        slope /= len(slope)
        return self.network.backward(held, slope)

    def descend(self, slopes: list[Array], rate: float) -> None:
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for layer, slope, mean, square in zip(self.network.layers, slopes, self.slopes, self.squares, strict=True):
            slope += 1e-15  # a dead unit's means would sink to numbers so small that arithmetic on them is slow
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=12_000_000, help="how many to play in all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    trainer, start = Trainer(args.seed), time.monotonic()
    rounds, earned = max(args.ticks // (GAMES * HORIZON), 1), []
    for done in range(1, rounds + 1):
        earned.append(trainer.practise(left=1 - (done - 1) / rounds))
        if done % 50 == 0 or done == rounds:
            ticks, seconds = done * GAMES * HORIZON, time.monotonic() - start
            print(f"{ticks:>11,} ticks, {seconds:4.0f} s: {np.mean(earned[-50:]):6.3f} points a tick", flush=True)
    trainer.envs.close()
    trainer.network.save(args.out)


if __name__ == "__main__":
    main()
