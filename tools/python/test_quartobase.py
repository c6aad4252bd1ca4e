"""The client against a real engine. `cargo test` runs this, with the binary's path in QUARTOBASE."""

import copy
import multiprocessing
import os
import pickle
import signal
import tempfile
import unittest
from pathlib import Path

from quartobase import Engine, EngineError, Move, RequestError

PROGRAM = os.environ.get("QUARTOBASE", "quartobase")
WON_IN_THREE = "6.c./.5.0/89../12d.:e"

GAMES = [WON_IN_THREE, "2769/31fa/85.e/4cb.:0", "012./..../..../....:3", "012./3.../..../....:c"]
inherited: list[Engine] = []


def inherited_value(position: str) -> str:
    return inherited[0].analyze(position).value


def close_inherited() -> None:
    inherited[0].close()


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
        self.engine._connection().process.kill()
        for _ in range(2):
            with self.assertRaisesRegex(EngineError, "has stopped with exit status"):
                self.engine.analyze(WON_IN_THREE)

    def test_a_closed_engine_is_an_error(self) -> None:
        self.engine.close()
        with self.assertRaisesRegex(EngineError, "has stopped"):
            self.engine.analyze(WON_IN_THREE)

    def test_forked_workers_get_their_own_replies_and_errors(self) -> None:
        inherited[:] = [self.engine]
        with multiprocessing.get_context("fork").Pool(4) as pool:
            values = pool.map_async(inherited_value, GAMES * 100, chunksize=1).get(60)
            self.assertEqual(values, ["W3", "D", "W1", "W11"] * 100)
            with self.assertRaises(RequestError) as refusal:
                pool.apply_async(inherited_value, ["nonsense"]).get(60)
            self.assertEqual(refusal.exception.code, "bad_position")
            pool.apply(close_inherited)
        self.assertEqual(self.engine.analyze(WON_IN_THREE).value, "W3")

    def test_a_copy_starts_its_own_engine_only_when_used(self) -> None:
        for twin in copy.deepcopy(self.engine), pickle.loads(pickle.dumps(self.engine)):
            self.assertEqual(twin._connections, {})
            with twin:
                self.assertEqual(twin.analyze(WON_IN_THREE).value, "W3")
        self.assertEqual(self.engine.analyze(WON_IN_THREE).value, "W3")

    def test_a_dropped_copy_leaves_no_process(self) -> None:
        twin = copy.deepcopy(self.engine)
        process = twin._connection().process
        del twin
        self.assertEqual(process.returncode, -signal.SIGKILL)

    def test_a_hung_engine_is_stopped_even_if_it_reads_nothing(self) -> None:
        for position in WON_IN_THREE, "." * 1_000_000:
            with Engine(PROGRAM, timeout=0.1) as engine:
                engine._connection().process.send_signal(signal.SIGSTOP)
                with self.assertRaisesRegex(EngineError, "no reply in 0.15 seconds"):
                    engine.move(position, time_ms=50)
                with self.assertRaisesRegex(EngineError, "has stopped with exit status"):
                    engine.analyze(WON_IN_THREE)

    def test_a_reply_to_another_request_is_an_error(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            stammerer = Path(folder, "stammerer")
            stammerer.write_text(
                f'#!/bin/sh\n"{PROGRAM}" "$@" | while read -r line; do echo "$line"; echo "$line"; done\n'
            )
            stammerer.chmod(0o700)
            with Engine(stammerer) as engine:
                self.assertEqual(engine.analyze(WON_IN_THREE).value, "W3")
                with self.assertRaisesRegex(EngineError, "has the id 1, but the request had 2"):
                    engine.analyze("start")
