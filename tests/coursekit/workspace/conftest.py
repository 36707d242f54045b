import pytest

from coursekit.workspace import contents

from .made_up import Course


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A made-up course in place of the real one."""
    course = Course(tmp_path)
    monkeypatch.setattr(contents, "course_folder", lambda name: course.root / name)
    return course
