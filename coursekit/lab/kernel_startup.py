"""Run by each kernel: use the folder's language, and explain a hidden `helpers`."""


def _prepare_kernel() -> None:
    import contextlib
    import os
    import re
    import sys
    from importlib.machinery import PathFinder
    from pathlib import Path
    from typing import Any

    def own_helpers() -> str | None:
        found = PathFinder.find_spec("helpers", [str(Path.cwd())])
        if found is None or Path("coursekit").is_dir():
            return None
        return found.origin or "helpers"

    class Watcher:
        def find_spec(self, name: str, path: object, target: object = None) -> None:
            if name == "helpers" and (own := own_helpers()):
                message = os.environ["EVALCOURSE_HIDDEN_HELPERS"]
                print(message.format(path=own), file=sys.stderr)

    def choose_language(cell: Any) -> None:
        """Just before `helpers` is first used, so that other notebooks load nothing."""
        if not re.search(r"\bhelpers\b", cell.raw_cell) or own_helpers():
            return
        shell.events.unregister("pre_run_cell", choose_language)
        # Another environment's kernel may not have the course.
        with contextlib.suppress(ImportError, OSError, ValueError):
            import helpers
            from coursekit.storage.locations import student_folder
            from coursekit.workspace.record import read_record

            folder = student_folder(Path.cwd())
            if folder and (language := read_record(folder).language) != "en":
                helpers.set_language(language)

    sys.meta_path.insert(0, Watcher())
    # Plain Python in JupyterLab's terminal runs this file too.
    shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if shell:
        shell.events.register("pre_run_cell", choose_language)


# This file runs among the student's own variables, so it leaves none behind.
_prepare_kernel()
del _prepare_kernel
