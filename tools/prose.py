"""Find numbers in a lesson's text that its outputs do not back up.

A number passes if a nearby output shows it at that rounding (0.792 backs 79%), or if
nearby code sets exactly that value. Nearby are the two code cells before the text and
the one after it. For anything else, the Markdown cell names the code cells that it
quotes by their ids, or declares a figure from elsewhere::

    <!-- output of: 4f2a09c1, 77b0e5d2 -->
    <!-- not computed: 12%, 1500 -->

Lesson, section and exercise numbers, a lesson's length, years in citations, whole
numbers in formulas, and text in backticks are not results, so they are not checked.
"""

import re
from decimal import Decimal

from nbformat import NotebookNode

NUMBER = re.compile(
    r"(?<![\w.])([-−]?(?:\d{1,3}(?:,\d{3})+|\d[\d_]*)(?:\.\d+)?(?:e[-+]?\d+)?)(%?)"
    r"(?!\w|\.\d)",
    re.ASCII,
)
DECLARATION = re.compile(r"<!-- not computed:(.*?)-->", re.S)
QUOTED_CELLS = re.compile(r"<!-- output of:(.*?)-->", re.S)
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.S)
NOT_RESULTS = re.compile(
    r"""
    ```.*?``` | `[^`]*` | <!--.*?--> | \]\([^)]*\)    # code, comments, link targets
    | ^(?:\#+|[ >]*)\ ?\d+\.\                         # numbered headings and lists
    | About\ \d+\ minutes                             # the lesson's length
    | (?<![.,])\b0\d\b(?![.,]\d)                      # lesson numbers
    | ^\#\ \d\d\ ·                                    # the title
    | 约\ \d+\ 分钟 | 共\ \d\ (?:次|个课时)               # and the same in Chinese
    | (?:练习|任务|条目)\ \d+(?:\.\d+)?(?:\ ?[、和至或]\ ?\d+\b(?![.,]\d|%))*
    | 第\ \d+(?:\ ?[、和至或]\ ?\d+)*\ [课节步条次]
    | Sitting\ \d\ of\ \d
    | \b(?:lesson|exercise|section|sitting|task|step|item)s?\ \d+(?:\.\d+)?
      (?:(?:,|\ and|\ or|\ to)\ \d+\b(?![.,]\d|%))*
    | \b(?:19|20)\d\d(?=[);）；]|\ 年)                         # (Varma and Simon 2006)
    """,
    re.S | re.M | re.X | re.I,
)
ALWAYS_CONSTANT = {"0", "1", "95%", "100%"}


def unbacked_numbers(notebook: NotebookNode) -> list[str]:
    """A line for each number that is neither computed nor declared."""
    problems = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            continue
        code = _cells_behind(notebook, index)
        shown = _values(" ".join(_text(o) for each in code for o in each.outputs))
        constants = _values(" ".join(re.sub("#.*", "", each.source) for each in code))
        declared = " ".join(DECLARATION.findall(cell.source))
        exempt = ALWAYS_CONSTANT | {match[0] for match in NUMBER.finditer(declared)}
        prose = FORMULA.sub(_decimals_only, NOT_RESULTS.sub(" ", cell.source))
        for match in NUMBER.finditer(prose):
            value = _value(match)
            half_a_digit = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)
            backed = any(abs(value - other) <= half_a_digit for other in shown)
            if not (backed or value in constants or match[0] in exempt):
                context = prose[max(match.start() - 30, 0) : match.end() + 20]
                problems.append(f"cell {index}: {match[0]} in {context!r}")
    return problems


def _cells_behind(notebook: NotebookNode, index: int) -> list[NotebookNode]:
    """The code cells that the Markdown cell at `index` may quote."""
    before, after = (
        [cell for cell in part if cell.cell_type == "code"]
        for part in (notebook.cells[:index], notebook.cells[index:])
    )
    named = " ".join(QUOTED_CELLS.findall(notebook.cells[index].source))
    ids = re.findall(r"[\w-]+", named)
    by_id = {cell.id: cell for cell in before + after}
    if unknown := set(ids) - set(by_id):
        raise ValueError(f"Cell {index} quotes code cells that do not exist: {unknown}")
    return [*before[-2:], *after[:1], *(by_id[name] for name in ids)]


def _value(match: re.Match[str]) -> Decimal:
    number = Decimal(match[1].replace("−", "-").replace(",", "").replace("_", ""))
    return number.scaleb(-2) if match[2] else number


def _values(text: str) -> set[Decimal]:
    return {_value(match) for match in NUMBER.finditer(text)}


def _decimals_only(formula: re.Match[str]) -> str:
    return " ".join(re.findall(r"\d+\.\d+", formula[0]))


def _text(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return ""  # its text is only "<Figure size 700x340 with 1 Axes>"
    return str(output.get("text", data.get("text/plain", "")))
