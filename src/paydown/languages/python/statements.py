"""Python's imports and control flow."""

import re

from tree_sitter import Node

from paydown.languages.python.expressions import bind
from paydown.languages.python.program import Import
from paydown.languages.python.walk import GRAMMAR, Handler, Walk, ignore
from paydown.parsing.syntax import by_kind, first_line, text

_CHECKING = r"(?:(?:\w+\.)?_?TYPE_CHECKING|MYPY)"
_ONLY_WHEN_CHECKING = re.compile(rf"\(?\s*(?:{_CHECKING}|False)\s*\)?(?:\s+and\s(?!.*\bor\b).*)?", re.DOTALL)
_ONLY_AT_RUNTIME = re.compile(rf"not\s+{_CHECKING}")


def _import(walk: Walk, node: Node) -> None:
    source = "".join(walk.text(node.child_by_field_name("module_name")).replace("\\", "").split())
    module = source.lstrip(".")
    if any(child.type == "wildcard_import" for child in node.named_children):
        walk.imports.append(Import(len(source) - len(module), module, "*", first_line(node), walk.kind))
    for imported in node.children_by_field_name("name"):
        name = "".join(walk.text(imported.child_by_field_name("name") or imported).split())
        spelling = (walk.text(imported.child_by_field_name("alias")) or name).split(".")
        walk.scope.imported.setdefault(spelling[0], []).append((len(walk.imports), spelling))
        target = (module, name) if source else (name, "")
        walk.imports.append(Import(len(source) - len(module), *target, first_line(node), walk.kind))


def _nested(walk: Walk, node: Node) -> None:
    walk.depth += 1
    walk.method.nesting = max(walk.method.nesting, walk.depth)
    if node.type == "if_statement":
        _branches(walk, node)
    else:
        walk.visit_children(node)
    walk.depth -= 1


def _branches(walk: Walk, node: Node) -> None:
    outer = remaining = walk.kind
    for branch in (node, *node.children_by_field_name("alternative")):
        condition = branch.child_by_field_name("condition")
        walk.method.complexity += condition is not None
        walk.visit(condition)
        written = walk.text(condition)
        walk.kind = "type-only" if _ONLY_WHEN_CHECKING.fullmatch(written) else remaining
        walk.visit(branch.child_by_field_name("consequence") or branch.child_by_field_name("body"))
        if _ONLY_AT_RUNTIME.fullmatch(written):
            remaining = "type-only"
    walk.kind = outer


def _loop(walk: Walk, node: Node) -> None:
    walk.method.complexity += 1
    walk.method.loops += 1
    target = node.child_by_field_name("left")
    if target is not None and walk.in_function:
        bind(walk, target)
    _nested(walk, node)


def _case(walk: Walk, node: Node) -> None:
    walk.method.complexity += walk.text(node.named_child(0)) != "_"
    walk.visit_children(node)


def _return(walk: Walk, node: Node) -> None:
    walk.method.returns += 1
    walk.visit_children(node)


def _expression(walk: Walk, node: Node) -> None:
    if node.named_child_count != 1:
        walk.visit_children(node)
        return
    child = node.named_child(0)
    if child is not None and child.type == "string":
        walk.docstrings.append(node)
    walk.visit(child)


HANDLERS: dict[int, Handler] = by_kind(
    GRAMMAR,
    {
        "import_statement import_from_statement": _import,
        "future_import_statement": ignore,
        "if_statement try_statement with_statement match_statement": _nested,
        "for_statement while_statement": _loop,
        "case_clause": _case,
        "return_statement": _return,
        "expression_statement": _expression,
        "global_statement nonlocal_statement": lambda walk, node: walk.scope.shared.update(
            map(text, node.named_children)
        ),
    },
)
