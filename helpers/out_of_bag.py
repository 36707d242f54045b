"""The bootstrap as a scikit-learn splitter."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import BaseCrossValidator

from .resampling import Seed, make_generator
from .translation import _
from .validation import Counts, Mask, check_aligned, check_categories, check_count

MOST_REDRAWS = 10_000


class OutOfBagBootstrap(BaseCrossValidator):  # type: ignore[misc]
    """Train on a bootstrap sample, and test on the rows that it left out.

    Pass it as ``cv=`` to scikit-learn. The training indices repeat, and about 36.8% of
    the rows are left to test. A split whose training or test set lacks a class is
    redrawn, so that every score is defined; with a very rare class, slightly more rows
    are therefore left out.

    Do not tune by cross-validation inside its training sets: copies of one row would
    land in different inner folds.

    Parameters
    ----------
    n_splits : int
    stratify : bool
        Draw within each class, so that the training set keeps the class counts. With
        ``groups``, whole groups are drawn, each counted under its rarest class.
    random_state : int, Generator or None
        An int gives the same splits on every call of `split`.

    Examples
    --------
    >>> y = [0, 0, 0, 0, 1, 1, 1]
    >>> train, test = next(OutOfBagBootstrap(random_state=0).split(y, y))
    >>> len(train), set(train) & set(test)
    (7, set())
    """

    # Asks scikit-learn for `groups` when metadata routing is on.
    __metadata_request__split: ClassVar[dict[str, bool]] = {"groups": True}

    def __init__(
        self, n_splits: int = 100, *, stratify: bool = True, random_state: Seed = None
    ) -> None:
        self.n_splits = check_count(n_splits, "n_splits", minimum=1)
        self.stratify = stratify
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of splits."""
        return self.n_splits

    def split(
        self, X: Any, y: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Iterator[tuple[Counts, Counts]]:
        """Yield the row positions of each training set and of its test set.

        Raises
        ------
        ValueError
            If a class is too small to be both drawn and left out.
        """
        if y is None and self.stratify:
            text = _("Stratifying needs the labels. Pass y, or stratify=False.")
            raise ValueError(text)
        check_aligned(X=X, y=y, groups=groups)
        rows = np.arange(X.shape[0] if hasattr(X, "shape") else len(X))
        if groups is None:
            groups = rows
        if y is None:
            y = np.zeros_like(rows)
        unit_of_row, units = check_categories(groups, "groups", X=rows)
        class_of_row, classes = check_categories(y, "y", X=rows)
        if len(units) < 2:
            text = _("Nothing can be left out. Pass at least two rows or groups.")
            raise ValueError(text)
        holds_class = np.zeros((len(units), len(classes)), dtype=bool)
        holds_class[unit_of_row, class_of_row] = True
        for label, size in zip(classes, holds_class.sum(axis=0), strict=True):
            if size < 2:
                text = _(
                    "Class {label!r} has only one row or group, which cannot be both "
                    "drawn and left out. Check that y holds class labels, then collect "
                    "more of this class or merge it with another."
                )
                raise ValueError(text.format(label=label))
        strata = [np.arange(len(units))]
        if self.stratify:
            rarest = np.argmax(holds_class / holds_class.sum(axis=0), axis=1)
            strata = [np.flatnonzero(rarest == k) for k in np.unique(rarest)]
        rng = make_generator(self.random_state)
        for _split in range(self.n_splits):
            copies = _draw_units(strata, holds_class, rng)[unit_of_row]
            yield rng.permutation(np.repeat(rows, copies)), rows[copies == 0]


def _draw_units(
    strata: list[Counts], holds_class: Mask, rng: np.random.Generator
) -> Counts:
    """How often each row or group is drawn, with every class on both sides."""
    for _attempt in range(MOST_REDRAWS):
        drawn = np.concatenate([rng.choice(units, len(units)) for units in strata])
        copies = np.bincount(drawn, minlength=len(holds_class))
        sides = holds_class[copies > 0], holds_class[copies == 0]
        if all(side.any(axis=0).all() for side in sides):
            return copies
    text = _(
        "The classes are too small: no draw put every class on both sides. Merge the "
        "rarest classes, or pass stratify=False."
    )
    raise ValueError(text)
