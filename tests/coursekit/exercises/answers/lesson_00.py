"""Lesson 00's answers, which models worked from the notebook's questions."""

import csv
from fractions import Fraction
from statistics import mean

import numpy as np
import pandas as pd

from helpers import data_path
from tests.paths import ROOT

with (ROOT / "data" / "aSAH.csv").open(encoding="utf-8", newline="") as file:
    PATIENTS = [(int(r["age"]), r["outcome"] == "Poor") for r in csv.DictReader(file)]


def mean_where(sizes, keep):
    return mean(float(size) for size, kept in zip(sizes, keep, strict=True) if kept)


TABLE = pd.read_csv(data_path("aSAH.csv"))
OLD, POOR = TABLE["age"] >= 55, TABLE["outcome"] == "Poor"


def mean_by_loop(sizes, labels):
    kept = []
    for size, label in zip(sizes, labels, strict=True):
        if label == 1:
            kept.append(size)
    return sum(kept) / len(kept)


ANSWERS = {
    "00-warm-up": {
        "correct": [[30, 6, 49]],
        "wrong_numbers": [[12, 6, 49]],
    },
    "00-proportion": {
        "correct": [0.75, 3 / 4, "75%", 18 / 24, np.float32(0.75), Fraction(3, 4)],
        "reversed": [4 / 3],
        "missed": [6 / 24],
        "earlier_test": [2 / 3],
        "percentage": [75],
        "wrong": [
            18,
            18 / (18 + 24),
            "18/24",  # the calculation is in quotes
            24 / 18,  # the division is reversed
            18 / 42,  # 24 read as the missed cancers
            18 // 24,  # whole-number division
            20 / 30,  # the example's numbers
            (0, 75),  # a decimal comma
        ],
    },
    "00-select": {
        "correct": [8, [8], np.int64(8), 8.0],
        "counted_from_one": [22],
        "first": [14],
        "age": [47, 55],
        "whole_list": [[14, 8, 22, 31]],
        "earlier_list": [7],
        "wrong": [31, 1, [14, 8], "size"],
    },
    "00-function": {
        "correct": [
            lambda found, missed: 1 - missed / (missed + found),
            lambda found, missed: found / (found + missed),
            lambda found, missed: 1 - missed / sum([found, missed]),
            lambda found, missed: round(found / (found + missed), 3),
        ],
        "divided_by_missed": [lambda found, missed: found / missed],
        "no_brackets": [lambda found, missed: 1 + missed],
        "missed": [lambda found, missed: 1 - found / (missed + found)],
        "earlier_total": [lambda found, missed: found / 30],
        "no_return": [lambda found, missed: None],
        "wrong": [
            lambda found, missed: 0.75,
            lambda found, missed: found / 24,
            lambda found, missed: found / found + missed,  # no brackets
            lambda found, missed: missed / (found + missed),  # the proportion missed
            lambda found, missed: 100 * found / (found + missed),  # a percentage
            lambda found, missed: print(found / (found + missed)),  # no return
            lambda found, missed: round(found / (found + missed)),  # no decimals
            lambda found, missed: f"{found / (found + missed):.2f}",  # text
            0.75,  # the function was called
        ],
        "rounded": [lambda found, missed: round(found / (found + missed), 2)],
    },
    "00-punctuation": {
        "correct": [23, np.ptp([31, 8, 22])],
        "comma_deleted": [max([31, 822]) - min([31, 8, 22])],
        "largest": [31],
        "wrong": [
            8,
            -23,
            "max([31, 8, 22]) - min([31, 8, 22])",  # in quotes
        ],
    },
    "00-tomorrow": {
        "correct": ["c", "C", "(c)", " c ", "c.", "\uff08c\uff09", "\uff43", ["c"]],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
        "wrong": [
            "c, d",  # two options
            "e",  # no such option
            3,  # the option's number
            "",  # empty
        ],
    },
    "00-mask": {
        "correct": [
            mean_where,
            lambda sizes, labels: np.average(sizes, weights=labels),
            mean_by_loop,
            lambda sizes, labels: np.mean(sizes[labels == 1]),
            lambda sizes, labels: (sizes * labels).sum() / labels.sum(),
            lambda sizes, labels: pd.Series(sizes).groupby(labels).mean()[1],
            lambda sizes, labels: round(sizes[labels > 0].mean(), 2),
        ],
        "all_lumps": [lambda sizes, labels: sum(sizes) / len(sizes)],
        "benign": [lambda sizes, labels: mean_where(sizes, 1 - labels)],
        "labels_as_positions": [lambda sizes, labels: np.take(sizes, labels).mean()],
        "mean_of_mask": [lambda sizes, labels: (labels == 1).mean()],
        "no_mean": [lambda sizes, labels: sizes[labels > 0]],
        "large": [lambda sizes, labels: mean_where(sizes, sizes > 9)],
        "wrong": [
            lambda sizes, labels: (sizes * labels).mean(),
            lambda sizes, labels: np.median(sizes[labels == 1]),
            lambda sizes, labels: 21.5,
            lambda sizes, labels: sizes[labels].mean(),  # labels used as positions
            lambda sizes, labels: sizes.mean(),  # all the lumps
            lambda sizes, labels: sizes[labels == 0].mean(),  # the benign lumps
            lambda sizes, labels: sizes[labels == 1],  # no mean
            lambda sizes, labels: sizes[sizes >= 10].mean(),  # the example's mask
            lambda sizes, labels: sizes[labels == 1].sum(),  # the sum
        ],
        "not_called": [lambda sizes, labels: sizes[labels == 1].mean],
    },
    "00-table": {
        "correct": [
            sum(age > 54 and poor for age, poor in PATIENTS),
            (OLD & POOR).sum(),
            len(TABLE[OLD & POOR]),
        ],
        "boundary": [sum(age > 55 and poor for age, poor in PATIENTS)],
        "age_only": [sum(age > 54 for age, _ in PATIENTS)],
        "outcome_only": [sum(poor for _, poor in PATIENTS)],
        "either": [sum(age > 54 or poor for age, poor in PATIENTS)],
        "nobody": [0],
        "length_of_mask": [len(PATIENTS)],
        "wrong": [
            sum(age > 54 and not poor for age, poor in PATIENTS),
            ((TABLE["age"] > 55) & POOR).sum(),  # more than 55
            (OLD | POOR).sum(),  # or
            OLD.sum(),  # the age only
            POOR.sum(),  # the outcome only
            (OLD & ~POOR).sum(),  # a good outcome
            (OLD & POOR).mean(),  # a proportion
            len(OLD & POOR),  # the length of the mask
            TABLE[OLD & POOR],  # the rows, not counted
            OLD & POOR,  # the mask, not counted
            TABLE[OLD & POOR].count(),  # a count for each column
        ],
    },
}
