"""Time `course.py setup` against plain pip, each with an empty cache."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from coursekit.cli.installing import Environment

ROOT = Path(__file__).resolve().parent.parent
TARGET = 1 / 3
FIRST_IMPORT = (
    "import sklearn.linear_model, pandas; from helpers import auc_ci, plot_roc"
)


def seconds(with_pip: bool) -> float:
    """From a fresh clone to the end of a lesson's first imports."""
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        python = Environment(clone).python
        steps = [[sys.executable, "course.py", "setup"]]
        if with_pip:
            steps = [
                [sys.executable, "-m", "venv", ".venv"],
                [python, "-m", "pip", "install", "-r", "requirements.txt"],
                [python, "-m", "pip", "install", "--no-deps", "-e", "."],
            ]
        caches = {f"{tool}_CACHE_DIR": f"{scratch}/{tool}" for tool in ("PIP", "UV")}
        caches["PYTHONDONTWRITEBYTECODE"] = ""
        start = time.perf_counter()
        for step in [*steps, [python, "-c", FIRST_IMPORT]]:
            subprocess.run(
                step,
                cwd=clone,
                env=os.environ | caches,
                check=True,
                capture_output=True,
            )
        return time.perf_counter() - start


if __name__ == "__main__":
    ours, pip = seconds(with_pip=False), seconds(with_pip=True)
    print(f"course.py {ours:.0f} s, pip {pip:.0f} s, ratio {ours / pip:.2f}")
    sys.exit(ours / pip > TARGET)
