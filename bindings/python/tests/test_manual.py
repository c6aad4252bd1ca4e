import re
import sys

import frameworks
from support import ROOT

import quartobase


def test_the_examples_run_and_print_what_their_comments_say(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "quarto", frameworks)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, names)
        promised = re.findall(r"^ *print\(.*?\)(?:  # (.*))?$", example, re.MULTILINE)
        for line, promise in zip(capsys.readouterr().out.splitlines(), promised, strict=True):
            assert promise in ("", line), example
    assert names["report"]["blunders"] < 0.9 * quartobase.grade("random", positions=20)["blunders"]
    assert names["result"]["wins"] > 80
