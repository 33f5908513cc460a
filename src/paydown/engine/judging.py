"""One rater's sitting: what can be judged, and where the judgements go."""

from collections.abc import Sequence
from functools import cached_property

from paydown.core.result import Finding, Tangle, by_id, smell_of
from paydown.engine.features import finding_features
from paydown.engine.project import Project
from paydown.feedback.records import Features, Judgement, Snapshot
from paydown.feedback.store import Store, stamp


class Judging:
    def __init__(self, project: Project, rater: str | None = None) -> None:
        self.project = project
        self._store = Store(project.tree.root)
        self.feedback = self._store.load()
        self.rater = stamp(rater or self._store.default_rater())["rater"]

    def record(self, judgements: Sequence[Judgement]) -> None:
        self._store.append(judgements)
        self.feedback = self._store.load()

    @cached_property
    def items(self) -> dict[str, Finding | Tangle]:
        """Everything that can be judged, accepted or not."""
        return by_id(self.project.analysis)

    @cached_property
    def features(self) -> dict[str, Features]:
        return finding_features(self.project)

    def snapshot(self, item: Finding | Tangle) -> Snapshot:
        name = ", ".join(item.elements[: 3 if smell_of(item) == "cyclic-dependency" else 1])
        return Snapshot(item.id, smell_of(item), item.level, name, item.location.path, self.features[item.id])
