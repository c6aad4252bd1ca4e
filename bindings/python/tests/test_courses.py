import copy
import functools
import random

import numpy as np
import pytest
from frameworks import PIECES, Player, Quarto, konkuk_winner
from support import refused

from quartobase import Position, grade, match
from quartobase.courses import KonkukPlayer, TorinoPlayer, as_agent


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


class Guesser(Player):
    """Like the framework's sample, it leaves the rules to the game. Like a search bot, it copies it and prints."""

    def choose_piece(self):
        print("thinking about", copy.deepcopy(self.get_game()))
        return random.randrange(16)

    def place_piece(self):
        return np.array([random.randrange(4), random.randrange(4)])


class KonkukGuesser:
    def __init__(self, board, available_pieces):
        self.board, self.available_pieces = board, available_pieces
        assert {PIECES.index(piece) + 1 for piece in available_pieces} == set(range(1, 17)) - set(board.flat)

    def select_piece(self):
        return random.choice(self.available_pieces)

    def place_piece(self, piece):
        assert piece in self.available_pieces
        return random.choice(np.argwhere(self.board == 0).tolist())


@pytest.mark.parametrize("seat", [0, 1])
def test_our_players_beat_guessers_in_both_frameworks(seat):
    order = slice(None, None, 1 - 2 * seat)
    game = Quarto()
    game.set_players((TorinoPlayer(game), Guesser(game))[order])
    assert game.run() == seat
    assert konkuk_winner((KonkukPlayer, KonkukGuesser)[order]) == seat


def test_each_framework_gets_its_own_coordinates_and_rules():
    game = Quarto()
    for x in range(3):
        game.select(x)
        game.place(x, 1)
    assert TorinoPlayer(game).choose_piece() >= 12
    game.select(3)
    assert TorinoPlayer(game).place_piece() == (3, 1)
    block = np.array(Position("..01/..2./..../....").board).reshape(4, 4) + 1
    assert KonkukPlayer(block.astype(np.uint8), PIECES[3:]).place_piece((0, 1, 0, 0)) == (1, 3)


def test_a_perfect_student_makes_no_blunder_under_its_own_rules():
    grades = grade(as_agent(TorinoPlayer, Quarto), 1), grade(as_agent(KonkukPlayer), 1)
    assert [(one["agent"], one["rules"], one["blunders"]) for one in grades] == [
        ("TorinoPlayer", "classic", 0),
        ("KonkukPlayer", "squares", 0),
    ]


def test_students_are_asked_again_and_kept_quiet(capsys):
    for agent in as_agent(Guesser, Quarto), as_agent(KonkukGuesser):
        assert match(agent, "random", 10)["forfeits"] == []
    assert capsys.readouterr().out == ""


def test_a_torino_student_keeps_its_seat_and_its_memory_for_one_game():
    seats = []

    class Observer(TorinoPlayer):
        def __init__(self, game):
            super().__init__(game, "greedy")
            seats.append(set())

        def place_piece(self):
            seats[-1].add(self.get_game().get_current_player())
            return super().place_piece()

        def choose_piece(self):
            seats[-1].add(self.get_game().get_current_player())
            return super().choose_piece()

    match(as_agent(Observer, Quarto), "greedy", 4)
    assert seats == [{0}, {1}, {0}, {1}]


def test_a_stubborn_student_forfeits_and_nonsense_is_an_error():
    class Stubborn(Player):
        def __init__(self, game, square):
            self.choose_piece, self.place_piece = lambda: 0, lambda: square

    result = match(as_agent(functools.partial(Stubborn, square=(0, 0)), Quarto), "greedy", 2)
    assert len(result["forfeits"]) == 2
    with refused(r"answered \(4, 0\) in .*, not \(0, 0\) to \(3, 3\)"):
        match(as_agent(functools.partial(Stubborn, square=(4, 0)), Quarto), "greedy", 2)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: as_agent(Guesser), "needs the game's class"),
        (lambda: as_agent(Guesser(Quarto())), "the player's class"),
        (lambda: as_agent(Guesser, Quarto()), "the game's class"),
        (lambda: match(as_agent(Guesser, Quarto), as_agent(KonkukGuesser)), "different rules"),
        (lambda: TorinoPlayer(Quarto()).place_piece(), "no piece is selected"),
        (lambda: KonkukPlayer(np.zeros((4, 4), int), PIECES).place_piece((0, 2, 0, 0)), "four bits"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with refused(message):
        attempt()
