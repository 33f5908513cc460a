"""Handlers for C's and C++'s classes, functions, declarations and names."""

import re

from tree_sitter import Node

from paydown.core.facts import ClassFacts, MethodFacts
from paydown.parsing import tally as shared
from paydown.parsing.syntax import first_line, last_line
from paydown.parsing.tally import Tally

_TEMPLATE_ARGUMENTS = re.compile(r"<[^()]*?>(?=::)|\s+")
_ACCESSOR = re.compile(r"\{\s*(?:return (?:this->)?\w+|(?:this->)?\w+ = \w+);\s*\}")


class Walk(Tally):
    def __init__(self, content: bytes) -> None:
        super().__init__(_HANDLERS, content)
        self.declared: set[str] = set()
        self.members: set[str] = set()
        self.namespaces: set[str] = set()
        self.indices: dict[str, int] = {}

    def declare(self, name: str) -> None:
        (self.locals if self.in_function else self.members if self.owner else self.declared).add(name)


def _declared_by(declarator: Node | None) -> tuple[Node | None, Node | None]:
    """The name inside a declarator, and the parameters if it declares a function."""
    parameters = None
    while declarator is not None and declarator.type.endswith("declarator"):
        if declarator.type == "function_declarator":
            parameters = declarator.child_by_field_name("parameters")
        elif declarator.type == "pointer_declarator":
            parameters = None  # a pointer to a function is a variable
        declarator = declarator.child_by_field_name("declarator") or next(
            iter(declarator.named_children), None
        )
    return declarator, parameters


def _type_of(walk: Walk, declaration: Node) -> str:
    return walk.text(declaration.child_by_field_name("type")).partition("<")[0].rpartition("::")[2]


def _declaration(walk: Walk, node: Node) -> None:
    owner = walk.classes[walk.owner]
    for declarator in node.children_by_field_name("declarator"):
        name, parameters = _declared_by(declarator)
        walk.declare(walk.text(name))
        walk.types[walk.text(name)] = _type_of(walk, node)
        if walk.in_function:
            walk.method.variables += node.type == "declaration"
        elif parameters is None and node.type in ("declaration", "field_declaration"):
            words = {
                walk.text(child)
                for child in node.named_children
                if child.type in ("type_qualifier", "storage_class_specifier")
            }
            is_constant = "constexpr" in words or ("const" in words and ("static" in words or not walk.owner))
            owner.constants += is_constant
            owner.fields += [walk.text(name)] * (not is_constant and "extern" not in words)
        elif (
            parameters is not None
            and walk.owner
            and walk.text(node.child_by_field_name("default_value")) == "0"
        ):
            owner.kind = "abstract"
            owner.methods.append(MethodFacts(walk.text(name), first_line(node), last_line(node), "abstract"))
    walk.visit_children(node)


def _parameter(walk: Walk, node: Node) -> None:
    if walk.in_function:
        walk.locals.add(name := walk.text(_declared_by(node.child_by_field_name("declarator"))[0]))
        walk.types[name] = _type_of(walk, node)
    if node.type == "for_range_loop":
        shared.loop(walk, node)
    else:
        walk.visit(node.child_by_field_name("type"))
        walk.visit(node.child_by_field_name("default_value"))


def _function(walk: Walk, node: Node) -> None:
    (header, listed), body = (
        _declared_by(node.child_by_field_name("declarator")),
        node.child_by_field_name("body"),
    )
    if (
        header is None or listed is None or body is None
    ):  # `= default`, or a macro that hid a class or a namespace
        walk.visit_children(node)
        return
    *scopes, name = _TEMPLATE_ARGUMENTS.sub("", walk.text(header)).split("::")
    scopes = [scope for scope in scopes if scope and scope not in walk.namespaces]
    owner = walk.owner if walk.in_function or not scopes else _class_named(walk, ".".join(scopes), header)
    count = sum(walk.text(each) != "void" for each in listed.named_children)
    with walk.inside_class(owner) as facts:
        walk.declare(name)
        with walk.inside_function(name, node, header, count) as method:
            if method and name.lstrip("~") == facts.name.rpartition(".")[2]:
                method.role = "constructor"
            elif method and last_line(node) - method.line < 4 and _ACCESSOR.fullmatch(walk.text(body)):
                method.role = "accessor"
            walk.visit_children(node)


def _class_named(walk: Walk, name: str, header: Node) -> int:
    if name not in walk.indices:
        walk.indices[name] = walk.add_class(ClassFacts(name, "class", first_line(header), first_line(header)))
    return walk.indices[name]


def _class(walk: Walk, node: Node) -> None:
    header, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    alias = (
        node.parent.child_by_field_name("declarator")
        if header is None and node.parent and node.parent.type == "type_definition"
        else None
    )
    name = walk.text(header or alias).partition("<")[0].replace("::", ".")
    if body is None or walk.in_function or not name:
        walk.visit_children(node)
        return
    walk.declared.add(name.rpartition(".")[2])
    bases = [
        base
        for child in node.named_children
        if child.type == "base_class_clause"
        for base in child.named_children
    ]
    qualified = f"{walk.classes[walk.owner].name}.{name}".removeprefix(".")
    facts = ClassFacts(qualified, "class", first_line(header or node), last_line(node), inherits=bool(bases))
    with walk.inside_class(walk.add_class(facts)):
        walk.indices[qualified] = walk.owner
        walk.mentions[walk.owner].bases += [
            walk.text(base).partition("<")[0].rpartition("::")[2] for base in bases
        ]
        walk.visit_children(node)


def _named_type(walk: Walk, node: Node) -> None:
    if name := node.child_by_field_name("name"):
        (walk.namespaces if node.type == "namespace_definition" else walk.declared).update(
            walk.text(name).split("::")
        )
    walk.visit_children(node)


def _name(walk: Walk, node: Node) -> None:
    if (name := walk.mention(node)) not in walk.locals:
        walk.method.fields.add(name)


def _field(walk: Walk, node: Node) -> None:
    """A member of another object is a use of its header, but no field of this class."""
    receiver, member = node.named_children[0], node.named_children[-1]
    walk.visit(receiver)
    walk.mentions[walk.owner].lines[walk.text(member)].add(first_line(member))
    if receiver.type == "this":
        walk.method.fields.add(walk.text(member))


def _call(walk: Walk, node: Node) -> None:
    callee = node.named_children[0]
    if callee.type == "field_expression":
        own = callee.named_children[0].type == "this"
        (walk.method.own_calls if own else walk.method.other_calls).add(
            name := walk.text(callee.named_children[-1])
        )
        if callee.named_children[0].type == "identifier":
            walk.call_on(walk.text(callee.named_children[0]), name, last_line(callee))
    elif callee.type in ("identifier", "qualified_identifier"):
        *scopes, name = walk.text(callee).partition("<")[0].split("::")
        (walk.method.other_calls if scopes else walk.method.own_calls).add(name)
        walk.mentions[walk.owner].calls.append(
            (first_line(node), scopes[-1] if scopes else name, name if scopes else "")
        )
    walk.visit_children(node)


_HANDLERS = shared.STATEMENTS | shared.table(
    {
        "declaration field_declaration type_definition": _declaration,
        "parameter_declaration optional_parameter_declaration for_range_loop": _parameter,
        "function_definition": _function,
        "class_specifier struct_specifier union_specifier": _class,
        "alias_declaration enum_specifier enumerator namespace_definition": _named_type,
        "identifier type_identifier field_identifier namespace_identifier": _name,
        "field_expression": _field,
        "call_expression": _call,
        "string_literal char_literal number_literal primitive_type": shared.ignore,
    }
)
