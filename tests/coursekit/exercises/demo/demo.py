"""Small exercises for the tests of feedback."""

from coursekit.exercises.diagnosis import Diagnosis, Mistake
from coursekit.exercises.kinds import function_exercise, inspected_exercise

HELP = {"explanation": "So.", "hints": ["Hm."]}


@function_exercise(
    "demo-share",
    explanation="Ones over all.",
    hints=["First.", "Second."],
    cases=[([1, 0, 0, 0],), ([1, 1, 0],)],
    mistakes=[Mistake("count", "That is the count.", sum)],
)
def share(labels):
    return sum(labels) / len(labels)


@inspected_exercise("demo-even", explanation="Any small even number.", hints=["Two."])
def even(answer, limit=10):
    if answer in range(0, limit, 2):
        return None
    return Diagnosis("not_even", "It is not in {0, 2, ...}.")


@function_exercise(
    "demo-half",
    cases=[(2,)],
    mistakes=[
        Mistake("doubled", "Doubled.", lambda x: 2 * x),
        Mistake("squared", "Squared.", lambda x: x * x),
    ],
    **HELP,
)
def half(x):
    return x / 2


NEARLY = Mistake("nearly", "Nearly.", lambda x: round(x / 3, 3))


@function_exercise("demo-far", cases=[(1,), (2,)], **HELP)
@function_exercise("demo-near", cases=[(1,), (2,)], mistakes=[NEARLY], **HELP)
def third(x):
    return x / 3
