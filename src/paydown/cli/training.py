"""`train`."""

from argparse import Namespace

from paydown.cli.terminal import report_problems
from paydown.engine.project import Project
from paydown.feedback.store import MODELS, Store
from paydown.learning.stored import retrain
from paydown.reports.escaping import terminal_text
from paydown.reports.training import training_lines


def train(project: Project, arguments: Namespace) -> str:
    store = Store(project.tree.root)
    report_problems(store.load().damaged)
    models, verdicts, changed = retrain(store)
    saved = [f"Saved {MODELS}. Commit it with the feedback; later analyses use it."] * changed
    return terminal_text(training_lines(verdicts, models) + saved)
