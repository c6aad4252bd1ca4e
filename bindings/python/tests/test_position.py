import copy
import pickle

import numpy as np
import pytest
from support import RULES, WON_IN_THREE, random_game, refused

from quartobase import Move, Position, RequestError


def test_text_numbers_and_moves_give_one_position():
    position = Position(":5 b3:c")
    assert (position.board, position.hand, position.status) == ((-1,) * 9 + (5,) + (-1,) * 6, 12, "ongoing")
    same = [
        Position.from_board(position.board, 12),
        Position.from_board(np.array(position.board, np.int8).reshape(4, 4), np.uint8(12)),
        Position().play(":5").play(Move("b3:c", None)),
        Position().play(5).play(np.int64(9 * 16 + 12)),
        eval(repr(position)),
    ]
    assert set(same) == {position}
    assert position != Position(str(position), "squares")


def test_it_is_immutable_and_can_be_copied():
    position = Position(":5 b3:c", "squares")
    assert copy.deepcopy(position) == pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(AttributeError):
        position.hand = 3


def test_it_knows_its_end_its_symmetry_and_its_picture():
    assert Position("012./..../..../....:3").play("d1").status == "won"
    assert Position("...f/..../..../....:e").canonical() == Position("..../.3../..../....:7").canonical()
    assert Position(WON_IN_THREE)._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("rules", RULES)
def test_the_legal_actions_are_the_legal_moves(rules):
    for position in (position for seed in range(15) for position in random_game(rules, seed)):
        reached = {}
        for action in range(256):
            try:
                reached[action] = position.play(action)
            except RequestError as error:
                assert error.code == "illegal_move"
        assert list(reached) == np.flatnonzero(position.action_mask()).tolist()
        assert list(reached.values()) == [position.play(move) for move in position.moves()]


@pytest.mark.parametrize(
    ("attempt", "message", "code"),
    [
        (lambda: Position("55../..../..../...."), "piece 5 is on both a1 and b1", "bad_position"),
        (lambda: Position("start", "torus"), "classic or squares", "bad_rules"),
        (lambda: Position.from_board([-1] * 17), "16 numbers", "bad_position"),
        (lambda: Position.from_board([[-1] * 5, [-1] * 3, [-1] * 4, [-1] * 4]), "four rows of four", "bad_position"),
        (lambda: Position.from_board([0.0] + [-1] * 15), "square a1 holds 0.0", "bad_position"),
        (lambda: Position.from_board([-1] * 16, 2**70), "the hand holds", "bad_position"),
        (lambda: Position(":5 a1:3").play(4), r"action 4 \(a1:4\).*a1 is occupied", "illegal_move"),
        (lambda: Position().play(256), "256 is not a move", "bad_move"),
        (lambda: Position().play(None), "None is not a move", "bad_move"),
    ],
)
def test_bad_input_names_its_cause(attempt, message, code):
    with refused(message, code):
        attempt()
