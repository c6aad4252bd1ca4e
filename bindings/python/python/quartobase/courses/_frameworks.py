"""What the two frameworks look like to a player."""

import itertools
from typing import Any, Protocol

from numpy.typing import NDArray

KonkukPiece = tuple[int, ...]
# By number: a piece's first bit is its highest.
KONKUK_PIECES: list[KonkukPiece] = list(itertools.product((0, 1), repeat=4))


class TorinoGame(Protocol):
    """The framework's class `Quarto`. Its board is indexed [y, x]."""

    def get_board_status(self) -> NDArray[Any]: ...
    def get_selected_piece(self) -> int: ...
    def select(self, piece: int, /) -> bool: ...
    def place(self, x: int, y: int, /) -> bool: ...
