"""A checkout or revision with its settings: the whole pipeline in one place."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from paydown.core.cache import Cache, cache_key, default_folder
from paydown.core.errors import PaydownError, UnreadableFileError
from paydown.core.result import Analysis
from paydown.core.settings import load_settings
from paydown.engine.code import Code, read_code
from paydown.engine.extraction import Progress
from paydown.engine.selection import Selection, select
from paydown.engine.workers import available_cores, without_collection
from paydown.languages import load_language
from paydown.parsing.syntax import decode_source
from paydown.sources.revision import Revision
from paydown.sources.tree import SourceTree
from paydown.sources.working_tree import WorkingTree


class Project:
    """Each stage runs when it is first needed, and once."""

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
            raise PaydownError(f"{os.fspath(path)} {problem}: looked for a folder of Java or Python sources.")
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
        self._jobs, self._progress = jobs or available_cores(), progress

    @cached_property
    def analysis(self) -> Analysis:
        with without_collection():
            return self.cache.remember(self._analysis_key(), Analysis, self._analyse)

    @cached_property
    def code(self) -> Code:
        with without_collection():
            return read_code(
                self.tree, self._selection, self.settings, self.cache, self._jobs, self._progress
            )

    def source_lines(self, path: str) -> list[str]:
        (content,) = self.tree.read([path])
        return [] if isinstance(content, UnreadableFileError) else decode_source(content).split("\n")

    def _analyse(self) -> Analysis:
        code = self.code
        # A cached analysis needs none of these stages, nor the libraries behind them.
        from paydown.architecture.assessment import assess
        from paydown.engine.summary import assemble

        return assemble(code, assess(code.units, code.links, self.settings.index), self.settings)

    @cached_property
    def _selection(self) -> Selection:
        return select(self.tree, self.settings)

    def _analysis_key(self) -> bytes:
        languages = [
            (load_language(name).configuration(self.tree), [self.tree.digest(path) for path in paths])
            for name, paths in self._selection.paths.items()
        ]
        return cache_key("analysis", self.settings, self.tree.paths, languages)


def analyze(
    path: str | os.PathLike[str] = ".",
    *,
    rev: str | None = None,
    include_tests: bool = False,
    exclude: Sequence[str] = (),
    history: bool = True,
    cache: bool = True,
    jobs: int | None = None,
) -> Analysis:
    """Analyses a folder, or that folder at a git revision. Raises `PaydownError` if it cannot."""
    return Project(
        path, rev=rev, include_tests=include_tests, exclude=exclude, history=history, cache=cache, jobs=jobs
    ).analysis
