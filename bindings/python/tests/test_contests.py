import json
import random
import subprocess
import threading

import pytest
from support import COMMAND, RULES, refused

from quartobase import Engine, grade, match


def command(*arguments):
    return json.loads(subprocess.check_output([COMMAND, *arguments, "--json"]))


@pytest.mark.parametrize("rules", RULES)
def test_a_match_is_that_of_the_arena(rules):
    ours = match("level:2", "greedy", 10, 7, rules=rules, openings=3)
    theirs = command("arena", "level:2", "greedy", "--games=10", "--seed=7", f"--rules={rules}", "--openings=3")
    assert ours.keys() == theirs.keys()
    assert {**ours, "move_ms": None} == {**theirs, "move_ms": None}


def test_a_grade_is_that_of_the_command():
    assert grade("greedy", 3, 7) == command("grade", "greedy", "--positions=3", "--seed=7")


def test_a_function_may_use_the_same_engine():
    engine = Engine(threads=1)
    result = grade(engine.move, 2, engine=engine)
    assert (result["agent"], result["positions"], result["blunders"]) == ("move", 18, 0)


def test_actions_and_texts_are_the_same_moves():
    as_action = grade(lambda position: position.action_mask().argmax(), 2)
    assert as_action == grade(lambda position: position.moves()[0], 2)
    assert as_action["blunders"] > 0 == as_action["forfeits"]


def test_a_function_is_called_on_this_thread_in_a_fixed_order():
    def calls():
        chance, seen = random.Random(1), []

        def agent(position):
            seen.append((threading.get_ident(), position))
            return chance.choice(position.moves())

        match(agent, "greedy", 20)
        return seen

    first = calls()
    assert first == calls()
    assert {thread for thread, _ in first} == {threading.get_ident()}


def test_an_illegal_move_forfeits_and_an_exception_is_passed_on():
    result = match("random", lambda position: "a1:0", 4)
    assert (result["wins"], len(result["forfeits"])) == (4, 4)
    with pytest.raises(ZeroDivisionError):
        match("random", lambda position: 1 // 0)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: match("random", lambda position: None), "None is not a move"),
        (lambda: match("random", "exec:true"), "runs a program"),
        (lambda: match("random", "random", 0), "games must be"),
        (lambda: match("random", "random", openings=13), "openings must be"),
        (lambda: grade(3), "3 is not an agent"),
        (lambda: grade(Engine), "as_agent"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with refused(message):
        attempt()
