"""A checkout or revision with its settings: the whole pipeline in one place."""

import os
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TypedDict

from msgspec.structs import replace

from paydown.core.cache import Cache, cache_key, default_folder
from paydown.core.errors import PaydownError, UnreadableFileError
from paydown.core.result import Analysis, Finding
from paydown.core.settings import load_settings
from paydown.engine.code import Code, read_code
from paydown.engine.past_versions import changed_methods
from paydown.engine.per_file import PerFile, Progress
from paydown.engine.selection import Selection, select
from paydown.engine.workers import Workers, available_cores
from paydown.history.model import History
from paydown.history.origin import MissingHistory, Origin, locate
from paydown.history.reading import read_history
from paydown.languages import SUFFIXES, language_name, load_language
from paydown.parsing.syntax import decode_source
from paydown.smells.detection import Norms, system_norms
from paydown.smells.shotgun_surgery import Rule, find_shotgun_surgery
from paydown.smells.structural import structural_smells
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
        self.workers = Workers(jobs or available_cores())
        self.per_file = PerFile(self.cache, self.workers, progress)
        self._revision = self.tree.commit if isinstance(self.tree, Revision) else None

    @cached_property
    def analysis(self) -> Analysis:
        """By the default models. `Team` adds the team's judgement."""
        with self.workers.running():
            return self.cache.remember(self.fingerprint, Analysis, self._analyse)

    def _analyse(self) -> Analysis:
        history, code = self.history, self.code
        # A cached analysis needs none of these stages, nor the libraries behind them.
        from paydown.architecture.assessment import assess
        from paydown.engine.summary import assemble
        from paydown.ranking.priority import rank

        architecture = assess(code.units, code.links, self.settings.index)
        findings = [*architecture.findings, *self.code_smells]
        ranked = rank(findings, architecture.tangles, code.units, code.links, code.files, history)
        return assemble(code, architecture.atdi, ranked, self.past, self.settings)

    @cached_property
    def code(self) -> Code:
        with self.workers.running():
            return read_code(self.tree, self._selection, self.settings, self.per_file)

    @cached_property
    def origin(self) -> Origin | MissingHistory:
        return (
            locate(self.tree.root, self._revision)
            if self.settings.history
            else MissingHistory("it is turned off")
        )

    @property
    def history(self) -> History | None:
        return self.past if isinstance(self.past, History) else None

    @cached_property
    def code_smells(self) -> list[Finding]:
        found = [
            smell
            for declared in self.code.classes
            for smell in structural_smells(declared, self.norms[declared.name])
        ]
        return found + [rule.finding for rule in self.shotgun_rules]

    @cached_property
    def norms(self) -> dict[str, Norms]:
        """The thresholds for each class: those of its language."""
        result: dict[str, Norms] = {}
        for language in self._selection.paths:
            classes = [declared for declared in self.code.classes if language_name(declared.path) == language]
            result |= dict.fromkeys((declared.name for declared in classes), system_norms(classes))
        return result

    @cached_property
    def shotgun_rules(self) -> list[Rule]:
        if not (self.history and self.history.has_contents and isinstance(self.origin, Origin)):
            return []
        with self.workers.running():
            return find_shotgun_surgery(
                self.code.classes, self.history, partial(changed_methods, self.origin, self.per_file)
            )

    def source_lines(self, path: str) -> list[str]:
        (content,) = self.tree.read([path])
        return [] if isinstance(content, UnreadableFileError) else decode_source(content).split("\n")

    @cached_property
    def past(self) -> History | MissingHistory:
        if isinstance(self.origin, MissingHistory):
            return self.origin
        digests = {path: self.tree.digest(path) for path in self._selection.all_paths}
        with self.workers.running():
            read = self.workers.defer(partial(read_history, self.origin, digests, list(SUFFIXES), self.cache))
            analysed = self.code.files  # parsed while git works
            past = read()
        return (
            replace(past, files={path: past.files[path] for path in analysed})
            if isinstance(past, History)
            else past
        )

    @cached_property
    def _selection(self) -> Selection:
        return select(self.tree, self.settings)

    @cached_property
    def fingerprint(self) -> bytes:
        """Changes whenever the analysis may."""
        configurations = [load_language(name).configuration(self.tree) for name in self._selection.paths]
        digests = [self.tree.digest(path) for path in self._selection.all_paths]
        return cache_key("analysis", self.settings, self.tree.paths, digests, configurations, self.origin)
