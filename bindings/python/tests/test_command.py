import json
import signal
import subprocess
import sys
import urllib.request

from support import COMMAND, ROOT, WON_IN_THREE

import quartobase


def run(*arguments):
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


def test_it_has_the_programs_output_and_statuses():
    assert run(COMMAND, "--version").stdout == f"quartobase {quartobase.__version__}\n"
    assert run(sys.executable, "-m", "quartobase", "eval", WON_IN_THREE).stdout == f"{WON_IN_THREE}\tW3\n"
    failures = run(COMMAND, "analyze", "nonsense"), run(COMMAND, "--nonsense")
    assert [(one.returncode, one.stderr[:6]) for one in failures] == [(1, "error:"), (2, "error:")]


def test_it_makes_and_uses_tables_without_rocksdb(tmp_path):
    shards, tables = ROOT / "tests/fixtures/v1/shards", ["--tables", tmp_path, "--no-tables"]
    assert run(COMMAND, "index", "--shards", shards, "--out", tmp_path).returncode == 0
    assert run(COMMAND, "verify", "--sample", "5", "--tables", tmp_path).returncode == 0
    position, value = run(COMMAND, "dump", "--shards", shards).stdout.splitlines()[-1].split("\t")
    assert run(COMMAND, "eval", "--source", *tables, position).stdout == f"{position}\t{value}\ttable\n"


def test_the_steps_that_need_rocksdb_say_so():
    for words in ["solve", "build --depth 10", "status --help", "export-shards --db a --out b", "merge"]:
        result = run(COMMAND, *words.split())
        assert result.returncode == 1
        assert "need RocksDB" in result.stderr


def test_it_serves_until_ctrl_c():
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as server:
        try:
            address = server.stdout.readline().split()[-1]
            without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert json.load(without_proxy.open(f"{address}/api/analyze?position=start"))["value"] == "D"
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()
