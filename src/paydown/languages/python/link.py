"""Resolves Python's imports to modules, and the names that they bring in to classes."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from paydown.core.facts import (
    STRONGEST_FIRST,
    Access,
    FileFacts,
    Link,
    Linked,
    LinkedClass,
    Unit,
    encode_accesses,
)
from paydown.languages.python.layout import Layout
from paydown.languages.python.program import GLOBAL, Import, Program, Reference, program_of
from paydown.parsing.language import ParsedFiles
from paydown.parsing.naming import member_name, tell_apart

_TOP_LEVEL = "(top level)"
_LONGEST_REEXPORT = 20

Definition = tuple[str, str, str]
"""A file, a class in it (empty for the module), and the member of that class that is used, if any."""


def link(files: ParsedFiles) -> Linked:
    layout = Layout(files)
    units = _units({path: files.facts[path] for path in files.analysed}, layout)
    linker = _Linker(files.facts, layout, units)
    return Linked(
        list(units.values()),
        [found for path in units for found in linker.links(path)],
        [found for path in units for found in linker.classes(path)],
    )


def _units(files: Mapping[str, FileFacts], layout: Layout) -> dict[str, Unit]:
    units = []
    for path, facts in files.items():
        place = layout.package(path)
        units.append(
            Unit(
                layout.name(path),
                ".".join(place) or _TOP_LEVEL,
                place,
                "python",
                path,
                1,
                facts.loc,
                "module",
            )
        )
    roots = [layout.root(path) or "." for path in files]
    units = tell_apart(units, roots)
    if len({root for unit, root in zip(units, roots, strict=True) if not unit.place}) > 1:
        units = [
            unit if unit.place else replace(unit, component=f"{_TOP_LEVEL}@{root}")
            for unit, root in zip(units, roots, strict=True)
        ]
    return dict(zip(files, units, strict=True))


class _Linker:
    def __init__(self, facts: Mapping[str, FileFacts], layout: Layout, units: Mapping[str, Unit]) -> None:
        self._facts, self._layout, self._units = facts, layout, units
        self._programs: dict[str, Program] = {path: program_of(facts[path]) for path in units}
        self._targets = {
            path: [layout.target(path, imported) for imported in program.imports]
            for path, program in self._programs.items()
        }
        self._classes = {path: {declared.name for declared in facts[path].classes} for path in units}
        self._starred: dict[str, dict[str, int]] = {}
        self._definitions: dict[tuple[str, ...], Definition | None] = {}

    def links(self, path: str) -> list[Link]:
        program = self._programs[path]
        statements: dict[str, list[Import]] = defaultdict(list)
        for imported, (target, _) in zip(program.imports, self._targets[path], strict=True):
            if target and target != path and target in self._units:
                statements[target].append(imported)
        lines: dict[str | None, set[int]] = defaultdict(set)
        inherited = set()
        for reference in program.references:
            binding = self._binding(path, reference)
            if binding != GLOBAL and reference.spelled:
                target = self._targets[path][binding][0]
                lines[target].add(reference.line)
                if reference.usage == "base":
                    inherited.add(target)
        links = []
        for target, imports in statements.items():
            imports.sort(key=lambda imported: (STRONGEST_FIRST.index(imported.kind), imported.line))
            links.append(
                Link(
                    self._units[path].name,
                    self._units[target].name,
                    path,
                    target,
                    lines=tuple(sorted(lines[target])) or (imports[0].line,),
                    kind=imports[0].kind,
                    inheritance=target in inherited,
                    imports=tuple(sorted({imported.line for imported in imports})),
                    reexport=not lines[target] and path.endswith("__init__.py"),
                )
            )
        return links

    def classes(self, path: str) -> list[LinkedClass]:
        declared, unit = self._facts[path].classes, self._units[path]
        uses: list[set[str]] = [set() for _ in declared]
        accesses: list[list[Access]] = [[] for _ in declared]
        for reference in self._programs[path].references:
            found = self._definition_of(path, reference)
            if found and found[:2] != (path, declared[reference.owner].name):
                name = member_name(self._units[found[0]], found[1])
                uses[reference.owner].add(name)
                if found[2] or reference.usage == "call":
                    access = reference.line, name, found[2] or "__init__", reference.usage == "call"
                    accesses[reference.owner].append(access)
        result = []
        seen: Counter[str] = Counter()
        for facts, used, accessed in zip(declared, uses, accesses, strict=True):
            seen[facts.name] += 1  # a class may be defined once in each branch of an `if`
            relative = facts.name if seen[facts.name] == 1 else f"{facts.name}#{seen[facts.name]}"
            if facts.kind != "module" or facts.methods or facts.fields:
                result.append(
                    LinkedClass(
                        member_name(unit, relative),
                        unit.name,
                        path,
                        facts,
                        frozenset(used),
                        encode_accesses(accessed),
                    )
                )
        return result

    def _binding(self, path: str, reference: Reference) -> int:
        if reference.binding != GLOBAL or reference.attributes[0] in self._programs[path].names:
            return reference.binding
        return self._star_names(path).get(reference.attributes[0], GLOBAL)

    def _star_names(self, path: str) -> dict[str, int]:
        """The names that the file's `import *` statements bring in, each with its import."""
        if path not in self._starred:
            names = self._starred[path] = {}
            for index, (target, name) in enumerate(self._targets[path]):
                if name == "*" and target in self._programs:
                    offered = [*self._programs[target].names, *self._star_names(target)]
                    names |= {name: index for name in offered if not name.startswith("_")}
        return self._starred[path]

    def _definition_of(self, path: str, reference: Reference) -> Definition | None:
        names = reference.attributes
        if reference.binding != GLOBAL:
            target, name = self._targets[path][reference.binding]
            if target is None:
                return None
            path, names = target, [name, *names] if name else names
        key = (path, *names)
        if key not in self._definitions:
            self._definitions[key] = self._follow(path, names)
        return self._definitions[key]

    def _follow(self, path: str | None, names: list[str]) -> Definition | None:
        """Follows a dotted name through submodules and re-exports to where it is defined."""
        for _ in range(_LONGEST_REEXPORT):
            if path not in self._programs or not names:
                return None
            own = self._programs[path].names
            binding = own.get(names[0], self._star_names(path).get(names[0]))
            if binding is None:
                path, names = self._layout.submodule(path, names[0]), names[1:]
            elif binding != GLOBAL:
                path, name = self._targets[path][binding]
                names = names if name == "*" else [name, *names[1:]] if name else names[1:]
            else:
                depth = 0
                while depth < len(names) and ".".join(names[: depth + 1]) in self._classes[path]:
                    depth += 1
                return path, ".".join(names[:depth]), names[depth] if depth < len(names) else ""
        return None
