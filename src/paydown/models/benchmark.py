"""What is usual among public projects in each language. docs/portfolio.md has the method."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

import msgspec

from paydown.core.facts import Unit
from paydown.core.result import Comparison

FEWEST_LINES = 2000
"""Below this, one cycle decides a density."""


class Benchmark(msgspec.Struct, frozen=True):
    projects: int
    component_lines: int
    """No component of this size or less is a god component."""
    hub_dependencies: dict[str, int]
    """By level. No element with this many dependencies or fewer is a hub."""
    densities: list[float] = []
    """The percentiles, from 1 to 99."""


@cache
def shipped_benchmarks() -> Mapping[str, Benchmark]:
    content = files("paydown.models").joinpath("benchmark.json").read_bytes()
    return msgspec.json.decode(content, type=dict[str, Benchmark])


def lines_by_language(units: Iterable[Unit]) -> Counter[str]:
    lines: Counter[str] = Counter()
    for unit in units:
        lines[unit.language] += unit.loc
    return lines


def main_language(units: Iterable[Unit]) -> str:
    return lines_by_language(units).most_common(1)[0][0]


def compare_density(density: float, lines: int, language: str) -> Comparison | None:
    if lines < FEWEST_LINES:
        return None
    benchmark = shipped_benchmarks()[language]
    return Comparison(
        language, benchmark.projects, bisect_left(benchmark.densities, density), benchmark.densities[49]
    )
