"""The experiments' results in Markdown, beside the papers' own."""

import numpy as np

from paydown.core.tables import table_lines
from paydown.experiments import published
from paydown.experiments.criticality import CriticalityResult
from paydown.experiments.dataset import Dataset
from paydown.experiments.severity import CUTOFFS, FOLDS, SeverityResult
from paydown.learning.classifiers import RANDOM_FOREST
from paydown.learning.scores import spearman

GRADE_NAMES = ("low", "medium", "high")


def criticality_lines(dataset: Dataset, result: CriticalityResult) -> list[str]:
    smell = dataset.name.removeprefix("team ")
    scores = {name: found.scores for name, found in result.approach.items()}
    matrices: dict[str, object] = {RANDOM_FOREST: result.approach[RANDOM_FOREST].confusion}
    lines = [
        f"# Criticality: {dataset.name}, {len(dataset.labels)} rows",
        "",
        f"Features: {', '.join(result.features)}.",
        "",
    ]
    if result.baseline:
        best = max(result.baseline, key=lambda name: result.baseline[name].scores[2])
        scores[f"Baseline ({best.lower()}, the best of five)"] = result.baseline[best].scores
        matrices["Baseline"] = result.baseline[best].confusion
        names = result.baseline_features
        lines += [
            f"Arcelli Fontana and Zanoni's baseline runs on these {len(names)} structural metrics: {', '.join(names)}.",
            "",
        ]
    else:
        lines += [
            "The table holds none of the structural metrics of Arcelli Fontana and Zanoni's baseline.",
            "",
        ]
    theirs = ("Paper: random forest", "Paper: baseline")
    scores |= zip(theirs, published.PERFORMANCE.get(smell, ()), strict=False)
    matrices |= zip(theirs, published.CONFUSION.get(smell, ()), strict=False)
    rows = [(name, *(f"{value:.2f}" for value in values)) for name, values in scores.items()]
    lines += [
        "## Performance (the paper's Table 4)",
        "",
        *table_lines(("Model", "Precision", "Recall", "F", "MCC", "AUC"), rows),
    ]
    cells = [
        (grade, *(" ".join(f"{count:>3}" for count in np.array(matrix)[row]) for matrix in matrices.values()))
        for row, grade in enumerate(GRADE_NAMES)
    ]
    lines += [
        "",
        "## Confusion matrices (Table 3)",
        "",
        "Columns within each are the predicted low, medium and high.",
        "",
    ]
    lines += table_lines(("Labelled", *matrices), cells)
    printed = published.GAIN.get(smell, {})
    gains = [
        (name, f"{gain:.2f}", group, printed.get(name, "")) for name, (gain, group) in result.gains.items()
    ]
    return [
        *lines,
        "",
        "## Gain ratio (Table 5)",
        "",
        *table_lines(("Feature", "Gain ratio", "Scott-Knott ESD group", "Paper"), gains),
    ]


def severity_lines(dataset: Dataset, result: SeverityResult) -> list[str]:
    def cell(objective: str, row: int) -> str:
        values, printed = result.scores[objective][:, row], published.NDCG.get(objective, ())
        return f"{values.mean():.2f} ± {values.std():.2f}" + (
            f" ({printed[row]:.2f})" if row < len(printed) else ""
        )

    titles = [*(f"NDCG@{top or 'all'}" for top in CUTOFFS), "Spearman's rho"]
    rows = [
        (title, *(cell(objective, row) for objective in result.scores)) for row, title in enumerate(titles)
    ]
    importance, values = np.abs(result.shap).mean(axis=0), np.nan_to_num(dataset.table)
    effects = [
        (
            dataset.features[column],
            f"{importance[column]:.3f}",
            f"{spearman(values[:, column], result.shap[:, column]):+.2f}",
        )
        for column in np.argsort(-importance, kind="stable")
    ]
    return [
        f"# Severity: {dataset.name}, {len(dataset.labels)} rows",
        "",
        f"## Objectives (the paper's Table 5, in brackets), over {FOLDS} stratified folds",
        "",
        *table_lines(("", *result.scores), rows),
        "",
        "## SHAP summary of rank_xendcg",
        "",
        f"The paper has {published.SHAP_SUMMARY}.",
        "",
        *table_lines(("Feature", "Mean absolute SHAP", "Direction (rho of value and SHAP)"), effects),
    ]
