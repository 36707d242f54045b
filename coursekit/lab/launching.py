"""Start JupyterLab with the course's settings, and change none of the user's."""

import json
import os
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from helpers.translation import _

from ..workspace import START_PAGE

HERE = Path(__file__).resolve().parent
# Left to itself, JupyterLab would follow the system's locale.
MENU_LOCALES = {"en": "en", "zh": "zh_CN"}
FIRST_PERSONAL_ID = 1000  # Linux keeps the user ids below this for services


def join_values(words: Sequence[str]) -> list[str]:
    """Turn `--port 8890` into `--port=8890`, so that 8890 is not taken for a folder."""
    from jupyter_server.serverapp import aliases
    from jupyterlab.labapp import LabApp

    with_value = {f"--{name}" for name in [*LabApp.aliases, *aliases]}
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        is_setting = last.startswith("--") and "." in last and "=" not in last
        if last in with_value or is_setting:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def open_lab(folder: Path, options: Sequence[str], language: str) -> None:
    """Run JupyterLab on this computer's loopback address, behind its token."""
    if not folder.is_dir():
        message = _("{folder} is not a folder. Leave out --as-is to create it.")
        raise ValueError(message.format(folder=folder))
    from jupyterlab.labapp import LabApp

    folder = folder.resolve()
    defaults = {"--ServerApp.root_dir": folder, "--ip": "127.0.0.1"}
    if (folder / START_PAGE).is_file():
        defaults["--LabApp.default_url"] = f"/lab/tree/{START_PAGE}"
    if sys.platform == "linux" and _has_one_user():
        # A snap or Flatpak browser, or Windows' own under WSL, cannot read the file
        # that would redirect it. That file only hides the token from other users.
        defaults["--ServerApp.use_redirect_file"] = "False"
    given = {option.partition("=")[0] for option in options}
    arguments = [f"{k}={v}" for k, v in defaults.items() if k not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        arguments.append("--allow-root")
    os.chdir(folder)  # where a terminal opens
    with course_settings(language) as settings:
        LabApp.launch_instance([*settings, *arguments, *options])  # type: ignore[no-untyped-call]


def _has_one_user() -> bool:
    """Whether no other person can log in to this Linux computer."""
    import pwd

    accounts = {account.pw_uid: account.pw_shell for account in pwd.getpwall()}
    if accounts.pop(os.getuid(), None) is None:  # a network's accounts are not listed
        return False
    return all(
        number < FIRST_PERSONAL_ID or shell.endswith(("nologin", "false"))
        for number, shell in accounts.items()
    )


@contextmanager
def course_settings(language: str) -> Iterator[list[str]]:
    """Prepare this process to become a Jupyter server, and give its options."""
    from jupyterlab.commands import get_app_dir

    # This environment's kernel must win over a "python3" registered by Anaconda.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    scripts = sysconfig.get_path("scripts")
    os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
    os.environ.setdefault("PYTHONSTARTUP", str(HERE / "kernel_startup.py"))
    os.environ["EVALCOURSE_HIDDEN_HELPERS"] = _(
        "Your own {path} hides the course's helpers. Rename it, for example to "
        "my_helpers, and choose Kernel › Restart Kernel."
    )
    with tempfile.TemporaryDirectory() as scratch:
        present = Path(get_app_dir(), "settings")
        if present.is_dir():
            shutil.copytree(present, scratch, dirs_exist_ok=True)
        _add_overrides(Path(scratch), language)
        options = [
            f"--LabApp.app_settings_dir={scratch}",
            f"--LabApp.extra_labextensions_path={HERE / 'extensions'}",
            f"--FileContentsManager.pre_save_hook={__package__}.saving.before_saving",
            f"--FileContentsManager.post_save_hook={__package__}.saving.after_saving",
        ]
        if os.name != "nt":
            # The default is a login shell, which would reset the PATH.
            shell = {"shell_command": [os.environ.get("SHELL") or "sh"]}
            options.append(f"--ServerApp.terminado_settings={shell}")
        yield options


def _add_overrides(settings: Path, language: str) -> None:
    """JupyterLab reads an administrator's own overrides after these, so theirs win."""
    overrides = json.loads((HERE / "overrides.json").read_bytes())
    overrides["@jupyterlab/translation-extension:plugin"] = {
        "locale": MENU_LOCALES[language]
    }
    (settings / "overrides.d").mkdir(exist_ok=True)
    target = settings / "overrides.d" / "00-evalcourse.json"
    target.write_text(json.dumps(overrides), encoding="ascii")
