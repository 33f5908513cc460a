"""Replays the commits, oldest first, to follow each file through its renames."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from paydown.core.cache import Cache
from paydown.history.authors import number_authors
from paydown.history.intent import intent
from paydown.history.log import Change, read_changes, read_headers
from paydown.history.model import RECENT, Author, Commit, History, Lineage, Touch
from paydown.history.origin import Origin

_ABBREVIATION = 7


class Lineages:
    """Commits of parallel branches interleave, so an old name keeps pointing at a renamed file."""

    def __init__(self) -> None:
        self.by_path: dict[str, Lineage] = {}
        self._by_blob: dict[str, Lineage] = {}

    def apply(self, changes: Sequence[Change]) -> list[Lineage]:
        found = [self._before(change) for change in changes]  # first, as two files may swap names
        for change, lineage in zip(changes, found, strict=True):
            self.by_path[change.path] = lineage
            if change.path != change.old_path or change.path not in lineage.paths:
                lineage.paths.append(change.path)
            if change.blob:
                lineage.last_blob = change.blob
                self._by_blob[change.blob] = lineage
        return found

    def _before(self, change: Change) -> Lineage:
        known = self.by_path.get(change.old_path)
        if change.old_blob:  # an unknown path was renamed in a merge, which only its content shows
            return known or self._by_blob.get(change.old_blob) or Lineage([])
        return known if known and known.paths[-1] == change.path else Lineage([])


def replay(origin: Origin, suffixes: Sequence[str], cache: Cache, jobs: int) -> History:
    """The history of every source file, under each name that it has had in the repository."""
    headers = read_headers(origin)
    changes, has_contents = read_changes(origin, [header.id for header in headers], suffixes, cache, jobs)
    people = number_authors((header.name, header.address) for header in headers)
    # A commit from a machine with a wrong clock must not make all others look old.
    committed = int(origin.git().text("rev-list", "--no-walk", "--timestamp", origin.commit, "--").split()[0])
    now = min(committed, max((header.time for header in headers), default=committed))
    listed = {commit[:_ABBREVIATION] for commit in origin.reformats}
    lineages, commits = Lineages(), list[Commit]()
    commit_counts: Counter[int] = Counter()
    signatures: dict[int, tuple[str, str]] = {}
    folders: dict[int, set[str]] = defaultdict(set)
    for header in headers:
        changed, author = changes[header.id], people.get((header.name, header.address))
        touched = lineages.apply(changed) if changed else []
        if author is None:
            continue
        commit_counts[author] += 1
        signatures[author] = header.name, header.address
        if not changed:
            continue
        fix, refactoring, reformat = intent(header.subject)
        reformat |= header.id[:_ABBREVIATION] in listed and header.id.startswith(origin.reformats)
        age = max(0, now - header.time)
        for change, lineage in zip(changed, touched, strict=True):
            folders[author].add(change.path.rpartition("/")[0])
            blobs = (change.old_blob, change.blob) if age <= RECENT else ()
            if not lineage.touches or lineage.touches[-1].commit != len(commits):
                lineage.touches.append(
                    Touch(len(commits), reformat or change.old_blob == change.blob, *blobs)
                )
        commits.append(
            Commit(header.id, age, author, len(changed), fix and not reformat, refactoring, reformat)
        )
    authors = [
        Author(commit_counts[number], len(folders[number]), *signatures[number])
        for number in range(len(commit_counts))
    ]
    return History(now, commits, authors, lineages.by_path, has_contents)
