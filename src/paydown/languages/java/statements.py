"""Steps for Java's statements, local variables and patterns."""

from tree_sitter import Node

from paydown.languages.java import program as p
from paydown.languages.java.expressions import first_known, visit_expecting
from paydown.languages.java.walk import GRAMMAR, Handler, Walk, constant, visit_children
from paydown.parsing.syntax import by_kind, first_line


def declare_variable(walk: Walk, node: Node, declared: int, inferred: int = p.UNKNOWN) -> None:
    """Declares the variable that `node` names. Its type is `declared`, or without one its value's."""
    if dimensions := node.child_by_field_name("dimensions"):
        declared = walk.emit(p.ARRAY, declared, walk.text(dimensions).count("["))
    name = walk.text(node.child_by_field_name("name"))
    walk.declare(name, declared or inferred)
    if node.type != "enhanced_for_statement" and (value := node.child_by_field_name("value")):
        actual = visit_expecting(walk, value, declared)
        walk.variables[name] = declared or actual


def _declared_type(walk: Walk, node: Node) -> int:
    """Visits a declaration's annotations and type."""
    first = node.named_child(0)
    if first is not None and first.type == "modifiers":
        walk.visit(first)
    declared = node.child_by_field_name("type")
    return p.UNKNOWN if declared is None or walk.text(declared) == "var" else walk.emit_type(declared)


def _local_variables(walk: Walk, node: Node) -> int:
    declared = _declared_type(walk, node)
    for declarator in node.children_by_field_name("declarator"):
        walk.method.variables += 1
        declare_variable(walk, declarator, declared)
    return p.UNKNOWN


def _parameter(walk: Walk, node: Node) -> int:
    if node.child_by_field_name("name") is None:  # a resource that names an existing variable
        return visit_children(walk, node)
    declare_variable(walk, node, _declared_type(walk, node))
    return p.UNKNOWN


def _spread_parameter(walk: Walk, node: Node) -> int:
    declare_variable(walk, node.named_children[-1], walk.emit(p.ARRAY, _declared_type(walk, node), 1))
    return p.UNKNOWN


def _catch_parameter(walk: Walk, node: Node) -> int:
    caught = p.UNKNOWN
    for child in node.named_children:
        if child.type == "modifiers":
            walk.visit(child)
        elif child.type == "catch_type":
            for slot in [walk.visit(alternative) for alternative in child.named_children]:
                caught = walk.emit(p.EITHER, caught, slot) if caught else slot
    declare_variable(walk, node, caught)
    return p.UNKNOWN


def _scoped(walk: Walk, node: Node) -> int:
    mark = walk.open_scope()
    visit_children(walk, node)
    walk.close_scope(mark)
    return p.UNKNOWN


def _descend(walk: Walk) -> None:
    walk.depth += 1
    if walk.depth > walk.method.nesting:
        walk.method.nesting = walk.depth


def _nested(walk: Walk, node: Node) -> int:
    _descend(walk)
    _scoped(walk, node)
    walk.depth -= 1
    return p.UNKNOWN


def _if(walk: Walk, node: Node | None) -> int:
    """An `else if` chain is one level. A pattern's variable may outlive it, so it opens no scope."""
    _descend(walk)
    while node is not None and node.type == "if_statement":
        walk.method.complexity += 1
        walk.visit(node.child_by_field_name("condition"))
        walk.visit(node.child_by_field_name("consequence"))
        node = node.child_by_field_name("alternative")
    walk.visit(node)
    walk.depth -= 1
    return p.UNKNOWN


def _loop(walk: Walk, node: Node) -> int:
    walk.method.complexity += 1
    walk.method.loops += 1
    if node.type != "enhanced_for_statement":
        return _nested(walk, node)
    _descend(walk)
    mark = walk.open_scope()
    walk.method.variables += 1
    declared, iterable = _declared_type(walk, node), walk.visit(node.child_by_field_name("value"))
    declare_variable(walk, node, declared or walk.emit(p.ELEMENT, iterable))
    walk.visit(node.child_by_field_name("body"))
    walk.close_scope(mark)
    walk.depth -= 1
    return p.UNKNOWN


def _catch(walk: Walk, node: Node) -> int:
    walk.method.complexity += 1
    return _scoped(walk, node)


def _switch(walk: Walk, node: Node) -> int:
    selector = walk.visit(node.child_by_field_name("condition"))
    _descend(walk)
    mark, before = walk.open_scope(), len(walk.results)
    values = []
    for group in node.named_children[-1].named_children:
        for child in group.named_children:
            if child.type == "switch_label":
                _label(walk, child, selector)
            else:
                values.append(walk.visit(child))
    walk.close_scope(mark)
    walk.depth -= 1
    return first_known(values + walk.results[before:])


def _label(walk: Walk, node: Node, selector: int) -> None:
    walk.method.complexity += node.named_child_count > 0
    for child in node.named_children:
        if child.type == "identifier" and walk.variables.get(walk.text(child)) is None:
            walk.emit(p.CASE, first_line(child), selector, walk.text(child))
        else:
            walk.visit(child)


def _result(walk: Walk, node: Node) -> int:
    walk.method.returns += node.type == "return_statement"
    for value in node.named_children:
        walk.results.append(visit_expecting(walk, value, walk.returns))
    return p.UNKNOWN


def _instanceof(walk: Walk, node: Node) -> int:
    walk.visit(node.child_by_field_name("left"))
    walk.visit(node.child_by_field_name("pattern"))
    tested = walk.visit(node.child_by_field_name("right"))
    if name := node.child_by_field_name("name"):
        walk.declare(walk.text(name), tested)
    return p.BOOLEAN


def _pattern(walk: Walk, node: Node, inferred: int = p.UNKNOWN) -> int:
    parts = [child for child in node.named_children if child.type != "modifiers"]
    if len(parts) < 2:
        return p.UNKNOWN
    matched = inferred if parts[0].text == b"var" else walk.emit_type(parts[0])
    if node.type != "record_pattern":
        walk.declare(walk.text(parts[-1]), matched)
        return p.UNKNOWN
    for position, component in enumerate(parts[-1].named_children):
        _pattern(walk, component, walk.emit(p.COMPONENT, matched, position))
    return p.UNKNOWN


HANDLERS: dict[int, Handler] = by_kind(
    GRAMMAR,
    {
        "local_variable_declaration": _local_variables,
        "formal_parameter resource": _parameter,
        "spread_parameter": _spread_parameter,
        "catch_formal_parameter": _catch_parameter,
        "block constructor_body": _scoped,
        "try_statement try_with_resources_statement synchronized_statement": _nested,
        "if_statement": _if,
        "for_statement enhanced_for_statement while_statement do_statement": _loop,
        "catch_clause": _catch,
        "switch_expression": _switch,
        "return_statement yield_statement": _result,
        "expression_statement": lambda walk, node: walk.visit(node.named_child(0)),
        "labeled_statement": lambda walk, node: walk.visit(node.named_children[-1]),
        "break_statement continue_statement receiver_parameter modifier visibility": constant(p.UNKNOWN),
        "instanceof_expression": _instanceof,
        "type_pattern record_pattern": _pattern,
    },
)
