"""Compares the trained pilot with the built-in ones on the same seeds, each beside the expert as manager."""

import argparse
import json
import os
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

from policy import WEIGHTS, Network, Pilots

Scores = dict[str, NDArray[np.float64]]

SHOWN = ["total", "fortress_kills", "mines_shot", "ship_deaths"]


def play_learner(weights: Path, seed: int, games: int) -> Scores:
    envs = gymnasium.make_vec("drillhall:drillhall/fortress-v0", games, role="pilot")
    pilots = Pilots(Network.load(weights), games)
    views, info = envs.reset(seed=seed)
    while "scores" not in info:  # every game has the same number of ticks
        views, _, _, _, info = envs.step(pilots.act(views))
    envs.close()
    return {name: info["scores"][name] for name in SHOWN}


def play_built_in(agent: str, seed: int, games: int) -> Scores:
    binary = os.environ.get("DRILLHALL_BINARY", "drillhall")
    command = [binary, "run", "fortress", f"--agent=pilot={agent}", f"--seed={seed}", f"--games={games}", "--json"]
    played = json.loads(subprocess.check_output(command))
    return {name: np.array([game["scores"][name] for game in played]) for name in SHOWN}


def interval(samples: NDArray[np.float64]) -> str:
    """The mean, with a 95% confidence interval by the bootstrap."""
    means = np.random.default_rng(0).choice(samples, (10_000, len(samples))).mean(1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{samples.mean():.0f} ({low:.0f} to {high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; by default, far from training's")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()

    learner = play_learner(args.weights, args.seed, args.games)
    pilots = {"learner": learner} | {a: play_built_in(a, args.seed, args.games) for a in ("random", "idle", "expert")}
    print(f"{'pilot':8}{'total (95% CI)':>26}{'lead of the learner':>26}", *(f"{name:>15}" for name in SHOWN[1:]))
    for pilot, scores in pilots.items():
        lead = "" if scores is learner else interval(learner["total"] - scores["total"])
        print(f"{pilot:8}{interval(scores['total']):>26}{lead:>26}", *(f"{scores[n].mean():15.1f}" for n in SHOWN[1:]))


if __name__ == "__main__":
    main()
