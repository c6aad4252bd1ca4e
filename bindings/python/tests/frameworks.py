"""Stand-ins for the two courses' frameworks, with the behaviour that their players depend on."""

import itertools

import numpy as np

from quartobase import Position

PIECES = list(itertools.product(range(2), repeat=4))


class Player:
    def __init__(self, game):
        self._game = game

    def get_game(self):
        return self._game


class Quarto:
    """Torino's game."""

    def __init__(self):
        self._board, self._selected, self._current_player = np.full((4, 4), -1), -1, 0

    def set_players(self, players):
        self._players = players

    def get_board_status(self):
        return self._board.copy()

    def get_selected_piece(self):
        return self._selected

    def get_current_player(self):
        return self._current_player

    def select(self, piece):
        if is_free := piece not in self._board:
            self._selected = piece
        return is_free

    def place(self, x, y):
        if is_free := self._board[y, x] < 0:
            self._board[y, x] = self._selected
        return is_free

    def run(self):
        while (status := Position.from_board(self._board).status) == "ongoing":
            while not self.select(self._players[self._current_player].choose_piece()):
                pass
            self._current_player = 1 - self._current_player
            while not self.place(*self._players[self._current_player].place_piece()):
                pass
        return self._current_player if status == "won" else -1


def konkuk_winner(players):
    board, available, placer = np.zeros((4, 4), int), PIECES.copy(), 1
    while (status := Position.from_board(board - 1, rules="squares").status) == "ongoing":
        placer = 1 - placer
        piece = players[1 - placer](board=board, available_pieces=available).select_piece()
        row, column = players[placer](board=board, available_pieces=available).place_piece(piece)
        assert board[row][column] == 0
        board[row][column] = PIECES.index(piece) + 1
        available.remove(piece)
    return placer if status == "won" else None
