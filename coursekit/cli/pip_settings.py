"""uv does not read pip's settings, so we pass on those that say where packages are."""

import ast
import re

OPTIONS = {
    "index-url": "--index-url",
    "extra-index-url": "--extra-index-url",
    "find-links": "--find-links",
    "trusted-host": "--allow-insecure-host",
}
VARIABLES = {"cert": "SSL_CERT_FILE", "proxy": "ALL_PROXY"}
SECTIONS = ("global", "install", ":env:")  # a later one wins, as in pip


class UnclearSettingError(Exception):
    """Two of pip's files disagree, and `pip config list` does not say which wins."""


def uv_settings(pip_config_list: str) -> tuple[list[str], dict[str, str]]:
    """uv's options and environment variables for what `pip config list` printed."""
    # Like pip, look in every index and not only in the first that knows a package.
    options = ["--index-strategy", "unsafe-best-match"]
    for name, option in OPTIONS.items():
        for value in _setting(name, pip_config_list).split():
            options += [option, value]
    if _setting("no-index", pip_config_list).lower() in {"1", "true", "yes", "on"}:
        options.append("--no-index")
    variables = {
        variable: value
        for name, variable in VARIABLES.items()
        if (value := _setting(name, pip_config_list))
    }
    return options, variables


def _setting(name: str, pip_config_list: str) -> str:
    for section in reversed(SECTIONS):
        written = re.findall(rf"^{section}\.{name}=(.*)$", pip_config_list, re.M)
        values: set[str] = set(map(ast.literal_eval, written))
        if len(values) > 1:
            raise UnclearSettingError(name)
        if any(values):
            return values.pop()
    return ""
