"""Opens the team's stored models."""

import msgspec

from paydown.core.result import Diagnostic
from paydown.feedback.records import FORMAT
from paydown.feedback.store import MODELS, check_format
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
