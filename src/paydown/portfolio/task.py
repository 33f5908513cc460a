"""What a worker does with one job."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from threading import Lock

from msgspec.structs import replace

from paydown.core.cache import cache_key
from paydown.core.errors import GitError, PaydownError
from paydown.core.git import Git
from paydown.core.result import Analysis
from paydown.engine.checkout import Options
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.feedback.store import Store
from paydown.models.benchmark import main_language
from paydown.portfolio import remote
from paydown.portfolio.model import Job, Outcome, Row, Spread, failed, is_url
from paydown.reports.entries import entries

# An analysis sets the process's recursion limit, so a worker's threads take turns.
_ONE_AT_A_TIME = Lock()


def run_job(job: Job, options: Options, earlier: Outcome | None, scratch: Path) -> Outcome:
    """Gives `earlier` back if nothing that it rests on has changed."""
    with _ONE_AT_A_TIME:
        try:
            if is_url(job.location):
                return _of_url(job, options, earlier, scratch)
            return _of_folder(job, options, earlier)
        except Exception as error:  # whatever one repository does, the others go on
            return failed(job, _cause(error))
        finally:
            gc.collect()


def _of_folder(job: Job, options: Options, earlier: Outcome | None) -> Outcome:
    (revision,) = job.revisions
    project = _project(job.location, revision, options)
    store = Store(project.tree.root)
    stamp = cache_key(project.fingerprint, project.tags, store.load(), store.read_models(), _commit(project))
    if earlier and earlier.stamp == stamp:
        return earlier
    return Outcome([_row(job, revision, project)], stamp)


def _of_url(job: Job, options: Options, earlier: Outcome | None, scratch: Path) -> Outcome:
    stamp = cache_key(remote.branches_and_tags(job.location, scratch))
    if earlier and earlier.stamp == stamp:
        return earlier
    rows = []
    with remote.cloned(job.location, scratch) as root:
        for revision in job.revisions:
            try:
                rows.append(_row(job, revision, _project(root, revision or "HEAD", options)))
            except PaydownError as error:
                cause = str(error).replace(str(root), job.name)
                rows += failed(replace(job, revisions=(revision,)), cause).rows
                stamp = b""
    return Outcome(rows, stamp)


def _project(folder: str | Path, revision: str | None, options: Options) -> Project:
    chosen: Options = {**options, "rev": revision}
    return Project(folder, **chosen)


def _row(job: Job, revision: str | None, project: Project) -> Row:
    analysis = team_analysis(project)
    summary = analysis.summary
    return Row(
        job.name,
        revision,
        _commit(project),
        main_language(analysis.units),
        summary.files,
        summary.loc,
        summary.atdi,
        summary.atdi_density,
        summary.comparison.percentile if summary.comparison else None,
        summary.smells,
        _spread([finding.atdi for finding in analysis.findings if finding.atdi is not None]),
        _first_place(analysis),
    )


def _commit(project: Project) -> str | None:
    if project.revision:
        return project.revision
    with suppress(GitError):
        return Git(project.tree.root).commit("HEAD")
    return None


def _first_place(analysis: Analysis) -> str | None:
    return next((entry.title for entry in entries(analysis)), None)


def _spread(values: Sequence[float]) -> Spread | None:
    if not values:
        return None
    first, median, third = quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
    reach = 1.5 * (third - first)
    inside = [value for value in values if first - reach <= value <= third + reach]
    ends = min(first, *inside), first, median, third, max(third, *inside)
    return Spread(*(round(value, 2) for value in ends))


def _cause(error: Exception) -> str:
    if isinstance(error, PaydownError | OSError):
        return str(error)
    return f"Paydown failed with {error!r}. `paydown analyze` on it shows where."
