"""Helpers over tree-sitter that every language needs."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from typing import TypeVar

from tree_sitter import Language, Node

from paydown.core.facts import ClassFacts

# A level of nesting takes a walker up to six frames.
MAX_NESTING = 10_000
_MAX_FRAMES = 6 * MAX_NESTING + 1000

MAX_SCOPES = 200
"""Of classes in classes, or of `#if` in `#if`. Each costs in proportion to its depth."""

T = TypeVar("T")


class TooManyScopes(Exception):
    pass


def check_scopes(depth: int) -> None:
    if depth > MAX_SCOPES:
        raise TooManyScopes


def decode_source(content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace").read()


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Since Python 3.11, calls between Python functions use no C stack, so a high limit is safe."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _MAX_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def by_kind(grammar: Language, table: Mapping[str, T]) -> dict[int, T]:
    """Keys a table by `Node.kind_id`, which is faster than `Node.type`. A key may list several kinds."""
    result = {}
    for names, value in table.items():
        for name in names.split():
            kind = grammar.id_for_node_kind(name, True)
            assert kind is not None, f"the grammar has no {name}"
            result[kind] = value
    return result


def text(node: Node | None) -> str:
    return "" if node is None else (node.text or b"").decode()


def text_reader(content: bytes) -> Callable[[Node | None], str]:
    """`text` for the nodes of one file. Slicing is three times as fast, which tells in a walk's inner loop."""
    return lambda node: "" if node is None else content[node.start_byte : node.end_byte].decode()


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def syntax_problem(root: Node) -> str | None:
    if not root.has_error:
        return None
    node = root
    while broken := next((child for child in node.children if child.has_error), None):
        node = broken
    return (
        f"syntax error or unsupported syntax near line {first_line(node)}; the rest of the file was analysed"
    )


def count_code_lines(is_code: Iterable[bool], classes: list[ClassFacts]) -> int:
    """Counts those of the classes (outer ones first), their methods and headers, and returns the file's."""
    before = [0, *accumulate(is_code, initial=0)]  # before[n] counts the code lines above line n
    enclosing: list[ClassFacts] = []
    for declared in classes:
        declared.loc = declared.whole_loc = before[declared.end_line + 1] - before[declared.line]
        while enclosing and enclosing[-1].name and not declared.name.startswith(enclosing[-1].name + "."):
            enclosing.pop()
        if enclosing:
            enclosing[-1].loc = max(enclosing[-1].loc - declared.loc, int(enclosing[-1].kind != "module"))
        enclosing.append(declared)
        for method in declared.methods:
            method.loc = before[method.end_line + 1] - before[method.line]
            below_header = min(method.line + method.header_lines, method.end_line + 1)
            method.header_lines = max(1, before[below_header] - before[method.line])
    for declared in classes:
        if declared.kind == "module":
            declared.whole_loc = declared.loc
    return before[-1]
