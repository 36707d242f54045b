"""Write the pinned requirements, or check that every pin has a wheel everywhere."""

import argparse
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from coursekit.cli.installing import NEWEST_PINNED, OLDEST_PINNED, PINNED_ON_WINDOWS_ARM

ROOT = Path(__file__).resolve().parent.parent
PLATFORMS = [
    "windows",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "linux",
    "aarch64-unknown-linux-gnu",
]
COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-annotate"]
OLDEST_MACOS = "12.0"


def write_pins(upgrade: bool) -> None:
    oldest = ".".join(map(str, OLDEST_PINNED))
    command = [*COMPILE, "pyproject.toml", "--universal", "--python-version", oldest]
    command += ["--fork-strategy", "fewest", "-c", "tools/constraints.txt"]
    command += ["--custom-compile-command", "python -m tools.pins"]
    command += ["--upgrade"] * upgrade
    for options in (
        "--extra test --extra setup -o requirements.txt",
        "--all-extras -c requirements.txt -o tools/requirements.txt",
    ):
        subprocess.run([*command, *options.split()], cwd=ROOT, check=True)


def lacking_wheels() -> list[str]:
    """What uv says for each Python and platform on which a pin has no wheel."""
    problems = []
    minors = range(OLDEST_PINNED[1], NEWEST_PINNED[1] + 1)
    on_windows_arm = [
        (minor, "aarch64-pc-windows-msvc") for _, minor in PINNED_ON_WINDOWS_ARM
    ]
    for minor, platform in [*product(minors, PLATFORMS), *on_windows_arm]:
        target = ["--python-version", f"3.{minor}", "--python-platform", platform]
        result = subprocess.run(
            [*COMPILE, "requirements.txt", "--only-binary", ":all:", *target],
            cwd=ROOT,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
            capture_output=True,
            text=True,
        )
        if result.returncode:
            problems.append(f"Python 3.{minor} on {platform}: {result.stderr}")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="renew every pin")
    parser.add_argument("--check", action="store_true", help="only look for wheels")
    args = parser.parse_args()
    if not args.check:
        write_pins(args.upgrade)
    if problems := lacking_wheels():
        sys.exit("\n".join(problems))
    print("Every pin has a wheel on every supported Python and platform.")


if __name__ == "__main__":
    main()
