"""Reads the headers of Java declarations."""

import re

from tree_sitter import Node

from paydown.core.facts import MethodRole
from paydown.languages.java.program import CONSTRUCTOR, MethodDeclaration, TypeParameters
from paydown.parsing.syntax import text

_ACCESSOR_BODY = re.compile(
    rb"\{\s*(?:return\s+(?:this\.)?\w+;|(?:this\.)?\w+\s*=\s*\w+;(?:\s*return this;)?)\s*\}"
)
_LONGEST_ACCESSOR = 300


def modifiers(node: Node) -> dict[str, Node]:
    """The keywords, and the annotations as `@SimpleName`."""
    first = node.named_child(0)
    if first is None or first.type != "modifiers":
        return {}
    found = {}
    for child in first.children:
        name = child.child_by_field_name("name")
        found["@" + text(name).rpartition(".")[2] if name else text(child)] = child
    return found


def type_parameters(node: Node) -> TypeParameters:
    declared = node.child_by_field_name("type_parameters")
    result: TypeParameters = []
    for parameter in declared.named_children if declared else ():
        parts = {child.type: child for child in parameter.named_children}
        bounds = parts["type_bound"].named_children if "type_bound" in parts else []
        result.append((text(parts.get("type_identifier")), [text(bound) for bound in bounds]))
    return result


def supertypes(node: Node) -> list[Node]:
    found = []
    for clause in node.named_children:
        if clause.type == "superclass":
            found += clause.named_children
        elif clause.type in ("super_interfaces", "extends_interfaces"):
            found += listed_types(clause)
    return found


def listed_types(clause: Node) -> list[Node]:
    return [listed for group in clause.named_children for listed in group.named_children]


def declared_type(declaration: Node, variable: Node) -> str:
    """Brackets may follow the variable's name, and varargs are an array."""
    written = text(declaration.child_by_field_name("type")) + text(variable.child_by_field_name("dimensions"))
    return written + "[]" if declaration.type == "spread_parameter" else written


def parameters(node: Node) -> list[Node]:
    declared = node.child_by_field_name("parameters")
    listed = declared.named_children if declared else []
    return [parameter for parameter in listed if parameter.type in ("formal_parameter", "spread_parameter")]


def method_declaration(node: Node, private: bool = False) -> tuple[str, MethodDeclaration]:
    """Also reads a record's header, as its constructor."""
    formals = parameters(node)
    returns = declared_type(node, node)
    return text(node.child_by_field_name("name")) if returns else CONSTRUCTOR, MethodDeclaration(
        parameters=[declared_type(formal, formal) for formal in formals],
        returns=returns,
        type_parameters=[] if node.type == "record_declaration" else type_parameters(node),
        varargs=bool(formals) and formals[-1].type == "spread_parameter",
        abstract=node.child_by_field_name("body") is None,
        private=private,
    )


def method_role(name: str, body: Node | None) -> MethodRole:
    if name == CONSTRUCTOR:
        return "constructor"
    if body is None:
        return "abstract"
    short = body.end_byte - body.start_byte < _LONGEST_ACCESSOR
    return "accessor" if short and _ACCESSOR_BODY.fullmatch(body.text or b"") else "method"
