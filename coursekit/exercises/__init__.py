"""Judging answers to the exercises that ``notebooks/exercises`` defines."""
