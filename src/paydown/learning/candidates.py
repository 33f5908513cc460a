"""The models that `train` tries: a correction always, and with many labels each paper's own."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from paydown.learning.correction import Scale, fit_correction
from paydown.learning.selection import Codes
from paydown.models.forest import Table
from paydown.models.team import HIGH_FROM, MEDIUM_FROM, Row, Scorer, as_rating, as_severity, table_of

MANY = 100

Learner = Callable[[Sequence[Row], Table], Scorer]


def learners(target: str, labels: int) -> list[Learner]:
    if labels < MANY or target == "code":
        return [fit_correction]
    return [fit_correction, _ranker if target == "architecture" else _random_forest]


def grades(ratings: Table) -> Codes:
    return np.digitize(ratings, (MEDIUM_FROM, HIGH_FROM))


def _ranker(rows: Sequence[Row], ratings: Table) -> Scorer:
    from paydown.learning.boosting import fit_ranker

    features = Scale.of(rows).features
    severities = np.array([as_severity(rating) for rating in ratings.clip(1)])
    ranker = fit_ranker(
        features, table_of(rows, features), severities, {"num_leaves": 6, "learning_rate": 0.05}, 200
    )
    rescaled = replace(
        ranker, scale=ranker.scale * (as_rating(2) - as_rating(1)), offset=as_rating(ranker.offset)
    )
    return Scorer("a LightGBM ranker", features, forests=[rescaled])


def _random_forest(rows: Sequence[Row], ratings: Table) -> Scorer:
    from paydown.learning.classifiers import RANDOM_FOREST, Prepared, as_forests, fit_classifier

    names, labels = Scale.of(rows).features, grades(ratings)
    prepared = Prepared.on(table := table_of(rows, names), labels)
    features = [names[column] for column in prepared.columns]
    forest = fit_classifier(RANDOM_FOREST, prepared.apply(table), labels)
    return Scorer("a random forest", features, forests=as_forests(forest, prepared, features))
