"""Finds the smelly classes that each developer worked on (prioritization paper, section 3.4)."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

from paydown.core.errors import GitError, PaydownError
from paydown.core.git import Git
from paydown.core.result import Finding
from paydown.engine.past_versions import changed_methods
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.history.model import DAY, Author, History, Touch
from paydown.history.origin import MissingHistory, Origin

DEFAULT_DAYS = 30


def assignments(project: Project, since: str | None, asked: set[str]) -> dict[Author, list[Finding]]:
    """Each class that no survey has asked about goes to whoever changed it most, with its worst smell."""
    history, origin = project.past, project.origin
    if isinstance(history, MissingHistory):
        raise PaydownError(f"A survey needs the history, but {history.reason}.")
    assert isinstance(origin, Origin)
    recent = _commits_since(since, history, origin, project.tree.root)
    smelly: dict[str, Finding] = {}
    for finding in team_analysis(project).findings:
        if finding.owner and finding.owner not in asked:
            smelly.setdefault(finding.owner, finding)
    edits = [
        (path, touch)
        for path in sorted({finding.location.path for finding in smelly.values()})
        for touch in history.files[path].touches
        if touch.commit in recent and not touch.cosmetic and not history.commits[touch.commit].bulk
    ]
    readable = [(path, touch) for path, touch in edits if touch.old_blob and history.has_contents]
    with project.workers.running():
        methods = dict(
            zip(map(_key, readable), changed_methods(origin, project.per_file, readable), strict=True)
        )
    result: dict[Author, list[Finding]] = defaultdict(list)
    names = {declared.name: declared.facts.name for declared in project.code.classes}
    for owner, finding in smelly.items():
        # A change that altered no existing method, such as one that added some, counts for the whole file.
        authors = Counter(
            history.commits[edit[1].commit].author
            for edit in reversed(edits)
            if edit[0] == finding.location.path
            if names[owner] in ({name for name, _ in methods.get(_key(edit), ())} or {names[owner]})
        )
        if authors:
            result[history.authors[authors.most_common(1)[0][0]]].append(finding)
    return dict(result)


def _key(edit: tuple[str, Touch]) -> tuple[str, int]:
    return edit[0], edit[1].commit


def _commits_since(since: str | None, history: History, origin: Origin, root: Path) -> set[int]:
    oldest_age = DEFAULT_DAYS * DAY
    if since is not None:
        try:
            later = set(
                origin.git().text("rev-list", origin.commit, f"^{Git(root).commit(since)}", "--").split()
            )
            return {index for index, commit in enumerate(history.commits) if commit.id in later}
        except GitError:
            oldest_age = history.now - _timestamp(since)
    return {index for index, commit in enumerate(history.commits) if commit.age <= oldest_age}


def _timestamp(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text.replace("/", "-"))
    except ValueError:
        raise PaydownError(f"'{text}' is neither a revision nor a date written as YYYY-MM-DD.") from None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
