"""Compares versions of a project: a change with its base, and one release with the next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from paydown.changes.correspondence import Correspondence
from paydown.changes.difference import difference
from paydown.changes.gate import Gate
from paydown.core.changes import Point, Verdict
from paydown.core.errors import GitError, NothingToAnalyseError, PaydownError
from paydown.core.git import Git
from paydown.core.result import SCHEMA_VERSION, Analysis
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.feedback.store import Store
from paydown.history.moments import choose_moments
from paydown.history.origin import MissingHistory, locate


def check(project: Project, against: str) -> Verdict:
    commit = _merge_base(project, against)
    # No change can bring a smell by its history, so that is read only for the team's models.
    history = bool(Store(project.tree.root).read_models())
    base, head = project.at(commit, history), project.at(None, history)
    after = team_analysis(head)
    try:
        before = team_analysis(base)
    except NothingToAnalyseError:
        before = replace(
            after, summary=replace(after.summary, atdi=0.0), findings=(), tangles=(), units=(), links=()
        )
    names = Correspondence(before, after, base.source_lines, head.source_lines)
    # Accepted tangles are still part of the base: joining one is new debt, and lying inside one is not.
    whole = replace(before, tangles=base.analysis.tangles) if before.accepted else before
    violations, change = (
        Gate(whole, after, names).violations(project.settings.atdi_budget),
        difference(before, after, names),
    )
    atdi = before.summary.atdi, after.summary.atdi
    return Verdict(
        SCHEMA_VERSION,
        not violations,
        commit,
        *atdi,
        tuple(violations),
        change.removed,
        change.cyclic_edges_removed,
    )


def _merge_base(project: Project, against: str) -> str:
    git, branch = Git(project.tree.root), against.removeprefix("origin/")
    try:
        is_shallow = git.text("rev-parse", "--is-shallow-repository") == "true"
    except GitError as error:
        raise PaydownError(f"The gate compares with a git revision, but git says: {error}") from None
    fetch = "git fetch --unshallow origin" if is_shallow else "git fetch origin"
    if against.startswith("origin/"):
        fetch += f" {branch}:refs/remotes/origin/{branch}"
    try:
        target = git.commit(against)
    except GitError:
        raise PaydownError(
            f"This clone has no revision '{against}'. Check the name, or fetch it: {fetch}"
        ) from None
    try:
        return git.text("merge-base", target, project.revision or "HEAD")
    except GitError:
        raise PaydownError(
            f"This clone has no commit that the change shares with '{against}'. Fetch it: {fetch}"
        ) from None


def trend(project: Project, every: str | None = None, count: int = 10) -> list[Point]:
    """Oldest first. Revisions without source code are left out."""
    origin = locate(project.tree.root, project.revision)
    if isinstance(origin, MissingHistory):
        raise PaydownError(f"A trend needs the history, but {origin.reason}.")
    moments = choose_moments(origin, every, count)
    points: list[Point] = []
    previous: tuple[Project, Analysis] | None = None
    for moment, analysis in zip(
        moments, _analyses(project, [moment.commit for moment in moments]), strict=True
    ):
        if analysis:
            version, change = project.at(moment.commit, history=False), None
            if previous:
                change = difference(
                    previous[1],
                    analysis,
                    Correspondence(previous[1], analysis, previous[0].source_lines, version.source_lines),
                )
            day, summary = f"{datetime.fromtimestamp(moment.time, UTC):%Y-%m-%d}", analysis.summary
            points.append(
                Point(
                    moment.tag,
                    moment.commit,
                    day,
                    summary.loc,
                    summary.atdi,
                    summary.atdi_density,
                    len(analysis.tangles),
                    summary.smells,
                    change,
                )
            )
            previous = version, analysis
    if not points:
        raise NothingToAnalyseError(f"No revision of {project.tree.root} has source code to analyse.")
    return points


def _analyses(project: Project, commits: Sequence[str]) -> Iterator[Analysis | None]:
    """The first revision parses on all cores. The rest share most of its files, and take a core each."""
    yield _analysis_at(project, commits[0])
    with project.workers.running():
        yield from project.workers.map(partial(_analysis_at, project.alone()), commits[1:])


def _analysis_at(project: Project, commit: str) -> Analysis | None:
    with suppress(NothingToAnalyseError):
        return project.at(commit, history=False).analysis
    return None
