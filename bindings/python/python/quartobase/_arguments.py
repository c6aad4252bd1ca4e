"""Checks of what callers pass, whose errors name the argument or the row."""

import operator
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import RequestError
from ._native import Position

Rules = Literal["classic", "squares"]
Int8s = NDArray[np.int8]


def bad_request(message: str) -> RequestError:
    return RequestError(message, "bad_request")


def integer(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """A Python or numpy integer within its range."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        raise bad_request(f"{name} must be an integer from {least} to {most}, not {value!r:.60}")
    return number


def checked_seed(seed: SupportsIndex) -> int:
    return integer("seed", seed, 0, 2**64 - 1)


def as_rows(boards: ArrayLike, hands: ArrayLike) -> Int8s:
    """Boards and hands as the native part takes them: (N, 17), with the hand last."""
    boards, hands = _integers("boards", boards), _integers("hands", hands)
    if boards.shape[1:] not in ((16,), (4, 4)):
        raise bad_request(f"boards must have the shape (N, 16) or (N, 4, 4), not {boards.shape}")
    count = len(boards)
    if hands.shape != (count,):
        raise bad_request(f"hands must have the shape ({count},), which is one for each board, not {hands.shape}")
    boards = boards.reshape(count, 16)
    # Narrowing would turn 255 into an empty square.
    if count and (min(boards.min(), hands.min()) < -1 or max(boards.max(), hands.max()) > 15):
        row = int((((boards < -1) | (boards > 15)).any(axis=1) | (hands < -1) | (hands > 15)).argmax())
        try:
            Position.from_board(boards[row].tolist(), int(hands[row]))
        except RequestError as error:
            raise RequestError(f"row {row}: {error}", error.code) from None
    rows = np.empty((count, 17), np.int8)
    rows[:, :16], rows[:, 16] = boards, hands
    return rows


def _integers(name: str, given: ArrayLike) -> NDArray[np.int64]:
    try:
        array = np.asarray(given)
    except ValueError as error:
        shapes = [np.asarray(row, object).shape for row in given] if isinstance(given, list | tuple) else []
        for row, shape in enumerate(shapes):
            if shape != shapes[0]:
                raise bad_request(f"row {row}: {name} has the shape {shape} here, but {shapes[0]} in row 0") from None
        raise bad_request(f"{name} is not an array: {error}") from None
    if array.dtype.kind not in "iu":
        raise bad_request(f"{name} must have an integer dtype, not {array.dtype}")
    return array
