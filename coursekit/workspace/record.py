"""`.evalcourse.json`: a folder's choices, and the files as they were last written.

Version 1 holds `solution` and each file's `sha256`. Version 2 adds the `language` and,
under `cells`, a digest of each cell of each notebook. From version 3 a notebook carries
those itself, and `cells` only keeps what version 2 wrote.
"""

import contextlib
import json
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from helpers.translation import _

from ..storage.locations import RECORD
from ..storage.writing import write_whole
from ..text.language import LANGUAGES
from .handouts import (
    DAMAGE,
    HANDOUT,
    SET_LANGUAGE,
    SOLUTION,
    Notebook,
    Origin,
    cell_digest,
    code_of,
)

FORMAT_VERSION = 3
# What versions 1 and 2 handed out: each notebook's cells, in each release and language.
RELEASED_CELLS = Path(__file__).with_name("released_cells.json")


@dataclass
class Record:
    solution: bool
    language: str = "en"
    sha256: dict[str, str] = field(default_factory=dict)
    cells: dict[str, dict[str, str]] = field(default_factory=dict)

    def origin(self, name: str, notebook: Notebook, today: list[Origin]) -> Origin:
        """What a notebook says it was made from, or else the version most like it."""
        with contextlib.suppress(*DAMAGE):
            return Origin.of(notebook)
        versions = [
            *([self.cells[name]] if name in self.cells else []),
            *_released_cells().get(name, []),
            *(origin.cells for origin in today),
        ]
        digests = set(map(cell_digest, notebook["cells"]))
        nearest = min(versions, key=lambda cells: len(digests ^ set(cells.values())))
        return Origin(_language_of(notebook), nearest)

    def write(self, folder: Path) -> None:
        stored = {"format_version": FORMAT_VERSION, **asdict(self)}
        path, content = folder / RECORD, json.dumps(stored, indent=1).encode()
        if not path.exists() or path.read_bytes() != content:
            write_whole({path: content})


def read_record(folder: Path) -> Record:
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        if stored["format_version"] <= FORMAT_VERSION:
            return Record(
                bool(stored["solution"]),
                LANGUAGES[LANGUAGES.index(stored.get("language", "en"))],
                dict(stored["sha256"]),
                {name: dict(each) for name, each in stored.get("cells", {}).items()},
            )
    except (FileNotFoundError, NotADirectoryError, *DAMAGE):
        return _record_from_files(folder)
    message = _("A newer version of the course made {folder}. Update the course first.")
    raise ValueError(message.format(folder=folder))


def _record_from_files(folder: Path) -> Record:
    """Hidden files get lost when a folder is passed on, but its lessons tell."""
    languages = []
    for path in folder.glob("*.ipynb"):
        with contextlib.suppress(OSError, *DAMAGE):
            languages.append(_language_of(json.loads(path.read_bytes())))
    solution = not (folder / HANDOUT).exists() or (folder / SOLUTION).exists()
    return Record(solution, max(LANGUAGES, key=languages.count))


def _language_of(notebook: Notebook) -> str:
    code = map(code_of, notebook["cells"])
    return "zh" if any(SET_LANGUAGE in text for text in code) else "en"


@cache
def _released_cells() -> dict[str, list[dict[str, str]]]:
    return dict(json.loads(RELEASED_CELLS.read_bytes()))
