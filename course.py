"""Set up the course in .venv, then run one of its commands."""

# Only the standard library, and only syntax that Python 3.6 can read: an old Python
# must get as far as the message that says it is too old.
import sys
from pathlib import Path

# No catalogue can be loaded by a Python that is too old, so both languages stand here.
TOO_OLD = {
    "en": "This course needs Python 3.11 or newer, and this is Python {version}. "
    "Install a newer one from python.org, then run this command with it.",
    "zh": "本课程需要 Python 3.11 或更新的版本，当前版本是 Python {version}。"
    "请从 python.org 安装较新的版本，再用它运行这条命令。",
}
if sys.version_info < (3, 11):  # noqa: UP036
    language = "zh" if {"zh", "--language=zh"} & set(sys.argv) else "en"
    sys.exit(TOO_OLD[language].format(version=sys.version.split()[0]))

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from coursekit.cli.clone import install_and_run

    install_and_run(sys.argv[1:])
