"""The homework's rubric and checks.

A check has two halves. ``observing`` turns the student's variables into plain JSON
values, and ``judging`` compares those with the data files. ``session`` joins the two in
the student's kernel, and leaves the values in the check's output as one of ``records``.
The last cell and the command ``mark`` judge those same records again.
"""
