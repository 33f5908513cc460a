"""Trains and cross-validates the default Blob model on MLCQ, CaDET and Fontana's data."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low

from paydown.core.facts import ClassFacts
from paydown.engine.extraction import extract_file
from paydown.smells.blob import blob_measures, may_be_blob
from paydown.training.ordinal import Graded, Recipe, cross_validate, fit
from paydown.training.tables import markdown_table, read_rows, save

MLCQ_GRADES = ("none", "minor", "major", "critical")
# One class in twelve is a Blob. Unweighted, the model would miss most of them.
RECIPE = Recipe(
    ("lines", "complexity", "fields", "calls"), {"mlcq": 1, "cadet": 0.25, "fontana": 0.1}, smelly_weight=2.3
)


def measure_samples(reviews: Sequence[Mapping[str, str]], sources: Path) -> dict[str, ClassFacts]:
    """Paydown itself reads each reviewed class, so that features mean the same in training and in use."""
    samples = {}
    for sample, row in {row["sample_id"]: row for row in reviews}.items():
        classes = extract_file(row["source_file"], (sources / row["source_file"]).read_bytes()).classes
        name, line = row["code_name"].rpartition(".")[2], int(row["start_line"])
        samples[sample] = min(
            classes, key=lambda each: (each.name.rpartition(".")[2] != name, abs(each.line - line))
        )
    return samples


def mlcq_examples(
    reviews: Sequence[Mapping[str, str]], samples: Mapping[str, ClassFacts]
) -> Iterator[Graded]:
    """A class's grade is the highest that a majority gave or exceeded."""
    grades = defaultdict(list)
    for row in reviews:
        grades[row["sample_id"], row["repository"]].append(MLCQ_GRADES.index(row["severity"]))
    for (sample, repository), given in grades.items():
        yield Graded(
            "mlcq",
            repository,
            blob_measures(samples[sample]),
            median_low(given),
            may_be_blob(samples[sample]),
        )


def tabled_examples(data: Path) -> Iterator[Graded]:
    for row in read_rows(data / "cadet" / "large-class.csv"):
        columns = {"lines": "CELOC", "complexity": "WMC", "fields": "NAD", "calls": "RFC"}
        measures = {name: float(row[column]) for name, column in columns.items()}
        yield Graded("cadet", row["Project Link"], measures, int(row["Final annotation"]))
    for row in read_rows(data / "fontana" / "god-class.csv"):
        columns = {
            "lines": "LOC_type",
            "complexity": "WMC_type",
            "fields": "NOA_type",
            "calls": "CFNAMM_type",
        }
        measures = {name: float(row[column]) for name, column in columns.items()}
        yield Graded("fontana", row["project"], measures, int(float(row["severity"])) - 1)


def rebuild(data: Path, sources: Path, models: Path) -> str:
    reviews = [
        row
        for row in read_rows(data / "mlcq" / "reviews.csv")
        if row["smell"] == "blob" and row["source_file"]
    ]
    mlcq = list(mlcq_examples(reviews, measure_samples(reviews, sources)))
    examples = [*mlcq, *tabled_examples(data)]
    save(fit(examples, RECIPE), models / "blob.json")
    recipes = {"Paydown": RECIPE, "Length alone": replace(RECIPE, features=("lines",))}
    results = {
        name: cross_validate(examples, recipe, folds=10, repeats=5) for name, recipe in recipes.items()
    }
    return markdown_table(f"{len(mlcq)} MLCQ classes, 10 folds by repository, 5 times", results)
