"""What the code that a student has run did with the test rows.

A model chosen by its test AUC is a sound model in every value that can be observed, so
the code has to be read. A variable counts as made from the test rows if the statement
that set it used such a variable. The unit is a whole statement, such as a loop.
"""

import ast
import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from IPython.core.getipython import get_ipython

FITS = {"fit", "fit_transform", "fit_predict", "partial_fit"}
CHANGES = {*FITS, "set_params", "append", "extend", "insert", "add", "update"}
PREDICTS = {"predict", "predict_proba", "decision_function", "score"}
MODEL_CHECK, SCORES_CHECK = "06-model", "06-test-scores"
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
_RUN_FIRST = {"generators": 0, "iter": 1, "value": 2}


def cells_run(*, as_typed: bool = False) -> list[str]:
    """This kernel's cells, the running one last. Outside IPython there are none."""
    if not (history := getattr(get_ipython(), "history_manager", None)):
        return []
    return list(history.input_hist_raw if as_typed else history.input_hist_parsed)


def code_digest(source: str) -> str:
    """It stands for a cell's code, whatever its comment lines and blank lines are."""
    lines = [line.strip() for line in source.splitlines()]
    code = "\n".join(line for line in lines if line and not line.startswith("#"))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True)
class Names:
    """The variables that can be told by their values."""

    with_test_rows: Collection[str]
    harmless: Collection[str]  # the training set and its like, however they were made
    answer: Collection[str]


def table_behind_model(cells: Sequence[str], names: Names) -> str | None:
    """The table of test rows that made the model, or was predicted in its task."""
    verdict = tried_on = None
    is_models_task = False
    for statement, origin, _origins in _traced(cells, names, until=MODEL_CHECK):
        if statement.begins_task:
            tried_on, is_models_task = None, False
        if statement.calls(PREDICTS):
            tried_on = tried_on or origin
        if statement.writes & {*names.answer}:
            verdict, is_models_task = origin, True
        if is_models_task:
            verdict = verdict or tried_on
    return verdict


def is_refitted(cells: Sequence[str], names: Names) -> bool:
    """Whether the scores come from something fitted on test rows since task 10."""
    leaky: set[str] = set()
    for statement, origin, origins in _traced(cells, names, until=SCORES_CHECK):
        if statement.check == MODEL_CHECK:
            leaky.clear()  # that check has judged the earlier fits
        fitted_on = {
            name
            for call in statement.calls(FITS)
            for argument in [*call.args, *call.keywords]
            for name in _inputs(argument, set())
        }
        leaks = statement.reads & leaky or (origin and fitted_on & origins.keys())
        leaky -= statement.binds
        if leaks:
            leaky |= statement.writes - {*names.harmless}
    return not leaky.isdisjoint(names.answer)


class _Statement:
    """The names that a statement reads, gives a new value, and changes in place."""

    def __init__(self, node: ast.stmt, *, begins_task: bool) -> None:
        self.node, self.begins_task = node, begins_task
        self.binds: set[str] = set()
        self.reads = set(_inputs(node, self.binds))
        changed = [call.func for call in self.calls(CHANGES)]
        changed += [
            part
            for part in ast.walk(node)
            if isinstance(part, ast.Subscript | ast.Attribute)
            and isinstance(part.ctx, ast.Store)
        ]
        self.writes = self.binds | (set(map(_owner, changed)) & self.reads)

    def calls(self, methods: Collection[str]) -> list[ast.Call]:
        calls = (part for part in ast.walk(self.node) if isinstance(part, ast.Call))
        return [call for call in calls if getattr(call.func, "attr", "") in methods]

    @property
    def check(self) -> str | None:
        """The exercise that this statement checks, if it does."""
        match self.node:
            case ast.Expr(ast.Call(args=[ast.Constant(str(name)), *_rest])):
                return name if name.startswith("06-") else None
        return None


def _traced(
    cells: Sequence[str], names: Names, *, until: str
) -> Iterator[tuple[_Statement, str | None, dict[str, str]]]:
    """Each statement, the table of test rows behind it, and that behind each name."""
    tables = {name: name for name in names.with_test_rows}
    origins = dict(tables)
    for number, cell in enumerate(cells, 1):
        begins_task = True
        for node in _parsed(cell):
            statement = _Statement(node, begins_task=begins_task)
            if number == len(cells) and statement.check == until:
                return  # the rest of this cell has not run yet
            begins_task = bool(statement.check)
            behind = (origins[name] for name in statement.reads & origins.keys())
            origin = max(behind, default=None)
            for name in statement.writes - {*names.harmless, *tables}:
                origins.pop(name, None)
                origins |= {name: origin} if origin else {}
            yield statement, origin, origins


def _parsed(cell: str) -> Iterator[ast.stmt]:
    """The statements of a cell, with ``a, b = x, y`` as two."""
    with suppress(SyntaxError, ValueError):  # such a cell did not run
        for node in ast.parse(cell).body:
            match node:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    pairs = zip(targets, values, strict=False)
                    yield from (ast.Assign([name], value) for name, value in pairs)
                case _:
                    yield node


def _inputs(node: ast.AST, bound: set[str]) -> Iterator[str]:
    """The names that code reads before it sets them. It adds those set to `bound`."""
    match node:
        case ast.Attribute(attr="columns" | "dtypes"):
            return  # these tell nothing about the rows
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
            bound.add(name)
        case ast.Name(name) if name not in bound:
            yield name
    if isinstance(node, (*_SCOPES, *_COMPREHENSIONS)):
        bound = set(bound)
    fields = sorted(ast.iter_fields(node), key=lambda pair: _RUN_FIRST.get(pair[0], 3))
    for _field, value in fields:
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _inputs(child, bound)


def _owner(node: ast.expr) -> str:
    """The variable in ``model[0].fit``, or "" if there is none."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
