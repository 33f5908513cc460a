"""`evaluate`."""

import re
from argparse import Namespace
from pathlib import Path

from paydown.cli.terminal import report_problems, warn
from paydown.core.errors import PaydownError
from paydown.core.workers import Workers, available_cores
from paydown.experiments.criticality import run_criticality
from paydown.experiments.dataset import Dataset, from_csv, from_feedback
from paydown.experiments.severity import run_severity
from paydown.experiments.tables import criticality_lines, severity_lines
from paydown.feedback.store import FOLDER, Store
from paydown.learning.examples import examples_from
from paydown.reports.escaping import terminal_text


def evaluate(arguments: Namespace) -> str:
    datasets = [dataset for path in arguments.paths for dataset in _datasets(Path(path), arguments)]
    workers, lines, refusals = Workers(arguments.jobs or available_cores()), [], []
    for dataset in datasets:
        try:
            with workers.running():
                lines += [*_report(dataset, workers, arguments.plots), ""]
        except PaydownError as error:
            refusals.append(str(error))
    if not lines:
        raise PaydownError(" ".join(refusals))
    warn(refusals)
    return terminal_text(lines[:-1])


def _datasets(path: Path, arguments: Namespace) -> list[Dataset]:
    if not path.is_dir():
        return [from_csv(path, arguments.label, arguments.task)]
    feedback = Store(path).load()
    report_problems(feedback.damaged)
    found = from_feedback(examples_from(feedback))
    found = found or [from_csv(file, arguments.label, arguments.task) for file in sorted(path.glob("*.csv"))]
    if not found:
        raise PaydownError(
            f"{path} has neither ratings in {FOLDER} nor CSV files. Give some with `paydown rate`."
        )
    return found


def _report(dataset: Dataset, workers: Workers, plots: str | None) -> list[str]:
    file = Path(plots, re.sub(r"\W+", "-", dataset.name) + ".png") if plots else None
    if file:
        from paydown.experiments.plots import plot_criticality, plot_severity

        file.parent.mkdir(parents=True, exist_ok=True)
    if dataset.task == "severity":
        ranking = run_severity(dataset)
        if file:
            plot_severity(dataset, ranking, file)
        return severity_lines(dataset, ranking)
    grading = run_criticality(dataset, workers.map)
    if file:
        plot_criticality(dataset, grading, file)
    return criticality_lines(dataset, grading)
