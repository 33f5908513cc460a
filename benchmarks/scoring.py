"""What the accuracy benchmarks share."""

from paydown.core.settings import Settings
from paydown.engine.project import Project


def unit_weights(folder):
    """Every file counts, as it does for the oracles."""
    project = Project(folder, cache=False)
    project.settings = Settings(include_tests=True, include_generated=True, include_vendored=True)
    return {(link.source, link.target): len(link.lines) for link in project.code.links}


def precision_and_recall(ours, truth):
    both = len(set(ours) & set(truth))
    return both / len(ours), both / len(truth)
