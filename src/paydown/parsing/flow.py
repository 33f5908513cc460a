"""Reads a method's statements with the local variables that each reads and writes, in any grammar."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace
from tree_sitter import Language, Node, Parser

from paydown.core.facts import Statement
from paydown.parsing.syntax import first_line, last_line, text

_VARIABLES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")


@dataclass(frozen=True)
class Flow:
    """Kinds of node, and where it matters the field of that node."""

    grammar: Language
    functions: Collection[str]
    blocks: Collection[str]
    loops: Collection[str]
    jumps: Collection[str]
    """They end at the nearest loop."""
    exits: Collection[str]
    """They end at the nearest function."""
    declarations: Mapping[str, str | None]
    """They make the names in that field local. None stands for all direct children."""
    assignments: Mapping[str, str | None]
    members: Mapping[str, str]
    """The name in that field is no variable."""
    patterns: Collection[str]
    """Groups of assigned names."""
    receivers: Collection[str] = ()
    """Parameters that an extracted method gets for free."""
    hoisted: Collection[str] = ()
    """Functions that code anywhere around them may call, so that they cannot move into a new method."""


def method_bodies(flow: Flow, source: str, lines: Collection[int]) -> dict[int, list[Statement]]:
    """The statements of the methods whose names are on those lines."""
    bodies = {}
    pending = [Parser(flow.grammar).parse(source.encode()).root_node]
    while pending:
        node = pending.pop()
        body = node.child_by_field_name("body")
        if node.type not in flow.functions:
            pending += node.named_children
        elif body and (
            line := next((each for each in range(first_line(node), first_line(body) + 1) if each in lines), 0)
        ):
            whole = _Reader(flow, node).statement(body)
            bodies[line] = whole.blocks[0] if whole.blocks else []
    return bodies


def _is_docstring(node: Node) -> bool:
    """Or a directive such as "use strict". Neither is work that could move."""
    return node.type == "expression_statement" and [child.type for child in node.named_children] == ["string"]


class _Reader:
    def __init__(self, flow: Flow, function: Node) -> None:
        self._flow = flow
        self._locals: set[str] = set()
        pending = [function]
        while pending:
            node = pending.pop()
            pending += node.named_children
            self._locals.update(map(text, self._targets(node, flow.declarations)))
        self._locals -= set(flow.receivers)

    def statement(self, node: Node) -> Statement:
        return self._statement(node)[0]

    def _statement(self, node: Node) -> tuple[Statement, set[str]]:
        found = Statement(
            first_line(node), last_line(node), set(), set(), False, node.type in self._flow.loops, []
        )
        open_ends = self._gather(node, found, set())
        return replace(found, escapes=bool(open_ends)), open_ends

    def _gather(self, node: Node, into: Statement, defined: set[str]) -> set[str]:
        """Adds the node's variables and blocks, and returns the kinds of jump that leave it."""
        flow, kind = self._flow, node.type
        if kind in _VARIABLES:
            into.reads.update(({text(node)} & self._locals) - defined)
            return set()
        if kind in flow.blocks:
            return self._block(node, into, set(defined))
        declared = list(self._targets(node, flow.declarations))
        names = set(map(text, declared))
        into.writes.update(names, self._locals.intersection(map(text, self._targets(node, flow.assignments))))
        member = node.child_by_field_name(flow.members[kind]) if kind in flow.members else None
        open_ends = {kind} if kind in flow.jumps or kind in flow.exits else set()
        if kind in flow.jumps and node.named_child_count:
            return {"label"}  # it may leave any number of loops
        for child in node.named_children:
            if child != member and child not in declared and not (declared and child.type in flow.patterns):
                open_ends |= self._gather(child, into, defined | names if kind in flow.loops else defined)
        defined |= names
        if kind in flow.functions:
            return {kind} if kind in flow.hoisted else set()
        return open_ends.difference(flow.jumps) if kind in flow.loops else open_ends

    def _block(self, node: Node, into: Statement, defined: set[str]) -> set[str]:
        statements, open_ends = [], set()
        for child in node.named_children:
            if not (child.is_extra or _is_docstring(child)):
                statement, ends = self._statement(child)
                statements.append(statement)
                into.reads.update(statement.reads - defined)
                into.writes.update(statement.writes)
                open_ends |= ends
                if not statement.blocks:  # a write inside a branch or a loop may not happen
                    defined |= statement.writes
        into.blocks.append(statements)
        return open_ends

    def _targets(self, node: Node, table: Mapping[str, str | None]) -> Iterator[Node]:
        if node.type not in table:
            return
        field = table[node.type]
        pending = node.children_by_field_name(field) if field else node.named_children
        while pending:
            target = pending.pop()
            if target.type in _VARIABLES:
                yield target
            elif target.type in self._flow.patterns:
                pending += target.named_children
