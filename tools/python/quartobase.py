"""A client for `quartobase engine`, which it runs as a subprocess. It does no search of its own.

It needs Python 3.10 and no library: copy this file into your project. Positions, games, moves and values are strings
in the engine's notation, such as `8.../.3../..../...c:5`, `:5 b3:c`, `b3:c` and `W3`.
"""

from __future__ import annotations

import contextlib
import itertools
import json
import operator
import os
import queue
import subprocess
import threading
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex

__all__ = ["Analysis", "Engine", "EngineError", "Move", "RequestError", "ReviewedMove"]

_EXIT_WAIT_SECONDS = 2
_TIMEOUT_SECONDS = 60
_MAX_TIME_MS = 3_600_000


class EngineError(Exception):
    """The engine is missing, has died or hung, or refused a request."""


class RequestError(EngineError):
    """The engine refused a request, and takes further ones. `code` is stable, such as `bad_position`."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        # Without its code it could not be unpickled, and a pool that met one would hang.
        return type(self), (str(self), self.code), self.__dict__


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
    """A running engine. Use it in a `with` block, or close it.

    Threads may share it. After `fork`, `copy.deepcopy` or `pickle`, a copy starts its own engine at its first use.
    """

    def __init__(
        self,
        program: str | os.PathLike[str] = "quartobase",
        *,
        rules: Literal["classic", "squares"] = "classic",
        flags: Sequence[str] = (),
        timeout: float | None = None,
    ) -> None:
        """Start the binary `program`, with more `flags` such as `["--threads", "1"]`.

        An engine that takes `timeout` seconds over a reply, beyond any `time_ms`, is taken for hung and stopped.
        `math.inf` is no limit. The default is a minute, or no limit with `--no-tables`, which makes an opening slow.
        """
        if timeout is None:
            timeout = threading.TIMEOUT_MAX if "--no-tables" in flags else _TIMEOUT_SECONDS
        if not timeout > 0:
            raise ValueError(f"the timeout must be over 0 seconds, not {timeout}")
        self._command = [os.fspath(program), "engine", "--rules", rules, *flags]
        self._timeout, self._closed = timeout, False
        # By process id, since a forked child would read replies that were meant for its parent.
        self._connections: dict[int, _Connection] = {}
        self._connection()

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
        """Stop the engine, even while it thinks. Its copies carry on."""
        self._closed = True
        if connection := self._connections.get(os.getpid()):
            connection.close()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_connections": {}}

    def _connection(self) -> _Connection:
        if connection := self._connections.get(os.getpid()):
            return connection
        if self._closed:
            raise EngineError("the engine has stopped, because it was closed")
        # If two threads race here, the connection that loses is dropped, which closes it.
        return self._connections.setdefault(os.getpid(), _Connection(self._command))

    def _ask(self, **request: str | int | None) -> dict[str, Any]:
        time_ms = request.get("time_ms")
        thinking = min(max(time_ms, 0), _MAX_TIME_MS) / 1000 if isinstance(time_ms, SupportsIndex) else 0
        reply = self._connection().ask(request, min(self._timeout + thinking, threading.TIMEOUT_MAX))
        if "error" in reply:
            raise RequestError(reply["error"], reply["code"])
        return reply


class _Connection:
    """One engine process. A thread of its own works the pipes, since Windows cannot time out on one."""

    def __init__(self, command: list[str]) -> None:
        try:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise EngineError(
                f"cannot start the engine {command[0]} ({error.strerror}): "
                "install quartobase, or pass the path of its binary"
            ) from error
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ids, self._lock = itertools.count(1), threading.Lock()
        ends = self.process, self._requests, self._replies
        threading.Thread(target=self._relay, args=ends, daemon=True).start()
        self._finalizer = weakref.finalize(self, self._end, os.getpid(), *ends)
        # The program's own exit handlers may still ask. The engine ends by itself once its input does.
        self._finalizer.atexit = False

    def ask(self, request: dict[str, str | int | None], seconds: float) -> dict[str, Any]:
        with self._lock:
            if not self._finalizer.alive:
                raise self._stopped()
            number = next(self._ids)
            line = json.dumps({**request, "id": number}, default=operator.index).encode() + b"\n"
            try:
                self._requests.put(line)
                return self._reply(number, seconds)
            except BaseException:
                # After Ctrl-C too, the reply that is still to come would be taken for that of the next request.
                self.close()
                raise

    def close(self) -> None:
        self._finalizer()

    def _reply(self, number: int, seconds: float) -> dict[str, Any]:
        try:
            line = self._replies.get(timeout=seconds)
        except queue.Empty:
            raise EngineError(f"the engine gave no reply in {seconds:g} seconds, so it was stopped") from None
        if not line.endswith(b"\n"):
            raise self._stopped()
        try:
            reply = json.loads(line)
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise EngineError(f"the engine's reply is not a JSON object: {line[:200]!r}")
        # A request that could not be read is refused without its id.
        if reply.get("id", number if "error" in reply else None) != number:
            raise EngineError(f"the engine's reply has the id {reply.get('id')}, but the request had {number}")
        return reply

    def _stopped(self) -> EngineError:
        try:
            return EngineError(f"the engine has stopped with exit status {self.process.wait(_EXIT_WAIT_SECONDS)}")
        except subprocess.TimeoutExpired:
            return EngineError("the engine has stopped")

    @staticmethod
    def _relay(
        process: subprocess.Popen[bytes], requests: queue.SimpleQueue[bytes], replies: queue.SimpleQueue[bytes]
    ) -> None:
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError), process.stdout, process.stdin:
            while request := requests.get():
                process.stdin.write(request)
                process.stdin.flush()
                replies.put(process.stdout.readline())
        replies.put(b"")

    @staticmethod
    def _end(owner: int, process: subprocess.Popen[bytes], *queues: queue.SimpleQueue[bytes]) -> None:
        if os.getpid() == owner:
            process.kill()
            process.wait()
            for waiting in queues:
                waiting.put(b"")
