"""The PettingZoo environment."""

from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._arguments import Rules, bad_request
from .._engine import Engine
from ._game import RENDER_MODES, Game, OnIllegal
from ._observations import ACTIONS, Observation, observation_space, observe


def env(
    rules: Rules | None = None,
    *,
    action_values: bool = False,
    on_illegal: OnIllegal = "raise",
    render_mode: str | None = None,
    engine: Engine | None = None,
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """A PettingZoo AEC environment for two learners. `player_0` gives the first piece.

    The rewards are 1 for a win and -1 for a loss. With `action_values`, `info` has the exact value of each action.
    """
    return OrderEnforcingWrapper(_SelfPlay(Game(rules, engine, action_values, on_illegal, render_mode), render_mode))


class _SelfPlay(AECEnv[str, Observation, SupportsIndex | None]):
    metadata = {"name": "quarto_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, game: Game, render_mode: str | None) -> None:
        self._game, self.render_mode = game, render_mode
        self.possible_agents = ["player_0", "player_1"]
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._game.restart()
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._pass_to(self.agents[0])

    def observe(self, agent: str) -> Observation:
        return observe(self._game.position, self._game.mask(agent == self.agent_selection))

    def step(self, action: SupportsIndex | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        if action is None:
            raise bad_request(f"the game goes on, so {mover} needs an action")
        reward, other = self._game.play(action), self.possible_agents[mover == self.possible_agents[0]]
        self.rewards = {mover: reward, other: 0.0 - reward}
        self._accumulate_rewards()
        self._pass_to(other)

    def render(self) -> str | None:
        return self._game.render()

    def close(self) -> None:
        """It holds nothing of its own."""

    def _pass_to(self, mover: str) -> None:
        self.agent_selection = mover
        self.terminations = dict.fromkeys(self.agents, self._game.is_over)
        self.infos = {agent: self._game.info(agent == mover) for agent in self.agents}
        if self.render_mode == "human":
            self.render()
