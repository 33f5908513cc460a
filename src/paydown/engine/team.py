"""An analysis as the team sees it: with their models, and without the debt that they have accepted."""

from msgspec.structs import replace

from paydown.core.cache import cache_key
from paydown.core.result import Analysis
from paydown.engine.project import Project
from paydown.feedback.acceptance import apply_acceptances
from paydown.feedback.store import Store


def team_analysis(project: Project) -> Analysis:
    store = Store(project.tree.root)
    feedback, saved = store.load(), store.read_models()

    def rescored() -> Analysis:
        from paydown.engine.team_scores import rescore  # a warm analysis must not import NumPy

        return rescore(project, saved)

    key = cache_key("team", project.fingerprint, saved, saved and project.tags)
    analysis = project.cache.remember(key, Analysis, rescored) if saved else project.analysis
    return apply_acceptances(
        replace(analysis, diagnostics=(*analysis.diagnostics, *feedback.damaged)), feedback
    )
