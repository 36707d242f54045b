"""Simulated studies that are cross-validated, for `tools.cv_coverage`.

A study applies one learner to three panels of features of the same patients. Panels A
and B are equally good, so any difference found between them counts as false. Panel C
is weaker. The truth is the AUC, in new patients, of the model fitted on all rows.
"""

import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from sklearn.datasets import load_digits

from helpers.validation import Counts, Floats, Mask
from tools.cv_learners import LEARNERS, auc_of

REPEATS = 10
NEW_PATIENTS = 4000
# mlr3inferr's defaults for the conservative z.
HALVINGS, SUBSAMPLES, TESTED = 10, 15, 0.1


@dataclass(frozen=True)
class Design:
    """Normal features, of which some differ between the classes."""

    learner: str
    patients: int
    features: int
    signal: float  # the distance between the classes' means, in SDs of one feature
    prevalence: float = 0.5
    folds: int = 5
    most_rows: int = 1  # of a patient; they have a correlation of 0.6
    modules: bool = False  # features then have a correlation of 0.5 in blocks of 20
    overlap: float = 0  # the correlation of a feature in A with the same one in B or C
    informative: int = field(default=10, repr=False)  # at most half of the features

    @property
    def name(self) -> str:
        return f"{self.learner}, {self.patients} × {self.features}"

    @cached_property
    def shift(self) -> Floats:
        informative = min(self.features // 2, self.informative)
        shift = np.zeros(self.features)
        spaced = np.arange(informative) * (self.features // informative)
        shift[spaced] = self.signal / informative**0.5
        return shift

    def generator(self, *stream: int) -> np.random.Generator:
        return np.random.default_rng([zlib.crc32(repr(self).encode()), *stream])

    def noise(self, patient: Counts, rng: np.random.Generator) -> Floats:
        noise = rng.normal(size=(len(patient), self.features))
        if len(patient) > patient[-1] + 1:
            noise = _mix(rng.normal(size=noise.shape)[patient], noise, 0.6)
        if self.modules:
            shared = rng.normal(size=(len(patient), self.features // 20))
            noise = _mix(shared.repeat(20, axis=1), noise, 0.5)
        return noise

    def draw(self, rng: np.random.Generator) -> tuple[Counts, Mask, list[Floats]]:
        """Each row's patient and label, and the three panels."""
        rows = rng.integers(1, self.most_rows + 1, self.patients)
        patient = np.repeat(np.arange(self.patients), rows)
        y = patient < self.positives
        a, other = self.noise(patient, rng), self.noise(patient, rng)
        b, signal = _mix(a, other, self.overlap**2), np.outer(y, self.shift)
        return patient, y, [a + signal, b + signal, b + signal / 2]

    def population(self) -> tuple[Floats, Mask]:
        """The features and labels of new patients."""
        patient = np.arange(NEW_PATIENTS)
        y = patient % 2 == 0
        return self.noise(patient, self.generator(0)) + np.outer(y, self.shift), y

    @property
    def positives(self) -> int:
        return round(self.patients * self.prevalence)

    def shuffled(self, patients: Counts, rng: np.random.Generator) -> Counts:
        """In random order within each class, so that dealing them out stratifies."""
        patients = rng.permutation(patients)
        return patients[np.argsort(patients < self.positives, kind="stable")]


@dataclass(frozen=True)
class Digits(Design):
    """Real images, drawn from scikit-learn's handwritten digits as from a population.

    Each class holds several kinds of digit, so learning is far from finished.
    """

    features: int = 64
    signal: float = 1  # only says that there is one
    positive: str = "56789"

    @property
    def name(self) -> str:
        return f"{self.learner}, {self.patients} images of {self.positive}"

    def draw(self, rng: np.random.Generator) -> tuple[Counts, Mask, list[Floats]]:
        """Panels A and B are different images, and C is the top half of B."""
        images, labels = _population(self)
        patient = np.arange(self.patients)
        y = patient < self.positives
        positives, negatives = (
            rng.choice(images[rows], (2, self.patients)) for rows in (labels, ~labels)
        )
        a, b = np.where(y[:, np.newaxis], positives, negatives)
        return patient, y, [a, b, b[:, :32]]

    def population(self) -> tuple[Floats, Mask]:
        images, digits = load_digits(return_X_y=True)
        return images / 16, np.isin(digits.astype(str), list(self.positive))


@dataclass(frozen=True)
class Study:
    """The out-of-fold predictions of one study, and the true AUCs of panels A and B."""

    patient: Counts
    y: Mask
    folds: Counts  # by repeat and row
    scores: Floats  # by panel, repeat and row; with no signal there is no panel C
    truths: list[float]


@lru_cache(maxsize=1)
def _population(design: Design) -> tuple[Floats, Mask]:
    return design.population()


def true_auc(design: Design, x: Floats, y: Mask) -> float:
    """The AUC in new patients of the model that is fitted on all these rows."""
    if not design.signal:
        return 0.5
    new_x, new_y = _population(design)
    return auc_of(new_y, LEARNERS[design.learner](x, y, new_x))


def _narrowed(design: Design, x: Floats) -> Floats:
    """Fewer columns with the same inner products, if the learner sees only those."""
    # Twice as many, since constant columns, as in images, could make x @ x.T singular.
    if design.learner in ("ridge", "neighbours") and design.features > 2 * len(x):
        return np.asarray(np.linalg.cholesky(x @ x.T), dtype=float)
    return x


def _mix(shared: Floats, own: Floats, share: float) -> Floats:
    return np.asarray(share**0.5 * shared + (1 - share) ** 0.5 * own)


def cross_validate(design: Design, number: int) -> Study:
    """Draw a study, and cross-validate each panel on the same stratified folds."""
    rng, learn = design.generator(1, number), LEARNERS[design.learner]
    patient, y, panels = design.draw(rng)
    truths = [true_auc(design, x, y) for x in panels[:2]]
    if not design.signal:
        panels = panels[:2]
    panels = [_narrowed(design, x) for x in panels]
    folds = np.empty((REPEATS, len(y)), dtype=np.int64)
    scores = np.empty((len(panels), REPEATS, len(y)))
    for repeat in range(REPEATS):
        place = np.argsort(design.shuffled(np.arange(design.patients), rng))
        folds[repeat] = place[patient] % design.folds
        for fold in range(design.folds):
            test = folds[repeat] == fold
            for panel, x in enumerate(panels):
                scores[panel, repeat, test] = learn(x[~test], y[~test], x[test])
    return Study(patient, y, folds, scores, truths)


def conservative_z_width(design: Design, number: int) -> float:
    """The width of Nadeau and Bengio's conservative z interval for A, within 0 to 1.

    Its variance comes from the differences between the estimates of two halves of the
    patients. Each estimate is the mean AUC of random, stratified test sets.
    """
    rng, learn = design.generator(1, number), LEARNERS[design.learner]
    patient, y, panels = design.draw(rng)
    x = _narrowed(design, panels[0])
    tested = round(TESTED * design.patients)

    def estimate(patients: Counts) -> float:
        aucs, included = [], np.isin(patient, patients)
        for _subsample in range(SUBSAMPLES):
            spaced = np.linspace(0, len(patients) - 1, tested).round().astype(int)
            test = np.isin(patient, design.shuffled(patients, rng)[spaced])
            train = included & ~test
            aucs.append(auc_of(y[test], learn(x[train], y[train], x[test])))
        return float(np.mean(aucs))

    everyone = np.arange(design.patients)
    orders = [design.shuffled(everyone, rng) for _halving in range(HALVINGS)]
    gaps = np.array([estimate(order[::2]) - estimate(order[1::2]) for order in orders])
    centre, margin = estimate(everyone), 1.96 * np.sqrt(np.mean(gaps**2) / 2)
    return float(min(centre + margin, 1) - max(centre - margin, 0))
