"""Names for the languages whose units are files and whose components are folders."""

from posixpath import dirname

from paydown.core.facts import Access, ClassFacts, LinkedClass, Unit, encode_accesses


def file_unit(path: str, language: str, loc: int, other_paths: tuple[str, ...] = ()) -> Unit:
    folder = dirname(path)
    return Unit(
        path,
        folder or ".",
        tuple(filter(None, folder.split("/"))),
        language,
        path,
        1,
        loc,
        "module",
        other_paths,
    )


def class_name(unit: str, relative: str) -> str:
    return f"{unit}::{relative}" if relative else unit


def linked_class(
    unit: str, relative: str, path: str, facts: ClassFacts, uses: set[str], accesses: list[Access]
) -> LinkedClass:
    name = class_name(unit, relative)
    others = encode_accesses([access for access in accesses if access[1] != name])
    return LinkedClass(
        name, unit, path, facts, frozenset(uses - {name}), others, name + ("." if facts.name else "::")
    )


def keep_own_members(facts: ClassFacts) -> None:
    """Of the names that its methods touched, keeps the fields."""
    facts.fields = list(dict.fromkeys(facts.fields))
    state = set(facts.fields)
    for method in facts.methods:
        method.fields &= state
