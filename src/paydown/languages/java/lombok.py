"""Declares the members that Lombok generates, so that call chains resolve through them."""

from collections.abc import Mapping

from tree_sitter import Node

from paydown.languages.java.program import ClassDeclaration, MethodDeclaration
from paydown.parsing.syntax import text

_GETTERS = frozenset(("@Getter", "@Data", "@Value"))
_SETTERS = frozenset(("@Setter", "@Data"))


def add_accessors(owner: ClassDeclaration, field: str, annotations: Mapping[str, Node]) -> None:
    """`annotations` are the field's and its class's together."""
    kind = owner.fields[field]
    style = text(annotations.get("@Accessors")).replace(" ", "")
    fluent = "fluent=true" in style
    flag = kind == "boolean"
    stem = field[2:] if flag and field.startswith("is") and field[2:3].isupper() else field
    title = stem[:1].upper() + stem[1:]
    if not _GETTERS.isdisjoint(annotations):
        _add(owner, field if fluent else ("is" if flag else "get") + title, [], kind)
    if not _SETTERS.isdisjoint(annotations):
        chained = "chain=true" in style or (fluent and "chain=false" not in style)
        _add(owner, field if fluent else "set" + title, [kind], owner.name if chained else "void")
    if "@With" in annotations:
        _add(owner, "with" + title, [kind], owner.name)


def add_builder(declarations: list[ClassDeclaration], index: int) -> None:
    owner = declarations[index]
    name = owner.name + "Builder"
    builder = next(
        (inner for inner in declarations[index:] if (inner.outer, inner.name) == (index, name)), None
    )
    if builder is None:
        builder = ClassDeclaration(name, "class", index, owner.facts)
        declarations.append(builder)
    for field, kind in owner.fields.items():
        _add(builder, field, [kind], name)
    _add(builder, "build", [], owner.name)
    _add(owner, "builder", [], name)
    _add(owner, "toBuilder", [], name)


def _add(owner: ClassDeclaration, name: str, parameters: list[str], returns: str) -> None:
    owner.methods.setdefault(name, []).append(MethodDeclaration(parameters, returns))
