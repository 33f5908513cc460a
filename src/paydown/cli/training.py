"""`train`."""

from argparse import Namespace

from paydown.cli.terminal import report_problems
from paydown.core.errors import PaydownError
from paydown.engine.project import Project
from paydown.feedback.store import MODELS, Store
from paydown.learning.adoption import train as train_models
from paydown.learning.examples import examples_from
from paydown.learning.stored import open_models
from paydown.reports.escaping import terminal_text
from paydown.reports.training import training_lines


def train(project: Project, arguments: Namespace) -> str:
    store = Store(project.tree.root)
    feedback = store.load()
    report_problems(feedback.damaged)
    if not (examples := examples_from(feedback)):
        raise PaydownError(
            "There is no feedback to learn from. Give some with `paydown rate` or `paydown compare`."
        )
    current, damaged = open_models(store.read_models())
    models, verdicts = train_models(examples, current)
    lines = training_lines(verdicts, models)
    if models != current or damaged:
        store.write_models(models)
        lines.append(f"Saved {MODELS}. Commit it with the feedback; later analyses use it.")
    return terminal_text(lines)
