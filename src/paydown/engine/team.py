"""A project as its team sees it: with their models, and without the debt that they have accepted."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from paydown.core.cache import cache_key
from paydown.core.errors import GitError
from paydown.core.git import Git
from paydown.core.result import Analysis, Diagnostic, Finding, Tangle
from paydown.engine.project import Project
from paydown.feedback.acceptance import apply_acceptances
from paydown.feedback.records import FORMAT, Features, Judgement, Snapshot
from paydown.feedback.store import FOLDER, Feedback, Store, check_format, is_inside, make_folder

if TYPE_CHECKING:  # a warm analysis must not import NumPy
    from paydown.models.team import TeamModels

MODELS = f"{FOLDER}/models.json"


def by_id(analysis: Analysis) -> dict[str, Finding | Tangle]:
    """Ordered by priority."""
    everything: list[Finding | Tangle] = [*analysis.tangles, *analysis.findings]
    return {item.id: item for item in sorted(everything, key=lambda item: -item.priority)}


class Team:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._store = Store(project.tree.root)
        self._models_file = project.tree.root / MODELS
        self.feedback: Feedback = self._store.load()

    @property
    def analysis(self) -> Analysis:
        saved = self._saved_models()
        key = cache_key("team", self.project.fingerprint, saved)
        analysis = (
            self.project.cache.remember(key, Analysis, self._rescored) if saved else self.project.analysis
        )
        analysis = replace(analysis, diagnostics=(*analysis.diagnostics, *self.feedback.damaged))
        return apply_acceptances(analysis, self.feedback)

    def record(self, judgements: Sequence[Judgement]) -> None:
        self._store.append(judgements)
        self.feedback = self._store.load()

    @cached_property
    def rater(self) -> str:
        with suppress(GitError):
            return Git(self.project.tree.root).text("config", "user.name") or "anonymous"
        return "anonymous"

    @cached_property
    def items(self) -> dict[str, Finding | Tangle]:
        """Everything that can be judged, accepted or not, by id."""
        return by_id(self.project.analysis)

    @cached_property
    def features(self) -> dict[str, Features]:
        return self._features(releases=True)

    def snapshot(self, item: Finding | Tangle) -> Snapshot:
        smell = "cyclic-dependency" if isinstance(item, Tangle) else item.smell
        name = ", ".join(item.elements[: 3 if smell == "cyclic-dependency" else 1])
        return Snapshot(item.id, smell, item.level, name, item.location.path, self.features[item.id])

    def models(self) -> "tuple[TeamModels, list[Diagnostic]]":
        from paydown.models.team import TeamModels

        try:
            if saved := self._saved_models():
                check_format(saved, MODELS)
                return msgspec.json.decode(saved, type=TeamModels), []
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return TeamModels(FORMAT, {}), [
                Diagnostic(MODELS, f"damaged, so not used ({error}); run paydown train")
            ]
        return TeamModels(FORMAT, {}), []

    def save_models(self, models: "TeamModels") -> None:
        make_folder(self._models_file.parent, 1)
        draft = self._models_file.with_name(f"models-{os.urandom(6).hex()}.tmp")
        try:
            draft.write_bytes(msgspec.json.encode(models) + b"\n")
            draft.replace(self._models_file)
        finally:
            draft.unlink(missing_ok=True)

    def _saved_models(self) -> bytes:
        usable = is_inside(self._models_file, 2) and self._models_file.is_file()
        return self._models_file.read_bytes() if usable else b""

    def _rescored(self) -> Analysis:
        from paydown.engine.team_scores import rescore

        models, problems = self.models()
        analysis = self.project.analysis
        if models.scorers:
            releases = any("PERS" in scorer.features for scorer in models.scorers.values())
            analysis = rescore(analysis, models, self._features(releases))
        return replace(analysis, diagnostics=(*analysis.diagnostics, *problems))

    def _features(self, releases: bool) -> dict[str, Features]:
        def key(with_releases: bool) -> bytes:
            return cache_key("features", self.project.fingerprint, with_releases)

        def compute() -> dict[str, Features]:
            from paydown.engine.features import finding_features

            return finding_features(self.project, list(self.items.values()), releases)

        cache = self.project.cache
        return cache.load(key(True), dict[str, Features]) or cache.remember(
            key(releases), dict[str, Features], compute
        )
