"""A made-up class, and the kinds of work that its students hand in."""

import contextlib
import copy
import csv
import io
import json
import re
import tempfile
import zipfile
from html.parser import HTMLParser
from pathlib import Path

from openpyxl import load_workbook

from coursekit.cli import main
from coursekit.homework.truth import load_truth
from coursekit.marking.handouts import assign
from coursekit.marking.listing import list_files
from coursekit.marking.record import ClassRecord, load_class
from coursekit.marking.results import Result, judge
from coursekit.marking.roster import Roster
from coursekit.marking.submission import gather
from tests.coursekit.homework.kernel import Kernel
from tests.paths import NOTEBOOKS, ROOT

SECRET = "5eed" * 16
HOMEWORK, PREDICTIONS = "06_homework.ipynb", "BreastCancer_predict.txt"
RELEASED = ROOT / "tests" / "releases" / "4e3a5f3" / "student_folder.zip"


def make_class(folder, roster):
    ClassRecord(folder, SECRET).save()
    assign(Roster(roster), folder)
    return load_class(folder)


class Work:
    """The hand-out with the solution's code typed in, for a test to spoil."""

    def __init__(self, folder=NOTEBOOKS, solve=True):
        self.notebook = json.loads((folder / HOMEWORK).read_bytes())
        solution = json.loads((folder / "06_homework_solution.ipynb").read_bytes())
        solved = {cell["id"]: "".join(cell["source"]) for cell in solution["cells"]}
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell["outputs"] = []
            if solve and cell["cell_type"] == "code" and "= ..." in cell["source"]:
                cell["source"] = re.sub(r"# \w+ SOLUTION.*\n?", "", solved[cell["id"]])

    @property
    def cells(self):
        return self.notebook["cells"]

    def cell(self, text):
        return next(c for c in self.cells if re.search(text, c["source"], re.M))

    def replace(self, old, new):
        cell = self.cell(old)
        cell["source"] = re.sub(old, lambda _: new, cell["source"], count=1, flags=re.M)
        return self

    def before(self, text, code):
        """Type code at the top of the first cell that has this text."""
        cell = self.cell(text)
        cell["source"] = f"{code}\n{cell['source']}"
        return self

    def write(self, *answers):
        for answer in answers:
            self.replace(r"\*Double-click this cell.*", answer)
        return self

    def run(self, predictions=None, cells=None):
        """Run the tasks in a new kernel, with this file beside the notebook."""
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            if predictions:
                Path(PREDICTIONS).write_bytes(predictions.read_bytes())
            end = self.cells.index(self.cell("06-flaw"))
            Kernel().run_cells(cells or self.cells[:end])
        return self

    def copy(self):
        return copy.deepcopy(self)

    def __bytes__(self):
        return json.dumps(self.notebook).encode()


def mark(folder, *options):
    """Mark `folder`/work for `folder`/class, and return the rows of marks.csv by id."""
    paths = [folder / "class", folder / "work", "--out", folder / "marks"]
    assert main(["mark", *map(str, paths), *options]) == 0
    with (folder / "marks" / "marks.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def type_in(path, who, **cells):
    """Type in a student's row of a workbook. A missing row or column is added."""
    book = load_workbook(path)
    sheet = book.worksheets[0]
    header, ids = [c.value for c in sheet[1]], [c.value for c in sheet["A"]]
    row = [*ids, who].index(who) + 1
    for column, value in {"id": who, **cells}.items():
        header += [] if column in header else [column]
        sheet.cell(1, header.index(column) + 1).value = column
        sheet.cell(row, header.index(column) + 1).value = value
    book.save(path)


def result_of(files, record, folder, who):
    """One student's result, from files that are all theirs."""
    entries = [*list_files(lay_out(folder, files), lambda entry: True, [])]
    truths = {each: load_truth(record.predictions(each)) for each in record.students}
    result = Result(record.students[who], "missing", [], parts=record.parts)
    judge(result, gather(entries), truths)
    return result


def codes(result):
    return [note.code for note in result.notes]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return packed.getvalue()


def gbk_zipped(name, content):
    """As Chinese Windows makes it: the name is in GBK, and nothing says so."""
    raw = name.encode("gbk")
    stand_in = "#" * len(raw)
    return zipped({stand_in: content}).replace(stand_in.encode(), raw)


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(content))
    return folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


class Page(HTMLParser):
    """What a reader sees on a page, and the elements that it is made of."""

    def __init__(self, path):
        super().__init__()
        self.pieces, self.tags, self.pictures = [], set(), []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(dict(attributes)["src"])

    def handle_data(self, data):
        if self.lasttag != "style":
            self.pieces.append(data)
