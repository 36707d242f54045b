"""The review's two sets are parallel, and only the statistics give an answer away."""

import itertools
import re
import subprocess
import sys
from collections import Counter

import nbformat
import pytest

from tests.coursekit.exercises.answers.review import ANSWERS
from tests.paths import NOTEBOOKS
from tools.lesson_time import LONGEST_SITTING, rounded_minutes, sittings

REVIEW = nbformat.read(NOTEBOOKS / "review.ipynb", as_version=4)
FLAWS = {name[-2:]: answers["correct"][0][0] for name, answers in ANSWERS.items()}
SETS = {s: [flaw for name, flaw in FLAWS.items() if name[0] == s] for s in "ab"}
SOUND, LISTED = 0, range(8)
# The two flaws of an interval stand in for each other.
ALIKE = {7: 6}
editions = pytest.mark.parametrize(
    "folder", [".", pytest.param("zh", marks=pytest.mark.chinese)]
)


def texts(folder):
    cells = nbformat.read(NOTEBOOKS / folder / "review.ipynb", as_version=4).cells
    return {cell.id: cell.source.partition("<!--")[0].strip() for cell in cells}


def abstracts(folder):
    cells = texts(folder)
    return {name: cells[f"{name}-abstract"] for name in FLAWS}


def words(text):
    return re.findall(r"[a-z]+|[\u4e00-\u9fff]", text.lower())


def test_the_sets_test_the_same_but_one_does_not_answer_the_other():
    a, b = SETS.values()
    assert len(a) == 8 and a.count(SOUND) == 2
    assert Counter(ALIKE.get(x, x) for x in a) == Counter(ALIKE.get(x, x) for x in b)
    assert set(a) != set(b) and {*a, *b} == set(LISTED)
    assert all(ALIKE.get(x, x) != ALIKE.get(y, y) for x, y in zip(a, b, strict=True))


@pytest.mark.parametrize("flaws", SETS.values())
def test_the_order_of_a_set_has_no_pattern(flaws):
    assert all(flaw != position for position, flaw in enumerate(flaws, start=1))
    assert all(x != y for x, y in itertools.pairwise(flaws))
    flawed = [flaw for flaw in flaws if flaw != SOUND]
    rises = sum(x < y for x, y in itertools.pairwise(flawed))
    assert rises in (2, 3), "The flaws follow the list, forwards or backwards."


@editions
@pytest.mark.parametrize("letter", SETS)
def test_length_does_not_show_which_are_sound(folder, letter):
    lengths = {n: len(words(t)) for n, t in abstracts(folder).items() if n[0] == letter}
    assert max(lengths.values()) < 1.35 * min(lengths.values()), lengths
    in_order = [FLAWS[name] for name in sorted(lengths, key=lengths.get)]
    assert [SOUND, SOUND] not in (in_order[:2], in_order[-2:]), lengths


@editions
def test_no_word_marks_the_sound_abstracts_or_the_flawed_ones(folder):
    used = {name: set(words(text)) for name, text in abstracts(folder).items()}
    for word in set().union(*used.values()):
        agreements = sum((word in used[n]) == (FLAWS[n] == SOUND) for n in FLAWS)
        assert 1 < agreements < len(FLAWS) - 1, word


@pytest.mark.parametrize("letter", SETS)
def test_each_kind_of_bold_number_has_two_different_answers_in_a_set(letter):
    kinds = ["limit", "AUC", "PPV|NPV", "sensitivity|specificity"]
    found = {kind: set() for kind in kinds}
    for name, text in abstracts(".").items():
        if name[0] == letter:
            conclusion = text.splitlines()[-1]
            found[next(k for k in kinds if re.search(k, conclusion))].add(FLAWS[name])
    assert [len(flaws) for flaws in found.values()] == [2] * 4


@editions
def test_every_abstract_is_made_up_and_gets_the_same_question_and_list(folder):
    cells = texts(folder)
    for name in FLAWS:
        assert re.search("made up|虚构", cells[f"{name}-abstract"].splitlines()[0])
    for part in ("answer", "sentence"):
        assert len({cells[f"{n}-{part}"].removeprefix(n) for n in FLAWS}) == 1
    assert cells["set-a"].partition("\n1. ")[2] == cells["set-b"].partition("\n1. ")[2]
    options = re.findall(r"^\| (\d) \| (.*) \|$", cells["set-a"], re.M)
    assert [int(number) for number, _ in options] == list(LISTED)
    lengths = [len(text) for _, text in options]
    assert max(lengths) < 1.6 * min(lengths)


def test_each_set_is_a_sitting_of_the_stated_time():
    minutes, cells = rounded_minutes(REVIEW), texts(".")
    assert max(minutes) <= LONGEST_SITTING
    for letter, expected in zip(SETS, minutes, strict=True):
        assert f"About {expected} minutes" in cells[f"set-{letter}"]


@pytest.mark.parametrize("cells", sittings(REVIEW), ids=list(SETS))
def test_a_set_runs_alone_and_checks_each_answer_under_its_own_name(cells, tmp_path):
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for name in FLAWS:
        flaw, number = ANSWERS[f"review-{name}"]["correct"][0]
        code = code.replace(f"{name} = (..., ...)", f"{name} = ({flaw}, {number})")
    command = [sys.executable, "-X", "utf8", "-c", code]
    shown = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert re.findall(r"^Correct\. [AB](\d):", shown, re.M) == list("12345678")
