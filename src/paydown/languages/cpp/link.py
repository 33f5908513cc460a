"""Pairs headers with their sources, weighs includes, and joins each class with the methods defined outside it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname

import msgspec

from paydown.core.facts import Access, ClassFacts, Link, Linked, LinkedClass
from paydown.languages.cpp.includes import IncludeResolver
from paydown.languages.cpp.program import SOURCES, Program
from paydown.parsing.file_units import class_name, file_unit, keep_own_members, linked_class
from paydown.parsing.language import ParsedFiles
from paydown.parsing.tally import Mentions

Included = Mapping[str, Mapping[str, int]]
"""For each file, the files that it includes, with the line that does so."""
Part = tuple[str, ClassFacts, Mentions]


def link(files: ParsedFiles) -> Linked:
    programs = {
        path: msgspec.msgpack.decode(files.facts[path].program, type=Program) for path in files.analysed
    }
    resolver = IncludeResolver(files.tree)
    included = {
        path: {
            target: each.line
            for each in program.includes[::-1]
            if (target := resolver.resolve(path, each)) and target != path and target in programs
        }
        for path, program in programs.items()
    }
    unit_of, members = _pair_up(included), defaultdict(list)
    for path in sorted(programs, key=lambda path: path != unit_of[path]):
        members[unit_of[path]].append(path)
    units = [
        file_unit(name, "cpp", sum(files.facts[path].loc for path in paths), tuple(paths[1:]))
        for name, paths in members.items()
    ]
    links = [found for path in programs for found in _links(path, programs, included[path], unit_of)]
    classes = []
    for name, paths in members.items():
        visible = dict.fromkeys(target for path in paths for target in (*included[path], path))
        owners = {symbol: unit_of[target] for target in visible for symbol in programs[target].declared}
        known = {
            each.name
            for path in paths
            for each in files.facts[path].classes
            if each.name.rpartition(".")[2] in programs[path].declared
        }
        owners |= {
            each.name.rpartition(".")[2]: class_name(
                unit_of[target], _without_namespace(each.name, known) if target in paths else each.name
            )
            for target in visible
            for each in files.facts[target].classes[1:]
        }
        parts: dict[str, list[Part]] = defaultdict(list)
        for path in paths:
            for facts, mentions in zip(files.facts[path].classes, programs[path].mentions, strict=True):
                parts[_without_namespace(facts.name, known)].append((path, facts, mentions))
        joined = (_joined(name, relative, each, owners) for relative, each in parts.items())
        classes += [
            each for each in joined if each.facts.kind != "module" or each.facts.methods or each.facts.fields
        ]
    return Linked(units, links, classes)


def _without_namespace(name: str, classes: set[str]) -> str:
    """A source may write `lib::Cart::add`, and only its header shows that `lib` is no class."""
    rest = name
    while "." in rest and rest.partition(".")[0] not in classes:
        rest = rest.partition(".")[2]
        if rest in classes:
            return rest
    return name


def _pair_up(included: Included) -> dict[str, str]:
    """A header belongs to the source of its stem in its folder, or else to the only such source that includes it."""
    sources = defaultdict(list)
    for path in included:
        if path.endswith(SOURCES):
            sources[basename(path).rpartition(".")[0]].append(path)
    unit_of = {}
    for path in included:
        namesakes = [] if path.endswith(SOURCES) else sources[basename(path).rpartition(".")[0]]
        beside, users = (
            [each for each in namesakes if dirname(each) == dirname(path)],
            [each for each in namesakes if path in included[each]],
        )
        unit_of[path] = beside[0] if beside else users[0] if len(users) == 1 else path
    return unit_of


def _links(
    path: str, programs: Mapping[str, Program], targets: Mapping[str, int], unit_of: Mapping[str, str]
) -> Iterator[Link]:
    """A member's name counts only in a file that also names something that the header declares."""
    own = programs[path]
    lines: dict[str, set[int]] = defaultdict(set)
    for mentions in own.mentions:
        for name, where in mentions.lines.items():
            lines[name] |= where
    bases = {base for mentions in own.mentions for base in mentions.bases}
    for target, line in sorted(targets.items()):
        names = programs[target].declared & lines.keys()
        if names:
            names |= (programs[target].members & lines.keys()) - own.members
        used = tuple(sorted({each for name in names for each in lines[name]})) or (line,)
        yield Link(
            unit_of[path],
            unit_of[target],
            path,
            target,
            used,
            "runtime",
            not bases.isdisjoint(names),
            (line,),
        )


def _joined(unit: str, relative: str, parts: list[Part], owners: Mapping[str, str]) -> LinkedClass:
    """The class is placed in the file that has most of its code."""
    parts = sorted(parts, key=lambda part: -sum(method.loc for method in part[1].methods))
    (path, main, mentions), pieces = parts[0], [facts for _, facts, _ in parts]
    facts = msgspec.structs.replace(
        main,
        loc=sum(each.loc for each in pieces),
        whole_loc=sum(each.whole_loc for each in pieces),
        inherits=any(each.inherits for each in pieces),
        fields=[name for each in pieces for name in each.fields],
        constants=sum(each.constants for each in pieces),
        methods=[
            msgspec.structs.replace(method, path=home * (home != path))
            for home, each, _ in parts
            for method in each.methods
        ],
    )
    keep_own_members(facts)
    accesses: list[Access] = [
        (line, owners[root], member or root, True) for line, root, member in mentions.calls if root in owners
    ]
    return linked_class(
        unit,
        relative,
        path,
        facts,
        {owners[name] for _, _, named in parts for name in named.lines if name in owners},
        accesses,
    )
