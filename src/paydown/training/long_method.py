"""Trains and cross-validates the default Long Method model on CaDET's and Fontana's data."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paydown.smells.long_method import FEWEST_LINES
from paydown.training.ordinal import Graded, Recipe, cross_validate, fit
from paydown.training.tables import markdown_table, read_rows, save

_COLUMNS = {  # CaDET's, and Fontana's
    "lines": ("MELOC", "LOC_method"),
    "complexity": ("CYCLO", "CYCLO_method"),
    "variables": ("NOLV", "NOLV_method"),
    "nesting": ("MMNB", "MAXNESTING_method"),
    "parameters": ("NOP", "NOP_method"),
}
_FRAME_LINES = 2  # CaDET counts only the body; Paydown also counts the header and the closing line
RECIPE = Recipe(tuple(_COLUMNS), {"cadet": 1, "fontana": 0.25})


def examples_in(data: Path) -> Iterator[Graded]:
    for row in read_rows(data / "cadet" / "long-method.csv"):
        measures = {name: float(row[column]) for name, (column, _) in _COLUMNS.items()}
        measures["lines"] += _FRAME_LINES
        yield Graded(
            "cadet",
            row["Project Link"],
            measures,
            int(row["Final annotation"]),
            measures["lines"] >= FEWEST_LINES,
        )
    for row in read_rows(data / "fontana" / "long-method.csv"):
        measures = {name: float(row[column]) for name, (_, column) in _COLUMNS.items()}
        yield Graded("fontana", row["project"], measures, int(float(row["severity"])) - 1)


def rebuild(data: Path, models: Path) -> str:
    examples = list(examples_in(data))
    save(fit(examples, RECIPE), models / "long-method.json")
    cadet = [each.project for each in examples if each.dataset == "cadet"]
    recipes = {"Paydown": RECIPE, "Length alone": replace(RECIPE, features=("lines",))}
    results = {
        name: cross_validate(examples, recipe, folds=len(set(cadet))) for name, recipe in recipes.items()
    }
    return markdown_table(f"{len(cadet)} CaDET methods, one project left out", results)
