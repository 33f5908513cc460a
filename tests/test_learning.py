"""Learning from simulated raters, and the papers' experiments."""

import csv
from itertools import combinations
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import long_function

from paydown.experiments.dataset import from_csv
from paydown.experiments.scott_knott import scott_knott
from paydown.feedback.records import Comparison, Snapshot
from paydown.feedback.store import stamp
from paydown.learning.adoption import train
from paydown.learning.examples import Example
from paydown.learning.pairwise import fleiss_kappa
from paydown.learning.scores import ndcg, spearman
from paydown.learning.selection import gain_ratio, select_features
from paydown.learning.trueskill import estimate
from paydown.models.team import TeamModels

NO_MODELS = TeamModels(1, {})


def examples(count, taste, smell="blob", seed=0):
    generator = np.random.default_rng(seed)
    rows = [
        {
            "default": generator.uniform(2, 4),
            **dict(zip("abcdef", generator.uniform(0, 9, 6).tolist(), strict=True)),
        }
        for _ in range(count)
    ]
    return [
        Example(Snapshot(f"{seed}-{n}", smell, "class", "", "", row), taste(row, generator))
        for n, row in enumerate(rows)
    ]


def agreement(models, smell, taste):
    unseen = examples(200, taste, smell, seed=99)
    reopened = msgspec.json.decode(msgspec.json.encode(models), type=TeamModels).for_smell(smell)
    return spearman(
        [each.rating for each in unseen], reopened.predict([each.finding.features for each in unseen])
    )


def likes_a(row, generator):
    return float(np.clip(round(1 + row["a"] / 2 + generator.normal(0, 0.5)), 1, 5))


def test_a_few_ratings_correct_the_default():
    models, (_, verdict) = train(examples(30, likes_a), NO_MODELS)
    assert (
        verdict.adopted
        and verdict.candidate.rho > verdict.current.rho
        and agreement(models, "blob", likes_a) > 0.8
    )
    assert models.for_smell("long-method") is None
    assert train(examples(30, likes_a), models)[0] == models


@pytest.mark.parametrize("seed", range(10))
def test_random_ratings_leave_the_default(seed):
    assert (
        train(examples(30, lambda row, generator: float(generator.integers(1, 6)), seed=seed), NO_MODELS)[0]
        == NO_MODELS
    )


@pytest.mark.parametrize(
    ("smell", "method"), [("blob", "a random forest"), ("hub-like-dependency", "a LightGBM ranker")]
)
def test_many_ratings_run_the_papers_pipeline(lightgbm, smell, method):
    def likes_the_middle(row, generator):
        return 5.0 if 3.5 < row["a"] < 5.5 else 3.0 if 2 < row["a"] < 7 else 1.0

    models, _ = train(examples(110, likes_the_middle, smell), NO_MODELS)
    scorer = models.for_smell(smell)
    assert scorer.method == method and agreement(models, smell, likes_the_middle) > 0.85
    assert scorer.probabilities([{"a": 4.5}])[0]["high"] > 0.5
    assert max(scorer.explain({"a": 4.5, "b": 1}), key=lambda part: part.effect).feature == "a"


def test_models_of_format_1_keep_opening():
    models = msgspec.json.decode(
        (Path(__file__).parent / "stored" / "models-format-1.json").read_bytes(), type=TeamModels
    )
    row = {"default": 3, "NF": np.e**1.5 - 1}
    assert models.for_smell("blob").predict([row]) == pytest.approx([3 + 0.5 + 2 * 0.5])
    assert models.for_smell("cyclic-dependency").predict([row, {"NF": 0}]) == pytest.approx([4, 2])


def test_a_team_that_minds_only_bug_prone_code(repo):
    repo.commit({f"m{n}.py": long_function(49 - n) for n in range(20)})
    for fix in range(1, 5):  # the shorter, the more often fixed
        repo.commit(
            {f"m{n}.py": long_function(49 - n) + f"X = {fix}" for n in range(4 * fix, 20)}, "Fix a bug"
        )
    for n in range(20):
        if n % 4:
            repo.run("rate", f"m{n}.work", 1 + n // 4)
    before = repo.analyze()
    assert "Adopted" in repo.run("train").out
    after = repo.analyze()
    graded = {found.owner: (found.criticality, found.origin) for found in after.findings}
    assert [graded[name] for name in ("m0", "m8", "m16")] == [
        ("low", "team"),
        ("medium", "team"),
        ("high", "team"),
    ]
    assert after == repo.analyze(cache=False) and after.findings[0].owner != before.findings[0].owner
    assert "the team's model" in repo.run("explain", "m16").out


def test_comparisons_train_severity_and_leave_the_index(repo):
    for n in range(12):
        repo.write(
            {f"p{n}/a.py": f"import p{n}.b\n" + f"p{n}.b.f()\n" * (n + 1), f"p{n}/b.py": f"import p{n}.a"}
        )
    before = repo.analyze()
    extent, stored = {found.id: found.extent for found in before.findings}, 0
    while stored < 36:
        shown = repo.run("compare", "--rater", "one").err.split()
        first, second = (shown[shown.index(side) + 1] for side in "AB")
        stored += (
            "Stored 1"
            in repo.run("compare", "--rater", "one", answers="ab"[extent[first] < extent[second]] + "\n").out
        )
    labels = [
        (extent[row["id"]], int(row["label"]))
        for row in csv.DictReader(repo.run("compare", "--labels").out.splitlines())
    ]
    assert spearman(*zip(*labels, strict=True)) > 0.95
    assert "Fleiss' kappa" in repo.run("compare", "--rater", "two", answers="a\n").out
    assert "Adopted" in repo.run("train").out
    after = repo.analyze()
    assert (
        spearman(
            [found.extent for found in after.findings], [found.team_severity for found in after.findings]
        )
        > 0.95
    )
    assert (after.summary.atdi, {found.origin for found in after.findings}) == (before.summary.atdi, {"team"})


def test_one_trueskill_update_by_hand():
    # The gap has variance 2, and 2.15 with noise; a win moves each side by √(2/π) / √2.15.
    assert estimate(2, [(0, 1)]).mean == pytest.approx(
        np.array([1, -1]) * (2 / np.pi / 2.15) ** 0.5, abs=1e-5
    )


@given(st.permutations(list(combinations(range(5), 2))))
def test_consistent_comparisons_give_their_order(wins):
    labels = estimate(5, wins).labels()
    assert all(np.diff(labels) < 0) and 1 < labels[-1] < labels[0] < 10


def test_the_most_informative_pair_is_an_open_one():
    gain = estimate(4, [(0, 1), (0, 1), (2, 3), (2, 3)]).information_gain()
    assert gain[0, 2] > gain[0, 1] and gain[0, 2] > gain[0, 3]


def test_fleiss_kappa_by_hand():
    def said(rater, pair, worse):
        first, second = (Snapshot(name, "god-component", "component", "", "", {}) for name in pair)
        return Comparison(**stamp(rater), finding=first, other=second, worse=worse)

    votes = [
        said("x", "ab", "first"),
        said("y", "ba", "second"),
        said("x", "cd", "first"),
        said("y", "cd", "second"),
    ]
    assert fleiss_kappa(votes) == pytest.approx(((1 / 2 - 10 / 16) / (1 - 10 / 16), 2))
    assert fleiss_kappa(votes[::2]) is None


def test_ndcg_by_hand():
    assert ndcg(np.array([3.0, 2, 1]), np.array([0.0, 2, 1]), 2) == pytest.approx(
        (2 + 1 / np.log2(3)) / (3 + 2 / np.log2(3))
    )


def test_selection_drops_noise_and_copies():
    generator = np.random.default_rng(0)
    first, second, noise = generator.random((3, 300))
    labels = (first > 0.5).astype(int) + (second > 0.5)
    assert select_features(np.c_[first, noise, first, second], labels) == [0, 3]
    assert (gain_ratio(labels.astype(float), labels), gain_ratio(noise, labels)) == pytest.approx((1, 0))


def test_scott_knott():
    spread = np.linspace(0, 1, 30)
    assert scott_knott({"low": spread, "high": spread + 2, "also low": spread + 0.01}) == {
        "high": 1,
        "also low": 2,
        "low": 2,
    }


@pytest.mark.parametrize(
    "text",
    [
        "name,size,share,label\nx,10,0.5,low\ny,20,,HIGH\n",
        "Results\n\nName;size;share;Label;\nx;10;0,5;1;\n;;;;\ny;20;N/A;5;\n",
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    dataset = from_csv(tmp_path / "t.csv", None, None)
    assert dataset.features == ["size", "share"] and dataset.labels.tolist() == [1, 5]
    assert np.array_equal(dataset.table, [[10, 0.5], [20, np.nan]], equal_nan=True)


@pytest.mark.parametrize(("cell", "cause"), [('"1,234"', "thousand"), ("12 kg", "no plain number")])
def test_doubtful_numbers_are_refused(repo, cell, cause):
    done = repo.write({"t.csv": f"size,label\n1,low\n2,low\n{cell},high\n"}).run("evaluate", "t.csv")
    assert done.status == 2 and "line 4" in done.err and cause in done.err


def test_evaluate(lightgbm, repo):
    rows = np.random.default_rng(0).random((36, 2))
    repo.write(
        {
            "blob.csv": "LOC,NF,label\n"
            + "".join(
                f"{a},{b},{'high' if n < 3 else 'low'}\n"
                for n, (a, b) in enumerate(sorted(rows.tolist(), key=lambda row: -row[1]))
            )
        }
    )
    repo.write({"ranks.csv": "size,noise,severity\n" + "".join(f"{a},{b},{1 + 9 * a}\n" for a, b in rows)})
    out = repo.run("evaluate", "blob.csv", "ranks.csv", "--plots", "plots", "--jobs", 1).out
    table = {cells[1].strip(): cells[2:] for line in out.splitlines() if len(cells := line.split("|")) > 3}
    assert float(table["Random forest"][2]) > 0.9 and table["Paper: random forest"][2].strip() == "0.85"
    assert "1 structural metrics: LOC" in out and float(table["size"][0]) > 5 * float(table["noise"][0])
    assert float(table["Spearman's rho"][3].split()[0]) > 0.8
    assert {file.read_bytes()[1:4] for file in (repo.root / "plots").iterdir()} == {b"PNG"}
