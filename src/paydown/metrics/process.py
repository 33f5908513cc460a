"""Process and developer metrics. Git records files, so a class has the history of its file."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import log2
from statistics import fmean

from paydown.history.model import DAY, History

PERIOD = 30 * DAY


@dataclass(frozen=True)
class ProcessMetrics:
    """The defaults are those of a file whose history is unknown."""

    NC: int | None = None
    """Changes: people's commits to it, merges aside."""
    NF: int | None = None
    """Fixes: those of them whose subject names a fix, and that changed more than layout."""
    NR: int | None = None
    """Refactorings: those of them whose subject names one."""
    NCOM: int | None = None
    """Committers: their distinct authors."""
    OWN: float | None = None
    """Ownership: the share of them that the main author made."""
    EXP: float | None = None
    """Experience: the mean number of commits that those authors made in the project."""
    DSC: float | None = None
    """Scattering: the mean number of source folders in which those authors made changes."""
    AVG_CS: float | None = None
    """Commit size: the mean number of other source files that changed with it, reformatting aside."""
    CE: float | None = None
    """Change entropy (Hassan): over periods of 30 days, its share of each one's Shannon entropy of changes."""


def process_metrics(history: History) -> dict[str, ProcessMetrics]:
    entropies = _change_entropy(history)
    result = {}
    for path, lineage in history.files.items():
        commits = [history.commits[touch.commit] for touch in lineage.touches]
        real = [history.commits[touch.commit] for touch in lineage.touches if not touch.cosmetic]
        authors = Counter(commit.author for commit in commits)
        result[path] = ProcessMetrics(
            NC=len(commits),
            NF=sum(commit.fix for commit in real),
            NR=sum(commit.refactoring for commit in commits),
            NCOM=len(authors),
            OWN=max(authors.values()) / len(commits) if commits else None,
            EXP=fmean(history.authors[author].commits for author in authors) if commits else None,
            DSC=fmean(history.authors[author].folders for author in authors) if commits else None,
            AVG_CS=fmean(commit.files - 1 for commit in real) if real else None,
            CE=entropies[path],
        )
    return result


def _change_entropy(history: History) -> dict[str, float]:
    periods: dict[int, Counter[str]] = defaultdict(Counter)
    for path, lineage in history.files.items():
        for touch in lineage.touches:
            if not touch.cosmetic:
                periods[history.commits[touch.commit].age // PERIOD][path] += 1
    result = dict.fromkeys(history.files, 0.0)
    for changes in periods.values():
        total = changes.total()
        entropy = sum(count / total * log2(total / count) for count in changes.values())
        for path, count in changes.items():
            result[path] += count / total * entropy
    return result
