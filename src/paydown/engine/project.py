"""The pipeline. Each stage runs when it is first needed, and once."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from paydown.core.result import Analysis
from paydown.engine.checkout import Checkout
from paydown.engine.code import Code, read_code
from paydown.engine.code_smells import CodeSmells, find_code_smells
from paydown.history.model import History
from paydown.history.origin import MissingHistory


class Project(Checkout):
    @cached_property
    def code(self) -> Code:
        with self.workers.running():
            return read_code(self.tree, self.selection, self.settings, self.per_file)

    @cached_property
    def _await_history(self) -> Callable[[], History | MissingHistory]:
        return self.start_reading_history()

    @cached_property
    def past(self) -> History | MissingHistory:
        with self.workers.running():
            finish = self._await_history
            analysed = self.code.files  # parsed while git works
            past = finish()
        return (
            replace(past, files={path: past.files[path] for path in analysed})
            if isinstance(past, History)
            else past
        )

    @property
    def history(self) -> History | None:
        return self.past if isinstance(self.past, History) else None

    @cached_property
    def code_smells(self) -> CodeSmells:
        with self.workers.running():
            return find_code_smells(self.history, self.code, self.origin, self.per_file)

    @cached_property
    def analysis(self) -> Analysis:
        """By the default models. `team_analysis` adds the team's judgement."""
        with self.workers.running():
            return self.cache.remember(self.fingerprint, Analysis, self.analysis_of)

    def analysis_of(self, restructure: Callable[[Code], Code] = lambda code: code) -> Analysis:
        """Of this project's code, or of that code with another graph."""
        with self.workers.running():
            _ = self._await_history  # git works until the architecture is assessed
            code = restructure(self.code)
            # A cached analysis needs none of their libraries.
            from paydown.architecture.assessment import assess
            from paydown.engine.summary import assemble

            architecture = assess(code.units, code.links, self.settings.index)
            return assemble(code, architecture, self.code_smells.findings, self.past, self.settings)
