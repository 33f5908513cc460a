"""Which other files an edit can affect, so that only those are resolved again."""

import re
from collections.abc import Iterator

import msgspec

from paydown.core.facts import FileFacts
from paydown.languages.java.program import ClassDeclaration, Program, decode_program

_WORD = re.compile(r"[\w$]+")


def changed_members(before: FileFacts, after: FileFacts) -> set[str] | None:
    """The names of the fields and methods that now resolve differently. None if any file may be affected."""
    old, new = decode_program(before.program), decode_program(after.program)
    imports = {*old.imports} ^ {*new.imports} | {*old.static_imports} ^ {*new.static_imports}
    imported = {name.rpartition(".")[2] for name in imports}
    outline = _outline(after, new)
    if "*" in imported or _outline(before, old) != outline or _mentions(outline, imported):
        return None
    if _kept(old, imports) != _kept(new, imports):  # of two that clash, the order decides
        return None
    changed = set()
    for was, now in zip(_named(old), _named(new), strict=True):
        earlier, later = _members(was), _members(now)
        changed |= {
            name
            for name in earlier.keys() | later.keys()
            if earlier.get(name) != later.get(name) or _mentions(later.get(name), imported)
        }
    return changed


def may_use(facts: FileFacts, members: set[str]) -> bool:
    """A step holds the name of each member that it looks up."""
    return any(msgspec.msgpack.encode(name) in facts.program for name in members)


def _outline(facts: FileFacts, program: Program) -> object:
    """What code can depend on without naming it."""
    classes = [
        (each.name, each.kind, each.facts, each.type_parameters, each.supertypes, _implicit(each))
        for each in _named(program)
    ]
    return program.package, [declared.name for declared in facts.classes], classes


def _implicit(declared: ClassDeclaration) -> list[object]:
    """A lambda implements a method, and a pattern takes a record apart."""
    return list(declared.methods.items()) if declared.kind in ("interface", "annotation", "record") else []


def _kept(program: Program, changed: set[str]) -> list[str]:
    return [name for name in program.imports + program.static_imports if name not in changed]


def _named(program: Program) -> Iterator[ClassDeclaration]:
    return (each for each in program.classes if not each.local)


def _members(declared: ClassDeclaration) -> dict[str, object]:
    return {
        name: (declared.fields.get(name), name in declared.private_fields, declared.methods.get(name))
        for name in declared.fields.keys() | declared.methods.keys()
    }


def _mentions(declaration: object, names: set[str]) -> bool:
    if isinstance(declaration, str):
        return not names.isdisjoint(_WORD.findall(declaration))
    if isinstance(declaration, msgspec.Struct):
        declaration = msgspec.structs.astuple(declaration)
    return isinstance(declaration, list | tuple) and any(_mentions(part, names) for part in declaration)
