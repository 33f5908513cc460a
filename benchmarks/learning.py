"""How fast Paydown learns from simulated raters, and from MLCQ's reviewers taken one at a time.

python benchmarks/learning.py tastes REPOSITORY...
python benchmarks/learning.py pairs
python benchmarks/learning.py mlcq DATA SOURCES
python benchmarks/learning.py latency REPOSITORY
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.feedback.records import FORMAT, Snapshot
from paydown.learning.adoption import train
from paydown.learning.examples import Example
from paydown.learning.questions import next_question, question_pool
from paydown.learning.scores import ranks, spearman
from paydown.learning.trueskill import estimate
from paydown.models.criticality import grade
from paydown.models.team import DEFAULT, GRADE_RATINGS, TeamModels
from paydown.training import blob, ordinal
from paydown.training.tables import read_rows

NO_MODELS = TeamModels(FORMAT, {})
ANSWERS, NOISE, SEEDS = 30, 0.5, 5
TASTES = {  # family, and the weight of each feature's rank
    "Only bug-prone code matters": ("code", {"NF": 1}),
    "Unreadable, coupled code": ("code", {"READ": -1, "CBO": 1}),
    "Size, and many authors": ("code", {"lines": 1, "NCOM": 1}),
    "Only bug-prone architecture": ("architecture", {"NF": 1}),
    "Inheritance, and many lines": ("architecture", {"inheritance_edges": 1, "extent": 1}),
    "Random answers on code": ("code", {}),
    "Random answers on architecture": ("architecture", {}),
}


def predictions(models, snapshots):
    scorers = [models.for_smell(each.smell) for each in snapshots]
    return [
        scorer.predict([each.features])[0] if scorer else each.features[DEFAULT]
        for scorer, each in zip(scorers, snapshots, strict=True)
    ]


def simulate(team, family, taste, generator):
    """Rho on the unrated findings before and after, and whether a model was adopted."""
    pool = [
        item
        for item in question_pool(list(team.items.values()))
        if (item.severity is None) == (family == "code")
    ]
    liking = sum(
        weight * ranks([team.features[item.id].get(name) or 0 for item in pool])
        for name, weight in taste.items()
    )
    spread = (ranks(liking) - 0.5) / len(pool) if taste else generator.random(len(pool))
    truth = {item.id: 0.5 + 5 * share for item, share in zip(pool, spread, strict=True)}
    examples, asked = [], set()
    while len(asked) < ANSWERS:
        item = next_question(pool, team.features, examples, asked)
        asked.add(item.id)
        examples.append(
            Example(
                team.snapshot(item), float(np.clip(round(truth[item.id] + generator.normal(0, NOISE)), 1, 5))
            )
        )
    models, _ = train(examples, NO_MODELS)
    unrated = [team.snapshot(item) for item in pool if item.id not in asked]
    wanted = [truth[each.id] for each in unrated]
    return (
        spearman(wanted, predictions(NO_MODELS, unrated)),
        spearman(wanted, predictions(models, unrated)),
        bool(models.scorers),
    )


def tastes(repositories):
    teams = [Judging(Project(repository)) for repository in repositories]
    print(
        "| Simulated rater | Rho, default | Rho after 30 answers | Lowest | Adopted |\n|---|--:|--:|--:|--:|"
    )
    for name, (family, taste) in TASTES.items():
        runs = np.array(
            [
                simulate(team, family, taste, np.random.default_rng(seed))
                for team in teams
                for seed in range(SEEDS)
            ]
        )
        before, after, adopted = runs.T
        print(
            f"| {name} | {before.mean():.2f} | {after.mean():.2f} | {after.min():.2f} |",
            f"{adopted.sum():.0f} of {len(runs)} |",
            flush=True,
        )


def agreement_curve(items, noise, active, generator):
    """Rho with the truth after each comparison. One rater judges no pair twice."""
    truth, pairs, wins, curve = generator.normal(size=items), list(combinations(range(items), 2)), [], []
    generator.shuffle(pairs)
    skills = estimate(items, wins)
    for _ in range(min(len(pairs), 8 * items)):
        gain = skills.information_gain()
        first, second = pairs.pop(int(np.argmax([gain[pair] for pair in pairs])) if active else 0)
        wins.append(
            (first, second)
            if truth[first] - truth[second] + generator.normal(0, noise) > 0
            else (second, first)
        )
        skills = estimate(items, wins)
        curve.append(spearman(truth, skills.mean))
    return curve


def pairs():
    print(
        "| Items | Noise | Random pairs | Their rho | Active pairs for it | Ratio |\n|--:|--:|--:|--:|--:|--:|"
    )
    for items, noise in ((20, 0.25), (20, 0.5), (30, 0.25), (30, 0.5)):
        random, active = (
            np.mean(
                [agreement_curve(items, noise, choice, np.random.default_rng(seed)) for seed in range(30)],
                axis=0,
            )
            for choice in (False, True)
        )
        for budget in (3 * items, 6 * items):
            needed = int(np.argmax(active >= random[budget - 1])) + 1
            print(
                f"| {items} | {noise} | {budget} | {random[budget - 1]:.2f} | {needed} | {needed / budget:.2f} |",
                flush=True,
            )


def mlcq(data, sources):
    """Blob reviews. Only the metrics of a class alone are known: MLCQ's files have no neighbours or history."""
    rows = [
        row
        for row in read_rows(data / "mlcq" / "reviews.csv")
        if row["smell"] == "blob" and row["source_file"]
    ]
    samples, tabled = blob.measure_samples(rows, sources), list(blob.tabled_examples(data))
    by_reviewer = defaultdict(dict)
    for row in rows:
        by_reviewer[row["reviewer_id"]][row["sample_id"]] = (1.5, 3, 4, 5)[
            blob.MLCQ_GRADES.index(row["severity"])
        ]
    steps, results = (0, 10, 20, 30, 60), defaultdict(list)
    reviewers = {
        name: own
        for name, own in by_reviewer.items()
        if len(own) >= 100 and sum(r > 2 for r in own.values()) >= 10
    }
    for reviewer, ratings in reviewers.items():
        others = blob.mlcq_examples([row for row in rows if row["reviewer_id"] != reviewer], samples)
        default = ordinal.fit([*others, *tabled], blob.RECIPE)
        examples = []
        for sample, rating in ratings.items():
            measures = blob.blob_measures(samples[sample])
            opinion = sum(
                GRADE_RATINGS[level] * chance for level, chance in grade(default, measures)[1].items()
            )
            examples.append(
                Example(Snapshot(sample, "blob", "class", sample, "", {DEFAULT: opinion, **measures}), rating)
            )
        for seed in range(SEEDS):
            order = np.random.default_rng(seed).permutation(examples)
            test, truth = (
                [each.finding for each in order[steps[-1] :]],
                [each.rating for each in order[steps[-1] :]],
            )
            for count in steps:
                models, _ = train(list(order[:count]), NO_MODELS)
                predicted = np.clip(predictions(models, test), 1.5, 5)
                results[count].append(
                    (spearman(truth, predicted), np.abs(predicted - truth).mean(), bool(models.scorers))
                )
    print(
        f"| Ratings from each of {len(reviewers)} reviewers | Rho | Mean error | Adopted |\n|--:|--:|--:|--:|"
    )
    for count, runs in results.items():
        rho, error, adopted = np.mean(runs, axis=0)
        print(f"| {count} | {rho:.3f} | {error:.3f} | {adopted:.0%} |")


def latency(repository):
    """In a clone, so that the repository gets no feedback."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", repository, folder], check=True)
        command = [sys.executable, "-m", "paydown"]

        def analysis_time():
            times = []
            for _ in range(6):
                began = time.perf_counter()
                subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
                times.append(time.perf_counter() - began)
            return statistics.median(times[1:])

        plain, features = analysis_time(), Judging(Project(folder)).features
        for name in ("rate", "compare"):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            with subprocess.Popen([*command, name, "--count", "50"], cwd=folder, **pipes) as process:
                waits = []
                for _ in range(50):
                    began, shown = time.perf_counter(), b""
                    while not shown.endswith(b"q(uit): "):
                        shown += process.stderr.read1() or sys.exit(shown.decode())
                    waits.append(time.perf_counter() - began)
                    fixes = features[shown.decode().split("\n")[1].split()[-1]].get("NF") or 0
                    answer = (
                        min(5, 1 + int(np.log1p(fixes))) if name == "rate" else "a" if fixes > 30 else "b"
                    )
                    process.stdin.write(f"{answer}\n".encode())
                    process.stdin.flush()
            print(f"{name}: first question {waits[0]:.2f} s; the next ones at most {max(waits[1:]):.3f} s")
        subprocess.run([*command, "train"], cwd=folder, check=True)
        print(f"warm analyze: {plain:.2f} s by default, {analysis_time():.2f} s with the team's models")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=("tastes", "pairs", "mlcq", "latency"))
    parser.add_argument("paths", type=Path, nargs="*")
    arguments = parser.parse_args()
    if arguments.experiment == "tastes":
        tastes(arguments.paths)
    else:
        {"pairs": pairs, "mlcq": mlcq, "latency": latency}[arguments.experiment](*arguments.paths)


if __name__ == "__main__":
    main()
