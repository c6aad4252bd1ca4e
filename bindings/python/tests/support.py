import os
import random
import signal
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

from quartobase import ILLEGAL, Position, RequestError

ROOT = Path(__file__).resolve().parents[3]
COMMAND = Path(sysconfig.get_path("scripts"), "quartobase")
RULES = ["classic", "squares"]
WON_IN_THREE = "6.c./.5.0/89../12d.:e"


def signed(value):
    return 0 if value == "D" else int(value[1:]) * (1 if value[0] == "W" else -1)


def arrays(positions):
    return np.array([one.board for one in positions]), np.array([one.hand for one in positions])


def positions_of(data, rules="classic"):
    return [Position.from_board(board, hand, rules) for board, hand in zip(data["boards"], data["hands"], strict=True)]


def depths_of(data):
    return (data["boards"] >= 0).sum(axis=1) + (data["hands"] >= 0)


def random_game(rules, seed):
    """Its ongoing positions."""
    chance, position = random.Random(seed), Position(rules=rules)
    while position.status == "ongoing":
        yield position
        position = position.play(chance.choice(position.moves()))


def slow_move_values(engine, position):
    table = np.full((16, 16), ILLEGAL, np.int8)
    for move in engine.analyze(position).moves:
        table[move.square or 0, position.hand if move.piece is None else move.piece] = signed(move.value)
    return table


def hours_of_work(engine):
    position = Position("0.../..5./.a../3.c6:9")
    engine.move_values(np.broadcast_to(position.board, (1_000_000, 16)), np.full(1_000_000, position.hand))


def interrupt(work):
    """Another Python thread sends Ctrl-C, which it can only do if the work has released the GIL."""
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


def refused(message, code=None):
    return pytest.raises(RequestError, match=message, check=lambda error: code in (None, error.code))
