"""A client for `quartobase engine`, which it runs as a subprocess. It does no search of its own.

It needs Python 3.10 and no library: copy this file into your project. Positions, games, moves and values are strings
in the engine's notation, such as `8.../.3../..../...c:5`, `:5 b3:c`, `b3:c` and `W3`.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

__all__ = ["Analysis", "Engine", "EngineError", "Move", "RequestError", "ReviewedMove"]

_EXIT_WAIT_SECONDS = 2


class EngineError(Exception):
    """The engine is missing, has died, or refused a request."""


class RequestError(EngineError):
    """The engine refused a request, and takes further ones. `code` is stable, such as `bad_position`."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Move:
    """A whole turn. `value` is proven and for the mover, or None where an agent only guessed."""

    text: str
    value: str | None

    @property
    def square(self) -> int | None:
        """Where the piece in hand goes, from 0 to 15, row by row; None if the move only gives."""
        name = self.text.partition(":")[0]
        return "1234".index(name[1]) * 4 + "abcd".index(name[0]) if name else None

    @property
    def piece(self) -> int | None:
        """What the opponent gets, from 0 to 15; None if the placement ends the game."""
        digit = self.text.partition(":")[2]
        return int(digit, 16) if digit else None


@dataclass(frozen=True)
class Analysis:
    """A position's proven value, its moves from best to worst, and best play to the end."""

    position: str
    status: Literal["ongoing", "won", "drawn"]
    value: str
    moves: tuple[Move, ...]
    line: tuple[str, ...]


@dataclass(frozen=True)
class ReviewedMove:
    """A move of a game beside the best one. A blunder threw away a win or a draw."""

    played: Move
    best: Move
    blunder: bool


class Engine:
    """A running engine. Use it in a `with` block, or close it. Threads may share it."""

    def __init__(
        self,
        program: str | os.PathLike[str] = "quartobase",
        *,
        rules: Literal["classic", "squares"] = "classic",
        flags: Sequence[str] = (),
    ) -> None:
        """Start the binary `program`, with more `flags` such as `["--threads", "1"]`."""
        command = [os.fspath(program), "engine", "--rules", rules, *flags]
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise EngineError(
                f"cannot start the engine {command[0]} ({error.strerror}): "
                "install quartobase, or pass the path of its binary"
            ) from error
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._lock = threading.Lock()

    def move(
        self, position: str, *, agent: str = "perfect", time_ms: int | None = None, seed: int | None = None
    ) -> Move:
        """Ask an agent for its move in a position, or at the end of a game."""
        reply = self._ask(op="move", position=position, agent=agent, time_ms=time_ms, seed=seed)
        return Move(reply["move"], reply["value"])

    def analyze(self, position: str) -> Analysis:
        """Prove the value of every move in a position, or at the end of a game."""
        reply = self._ask(op="analyze", position=position)
        moves = tuple(Move(entry["move"], entry["value"]) for entry in reply["moves"])
        return Analysis(reply["position"], reply["status"], reply["value"], moves, tuple(reply["line"]))

    def review(self, game: str) -> tuple[ReviewedMove, ...]:
        """Compare each move of a game with the best one."""
        return tuple(
            ReviewedMove(
                Move(entry["move"], entry["value"]), Move(entry["best"], entry["best_value"]), entry["blunder"]
            )
            for entry in self._ask(op="review", position=game)["moves"]
        )

    def close(self) -> None:
        """Stop the engine, even while it thinks."""
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):  # A request may still be waiting in the buffer.
            self._requests.close()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, **request: str | int | None) -> dict[str, Any]:
        line = self._exchange(json.dumps(request).encode() + b"\n")
        try:
            reply = json.loads(line)
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise EngineError(f"the engine's reply is not a JSON object: {line[:200]!r}")
        if "error" in reply:
            raise RequestError(reply["error"], reply["code"])
        return reply

    def _exchange(self, request: bytes) -> bytes:
        with self._lock:
            try:
                self._requests.write(request)
                self._requests.flush()
                line = self._replies.readline()
            except (OSError, ValueError) as error:
                raise self._stopped() from error
            except BaseException:
                # After Ctrl-C, the reply that is still to come would be taken for that of the next request.
                self.close()
                raise
        if not line.endswith(b"\n"):
            raise self._stopped()
        return line

    def _stopped(self) -> EngineError:
        try:
            return EngineError(f"the engine has stopped with exit status {self._process.wait(_EXIT_WAIT_SECONDS)}")
        except subprocess.TimeoutExpired:
            return EngineError("the engine has stopped")
