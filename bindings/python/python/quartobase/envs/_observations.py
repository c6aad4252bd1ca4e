"""What a learner sees."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from .._arguments import Int8s, as_rows
from .._native import Position

ACTIONS = 256
Observation = dict[str, Int8s]

# By piece. The last row is that of -1.
_FEATURES = np.array([[0, *(piece >> bit & 1 for bit in range(4))] for piece in range(16)] + [[1, 0, 0, 0, 0]], np.int8)


def encode(boards: ArrayLike, hands: ArrayLike) -> Int8s:
    """Positions as the environments show them: (N, 17, 5), for the 16 squares and then the hand.

    The five bits say whether it is empty, and whether its piece is dark, tall, square and hollow.
    """
    return _FEATURES[as_rows(boards, hands)]


def observe(position: Position, mask: Int8s) -> Observation:
    return {"observation": _FEATURES[[*position.board, position.hand]], "action_mask": mask}


def observation_space() -> spaces.Space[Any]:
    shapes = {"observation": (17, 5), "action_mask": (ACTIONS,)}
    return spaces.Dict({name: spaces.Box(0, 1, shape, np.int8) for name, shape in shapes.items()})
