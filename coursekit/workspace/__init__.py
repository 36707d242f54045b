"""A student's own copy of the course: handing it out, and keeping it up to date."""

from ..storage.locations import RECORD
from .contents import course_files
from .copying import copy_course
from .handouts import HANDOUT, SOLUTION
from .start_page import START_PAGE

__all__ = ["HANDOUT", "RECORD", "SOLUTION", "START_PAGE", "copy_course", "course_files"]
