"""Grades and matches, for built-in agents and Python functions."""

import json
from collections.abc import Callable
from typing import Any, SupportsIndex

from . import _native
from ._arguments import Rules, checked_seed, integer
from ._engine import Engine, engine_for
from ._errors import RequestError
from ._native import Position
from ._results import Move

Function = Callable[[Position], str | Move | SupportsIndex]
Agent = str | Function
"""A built-in agent's name, or a function from a position to a move: its text, a `Move` or an action."""

_MAX_TIME_MS = 3_600_000


class AgentWithRules:
    """An agent that was written for one rule set, which applies unless the caller names another."""

    rules: Rules


def grade(
    agent: Agent,
    positions: SupportsIndex = 100,
    seed: SupportsIndex = 0,
    *,
    rules: Rules | None = None,
    time_ms: SupportsIndex | None = None,
    engine: Engine | None = None,
) -> dict[str, Any]:
    """Count how often an agent throws away a win or a draw, in so many positions a depth.

    The result is that of `quartobase grade --json`. An illegal move is a blunder. What a function raises is passed on.
    `time_ms` is a built-in agent's time for each move.
    """
    positions, core = integer("positions", positions, 1, 1_000_000), _engine(rules, engine, agent)._core
    reply = _native.grade(core, _entrant(agent), positions, checked_seed(seed), _time(time_ms))
    return dict(json.loads(reply))


def match(
    a: Agent,
    b: Agent,
    games: SupportsIndex = 100,
    seed: SupportsIndex = 0,
    *,
    openings: SupportsIndex | None = None,
    rules: Rules | None = None,
    time_ms: SupportsIndex | None = None,
    engine: Engine | None = None,
) -> dict[str, Any]:
    """Play two agents against each other. They take turns to start, and the results are for `a`.

    The result is that of `quartobase arena --json`. An illegal move forfeits its game. What a function raises is passed
    on. `openings` starts each pair of games from a drawn position with so many pieces placed.
    """
    games, core = integer("games", games, 1, 10_000_000), _engine(rules, engine, a, b)._core
    placed = None if openings is None else integer("openings", openings, 0, 12)
    reply = _native.play_match(core, [_entrant(a), _entrant(b)], games, checked_seed(seed), _time(time_ms), placed)
    return dict(json.loads(reply))


def _entrant(agent: Agent) -> tuple[str, Function | None]:
    if isinstance(agent, str):
        return agent, None
    if isinstance(agent, type) or not callable(agent):
        forms = "a name, or a function from a Position to a move; quartobase.courses.as_agent takes a course's player"
        raise RequestError(f"{agent!r:.60} is not an agent: give {forms}", "bad_agent")
    return getattr(agent, "__name__", type(agent).__name__), agent


def _engine(rules: Rules | None, engine: Engine | None, *agents: object) -> Engine:
    known = {agent.rules for agent in agents if isinstance(agent, AgentWithRules)}
    if rules is None and known:
        if len(known) > 1:
            raise RequestError("the agents were written for different rules, so choose them with rules=", "bad_rules")
        rules = known.pop()
    return engine_for(rules, engine)


def _time(time_ms: SupportsIndex | None) -> int | None:
    return None if time_ms is None else integer("time_ms", time_ms, 0, _MAX_TIME_MS)
