"""Answers worked from each question, without its checker. See docs/exercises.md.

Each lesson's file has ``ANSWERS = {exercise: {outcome: [answer, ...]}}``.
An outcome is ``"correct"``, ``"wrong"`` (refused, for any reason), or the code of
the diagnosis that those answers must get.
"""
