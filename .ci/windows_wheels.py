"""Print the pins that Windows needs, for a pip that runs on Linux."""

import sys
from pathlib import Path

from packaging.requirements import Requirement

WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": "3.11",
    "python_full_version": "3.11.9",
}

for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    if not line.startswith("#"):
        pin = Requirement(line)
        if pin.marker is None or pin.marker.evaluate(WINDOWS):
            print(f"{pin.name}{pin.specifier}")
