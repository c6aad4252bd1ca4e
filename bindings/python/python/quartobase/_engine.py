"""The engine, in this process."""

from __future__ import annotations

import functools
import json
import operator
import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike

from ._arguments import Int8s, Rules, as_rows, integer
from ._errors import RequestError
from ._native import Core, Position
from ._results import Analysis, Move, ReviewedMove

_MAX_THREADS = 1024


class Engine:
    """Answers any position exactly. Threads may share it, and it survives `fork`, `copy.deepcopy` and `pickle`.

    Its calls release the GIL. Ctrl-C interrupts one, and leaves the engine usable.
    """

    def __init__(
        self,
        rules: Rules = "classic",
        tables: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
        threads: SupportsIndex | None = None,
    ) -> None:
        """Open the built-in tables, and those in the folders `tables`. The default is one thread a core."""
        folders = [tables] if isinstance(tables, str | os.PathLike) else tables
        # A pickled engine may be opened from another working folder.
        self._tables = [os.path.abspath(folder) for folder in folders]
        self._threads = None if threads is None else integer("threads", threads, 1, _MAX_THREADS)
        self._core = Core(rules, self._tables, self._threads or 0)

    @property
    def rules(self) -> Rules:
        """The rules of every position that it answers."""
        return self._core.rules

    def move(
        self,
        position: str | Position,
        *,
        agent: str = "perfect",
        time_ms: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
    ) -> Move:
        """Ask a built-in agent for its move in a position, or at the end of a game."""
        return _move(self._ask("move", position, agent=agent, time_ms=time_ms, seed=seed))

    def analyze(self, position: str | Position) -> Analysis:
        """Prove the value of every move in a position, or at the end of a game."""
        reply = self._ask("analyze", position)
        moves, line = tuple(map(_move, reply["moves"])), tuple(reply["line"])
        return Analysis(reply["position"], reply["status"], reply["value"], moves, line)

    def review(self, game: str) -> tuple[ReviewedMove, ...]:
        """Compare each move of a game with the best one."""
        entries = self._ask("review", game)["moves"]
        return tuple(ReviewedMove(_move(one), Move(one["best"], one["best_value"]), one["blunder"]) for one in entries)

    def values(self, boards: ArrayLike, hands: ArrayLike) -> Int8s:
        """The value of each position: n for a win in n placements, -n for a loss, and 0 for a draw.

        `boards` has the shape (N, 16) or (N, 4, 4), and `hands` (N,). A bad or finished row raises, with its index.
        """
        return self._core.values(as_rows(boards, hands))

    def move_values(self, boards: ArrayLike, hands: ArrayLike) -> Int8s:
        """Like `values`, for every move: (N, 16, 16), by square and gift, with `ILLEGAL` for an illegal move.

        A placement that ends the game is in the column of the piece in hand. With none in hand, the gifts are in row 0.
        """
        return self._core.move_values(as_rows(boards, hands)).reshape(-1, 16, 16)

    def close(self) -> None:
        """Stop the engine, even while it thinks. Its copies carry on."""
        self._core.close()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __copy__(self) -> Engine:
        # Search bots copy a game, with its players, at every node. So a copy shares the tables and the threads.
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _core=self._core.copy())
        return twin

    def __deepcopy__(self, memo: object) -> Engine:
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_core": (self.rules, self._core.closed)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rules, closed = state["_core"]
        self.__dict__.update(state, _core=Core(rules, state["_tables"], state["_threads"] or 0))
        if closed:
            self.close()

    def _ask(self, op: str, position: str | Position, **fields: object) -> dict[str, Any]:
        if isinstance(position, Position):
            if position.rules != self.rules:
                message = f"the position has the {position.rules} rules, but the engine has the {self.rules} rules"
                raise RequestError(message, "bad_rules")
            position = str(position)
        request = json.dumps({"op": op, "position": position, **fields}, default=operator.index)
        reply: dict[str, Any] = json.loads(self._core.reply(request))
        if "error" in reply:
            raise RequestError(reply["error"], reply["code"])
        return reply


def _move(entry: dict[str, Any]) -> Move:
    return Move(entry["move"], entry["value"])


@functools.cache
def shared_engine(rules: Rules) -> Engine:
    """The engine of whatever was given none."""
    return Engine(rules)


def engine_for(rules: Rules | None, engine: Engine | None) -> Engine:
    """The engine that a function's `rules` and `engine` arguments ask for."""
    if engine is None:
        return shared_engine("classic" if rules is None else rules)
    if rules not in (None, engine.rules):
        raise RequestError(f"the rules are {rules}, but the engine has the {engine.rules} rules", "bad_rules")
    return engine
