"""Steps for Java's expressions."""

from tree_sitter import Node

from paydown.languages.java import program as p
from paydown.languages.java.walk import GRAMMAR, Handler, Walk, constant, visit_children
from paydown.parsing.syntax import by_kind, first_line, last_line

_ARITHMETIC = frozenset(("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"))
_TELLING_NOTHING = (p.UNKNOWN, p.NULL)
_SELF_PROMOTING = (p.INT, p.LONG, p.FLOAT, p.DOUBLE)
_FUNCTIONS = by_kind(GRAMMAR, {"lambda_expression method_reference": True})


def visit_expecting(walk: Walk, node: Node, expected: int) -> int:
    """Visits an expression whose type, or whose lambda's parameters, may follow from its context."""
    kind = node.kind_id
    handler = _CONTEXTUAL.get(kind)
    return handler(walk, node, expected) if handler else walk.handlers.get(kind, visit_children)(walk, node)


def emit_call(
    walk: Walk,
    line: int,
    receiver: int,
    name: str,
    arguments: Node | None,
    expected: int = p.UNKNOWN,
    explicit: Node | None = None,
) -> int:
    """As in javac, lambdas are typed after the overload is chosen, and then refine the call's type."""
    slots: list[int] = []
    deferred = []
    for argument in arguments.named_children if arguments and arguments.named_child_count else ():
        shape = _deferred_shape(argument) if argument.kind_id in _CONTEXTUAL else None
        if shape is not None:
            deferred.append((len(slots), argument))
        slots.append(walk.visit(argument) if shape is None else shape)
    types = [walk.emit_type(given) for given in explicit.named_children] if explicit else ()
    result = call = walk.emit(p.CALL, line, receiver, name, slots, expected, types)
    for position, argument in deferred:
        actual = visit_expecting(walk, argument, walk.emit(p.ARGUMENT, call, position))
        result = walk.emit(p.BIND, call, position, actual)
    return result


def _deferred_shape(argument: Node) -> int | None:
    kind = argument.type
    if kind == "method_reference":
        return p.REFERENCE_SHAPE
    if kind == "lambda_expression":
        return p.LAMBDA_SHAPE - len(_lambda_parameters(argument))
    if kind == "method_invocation":  # such as comparing(x -> ...), whose x only the outer call can type
        *head, inner = argument.named_children
        if head[0].type in ("identifier", "field_access") and any(
            child.kind_id in _FUNCTIONS for child in inner.named_children
        ):
            return p.UNKNOWN
    return None


def _identifier(walk: Walk, node: Node) -> int:
    name = walk.text(node)
    slot = walk.variables.get(name)
    if slot is not None:
        return slot
    walk.method.fields.add(name)
    return walk.emit(p.NAME, first_line(node), name)


def _receiver(walk: Walk, parts: list[Node]) -> int:
    slot = walk.visit(parts[0])
    if len(parts) > 2 and parts[1].type == "super":
        return walk.emit(p.SUPER, slot)
    return slot


def _field_access(walk: Walk, node: Node) -> int:
    parts = node.named_children
    receiver, name = _receiver(walk, parts), walk.text(parts[-1])
    if name == "this":
        return receiver
    if receiver == walk.this:
        walk.method.fields.add(name)
    return walk.emit(p.FIELD, last_line(node), receiver, name)


def _invocation(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    parts = node.named_children
    arguments = parts.pop()
    name = walk.text(parts[-1])
    receiver = _receiver(walk, parts) if len(parts) > 1 else p.NO_RECEIVER
    own = receiver in (p.NO_RECEIVER, walk.this)
    (walk.method.own_calls if own else walk.method.other_calls).add(name)
    explicit = node.child_by_field_name("type_arguments") if len(parts) > 2 else None
    return emit_call(walk, first_line(parts[-1]), receiver, name, arguments, expected, explicit)


def _constructor_invocation(walk: Walk, node: Node) -> int:
    walk.visit(node.child_by_field_name("object"))
    keyword = node.child_by_field_name("constructor") or node
    receiver = walk.emit(p.SUPER, walk.this) if keyword.type == "super" else walk.this
    return emit_call(
        walk, first_line(keyword), receiver, p.CONSTRUCTOR, node.child_by_field_name("arguments")
    )


def _creation(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    created = node.child_by_field_name("type")
    if created is None:
        return visit_children(walk, node)
    parts = node.named_children
    qualifiers = [walk.visit(part) for part in parts[: parts.index(created)]]
    if node.children[0].type != "new" and qualifiers:  # outer.new Inner()
        slot = walk.emit(p.FIELD, first_line(created), qualifiers[0], walk.text(created).partition("<")[0])
    else:
        slot = walk.emit_type(created)
    arguments = node.child_by_field_name("arguments")
    result = emit_call(walk, first_line(created), slot, p.CONSTRUCTOR, arguments, expected)
    if parts[-1].type == "class_body":
        walk.visit(parts[-1])
    return result


def _lambda_parameters(node: Node) -> list[Node]:
    parameters = node.named_children[0]
    return [parameters] if parameters.type == "identifier" else parameters.named_children


def _lambda(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    mark = walk.open_scope()
    for position, parameter in enumerate(_lambda_parameters(node)):
        if parameter.type == "identifier" or walk.text(parameter.child_by_field_name("type")) == "var":
            name = walk.text(parameter.child_by_field_name("name") or parameter)
            walk.declare(name, walk.emit(p.PARAMETER, expected, position))
        else:
            walk.visit(parameter)
    outer = walk.returns, walk.results
    walk.returns, walk.results = walk.emit(p.PARAMETER, expected, -1), []
    result = visit_expecting(walk, node.named_children[-1], walk.returns) or first_known(walk.results)
    walk.returns, walk.results = outer
    walk.close_scope(mark)
    return walk.emit(p.LAMBDA, expected, result)


def first_known(slots: list[int]) -> int:
    for slot in slots:
        if slot not in _TELLING_NOTHING:
            return slot
    return p.UNKNOWN


def _reference(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    receiver, name = walk.visit(node.named_children[0]), walk.text(node.children[-1])
    if receiver == walk.this:
        walk.method.own_calls.add(name)
    return walk.emit(
        p.REFERENCE, last_line(node), receiver, p.CONSTRUCTOR if name == "new" else name, expected
    )


def _assignment(walk: Walk, node: Node) -> int:
    parts = node.named_children
    target = walk.visit(parts[0])
    visit_expecting(walk, parts[-1], target)
    return target


def _binary(walk: Walk, node: Node) -> int:
    parts = node.children
    left, right, operator = walk.visit(parts[0]), walk.visit(parts[-1]), parts[1].type
    if operator not in _ARITHMETIC:
        walk.method.complexity += operator in ("&&", "||")
        return p.BOOLEAN
    if left == right and left in _SELF_PROMOTING:
        return left
    return p.STRING if p.STRING in (left, right) else walk.emit(p.ARITHMETIC, left, right)


def _conditional(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    walk.method.complexity += 1
    parts = node.named_children
    walk.visit(parts[0])
    first = visit_expecting(walk, parts[-2], expected)
    return walk.emit(p.EITHER, first, visit_expecting(walk, parts[-1], expected))


def _cast(walk: Walk, node: Node) -> int:
    *types, value = node.named_children
    slots = [walk.visit(named) for named in types]
    visit_expecting(walk, value, first_known(slots))
    return first_known(slots)


def _operand(walk: Walk, node: Node, expected: int = p.UNKNOWN) -> int:
    return first_known([visit_expecting(walk, child, expected) for child in node.named_children])


def _array_access(walk: Walk, node: Node) -> int:
    slots = [walk.visit(child) for child in node.named_children]
    return walk.emit(p.ELEMENT, slots[0])


def _array_creation(walk: Walk, node: Node) -> int:
    element, dimensions = p.UNKNOWN, 0
    for child in node.named_children:
        if child == node.child_by_field_name("type"):
            element = walk.emit_type(child)
        elif child.type == "dimensions":
            dimensions += walk.text(child).count("[")
        else:
            dimensions += child.type == "dimensions_expr"
            walk.visit(child)
    return walk.emit(p.ARRAY, element, dimensions)


def _class_literal(walk: Walk, node: Node) -> int:
    return walk.emit(p.FIELD, last_line(node), walk.visit(node.named_children[0]), "class")


def _annotation(walk: Walk, node: Node) -> int:
    name, *arguments = node.named_children
    annotation = walk.emit_type(name)
    for argument in arguments[0].named_children if arguments else ():
        if argument.type == "element_value_pair":
            key, *values = argument.named_children
            walk.emit(p.CALL, first_line(key), annotation, walk.text(key), (), p.UNKNOWN, ())
            walk.visit(values[-1] if values else None)
        else:
            walk.visit(argument)
    return p.UNKNOWN


_CONTEXTUAL = by_kind(
    GRAMMAR,
    {
        "lambda_expression": _lambda,
        "method_reference": _reference,
        "method_invocation": _invocation,
        "object_creation_expression": _creation,
        "ternary_expression": _conditional,
        "parenthesized_expression": _operand,
    },
)

HANDLERS: dict[int, Handler] = {
    **_CONTEXTUAL,
    **by_kind(
        GRAMMAR,
        {
            "identifier": _identifier,
            "this": lambda walk, node: walk.this,
            "super": lambda walk, node: walk.emit(p.SUPER, walk.this),
            "field_access": _field_access,
            "explicit_constructor_invocation": _constructor_invocation,
            "assignment_expression": _assignment,
            "binary_expression": _binary,
            "cast_expression": _cast,
            "unary_expression update_expression": _operand,
            "array_access": _array_access,
            "array_creation_expression": _array_creation,
            "class_literal": _class_literal,
            "annotation marker_annotation": _annotation,
            "type_identifier scoped_type_identifier generic_type array_type annotated_type": Walk.emit_type,
            "integral_type floating_point_type boolean_type": Walk.emit_type,
            "string_literal": constant(p.STRING),
            "character_literal": constant(p.CHAR),
            "true false": constant(p.BOOLEAN),
            "null_literal": constant(p.NULL),
            "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": (
                lambda walk, node: p.LONG if walk.text(node).endswith(("l", "L")) else p.INT
            ),
            "decimal_floating_point_literal hex_floating_point_literal": (
                lambda walk, node: p.FLOAT if walk.text(node).endswith(("f", "F")) else p.DOUBLE
            ),
        },
    ),
}
