import numpy as np
import pytest
from support import ROOT, RULES, WON_IN_THREE, arrays, random_game, refused, signed, slow_move_values

from quartobase import Engine, Position


@pytest.mark.parametrize("rules", RULES)
def test_values_are_those_of_independent_solvers(rules):
    lines = (ROOT / f"tests/positions/{rules}.tsv").read_text().splitlines()
    known = {Position(line.split()[0], rules): signed(line.split()[1]) for line in lines if not line.startswith("#")}
    known = {position: value for position, value in known.items() if position.status == "ongoing"}
    values = Engine(rules).values(*arrays(known))
    assert (values.dtype, values.tolist()) == (np.int8, list(known.values()))
    assert min(values) < 0 < max(values)


@pytest.mark.parametrize("rules", RULES)
def test_move_values_are_those_of_an_analysis(rules):
    engine, positions = Engine(rules), [position for seed in range(5) for position in random_game(rules, seed)]
    positions.append(Position("6.c./.5.0/89../1.d.", rules))
    tables = engine.move_values(*arrays(positions))
    assert tables.dtype == np.int8
    assert np.array_equal(tables, [slow_move_values(engine, position) for position in positions])


def test_any_integer_layout_is_read():
    engine = Engine()
    boards, hands = arrays([Position(WON_IN_THREE), Position("012./..../..../....:3")])
    for given in boards.tolist(), boards.reshape(2, 4, 4), np.asfortranarray(boards), boards.astype(">i2"):
        assert engine.values(given, hands.astype(np.uint64)).tolist() == [3, 1]
    assert engine.values(boards[::-1], hands[::-1]).tolist() == [1, 3]
    assert engine.move_values(boards[:0], hands[:0]).shape == (0, 16, 16)


EMPTY = [-1] * 16


@pytest.mark.parametrize("method", [Engine.values, Engine.move_values])
@pytest.mark.parametrize(
    ("boards", "hands", "message"),
    [
        (EMPTY, [0], r"boards must have the shape \(N, 16\) or \(N, 4, 4\), not \(16,\)"),
        ([EMPTY], [0, 1], r"hands must have the shape \(1,\)"),
        ([EMPTY, EMPTY[1:]], [0, 0], r"row 1: boards has the shape \(15,\)"),
        (np.array([EMPTY], float), [0], "boards must have an integer dtype, not float64"),
        ([EMPTY], [True], "hands must have an integer dtype, not bool"),
        ([EMPTY, [255, *EMPTY[1:]]], [0, 0], "row 1: square a1 holds 255"),
        ([EMPTY], np.array([2**64 - 1], np.uint64), "row 0: the hand holds 18446744073709551615"),
        ([EMPTY] * 999 + [[5, 5, *EMPTY[2:]]] * 999, [0] * 1998, "row 999: piece 5 is on both a1 and b1"),
        ([EMPTY, [5, *EMPTY[1:]]], [5, 5], "row 1: piece 5 is both in hand and on a1"),
        ([EMPTY, [0, 1, 2, 3, *EMPTY[4:]]], [0, -1], "row 1: the game is over"),
    ],
)
def test_bad_input_names_the_row_and_the_cause(method, boards, hands, message):
    with refused(message):
        method(Engine(), boards, hands)
