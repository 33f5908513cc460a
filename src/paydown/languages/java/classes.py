"""Declarations, facts and steps for Java's classes and their members."""

from tree_sitter import Node

from paydown.core.facts import ClassFacts, ClassKind, MethodFacts
from paydown.languages.java import lombok, signatures
from paydown.languages.java import program as p
from paydown.languages.java.expressions import emit_call, visit_expecting
from paydown.languages.java.walk import GRAMMAR, Handler, Walk
from paydown.parsing.syntax import by_kind, check_scopes, first_line, last_line

KINDS: dict[str, ClassKind] = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
_FIELDS = ("field_declaration", "constant_declaration")
METHODS = (
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "annotation_type_element_declaration",
)


def named_class(walk: Walk, node: Node, local: bool = False) -> int:
    name, modifiers = node.child_by_field_name("name"), signatures.modifiers(node)
    kind = "abstract" if "abstract" in modifiers and KINDS[node.type] == "class" else KINDS[node.type]
    supertypes = signatures.supertypes(node)
    declaration = _declare(walk, walk.text(name), kind, first_line(name or node), last_line(node), local)
    declaration.type_parameters = signatures.type_parameters(node)
    declaration.supertypes = [walk.text(supertype) for supertype in supertypes]
    if not declaration.local:
        walk.classes[-1].inherits = bool(supertypes)
    body = node.child_by_field_name("body")
    _visit_class(walk, body.named_children if body else [], node, modifiers)
    return p.UNKNOWN


def implicit_class(walk: Walk, members: list[Node]) -> None:
    """A compact source file (Java 25). Linking names the class after the file."""
    _declare(walk, "", "class", first_line(members[0]), last_line(members[-1]), local=False)
    _visit_class(walk, members, None, {})


def _anonymous_class(walk: Walk, body: Node, supertype: str = "") -> int:
    declaration = _declare(walk, "", "class", 0, 0, local=True)
    if not supertype and body.parent:
        supertype = walk.text(body.parent.child_by_field_name("type"))
    declaration.supertypes = [supertype]
    _visit_class(walk, body.named_children, None, {})
    return p.UNKNOWN


def _declare(walk: Walk, name: str, kind: ClassKind, line: int, end: int, local: bool) -> p.ClassDeclaration:
    outer = walk.declarations[walk.enclosing] if walk.enclosing >= 0 else None
    if outer and (local or outer.local):
        declaration = p.ClassDeclaration(name, kind, walk.enclosing, outer.facts, local=True)
    else:
        declaration = p.ClassDeclaration(name, kind, walk.enclosing, len(walk.classes))
        qualified = f"{walk.classes[outer.facts].name}.{name}" if outer else name
        walk.classes.append(ClassFacts(qualified, kind, line, end))
    walk.declarations.append(declaration)
    return declaration


def _visit_class(walk: Walk, members: list[Node], header: Node | None, modifiers: dict[str, Node]) -> None:
    index = len(walk.declarations) - 1
    declaration = walk.declarations[index]
    outer = walk.enclosing, walk.this, walk.returns, walk.results
    walk.enclosing, walk.this, walk.results = index, walk.emit(p.ENTER, index), []
    mark = walk.open_scope()
    walk.classes_open += 1
    check_scopes(walk.classes_open)
    if header:
        _visit_header(walk, header)
    walk.emit(p.MEMBER, ())
    if header and declaration.kind == "record":
        _record_components(walk, header)
    if members and members[-1].type == "enum_body_declarations":
        members = members[:-1] + members[-1].named_children
    for member in members:
        if member.type in _FIELDS:
            _declare_fields(walk, member, modifiers)
    for member in members:
        _visit_member(walk, member)
    if "@Builder" in modifiers or "@SuperBuilder" in modifiers:
        lombok.add_builder(walk.declarations, index)
    if not declaration.local:
        facts = walk.classes[declaration.facts]
        state = set(facts.fields)
        for method in facts.methods:
            method.fields &= state
    walk.close_scope(mark)
    walk.classes_open -= 1
    walk.emit(p.LEAVE)
    walk.enclosing, walk.this, walk.returns, walk.results = outer


def _visit_header(walk: Walk, header: Node) -> None:
    for supertype in signatures.supertypes(header):
        walk.emit_type(supertype, p.INHERIT)
    for clause in header.named_children:
        if clause.type == "permits":
            for permitted in signatures.listed_types(clause):
                walk.emit_type(permitted, p.PERMIT)
        elif clause.type in ("modifiers", "type_parameters"):
            walk.visit(clause)


def _record_components(walk: Walk, header: Node) -> None:
    declaration = walk.declarations[walk.enclosing]
    declaration.methods[p.CONSTRUCTOR] = [signatures.method_declaration(header)[1]]
    mark = walk.open_scope()
    for component in signatures.parameters(header):
        variable = component.named_children[-1] if component.type == "spread_parameter" else component
        name, kind = (
            walk.text(variable.child_by_field_name("name")),
            signatures.declared_type(component, variable),
        )
        declaration.fields[name] = kind
        declaration.methods[name] = [p.MethodDeclaration([], kind)]
        if not declaration.local:
            walk.classes[declaration.facts].fields.append(name)
        walk.visit(component)
    walk.close_scope(mark)


def _declare_fields(walk: Walk, node: Node, class_modifiers: dict[str, Node]) -> None:
    declaration = walk.declarations[walk.enclosing]
    modifiers = signatures.modifiers(node)
    is_constant = node.type == "constant_declaration" or ("static" in modifiers and "final" in modifiers)
    for variable in node.children_by_field_name("declarator"):
        name = walk.text(variable.child_by_field_name("name"))
        declaration.fields[name] = signatures.declared_type(node, variable)
        if "private" in modifiers:
            declaration.private_fields.append(name)
        lombok.add_accessors(
            declaration, name, modifiers if "static" in modifiers else class_modifiers | modifiers
        )
        if declaration.local:
            walk.declare(name, None)
        elif is_constant:
            walk.classes[declaration.facts].constants += 1
        else:
            walk.classes[declaration.facts].fields.append(name)


def _visit_member(walk: Walk, node: Node) -> None:
    kind = node.type
    if kind in METHODS:
        _method(walk, node)
        return
    walk.emit(p.MEMBER, ())
    if kind in KINDS:
        named_class(walk, node)
    elif kind in _FIELDS:
        _field_values(walk, node)
    elif kind == "enum_constant":
        _enum_constant(walk, node)
    elif kind == "ERROR":
        for salvaged in node.named_children:
            _visit_member(walk, salvaged)
    else:
        walk.visit(node)


def _field_values(walk: Walk, node: Node) -> None:
    declared = p.UNKNOWN
    for child in node.named_children:
        if child.type != "variable_declarator":
            declared = walk.visit(child)
        elif value := child.child_by_field_name("value"):
            visit_expecting(walk, value, declared)


def _enum_constant(walk: Walk, node: Node) -> None:
    declaration = walk.declarations[walk.enclosing]
    declaration.fields[walk.text(node.child_by_field_name("name"))] = declaration.name
    if not declaration.local:
        walk.classes[declaration.facts].constants += 1
    for child in node.named_children:
        if child.type == "argument_list":
            emit_call(walk, first_line(node), walk.this, p.CONSTRUCTOR, child)
        elif child.type == "class_body":
            _anonymous_class(walk, child, declaration.name)
        elif child.type == "modifiers":
            walk.visit(child)


def _method(walk: Walk, node: Node) -> None:
    declaration = walk.declarations[walk.enclosing]
    modifiers, name_node = signatures.modifiers(node), node.child_by_field_name("name")
    name, signature = signatures.method_declaration(node, "private" in modifiers)
    declaration.methods.setdefault(name, []).append(signature)
    outer = walk.method, walk.depth
    if not declaration.local:
        role = signatures.method_role(name, node.child_by_field_name("body"))
        line, overrides = first_line(name_node or node), "@Override" in modifiers
        walk.method = MethodFacts(
            walk.text(name_node), line, last_line(node), role, overrides, len(signature.parameters)
        )
        walk.method.header_lines = max(1, first_line(node.child_by_field_name("body") or node) - line + 1)
        walk.depth = 0
        walk.classes[declaration.facts].methods.append(walk.method)
    walk.emit(p.MEMBER, signature.type_parameters)
    mark, returned = walk.open_scope(), node.child_by_field_name("type")
    walk.returns = p.UNKNOWN
    for child in node.named_children:
        if child == returned:
            walk.returns = walk.visit(child)
        elif child != name_node:
            walk.visit(child)
    walk.close_scope(mark)
    walk.method, walk.depth = outer


HANDLERS: dict[int, Handler] = by_kind(
    GRAMMAR,
    {
        " ".join(KINDS): lambda walk, node: named_class(walk, node, local=True),
        "class_body": _anonymous_class,
    },
)
