"""`train`."""

from argparse import Namespace

from paydown.core.errors import PaydownError
from paydown.engine.team import MODELS, Team
from paydown.learning.adoption import train as train_models
from paydown.learning.examples import examples_from
from paydown.reports.escaping import terminal_text
from paydown.reports.training import training_lines


def train(team: Team, arguments: Namespace) -> str:
    examples = examples_from(team.feedback)
    if not examples:
        raise PaydownError(
            "There is no feedback to learn from. Give some with `paydown rate` or `paydown compare`."
        )
    current, damaged = team.models()
    models, verdicts = train_models(examples, current)
    lines = training_lines(verdicts, models)
    if models != current or damaged:
        team.save_models(models)
        lines.append(f"Saved {MODELS}. Commit it with the feedback; later analyses use it.")
    return terminal_text(lines)
