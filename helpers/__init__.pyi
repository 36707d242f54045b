from coursekit.exercises.feedback import check as check
from coursekit.exercises.feedback import hint as hint
from coursekit.exercises.feedback import solution as solution
from coursekit.homework.last_cell import show_marks as show_marks
from coursekit.homework.truth import (
    describe_predictions as describe_predictions,
)
from coursekit.lessons.biopsies import load_biopsies as load_biopsies
from coursekit.lessons.cohorts import load_cohorts as load_cohorts
from coursekit.lessons.diagrams import plot_metric_parts as plot_metric_parts
from coursekit.lessons.diagrams import plot_people as plot_people
from coursekit.lessons.population import simulate_patients as simulate_patients
from coursekit.lessons.split_diagrams import plot_nested_cv as plot_nested_cv
from coursekit.lessons.split_diagrams import plot_splits as plot_splits
from coursekit.lessons.split_diagrams import plot_three_sets as plot_three_sets
from coursekit.lessons.widgets import counts_calculator as counts_calculator
from coursekit.lessons.widgets import coverage_explorer as coverage_explorer
from coursekit.lessons.widgets import prevalence_explorer as prevalence_explorer
from coursekit.lessons.widgets import threshold_explorer as threshold_explorer
from coursekit.reading.predictions import Predictions as Predictions
from coursekit.reading.predictions import read_predictions as read_predictions
from coursekit.report.evaluation import Report as Report
from coursekit.report.evaluation import evaluate as evaluate
from coursekit.storage.locations import data_path as data_path
from coursekit.text.chinese import set_language as set_language

from .auc import auc_ci as auc_ci
from .bands import sensitivity_at_specificity as sensitivity_at_specificity
from .bands import specificity_at_sensitivity as specificity_at_sensitivity
from .calibration import Calibration as Calibration
from .calibration import brier_ci as brier_ci
from .calibration import calibration_fit as calibration_fit
from .calibration import observed_expected_ci as observed_expected_ci
from .censoring import censoring_weights as censoring_weights
from .comparison import AucComparison as AucComparison
from .comparison import compare_auc as compare_auc
from .comparison import compare_auc_independent as compare_auc_independent
from .confusion import ConfusionCounts as ConfusionCounts
from .confusion import confusion_ci as confusion_ci
from .confusion import confusion_counts as confusion_counts
from .cross_validation import compare_cv_auc as compare_cv_auc
from .cross_validation import cv_auc_ci as cv_auc_ci
from .decision import net_benefit as net_benefit
from .interval import Interval as Interval
from .out_of_bag import OutOfBagBootstrap as OutOfBagBootstrap
from .plots.calibration import plot_calibration as plot_calibration
from .plots.calibration import plot_decision_curve as plot_decision_curve
from .plots.confusion import plot_confusion as plot_confusion
from .plots.confusion import plot_scores as plot_scores
from .plots.curves import plot_precision_recall as plot_precision_recall
from .plots.curves import plot_roc as plot_roc
from .plots.intervals import plot_coverage as plot_coverage
from .plots.intervals import plot_intervals as plot_intervals
from .plots.style import COLORS as COLORS
from .plots.style import use_course_style as use_course_style
from .precision import average_precision_ci as average_precision_ci
from .proportions import exact_coverage as exact_coverage
from .proportions import proportion_ci as proportion_ci
from .thresholds import choose_threshold as choose_threshold
from .thresholds import threshold_ci as threshold_ci
from .thresholds import youden_ci as youden_ci

__all__: list[str]
