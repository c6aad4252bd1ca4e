"""The client against a real engine. `cargo test` runs this, with the binary's path in QUARTOBASE."""

import os
import unittest

from quartobase import Engine, EngineError, Move, RequestError

PROGRAM = os.environ.get("QUARTOBASE", "quartobase")
WON_IN_THREE = "6.c./.5.0/89../12d.:e"


class EngineTest(unittest.TestCase):
    def setUp(self) -> None:
        self.engine = Engine(PROGRAM, flags=["--threads", "1"])
        self.addCleanup(self.engine.close)

    def test_a_move_knows_its_numbers(self) -> None:
        moves = [Move(text, None) for text in ("b3:c", ":0", "d4")]
        self.assertEqual([(move.square, move.piece) for move in moves], [(9, 12), (None, 0), (15, None)])

    def test_analysis_move_and_review_agree(self) -> None:
        analysis = self.engine.analyze(WON_IN_THREE)
        best, worst = analysis.moves[0], analysis.moves[-1]
        self.assertEqual((analysis.status, analysis.value, analysis.line[0]), ("ongoing", "W3", best.text))
        self.assertEqual(self.engine.move(WON_IN_THREE, seed=1).value, "W3")
        (reviewed,) = self.engine.review(f"{WON_IN_THREE} moves {worst.text}")
        self.assertEqual((reviewed.played, reviewed.best, reviewed.blunder), (worst, best, True))

    def test_the_engine_outlives_a_refusal(self) -> None:
        for position, code in [('"\nquit\n', "bad_position"), ("." * 100_000, "too_long")]:
            with self.assertRaises(RequestError) as refusal:
                self.engine.analyze(position)
            self.assertEqual(refusal.exception.code, code)
        self.assertEqual(self.engine.analyze(WON_IN_THREE).value, "W3")

    def test_a_killed_engine_is_an_error_every_time(self) -> None:
        self.engine.analyze(WON_IN_THREE)
        self.engine._process.kill()
        self.engine._process.wait()
        for _ in range(2):
            with self.assertRaisesRegex(EngineError, "has stopped with exit status"):
                self.engine.analyze(WON_IN_THREE)

    def test_a_closed_engine_is_an_error(self) -> None:
        self.engine.close()
        with self.assertRaisesRegex(EngineError, "has stopped"):
            self.engine.analyze(WON_IN_THREE)
