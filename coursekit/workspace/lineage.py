"""What each statement of a notebook is computed from, found without running it.

Any use of a variable is taken to change it, and all that it was ever used with. So two
statements with equal lineages give equal results, though the reverse need not hold.
"""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from .handouts import Cell, code_of


@dataclass(frozen=True)
class Statement:
    code: str
    names: set[str] = field(default_factory=set)
    replaced: set[str] = field(default_factory=set)  # their old values do not matter
    read_later: set[str] = field(default_factory=set)  # by a function that it defines
    imports: dict[str, str] = field(default_factory=dict)


def lineages(cells: list[Cell]) -> list[tuple[int, ...]]:
    """For each cell, a hash of each statement with all that led to its variables."""
    imported = {name: name for name in dir(builtins)}
    history: dict[str, int] = {}
    read_later: set[str] = set()

    def run(statement: Statement) -> int:
        read_later.update(statement.read_later)
        read = statement.names - (statement.replaced - read_later)
        inputs = {name: history.get(name, imported.get(name)) for name in read}
        lineage = hash((statement.code, frozenset(inputs.items())))
        related = {name for name in history if history[name] in inputs.values()}
        variables = (statement.names - imported.keys()) | statement.replaced
        history.update(dict.fromkeys(related | variables, lineage))
        return lineage

    found = []
    for cell in cells:
        in_cell = []
        for statement in _statements(code_of(cell)):
            for name, origin in statement.imports.items():
                imported[name] = origin
                history.pop(name, None)
            if not statement.imports:
                in_cell.append(run(statement))
        found.append(tuple(in_cell))
    return found


def parse(code: str) -> ast.Module | None:
    """None for what is not plain Python, such as a magic, a slip or R."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about the student's escapes
            return ast.parse(code)
    except (SyntaxError, ValueError):
        return None


def _statements(code: str) -> list[Statement]:
    try:
        if tree := parse(code):
            return [_statement(node) for node in tree.body]
    except SyntaxError:  # one that only the symbol table finds
        pass
    words = set(re.findall(r"\w+", code))
    return [Statement(code, words, read_later=words)]


def _statement(node: ast.stmt) -> Statement:
    code = ast.unparse(node)
    if isinstance(node, ast.Import | ast.ImportFrom):
        module = getattr(node, "module", "")
        imports = {
            each.asname or each.name.partition(".")[0]: f"{module}:{each.name}"
            for each in node.names
        }
        return Statement(code, imports=imports)
    table = symtable.symtable(code, "cell", "exec")
    read_later = {name for inner in table.get_children() for name in _globals(inner)}
    always_binds = isinstance(node, ast.Assign | ast.FunctionDef)
    replaced = {
        symbol.get_name()
        for symbol in table.get_symbols()
        if always_binds and symbol.is_assigned() and not symbol.is_referenced()
    }
    return Statement(
        code, {*table.get_identifiers(), *read_later}, replaced, read_later
    )


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global())
    for inner in table.get_children():
        yield from _globals(inner)
