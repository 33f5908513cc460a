"""Fits the readability weights to the mean ratings of Buse and Weimer's snippets."""

import csv
from pathlib import Path

import numpy as np

from paydown.learning.scores import auc, spearman
from paydown.metrics.readability import FEATURES, features
from paydown.models.forest import Table
from paydown.models.linear import Linear
from paydown.parsing.syntax import decode_source
from paydown.training.tables import markdown_table, save

_RIDGE = 30.0
_READABLE = 3.14  # Buse and Weimer's cut between more and less readable
_FOLDS, _REPEATS = 10, 10


def fit(rows: Table, ratings: Table, names: list[str]) -> Linear:
    """Ridge regression on standardised features."""
    means, scales = rows.mean(axis=0), rows.std(axis=0) + 1e-9
    standard = (rows - means) / scales
    weights = np.linalg.solve(
        standard.T @ standard + _RIDGE * np.eye(len(names)), standard.T @ (ratings - ratings.mean())
    )
    return Linear(
        names, (weights / scales).round(6).tolist(), means.round(6).tolist(), round(float(ratings.mean()), 6)
    )


def cross_validate(rows: Table, ratings: Table) -> dict[str, float]:
    results = []
    for repeat in range(_REPEATS):
        fold, predicted = np.random.default_rng(repeat).permutation(len(rows)) % _FOLDS, np.zeros(len(rows))
        for held in range(_FOLDS):
            model = fit(rows[fold != held], ratings[fold != held], [""] * rows.shape[1])
            predicted[fold == held] = [model.score(row) for row in rows[fold == held].tolist()]
        readable = ratings > _READABLE
        results.append(
            (
                spearman(ratings, predicted),
                np.mean(readable == (predicted > _READABLE)),
                auc(readable, predicted),
            )
        )
    return dict(zip(("Spearman's rho", "Accuracy", "AUC"), np.mean(results, axis=0).tolist(), strict=True))


def rebuild(ratings_folder: Path, models: Path) -> str:
    folder = ratings_folder / "DatasetBW"
    with (folder / "oracle.csv").open(
        encoding="utf-8-sig", newline=""
    ) as lines:  # rater, course, then the scores
        ratings = np.mean(
            [[float(score) for score in row[2:] if score] for row in csv.reader(lines) if row], axis=0
        )
    snippets = [
        decode_source((folder / f"snippets/java/{number + 1}.jsnp").read_bytes())
        for number in range(len(ratings))
    ]
    rows = np.array([features(snippet.strip("\n").split("\n")) for snippet in snippets])
    save(fit(rows, ratings, FEATURES), models / "readability.json")
    lengths = np.array([[len("".join(snippet.split()))] for snippet in snippets], dtype=float)
    results = {
        "Paydown": cross_validate(rows, ratings),
        "Length alone (characters)": cross_validate(lengths, ratings),
    }
    return markdown_table(f"{len(ratings)} snippets, 10 folds, 10 times", results)
