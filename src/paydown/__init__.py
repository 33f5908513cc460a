"""Paydown tells a team which technical debt to pay down first, and how."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would slow `paydown --help`
if TYPE_CHECKING:
    from paydown.core.errors import PaydownError
    from paydown.core.result import (
        Analysis,
        ClassMetrics,
        Comparison,
        Diagnostic,
        Finding,
        Hotspot,
        Location,
        Summary,
        Tangle,
    )
    from paydown.engine.api import analyze, class_metrics

__all__ = [
    "Analysis",
    "ClassMetrics",
    "Comparison",
    "Diagnostic",
    "Finding",
    "Hotspot",
    "Location",
    "PaydownError",
    "Summary",
    "Tangle",
    "analyze",
    "class_metrics",
]

_HOMES = {"analyze": "engine.api", "class_metrics": "engine.api", "PaydownError": "core.errors"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'paydown' has no attribute '{name}'")
        return getattr(import_module(f"paydown.{_HOMES.get(name, 'core.result')}"), name)
