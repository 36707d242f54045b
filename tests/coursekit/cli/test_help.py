import re

import pytest

from coursekit.cli import clone, main


@pytest.mark.chinese
@pytest.mark.parametrize(
    "command", ["lab", "init", "report", "assign", "mark", "test", "setup"]
)
def test_our_own_help_is_in_chinese(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    with pytest.raises(SystemExit):
        main([command, "--help", "--language", "zh"], clone.make_parser)
    ours = capsys.readouterr().out.replace("show this help message and exit", "")
    assert "中文" in ours
    assert not re.findall(r"(?<![\w-])(?:and|to|of|the|in|is|with|for) ", ours)
