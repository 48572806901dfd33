"""Measures how many game ticks a second the environments play, through step, with fresh random actions."""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

import drillhall  # noqa: F401 (registers the environments)
import gymnasium
import numpy as np


def measure(name: str, env: Any, play: Callable[[], int], seconds: float) -> None:
    """Calls play, which returns how many ticks it played, for so many seconds."""
    env.reset(seed=0)
    ticks, cpu, start = 0, os.times(), time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        ticks += play()
    env.close()  # the server's time counts once it has ended
    used = sum(os.times()[:4]) - sum(cpu[:4])
    print(f"{name:>12}: {ticks / elapsed:>10,.0f} steps a second, {ticks / used:>10,.0f} a second of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="fortress")
    parser.add_argument("--preset", default="youturn")
    parser.add_argument("--envs", type=int, nargs="+", default=[16, 64, 256, 1024, 4096])
    parser.add_argument("--seconds", type=float, default=5, help="for each size")
    args = parser.parse_args()
    name = f"drillhall/{args.game}-v0"

    env = gymnasium.make(name, preset=args.preset)

    def play_one() -> int:
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            env.reset()
        return 1

    measure("single", env, play_one, args.seconds)

    for size in args.envs:
        envs = gymnasium.make_vec(name, size, preset=args.preset)

        def play_many(envs: Any = envs) -> int:
            *_, info = envs.step(envs.action_space.sample())
            # A step that only resets a game plays no tick of it.
            return int(envs.num_envs - np.count_nonzero(info.get("_seed", ())))

        measure(f"{size} at once", envs, play_many, args.seconds)


if __name__ == "__main__":
    main()
