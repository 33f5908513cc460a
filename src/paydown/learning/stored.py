"""Opens and retrains the team's stored models."""

import msgspec

from paydown.core.errors import PaydownError
from paydown.core.result import Diagnostic
from paydown.feedback.records import FORMAT
from paydown.feedback.store import MODELS, Store, check_format
from paydown.learning.adoption import Verdict, train
from paydown.learning.examples import examples_from
from paydown.models.team import TeamModels


def open_models(saved: bytes) -> tuple[TeamModels, list[Diagnostic]]:
    try:
        if saved:
            check_format(saved, MODELS)
            return msgspec.json.decode(saved, type=TeamModels), []
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return TeamModels(FORMAT, {}), [
            Diagnostic(MODELS, f"damaged, so not used ({error}); run paydown train")
        ]
    return TeamModels(FORMAT, {}), []


def retrain(store: Store) -> tuple[TeamModels, list[Verdict], bool]:
    """Trains on the stored feedback. Also says whether that changed the stored models."""
    if not (examples := examples_from(store.load())):
        raise PaydownError(
            "There is no feedback to learn from. Give some with `paydown rate` or `paydown compare`."
        )
    current, damaged = open_models(store.read_models())
    models, verdicts = train(examples, current)
    if changed := models != current or bool(damaged):
        store.write_models(models)
    return models, verdicts, changed
