"""Facts for Python's classes and functions."""

import re

from tree_sitter import Node

from paydown.core.facts import ClassFacts, ClassKind, MethodFacts, MethodRole
from paydown.languages.python.expressions import bind, note_class, use
from paydown.languages.python.walk import GRAMMAR, Handler, Scope, Walk
from paydown.parsing.syntax import by_kind, first_line, last_line, text

_KIND_BY_BASE: dict[str, ClassKind] = {
    "Protocol": "interface",
    "Interface": "interface",
    "ABC": "abstract",
    "ABCMeta": "abstract",
    "NamedTuple": "record",
    "TypedDict": "record",
    "dataclass": "record",
    **dict.fromkeys(("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"), "enum"),
}
_MARKER_BASES = frozenset(("object", "Generic", "Protocol", "ABC"))
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__")
_EMPTY = re.compile(r"pass|\.\.\.|raise NotImplementedError\b.*", re.DOTALL)
_ACCESSOR = re.compile(r"return self\.\w+|self\.\w+ = \w+")
_LAST_NAME = re.compile(r"(\w+)\s*(?:[\[(]|$)")


def finish_class(facts: ClassFacts) -> None:
    """Sorts what methods touched on their own object into fields and calls."""
    methods = {method.name for method in facts.methods}
    facts.fields = [name for name in dict.fromkeys(facts.fields) if name not in methods]
    state = set(facts.fields)
    for method in facts.methods:
        method.own_calls |= method.fields & methods
        method.fields = (method.fields | method.own_calls) & state


def _last_name(node: Node) -> str:
    match = _LAST_NAME.search(text(node))
    return match[1] if match else ""


def _decorated(walk: Walk, node: Node) -> None:
    decorators = [child for child in node.named_children if child.type == "decorator"]
    for decorator in decorators:
        walk.visit(decorator)
    definition = node.named_children[-1]
    names = {
        _last_name(decorator.named_children[0]) for decorator in decorators if decorator.named_child_count
    }
    (_class if definition.type == "class_definition" else _function)(walk, definition, frozenset(names))


def _declare(walk: Walk, node: Node) -> str:
    name = walk.text(node.child_by_field_name("name"))
    if not walk.in_class_body:
        walk.scope.bound.add(name)
    return name


def _class(walk: Walk, node: Node, decorators: frozenset[str] = frozenset()) -> None:
    name = _declare(walk, node)
    listed = node.child_by_field_name("superclasses")
    arguments = [child for child in listed.named_children if child.type != "comment"] if listed else []
    outer = walk.owner, walk.in_class_body
    if not walk.in_function:
        markers = [*map(_last_name, arguments), *sorted(decorators)]
        kinds = [_KIND_BY_BASE[marker] for marker in markers if marker in _KIND_BY_BASE]
        kind = kinds[0] if kinds else "class"
        qualified = f"{walk.classes[walk.owner].name}.{name}".removeprefix(".")
        bases = {_last_name(argument) for argument in arguments if argument.type != "keyword_argument"}
        walk.owner = len(walk.classes)
        walk.classes.append(
            ClassFacts(qualified, kind, first_line(node), last_line(node), 0, bool(bases - _MARKER_BASES))
        )
    walk.visit(node.child_by_field_name("type_parameters"))
    for argument in arguments:
        if argument.type == "subscript":
            generic, *parameters = argument.named_children
            use(walk, generic, "base")
            for parameter in parameters:
                walk.visit(parameter)
        else:
            use(walk, argument, "base")
    walk.in_class_body = True
    walk.visit(node.child_by_field_name("body"))
    if not walk.in_function:
        finish_class(walk.classes[walk.owner])
    walk.owner, walk.in_class_body = outer


def _open_parameters(walk: Walk, node: Node) -> tuple[Scope, list[str]]:
    """Visits defaults and annotations in the scope outside, then opens the function's own."""
    listed = node.child_by_field_name("parameters")
    named = []
    for parameter in listed.named_children if listed else ():
        if parameter.type in ("typed_parameter", "default_parameter", "typed_default_parameter"):
            variable, *rest = parameter.named_children
            for part in rest:
                walk.visit(part)
            named.append((variable, parameter.child_by_field_name("type")))
        elif parameter.type not in ("comment", "keyword_separator", "positional_separator"):
            named.append((parameter, None))
    walk.visit(node.child_by_field_name("return_type"))
    walk.visit(node.child_by_field_name("type_parameters"))
    outer = walk.open_scope()
    walk.in_class_body = False
    for variable, annotation in named:
        bind(walk, variable)
        note_class(walk, variable, annotation)
    return outer, [walk.text(variable) for variable, _ in named]


def _lambda(walk: Walk, node: Node) -> None:
    in_class_body = walk.in_class_body
    outer, _ = _open_parameters(walk, node)
    walk.visit(node.child_by_field_name("body"))
    walk.close_scope(outer)
    walk.in_class_body = in_class_body


def _function(walk: Walk, node: Node, decorators: frozenset[str] = frozenset()) -> None:
    name, body = _declare(walk, node), node.child_by_field_name("body")
    saved = walk.method, walk.kind, walk.in_function, walk.in_class_body, walk.receiver, walk.depth
    is_member, is_method = not walk.in_function, walk.in_class_body
    outer, parameters = _open_parameters(walk, node)
    if is_member:
        bound = is_method and bool(parameters) and "staticmethod" not in decorators
        walk.receiver, walk.depth = parameters[0] if bound else "", 0
        walk.method = MethodFacts(name, first_line(node), last_line(node), _role(name, body))
        walk.method.parameters, walk.method.overrides = len(parameters) - bound, "override" in decorators
        walk.method.header_lines = (
            last_line(node.child_by_field_name("parameters") or node) - first_line(node) + 1
        )
        if "overload" not in decorators:
            walk.classes[walk.owner].methods.append(walk.method)
    elif is_method:
        walk.receiver = ""  # a local class's `self` is another object
    walk.in_function = True
    if walk.kind == "runtime":
        walk.kind = "lazy"
    walk.visit(body)
    walk.method.variables += max(0, len(walk.scope.bound) - len(parameters))
    free = walk.close_scope(outer)
    if is_member and not is_method:
        walk.method.fields = {parts[0] for parts, *_ in free}
    walk.method, walk.kind, walk.in_function, walk.in_class_body, walk.receiver, walk.depth = saved


def _role(name: str, body: Node | None) -> MethodRole:
    if name in _CONSTRUCTORS:
        return "constructor"
    if body is None or body.named_child_count > 3:
        return "method"
    code = [child for child in body.named_children if child.type != "comment" and not _is_string(child)]
    statement = text(code[0]) if len(code) == 1 else ""
    if not code or _EMPTY.fullmatch(statement):
        return "abstract"
    return "accessor" if _ACCESSOR.fullmatch(statement) else "method"


def _is_string(statement: Node) -> bool:
    return statement.type == "expression_statement" and statement.children[0].type == "string"


HANDLERS: dict[int, Handler] = by_kind(
    GRAMMAR,
    {
        "decorated_definition": _decorated,
        "class_definition": _class,
        "function_definition": _function,
        "lambda": _lambda,
    },
)
