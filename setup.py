"""Package only what notebooks/contents.toml names. The rest is in pyproject.toml."""

import re
import shutil
import tomllib
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

NOTEBOOKS, DATA = Path("notebooks"), Path("data")
FOLDERS = {"coursekit.course_notebooks": NOTEBOOKS, "coursekit.course_data": DATA}


def listed_files() -> list[Path]:
    """The list, what it names in each language, and the exercises of its lessons."""
    contents = NOTEBOOKS / "contents.toml"
    parts = tomllib.loads(contents.read_text(encoding="utf-8-sig"))
    data = [DATA / name for name in parts.pop("data", [])]
    parts.pop("manual", None)
    names = [name for part in parts.values() for name in part]
    english = [NOTEBOOKS / name for name in names]
    chinese = [path.parent / "zh" / path.name for path in english]
    files = [path for path in [contents, *data, *english, *chinese] if path.is_file()]
    code = b"".join(path.read_bytes() for path in files if path.suffix == ".ipynb")
    checked = set(re.findall(rb"""check\((?:\\n|[\s",\\'])*([\w-]+)""", code))
    exercises = [*NOTEBOOKS.glob("exercises/*.toml"), *NOTEBOOKS.glob("exercises/*.py")]
    return files + [
        path for path in exercises if any(name in path.read_bytes() for name in checked)
    ]


class BuildListed(build_py):
    def run(self) -> None:
        for package in FOLDERS:  # an earlier build may hold what is no longer listed
            shutil.rmtree(Path(self.build_lib, *package.split(".")), ignore_errors=True)
        super().run()

    def find_package_modules(self, package: str, folder: str) -> list[tuple[str, ...]]:
        if package in FOLDERS:
            return []
        return super().find_package_modules(package, folder)

    def find_data_files(self, package: str, folder: str) -> list[str]:
        if package in FOLDERS:
            return [str(p) for p in listed_files() if FOLDERS[package] in p.parents]
        return super().find_data_files(package, folder)


setup(cmdclass={"build_py": BuildListed})
