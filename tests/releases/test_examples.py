"""What a release's user docs showed still works, or the changelog says what to do."""

import json
from pathlib import Path

import pytest

from tests.paths import ROOT
from tests.reader import follow
from tools.doc_examples import doc_examples

# A part of an example that no longer works, and words of its step in CHANGELOG.md.
UPGRADE_STEPS = {
    "@function_exercise(": "exercises in `coursekit/exercises/lesson_NN.py`",
}
TODAY = doc_examples(ROOT)
PAGES = [
    pytest.param(examples, id=f"{path.stem}-{page}")
    for path in sorted(Path(__file__).parent.glob("*-examples.json"))
    for page, examples in json.loads(path.read_bytes()).items()
    if examples != TODAY.get(page)  # tests/test_docs.py runs the others
]


@pytest.mark.parametrize("examples", PAGES)
def test_released_examples_run(examples, tmp_path, monkeypatch):
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    excused = [part for part, step in UPGRADE_STEPS.items() if step in changelog]
    kept = [each for each in examples if not any(part in each for part in excused)]
    follow(kept, tmp_path, monkeypatch)
