"""What import-linter cannot see: libraries that load late, and what is packaged."""

import subprocess
import sys
import tomllib

import pytest

from tests.paths import ROOT


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "coursekit.cli.commands.make_parser().format_help()",
            "numpy scipy pandas matplotlib",
        ),
        (
            "helpers.auc_ci, helpers.ConfusionCounts, helpers.threshold_ci, "
            "helpers.calibration_fit, helpers.net_benefit",
            "matplotlib IPython",
        ),
        ("helpers.auc_ci", "sklearn scipy.stats statsmodels"),
    ],
)
def test_lower_layers_do_not_import_higher_ones(code, unwanted):
    script = f"import sys, helpers, coursekit.cli; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert not set(loaded.split()) & set(unwanted.split())


def test_every_file_of_the_packages_would_be_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    setuptools, listed = project["tool"]["setuptools"], set()
    for package in setuptools["packages"]:
        for pattern in ["*.py", *setuptools["package-data"].get(package, [])]:
            listed.update(ROOT.joinpath(*package.split(".")).glob(pattern))
    files = {p for name in ("helpers", "coursekit") for p in (ROOT / name).rglob("*.*")}
    assert {p for p in files - listed if p.suffix not in {".pyc", ".po"}} == set()
