"""The functions that `import paydown` offers. Each raises `PaydownError` if it cannot do its job."""

import os
from typing import Unpack

from paydown.core.result import Analysis, ClassMetrics
from paydown.engine.checkout import Options
from paydown.engine.project import Project
from paydown.engine.team import team_analysis


def analyze(path: str | os.PathLike[str] = ".", **options: Unpack[Options]) -> Analysis:
    """The ranked debt of a folder, as `paydown analyze` reports it."""
    return team_analysis(Project(path, **options))


def class_metrics(path: str | os.PathLike[str] = ".", **options: Unpack[Options]) -> list[ClassMetrics]:
    """The 20 metrics of every class, as `paydown metrics` reports them."""
    from paydown.engine.measurement import measure

    return [measured.metrics for measured in measure(Project(path, **options))]
