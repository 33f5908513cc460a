"""Handlers for TypeScript's and JavaScript's imports, classes, functions and names."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from paydown.core.facts import ClassFacts, EdgeKind
from paydown.languages.typescript.program import EVERYTHING, Import, Program
from paydown.parsing import tally as shared
from paydown.parsing.syntax import first_line, last_line, text
from paydown.parsing.tally import Tally

FUNCTIONS = (
    "function_declaration generator_function_declaration function_expression generator_function "
    "arrow_function method_definition"
)
_FUNCTION_KINDS = frozenset(FUNCTIONS.split())
_ACCESSOR = re.compile(r"\{\s*(?:return this\.#?\w+|this\.#?\w+ = \w+);?\s*\}")
_LONGEST_NAME = 80
_NEAREST_CONTEXT = 3
_TYPE_NAME = re.compile(r"(?::\s*|new )(\w+)(?![\w\[])")
_WITHOUT_BRANCHES = {"expression_statement", "variable_declaration", "lexical_declaration", "comment"}
_BOUND_NAMES = ("identifier", "shorthand_property_identifier_pattern")


class Walk(Tally):
    def __init__(self, content: bytes) -> None:
        super().__init__(_HANDLERS, content)
        self.program = Program()
        self.comments: list[Node] = []
        self.in_type = self.in_wrapper = False

    def add_import(
        self, source: Node, line: int, erased: bool, name: str = EVERYTHING, local: str = ""
    ) -> None:
        kind: EdgeKind = "type-only" if erased or self.in_type else "lazy" if self.in_function else "runtime"
        self.program.imports.append(Import(text(source)[1:-1], line, kind, name, local))


def _says_type(node: Node) -> bool:
    return any(child.type == "type" for child in node.children)


def _parts(node: Node, kind: str) -> Iterator[Node]:
    for child in node.named_children:
        if child.type == kind:
            yield child
        elif child.type.endswith(("clause", "imports")):
            yield from _parts(child, kind)


def _import(walk: Walk, node: Node) -> None:
    line, erased, before = first_line(node), _says_type(node), len(walk.program.imports)
    for source in _parts(node, "string"):
        for each in _parts(node, "import_specifier"):
            name = walk.text(each.child_by_field_name("name"))
            walk.add_import(
                source,
                line,
                erased or _says_type(each),
                name,
                walk.text(each.child_by_field_name("alias")) or name,
            )
        for each in _parts(node, "identifier"):
            walk.add_import(source, line, erased, "default", walk.text(each))
        for each in _parts(node, "namespace_import"):
            walk.add_import(source, line, erased, EVERYTHING, walk.text(each.named_children[-1]))
        if len(walk.program.imports) == before:
            walk.add_import(source, line, erased)


def _export(walk: Walk, node: Node) -> None:
    source, before, erased = node.child_by_field_name("source"), len(walk.program.imports), _says_type(node)
    if source is None:
        if any(child.type == "default" for child in node.children):
            exported = node.named_children[-1]
            walk.program.default = walk.text(
                exported if exported.type == "identifier" else exported.child_by_field_name("name")
            )
        (_in_type if erased else Tally.visit_children)(walk, node)
        return
    for each in _parts(node, "export_specifier"):
        walk.add_import(
            source, first_line(node), erased or _says_type(each), walk.text(each.child_by_field_name("name"))
        )
    if len(walk.program.imports) == before:
        walk.add_import(source, first_line(node), erased or walk.text(node).startswith("export type"))
    for added in walk.program.imports[before:]:
        added.reexport = True


def _loaded(node: Node | None) -> Node | None:
    """The specifier in `require("x")`, `import("x")` or `await import("x")`."""
    while node is not None and node.type in ("await_expression", "member_expression"):
        node = node.named_child(0)
    if (
        node is None
        or node.type != "call_expression"
        or text(node.named_child(0)) not in ("require", "import")
    ):
        return None
    argument = next(iter(node.named_children[-1].named_children), None)
    is_literal = (
        argument is not None and argument.type in ("string", "template_string") and "${" not in text(argument)
    )
    return argument if is_literal else None


def _call(walk: Walk, node: Node) -> None:
    callee = node.named_children[0]
    if callee.type in ("identifier", "import") and (source := _loaded(node)):
        walk.add_import(source, first_line(node), erased=False)
        if callee.type == "import" and walk.program.imports[-1].kind == "runtime":
            walk.program.imports[-1].kind = "lazy"
        return
    if callee.type == "identifier":
        (walk.method.other_calls if walk.owner else walk.method.own_calls).add(name := walk.text(callee))
        if name not in walk.locals:
            walk.mentions[walk.owner].calls.append(
                (first_line(node), name, "<init>" * (node.type == "new_expression"))
            )
    elif callee.type == "member_expression":
        receiver, name = callee.named_children[0], walk.text(callee.named_children[-1])
        (walk.method.own_calls if receiver.type == "this" else walk.method.other_calls).add(name)
        if receiver.end_byte - receiver.start_byte < _LONGEST_NAME and walk.types.get(walk.text(receiver)):
            walk.call_on(walk.text(receiver), name, last_line(callee))
        elif receiver.type == "identifier" and walk.text(receiver) not in walk.locals:
            walk.mentions[walk.owner].calls.append((last_line(callee), walk.text(receiver), name))
    walk.visit_children(node)


def _name(walk: Walk, node: Node) -> None:
    name = walk.mention(node)
    if name not in walk.locals and not walk.in_type and node.type != "type_identifier":
        walk.program.values.add(name)
        if not walk.owner:
            walk.method.fields.add(name)


def _member(walk: Walk, node: Node) -> None:
    parts = node.named_children
    if parts[0].type == "this":
        walk.method.fields.add(walk.text(parts[-1]))
        if walk.method.role == "constructor" and node.parent and node.parent.type == "assignment_expression":
            walk.classes[walk.owner].fields += [walk.text(parts[-1])] * (node.parent.named_child(0) == node)
    walk.visit(parts[0])


def _in_type(walk: Walk, node: Node) -> None:
    if node.type.endswith("_declaration"):
        walk.program.types.add(walk.text(node.child_by_field_name("name")))
    outer, walk.in_type = walk.in_type, True
    walk.visit_children(node)
    walk.in_type = outer


def _names_in(root: Node | None) -> Iterator[str]:
    pending = [root] if root else []
    while pending:
        pattern = pending.pop()
        if pattern.type in _BOUND_NAMES:
            yield text(pattern)
        elif pattern.type.endswith(("pattern", "parameter", "parameters")):
            inner = pattern.child_by_field_name("left") or pattern.child_by_field_name("pattern")
            pending += [inner] if inner else reversed(pattern.named_children)


def _note_type(walk: Walk, node: Node, prefix: str = "") -> None:
    """From a declaration's annotation, or its `new`."""
    name, value = (
        node.child_by_field_name("name") or node.child_by_field_name("pattern"),
        node.child_by_field_name("value"),
    )
    created = value if value and value.type == "new_expression" else None
    match = _TYPE_NAME.match(walk.text(node.child_by_field_name("type") or created))
    walk.types[prefix + walk.text(name)] = match[1] if match else ""


def _variable(walk: Walk, node: Node) -> None:
    _note_type(walk, node)
    pattern, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    names = list(_names_in(pattern))
    if value is not None and names and (source := _loaded(value)):
        is_whole = pattern is not None and pattern.type == "identifier"
        for name in names:
            walk.add_import(source, first_line(value), False, EVERYTHING if is_whole else name, name)
            if value.type == "await_expression":
                walk.program.imports[-1].kind = "lazy"
        return
    if walk.in_function:
        walk.locals.update(names)
        walk.method.variables += len(names)
    elif value is None or value.type not in _FUNCTION_KINDS:
        is_constant = walk.text(node.parent and node.parent.child(0)) == "const" and not walk.text(
            value
        ).startswith(("new ", "[]", "{}"))
        walk.classes[walk.owner].constants += len(names) * is_constant
        walk.classes[walk.owner].fields += names * (not is_constant)
    walk.visit_children(node)


def _is_wrapper(function: Node, parent: Node) -> bool:
    """`(function () { ... })()` as a statement only gives a script a scope, so its functions are the file's.

    One that declares no function and has branches of its own is a function itself.
    """
    callee, call = (
        (parent, parent.parent) if parent.type == "parenthesized_expression" else (function, parent)
    )
    if call is None or call.type != "call_expression" or call.named_child(0) != callee:
        return False
    statement = call.parent
    while statement is not None and statement.type in ("parenthesized_expression", "unary_expression"):
        statement = statement.parent
    body = function.child_by_field_name("body")
    if statement is None or statement.type != "expression_statement" or body is None:
        return False
    kinds = {child.type for child in body.named_children}
    return "function_declaration" in kinds or kinds <= _WITHOUT_BRANCHES


def _by_context(walk: Walk, parent: Node | None) -> str:
    """What a reader would call a function that has no name."""
    callee = ""
    for _ in range(_NEAREST_CONTEXT):
        if parent is None:
            break
        if parent.type == "export_statement":
            return "default"
        if parent.type in ("variable_declarator", "public_field_definition"):
            named = parent.child_by_field_name("name")
            if named is not None and named.type.endswith("identifier"):
                return walk.text(named)
        if parent.type == "call_expression" and not callee:
            called = parent.named_children[0]
            called = called.named_children[-1] if called.type == "member_expression" else called
            callee = walk.text(called) if called.type.endswith("identifier") else ""
        parent = parent.parent
    return f"({callee} callback)" if callee else "(anonymous)"


def _function(walk: Walk, node: Node) -> None:
    parent = node if walk.in_function else node.parent or node  # finding a parent walks down from the root
    if not (walk.in_function or walk.owner or walk.in_wrapper) and _is_wrapper(node, parent):
        walk.in_wrapper = True
        walk.visit(node.child_by_field_name("body"))
        walk.in_wrapper = False
        return
    is_assigned = parent.type in (
        "variable_declarator",
        "pair",
        "assignment_expression",
        "public_field_definition",
    )
    header = node.child_by_field_name("name") or (
        parent.child_by_field_name("name") or parent.named_child(0) if is_assigned else None
    )
    listed = node.child_by_field_name("parameters") or node.child_by_field_name("parameter")
    parameters = (
        [
            each
            for each in listed.named_children or [listed]
            if each.type not in ("comment", "formal_parameters")
        ]
        if listed
        else []
    )
    name = walk.text(header).rpartition(".")[2] or ("" if walk.in_function else _by_context(walk, parent))
    with walk.inside_function(name, node, header or node, len(parameters)) as method:
        walk.locals.update(_names_in(listed))
        for each in parameters:
            _note_type(walk, each)
            if name == "constructor":
                _note_type(walk, each, "this.")
        if method and name == "constructor":
            method.role = "constructor"
            properties = (
                each
                for each in parameters
                if each.child_count
                and walk.text(each.child(0)) in ("private", "protected", "public", "readonly")
            )
            walk.classes[walk.owner].fields += [name for each in properties for name in _names_in(each)]
        elif (
            method
            and last_line(node) - method.line < 3
            and _ACCESSOR.fullmatch(walk.text(node.child_by_field_name("body")))
        ):
            method.role = "accessor"
        walk.visit_children(node)


def _class(walk: Walk, node: Node) -> None:
    name = node.child_by_field_name("name")
    if walk.in_function or walk.owner:
        walk.visit_children(node)
        return
    heritage = [
        part
        for child in node.named_children
        if child.type == "class_heritage"
        for part in child.named_children
    ]
    title = walk.text(name) or f"(class at line {first_line(node)})"
    facts = ClassFacts(
        title,
        "abstract" if node.type.startswith("abstract") else "class",
        first_line(name or node),
        last_line(node),
    )
    facts.inherits = bool(heritage)
    walk.program.values.add(title)
    with walk.inside_class(walk.add_class(facts)):
        walk.mentions[walk.owner].bases += [
            re.split(r"[.<(]", walk.text(base))[0] for part in heritage for base in part.named_children
        ]
        walk.visit_children(node)


def _field(walk: Walk, node: Node) -> None:
    _note_type(walk, node, "this.")
    value, words = node.child_by_field_name("value"), {child.type for child in node.children}
    if not walk.in_function and (value is None or value.type not in _FUNCTION_KINDS):
        is_constant = {"static", "readonly"} <= words
        walk.classes[walk.owner].constants += is_constant
        walk.classes[walk.owner].fields += [walk.text(node.child_by_field_name("name"))] * (not is_constant)
    walk.visit_children(node)


_HANDLERS = shared.STATEMENTS | shared.table(
    {
        "import_statement": _import,
        "export_statement": _export,
        "call_expression new_expression": _call,
        "identifier type_identifier shorthand_property_identifier": _name,
        "member_expression": _member,
        "type_annotation type_arguments type_parameters type_query implements_clause nested_type_identifier "
        "interface_declaration type_alias_declaration ambient_declaration": _in_type,
        "variable_declarator": _variable,
        FUNCTIONS: _function,
        "class_declaration abstract_class_declaration class": _class,
        "public_field_definition": _field,
        "comment": lambda walk, node: walk.comments.append(node),
        "string number property_identifier": shared.ignore,
    }
)
