"""Extract Method: a run of whole statements that can become a method without changing behaviour.

It takes few parameters, gives back at most one value, and no return, break or continue leaves it.
"""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from paydown.core.facts import MethodFacts, Statement

SHORTEST_METHOD = 15
_FEWEST_LINES = 6
_LARGEST_SHARE = 0.6
_MOST_INPUTS = 4
_MOST_STATEMENTS = 60
_LINES_PER_INPUT = 2  # what a parameter costs, against the lines that move out


class Extraction(Struct, frozen=True, array_like=True, gc=False):
    line: int
    end_line: int
    inputs: list[str]
    outputs: list[str]


def find_extraction(method: MethodFacts, body: list[Statement]) -> Extraction | None:
    if method.role == "constructor":  # only there may a final field be set
        return None
    limit = _LARGEST_SHARE * (method.end_line - method.line + 1)
    return max(
        _candidates(body, set(), limit),
        key=lambda found: found.end_line - found.line - _LINES_PER_INPUT * len(found.inputs),
        default=None,
    )


def _candidates(block: list[Statement], read_later: set[str], limit: float) -> Iterator[Extraction]:
    reads_from = list(accumulate(reversed([each.reads for each in block]), set.union, initial=read_later))[
        ::-1
    ]
    for start, first in enumerate(block):
        inputs: set[str] = set()
        written: set[str] = set()
        certain: set[str] = set()
        for end, last in enumerate(block[start : start + _MOST_STATEMENTS], start):
            inputs |= last.reads - certain
            written |= last.writes
            if not last.blocks:
                certain |= last.writes
            lines = last.end_line - first.line + 1
            if last.escapes or len(inputs) > _MOST_INPUTS or lines > limit:
                break
            outputs = written & reads_from[end + 1]
            needed = inputs | (outputs - certain)  # an output that only a branch sets keeps its old value
            if lines >= _FEWEST_LINES and len(outputs) <= 1 and len(needed) <= _MOST_INPUTS:
                yield Extraction(first.line, last.end_line, sorted(needed), sorted(outputs))
        # What a loop reads anywhere, it may read again after any part of its body.
        after = reads_from[start + 1] | (first.reads if first.loops else set())
        backwards = (
            set[str]().union(*(each.reads for each in inner)) for inner in reversed(first.blocks[1:])
        )
        afters = reversed(list(accumulate(backwards, set.union, initial=after)))
        for inner, later in zip(first.blocks, afters, strict=False):
            yield from _candidates(inner, later, limit)
