"""Gymnasium environments. Make them with gymnasium.make and gymnasium.make_vec."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from ._batch import Batch, Observation, Options, Role, as_actions, check_seed, game_seed

__all__ = ["Env", "VectorEnv"]

Info = dict[str, Any]


class Env(gymnasium.Env[Observation, ArrayLike], EzPickle):
    """One game, in which Python holds a role, or by default every player's controls.

    Attributes:
        features: the name and meaning of each number in an observation, in order.
        controls: the control that each number in an action works.
    """

    metadata: dict[str, Any] = {"render_modes": []}  # noqa: RUF012 (as the base class has it)

    def __init__(self, game: str, *, role: Role | None = None, **options: Unpack[Options]) -> None:
        EzPickle.__init__(self, game, role=role, **options)
        self._batch = Batch(game, {"player": role}, options)
        self._learner = learner = self._batch.learners[0]
        self.features, self.controls = learner.features, learner.controls
        self.observation_space, self.action_space = learner.observation_space, learner.action_space
        self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts the game that "drillhall run --seed" would, with the seed that is given in the info."""
        seed = check_seed(seed)
        super().reset(seed=seed)
        seed = game_seed(seed, self.np_random)
        views = self._batch.reset([0], [seed])
        self._playing = True
        return views[0], {"seed": seed}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        """Plays one step. After the last, the info holds "scores" and "ticks"."""
        if not self._playing:
            raise ResetNeeded("no game is in progress; call reset first")
        views, rewards, over = self._batch.step(as_actions(action, self._learner))
        if over[0]:
            self._playing = False
            return views[0], rewards.item(), True, False, self._batch.standings([0])[0]
        return views[0], rewards.item(), False, False, {}

    def scores(self) -> dict[str, float]:
        """Returns the scores so far, as for a game that a wrapper has cut short."""
        scores: dict[str, float] = self._batch.standings([0])[0]["scores"]
        return scores

    def close(self) -> None:
        self._batch.close()


class _Choices(Box):
    """A batch of MultiDiscrete actions. Box.sample gives the same numbers, but takes as long as the game does."""

    def sample(self, mask: None = None, probability: None = None) -> NDArray[Any]:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        return (self.np_random.random(self.shape) * (self.high + 1)).astype(np.int64)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]], EzPickle):
    """Many games, stepped by one process. It gives what a SyncVectorEnv of Envs would, and has their attributes."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        role: Role | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 0,
        **options: Unpack[Options],
    ) -> None:
        EzPickle.__init__(
            self,
            game,
            num_envs,
            role=role,
            max_episode_steps=max_episode_steps,
            autoreset_mode=autoreset_mode,
            threads=threads,
            **options,
        )
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self._limit, self._autoreset = max_episode_steps, AutoresetMode(autoreset_mode)
        self.metadata = {"render_modes": [], "autoreset_mode": self._autoreset}

        self._batch = Batch(game, {"player": role}, options, size=num_envs, threads=threads)
        self._learner = learner = self._batch.learners[0]
        self.num_envs, self.features, self.controls = num_envs, learner.features, learner.controls
        self.single_observation_space, self.single_action_space = learner.observation_space, learner.action_space
        self.observation_space = batch_space(learner.observation_space, num_envs)
        self.action_space = actions = batch_space(learner.action_space, num_envs)
        if isinstance(actions, Box) and actions.dtype == np.int64:
            self.action_space = _Choices(actions.low, actions.high, dtype=np.int64)

        self._generators: dict[int, np.random.Generator] = {}  # of each game's later seeds, once it has been reset
        self._steps = np.zeros(num_envs, np.int64)
        self._ended: list[int] = []  # and not yet reset
        self._views: Observation = np.zeros((num_envs, len(learner.features)), np.float32)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts every game, or those in options["reset_mask"]. One seed is the first of a run of them."""
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            seeds = range(int(seed), int(seed) + self.num_envs)
        elif len(seeds := seed) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        seeds = [check_seed(s) for s in seeds]
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")

        super().reset(seed=seeds[0])
        games, info = np.flatnonzero(mask).tolist(), Info()
        self._views = self._views.copy()
        self._restart(games, [seeds[i] for i in games], info)
        return self._views, info

    def _restart(self, games: list[int], asked: Sequence[int | None], info: Info) -> None:
        seeds = []
        for i, seed in zip(games, asked, strict=True):
            if seed is not None or i not in self._generators:
                self._generators[i], _ = seeding.np_random(seed)
            seeds.append(game_seed(seed, self._generators[i]))
        self._views[games], self._steps[games] = self._batch.reset(games, seeds), 0
        self._ended = sorted(set(self._ended).difference(games))
        self._tell(info, "seed", games, np.array(seeds, np.int64 if max(seeds, default=0) < 1 << 63 else np.uint64))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays one step of every game. The info has "scores" and "ticks" for those that end."""
        if len(self._generators) < self.num_envs or (self._ended and self._autoreset is AutoresetMode.DISABLED):
            raise ResetNeeded("some environments have no game in progress; call reset first")
        self._views, rewards, terminated = self._batch.step(as_actions(actions, self._learner, (self.num_envs,)))
        rewards, info = rewards[:, 0], Info()
        self._steps += 1
        if waiting := self._ended:
            rewards[waiting], terminated[waiting] = 0, False
            self._restart(waiting, [None] * len(waiting), info)

        truncated = self._steps >= self._limit if self._limit else np.zeros(self.num_envs, np.bool_)
        if (ended := terminated | truncated).any():
            self._finish(np.flatnonzero(ended).tolist(), info)
        return self._views, rewards, terminated, truncated, info

    def _finish(self, games: list[int], info: Info) -> None:
        standings, final = self._batch.standings(games), Info()
        scores = Info()
        for name in dict.fromkeys(name for standing in standings for name in standing["scores"]):
            having = {i: s["scores"][name] for i, s in zip(games, standings, strict=True) if name in s["scores"]}
            self._tell(scores, name, list(having), np.array(list(having.values())))
        self._tell(final, "scores", games, scores)
        self._tell(final, "ticks", games, np.array([standing["ticks"] for standing in standings], np.int64))

        self._ended = games
        if self._autoreset is AutoresetMode.SAME_STEP:
            views = np.empty(len(games), object)
            views[:] = list(self._views[games])
            self._tell(info, "final_obs", games, views)
            self._tell(info, "final_info", games, final)
            self._restart(games, [None] * len(games), info)
        else:
            info.update(final)

    def _tell(self, info: Info, key: str, games: list[int], values: NDArray[Any] | Info) -> None:
        """Adds values for some games, and the mask that says which. VectorEnv._add_info costs too much for each."""
        info[key], info["_" + key] = values, np.zeros(self.num_envs, np.bool_)
        info["_" + key][games] = True
        if isinstance(values, np.ndarray):
            info[key] = np.full(self.num_envs, None if values.dtype == object else 0, values.dtype)
            info[key][games] = values

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # Gymnasium 1.1 closes even an environment that failed to start
            self._batch.close()
