"""Set-up shared by the unit tests, the docstring examples and the notebooks."""

import functools
import re
import subprocess
import sys

import matplotlib
import pytest
from hypothesis import settings
from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec
from nbval.kernel import CURRENT_ENV_KERNEL_NAME

from tools.translate import keeps_chinese

# JupyterHub runs this file; it cannot be imported to look for examples.
collect_ignore = ["coursekit/lab/jupyterhub_config.py"]
collect_ignore += ["notebooks/exercises"]  # these are run by name, and not imported

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60
)
settings.load_profile("quick")
matplotlib.use("agg")


@pytest.fixture(autouse=True)
def fresh_matplotlib():
    import matplotlib.pyplot as plt

    with matplotlib.rc_context():
        yield
    plt.close("all")


@pytest.fixture(autouse=True)
def fresh_language():
    from helpers import translation

    before = translation.chosen
    yield
    translation.chosen = before


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail any test that would be skipped"
    )
    parser.addoption(
        "--slide-pictures", action="store_true", help="save a picture of every slide"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Would skip: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """Run the lessons on this very Python, and the R companion where R is found."""
    items[:] = [item for item in items if applies_here(item)]
    for cell in (item for item in items if item.path.suffix == ".ipynb"):
        kernelspec = cell.parent.nb.metadata.kernelspec
        if kernelspec.language == "python":
            # --nbval-current-env would do this, but to the R notebook as well.
            kernelspec.name = CURRENT_ENV_KERNEL_NAME
        elif not has_r():
            reason = "needs R, its kernel and its packages: see docs/maintaining.md"
            cell.add_marker(pytest.mark.skip(reason=reason))


def applies_here(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        return False
    # A test of one Chinese notebook has "zh" as a folder or in its parameter's id.
    is_chinese = item.get_closest_marker("chinese") or re.search(r"\bzh\b", item.nodeid)
    return not is_chinese or keeps_chinese()


@functools.cache
def has_r():
    packages = "library(caret); library(ROCR); library(binom); library(pROC)"
    try:
        r = get_kernel_spec("ir").argv[0]
        return subprocess.run([r, "-e", packages], capture_output=True).returncode == 0
    except (NoSuchKernel, OSError):
        return False
