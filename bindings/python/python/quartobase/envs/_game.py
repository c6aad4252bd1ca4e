"""The game behind both environments."""

from typing import Any, Literal, SupportsIndex

import numpy as np

from .._arguments import Int8s, Rules, bad_request, integer
from .._engine import Engine, engine_for
from .._errors import RequestError
from .._native import ILLEGAL, Position
from ._observations import ACTIONS

OnIllegal = Literal["raise", "lose"]
RENDER_MODES = ["ansi", "human"]


class Game:
    """One game at a time, played in actions."""

    def __init__(
        self,
        rules: Rules | None,
        engine: Engine | None,
        action_values: bool,
        on_illegal: OnIllegal,
        render_mode: str | None,
    ) -> None:
        if on_illegal not in ("raise", "lose"):
            raise bad_request(f"on_illegal must be 'raise' or 'lose', not {on_illegal!r:.60}")
        if render_mode not in (None, *RENDER_MODES):
            raise bad_request(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r:.60}")
        self.engine = engine_for(rules, engine)
        self._action_values, self._on_illegal, self._render_mode = action_values, on_illegal, render_mode
        self.restart()

    def restart(self) -> None:
        self.position, self._forfeited = Position(rules=self.engine.rules), False

    @property
    def is_over(self) -> bool:
        return self._forfeited or self.position.status != "ongoing"

    def play(self, action: SupportsIndex) -> float:
        """Play an action, and return the mover's reward. An error leaves the game as it was."""
        if self.is_over:
            raise RequestError("the game is over, so call reset", "game_over")
        action = integer("an action", action, 0, ACTIONS - 1)
        try:
            self.position = self.position.play(action)
        except RequestError:
            if self._on_illegal == "raise":
                raise
            self._forfeited = True
            return -1.0
        return float(self.position.status == "won")

    def mask(self, is_to_act: bool = True) -> Int8s:
        return (self.position.action_mask() & (is_to_act and not self.is_over)).astype(np.int8)

    def info(self, is_to_act: bool = True) -> dict[str, Any]:
        info: dict[str, Any] = {"position": str(self.position)}
        if self._action_values:
            info["action_values"] = np.full(ACTIONS, ILLEGAL, np.int8)
            if is_to_act and not self.is_over:
                info["action_values"][:] = self.engine.move_values([self.position.board], [self.position.hand]).flat
        return info

    def render(self) -> str | None:
        """The board, in the mode `ansi`. The mode `human` prints it."""
        board, _, hand = str(self.position).partition(":")
        text = "\n".join([*map(" ".join, board.split("/")), f"in hand: {hand or 'nothing'}"])
        if self._render_mode == "human":
            print(text, end="\n\n")
        return text if self._render_mode == "ansi" else None
