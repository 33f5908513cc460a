"""Which files, units and components of an older version became which of a newer one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from posixpath import basename

from paydown.core.result import Analysis, Finding

Lines = Callable[[str], Sequence[str]]

_SIMILAR = 0.5  # as git's rename detection
_MOST_COMPARISONS = 250_000
_COMMENTS = ("#", "//", "/*", "*")


class Correspondence:
    """It compares contents itself: `git diff` on a working tree would run the repository's filters."""

    def __init__(self, old: Analysis, new: Analysis, old_lines: Lines, new_lines: Lines) -> None:
        self._old_lines, self._new_lines = cache(old_lines), cache(new_lines)
        before, after = ({path for unit in side.units for path in unit.paths} for side in (old, new))
        self._former = self._renames(sorted(before - after), sorted(after - before)) | {
            path: path for path in before & after
        }
        self.units = self._units(old, new)
        homes = {unit.name: unit.component for unit in new.units}
        destinations: dict[str, Counter[str]] = defaultdict(Counter)
        for unit in old.units:
            if unit.name in self.units:
                destinations[unit.component][homes[self.units[unit.name]]] += 1
        self.components = {
            name: name if name in where else where.most_common(1)[0][0]
            for name, where in destinations.items()
        }

    def renamed(self, level: str, name: str) -> str:
        """The new name of an old unit, component, class or method; unchanged if it is gone."""
        if level == "component":
            return self.components.get(name, name)
        file, separator, member = name.partition("::")
        if separator or name in self.units:
            return self.units.get(file, file) + separator + member
        plain, at, module = name.partition("@")
        parts = plain.split(".")
        for length in range(len(parts), 0, -1):
            if unit := self.units.get(".".join(parts[:length]) + at + module):
                plain, at, module = unit.partition("@")
                return ".".join((plain, *parts[length:])) + at + module
        return name

    def identity(self, finding: Finding, is_old: bool) -> tuple[str, str, str]:
        """Of a finding that is no cycle, in the new version's names."""
        name = finding.elements[0]
        return finding.smell, finding.level, self.renamed(finding.level, name) if is_old else name

    def added_lines(self, path: str) -> list[int]:
        """The code lines of a new file whose text its old version had less often. A moved line is not one."""
        lines = [line.strip() for line in self._new_lines(path)]
        more = Counter(lines) - Counter(
            line.strip() for line in (self._old_lines(self._former[path]) if path in self._former else ())
        )
        return [
            number
            for number, line in enumerate(lines, 1)
            if line and line in more and not line.startswith(_COMMENTS)
        ]

    def _renames(self, removed: list[str], added: list[str]) -> dict[str, str]:
        namesakes = defaultdict(list)
        for path in removed:
            namesakes[basename(path)].append(path)
        compare_all = len(removed) * len(added) <= _MOST_COMPARISONS
        old_text = cache(lambda path: {line.strip() for line in self._old_lines(path)})
        scored = []
        for path in added if removed else ():
            text = {line.strip() for line in self._new_lines(path)}
            for former in removed if compare_all else namesakes[basename(path)]:
                similarity = len(text & old_text(former)) / max(len(text), len(old_text(former)), 1)
                if (score := similarity + _SIMILAR / 2 * (basename(path) == basename(former))) >= _SIMILAR:
                    scored.append((-score, path, former))
        renames: dict[str, str] = {}
        taken = set()
        for _, path, former in sorted(scored):
            if path not in renames and former not in taken:
                renames[path] = former
                taken.add(former)
        return renames

    def _units(self, old: Analysis, new: Analysis) -> dict[str, str]:
        """By name, and else by their order in a file that was kept or renamed."""
        before, after = {unit.name for unit in old.units}, {unit.name for unit in new.units}
        mapping, lost = {name: name for name in before & after}, defaultdict(list)
        for unit in old.units:
            if unit.name not in after:
                lost[unit.path].append(unit.name)
        for unit in new.units:
            if unit.name not in before and (candidates := lost.get(self._former.get(unit.path, ""))):
                mapping[candidates.pop(0)] = unit.name
        return mapping
