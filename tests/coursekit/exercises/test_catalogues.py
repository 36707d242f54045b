"""Each lesson's exercises have a catalogue of their own."""

import ast

import pytest
from babel.messages import Catalog

from coursekit.exercises.registry import exercise_files
from tests.test_messages import SENTENCE
from tools.messages import exercise_messages
from tools.translate import catalogues


@pytest.mark.chinese
def test_every_sentence_in_an_exercises_code_reaches_its_catalogue():
    messages = exercise_messages()
    for path in (path for path in exercise_files() if path.suffix == ".py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in set(nodes) - docstrings:
            if isinstance(node, ast.Constant) and SENTENCE.search(str(node.value)):
                assert node.value in messages[path.stem], f"{path.name}: put it in N_."


def catalogue(chinese=""):
    catalog = Catalog(locale="zh", fuzzy=False)
    catalog.add("It is high.", chinese)
    return catalog


def test_a_translation_follows_its_exercise_to_another_lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    old, new = tmp_path / "exercises/01.po", tmp_path / "exercises/review.po"
    old.parent.mkdir()
    old.write_bytes(catalogues.po_bytes(catalogue("它很高。")))
    assert (
        catalogues.filled_in({new: catalogue()})[new]["It is high."].string
        == "它很高。"
    )


@pytest.mark.parametrize(("second", "count"), [("它很高。", 0), ("它偏高。", 1)])
def test_two_translations_of_one_sentence_are_reported(tmp_path, second, count):
    both = {
        tmp_path / "exercises/01.po": catalogue("它很高。"),
        tmp_path / "exercises/02.po": catalogue(second),
    }
    assert len(list(catalogues.disagreements(both))) == count
