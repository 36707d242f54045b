"""The exercises of lesson 10 that need code. See docs/exercises.md."""

import math
from statistics import NormalDist

from coursekit.exercises.choices import letters_in
from coursekit.exercises.diagnosis import Diagnosis, Mistake
from coursekit.exercises.kinds import (
    function_exercise,
    inspected_exercise,
)
from helpers.translation import N_


def _total(negatives, prevalence):
    return negatives / (1 - prevalence)


def _versions(
    total,
    roundings=(math.ceil, math.floor, round, float),
):
    """One way from the negatives to a total, with each rounding and each form of z."""

    def version(z, rounded):
        return lambda p, margin, prevalence: rounded(
            total(z**2 * p * (1 - p) / margin**2, prevalence)
        )

    exact_z = NormalDist().inv_cdf(0.975)
    return [version(z, rounded) for z in (1.96, exact_z) for rounded in roundings]


# Each case has the same answer with 1.96 as with the exact z.
@function_exercise(
    "10-specificity",
    explanation=(
        "The formula counts negatives here. When a disease is rare there are many, "
        "so it is usually the sensitivity that decides a study's size."
    ),
    cases=[(0.9, 0.05, 0.27), (0.64, 0.03, 0.1), (0.75, 0.1, 0.4), (0.85, 0.05, 0.5)],
    mistakes=[
        Mistake(
            "not_rounded",
            "The formula is right, but a study needs a whole number of patients. "
            "Round up, with `math.ceil`.",
            *_versions(_total, [float]),
        ),
        Mistake(
            "rounded_down",
            "The formula is right, but the result is rounded down for some inputs, "
            "which leaves too few patients. Always round up, with `math.ceil`.",
            *_versions(_total, [math.floor, round]),
        ),
        Mistake(
            "rounded_twice",
            "You rounded up the number of negatives before dividing. That is safe, "
            "but it can add a few patients. Round up once, at the end.",
            *_versions(
                lambda n, prevalence: math.ceil(n) / (1 - prevalence), [math.ceil]
            ),
        ),
        Mistake(
            "only_negatives",
            "That counts only the negatives. How many patients must you enrol in all?",
            *_versions(lambda n, prevalence: n),
        ),
        Mistake(
            "divided_by_prevalence",
            "You divided by the prevalence. Specificity is measured on the "
            "negatives, whose proportion is `1 - prevalence`.",
            *_versions(lambda n, prevalence: n / prevalence),
            *_versions(lambda n, prevalence: math.ceil(n) / prevalence),
        ),
        Mistake(
            "multiplied",
            "The total is larger than the number of negatives, so divide by their "
            "proportion. You multiplied.",
            *_versions(lambda n, prevalence: n * (1 - prevalence)),
        ),
        Mistake(
            "margin_halved",
            "The margin of error is already half the width. Use it as it is given.",
            *_versions(lambda n, prevalence: 4 * n / (1 - prevalence)),
        ),
    ],
    hints=[
        "Which patients does a specificity use? The formula gives their number.",
        (
            "Divide that number by their proportion of all patients, then use "
            "`math.ceil`."
        ),
    ],
)
def patients_needed(specificity, margin, prevalence):
    negatives = 1.96**2 * specificity * (1 - specificity) / margin**2
    return math.ceil(negatives / (1 - prevalence))


SOUND_STEPS = {
    "b": N_("Step (b) is sound: the model's output could not influence the diagnosis."),
    "f": N_("Step (f) is sound: the model is fitted on the training set alone."),
}
FLAWED_STEPS = {
    "a": N_("Are the study's patients as hard to diagnose as the clinic's?"),
    "c": N_("Which of the reported numbers depends on the prevalence?"),
    "d": N_("Were the test patients really unseen while the model was being built?"),
    "g": N_("Was anything chosen on the test set after the model was fitted?"),
    "h": N_("How much can so few test patients, from one clinic, support?"),
}


@inspected_exercise(
    "10-audit",
    explanation=(
        "The flaws are (a) hard cases removed, (c) a PPV at an artificial prevalence, "
        "(d) features chosen before the split, (g) a threshold chosen on the test set, "
        "and (h) a broad claim from a small test set, with no intervals. Step (e) does "
        "not bias the result, but one split of so few patients depends much on "
        "chance, so it may be listed."
    ),
    hints=[
        "Ask who is in the study, what the test set touched, and what is claimed.",
        "Five of the eight steps are flawed. Two of them are leakage.",
    ],
)
def audit(answer):
    letters = letters_in(answer)
    if not letters or not letters <= set("abcdefgh"):
        return Diagnosis(
            "not_letters",
            N_("Give letters from a to h, in one string with quotes around it."),
        )
    if accused := sorted(letters & set(SOUND_STEPS)):
        return Diagnosis(f"sound_step_{accused[0]}", SOUND_STEPS[accused[0]])
    missed = sorted(set(FLAWED_STEPS) - letters)
    if len(missed) == len(FLAWED_STEPS):
        return Diagnosis(
            "only_the_split",
            N_(
                "One split of so few patients depends much on chance, but step (e) "
                "does not bias the result. Five other steps have worse flaws."
            ),
        )
    if missed:
        return Diagnosis(
            f"missed_step_{missed[0]}",
            N_("You have found {found} of the 5 flawed steps."),
            FLAWED_STEPS[missed[0]],
            found=len(FLAWED_STEPS) - len(missed),
        )
    return None
