"""What an update brings into a notebook, and when it goes beside the notebook."""

import json

import pytest
from nbformat.v4 import new_output

from coursekit.workspace import RECORD
from coursekit.workspace.handouts import SET_LANGUAGE
from coursekit.workspace.live_outputs import WIDGET

from .made_up import cell, merge, read_cells, write_notebook

IMPORT = "from helpers import check\n"
LESSON = {
    "title": "# Title",
    "data": f"{IMPORT}from math import sqrt\nx = [4]",
    "aside": "print(1)",
    "task": "answer = ...",
    "check": "check('a', answer)",
    "end": "*End",
}
MINE = "answer = sqrt(x[0])"


@pytest.fixture
def begun(course):
    course.publish(**LESSON)
    course.edit(task=MINE)
    return course


def test_a_notebook_that_was_only_run_is_replaced_and_a_deleted_one_restored(course):
    course.publish(**LESSON)
    course.work(lambda cells: cells[2].update(execution_count=1))
    course.work(lambda cells: cells.append(cell("")))  # Shift+Enter in the last cell
    course.publish(end="*End", title="# New", data="y = 1")
    assert course.sources() == ["*End", "# New", "y = 1"]
    course.copy.unlink()
    assert course.start() == [] and course.sources() == ["*End", "# New", "y = 1"]
    assert course.publish(title="# Newer") == [] and course.sources() == ["# Newer"]


def test_text_and_harmless_code_arrive_around_the_students_work(begun):
    def study(cells):
        for code in cells[1:5]:
            code["outputs"] = [new_output("stream", text="shown")]
        cells.insert(4, cell("*My note"))

    begun.work(study)
    before = begun.copy.read_bytes()
    new = LESSON | {
        "title": "# Better",
        "data": IMPORT + "from math import pi, sqrt\nx = [4]  # one value",
        "aside": "print(pi)",
        "last": "answer = ...\ncheck('b', answer)",
    }
    (note,) = begun.publish(**new)
    expected = list((new | {"task": MINE}).values())
    assert begun.sources() == [*expected[:4], "*My note", *expected[4:]]
    shown = [bool(each.get("outputs")) for each in read_cells(begun.copy)]
    assert shown == [False, True, False, True, False, True, False, False]
    assert "updated around your work" in note
    assert begun.start() == [] and begun.backups == [before]


def inserted(before, source):
    keys = [*LESSON]
    keys.insert(keys.index(before), "new")
    return {key: LESSON.get(key, source) for key in keys}


@pytest.mark.parametrize(
    "new",
    [
        LESSON | {"task": "answer = ...  # reworded"},
        LESSON | {"data": IMPORT + "from math import sqrt\nrenamed = [4]"},
        LESSON | {"data": IMPORT + "from math import sqrt\nx = [9]"},
        LESSON | {"data": IMPORT + "from cmath import sqrt\nx = [4]"},
        LESSON | {"data": IMPORT + "x = [4]"},
        LESSON | {"aside": "alias = x\nalias.insert(0, 9)"},
        LESSON | {"aside": "%time x.clear()"},
        {key: LESSON[key] for key in LESSON if key != "check"},
        {key: LESSON[key] for key in sorted(LESSON)},
        inserted("check", "answer = ..."),
    ],
)
def test_what_could_change_a_result_goes_beside_the_notebook(begun, new):
    before = begun.copy.read_bytes()
    (note,) = begun.publish(**new)
    assert "left as it is" in note and begun.update.name in note
    assert begun.copy.read_bytes() == before
    assert begun.sources(begun.update) == [*new.values()]
    assert begun.start() == [] and f"({begun.update.name})" in begun.page


def test_a_variable_that_a_function_reads_later_is_not_changed(course):
    lesson = {"f": "def f():\n    return k", "k": "k = 1", "task": "answer = ..."}
    course.publish(**lesson)
    course.edit(task="answer = f()")
    course.publish(**lesson | {"k": "k = 2"})
    assert course.sources()[1] == "k = 1"


def test_new_code_is_not_put_where_the_student_took_away_what_it_needs(course):
    course.publish(x="x = 1", end="*End")
    course.work(lambda cells: cells.pop(0))
    course.publish(x="x = 1", end="*End", uses="print(x)")
    assert course.sources() == ["*End"] and course.update.exists()


def test_merged_moved_and_deleted_cells_stay_so(begun):
    def rearrange(cells):
        merge(cells, 3)
        cells.insert(0, cells.pop())
        del cells[3]

    begun.work(rearrange)
    begun.publish(**LESSON | {"title": "# Better", "end": "*Last"})
    merged = f"{MINE}\n\n{LESSON['check']}"
    assert begun.sources() == ["*Last", "# Better", LESSON["data"], merged]


def test_the_notebook_beside_is_updated_too_and_goes_when_it_is_not_needed(begun):
    begun.publish(task="second = ...")
    begun.publish(task="third = ...")
    assert begun.sources(begun.update) == ["third = ..."]
    begun.copy.rename(begun.folder / "my old work.ipynb")
    begun.start()
    assert begun.sources() == ["third = ..."]
    assert not begun.update.exists() and "update" not in begun.page


def test_work_in_the_notebook_beside_is_kept_as_well(begun):
    begun.publish(task="second = ...")
    begun.copy = begun.update
    begun.edit(task="second = 2")
    begun.publish(task="third = ...")
    assert begun.sources() == ["second = 2"]
    assert begun.sources(begun.folder / "lesson_update_2.ipynb") == ["third = ..."]


def test_an_update_returns_after_an_open_tab_has_saved_over_it(begun):
    in_the_tab = begun.copy.read_bytes()
    begun.publish(**LESSON | {"title": "# Better", "last": "*More"})
    updated = begun.sources()
    begun.copy.write_bytes(in_the_tab)
    begun.start()
    assert begun.sources() == updated and updated[0] == "# Better"


@pytest.mark.parametrize("record", ["", "[]", '{"format_version": 1, "sha256": 3}'])
def test_an_update_does_not_need_the_record(begun, record):
    (begun.folder / RECORD).write_text(record)
    begun.publish(**LESSON | {"title": "# Better"})
    assert begun.sources() == [*(LESSON | {"title": "# Better", "task": MINE}).values()]


def test_cells_that_lost_their_ids_are_found_by_their_text(begun):
    begun.work(lambda cells: [each.pop("id") for each in cells])
    begun.publish(**LESSON | {"end": "*Last"})
    assert begun.sources() == [*(LESSON | {"end": "*Last", "task": MINE}).values()]


def test_a_students_notebook_with_a_new_lessons_name_is_not_taken_for_it(course):
    write_notebook(course.copy, [cell("mine = 1")])
    course.publish(**LESSON)
    assert course.sources() == ["mine = 1"]
    assert course.sources(course.update) == [*LESSON.values()]


def test_a_saved_control_becomes_a_sentence(begun):
    dead = new_output("display_data", {WIDGET: {"model_id": "x"}, "text/plain": "0%"})
    begun.work(lambda cells: cells[2].update(outputs=[dead]))
    begun.publish(**LESSON | {"title": "# Better"})
    (output,) = read_cells(begun.copy)[2]["outputs"]
    assert "Run this cell again" in output["data"]["text/plain"]


@pytest.mark.parametrize(
    "content",
    [b"", b"my answers", b"[]", b'{"cells": [3]}', b"\xff\xfe{", b"[" * 100_000],
    ids=range(6),
)
def test_a_damaged_notebook_is_kept_and_gets_a_sound_one_beside_it(begun, content):
    begun.copy.write_bytes(content)
    assert "cannot be read" in begun.start()[0]
    assert begun.start() == [] and begun.copy.read_bytes() == content
    assert begun.sources(begun.update) == [*LESSON.values()]


COLUMNS = {
    "title": "# Title",
    "make": "t = {'rate': 1, 'size': 2}",
    "show": "print(t['size'])",
    "label": "print('A label')",
    "task": "answer = ...",
}
IN_CHINESE = COLUMNS | {
    "title": "# 标题",
    "make": SET_LANGUAGE + "t = {'比例': 1, '例数': 2}",
    "show": "print(t['例数'])",
    "label": "print('标签')",
}


@pytest.fixture
def bilingual(course):
    course.write("zh", **IN_CHINESE)
    course.publish(**COLUMNS)
    return course


def test_a_switch_translates_around_the_students_work_and_back(bilingual):
    bilingual.edit(task="answer = 'b'")
    for language, edition in ("zh", IN_CHINESE), ("en", COLUMNS):
        bilingual.start(language=language)
        assert bilingual.sources() == [*(edition | {"task": "answer = 'b'"}).values()]


def test_a_switch_leaves_the_column_names_that_the_student_used(bilingual):
    bilingual.edit(task="answer = t['rate']")
    before = bilingual.sources()
    bilingual.start(language="zh")
    make, show = SET_LANGUAGE + COLUMNS["make"], COLUMNS["show"]
    assert bilingual.sources() == ["# 标题", make, show, "print('标签')", before[-1]]
    bilingual.start(language="en")
    assert bilingual.sources() == before


def test_a_translation_that_has_fallen_behind_is_not_mixed_in(bilingual):
    bilingual.edit(task="answer = len(t)")
    before = bilingual.sources()
    bilingual.write("zh", **IN_CHINESE | {"make": "table = {}"})
    bilingual.start(language="zh")
    assert bilingual.sources() == before and bilingual.update.exists()


def test_a_chinese_folder_that_lost_its_record_stays_as_it_is(bilingual):
    bilingual.start(language="zh")
    bilingual.edit(task="answer = 'b'")
    before = bilingual.copy.read_bytes()
    (bilingual.folder / RECORD).unlink()
    assert bilingual.start() == [] and bilingual.copy.read_bytes() == before
    assert json.loads((bilingual.folder / RECORD).read_bytes())["language"] == "zh"
