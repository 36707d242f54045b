"""Where everything is in the folder that ``mark`` writes."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class MarksFolder:
    path: Path

    @property
    def sheet(self) -> Path:
        """The one file that is the teacher's."""
        return self.path / "marks.xlsx"

    @property
    def table(self) -> Path:
        return self.path / "marks.csv"

    @property
    def gradebooks(self) -> tuple[Path, Path]:
        return self.path / "gradebook.csv", self.path / "gradebook.xlsx"

    @property
    def teacher_page(self) -> Path:
        return self.path / "teacher.html"

    @property
    def ledger(self) -> Path:
        return self.path / ".marking" / "teacher.json"

    @property
    def lock(self) -> Path:
        return self.path / ".marking" / "lock"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    def feedback(self, who: str) -> Path:
        return self.path / "feedback" / f"{who}.html"

    def picture(self, who: str, part: str) -> Path:
        return self.path / "pictures" / f"{who}_{part.lower()}.png"

    def result(self, who: str) -> Path:
        return self.path / ".marking" / "results" / f"{who}.json"

    def link(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()
