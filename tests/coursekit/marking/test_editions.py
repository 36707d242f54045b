"""One class hands in both editions of the homework, and is marked in both languages."""

import json
import zipfile

import pytest

from coursekit.cli import main
from coursekit.homework.saved_notebook import handout_cells, read_cells, written_answers
from coursekit.marking.record import ClassRecord, load_class
from coursekit.workspace import copy_course
from tests.fonts import CJK
from tests.paths import NOTEBOOKS

from .made_up import HOMEWORK, RELEASED, SECRET, Page, Work, lay_out, mark

pytestmark = pytest.mark.chinese
CHINESE = NOTEBOOKS / "zh"
WRITTEN = {7: "共检测 350 例。", 14: "I split by id."}


def answers(cells):
    return written_answers(cells, handout_cells())


def written(work):
    """One answer in place of the placeholder, and one typed after it."""
    first, second = (c for c in work.cells if c["id"] in ("hw21", "hw42"))
    first["source"] = first["source"].rpartition("\n")[0] + "\n" + WRITTEN[7]
    second["source"] += WRITTEN[14]
    return work


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("edition", ["en", "zh", "released"])
def test_only_the_students_words_are_an_answer(edition, has_ids):
    with zipfile.ZipFile(RELEASED) as archive:
        folders = {"en": NOTEBOOKS, "zh": CHINESE, "released": zipfile.Path(archive)}
        work = Work(folders[edition], solve=False)
    for each, expected in (work, {7: "", 14: ""}), (written(work.copy()), WRITTEN):
        for cell in [] if has_ids else each.cells:
            cell.update(metadata={}, id="")
        assert answers(read_cells(bytes(each))) == expected


def test_switching_a_folders_language_both_ways_loses_no_answer(tmp_path):
    copy_course(tmp_path)
    work = written(Work(tmp_path))
    own = {"id": "mine", "cell_type": "markdown", "metadata": {}, "source": "My note"}
    work.cells.insert(3, own)
    given = {cell["id"]: cell["source"] for cell in Work(tmp_path, solve=False).cells}
    typed = {
        c["id"]: c["source"] for c in work.cells if c["source"] != given.get(c["id"])
    }
    (tmp_path / HOMEWORK).write_bytes(bytes(work))
    for language, title in ("zh", "作业"), ("en", "Homework"):
        assert main(["init", str(tmp_path), "--language", language]) == 0
        cells = json.loads((tmp_path / HOMEWORK).read_bytes())["cells"]
        now = {cell["id"]: "".join(cell["source"]) for cell in cells}
        assert [*now] == [cell["id"] for cell in work.cells]
        assert len(typed) > 12 and all(now[id].endswith(typed[id]) for id in typed)
        assert now["hw00"].startswith(f"# 06 · {title}")
        chosen = sum('set_language("zh")' in source for source in now.values())
        assert chosen == (3 if language == "zh" else 0)  # once in each sitting
        assert answers(read_cells((tmp_path / HOMEWORK).read_bytes())) == WRITTEN
    assert now == {cell["id"]: cell["source"] for cell in work.cells}


def test_either_edition_is_marked_in_either_language(tmp_path):
    folder, download, out = (tmp_path / name for name in ("class", "work", "marks"))
    ClassRecord(folder, SECRET).save()
    (roster := tmp_path / "roster.csv").write_text("id\n001\n002\n")
    assert main(["assign", str(roster), "--out", str(folder), "--language", "zh"]) == 0
    handout = json.loads((folder / "handouts" / "001" / HOMEWORK).read_bytes())
    assert "".join(handout["cells"][0]["source"]).startswith("# 06 · 作业")

    reversed_labels = 'y_true = (table["y_true"] == "benign").astype(int)'
    first, second = map(load_class(folder).predictions, ("001", "002"))
    files = {
        f"001/{HOMEWORK}": written(Work(CHINESE)).run(first),
        f"001/untouched/{HOMEWORK}": Work(CHINESE, solve=False),
        f"002/{HOMEWORK}": Work().replace("^y_true = .*", reversed_labels).run(second),
    }
    lay_out(download, files)

    def marked(language):
        rows = mark(tmp_path, "--language", language).values()
        totals = [row["tasks_1_2"] for row in rows]
        return totals, *(Page(out / "feedback" / f"00{n}.html").text for n in (1, 2))

    totals, right, wrong = marked("zh")
    assert totals == ["10", "5"]
    assert WRITTEN[7] in right and "任务 7：" not in right
    assert "正确" in wrong and " the " not in wrong
    again, right, wrong = marked("en")
    assert again == totals and not CJK.search(wrong)
    assert not CJK.search(right.replace(WRITTEN[7], ""))
