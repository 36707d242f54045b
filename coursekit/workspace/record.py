"""`.evalcourse.json`: what was last handed out into a folder.

Version 1 holds `solution` and each file's `sha256`. Version 2 adds the `language` and,
under `cells`, a digest of each cell of each notebook.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from helpers.translation import _

from ..storage.locations import RECORD
from ..storage.writing import write_whole
from .handouts import HANDOUT, SOLUTION

FORMAT_VERSION = 2
# Version 1 recorded no cells, so the digests of the cells that it handed out are here.
VERSION_1_CELLS = Path(__file__).with_name("version_1_cells.json")


@dataclass
class Record:
    solution: bool
    language: str = "en"
    sha256: dict[str, str] = field(default_factory=dict)
    cells: dict[str, dict[str, str]] = field(default_factory=dict)

    def cells_handed_out(self, name: str) -> dict[str, str]:
        """The digest of each cell of a notebook, by the cell's id."""
        if name in self.cells:
            return self.cells[name]
        return dict(json.loads(VERSION_1_CELLS.read_bytes()).get(name, {}))

    def write(self, folder: Path) -> None:
        stored = {"format_version": FORMAT_VERSION, **asdict(self)}
        write_whole({folder / RECORD: json.dumps(stored, indent=1).encode()})


def read_record(folder: Path) -> Record:
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        if stored["format_version"] <= FORMAT_VERSION:
            return Record(
                bool(stored["solution"]),
                str(stored.get("language", "en")),
                dict(stored["sha256"]),
                {name: dict(each) for name, each in stored.get("cells", {}).items()},
            )
    except (
        FileNotFoundError,
        NotADirectoryError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
    ):
        # Hidden files get lost when a folder is passed on. Lessons that came without
        # the solution then stay without it.
        handed_out = (folder / HANDOUT).exists()
        return Record(solution=not handed_out or (folder / SOLUTION).exists())
    message = _("A newer version of the course made {folder}. Update the course first.")
    raise ValueError(message.format(folder=folder))


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
