import pytest

from coursekit.cli import commands as cli
from coursekit.text.language import current_language


@pytest.mark.parametrize(
    ("typed", "passed_on"),
    [
        ("--port 8890 DIR", ["--port=8890"]),
        ("--no-browser DIR --port 8890", ["--no-browser", "--port=8890"]),
        (
            "--ServerApp.port 1 --browser firefox DIR",
            ["--ServerApp.port=1", "--browser=firefox"],
        ),
    ],
)
def test_an_options_value_is_never_the_folder(typed, passed_on, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "open_lab", lambda *given: opened.extend(given))
    assert cli.main(["lab", "--as-is", *typed.split()]) == 0
    assert (opened[0].name, opened[1]) == ("DIR", passed_on)


def test_a_second_folder_is_refused_before_anything_is_copied(tmp_path, capsys):
    with pytest.raises(SystemExit):
        cli.main(["lab", str(tmp_path / "my_notebooks"), "my_course"])
    assert "--folder" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.chinese
def test_the_server_speaks_the_language_that_the_folder_remembers(
    tmp_path, monkeypatch
):
    spoken = []
    monkeypatch.setattr(cli, "open_lab", lambda *_: spoken.append(current_language()))
    assert cli.main(["init", str(tmp_path), "--language", "zh"]) == 0
    assert cli.main(["lab", str(tmp_path)]) == 0
    assert spoken == ["zh"]
