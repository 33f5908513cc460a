"""The state of the one pass over a Python file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import tree_sitter_python
from tree_sitter import Language, Node

from paydown.core.facts import ClassFacts, EdgeKind, MethodFacts
from paydown.languages.python.program import Import, Usage
from paydown.parsing.syntax import by_kind, text_reader

GRAMMAR = Language(tree_sitter_python.language())
IDENTIFIER, _ATTRIBUTE = by_kind(GRAMMAR, {"identifier attribute": True})
_LONGEST_NAME = 200

Handler = Callable[["Walk", Node], None]
Mention = tuple[list[str], Node, Usage, int, bool]
"""A dotted name whose scope is still open: parts, where, usage, owning class, and whether it is spelled."""


@dataclass(slots=True)
class Scope:
    """A name is local to a function if it is bound anywhere in it, so mentions wait until the scope closes."""

    mentions: list[Mention] = field(default_factory=list)
    bound: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    """Declared `global` or `nonlocal`."""
    imported: dict[str, list[tuple[int, list[str]]]] = field(default_factory=dict)
    """Each import that binds the name, with the dotted path that spells its target."""
    classes: dict[str, list[str]] = field(default_factory=dict)
    """Variables whose class an annotation or a constructor call names."""


class Walk:
    def __init__(self, handlers: Mapping[int, Handler], module: ClassFacts, content: bytes) -> None:
        self._handlers = handlers
        self.text = text_reader(content)
        self.imports: list[Import] = []
        self.resolved: list[tuple[int, int, Mention]] = []
        """Import index, and how many of the mention's parts spell that import."""
        self.docstrings: list[Node] = []
        self.classes = [module]
        self.owner = 0
        self.scope = self.module_scope = Scope()
        self.kind: EdgeKind = "runtime"
        self.method = MethodFacts("", 0, 0)
        self.in_function = False
        self.in_class_body = False
        self.in_annotation = False
        self.receiver = ""
        """What the current method calls its own object."""
        self.depth = 0

    def visit(self, node: Node | None) -> None:
        if node is not None:
            self._handlers.get(node.kind_id, Walk.visit_children)(self, node)

    def visit_children(self, node: Node) -> None:
        handler, descend = self._handlers.get, Walk.visit_children
        for child in node.named_children:
            handler(child.kind_id, descend)(self, child)

    def mention(self, parts: list[str], node: Node, usage: Usage = "read") -> None:
        self.scope.mentions.append((parts, node, usage, self.owner, True))

    def open_scope(self) -> Scope:
        outer, self.scope = self.scope, Scope()
        return outer

    def close_scope(self, outer: Scope) -> list[Mention]:
        """Passes on, and returns, the mentions that this scope does not bind."""
        scope, self.scope = self.scope, outer
        for name in scope.shared & scope.imported.keys():
            self.module_scope.imported.setdefault(name, []).extend(scope.imported.pop(name))
        local, classes, imported = scope.bound - scope.shared, scope.classes, scope.imported
        free = []
        for mention in scope.mentions:
            parts = mention[0]
            first = parts[0]
            if first in classes and len(parts) > 1:
                mention = (classes[first] + parts[1:], *mention[1:4], False)
                first = classes[first][0]
            if first in imported:
                self._resolve(mention, imported[first])
            elif first not in local:
                free.append(mention)
        outer.mentions += free
        return free

    def _resolve(self, mention: Mention, bindings: list[tuple[int, list[str]]]) -> None:
        """`import a.b` and `import a.c` both bind `a`; `a.b.x` uses the first."""
        parts = mention[0]
        if len(bindings) == 1 and len(bindings[0][1]) == 1:
            self.resolved.append((bindings[0][0], 1, mention))
            return
        matching = [(index, len(path)) for index, path in bindings if parts[: len(path)] == path]
        longest = max((length for _, length in matching), default=0)
        self.resolved += [(index, length, mention) for index, length in matching if length == longest]


def dotted_name(walk: Walk, node: Node) -> tuple[list[str], Node | None]:
    """Splits `x.a.b` into its names, and the expression before them if that is no name."""
    kind = node.kind_id
    if kind == IDENTIFIER:
        return [walk.text(node)], None
    if kind == _ATTRIBUTE and node.end_byte - node.start_byte < _LONGEST_NAME:
        written = walk.text(node)
        if written.replace(".", "_").isidentifier():  # most are, and their nodes need no visit
            return written.split("."), None
    parts = []
    while node.kind_id == _ATTRIBUTE:
        children = node.named_children
        parts.append(walk.text(children[-1]))
        node = children[0]
    is_name = node.kind_id == IDENTIFIER
    if is_name:
        parts.append(walk.text(node))
    parts.reverse()
    return parts, None if is_name else node


def ignore(walk: Walk, node: Node) -> None:
    pass
