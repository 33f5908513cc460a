"""A working tree or a revision with its settings: everything that an analysis starts from."""

import os
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Self, TypedDict

from msgspec.structs import replace

from paydown.core.cache import Cache, cache_key, default_folder
from paydown.core.errors import PaydownError, UnreadableFileError
from paydown.core.settings import load_settings
from paydown.core.workers import Workers, available_cores
from paydown.engine.per_file import PerFile, Progress
from paydown.engine.selection import Selection, select
from paydown.feedback.store import FOLDER
from paydown.history.model import History
from paydown.history.origin import MissingHistory, Origin, locate
from paydown.history.reading import read_history
from paydown.languages import SUFFIXES, load_language
from paydown.parsing.syntax import decode_source
from paydown.sources.revision import Revision
from paydown.sources.tree import SourceTree
from paydown.sources.working_tree import WorkingTree


class Options(TypedDict, total=False):
    """The command line's options for what to read."""

    rev: str | None
    include_tests: bool
    exclude: Sequence[str]
    history: bool
    cache: bool
    jobs: int | None


class Checkout:
    def __init__(
        self,
        path: str | os.PathLike[str] = ".",
        *,
        rev: str | None = None,
        include_tests: bool = False,
        exclude: Sequence[str] = (),
        history: bool = True,
        cache: bool = True,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        root = Path(os.path.realpath(path))
        if not os.path.isdir(root):
            problem = "is not a folder" if os.path.exists(root) else "does not exist"
            raise PaydownError(f"{os.fspath(path)} {problem}: looked for a folder of source code.")
        if jobs is not None and jobs < 1:
            raise PaydownError(f"The number of jobs must be at least 1, not {jobs}.")
        saved = load_settings(root)
        self.settings = replace(
            saved,
            include_tests=include_tests or saved.include_tests,
            exclude=(*saved.exclude, *([exclude] if isinstance(exclude, str) else exclude)),
            history=history and saved.history,
        )
        self.tree: SourceTree = WorkingTree(root) if rev is None else Revision(root, rev)
        self.cache = Cache(default_folder() if cache else None)
        self.workers = Workers(jobs or available_cores())
        self.per_file = PerFile(self.cache, self.workers, progress)
        self.revision = self.tree.commit if isinstance(self.tree, Revision) else None

    def at(self, revision: str | None, history: bool) -> Self:
        """The same folder and settings, at another revision if one is given."""
        other = copy(self)
        for name in vars(self).keys() & set(dir(type(self))):  # the stages that have run
            delattr(other, name)
        other.settings = replace(self.settings, history=history and self.settings.history)
        if revision is not None:
            other.tree = tree = Revision(self.tree.root, revision)
            other.revision = tree.commit
        return other

    def alone(self) -> Self:
        """A light copy for a worker process, which must start no workers of its own."""
        other = self.at(self.revision or "HEAD", history=True)
        other.workers = Workers(1)
        other.per_file = PerFile(self.cache, other.workers)
        return other

    @cached_property
    def selection(self) -> Selection:
        return select(self.tree, self.settings)

    @cached_property
    def origin(self) -> Origin | MissingHistory:
        return (
            locate(self.tree.root, self.revision)
            if self.settings.history
            else MissingHistory("it is turned off")
        )

    @cached_property
    def fingerprint(self) -> bytes:
        """Changes whenever the analysis may."""
        configurations = [load_language(name).configuration(self.tree) for name in self.selection.paths]
        digests = [self.tree.digest(path) for path in self.selection.all_paths]
        paths = [
            path for path in self.tree.paths if not path.startswith(f"{FOLDER}/")
        ]  # each rating adds one there
        return cache_key("analysis", self.settings, paths, digests, configurations, self.origin)

    @cached_property
    def tags(self) -> str:
        """Persistence depends on these, but the default analysis does not."""
        return (
            self.origin.git().text("for-each-ref", "--format=%(objectname)%(refname)", "refs/tags")
            if isinstance(self.origin, Origin)
            else ""
        )

    def source_lines(self, path: str) -> list[str]:
        (content,) = self.tree.read([path])
        return [] if isinstance(content, UnreadableFileError) else decode_source(content).split("\n")

    def start_reading_history(self) -> Callable[[], History | MissingHistory]:
        origin = self.origin
        if isinstance(origin, MissingHistory):
            return lambda: origin
        digests = {path: self.tree.digest(path) for path in self.selection.all_paths}
        jobs = max(1, self.workers.jobs // 2)  # the other half parses
        return self.workers.defer(partial(read_history, origin, digests, list(SUFFIXES), self.cache, jobs))
