"""The state of the one pass over a Java file."""

from collections.abc import Callable, Mapping

import tree_sitter_java_orchard
from tree_sitter import Language, Node

from paydown.core.facts import ClassFacts, MethodFacts
from paydown.languages.java import program as p
from paydown.parsing.syntax import first_line, text_reader

GRAMMAR = Language(tree_sitter_java_orchard.language())

_PRIMITIVE_SLOTS = {p.LITERAL_TYPES[slot]: slot for slot in range(p.INT, p.NULL)}

Handler = Callable[["Walk", Node], int]


class Walk:
    """Handlers emit steps, keep the scope of local variables, and count for the current method."""

    def __init__(self, handlers: Mapping[int, Handler], content: bytes) -> None:
        self.handlers = handlers
        self.text = text_reader(content)
        self._shadowed: list[tuple[str, int | None]] = []
        self.steps: list[p.Step] = []
        self.declarations: list[p.ClassDeclaration] = []
        self.classes: list[ClassFacts] = []
        self.variables: dict[str, int | None] = {}
        self.enclosing = -1
        self.classes_open = 0
        self.this = p.UNKNOWN
        self.returns = p.UNKNOWN
        """The slot of the type that a `return` here must give."""
        self.results: list[int] = []
        """The slots of the values returned, or yielded, so far."""
        self.method = MethodFacts("", 0, 0)
        self.depth = 0

    def visit(self, node: Node | None) -> int:
        """Emits the node's steps, and returns the slot of its type."""
        if node is None:
            return p.UNKNOWN
        return self.handlers.get(node.kind_id, visit_children)(self, node)

    def emit(self, *step: object) -> int:
        self.steps.append(step)
        return len(self.steps) + p.NULL

    def emit_type(self, node: Node, step: int = p.TYPE) -> int:
        written = self.text(node)
        return _PRIMITIVE_SLOTS.get(written) or self.emit(step, first_line(node), written)

    def declare(self, name: str, slot: int | None) -> None:
        """A slot of None hides an outer variable behind a field."""
        self._shadowed.append((name, self.variables.get(name)))
        self.variables[name] = slot

    def open_scope(self) -> int:
        return len(self._shadowed)

    def close_scope(self, mark: int) -> None:
        while len(self._shadowed) > mark:
            name, slot = self._shadowed.pop()
            self.variables[name] = slot


def visit_children(walk: Walk, node: Node) -> int:
    handler = walk.handlers.get
    for child in node.named_children:
        handler(child.kind_id, visit_children)(walk, child)
    return p.UNKNOWN


def constant(slot: int) -> Handler:
    return lambda walk, node: slot
