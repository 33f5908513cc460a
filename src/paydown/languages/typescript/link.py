"""Resolves imports to files, and the names that they bring in to classes."""

from collections import defaultdict

import msgspec

from paydown.core.facts import STRONGEST_FIRST, Access, EdgeKind, Link, Linked, LinkedClass
from paydown.languages.typescript.program import EVERYTHING, Import, Program
from paydown.languages.typescript.resolution import Resolver
from paydown.parsing.file_units import class_name, file_unit, linked_class
from paydown.parsing.language import ParsedFiles

_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")


def link(files: ParsedFiles) -> Linked:
    linker = _Linker(files)
    return Linked(
        [file_unit(path, "typescript", files.facts[path].loc) for path in files.analysed],
        [found for path in files.analysed for found in linker.links(path)],
        [found for path in files.analysed for found in linker.classes(path)],
    )


class _Linker:
    def __init__(self, files: ParsedFiles) -> None:
        resolver, self._facts = Resolver(files.tree), files.facts
        self._programs = {
            path: msgspec.msgpack.decode(files.facts[path].program, type=Program) for path in files.analysed
        }
        self._imports = {
            path: [
                (each, target)
                for each in program.imports
                if (target := resolver.resolve(path, each.specifier))
                and target != path
                and target in self._programs
            ]
            for path, program in self._programs.items()
        }
        self._homes: dict[tuple[str, str], tuple[str, str] | None] = {}

    def links(self, path: str) -> list[Link]:
        mentions, by_target = self._programs[path].mentions, defaultdict(list)
        for imported, target in self._imports[path]:
            by_target[target].append(imported)
        links = []
        for target, imports in by_target.items():
            lines = {
                line for each in imports for named in mentions for line in named.lines.get(each.local, ())
            }
            lines |= {each.line for each in imports if not each.local and not each.reexport}
            kinds = [self._kind(path, each, target) for each in imports]
            inherits = any(each.local in named.bases for each in imports for named in mentions)
            declared = tuple(sorted({each.line for each in imports}))
            offers = not lines and any(each.reexport for each in imports)
            strongest = min(kinds, key=STRONGEST_FIRST.index)
            links.append(
                Link(
                    path,
                    target,
                    path,
                    target,
                    tuple(sorted(lines)) or declared[:1],
                    strongest,
                    inherits,
                    declared,
                    offers,
                )
            )
        return links

    def classes(self, path: str) -> list[LinkedClass]:
        homes = {
            each.local: (self._home(target, each.name) or (target, ""))
            for each, target in self._imports[path]
            if each.local
        }
        homes |= {declared.name: (path, declared.name) for declared in self._facts[path].classes[1:]}
        # A function or a variable is a member of its module, and a type is no class.
        owners = {
            local: class_name(
                file, name if any(each.name == name for each in self._facts[file].classes) else ""
            )
            for local, (file, name) in homes.items()
            if name not in self._programs[file].types
        }
        result: dict[str, LinkedClass] = {}
        for facts, named in zip(self._facts[path].classes, self._programs[path].mentions, strict=True):
            accesses: list[Access] = [
                (line, owners[root], member or root, True)
                for line, root, member in named.calls
                if root in owners
            ]
            if facts.kind != "module" or facts.methods or facts.fields:
                result.setdefault(
                    facts.name,
                    linked_class(
                        path,
                        facts.name,
                        path,
                        facts,
                        {owners[name] for name in named.lines if name in owners},
                        accesses,
                    ),
                )
        return list(result.values())

    def _kind(self, path: str, imported: Import, target: str) -> EdgeKind:
        """The compiler drops an import of what is only a type, or is only used as one."""
        program = self._programs[path]
        if path.endswith(_DECLARATIONS):
            return "type-only"
        if imported.local in program.values:
            return imported.kind
        home = self._home(target, imported.name)
        is_type = home and home[1] in self._programs[home[0]].types - self._programs[home[0]].values
        used_as_type = any(imported.local in named.lines for named in program.mentions)
        return "type-only" if is_type or used_as_type or target.endswith(_DECLARATIONS) else imported.kind

    def _home(self, path: str, name: str) -> tuple[str, str] | None:
        """The file that declares an exported name, through re-exports, and what it calls it."""
        if (path, name) not in self._homes and name != EVERYTHING:
            self._homes[path, name] = None  # re-exports may loop
            program = self._programs[path]
            own = program.default if name == "default" else name
            passed = [
                (target, own if each.name == EVERYTHING else each.name)
                for each, target in self._imports[path]
                if (each.reexport and each.name in (own, EVERYTHING)) or (own and each.local == own)
            ]
            further = next(filter(None, (self._home(*each) for each in passed)), None)
            self._homes[path, name] = further or (
                (path, own) if own in program.values or own in program.types else None
            )
        return self._homes.get((path, name))
