"""Finds the names that Python's expressions use and its assignments bind."""

import re

from tree_sitter import Node

from paydown.languages.python.program import Usage
from paydown.languages.python.walk import GRAMMAR, IDENTIFIER, Handler, Walk, dotted_name, ignore
from paydown.parsing.syntax import by_kind

_DOTTED = re.compile(r"[^\W\d][\w.]*")
_GROUPS = by_kind(
    GRAMMAR,
    {
        "pattern_list tuple_pattern list_pattern tuple list parenthesized_expression expression_list "
        "list_splat_pattern dictionary_splat_pattern list_splat as_pattern_target": True
    },
)


def use(walk: Walk, node: Node, usage: Usage = "read") -> None:
    parts, expression = dotted_name(walk, node)
    if expression is not None:
        walk.visit(expression)
    elif parts[0] != walk.receiver:
        walk.mention(parts, node, usage)
    elif len(parts) == 2 and usage == "call":
        walk.method.own_calls.add(parts[1])
        return
    elif len(parts) > 1:
        walk.method.fields.add(parts[1])
    if usage == "call" and parts:
        walk.method.other_calls.add(parts[-1])


def _identifier(walk: Walk, node: Node) -> None:
    walk.mention([walk.text(node)], node)


def bind(walk: Walk, target: Node | None) -> None:
    if target is None:
        return
    if target.kind_id == IDENTIFIER:
        name = walk.text(target)
        if walk.in_class_body or walk.scope is walk.module_scope:
            _add_field(walk, name)
        if name in walk.scope.shared:
            walk.mention([name], target)
        if not walk.in_class_body:  # methods do not see the names in their class's body
            walk.scope.bound.add(name)
    elif target.kind_id in _GROUPS:
        for part in target.named_children:
            bind(walk, part)
    else:
        parts, expression = dotted_name(walk, target)
        if expression is None and len(parts) == 2 and parts[0] == walk.receiver:
            walk.classes[walk.owner].fields.append(parts[1])
        walk.visit(target)


def _add_field(walk: Walk, name: str) -> None:
    if walk.in_function or name.startswith("__") or name in ("_", "logger", "log"):
        return
    if name.isupper() or (not walk.in_class_body and name.lstrip("_")[:1].isupper()):  # or a type alias
        walk.classes[walk.owner].constants += 1
    else:
        walk.classes[walk.owner].fields.append(name)


def note_class(walk: Walk, variable: Node, named: Node | None) -> None:
    """Remembers the class that an annotation or a constructor call gives a local variable."""
    if named is None:
        return
    match = _DOTTED.match(walk.text(named).lstrip("'\"").removeprefix("Optional["))
    if match and variable.kind_id == IDENTIFIER:
        _note_class(walk, variable, match[0].split("."))


def _note_class(walk: Walk, variable: Node, parts: list[str]) -> None:
    if parts[-1].lstrip("_")[:1].isupper():
        walk.scope.classes.setdefault(walk.text(variable), parts)


def _assignment(walk: Walk, node: Node) -> None:
    target, *rest = node.named_children
    bind(walk, target)
    for part in rest:
        walk.visit(part)
    if walk.in_function and rest:
        if rest[0].type == "type":
            note_class(walk, target, rest[0])
        elif rest[0].type == "call" and target.kind_id == IDENTIFIER:
            parts, expression = dotted_name(walk, rest[0].named_children[0])
            if expression is None:
                _note_class(walk, target, parts)


def _call(walk: Walk, node: Node) -> None:
    children = node.named_children
    use(walk, children[0], "call")
    if walk.in_annotation and walk.text(children[0]).rpartition(".")[2] == "Doc":
        walk.docstrings.append(node)  # a parameter's, after PEP 727
    annotating, walk.in_annotation = walk.in_annotation, False
    if children[-1].named_child_count:
        walk.visit(children[-1])
    walk.in_annotation = annotating


def _annotation(walk: Walk, node: Node) -> None:
    annotating, walk.in_annotation = walk.in_annotation, True
    walk.visit_children(node)
    walk.in_annotation = annotating


def _subscript(walk: Walk, node: Node) -> None:
    annotating = walk.in_annotation
    walk.in_annotation = annotating and not walk.text(node.named_children[0]).endswith("Literal")
    walk.visit_children(node)
    walk.in_annotation = annotating


def _string(walk: Walk, node: Node) -> None:
    if walk.in_annotation:
        for name in _DOTTED.findall(walk.text(node)):
            walk.mention(name.split("."), node)
    elif node.named_child_count > 2:
        walk.visit_children(node)


def _comprehension(walk: Walk, node: Node) -> None:
    outer, in_class_body, walk.in_class_body = walk.scope, walk.in_class_body, False
    clauses = [child for child in node.named_children if child.type == "for_in_clause"]
    for source in clauses[0].children_by_field_name("right") if clauses else ():
        walk.visit(source)  # the first iterable belongs to the scope outside
    walk.open_scope()
    for child in node.named_children:
        if child.type != "for_in_clause":
            walk.visit(child)
            continue
        walk.method.complexity += 1
        walk.method.loops += 1
        bind(walk, child.child_by_field_name("left"))
        for source in child.children_by_field_name("right") if child != clauses[0] else ():
            walk.visit(source)
    walk.close_scope(outer)
    walk.in_class_body = in_class_body


def _decision(walk: Walk, node: Node) -> None:
    walk.method.complexity += 1
    walk.visit_children(node)


def _pattern_name(walk: Walk, node: Node) -> None:
    """In a `case`, a lone name captures, unless it names the class to match."""
    parts = [walk.text(part) for part in node.named_children]
    if len(parts) > 1 or (node.parent is not None and node.parent.type == "class_pattern"):
        walk.mention(parts, node)
    elif walk.in_function:
        walk.scope.bound.update(parts)


HANDLERS: dict[int, Handler] = by_kind(
    GRAMMAR,
    {
        "identifier": _identifier,
        "attribute": use,
        "call": _call,
        "assignment named_expression": _assignment,
        "as_pattern_target": bind,
        "keyword_argument keyword_pattern": lambda walk, node: walk.visit(node.named_children[-1]),
        "type": _annotation,
        "subscript generic_type": _subscript,
        "member_type": lambda walk, node: walk.visit(node.named_children[0]),
        "string": _string,
        "list_comprehension set_comprehension dictionary_comprehension generator_expression": _comprehension,
        "boolean_operator conditional_expression if_clause except_clause": _decision,
        "dotted_name": _pattern_name,
        "comment integer float true false none string_start string_content string_end": ignore,
    },
)
