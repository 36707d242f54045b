"""A student's own copy of the course: handing it out, and updating it by cell."""

from ..storage.locations import RECORD
from .copying import copy_course
from .handouts import HANDOUT, SOLUTION, course_files
from .start_page import START_PAGE, write_start_page

__all__ = [
    "HANDOUT",
    "RECORD",
    "SOLUTION",
    "START_PAGE",
    "copy_course",
    "course_files",
    "write_start_page",
]
