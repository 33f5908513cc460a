"""One pass over a language with C's statements: counts for each method, and the names that each line mentions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, field
from tree_sitter import Node

from paydown.core.facts import ClassFacts, MethodFacts
from paydown.parsing.syntax import check_scopes, first_line, last_line, text_reader

Handler = Callable[[Any, Node], None]
"""Takes a `Tally`, or the subclass that its language walks with."""
_SHORT_CIRCUITS = frozenset(("&&", "||", "??", "and", "or"))


class Mentions(Struct, array_like=True, gc=False):
    """What one class's code names."""

    lines: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    calls: list[tuple[int, str, str]] = field(default_factory=list)
    """Line, the name that is called or that qualifies the call, and the member after it, if any."""
    bases: list[str] = field(default_factory=list)


class Tally:
    def __init__(self, handlers: Mapping[str, Handler], content: bytes) -> None:
        self._handlers = handlers
        self.text = text_reader(content)
        self.classes = [ClassFacts("", "module", 1, content.count(b"\n") + 1)]
        self.mentions = [Mentions()]
        self.owner = 0
        self.method = MethodFacts("", 0, 0)
        self.locals: set[str] = set()
        self.types: dict[str, str] = {}
        """The class that each variable was last declared with."""
        self.in_function = False
        self.depth = 0

    def visit(self, node: Node | None) -> None:
        if node is not None:
            self._handlers.get(node.type, Tally.visit_children)(self, node)

    def visit_children(self, node: Node) -> None:
        handlers = self._handlers
        for child in node.named_children:
            handlers.get(child.type, Tally.visit_children)(self, child)

    def mention(self, node: Node) -> str:
        name = self.text(node)
        if name not in self.locals:
            self.mentions[self.owner].lines[name].add(first_line(node))
        return name

    def call_on(self, receiver: str, member: str, line: int) -> None:
        if declared := self.types.get(receiver):
            self.mentions[self.owner].calls.append((line, declared, member))

    def add_class(self, facts: ClassFacts) -> int:
        check_scopes(facts.name.count("."))
        self.classes.append(facts)
        self.mentions.append(Mentions())
        return len(self.classes) - 1

    @contextmanager
    def inside_class(self, index: int) -> Iterator[ClassFacts]:
        outer, self.owner = self.owner, index
        yield self.classes[index]
        self.owner = outer

    @contextmanager
    def inside_function(
        self, name: str, node: Node, header: Node, parameters: int
    ) -> Iterator[MethodFacts | None]:
        """Gives None for a function inside another, which counts towards that one."""
        saved = self.method, self.locals, self.in_function, self.depth
        self.locals, method = set(self.locals), None
        if not self.in_function:
            method = self.method = MethodFacts(
                name, first_line(header), last_line(node), parameters=parameters
            )
            method.header_lines = max(
                1, first_line(node.child_by_field_name("body") or header) - method.line + 1
            )
            self.classes[self.owner].methods.append(method)
            self.in_function, self.depth = True, 0
        yield method
        self.method, self.locals, self.in_function, self.depth = saved


def _nested(tally: Tally, node: Node) -> None:
    tally.depth += 1
    tally.method.nesting = max(tally.method.nesting, tally.depth)
    tally.visit_children(node)
    tally.depth -= 1


def _else(tally: Tally, node: Node) -> None:
    """An `else if` is no deeper than its first `if`."""
    for child in node.named_children:
        continues_a_chain = child.type == "if_statement"
        tally.depth -= continues_a_chain
        tally.visit(child)
        tally.depth += continues_a_chain


def _if(tally: Tally, node: Node) -> None:
    tally.method.complexity += 1
    _nested(tally, node)


def loop(tally: Tally, node: Node) -> None:
    tally.method.loops += 1
    _if(tally, node)


def _decision(tally: Tally, node: Node) -> None:
    tally.method.complexity += node.children[0].type != "default"
    tally.visit_children(node)


def _binary(tally: Tally, node: Node) -> None:
    tally.method.complexity += node.children[1].type in _SHORT_CIRCUITS
    tally.visit_children(node)


def _return(tally: Tally, node: Node) -> None:
    tally.method.returns += 1
    tally.visit_children(node)


def ignore(tally: Tally, node: Node) -> None:
    pass


def table(groups: Mapping[str, Handler]) -> dict[str, Handler]:
    """A key may list several kinds of node."""
    return {kind: handler for kinds, handler in groups.items() for kind in kinds.split()}


STATEMENTS = table(
    {
        "if_statement": _if,
        "else_clause": _else,
        "for_statement for_in_statement for_range_loop while_statement do_statement": loop,
        "switch_statement try_statement": _nested,
        "case_statement switch_case catch_clause conditional_expression ternary_expression": _decision,
        "binary_expression": _binary,
        "return_statement": _return,
    }
)
