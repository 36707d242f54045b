import pytest

from coursekit.exercises import registry


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty stand-in for notebooks/exercises/."""
    monkeypatch.setattr(registry, "FOLDER", tmp_path)
    return tmp_path
