"""The PettingZoo environment."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

try:
    import pettingzoo
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('drillhall.parallel needs PettingZoo: run "pip install pettingzoo"') from error

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle, seeding
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from ._batch import Batch, Observation, Options, Reward, Role, as_actions, check_seed, game_seed

__all__ = ["ParallelEnv"]

Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, ArrayLike], EzPickle):
    """One game, in which Python holds several roles: by default, each of the game's usual ones.

    Attributes:
        features: for each agent, the name and meaning of each number in an observation, in order.
        controls: for each agent, the control that each number in an action works.
    """

    render_mode = None

    def __init__(
        self,
        game: str,
        *,
        roles: Sequence[str] | Mapping[str, Role] | None = None,
        rewards: Mapping[str, Reward] | None = None,
        max_cycles: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        EzPickle.__init__(self, game, roles=roles, rewards=rewards, max_cycles=max_cycles, **options)
        if roles is not None and (isinstance(roles, str) or not roles or len(set(roles)) < len(roles)):
            raise ValueError(f"roles must be a list of different roles, or a mapping from names to them, not {roles!r}")
        if max_cycles is not None and max_cycles < 1:
            raise ValueError(f"max_cycles must be at least 1, not {max_cycles}")
        named = roles if isinstance(roles, Mapping) else {role: role for role in roles or ()}
        self._batch = Batch(game, named, options, rewards=rewards)
        learners = self._batch.learners

        self.metadata = {"name": f"drillhall_{game}_v0", "render_modes": []}
        self.max_cycles = max_cycles
        self.possible_agents, self.agents = [learner.name for learner in learners], []
        self.features = {learner.name: learner.features for learner in learners}
        self.controls = {learner.name: learner.controls for learner in learners}
        self.observation_spaces = {learner.name: learner.observation_space for learner in learners}
        self.action_spaces = {learner.name: learner.action_space for learner in learners}

        self._ends = list(accumulate(len(learner.features) for learner in learners))
        self._generator, _ = seeding.np_random()
        self._cycles = 0

    def observation_space(self, agent: str) -> Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[ArrayLike]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts the game that "drillhall run --seed" would, with the seed that is given in the infos."""
        if (seed := check_seed(seed)) is not None:
            self._generator, _ = seeding.np_random(seed)
        seed = game_seed(seed, self._generator)
        views = self._batch.reset([0], [seed])
        self.agents, self._cycles = self.possible_agents.copy(), 0
        return self._share_out(views), {agent: {"seed": seed} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays one step. All agents end together, and their infos then hold "scores" and "ticks"."""
        if not (agents := self.agents):
            raise ResetNeeded("no game is in progress; call reset first")
        if actions.keys() != set(agents):
            raise ValueError(f"there must be an action for each of {agents}, not for {list(actions)}")
        row = np.concatenate([as_actions(actions[learner.name], learner) for learner in self._batch.learners])
        views, rewards, over = self._batch.step(row)

        self._cycles += 1
        terminated, truncated = bool(over[0]), self.max_cycles is not None and self._cycles >= self.max_cycles
        infos: Infos = {agent: {} for agent in agents}
        if terminated or truncated:
            infos, self.agents = {agent: self._batch.standings([0])[0] for agent in agents}, []
        return (
            self._share_out(views),
            dict(zip(agents, rewards[0].tolist(), strict=True)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            infos,
        )

    def _share_out(self, views: Observation) -> dict[str, Observation]:
        return dict(zip(self.possible_agents, np.split(views[0], self._ends[:-1]), strict=True))

    def render(self) -> None:
        """Does nothing, since games are drawn only in the browser."""

    def close(self) -> None:
        self._batch.close()
