"""The homework's rubric and checks.

A check has two halves. ``observing`` runs in the student's kernel and turns their
variables into plain JSON values. ``judging`` compares those values with the data files,
and can run in another process. ``notebook`` joins the two for ``check``.
"""
