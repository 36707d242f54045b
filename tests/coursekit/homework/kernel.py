"""A stand-in for a student's kernel, in this process: a real one is slow to start."""

import contextlib
import io
import json
import warnings
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt

from coursekit.homework.session import Session, session


class Kernel:
    def __init__(self):
        self.names, self.history, self.shown = {}, [], []
        vars(session).update(vars(Session()))

    def run(self, code):
        """Run a cell, and return its outputs as a notebook stores them."""
        outputs, printed = [], io.StringIO()

        def display(shown, metadata=None):
            self.shown.append(shown)
            data = {"text/plain": repr(shown)}
            outputs.append(
                {
                    "output_type": "display_data",
                    "data": data,
                    "metadata": metadata or {},
                }
            )

        self.history.append(code)
        history = dict.fromkeys(["input_hist_raw", "input_hist_parsed"], self.history)
        shell = SimpleNamespace(history_manager=SimpleNamespace(**history))
        with (
            mock.patch("coursekit.homework.history.get_ipython", lambda: shell),
            mock.patch("IPython.display.display", display),
            mock.patch.object(plt, "show", lambda: plt.close("all")),  # as Jupyter does
            contextlib.redirect_stdout(printed),
            warnings.catch_warnings(action="ignore"),
        ):
            try:
                exec(code.replace("dpi=300", "dpi=60"), self.names)
            except Exception as error:
                stopped = {"ename": type(error).__name__, "evalue": str(error)}
                outputs.append({"output_type": "error", **stopped, "traceback": []})
        stream = {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}
        return json.loads(json.dumps([stream, *outputs], allow_nan=False))

    def run_cells(self, cells):
        for cell in cells:
            if cell["cell_type"] == "code":
                cell["outputs"] = self.run(cell["source"])
