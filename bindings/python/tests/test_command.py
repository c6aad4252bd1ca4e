import json
import signal
import subprocess
import sys
import urllib.request

from support import COMMAND, WON_IN_THREE

import quartobase


def run(*arguments):
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


def test_it_has_the_programs_output_and_statuses():
    assert run(COMMAND, "--version").stdout == f"quartobase {quartobase.__version__}\n"
    assert run(sys.executable, "-m", "quartobase", "eval", WON_IN_THREE).stdout == f"{WON_IN_THREE}\tW3\n"
    failures = run(COMMAND, "analyze", "nonsense"), run(COMMAND, "--nonsense")
    assert [(one.returncode, one.stderr[:6]) for one in failures] == [(1, "error:"), (2, "error:")]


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
