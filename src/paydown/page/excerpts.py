"""The source lines that the page carries, up to a budget."""

from collections.abc import Callable, Iterable, Sequence

BUDGET = 2_500_000
_LONGEST_LINE = 160
_OVERHEAD = 12


class Excerpts:
    """Ask for the most important lines first."""

    def __init__(self, source: Callable[[str], Sequence[str]]) -> None:
        self._source, self._left = source, BUDGET
        self.lines: dict[str, dict[int, str]] = {}

    @property
    def is_full(self) -> bool:
        return self._left <= 0

    @property
    def is_half_full(self) -> bool:
        return self._left <= BUDGET / 2

    def keep(self, path: str, numbers: Iterable[int]) -> None:
        if self.is_full:
            return
        text, kept = self._source(path), self.lines.setdefault(path, {})
        for number in numbers:
            if number not in kept and number <= len(text):
                kept[number] = text[number - 1].expandtabs(4).rstrip()[:_LONGEST_LINE]
                self._left -= len(kept[number]) + _OVERHEAD
