"""Which other files some edits can affect, so that only those are resolved again."""

import re
from collections.abc import Collection, Mapping, Sequence

import msgspec

from paydown.core.facts import FileFacts
from paydown.languages.java.program import ClassDeclaration, Program, decode_program

_WORD = re.compile(r"[\w$]+")
_MOST_NAMES = 100  # searching for more takes longer than it saves

Classes = dict[tuple[str, ...], ClassDeclaration]


def reached(edits: Sequence[tuple[FileFacts, FileFacts]], others: Mapping[str, FileFacts]) -> Collection[str]:
    """Each edit is a file before and after, with empty facts where it does not exist."""
    versions = [(_program(before), _program(after)) for before, after in edits]
    names = {name for old, new in versions for name in _new_or_gone(old, new)}
    # A class that no other file names can matter to them only through a member that changed too.
    if len(names) > _MOST_NAMES or _containing(others, [name.encode() for name in names]):
        return others
    members: set[str] = set()
    for old, new in versions:
        changed = _changed_members(old, new, names)
        if changed is None or len(members := members | changed) > _MOST_NAMES:
            return others
    return _containing(others, [msgspec.msgpack.encode(name) for name in members])  # as a step holds them


def _program(facts: FileFacts) -> Program:
    return decode_program(facts.program) if facts.program else Program()


def _containing(files: Mapping[str, FileFacts], needles: Sequence[bytes]) -> set[str]:
    return {path for needle in needles for path, facts in files.items() if needle in facts.program}


def _new_or_gone(old: Program, new: Program) -> set[str]:
    """Classes, and the packages whose names could be taken for a class's."""
    keys = _classes(old).keys() ^ _classes(new).keys()
    packages = {part for package in {old.package} ^ {new.package} for part in package.split(".")}
    return {key[-1] for key in keys} | {part for part in packages if part[:1].isupper()}


def _changed_members(old: Program, new: Program, names: set[str]) -> set[str] | None:
    """The fields and methods that now resolve differently. None if code can be affected without naming any."""
    before, after = _classes(old), _classes(new)
    imports = {*old.imports} ^ {*new.imports} | {*old.static_imports} ^ {*new.static_imports}
    names = names | {name.rpartition(".")[2] for name in imports}
    changed: set[str] = set()
    for key in before.keys() & after.keys():
        outline = _outline(after[key])
        if "*" in names or _outline(before[key]) != outline or _mentions(outline, names):
            return None
        earlier, later = _members(before[key]), _members(after[key])
        changed |= {
            name
            for name in earlier.keys() | later.keys()
            if earlier.get(name) != later.get(name) or _mentions(later.get(name), names)
        }
    # Of two imports that clash, the order decides.
    return changed if _kept(old, imports) == _kept(new, imports) else None


def _classes(program: Program) -> Classes:
    """The named ones, by their package and their names from the outermost in."""
    keys: dict[int, tuple[str, ...]] = {-1: (program.package,)}
    found: Classes = {}
    for index, declared in enumerate(program.classes):
        if not declared.local:
            key = keys[index] = (*keys[declared.outer], declared.name)
            found.setdefault(key, declared)
    return found


def _outline(declared: ClassDeclaration) -> object:
    """A lambda implements a method, and a pattern takes a record apart, without naming either."""
    unnamed = declared.methods.items() if declared.kind in ("interface", "annotation", "record") else ()
    return declared.kind, declared.type_parameters, declared.supertypes, list(unnamed)


def _kept(program: Program, changed: set[str]) -> list[str]:
    return [name for name in program.imports + program.static_imports if name not in changed]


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
