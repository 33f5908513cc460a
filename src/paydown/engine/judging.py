"""One rater's sitting: what can be judged, and where the judgements go."""

from collections.abc import Collection, Sequence
from functools import cached_property

from paydown.core.errors import PaydownError
from paydown.core.result import Finding, Tangle, by_id, smell_of
from paydown.engine.features import finding_features
from paydown.engine.project import Project
from paydown.feedback.acceptance import cyclic_edges, size_of
from paydown.feedback.records import Acceptance, Comparison, Features, Judgement, Outcome, Rating, Snapshot
from paydown.feedback.store import Store, stamp, without_addresses
from paydown.learning.examples import examples_from
from paydown.learning.pairwise import neighbourhoods, next_pair
from paydown.learning.questions import next_question, question_pool


class Judging:
    def __init__(self, project: Project, rater: str | None = None) -> None:
        self.project = project
        self._store = Store(project.tree.root)
        self._known: dict[str, Features] = {}
        self.feedback = self._store.load()
        self.rater = stamp(rater or self._store.default_rater())["rater"]

    def record(self, judgements: Sequence[Judgement]) -> None:
        self._store.append(judgements)
        self.feedback = self._store.load()

    def rate(self, item: Finding | Tangle, rating: int) -> None:
        self.record([Rating(**stamp(self.rater), finding=self.snapshot(item), rating=rating)])

    def compare(self, first: Finding | Tangle, second: Finding | Tangle, worse: Outcome) -> None:
        self.record(
            [
                Comparison(
                    **stamp(self.rater),
                    finding=self.snapshot(first),
                    other=self.snapshot(second),
                    worse=worse,
                )
            ]
        )

    def accept(self, item: Finding | Tangle, reason: str) -> None:
        if not reason.strip():
            raise PaydownError("Accepting debt needs a reason: --reason TEXT.")
        edges, text = sorted(cyclic_edges(item, self.project.analysis.findings)), without_addresses(reason)
        self.record(
            [
                Acceptance(
                    **stamp(self.rater),
                    finding=self.snapshot(item),
                    reason=text,
                    size=size_of(item),
                    edges=edges,
                )
            ]
        )

    def next_to_rate(self, skipped: Collection[str]) -> Finding | Tangle | None:
        done = {each.finding.id for each in self.feedback.ratings if each.rater == self.rater}
        done |= {each.finding.id for each in self.feedback.acceptances}
        return next_question(
            question_pool(list(self.items.values())),
            self.features,
            examples_from(self.feedback),
            {*done, *skipped},
        )

    def next_to_compare(
        self, skipped: set[frozenset[str]]
    ) -> tuple[Finding | Tangle, Finding | Tangle] | None:
        ids = list(neighbourhoods(self.project.analysis.findings))
        pair = next_pair(ids, self.feedback.comparisons, self.rater, skipped) if len(ids) > 1 else None
        return pair and (self.items[pair[0]], self.items[pair[1]])

    @cached_property
    def items(self) -> dict[str, Finding | Tangle]:
        """Everything that can be judged, accepted or not."""
        return by_id(self.project.analysis)

    @cached_property
    def features(self) -> dict[str, Features]:
        self._known = finding_features(self.project)
        return self._known

    def _features_of(self, item: Finding | Tangle) -> Features:
        """Those of all code smells take many old versions, and a sitting often judges one of them, or none."""
        if item.id not in self._known:
            if self._known and item.severity is None:
                return self.features[item.id]
            architectural = {name for name, each in self.items.items() if each.severity is not None}
            self._known |= finding_features(self.project, only=architectural if item.severity else {item.id})
        return self._known[item.id]

    def snapshot(self, item: Finding | Tangle) -> Snapshot:
        name = ", ".join(item.elements[: 3 if smell_of(item) == "cyclic-dependency" else 1])
        return Snapshot(
            item.id, smell_of(item), item.level, name, item.location.path, self._features_of(item)
        )
