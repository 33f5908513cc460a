"""The experiments' figures."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from paydown.experiments.criticality import CriticalityResult
from paydown.experiments.dataset import Dataset
from paydown.experiments.severity import SeverityResult
from paydown.experiments.tables import GRADE_NAMES
from paydown.learning.classifiers import RANDOM_FOREST
from paydown.learning.scores import ranks

_FEATURES_SHOWN = 15


@rc_context({"text.parse_math": False})  # a column's name is no formula
def plot_criticality(dataset: Dataset, result: CriticalityResult, file: Path) -> None:
    figure = Figure((15, 4.8), layout="constrained")
    figure.suptitle(dataset.name)
    scores, confusion, gains = figure.subplots(1, 3)
    positions = np.arange(len(result.approach))
    for shift, label, found in (
        (-0.2, "All metrics", result.approach),
        (0.2, "Structural baseline", result.baseline),
    ):
        if found:
            scores.barh(positions + shift, [each.scores[2] for each in found.values()], 0.4, label=label)
    scores.set(yticks=positions, yticklabels=list(result.approach), xlim=(0, 1), title="Weighted F")
    scores.invert_yaxis()
    scores.legend(loc="upper center", bbox_to_anchor=(0.5, -0.07), ncols=2, frameon=False)
    matrix = np.array(result.approach[RANDOM_FOREST].confusion)
    confusion.imshow(matrix, cmap="Blues")
    for (row, column), count in np.ndenumerate(matrix):
        confusion.text(
            column,
            row,
            count,
            ha="center",
            va="center",
            color="white" if 2 * count > matrix.max() else "black",
        )
    confusion.set(xticks=range(3), xticklabels=GRADE_NAMES, yticks=range(3), yticklabels=GRADE_NAMES)
    confusion.set(xlabel="Predicted", ylabel="Labelled", title=RANDOM_FOREST)
    shown = list(result.gains.items())[:_FEATURES_SHOWN][::-1]
    bars = gains.barh([name for name, _ in shown], [gain for _, (gain, _) in shown])
    gains.bar_label(bars, [f" {group}" for _, (_, group) in shown])
    gains.margins(x=0.1)
    gains.set_title("Gain ratio, with Scott-Knott ESD group")
    figure.savefig(file)


@rc_context({"text.parse_math": False})
def plot_severity(dataset: Dataset, result: SeverityResult, file: Path) -> None:
    figure = Figure((9, 6), layout="constrained")
    axes, generator = figure.subplots(), np.random.default_rng(0)
    shown = np.argsort(np.abs(result.shap).mean(axis=0))[-_FEATURES_SHOWN:]
    rows = np.arange(len(shown))[None, :] + generator.uniform(-0.3, 0.3, (len(result.shap), len(shown)))
    colours = np.transpose([ranks(np.nan_to_num(dataset.table[:, column])) for column in shown]) / len(
        result.shap
    )
    dots = axes.scatter(result.shap[:, shown], rows, c=colours, s=7, cmap="coolwarm", vmin=0, vmax=1)
    axes.axvline(0, color="grey", linewidth=0.6)
    axes.set_yticks(range(len(shown)), [dataset.features[column] for column in shown])
    axes.set(xlabel="SHAP value: effect on the ranking score", title=dataset.name)
    figure.colorbar(dots, label="The feature's value, as a quantile")
    figure.savefig(file)
