"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._arguments import Int8s, Rules, checked_seed, integer
from .._engine import Engine
from ._game import RENDER_MODES, Game, OnIllegal
from ._observations import ACTIONS, Observation, observation_space, observe


class _LegalActions(spaces.Discrete):
    """Samples a legal action unless it is given a mask, since Gymnasium's own tools play whatever they sample."""

    legal: Int8s | None = None

    def sample(self, mask: Int8s | None = None, probability: Int8s | None = None) -> np.int64:
        if probability is not None:
            return np.int64(super().sample(mask, probability))
        return np.int64(super().sample(self.legal if mask is None else mask))


class QuartoEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A Gymnasium environment against a built-in agent. The rewards are 1 for a win and -1 for a loss.

    The first gift of a game is placed nowhere, so there an action may name any square.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: str = "greedy",
        rules: Rules | None = None,
        *,
        first: bool | None = True,
        action_values: bool = False,
        on_illegal: OnIllegal = "raise",
        render_mode: str | None = None,
        engine: Engine | None = None,
    ) -> None:
        """`first` says whether the learner gives the first piece, and None tosses a coin for each game."""
        self._game = Game(rules, engine, action_values, on_illegal, render_mode)
        self._opponent, self._first, self.render_mode = opponent, first, render_mode
        self.action_space = self._actions = _LegalActions(ACTIONS)
        self.observation_space = observation_space()
        # An unknown opponent fails now, and not in the first game.
        self._game.engine.move("start", agent=opponent, time_ms=0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. The seed fixes the opponent's choices."""
        super().reset(seed=None if seed is None else checked_seed(seed))
        self._game.restart()
        if not (self.np_random.integers(2) if self._first is None else self._first):
            self._let_opponent_move()
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and then the opponent's reply."""
        action = integer("an action", action, 0, ACTIONS - 1)
        reward = self._game.play(action % 16 if self._is_first_gift() else action)
        if not self._game.is_over:
            self._let_opponent_move()
            reward = -1.0 if self._game.position.status == "won" else 0.0
        observation, info = self._report()
        return observation, reward, self._game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self._on_any_square(self._game.mask()).astype(np.bool_)

    def render(self) -> Any:  # noqa: ANN401
        """The board as text, in the mode `ansi`."""
        return self._game.render()

    def _let_opponent_move(self) -> None:
        game = self._game
        move = game.engine.move(game.position, agent=self._opponent, seed=self.np_random.integers(2**63))
        game.position = game.position.play(move)

    def _is_first_gift(self) -> bool:
        return self._game.position.hand < 0 and not self._game.is_over

    def _on_any_square(self, by_action: Int8s) -> Int8s:
        return np.tile(by_action[:16], 16) if self._is_first_gift() else by_action

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        mask, info = self._on_any_square(self._game.mask()), self._game.info()
        self._actions.legal, info["action_mask"] = mask.copy(), mask.copy()
        if "action_values" in info:
            info["action_values"] = self._on_any_square(info["action_values"])
        if self.render_mode == "human":
            self.render()
        return observe(self._game.position, mask), info
