"""Trains and cross-validates the default Blob model on MLCQ, CaDET and Fontana's data."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median_low

from paydown.engine.extraction import extract_file
from paydown.smells.blob import blob_measures, may_be_blob
from paydown.training.ordinal import Graded, Recipe, cross_validate, fit
from paydown.training.tables import markdown_table, read_rows, save

_MLCQ_GRADES = ("none", "minor", "major", "critical")
# One class in twelve is a Blob. Unweighted, the model would miss most of them.
RECIPE = Recipe(
    ("lines", "complexity", "fields", "calls"), {"mlcq": 1, "cadet": 0.25, "fontana": 0.1}, smelly_weight=2.3
)


def mlcq_examples(data: Path, sources: Path) -> Iterator[Graded]:
    """Measured from their source by Paydown itself. The grade is the highest that a majority gave."""
    reviews = defaultdict(list)
    for row in read_rows(data / "mlcq" / "reviews.csv"):
        if row["smell"] == "blob" and row["source_file"]:
            reviews[row["sample_id"]].append(row)
    for rows in reviews.values():
        sample = rows[0]
        classes = extract_file(sample["source_file"], (sources / sample["source_file"]).read_bytes()).classes
        name = sample["code_name"].rpartition(".")[2]
        facts = min(
            classes,
            key=lambda each: (
                each.name.rpartition(".")[2] != name,
                abs(each.line - int(sample["start_line"])),
            ),
        )
        grade = median_low(_MLCQ_GRADES.index(row["severity"]) for row in rows)
        yield Graded("mlcq", sample["repository"], blob_measures(facts), grade, may_be_blob(facts))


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
    mlcq = list(mlcq_examples(data, sources))
    examples = [*mlcq, *tabled_examples(data)]
    save(fit(examples, RECIPE), models / "blob.json")
    recipes = {"Paydown": RECIPE, "Length alone": replace(RECIPE, features=("lines",))}
    results = {
        name: cross_validate(examples, recipe, folds=10, repeats=5) for name, recipe in recipes.items()
    }
    return markdown_table(f"{len(mlcq)} MLCQ classes, 10 folds by repository, 5 times", results)
