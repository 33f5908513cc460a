import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from paydown.core.result import Characteristics
from paydown.models.additive import shipped_additive
from paydown.models.forest import shipped
from paydown.models.severity import explain_severity, predict_severity

traits = st.builds(
    Characteristics, st.integers(1, 900), st.integers(0, 5000), st.floats(0, 0.1), *[st.floats(0, 8)] * 4,
    shape=st.none(), instability_gap=st.floats(0, 1),
)  # fmt: skip


@given(traits, st.sampled_from(["size", "edges", "pagerank"]), st.integers(2, 50))
def test_severity_is_bounded_and_monotone(smaller, feature, factor):
    larger = replace(smaller, **{feature: getattr(smaller, feature) * factor})
    low, high = predict_severity([("cyclic-dependency", "unit", each) for each in (smaller, larger)])
    assert 1 <= low <= high <= 10


@given(st.lists(st.floats(0, 50), min_size=10, max_size=10))
def test_the_step_functions_equal_their_forest(row):
    assert shipped_additive("severity").predict(row) == pytest.approx(shipped("severity").predict([row])[0])


def test_contributions_add_up_to_the_severity():
    smell = "hub-like-dependency", "component", Characteristics(20, 45, 1e-4, 4, 0.5, 2, 1)
    base, parts = explain_severity(*smell)
    assert base + sum(part.effect for part in parts) == pytest.approx(predict_severity([smell])[0], abs=1e-3)


def test_predictions_and_shap_values_equal_lightgbms(lightgbm):
    from paydown.learning.boosting import as_forest, boost

    generator = np.random.default_rng(0)
    rows = generator.normal(size=(400, 4))
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2] ** 2
    rows[::7, 0] = np.nan
    booster = boost(rows, labels, {"num_leaves": 12, "min_data_in_leaf": 5}, 20)
    rows[::5, 2] = np.nan  # never missing in training
    forest = as_forest(booster, "abcd")
    effects, base = forest.contributions(rows)
    assert forest.predict(rows) == pytest.approx(booster.predict(rows))
    assert np.c_[effects, np.full(len(rows), base)] == pytest.approx(
        booster.predict(rows, pred_contrib=True), abs=1e-8
    )


def test_rebuilding_severity_learns_the_labels(lightgbm, tmp_path):
    from paydown.training.severity import rebuild

    (tmp_path / "arcan").mkdir()
    rows = [
        {
            "project": project, "smellType": "cyclicDep", "AffectedComponentType": "UNIT",
            "AffectedElements": f"[{', '.join(f'p.C{n}' for n in range(size))}]", "Size": size, "NumberOfEdges": size,
            "PageRankWeighted": 1e-5, "MeanContTreeDepth": 1, "StDContTreeDepth": 0, "InstabilityGap": 0,
            "Severity": 2 + size / 3,
        }
        for project in "abc"
        for size in range(2, 18)
    ]  # fmt: skip
    with (tmp_path / "arcan" / "severity.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    ours = next(line for line in rebuild(tmp_path, tmp_path).splitlines() if "Paydown" in line).split("|")
    assert float(ours[2]) > 0.95 and float(ours[3]) < 0.4
    assert (tmp_path / "severity.json").exists()


def test_an_ordinal_fit_finds_the_feature_that_matters():
    from paydown.models.criticality import grade
    from paydown.training.ordinal import Graded, Recipe, cross_validate, fit

    generator = np.random.default_rng(0)
    examples = [
        Graded(
            "set",
            f"project{n % 5}",
            {"lines": lines, "fields": generator.integers(50)},
            int(lines > 50) + int(lines > 200),
        )
        for n, lines in enumerate(np.exp(generator.uniform(1, 7, 400)))
    ]
    recipe = Recipe(("lines", "fields"), {"set": 1})
    model = fit(examples, recipe)
    assert [grade(model, {"lines": lines, "fields": 9})[0] for lines in (20, 100, 600)] == [
        "low",
        "medium",
        "high",
    ]
    assert cross_validate(examples, recipe, folds=5)["MCC"] > 0.9


def test_a_readability_fit_recovers_linear_ratings():
    from paydown.training.readability import cross_validate

    rows = np.random.default_rng(0).normal(size=(200, 3))
    assert cross_validate(rows, 3 + rows[:, 0] - rows[:, 1])["Spearman's rho"] > 0.99
