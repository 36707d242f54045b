"""For instructors: ``assign`` hands the homework out, and ``mark`` marks a class.

``command`` is the way in. Students' files are only read, and their code is never run.
"""
